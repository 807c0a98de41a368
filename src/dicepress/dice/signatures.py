"""How each built-in function is called, for the evaluator's messages, the editor and the manual."""

from typing import NamedTuple


class Signature(NamedTuple):
    """It takes from `least` to `most` arguments, and `gives` says what its `example` comes to."""

    least: int
    most: int
    example: str
    gives: str


SIGNATURES = {
    "odds": Signature(1, 1, "odds(2d6 >= 10)", "The chance of yes."),
    "mean": Signature(1, 1, "mean(4d6kh3)", "The average."),
    "most": Signature(1, 1, "most(3d6)", "The highest possible result."),
    "least": Signature(1, 1, "least(3d6)", "The lowest possible result."),
    "value": Signature(1, 1, "value(6 * 100)", "The one value of something that is not rolled."),
    "sum": Signature(1, 99, "sum(3d6)", "The total of some dice, numbers or a list."),
    "min": Signature(1, 99, "min(d6, 4)", "The lowest die, number or item; 0 for none."),
    "max": Signature(1, 99, "max(1, d6 - 2)", "The highest die, number or item; 0 for none."),
    "size": Signature(1, 1, "size(matched(4d6))", "How many dice or items there are."),
    "count": Signature(2, 2, "count(5d6, 5..6)", "How many dice show those faces."),
    "matched": Signature(1, 1, "matched(4d6)", "The dice that share a face with another."),
    "unmatched": Signature(1, 1, "unmatched(4d6)", "The dice that match no other."),
    "reroll": Signature(
        2,
        3,
        "reroll(d6, 1..2)",
        "Each die again, until it shows another face. A third number limits the tries.",
    ),
    "keep_best": Signature(
        3, 3, "keep_best(5d6, 4, sum(unmatched(it)))", "The 4 dice with the best score; `it` is those kept."
    ),
    "keep_chosen": Signature(
        3, 3, "keep_chosen(5d6, 4, sum(it))", "As `keep_best`, but a site's form lets the player keep others."
    ),
    "lookup": Signature(
        2, 2, "lookup(omens, 2d6)", "A table's row. Its columns, `text`, `position` and `stated` are fields."
    ),
    "roll": Signature(1, 2, "roll(omens)", "A rolled row. A modifier may follow the table."),
    "repeat": Signature(
        2, 2, "repeat(cast(spend=2), 3)", "A procedure's third use, with its state carried along."
    ),
    "entries": Signature(1, 1, "entries('spell')", "Every entry of a kind."),
    "where": Signature(2, 2, "where(spells, it.level > 1)", "The items that pass; `it` is each item."),
    "each": Signature(2, 2, "each(spells, it.level + 1)", "A value for each item."),
    "all": Signature(1, 1, "all(each(list, it > 0))", "Whether every item is true."),
    "any": Signature(1, 1, "any(each(list, it > 0))", "Whether some item is true."),
    "unique": Signature(1, 1, "unique(list)", "The list without repeats."),
    "flatten": Signature(1, 1, "flatten(entries('hero').gear)", "One list, from a list of lists."),
    "abs": Signature(1, 1, "abs(d6 - d6)", "The number without its sign."),
    "floor": Signature(1, 1, "floor(level / 2)", "Rounded down."),
    "ceil": Signature(1, 1, "ceil(level / 2)", "Rounded up."),
    "round": Signature(1, 2, "round(x, 1)", "Rounded to so many places."),
    "power": Signature(2, 2, "power(2, rank)", "The first to the power of the second."),
    "percent": Signature(1, 2, "percent(1/6, 1)", "Text such as 16.7%."),
    "fraction": Signature(1, 1, "fraction(odds(d6 == 1))", "Text such as 1/6."),
    "signed": Signature(1, 1, "signed(bonus)", "Text such as +2."),
}
