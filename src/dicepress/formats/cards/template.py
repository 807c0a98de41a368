"""Which template draws a card's face."""

from dicepress.diagnostics import CannotMake
from dicepress.formats.cards.options import TEMPLATE
from dicepress.render.document import Job
from dicepress.theme.templates import Templates


def template_for(kind: str, job: Job, templates: Templates) -> str:
    """The one that the deck asks for, if it does."""
    if not (asked := job.publication[TEMPLATE]):
        return next(name for name in (f"cards/{kind}.html", "cards/card.html") if templates.has(name))
    name = f"cards/{asked.text.removeprefix('templates/').removeprefix('cards/').removesuffix('.html')}.html"
    if templates.has(name):
        return name
    hint = f'write templates/{name}; it can start with {{% extends "cards/card.html" %}}'
    job.report.add("bad-template", asked.span, f"there is no card template '{asked.text}'", hint)
    raise CannotMake
