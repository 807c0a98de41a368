"""Reads `levels:`, and joins each level to the next by its stairs and lifts."""

import re
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from dicepress.diagnostics import Report, Span
from dicepress.model.maps.plan import (
    DOWN,
    LEVEL_ROWS,
    LIFT,
    SIGNS,
    UP,
    Elsewhere,
    FloorPlan,
    Square,
    ahead,
    level_of,
    reading_order,
)
from dicepress.model.maps.plan_text import read_rows
from dicepress.source.names import name_key

MAX_LEVELS = 20
ELSEWHERE = "elsewhere"
_NAMED = re.compile(
    rf"[ \t]*(?:- +)?(?P<name>[^\s#].*?) *:(?: *(?P<value>\|[-+\d]*|{ELSEWHERE})| +>[-+]?)? *(?: #.*)?"
)
_PARTNERS = {UP: DOWN, DOWN: UP, LIFT: LIFT}
_RISES = {UP: (-1,), DOWN: (1,), LIFT: (-1, 1)}


@dataclass
class _Level:
    name: str
    span: Span
    is_drawn: bool
    rows: list[Span] = field(default_factory=list)


def read_levels(lines: list[Span], at: Span, report: Report, walls: str = "built") -> FloorPlan | None:
    """Squares are above each other if they are typed so: in the same column, as many rows below the name."""
    levels = _levels_in(lines, at, report)
    if not levels or not _are_sound(levels, at, report):
        return None
    drawn = [level for level in levels if level.is_drawn]
    plan = read_rows([(one.rows, one.span) for one in drawn], tuple(one.name for one in drawn), report, walls)
    if not plan or not _has_own_letters(plan, report):
        return None
    ends = {rise: level for rise, level in ((-1, levels[0]), (1, levels[-1])) if not level.is_drawn}
    plan = replace(plan, links=_links(plan))
    for flight in plan.flights:
        if flight.isdisjoint(plan.links):
            first = min(flight, key=reading_order)
            rises = (rise for rise in _RISES[plan.signs[first]] if not _has_level(plan, first, rise))
            if side := next((rise for rise in rises if rise in ends), 0):
                plan.elsewhere.update(dict.fromkeys(flight, Elsewhere(ends[side].name, side)))
    for rise, end in ends.items():
        if (end.name, rise) not in plan.elsewhere.values():
            sign, near = (UP, drawn[0]) if rise < 0 else (DOWN, drawn[-1])
            hint = f"draw {sign} on '{near.name}', or delete this line"
            report.add("stairs-to-nowhere", end.span, f"nothing leads to '{end.name}'", hint)
    _check_flights(plan, drawn, report)
    return plan


def _levels_in(lines: list[Span], at: Span, report: Report) -> list[_Level]:
    """YAML would take each level's own indent away, and refuse one whose first row starts furthest in."""
    levels: list[_Level] = []
    margin = 0
    for line in lines:
        text = line.text.rstrip()
        indent = len(text) - len(text.lstrip())
        named = _NAMED.fullmatch(text)
        is_row = bool(levels) and (indent > margin or not text)
        if named and (named["value"] or not is_row):
            margin = indent
            span = Span(line.file, line.start + named.start("name"), line.start + named.end("name"))
            name = re.sub(r"""^(["'])(.+)\1$""", r"\2", named["name"])
            levels.append(_Level(name, span, named["value"] != ELSEWHERE))
        elif is_row and levels[-1].is_drawn:
            levels[-1].rows.append(line)
        elif text and not re.match(r"\s*#+ +\w", text):
            hint = "write each level's name as in `Cellar: |`, and its rows below that, indented further"
            report.add("bad-value", line, "this line is neither a level's name nor a row of one", hint)
            return []
    if not any(level.is_drawn for level in levels):
        hint = "write each level's name as in `Cellar: |`, indented, and its rows below that"
        report.add("bad-value", at, "this map has no levels", hint)
        return []
    return levels


def _are_sound(levels: list[_Level], at: Span, report: Report) -> bool:
    said_before = report.count
    if len(levels) > MAX_LEVELS:
        message = f"this map has {len(levels)} levels, and the most is {MAX_LEVELS}"
        report.add("limit-exceeded", at, message, "split it into several maps")
    named: dict[str, _Level] = {}
    for level in levels:
        if (earlier := named.setdefault(name_key(level.name), level)) is not level:
            message = f"there is already a level '{earlier.name}', on line {earlier.span.line}"
            report.add("duplicate-key", level.span, message, "give each level a name of its own")
    for level in levels[1:-1]:
        if not level.is_drawn:
            message = f"only the first level and the last can be {ELSEWHERE}"
            report.add("bad-value", level.span, message, "draw it, if only its stairs")
    return report.count == said_before


def _has_own_letters(plan: FloorPlan, report: Report) -> bool:
    """To join two rooms that share a letter by habit would give one of them the other's key."""
    free = [letter for letter in ascii_lowercase if letter not in plan.rooms]
    firsts = {(sign, level_of(at)): at for at, sign in reversed(plan.signs.items()) if sign.islower()}
    homes: dict[str, int] = {}
    for (letter, level), square in sorted(firsts.items()):
        if (home := homes.setdefault(letter, level)) != level:
            message = f"room '{letter}' is already on '{plan.levels[home]}'"
            other = f"'{free.pop(0)}' is free" if free else "any small letter will do, such as é or ß"
            hint = f"the levels share one set of keys, so give this room a letter of its own: {other}"
            report.add("duplicate-key", plan.spans[square], message, hint)
    return len(homes) == len(firsts)


def _has_level(plan: FloorPlan, square: Square, rise: int) -> bool:
    return 0 <= level_of(square) + rise < len(plan.levels)


def _links(plan: FloorPlan) -> dict[Square, tuple[Square, ...]]:
    """A lift stops at every level that has one on its square, and passes a level that has nothing there."""
    found = {}
    for square in plan.squares_of("".join(_PARTNERS)):
        sign, ends = plan.signs[square], []
        for rise in _RISES[sign]:
            for count in range(1, len(plan.levels) if sign == LIFT else 2):
                there = ahead(square, (0, rise * LEVEL_ROWS), count)
                if plan.signs.get(there) == _PARTNERS[sign]:
                    ends.append(there)
                elif there in plan.signs:
                    break
        if ends:
            found[square] = tuple(sorted(ends))
    return found


def _check_flights(plan: FloorPlan, levels: list[_Level], report: Report) -> None:
    """Two that miss each other make one message."""
    loose = sorted((min(one, key=reading_order) for one in plan.loose_flights), key=reading_order)
    unjoined = [min(one, key=reading_order) for one in plan.flights if one.isdisjoint(plan.links)]
    answered = set()
    for square in loose:
        if square in answered:
            continue
        sign, span = plan.signs[square], plan.spans[square]
        looked = [
            ahead(square, (0, rise * LEVEL_ROWS)) for rise in _RISES[sign] if _has_level(plan, square, rise)
        ]
        subject = "this lift meets" if sign == LIFT else f"these {SIGNS[sign]} meet"
        if looked:
            found = " and ".join(f"'{plan.levels[level_of(at)]}' has {_described(plan, at)}" for at in looked)
            row = span.line - levels[level_of(square)].span.line
            message = f"{subject} nothing: in row {row}, column {span.column}, {found}"
        else:
            end = {UP: "top", DOWN: "bottom", LIFT: "only"}[sign]
            message = f"{subject} nothing, since '{plan.levels[level_of(square)]}' is the {end} level"
        # A lift may have missed one that has met another.
        others = plan.squares_of(LIFT) if sign == LIFT else unjoined
        partner, hint = _cure(plan, square, looked, [at for at in others if at not in answered])
        answered.add(partner)
        report.add("stairs-to-nowhere", span, message, hint)


def _described(plan: FloorPlan, square: Square) -> str:
    sign = plan.signs.get(square)
    return "no floor" if not sign else SIGNS.get(sign, f"the floor of room '{sign}'")


def _cure(
    plan: FloorPlan, square: Square, looked: list[Square], others: list[Square]
) -> tuple[Square | None, str]:
    """The square that it was likely meant to meet, if there is one, and a hint."""
    sign = plan.signs[square]
    wanted = _PARTNERS[sign]
    misses = [
        (abs(at[0] - x) + abs(at[1] - y), at, at[0] - x, at[1] - y)
        for x, y in looked
        for at in others
        if plan.signs[at] == wanted and level_of(at) == level_of((x, y))
    ]
    if misses:
        _, partner, across, down = min(misses)
        gaps = ((across, "column", "to the right", "to the left"), (down, "row", "lower", "higher"))
        gap = " and ".join(
            f"{abs(count)} {unit}{'s' * (abs(count) > 1)} {more if count > 0 else less}"
            for count, unit, more, less in gaps
            if count
        )
        hint = (
            f"the {wanted} on line {plan.spans[partner].line} is {gap}: move one of them, or its whole level"
        )
        return partner, hint + " (spaces and empty lines count)"
    for rise in (-1, 1) if sign != LIFT else ():
        there = ahead(square, (0, rise * LEVEL_ROWS))
        if there in others and plan.signs[there] != LIFT:
            return there, f"levels go from the top down: write {DOWN} on the upper one, and {UP} on the lower"
    if looked:
        return None, f"draw {wanted} on that square"
    place, name = ("first", "Surface") if sign == UP else ("last", "The Depths")
    return None, f"if it leads off this map, add a {place} level that is not drawn: `{name}: {ELSEWHERE}`"
