"""Inline nodes and field values as HTML."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace

from markupsafe import Markup, escape

from dicepress.dice.evaluator import NoNames
from dicepress.dice.numerals import printed
from dicepress.dice.syntax import Expr, has_dice, names_in
from dicepress.dice.values import Formula, Value
from dicepress.manuscript.resolve.roll_data import RollData, as_script
from dicepress.manuscript.resolve.written_dice import DiceRun, with_dice_runs
from dicepress.model.entry import Entry, Fields, Words
from dicepress.model.tables.table import Row
from dicepress.prose.tree import (
    Block,
    Figure,
    Inline,
    Paragraph,
)
from dicepress.prose.typography import Typesetter
from dicepress.publication.paper import Size
from dicepress.render.context import Rendering
from dicepress.render.html.mentions import entry_link
from dicepress.render.html.writers import INLINES
from dicepress.render.pieces import EMPTY

__all__ = ["EMPTY", "InlineWriter"]


class InlineWriter:
    """`write_blocks` is for the blocks that a value or a footnote may hold."""

    def __init__(
        self, rendering: Rendering, write_blocks: Callable[[Sequence[Block]], Markup], has_notes: bool = True
    ) -> None:
        self.rendering, self.write_blocks, self.has_notes = rendering, write_blocks, has_notes
        self.picture_limit: Size | None = None
        """The largest that a picture is printed if its author has given it no size."""

    def with_pictures_within(self, limit: Size) -> "InlineWriter":
        limited = copy(self)
        limited.picture_limit = limit if self.rendering.geometry else None
        return limited

    def phrase(self, nodes: Iterable[Inline]) -> Markup:
        return self.continued(nodes, Typesetter())

    def tight(self, blocks: Sequence[Block]) -> Markup:
        """Blocks in a cell or a list item, where a first paragraph needs no box of its own."""
        match blocks:
            case [Figure(id="") as only] if self.picture_limit and not (only.marks or only.image.caption):
                return self.phrase([only.image])
            case [Paragraph(id="") as only]:
                return self.phrase(only.children)
            case [Paragraph(id="") as first, *rest] if not any(
                isinstance(block, Paragraph) for block in rest
            ):
                return self.phrase(first.children) + self.write_blocks(rest)
        return self.write_blocks(blocks)

    def value(self, value: Value) -> Markup:
        match value:
            case Words() | Row() if self.rendering.outline.hides(value):
                return Markup("—")
            case Formula():
                return self._dice(escape(value.text), value.expr)
            case Words():
                return self.tight(value.blocks)
            case Entry():
                return entry_link(self, value, Typesetter())
            case Row():
                return self.phrase([value.label])
            case Fields():
                pairs = ((label, value.values[name]) for name, label in value.labels.items())
                shown = (
                    Markup("<b>{}</b> {}").format(label, self.value(inner))
                    for label, inner in pairs
                    if inner is not None
                )
                return Markup(", ").join(shown)
            case tuple() if value:
                return Markup("; " if isinstance(value[0], Fields) else ", ").join(map(self.value, value))
        return escape(printed(None if value == () else value))

    def continued(self, nodes: Iterable[Inline], setter: Typesetter) -> Markup:
        """More of a phrase that `setter` has begun."""
        parts = []
        rendering = self.rendering
        for node in with_dice_runs(nodes, rendering.library.answers) if rendering.roller_for else nodes:
            if isinstance(node, DiceRun):
                parts.append(self._dice_run(node, setter))
            elif not isinstance(node, str):
                parts.append(INLINES[type(node)](self, node, setter))
            else:
                parts.append(escape(setter.set(node)))
        return Markup("".join(parts))

    def _dice_run(self, run: DiceRun, setter: Typesetter) -> Markup:
        plain = InlineWriter(replace(self.rendering, roller_for=None), self.write_blocks)
        return self._dice(plain.continued(run.nodes, setter), run.expr)

    def _dice(self, label: Markup, expr: Expr) -> Markup:
        if not self.rendering.roller_for or not has_dice(expr) or names_in(expr):
            return label
        written = as_script(RollData(self.rendering.outline).expression(expr, NoNames()))
        return Markup("<span data-dice='{}'>{}</span>").format(Markup(written), label)
