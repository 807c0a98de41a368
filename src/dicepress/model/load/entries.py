"""Turns drafts into entries: first their names, so that any entry can refer to any other, then the rest."""

from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches

from dicepress.codes import Severity
from dicepress.diagnostics import choose_from, did_you_mean
from dicepress.model.art import icon_named, image_named, is_icon_column, is_image_column
from dicepress.model.catalogue import BUILT_IN_KINDS, Catalogue
from dicepress.model.entry import Entry
from dicepress.model.expression import reporting
from dicepress.model.load.drafts import Draft, inherit, titled_body
from dicepress.model.load.secret_fields import hide_secret_fields
from dicepress.model.load.secret_places import SecretPlaces
from dicepress.model.procedures import PROCEDURE_KEYS, ProcedureEntry, fill_procedure
from dicepress.model.record import FieldReader, Record, inferred
from dicepress.model.rules import RULE_KEYS, read_rule, read_rules
from dicepress.model.secrecy import has_secret_title, is_for_players, is_marked, marker_keys, markers_in
from dicepress.model.tables.from_markdown import tables_in
from dicepress.model.tables.from_yaml import TABLE_KEYS, fill_table
from dicepress.model.tables.grids import tidied
from dicepress.model.tables.table import Table
from dicepress.prose.blocks.rules import parse_markdown
from dicepress.source.names import name_key
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader

_SLIP = 0.88
_UNINHERITED_KEYS = ("id", "title", "name", "aliases", "retired", "extends")
_INHERITED_KEYS = ("kind", "audience", "allow", "text", "rules", "governs", "mark", "indexed", "tags")
COMMON_KEYS = (*_UNINHERITED_KEYS, *_INHERITED_KEYS)
_PAGE_KEYS = ("columns", "accent", "opener", "background", "drop_cap", "tab", "landscape")
LAYOUT_KEYS = (*_PAGE_KEYS, "colours", "colors", "fonts", "type_size", "style")
_CLASSES: dict[str, type[Entry]] = {"page": Entry, "rule": Entry, "table": Table, "procedure": ProcedureEntry}


@dataclass
class EntryMaker:
    catalogue: Catalogue
    reader: Reader
    is_project: bool
    places: SecretPlaces
    drafts: dict[Entry, Draft] = field(default_factory=dict)

    def name_all(self, drafts: list[Draft]) -> list[Entry]:
        """A variant takes its kind from its base, so `extends` is followed among stand-ins first."""
        stand_ins = Catalogue(unread=self.catalogue.unread)
        by_stand_in = {self._named(Entry, draft): draft for draft in drafts}
        for stand_in in by_stand_in:
            stand_ins.add(stand_in)
        bases = {draft: self._base(draft, stand_ins, by_stand_in) for draft in drafts}
        merged = {draft: self._inherited(draft, bases) for draft in drafts}
        made: dict[Draft, Entry] = {}
        for draft in drafts:
            draft.mapping = merged[draft]
            entry = made[draft] = self._named(_CLASSES.get(self._kind_of(draft), Record), draft)
            self.drafts[entry] = draft
            self.catalogue.add(entry)
        self.places.learn_from(drafts)
        for draft, entry in made.items():
            if (base := bases[draft]) and isinstance(entry, Record):
                entry.base = made[base]
        return list(made.values())

    def fill(self, entry: Entry) -> None:
        draft, reader = self.drafts[entry], self.reader
        mapping = self.catalogue.written[entry] = draft.mapping
        kind_keys: Collection[str] = ()
        if isinstance(entry, Table):
            kind_keys = TABLE_KEYS
            fill_table(entry, mapping, reader)
        elif isinstance(entry, ProcedureEntry):
            kind_keys = PROCEDURE_KEYS
            fill_procedure(entry, mapping, reader)
            self._read_makes(entry, mapping)
        elif isinstance(entry, Record):
            kind_keys = self._fill_record(entry, mapping)
        elif entry.kind == "rule":
            kind_keys = RULE_KEYS
            entry.rules += filter(None, [read_rule(mapping, reader)])
        markers = self._read_audience(entry, draft, kind_keys)
        has_empty_kind = not mapping.get("kind") and any(key.text == "kind" for key, _ in mapping.pairs)
        if has_empty_kind and draft.text is None:
            hint = choose_from("", self.catalogue.kind_names())
            reader.report.add("missing-field", mapping.key_span("kind"), "`kind:` has nothing after it", hint)
        elif entry.kind != "page" or draft.text is None:
            # A page's front matter is spared, since it may hold anything that another tool wants.
            reader.mapping(mapping, (*kind_keys, *COMMON_KEYS, *_PAGE_KEYS, "icon", "image", *markers))
        self._fill_art(entry, mapping)
        self._fill_common(entry, draft, mapping.without(kind_keys))

    def _fill_art(self, entry: Entry, mapping: Mapping) -> None:
        """A field that the entry's kind declares keeps its meaning; any other stays for expressions, unprinted."""
        record = entry if isinstance(entry, Record) else None
        for key, node in mapping.pairs:
            if isinstance(entry, Record) and key.text in entry.declared_keys:
                continue
            text = node.text if isinstance(node, Scalar) else node.span.text
            is_image = is_image_column(key.text) and (record or key.text == "image")
            if is_image and not entry.image and (image := image_named(text, node.span)):
                entry.image = image
            elif is_icon_column(key.text) and (icon := icon_named(text, node.span)):
                entry.icon = icon
            else:
                continue
            if record:
                record.hide(key.text)

    def _read_audience(self, entry: Entry, draft: Draft, kind_keys: Collection[str]) -> list[str]:
        """Returns the keys that marked it, which are then no unknown fields."""
        fields = draft.mapping.without(entry.declared_keys if isinstance(entry, Record) else kind_keys)
        report = self.reader.report
        says_players = is_for_players(fields)
        entry.is_for_players = says_players or entry.span.file.stated_as == "public"
        entry.secret = is_marked(fields, entry.span, report, draft.markers)
        entry.secret |= self.places.hides(entry, says_players, draft.bases) or draft.is_in_doubt
        if not entry.secret and not says_players and draft.mapping.get("title"):
            entry.secret = has_secret_title(entry.title, draft.mapping.key_span("title"), entry.span, report)
        for key, _ in markers_in(fields):
            if isinstance(entry, Record) and key.text != "tags":
                entry.hide(key.text)
        return marker_keys(fields)

    def _fill_common(self, entry: Entry, draft: Draft, common: Mapping) -> None:
        reader = self.reader
        entry.heading, entry.body = draft.heading, draft.body or []
        entry.layout = Mapping([pair for pair in common.pairs if pair[0].text in LAYOUT_KEYS], common.span)
        if not entry.body and (text := reader.scalar(common.get("text"))):
            entry.body = parse_markdown(text.text, text.span, reader.report)
        entry.body = tidied(entry.body, reader.report, entry.secret)
        if isinstance(entry, Record):
            hide_secret_fields(entry, draft.mapping, reader.report)
        entry.mark = reader.text(common.get("mark"))
        entry.indexed = reader.boolean(common.get("indexed")) is not False
        entry.governs = reader.text(common.get("governs"))
        entry.rules += read_rules(common.get("rules"), reader)
        for code in reader.scalars(common.get("allow")):
            reader.report.waive(code.text, entry.span, code.span)
        for table in tables_in(entry, reader.report):
            self.catalogue.add(table)

    def _named(self, make: type[Entry], draft: Draft) -> Entry:
        entry = make(draft.id, self._kind_of(draft), draft.title, draft.span)
        entry.aliases = self.reader.texts(draft.mapping.get("aliases"))
        entry.retired = self.reader.scalars(draft.mapping.get("retired"))
        return entry

    def _kind_of(self, draft: Draft) -> str:
        """In a Markdown file, `kind: table` with no rows only says that the page holds a table."""
        has_rows = draft.mapping.get("rows") is not None
        kind = self.reader.text(draft.mapping.get("kind"), "table" if has_rows and not draft.text else "page")
        kind = kind.lower() if kind.lower() in BUILT_IN_KINDS else kind
        return "page" if kind == "table" and draft.text and not has_rows else kind

    def _base(self, draft: Draft, stand_ins: Catalogue, drafts: dict[Entry, Draft]) -> Draft | None:
        if name := self.reader.scalar(draft.mapping.get("extends")):
            self.reader.report.names[_bare(name), name.span] = ""
            with reporting(name.span, self.reader.report):
                return drafts[stand_ins.find(_bare(name), name.span.file)]
        return None

    def _inherited(self, draft: Draft, bases: dict[Draft, Draft | None]) -> Mapping:
        mapping, line = draft.mapping, [draft]
        while base := bases[line[-1]]:
            if base in line:
                circle = " → ".join(link.id for link in [*line, base])
                span, hint = draft.mapping.key_span("extends"), "remove `extends:` from the original"
                self.reader.report.add("circular-reference", span, f"these extend each other: {circle}", hint)
                break
            line.append(base)
            draft.bases.append(base.span)
            mapping = inherit(mapping, base.mapping, _UNINHERITED_KEYS)
            if not mapping.get("audience"):
                draft.markers = [*draft.markers, *base.markers]
            if not draft.body and not mapping.get("text") and base.text:
                # Parsed again, so that its computed values read the variant's fields.
                blocks = parse_markdown(
                    base.text.text, base.text, self.reader.report, self.catalogue.line_breaks
                )
                draft.body = titled_body(blocks, base.title, base.text.file)[1]
        return mapping

    def _fill_record(self, entry: Record, mapping: Mapping) -> tuple[str, ...]:
        kind = entry.declared = self.catalogue.kind(entry.kind, entry.span.file)
        if kind:
            entry.kind, entry.fields = kind.name, kind.fields
        else:
            self._report_kind(mapping.get("kind") or mapping, entry.kind)
        if not kind or kind.is_open:
            declared = entry.fields
            # A name that all but matches a declared one is still reported as a slip.
            extra = {
                key.text: inferred(key.text, node)
                for key, node in mapping.pairs
                if key.text not in (*COMMON_KEYS, *declared)
                and not get_close_matches(key.text.lower(), declared, cutoff=_SLIP)
            }
            entry.fields = declared | extra
        entry.spans = {key.text: key.span.to(node.span) for key, node in mapping.pairs}
        entry.values = FieldReader(entry, self.reader, self._resolve).read_all(entry.fields, mapping)
        return tuple(name for name, declared in entry.fields.items() if declared.type != "derived")

    def _read_makes(self, entry: ProcedureEntry, mapping: Mapping) -> None:
        if makes := self.reader.scalar(mapping.get("makes")):
            entry.makes = self.catalogue.kind(makes.text, entry.span.file)
            if not entry.makes:
                self._report_kind(makes, makes.text)

    def _report_kind(self, node: Node, name: str) -> None:
        hint = did_you_mean(name, self.catalogue.kind_names()) or f"declare its fields in kinds/{name}.yaml"
        severity: Severity | None = None if self.is_project else "warning"
        self.reader.report.add("unknown-kind", node.span, f"there is no kind called '{name}'", hint, severity)

    def _resolve(self, name: Scalar, kind: str) -> Entry | None:
        kind = self.reader.report.names[_bare(name), name.span] = "" if name_key(kind) == "any" else kind
        with reporting(name.span, self.reader.report):
            return self.catalogue.find(_bare(name), name.span.file, kind)
        return None


def _bare(name: Scalar) -> str:
    """A field may name an entry as `id` or as `[[id]]`."""
    return name.text.strip().removeprefix("[[").removesuffix("]]").partition("|")[0]
