"""A manuscript's roll tables, and their cells as plain text or simple HTML for another program to show."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from html import escape

from dicepress.formats.exports.cards_as_dice import with_a_die
from dicepress.manuscript.blocks import Article, Excerpt, Fenced, GridRow, Missing, Tabular
from dicepress.manuscript.manuscript import Manuscript
from dicepress.manuscript.phrases import Mention, Note, Picture, Verbatim
from dicepress.manuscript.secret_tables import tables_within_secrets
from dicepress.prose.tree import Block, Code, Link, Node, Quote, Styled, children_of, plain_text


def roll_tables(manuscript: Manuscript) -> list[Tabular]:
    """Each once, however often it is printed. One that is printed only within secrets is secret itself."""
    tables = [node for node in manuscript.nodes if isinstance(node, Tabular) and node.roll and node.rows]
    enclosed = tables_within_secrets(manuscript)
    once = {(table.name, table.rows[0].span): replace(table, is_secret=True) for table in tables}
    once |= {(table.name, table.rows[0].span): table for table in tables if table not in enclosed}
    return list(map(with_a_die, once.values()))


def weights_of(table: Tabular) -> list[int]:
    """Each row's chance, in whole numbers."""
    chances = table.row_chances
    scale = math.lcm(*(chance.denominator for chance in chances))
    return [int(chance * scale) for chance in chances]


def cells_of(table: Tabular, row: GridRow, write: Callable[[Iterable[Node]], str]) -> list[tuple[str, str]]:
    return [
        (text_of(head.content), write(cell.content))
        for head, cell in zip(table.header, row.cells, strict=True)
    ]


def text_of(nodes: Iterable[Node]) -> str:
    def own_words(node: Node) -> str | None:
        if isinstance(node, Quote):
            return f" {text_of(children_of(node))} "
        return node.alt if isinstance(node, Picture) else None

    return plain_text(nodes, own_words)


def html_of(
    nodes: Iterable[Node],
    text: Callable[[str], str],
    link: Callable[[str, str], str],
    secret: Callable[[str], str],
) -> str:
    """`text` writes plain words, `link` a reference from its target's title and the HTML of its label, and `secret`
    the HTML that is for the referee.
    """

    def write(inner: Iterable[Node]) -> str:
        return "".join(
            ("<br>" if n and isinstance(node, Block) else "") + one(node) for n, node in enumerate(inner)
        )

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
            case Quote(kind="referee"):
                return secret(write(children_of(node)))
            case Note():
                return f" ({write(node.blocks)})" if node.blocks else ""
            case Mention():
                return link(node.title, write(node.children))
            case Verbatim():
                return text(node.text)
            case Article() | Excerpt() | Missing() | Fenced():
                return link(node.words(), text(node.words()))
        return write(children_of(node)) or text(text_of([node]))

    return write(nodes)
