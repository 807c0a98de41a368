"""HexMap: a wilderness in Text Mapper's lines, such as `0102 forest keep "Name"` and `0101-0304 trail`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from dicepress.diagnostics import Report, Span, choose_from, did_you_mean, listing

Coordinate: TypeAlias = tuple[int, int]
"""Column and row. Hexes are flat-topped, and even columns sit lower."""

MAX_SIDE = 40
GROUNDS = (
    *("white", "light-grey", "grey", "dark-grey", "rock", "sand", "dust", "light-soil", "soil", "dark-soil"),
    *("light-green", "green", "dark-green", "blue-green", "water", "ocean"),
)
WET = ("water", "ocean")
TERRAINS = (
    *("empty", "grass", "fields", "bush", "bushes", "brushland", "tree", "trees", "forest"),
    *("fir", "firs", "fir-forest", "hill", "hills", "forest-hill", "fir-hill"),
    *("mountain", "mountains", "forest-mountain", "forest-mountains", "fir-mountain", "fir-mountains"),
    *("marsh", "swamp", "desert", "lake"),
)
LANDMARKS = (
    *("thorp", "village", "town", "large-town", "city", "tower", "keep", "castle"),
    *("shrine", "law", "chaos", "ruin", "cave", "stones"),
)
ROUTES = ("river", "canyon", "trail", "road", "border")
_SYNONYMS = {"sea": "ocean", "plains": "grass", "plain": "grass", "woods": "forest", "farm": "fields"}
_SYNONYMS |= {"ruins": "ruin", "temple": "shrine", "path": "trail", "stream": "river"}
_LISTED_AS = {
    written: name
    for name, alike in {
        "scrub": "bush bushes brushland",
        "trees": "tree",
        "firs": "fir fir-forest",
        "hills": "hill",
        "wooded_hills": "forest-hill fir-hill",
        "mountains": "mountain",
        "wooded_mountains": "forest-mountain forest-mountains fir-mountain fir-mountains",
        "sea": "ocean",
        "large_town": "large-town",
    }.items()
    for written in alike.split()
}
"""Those that share an entry in the legend, or whose word has another name."""
_SECRET = "secret"
_PLACE = r"\d{4}|\d{1,2}\.\d{1,2}"
_LINE = re.compile(
    rf"\s*(?P<places>(?:{_PLACE})(?:[-–](?:{_PLACE}))*)(?!\S)(?P<words>[^\"“”#]*)"
    r"(?:[\"“](?P<label>[^\"”]*)[\"”](?P<after>[^\"“”#]*))?(?:#.*)?"
)
# Text Mapper's lines that only say how to draw, which here is the theme's business.
_STYLING = re.compile(
    r"\s*(#|$|(include|license|option|other|url)\s|(text|glow|label)\s+[\w-]+=|\S+\s+(attributes|path|lib|xml)\s|<)"
)
_ICON = re.compile(r"icon\(([\w-]+)\)")


@dataclass(frozen=True)
class Landmark:
    """With `is_icon`, `name` is one of the project's icons. It may be a label alone."""

    name: str
    label: str
    span: Span
    is_secret: bool = False
    is_icon: bool = False

    @property
    def word(self) -> str:
        return f"icon({self.name})" if self.is_icon else self.name


@dataclass(frozen=True)
class Hex:
    ground: str = ""
    terrain: str = ""
    landmarks: tuple[Landmark, ...] = ()

    @property
    def is_wet(self) -> bool:
        return self.ground in WET

    @property
    def land(self) -> str:
        """The word that says most about it: its terrain, or else its ground."""
        is_bare = self.terrain in ("", "empty") or (self.is_wet and self.terrain == "lake")
        return self.ground if is_bare else self.terrain


@dataclass(frozen=True)
class Route:
    kind: str
    stops: tuple[Coordinate, ...]
    label: str
    span: Span
    is_secret: bool = False


@dataclass(frozen=True, eq=False)
class HexMap:
    hexes: dict[Coordinate, Hex] = field(default_factory=dict)
    routes: list[Route] = field(default_factory=list)

    @property
    def has_secrets(self) -> bool:
        return any(route.is_secret for route in self.routes) or any(map(self.hides, self.hexes))

    @property
    def labels(self) -> list[str]:
        marks = (mark for one in self.hexes.values() for mark in one.landmarks)
        return [*(mark.label for mark in marks), *(route.label for route in self.routes)]

    @property
    def legend_names(self) -> dict[str, str]:
        """Each way to write what it uses, with the name of that entry in its legend."""
        used = {one.land for one in self.hexes.values()} | {route.kind for route in self.routes}
        marks = {mark.name: mark.word for one in self.hexes.values() for mark in one.landmarks if mark.name}
        names = {word: listed_as(word) for word in sorted(used) if word}
        names |= {name: listed_as(word) for name, word in marks.items()}
        names |= {other: names[word] for other, word in _SYNONYMS.items() if word in names}
        return names | {name: name for name in names.values()}

    @property
    def contents(self) -> dict[str, tuple[list[str], list[str]]]:
        """By each hex's number: the entries in the legend for what is there, and its labels."""
        return {
            written(place): (
                [listed_as(word) for word in (one.land, *(mark.word for mark in one.landmarks)) if word],
                [mark.label for mark in one.landmarks if mark.label],
            )
            for place, one in sorted(self.hexes.items())
        }

    def in_words(self) -> Iterator[str]:
        """Each hex's number and what is there, in the order in which a site tells them."""
        for place, one in sorted(self.hexes.items()):
            yield from (written(place), one.land)
            yield from (mark.word for mark in one.landmarks)
            yield from (mark.label for mark in one.landmarks)

    def hides(self, place: Coordinate) -> bool:
        return any(landmark.is_secret for landmark in self.hexes[place].landmarks)

    def for_players(self) -> "HexMap":
        """A secret line keeps its terrain, since a hole in the map would give it away."""
        hexes = {
            place: replace(one, landmarks=tuple(mark for mark in one.landmarks if not mark.is_secret))
            for place, one in self.hexes.items()
        }
        return HexMap(hexes, [route for route in self.routes if not route.is_secret])


def listed_as(word: str) -> str:
    return _LISTED_AS.get(word, word)


def coordinate_of(text: str) -> Coordinate | None:
    if not re.fullmatch(_PLACE, text):
        return None
    column, row = text.split(".") if "." in text else (text[:2], text[2:])
    return int(column), int(row)


def written(place: Coordinate) -> str:
    return f"{place[0]:02}{place[1]:02}"


def read_hexes(lines: list[Span], at: Span, report: Report) -> HexMap | None:
    found = HexMap()
    for line in lines:
        if parts := _LINE.fullmatch(line.text):
            _read_line(parts, line, found, report)
        elif not _STYLING.match(line.text):
            hint = 'write a hex as 0102 forest keep "Name", or a route as 0101-0304 trail'
            report.add("bad-value", line.find(line.text), "this is neither a hex nor a route", hint)
    if not found.hexes:
        report.add("bad-value", at, "this map has no hexes", "list them below, indented, as in 0101 forest")
        return None
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*found.hexes, strict=True))
    if max(len(columns), len(rows)) > MAX_SIDE:
        message = f"this map is {len(columns)} by {len(rows)} hexes, and the most is {MAX_SIDE} each way"
        report.add("limit-exceeded", at, message, "look for a mistyped hex, or split the map")
        return None
    return HexMap(found.hexes, [route for route in found.routes if _stays_on(route, columns, rows, report)])


def _stays_on(route: Route, columns: range, rows: range, report: Report) -> bool:
    """It may go one hex beyond, to run off the edge."""
    for column, row in route.stops:
        if not (columns.start - 1 <= column <= columns.stop and rows.start - 1 <= row <= rows.stop):
            name = written((column, row))
            hint = "to run off the edge, end it on the first hex beyond"
            report.add("bad-value", route.span.find(name), f"{name} is far off this map", hint)
            return False
    return True


def _read_line(parts: re.Match[str], line: Span, found: HexMap, report: Report) -> None:
    stops = tuple(filter(None, map(coordinate_of, re.split("[-–]", parts["places"]))))
    # After a label, Text Mapper allows its size and its side.
    after = [word for word in (parts["after"] or "").split() if not re.fullmatch(r"[\d.%]+|left|right", word)]
    words = {_meaning(word): line.find(word) for word in (*parts["words"].split(), *after)}
    is_secret = words.pop(_SECRET, None) is not None
    label = (parts["label"] or "").rpartition("|")[2].strip()
    if len(stops) > 1:
        for word, span in (words or {"": line}).items():
            if word in ROUTES:
                found.routes.append(Route(word, stops, label, line, is_secret))
            else:
                message = f"'{word}' is not a kind of route" if word else "this route does not say what it is"
                report.add("bad-value", span, message, choose_from(word, ROUTES))
        return
    one = found.hexes.get(stops[0], Hex())
    landmarks = []
    for word, span in words.items():
        if word in GROUNDS:
            one = replace(one, ground=word)
        elif word in TERRAINS:
            one = replace(one, terrain=word)
        elif word in LANDMARKS:
            landmarks.append(Landmark(word, "", span, is_secret))
        elif icon := _ICON.fullmatch(word):
            landmarks.append(Landmark(icon[1], "", span, is_secret, is_icon=True))
        else:
            report.add("bad-value", span, f"'{word}' is not a terrain or a landmark", _hint_for(word))
    if label:
        landmarks.append(Landmark("", label, line, is_secret))
    found.hexes[stops[0]] = replace(one, landmarks=(*one.landmarks, *landmarks))


def _meaning(word: str) -> str:
    word = word.lower().replace("gray", "grey")
    return _SYNONYMS.get(word, word)


def _hint_for(word: str) -> str:
    if word in ROUTES:
        return f"a {word} joins two hexes or more, as in 0101-0304 {word}"
    close = did_you_mean(word, (*TERRAINS, *LANDMARKS, *GROUNDS, *_SYNONYMS, _SECRET))
    return close or f'put a name in "quotes"; or use icon(NAME), {listing((*TERRAINS, *LANDMARKS), "or")}'
