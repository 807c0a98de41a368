"""Maps are first laid out at a modest size, and then grow as far as they can without costing a page."""

from collections.abc import Sequence
from dataclasses import replace

from dicepress.layout.engine import Engine
from dicepress.layout.pages import typeset
from dicepress.render.document import Document, Job

GROWTHS = (1.0, 0.7, 0.4)
"""Each is a share of the way from a map's modest size to its largest."""
_PROPERTY = "--map-growth"
_LARGEST_NEW_GAP = 70
"""In points: a heading and a few lines, which may move on to the next page together."""


def can_grow(html: str) -> bool:
    return f"var({_PROPERTY}," in html


def is_no_worse(fills: Sequence[float], before: Sequence[float]) -> bool:
    """Each says how far down each page is used. There must be no new page, and no new gap."""
    if len(fills) != len(before):
        return False
    return all(now > then - _LARGEST_NEW_GAP for now, then in zip(fills, before, strict=True))


def grown(document: Document, growth: float) -> Document:
    style = f"<style>:root {{ {_PROPERTY}: {growth} }}</style>" if growth else ""
    return replace(document, html=document.html.replace("</head>", f"{style}</head>", 1))


def growth_for(job: Job, document: Document, engine: Engine) -> float:
    """For a document that is laid out in one piece."""
    if not can_grow(document.html):
        return 0

    def fills(growth: float) -> list[float]:
        return [use.filled for use in typeset(job, grown(document, growth), engine, "measures").layout.pages]

    before = fills(0)
    return next((growth for growth in GROWTHS if is_no_worse(fills(growth), before)), 0)
