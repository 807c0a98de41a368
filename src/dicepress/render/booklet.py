"""A booklet as one HTML document."""

from dataclasses import replace

from dicepress.render.assets import Assets
from dicepress.render.document import Document, Job, finish, start
from dicepress.render.flow import Flow
from dicepress.render.geometry import book_geometry

LINES_WORTH_A_CONTENTS = 6
TERMS_WORTH_AN_INDEX = 30
MOST_SECTIONS_LISTED = 14
"""A chapter with more is a catalogue, whose entries belong in the index."""


def render_booklet(job: Job, assets: Assets, tight: frozenset[int] = frozenset()) -> Document:
    """`tight` numbers the chapters to set closer, from 1; the index is 0."""
    publication = job.outline.publication
    rendering = start(job, assets, book_geometry(publication.page, publication.columns))
    flow = Flow(rendering)
    chapters = [flow.chapter(chapter) for chapter in job.outline.chapters]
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
        tight=tight,
        contents=contents if (wants_contents if publication.toc is None else publication.toc) else [],
        index=index if (wants_index if publication.index is None else publication.index) else [],
    )
    return finish(rendering, page)
