"""The terms of the index."""

import re
from collections import Counter
from itertools import groupby

from dicepress.manuscript.manuscript import Line
from dicepress.manuscript.outline.contents import ChosenChapter
from dicepress.manuscript.resolve.anchors import Anchors
from dicepress.model.entry import Entry
from dicepress.model.tables.ranges import DICE
from dicepress.model.tables.table import Table
from dicepress.prose.tree import Heading, plain_text
from dicepress.source.names import name_key, natural_order, slug


def index_of(anchors: Anchors) -> list[tuple[str, list[Line]]]:
    """Every entry, alias and heading, by initial."""
    terms: dict[tuple[str, str], Line] = {}
    unindexed = [item for item in anchors.of if isinstance(item, Entry) and not item.indexed]
    left_out = {*unindexed, *(block for entry in unindexed for block in entry.prose())}
    for item, anchor in anchors.of.items():
        if item in left_out:
            continue
        if anchor.chapter.role or (isinstance(item, Table) and item.parent in anchors.of):
            continue
        if isinstance(item, Entry | ChosenChapter | Heading):
            title = plain_text([item]) if isinstance(item, Heading) else item.title
            title = re.sub(rf"^(\d+[.)] |The |An? )(?=\w)| \({DICE}\)", "", title)
            terms.setdefault((name_key(title), anchor.chapter.name), Line(title, anchors.href(item)))
        for alias in item.aliases if isinstance(item, Entry) else ():
            terms.setdefault((name_key(alias), anchor.chapter.name), Line(alias, anchors.href(item), title))
    uses = Counter(key for key, _ in terms)
    for (key, chapter), line in terms.items():
        if uses[key] > 1 and name_key(chapter) != key:
            line.note = line.note or chapter
    lines = sorted((line for line in terms.values() if slug(line.title)), key=_index_order)
    return [(initial, list(group)) for initial, group in groupby(lines, key=_initial)]


def _index_order(line: Line) -> list[tuple[int, int, str]]:
    return natural_order(slug(line.title).replace("-", " "))


def _initial(line: Line) -> str:
    return _index_order(line)[0][2][:1].upper() or "0–9"
