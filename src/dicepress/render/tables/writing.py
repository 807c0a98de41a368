"""Tables, odds tables and charts as HTML."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from dicepress.diagnostics import Span
from dicepress.dice.errors import DiceError
from dicepress.dice.numerals import percent, printed
from dicepress.dice.values import Value
from dicepress.drawing.charts import chart_of
from dicepress.fences.odds import Odds
from dicepress.model.art import is_icon_column, is_image_column
from dicepress.model.entry import Entry, Words
from dicepress.model.tables.secret_rows import secrets_in_column
from dicepress.model.tables.table import Row, Table
from dicepress.prose.tree import Blank, Grid, Icon, Image, Listing, Reference, walk
from dicepress.publication.paper import Size
from dicepress.render.context import Rendering, attribute
from dicepress.render.html.blocks import listing
from dicepress.render.html.pictures import inline_frame, thumbnail
from dicepress.render.pieces import Piece, SlimTable
from dicepress.render.tables.setting import TableCell, TableSetting, set_table
from dicepress.source.names import name_key

if TYPE_CHECKING:
    from dicepress.render.html.entries import Flow
    from dicepress.render.inlines import InlineWriter

SITE_CHART_WIDTH = 280.0
_NUMERIC = re.compile(r"[-+−–—<>≤≥×]?[\d.,/–-]*(d\d+)?[%+]?")
_LONGEST_NAME = 24
_TALLEST_BESIDE_ANOTHER = 0.6
_FOR_PICTURES = 0.7
"""Of a table's width; the rest is for its rolls and the space between its cells."""
_TALLEST_PICTURE = 0.25
_BAR_EMS = 2.6
_CHART_BODY_SIZE = 10.0


def grid(flow: "Flow", block: Grid) -> list[Piece]:
    return [flow.figures.grid(block)]


def odds_block(flow: "Flow", block: Listing) -> list[Piece]:
    odds = flow.rendering.library.odds.get(block)
    return [flow.figures.odds(odds, block.marks, block.span)] if odds else listing(flow, block)


@dataclass
class FigureWriter:
    rendering: Rendering
    inlines: "InlineWriter"

    def grid(self, grid: Grid) -> Piece:
        columns, writer = [], self._for_columns(len(grid.header))
        for index, (head, align) in enumerate(zip(grid.header, grid.aligns, strict=True)):
            cells = [row[index] for row in grid.rows]
            values: list[Value] = [Words.of([cell]) for cell in cells]
            columns.append(
                writer._column(Words.of([head]), head.span, align, values, [c.span for c in cells])
            )
        header, *rows = _as_rows(columns, len(grid.rows))
        return self._piece(header, rows, grid.marks, self.rendering.claim(grid), may_fold=len(rows) > 15)

    def table(
        self, table: Table, marks: Mapping[str, str], anchor: str = "", shows_mark: bool = False
    ) -> Piece:
        marks = {**table.marks, **marks}
        printed_rows = self.rendering.outline.audience.rows(table)
        shown = [index for index, name in enumerate(table.columns) if name_key(name) not in table.hidden]
        writer = self._for_columns(len(shown))
        columns = [writer._column_of(table, index, printed_rows) for index in shown]
        header, *rows = _as_rows(columns, len(printed_rows))
        if len(header) == 1 and not header[0].words and (table.roll or table.key_label):
            header = [self._word("result")]
        if len(header) > 2 and all(len(cells[0].words) < _LONGEST_NAME for cells in rows):
            rows = [[replace(first, role=first.role or "name"), *rest] for first, *rest in rows]
        if table.is_keyed:
            label = table.roll.label if table.roll else table.key_label
            header.insert(0, TableCell(escape(label), label, "key dice" if table.roll else "key"))
            for cells, row in zip(rows, printed_rows, strict=True):
                cells.insert(0, TableCell(escape(row.key), row.key, "key", self.rendering.at(row.span)))
        for cells, row in zip(rows, printed_rows, strict=True):
            if row.secret and not table.secret and cells:
                cells[-1] = self._tagged(cells[-1], self.rendering.words["referee_only"])
        if "odds" in marks and table.roll:
            self._add_odds(table, printed_rows, header, rows)
        for cells, row in zip(rows, printed_rows, strict=True):
            if row.entry and row.entry not in self.rendering.outline.in_full and cells:
                first = cells[0]
                attributes = first.attributes + attribute("id", self.rendering.claim(row.entry))
                cells[0] = TableCell(first.html, first.words, first.role, attributes)
        note = self.inlines.value(table.note) if table.note else Markup()
        note += Markup(" {}").format(table.mark) if shows_mark and table.mark else ""
        reroll = table.roll.reroll_above if table.roll else None
        dice = table.roll.combined or table.roll.dice.text if table.roll else ""
        roller_for = self.rendering.roller_for
        roller = roller_for(table) if roller_for and table.is_keyed else ""
        rolls = {"name": roller, "title": table.title, "dice": dice}
        return self._piece(
            header,
            rows,
            marks,
            anchor,
            table.is_keyed and all(row.key for row in printed_rows),
            note=note,
            reroll_above=reroll,
            roller=roller and rolls,
        )

    def odds(self, odds: Odds, marks: Mapping[str, str], span: Span) -> Piece:
        rendering = self.rendering
        if odds.style == "table":
            corner = odds.row_label or odds.column_label
            header = [TableCell(escape(corner), corner, "key" if odds.row_label else "stub")]
            header += [TableCell(escape(name), name, "center") for name in odds.columns]
            rows = [
                [
                    TableCell(escape(name), name, header[0].role),
                    *(self._cell(cell, "center", span) for cell in cells),
                ]
                for name, cells in zip(odds.rows, odds.cells, strict=True)
            ]
            over = odds.column_label if odds.row_label else ""
            may_fold = bool(odds.row_label) and not over
            return self._piece(header, rows, marks, "", may_fold, title=odds.title, over=over)
        geometry, wide = rendering.geometry, "wide" in marks
        width = SITE_CHART_WIDTH
        if geometry:
            # A chart is drawn for ordinary type and then scaled, so larger labels need a narrower drawing.
            scale = max(1.0, geometry.type_size / _CHART_BODY_SIZE)
            width = (geometry.measure if wide else geometry.column_width) / scale
        return Piece(
            rendering.templates.render("chart.html", chart=chart_of(odds, width), title=odds.title),
            wide,
            role="chart",
        )

    def _for_columns(self, count: int) -> "FigureWriter":
        """A picture in a cell takes no more than its column's share of the width."""
        geometry = self.rendering.geometry
        if not geometry:
            return self
        limit = Size(geometry.column_width * _FOR_PICTURES / max(count, 1), geometry.depth * _TALLEST_PICTURE)
        return replace(self, inlines=self.inlines.with_pictures_within(limit))

    def _stand_in(self, node: Icon | Image) -> str:
        """Letters that are about as wide, for measuring."""
        geometry = self.rendering.geometry
        path = self.rendering.library.images.get(node) if isinstance(node, Image) else None
        if not (geometry and path and isinstance(node, Image)):
            return "MM"
        return "0" * round(inline_frame(self.inlines, node, path).width / geometry.character_width)

    def _column_of(self, table: Table, index: int, rows: Sequence[Row]) -> list[TableCell]:
        values, spans = [row.cells[index] for row in rows], [row.span for row in rows]
        align = table.aligns[index] if table.aligns else ""
        cells = self._column(table.header[index], table.span, align, values, spans, rows)
        for number, row in enumerate(rows if cells else (), 1):
            cells[number] = self._art_cell(row, table.columns[index]) or cells[number]
        return cells

    def _column(
        self,
        head: Value,
        head_span: Span,
        align: str,
        values: list[Value],
        spans: list[Span],
        rows: Sequence[Row] = (),
    ) -> list[TableCell]:
        """Its header and then its cells. A column of secrets is flagged once, and players get none of it."""
        secrets = secrets_in_column(values)
        if secrets and not self.rendering.outline.audience.shows_secrets:
            return []
        values = secrets or values
        align = align or _alignment(values)
        header = self._cell(head, align, head_span)
        cells = [self._cell(value, align, span, row) for value, span, row in zip_longest(values, spans, rows)]
        return [self._tagged(header, self.rendering.words["referee_only"]) if secrets else header, *cells]

    def _art_cell(self, row: Row, column: str) -> TableCell | None:
        """An Icon or Image column shows what it names, at a size that suits a table."""
        rendering = self.rendering
        if row.icon and is_icon_column(column) and rendering.icons.has(row.icon.text):
            return TableCell(
                rendering.icons.draw(row.icon.text, row.icon.span, label=row.icon.text), "MM", "center"
            )
        if row.image and is_image_column(column) and row.image in rendering.library.images:
            return TableCell(thumbnail(rendering, row.image), "MMMMM", "center")
        return None

    def _tagged(self, cell: TableCell, tag: str) -> TableCell:
        html = cell.html + Markup(' <span class="tag">{}</span>').format(tag)
        return replace(cell, html=html, words=f"{cell.words} {tag}")

    def _word(self, name: str, role: str = "") -> TableCell:
        return TableCell(escape(self.rendering.words[name]), self.rendering.words[name], role)

    def _add_odds(
        self, table: Table, printed_rows: Sequence[Row], header: list[TableCell], rows: list[list[TableCell]]
    ) -> None:
        try:
            chances = [table.chance_of(row) for row in printed_rows]
        except DiceError:
            return  # The table check has reported it, and this is a draft.
        header.append(self._word("odds", "odds"))
        for cells, chance in zip(rows, chances, strict=True):
            width = float(chance / (max(chances) or 1)) * _BAR_EMS
            bar = (
                Markup('<span class="bar" style="width: {:.2f}em"></span>').format(width)
                if chance
                else Markup()
            )
            html = bar + Markup('<span class="figure">{}</span>').format(percent(chance) if chance else "—")
            cells.append(TableCell(html, "000000000", "odds"))

    def _cell(self, value: Value, align: str, span: Span, row: Row | None = None) -> TableCell:
        if isinstance(value, Entry) and row and value is row.entry:
            is_elsewhere = value in self.rendering.outline.in_full
            html = self.inlines.value(value) if is_elsewhere else self.inlines.phrase([value.title])
            return TableCell(html, f"{value.title}\u00a0000", "name", self.rendering.at(span))
        blocks = value.blocks if isinstance(value, Words) else []
        nodes = list(walk(blocks))
        page_numbers = "".join("\u00a0(p.\u00a000)" for node in nodes if isinstance(node, Reference))
        page_numbers += "".join(self._stand_in(node) for node in nodes if isinstance(node, Icon | Image))
        html = self.inlines.value(value)
        if any(isinstance(node, Blank) for node in nodes) and len(nodes) == 2:
            return TableCell(html, "", align, self.rendering.at(blocks[0].span))
        return TableCell(
            html,
            (html.striptags() if "<" in html or "&" in html else str(html)) + page_numbers,
            align,
            self.rendering.at(blocks[0].span if blocks else span),
        )

    def _piece(
        self,
        header: list[TableCell],
        rows: list[list[TableCell]],
        marks: Mapping[str, str],
        anchor: str,
        may_fold: bool,
        **extra: object,
    ) -> Piece:
        if not header:
            return Piece(Markup())
        rendering = self.rendering
        variables = {"title": "", "note": "", "over": "", "reroll_above": None, "roller": None} | extra
        # Empty cells are there to be written in, and need all the room.
        may_shrink = all(any(cell.words.strip() for cell in column) for column in zip(*rows, strict=True))
        may_shrink = may_shrink and (rendering.geometry is None or rendering.geometry.flows)

        def setting_of(may_fold: bool) -> TableSetting:
            advances = rendering.theme.table_advances
            return set_table(header, rows, rendering.room, advances, may_fold, "wide" in marks, may_shrink)

        def html_of(setting: TableSetting) -> Markup:
            return rendering.templates.render("table.html", table=setting, anchor=anchor, **variables)

        setting, slim = setting_of(may_fold), None
        if may_shrink and len(rows) < rendering.room.lines * _TALLEST_BESIDE_ANOTHER:
            folded_lines = sum(map(len, setting.parts))
            slim = SlimTable(lambda: html_of(setting_of(False)), setting.natural, len(rows), folded_lines)
        return Piece(html_of(setting), setting.is_wide, role="table", slim=slim)


def _alignment(column: list[Value]) -> str:
    """A column of bare numbers is centred."""
    return "center" if column and all(_NUMERIC.fullmatch(printed(value)) for value in column) else ""


def _as_rows(columns: list[list[TableCell]], count: int) -> list[list[TableCell]]:
    """The header, and then `count` rows. A column with no cells is left out."""
    return [[column[number] for column in columns if column] for number in range(count + 1)]
