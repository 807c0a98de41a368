"""A procedure's `form:`, which says how it is put before a player."""

import re
from dataclasses import dataclass

from dicepress.diagnostics import choose_from
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.values import Value, truth
from dicepress.dice.views import HELD
from dicepress.model.expression import Expression, expression_at, read_expression, read_named
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader

FORM_KEYS = {
    "chapter": "The page whose chapter the form ends.",
    "help": "A line above the inputs.",
    "button": "The word in place of Roll.",
    "show": "The steps to show: names, each perhaps with a `label` and a `when`.",
    "outcome": "Sentences, with expressions in braces. One with `when` and `say` appears only when true.",
    "status": "A sentence above the button, which follows the inputs and the state as they change.",
    "refusal": "The sentence for when `require` is not met.",
    "buttons": "Buttons that change the state, in place of Reset.",
}
_BLANK = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Sentence:
    """Words, and between them the expressions that were written in braces."""

    parts: tuple[str | Expression, ...]
    when: Expression | None = None

    def filled(self, roller: Evaluator, context: Context) -> list[Value]:
        """Its words and values in order; nothing if its condition is not met."""
        if self.when and not truth(roller.settled(self.when.expr, context)):
            return []
        return [
            part if isinstance(part, str) else roller.settled(part.expr, context, HELD) for part in self.parts
        ]


@dataclass(frozen=True)
class ShownStep:
    label: str = ""
    when: Expression | None = None


@dataclass(frozen=True)
class FormSettings:
    """`show` and `buttons` are None where the author has not chosen. A button gives the state new values."""

    is_offered: bool = True
    chapter: Scalar | None = None
    help: str = ""
    button: str = ""
    show: dict[str, ShownStep] | None = None
    outcome: tuple[Sentence, ...] = ()
    status: Sentence | None = None
    refusal: Sentence | None = None
    buttons: dict[str, dict[str, Expression]] | None = None

    @property
    def conditions(self) -> list[Expression]:
        of_steps = [step.when for step in (self.show or {}).values() if step.when]
        return of_steps + [sentence.when for sentence in self.outcome if sentence.when]


def read_form(node: Node | None, steps: list[str], state: list[str], reader: Reader) -> FormSettings:
    if not isinstance(node, Mapping):
        return FormSettings(is_offered=reader.boolean(node) is not False)
    reader.mapping(node, FORM_KEYS)
    show, refusal, buttons = node.get("show"), node.get("refusal"), node.get("buttons")
    changes = {label.text: _changes(written, state, reader) for label, written in reader.pairs(buttons)}
    if chapter := reader.scalar(node.get("chapter")):
        reader.report.names[chapter.text, chapter.span] = ""
    return FormSettings(
        chapter=chapter,
        help=reader.text(node.get("help")),
        button=reader.text(node.get("button")),
        show=_shown_steps(show, steps, reader) if show else None,
        outcome=tuple(_outcome(item, reader) for item in reader.items(node.get("outcome"))),
        status=Sentence(_parts(status, reader)) if (status := node.get("status")) else None,
        refusal=Sentence(_parts(refusal, reader)) if refusal else None,
        buttons=changes if buttons else None,
    )


def _shown_steps(node: Node, steps: list[str], reader: Reader) -> dict[str, ShownStep]:
    """A list of names, or each name with its label, or with a label and a condition."""
    named = [name for name, _ in node.pairs] if isinstance(node, Mapping) else reader.scalars(node)
    shown = {}
    for name in named:
        detail = node.get(name.text) if isinstance(node, Mapping) else None
        if name.text not in steps:
            message = f"there is no step called '{name.text}' to show"
            reader.report.add("unknown-field", name.span, message, choose_from(name.text, steps))
        elif isinstance(detail, Mapping):
            reader.mapping(detail, ("label", "when"))
            shown[name.text] = ShownStep(
                reader.text(detail.get("label")), read_expression(detail.get("when"), reader)
            )
        else:
            shown[name.text] = ShownStep(reader.text(detail))
    return shown


def _outcome(node: Node, reader: Reader) -> Sentence:
    if not isinstance(node, Mapping) or not (node.get("say") or node.get("when")):
        return Sentence(_parts(node, reader))
    reader.mapping(node, ("when", "say"))
    words = reader.required(node, "say", "this part of the outcome")
    return Sentence(_parts(words, reader), read_expression(node.get("when"), reader))


def _parts(node: Node | None, reader: Reader) -> tuple[str | Expression, ...]:
    scalar = reader.scalar(node)
    if not scalar:
        return ()
    parts: list[str | Expression] = []
    for index, text in enumerate(_BLANK.split(" ".join(scalar.text.split()))):
        is_blank = index % 2 == 1
        if is_blank:
            parts += filter(None, [expression_at(text, scalar.span.find(text), reader.report)])
        elif "{" in text or "}" in text:
            reader.reject(scalar, "a brace in this sentence has no partner", "write a value like {total}")
        elif text:
            parts.append(text)
    return tuple(parts)


def _changes(node: Node, state: list[str], reader: Reader) -> dict[str, Expression]:
    changes = {name: change for name, change in read_named(node, reader).items() if change}
    for name, change in changes.items():
        if name not in state:
            message = f"'{name}' is not part of the state"
            reader.report.add("unknown-field", change.span, message, choose_from(name, state))
    return changes
