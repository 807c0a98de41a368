"""The dice and numbers in some words, alike in every language: 1W6 is d6, 1,5 is 1.5, and drei may be 3."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from unicode_rbnf import FormatPurpose, RbnfEngine
from unicode_rbnf.engine import RbnfError

from dicepress.prose.numbers import stated_number
from dicepress.source.full_width import FULL_WIDTH, has_full_width

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F) if chr(wide) != "，"}
_LETTER = rf"[^\W\d_{FULL_WIDTH}]"
_FIGURE = re.compile(
    # German writes W6, Russian к6, Polish k6 and Swedish T6.
    rf"(?<!{_LETTER})(?P<count>\d{{0,9}})(?:[dwдк]|[kt](?=(?:[3468]|10|12|20|66|100)\b))"
    r"(?P<sides>\d{1,9}|[\u00a0\u202f]?%|F\b)(?P<minus>(?:[-−–]| [-−] ?)(?=\d++(?![dwкд]\d)))?"
    r"|(?P<vulgar>[¼-¾⅐-⅞])"
    r"|(?P<sign>(?<![^\s(\[/|*_:])[-−–])?"
    # Three digits after a mark are thousands, whichever mark a language has.
    r"(?:(?P<grouped>[1-9]\d{0,2}(?P<mark>[.,'’\u00a0\u202f ])\d{3}(?:(?P=mark)\d{3}){0,5})(?![\ddw])"
    r"|(?P<whole>\d{1,18}))(?:(?<![.,]\d)[.,٫](?P<decimals>\d{1,18})(?![\ddw]|[.,]\d))?",
    re.IGNORECASE,
)
_CODE = re.compile(r"`+([^`]+)`")
_OPERATOR = re.compile(r"[<>=!]=|[<>+*/]| - ")
_WORD = re.compile(rf"{_LETTER}+|[{FULL_WIDTH}]")
_OFTEN_SPELT = (*range(101), *range(200, 1000, 100), *range(1000, 10001, 1000))
_LONGEST_NUMBER = 5
"""In words."""
_SHORTEST_STEM = 3


class Figure(NamedTuple):
    """`start` is where it is `written`, or -1 for a number in words."""

    value: str
    written: str
    start: int = -1

    @property
    def is_dice(self) -> bool:
        return "d" in self.value


@lru_cache(maxsize=16384)
def figures_in(words: str) -> tuple[Figure, ...]:
    return tuple(_figures(words))


def _figures(words: str) -> Iterator[Figure]:
    minus = ""
    for found in _FIGURE.finditer(words.translate(_NARROW)):
        written = words[found.start() : found.start("minus") if found["minus"] else found.end()]
        if sides := found["sides"]:
            count = int(found["count"] or 1)
            sides = "100" if "%" in sides else str(int(sides)) if sides.isdecimal() else "F"
            values = [f"{count if count != 1 else ''}d{sides}"]
        elif found["vulgar"]:
            values = unicodedata.normalize("NFKC", found["vulgar"]).split("⁄")
        else:
            whole = int(re.sub(r"\D", "", found["grouped"] or found["whole"]))
            decimals = "".join(str(int(digit)) for digit in found["decimals"] or "").rstrip("0")
            values = [f"{'-' if found['sign'] or minus else ''}{whole}.{decimals}".rstrip(".")]
        yield from (Figure(value, minus + written, found.start() - len(minus)) for value in values)
        minus = found["minus"] or ""


def as_typed(source: str) -> list[str]:
    """If this is alike in two texts, any other difference in their figures comes from elsewhere."""
    operators = _OPERATOR.findall(" ".join(_CODE.findall(source)))
    return [*(figure.value for figure in figures_in(source)), *operators]


def spelt_numbers(words: str, lang: str) -> list[Figure]:
    """Those above one, since the word for that is so often an article."""
    names, tokens, found, at = _numbers_by_name(lang), _tokens(words), [], 0
    while at < len(tokens):
        runs = (tokens[at : at + length] for length in range(_LONGEST_NUMBER, 0, -1))
        run = next((run for run in runs if run in names), ())
        # In Chinese, Japanese and Korean, a numeral is as often a part of some other word.
        if run and names[run] > 1 and not has_full_width(run[0]):
            found.append(Figure(str(names[run]), " ".join(run)))
        at += len(run) or 1
    return found


def may_spell(words: str, lang: str, figure: Figure) -> bool:
    """Whether they could give it as a word, or as the start of one: third, twice, dreiköpfig."""
    if not figure.value.isdecimal():
        return False
    number, tokens, names = int(figure.value), _tokens(words), _numbers_by_name(lang)
    if lang.partition("-")[0] == "en":
        stated = filter(None, map(stated_number, tokens))
        if any(number in (one.value.numerator, one.value.denominator) for one in stated):
            return True
    text = " ".join(token for token in tokens if names.get((token,), number) == number or len(token) == 1)
    spellings = (" ".join(name) for purpose in FormatPurpose for name in _names(number, lang, purpose))
    return any(f" {name}{' ' * (len(name) < _SHORTEST_STEM)}" in f" {text} " for name in spellings) or any(
        str(number) == spelt.value for spelt in spelt_numbers(words, lang)
    )


def _tokens(words: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(words.replace("\u00ad", "").lower()))


@cache
def _numbers_by_name(lang: str) -> dict[tuple[str, ...], int]:
    return {name: number for number in _OFTEN_SPELT for name in _names(number, lang, FormatPurpose.CARDINAL)}


def _names(number: int, lang: str, purpose: FormatPurpose) -> set[tuple[str, ...]]:
    """In every gender and case, from CLDR. "One hundred" is also "hundred"."""
    names: set[str] = set()
    # A language may have no rules for a purpose, or none that reach the number.
    with suppress(ValueError, RbnfError):
        if engine := _engine(lang):
            names = set(engine.format_number(number, purpose).text_by_ruleset.values())
            ones = engine.format_number(1).text_by_ruleset.values() if number in (100, 1000) else ()
            names |= {name.removeprefix(one) for name in names for one in ones}
    return {_tokens(name) for name in names if not re.search(r"\d", name)} - {()}


@cache
def _engine(lang: str) -> RbnfEngine | None:
    known = {name.lower(): name for name in RbnfEngine.get_supported_languages()}
    name = known.get(lang.lower().replace("-", "_")) or known.get(lang.lower().partition("-")[0])
    return RbnfEngine.for_language(name) if name else None
