"""What may be written at a place in YAML, as a piece of JSON Schema.

As in the settings' own schema, `format` says which of the project's names a value is one of.
"""

from collections.abc import Iterable
from typing import Any

from dicepress.codes import MEANINGS
from dicepress.diagnostics import Report, SourceFile
from dicepress.formats.registry import FORMATS
from dicepress.language.advice.yaml_place import YamlPlace
from dicepress.language.mentions import entry_named
from dicepress.manuscript.outline.contents import ITEM_KEYS
from dicepress.model.forms import FORM_KEYS
from dicepress.model.kinds import FIELD_KEYS, KIND_KEYS, SIMPLE_TYPES, Field
from dicepress.model.library import Library
from dicepress.model.load.entries import COMMON_KEYS, LAYOUT_KEYS
from dicepress.model.procedures import PROCEDURE_KEYS
from dicepress.model.rules import RULE_KEYS
from dicepress.model.tables.from_yaml import TABLE_KEYS
from dicepress.publication.chapter_settings import CHAPTER_KEYS
from dicepress.publication.options import Option, Schema
from dicepress.publication.settings import CHECKS, PROJECT_OPTIONS, PUBLICATIONS
from dicepress.source.files import is_kind, is_settings
from dicepress.source.nodes import Mapping
from dicepress.source.reader import Reader

_FLAG: Schema = {"enum": [True, False]}
_BUILT_IN_KEYS = {"table": TABLE_KEYS, "procedure": PROCEDURE_KEYS, "rule": RULE_KEYS}


def _each(keys: str, schema: Schema) -> dict[str, Schema]:
    return dict.fromkeys(keys.split(), schema)


_BY_KEY: dict[str, Schema] = {
    **_each("kind makes ref", {"format": "kind"}),
    **_each("image emblem opener background", {"format": "picture"}),
    **_each("indexed drop_cap landscape odds wide optional hidden open", _FLAG),
    "icon": {"format": "icon"},
    "audience": {"enum": ["players", "referee"]},
    "allow": {"items": {"enum": list(MEANINGS)}},
    "extends": {"format": "entry"},
}
"""These mean the same wherever they stand."""


def _group(keys: Iterable[str]) -> Schema:
    return {"properties": {key: _BY_KEY.get(key, {}) for key in keys}}


def _explained(helps: dict[str, str]) -> dict[str, Schema]:
    return {key: _BY_KEY.get(key, {}) | {"description": help} for key, help in helps.items()}


_BY_KEY["rules"] = {"properties": _explained(RULE_KEYS)}
_BY_KEY["form"] = {"properties": _explained(FORM_KEYS)}
_CONTENTS: Schema = {"format": "chapter", "properties": _explained(ITEM_KEYS)}
_CONTENTS["properties"]["contents"] = _CONTENTS
_IN_SETTINGS: dict[str, Schema] = {
    **_each("contents panels", _CONTENTS),
    **_each("credits back inside_front inside_back", {"format": "chapter"}),
    "extends": {"format": "publication"},
    **_each("exclude secret public include spot_art", {"format": "path"}),
}
"""What the settings' own schema does not say."""


def schema_at(place: YamlPlace, keys: tuple[str, ...], file: SourceFile, library: Library) -> Schema:
    """That of the value which `keys` lead to. They are those of `place`, or the first few."""
    if is_settings(file.name):
        schema = _of_settings(place)
    elif is_kind(file.name):
        schema = _of_kinds()
    else:
        schema = _of_entries(place, file, library)
    for key in keys:
        others = schema.get("additionalProperties")
        schema = keys_in(schema).get(key, others if isinstance(others, dict) else {})
    return schema


def _shapes(schema: Schema) -> list[Schema]:
    """Itself, each form that it may take, and the items of those that are lists."""
    inner = [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    return [schema, *(shape for part in inner for shape in _shapes(part))]


def keys_in(schema: Schema) -> dict[str, Schema]:
    return {key: inner for shape in _shapes(schema) for key, inner in shape.get("properties", {}).items()}


def names_in(schema: Schema) -> str:
    return next((shape["format"] for shape in _shapes(schema) if "format" in shape), "")


def may_start_below(schema: Schema) -> bool:
    """Whether it may be a list or a group, which starts on the line below its key."""
    return any("items" in shape or "properties" in shape for shape in _shapes(schema))


def choices_in(schema: Schema) -> list[str]:
    own = [one for shape in _shapes(schema) for one in (*shape.get("enum", ()), *shape.get("examples", ()))]
    if any(choice is True for choice in own):
        own = [choice for choice in own if choice not in ("yes", "no", "on", "off")]
    words = (str(choice).lower() if isinstance(choice, bool) else str(choice) for choice in own)
    return list(dict.fromkeys(words))


def _text(group: Mapping, key: str) -> str:
    return Reader(Report()).text(group.get(key))


def _of_options(options: Iterable[Option[Any]]) -> dict[str, Schema]:
    return {
        one.name: one.type.schema | _IN_SETTINGS.get(one.name, {}) | {"description": one.help}
        for one in options
    }


def _of_settings(place: YamlPlace) -> Schema:
    chosen = ""
    if place.keys[:1] == (PUBLICATIONS.name,) and len(place.groups) > 2:
        publications, group = place.groups[1:3]
        for _ in publications.pairs:
            chosen, base = chosen or _text(group, "format"), publications.get(_text(group, "extends"))
            group = base if isinstance(base, Mapping) else group
    options = [option for format in FORMATS.all if format.name == chosen for option in format.all_options]
    publication = {
        "format": {"enum": list(FORMATS.names), "description": "What to make."},
        "extends": _IN_SETTINGS["extends"],
        **_of_options(options),
    }
    project = _of_options(PROJECT_OPTIONS)
    project[PUBLICATIONS.name]["additionalProperties"] = {"properties": publication}
    checks = project[CHECKS.name]
    checks["properties"] = {
        code: one | {"description": MEANINGS[code]} for code, one in keys_in(checks).items()
    }
    return {"properties": project}


def _of_kinds() -> Schema:
    field: Schema = {"enum": SIMPLE_TYPES, **_group(FIELD_KEYS)}
    fields = {"additionalProperties": field}
    field["properties"] |= {"type": {"enum": SIMPLE_TYPES}, "list": field, "record": fields}
    kind = _group(KIND_KEYS)
    kind["properties"]["fields"] = fields
    return kind


def _of_entries(place: YamlPlace, file: SourceFile, library: Library) -> Schema:
    """An entry's kind is its own, that of its list, or that of the entry which it extends."""
    name = ""
    for key, group in zip(place.keys, place.groups, strict=True):
        base = entry_named(_text(group, "extends").strip("[]"), "field", "", file, library)
        name = _text(group, "kind") or name or (base.kind if base else "table" if group.get("rows") else "")
        if key != "entries":
            break
    kind = library.kind(name, file)
    own = _explained(_BUILT_IN_KEYS.get(name, {}))
    entry = _group([*own, *COMMON_KEYS, "icon", "image", *LAYOUT_KEYS])
    entry["properties"] |= _explained(CHAPTER_KEYS) | own
    entry["properties"] = _of_fields(kind.fields if kind else {}) | {
        key: schema for key, schema in entry["properties"].items() if not kind or key not in kind.fields
    }
    entry["properties"]["entries"] = entry
    return entry


def _of_fields(fields: dict[str, Field]) -> dict[str, Schema]:
    return {name: _of_field(field) for name, field in fields.items() if field.type != "derived"}


def _of_field(field: Field) -> Schema:
    inner = field.item or field
    what = f"{inner.kind}" if inner.type == "ref" else inner.type
    what += f", {inner.bounds.start} to {inner.bounds.stop - 1}" if inner.bounds is not None else ""
    is_needed = not field.optional and field.default is None
    schema: Schema = {
        "description": f"{field.label}: {'list of ' * bool(field.item)}{what}{' (required)' * is_needed}"
    }
    by_type: dict[str, Schema] = {
        "choice": {"enum": inner.choices},
        "boolean": _FLAG,
        "ref": {"format": "entry", "kind": "" if inner.kind == "any" else inner.kind},
        "record": {"properties": _of_fields(inner.fields)},
    }
    return schema | by_type.get(inner.type, {}) | ({"items": {}} if field.item else {})
