"""An expression with its place in a file, and the one way that its errors become diagnostics."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from dicepress.diagnostics import Report, Span
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.dice.parser import is_name, parse
from dicepress.dice.running import described
from dicepress.dice.syntax import Expr
from dicepress.dice.values import Value
from dicepress.source.nodes import Node, Scalar, Sequence
from dicepress.source.reader import Reader


@dataclass(frozen=True)
class Expression:
    text: str
    expr: Expr
    span: Span


@contextmanager
def reporting(span: Span, report: Report, situation: str = "") -> Iterator[None]:
    """Report a DiceError at the offending words within `span`, and carry on after the block."""
    try:
        yield
    except AlreadyReported:
        pass
    except DiceError as error:
        report.add(error.code, span.find(error.words), error.message + situation, error.hint)


def situation(names: Mapping[str, Value]) -> str:
    """The end of a message that says for which values it holds."""
    return f" (when {described(tuple(names.items()))})" if names else ""


def expression_at(text: str, span: Span, report: Report) -> Expression | None:
    report.expressions[text, span] = None
    with reporting(span, report):
        return Expression(" ".join(text.split()), parse(text), span)
    return None


def read_expression(node: Node | None, reader: Reader) -> Expression | None:
    """A YAML list is a list in the language too; in it, words that are no expression are text."""
    if isinstance(node, Sequence):
        items = [text if _is_value(text) else f'"{text}"' for text in reader.texts(node)]
        return expression_at(f"[{', '.join(items)}]", node.span, reader.report)
    scalar = reader.scalar(node)
    return expression_at(scalar.text, scalar.span, reader.report) if scalar else None


def read_named(node: Node | None, reader: Reader) -> dict[str, Expression | None]:
    """`name: expression` pairs, in order. None stands for one that has been reported."""
    return {
        key.text: read_expression(value, reader) for key, value in reader.pairs(node) if usable(key, reader)
    }


def usable(name: Scalar, reader: Reader) -> bool:
    if not is_name(name.text):
        hint = "use letters, digits and _ only, as in hit_dice, and nothing that reads as dice"
        reader.reject(name, f"'{name.text}' cannot be used as a name in an expression", hint)
    return is_name(name.text)


def _is_value(text: str) -> bool:
    return text in ("true", "false") or (text[:1] in "-+0123456789'" and not any(map(str.isalpha, text[:3])))
