"""Roll tables as Foundry VTT's RollTable JSON, for versions 12 to 14.

What Foundry has no place for (columns, open ends, the header as written) goes in `flags`, for `dicepress import`.
A draw goes to everyone's chat, whatever the table's ownership or `displayRoll`. Only a secret section is kept from
players there.
"""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Sequence
from functools import partial
from html import escape
from itertools import accumulate, pairwise

from dicepress.dice.in_words import with_rolls_replaced
from dicepress.dice.readings import HIGH_FIRST, LOW_FIRST
from dicepress.dice.syntax import FUDGE, Dice, Expr, Literal, Operation, digit_faces
from dicepress.formats.exports.words import cells_of, html_of, roll_tables, text_of, weights_of
from dicepress.manuscript.blocks import Article, Tabular
from dicepress.manuscript.manuscript import Manuscript
from dicepress.manuscript.secret_tables import has_secrets
from dicepress.model.tables.ranges import Roll, digit_dice_of
from dicepress.prose.tree import Block, Node
from dicepress.publication.options import Option, number_among
from dicepress.source.names import slug, unused

_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)|&amp;(?=\w+\[)|\](?=\])")
"""Foundry acts on these in text, unless an element parts them from what follows."""
VERSION = Option("version", number_among(12, 13, 14), 13, "Foundry's version.")
_OBSERVER = 2


def foundry_files(manuscript: Manuscript) -> dict[str, bytes]:
    tables, version = roll_tables(manuscript), manuscript.publication[VERSION]
    titles = {table.title for table in tables}
    texts = {
        node.table.name: node.body for node in manuscript.nodes if isinstance(node, Article) and node.table
    }
    digit_dice = digit_dice_of(table.roll for table in tables if table.roll)
    taken: set[str] = set()
    return {
        f"{unused(slug(table.title)[:80] or 'table', taken)}.json": json.dumps(
            _table(table, table.roll, texts.get(table.name, ()), titles, digit_dice, version),
            indent=2,
            ensure_ascii=False,
        ).encode()
        for table in tables
        if table.roll
    }


def formula_of(expr: Expr) -> str | None:
    """The same dice in Foundry's notation, if it has one."""
    match expr:
        case Literal(int(value)):
            return str(value)
        case Dice(Literal(int(count)), (*faces,), 0, None) if faces == list(range(len(faces))):
            return f"({count}d{len(faces)} - {count})"
        case Dice(Literal(1), tuple() as faces, 0, None) if digits := _digits_formula(faces):
            return digits
        case Dice(Literal(int(count)), sides, 0, None | (_, Literal()) as keep):
            size = formula_of(sides) if isinstance(sides, Literal) else "f" * (sides == FUDGE)
            kept = f"{keep[0]}{formula_of(keep[1])}" if keep else ""
            return f"{count}d{size}{kept}" if size else None
        case Operation("+" | "-" | "*" as operator, operands):
            parts = [(formula_of(operand), isinstance(operand, Operation)) for operand in operands]
            if all(part for part, _ in parts):
                written = (f"({part})" if is_nested else str(part) for part, is_nested in parts)
                return f" {operator} ".join(written)
    return None


def _digits_formula(faces: tuple[int, ...]) -> str | None:
    """For dice that are read as digits in their own order, such as (1d4 * 10 + 1d6)."""
    sides = str(faces[-1])
    if faces[0] <= 10 or faces != digit_faces(sides):
        return None
    terms = [f"1d{size} * {10 ** (len(sides) - place)}" for place, size in enumerate(sides[:-1], 1)]
    return f"({' + '.join(terms)} + 1d{sides[-1]})"


def _table(
    table: Tabular,
    roll: Roll,
    text: Sequence[Block],
    titles: set[str],
    digit_dice: dict[Expr, Expr],
    version: int,
) -> dict[str, object]:
    """`titles` are those of all the tables that are exported."""

    def link(title: str, label: str) -> str:
        is_table = title in titles and not re.search(r"[][{}]", title + label)
        return f"@RollTable[{escape(title)}]{{{label}}}" if is_table else label

    def html(nodes: Iterable[Node]) -> str:
        return html_of(nodes, partial(_text, digit_dice), link, _secret)

    formula, rows = formula_of(roll.dice.expr), table.rows
    if formula and roll.usual_modifier:
        formula += f" {'+' if roll.usual_modifier > 0 else '-'} {abs(roll.usual_modifier)}"
    ranges = _ranges(table, roll) if formula else _by_weight(table)
    results = []
    for number, (row, row_ranges) in enumerate(zip(rows, ranges, strict=True)):
        cells = cells_of(table, row, html)
        parts = [
            _paragraph(f"<em>{_text({}, label)}:</em> {words}" if n and label else words, head.is_secret)
            for n, (head, (label, words)) in enumerate(zip(table.header, cells, strict=True))
        ]
        words = cells[0][1] if len(cells) == 1 and not table.header[0].is_secret else "".join(parts)
        words = _secret(words) if table.is_secret or row.is_secret else words
        for low, high in row_ranges:
            results.append(
                {
                    "_id": _id(table.name, number, low),
                    "type": "text",
                    **({"text": words} if version == 12 else {"name": "", "description": words}),
                    "img": "icons/svg/d20-black.svg",
                    "weight": high - low + 1,
                    "range": [low, high],
                    "drawn": False,
                    "flags": {"dicepress": {"row": number, "key": row.key, "range": [low, high]}},
                }
            )
    formula = formula or f"1d{max(high for row_ranges in ranges for _, high in row_ranges)}"
    header = (
        roll.label if roll.reroll_above is None else f"{roll.dice.text}, re-roll above {roll.reroll_above}"
    )
    header = header if roll.combined or roll.dice.text in header else roll.dice.text
    kept = {
        "formula": formula,
        "header": f"{roll.dice.text} ({roll.reading})" if roll.reading in (LOW_FIRST, HIGH_FIRST) else header,
        "modifier": f"{roll.modifier[0]}..{roll.modifier[-1]}" if roll.modifier else "",
        "columns": [text_of(head.content) for head in table.header],
    }
    texts = filter(None, map(html, (text, table.note)))
    return {
        "name": table.title,
        "img": "icons/svg/d20-grey.svg",
        "description": "".join(_paragraph(words, table.is_secret) for words in texts),
        "formula": formula,
        "replacement": True,
        "displayRoll": True,
        "results": results,
        "ownership": {"default": 0 if has_secrets(table) else _OBSERVER},
        "flags": {"dicepress": kept | {"secret": table.is_secret}},
    }


def _ranges(table: Tabular, roll: Roll) -> list[list[tuple[int, int]]]:
    """An open end stops at the last total that can come up. A row that is never rolled goes below them all."""
    rows, totals, shifts = table.rows, list(table.chances or [0]), roll.modifier or range(1)
    intervals = (interval for row in rows for interval in row.intervals)
    ends = [int(end) for one in intervals for end in (one.low, one.high) if math.isfinite(end)]
    least = min([totals[0] + min(0, shifts[0]), *ends])
    most = max([totals[-1] + max(0, shifts[-1]), *ends])
    return [
        [(int(max(interval.low, least)), int(min(interval.high, most))) for interval in row.intervals]
        or [(least - 1, least - 1)]
        for row in rows
    ]


def _by_weight(table: Tabular) -> list[list[tuple[int, int]]]:
    """For dice that Foundry cannot roll: one large die, with the same odds."""
    ends = pairwise(accumulate(weights_of(table), initial=0))
    return [[(before + 1, end) if end > before else (0, 0)] for before, end in ends]


def _paragraph(html: str, is_secret: bool) -> str:
    """A section cannot stand within a `p`."""
    tag = "div" if "<section" in html else "p"
    return _secret(html) if is_secret else f"<{tag}>{html}</{tag}>"


def _secret(html: str) -> str:
    """Foundry's Reveal button finds a section by its id."""
    return f'<section class="secret" id="secret-{_id(html)}">{html}</section>'


def _text(digit_dice: dict[Expr, Expr], words: str) -> str:
    def rolled(written: str, dice: Expr) -> str:
        formula = formula_of(dice)
        return f"[[/r {formula}]]{{{written}}}" if formula else written

    text = _ENRICHED.sub(r"<span>\g<0></span>", escape(words, quote=False))
    return with_rolls_replaced(text, digit_dice, rolled)


def _id(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
