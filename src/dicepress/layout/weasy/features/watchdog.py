"""Stops a layout that is getting nowhere, and finds the block on which it stuck or crashed."""

import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from types import FrameType
from typing import Any

from weasyprint.layout import page

from dicepress.layout.task import LayoutFailed
from dicepress.layout.weasy.patching import TASK

SECONDS_FOR_A_PAGE = 8.0
"""Of the processor's time, so that a busy machine is not taken for a loop."""
_CHARACTERS_A_SECOND = 10_000
"""A page may take longer in a long document, since all of a table is measured for the first page that it is on."""
_MOST_REPEATS = 2


class _Watchdog:
    def __init__(self) -> None:
        self._allowance = SECONDS_FOR_A_PAGE
        self._deadline: float | None = None
        self._places: Counter[object] = Counter()
        self._last_index = -1

    def watched(self, remake_page: Any, index: int, context: Any, root_box: Any, html: Any) -> Any:
        if index <= self._last_index:
            self._places.clear()
        self._last_index = index
        self._allowance = SECONDS_FOR_A_PAGE + len(TASK.get().html) / _CHARACTERS_A_SECOND
        self._deadline = time.process_time() + self._allowance
        try:
            made, resume_at = remake_page(index, context, root_box, html)
        finally:
            self._deadline = None
        floats = [(box, resumes) for box, _, _, resumes in context.broken_out_of_flow.values()]
        place = (
            repr(resume_at),
            frozenset((box.element, repr(resumes)) for box, resumes in floats),
            len(context.reported_footnotes),
        )
        self._places[place] += 1
        # Pictures that wait for a page of their own also hold the text back, but each page then shows another.
        shown = frozenset(box.element for box in made.descendants()) if self._places[place] > 1 else None
        self._places[place, shown] += 1
        if self._places[place, shown] > _MOST_REPEATS:
            stuck = [box for box, _ in floats] or _boxes_at(root_box, resume_at)
            raise LayoutFailed("it made page after page without getting any further", _block_of(stuck))
        return made, resume_at

    def watch_the_clock(self, thread: int, give_up: Callable[[LayoutFailed], None]) -> None:
        while True:
            time.sleep(1)
            deadline = self._deadline
            if deadline is not None and time.process_time() > deadline:
                frames = (frame for frame, _ in traceback.walk_stack(sys._current_frames()[thread]))
                cause = f"it spent {self._allowance:.0f} seconds on one page"
                give_up(LayoutFailed(cause, _block_of(_boxes_in(frames))))


_WATCHDOG = _Watchdog()


def watch_pages() -> None:
    page.remake_page = partial(_WATCHDOG.watched, page.remake_page)


def start_clock(give_up: Callable[[LayoutFailed], None]) -> None:
    """`give_up` is called from another thread, and must end the process."""
    watch = partial(_WATCHDOG.watch_the_clock, threading.get_ident(), give_up)
    threading.Thread(target=watch, daemon=True).start()


def failure_from(error: Exception) -> LayoutFailed:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][::-1]
    cause = f"{type(error).__name__} in {frames[0].f_code.co_name}"
    boxes = _boxes_in(frames)
    hint = ""
    if any(frame.f_locals.get("first_letter_style") for frame in frames):
        hint = "it cannot float a ::first-letter; remove that style, and give the chapter `drop_cap: true`"
    return LayoutFailed(f"{cause}: {error}" if str(error) else cause, _block_of(boxes), hint)


def _boxes_in(frames: Iterable[FrameType]) -> list[Any]:
    found = (frame.f_locals.get("box") for frame in frames)
    return [box for box in found if hasattr(box, "element")]


def _boxes_at(box: Any, resume_at: Any) -> list[Any]:
    """The boxes that the next page starts in, the innermost first."""
    path = [box]
    while resume_at and getattr(path[-1], "children", None):
        index, resume_at = next(iter(resume_at.items()))
        path.append(path[-1].children[min(index, len(path[-1].children) - 1)])
    return path[::-1]


def _block_of(boxes: list[Any]) -> int:
    """The `data-at` of the first box that has one, in itself or in what it holds."""
    elements = (inner for box in boxes if box.element is not None for inner in box.element.iter())
    return next((int(element.get("data-at")) for element in elements if element.get("data-at")), -1)
