"""How much the words of a list's cell come to, so that its column sorts by size: 2d6, 1/2, 3 rounds, 1,000 gp."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from dicepress.diagnostics import Report, SourceFile
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import Context, Evaluator, NoNames, mean
from dicepress.dice.parser import narrowed, parse
from dicepress.model.kinds import Amount, read_units
from dicepress.prose.numbers import in_figures
from dicepress.prose.typography import Language
from dicepress.source.files import bundled
from dicepress.source.names import plural, singular
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml

_DICE = r"\d{0,4}d(?:\d{1,4}|%)(?:!|k[hl]\d*)?"
_ROLL = rf"{_DICE}(?: ?[-+*] ?(?:{_DICE}|\d{{1,9}}))*"
_FIGURE = r"(?:\d{1,18} )?\d{1,18}/[1-9]\d{0,17}|\d{0,18}\.?\d{1,18}"
_PIECE = re.compile(
    rf"(?P<roll>{_ROLL})|(?P<least>(?:(?<![\w-])-)?(?:{_FIGURE}))(?:(?:-| to )(?P<most>{_FIGURE}))?"
    r"|(?P<word>[^\W\d]+|[′″])"
)
_SIGNS = str.maketrans("×–−", "*--")


class _Table(NamedTuple):
    sizes: dict[str, Amount]
    names: dict[str, dict[str, list[str]]]


@cache
def _bundled_units() -> _Table:
    path, reader = bundled() / "templates" / "units.yaml", Reader(Report())
    (document,) = read_yaml(SourceFile(path.name, path.read_text("utf-8")).whole, reader.report) or []
    (_, sizes), (_, languages) = reader.pairs(document)
    names = {
        lang.text: {unit.text: reader.text(words).split() for unit, words in reader.pairs(units)}
        for lang, units in reader.pairs(languages)
    }
    return _Table(read_units(sizes, reader), names)


class Scale:
    """The units of one kind, in one language. `own` are those that the kind states."""

    def __init__(self, own: Mapping[str, Amount], language: Language) -> None:
        table, self._language = _bundled_units(), language
        self._names = [
            (pattern, unit)
            for lang in (language.code, "en")
            for unit, patterns in table.names.get(lang, {}).items()
            for pattern in patterns
        ]
        self._units: dict[str, str] = {}
        for word in (*own, *(size.unit for size in own.values())):
            unit = self._unit(word) or word
            self._units |= dict.fromkeys((word, singular(word), plural(word)), unit)
        stated = {self._unit(word): Amount(size.number, self._unit(size.unit)) for word, size in own.items()}
        usual = sorted(table.sizes.items(), key=lambda pair: pair[0] in stated)
        self._sizes: dict[str, Amount] = {}
        for unit, size in (*stated.items(), *usual):
            # A statement counts only if those before it have left its two sides unrelated.
            one, other = self._measured(Amount(Fraction(1), unit)), self._measured(size)
            if one.unit != other.unit and one.number:
                self._sizes[one.unit] = Amount(other.number / one.number, other.unit)

    def places(self, cells: Sequence[str]) -> list[int | None]:
        """Each cell's place in order of size, the commonest measure first. A column of mostly words has none."""
        amounts = [self.amount(cell) for cell in cells]
        measures = Counter(amount.unit for amount in amounts if amount)
        if 3 * measures.total() < sum(map(bool, cells)):
            return [None] * len(cells)
        in_order = sorted(
            set(filter(None, amounts)), key=lambda one: (-measures[one.unit], one.unit, one.number)
        )
        places = {amount: place for place, amount in enumerate(in_order)}
        return [amount and places[amount] for amount in amounts]

    def amount(self, words: str) -> Amount | None:
        """The number that opens the words, or else the first that has a unit. "1 hour 30 minutes" is one amount."""
        text = re.sub(
            r"(?<=\d) ?x ?(?=\d)", "*", in_figures(narrowed(words), self._language).translate(_SIGNS)
        )
        text = re.sub(r"(?<=\d)[\"”]", "″", re.sub(r"(?<=\d)['’](?!\w)", "′", text))
        pieces = list(_PIECE.finditer(re.sub(r"(?<=/2) an? ", " ", text)))
        counts = [_count(piece) for piece in pieces]
        units = [self._unit(piece["word"]) if piece["word"] else "" for piece in pieces]
        found = [
            (index, self._measured(Amount(count, unit)))
            for index, (count, unit) in enumerate(zip(counts, units[1:], strict=False))
            if count is not None and unit
        ]
        if counts and counts[0] is not None and not (found and found[0][0] == 0):
            return Amount(counts[0], "")
        if not found:
            # "An instant", and "Permanent" if the kind has said how long that is.
            return (
                self._measured(Amount(Fraction(1), units[-1]))
                if units[-1:] != [""] and 0 < len(units) <= 2
                else None
            )
        start, first = found[0]
        run = (
            one
            for step, (index, one) in enumerate(found)
            if index == start + 2 * step and one.unit == first.unit
        )
        return Amount(sum((one.number for one in run), Fraction()), first.unit)

    def _unit(self, word: str) -> str:
        if word not in self._units:
            self._units[word] = next(
                (unit for pattern, unit in self._names if fnmatchcase(word, pattern)), ""
            )
        return self._units[word]

    def _measured(self, amount: Amount) -> Amount:
        while size := self._sizes.get(amount.unit):
            amount = Amount(amount.number * size.number, size.unit)
        return amount


def _count(piece: re.Match[str]) -> Fraction | None:
    """A roll or a range counts as its average."""
    if piece["roll"]:
        return _average(piece["roll"])
    ends = [_figure(end) for end in (piece["least"], piece["most"]) if end]
    return sum(ends, Fraction()) / len(ends) if ends else None


def _figure(text: str) -> Fraction:
    size = sum(map(Fraction, text.removeprefix("-").split()), Fraction())
    return -size if text.startswith("-") else size


@lru_cache(maxsize=1024)
def _average(roll: str) -> Fraction | None:
    try:
        return mean(Evaluator().values(parse(roll), Context(NoNames(), {})))
    except DiceError:
        return None
