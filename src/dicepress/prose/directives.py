"""Comments that speak to dicepress: `<!-- page -->`, `<!-- wide -->`, `<!-- allow: table-gap -->`."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from dicepress.diagnostics import Report, Span
from dicepress.prose.tree import Block, Break, Heading

BREAKS = ("page", "column", "recto")
MARKS = ("wide", "keep", "full-page", "left", "right", "odds", "plain")
MARKS_WITH_VALUES = ("allow", "modifier")


@dataclass(eq=False)
class Directive(Block):
    """Stands among the blocks only until `apply_directives` hands it to the next one."""

    marks_for_next: dict[str, str]


def directive_in(comment: str, span: Span, report: Report) -> Block | None:
    """Any other comment is the author's own note."""
    words = comment.strip().lower()
    name, colon, value = (part.strip() for part in words.partition(":"))
    if words in BREAKS:
        return Break(span, words)
    if colon and name in MARKS_WITH_VALUES:
        return Directive(span, {name: value})
    marks = re.split(r"[\s,]+", words)
    if all(mark in MARKS for mark in marks):
        return Directive(span, dict.fromkeys(marks, ""))
    if close := get_close_matches(name, MARKS_WITH_VALUES if colon else BREAKS + MARKS, n=1, cutoff=0.75):
        report.add(
            "stray-directive", span, f"'{name}' means nothing to dicepress", f"did you mean '{close[0]}'?"
        )
    return None


def apply_directives(blocks: list[Block], report: Report) -> list[Block]:
    kept: list[Block] = []
    waiting: list[Directive] = []
    for block in blocks:
        if isinstance(block, Directive):
            waiting.append(block)
            continue
        kept.append(block)
        if isinstance(block, Break):
            continue
        for directive in waiting:
            block.marks |= directive.marks_for_next
            for code in re.findall(r"[^\s,\[\]]+", directive.marks_for_next.get("allow", "")):
                report.waive(code, block.span, directive.span)
        # What is said before a heading is also meant for the block that it heads.
        waiting = waiting if isinstance(block, Heading) else []
    if waiting and (not kept or not kept[-1].marks):
        hint = "put it on the line before the table, image or paragraph that it is for"
        report.add("stray-directive", waiting[0].span, "no block follows this comment", hint)
    return kept
