"""Remembers what dice work came to, by its expressions and by every name that it looked up.

An entry that was looked up counts with all that an expression can reach from it with no further lookup: its fields,
rows and steps, and the entries that those hold. Its text and its place in the file do not count.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import TypeVar

from dicepress.diagnostics import SourceFile, Span
from dicepress.dice.errors import DiceError
from dicepress.dice.procedure import Runnable
from dicepress.dice.syntax import Expr
from dicepress.dice.values import Chance, Value
from dicepress.model.catalogue import Catalogue, FolderScope
from dicepress.model.entry import Entry, Fields, Words
from dicepress.prose.marks import Marks
from dicepress.prose.tree import Block, Styled
from dicepress.source.cache import Cache, digest
from dicepress.source.memo import Memo, Question

T = TypeVar("T")
_PLAIN_TYPES = (type(None), bool, int, float, str, Fraction, Chance, range)
_NOT_FOR_DICE = {"body", "heading", "block", "note", "rules", "spans", "draw", "values", "written_rows"}
"""Attributes of an entry that no expression sees, or sees only through `Entry.field`. Any other attribute counts."""


def is_plain(value: Value) -> bool:
    """Whether a value means the same in another run. An entry or a row belongs to the run that loaded it."""
    return all(map(is_plain, value)) if isinstance(value, tuple) else type(value) in _PLAIN_TYPES


class DiceMemo:
    """Make one only when every entry of the catalogue has been filled in."""

    def __init__(self, catalogue: Catalogue, cache: Cache) -> None:
        self._catalogue, self._cache = catalogue, cache
        self._memo = Memo(cache, self._answer)
        self._summaries: dict[Entry, tuple[str, list[Entry]]] = {}

    def recall(
        self, subject: object, work: Callable[[], T], can_keep: Callable[[T], bool] = lambda _: True
    ) -> T:
        """`subject` holds all that `work` starts from: a word for the kind of work, its expressions and their scope."""
        if not self._cache.folder:
            return work()
        return self._memo.recall(self._fingerprint(subject), work, can_keep)

    def _answer(self, question: Question) -> str:
        asks, name, origin_name, kind = question
        origin = self._files.get(origin_name) or SourceFile(origin_name)
        if asks == "of_kind":
            return self._fingerprint(_outcome(partial(self._catalogue.of_kind, kind, origin)))
        return self._fingerprint(_outcome(partial(self._catalogue.find, name, origin, kind)))

    @cached_property
    def _files(self) -> dict[str, SourceFile]:
        return {entry.span.file.name: entry.span.file for entry in self._catalogue.entries}

    def _fingerprint(self, value: object) -> str:
        """Entries may hold one another in a circle, so each that can be reached is summed up once."""
        held: list[Entry] = []
        digests = [_spelt(value, held)]
        seen: set[Entry] = set()
        while held:
            entry = held.pop()
            if entry not in seen:
                seen.add(entry)
                summary, further = self._summary(entry)
                digests.append(summary)
                held += further
        return digest(*digests)

    def _summary(self, entry: Entry) -> tuple[str, list[Entry]]:
        """The digest of one entry, and the other entries that it holds."""
        if entry not in self._summaries:
            held: list[Entry] = []
            self._summaries[entry] = (digest(_spelt(_readable(entry), held)), held)
        return self._summaries[entry]


def _readable(entry: Entry) -> list[object]:
    """What an entry works out once and keeps makes no lookups the second time, so it must count by its value."""
    worked_out = [(name, _outcome(partial(entry.field, name))) for name in entry.field_names()]
    procedure = _outcome(entry.procedure) if isinstance(entry, Runnable) else None
    attributes = [
        getattr(entry, name, None) for name in _attributes(type(entry)) if name not in _NOT_FOR_DICE
    ]
    return [type(entry).__name__, worked_out, procedure, attributes]


def _outcome(ask: Callable[[], object]) -> object:
    try:
        return ask()
    except DiceError as error:
        return ["failed", type(error).__name__, error.code]


@cache
def _attributes(holder: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(holder) if not field.name.startswith("_"))


@cache
def _is_tree(holder: type) -> bool:
    """Whether it is a node of an expression or of prose. Most values are, and the tests for the others are slow."""
    return issubclass(holder, Expr | Block | Styled)


def _spelt(value: object, held: list[Entry]) -> str:
    """A value spelt out without its spans. Entries are only named, and added to `held`."""
    holder: type = type(value)
    parts: list[object]
    match value:
        case _ if holder in (str, range, float, type(None)):
            return repr(value)
        case _ if _is_tree(holder):
            parts = [getattr(value, name) for name in _attributes(holder)]
        case _ if holder in _PLAIN_TYPES and isinstance(value, int | Fraction):
            # Python refuses to write a very long number in decimal.
            return f"{holder.__name__} {value.numerator:x}/{value.denominator:x}"
        case list() | tuple():
            parts = list(value)
        case Span() | SourceFile():
            parts = []
        case Entry():
            held.append(value)
            parts = [value.span.file.name, value.kind, value.id]
        case FolderScope():
            parts = [value.origin.name, value.entry]
        case Words():
            parts = [str(value), value.blocks]
        case Marks():
            parts = [value.written]
        case Fields():
            parts = [value.values]
        case Mapping():
            parts = list(value.items())
        case set() | frozenset():
            parts = sorted(value, key=repr)
        case _ if is_dataclass(value):
            parts = [getattr(value, name, None) for name in _attributes(holder)]
        case _:
            # An object's default repr holds its address, so work that reaches something unforeseen is done again.
            parts = [repr(value)]
    return f"{holder.__name__}({','.join([_spelt(part, held) for part in parts])})"
