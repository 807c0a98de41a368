"""Tries each picture's size against its page without writing the page, so that `check` can report it."""

from dataclasses import dataclass, field
from itertools import takewhile

from dicepress.diagnostics import Report
from dicepress.manuscript.outline.contents import Chapter
from dicepress.manuscript.outline.outline import Outline
from dicepress.prose.tree import Figure
from dicepress.publication.paper import Size
from dicepress.render.arrange.placement import Placer, placement_of
from dicepress.render.assets import Assets
from dicepress.render.geometry import Geometry


@dataclass(frozen=True)
class _UnwrittenPage:
    geometry: Geometry
    report: Report
    assets: Assets = field(default_factory=Assets)


def check_sizes(outline: Outline, chapter: Chapter, geometry: Geometry, report: Report) -> None:
    """The room in a row, a box or an embed is known only as it is written, so those are left to the build."""
    if outline.publication.omits_art:
        return
    page = _UnwrittenPage(geometry, report)
    for entry in chapter.entries:
        for block in takewhile(lambda block: "row" not in block.marks, entry.body):
            if isinstance(block, Figure) and block.marks and block.image in outline.library.images:
                # No refusal depends on the picture's own shape.
                Placer(page, placement_of(block)).frame(Size(1, 1))
