"""The art on the cover of a book, or on the back of a card."""

from dataclasses import dataclass
from typing import Literal

from dicepress.model.expression import Expression, read_expression
from dicepress.prose.tree import Image
from dicepress.publication.options import FLAG, PICTURE, TEXT, Schema, ValueType, group_schema, read_image
from dicepress.source.nodes import Mapping, Node
from dicepress.source.reader import Reader


@dataclass(frozen=True)
class Cover:
    """`image` fills the page, and `emblem` stands above the title. With neither, a seal is drawn.

    On the back of a card, `label` gives the title.
    """

    image: Image | None = None
    emblem: Image | None = None
    shows_title: bool = True
    label: Expression | None = None


def _read_cover(node: Node, reader: Reader) -> Cover | Literal[False]:
    if isinstance(node, Mapping):
        reader.mapping(node, ("image", "emblem", "title", "label"), "unknown-setting")
        image, emblem = (read_image(node.get(key), reader) for key in ("image", "emblem"))
        label = read_expression(node.get("label"), reader)
        return Cover(image, emblem, reader.boolean(node.get("title")) is not False, label)
    word = reader.text(node, "true").lower()
    if word in ("false", "no", "none"):
        return False
    return Cover() if word in ("true", "yes") else Cover(read_image(node, reader))


def _art(keys: dict[str, Schema]) -> ValueType[Cover | Literal[False]]:
    return ValueType(_read_cover, {"anyOf": [FLAG.schema, PICTURE.schema, group_schema(keys)]})


_KEYS = {
    "image": {"title": "Picture", "description": "It fills the page."} | PICTURE.schema,
    "emblem": {"description": "A small picture above the title."} | PICTURE.schema,
    "title": {"title": "Print the title", "description": "Not if the picture has its own.", "default": True}
    | FLAG.schema,
}
COVER_ART = _art(_KEYS)
BACK_ART = _art(
    _KEYS | {"label": {"description": "A field, or 'words in quotes', for the title."} | TEXT.schema}
)
