"""The headings and marked blocks of one entry, by the names that a link can give them."""

import re
from collections import defaultdict

from dicepress.model.entry import Entry
from dicepress.model.tables.ranges import title_without_dice
from dicepress.prose.tree import Block, Heading, markup_in, plain_text
from dicepress.source.names import name_key, slug


class Sections:
    def __init__(self, entry: Entry) -> None:
        self.titles: list[str] = []
        self._marked: dict[str, Block] = {}
        self._headings: dict[str, list[Heading]] = defaultdict(list)
        for node in markup_in(entry.body):
            if isinstance(node, Block) and node.id:
                for name in (f"^{node.id}", node.id):
                    self._marked.setdefault(name_key(name), node)
            if isinstance(node, Heading):
                self.titles.append(plain_text([node]))
                for name in heading_names(node):
                    self._headings[name].append(node)

    def named(self, section: str) -> Block | None:
        if marked := self._marked.get(name_key(section)):
            return marked
        headings = self._headings.get(name_key(section), [])
        if not headings and (repeat := re.fullmatch(r"(.+)[-_](\d{1,4})", section)):
            # GitHub and the site builders number a heading's repeats from 1.
            headings = self._headings.get(name_key(repeat[1]), [])[int(repeat[2]) :]
        return headings[0] if headings else None

    def within(self, trail: list[str]) -> Block | None:
        """The last of these headings, each being the first of its name after the one before."""
        found: Heading | None = None
        for name in trail:
            start = found.span.start if found else -1
            later = (
                heading for heading in self._headings.get(name_key(name), []) if heading.span.start > start
            )
            if not (found := next(later, None)):
                break
        return found


def heading_names(heading: Heading) -> set[str]:
    """Its words, with and without dice, and the anchor that GitHub gives it."""
    words = plain_text([heading])
    return {name_key(words), name_key(title_without_dice(words)), name_key(slug(words))}
