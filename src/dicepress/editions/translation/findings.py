"""Finding: one way in which a translation is not its original."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from dicepress.diagnostics import Report, Span
from dicepress.editions.part import Part
from dicepress.editions.translation.whole_text import SECRET_MARK

State = Literal["differs", "leak", "missing", "untranslated", "changed"]
_EXCERPT = 60


class Finding(NamedTuple):
    """`place` is in the translation. One that `is_derived` may have another for its cause."""

    state: State
    original: Span
    place: Span
    message: str
    is_derived: bool = False


@dataclass
class Findings:
    found: list[Finding] = field(default_factory=list)
    places: dict[Span, Span] = field(default_factory=dict)
    """Where each part of the original is in the translation, or belongs."""

    def differs(self, original: Span, place: Span, message: str, is_derived: bool = False) -> None:
        self.found.append(Finding("differs", original, place, message, is_derived))

    def leak(self, original: Span, place: Span, what: str, follows: bool = False) -> None:
        message = f"{what} is for the referee only at {original.place}, but not here"
        self.found.append(Finding("leak", original, place, message, follows))

    def hidden(self, original: Span, place: Span, what: str) -> None:
        self.differs(original, place, f"{what} is for the referee only here, but not at {original.place}")

    def to_do(self, state: State, original: Span, place: Span, words: str) -> None:
        self.found.append(Finding(state, original, place, excerpt(words)))

    def each_once(self, report: Report) -> list[Finding]:
        """A wrong figure is wrong again wherever it is quoted or reckoned with, until it is mended or waived."""
        causes = (one for one in self.found if one.state == "differs" and not one.is_derived)
        has_cause = any(not report.is_waived("translation-differs", one.place) for one in causes)
        kept = (one for one in self.found if one.state == "leak" or not (one.is_derived and has_cause))
        return list(dict.fromkeys(kept))


def excerpt(words: str) -> str:
    words = " ".join(words.replace(SECRET_MARK, "").split())
    return words if len(words) <= _EXCERPT else f"{words[:_EXCERPT].rstrip()}…"


def called(part: Part) -> str:
    name = excerpt(part.title or part.all_words)
    return f"the {part.kind} '{name}'" if name else f"a {part.kind}"
