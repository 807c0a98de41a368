"""Lays a booklet out as one document, for a project whose styles or templates tie its chapters together."""

from dicepress.formats.booklet.html import FIRST_PART_NUMBER, BookletWriter
from dicepress.formats.booklet.parts import Part
from dicepress.formats.booklet.setting.fitting import Pagination, trials_of
from dicepress.formats.booklet.spot_art import Spot
from dicepress.layout.engine import Engine
from dicepress.layout.in_view import Omissions
from dicepress.layout.pages import Typeset, Typesetting


class WholeSetter:
    def __init__(self, writer: BookletWriter, engine: Engine) -> None:
        self.writer, self.engine = writer, engine
        self._fitted: dict[Part, Part] = {}
        self._omissions = Omissions()
        self._omitted: tuple[int, ...] = ()

    def set(self, parts: list[Part]) -> Pagination:
        """Each layout holds the next trial of every part that is still undecided."""
        trials = {part: trials_of(part) for part in parts if part not in self._fitted}
        self._fitted |= {part: next(trial) for part, trial in trials.items()}
        while True:
            setting = self._set([self._fitted[part] for part in parts])
            for part, trial in list(trials.items()):
                try:
                    self._fitted[part] = trial.send(setting.length_of(self._fitted[part]))
                except (StopIteration, KeyError):
                    del trials[part]
            if not trials:
                break
        while (omitted := self._omissions.revised(setting.layout, setting.layout.anchors)) is not None:
            self._omitted = omitted
            setting = self._set(setting.parts)
        return setting

    def typeset(self, setting: Pagination, spots: list[Spot]) -> Typeset:
        return self._typeset(setting.parts, spots)

    def _typeset(self, parts: list[Part], spots: list[Spot]) -> Typeset:
        source = self.writer.whole(parts, spots)
        return Typesetting(self.writer.job, source, self.engine, omitted=self._omitted).result()

    def _set(self, parts: list[Part]) -> Pagination:
        layout = self._typeset(parts, []).layout
        numbered = enumerate(parts, FIRST_PART_NUMBER)
        pages = {part: layout.part_pages[number] for number, part in numbered if number in layout.part_pages}
        return Pagination(parts, pages, layout)
