"""Finds what in a project's own styles or templates ties one chapter to another, so that they cannot be set apart."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import tinycss2

from dicepress.diagnostics import SourceFile
from dicepress.layout.page_numbers import is_page_of_target
from dicepress.render.document import Job

_FRAMES = ("base", "paged", "booklet")
_HOLDERS = {"html", ":root", "body", "main"}
_PARTS = {".chapter", ".contents", ".index", ".title-page", ".filler"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BY_POSITION = (":first-", ":last-", ":nth-", ":only-")
_BREAKS = ("break-before", "break-after", "page-break-before", "page-break-after")
_SIDES = {"left", "right", "recto", "verso"}
_FLOWS = ("column", "display", "float")


class _Style(NamedTuple):
    """A declaration. Each of its `selectors` is a list of compounds: the names in one, then its combinator."""

    source: SourceFile
    selectors: list[list[list[str]]]
    declaration: Any
    is_for_page: bool

    @property
    def subjects(self) -> set[str]:
        return {name for selector in self.selectors for name in selector[-1]}

    @property
    def words(self) -> set[str]:
        return {token.lower_value for token in self.declaration.value if token.type == "ident"}


def tie_in(job: Job) -> str:
    """Why the book must be laid out whole, or nothing."""
    for path in sorted((job.folder.root / "templates").rglob("*.html")):
        if path.stem in _FRAMES:
            return f"{job.folder.name_of(path)} may change any page"
    styles = _own_styles(job)
    resets = (style for style in styles if style.declaration.lower_name == "counter-reset")
    wide = _HOLDERS | _PARTS | _HEADINGS | {"section"}
    local = {"list-item", "none"}.union(*(style.words for style in resets if not style.subjects & wide))
    for style in styles:
        if effect := _effect_of(style, local - {"page"}):
            return f"{style.source.name}:{style.declaration.source_line} {effect}"
    return ""


def styles_the_page(job: Job) -> bool:
    """Whether the project's own styles give the page a size or margins, which the settings then do not decide."""
    names = (style.declaration.lower_name for style in _own_styles(job) if style.is_for_page)
    return any(name.startswith(("size", "margin")) for name in names)


def _own_styles(job: Job) -> list[_Style]:
    sources = [sheet.source for sheet in job.theme.sheets if not sheet.source.name.startswith("(dicepress)")]
    return [style for source in sources for style in _styles(source, tinycss2.parse_stylesheet(source.text))]


def _effect_of(style: _Style, local_counters: set[str]) -> str:
    name, subjects = style.declaration.lower_name, style.subjects
    functions = list(_functions(style.declaration.value))
    counted = {token.lower_value for call in functions for token in call.arguments if token.type == "ident"}
    if name.startswith("counter-") and style.words - local_counters:
        return "counts across chapters"
    if any(call.lower_name.startswith("target-") and not is_page_of_target(call) for call in functions):
        return "quotes another page"
    names_pages = "pages" in counted or ("page" in counted and not style.is_for_page)
    if names_pages and any(call.lower_name == "counter" for call in functions):
        return "counts the pages"
    if name == "position" and (functions or "fixed" in style.words):
        return "repeats something on other pages"
    if name in _BREAKS and style.words & _SIDES:
        return "breaks to a left-hand or right-hand page"
    if style.is_for_page:
        return "picks a page by its number" if subjects & {":first", ":nth"} else ""
    runs_on = name in _BREAKS and subjects & _PARTS and not style.words & {"page", "always"}
    if runs_on or (name.startswith(_FLOWS) and subjects & _HOLDERS):
        return "runs chapters together"
    if any(_looks_at_others(compound) for selector in style.selectors for compound in selector):
        return "picks a chapter by its place in the book"
    return ""


def _looks_at_others(compound: list[str]) -> bool:
    if _HOLDERS.intersection(compound):
        return any(name in (":has", ":before", ":after") for name in compound)
    is_part = bool((_PARTS | {"section"}).intersection(compound))
    return is_part and any(name in ("+", "~") or name.startswith(_BY_POSITION) for name in compound)


def _styles(source: SourceFile, rules: list[Any], outer: _Style | None = None) -> Iterator[_Style]:
    outer = outer or _Style(source, [], None, False)
    for rule in rules:
        if rule.type == "declaration":
            yield outer._replace(declaration=rule)
        elif rule.type in ("qualified-rule", "at-rule") and rule.content:
            keyword, inner = getattr(rule, "lower_at_keyword", ""), outer
            words = {token.lower_value for token in rule.prelude if token.type == "ident"}
            if keyword == "media" and "screen" in words and not words & {"print", "all", "not"}:
                continue
            if keyword in ("", "page"):
                inner = outer._replace(selectors=_selectors(rule.prelude), is_for_page=keyword == "page")
            yield from _styles(source, tinycss2.parse_blocks_contents(rule.content), inner)


def _selectors(prelude: list[Any]) -> list[list[list[str]]]:
    selectors: list[list[list[str]]] = [[[]]]
    prefix, is_closed = "", False
    for token in prelude:
        compounds = selectors[-1]
        if token == ",":
            selectors.append([[]])
            is_closed = False
        elif token.type == "whitespace" or token in ("+", "~", ">"):
            compounds[-1] += [token.value] if token.type == "literal" else []
            is_closed = bool(compounds[-1])
        elif token.type != "comment":
            if is_closed:
                compounds.append([])
            is_closed = False
            if token.type in ("ident", "function"):
                name = token.lower_value if token.type == "ident" else token.lower_name
                compounds[-1].append(prefix + name)
        prefix = token.value if token in (".", ":") else ""
    return selectors


def _functions(tokens: list[Any]) -> Iterator[Any]:
    for token in tokens:
        if token.type == "function":
            yield token
            yield from _functions(token.arguments)
