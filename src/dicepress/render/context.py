"""What the writers of one rendering of a publication share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from markupsafe import Markup

from dicepress.diagnostics import Report, Span
from dicepress.dice.values import Value
from dicepress.manuscript.outline.contents import Chapter
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.anchors import Anchor, Links
from dicepress.model.entry import Entry, Target
from dicepress.model.library import Library
from dicepress.pictures.icons import Icons
from dicepress.prose.tree import Footnote, Node
from dicepress.render.assets import Assets
from dicepress.render.geometry import Geometry
from dicepress.render.tables.setting import Room
from dicepress.theme.styles import Theme
from dicepress.theme.templates import Templates


@dataclass
class Progress:
    """How far the writing has got. Only `Flow` moves it on."""

    chapter: Chapter | None = None
    embed_depth: int = 0
    placed: set[Anchor] = field(default_factory=set)


@dataclass(frozen=True)
class Rendering:
    """`geometry` is None on a site. `spans` is what each `data-at` attribute in the HTML stands for.

    To write in another way, give `Flow` a copy made with `dataclasses.replace`.
    """

    outline: Outline
    theme: Theme
    templates: Templates
    assets: Assets
    links: Links
    geometry: Geometry | None = None
    spans: list[Span] = field(default_factory=list)
    progress: Progress = field(default_factory=Progress)
    footnotes: list[Footnote] = field(default_factory=list)
    has_links: bool = True
    cite: Callable[[Target], str] = lambda _: ""
    """Where something is, in words, for a reference that gets no link."""
    filled: dict[str, Value] | None = None
    """The values of blanks, by name. None where the format has no form fields."""
    roller_for: Callable[[Entry], str] | None = None
    """On a site, the name of the data with which a table is rolled."""
    traces_source: bool = False
    """For the preview, where a click on the site leads to the source."""
    field_names: set[str] = field(default_factory=set)

    @property
    def chapter(self) -> Chapter | None:
        return self.progress.chapter

    @property
    def embed_depth(self) -> int:
        return self.progress.embed_depth

    @property
    def library(self) -> Library:
        return self.outline.library

    @property
    def report(self) -> Report:
        return self.templates.report

    @property
    def icons(self) -> Icons:
        return self.templates.icons

    @property
    def words(self) -> dict[str, str]:
        return self.outline.publication.words

    @property
    def room(self) -> Room:
        return self.geometry.room if self.geometry else Room()

    def at(self, span: Span) -> Markup:
        """An attribute by which laid-out text is traced back to its source."""
        if not self.assets.is_for_pdf:
            return attribute("data-source", span.place if self.traces_source else "")
        self.spans.append(span)
        return Markup(f' data-at="{len(self.spans) - 1}"')

    def claim(self, item: Entry | Node | Chapter) -> str:
        """The item's id, if this is the one place where it is anchored."""
        anchor = self.links.anchors.get(item)
        here = (self.chapter, self.embed_depth > 0)
        if not anchor or anchor in self.progress.placed or (anchor.chapter, anchor.is_embedded) != here:
            return ""
        self.progress.placed.add(anchor)
        return anchor.id


def attribute(name: str, value: str) -> Markup:
    return Markup(' {}="{}"').format(name, value) if value else Markup()
