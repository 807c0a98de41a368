"""Works out the properties of a style with less effort."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

import tinycss2
from weasyprint import css
from weasyprint.css.computed_values import PHYSICAL_FUNCTIONS
from weasyprint.css.functions import check_math
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.css.tokens import InvalidValues, Pending
from weasyprint.css.validation.properties import validate_non_shorthand

_DECORATIONS = {key for key in INITIAL_VALUES if "text_decoration" in key}
_WORKED_OUT = {"position", "float", "display", "page", *_DECORATIONS}
_LOGICAL = {
    key: {twin(block="ttb", inline=direction) for direction in ("ltr", "rtl")}
    for key, twin in PHYSICAL_FUNCTIONS.items()
}
_PLAINLY_INITIAL = INITIAL_VALUES.keys() - INHERITED - INITIAL_NOT_COMPUTED - _WORKED_OUT
_PLAINLY_INHERITED = INHERITED - _WORKED_OUT
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)", re.IGNORECASE)
_ABSOLUTE_UNITS = {"pt", "px", "mm", "cm", "in"}
_MOST_REMEMBERED = 20_000
_solved: dict[tuple[Any, ...], Any] = {}
_texts: dict[int, tuple[Any, str]] = {}
"""By the id of some tokens, which are kept so that the id is not used again."""


def skip_unset() -> None:
    """Most properties of most elements are set by no rule."""
    plain = css.ComputedStyle.__missing__

    def compute(style: Any, key: str) -> Any:
        cascaded = style.cascaded
        if key not in cascaded and not (key in _LOGICAL and not _LOGICAL[key].isdisjoint(cascaded)):
            if key in _PLAINLY_INITIAL:
                return style.setdefault(key, INITIAL_VALUES[key])
            if key in _PLAINLY_INHERITED and style.parent_style is not None:
                return style.setdefault(key, style.parent_style[key])
        return plain(style, key)

    css.ComputedStyle.__missing__ = compute


def solve_variables_once() -> None:
    """WeasyPrint parses a declaration with var() anew for each side of each element."""
    plain = css.ComputedStyle.__init__

    def start(style: Any, *arguments: Any, **more: Any) -> None:
        plain(style, *arguments, **more)
        _put_in_solved_values(style)

    css.ComputedStyle.__init__ = start


def _put_in_solved_values(style: Any) -> None:
    if len(_solved) + len(_texts) > _MOST_REMEMBERED:
        _solved.clear()
        _texts.clear()
    known: dict[Any, tuple[str, ...]] = {}
    for name, (value, weight) in list(style.cascaded.items()):
        if isinstance(value, Pending) and not name.startswith("__"):
            if value not in known:
                known[value] = tuple(_text_of(style[variable]) for variable in _variables_in(value))
            key = (value, name, known[value], style.base_url)
            if key not in _solved:
                _solved[key] = _solve(style, name, value)
            style.cascaded[name] = (_solved[key], weight)


@lru_cache(_MOST_REMEMBERED)
def _variables_in(value: Any) -> list[str]:
    return [name.replace("-", "_") for name in _VARIABLE.findall(tinycss2.serialize(value.tokens))]


def _text_of(tokens: Any) -> str:
    if not tokens:
        return ""
    if id(tokens) not in _texts:
        _texts[id(tokens)] = (tokens, " ".join(token.serialize() for token in tokens))
    return _texts[id(tokens)][1]


def _solve(style: Any, name: str, pending: Any) -> Any:
    """A value that is wrong stays pending, for WeasyPrint to report and replace."""
    tokens: list[Any] = []
    for token in pending.tokens:
        resolved = css.resolve_var(style, token, style.parent_style)
        tokens += [token] if resolved is None else resolved
    written_name = name.replace("_", "-")
    try:
        value = pending.validate(tokens, written_name, style.base_url) if tokens else pending
    except InvalidValues:
        return pending
    if getattr(value, "type", "") == "function" and check_math(value) and _is_absolute(value):
        with suppress(InvalidValues):
            if (token := css.resolve_math(value, style, name)) is not None:
                return validate_non_shorthand([token], written_name)[0][1]
    return value


def _is_absolute(token: Any) -> bool:
    """Whether a sum comes to the same on every element."""
    if token.type == "function":
        return all(map(_is_absolute, token.arguments))
    if token.type == "() block":
        return all(map(_is_absolute, token.content))
    if token.type == "dimension":
        return token.lower_unit in _ABSOLUTE_UNITS
    return token.type in ("number", "literal", "whitespace")
