"""Reads the `map`, `text-mapper` and `mermaid` blocks of every page, with the keys that follow each, into an Atlas."""

from dataclasses import dataclass, field, replace

from dicepress.diagnostics import Doubt, Report, did_you_mean
from dicepress.model.catalogue import Catalogue
from dicepress.model.entry import Entry
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.maps.atlas import Atlas, Map
from dicepress.model.maps.broken import doubt_about_maps, may_hide_hexes
from dicepress.model.maps.broken_charts import doubt_about_charts
from dicepress.model.maps.chart_block import is_chart, names_in, pages_named_in, read_chart
from dicepress.model.maps.hexes import HexMap
from dicepress.model.maps.keys import looks_like_a_place
from dicepress.model.maps.map_block import (
    FIELD,
    MAP_LANGUAGES,
    MapBlockReader,
    Stretch,
    drawn_lines,
    is_bare,
    is_map,
)
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.tree import Block, Exits, Heading, Listing, Node, walk
from dicepress.source.names import name_key
from dicepress.source.reader import Reader

_Keyed = tuple[Heading, bool]
_WORDS_OF_A_MAP = ("map", "key", "plan", "hexes", "mermaid", "graph", "flowchart", "``")
_MAP_ERRORS = ("bad-value", "bad-yaml", "unknown-field", "key-not-on-map", "duplicate-key")


def read_atlas(catalogue: Catalogue, images: ImageFinder, report: Report) -> Atlas:
    reader = _AtlasReader(Atlas(), MapBlockReader(images, Reader(report)), Reader(report))
    for entry in catalogue.entries:
        text = entry.span.text.casefold() if entry.body else ""
        if any(word in text for word in _WORDS_OF_A_MAP):
            reader.read_page(entry)
    for entry in reader.in_doubt:
        catalogue.withhold(entry)
    for map in reader.atlas.maps.values():
        if isinstance(map.drawing, Flowchart):
            map.pages.update(pages_named_in(map.drawing, catalogue, report))
    reader.read_copies()
    return reader.atlas


@dataclass
class _AtlasReader:
    atlas: Atlas
    blocks: MapBlockReader
    reader: Reader
    in_doubt: list[Entry] = field(default_factory=list)

    def read_page(self, entry: Entry) -> None:
        nodes = list(walk(entry.body))
        number, report = 1, self.reader.report
        said_before = report.count
        maps: dict[Block, Map] = {}
        for stretch in self._stretches(entry, nodes):
            if not self._can_be_read(stretch):
                continue
            map = self._read(stretch, entry, number, self.blocks)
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
        doubt = doubt_about_maps(entry, maps, errors) or doubt_about_charts(entry, maps, errors)
        if doubt and report.doubt(doubt):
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

    def _read(self, stretch: Stretch, entry: Entry, number: int, blocks: MapBlockReader) -> Map:
        if stretch.block.language in MAP_LANGUAGES:
            return blocks.read(stretch, entry, number)
        return read_chart(stretch, entry, number, blocks.reader.report)

    def _tried(self, stretch: Stretch, faults: Report) -> Map:
        """Reads it without a word to the author."""
        blocks = MapBlockReader(replace(self.blocks.images, report=faults), Reader(faults))
        return self._read(stretch, Entry("", "page", "", stretch.block.span), 1, blocks)

    def _stretches(self, entry: Entry, nodes: list[Node]) -> list[Stretch]:
        """A `map` block or a `key:` comment that was written for some other purpose is left as it is."""
        open_headings = {node for node in walk(entry.body, secrets=False) if isinstance(node, Heading)}
        stretches: list[Stretch] = []
        strays: list[_Keyed] = []
        for node in nodes:
            if isinstance(node, Listing) and (node.language in MAP_LANGUAGES or is_chart(node)):
                stretches.append(Stretch(node))
            elif isinstance(node, Heading) and node.marks.key:
                (stretches[-1].headings if stretches else strays).append((node, node not in open_headings))
        kept = [stretch for stretch in stretches if is_chart(stretch.block) or is_map(stretch)]
        # Keys after a block that cannot take them belong to the last that can.
        earlier: list[Stretch] = []
        for stretch in stretches:
            if is_chart(stretch.block):
                others = self._not_for_chart(stretch, earlier)
                earlier.append(stretch)
            elif stretch in kept and "of" not in FIELD.findall(stretch.block.text):
                others, earlier = {}, [stretch]
            else:
                others = dict.fromkeys(stretch.headings)
            stretch.headings = [keyed for keyed in stretch.headings if keyed not in others]
            for keyed, home in others.items():
                takers = [one for one in earlier if one.headings or not is_chart(one.block)]
                (home.headings if home else takers[-1].headings if takers else strays).append(keyed)
        for heading, _ in strays:
            charts = [
                one.block for one in kept if is_chart(one.block) and one.block.span.end <= heading.span.start
            ]
            if charts:
                message = f"the flowchart on line {charts[-1].span.line} has no point '{heading.marks.key}'"
                hint = "give a node's id, which is the word before its brackets"
                self.reader.report.add("stray-directive", heading.span_of("key"), message, hint)
            elif looks_like_a_place(heading.marks.key):
                message = "no map comes before this key, so its heading gets no number"
                hint = "put a ```map block with plan:, hexes: or image: above it, in the same file"
                self.reader.report.add("stray-directive", heading.span_of("key"), message, hint)
        return kept

    def _not_for_chart(self, chart: Stretch, earlier: list[Stretch]) -> dict[_Keyed, Stretch | None]:
        """The keys after a flowchart that are not its own, each with the earlier map that has a place for it.

        A chart may be only a diagram among a dungeon's rooms, so it must suit the keys better than those maps.
        """
        names = names_in(chart.block) if chart.headings else set()
        named = {keyed for keyed in chart.headings if keyed[0].marks.key in names}
        homes: dict[_Keyed, Stretch | None] = {}
        for other in earlier if chart.headings else ():
            keys = self._tried(Stretch(other.block, [*other.headings, *chart.headings]), Report()).keys
            placed = {key.heading for key in keys if key.place}
            suited = {keyed for keyed in chart.headings if keyed[0] in placed}
            if other.headings or not is_chart(other.block) or len(suited) > len(named):
                homes |= dict.fromkeys(suited, other)
        if named <= homes.keys():
            return {keyed: homes.get(keyed) for keyed in chart.headings}
        return {keyed: homes[keyed] for keyed in chart.headings if keyed in homes and keyed not in named}

    def _can_be_read(self, stretch: Stretch) -> bool:
        """A picture's name or bare lines may be for another tool, so a fault there is no more than a warning."""
        block = stretch.block
        if is_chart(block) or stretch.headings:
            return True
        if not (is_bare(block) or ("image" in FIELD.findall(block.text) and not drawn_lines(block))):
            return True
        faults = Report()
        self._tried(stretch, faults)
        # Code would show every word of it.
        if not faults.failed or (is_bare(block) and may_hide_hexes(block.text)):
            return True
        self.reader.report.add_all(faults.errors, "warning", ", so the block is printed as code")
        return False

    def read_copies(self) -> None:
        """`of:` names a map by its title, or by its page if that has only one."""
        maps = self.atlas.maps.items()
        originals = [map for block, map in maps if block not in self.blocks.copies and not map.is_code]
        for block, name in self.blocks.copies.items():
            wanted = name.text.strip().strip("[]")
            found = [map for map in originals if map.title and name_key(map.title) == name_key(wanted)]
            if not found:
                found = [map for map in originals if map.entry.is_called(wanted)]
                self.reader.report.names[wanted, name.span] = ""
            # A diagram beside a map does not put the name of their page in doubt.
            found = [map for map in found if map.keys or not isinstance(map.drawing, Flowchart)] or found
            copy = self.atlas.maps[block]
            if len(found) == 1:
                original = found[0]
                if original.entry in self.in_doubt or (original.drawing and not original.players_drawing):
                    original = replace(original, drawing=None, withheld_because="")
                    cause = f"it is not clear what players may see of the map at {original.span.place}"
                    if_secret = "give that map a `players_image:`, or mend it"
                    self.reader.report.doubt(
                        Doubt(name.span, cause, if_secret, "name its own picture there", block.span)
                    )
                if copy.legend != {}:
                    original = replace(original, legend=copy.legend)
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
