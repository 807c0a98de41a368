"""Chapters, entries and blocks as a flat run of HTML pieces. `writers.py` says what writes each kind of block."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from markupsafe import Markup

from dicepress.diagnostics import Span
from dicepress.manuscript.outline.contents import Chapter
from dicepress.manuscript.resolve.anchors import Line
from dicepress.model.entry import Entry, Target
from dicepress.model.tables.table import Table
from dicepress.prose import tree
from dicepress.prose.tree import Block, Heading, Inline, plain_text
from dicepress.publication.paper import MM, Size
from dicepress.render.arrange import arranging
from dicepress.render.context import Rendering, attribute
from dicepress.render.html.entry_views import view_of
from dicepress.render.html.notes import end_notes
from dicepress.render.html.writers import BLOCKS, FENCES
from dicepress.render.inlines import InlineWriter
from dicepress.render.pieces import EMPTY, Piece, joined, runs_of, with_titled_pages, with_titled_spreads
from dicepress.render.portraits import portrait, with_portrait
from dicepress.render.tables.abreast import side_by_side
from dicepress.render.tables.writing import FigureWriter
from dicepress.source.names import name_key, slug

__all__ = ["ChapterView", "Flow", "joined", "runs_of"]

_LINES_KEPT_WHOLE = 6
_SIGN = Size(30 * MM, 10 * MM)


@dataclass(frozen=True)
class ChapterView:
    """`runs` are the stretches that are set in columns, and those between them that are wide."""

    title: str
    href: str
    runs: list[Piece]
    contents: list[Line]
    pieces: list[Piece]


class Flow:
    def __init__(self, rendering: Rendering) -> None:
        self._write_with(rendering)
        self.level = 1
        """Of the last heading."""
        self.depth = 0
        """How many lists, boxes or rows the block in hand is inside."""
        self.follows_heading = False
        self.wants_initial = False
        self._levels: dict[int, int] = {}
        self._headings: list[tuple[int, Line]] = []
        self._before: Block | None = None
        self._retitled: Mapping[Span | None, Sequence[Inline]] = {}
        """The label of the embed in hand, by the heading that it replaces."""

    def _write_with(self, rendering: Rendering) -> None:
        self.rendering = rendering
        self.inlines = InlineWriter(rendering, self.html)
        self.figures = FigureWriter(rendering, self.inlines)

    def narrowed(self, width: float) -> "Flow":
        """The same flow, for what stands inside a box of this many points."""
        inner, geometry = copy(self), self.rendering.geometry
        inner._write_with(replace(self.rendering, geometry=geometry and geometry.narrowed(width)))
        inner.depth += 1
        return inner

    def chapter(self, chapter: Chapter, drop_cap: bool = False) -> ChapterView:
        links, pieces = self.rendering.links, self.chapter_pieces(chapter, drop_cap)
        href = links.pages.get(chapter) or links.href(chapter if chapter.title else chapter.entries[0])
        return ChapterView(chapter.name, href, runs_of(pieces), self.contents(), pieces)

    def chapter_pieces(self, chapter: Chapter, drop_cap: bool = False) -> list[Piece]:
        rendering = self.rendering
        rendering.progress.chapter, self._headings = chapter, []
        rendering.footnotes.clear()
        self.wants_initial, self.follows_heading = drop_cap, False
        pieces: list[Piece] = []
        if chapter.title:
            pieces.append(self.heading(1, [chapter.title], rendering.claim(chapter)))
        for entry in chapter.entries:
            pieces += self.entry(entry, chapter.level_of(entry), title=[] if chapter.role else None)
        # After a picture that closes the last page, the notes would have a page to themselves.
        end = len(pieces) - 1 if pieces and pieces[-1].ends_page else len(pieces)
        while 0 < end < len(pieces) and pieces[end - 1].leads_on:
            end -= 1
        pieces[end:end] = self.notes()
        if rendering.geometry and rendering.geometry.flows:
            return with_titled_spreads(with_titled_pages(side_by_side(pieces, rendering.geometry)))
        return pieces

    def contents(self) -> list[Line]:
        """Each top heading of the last chapter, with its sections."""
        tops: list[Line] = []
        for level, line in self._headings:
            if level == 1 and line.href:
                tops.append(replace(line, children=[]))
            elif level == 2 and line.href and tops:
                tops[-1].children.append(line)
        return tops

    def notes(self) -> list[Piece]:
        return end_notes(self.inlines)

    def entry(
        self,
        entry: Entry,
        level: int,
        marks: Mapping[str, str] | None = None,
        title: Sequence[Inline] | None = None,
    ) -> list[Piece]:
        """`title` replaces the entry's own; an empty one leaves the heading out."""
        rendering, marks = self.rendering, marks or {}
        anchor = rendering.claim(entry)
        if title is None:
            title = entry.heading.children if entry.heading else [entry.title]
        if not any(title) or (not entry.listed and rendering.embed_depth):
            title = []
        if title:
            head = self.heading(level, title, anchor, entry.span, entry)
        else:
            head = Piece(
                Markup('<div class="anchor"{}></div>').format(attribute("id", anchor)), leads_on=True
            )
            level -= 1
        written = entry.heading.marks if entry.heading and title else {}
        if entry.heading:
            arranging.refuse_for_title(rendering, entry.heading)
        head = replace(head, marks={**written, **marks}, span=entry.span)
        if entry.kind != "page":
            self.wants_initial = False
        is_prose = entry.kind == "page" or isinstance(entry, Table)
        beside = portrait(self, entry, may_float=True) if entry.image and is_prose else None
        body = self.section(entry.body, max(1, level), has_peers=bool(entry.heading) and entry.listed)
        body = [beside, *body] if beside else body
        if entry.kind == "page":
            return [head, *body]
        self.follows_heading = False
        if isinstance(entry, Table):
            if not title and not body:
                return [self.figures.table(entry, marks, anchor, shows_mark=True)]
            table = self.figures.table(entry, marks, shows_mark=not title)
            return [head, *(replace(piece, leads_on=True) for piece in body[:1]), *body[1:], table]
        # A chapter's own title must be free to span the columns.
        if level == 1 or not title:
            return [head, *self._framed(entry, Piece(EMPTY), body, "wide" in marks)]
        return self._framed(entry, head, body, "wide" in marks)

    def _framed(self, entry: Entry, head: Piece, body: list[Piece], is_wide: bool) -> list[Piece]:
        """An entry in the template of its kind. What needs the page or both columns follows it."""
        rendering = self.rendering
        has_columns = rendering.geometry and rendering.geometry.columns > 1 and not is_wide
        first_wide = next((n for n, piece in enumerate(body) if has_columns and piece.is_wide), len(body))
        while 0 < first_wide < len(body) and body[first_wide - 1].leads_on:
            first_wide -= 1
        inside = [piece for piece in body[:first_wide] if not piece.ends_page]
        after = [piece for piece in body[:first_wide] if piece.ends_page] + body[first_wide:]
        beside = portrait(self, entry, may_float=False) if entry.image else None
        view = view_of(entry, head.html, joined(inside), self.inlines)
        name = f"kinds/{entry.kind}.html"
        html = rendering.templates.render(name if rendering.templates.has(name) else "entry.html", entry=view)
        # A template chooses among the fields, but the entry's own text is never lost.
        html = with_portrait(html if _holds_text(html, view.body) else html + view.body, beside)
        is_short = len(html.striptags()) < rendering.room.characters * _LINES_KEPT_WHOLE
        html = Markup('<section class="entry kind-{}{}"{}>{}</section>').format(
            slug(entry.kind), " whole" if is_short else "", rendering.at(entry.span), html
        )
        return [replace(head, html=html, is_wide=is_wide, leads_on=False, role="entry"), *after]

    def section(self, blocks: Sequence[Block], level: int, has_peers: bool = False) -> list[Piece]:
        """Blocks under a heading of `level`. Their own headings follow on from it, with no level skipped."""
        outer = self._levels
        written = sorted({node.level for node in tree.walk(blocks) if isinstance(node, Heading)})
        first = level if has_peers and written[:1] == [1] else level + 1
        self._levels, self.level = {typed: first + index for index, typed in enumerate(written)}, level
        pieces = self.pieces(blocks)
        self._levels = outer
        return pieces

    def level_of(self, heading: Heading) -> int:
        return min(self._levels.get(heading.level, 6), self.level + 1)

    def html(self, blocks: Sequence[Block]) -> Markup:
        """Blocks inside something else."""
        rendering, geometry = self.rendering, self.rendering.geometry
        if geometry and geometry.columns > 1:
            # Nothing in there can span the columns.
            self._write_with(replace(rendering, geometry=geometry.narrowed(geometry.column_width)))
        self.depth += 1
        pieces = self.pieces(blocks)
        self.depth -= 1
        if rendering is not self.rendering:
            self._write_with(rendering)
        return joined(pieces)

    def pieces(self, blocks: Sequence[Block]) -> list[Piece]:
        self._before = None
        return arranging.arranged(self, blocks)

    def block(self, block: Block) -> list[Piece]:
        """One block, wherever it is to go."""
        rendering = self.rendering
        if table := rendering.library.tables.get(block):
            pieces = [self.figures.table(table, {}, rendering.claim(table))]
        elif isinstance(block, tree.Listing) and block.language in FENCES:
            pieces = FENCES[block.language](self, block)
        else:
            pieces = BLOCKS[type(block)](self, block)
        self._before = block
        if pieces:
            if not pieces[-1].is_afloat:
                self.follows_heading = bool(pieces[-1].level and pieces[-1].leads_on)
            first = pieces[0]
            pieces[0] = replace(first, marks={**block.marks, **first.marks}, span=block.span)
        return pieces

    def attributes(self, block: Block) -> Markup:
        """The id that references lead to, and the mark by which its text is traced."""
        return attribute("id", self.rendering.claim(block)) + self.rendering.at(block.span)

    def embed(self, embed: tree.Embed) -> list[Piece]:
        rendering, level = self.rendering, self.level
        target = rendering.library.targets.get(embed.reference)
        if target is None:
            return [Piece(Markup('<p class="absent">{}</p>').format(plain_text([embed])))]
        if not rendering.outline.may_show(target):
            return []
        rendering.progress.embed_depth += 1
        if target.block:
            outer = self._retitled
            if isinstance(target.block, Heading) and embed.reference.children:
                self._retitled = {target.block.span: embed.reference.children}
            pieces = self.section(target.blocks, level)
            self._retitled = outer
        else:
            pieces = self.entry(target.entry, level + 1, embed.marks, self._title_for(embed, target))
        rendering.progress.embed_depth -= 1
        self.level = level
        return pieces

    def _title_for(self, embed: tree.Embed, target: Target) -> Sequence[Inline] | None:
        """An embed's label is its title; under a heading that says the same, it needs none."""
        if embed.reference.children:
            return embed.reference.children
        last = self._headings[-1][1].title if self._headings else ""
        is_repeated = name_key(last) == name_key(target.title) or (
            isinstance(self._before, Heading) and target.entry.kind == "table"
        )
        return [] if is_repeated else None

    def heading(
        self,
        level: int,
        title: Sequence[Inline],
        anchor: str,
        span: Span | None = None,
        entry: Entry | None = None,
        number: Markup = EMPTY,
    ) -> Piece:
        """`number` is a key's, and goes before the title."""
        rendering = self.rendering
        self.level, self.follows_heading = level, True
        title = self._retitled.get(span, title)
        at = rendering.at(span) if span else EMPTY
        # A picture beside words is a sign, but one that is the whole title is a logo.
        has_words = any(isinstance(node, str) and node.strip() for node in title)
        html = (self.inlines.with_pictures_within(_SIGN) if has_words else self.inlines).phrase(title)
        words = html
        if any(isinstance(node, tree.Footnote | tree.Icon) for node in tree.walk(title)):
            wordy = [node for node in title if not isinstance(node, tree.Icon)]
            words = InlineWriter(rendering, self.html, has_notes=False).phrase(wordy)
        sign = EMPTY
        if entry and entry.icon and rendering.icons.has(entry.icon.text):
            icon = rendering.icons.draw(entry.icon.text, entry.icon.span)
            sign = Markup('<span class="sign">{}</span>').format(icon)
        page = rendering.links.pages.get(rendering.chapter, "") if rendering.chapter else ""
        line = Line((number + words).striptags(), f"{page}#{anchor}" if anchor else "")
        is_listed = not entry or entry.kind == "page" or not rendering.embed_depth
        self._headings.append((level if is_listed else 6, line))
        html = rendering.templates.render(
            "heading.html",
            level=min(level, 6),
            title=number + sign + html,
            words=line.title,
            anchor=anchor,
            at=at,
            tags=self._tags(entry) if entry else [],
        )
        return Piece(
            html, is_wide=level == 1, leads_on=True, level=level, role="title" if level == 1 else "heading"
        )

    def _tags(self, entry: Entry) -> list[str]:
        words, tags = self.rendering.words, []
        if entry.secret:
            tags.append(words["referee_only"])
        if entry.governs and self.rendering.outline.publication.offers_choice(entry.governs):
            tags.append(words["alternative_rule"])
        return [*tags, entry.mark] if entry.mark else tags


def _holds_text(html: Markup, body: Markup) -> bool:
    return body in html or body.striptags()[:20].casefold() in html.striptags().casefold()
