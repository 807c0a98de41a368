"""Keeps parsed style sheets and loaded fonts from one layout to the next."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import tinycss2
import weasyprint
from weasyprint import css
from weasyprint.text.fonts import FontConfiguration

from dicepress.layout.task import Layout
from dicepress.layout.weasy.patching import TASK, is_piece
from dicepress.source.cache import file_digest
from dicepress.source.files import bundled

T = TypeVar("T")
_MOST_SETUPS, _MOST_SHEETS = 3, 40
_RULES_WITH_EFFECTS = {"counter-style", "color-profile", "layer", "import"}
"""Parsing one of these changes the document, so its sheet is parsed each time."""


class _Summary(NamedTuple):
    font_rules: str
    has_effects: bool
    names_own_file: bool
    """If not, it means the same in any project."""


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
    has_effects = any(rule.lower_at_keyword in _RULES_WITH_EFFECTS for rule in rules)
    bundled_urls = text.count(f'url("{(bundled() / "styles").as_uri()}/')
    return _Summary(fonts, has_effects, text.lower().count("url(") > bundled_urls)


def _at_rules(rules: list[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "at-rule":
            yield rule
            if rule.lower_at_keyword == "media" and rule.content:
                yield from _at_rules(tinycss2.parse_rule_list(rule.content))


@dataclass
class _Setup:
    """Sheets belong with the fonts that parsing them loaded. `files` has the digest of each font."""

    fonts: Any = field(default_factory=FontConfiguration)
    files: dict[Path, str] = field(default_factory=dict)
    sheets: dict[object, Any] = field(default_factory=dict)

    def is_fresh(self) -> bool:
        own = (path for path in self.files if not path.is_relative_to(bundled() / "styles"))
        return all(file_digest(path) == self.files[path] for path in own)


def _recent(kept: dict[object, T], key: object, make: Callable[[], T], most: int) -> T:
    """The most lately used comes last, and the first makes room."""
    kept[key] = kept.pop(key) if key in kept else make()
    if len(kept) > most:
        del kept[next(iter(kept))]
    return kept[key]


class _Kept:
    _setup: _Setup

    def __init__(self) -> None:
        self._setups: dict[object, _Setup] = {}
        self._key: object = None
        self._layout = Layout()

    def fonts_for(self, html: Any) -> Any:
        # A sheet complains only the first time that it is used.
        if self._layout.refused or self._layout.complaints:
            self._setups.pop(self._key, None)
        root = html.etree_element
        summaries = [_summary_of(style.text or "") for style in root.iter("style")]
        may_load_own = any(one.has_effects or (one.font_rules and one.names_own_file) for one in summaries)
        is_own = may_load_own or root.find(".//link") is not None
        key = self._key = (is_own and TASK.get().root, "".join(summary.font_rules for summary in summaries))
        if key in self._setups and not self._setups[key].is_fresh():
            del self._setups[key]
        self._setup = _recent(self._setups, key, _Setup, _MOST_SETUPS)
        self._layout = html.url_fetcher.layout
        self._layout.fetched |= self._setup.files
        return self._setup.fonts

    def sheet(self, **options: Any) -> Any:
        if "string" not in options:
            return weasyprint.CSS(**options)
        summary = _summary_of(options["string"])
        if summary.has_effects:
            return self._parsed(options)
        key = (summary.names_own_file and TASK.get().root, options["string"], is_piece())
        options["page_rules"] = None
        return _recent(self._setup.sheets, key, lambda: self._parsed(options), _MOST_SHEETS)

    def _parsed(self, options: dict[str, Any]) -> Any:
        """A font is fetched only once, but every later layout depends on it too."""
        fetched = self._layout.fetched
        before = set(fetched)
        sheet = weasyprint.CSS(**options)
        self._setup.files |= {path: fetched[path] for path in fetched.keys() - before}
        return sheet
