"""The option that fills a form's blanks by rolling."""

from dataclasses import dataclass

from dicepress.model.expression import Expression, read_expression
from dicepress.publication import options as types
from dicepress.publication.options import Option, ValueType, group_schema
from dicepress.source.nodes import Node
from dicepress.source.reader import Reader


@dataclass(frozen=True)
class Fill:
    """`count` copies of a handout, each with its blanks filled by one roll of a procedure."""

    roll: Expression
    count: int
    seed: int


_FILL_KEYS = {"roll": types.TEXT.schema, "count": types.COUNT.schema, "seed": {"type": "integer"}}


def _read_fill(node: Node, reader: Reader) -> Fill | None:
    mapping = reader.mapping(node, _FILL_KEYS, "unknown-setting")
    written = mapping and reader.required(mapping, "roll", "fill", "name a procedure, as in `roll: new_hero`")
    if not mapping or not (roll := read_expression(written, reader)):
        return None
    count, seed = reader.integer(mapping.get("count"), least=1), reader.integer(mapping.get("seed"))
    return Fill(roll, count or 1, seed or 0)


FILL = Option("fill", ValueType(_read_fill, group_schema(_FILL_KEYS)), None, "Fill the blanks by rolling.")
