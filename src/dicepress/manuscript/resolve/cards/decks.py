"""A deck among the others of its project: what tells its back from theirs, and the colours that it shares.

This reads every deck's outline, whichever are being built, so that one deck alone comes out the same.
"""

from collections.abc import Sequence
from dataclasses import replace

from dicepress.diagnostics import choose_from
from dicepress.manuscript.cards import Deck, Suits
from dicepress.manuscript.outline.kind_names import names_of_kind
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.cards.subjects import Subject, subjects_of, value_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.manuscript.resolve.values import text_of
from dicepress.model.record import Record
from dicepress.model.tables.table import Row
from dicepress.publication.decks import PALETTE, back_of, colour_field
from dicepress.publication.publication import Publication
from dicepress.source.names import capitalised, name_key, title_from


def deck_of(resolver: Resolver, outlines: Sequence[Outline]) -> Deck:
    own = resolver.outline
    decks = [
        one
        for one in outlines
        if one.publication.format.is_deck and one.publication.span.file is own.publication.span.file
    ]
    suits = {deck: _suits(replace(resolver, outline=deck)) for deck in decks}
    _check_palette(resolver, suits[own], {value for one in suits.values() for value in one.values})
    for_players = [suits[deck] for deck in decks if not deck.shows_secrets]
    rounds = [for_players, list(suits.values())] if own.shows_secrets else [for_players]
    palette = {key: colour for deck in reversed(decks) for key, colour in deck.publication[PALETTE].items()}
    known = {name_key(value) for one in rounds[-1] for value in one.values}
    backed = [deck for deck in decks if deck is own or back_of(deck.publication)]
    originals = list(dict.fromkeys(_original(deck, backed) for deck in backed))
    return Deck(
        _words_for(own, originals),
        originals.index(_original(own, backed)),
        rounds,
        {key: colour for key, colour in palette.items() if key in known},
        _what_is_in(own),
    )


def suit_of(resolver: Resolver, subject: Subject) -> str:
    name = colour_field(resolver.outline.publication)
    value = value_of(subject, name.text, resolver.outline) if name else None
    return "" if value is None else text_of(resolver, value)


def _suits(resolver: Resolver) -> Suits:
    if not (name := colour_field(resolver.outline.publication)):
        return Suits("", [])
    values = (suit_of(resolver, subject) for subject in subjects_of(resolver.outline))
    return Suits(name_key(name.text), list(dict.fromkeys(filter(None, values))))


def _check_palette(resolver: Resolver, own: Suits, in_any_deck: set[str]) -> None:
    publication, report = resolver.outline.publication, resolver.report
    palette, span, name = publication[PALETTE], publication.span_of("palette"), colour_field(publication)
    if palette and not name:
        hint = "name the field that has these values, as in `colour_by: rarity`"
        report.add("ignored-layout", span, "nothing uses this palette", hint)
    elif name:
        for unused in sorted(palette.keys() - map(name_key, in_any_deck)):
            message = f"no card has '{unused}' as its {name.text}, so that colour is not used"
            report.add("ignored-layout", span.find(unused), message, choose_from(unused, own.values))


def _original(deck: Outline, decks: Sequence[Outline]) -> Outline:
    """One that extends another and keeps its contents is an edition of it, as for a shop, and has its back."""

    def source(publication: Publication) -> object:
        place = publication.contents.span if publication.contents else publication.span_of("format")
        return place.start, place.end

    return next(other for other in decks if source(other.publication) == source(deck.publication))


def _words_for(own: Outline, originals: Sequence[Outline]) -> str:
    """Its title if that is enough, or else what it holds, or else its name in the settings."""
    original = _original(own, originals)
    others = [deck for deck in originals if deck is not original]
    if all(deck.publication.title != own.publication.title for deck in others):
        return own.publication.title
    held = _what_is_in(own)
    return held if held and held not in map(_what_is_in, others) else title_from(original.publication.name)


def _what_is_in(deck: Outline) -> str:
    subjects = subjects_of(deck)
    records = [subject for subject in subjects if isinstance(subject, Record)]
    if len(records) == len(subjects) and len({record.kind for record in records}) == 1:
        return capitalised(names_of_kind(records, deck.publication).many)
    titles = {subject.table.title if isinstance(subject, Row) else "" for subject in subjects}
    return titles.pop() if len(titles) == 1 else ""
