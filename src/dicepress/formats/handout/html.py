"""Loose pages as HTML: once with form fields, or once for each set of values that fills them."""

from collections.abc import Mapping
from dataclasses import replace

from dicepress.dice.values import Value
from dicepress.formats.handout.options import geometry_of
from dicepress.manuscript.outline.contents import Chapter
from dicepress.render.assets import Assets
from dicepress.render.document import Document, Job, finish, start
from dicepress.render.html.entries import Flow

TRIAL_HEIGHT = 14000
"""A page tall enough to measure any sheet on, in points."""
_CAPITAL_WIDTH = 0.68
"""Of the widest of the themes' title fonts, in ems."""


def render_handout(
    job: Job,
    assets: Assets,
    fills: list[dict[str, Value]],
    stretches: Mapping[Chapter, float],
    is_trial: bool = False,
) -> Document:
    """`stretches` scales the writing space of some chapters. The nth chapter runs from `top-n` to `foot-n`."""
    geometry = geometry_of(job.publication)
    rendering = replace(
        start(job, assets, geometry),
        # Loose pages have no numbers for a reference to cite.
        has_links=False,
        cite=lambda target: "" if target.home in job.outline.homes else job.cite(target),
    )
    chapters, settings = [], []
    for values in fills:
        flow = Flow(replace(rendering, filled=values))
        for chapter in job.outline.chapters:
            chapters.append(flow.chapter(chapter))
            longest = max(map(len, chapter.name.split()), default=1)
            # On a bookmark, a title shrinks so that its longest word stays whole.
            limit = (geometry.measure - geometry.type_size) / (longest * _CAPITAL_WIDTH)
            title_size = min(limit, geometry.type_size * 2) if limit < geometry.type_size * 2.6 else 0
            settings.append({"stretch": stretches.get(chapter, 1), "title_size": title_size})
    page = rendering.templates.render(
        "handout.html",
        chapters=chapters,
        settings=settings,
        trial_height=TRIAL_HEIGHT if is_trial else 0,
        icon_credit=rendering.icons.credit(rendering.words),
    )
    return finish(rendering, page)
