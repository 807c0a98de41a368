"""A booklet as one HTML document."""

from dataclasses import dataclass, replace

from dicepress.render.assets import Assets
from dicepress.render.document import Document, Job, finish, start
from dicepress.render.flow import Flow
from dicepress.render.geometry import Geometry

LINES_WORTH_A_CONTENTS = 6
TERMS_WORTH_AN_INDEX = 30
MOST_SECTIONS_LISTED = 14
"""A chapter with more is a catalogue, whose entries belong in the index."""


@dataclass(frozen=True)
class Makeup:
    """What laying a book out has decided. `tight` numbers the chapters to set closer, from 1, and then
    the contents; the index is 0.

    `padding` pages go before the back cover. If the author wrote none, the last of them becomes one.
    """

    geometry: Geometry
    tight: frozenset[int] = frozenset()
    padding: int = 0


def render_booklet(job: Job, assets: Assets, makeup: Makeup) -> Document:
    publication = job.publication
    rendering = start(job, assets, makeup.geometry)
    flow = Flow(rendering)
    chapters = [flow.chapter(chapter) for chapter in job.outline.chapters if not chapter.role]
    rendering.geometry = replace(makeup.geometry, columns=1, has_footnotes=False)
    inserts = {chapter.role: flow.chapter(chapter) for chapter in job.outline.chapters if chapter.role}
    has_inside_covers = publication.has_cover_apart
    pads_with_back = bool(
        makeup.padding and publication.cover and "back" not in inserts and not has_inside_covers
    )
    contents = [line for chapter in chapters for line in chapter.contents]
    if len(contents) > 1:
        contents = [
            replace(top, children=[]) if len(top.children) > MOST_SECTIONS_LISTED else top for top in contents
        ]
    index = rendering.links.index()
    wants_contents = (
        len(chapters) > 1 or sum(1 + len(top.children) for top in contents) >= LINES_WORTH_A_CONTENTS
    )
    wants_index = sum(len(lines) for _, lines in index) >= TERMS_WORTH_AN_INDEX
    page = rendering.templates.render(
        "booklet.html",
        chapters=chapters,
        tight=makeup.tight,
        credits=inserts.get("credits"),
        back=inserts.get("back"),
        has_back="back" in inserts or has_inside_covers or pads_with_back,
        has_inside_covers=has_inside_covers,
        fillers=makeup.padding - pads_with_back,
        contents=contents if (wants_contents if publication.toc is None else publication.toc) else [],
        index=index if (wants_index if publication.index is None else publication.index) else [],
    )
    return finish(rendering, page)


def render_spine(job: Job, geometry: Geometry, width: float) -> Document:
    rendering = start(job, Assets(), replace(geometry, width=width, top=0, bottom=0, inner=0, outer=0))
    return finish(rendering, rendering.templates.render("spine.html"))
