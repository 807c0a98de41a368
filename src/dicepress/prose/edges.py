"""The marks that open a block of Markdown, and the rules for where one ends."""

import re

from dicepress.prose import dialects, raw_html
from dicepress.prose.lines import Line
from dicepress.prose.pipes import aligns_of, cells_of

HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+|$)")
UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*$")
RULE = re.compile(r" {0,3}([-*_])[ \t]*(?:\1[ \t]*){2,}$")
FENCE = re.compile(r"( {0,3})(`{3,}(?!.*`)|~{3,})\s*(\S*)")
QUOTE = re.compile(r" {0,3}> ?")
CALLOUT = re.compile(r"\s*\[!([\w -]+)\][-+]?\s*")
ITEM = re.compile(r" {0,3}(?:(?P<bullet>[-+*])|(?P<number>[0-9]{1,9})(?P<dot>[.)]))(?P<gap> +|$)")
COMMENT = re.compile(r" {0,3}(<!--|%%|\{%-? *comment *-?%\})")
CLOSERS = {"<!--": "-->", "%%": "%%"}
ATTRIBUTES = re.compile(rf" {{0,3}}{dialects.ATTRIBUTES} *$")
ANCHOR = re.compile(r"<(a|span) +(id|name)=[^<>]*>\s*</\1>")
HEADING_END = re.compile(rf" {dialects.ATTRIBUTES}$|{ANCHOR.pattern}| \^(?P<block>[A-Za-z0-9][\w-]*)$")
FOOTNOTE = re.compile(r" {0,3}\[\^([^\]\s]+)\]:\s*")
DEFINITION = re.compile(r""" {0,3}\[([^\]^][^\]]*)\]:\s*<?([^\s>]+)>?(?:\s+["'(](.*)["')])?\s*$""")
EMBED = re.compile(r" {0,3}!\[\[[^\[\]]+\]\]\s*$")
BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9][\w-]*)\s*$")
TASK = re.compile(r"\[([ xX])\] ")


def table_at(lines: list[Line], start: int) -> list[str]:
    if start + 1 >= len(lines) or "|" not in lines[start].text:
        return []
    aligns = aligns_of(lines[start + 1])
    return aligns if aligns and len(aligns) == len(cells_of(lines[start])) else []


def interrupts(line: Line) -> bool:
    """Whether this line ends the paragraph above it."""
    if item := ITEM.match(line.text):
        return bool(item["number"] in (None, "1") and line.text[item.end() :].strip()) or bool(
            RULE.match(line.text)
        )
    starts = (
        HEADING,
        RULE,
        FENCE,
        QUOTE,
        COMMENT,
        FOOTNOTE,
        EMBED,
        ATTRIBUTES,
        raw_html.OPENING,
        dialects.ADMONITION,
    )
    return any(start.match(line.text) for start in starts)


def ends_table(line: Line) -> bool:
    return interrupts(line) or bool(ITEM.match(line.text) or BLOCK_ID.match(line.text.strip()))


def continues_lazily(inner: list[Line], line: Line) -> bool:
    """Whether `line`, though it lacks its container's mark or indent, carries on a paragraph in `inner`."""
    if line.is_blank or inner[-1].is_blank or interrupts(line) or ITEM.match(line.text):
        return False
    last = inner[-1].text
    while mark := QUOTE.match(last) or (not RULE.match(last) and ITEM.match(last)):
        last = last[mark.end() :]
    in_fence = sum(bool(FENCE.match(own.text)) for own in inner) % 2
    return bool(last.strip()) and not in_fence and not any(end.match(last) for end in (HEADING, RULE, FENCE))


def as_continuation(line: Line) -> Line:
    """A lazy line of = signs is text, not an underline; the indent keeps it so."""
    return Line(f"    {line.text}", line.span) if UNDERLINE.match(line.text) else line


def indented_end(lines: list[Line], start: int, indent: int) -> int:
    end = start + 1
    for index in range(start + 1, len(lines)):
        if not lines[index].is_blank:
            if lines[index].indent < indent:
                break
            end = index + 1
    return end


def hanging(lines: list[Line], start: int, marker_width: int, indent: int) -> tuple[list[Line], int]:
    """The lines of a list item or a footnote, without its marker and indent, and the index after them."""
    inner = [lines[start].part(marker_width)]
    end = start + 1
    if inner[0].is_blank and end < len(lines) and lines[end].is_blank:
        return inner, end
    while True:
        block_end = indented_end(lines, end - 1, indent)
        inner += [line.part(indent) for line in lines[end:block_end]]
        end = block_end
        if end >= len(lines) or not continues_lazily(inner, lines[end]):
            return inner, end
        inner.append(as_continuation(lines[end]))
        end += 1
