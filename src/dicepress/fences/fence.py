"""Fence: one kind of fenced block, through every stage."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from dicepress.manuscript.blocks import Fenced
from dicepress.manuscript.resolve.resolver import FenceResolver
from dicepress.model.fences import Read
from dicepress.render.context import Context
from dicepress.render.pieces import Piece

Node = TypeVar("Node", bound=Fenced)


class Fence(FenceResolver[Read], Generic[Read, Node], ABC):
    """`read` gives what it says, `resolve` makes that a `node` for one publication, and `write` gets the node."""

    node: type[Node]

    @abstractmethod
    def write(self, block: Node, context: Context) -> list[Piece]: ...
