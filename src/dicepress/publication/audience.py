"""The `audience` setting. Only the stages up to the manuscript may read it."""

from dicepress.publication.options import Option, one_of

AUDIENCE = Option(
    "audience",
    one_of(("players", "referee")),
    None,
    "Whether referee-only text is printed.",
    title="Who it is for",
    shown="first",
    unset="Everyone, if no secrets",
)
