"""Compares some paragraphs with their translation: their figures, their secrets, and whether they are translated."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, product
from typing import NamedTuple

from dicepress.diagnostics import Span
from dicepress.editions.part import Part
from dicepress.editions.translation.counterparts import Run, paragraph_runs
from dicepress.editions.translation.figures import Figure, as_typed, figures_in, may_spell, spelt_numbers
from dicepress.editions.translation.findings import Findings
from dicepress.editions.translation.whole_text import SECRET_MARK
from dicepress.source.full_width import word_count

BETWEEN = " | "
"""Parts the sentences of a paragraph."""
_FEWEST_WORDS = 4
"""A shorter text, such as a name, may well be the same in both languages."""
_SORTABLE = re.compile(r"\s*(?:>\s*)*(?:[-+*] |\*\*|__)")
"""A bullet, or a term in bold."""
_NOT_PROSE = re.compile(r"\s*(```|~~~)|(`[^`]*`\s*)+$")


class _Spare(NamedTuple):
    """A figure that the other side of its run lacks."""

    figure: Figure
    part: Part
    run: Run


@dataclass
class Passages:
    old_lang: str
    new_lang: str
    findings: Findings

    def compare(self, old: Sequence[Part], new: Sequence[Part], place: Span, minds_secrets: bool) -> None:
        """`place` is where the translation's would start, if it has none."""
        runs, gone, added = paragraph_runs(old, new), list[_Spare](), list[_Spare]()
        original = old[0].span if old else place
        has_more_secrets = _secret_stretches(new) > _secret_stretches(old)
        for run in runs:
            place = run.new[0].span if run.new else place
            original = run.old[-1].span if run.old else original
            self.findings.places |= {part.span: place for part in run.old}
            if minds_secrets and run.old:
                self._compare_secrets(run, place)
            elif minds_secrets and has_more_secrets and run.new[0].is_secret:
                has_more_secrets = False
                self.findings.differs(
                    original, place, f"this secret is not in the original, near {original.place}"
                )
            if not run.new and len(new) < len(old):
                self.findings.to_do("missing", run.old[0].span, place, run.old[0].words)
            if letters_of(run.old) == letters_of(run.new) and is_prose(run.old):
                self.findings.to_do("untranslated", run.old[0].span, place, run.old[0].words)
            ours, theirs = _unmatched(_all_in(run.old, run), _all_in(run.new, run))
            gone, added = gone + ours, added + theirs
        # A sentence may have moved to another paragraph, and a list may have been sorted again.
        self._compare_figures(*_unmatched(gone, added))
        for pair in _swapped(runs):
            self._report(*pair)
        if letters_of(old) != letters_of(new):
            self._compare_number_words(runs)

    def _compare_secrets(self, run: Run, place: Span) -> None:
        original = next((part.span for part in run.old if part.is_secret), run.old[0].span)
        if not run.new:
            if run.old[0].is_secret:
                self.findings.differs(
                    original, place, f"the secret at {original.place} is not in this translation"
                )
        elif _gives_away(run.old, run.new):
            public = (part.span for part in run.new if not _is_all_secret(part))
            self.findings.leak(original, next(public), "this text")
        elif _gives_away(run.new, run.old):
            self.findings.hidden(original, place, "this text")

    def _compare_figures(self, gone: list[_Spare], added: list[_Spare]) -> None:
        # A secret that is left out has been reported whole.
        gone = [one for one in gone if one.run.new or not one.part.is_secret]
        gone = [one for one in gone if not may_spell(_words(one.run.new), self.new_lang, one.figure)]
        added = [one for one in added if not may_spell(_words(one.run.old), self.old_lang, one.figure)]
        for ours in gone:
            near = [one for one in added if one.run is ours.run]
            alike = [one for one in near if one.figure.is_dice == ours.figure.is_dice]
            if theirs := next(iter(alike or near), None):
                added.remove(theirs)
                self._report(ours, theirs)
            elif not _can_go_unsaid(ours.figure, ours.run.new):
                self._report(ours, self._spelt_instead(ours, ours.run.new, self.new_lang))
        for theirs in added:
            if not _can_go_unsaid(theirs.figure, theirs.run.old):
                self._report(self._spelt_instead(theirs, theirs.run.old, self.old_lang), theirs)

    def _spelt_instead(self, spare: _Spare, others: Sequence[Part], lang: str) -> _Spare | None:
        own_lang = self.old_lang if others is spare.run.new else self.new_lang
        spelt = _spelt_in(others, spare.run, lang)
        return next((one for one in spelt if not _has(spare.part, own_lang, one.figure)), None)

    def _compare_number_words(self, runs: list[Run]) -> None:
        """Only one number for another counts, since "both" may well become "les deux"."""
        for run in runs:
            ours, theirs = _spelt_in(run.old, run, self.old_lang), _spelt_in(run.new, run, self.new_lang)
            if ours and theirs:
                ours, theirs = _unmatched(ours, theirs)
                ours = [one for one in ours if not any(_has(p, self.new_lang, one.figure) for p in run.new)]
                theirs = [
                    one for one in theirs if not any(_has(p, self.old_lang, one.figure) for p in run.old)
                ]
                for pair in zip(ours, theirs, strict=False):
                    self._report(*pair)

    def _report(self, ours: _Spare | None, theirs: _Spare | None) -> None:
        either = ours or theirs
        assert either
        old, new = either.run
        if ours and theirs:
            original, place = _place_of(ours), _place_of(theirs)
            message = f"this has {_quoted(theirs)} where {original.place} has {_quoted(ours)}"
        elif ours:
            original, place = _place_of(ours), self.findings.places[ours.part.span]
            message = f"this lacks the {_quoted(ours)} at {original.place}"
        else:
            before = (span for span, there in self.findings.places.items() if there.file is new[0].span.file)
            original, place = old[0].span if old else [new[0].span, *before][-1], _place_of(either)
            message = f"this has {_quoted(either)}, and {original.place} does not"
        is_quoted = (
            either.part.kind != "map" and either.figure.start >= 0 and _as_typed(old) == _as_typed(new)
        )
        self.findings.differs(original, place, message, is_derived=is_quoted)


def letters_of(parts: Sequence[Part]) -> str:
    """Marks and figures follow the language, even in words that nobody has translated."""
    return re.sub(r"[\W\d_]", "", _words(parts))


def is_prose(parts: Sequence[Part], fewest_words: int = _FEWEST_WORDS) -> bool:
    words = " ".join(re.findall(r"[^\W\d_]{2,}", _words(parts)))
    return word_count(words) >= fewest_words and not _NOT_PROSE.match(parts[0].span.text)


def _words(parts: Sequence[Part]) -> str:
    return BETWEEN.join(part.words for part in parts)


def _all_in(parts: Sequence[Part], run: Run) -> list[_Spare]:
    return [_Spare(figure, part, run) for part in parts for figure in figures_in(part.words)]


def _spelt_in(parts: Sequence[Part], run: Run, lang: str) -> list[_Spare]:
    return [_Spare(figure, part, run) for part in parts for figure in spelt_numbers(part.words, lang)]


def _has(part: Part, lang: str, figure: Figure) -> bool:
    return any(one.value == figure.value for one in figures_in(part.words)) or may_spell(
        part.words, lang, figure
    )


def _unmatched(ours: list[_Spare], theirs: list[_Spare]) -> tuple[list[_Spare], list[_Spare]]:
    """Those that stand at the same place go first, so that the one left of two alike is the right one."""
    if len(ours) == len(theirs):
        pairs = [(a, b) for a, b in zip(ours, theirs, strict=True) if a.figure.value != b.figure.value]
        ours, theirs = [a for a, _ in pairs], [b for _, b in pairs]

    def beyond(these: list[_Spare], those: list[_Spare]) -> list[_Spare]:
        left = Counter(one.figure.value for one in those)
        return [one for one in these if left.subtract([one.figure.value]) or left[one.figure.value] < 0]

    return beyond(ours, theirs), beyond(theirs, ours)


def _swapped(runs: list[Run]) -> Iterator[tuple[_Spare, _Spare]]:
    """Where each of two sentences has the other's figure. Within a sentence, order is a matter of grammar."""
    exchanges = []
    for run in runs:
        for sentence in _sentences_of(run):
            ours, theirs = _unmatched(*sentence)
            has_all_moved = len(ours) == len(_all_in(run.old, run))
            if ours and theirs and not (has_all_moved and _SORTABLE.match(_line_of(run.old[0].span))):
                exchanges.append({(a.figure.value, b.figure.value): (a, b) for a, b in product(ours, theirs)})
    for here in exchanges:
        mirrored = (pair for (was, now), pair in here.items() if any((now, was) in one for one in exchanges))
        yield from islice(mirrored, 1)


def _sentences_of(run: Run) -> list[tuple[list[_Spare], list[_Spare]]]:
    """The figures of each, on both sides; or of the whole run, if they have not as many sentences."""
    ours, theirs = (
        [
            [one for one in _all_in([part], run) if part.words.count(BETWEEN, 0, one.figure.start) == index]
            for part in side
            for index in range(part.words.count(BETWEEN) + 1 if part.kind == "text" else 0)
        ]
        for side in run
    )
    if len(ours) == len(theirs):
        return list(zip(ours, theirs, strict=True))
    return [(_all_in(run.old, run), _all_in(run.new, run))]


def _line_of(span: Span) -> str:
    return span.file.text[span.file.text.rfind("\n", 0, span.start) + 1 : span.end]


def _secret_stretches(parts: Sequence[Part]) -> int:
    return sum(is_secret for is_secret, _ in groupby(part.is_secret for part in parts))


def _can_go_unsaid(figure: Figure, others: Sequence[Part]) -> bool:
    """A 1 may have become "a", and a figure need not be said as often."""
    has_words = bool(letters_of(others))
    return (figure.value == "1" and has_words) or any(
        one.value == figure.value for one in figures_in(_words(others))
    )


def _is_all_secret(part: Part) -> bool:
    return (
        part.is_secret
        and not part.words.partition(SECRET_MARK)[0 if SECRET_MARK in part.words else 1].strip()
    )


def _gives_away(old: Sequence[Part], new: Sequence[Part]) -> bool:
    if all(map(_is_all_secret, new)):
        return False

    def secrets(parts: Sequence[Part]) -> int:
        return sum(part.words.count(SECRET_MARK) or part.is_secret for part in parts)

    return all(map(_is_all_secret, old)) or secrets(new) < secrets(old)


def _as_typed(parts: Sequence[Part]) -> list[str]:
    return [one for span in dict.fromkeys(part.span for part in parts) for one in as_typed(span.text)]


def _typed(spare: _Spare) -> list[Figure]:
    return [one for one in figures_in(spare.part.span.text) if one.value == spare.figure.value]


def _place_of(spare: _Spare) -> Span:
    span, figure = spare.part.span, spare.figure
    if not (typed := _typed(spare)):
        found = re.search(rf"\b{re.escape(figure.written)}\b", span.text, re.IGNORECASE)
        return Span(span.file, span.start + found.start(), span.start + found.end()) if found else span
    before = sum(
        one.value == figure.value and one.start < figure.start for one in figures_in(spare.part.words)
    )
    own = typed[min(before, len(typed) - 1)]
    return Span(span.file, span.start + own.start, span.start + own.start + len(own.written))


def _quoted(spare: _Spare) -> str:
    return f"'{spare.figure.written.strip()}'"
