"""A table's parts: its rows, their cells, and their odds, on its own roll and by way of other tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from dicepress.diagnostics import Span
from dicepress.dice.numerals import printed
from dicepress.drawing.charts import Odds
from dicepress.editions.part import Part
from dicepress.editions.words import Wording
from dicepress.manuscript.blocks import Cell, GridRow, Tabular
from dicepress.manuscript.phrases import Mention
from dicepress.prose.tree import is_secret, walk
from dicepress.prose.typography import Language

_LONGEST_CHAIN = 4
"""Of tables that each send the reader on to the next."""


def chart_parts(odds: Odds, span: Span, language: Language) -> Part:
    chart = Part("table", span, odds.title)
    for label, values in zip(odds.rows, odds.cells, strict=True):
        figures = zip(odds.columns, (language.numeral(printed(value)) for value in values), strict=True)
        cells = [Part("cell", span, column, column, figure) for column, figure in figures]
        chart.parts.append(Part("row", span, parts=[Part("cell", span, odds.row_label, words=label), *cells]))
    return chart


@dataclass
class Tables:
    """Those of one manuscript."""

    _rolled: dict[str, Part] = field(default_factory=dict)
    """By each anchor or title that a reference may have."""
    _leads: dict[Part, list[tuple[Fraction, str]]] = field(default_factory=dict)
    """What each table's rows refer to, with the chance of the row."""

    def part_for(self, table: Tabular, wording: Wording, anchor: str) -> Part:
        labels = [wording.of(cell.content) for cell in table.header]
        rows = [_row(row, table, labels, wording) for row in table.rows]
        part = Part("table", table.span, wording.of([table.title]), table.name, is_secret=table.is_secret)
        facts = {"roll": table.key_label or "", "note": wording.of(table.note)}
        part.parts = [Part("field", table.span, "", name, words) for name, words in facts.items() if words]
        for number, (head, label) in enumerate(zip(table.header, labels, strict=True)):
            if label:
                part.parts.append(
                    Part("column", table.span, "", str(number), label, is_secret=head.is_secret)
                )
        part.parts += rows
        if table.chances:
            chances = table.row_chances
            _add_chances(rows, chances)
            self._rolled |= {name: part for name in (anchor, table.title) if name not in self._rolled}
            self._leads[part] = [
                (chance, lead)
                for row, chance in zip(table.rows, chances, strict=True)
                for lead in dict.fromkeys(_leads_of(row))
            ]
        return part

    def follow_references(self) -> None:
        """Gives each row its chance on a roll of every table that leads to its own."""
        for start in self._leads:
            reached = defaultdict[Part, Fraction](Fraction)
            for table, chance in self._reached([start], Fraction(1)):
                reached[table] += chance
            for table, share in reached.items():
                for row in table.parts:
                    if row.chance:
                        title, chance = start.title or start.under, row.chance * share
                        is_secret = row.is_secret or start.is_secret
                        row.parts.append(
                            Part("odds", row.span, title, start.name, chance=chance, is_secret=is_secret)
                        )

    def _reached(self, chain: list[Part], chance: Fraction) -> Iterator[tuple[Part, Fraction]]:
        shares = defaultdict[Part, Fraction](Fraction)
        for share, lead in self._leads[chain[-1]]:
            if (table := self._rolled.get(lead)) and table not in chain:
                shares[table] += share
        for table, share in shares.items():
            yield table, chance * share
            if len(chain) < _LONGEST_CHAIN:
                yield from self._reached([*chain, table], chance * share)


def _row(row: GridRow, table: Tabular, labels: list[str], wording: Wording) -> Part:
    span = row.span or next((cell.span for cell in row.cells if cell.span), table.span)

    def part_for(cell: Cell, head: Cell, label: str) -> Part:
        has_secret = row.is_secret or head.is_secret or any(map(is_secret, walk(cell.content)))
        return Part("cell", span, label, label, wording.of(cell.content), is_secret=has_secret)

    cells = list(map(part_for, row.cells, table.header, labels))
    totals = ",".join(f"{interval.low:g}..{interval.high:g}" for interval in row.intervals)
    stands_in = bool(cells) and cells[0].words == wording.of([wording.publication.words["ask_referee"]])
    name = totals or row.key
    return Part("row", span, row.key, name, parts=cells, is_secret=row.is_secret, stands_in=stands_in)


def _add_chances(rows: list[Part], chances: Sequence[Fraction]) -> None:
    """Rows that say the same are one result."""
    of_result = defaultdict[str, Fraction](Fraction)
    for row, chance in zip(rows, chances, strict=True):
        of_result[row.all_words] += chance
    for row in rows:
        row.chance = None if row.stands_in else of_result[row.all_words]


def _leads_of(row: GridRow) -> Iterator[str]:
    for node in walk(node for cell in row.cells for node in cell.content):
        if isinstance(node, Mention) and node.href:
            yield node.href.partition("#")[2]
        elif isinstance(node, Tabular) and node.title:
            yield node.title
