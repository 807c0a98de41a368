"""Spaces to fill in: form fields, or the values that a generator has rolled for them."""

from dataclasses import dataclass

from markupsafe import Markup

from dicepress.manuscript.manuscript import Filling
from dicepress.prose.tree import Blank
from dicepress.prose.typography import Typesetter
from dicepress.render.context import Context
from dicepress.render.pieces import EMPTY
from dicepress.source.names import name_key, slug, title_from, unused

_UNFILLED = Filling([], [], 0, False)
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


def blank(node: Blank, context: Context, setter: Typesetter) -> Markup:
    """What is filled in is printed as text; the rest is a form field, where the format has them."""
    filled, key, label = context.filled, name_key(node.name), title_from(node.name)
    value = (filled or {}).get(key, _UNFILLED)

    def space(shown: Markup | bool, suffix: str = "", step: str = key) -> Space:
        is_open = filled is not None and step not in filled
        name = unused(slug(f"{node.name} {suffix}"), context.ledger.field_names) if is_open else ""
        return Space(name, f"{label} {suffix}".strip(), step if context.rolls_dice else "", shown)

    match node.shape:
        case "slots":
            items = [*map(context.phrase, value.items), *[EMPTY] * (node.lines - len(value.items))]
            # Nothing is lost: the last slot takes all that is left.
            items[node.lines - 1 :] = [Markup(", ").join(items[node.lines - 1 :])]
            # A slot that the generator left empty can still be typed in.
            spaces = [
                space(item, str(number), key if item or filled is None else "")
                for number, item in enumerate(items, 1)
            ]
        case "ticks":
            spaces = [space(number <= value.ticks, str(number)) for number in range(1, node.lines + 1)]
        case "gauge":
            now = name_key(f"{node.name} now")
            current = (filled or {}).get(now, _UNFILLED)
            spaces = [space(context.phrase(current.whole), "now", now), space(context.phrase(value.whole))]
        case _:
            spaces = [space(context.phrase(value.whole) if node.lines else value.is_true)]
    geometry = context.geometry
    ems = geometry.column_width / geometry.type_size if geometry else 2 * _SLOT_WIDTH + 2
    return context.templates.render(
        "blank.html",
        shape=node.shape,
        lines=node.lines,
        spaces=spaces,
        across=_slots_across(node.lines, ems),
        is_narrow=ems < _NARROW,
        **vars(spaces[-1]),
    )


def _slots_across(count: int, ems: float) -> int:
    """As many as fit, in two rows at least, preferring a number that leaves no row part-filled."""
    most = max(1, min(int(ems / _SLOT_WIDTH), count // 2, 5))
    return next((across for across in range(most, 1, -1) if count % across == 0), most)
