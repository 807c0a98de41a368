"""The left-hand column of a roll table: its header (`2d6`) and its cells (`3-5`, `10+`, `00`)."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import BUILT_IN
from dicepress.dice.in_words import LETTER
from dicepress.dice.parser import narrowed, parse
from dicepress.dice.readings import HIGH_FIRST, LOW_FIRST, readings_of
from dicepress.dice.syntax import Call, Expr, has_dice, parts
from dicepress.model.expression import Expression
from dicepress.model.tables.decks import Deck

_LONGEST = 400
"""Anything longer is prose, on which these patterns would be slow."""
_NUMBER = r"([-+]?\d{1,9})"
_CLOSED = re.compile(rf"{_NUMBER}(?:\s*(?:-|\.\.|to|through)\s*{_NUMBER})?")
_UPWARD = re.compile(
    rf"{_NUMBER}\s*(?:\+|\.\.|以上|(?:or|and|&) (?:more|higher|above|over|up|better|greater))"
)
_DOWNWARD = re.compile(rf"{_NUMBER}\s*(?:-|以下|(?:or|and|&) (?:less|lower|below|under|fewer|worse))")
_COMPARED = re.compile(rf"(<=|>=|<|>|≤|≥|\.\.|up to|under|below|over|above|less than|more than)\s*{_NUMBER}")
DICE = rf"(?<![{LETTER}\d.])\d*[dDｄＤ](?:\d+|[%％]|F\b)(?:!|k[hl]\d*)?(?![{LETTER}])"
_ORDERS = {
    LOW_FIRST: r"\b(?:low|small)(?:er|est)?\b[^.]{0,25}\b(?:first|tens)\b|ascending|昇順|小さい",
    HIGH_FIRST: r"\b(?:high|larg|bigg?)(?:e|er|est)?\b[^.]{0,25}\b(?:first|tens)\b|descending|降順|大きい",
}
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
    r"|бросок|бросить|кубик|кость|ρίψη|ρίξτε|ζαριά|ζάρι|ダイス目?|出目|骰子|点数|點數|掷骰|擲骰)"
)
"""In each language that dicepress has words for."""
_NAMED_MODIFIER = rf"(?:[-+−–±]|\+/-|plus\b|minus\b)[\s\[({{<@$“‘]*+(?!{DICE})(?:[\d½/ ]+ )?(?:[^\W\d]|[#?])"
_SUM_OF_DICE = rf"{DICE}(?:\s?[-+]\s?(?:{DICE}|\d+\b))*"
_MODIFIED = re.compile(rf"({_SUM_OF_DICE}?)\s*(?:\+|±|[(\[]?{_NAMED_MODIFIER}.*)")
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
    """`is_modified` is for headers such as `d6+` and `2d6 + Cha`, whose modifier has no stated size.

    `reading` says how the dice are read, as in "0-9", and `rival` is another way that would suit the rows.
    """

    dice: str
    reroll_above: int | None = None
    is_modified: bool = False
    is_guess: bool = False
    reading: str = ""
    rival: str = ""


@lru_cache(maxsize=16384)
def parse_header(text: str) -> DieHeader | None:
    """The dice that a column header or a `roll:` names, if it is dice and nothing else."""
    if len(text) > _LONGEST:
        return None
    text = narrowed(text)
    noted = re.fullmatch(r"([^(,]+)[(,]([^()]+)\)?\s*", text)
    bare = parse_header(noted[1]) if noted else None
    if noted and bare and (reading := _reading_stated(noted[2], bare.dice)):
        return replace(bare, reading=reading)
    reroll = _REROLL.search(text)
    above = int(reroll[1]) if reroll else None
    text = re.sub(rf"^\s*{_ROLL_WORD}\b:?\s*|\s+roll\s*$", "", _REROLL.sub("", text), flags=re.I).strip()
    text = _FOREIGN_DIE.sub(r"\1d", re.sub(r"^\(([^()]*)\)$", r"\1", text))
    if re.fullmatch(rf"{DICE}(\s*(/|or)\s*{DICE})+", text):
        # Smaller dice on the same table reach only its first rows.
        sides = {dice: re.sub(r"\D", "", dice.lower().partition("d")[2]) for dice in re.findall(DICE, text)}
        text = max(sides, key=lambda dice: int(sides[dice][:9] or 0))
    if modified := _MODIFIED.fullmatch(text):
        return DieHeader(modified[1], above, is_modified=True)
    try:
        expr = parse(text) if re.search(DICE, text) else None
    except DiceError:
        return None
    # "Sickle (d6)" parses as a call.
    if not expr or any(isinstance(part, Call) and part.name not in BUILT_IN for part in parts(expr)):
        return None
    return DieHeader(text, above) if has_dice(expr) else None


def order_named_in(words: str) -> str:
    """Which of two dice some words would have read first, if they say."""
    found = [(m.start(), order) for order, says in _ORDERS.items() if (m := re.search(says, words.lower()))]
    return min(found)[1] if found else ""


def _reading_stated(note: str, dice: str) -> str:
    ends = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–—~〜]|to)\s*(\d{1,4})\s*", note)
    # The last roll of percentile dice may be written 00.
    reading = f"{int(ends[1])}-{int(ends[2]) or 10 ** len(ends[2])}" if ends else order_named_in(note)
    return reading if reading in readings_of(dice) else ""


@lru_cache(maxsize=4096)
def dice_named_in(words: str) -> tuple[DieHeader, ...]:
    pattern = rf"([^\W\d][\])]? ?\+ ?)?({_SUM_OF_DICE})(\)?\s?(?:[+±]|plus\b)\s?[\[({{]*[^\W\d])?"
    return tuple(
        replace(header, is_guess=True, is_modified=bool(before or after))
        for before, dice, after in re.findall(pattern, _FOREIGN_DIE.sub(r"\1d", narrowed(words)))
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
    bracketed = (parse_header(inside) for inside in re.findall(r"\(([^()]*)\)", narrowed(title)))
    if found := next(filter(None, bracketed), None):
        return found
    named = dice_named_in(title)
    return replace(named[0], is_guess=title_without_dice(title) == title) if len(named) == 1 else None


def title_without_dice(title: str) -> str:
    if len(title) > _LONGEST:
        return title
    bare = re.sub(rf"[(（][^()（）]*{DICE}[^()（）]*[)）]|^\s*{DICE}:?\s|[\s:,–—-]+{DICE}\s*$", " ", title)
    return " ".join(bare.split()) or title


def parse_cell(text: str, zero_means: int | None = None) -> list[Interval] | None:
    """The rolls that a cell covers. A lone dash covers none; None means that it is no range at all.

    `zero_means` is what a cell of noughts stands for: 100 on percentile dice.
    """
    found = _parsed_cell(str(text), zero_means) if len(text) <= _LONGEST else None
    return None if found is None else list(found)


@lru_cache(maxsize=16384)
def _parsed_cell(text: str, zero_means: int | None) -> tuple[Interval, ...] | None:
    text = re.sub("[−–—‒‑‐―ー]", "-", " ".join(narrowed(text).lower().split())).rstrip(":*†‡")
    text = re.sub(r"\s*[~〜]\s*", "..", text).replace("、", ",").replace("・", ",")
    text = re.sub(r"^(\d+) ?未満", r"<\1", text)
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
    text = narrowed(text)
    if text.isdecimal():
        return text
    if re.fullmatch(r"\d+(\s*[-–—‒~〜]\s*\d+)?", text.strip()):
        return re.sub(r"\s*[-–—‒~〜]\s*", "–", text.strip())
    return ", ".join(map(_printed, intervals)) or "—"


def _printed(interval: Interval) -> str:
    low, high = (f"{end:.0f}".replace("-", "−") for end in (interval.low, interval.high))
    if interval.is_open:
        return f"≤{high}" if math.isinf(interval.low) else f"{low}+"
    return low if low == high else f"{low}{' to ' if interval.low < 0 else '–'}{high}"


def intervals_of(numbers: Iterable[int]) -> list[Interval]:
    groups = (
        [number for _, number in run]
        for _, run in groupby(enumerate(sorted(numbers)), lambda at: at[1] - at[0])
    )
    return [Interval(group[0], group[-1]) for group in groups]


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
    return some_of(words)


def some_of(words: list[str]) -> str:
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
    reading: str = ""
    rival: str = ""
    """These two are as in `DieHeader`."""
    usual_modifier: int = 0
    """The least that is added, where the bare dice could miss the table."""
    deck: Deck | None = None
    """If the table is drawn with cards."""

    @property
    def name(self) -> str:
        return self.combined or self.dice.text


def digit_dice_of(rolls: Iterable[Roll]) -> dict[Expr, Expr]:
    """What dice such as `d44` mean in a game's sentences: what they do in its tables, if those agree."""
    meanings: dict[Expr, set[Expr]] = {}
    for roll in rolls:
        if re.fullmatch("1?[dD][2-9]{2,4}", roll.dice.text):
            meanings.setdefault(parse(roll.dice.text), set()).add(roll.dice.expr)
    return {written: meant.pop() for written, meant in meanings.items() if len(meant) == 1}
