"""Keeps parsed style sheets and loaded fonts from one layout to the next."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tinycss2
import weasyprint
from weasyprint import css
from weasyprint.text.fonts import FontConfiguration

from dicepress.layout.task import Layout
from dicepress.layout.weasy.patching import TASK, is_piece
from dicepress.source.cache import file_digest

_MOST_SHEETS = 40
_RULES_WITH_EFFECTS = {"counter-style", "color-profile", "layer", "import"}
"""Parsing one of these changes the document, so its sheet is parsed each time."""


class _Summary(NamedTuple):
    font_rules: str
    has_effects: bool


def keep_sheets_and_fonts() -> None:
    kept, plain = _Kept(), weasyprint.HTML.render

    def render(html: Any, **options: Any) -> Any:
        return plain(html, font_config=kept.fonts_for(html), **options)

    weasyprint.HTML.render, css.CSS = render, kept.sheet


def tokenise_once() -> None:
    """A sheet is summarised and then parsed, and this is the slow part of both."""
    plain, tokens_of = tinycss2.parse_stylesheet, lru_cache(4)(tinycss2.parse_component_value_list)
    tinycss2.parse_stylesheet = lambda source, *rest, **more: plain(
        tokens_of(source) if isinstance(source, str) else source, *rest, **more
    )


@lru_cache(_MOST_SHEETS)
def _summary_of(text: str) -> _Summary:
    rules = list(_at_rules(tinycss2.parse_stylesheet(text)))
    fonts = tinycss2.serialize(rule for rule in rules if rule.lower_at_keyword == "font-face")
    return _Summary(fonts, any(rule.lower_at_keyword in _RULES_WITH_EFFECTS for rule in rules))


def _at_rules(rules: list[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "at-rule":
            yield rule
            if rule.lower_at_keyword == "media" and rule.content:
                yield from _at_rules(tinycss2.parse_rule_list(rule.content))


class _Kept:
    def __init__(self) -> None:
        self._key: object = None
        self._fonts: Any = None
        self._font_files: dict[Path, str] = {}
        self._sheets: dict[tuple[str, bool], Any] = {}
        self._layout = Layout()

    def fonts_for(self, html: Any) -> Any:
        """Everything is dropped when the fonts change, since parsing a sheet is what loads its fonts."""
        styles = html.etree_element.iter("style")
        key = (TASK.get().root, "".join(_summary_of(style.text or "").font_rules for style in styles))
        is_changed = any(file_digest(path) != read for path, read in self._font_files.items())
        # A sheet complains only the first time that it is used.
        if key != self._key or is_changed or self._layout.refused or self._layout.complaints:
            self._key, self._fonts, self._font_files, self._sheets = key, FontConfiguration(), {}, {}
        self._layout = html.url_fetcher.layout
        self._layout.fetched |= self._font_files
        return self._fonts

    def sheet(self, **options: Any) -> Any:
        if "string" not in options:
            return weasyprint.CSS(**options)
        key = (options["string"], is_piece())
        if _summary_of(options["string"]).has_effects:
            return self._parsed(options)
        if key not in self._sheets:
            if len(self._sheets) >= _MOST_SHEETS:
                del self._sheets[next(iter(self._sheets))]
            self._sheets[key] = self._parsed({**options, "page_rules": None})
        # The most lately used comes last.
        self._sheets[key] = self._sheets.pop(key)
        return self._sheets[key]

    def _parsed(self, options: dict[str, Any]) -> Any:
        """A font is fetched only once, but every later layout depends on it too."""
        fetched = self._layout.fetched
        before = set(fetched)
        sheet = weasyprint.CSS(**options)
        self._font_files |= {path: fetched[path] for path in fetched.keys() - before}
        return sheet
