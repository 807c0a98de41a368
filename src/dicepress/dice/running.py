"""Runs a procedure exactly, once or many times over.

A step's roll is remembered only by the views that later steps take of it (a Summary). Those are found by
trying: when a step asks for a view that was not kept, the view is noted and the procedure starts again.
A step that nothing asks about is not taken, and the others are worked out once for each set of values that they read.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Set
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

from dicepress.diagnostics import listing
from dicepress.dice.distribution import Distribution, certain
from dicepress.dice.errors import NODE_COST, Budget, DiceError, too_big
from dicepress.dice.procedure import USES, Procedure
from dicepress.dice.syntax import Expr, Name
from dicepress.dice.values import Pool, Scope, Value, contains, describe, members, truth, whole
from dicepress.dice.views import PLAIN, WHOLE, Seen, Views

MAX_USES = 1000

T = TypeVar("T")
Settings: TypeAlias = tuple[tuple[str, Value], ...]
Bindings: TypeAlias = Mapping[str, "Value | Summary"]
See: TypeAlias = Callable[[Expr, Scope, Bindings, Views], Distribution[Seen]]


@dataclass(frozen=True)
class Use:
    """A call. Its arguments are worked out anew for each use and can read the state, which makes a policy."""

    procedure: Procedure
    arguments: Mapping[str, Expr]
    scope: Scope
    names: Bindings
    times: int = 1


class _Unkept(Exception):
    def __init__(self, step: str, views: Views) -> None:
        self.step, self.views = step, views


@dataclass(frozen=True, eq=False)
class Summary:
    """Alike ones are the same object (see `Plans.summary`), which makes them quick to hash."""

    step: str
    kept: Views
    seen: Seen
    is_read_again: bool = False
    """Its fields are then taken from the whole value, as they are read."""

    def see(self, views: Views) -> Seen:
        if views == self.kept:
            return self.seen
        if any(view not in self.kept for view in views):
            raise _Unkept(self.step, views)
        return tuple(self.seen[self.kept.index(view)] for view in views)


_Memory: TypeAlias = tuple[Summary, ...]
Outcome: TypeAlias = tuple[Settings, Seen]
"""The state after one use, and the views of it that were asked for."""


class Plans:
    """What has been learnt about each procedure while answering a series of questions."""

    def __init__(self) -> None:
        self.kept: dict[tuple[Procedure, Views], dict[str, Views]] = {}
        self.outcomes: dict[tuple[Procedure, Views, Settings], Distribution[Outcome]] = {}
        self._done: dict[Hashable, dict[_Memory, Any]] = {}
        self._summaries: dict[Hashable, Summary] = {}

    def summary(self, step: str, kept: Views, seen: Seen, is_read_again: bool = False) -> Summary:
        key = step, kept, typed(seen), is_read_again
        return self._summaries.setdefault(key, Summary(step, kept, seen, is_read_again))

    def remembering(
        self, what: Hashable, work: Callable[[Bindings], T], reads: Set[str], known: Bindings, budget: Budget
    ) -> Callable[[_Memory], T]:
        """`work` as a function of the steps taken, done only when a name that it reads has a new value."""
        done: dict[_Memory, T] = self._done.setdefault((what, typed(tuple(map(known.get, reads)))), {})

        def recall(memory: _Memory) -> T:
            read = tuple([summary for summary in memory if summary.step in reads])
            if read in done:
                budget.spend(NODE_COST)
            else:
                done[read] = work(_with_steps(known, memory))
            return done[read]

        return recall


def _with_steps(known: Bindings, memory: _Memory) -> Bindings:
    return {**known, **{summary.step: summary for summary in memory}}


def typed(value: object) -> Hashable:
    """Python takes true for 1, but the language does not."""
    return tuple(map(typed, value)) if isinstance(value, tuple) else (type(value), value)


def run(use: Use, views: Views, see: See, plans: Plans, budget: Budget) -> Distribution[Seen]:
    def once(settings: Settings) -> Distribution[Outcome]:
        key = (use.procedure, views, settings)
        if key not in plans.outcomes:
            plans.outcomes[key] = _once(use.procedure, settings, views, see, plans, budget)
        return plans.outcomes[key]

    return repeated(use, views, see, once, budget)


def repeated(
    use: Use, views: Views, see: See, once: Callable[[Settings], Distribution[Outcome]], budget: Budget
) -> Distribution[Seen]:
    """The last use made of up to `use.times`. `.uses` counts them, and state is read as it was left."""
    procedure = use.procedure
    if use.times < 1:
        raise DiceError(f"cannot repeat {use.times} times", "repeat at least once", "repeat")
    if use.times > MAX_USES:
        raise too_big(f"a procedure can be repeated at most {MAX_USES} times")
    outputs = [procedure.output(view) for view in views]

    def allowed(settings: Settings) -> Distribution[tuple[Settings, bool]]:
        is_in_range = all(procedure.allows(name, value) for name, value in settings)
        if procedure.require is None or not is_in_range:
            return certain((settings, is_in_range))
        tests = see(procedure.require, procedure.scope, dict(settings), (PLAIN,))
        return tests.map(lambda seen: (settings, truth(seen[0])))

    def advance(so_far: tuple[Outcome, int], made: int) -> Distribution[tuple[Outcome, int]]:
        (state, _), uses = so_far
        if uses < made:
            return certain(so_far)

        def attempt(checked: tuple[Settings, bool]) -> Distribution[tuple[Outcome, int]]:
            settings, may = checked
            if not may and not made:
                for name, value in settings:
                    procedure.admit(name, value)
                message = f"'{procedure.name}' cannot be used with {described(settings)}"
                raise DiceError(message, "its require: line is not met; change the inputs")
            return once(settings).map(lambda outcome: (outcome, made + 1)) if may else certain(so_far)

        return _bind(use, per_use, state, see, budget).then(allowed, budget).then(attempt, budget)

    def finish(so_far: tuple[Outcome, int]) -> Distribution[Seen]:
        (state, seen), uses = so_far
        after = {**dict(state), USES: uses}
        result: Distribution[Seen] = certain(())
        for (name, view), value in zip(outputs, seen, strict=True):
            part = see(Name(name), procedure.scope, after, (view,)) if name in after else certain((value,))
            result = result.combine(part, tuple.__add__, budget)
        return result

    per_use = [*procedure.inputs, *(name for name in procedure.steps if name in use.arguments)]
    starts = _bind(use, list(procedure.state), (), see, budget)
    progress: Distribution[tuple[Outcome, int]] = starts.map(lambda state: ((state, ()), 0))
    for made in range(use.times):
        progress = progress.then(partial(advance, made=made), budget)
    return progress.then(finish, budget)


def described(settings: Settings) -> str:
    return listing(f"{name} = {describe(value)}" for name, value in settings)


def _setting(procedure: Procedure, name: str, seen: Seen) -> Settings:
    return ((name, procedure.admit(name, seen[0])),)


def _bind(use: Use, names: list[str], bound: Settings, see: See, budget: Budget) -> Distribution[Settings]:
    procedure = use.procedure

    def add(settings: Settings, name: str) -> Distribution[Settings]:
        if name in use.arguments:
            # The caller's own names come first, or `cast(pool=pool)` could not be said.
            state = {key: value for key, value in settings if key in procedure.state}
            view = WHOLE if name in procedure.steps else PLAIN
            values = see(use.arguments[name], use.scope, {**state, **use.names}, (view,))
        else:
            start = (procedure.inputs.get(name) or procedure.state[name]).start
            assert start is not None
            values = see(start, procedure.scope, dict(settings), (PLAIN,))
        if name in procedure.state:
            return values.map(lambda seen: settings + _setting(procedure, name, seen))
        # An input out of range ends a repeat, as when a policy of "spend what is left" comes to nothing.
        return values.map(lambda seen: (*settings, (name, procedure.as_listed(name, seen[0]))))

    result = certain(bound)
    for name in names:
        result = result.then(partial(add, name=name), budget)
    return result


def given_roll(procedure: Procedure, name: str, value: Value, names: Bindings, see: See) -> Value:
    """A worked example's roll for a step, once it is known that the step can come to that."""
    is_pool = isinstance(value, tuple) and all(isinstance(face, int) for face in value)
    view = WHOLE if isinstance(value, tuple) else PLAIN
    possible = [seen[0] for seen in see(procedure.steps[name], procedure.scope, names, (view,)).weights]
    pool = Pool(tuple(sorted(map(whole, members(value)), reverse=True))) if is_pool else None
    if pool and pool in possible:
        return pool
    if not contains(tuple(possible), value):
        message = f"in '{procedure.name}', {name} cannot come to {describe(value)}"
        raise DiceError(message, "check the number of dice and their faces against the inputs", name)
    return next(option for option in possible if contains((option,), value))


def _once(
    procedure: Procedure, settings: Settings, views: Views, see: See, plans: Plans, budget: Budget
) -> Distribution[Outcome]:
    kept = plans.kept.setdefault((procedure, views), {})
    while True:
        try:
            return _attempt(procedure, dict(settings), views, dict(kept), see, plans, budget)
        except _Unkept as missing:
            kept[missing.step] = tuple(dict.fromkeys(kept.get(missing.step, ()) + missing.views))


def _attempt(
    procedure: Procedure,
    settings: dict[str, Value],
    views: Views,
    kept: dict[str, Views],
    see: See,
    plans: Plans,
    budget: Budget,
) -> Distribution[Outcome]:
    outputs = [procedure.output(view) for view in views]
    given = {name: settings.pop(name) for name in procedure.steps if name in settings}
    known: dict[str, Value | Summary] = {**settings}

    def roll(name: str, names: Bindings) -> Distribution[Summary]:
        expr, wanted = procedure.steps[name], kept.get(name, ())
        if name in given:
            expr, names = Name(name), {name: given_roll(procedure, name, given[name], names, see)}
        summary = partial(plans.summary, name, wanted, is_read_again=name in procedure.read_again)
        return see(expr, procedure.scope, names, wanted).map(summary)

    def take(name: str, memories: Distribution[_Memory]) -> Distribution[_Memory]:
        what = (procedure, name, kept.get(name), name in given, typed(given.get(name)))
        rolls = plans.remembering(what, partial(roll, name), procedure.reads[name], known, budget)

        def follow(memory: _Memory) -> Distribution[_Memory]:
            # Forgetting what no later step reads lets outcomes that differ only there merge.
            older = [summary for summary in memory if summary.step in live[name]]
            return rolls(memory).map(lambda summary: (*older, summary))

        return memories.then(follow, budget)

    def finish(memory: _Memory) -> Distribution[Outcome]:
        names = _with_steps(known, memory)
        seen: Distribution[Seen] = certain(())
        for name, view in outputs:
            later = name == USES or name in procedure.state
            part = certain((None,)) if later else see(Name(name), procedure.scope, names, (view,))
            seen = seen.combine(part, tuple.__add__, budget)
        state = after(memory) if procedure.state else certain(())
        return state.combine(seen, lambda *outcome: outcome, budget)

    live: dict[str, Set[str]] = {}
    needed = procedure.next_reads | {name for name, _ in outputs}
    for name in reversed(list(procedure.steps)):
        if name in kept or name in given:
            live[name], needed = needed, needed | procedure.reads[name]
    memories: Distribution[_Memory] = certain(())
    for name in procedure.steps:
        if name in live:
            memories = take(name, memories)
        else:
            known[name] = plans.summary(name, (), (), name in procedure.read_again)
    change = partial(next_state, procedure, see=see, budget=budget)
    after = plans.remembering(procedure, change, procedure.next_reads, known, budget)
    return memories.then(finish, budget)


def next_state(procedure: Procedure, names: Bindings, see: See, budget: Budget) -> Distribution[Settings]:
    state: Distribution[Settings] = certain(())
    for name in procedure.state:
        values = see(procedure.next.get(name, Name(name)), procedure.scope, names, (PLAIN,))
        state = state.combine(values.map(partial(_setting, procedure, name)), tuple.__add__, budget)
    return state
