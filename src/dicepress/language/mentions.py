"""Every place that names an entry or a heading: in a reference, a link, a field, a setting or an expression."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from dicepress.diagnostics import SourceFile, Span
from dicepress.dice import syntax
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import BUILT_IN
from dicepress.dice.parser import parse
from dicepress.language.links import addresses_in, decoded
from dicepress.model.entry import Entry, Target
from dicepress.model.library import Library
from dicepress.model.record import Record
from dicepress.model.tables.columns import Column
from dicepress.model.tables.table import Table
from dicepress.prose.tree import Reference
from dicepress.source.files import MARKDOWN
from dicepress.source.names import name_key

Form = Literal["wiki", "link", "field", "word", "quoted"]
"""`[[name]]`, `[label](name)`, a YAML value, and in an expression a bare name or one in quotes."""

_WIKI = re.compile(r"!?\[\[(.*?)(?:\\?\|.*)?\]\]", re.DOTALL)
_TOKEN = re.compile(r"""['‘"](?P<quoted>[^'’"]*)['’"]|\. *\w+|\w+ *=(?!=)|(?P<word>\w+)""")
_KEY = re.compile(r"(\w+)[\"']? *:")
_FENCED_BASE = re.compile(r"(?m)^[ >]*(?:monster|creature|extends): *[\"']?(.*?)[\"']? *$")


@dataclass(frozen=True)
class Mention:
    """`span` holds only the name, or with `is_section` only what follows one #. `kind` is what it must name."""

    span: Span
    target: Target
    form: Form
    is_section: bool = False
    kind: str = ""
    reference: Reference | None = None

    @property
    def written(self) -> str:
        return decoded(self.span.text) if self.form == "link" else " ".join(self.span.text.split())


def mentions_in(
    library: Library, names: dict[tuple[str, Span], str], expressions: list[tuple[str, Span]]
) -> list[Mention]:
    """`names` are those of fields and settings, as a report notes them."""
    found = [*_in_references(library), *_in_links(library)]
    for (name, span), kind in list(names.items()):
        found += _parts(span.find(name), "field", library, kind)
    locals_of = _Locals(library)
    for text, span in expressions:
        found += _in_expression(text, span, library, locals_of)
    # What a variant inherits is read once for each variant.
    once = {(mention.span.file.name, mention.span.start): mention for mention in found}
    return [once[place] for place in sorted(once)]


def entry_named(name: str, form: Form, kind: str, origin: SourceFile, library: Library) -> Entry | None:
    """What a name would mean if it were written in that file. A file of several entries is one page."""
    with suppress(DiceError):
        if form in ("wiki", "link"):
            reference = Reference(name, "", [], origin.whole, is_path=form == "link", embeds=True)
            return library.target(reference).entry
        path = posixpath.normpath(posixpath.join(origin.folder, name.strip("/")))
        return library.files.get(path) or library.find(name, origin, kind)
    return None


def sheet_named(name: str, form: Form, _kind: str, origin: SourceFile, library: Library) -> Entry | None:
    """What stands before the # in the embed of a column."""
    with suppress(DiceError):
        if library.sheets and form in ("wiki", "link"):
            return library.sheets.target(Reference(name, "", [], origin.whole, is_path=form == "link")).entry
    return None


def _in_references(library: Library) -> Iterator[Mention]:
    for reference, target in library.targets.items():
        span = reference.span
        if reference in library.gathered:
            if span.text.lstrip("> ").startswith(("```", "~~~")):
                for base in _FENCED_BASE.finditer(span.file.text, span.start, span.end):
                    yield from _parts(Span(span.file, *base.span(1)), "field", library, "monster")
        elif reference.is_path:
            continue
        elif inside := _WIKI.fullmatch(span.file.text, span.start, span.end):
            yield from _parts(Span(span.file, *inside.span(1)), "wiki", library, "", reference)
        elif span.text.startswith("stats("):
            name = Span(span.file, span.start + len("stats("), span.end).find(reference.name.strip("[]"))
            yield Mention(name, target, "field", kind=target.entry.kind)


def _in_links(library: Library) -> Iterator[Mention]:
    by_file: dict[SourceFile, dict[tuple[str, str], Reference]] = defaultdict(dict)
    for reference in library.targets:
        if reference.is_path:
            by_file[reference.span.file][reference.name, reference.section] = reference
    for file, references in by_file.items():
        for address in addresses_in(file):
            path, _, section = address.text.partition("#")
            if link := references.get((decoded(path), decoded(section))):
                yield from _parts(address, "link", library, "", link)


def _parts(
    address: Span, form: Form, library: Library, kind: str, reference: Reference | None = None
) -> Iterator[Mention]:
    """`page#Outer#Inner` mentions three things."""
    file, read = address.file, decoded if form == "link" else str.strip
    pieces = list(re.compile(r"[^#^\s](?:[^#^]*[^#^\s])?").finditer(file.text, address.start, address.end))
    is_of_column = reference and isinstance(library.targets[reference].entry, Column)
    for piece in pieces:
        name, mark, section = re.sub(r"#?\^", "#^", file.text[address.start : piece.end()]).partition("#")
        target = None
        if reference and piece is pieces[-1]:
            target = library.targets[reference]
        elif mark:
            with suppress(DiceError):
                target = library.target(Reference(read(name), read(section), [], address, form == "link"))
        elif entry := (sheet_named if is_of_column else entry_named)(read(name), form, kind, file, library):
            target = Target(entry)
        if target:
            whole = reference if piece is pieces[-1] else None
            yield Mention(Span(file, *piece.span()), target, form, bool(mark), kind, whole)


class _Locals:
    """Guesses which names in an expression are fields, inputs or steps, and so mean no entry."""

    def __init__(self, library: Library) -> None:
        self._by_file: dict[str, list[Entry]] = defaultdict(list)
        for entry in library.written:
            self._by_file[entry.span.file.name].append(entry)
        self._fields = [name for kind in library.kinds for name in kind.fields]
        choices = (one for kind in library.kinds for field in kind.fields.values() for one in field.choices)
        rows = (row for entry in library.entries if isinstance(entry, Table) for row in entry.written_rows)
        self.texts = {*map(name_key, choices), *(name_key(row.label) for row in rows)}
        """What text in quotes may be compared with, other than an entry."""

    def at(self, span: Span) -> set[str]:
        owner = next((entry for entry in self._by_file[span.file.name] if entry.span.encloses(span)), None)
        text = owner.span.text if owner else span.file.text
        if span.file.name.lower().endswith(MARKDOWN):
            # Only front matter and fenced blocks declare names, and only for themselves.
            blocks = re.finditer(r"(?ms)^(```|~~~|---).*?^\1", span.file.text)
            text = "".join(block[0] for block in blocks if block.start() <= span.start < block.end())
        names = [*_KEY.findall(text), *(owner.field_names() if owner else ()), "it"]
        # These are asked of the entries that they choose, or that are of their kind.
        is_about_others = not owner or (isinstance(owner, Table) and owner.draw)
        return set(map(name_key, [*names, *(self._fields if is_about_others else ())]))


def _in_expression(text: str, span: Span, library: Library, locals_of: _Locals) -> Iterator[Mention]:
    try:
        parts = list(syntax.parts(parse(text)))
    except DiceError:
        return
    kinds: dict[tuple[str, object], str] = {}
    for part in reversed(parts):
        match part:
            case syntax.Name(name):
                kinds["word", name] = ""
            case syntax.Literal(str() as name) if name_key(name) not in locals_of.texts:
                kinds["quoted", name] = ""
            case syntax.Call("roll" | "lookup", (syntax.Name(name), *_)):
                kinds["word", name] = "table"
            case syntax.Call("roll" | "lookup", (syntax.Literal(name), *_)):
                kinds["quoted", name] = "table"
            case syntax.Call("entries", (syntax.Name(name) | syntax.Literal(name), *_)):
                kinds.pop(("word", name), kinds.pop(("quoted", name), ""))
            case syntax.Call(name) if name not in BUILT_IN:
                kinds["word", name] = "procedure"
    local, done = locals_of.at(span) if kinds else set(), span.start
    for token in _TOKEN.finditer(text) if kinds else ():
        form: Form = "quoted" if token["quoted"] else "word"
        name = token[form] or token[0]
        # YAML's quotes and folding make the text differ from what was typed, but its words come in order.
        rest = Span(span.file, done, span.end)
        if (here := rest.find(name)) is rest:
            continue
        done, kind = here.end, kinds.get((form, name))
        if kind is None or (form == "word" and not kind and name_key(name) in local):
            continue
        entry = entry_named(name, form, kind, span.file, library)
        if entry and (form == "word" or kind or isinstance(entry, Record)):
            yield Mention(here, Target(entry), form, kind=kind)
