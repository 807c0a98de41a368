"""`dicepress roll`: one roll of dice, a table or a procedure, told step by step.

A roll is told once: a row that several steps name is given in full by the last of them, or else left to the
form's outcome, and a table that the procedure has rolled on is not rolled again for a row that names it.
"""

from collections.abc import Callable, Iterator

from dicepress.dice.evaluator import Context
from dicepress.dice.in_words import rolls_in
from dicepress.dice.numerals import printed
from dicepress.dice.roller import Event, Landing, Made, Roller, RowDiceRolled, StepTaken, Throw
from dicepress.dice.syntax import Expr
from dicepress.dice.values import Pool, Rows, Scope, Value, describe, whole
from dicepress.dice.views import HELD, PLAIN, look
from dicepress.model.entry import Words
from dicepress.model.forms import Sentence
from dicepress.model.library import Library
from dicepress.model.procedures import ProcedureEntry
from dicepress.model.tables.table import Row, Table
from dicepress.prose.tree import Computed, Node, Reference, plain_text
from dicepress.source.names import name_key

MAX_SUB_ROLLS = 50


class Teller:
    def __init__(self, pick: Callable[[int], int], scope: Scope, library: Library | None) -> None:
        self.pick, self.scope, self.library = pick, scope, library
        self.sub_rolls = 0
        self.landed_on: dict[Rows, Value] = {}
        """With the total that was looked up in each."""
        self.row_dice: list[RowDiceRolled] = []

    def tell(self, expr: Expr, label: str) -> list[str]:
        roller = Roller(self.pick)
        value = roller.settled(expr, Context(self.scope, {}), HELD)
        steps, last_faces = _steps_in(roller.events)
        self.sub_rolls = 0
        self.landed_on = {event.table: event.key for event in roller.events if isinstance(event, Landing)}
        if not isinstance(value, Made):
            steps.append((StepTaken(label, value, frozenset()), last_faces))
        lines, sentences = [], self._sentences_of(value)
        # The sentences are filled first, since they too may roll a row's dice.
        context = Context(value.procedure.scope, value.values) if isinstance(value, Made) else None
        filled = [sentence.filled(roller, context) for sentence in sentences if context]
        self.row_dice = [event for event in roller.events if isinstance(event, RowDiceRolled)]
        for index, (step, faces) in enumerate(steps):
            indent = "  " if isinstance(value, Made) or index < len(steps) - 1 else ""
            if step.value in ("", Pool(())) and isinstance(value, Made):
                continue
            is_retold = bool(sentences) or any(_retells(*later, step) for later in steps[index + 1 :])
            lines += [indent + line for line in self._result(step.name, faces, step.value, is_retold)]
        if not isinstance(value, Made):
            return lines
        state = [f"  {name} is now {describe(value.values[name])}" for name in value.procedure.state]
        outcome = [line for parts in filled for line in self._said(parts)]
        return [label, *lines, *state, *outcome]

    def _sentences_of(self, value: Value) -> tuple[Sentence, ...]:
        if not self.library or not isinstance(value, Made):
            return ()
        procedures = (
            one for one in self.library.entries if isinstance(one, ProcedureEntry) and not one.broken
        )
        return next((one.form.outcome for one in procedures if one.procedure() is value.procedure), ())

    def _said(self, parts: list[Value]) -> Iterator[str]:
        if len(parts) == 1 and isinstance(row := parts[0], Row):
            yield from self._result(row.table.title, [], row)
        elif parts:
            yield "".join(self._words(look(part, PLAIN)) for part in parts)

    def _result(
        self, label: str, faces: list[str], value: Value, is_brief: bool = False, key: Value = None
    ) -> Iterator[str]:
        opening = " ".join([f"{label}:", *faces])
        if not isinstance(value, Row):
            total = look(value, PLAIN)
            working = (
                f"{opening} =" if faces else f"{opening} {describe(value)} =" if total != value else opening
            )
            yield f"{working} {self._words(total) if isinstance(total, tuple | Words) else describe(total)}"
            return
        opening += ":" if faces else ""
        if is_brief:
            yield f"{opening} {value.label}"
            return
        table = value.table
        key = self.landed_on.get(table) if key is None else key
        cells = [
            (name, self._words(cell))
            for name, cell in zip(table.columns, value.cells, strict=True)
            if name_key(name) not in table.hidden and not (table.deck and table.deck.skips(name, key))
        ]
        words = " | ".join(self._with_dice_rolled(text, value, name) for name, text in cells if text)
        yield f"{opening} {words}"
        for sub_table in self.library.sub_tables(value) if self.library else ():
            if sub_table in self.landed_on and sub_table is not table:
                continue
            self.sub_rolls += 1
            if self.sub_rolls > MAX_SUB_ROLLS:
                yield f"  (stopped after {MAX_SUB_ROLLS} sub-rolls)"
                return
            roller = Roller(self.pick)
            rolled = whole(roller.settled(sub_table.dice().expr, Context(sub_table.scope, {})))
            key = rolled + sub_table.usual_modifier
            row = roller.row(sub_table, key)
            lines = self._result(sub_table.title, _steps_in(roller.events)[1], row, key=key)
            yield from (f"  {line}" for line in lines)

    def _with_dice_rolled(self, words: str, row: Row, column: str) -> str:
        """Dice that the procedure has rolled keep that roll, so that the words agree with the state."""
        known = [one for one in self.row_dice if (one.printed.row, one.printed.column) == (row, column)]
        told, done = "", 0
        for roll in rolls_in(words, self.library.digit_dice if self.library else {}):
            if roll.expr:
                rest = name_key(words[roll.end :])
                totals = [one.total for one in known if rest.startswith(name_key(one.printed.before.strip()))]
                totals = totals or [Roller(self.pick).settled(roll.expr, Context(self.scope, {}))]
                told += f"{words[done : roll.end]} ({', '.join(map(describe, totals))})"
                done = roll.end
        return told + words[done:]

    def _words(self, value: Value) -> str:
        if isinstance(value, tuple):
            return ", ".join(map(self._words, value)) or "none"
        return plain_text(value.blocks, self._resolved) if isinstance(value, Words) else printed(value)

    def _resolved(self, node: Node) -> str | None:
        match node:
            case Computed() if self.library and node in self.library.answers:
                return printed(self.library.answers[node])
            case Reference(children=[], is_mark=False) if self.library and node in self.library.targets:
                return self.library.targets[node].title
        return None


def _steps_in(events: list[Event]) -> tuple[list[tuple[StepTaken, list[str]]], list[str]]:
    """Each step with the dice that it threw, and the dice that were thrown after the last."""
    steps: list[tuple[StepTaken, list[str]]] = []
    faces: list[str] = []
    for event in events:
        if isinstance(event, Throw):
            faces += [_faces(event)] if event.dice else []
        elif isinstance(event, Landing) and faces:
            deck = event.table.deck if isinstance(event.table, Table) else None
            if deck and faces[-1] == f"[{event.key}]":
                faces[-1] = f"[{deck.shown[whole(event.key)]}]"
            else:
                faces.append(f"→ {describe(event.key)}")
        elif isinstance(event, StepTaken):
            steps.append((event, faces))
            faces = []
    return steps, faces


def _retells(later: StepTaken, faces: list[str], step: StepTaken) -> bool:
    """Whether a later step only repeats a row, or puts another row of the same table in its place."""
    if faces or not isinstance(step.value, Row) or not isinstance(later.value, Row):
        return False
    return later.value.table is step.value.table and (later.value is step.value or step.name in later.reads)


def _faces(throw: Throw) -> str:
    """A dropped die is in brackets, and an exploded one shows each throw."""
    dice = ["+".join(map(str, die)) for die in throw.dice]
    return f"[{', '.join(die if kept else f'({die})' for die, kept in zip(dice, throw.kept, strict=True))}]"
