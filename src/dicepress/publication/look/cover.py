"""The art on the cover of a book, or on the back of a card, and where the title stands on it."""

import re
from dataclasses import dataclass

from dicepress.diagnostics import choose_from
from dicepress.prose.tree import Icon, Image
from dicepress.publication.options import FLAG, PICTURE, Schema, ValueType, group_schema, read_image
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader, truth_of

SCENES = ("orbit", "horizon", "city", "hills", "shapes")
PLACES = ("top", "middle", "foot")
ALIGNMENTS = ("left", "centre", "right")
_OTHER_WORDS = {"bottom": "foot", "center": "centre", "none": "false"}


@dataclass(frozen=True)
class Cover:
    """`image` fills the page, and `emblem` stands beside the title. With neither, the `seal` is drawn.

    A field that is not written is None, so that one cover can be laid over another. `cover: false` is a Cover too,
    and a false one, since a title page still needs its seal.
    """

    image: Image | None = None
    emblem: Image | Icon | None = None
    shows_title: bool | None = None
    seal: str | bool | None = None
    """One of SCENES, True for that of seal.html, or False for none."""
    place: str | None = None
    align: str | None = None
    has_band: bool | None = None
    is_wanted: bool | None = None

    def __bool__(self) -> bool:
        return self.is_wanted is not False


def _word(
    node: Node | None, words: tuple[str, ...], reader: Reader, or_flag: bool = True
) -> str | bool | None:
    if not (written := reader.scalar(node)):
        return None
    word = written.text.strip().lower()
    word = _OTHER_WORDS.get(word, word)
    if word == "centre" and "middle" in words:
        return "middle"
    if word in words:
        return word
    if or_flag and (flag := truth_of(word)) is not None:
        return flag
    choices = [*words, "true", "false"] if or_flag else words
    is_file = words is SCENES and re.search(r"\.\w{3,4}$|\(", word)
    hint = f"for art of your own, write emblem: {written.text}" if is_file else choose_from(word, choices)
    reader.reject(written, f"'{written.text}' is not one of the choices", hint)
    return None


def _read_emblem(node: Node | None, reader: Reader) -> Image | Icon | None:
    if isinstance(node, Scalar) and (call := re.fullmatch(r"`?icon\((.+)\)`?", node.text.strip())):
        return Icon(call[1].strip(" '\""), node.span)
    return read_image(node, reader)


def _read_cover(node: Node, reader: Reader) -> Cover:
    if not isinstance(node, Mapping):
        word = reader.text(node, "true").lower()
        if (is_wanted := truth_of(_OTHER_WORDS.get(word, word))) is not None:
            return Cover(is_wanted=is_wanted)
        if word in SCENES:
            return Cover(seal=word, is_wanted=True)
        art = _read_emblem(node, reader)
        return Cover(emblem=art, is_wanted=True) if isinstance(art, Icon) else Cover(art, is_wanted=True)
    reader.mapping(node, _KEYS, "unknown-setting")
    title = _word(node.get("title"), PLACES, reader)
    align = _word(node.get("align"), ALIGNMENTS, reader, or_flag=False)
    return Cover(
        image=read_image(node.get("image"), reader),
        emblem=_read_emblem(node.get("emblem"), reader),
        shows_title=None if title is None else bool(title),
        seal=_word(node.get("seal"), SCENES, reader),
        place=title if isinstance(title, str) else None,
        align=align if isinstance(align, str) else None,
        has_band=reader.boolean(node.get("band")),
        is_wanted=True,
    )


_KEYS: dict[str, Schema] = {
    "image": {"title": "Picture", "description": "It fills the page."} | PICTURE.schema,
    "emblem": {"description": "A small picture beside the title, or icon(name)."} | PICTURE.schema,
    "seal": {
        "title": "Drawn art",
        "description": "What is drawn where there is no picture: a scene, a seal (yes), or nothing (no).",
        "enum": [*FLAG.schema["enum"], *SCENES],
    },
    "title": {
        "title": "Print the title",
        "description": "Where it stands; or no, if the picture has its own.",
        "default": True,
        "enum": [*FLAG.schema["enum"], *PLACES],
    },
    "align": {"title": "Alignment", "description": "Of the title.", "enum": list(ALIGNMENTS)},
    "band": {
        "title": "Title on a band",
        "description": "If not, it stands on the picture, which is shaded as far as it needs to be.",
        "default": True,
    }
    | FLAG.schema,
}
COVER_ART = ValueType(_read_cover, {"anyOf": [FLAG.schema, PICTURE.schema, group_schema(_KEYS)]})
