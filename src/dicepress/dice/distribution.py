"""Exact distributions: integer weights on outcomes."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from math import gcd, lcm
from typing import Generic, TypeVar

from dicepress.dice.errors import Budget

T = TypeVar("T", bound=Hashable, covariant=True)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)


class Distribution(Generic[T]):
    __slots__ = ("total", "weights")

    def __init__(self, weighted: Iterable[tuple[T, int]]) -> None:
        weights: dict[T, int] = {}
        total = 0
        for outcome, weight in weighted:
            weights[outcome] = weights.get(outcome, 0) + weight
            total += weight
        self.weights, self.total = weights, total

    def chances(self) -> dict[T, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self.weights.items()}

    def chance(self, happens: Callable[[T], bool]) -> Fraction:
        return Fraction(
            sum(weight for outcome, weight in self.weights.items() if happens(outcome)), self.total
        )

    def map(self, function: Callable[[T], U]) -> "Distribution[U]":
        if len(self.weights) == 1:
            return certain(function(next(iter(self.weights))))
        return Distribution((function(outcome), weight) for outcome, weight in self.weights.items())

    def combine(
        self, other: "Distribution[U]", function: Callable[[T, U], V], budget: Budget
    ) -> "Distribution[V]":
        """`function` of this outcome and an independent one."""
        budget.spend(len(self.weights) * len(other.weights))
        return Distribution(
            (function(left, right), left_weight * right_weight)
            for left, left_weight in self.weights.items()
            for right, right_weight in other.weights.items()
        )

    def then(self, follow: Callable[[T], "Distribution[U]"], budget: Budget) -> "Distribution[U]":
        """What comes of following each outcome with a roll that depends on it."""
        if len(self.weights) == 1:
            return follow(next(iter(self.weights)))
        branches = []
        for outcome, weight in self.weights.items():
            branch = follow(outcome)
            budget.spend(len(branch.weights))
            branches.append((branch, weight))
        common = lcm(*{branch.total for branch, _ in branches})
        mixed = Distribution(
            (outcome, share * weight * (common // branch.total))
            for branch, weight in branches
            for outcome, share in branch.weights.items()
        )
        # Without this the weights of a repeated procedure grow with every use.
        divisor = gcd(*mixed.weights.values())
        return Distribution((outcome, weight // divisor) for outcome, weight in mixed.weights.items())


class _Certain(Distribution[T]):
    """Most parts of an expression have one outcome, so this skips the general machinery."""

    __slots__ = ("outcome",)
    total = 1

    def __init__(self, outcome: T) -> None:
        self.outcome = outcome

    @property
    def weights(self) -> dict[T, int]:  # type: ignore[override]
        return {self.outcome: 1}

    def map(self, function: Callable[[T], U]) -> Distribution[U]:
        return _Certain(function(self.outcome))

    def combine(
        self, other: Distribution[U], function: Callable[[T, U], V], budget: Budget
    ) -> Distribution[V]:
        if not isinstance(other, _Certain):
            return super().combine(other, function, budget)
        budget.spend(1)
        return _Certain(function(self.outcome, other.outcome))

    def then(self, follow: Callable[[T], Distribution[U]], budget: Budget) -> Distribution[U]:
        return follow(self.outcome)


certain: Callable[[U], Distribution[U]] = _Certain
