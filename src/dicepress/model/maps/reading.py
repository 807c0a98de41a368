"""Reads the `map` blocks of every page, with the keys that follow each, into an Atlas."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from dicepress.diagnostics import Doubt, Report, Span, did_you_mean
from dicepress.model.catalogue import Catalogue
from dicepress.model.entry import Entry
from dicepress.model.listings import fields_of, lines_of
from dicepress.model.maps.atlas import Atlas, Map, Picture
from dicepress.model.maps.broken import doubt_about_maps
from dicepress.model.maps.hexes import HexMap, read_hexes
from dicepress.model.maps.keys import keys_of, looks_like_a_place
from dicepress.model.maps.plan import FloorPlan, read_plan
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.tree import Block, Exits, Heading, Image, Listing, Node, walk
from dicepress.source.names import name_key
from dicepress.source.nodes import Mapping, Scalar
from dicepress.source.reader import Reader

SOURCES = ("plan", "hexes", "image", "of")
_OPTIONS = ("title", "scale", "north", "walls", "entrance", "first", "players_image", "players_keys")
MAP_FIELDS = (*SOURCES, *_OPTIONS)
NORTHS = ("up", "right", "down", "left", "none")
WALLS = ("built", "cave")
_DRAWN = re.compile(r"(\s*)(plan|hexes):\s*(?:[|>][-+\d]*\s*)?(?:#.*)?")
_WORDS_OF_A_MAP = ("map", "key", "plan", "hexes")
_MAP_ERRORS = ("bad-value", "bad-yaml", "unknown-field", "key-not-on-map", "duplicate-key")
_FIELD = re.compile(r"^(\w+):", re.MULTILINE)


@dataclass
class _Stretch:
    """A map block, and the keyed headings between it and the next."""

    block: Listing
    headings: list[tuple[Heading, bool]] = field(default_factory=list)


def read_atlas(catalogue: Catalogue, images: ImageFinder, report: Report) -> Atlas:
    reader = _AtlasReader(Atlas(), images, Reader(report))
    for entry in catalogue.entries:
        text = entry.span.text.casefold() if entry.body else ""
        if any(word in text for word in _WORDS_OF_A_MAP):
            reader.read_page(entry)
    for entry in reader.in_doubt:
        catalogue.withhold(entry)
    reader.read_copies()
    return reader.atlas


@dataclass
class _AtlasReader:
    atlas: Atlas
    images: ImageFinder
    reader: Reader
    copies: dict[Listing, Scalar] = field(default_factory=dict)
    in_doubt: list[Entry] = field(default_factory=list)

    def read_page(self, entry: Entry) -> None:
        nodes = list(walk(entry.body))
        number, report = 1, self.reader.report
        said_before = report.count
        maps: dict[Block, Map] = {}
        for stretch in self._stretches(entry, nodes):
            if not self._can_be_read(stretch):
                continue
            map = self._read_map(stretch, entry, number)
            maps[stretch.block] = self.atlas.maps[stretch.block] = map
            for key in map.keys:
                self.atlas.keys[key.heading], self.atlas.map_of[key] = key, map
            if not isinstance(map.drawing, HexMap):
                number = max([number, *(int(key.label) + 1 for key in map.keys if key.label.isdecimal())])
        errors = [
            found
            for found in (report.diagnostics if report.count > said_before else ())
            if found.severity == "error" and found.code in _MAP_ERRORS and entry.span.overlaps(found.span)
        ]
        if (doubt := doubt_about_maps(entry, maps, errors)) and report.doubt(doubt):
            self.in_doubt.append(entry)
        else:
            for key in (key for map in maps.values() for key in map.keys if key.is_secret):
                report.secret(key.section, "the players' map does not show it")
        over: Heading | None = None
        for node in nodes:
            if isinstance(node, Heading) and node in self.atlas.keys:
                over = node
            elif isinstance(node, Heading) and over and node.level <= over.level:
                over = None
            elif isinstance(node, Exits) and over:
                self.atlas.key_over[node] = self.atlas.keys[over]

    def _stretches(self, entry: Entry, nodes: list[Node]) -> list[_Stretch]:
        """A `map` block or a `key:` comment that was written for some other purpose is left as it is."""
        open_headings = {node for node in walk(entry.body, secrets=False) if isinstance(node, Heading)}
        stretches: list[_Stretch] = []
        strays: list[tuple[Heading, bool]] = []
        for node in nodes:
            if isinstance(node, Listing) and node.language == "map":
                stretches.append(_Stretch(node))
            elif isinstance(node, Heading) and node.marks.key:
                (stretches[-1].headings if stretches else strays).append((node, node not in open_headings))
        kept = [stretch for stretch in stretches if _is_map(stretch)]
        # Keys after a block that cannot take them belong to the last that can.
        earlier = strays
        for stretch in stretches:
            if stretch in kept and "of" not in _FIELD.findall(stretch.block.text):
                earlier = stretch.headings
            else:
                earlier += stretch.headings
                stretch.headings = []
        for heading, _ in strays:
            if looks_like_a_place(heading.marks.key):
                message = "no map comes before this key, so its heading gets no number"
                hint = "put a ```map block with plan:, hexes: or image: above it, in the same file"
                self.reader.report.add("stray-directive", heading.span_of("key"), message, hint)
        return kept

    def _can_be_read(self, stretch: _Stretch) -> bool:
        """A block that only names a picture may be another tool's, so a fault in it is no more than a warning."""
        block = stretch.block
        if stretch.headings or "image" not in _FIELD.findall(block.text) or _drawn_lines(block):
            return True
        faults = Report()
        trial = _AtlasReader(Atlas(), replace(self.images, report=faults), Reader(faults))
        trial._read_map(stretch, Entry("", "page", "", block.span), 1)
        if faults.failed:
            self.reader.report.add_all(faults.diagnostics, "warning", ", so the block is printed as code")
        return not faults.failed

    def _read_map(self, stretch: _Stretch, entry: Entry, number: int) -> Map:
        block, reader = stretch.block, self.reader
        span = block.span.file.at(block.span.line)
        drawn = _drawn_lines(block)
        fields = fields_of(block, reader.report, {line for lines in drawn.values() for line in lines})
        if fields is None:
            map = Map(span, entry, None)
            return replace(map, keys=keys_of(map, stretch.headings, number, reader.report))
        reader.mapping(fields, MAP_FIELDS)
        drawing = self._drawing(block, fields, drawn)
        map = Map(
            span,
            entry,
            drawing,
            title=reader.text(fields.get("title")),
            scale=reader.text(fields.get("scale")),
            north=reader.choice(fields.get("north"), NORTHS) or "up",
            walls=reader.choice(fields.get("walls"), WALLS) or "built",
            entrances=self._entrances(drawing, fields, stretch) if isinstance(drawing, FloorPlan) else (),
            names_its_entrances=fields.get("entrance") is not None,
            shows_players_keys=bool(reader.boolean(fields.get("players_keys"))),
        )
        first = reader.integer(fields.get("first"), least=0)
        keys = keys_of(map, stretch.headings, number if first is None else first, reader.report)
        return replace(map, keys=keys)

    def _drawing(
        self, block: Listing, fields: Mapping, drawn: dict[str, list[Span]]
    ) -> FloorPlan | HexMap | Picture | None:
        reader = self.reader
        given = [key for key, _ in fields.pairs if key.text in SOURCES]
        if len(given) != 1:
            if given or all(key.text in MAP_FIELDS for key, _ in fields.pairs):
                message = "a map needs exactly one of plan:, hexes:, image: and of:"
                reader.reject(given[-1] if given else fields, message, "give each map a block of its own")
            return None
        source = given[0]
        for key, _ in fields.pairs:
            if key.text in MAP_FIELDS and key.text not in _FIELDS_FOR[source.text]:
                message = f"a map with {source.text}: has no use for {key.text}:"
                reader.report.add("ignored-layout", key.span, message, "delete this line")
        if source.text in drawn:
            read = read_plan if source.text == "plan" else read_hexes
            return read(drawn[source.text], block.span.file.at(source.span.line), reader.report)
        if source.text in ("plan", "hexes"):
            hint = f"write `{source.text}: |`, and start the map, indented, on the next line"
            reader.reject(source, f"the {source.text} must be on lines of its own", hint)
        elif not (name := reader.scalar(reader.required(fields, source.text, "this map"))):
            return None
        elif source.text == "of":
            self.copies[block] = name
        elif path := self._image(name):
            if not (players := reader.scalar(fields.get("players_image"))):
                return Picture(
                    path, None if reader.report.doubt(_doubt_about_picture(name, block.span)) else path
                )
            if players_path := self._image(players):
                return Picture(path, players_path)
        return None

    def _image(self, name: Scalar) -> Path | None:
        by_name = name.text.startswith("[[")
        return self.images.find(Image(name.text.strip().strip("[]"), "", "", name.span, by_name=by_name))

    def _entrances(self, plan: FloorPlan, fields: Mapping, stretch: _Stretch) -> tuple[str, ...]:
        """Unless the author says, the way in is the first open key's room, or else the first letter's."""
        named = self.reader.items(fields.get("entrance"))
        chosen = [letter for node in named if (letter := self.reader.choice(node, sorted(plan.rooms)))]
        keyed = [heading.marks.key for heading, is_secret in stretch.headings if not is_secret]
        return tuple(
            chosen or [letter for letter in (*keyed, *sorted(plan.rooms)) if letter in plan.rooms][:1]
        )

    def read_copies(self) -> None:
        """`of:` names a map by its title, or by its page if that has only one."""
        originals = [map for block, map in self.atlas.maps.items() if block not in self.copies]
        for block, name in self.copies.items():
            wanted = name.text.strip().strip("[]")
            found = [map for map in originals if map.title and name_key(map.title) == name_key(wanted)]
            if not found:
                found = [map for map in originals if map.entry.is_called(wanted)]
                self.reader.report.names[wanted, name.span] = ""
            copy = self.atlas.maps[block]
            if len(found) == 1:
                original = found[0]
                if original.entry in self.in_doubt or (original.drawing and not original.players_drawing):
                    original = replace(original, drawing=None)
                    cause = f"it is not clear what players may see of the map at {original.span.place}"
                    if_secret = "give that map a `players_image:`, or mend it"
                    self.reader.report.doubt(
                        Doubt(name.span, cause, if_secret, "name its own picture there", block.span)
                    )
                self.atlas.maps[block] = replace(
                    original, span=copy.span, entry=copy.entry, title=copy.title, is_players_copy=True
                )
            elif found:
                message = f"'{wanted}' could mean {len(found)} maps"
                hint = "give each a different title:, and name that here"
                self.reader.report.add("ambiguous-reference", name.span, message, hint)
            else:
                hint = did_you_mean(wanted, (one for map in originals for one in (map.title, map.entry.id)))
                hint = hint or "name the page that holds the map, or the map's title"
                self.reader.report.add("unknown-reference", name.span, f"there is no map '{wanted}'", hint)


_KEYED_FIELDS = ("title", "players_keys")
_FIELDS_FOR = {
    "plan": ("plan", *_KEYED_FIELDS, "scale", "north", "walls", "entrance", "first"),
    "hexes": ("hexes", *_KEYED_FIELDS, "scale", "north"),
    "image": ("image", *_KEYED_FIELDS, "first", "players_image"),
    "of": ("of", "title"),
}


def _doubt_about_picture(name: Scalar, block: Span) -> Doubt:
    if_public = "" if name.span.file.stated_as == "public" else f"write `players_image: {name.text}`"
    if_secret = "give players a picture of their own, with `players_image:`"
    return Doubt(name.span, "this map may show what only the referee should see", if_secret, if_public, block)


def _is_map(stretch: _Stretch) -> bool:
    """Other tools have `map` blocks too, and authors draw in them freehand."""
    names = _FIELD.findall(stretch.block.text)
    if _drawn_lines(stretch.block):
        return True
    if any(looks_like_a_place(heading.marks.key) for heading, _ in stretch.headings):
        return any(did_you_mean(name, SOURCES) for name in names)
    if any(did_you_mean(name, SOURCES[:2]) and f"{name}: |" in stretch.block.text for name in names):
        return True
    return bool(set(names) & {"image", "of"}) and set(names) <= set(MAP_FIELDS)


def _drawn_lines(block: Listing) -> dict[str, list[Span]]:
    """The lines under `plan: |` or `hexes: |`. YAML would refuse a plan whose first row starts furthest in."""
    found: dict[str, list[Span]] = {}
    lines: list[Span] | None = None
    for line in lines_of(block):
        if (opening := _DRAWN.fullmatch(line.text)) and not opening[1]:
            lines = found[opening[2]] = []
        elif _FIELD.match(line.text):
            lines = None
        elif lines is not None:
            lines.append(line)
    return {name: _without_comments(lines) for name, lines in found.items()}


def _without_comments(lines: list[Span]) -> list[Span]:
    """Among indented rows, a # at the margin opens a YAML comment, and is not rock."""
    is_indented = any(line.text.startswith(" ") for line in lines)
    return [line for line in lines if not (is_indented and line.text.startswith("#"))]
