"""Proves a rename by checking the project again with it made: nothing but a name may differ."""

from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction

from dicepress.diagnostics import Refusal
from dicepress.language.analysis import Analysis
from dicepress.manuscript.outline.secrets import Secrets, rows_of
from dicepress.model.entry import Entry
from dicepress.model.tables.table import Table
from dicepress.prose.tree import Block, Computed, walk


class Numbered:
    """Tells the entries and blocks of two readings of a project by their order, since names and places change."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.library = analysis, analysis.library
        self.entries = [entry for entry in self.library.entries if entry.listed]
        nodes = walk(block for entry in self.entries for block in entry.prose())
        self.parts = [*self.entries, *(node for node in nodes if isinstance(node, Block | Computed))]
        self.number: dict[object, int] = {part: index for index, part in enumerate(self.parts)}

    def secrets(self) -> set[Hashable]:
        rows = {
            (self.number[entry], row.position)
            for entry in self.entries
            if isinstance(entry, Table)
            for row in rows_of(entry)
            if row.secret and not row.entry
        }
        hidden = [*Secrets(self.library).blocks, *(entry for entry in self.entries if entry.secret)]
        return {*rows, *map(self.number.get, hidden)}

    def meanings(self) -> Counter[tuple[str, int | None]]:
        mentions = self.analysis.mentions
        return Counter((one.span.file.name, self.number.get(one.target.home)) for one in mentions)

    def results(self) -> Iterator[tuple[str, object]]:
        """All that may hang on a name that is only text, as in `where: title == 'Rat'`; each with its description."""
        for outline in self.analysis.revision.project.outlines:
            yield f"what '{outline.publication.name}' holds", set(map(self.number.get, outline.printed))
        for part in self.parts:
            if isinstance(part, Table):
                yield f"the rows at {part.span.place}", {self.number.get(row.entry) for row in rows_of(part)}
            elif isinstance(part, Computed):
                answer = self.library.answers.get(part)
                yield (
                    f"the value at {part.span.place}",
                    answer if isinstance(answer, int | Fraction) else None,
                )


def prove(before: Numbered, after: Numbered) -> None:
    if _secret_count(before) != _secret_count(after):
        raise Refusal(_ABOUT_SECRETS)
    known = Counter((one.code, one.span.file.name) for one in before.analysis.diagnostics)
    for found in after.analysis.diagnostics:
        known[found.code, found.span.file.name] -= 1
        if known[found.code, found.span.file.name] < 0:
            raise Refusal(f"That name would cause a problem at {found.span.place}: {found.message}.")
    if list(map(_sort_of, before.parts)) != list(map(_sort_of, after.parts)):
        raise Refusal("That name would change how the text is read, as dice in a heading do. Choose another.")
    if before.secrets() != after.secrets():
        raise Refusal(_ABOUT_SECRETS)
    for name, _ in before.meanings() - after.meanings():
        raise Refusal(f"A reference in {name} would then mean something else. Choose another name.")
    for (what, old), (_, new) in zip(before.results(), after.results(), strict=True):
        if old != new and old is not None:
            raise Refusal(
                f"That would change {what}, which goes by the old name in a way that cannot be followed."
            )


_ABOUT_SECRETS = (
    "That would change what players may read. Keep any mark of a secret in the name, and add none."
)


def _secret_count(numbered: Numbered) -> int:
    return len(numbered.secrets())


def _sort_of(part: object) -> object:
    return part.kind if isinstance(part, Entry) else type(part)
