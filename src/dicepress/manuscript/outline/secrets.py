"""Which parts of a library are for the referee only, whatever is published."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from dicepress.dice.numerals import printed
from dicepress.dice.values import Value
from dicepress.model.entry import Entry, Words, blocks_in
from dicepress.model.library import Library
from dicepress.model.tables.table import Row, Table
from dicepress.prose.tree import Block, Listing, Node, Quote, is_secret, markup_in, walk


def is_secret_row(row: Row) -> bool:
    return row.secret or row.table.secret


def rows_of(entry: Entry) -> list[Row]:
    """Drawn rows count only if they have been drawn, which linking does unless it reports why it cannot."""
    return vars(entry).get("rows", entry.written_rows) if isinstance(entry, Table) else []


def _cells_of(rows: Iterable[Row]) -> Iterator[Block]:
    return (block for row in rows for block in blocks_in(tuple(row.cells)))


@dataclass(eq=False)
class Secrets:
    library: Library

    @cached_property
    def exist(self) -> bool:
        entries, maps = self.library.entries, self.library.atlas.maps.values()
        if self.blocks or self.library.secret_images or any(map.has_secrets for map in maps):
            return True
        return any(entry.secret or any(row.secret for row in rows_of(entry)) for entry in entries)

    @cached_property
    def blocks(self) -> set[Block]:
        """Every block that stands only in secrets. A field that a public entry inherits from one is public."""
        marked: list[Block] = [*self._cells_of_secret_rows, *self.library.atlas.secret_blocks]
        for entry in self.library.entries:
            if entry.secret:
                marked += [*entry.prose(), *_cells_of(rows_of(entry))]
            else:
                quotes = (node for node in markup_in(entry.prose()) if isinstance(node, Quote))
                marked += filter(is_secret, quotes)
        within = {node for node in walk(marked) if isinstance(node, Block)}
        return within.difference(self.open_nodes()) if within else within

    def open_nodes(self) -> Iterator[Node]:
        """All that players may read, in any publication."""
        withheld = self._cells_of_secret_rows | self.library.atlas.secret_blocks
        for entry in self.library.entries:
            if not entry.secret:
                yield from walk(entry.prose(), secrets=False, without=withheld)

    @cached_property
    def telling_fences(self) -> set[Listing]:
        """The fenced blocks that work out a word which names a secret, alone or in a list."""
        library = self.library
        words = [
            (listing, word)
            for listing, read in (library.fenced.items() if library.fenced and self.exist else ())
            for word in library.fences[listing.language].worked_out(read)
            if word not in listing.text
        ]
        names = self._names(secret=True) - self._names(secret=False) if words else set()
        return {listing for listing, word in words if not names.isdisjoint([word, *word.split(", ")])}

    def are_in(self, blocks: Iterable[Block]) -> bool:
        return any(is_secret(node) or node in self.blocks for node in walk(blocks) if isinstance(node, Block))

    def holds(self, value: Value) -> bool:
        if isinstance(value, Words):
            return any(block in self.blocks and not is_secret(block) for block in value.blocks)
        if isinstance(value, Row):
            return is_secret_row(value) or self.holds(value.table)
        if isinstance(value, Table) and value.block in self.library.atlas.secret_blocks:
            return True
        return isinstance(value, Entry) and value.secret

    @cached_property
    def _cells_of_secret_rows(self) -> set[Block]:
        """A drawn row's cells are its entry's own fields, and are as secret as that entry."""
        rows = (row for entry in self.library.entries for row in rows_of(entry))
        return set(_cells_of(row for row in rows if row.secret and not row.entry))

    def _is_named_in(self, value: Value) -> bool:
        return any(map(self._is_named_in, value)) if isinstance(value, tuple) else self.holds(value)

    def _names(self, secret: bool) -> set[str]:
        """What a value that comes from the secret things, or from the others, may be printed as."""
        names: set[str] = set()
        for entry in self.library.entries:
            rows = [row for row in rows_of(entry) if is_secret_row(row) == secret]
            values = (value for row in rows for value in (row, *row.cells))
            # A public row may refer to a secret entry, which does not make its title public.
            names.update(printed(value) for value in values if secret or not self._is_named_in(value))
            if entry.secret == secret:
                blocks = [] if isinstance(entry, Table) else entry.prose()
                names.update([entry.title, *(Words.of([block]) for block in blocks)])
        return {name for name in names if any(map(str.isalpha, name))}
