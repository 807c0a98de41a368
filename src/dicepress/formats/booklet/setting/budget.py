"""Brings a book that is too long within its page budget, by setting the fewest parts closer, and least."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from dicepress.diagnostics import counted
from dicepress.formats.booklet.parts import Closeness, Goal
from dicepress.formats.booklet.setting.fitting import Pagination, can_lose_pages, in_lines

Goals: TypeAlias = Mapping[int, Goal]
"""By each part's place in the book."""


def goals_for(budget: int, closest: Closeness, set_with: Callable[[Goals], Pagination]) -> Goals | None:
    """None if the book cannot be brought within its budget."""
    goals: Goals = {}
    setting = set_with(goals)
    for step in (step for step in Closeness if Closeness.SHRUNK <= step <= closest):
        spent: set[int] = set()
        while setting.layout.page_count > budget and (shares := _shares_to_lose(setting, spent)):
            place = min(shares, key=shares.__getitem__)
            goal = Goal(len(setting.pages[setting.parts[place]]) - 1, step)
            trial = set_with({**goals, place: goal})
            if len(trial.pages[trial.parts[place]]) <= goal.pages:
                goals, setting = {**goals, place: goal}, trial
            else:
                spent.add(place)
    if setting.layout.page_count > budget:
        return None
    # A page that was saved may have come back as a blank, before a part that must start on one side.
    for place in reversed(list(goals)):
        others = {other: goal for other, goal in goals.items() if other != place}
        if set_with(others).layout.page_count <= budget:
            goals = others
    return goals


def how_to_cut(setting: Pagination, over: int) -> str:
    """For a book that is `over` its budget by so many pages, not counting those that pad it."""
    shares = _shares_to_lose(setting, set())
    chapters = [setting.parts[place] for place in shares if setting.parts[place].role == "chapter"]
    if over > 1 or not chapters:
        return f"cut about {counted(over, 'page')}"
    part = min(chapters, key=lambda part: setting.length_of(part).needs[-1])
    return f"cut about {in_lines(setting.length_of(part).needs[-1], part)} from '{part.title}'"


def _shares_to_lose(setting: Pagination, spent: set[int]) -> dict[int, float]:
    """For each part that might take a page less."""
    return {
        place: length.share_to_lose(length.pages - 1, part.geometry.depth)
        for place, part in enumerate(setting.parts)
        if place not in spent and part in setting.pages
        if can_lose_pages(part, length := setting.length_of(part))
    }
