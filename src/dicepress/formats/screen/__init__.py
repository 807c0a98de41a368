"""GM screens."""

from dataclasses import replace
from typing import Any

from dicepress.formats.format import Format, Publisher
from dicepress.formats.screen.options import COLUMNS, PAGE, PANELS, PLAYERS, geometry_of
from dicepress.press.product import Product
from dicepress.publication import shared
from dicepress.publication.look import page_settings
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.source.reader import Reader


class Screen(Format):
    name = "screen"
    title = "Referee's screen"
    help = "Panels of tables and rules, to stand on the table."
    options = (
        PAGE,
        PANELS,
        PLAYERS,
        COLUMNS,
        shared.TYPE_SIZE,
        *page_settings.OPTIONS,
        shared.INK_SAVER,
        shared.REFERS_TO,
    )
    has_panels = True
    lacks = ("facing pages", "flowing text", "breaks")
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

    def check(self, job: Job) -> None:
        geometry_of(job.publication, job.report)

    def make(self, job: Job, publisher: Publisher) -> list[Product]:
        from dicepress.formats.screen.files import screen_files

        return screen_files(job, publisher.engine)
