"""The left-hand column of a roll table: its header (`2d6`) and its cells (`3-5`, `10+`, `00`)."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import BUILT_IN
from dicepress.dice.parser import parse
from dicepress.dice.syntax import Call, has_dice, parts
from dicepress.model.expression import Expression

_LONGEST = 400
"""Anything longer is prose, on which these patterns would be slow."""
_NUMBER = r"([-+]?\d{1,9})"
_CLOSED = re.compile(rf"{_NUMBER}(?:\s*(?:-|\.\.|to|through)\s*{_NUMBER})?")
_UPWARD = re.compile(rf"{_NUMBER}\s*(?:\+|\.\.|(?:or|and|&) (?:more|higher|above|over|up|better|greater))")
_DOWNWARD = re.compile(rf"{_NUMBER}\s*(?:-|(?:or|and|&) (?:less|lower|below|under|fewer|worse))")
_COMPARED = re.compile(rf"(<=|>=|<|>|≤|≥|\.\.|up to|under|below|over|above|less than|more than)\s*{_NUMBER}")
DICE = r"(?<![\w.])\d*[dD](?:\d+|%|F\b)(?:!|k[hl]\d*)?(?![^\W\d])"
INLINE_DICE = re.compile(rf"{DICE}(?:\s?[-+−×x*]\s?(?:{DICE}|\d+(?![\dd])))*")
_FOREIGN_DIE = re.compile(r"(?<!\w)(\d*)[WwКкДд](?=(?:[2468]|10|12|20|66|100)\b)")
"""German writes 2W6, and Russian 2к6."""
_MONTH = r"(?:jan|feb|mar|mär|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
DATE = re.compile(
    rf"\d{{1,2}}[-./ ]+{_MONTH}([-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}(,? \d{{4}})?"
    r"|(\d{1,2}[-./]\d{1,2}[-./](19|20)\d\d|(19|20)\d\d[-./]\d\d?[-./]\d\d?|\d\d\.\d\d\.(\d\d)?)([ T][\d:]+)?",
    re.IGNORECASE,
)
"""What a spreadsheet makes of a range such as 1-2."""
_ROLL_WORD = (
    r"(?:(?:die |dice )?(?:roll|rolled|die|dice)(?: result| range)?|w[uü]rf(?:el|eln|elwurf)?|jets?(?: de dés?)?"
    r"|lancer|dés?|tirada|tirar?|dados?|dadi|tiro|lancio|rolagem|rolar|jogada"
    r"|бросок|бросить|кубик|кость|ρίψη|ρίξτε|ζαριά|ζάρι)"
)
"""In each language that dicepress has words for."""
_NAMED_MODIFIER = rf"(?:[-+−–±]|\+/-|plus\b|minus\b)\s*(?!{DICE})(?:[\d½/ ]+ )?[^\W\d]"
_SAYS_ROLL = re.compile(rf"{_ROLL_WORD}|[d%]|range", re.IGNORECASE)
_SAYS_MODIFIED_ROLL = re.compile(rf"{_ROLL_WORD}[ (]*{_NAMED_MODIFIER}.*", re.IGNORECASE)
_REROLL = re.compile(
    r"[,;(\s]+re-?roll(?:ing)?(?: (?:results|anything))? (?:above|over) (\d{1,9})\)?\s*$", re.I
)


@dataclass(frozen=True, slots=True)
class Interval:
    """Either end may be infinite."""

    low: float
    high: float

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    @property
    def is_open(self) -> bool:
        return math.isinf(self.low) or math.isinf(self.high)


@dataclass(frozen=True)
class DieHeader:
    """`is_modified` is for headers such as `d6+` and `2d6 + Cha`, whose modifier has no stated size."""

    dice: str
    reroll_above: int | None = None
    is_modified: bool = False
    is_guess: bool = False


@lru_cache(maxsize=16384)
def parse_header(text: str) -> DieHeader | None:
    """The dice that a column header or a `roll:` names, if it is dice and nothing else."""
    if len(text) > _LONGEST:
        return None
    reroll = _REROLL.search(text)
    above = int(reroll[1]) if reroll else None
    text = re.sub(rf"^\s*{_ROLL_WORD}\b:?\s*|\s+roll\s*$", "", _REROLL.sub("", text), flags=re.I).strip()
    text = _FOREIGN_DIE.sub(r"\1d", text)
    if re.fullmatch(rf"{DICE}(\s*(/|or)\s*{DICE})+", text):
        # Smaller dice on the same table reach only its first rows.
        sides = {dice: re.sub(r"\D", "", dice.lower().partition("d")[2]) for dice in re.findall(DICE, text)}
        text = max(sides, key=lambda dice: int(sides[dice][:9] or 0))
    if modified := re.fullmatch(rf"({DICE})\s*(?:\+|±|\(?{_NAMED_MODIFIER}.*)", text):
        return DieHeader(modified[1], above, is_modified=True)
    try:
        expr = parse(text) if re.search(DICE, text) else None
    except DiceError:
        return None
    # "Sickle (d6)" parses as a call.
    if not expr or any(isinstance(part, Call) and part.name not in BUILT_IN for part in parts(expr)):
        return None
    return DieHeader(text, above) if has_dice(expr) else None


@lru_cache(maxsize=4096)
def dice_named_in(words: str) -> tuple[DieHeader, ...]:
    pattern = rf"({DICE}(?:\s?[-+]\s?(?:{DICE}|\d+\b))*)(\)?\s?(?:[+±]|plus\b)\s?[^\W\d])?"
    return tuple(
        replace(header, is_guess=True, is_modified=bool(modifier))
        for dice, modifier in re.findall(pattern, _FOREIGN_DIE.sub(r"\1d", words))
        if (header := parse_header(dice))
    )


def says_roll(label: str) -> bool:
    """Whether a header says that its column holds rolls, without naming the dice."""
    return bool(_SAYS_ROLL.fullmatch(label)) or says_modified_roll(label)


def says_modified_roll(label: str) -> bool:
    return bool(_SAYS_MODIFIED_ROLL.fullmatch(label))


def names_rolls(label: str) -> bool:
    return bool(parse_header(label)) or says_roll(label)


def header_in_title(title: str) -> DieHeader | None:
    """The dice that a heading names: surely in `Omens (d6)` and `2d6 reactions`, as a guess in a sentence."""
    bracketed = (parse_header(inside) for inside in re.findall(r"\(([^()]*)\)", title))
    if found := next(filter(None, bracketed), None):
        return found
    named = dice_named_in(title)
    return replace(named[0], is_guess=title_without_dice(title) == title) if len(named) == 1 else None


def title_without_dice(title: str) -> str:
    if len(title) > _LONGEST:
        return title
    bare = re.sub(rf"\([^()]*{DICE}[^()]*\)|^\s*{DICE}:?\s|[\s:,–—-]+{DICE}\s*$", " ", title)
    return " ".join(bare.split()) or title


def parse_cell(text: str, zero_means: int | None = None) -> list[Interval] | None:
    """The rolls that a cell covers. A lone dash covers none; None means that it is no range at all.

    `zero_means` is what a cell of noughts stands for: 100 on percentile dice.
    """
    found = _parsed_cell(str(text), zero_means) if len(text) <= _LONGEST else None
    return None if found is None else list(found)


@lru_cache(maxsize=16384)
def _parsed_cell(text: str, zero_means: int | None) -> tuple[Interval, ...] | None:
    text = re.sub("[−–—‒‑‐]", "-", " ".join(text.lower().split())).rstrip(":*†‡")
    if DATE.fullmatch(text):
        return None
    text = re.sub(r"(?<![-\d])(\d+)--(?=\d)", r"\1-", text)
    if text == "-":
        return ()
    if zero_means:
        noughts = "0" * (len(str(zero_means)) - 1)
        text = re.sub(rf"(?<!\d){noughts}(?!\d)", str(zero_means), text)
    found = [_interval(part.strip()) for part in re.split(r",|/| or (?=[-+]?\d)", text)]
    return None if None in found else tuple(interval for interval in found if interval)


def _interval(text: str) -> Interval | None:
    if closed := _CLOSED.fullmatch(text.removesuffix(".") if not text.endswith("..") else text):
        first, last = int(closed[1]), int(closed[2] or closed[1])
        # "-1 to -3" counts down from zero, but "7-2" is a slip.
        return Interval(min(first, last), max(first, last)) if first <= last or last < 0 else None
    if upward := _UPWARD.fullmatch(text):
        return Interval(int(upward[1]), math.inf)
    if downward := _DOWNWARD.fullmatch(text):
        return Interval(-math.inf, int(downward[1]))
    if compared := _COMPARED.fullmatch(text):
        sign, bound = compared[1], int(compared[2])
        step = sign not in ("<=", ">=", "≤", "≥", "..", "up to")
        if sign in (">=", ">", "≥", "over", "above", "more than"):
            return Interval(bound + step, math.inf)
        return Interval(-math.inf, bound - step)
    return None


def printed_cell(text: str, intervals: list[Interval]) -> str:
    """A range in a typesetter's dashes, keeping the author's own digits, such as 01 and 00."""
    if text.isdecimal():
        return text
    if re.fullmatch(r"\d+(\s*[-–—‒]\s*\d+)?", text.strip()):
        return re.sub(r"\s*[-–—‒]\s*", "–", text.strip())
    return ", ".join(map(_printed, intervals)) or "—"


def _printed(interval: Interval) -> str:
    low, high = (f"{end:.0f}".replace("-", "−") for end in (interval.low, interval.high))
    if interval.is_open:
        return f"≤{high}" if math.isinf(interval.low) else f"{low}+"
    return low if low == high else f"{low}{' to ' if interval.low < 0 else '–'}{high}"


def runs(values: Iterable[int], among: list[int]) -> str:
    """`values` as "3, 7-9". Neighbours in `among` join, so that 16 and 21 are one run on a d66."""
    position = {value: index for index, value in enumerate(among)}
    groups: list[list[int]] = []
    for value in sorted(values):
        if groups and position[value] == position[groups[-1][-1]] + 1:
            groups[-1].append(value)
        else:
            groups.append([value])
    words = [f"{g[0]}" if len(g) == 1 else f"{g[0]}{' to ' if g[0] < 0 else '-'}{g[-1]}" for g in groups]
    return ", ".join(words[:12]) + (" and more" if len(words) > 12 else "")


@dataclass(frozen=True)
class Roll:
    """`label` is the column header as written. `is_modified` is true of any modifier, stated or not."""

    dice: Expression
    label: str
    reroll_above: int | None = None
    modifier: range | None = None
    is_modified: bool = False
    combined: str = ""
    """For a table with two keys, its dice as the author wrote them; `dice` reads them as digits."""
