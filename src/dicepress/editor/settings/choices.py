"""What a setting may be chosen from in this project: its themes, fonts, paper and other publications."""

import base64
from functools import cached_property

from dicepress.diagnostics import Report
from dicepress.editor.settings.scope import Scope, is_flag
from dicepress.editor.settings.settings_files import Json, group_of
from dicepress.editor.settings.yaml_text import YamlText
from dicepress.editor.settings.yaml_values import Value, on_one_line
from dicepress.formats.registry import FORMATS
from dicepress.publication import shared
from dicepress.publication.inheriting import with_theme
from dicepress.publication.look.colours import COLOURS
from dicepress.publication.look.fonts import FONTS
from dicepress.publication.look.page_settings import FOOTER, HEADER
from dicepress.publication.look.themes import theme_files, theme_names
from dicepress.publication.options import Schema, title_of
from dicepress.publication.paper import CARDS, PAPERS
from dicepress.publication.publication import Publication
from dicepress.source.files import bundled
from dicepress.source.reader import Reader
from dicepress.theme.colours import as_css, rgb_of
from dicepress.theme.css import first_family, parsed_css
from dicepress.theme.fonts import web_font
from dicepress.theme.loading import load_theme
from dicepress.theme.styles import Theme

_SYMBOL_FONTS = ("", "Dicepress Ornaments", "Noto Sans Symbols 2")
_FORMAT_TITLES = {format.name: format.title for format in FORMATS.all}


def words_for(value: Value) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list):
        return ", ".join(map(words_for, value))
    return on_one_line(value) if isinstance(value, dict) else str(value)


class Choices:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._folder = scope, scope.files.folder

    def of(self, name: str, schema: Schema) -> list[Json]:
        kind, listed = schema.get("format"), schema.get("enum") or schema.get("examples", [])
        if kind == "theme":
            return [self._sample(theme) for theme in theme_names(self._folder)]
        if kind == "font":
            listed = [*listed, *self._fonts]
        elif kind == "publication":
            files = self._scope.files
            near = [self._scope.text.name] if name == shared.EXTENDS.name else files.texts
            home = files.translation_of(self._scope.text.name)
            listed = [
                written
                for file in near
                if files.translation_of(file) == home
                for written, called in files.names(file).items()
                if called != self._scope.publication
            ]
        elif is_flag(schema):
            listed = [one for one in listed if one not in ("yes", "no", "on", "off")]
        elif "enum" in schema:
            listed = [one for one in listed if one is not False]
        return [{"value": one, "label": self._label(name, schema, one)} for one in listed]

    def of_theme(self, path: list[str]) -> Value:
        """What the theme gives a setting, or a part of one. None if it gives nothing."""
        name, key = path[0], path[-1]
        if len(path) > 1 and name in (shared.COLOURS.name, shared.COLORS.name):
            return hex_of(self._theme.tokens.get(COLOURS.get(key, ""), ""))
        if len(path) > 1 and name == shared.FONTS.name:
            return first_family(self._theme.tokens.get(FONTS.get(key, ""), ""))
        given = (self._scope.own.get(name), self._scope.inherited(name)[1])
        if name in (FOOTER.name, HEADER.name) and given != (None, None):
            # The author's line takes the place of the whole of the theme's.
            return None
        value: Value = self._theme_as_written
        for step in path:
            value = group_of(value).get(step)
        return None if isinstance(value, dict) else value

    def _label(self, name: str, schema: Schema, value: Value) -> str:
        if schema.get("format") == "paper":
            size = (
                (PAPERS | CARDS).get(value, "").replace("x", " × ").replace("mm", " mm").replace("in", " in")
            )
            words = title_of(value).replace("-", " ")
            return f"{words} ({size})" if size else words
        if name == "format":
            return _FORMAT_TITLES[value]
        return title_of(words_for(value)) if "enum" in schema else words_for(value)

    def _load(self, theme: str) -> Theme:
        span, values = self._scope.text.file.whole, {shared.THEME.name: theme}
        publication = Publication("", FORMATS.all[0], span, values, format_names=FORMATS.names)
        return load_theme(with_theme(publication, self._folder, Reader(Report())), self._folder, Report())

    @property
    def _theme_name(self) -> str:
        return str(self._scope.effective(shared.THEME.name) or shared.DEFAULT_THEME)

    @cached_property
    def _theme_as_written(self) -> Value:
        files = theme_files(self._theme_name, self._folder, Report())
        return YamlText(files[-1].name, files[-1].text).data if files else None

    @cached_property
    def _theme(self) -> Theme:
        return self._load(self._theme_name)

    @cached_property
    def _fonts(self) -> list[str]:
        optional = (
            parsed_css(path.read_text("utf-8")) for path in (bundled() / "styles/fonts").glob("*.css")
        )
        sheets = [*optional, *(sheet.parsed for sheet in self._theme.sheets)]
        return sorted({face.family for sheet in sheets for face in sheet.faces}.difference(_SYMBOL_FONTS))

    def _sample(self, name: str) -> Json:
        """A theme's colours, and enough of its display font to write its name."""
        theme, label = self._load(name), title_of(name.replace("-", " "))
        family = first_family(theme.tokens.get("font-display", ""))
        paths = (
            sheet.files[face.url]
            for sheet in theme.sheets
            for face in sheet.parsed.faces
            if face.family == family and face.url in sheet.files
        )
        path = next(paths, None)
        font = base64.b64encode(web_font(path, label)).decode() if path else ""
        tokens = ("paper", "ink", "accent", "cover-ground", "cover-ink")
        colours = {token: hex_of(theme.tokens.get(token, "")) for token in tokens}
        return {"value": name, "label": label, "sample": {"colours": colours, "font": font}}


def hex_of(colour: str) -> str:
    """As a colour picker takes it; nothing if it is no colour."""
    rgb = rgb_of(colour) or rgb_of(f"#{colour}")
    return as_css(rgb) if rgb else ""
