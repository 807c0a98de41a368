"""E-mail addresses in a column or a field, which no publication prints until the author says that they are public."""

import re
from collections.abc import Sequence

from dicepress.diagnostics import Doubt, Report, Span

_ADDRESS = re.compile(r"[\w.+'-]@[\w-]+\.[^\W\d]{2}")
_MOST_WORDS = 5
"""A longer cell is a sentence that gives an address on purpose."""


def has_address(text: str) -> bool:
    return "@" in text and bool(_ADDRESS.search(text))


def hides_one_address(cell: Span, about: Span, report: Report) -> bool:
    cause = "this name holds an e-mail address"
    return report.doubt(Doubt(cell, cause, "take the address out", about=about, is_personal=True))


def hides_addresses(label: str, cells: Sequence[str], span: Span, about: Span, report: Report) -> bool:
    """Whether these cells are to be left out of every copy."""
    filled = [cell for cell in cells if any(map(str.isalnum, cell))]
    addresses = sum(has_address(cell) and len(cell.split()) <= _MOST_WORDS for cell in filled)
    if not addresses or addresses * 2 < len(filled):
        return False
    cause = f"'{label}' holds e-mail addresses"
    return report.doubt(Doubt(span, cause, "delete it from this file", about=about, is_personal=True))
