"""Lays a booklet out as one document, for a project whose styles or templates tie its chapters together."""

from dicepress.formats.booklet.fitting import Pagination, trials_of
from dicepress.formats.booklet.html import FIRST_PART_NUMBER, BookletWriter
from dicepress.formats.booklet.parts import Part
from dicepress.formats.booklet.spot_art import Spot
from dicepress.layout.engine import Engine
from dicepress.layout.pages import Typeset, typeset


class WholeSetter:
    def __init__(self, writer: BookletWriter, engine: Engine) -> None:
        self.writer, self.engine = writer, engine
        self._fitted: dict[Part, Part] = {}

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
                return setting

    def typeset(self, setting: Pagination, spots: list[Spot]) -> Typeset:
        return typeset(self.writer.job, self.writer.whole(setting.parts, spots), self.engine)

    def _set(self, parts: list[Part]) -> Pagination:
        layout = typeset(self.writer.job, self.writer.whole(parts), self.engine).layout
        numbered = enumerate(parts, FIRST_PART_NUMBER)
        pages = {part: layout.part_pages[number] for number, part in numbered if number in layout.part_pages}
        return Pagination(parts, pages, layout)
