"""A deck's faces and backs as pages. Each distinct card is laid out once, however many copies it has."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from dicepress.formats.cards.backs import render_backs
from dicepress.formats.cards.fitting import Fitter, halves
from dicepress.formats.cards.html import Faces, Fit, render_faces
from dicepress.formats.cards.options import CREDITS_CARD, SPLIT
from dicepress.layout.engine import Engine
from dicepress.layout.pages import Typeset, Typesetting
from dicepress.manuscript.cards import Card
from dicepress.pictures.icons import Icons, credit_for
from dicepress.press.paged import PlacedBlock
from dicepress.press.placing import Leaf
from dicepress.publication.decks import back_of, icon_on
from dicepress.render.assets import Assets
from dicepress.render.document import Job

_MOST_ATTEMPTS = 3
_FOOT_PADDING = 3
"""The text may run so many points into the row of badges and dots."""


@dataclass(frozen=True)
class Printed:
    """One card of the finished deck. `page` is its place among the distinct faces."""

    title: str
    page: int
    back_label: str


@dataclass(frozen=True)
class PrintedDeck:
    """`faces` and `backs` have a leaf, with its bleed, for each of `cards`. Copies share their leaves."""

    cards: list[Printed]
    parts: list[Typeset]
    back_designs: Typeset | None

    @cached_property
    def faces(self) -> list[Leaf]:
        distinct = [leaf for part in self.parts for leaf in part.leaves()]
        return [distinct[card.page] for card in self.cards]

    @cached_property
    def backs(self) -> list[Leaf]:
        """Empty if the deck has none."""
        if not self.back_designs:
            return []
        labels = dict.fromkeys(card.back_label for card in self.cards)
        designs = dict(zip(labels, self.back_designs.leaves(), strict=False))
        return [designs[card.back_label] for card in self.cards]

    @property
    def blocks(self) -> tuple[PlacedBlock, ...]:
        return tuple(
            block._replace(page=page) for page, face in enumerate(self.faces) for block in face.blocks
        )


class DeckPrinter:
    """Fits a deck once, and then prints it in the publication's colours, and in those of a `home` printer."""

    def __init__(self, job: Job, cards: list[Card], engine: Engine, home: Job | None) -> None:
        self._engine, self._home = engine, home
        publication, fitter = job.publication, Fitter(job, cards, engine)
        on_backs = Icons(job.folder, job.report)
        if emblem := icon_on(publication):
            on_backs.find(emblem.name, emblem.span)
        self.credit = credit_for([*fitter.icons, *on_backs.used.values()], publication.words)
        self.credit_card = self.credit if publication[CREDITS_CARD] else ""
        for _ in range(_MOST_ATTEMPTS):
            self.fits = fitter.fits()
            started = self._started(job, self._rendered(job))
            # These are written while the workers are busy, but not laid out until the fits are proved.
            home_faces = list(self._rendered(home)) if home else []
            parts = [typesetting.result() for _, typesetting in started]
            if not (misjudged := self._misjudged(parts)):
                break
            fitter.correct(misjudged)
        for part in parts:
            part.verified()
        self._cards = self._in_order([faces for faces, _ in started], parts, publication.title)
        backs = self._started_backs(job)
        self._home_started = self._started(home, home_faces) if home else []
        self._home_backs = self._started_backs(home) if home else None
        self.deck = PrintedDeck(self._cards, parts, backs.result().verified() if backs else None)
        self._report_misfits(job, parts)

    def home_deck(self) -> PrintedDeck:
        """Ask for this last, since the workers lay it out meanwhile."""
        if not self._home:
            return self.deck
        parts = [typesetting.result() for _, typesetting in self._home_started]
        rendered = [faces for faces, _ in self._home_started]
        cards = self._in_order(rendered, parts, self._home.publication.title)
        return PrintedDeck(cards, parts, self._home_backs.result().verified() if self._home_backs else None)

    @property
    def _batches(self) -> list[list[tuple[Card, Fit]]]:
        return halves(list(self.fits.items()), len(self.fits))

    def _rendered(self, job: Job) -> Iterator[Faces]:
        *earlier, last = self._batches
        for batch in earlier:
            yield render_faces(job, Assets(), batch)
        yield render_faces(job, Assets(), last, credit=self.credit_card)

    def _started(self, job: Job, rendered: Iterable[Faces]) -> list[tuple[Faces, Typesetting]]:
        return [(faces, Typesetting(job, faces.document, self._engine)) for faces in rendered]

    def _started_backs(self, job: Job) -> Typesetting | None:
        if not back_of(job.publication):
            return None
        labels = list(dict.fromkeys(card.back_label for card in self._cards))
        return Typesetting(job, render_backs(job, labels), self._engine)

    def _pages(self, parts: list[Typeset]) -> list[range]:
        """The pages of each distinct card, and last those of the credits."""
        starts, first = [], 0
        for batch, part in zip(self._batches, parts, strict=True):
            starts += [first + part.anchors[f"card-{number}"][0] for number in range(len(batch))]
            credits_start = first + part.anchors.get("credits", (part.page_count, 0))[0]
            first += part.page_count
        return [range(start, end) for start, end in pairwise([*starts, credits_start, first])]

    def _misjudged(self, parts: list[Typeset]) -> list[tuple[Card, Fit]]:
        """The cards whose text came too near their foot, stuck out, or ran on to a card that was not planned."""
        found, pages = [], dict(zip(self.fits, self._pages(parts), strict=False))
        for batch, part in zip(self._batches, parts, strict=True):
            for number, (card, fit) in enumerate(batch):
                end, foot = (part.anchors.get(f"{name}-{number}") for name in ("text-end", "foot"))
                is_cramped = end and foot and end[1] - foot[1] > _FOOT_PADDING
                extent = part.layout.extents.get(2 * number)
                sticks_out = extent and extent.past_margin > 1
                if not fit.continues and (is_cramped or sticks_out or len(pages[card]) > 1):
                    found.append((card, fit))
        return found

    def _in_order(self, rendered: list[Faces], parts: list[Typeset], title: str) -> list[Printed]:
        faces = [face for batch in rendered for face in batch.faces]
        *pages, credits = self._pages(parts)
        cards = [
            Printed(face.words, page, face.card.back_label)
            for face, run in zip(faces, pages, strict=True)
            for _ in range(face.card.copies)
            for page in run
        ]
        return cards + [Printed(title, page, cards[-1].back_label) for page in credits]

    def _report_misfits(self, job: Job, parts: list[Typeset]) -> None:
        deck, report = job.publication.name, job.report
        for (card, fit), pages in zip(self.fits.items(), self._pages(parts), strict=False):
            name = card.name[:40]
            if len(pages) > 1 and not job.publication[SPLIT]:
                message = f"'{name}' needs {len(pages)} cards in '{deck}', even at {fit.size:g} pt"
                hint = "shorten it, use a larger card, or remove `split: false`"
                report.add("overflow", card.span, message, hint)
            if fit.breaks_words:
                message = (
                    f"a word of '{name}' is wider than a card of '{deck}' at {fit.size:g} pt, and is broken"
                )
                report.add("overflow", card.span, message, "use a shorter word or a larger card", "warning")
