"""A table's cells as plain text or simple HTML, for another program to show."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape

from dicepress.dice.numerals import printed
from dicepress.dice.values import Value
from dicepress.manuscript.outline.outline import Outline
from dicepress.model.entry import Target, Words
from dicepress.model.tables.table import Row
from dicepress.prose.tree import (
    Block,
    Code,
    Computed,
    Footnote,
    Image,
    Link,
    Listing,
    Node,
    Quote,
    Reference,
    Styled,
    children_of,
    plain_text,
)
from dicepress.source.names import name_key


def cells_of(row: Row) -> list[tuple[str, Value]]:
    table = row.table
    cells = zip(table.columns, table.header, row.cells, strict=False)
    return [(str(label), cell) for name, label, cell in cells if name_key(name) not in table.hidden]


def text_of(value: Value, outline: Outline) -> str:
    if outline.hides(value):
        return "—"
    if isinstance(value, tuple):
        return ", ".join(text_of(item, outline) for item in value)
    if isinstance(value, Words):
        return plain_text(value.blocks, partial(_resolved, outline))
    return printed(value)


def html_of(
    value: Value, outline: Outline, text: Callable[[str], str], link: Callable[[Target, str], str]
) -> str:
    """`text` writes plain words, and `link` a reference from its target and the HTML of its label."""

    def write(nodes: Iterable[Node]) -> str:
        parts: list[str] = []
        for node in nodes:
            if not isinstance(node, Block):
                parts.append(one(node))
            elif outline.audience.blocks([node]):
                parts.append(f"<br>{one(node)}" if parts else one(node))
        return "".join(parts)

    def one(node: Node) -> str:
        match node:
            case str():
                return text(node.replace("\n", " "))
            case Styled(tag="br"):
                return "<br>"
            case Styled():
                return f"<{node.tag}>{write(node.children)}</{node.tag}>"
            case Code():
                return f"<code>{text(node.text)}</code>"
            case Link():
                return f'<a href="{escape(node.url)}">{write(node.children)}</a>'
            case Footnote():
                return f" ({write(node.blocks)})" if node.blocks else ""
        words = write(children_of(node)) or text(plain_text([node], partial(_resolved, outline)))
        target = outline.library.targets.get(node) if isinstance(node, Reference) and words else None
        return link(target, words) if target else words

    return (
        write(value.blocks)
        if isinstance(value, Words) and not outline.hides(value)
        else text(text_of(value, outline))
    )


def _resolved(outline: Outline, node: Node) -> str | None:
    if isinstance(node, Quote) and outline.audience.blocks([node]):
        return f" {plain_text([*node.title, *node.blocks], partial(_resolved, outline))} "
    if isinstance(node, Listing) and node.language in ("map", "odds"):
        return ""
    if isinstance(node, Computed) and node in outline.library.answers:
        return text_of(outline.library.answers[node], outline)
    if isinstance(node, Reference) and not (node.children or node.is_mark):
        target = outline.library.targets.get(node)
        return target.title if target and outline.may_show(target) else None
    return node.alt if isinstance(node, Image) else None
