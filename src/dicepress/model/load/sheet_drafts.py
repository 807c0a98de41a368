"""A spreadsheet is a list of entries if it has a column of names and no column of rolls, and otherwise a table."""

import re
from collections.abc import Iterable
from collections.abc import Sequence as Cells
from dataclasses import replace
from itertools import accumulate, islice

from dicepress.codes import CODES
from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.model.catalogue import BUILT_IN_KINDS, Catalogue
from dicepress.model.kinds import Field, Kind
from dicepress.model.load.drafts import Draft, ids_for
from dicepress.model.load.sheet_doubts import is_broken, with_hidden_cells_marked
from dicepress.model.record import COPIES
from dicepress.model.secrecy import is_audience, marked_cells
from dicepress.model.tables.ranges import names_rolls
from dicepress.model.tables.shapes import shapes_of
from dicepress.prose.blocks.commonmark import guarded
from dicepress.prose.blocks.rules import parse_cell_text
from dicepress.prose.tree import Block, Grid, Paragraph
from dicepress.source.files import is_workbook, stem_of
from dicepress.source.names import (
    is_total,
    name_key,
    plural,
    singular,
    slug,
    title_from,
    unused,
    without_number,
)
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.reader import Reader
from dicepress.source.spreadsheets.numerals import NumberCell, with_numbers
from dicepress.source.spreadsheets.sheets import Sheet, read_sheet
from dicepress.source.spreadsheets.workbooks import Worksheet

_COMMON_COLUMNS = {"name": "title", "title": "title", "description": "text", "text": "text"}
_COMMON_COLUMNS |= {key: key for key in ("id", "audience", "aliases", "extends")}
_NO_NUMBER = ("", "-", "–", "—", "?", "*", "n/a", "na", "none", "tbd", "varies", "x")
_RESERVED_KEYS = ("title", "kind", "tags", "rules", "mark", "allow", "governs", "indexed", "retired", "name")


def sheet_drafts(
    file: SourceFile, catalogue: Catalogue, reader: Reader, sheet: Sheet | None = None
) -> list[Draft]:
    if not (sheet := sheet or read_sheet(file, reader.report, is_header_word)):
        return []
    if isinstance(file, Worksheet):
        sheet = with_hidden_cells_marked(sheet, file, file.hidden_rows, file.hidden_columns, reader.report)
    drafts = _drafts_in(file, sheet, catalogue, reader)
    if not isinstance(file, Worksheet) and is_broken(sheet, file, reader.report):
        for draft in drafts:
            draft.is_in_doubt = True
    return drafts


def _drafts_in(file: SourceFile, sheet: Sheet, catalogue: Catalogue, reader: Reader) -> list[Draft]:
    labels = [name_key(cell.text) for cell in sheet.header]
    stem = name_key(without_number(stem_of(file)))
    names = [label for label in labels if _COMMON_COLUMNS.get(label) == "title"]
    names += [label for label in labels[:1] if name_key(plural(label)) == stem]
    if names and not _has_rolls(file, sheet):
        return _entries(file, sheet, labels.index(names[0]), catalogue, reader)
    return [_table(file, sheet, reader.report)]


def is_header_word(text: str) -> bool:
    return name_key(text) in ("name", "title") or names_rolls(text)


def _has_rolls(file: SourceFile, sheet: Sheet) -> bool:
    header, *rows = (
        [Paragraph(cell.span, [cell.text] if cell.text else []) for cell in row]
        for row in (sheet.header, *sheet.rows)
    )
    return any(shape.die for shape in shapes_of(Grid(file.whole, header, rows, [""] * len(header)), []))


def _table(file: SourceFile, sheet: Sheet, report: Report) -> Draft:
    header = [parse_cell_text(cell.text, cell.span, report, is_header=True) for cell in sheet.header]
    rows = [[parse_cell_text(cell.text, cell.span, report) for cell in row] for row in sheet.rows]
    notes = [*sheet.above[1:], *sheet.groups]
    body: list[Block] = [parse_cell_text(cell.text, cell.span, report) for cell in notes]
    body.append(guarded(Grid(header[0].span.to(file.whole), header, rows, [""] * len(header))))
    title = sheet.above[0].text if sheet.above else title_from(stem_of(file))
    return Draft(stem_of(file), title, file.whole, Mapping([], file.whole), file.whole, body=body)


def _entries(file: SourceFile, sheet: Sheet, named: int, catalogue: Catalogue, reader: Reader) -> list[Draft]:
    stem, report = without_number(stem_of(file)), reader.report
    rows = own_rows(sheet, named)
    point = "," if sheet.separator == ";" else "."
    columns = [
        with_numbers([row[index] for row in rows], point, None if is_workbook(file) else report)
        for index in range(len(sheet.header))
    ]
    kind = declared_kind(file, catalogue)
    keys = _keys(sheet.header, columns, named, kind, catalogue)
    if not kind:
        kind = _kind_from(stem, file, keys, sheet.header, columns)
        catalogue.kinds.append(kind)
    elif kind.takes_columns:
        # Another sheet of this kind may have words in a column where this one has numbers.
        found = _kind_from(stem, file, keys, sheet.header, columns).fields
        kind.fields = {key: replace(field, type="any") for key, field in found.items()} | kind.fields
    mappings = []
    for row in zip(*columns, strict=True):
        span = row[0].span.to(row[-1].span)
        if not row[named].text:
            report.add(
                "missing-field", span, "this row has no name", f"fill in its {sheet.header[named].text}"
            )
            continue
        pairs = [
            (Scalar(key, head.span), _value(cell, kind.fields.get(key), key))
            for key, head, cell in zip(keys, sheet.header, row, strict=True)
            if cell.text
        ]
        of_kind = Mapping([(Scalar("kind", span), Scalar(kind.name, span))], span)
        mappings.append(Mapping(pairs, span).over(of_kind))
    return _drafts(mappings, reader)


def _drafts(mappings: list[Mapping], reader: Reader) -> list[Draft]:
    """Rows with one name are each an entry, as a deck may well hold the same card twice."""
    titles = [" ".join(reader.text(mapping.get("title")).split()) for mapping in mappings]
    drafts, first_rows, taken = [], dict[str, Span](), set[str]()
    for mapping, title, id in zip(mappings, titles, ids_for(titles), strict=True):
        if stated := reader.text(mapping.get("id")):
            drafts.append(Draft(stated, title, mapping.span, mapping, is_listed=True))
            continue
        first = first_rows.setdefault(id or title, mapping.span)
        if first is not mapping.span:
            message = f"line {first.line} is also called '{title}', so a reference to it means that row"
            hint = "for several of one card, keep one row and add a Copies column; otherwise add an Id column"
            reader.report.add("duplicate-id", mapping.span, message, hint, "warning")
        drafts.append(Draft(unused(id or title, taken), title, mapping.span, mapping, is_listed=True))
    return drafts


def own_rows(sheet: Sheet, named: int) -> list[list[Scalar]]:
    """Without repeats of the header, or totals."""
    rows = [row for row in sheet.rows if not _repeats(row, sheet.header)]
    return [row for index, row in enumerate(rows) if not _is_total(row, islice(rows, index), named)]


def _is_total(row: Cells[Scalar], above: Iterable[Cells[Scalar]], named: int) -> bool:
    """A row of a word such as "Total", and of numbers, one of which does add up the rows just above it."""
    labels = [cell for cell in row if is_total(cell.text)]
    if len(labels) != 1 or row[named].text not in ("", labels[0].text):
        return False
    rest = [index for index, cell in enumerate(row) if cell.text and cell is not labels[0]]
    parts = [other for other in above if not any(is_total(cell.text) for cell in other)]
    columns = [with_numbers([other[index] for other in (*parts, row)], ".", None) for index in rest]
    if not all(isinstance(column[-1], NumberCell) for column in columns):
        return False
    for column in columns:
        *values, total = (cell.value if isinstance(cell, NumberCell) else 0 for cell in column)
        if total in list(accumulate(reversed(values)))[1:]:
            return True
    return bool(rest) and not row[named].text


def _repeats(row: Cells[Scalar], header: Cells[Scalar]) -> bool:
    return len(header) > 1 and [cell.text for cell in row] == [cell.text for cell in header]


def _keys(
    header: list[Scalar], columns: list[list[Scalar]], named: int, kind: Kind | None, catalogue: Catalogue
) -> list[str]:
    """The field that each column fills."""
    fields = kind.fields if kind else {}
    declared = {name_key(word): name for name, field in fields.items() for word in (field.label, name)}
    keys: list[str] = []
    taken = set(_RESERVED_KEYS)
    for index, (head, column) in enumerate(zip(header, columns, strict=True)):
        label, cells = name_key(head.text), [cell.text for cell in column]
        key = declared.get(label) or _COMMON_COLUMNS.get(label, "").replace("title", "")
        if index == named:
            key = "title"
        elif label == "kind" and all(catalogue.kind(cell, head.span.file) for cell in cells):
            key = "kind"
        elif label == "allow" and not key and any(cells) and all(cell in CODES for cell in cells if cell):
            key = "allow"
        elif (
            not key and is_audience(head.text) and marked_cells(head.text, cells, head.span.file) is not None
        ):
            key = "audience"
        if not key or key in keys:
            # A trailing underscore keeps a column clear of the keys that every entry has, and no name minds it.
            plain = slug(head.text).replace("-", "_") or "more"
            key = unused(f"{plain}_" if plain in taken or plain in keys else plain, taken)
        keys.append(key)
    return keys


def _kind_from(
    stem: str, file: SourceFile, keys: list[str], header: list[Scalar], columns: list[list[Scalar]]
) -> Kind:
    name = singular(stem)
    kind = Kind(f"{name} entry" if name.lower() in BUILT_IN_KINDS else name, file.whole, {}, [])
    for key, head, column in zip(keys, header, columns, strict=True):
        if key not in (*_COMMON_COLUMNS.values(), "kind", "allow"):
            kind.fields[key] = Field(_type_of(column), head.text, optional=True, hidden=key == COPIES)
    return kind


def _type_of(column: list[Scalar]) -> str:
    """An "n/a" or a dash among numbers leaves the rest as numbers."""
    if not all(isinstance(cell, NumberCell) or cell.text.lower() in _NO_NUMBER for cell in column):
        return "text"
    is_whole = all(
        isinstance(cell, NumberCell) and isinstance(cell.value, int) for cell in column if cell.text
    )
    return "integer" if is_whole else "any"


def declared_kind(file: SourceFile, catalogue: Catalogue) -> Kind | None:
    """The kind that the file or its folder is named after. One that another spreadsheet made up does not count."""
    declared = [kind for kind in catalogue.kinds if kind.span.file.folder.endswith("kinds")]
    for name in (without_number(stem_of(file)), file.folder.rpartition("/")[2]):
        for kind in declared:
            if name_key(name) in map(name_key, filter(None, (kind.name, plural(kind.name), kind.plural))):
                return catalogue.kind(kind.name, file)
    return None


def _value(cell: Scalar, field: Field | None, key: str) -> Node:
    if key == "aliases" or (field and field.type == "list"):
        items = re.split(r"[;\n]" if re.search(r"[;\n]", cell.text) else ",", cell.text)
        return Sequence(
            [Scalar(item.strip(), cell.span.find(item)) for item in items if item.strip()], cell.span
        )
    if "\n" in cell.text:
        # Two spaces make Markdown keep a line break, as the spreadsheet does.
        return Scalar(re.sub(r"(?<=\S) *\n(?!\n)", "  \n", cell.text), cell.span)
    return cell
