"""A character sheet fills its page: its spaces for writing grow, or shrink a little, until it ends at the foot."""

from dicepress.formats.handout.html import render_handout
from dicepress.formats.handout.options import geometry_of
from dicepress.layout.engine import Engine
from dicepress.layout.pages import TRIAL_HEIGHT, typeset
from dicepress.manuscript.manuscript import Chapter, Fill
from dicepress.prose.tree import Quote
from dicepress.render.assets import Assets
from dicepress.render.document import Job

_LEAST, _MOST = 0.75, 3.0
_SLACK = 2.0


def stretches_for(job: Job, values: Fill, engine: Engine) -> dict[Chapter, float]:
    """A row is as tall as its tallest box, so a sheet never comes out taller than the line between two trials."""
    sheets = [chapter for chapter in job.manuscript.chapters if _has_boxes(chapter)]
    if not sheets:
        return {}
    depth = geometry_of(job.publication).depth - _SLACK
    short = _heights(job, values, dict.fromkeys(sheets, _LEAST), engine)
    tall = _heights(job, values, dict.fromkeys(sheets, _MOST), engine)
    stretches = {}
    for chapter in sheets:
        if chapter in short and short[chapter] <= depth and tall.get(chapter, 0) > short[chapter]:
            share = (depth - short[chapter]) / (tall[chapter] - short[chapter])
            stretches[chapter] = round(_LEAST + min(1, share) * (_MOST - _LEAST), 3)
    return stretches


def tighter(stretches: dict[Chapter, float]) -> dict[Chapter, float]:
    """For when some copy has more written in it than the one that was measured."""
    return {chapter: max(_LEAST, stretch * 0.85) for chapter, stretch in stretches.items()}


def _has_boxes(chapter: Chapter) -> bool:
    return any(isinstance(node, Quote) and node.kind == "box" for node in chapter.nodes)


def _heights(job: Job, values: Fill, stretches: dict[Chapter, float], engine: Engine) -> dict[Chapter, float]:
    """A chapter that has a page break of its own comes out far too tall to stretch."""
    document = render_handout(job, Assets(), [values], stretches, is_trial=True)
    trial = typeset(job, document, engine, "measures")
    top = geometry_of(job.publication).top
    return {
        chapter: trial.depth_of(f"foot-{number}") - top - trial.anchors[f"top-{number}"][0] * TRIAL_HEIGHT
        for number, chapter in enumerate(job.manuscript.chapters)
        if f"top-{number}" in trial.anchors
    }
