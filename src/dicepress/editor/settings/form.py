"""The form: a field for each option, with the control that its schema calls for."""

from typing import Any

from dicepress.diagnostics import Span, listing
from dicepress.editor.settings.choices import Choices, hex_of, words_for
from dicepress.editor.settings.scope import Scope, as_group, branches, is_flag, truth_of
from dicepress.editor.settings.settings_files import Json, SettingsFiles, group_of, items_of
from dicepress.editor.settings.yaml_places import Path
from dicepress.editor.settings.yaml_text import YamlText
from dicepress.editor.settings.yaml_values import Value, on_one_line
from dicepress.formats.registry import FORMATS
from dicepress.publication.options import UNREAD, Option, Schema, title_of
from dicepress.publication.settings import PUBLICATIONS
from dicepress.publication.shared import INHERITED

_LISTS = ("several", "lines")
_NEW_COLOUR = "#808080"
_OF_PROJECT = {option.name for option in INHERITED}


def form(files: SettingsFiles, file: str, publication: str, in_view: str) -> Json:
    """That of a publication, or else of the project in `file`, with the paper of the publication in view."""
    names = {name: list(files.names(name).values()) for name in files.texts}
    homes = {one: name for name, listed in names.items() for one in listed}
    publication = publication if publication in homes else ""
    file = homes.get(publication) or (file if file in names else homes.get(in_view, next(iter(names))))
    scope, fault = Scope(files, file, publication), files.texts[file].fault
    fields = [] if fault else _Fields(scope).all()
    if fields and not publication and names[file]:
        near = _Fields(Scope(files, file, in_view if in_view in names[file] else names[file][0]))
        after = next(index for index, field in enumerate(fields, 1) if field["control"] == "theme")
        fields[after:after] = near.paper()
    return {
        "file": file,
        "publication": publication,
        "about": scope.format.help if scope.format else "",
        "place": _place(scope.text, scope.path),
        "publications": names,
        "formats": [{"value": one.name, "label": one.title, "help": one.help} for one in FORMATS.all],
        "fault": fault.as_json() if fault else None,
        "fields": fields,
    }


class _Fields:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.choices = scope, Choices(scope)

    def all(self) -> list[Json]:
        scope = self.scope
        options = [
            one for one in scope.options if one.shown != "if set" or scope.effective(one.name) is not None
        ]
        if scope.publication:
            options.sort(key=lambda option: option.name in _OF_PROJECT)
        known = {PUBLICATIONS.name, *(option.name for option in scope.options)}
        strangers = [
            Option(name, UNREAD, None, "dicepress has no such setting here.", name, "first")
            for name in scope.own
            if name not in known
        ]
        return [self._setting(option) for option in (*options, *strangers)]

    def paper(self) -> list[Json]:
        return [
            self._setting(one.changed(title=f"{one.schema['title']} of “{self.scope.publication}”"))
            for one in self.scope.options
            if one.schema.get("format") == "paper"
        ]

    def _setting(self, option: Option[Any]) -> Json:
        scope, name, schema = self.scope, option.name, option.schema
        own, (base, inherited) = scope.own.get(name), scope.inherited(name)
        source = f"“{base}”" if base else "the project"
        shapes = branches(schema)
        is_group = any(shape.get("type") == "object" for shape in shapes)
        can_be_group = (
            own in (None, "") or isinstance(own, dict) or (len(shapes) > 1 and not isinstance(own, list))
        )
        if is_group and can_be_group:
            field = self._group(option, own, inherited, source)
        else:
            field = self._field([name], schema, own, inherited, source, option.unset)
        # What a publication would take from the project is seldom changed for it alone.
        is_seldom = bool(scope.publication) and name in _OF_PROJECT and own is None
        field["isEveryday"] = option.shown != "under more" and not is_seldom
        if not scope.publication and (others := self._with_their_own(name)):
            field["help"] += f" It does not apply to {listing(others)}, where another is set."
        return field

    def _with_their_own(self, name: str) -> list[str]:
        written = self.scope.files.publications(self.scope.text.name)
        return [f"“{one}”" for one, settings in written.items() if name in group_of(settings)]

    def _group(self, option: Option[Any], own: Value, inherited: Value, source: str) -> Json:
        """A field for each part; and if the whole may be `false`, as a cover may, a choice of that."""
        name, schema = option.name, option.schema
        group = next(shape for shape in branches(schema) if shape.get("type") == "object")
        flag = next(filter(is_flag, branches(schema)), {})
        is_on, was_on = (one if one in (None, "") else truth_of(one) is not False for one in (own, inherited))
        head = {key: schema[key] for key in ("title", "description")} | flag
        field = self._field([name], head, is_on, was_on if flag else None, source, option.unset)
        mine, theirs = as_group(own, schema), as_group(inherited, schema) if own is None else {}
        return (
            field
            | {"control": "choice" if flag else "group"}
            | self._parts([name], group, mine, theirs, source)
        )

    def _parts(
        self, path: list[str], group: Schema, mine: dict[str, Value], theirs: dict[str, Value], source: str
    ) -> Json:
        """A part that is itself a group, such as one of the `elements`, is offered, and is shown once it is added."""
        known = {key: {"title": title_of(key)} | part for key, part in group.get("properties", {}).items()}
        others, written = group.get("additionalProperties") or {}, theirs | mine
        offered = {key: part for key, part in known.items() if _is_group(part) and key not in written}
        parts = known | {key: {"title": key} | others for key in written if key not in known}
        new = {} if offered or _is_group(others) else _NEW_COLOUR if others.get("format") == "colour" else ""
        return {
            "newPart": new if others or offered else None,
            "offeredParts": [
                {"value": key, "label": f"{part['title']}: {part['description']}"}
                for key, part in offered.items()
            ],
            "parts": [
                self._part([*path, key], part, mine.get(key), theirs.get(key), source)
                for key, part in parts.items()
                if key not in offered
            ],
        }

    def _part(self, path: list[str], schema: Schema, own: Value, inherited: Value, source: str) -> Json:
        field = self._field(path, schema, own, inherited, source, "")
        if _is_group(schema) and (own in (None, "") or isinstance(own, dict)):
            parts = self._parts(path, schema, group_of(own), group_of(inherited), source)
            return field | {"control": "group", "value": None} | parts
        return field

    def _field(
        self, path: list[str], schema: Schema, own: Value, inherited: Value, source: str, unset: str
    ) -> Json:
        shape = branches(schema)[-1]
        control = _control(shape)
        choices = self.choices.of(
            path[-1], shape.get("items", shape) if "enum" in shape.get("items", {}) else shape
        )
        usual, origin = schema.get("default"), "default"
        if inherited not in (None, ""):
            usual, origin = inherited, f"from {source}"
        elif (of_theme := self.choices.of_theme(path)) is not None:
            usual, origin = of_theme, "from the theme"
        value, usual = (_fitted(one, control, schema, choices) for one in (own, usual))
        if not _can_show(value, control):
            control = "source"
        elif control == "text" and "\n" in f"{value}{usual}":
            control = "prose"
        label = next((one["label"] for one in choices if one["value"] == usual), None)
        return {
            "path": path,
            "publication": self.scope.publication,
            "title": schema.get("title", ""),
            "help": schema.get("description", ""),
            "control": control,
            "isNumber": shape.get("type") == "integer",
            "choices": choices,
            "takesOthers": "examples" in shape,
            "value": on_one_line(own) if control == "source" and value is not None else value,
            "isSet": own is not None,
            "usual": usual,
            "usualWords": unset if usual is None else label or words_for(usual),
            "origin": origin,
            "swatch": hex_of(str(usual if value is None else value)) if control == "colour" else "",
            "place": _place(self.scope.text, [*self.scope.path, *path]),
        }


def _is_group(schema: Schema) -> bool:
    return schema.get("type") == "object"


def _control(shape: Schema) -> str:
    kind, types = shape.get("format"), items_of(shape.get("type"))
    if "array" in types:
        return "several" if kind == "publication" or "enum" in shape["items"] else "lines"
    if kind in ("prose", "picture", "colour", "theme"):
        return str(kind)
    if kind or "enum" in shape or "examples" in shape:
        return "choice"
    return "text" if types and "object" not in types else "source"


def _fitted(value: Value, control: str, schema: Schema, choices: list[Json]) -> Value:
    """As its control shows it: `Yes` is true, and `A5` is the choice `a5`."""
    if value in (None, ""):
        return None
    if any(map(is_flag, branches(schema))):
        value = truth_of(value)
    elif control == "choice" and value is False:
        value = "off"
    if control in _LISTS:
        return None if value is True else [] if value is False else items_of(value)
    alike = (one["value"] for one in choices if str(one["value"]).lower() == str(value).lower())
    return next(alike, value)


def _can_show(value: Value, control: str) -> bool:
    if control in _LISTS:
        return not any(isinstance(item, list | dict) or "\n" in str(item) for item in value or [])
    return not isinstance(value, list | dict)


def _place(text: YamlText, path: Path) -> Json | None:
    """From its name to the end of its value, as lines and columns."""
    member = text.places.find(path)
    if not member or not path:
        return None
    start, end = (Span(text.file, place, place) for place in (member.start, member.end))
    return {"from": [start.line, start.column], "to": [end.line, end.column]}
