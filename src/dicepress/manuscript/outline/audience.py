"""What one publication's readers may see. Its manuscript takes every block, row and target through this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from dicepress.dice.values import Value
from dicepress.manuscript.outline.secrets import Secrets
from dicepress.model.entry import Entry, Target, Words
from dicepress.model.tables.table import Row, Table
from dicepress.prose.tree import Block, Node, Paragraph, is_secret, walk


@dataclass(eq=False, repr=False)
class StandIn(Row):
    """Holds a secret row's rolls in a players' table, which would otherwise have a hole."""

    place: int = 0

    @cached_property
    def position(self) -> int:
        return self.place


@dataclass(eq=False)
class Audience:
    """`withheld` entries are not marked, but this publication has them only inside its secrets."""

    secrets: Secrets
    shows_secrets: bool
    stand_in_words: str = "—"
    withheld: frozenset[Entry] = frozenset()
    _rows: dict[Table, list[Row]] = field(default_factory=dict, init=False, repr=False)
    """Kept, so that a secret row has one stand-in however often it is asked for."""

    @cached_property
    def _sees_all(self) -> bool:
        return self.shows_secrets or not self.secrets.exist

    def shows(self, block: Block) -> bool:
        """One that holds others asks again for each of them. It may be newer than the library, as in an edit."""
        if self.shows_secrets:
            return True
        hidden = block in self.secrets.telling_fences or block in self.secrets.library.atlas.secret_blocks
        return not hidden and not is_secret(block)

    def walk(self, nodes: Iterable[Node]) -> Iterator[Node]:
        return walk(nodes) if self._sees_all else walk(nodes, secrets=False, without=self._hidden_blocks)

    def rows(self, table: Table) -> list[Row]:
        """A secret row keeps its place if it has rolls, and is otherwise left out."""
        if self._sees_all:
            return table.rows
        if table not in self._rows:
            kept = (row for row in table.rows if row.intervals or not self.hides(row))
            self._rows[table] = [self._stand_in(row) if self.hides(row) else row for row in kept]
        return self._rows[table]

    def may_show(self, target: Target) -> bool:
        if self._sees_all:
            return True
        return not self.hides(target.entry) and (not target.block or target.block not in self._hidden_blocks)

    def hides(self, value: Value) -> bool:
        """Whether a value comes from text that these readers do not get."""
        if self._sees_all:
            return False
        if isinstance(value, Row) and value.entry in self.withheld:
            return True
        owner = (value.parent or value) if isinstance(value, Table) else value
        return self.secrets.holds(value) or (isinstance(owner, Entry) and owner in self.withheld)

    @cached_property
    def _hidden_blocks(self) -> set[Block]:
        return self.secrets.blocks | self.secrets.telling_fences

    def _stand_in(self, row: Row) -> Row:
        words = Words.of([Paragraph(row.span, [self.stand_in_words])])
        cells: list[Value] = [words if column == 0 else Words.of([]) for column in range(len(row.cells))]
        return StandIn(row.table, row.key, row.intervals, cells, row.span, place=row.position)
