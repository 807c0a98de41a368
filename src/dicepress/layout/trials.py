"""Trial layouts: things are set one under another on a very tall page, and measured between their anchors."""

from dicepress.layout.pages import Typeset

TRIAL_HEIGHT = 14000
"""In points."""


def depth_of(trial: Typeset, anchor: str, default: float = 0) -> float:
    """How far down it is, if the pages are taken as one."""
    page, down = trial.anchors.get(anchor, (0, default))
    return page * TRIAL_HEIGHT + down
