"""The block structure of Markdown, line by line, following CommonMark and GitHub's tables.

Python-Markdown's own block parser keeps no positions, and differs from GitHub on everyday input such as
two-space nesting or a list directly under a paragraph. It still parses everything within a block.
"""

import re
from collections.abc import Callable

from dicepress.diagnostics import Report, Span
from dicepress.prose import dialects, raw_html
from dicepress.prose.directives import apply_directives, directive_in
from dicepress.prose.inline import parse_inline
from dicepress.prose.lines import Line, lines_of
from dicepress.prose.pipes import aligns_of, cells_of
from dicepress.prose.tree import (
    Block,
    Embed,
    Figure,
    Footnote,
    Grid,
    Heading,
    Image,
    Inline,
    Item,
    ItemList,
    Listing,
    Paragraph,
    Quote,
    Reference,
    Rule,
    plain_text,
    walk,
)
from dicepress.source.limits import too_many_cells, too_many_rows

MAX_DEPTH = 24

_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+|$)")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*$")
_RULE = re.compile(r" {0,3}([-*_])[ \t]*(?:\1[ \t]*){2,}$")
_FENCE = re.compile(r"( {0,3})(`{3,}(?!.*`)|~{3,})\s*(\S*)")
_QUOTE = re.compile(r" {0,3}> ?")
_CALLOUT = re.compile(r"\s*\[!([\w -]+)\][-+]?\s*")
_ITEM = re.compile(r" {0,3}(?:(?P<bullet>[-+*])|(?P<number>[0-9]{1,9})(?P<dot>[.)]))(?P<gap> +|$)")
_COMMENT = re.compile(r" {0,3}(<!--|%%|\{%-? *comment *-?%\})")
_CLOSERS = {"<!--": "-->", "%%": "%%"}
_ATTRIBUTES = re.compile(rf" {{0,3}}{dialects.ATTRIBUTES} *$")
_ANCHOR = re.compile(r"<(a|span) +(id|name)=[^<>]*>\s*</\1>")
_HEADING_END = re.compile(rf" {dialects.ATTRIBUTES}$|{_ANCHOR.pattern}| \^(?P<block>[A-Za-z0-9][\w-]*)$")
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\]\s]+)\]:\s*")
_DEFINITION = re.compile(r""" {0,3}\[([^\]^][^\]]*)\]:\s*<?([^\s>]+)>?(?:\s+["'(](.*)["')])?\s*$""")
_EMBED = re.compile(r" {0,3}!\[\[[^\[\]]+\]\]\s*$")
_BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9][\w-]*)\s*$")
_TASK = re.compile(r"\[([ xX])\] ")

Found = tuple[list[Block], int] | None
"""The blocks that start at a line, and the index of the line after them."""


def parse_markdown(text: str, span: Span, report: Report) -> list[Block]:
    """Parse `text`, which stands at `span` in a Markdown file or in a YAML value."""
    lines = lines_of(text, span)
    parser = _Parser(report)
    if "]:" in text:
        # A link may be used above its definition.
        scout = _Parser(Report())
        scout.blocks(lines)
        parser.links = scout.links
    blocks = parser.blocks(lines)
    if "[^" in text:
        parser.attach_footnotes(blocks)
    parser.fill_contents(blocks)
    return blocks


def parse_phrase(text: str, span: Span, report: Report) -> list[Block]:
    """Parse a title or a cell: `1. ` or `- ` at the start of a single line is only text."""
    if "\n" in text.strip() or _EMBED.match(text):
        return parse_markdown(text, span, report)
    return [Paragraph(span, parse_inline(text.strip(), span, {}, report))]


class _Parser:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.links: dict[str, tuple[str, str]] = {}
        self.footnotes: dict[str, Item] = {}
        self.contents: list[ItemList] = []
        self.unclosed: set[str] = set()
        """Closing marks that the rest of these lines are known to lack, so that none is sought twice."""
        self.depth = 0
        self.readers: list[Callable[[list[Line], int], Found]] = [
            self.indented_code,
            self.fence,
            self.comment,
            self.heading,
            self.rule,
            self.quote,
            self.admonition,
            self.table_of_contents,
            self.item_list,
            self.html,
            self.definition,
            self.table,
            self.paragraph,
        ]

    def blocks(self, lines: list[Line]) -> list[Block]:
        return self.spaced_blocks(lines)[0]

    def spaced_blocks(self, lines: list[Line]) -> tuple[list[Block], bool]:
        """The blocks, and whether a blank line parts any two of them."""
        if self.depth >= MAX_DEPTH and lines:
            message = f"lists and quotes here are nested more than {MAX_DEPTH} deep"
            self.report.add("limit-exceeded", lines[0].span, message, "flatten them")
            return [self.text(lines)], False
        self.depth += 1
        outer, self.unclosed = self.unclosed, set()
        found: list[Block] = []
        index, spaced = 0, False
        while index < len(lines):
            if lines[index].is_blank:
                index += 1
            elif found and (named := _BLOCK_ID.match(lines[index].text.strip())):
                found[-1].id, index = named[1], index + 1
            elif _ATTRIBUTES.match(lines[index].text) and not dialects.CONTENTS.match(lines[index].text):
                for block in found[-1:]:
                    block.id = dialects.id_in(lines[index].text) or block.id
                index += 1
            else:
                spaced |= bool(found) and lines[index - 1].is_blank
                new, index = next(result for read in self.readers if (result := read(lines, index)))
                found += new
        self.depth, self.unclosed = self.depth - 1, outer
        return apply_directives(found, self.report), spaced

    def text(self, lines: list[Line]) -> Paragraph:
        span = lines[0].stripped().span.to(lines[-1].span)
        words = "\n".join(line.text.lstrip(" \t") for line in lines).strip(" \t\n")
        return Paragraph(span, parse_inline(words, span, self.links, self.report))

    def indented_code(self, lines: list[Line], start: int) -> Found:
        if lines[start].indent < 4:
            return None
        end = _indented_end(lines, start, 4)
        text = "\n".join(line.text[4:] for line in lines[start:end])
        return [Listing(_span(lines, start, end), "", text, lines[start].span.line)], end

    def fence(self, lines: list[Line], start: int) -> Found:
        if not (opening := _FENCE.match(lines[start].text)):
            return None
        closing = re.compile(rf" {{0,3}}{opening[2]}{opening[2][0]}*\s*$")
        end = next((i for i in range(start + 1, len(lines)) if closing.match(lines[i].text)), len(lines))
        language = opening[3].lower()
        if language.startswith("ad-"):
            inner = lines[start + 1 : end]
            title = (
                self.text([inner.pop(0).part(6)]).children
                if inner and inner[0].text.startswith("title:")
                else []
            )
            return [Quote(_span(lines, start, end + 1), self.blocks(inner), language[3:], title)], end + 1
        if language in dialects.PLUG_IN_BLOCKS:
            dialects.unsupported(
                f"{language} blocks", "they are printed as code", lines[start].span, self.report
            )
        text = "\n".join(line.text[min(line.indent, len(opening[1])) :] for line in lines[start + 1 : end])
        return [Listing(_span(lines, start, end + 1), language, text, lines[start].span.line + 1)], end + 1

    def comment(self, lines: list[Line], start: int) -> Found:
        if not (opening := _COMMENT.match(lines[start].text)):
            return None
        closer = _CLOSERS.get(opening[1]) or opening[1].replace("comment", "endcomment")
        for end in range(start, start if closer in self.unclosed else len(lines)):
            at = lines[end].text.find(closer, opening.end() if end == start else 0)
            if at >= 0:
                words = lines[start].text[opening.end() : at] if end == start and closer == "-->" else ""
                directive = directive_in(words, lines[start].span, self.report)
                lines[end] = lines[end].part(at + len(closer)).stripped()
                return [directive] if directive else [], end + lines[end].is_blank
        self.unclosed.add(closer)
        message = "this comment is never closed, so it is printed"
        self.report.add("stray-directive", lines[start].span, message, f"end it with {closer}")
        return None

    def heading(self, lines: list[Line], start: int) -> Found:
        if not (opening := _HEADING.match(lines[start].text)):
            return None
        words = lines[start].part(opening.end()).stripped()
        bare = words.text.rstrip("#")
        if not bare or bare[-1] in " \t":
            words = words.part(0, len(bare))
        named = _HEADING_END.search(words.text)
        words = Line(_HEADING_END.sub("", words.text), words.span) if named else words
        id = named["block"] or dialects.id_in(named[0]) if named else ""
        return [Heading(lines[start].span, len(opening[1]), self.text([words]).children, id=id)], start + 1

    def admonition(self, lines: list[Line], start: int) -> Found:
        if not (opening := dialects.ADMONITION.match(lines[start].text)):
            return None
        end = _indented_end(lines, start, 4)
        title = self.text([lines[start].part(*opening.span("title"))]).children if opening["title"] else []
        inner = self.blocks([line.part(4) for line in lines[start + 1 : end]])
        return [Quote(_span(lines, start, end), inner, (opening["kind"] or "note").lower(), title)], end

    def table_of_contents(self, lines: list[Line], start: int) -> Found:
        """kramdown asks for one with any list item above `{:toc}`."""
        last = start + bool(_ITEM.match(lines[start].text))
        if last >= len(lines) or not dialects.CONTENTS.match(lines[last].text):
            return None
        if self.contents:
            return [], last + 1
        self.contents.append(ItemList(_span(lines, start, last + 1), [], tight=True))
        return [*self.contents], last + 1

    def fill_contents(self, blocks: list[Block]) -> None:
        for contents in self.contents:
            span = contents.span
            titles = [plain_text([own]) for own in blocks if isinstance(own, Heading) and own.level == 2]
            links: list[Inline] = [Reference("", title, [title], span) for title in titles if title]
            contents.items = [Item(span, None, [Paragraph(span, [link])]) for link in links or [""]]

    def rule(self, lines: list[Line], start: int) -> Found:
        return ([Rule(lines[start].span)], start + 1) if _RULE.match(lines[start].text) else None

    def quote(self, lines: list[Line], start: int) -> Found:
        inner: list[Line] = []
        for line in lines[start:] if _QUOTE.match(lines[start].text) else ():
            if mark := _QUOTE.match(line.text):
                # A second callout may follow the first with no gap; a secret must not join a public one.
                if inner and _CALLOUT.match(line.text, mark.end()):
                    break
                inner.append(line.part(mark.end()))
            elif _continues_lazily(inner, line):
                inner.append(_as_continuation(line))
            else:
                break
        if not inner:
            return None
        end = start + len(inner)
        if callout := _CALLOUT.match(inner[0].text):
            title = self.text([inner[0].part(callout.end())]).children
            kind = re.sub(r"[\s_]+", "-", callout[1].strip().lower())
            return [Quote(_span(lines, start, end), self.blocks(inner[1:]), kind, title)], end
        return [Quote(_span(lines, start, end), self.blocks(inner))], end

    def item_list(self, lines: list[Line], start: int) -> Found:
        if not (first := _ITEM.match(lines[start].text)):
            return None
        items: list[Item] = []
        at = end = start
        tight = True
        while at < len(lines) and (marker := _ITEM.match(lines[at].text)) and not _RULE.match(lines[at].text):
            if (marker["bullet"], marker["dot"]) != (first["bullet"], first["dot"]):
                break
            tight &= at == end
            is_bare = len(marker["gap"]) > 4 or marker.end() == len(lines[at].text)
            width = marker.start("gap") + 1 if is_bare else marker.end()
            inner, end = _hanging(lines, at, width, width)
            if task := _TASK.match(inner[0].text):
                inner[0] = Line(("☐ " if task[1] == " " else "☑ ") + inner[0].text[4:], inner[0].span)
            blocks, spaced = self.spaced_blocks(inner)
            tight &= not spaced
            items.append(
                Item(_span(lines, at, end), int(marker["number"]) if marker["number"] else None, blocks)
            )
            at = next((i for i in range(end, len(lines)) if not lines[i].is_blank), len(lines))
        return [ItemList(_span(lines, start, end), items, tight)], end

    def html(self, lines: list[Line], start: int) -> Found:
        if not raw_html.OPENING.match(lines[start].text):
            return None
        end = raw_html.end_of_block(lines, start, self.unclosed)
        return raw_html.blocks_of(lines[start:end], self.text, self.blocks, self.report), end

    def definition(self, lines: list[Line], start: int) -> Found:
        if footnote := _FOOTNOTE.match(lines[start].text):
            inner, end = _hanging(lines, start, footnote.end(), 4)
            self.footnotes[footnote[1].casefold()] = Item(_span(lines, start, end), None, self.blocks(inner))
            return [], end
        # "[Fire]: burns" is more likely a line of rules than a link to a file called burns.
        if (link := _DEFINITION.match(lines[start].text)) and re.search(r"[/#]|\.\w", link[2]):
            self.links.setdefault(" ".join(link[1].lower().split()), (link[2], link[3] or ""))
            return [], start + 1
        return None

    def table(self, lines: list[Line], start: int) -> Found:
        if not (aligns := _table_at(lines, start)):
            return None
        end = start + 2
        while end < len(lines) and not lines[end].is_blank and not _ends_table(lines[end]):
            end += 1
        if too_many_rows(end - start - 2, lines[start].span, self.report):
            return [], end
        rows = [cells_of(line) for line in (lines[start], *lines[start + 2 : end])]
        if too_many_cells(len(rows) * max(map(len, rows)), lines[start].span, self.report):
            return [], end
        for row in rows:
            while len(row) > len(aligns) and row[-1].is_blank:
                row.pop()
            if len(row) > len(aligns):
                message = f"this row has {len(row)} cells, but the header has {len(aligns)}"
                self.report.add(
                    "extra-cells", row[len(aligns)].span, message, r"write a bar inside a cell as \|"
                )
        width = max(map(len, rows))
        cells = [
            [self.text([cell]) for cell in row + [row[-1].part(0, 0)] * (width - len(row))] for row in rows
        ]
        return [
            Grid(_span(lines, start, end), cells[0], cells[1:], aligns + [""] * (width - len(aligns)))
        ], end

    def paragraph(self, lines: list[Line], start: int) -> Found:
        end = start + 1
        while end < len(lines) and not lines[end].is_blank and not _EMBED.match(lines[start].text):
            if underline := _UNDERLINE.match(lines[end].text):
                level = 1 if underline[1][0] == "=" else 2
                return [
                    Heading(_span(lines, start, end + 1), level, self.text(lines[start:end]).children)
                ], end + 1
            if _interrupts(lines[end]) or _table_at(lines, end):
                break
            end += 1
        own = lines[start:end]
        named = _BLOCK_ID.search(own[-1].text)
        if named:
            own[-1] = own[-1].part(0, named.start())
        paragraph = self.text(own)
        block = _standing_alone(paragraph.children, paragraph.span) or paragraph
        anchor = _ANCHOR.search(own[0].text)
        block.id = named[1] if named else dialects.id_in(anchor[0]) if anchor else ""
        return [block] if paragraph.children or block.id else [], end

    def attach_footnotes(self, blocks: list[Block]) -> None:
        """Footnotes may cite footnotes, so each text is attached only at its first mark."""
        unused = dict(self.footnotes)
        for node in walk(blocks):
            if isinstance(node, Footnote) and node.label:
                if node.label in unused:
                    node.blocks = unused.pop(node.label).blocks
                elif node.label not in self.footnotes:
                    hint = f"add a line that starts [^{node.label}]: with the note's text"
                    self.report.add(
                        "unknown-reference", node.span, f"there is no footnote '{node.label}'", hint
                    )
        for label, item in unused.items():
            message = f"nothing cites the footnote '{label}', so it is not printed"
            self.report.add("unused-footnote", item.span, message, f"write [^{label}] in the text")


def _span(lines: list[Line], start: int, end: int) -> Span:
    return lines[start].span.to(lines[min(end, len(lines)) - 1].span)


def _standing_alone(children: list[Inline], span: Span) -> Block | None:
    match [node for node in children if not isinstance(node, str) or node.strip()]:
        case [Image() as image]:
            return Figure(span, image)
        case [Reference() as reference] if reference.embeds:
            return Embed(span, reference)
    return None


def _table_at(lines: list[Line], start: int) -> list[str]:
    if start + 1 >= len(lines) or "|" not in lines[start].text:
        return []
    aligns = aligns_of(lines[start + 1])
    return aligns if aligns and len(aligns) == len(cells_of(lines[start])) else []


def _interrupts(line: Line) -> bool:
    """Whether this line ends the paragraph above it."""
    if item := _ITEM.match(line.text):
        return bool(item["number"] in (None, "1") and line.text[item.end() :].strip()) or bool(
            _RULE.match(line.text)
        )
    starts = (
        _HEADING,
        _RULE,
        _FENCE,
        _QUOTE,
        _COMMENT,
        _FOOTNOTE,
        _EMBED,
        _ATTRIBUTES,
        raw_html.OPENING,
        dialects.ADMONITION,
    )
    return any(start.match(line.text) for start in starts)


def _ends_table(line: Line) -> bool:
    return _interrupts(line) or bool(_ITEM.match(line.text) or _BLOCK_ID.match(line.text.strip()))


def _continues_lazily(inner: list[Line], line: Line) -> bool:
    """Whether `line`, though it lacks its container's mark or indent, carries on a paragraph in `inner`."""
    if line.is_blank or inner[-1].is_blank or _interrupts(line) or _ITEM.match(line.text):
        return False
    last = inner[-1].text
    while mark := _QUOTE.match(last) or (not _RULE.match(last) and _ITEM.match(last)):
        last = last[mark.end() :]
    in_fence = sum(bool(_FENCE.match(own.text)) for own in inner) % 2
    return (
        bool(last.strip()) and not in_fence and not any(end.match(last) for end in (_HEADING, _RULE, _FENCE))
    )


def _as_continuation(line: Line) -> Line:
    """A lazy line of = signs is text, not an underline; the indent keeps it so."""
    return Line(f"    {line.text}", line.span) if _UNDERLINE.match(line.text) else line


def _indented_end(lines: list[Line], start: int, indent: int) -> int:
    end = start + 1
    for index in range(start + 1, len(lines)):
        if not lines[index].is_blank:
            if lines[index].indent < indent:
                break
            end = index + 1
    return end


def _hanging(lines: list[Line], start: int, marker_width: int, indent: int) -> tuple[list[Line], int]:
    """The lines of a list item or a footnote, without its marker and indent, and the index after them."""
    inner = [lines[start].part(marker_width)]
    end = start + 1
    if inner[0].is_blank and end < len(lines) and lines[end].is_blank:
        return inner, end
    while True:
        block_end = _indented_end(lines, end - 1, indent)
        inner += [line.part(indent) for line in lines[end:block_end]]
        end = block_end
        if end >= len(lines) or not _continues_lazily(inner, lines[end]):
            return inner, end
        inner.append(_as_continuation(lines[end]))
        end += 1
