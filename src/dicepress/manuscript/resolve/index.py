"""The terms of the index."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from dicepress.diagnostics import Report, Span, did_you_mean
from dicepress.manuscript.alphabets import alphabet_of
from dicepress.manuscript.manuscript import Chapter, Line, Place
from dicepress.manuscript.outline.contents import ChosenChapter
from dicepress.manuscript.resolve.anchors import Anchors
from dicepress.model.entry import Entry
from dicepress.model.tables.ranges import DICE
from dicepress.model.tables.table import Table
from dicepress.prose.articles import without_article
from dicepress.prose.index_terms import Term, terms_in
from dicepress.prose.tree import Grid, Heading, IndexMark, index_marks_of, plain_text
from dicepress.source.names import name_key, slug


def index_of(anchors: Anchors, chapters: Sequence[Chapter], report: Report) -> list[tuple[str, list[Line]]]:
    """Every entry, alias, heading and marked term, by initial."""
    lines: dict[str, list[Line]] = {}
    for line in _names(anchors):
        lines.setdefault(name_key(line.title), []).append(line)
    pointers = []
    for term, place, span in _marked(anchors, chapters, report):
        line = _line_for(term, lines)
        if term.see:
            pointers.append((line, term.see, span))
        elif place.href not in (other.href for other in line.places):
            line.places.append(place)
            line.href = line.href or place.href
    for line, name, span in pointers:
        _point(line, name, span, lines, anchors.outline.publication.name, report)
    alphabet = alphabet_of(anchors.outline.publication.lang)

    def in_order(unsorted: list[Line]) -> list[Line]:
        for line in unsorted:
            line.children = in_order(line.children)
        kept = (line for line in unsorted if line.href or line.see or line.children)
        return sorted(kept, key=lambda line: alphabet.order(line.title))

    whole = in_order([line for alike in lines.values() for line in alike])
    return [
        (initial, list(group)) for initial, group in groupby(whole, lambda one: alphabet.initial(one.title))
    ]


def _names(anchors: Anchors) -> list[Line]:
    terms: dict[tuple[str, str], Line] = {}
    unindexed = [item for item in anchors.of if isinstance(item, Entry) and not item.indexed]
    left_out = {*unindexed, *(block for entry in unindexed for block in entry.prose())}
    for item, anchor in anchors.of.items():
        if item in left_out:
            continue
        if anchor.chapter.role or (isinstance(item, Table) and item.parent in anchors.of):
            continue
        places = [Place(anchors.href(item), anchor.chapter.name, is_main=True)]
        if isinstance(item, Entry | ChosenChapter | Heading):
            source = item.entries[0] if isinstance(item, ChosenChapter) else item
            lang = anchors.outline.publication.lang_at(source.span)
            title = plain_text([item]) if isinstance(item, Heading) else item.title
            title = without_article(re.sub(rf"^\d+[.)] (?=\w)| \({DICE}\)", "", title), lang)
            terms.setdefault(
                (name_key(title), anchor.chapter.name), Line(title, places[0].href, places=places)
            )
        for alias in item.aliases if isinstance(item, Entry) else ():
            line = Line(without_article(alias, lang), places[0].href, title, places=list(places))
            terms.setdefault((name_key(line.title), anchor.chapter.name), line)
    uses = Counter(key for key, _ in terms)
    for (key, chapter), line in terms.items():
        if uses[key] > 1 and name_key(chapter) != key:
            line.note = line.note or chapter
    return [line for line in terms.values() if slug(line.title)]


def _marked(
    anchors: Anchors, chapters: Sequence[Chapter], report: Report
) -> Iterator[tuple[Term, Place, Span]]:
    """Only the marks that these readers' chapters have printed, so that none in a secret is among them."""
    printed = {f"{chapter.page}#{name}" for chapter in chapters for name in chapter.anchors}
    section, home = "", None
    for item, anchor in anchors.of.items():
        if (anchor.chapter, anchor.is_embedded) != home:
            section, home = anchor.chapter.name, (anchor.chapter, anchor.is_embedded)
        if isinstance(item, Heading | Entry) and not isinstance(item, Table):
            section = item.title if isinstance(item, Entry) else plain_text([item])
        if isinstance(item, Table) and item.is_keyed and not item.deck and isinstance(item.block, Grid):
            keys = (node for row in item.block.rows for node in row[0].children)
            for lost in (
                key for key in keys if isinstance(key, IndexMark) and anchors.href(key) not in printed
            ):
                message = "a mark for the index does nothing among a table's rolls"
                report.add("ignored-layout", lost.span, message, "move it to the row's next cell")
        for mark in index_marks_of(item.block if isinstance(item, Table) else item):
            if (href := anchors.href(item)) in printed:
                lang = anchors.outline.publication.lang_at(mark.span)
                for term in terms_in(mark.terms):
                    yield _as_filed(term, lang), Place(href, section), mark.span


def _as_filed(term: Term, lang: str) -> Term:
    see = " > ".join(without_article(name.strip(), lang) for name in term.see.split(">"))
    return Term(without_article(term.name, lang), without_article(term.under, lang), see)


def _line_for(term: Term, lines: dict[str, list[Line]]) -> Line:
    """The headings and entries of a marked term's name join it on one line."""
    name = term.under or term.name
    line, *others = lines.get(name_key(name)) or [Line(name, "")]
    lines[name_key(name)] = [line]
    line.places += [place for other in others for place in other.places]
    line.note, line.is_marked = "", True
    if not term.under:
        return line
    if not (child := _child_of(line, term.name)):
        line.children.append(child := Line(term.name, ""))
    return child


def _child_of(line: Line, name: str) -> Line | None:
    return next((child for child in line.children if name_key(child.title) == name_key(name)), None)


def _point(
    line: Line, name: str, span: Span, lines: dict[str, list[Line]], book: str, report: Report
) -> None:
    outer, _, inner = name.partition(">")
    main = next(iter(lines.get(name_key(outer), ())), None)
    target = _child_of(main, inner) if main and inner else main
    href = target and (target.href or next((child.href for child in target.children if child.href), ""))
    if not (main and target and href) or target is line:
        known = [alike[0].title for alike in lines.values() if alike[0].href and alike[0] is not line]
        message = f"the index of '{book}' has no page for '{name}', so '{line.title}' cannot point to it"
        hint = did_you_mean(name, known) or f"mark its place with <!-- index: {name} -->"
        report.add("not-in-publication", span, message, hint)
    elif (pointer := Place(href, f"{main.title}: {target.title}" if inner else main.title)) not in line.see:
        line.see.append(pointer)
