"""The Editions button: marks the project as it stands, and says what has changed since a mark."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from dicepress.diagnostics import CannotMake, Refusal, Report, UsageError, on_disk
from dicepress.editions.errata.changes import Change
from dicepress.editions.errata.report import Errata, as_markdown, line_for
from dicepress.editions.older.finding import written_out
from dicepress.editions.older.marks import Mark, MarkedEditions
from dicepress.editor.file_requests import Answerer
from dicepress.layout.engine import Engine
from dicepress.pipeline.errata import errata_between
from dicepress.pipeline.workspace import Workspace
from dicepress.source.files import Folder
from dicepress.source.names import capitalised

Json = dict[str, Any]


def edition_requests(folder: Folder) -> dict[str, Answerer]:
    editions = _Editions(folder)
    answerers: dict[str, Answerer] = {
        "editions": editions.listed,
        "mark_edition": editions.marks.mark,
        "delete_edition": editions.delete,
        "take_over_editions": editions.marks.take_over,
        "changes": editions.changes,
    }
    return {name: _refusing(answer) for name, answer in answerers.items()}


def _refusing(answer: Callable[..., object]) -> Answerer:
    @wraps(answer)
    def answered(**arguments: object) -> object:
        try:
            return answer(**arguments)
        except (UsageError, OSError) as error:
            cause = str(error)
            raise Refusal(f"{capitalised(cause)}{'' if cause.endswith('?') else '.'}") from None

    return answered


class _Editions:
    def __init__(self, folder: Folder) -> None:
        self._folder, self.marks = folder, MarkedEditions(folder)
        self._turn = threading.Lock()
        self._engines: tuple[Engine, ...] = ()

    def listed(self) -> Json:
        marks = [{"name": mark.name, "time": mark.time} for mark in self.marks.listed()]
        return {"marks": marks, "leftBehind": self.marks.left_behind()}

    def delete(self, name: str) -> None:
        self.marks.delete(self._named(name))

    def changes(self, name: str, only: str, draft: bool) -> Json:
        """It has workspaces of its own, so it stops the comparison before it, and never the preview."""
        folder, chosen = self._folder, [only] if only else []
        for engine in self._engines:
            engine.cancel()
        with (
            self._turn,
            written_out(self.marks.files(self._named(name)), folder) as path,
            Workspace(path) as then,
            Workspace(folder.only or folder.root) as now,
        ):
            old, new = then.revision(), now.revision()
            self._engines = old.engine, new.engine
            old.engine.at_once = new.engine.at_once = 1
            try:
                new.narrow_to(chosen)
                errata = None if new.check().failed and not draft else errata_between(old, new, chosen)
            except CannotMake:
                if not new.report.failed:
                    raise Refusal("Another comparison took the place of this one. Try again.") from None
                errata = None
            return {
                "errata": errata and _described(errata),
                "errors": _errors_in(new.report),
                "oldErrors": _errors_in(old.report),
            }

    def _named(self, name: str) -> Mark:
        if not (mark := self.marks.named(name)):
            raise Refusal(f"The edition “{name}” has been deleted. Open the list again.")
        return mark


def _errors_in(report: Report) -> list[Json]:
    return [found.as_json() for found in report.errors]


def _described(errata: Errata) -> Json:
    return {
        "markdown": as_markdown(errata),
        "hasSecrets": errata.has_secrets,
        "changes": [
            {
                "book": errata.titles[change.publication],
                "chapter": change.chapter,
                "heading": change.heading,
                "page": change.page,
                **_told(change, line_for(change, errata.words)),
            }
            for change in errata.changes
        ],
        "decks": [
            {
                "title": errata.titles[deck.publication],
                "toPrint": [_told(card, card.heading) for card in deck.to_print],
                "toRemove": [_told(card, card.heading) for card in deck.to_remove],
            }
            for deck in errata.reprints
        ],
    }


def _told(change: Change, words: str) -> Json:
    place = None
    if (span := change.span) and span.file.text:
        place = {"file": on_disk(span.file.name), "line": span.line, "offset": span.browser_offset}
    return {"words": words, "isSecret": change.is_secret, "place": place}
