"""GM screens."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dicepress.checks.requests import FOR_BOOKS, FOR_PAGES, HasLimits
from dicepress.formats.format import Format, Publisher
from dicepress.formats.screen.options import COLUMNS, PAGE, PANELS, PLAYERS
from dicepress.manuscript.outline.contents import Chapter
from dicepress.press.product import Product
from dicepress.publication import shared
from dicepress.publication.publication import Publication
from dicepress.source.reader import Reader

if TYPE_CHECKING:
    from dicepress.render.document import Job


class Screen(Format, HasLimits):
    name = "screen"
    options = (PAGE, PANELS, PLAYERS, COLUMNS, shared.TYPE_SIZE, shared.INK_SAVER, shared.REFERS_TO)
    cannot_obey = FOR_BOOKS | FOR_PAGES | {"page"}
    style_sheets = ("paged", "screen")

    def settled(self, publication: Publication, reader: Reader) -> list[Publication]:
        """The players' side is a publication of its own, so that no secret can reach it."""
        name, panels = publication.name, publication[PANELS] or publication.contents
        if panels is None:
            assert publication.written
            hint = "add `panels: [[injury, hit-location], [casting]]`, say"
            reader.required(publication.written, PANELS.name, f"'{name}'", hint)
            return []
        sides = [publication.changed(contents=panels)]
        if players := publication[PLAYERS]:
            outside = publication.changed(contents=players, audience="players")
            sides.append(replace(outside, name=f"{name}-players", part_of=name))
        return sides

    def overridden(self, publication: Publication, overrides: dict[str, Any]) -> Publication:
        """`--page` changes the paper, and the panels stay the way up that they were."""
        changed = super().overridden(publication, overrides)
        if changed[PAGE].is_landscape != publication[PAGE].is_landscape:
            return changed.changed(page=changed[PAGE].turned)
        return changed

    def arrange(self, chapters: list[Chapter]) -> None:
        for chapter in chapters:
            is_one_page = len(chapter.entries) == 1 and chapter.entries[0].kind == "page"
            chapter.is_flat = not is_one_page

    def make(self, job: "Job", publisher: Publisher) -> list[Product]:
        from dicepress.formats.screen.files import screen_files

        return screen_files(job, publisher.engine)
