"""Rules: what must hold, declared as data on a kind, on an entry, or as an entry of their own."""

from dataclasses import dataclass

from dicepress.diagnostics import choose_from
from dicepress.model.expression import Expression, read_expression, read_named
from dicepress.source.nodes import Mapping, Node
from dicepress.source.reader import Reader

TESTS = ("require", "never_falls", "never_rises")
RULE_KEYS = {
    "require": "What must be true, on every roll.",
    "never_falls": "A value, average or chance that must not fall.",
    "never_rises": "A value, average or chance that must not rise.",
    "for": "Names and their values. Every combination is tried.",
    "let": "Names for working.",
    "where": "Which cases to try.",
    "along": "The `for` name that the order follows; by default, the last.",
    "message": "Your own words for the error.",
    "hint": "Your own words for its hint.",
}


@dataclass(frozen=True)
class GameRule:
    """`test` is one of TESTS. It is tried for every combination of the `sweep` values that passes `where`."""

    test: str
    expression: Expression
    sweep: dict[str, Expression]
    let: dict[str, Expression]
    where: Expression | None
    along: str
    message: str
    hint: str


def read_rules(node: Node | None, reader: Reader) -> list[GameRule]:
    mappings = [reader.mapping(item, RULE_KEYS) for item in reader.items(node)]
    return [rule for mapping in mappings if mapping and (rule := read_rule(mapping, reader))]


def read_rule(mapping: Mapping, reader: Reader) -> GameRule | None:
    tests = [test for test in TESTS if mapping.get(test)]
    if len(tests) != 1:
        message = "a rule needs exactly one of require, never_falls and never_rises"
        reader.report.add("missing-field", mapping.span, message, "add a line such as `require: level <= 6`")
        return None
    expression = read_expression(mapping.get(tests[0]), reader)
    sweep, let = (read_named(mapping.get(key), reader) for key in ("for", "let"))
    where = read_expression(mapping.get("where"), reader)
    along = reader.text(mapping.get("along"), next(reversed(sweep), ""))
    if tests != ["require"] and along not in sweep:
        hint = choose_from(along, sweep) if sweep else "add one, as in `for: {level: 1..10}`"
        reader.reject(mapping.get("along") or mapping, f"{tests[0]} needs a `for:` value to go along", hint)
        return None
    if not expression or None in (*sweep.values(), *let.values()) or (mapping.get("where") and not where):
        return None
    message, hint = (reader.text(mapping.get(key)) for key in ("message", "hint"))
    return GameRule(tests[0], expression, sound(sweep), sound(let), where, along, message, hint)


def sound(named: dict[str, Expression | None]) -> dict[str, Expression]:
    return {name: expression for name, expression in named.items() if expression}
