"""Code spans that ask for something: `odds(2d6 > 7)`, `field(name)`, `clock(6)`, `icon(sword)` and the like."""

import re
from collections.abc import Callable

from dicepress.diagnostics import Report, Span
from dicepress.prose.tree import Blank, Computed, Exits, Icon, Inline, Reference, Stats, Tally

MAX_BOXES = 40
_TALLY_SIZES = {"clock": range(2, 25), "track": range(1, MAX_BOXES + 1)}

CALLS = {
    "odds(2d6 >= 10)": "Prints the answer, as do `mean`, `most`, `least` and `value`.",
    "icon(broadsword)": "An icon, in the text's size and colour.",
    "stats(salt_monk)": "An entry's figures, in one line.",
    "exits()": "A room's ways out, from its map.",
    "clock(6, 2)": "A clock of six segments, with two filled.",
    "track(6, 2)": "A row of six boxes, with two filled.",
    "field(notes, 6)": "Six lines to write on; one, with no number.",
    "gauge(hp)": "Blanks for a current value and its maximum.",
    "slots(gear, 10)": "Ten numbered slots.",
    "tick(wounded)": "A tick box.",
    "ticks(torches, 6)": "Six tick boxes.",
}
"""An example of each, and what it prints."""

_QUESTION = re.compile(r"(odds|mean|most|least|value)\s*\(")
_BLANK = re.compile(r"(field|tick|gauge|slots|ticks)\(([\w -]+)(?:,\s*(\d{1,4}))?\)")
_TALLY = re.compile(r"(clock|track) ?\(([^()]+)\)", re.IGNORECASE)
_NAMING = re.compile(r"""(icon|stats)\(\s*["']?([^()]+?)["']?\s*\)""")


def call_in(code: str, locate: Callable[[str], Span], report: Report) -> Inline | None:
    """None for ordinary code."""
    if "(" not in code:
        return None
    if _QUESTION.match(code):
        return Computed(code, locate(code))
    if code == "exits()":
        return Exits(locate(code))
    if call := _NAMING.fullmatch(code):
        span = locate(code)
        return Icon(call[2], span) if call[1] == "icon" else Stats(Reference(call[2], "", [], span), span)
    if call := _BLANK.fullmatch(code):
        return _blank(call[1], call[2].strip(), int(call[3] or 1), locate(code), report)
    if call := _TALLY.fullmatch(code):
        return _tally(call[1].lower(), call[2], locate(code), report)
    return None


def _tally(shape: str, numbers: str, span: Span, report: Report) -> Tally | None:
    """People also write how far it has got first, as in clock(2/6)."""
    sizes, parts = _TALLY_SIZES[shape], "segments" if shape == "clock" else "boxes"
    found = re.fullmatch(r" *(?P<size>[0-9]{1,6}) *(?:, *(?P<filled>[0-9]{1,6}) *)?", numbers)
    found = found or re.fullmatch(r" *(?P<filled>[0-9]{1,6}) *(?:/|of) *(?P<size>[0-9]{1,6}) *", numbers)
    size, filled = (int(found["size"]), int(found["filled"] or 0)) if found else (0, 0)
    if not found:
        fault, hint = (
            "takes one or two whole numbers",
            f"write {shape}(6), or {shape}(6, 2) to fill two of its {parts}",
        )
    elif filled > size:
        fault, hint = (
            f"cannot fill {filled} of {size}",
            f"the number of {parts} comes first, as in {shape}(6, 2)",
        )
    elif size not in sizes:
        fault, hint = f"cannot have {size}", f"give it {sizes[0]} to {sizes[-1]} {parts}"
    else:
        return Tally(shape, size, filled)
    report.add("ignored-layout", span, f"{shape}() {fault}, so it is printed as code", hint)
    return None


def _blank(shape: str, name: str, count: int, span: Span, report: Report) -> Blank | None:
    if shape == "tick":
        return Blank(name, 0, "field", span)
    most = {"field": 99, "gauge": 1}.get(shape, MAX_BOXES)
    if not 1 <= count <= most:
        hint = f"give a number from 1 to {most}" if most > 1 else f"write gauge({name})"
        report.add("ignored-layout", span, f"{shape}() cannot have {count}, so it is printed as code", hint)
        return None
    return Blank(name, count, shape, span)
