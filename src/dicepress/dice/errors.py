"""What goes wrong in an expression, and the budget that stops one from running for ever."""

from collections.abc import Iterable

from dicepress.diagnostics import did_you_mean

MAX_WORK = 3_000_000
NODE_COST = 4
"""Budget steps for visiting one part of an expression, which takes about as long as that many additions."""


class DiceError(Exception):
    """`words` is the part of the expression at fault, if one part is."""

    def __init__(self, message: str, hint: str, words: str = "", code: str = "bad-expression") -> None:
        super().__init__(message)
        self.message, self.hint, self.words, self.code = message, hint, words, code

    def suggest(self, names: Iterable[str]) -> None:
        """Offer a nearer name, if this is about one that is unknown."""
        if self.code == "unknown-reference":
            self.hint = did_you_mean(self.words, names) or self.hint


class AlreadyReported(DiceError):
    """The expression leans on something broken, whose own diagnostic says why."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} has an error", "mend that first; the editor and `dicepress check` both list it"
        )


class Budget:
    """Steps are paid for before they are taken, so a question that is too big fails without a wait."""

    def __init__(self) -> None:
        self.left = MAX_WORK

    def spend(self, steps: int) -> None:
        if steps > self.left:
            self.expect(steps)
        self.left -= steps

    def expect(self, steps: int) -> None:
        if steps > self.left:
            raise too_big(f"an exact answer would take more than {MAX_WORK:,} steps")


def too_big(message: str) -> DiceError:
    return DiceError(message, "use fewer or smaller dice, or ask a narrower question", code="limit-exceeded")
