"""Text such as "11 (2d6 + 3)" states an average, which is rounded down."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.manuscript.outline.project import Project
from dicepress.model.entry import Entry, Words
from dicepress.model.record import Record
from dicepress.prose.tree import Code, Computed, Node, Paragraph, plain_text, walk

_TERM = r"(?:\d{1,3}d\d{1,3}|\d{1,4})"
_SUM = rf"\d{{1,3}}d\d{{1,3}}(?: ?[-+−–] ?{_TERM}){{0,4}}"
_STATED = re.compile(rf"(?<![\w.,/×*:#+\-−–])(?P<stated>\d{{1,4}}) ?\((?P<dice>{_SUM})\)")
_SIGNED = re.compile(r"([-+−–]?) ?(\d+)(?:d(\d+))?")
# The same shape means other things too: "Level 3 (2d6)", "HD 2 (2d8)", "Room 4 (1d6)". So the words must vouch for it.
_BEFORE = re.compile(
    r"\b(?:hit points|hit|failure|success|takes?|taking|deals?|dealing|regains?|heals?|loses?|extra|plus)\W{0,3}$",
    re.IGNORECASE,
)
_AFTER = re.compile(r" (?:\w+ ){0,2}?(?:damage|hit points)\b", re.IGNORECASE)
_NUMBERED = re.compile(
    r"\b(?:level|lvl|rank|tier|room|area|hd|hit dice|ac|dc|cr|armou?r"
    r"|table|page|p|round|turn|day|step|number|appearing|na|attacks?)\W{0,3}$",
    re.IGNORECASE,
)
_HIT_POINTS = re.compile(r"\bhp\W{0,3}$", re.IGNORECASE)
_FEWEST_FOR_A_HABIT = 5
_RIGHT_FOR_EACH_WRONG = 4


def check_averages(project: Project, report: Report) -> None:
    by_file: dict[SourceFile, list[Entry]] = defaultdict(list)
    for entry in project.library.entries:
        by_file[entry.span.file].append(entry)
    for file, entries in by_file.items():
        if not re.search(r"\dd\d", file.text):
            continue
        is_habit = states_averages(file.text)
        for words, span in (phrase for entry in entries for phrase in _phrases(entry)):
            for found in false_averages(words, is_habit):
                stated, dice, average = found["stated"], found["dice"], average_of(found["dice"])
                at = span.find(found[0], words[: found.start()].count(found[0]))
                message = f"the text says {stated}, but {dice} averages {average}, rounded down"
                hint = f"write {average} ({dice}), or change the dice"
                report.add("false-average", span.find(dice) if at == span else at, message, hint)


def states_averages(text: str) -> bool:
    """Whether the shape is so often a true average in this text that it can be taken for one throughout."""
    verdicts = Counter(map(_is_true, _STATED.finditer(text)))
    return verdicts[True] >= max(_FEWEST_FOR_A_HABIT, _RIGHT_FOR_EACH_WRONG * verdicts[False])


def false_averages(words: str, is_habit: bool = False) -> Iterator[re.Match[str]]:
    for found in _STATED.finditer(words):
        before = words[max(0, found.start() - 24) : found.start()]
        if _is_true(found) or _NUMBERED.search(before):
            continue
        # Old-school books print a roll, as in "hp 7 (2d8)" or "HP 12 (3d8+1)", and claim no average.
        is_hit_points = _HIT_POINTS.search(before) and re.search(" [-+−–] ", found["dice"])
        if is_habit or is_hit_points or _BEFORE.search(before) or _AFTER.match(words, found.end()):
            yield found


def _is_true(found: re.Match[str]) -> bool:
    return int(found["stated"]) == max(1, average_of(found["dice"]))


def average_of(dice: str) -> int:
    doubled = 0
    for sign, count, sides in _SIGNED.findall(dice):
        term = int(count) * (int(sides) + 1 if sides else 2)
        doubled += term if sign in ("", "+") else -term
    return doubled // 2


def _phrases(entry: Entry) -> Iterator[tuple[str, Span]]:
    """A field is read with its label, which says what its number is."""
    labels: dict[Node, str] = {}
    if isinstance(entry, Record):
        for name, value in entry.values.items():
            if isinstance(value, Words) and value.blocks:
                labels[value.blocks[0]] = entry.fields[name].label
        points, dice = entry.values.get("hp"), entry.values.get("hit_dice")
        # Hit dice with no bonus may be leaving it to the reader, and without a Constitution they may be a roll.
        is_whole = isinstance(dice, str) and re.search("[-+−]", dice) and entry.values.get("con")
        if isinstance(points, int) and is_whole and "hp" in entry.spans:
            yield f"Hit Points {points} ({dice})", entry.spans["hp"]
    for node in walk(entry.prose()):
        if isinstance(node, Paragraph):
            words = plain_text([node], lambda part: "" if isinstance(part, Code | Computed) else None)
            yield f"{labels.get(node, '')} {words}", node.span
