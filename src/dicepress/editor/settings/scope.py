"""Scope: the settings of a project or of one publication, and where each one that is not set comes from."""

from typing import Any

from dicepress.diagnostics import Refusal
from dicepress.editor.settings.settings_files import SettingsFiles, group_of
from dicepress.editor.settings.yaml_values import Value
from dicepress.formats.registry import FORMATS
from dicepress.publication.options import Option, Schema
from dicepress.publication.schema import format_option
from dicepress.publication.settings import PROJECT_OPTIONS, PUBLICATIONS
from dicepress.publication.shared import EXTENDS, INHERITED
from dicepress.source.files import IMAGE_SUFFIXES


class Scope:
    def __init__(self, files: SettingsFiles, file: str, publication: str) -> None:
        self.files, self.publication, self.path = files, publication, files.path_to(publication)
        self.text = files.text(files.file_of(publication) if publication else file)
        self.own = self.text.data
        self._bases: list[tuple[str, dict[str, Value]]] = []
        if publication:
            (_, self.own), *self._bases = files.lineage(publication).items()
            self._bases.append(
                ("", {one.name: self.text.data[one.name] for one in INHERITED if one.name in self.text.data})
            )
        chosen = str(self.effective("format")).lower()
        self.format = next((format for format in FORMATS.all if format.name == chosen), None)

    @property
    def options(self) -> list[Option[Any]]:
        if not self.publication:
            return [option for option in PROJECT_OPTIONS if option is not PUBLICATIONS]
        return [format_option(FORMATS.all), *(self.format.all_options if self.format else [EXTENDS])]

    def inherited(self, name: str) -> tuple[str, Value]:
        """The publication that gives it, or none for the project; and the value, if there is one."""
        return next(
            ((base, settings[name]) for base, settings in self._bases if name in settings), ("", None)
        )

    def effective(self, name: str) -> Value:
        return self.own[name] if name in self.own else self.inherited(name)[1]


def branches(schema: Schema) -> list[Schema]:
    """The shapes that a value may take."""
    return (
        [inner for branch in schema["anyOf"] for inner in branches(branch)] if "anyOf" in schema else [schema]
    )


def is_flag(schema: Schema) -> bool:
    return any(choice is True for choice in schema.get("enum", ()))


def truth_of(value: Value) -> Value:
    """True or False for any word that means one; anything else as it is."""
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "none": False}
    return words.get(value.lower(), value) if isinstance(value, str) else value


def as_group(value: Value, schema: Schema) -> dict[str, Value]:
    """Where a group may be written as a lone value, such as `cover: art.png`, that value under its own name."""
    shapes = branches(schema)
    if value in (None, "") or isinstance(value, dict | list) or len(shapes) == 1:
        return group_of(value)
    if any(map(is_flag, shapes)) and isinstance(truth_of(value), bool):
        return {}
    words = str(value).lower().split()
    is_picture = bool(words) and words[-1].endswith(IMAGE_SUFFIXES) and (len(words) == 1 or "/" in words[0])
    keys = {
        key: part.get("format") == "picture"
        for shape in shapes
        for key, part in shape.get("properties", {}).items()
    }
    fitting = (key for key, takes_picture in keys.items() if takes_picture and is_picture)
    return {next(fitting, next(iter(keys))): value} if keys else {}


def change_setting(files: SettingsFiles, file: str, publication: str, path: list[str], value: Value) -> None:
    """`path` is a setting's name, and perhaps that of a part of it. A value of None resets it."""
    scope, (name, *part) = Scope(files, file, publication), path
    if part:
        value = _with_part(scope, name, part, value)
    elif value is True and isinstance(scope.own.get(name), dict):
        return
    elif isinstance(value, list) and len(value) == 1 and isinstance(scope.own.get(name), str):
        (value,) = value
    if value is None and name not in scope.own:
        return
    text = files.with_publications(scope.text.name) if publication else files.ready(file)
    where = [*scope.path, name]
    files.put(text.remove(where) if value is None else text.set(where, value))


def _changed(group: dict[str, Value], path: list[str], value: Value) -> dict[str, Value]:
    key, *inner = path
    new = _changed(group_of(group.get(key)), inner, value) if inner else value
    return {part: item for part, item in (group | {key: new}).items() if item is not None}


def _with_part(scope: Scope, name: str, path: list[str], value: Value) -> Value:
    """A group replaces the whole of one that it would inherit, so it starts as a copy of that."""
    option = next((option for option in scope.options if option.name == name), None)
    if not option:
        raise Refusal(f"There is no setting called {name} here now.")
    old, schema = scope.effective(name), option.schema
    group = _changed(as_group(old, schema), path, value)
    if not group:
        # A deck keeps its backs when their picture is taken away.
        return True if any(map(is_flag, branches(schema))) and not option.default else None
    lone = next(iter(group.values()))
    return lone if not isinstance(old, dict) and as_group(lone, schema) == group else group
