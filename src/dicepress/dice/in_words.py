"""Finds the rolls in a sentence, such as `2d6 + 1` or `two d20s`. Words that leave the dice in doubt are no roll."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from dicepress.dice.errors import DiceError
from dicepress.dice.parser import narrowed, parse
from dicepress.dice.syntax import Dice, Expr, Literal, parts

LETTER = "_A-Za-zÀ-ÖØ-öø-ӿ"
"""Latin, Greek or Cyrillic. Dice may touch the letters of Chinese, Japanese and Korean."""
UNKNOWN = "\ufffc"
"""Stands for words that the caller cannot read, and which may be a count."""

_NUMBER_WORDS = {
    word: number
    for language in (
        "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen",
        "zwei drei vier fünf sechs sieben acht neun zehn",
        "δύο τρία τέσσερα πέντε έξι επτά οκτώ εννέα δέκα",
        "dos tres cuatro cinco seis siete ocho nueve diez",
        "deux trois quatre cinq six sept huit neuf dix",
        "due tre quattro cinque sei sette otto nove dieci",
        "dois três quatro cinco seis sete oito nove dez",
        "два три четыре пять шесть семь восемь девять десять",
        "二 三 四 五 六 七 八 九 十",
        "두 세 네 다섯 여섯",
        "两",
        "兩",
    )
    for number, word in enumerate(language.split(), 2)
} | {"pair of": 2, "couple of": 2, "both": 2}
_ALSO_OTHER_WORDS = ("due", "dos")
"""One is English too, and the other Portuguese for 'of the'."""
_NUMBER = rf"\d+|{'|'.join(_NUMBER_WORDS)}"
_LARGE = r"\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|dozen|hundred|thousand"
_COUNTER = "[个個颗顆枚粒개]"

_THOUSANDS = r"(?<=\d)(?:[,\u00a0\u202f](?=\d{3}(?!\d))|(?<!\b0)[. ](?=[05]00(?!\d)))"
_AMOUNT = rf"(?>\d+(?:{_THOUSANDS}\d{{3}})*(?:\.\d+)?)(?![dDkK½]|[/,]\d|\s?[×*]\s?[^\W\d_]{{2}})"
_DIE = r"(?>\d*[dDｄＤ](?:\d+|[%％]|F)(?:!(?!=)\d{0,2})?(?:[kKdD][hHlL]\d*)?)"
_END = rf"(?=(?:x\d|[cegps]p\b|[hx]p\b|ft\b)|(?![{LETTER}\d]))"
# An en dash between two dice is a range, but before a plain number it is a minus.
_ROLL = re.compile(
    rf"(?<![{LETTER}\d.])(?P<lead>(?<![-+−–×*/,])\d+\s?[+−]\s?)?(?P<first>{_DIE})(?:(?P<plural>['’]?s\b)|{_END})"
    rf"(?P<rest>(?:\s?[-+−×x*＋－]\s?(?:{_DIE}{_END}|{_AMOUNT})|–{_AMOUNT})*)"
)
_LADDER = re.compile(r"(\d*)d(\d+)-(\d*)d(\d+)", re.IGNORECASE)
_COUNT_BEFORE = re.compile(
    rf"(?:(?<![{LETTER}\d])(?P<count>{_NUMBER}|{_LARGE})"
    rf"(?:\s(?:(?:more|extra|additional|other|separate|different)\s)?|(?P<counter>\s?{_COUNTER}[の的의]?\s?)))$",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(rf"[を를을]?\s?(?P<count>{_NUMBER})\s?{_COUNTER}")
_OTHER_FIGURE = re.compile(
    rf"(?:\b(?:{_NUMBER}|one|{_LARGE})(?:[-–/]|\s(?:or|to)\s)|\b(?:{_LARGE}|a|level|rank)\s)$", re.IGNORECASE
)
"""What makes the next number the end of a range or of a longer number, or else a score: 'on a six'."""
_UNKNOWN_COUNT = re.compile(rf"(?:[)\]}}#?¼-¾{UNKNOWN}]|(?:[¼-¾]|\bhalf an?)\s)$")
_RANGE_OF_COUNTS = re.compile(r"(?<![\w+−×*])\d+[-–/]$")
_SAYS_ROLL = re.compile(r"\b(?:roll|throw)(?:s|ing)?\s$", re.IGNORECASE)
_SAYS_DICE = re.compile(r"\sdice\b")
_ENDS_SENTENCE = re.compile(r"[\"'”’»)]*\s*$|[\"'”’»)]*\s+[A-ZÀ-ÞΑ-ΩА-Я“\"]|!")
_NEARBY = 60


@dataclass(frozen=True)
class WrittenRoll:
    """`expr` is None if the words do not settle which dice to roll, as in 'a pool of d6s' or '(level)d6'."""

    start: int
    end: int
    expr: Expr | None


def rolls_in(text: str, digit_dice: Mapping[Expr, Expr]) -> Iterator[WrittenRoll]:
    """`digit_dice` are what dice such as `d44` mean in this game."""
    done = 0
    while found := _ROLL.search(text, done):
        if _is_ladder(found):
            found = _ROLL.match(text, found.start(), found.end("first")) or found
        roll = _read(found, text[max(done, found.start() - _NEARBY) : found.start()], digit_dice)
        yield roll
        done = roll.end


def with_rolls_replaced(
    text: str, digit_dice: Mapping[Expr, Expr], replacement: Callable[[str, Expr], str]
) -> str:
    pieces, done = [], 0
    for roll in rolls_in(text, digit_dice):
        if roll.expr:
            pieces += [text[done : roll.start], replacement(text[roll.start : roll.end], roll.expr)]
            done = roll.end
    return "".join(pieces) + text[done:]


def _is_ladder(found: re.Match[str]) -> bool:
    """Whether a hyphen leads to larger dice, as in 'd4-d12', and so is no minus."""
    if not (ends := _LADDER.match(found.string, found.start("first"), found.end())):
        return False
    count, sides, next_count, next_sides = (float(figure or 1) for figure in ends.groups())
    return count * sides < next_count * next_sides


def _read(found: re.Match[str], before: str, digit_dice: Mapping[Expr, Expr]) -> WrittenRoll:
    (start, end), after = found.span(), found.string[found.end() : found.end() + _NEARBY]
    first, lead, count = narrowed(found["first"]), found["lead"] or "", ""
    is_doubtful = found[0].endswith("!") and bool(before.strip()) and bool(_ENDS_SENTENCE.match(after))
    if first[0].isdigit():
        if not lead and (counts := _RANGE_OF_COUNTS.search(before)):
            start, is_doubtful = start - len(counts[0]), True
    elif lead:
        is_doubtful |= bool(found["plural"])
    elif unknown := _UNKNOWN_COUNT.search(before):
        start, is_doubtful = start - len(unknown[0]), True
    elif counted := _COUNT_BEFORE.search(before):
        start, count, earlier = start - len(counted[0]), counted["count"].lower(), before[: counted.start()]
        # In 'HD 3 d6 damage', the figure counts no dice.
        is_sure = (
            found["plural"] or counted["counter"] or _SAYS_ROLL.search(earlier) or _SAYS_DICE.match(after)
        )
        is_doubtful |= not is_sure and (count.isdigit() or count in _ALSO_OTHER_WORDS)
        is_doubtful |= bool(_OTHER_FIGURE.search(earlier)) and not count.endswith(" of")
        # Nor is it clear whether 'two d6 + 1' adds 1 or 2.
        is_doubtful |= bool(found["rest"])
    elif not found["rest"] and (counted := _COUNT_AFTER.match(after)):
        end, count = end + len(counted[0]), counted["count"]
    else:
        is_doubtful |= bool(found["plural"])
    count = str(_NUMBER_WORDS.get(count, count))
    if is_doubtful or (count and not count.isdigit()):
        return WrittenRoll(start, end, None)
    return WrittenRoll(start, end, _parsed(lead + count + first + found["rest"], digit_dice))


def _parsed(text: str, digit_dice: Mapping[Expr, Expr]) -> Expr | None:
    try:
        expr = parse(re.sub(_THOUSANDS, "", text))
    except DiceError:
        return None
    if expr in digit_dice:
        return digit_dice[expr]
    # Inside a longer roll, 'd44' would have 44 sides.
    dice = (part for part in parts(expr) if isinstance(part, Dice))
    return None if any(replace(one, count=Literal(1)) in digit_dice for one in dice) else expr
