"""Errata as they are handed over: as Markdown for a book or a store's page, or as JSON."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from dicepress.convert.escaping import as_paragraph, escaped
from dicepress.editions.errata.changes import Change
from dicepress.editions.errata.withholding import WITHHELD
from dicepress.editions.words import sentences_in
from dicepress.source.full_width import FULL_WIDTH, shortened

_WORD = re.compile(rf"\s*(?:[{FULL_WIDTH}]|[^\s{FULL_WIDTH}]+)")
_WHOLES = ("column", "section", "entry", "card", "table", "map")
_LONGEST_NEW, _LONGEST_CUT, _LONGEST_VALUE = 600, 160, 24
_CONTEXT = 8
"""Of a long unchanged run, so many words are kept at each end."""
_FEWEST_GATHERED = 4


class Reprint(NamedTuple):
    """The cards of one deck that are new or changed, and those that have left it."""

    publication: str
    to_print: Sequence[Change]
    to_remove: Sequence[Change]


@dataclass(frozen=True)
class Errata:
    """`titles` are those of the publications, by name. `words` are in the language of the first."""

    title: str
    editions: tuple[str, str]
    changes: Sequence[Change]
    reprints: Sequence[Reprint]
    titles: Mapping[str, str]
    words: Mapping[str, str]

    @property
    def has_secrets(self) -> bool:
        cards = (card for deck in self.reprints for card in (*deck.to_print, *deck.to_remove))
        return any(change.is_secret for change in (*self.changes, *cards))


def as_json(errata: Errata) -> dict[str, object]:
    changes = [
        {
            "publication": change.publication,
            "chapter": change.chapter,
            "heading": change.heading,
            "page": change.page,
            "kind": change.kind,
            "label": change.label,
            "old": change.old,
            "new": change.new,
            "secret": change.is_secret,
            "file": span.file.name if span else None,
            "line": span.line if span else None,
        }
        for change in errata.changes
        # A file may be named for what is withheld.
        for span in [None if WITHHELD in (change.heading, change.new) else change.span]
    ]
    cards = [
        {"publication": deck.publication, "card": card.heading, "do": action, "secret": card.is_secret}
        for deck in errata.reprints
        for action, cards in (("print", deck.to_print), ("remove", deck.to_remove))
        for card in cards
    ]
    return {"changes": changes, "cards": cards}


def as_markdown(errata: Errata) -> str:
    """What is the referee's stands in a referee's callout, so that it stays a secret if this goes into a book."""
    words, (old, new) = errata.words, errata.editions
    editions = f" ({old} → {new})" if old and new and old != new else ""
    blocks = [f"# {escaped(errata.title)}: {words['changes']}{escaped(editions)}"]
    blocks.append(words["changes_key" if errata.changes or errata.reprints else "no_changes"])
    for (name, chapter), group in groupby(errata.changes, lambda one: (one.publication, one.chapter)):
        book = "" if name == next(iter(errata.titles)) and chapter else errata.titles[name]
        heading = f"## {escaped(': '.join(dict.fromkeys(filter(None, (book, chapter)))))}"
        blocks += _under(heading, list(group), lambda changes: _sections(changes, words))
    cards = [
        replace(card, label=label)
        for deck in errata.reprints
        for label, some in (("", deck.to_print), (f" ({words['take_out']})", deck.to_remove))
        for card in some
    ]
    blocks += _under(f"## {words['print_again']}", cards, lambda some: _decks(some, errata.titles))
    return "\n\n".join(blocks) + "\n"


def _under(heading: str, changes: list[Change], write: Callable[[list[Change]], list[str]]) -> list[str]:
    """A chapter's title may itself be a secret, if nothing under it is public."""
    public, secret = ([one for one in changes if one.is_secret == is_secret] for is_secret in (False, True))
    blocks = [heading, *write(public)] if public else []
    if secret:
        lines = "\n\n".join([*([] if public else [heading]), *write(secret)]).splitlines()
        blocks.append("\n".join(f"> {line}".rstrip() for line in ("[!referee]", *lines)))
    return blocks


def _decks(cards: list[Change], titles: Mapping[str, str]) -> list[str]:
    lines = (
        f"- **{escaped(titles[name])}**{label}: {'; '.join(escaped(card.heading) for card in group)}"
        for (name, label), group in groupby(cards, lambda card: (card.publication, card.label))
    )
    return ["\n".join(lines)]


def _sections(changes: list[Change], words: Mapping[str, str]) -> list[str]:
    blocks = []
    for (heading, page), group in groupby(changes, lambda one: (one.heading, one.page)):
        where = f"({words['page']} {page})" if page else ""
        if title := " ".join(filter(None, (escaped(heading), where))):
            blocks.append(f"### {title}")
        blocks.append(
            "\n".join(f"- {line_for(change, words)}" for change in _with_odds_gathered(list(group)))
        )
    return blocks


def _with_odds_gathered(changes: list[Change]) -> Iterator[Change]:
    """A larger die moves every row alike, which is one line."""
    alike: dict[tuple[str | None, str | None], list[Change]] = {}
    for change in changes:
        if change.kind == "odds":
            alike.setdefault((change.old, change.new), []).append(change)
    for change in changes:
        same = alike.get((change.old, change.new), []) if change.kind == "odds" else []
        if len(same) < _FEWEST_GATHERED:
            yield change
        elif change is same[-1]:
            yield replace(change, label="; ".join(one.label for one in same))


def line_for(change: Change, words: Mapping[str, str]) -> str:
    """One change, as a line of Markdown."""
    old, new = change.old, change.new
    if change.kind in ("picture", "drawing"):
        state = words["added" if old is None else "cut" if new is None else "redrawn"]
        name = words["map" if change.kind == "drawing" else "picture"]
        return f"{state}: {name}" + (f" ({escaped(alt)})" if (alt := new or old) else "")
    label = f"{escaped(change.label)}: " if change.label else ""
    if old is None or new is None:
        text = new if old is None else old
        if change.kind in _WHOLES:
            text = shortened(text or "", _LONGEST_CUT if old else _LONGEST_NEW)
        told = escaped(text or "") if old is None else _marked(text or "", "~~")
        return f"{words['added' if old is None else 'cut']}: {label}{told}"
    is_value = change.kind != "text" and max(len(old), len(new)) <= _LONGEST_VALUE
    return as_paragraph(
        label + (f"{escaped(old or '—')} → {escaped(new or '—')}" if is_value else _edited(old, new))
    )


def _edited(old: str, new: str) -> str:
    before, after = _WORD.findall(f" {old}"), _WORD.findall(f" {new}")
    matcher, pieces = SequenceMatcher(None, before, after, autojunk=False), []
    edits = matcher.get_opcodes() if matcher.ratio() >= 0.4 else [("replace", 0, len(before), 0, len(after))]
    cut, added = "", ""
    for index, (tag, start, end, new_start, new_end) in enumerate(edits):
        # A lone word between two edits is easier to read as part of them.
        if tag != "equal" or (end - start == 1 and 0 < index < len(edits) - 1):
            cut, added = cut + "".join(before[start:end]), added + "".join(after[new_start:new_end])
            continue
        kept = before[start:end]
        head, tail = (kept[:_CONTEXT] if index else []), (kept[-_CONTEXT:] if index < len(edits) - 1 else [])
        is_long = len(kept) > 2 * _CONTEXT + 2 and len(sentences_in("".join(kept))) > 1
        pieces += [
            _marked(cut, "~~"),
            _marked(added, "**"),
            escaped("".join([*head, " …", *tail] if is_long else kept)),
        ]
        cut, added = "", ""
    return "".join([*pieces, _marked(cut, "~~"), _marked(added, "**")]).strip()


def _marked(words: str, mark: str) -> str:
    return words and f"{' ' * words[0].isspace()}{mark}{escaped(words.strip())}{mark}"
