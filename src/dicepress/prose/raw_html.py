"""HTML blocks, reduced to the nodes that Markdown would give. No tag or attribute is passed through."""

import re
from collections.abc import Callable

from dicepress.diagnostics import Report
from dicepress.prose.dialects import id_in
from dicepress.prose.lines import Line, lines_of
from dicepress.prose.tree import Block, Figure, Grid, Heading, Image, Item, ItemList, Paragraph, Rule, Styled
from dicepress.source.limits import too_many_cells, too_many_rows

_DROPPED = "script|style|iframe|object|embed|link|meta|form|video|audio|svg|template"
_STRUCTURE = (
    "address|article|aside|blockquote|caption|center|col|colgroup|dd|details|div|dl|dt|figcaption|figure|"
    "footer|h[1-6]|header|hr|li|main|nav|ol|p|pre|section|summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
_HOLD_MARKDOWN = ("", "div", "details", "section", "aside", "article", "center", "blockquote")
OPENING = re.compile(rf" {{0,3}}</?({_STRUCTURE}|{_DROPPED})(?=[\s/>]|$)", re.IGNORECASE)
_TAG = re.compile(
    rf"<(?P<dropped>{_DROPPED})(?=[\s/>])(?:(?:(?!<(?P=dropped)[\s>]).)*?</(?P=dropped)\s*>|[^>]*>)"
    rf"|<(?P<closes>/?)(?P<name>{_STRUCTURE})(?=[\s/>])[^>]*>|\Z",
    re.IGNORECASE | re.DOTALL,
)


def end_of_block(lines: list[Line], start: int, unclosed: set[str]) -> int:
    """A block ends at a blank line, but a table or a script runs to its closing tag."""
    opening = OPENING.match(lines[start].text)
    if opening and re.fullmatch(f"table|{_DROPPED}", name := opening[1].lower()) and name not in unclosed:
        end = next((i for i in range(start, len(lines)) if f"</{name}" in lines[i].text.lower()), None)
        unclosed.update([name] if end is None else [])
        start = end or start
    return next((i for i in range(start, len(lines)) if lines[i].is_blank), len(lines))


def blocks_of(
    lines: list[Line],
    parse: Callable[[list[Line]], Paragraph],
    parse_blocks: Callable[[list[Line]], list[Block]],
    report: Report,
) -> list[Block]:
    whole = Line("\n".join(line.text for line in lines), lines[0].span.to(lines[-1].span))
    builder = _Builder(report)
    position = 0
    for tag in _TAG.finditer(whole.text):
        if whole.text[position : tag.start()].strip():
            words = whole.part(position, tag.start()).stripped()
            if builder.grid or builder.items or builder.inside not in _HOLD_MARKDOWN:
                builder.add(parse([Line(" ".join(words.text.split()), words.span)]))
            else:
                builder.blocks += parse_blocks([own.stripped() for own in lines_of(words.text, words.span)])
        position = tag.end()
        here = whole.part(*tag.span())
        if tag["dropped"]:
            hint = "pages are made of Markdown; put CSS in a file under styles/"
            report.add("unsupported-html", here.span, f"<{tag['dropped']}> is left out", hint)
        elif tag["name"]:
            builder.tag(tag["name"].lower(), bool(tag["closes"]), here)
    return builder.finish()


class _Builder:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.spanning: dict[int, int] = {}
        self.blocks: list[Block] = []
        self.inside = ""
        self.grid: Grid | None = None
        self.cell: Paragraph | None = None
        self.items: ItemList | None = None
        self.is_numbered = False
        self.ids: dict[int, str] = {}

    def add(self, paragraph: Paragraph) -> None:
        children, span = paragraph.children, paragraph.span
        if self.cell:
            self.cell.children += [Styled("br", []), *children] if self.cell.children else children
        elif self.items and self.items.items:
            self.items.items[-1].blocks.append(paragraph)
        elif re.fullmatch(r"h\d", self.inside):
            self.blocks.append(Heading(span, int(self.inside[1]), children))
        elif self.inside in ("summary", "caption", "dt"):
            self.blocks.append(Paragraph(span, [Styled("strong", children)]))
        elif len(children) == 1 and isinstance(children[0], Image):
            self.blocks.append(Figure(span, children[0]))
        elif children:
            self.blocks.append(paragraph)

    def tag(self, name: str, closes: bool, line: Line) -> None:
        self.inside = "" if closes else name
        if id := id_in(line.text):
            self.ids.setdefault(len(self.blocks), id)
        if name == "table":
            self.close_table()
            self.spanning = {}
            self.grid = None if closes else Grid(line.span, [], [], [])
        elif self.grid:
            self.grid.span = self.grid.span.to(line.span)
            if name in ("tr", "td", "th"):
                self.table_tag(self.grid, name, closes, line)
        elif name in ("ul", "ol"):
            self.items, self.is_numbered = None, name == "ol"
        elif name == "li" and not closes:
            if not self.items:
                self.items = ItemList(line.span, [], tight=True)
                self.blocks.append(self.items)
            self.items.items.append(
                Item(line.span, len(self.items.items) + 1 if self.is_numbered else None, [])
            )
        elif name == "hr":
            self.blocks.append(Rule(line.span))

    def table_tag(self, grid: Grid, name: str, closes: bool, line: Line) -> None:
        self.cell = None
        if not closes and (name == "tr" or not grid.rows):
            grid.rows.append([])
        if not closes and name != "tr":
            # A cell that spans rows leaves a blank in each of those below it.
            while self.spanning.get(len(grid.rows[-1]), 0) >= len(grid.rows):
                grid.rows[-1].append(Paragraph(line.span, []))
            if down := re.search(r"rowspan\W+(\d{1,3})", line.text):
                self.spanning[len(grid.rows[-1])] = len(grid.rows) + int(down[1]) - 1
            spans = re.search(r"colspan\W+(\d{1,2})", line.text)
            self.cell = Paragraph(line.span, [])
            grid.rows[-1] += [
                self.cell,
                *(Paragraph(line.span, []) for _ in range(1, int(spans[1]) if spans else 1)),
            ]

    def close_table(self) -> None:
        grid, self.cell = self.grid, None
        if grid and (rows := [row for row in grid.rows if row]):
            width = max(map(len, rows))
            if too_many_rows(len(rows) - 1, grid.span, self.report) or too_many_cells(
                len(rows) * width, grid.span, self.report
            ):
                return
            full = [row + [Paragraph(row[-1].span, []) for _ in range(width - len(row))] for row in rows]
            self.blocks.append(Grid(grid.span, full[0], full[1:], [""] * width))

    def finish(self) -> list[Block]:
        self.close_table()
        for index, block in enumerate(self.blocks):
            block.id = block.id or self.ids.get(index, "")
        return self.blocks
