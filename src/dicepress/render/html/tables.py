"""Tables as HTML."""

import math
import re
from dataclasses import replace

from markupsafe import Markup, escape

from dicepress.dice.numerals import percent
from dicepress.manuscript.blocks import Cell, GridRow, Tabular
from dicepress.manuscript.phrases import Mention, Passage, Picture
from dicepress.prose.tree import Blank, Icon, Node, Paragraph, Tally, walk
from dicepress.publication.paper import Size
from dicepress.render.context import Context, attribute
from dicepress.render.geometry import CHARACTER_WIDTH
from dicepress.render.html.pictures import inline_frame, thumbnail
from dicepress.render.html.tallies import ems_of, label_of
from dicepress.render.pieces import EMPTY, Piece, SlimTable
from dicepress.render.tables.numbers import aligned
from dicepress.render.tables.setting import TableCell, TableSetting, set_table
from dicepress.render.tables.siblings import WrittenTable
from dicepress.source.full_width import length_of

_ROOM_TO_GROW = "00"
"""As wide as the padding that paged.css adds to a cell with a reference."""
_LONGEST_NAME = 24
_THUMBNAIL_LINES = 3
_TALLEST_BESIDE_ANOTHER = 0.6
_FOR_PICTURES = 0.7
"""Of a table's width; the rest is for its rolls and the space between its cells."""
_TALLEST_PICTURE = 0.25
_BAR_EMS = 2.6


def tabular(table: Tabular, context: Context, over: str = "") -> list[Piece]:
    """`over` stands above all but the first of the column heads."""
    inner, geometry = context, context.geometry
    if geometry:
        # A picture in a cell takes no more than its column's share of the width.
        share = geometry.column_width * _FOR_PICTURES / max(len(table.header), 1)
        inner = context.with_pictures_within(Size(share, geometry.depth * _TALLEST_PICTURE))
    header = [_cell(cell, inner) for cell in table.header]
    rows = [[_cell(cell, inner) for cell in row.cells] for row in table.rows]
    header, rows = _without_overspill(header, rows, context)
    if len(header) == 1 and not header[0].words and (table.roll or table.key_label):
        header = [_plain_cell(context.words["result"])]
    has_names = (
        table.name and len(header) > 2 and all(length_of(cells[0].words) < _LONGEST_NAME for cells in rows)
    )
    if has_names and not all(cells[0].words[:1].isdecimal() for cells in rows):
        rows = [[replace(first, role=first.role or "name"), *rest] for first, *rest in rows]
    if table.key_label is not None:
        # Dice keep their small d under any theme. A word such as Score is set as the other headers are.
        shows_dice = table.roll and re.search(r"[\d%]|dF", table.key_label)
        label = _plain_cell(table.key_label, "key dice" if shows_dice else "key")
        header.insert(0, replace(label, attributes=context.at(table.span.file.at(table.span.line))))
        rows = [[_key(row, table, context), *cells] for cells, row in zip(rows, table.rows, strict=True)]
    if header:
        columns = [
            aligned(head, cells, context.html, context.language.point)
            for head, *cells in zip(header, *rows, strict=True)
        ]
        header, *rows = map(list, zip(*columns, strict=True))
    rows = [_row(cells, row, table, context) for cells, row in zip(rows, table.rows, strict=True)]
    if table.marks.odds and table.chances:
        header.append(_plain_cell(context.words["odds"], "odds"))
        rows = [[*cells, odds] for cells, odds in zip(rows, _odds(table, context), strict=True)]
    return [_piece(table, header, rows, over, context) if header else Piece(EMPTY)]


def _without_overspill(
    header: list[TableCell], rows: list[list[TableCell]], context: Context
) -> tuple[list[TableCell], list[list[TableCell]]]:
    """A few long cells past the last head would make a column that squeezes every row. They go under the widest."""
    named = max((index + 1 for index, head in enumerate(header) if head.html), default=len(header))
    extras = [[cell for cell in row[named:] if cell.html] for row in rows]
    is_long = any(sum(length_of(cell.words) for cell in cells) > _LONGEST_NAME for cells in extras)
    if not is_long or 2 * sum(map(bool, extras)) > len(rows):
        return header, rows
    widest = max(range(named), key=lambda index: (max(length_of(row[index].words) for row in rows), index))
    kept = [row[:named] for row in rows]
    for row, cells in zip(kept, extras, strict=True):
        for cell in cells:
            html = row[widest].html + context.html.div("overspill", cell.html, cell.attributes)
            row[widest] = replace(row[widest], html=html, words=f"{row[widest].words} {cell.words}")
    return header[:named], kept


def _key(row: GridRow, table: Tabular, context: Context) -> TableCell:
    return replace(_plain_cell(row.key, "key"), attributes=context.at(row.span or table.span))


def _row(cells: list[TableCell], row: GridRow, table: Tabular, context: Context) -> list[TableCell]:
    if row.is_secret and not table.is_secret and cells:
        cells[-1] = _tagged(cells[-1], context)
    if row.anchor:
        anchor = attribute("id", context.anchor(row.anchor))
        cells[0] = replace(cells[0], attributes=cells[0].attributes + anchor)
    return cells


def _plain_cell(words: str, role: str = "") -> TableCell:
    return TableCell(escape(words), words, role)


def _cell(cell: Cell, context: Context) -> TableCell:
    match cell.art:
        case Icon(name, span) if context.icons.has(name):
            return TableCell(context.icons.draw(name, span, label=name), "MM", "center")
        case Picture(path) as picture if path:
            return TableCell(thumbnail(picture, path, context), "MMMMM", "center", lines=_THUMBNAIL_LINES)
    html = context.phrase(cell.content)
    words = html.striptags() if "<" in html or "&" in html else str(html)
    for node in walk(cell.content) if "<svg" in html else ():
        if isinstance(node, Tally):
            words = words.replace(label_of(node, context), "0" * round(ems_of(node) / CHARACTER_WIDTH), 1)
    match cell.content:
        case _ if cell.role == "name":
            words += "\u00a0000"
        case [Passage([Paragraph(children=[Blank()])])]:
            words = ""
        case [Passage(blocks)]:
            words += "".join(_stand_in(node, context) for node in walk(blocks) if not isinstance(node, str))
    if context.geometry and cell.role != "name" and 'class="ref' in html:
        words += _ROOM_TO_GROW
    lines = max((_lines_of(node, context) for node in walk(cell.content)), default=1) if "<img" in html else 1
    written = TableCell(html, words, cell.role, context.at(cell.span) if cell.span else EMPTY, lines)
    return _tagged(written, context) if cell.is_secret else written


def _stand_in(node: Node, context: Context) -> str:
    """Letters that are about as wide as a page number or a picture, for measuring."""
    if isinstance(node, Picture) and node.path and context.geometry:
        return "0" * round(inline_frame(node, node.path, context).width / context.geometry.character_width)
    if isinstance(node, Icon | Picture):
        return "MM"
    if isinstance(node, Mention):
        return "\u00a000" if node.kind == "entry" else "\u00a0(p.\u00a000)"
    return ""


def _lines_of(node: Node, context: Context) -> int:
    if not (isinstance(node, Picture) and node.path and context.geometry):
        return 1
    return math.ceil(
        inline_frame(node, node.path, context).height / context.geometry.depth * context.room.lines
    )


def _tagged(cell: TableCell, context: Context) -> TableCell:
    tag = context.words["referee_only"]
    return replace(cell, html=cell.html + context.html.tag(tag), words=f"{cell.words} {tag}")


def _odds(table: Tabular, context: Context) -> list[TableCell]:
    chances = table.row_chances
    most = max(chances, default=0) or 1
    bars = (
        context.html.odds_bar(
            float(one / most) * _BAR_EMS, context.language.numeral(percent(one)) if one else "—"
        )
        for one in chances
    )
    return [TableCell(bar, "000000000", "odds") for bar in bars]


def _piece(
    table: Tabular, header: list[TableCell], rows: list[list[TableCell]], over: str, context: Context
) -> Piece:
    roll, title = table.roll, context.language.punctuated(table.title)
    roller = {
        "name": table.roller,
        "title": title,
        "dice": roll.name if roll else "",
        "modifier": roll and roll.usual_modifier,
        "is_drawn": bool(roll and roll.deck),
    }
    variables = {
        "anchor": context.anchor(table.id),
        # A table that has a name has a heading to say so.
        "title": "" if table.name else title,
        "over": over,
        "note": context.phrase(table.note) + (f" {table.sign}" if table.sign else ""),
        "reroll_above": roll.reroll_above if roll else None,
        "roller": table.roller and roller,
    }
    # Empty cells are there to be written in, and need all the room.
    is_filled = all(any(cell.words.strip() for cell in column) for column in zip(*rows, strict=True))
    may_shrink = is_filled and (context.geometry is None or context.geometry.flows)

    def setting_of(may_fold: bool) -> TableSetting:
        advances = context.theme.table_advances
        return set_table(
            header, rows, context.room, advances, may_fold, table.marks.wide, may_shrink, is_filled
        )

    def html_of(setting: TableSetting) -> Markup:
        return context.templates.render("table.html", table=setting, **variables)

    setting, slim = setting_of(table.may_fold), None
    lines = sum(max(cell.lines for cell in row) for row in rows)
    if may_shrink and lines < context.room.lines * _TALLEST_BESIDE_ANOTHER:
        folded_lines = math.ceil(lines / setting.folds)
        slim = SlimTable(lambda: html_of(setting_of(False)), setting.natural, lines, folded_lines)
    html = html_of(setting)
    context.tables.append(WrittenTable(setting, html, html_of))
    ems = (setting.tightest * CHARACTER_WIDTH, setting.natural * CHARACTER_WIDTH)
    return Piece(html, setting.is_wide, role="table", table_ems=ems, slim=slim)
