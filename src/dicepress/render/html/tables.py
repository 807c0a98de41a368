"""Tables as HTML."""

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
from dicepress.render.tables.setting import TableCell, TableSetting, set_table

_LONGEST_NAME = 24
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
    if len(header) == 1 and not header[0].words and (table.roll or table.key_label):
        header = [_plain_cell(context.words["result"])]
    if table.name and len(header) > 2 and all(len(cells[0].words) < _LONGEST_NAME for cells in rows):
        rows = [[replace(first, role=first.role or "name"), *rest] for first, *rest in rows]
    if table.key_label is not None:
        label = _plain_cell(table.key_label, "key dice" if table.roll else "key")
        header.insert(0, replace(label, attributes=context.at(table.span.file.at(table.span.line))))
    rows = [_row(cells, row, table, context) for cells, row in zip(rows, table.rows, strict=True)]
    if table.marks.odds and table.chances:
        header.append(_plain_cell(context.words["odds"], "odds"))
        rows = [[*cells, odds] for cells, odds in zip(rows, _odds(table, context), strict=True)]
    return [_piece(table, header, rows, over, context) if header else Piece(EMPTY)]


def _row(cells: list[TableCell], row: GridRow, table: Tabular, context: Context) -> list[TableCell]:
    if table.key_label is not None:
        cells.insert(0, replace(_plain_cell(row.key, "key"), attributes=context.at(row.span or table.span)))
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
            return TableCell(thumbnail(picture, path, context), "MMMMM", "center")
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
    written = TableCell(html, words, cell.role, context.at(cell.span) if cell.span else EMPTY)
    return _tagged(written, context) if cell.is_secret else written


def _stand_in(node: Node, context: Context) -> str:
    """Letters that are about as wide as a page number or a picture, for measuring."""
    if isinstance(node, Picture) and node.path and context.geometry:
        return "0" * round(inline_frame(node, node.path, context).width / context.geometry.character_width)
    if isinstance(node, Icon | Picture):
        return "MM"
    return "\u00a0(p.\u00a000)" if isinstance(node, Mention) else ""


def _tagged(cell: TableCell, context: Context) -> TableCell:
    tag = context.words["referee_only"]
    return replace(cell, html=cell.html + context.html.tag(tag), words=f"{cell.words} {tag}")


def _odds(table: Tabular, context: Context) -> list[TableCell]:
    chances = list(map(table.chance_of, table.rows))
    most = max(chances, default=0) or 1
    bars = (
        context.html.odds_bar(float(one / most) * _BAR_EMS, percent(one) if one else "—") for one in chances
    )
    return [TableCell(bar, "000000000", "odds") for bar in bars]


def _piece(
    table: Tabular, header: list[TableCell], rows: list[list[TableCell]], over: str, context: Context
) -> Piece:
    roll = table.roll
    dice = roll.combined or roll.dice.text if roll else ""
    variables = {
        "anchor": context.anchor(table.id),
        # A table that has a name has a heading to say so.
        "title": "" if table.name else table.title,
        "over": over,
        "note": context.phrase(table.note) + (f" {table.sign}" if table.sign else ""),
        "reroll_above": roll.reroll_above if roll else None,
        "roller": table.roller and {"name": table.roller, "title": table.title, "dice": dice},
    }
    # Empty cells are there to be written in, and need all the room.
    may_shrink = all(any(cell.words.strip() for cell in column) for column in zip(*rows, strict=True))
    may_shrink = may_shrink and (context.geometry is None or context.geometry.flows)

    def setting_of(may_fold: bool) -> TableSetting:
        advances = context.theme.table_advances
        return set_table(header, rows, context.room, advances, may_fold, table.marks.wide, may_shrink)

    def html_of(setting: TableSetting) -> Markup:
        return context.templates.render("table.html", table=setting, **variables)

    setting, slim = setting_of(table.may_fold), None
    if may_shrink and len(rows) < context.room.lines * _TALLEST_BESIDE_ANOTHER:
        folded_lines = sum(map(len, setting.parts))
        slim = SlimTable(lambda: html_of(setting_of(False)), setting.natural, len(rows), folded_lines)
    return Piece(html_of(setting), setting.is_wide, role="table", slim=slim)
