"""Remembers a chapter's HTML by its text, what its references print, its anchors, the theme and the geometry.

Only a chapter of Markdown text and tables is remembered. Writing a picture, a map, an icon or an embed reads files or
other entries, and adds to the credits, so a chapter that has one is written every time, as is any new kind of node.
"""

from dataclasses import replace
from functools import cached_property

from dicepress.diagnostics import Span
from dicepress.manuscript.outline.contents import Chapter
from dicepress.model.dice_memo import is_plain
from dicepress.model.entry import Entry, Target
from dicepress.model.tables.table import Table
from dicepress.prose import tree
from dicepress.render.context import Progress
from dicepress.render.document import Job
from dicepress.render.html.entries import ChapterView, Flow
from dicepress.source.cache import digest, file_digest
from dicepress.source.files import MARKDOWN, bundled

_TOLD_BY_THEIR_TEXT = {
    str,
    tree.Break,
    tree.Claim,
    tree.Code,
    tree.Footnote,
    tree.Grid,
    tree.Inset,
    tree.Item,
    tree.ItemList,
    tree.Link,
    tree.Paragraph,
    tree.Quote,
    tree.Rule,
    tree.Styled,
}
_Kept = tuple[ChapterView, list[Span]]


class _CannotRemember(Exception):
    pass


class ChapterMemo:
    def __init__(self, job: Job) -> None:
        self._job = job

    def chapter(self, flow: Flow, chapter: Chapter, drop_cap: bool) -> ChapterView:
        """The same as `flow.chapter`. The view may be shared with other builds, and must not be changed."""
        rendering, cache = flow.rendering, self._job.cache
        try:
            key = digest("chapter", self._surroundings, drop_cap, _inputs(flow, chapter))
        except _CannotRemember:
            return flow.chapter(chapter, drop_cap)
        slot: list[_Kept | None] = cache.held(key, lambda: [cache.get(key)])
        if slot[0]:
            view, spans = slot[0]
            rendering.spans.extend(spans)
            return view
        reported = rendering.report.count
        view = flow.chapter(chapter, drop_cap)
        if rendering.report.count == reported:
            # Small tables have been arranged by now, and what would set them otherwise cannot be saved.
            pieces = [replace(piece, slim=None) for piece in view.pieces]
            slot[0] = (replace(view, pieces=pieces), list(rendering.spans))
            cache.put(key, slot[0])
        return view

    @cached_property
    def _surroundings(self) -> str:
        job, publication = self._job, self._job.publication
        # A project's own template could print anything, and ask for any picture.
        if not job.cache.folder or any((job.folder.root / "templates").rglob("*.html")):
            raise _CannotRemember
        return digest(
            publication.name,
            publication.values,
            publication.words,
            job.outline.library.line_breaks,
            job.theme.name,
            job.theme.table_advances,
            *map(file_digest, sorted((bundled() / "templates").rglob("*.html"))),
        )


def _inputs(flow: Flow, chapter: Chapter) -> list[object]:
    rendering = flow.rendering
    # Blocks that are numbered on from an earlier chapter's would change with that chapter.
    if rendering.spans or chapter.role or chapter.settings.opener or rendering.roller_for:
        raise _CannotRemember
    outline, anchors = rendering.outline, rendering.links.anchors
    inputs: list[object] = [
        rendering.geometry,
        rendering.assets.is_for_pdf,
        rendering.has_links,
        rendering.theme.tokens,
    ]
    inputs += [chapter.title, chapter.peers, chapter.is_flat, rendering.links.href(chapter)]
    # References are written only to see what they come to, which must leave no trace in the true writing.
    trial = Flow(replace(rendering, spans=[], footnotes=[], progress=Progress(chapter)))
    for item in outline.shown(map(Target, chapter.entries)):
        if type(item) not in _TOLD_BY_THEIR_TEXT:
            inputs.append(_outside_input(item, trial))
        if anchor := anchors.get(item):
            inputs.append((anchor.id, anchor.chapter is chapter, anchor.is_embedded))
    return inputs


def _outside_input(item: Entry | tree.Node, trial: Flow) -> object:
    """What an item prints that its file's text does not settle."""
    library = trial.rendering.library
    match item:
        case Table() if item.parent and not any(row.icon or row.image for row in item.rows):
            return item.id
        case Entry(kind="page", listed=True, icon=None, image=None) if _is_all_in_one_file(item):
            return (
                item.span.file.name,
                digest(item.span.file.text),
                item.span.file.stated_as,
                item.title,
                item.secret,
                item.mark,
                item.governs,
            )
        case tree.Heading() if item not in library.atlas.keys:
            return ""
        case tree.Reference() if all(type(node) in _TOLD_BY_THEIR_TEXT for node in tree.walk(item.children)):
            target = library.targets.get(item)
            return str(trial.inlines.phrase([item])), target and target.entry.aliases
        case tree.Computed() if is_plain(library.answers.get(item)):
            return str(trial.inlines.phrase([item]))
        case tree.Listing() if item.language != "map":
            odds = library.odds.get(item)
            if not odds or all(is_plain(tuple(row)) for row in odds.cells):
                return item.span.start, odds
    raise _CannotRemember


def _is_all_in_one_file(page: Entry) -> bool:
    """A page that `extends` another has that one's text."""
    file = page.span.file
    return file.name.lower().endswith(MARKDOWN) and all(
        block.span.file.name == file.name for block in page.body
    )
