"""Spaces to fill in: form fields, or the values that a generator has rolled for them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.dice.values import Value
from dicepress.prose.tree import Blank
from dicepress.prose.typography import Typesetter
from dicepress.source.names import name_key, slug, title_from, unused

if TYPE_CHECKING:
    from dicepress.render.inlines import InlineWriter

_SLOT_WIDTH = 10
_NARROW = 8
"""In ems: a slot is at least so wide, and a box narrower than this is taken to hold a number."""


@dataclass(frozen=True)
class Space:
    """One form field, if it has a `name`, or else its `value`. On a site, a script fills the one with a `key`."""

    name: str
    label: str
    key: str
    value: Markup | bool


def blank_html(inlines: "InlineWriter", blank: Blank, setter: Typesetter) -> Markup:
    """What is filled in is printed as text; the rest is a form field, where the format has them."""
    rendering = inlines.rendering
    filled, key, label = rendering.filled, name_key(blank.name), title_from(blank.name)
    value = (filled or {}).get(key)

    def space(shown: Markup | bool, suffix: str = "", step: str = key) -> Space:
        is_open = filled is not None and step not in filled
        name = unused(slug(f"{blank.name} {suffix}"), rendering.field_names) if is_open else ""
        return Space(name, f"{label} {suffix}".strip(), step if rendering.roller_for else "", shown)

    def text(value: Value) -> Markup:
        return Markup() if value is None or value == () else inlines.value(value)

    match blank.shape:
        case "slots":
            items: list[Value] = []
            if value is not None:
                items += value if isinstance(value, tuple) else (value,)
            # Nothing is lost: the last slot takes all that is left.
            items[blank.lines - 1 :] = [tuple(items[blank.lines - 1 :])]
            items += [None] * (blank.lines - len(items))
            # A slot that the generator left empty can still be typed in.
            spaces = [
                space(text(item), str(number), key if text(item) or filled is None else "")
                for number, item in enumerate(items, 1)
            ]
        case "ticks":
            count = value if isinstance(value, int | Fraction) else 0
            spaces = [space(number <= count, str(number)) for number in range(1, blank.lines + 1)]
        case "gauge":
            now = name_key(f"{blank.name} now")
            spaces = [space(text((filled or {}).get(now)), "now", now), space(text(value))]
        case _:
            spaces = [space(text(value) if blank.lines else bool(value))]
    ems = (
        rendering.geometry.column_width / rendering.geometry.type_size
        if rendering.geometry
        else 2 * _SLOT_WIDTH + 2
    )
    return rendering.templates.render(
        "blank.html",
        shape=blank.shape,
        lines=blank.lines,
        spaces=spaces,
        across=_slots_across(blank.lines, ems),
        is_narrow=ems < _NARROW,
        **vars(spaces[-1]),
    )


def _slots_across(count: int, ems: float) -> int:
    """As many as fit, in two rows at least, preferring a number that leaves no row part-filled."""
    most = max(1, min(int(ems / _SLOT_WIDTH), count // 2, 5))
    return next((across for across in range(most, 1, -1) if count % across == 0), most)
