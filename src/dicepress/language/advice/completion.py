"""Completes what is being typed, going by what stands before the cursor."""

import re
from collections.abc import Iterable, Iterator

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Sort

from dicepress.codes import MEANINGS
from dicepress.diagnostics import Span, as_yaml
from dicepress.language.advice.map_fields import in_map_block
from dicepress.language.advice.offers import Offer, Offers
from dicepress.language.advice.vocabulary import choices_in, keys_in, may_start_below, names_in, schema_at
from dicepress.language.advice.yaml_place import YamlPlace, yaml_place
from dicepress.language.analysis import Analysis
from dicepress.language.editing.respelling import as_word
from dicepress.language.links import decoded, encoded
from dicepress.language.snapshot import Snapshot
from dicepress.prose.marks import DIRECTIVES
from dicepress.publication.options import Schema
from dicepress.source.files import MARKDOWN, SOURCES
from dicepress.source.names import name_key

TRIGGERS = ["[", "#", "(", "/", " "]
_DIRECTIVE_VALUES = {"fit": ["page", "spread"], "allow": list(MEANINGS)}
_Found = tuple[str, Iterable[Offer]]
"""What has been typed of the name, and the names that may stand there."""


def completions(
    snapshot: Snapshot, analysis: Analysis, cursor: Span, after_space: bool = False
) -> types.CompletionList | None:
    """Enter takes an offer, so none is made where a line may end. With `after_space`, only a space asked for them."""
    file, offers = cursor.file, Offers(analysis, cursor.file)
    line = file.at(cursor.line)
    before, after = file.text[line.start : cursor.start], file.text[cursor.start : line.end]
    place = yaml_place(cursor)
    found = (
        _in_markdown(before, after, offers)
        or in_map_block(line, before)
        or (place and _in_yaml(place, before, after, offers, after_space))
    )
    if not found or (after_space and before.rstrip().endswith("<!--")):
        return None
    typed, offered = found
    replaced = snapshot.range(Span(file, cursor.start - len(typed), cursor.start))

    def removal(leftover: str) -> list[types.TextEdit]:
        return [types.TextEdit(snapshot.range(Span(file, cursor.start, cursor.start + len(leftover))), "")]

    items = [
        types.CompletionItem(
            offer.name,
            kind=offer.sort,
            detail=offer.detail or None,
            sort_text=f"{index:05}",
            text_edit=types.TextEdit(replaced, offer.name + offer.ending),
            additional_text_edits=removal(offer.leftover) if offer.leftover else None,
        )
        for index, offer in enumerate({offer.name: offer for offer in offered if offer.name}.values())
    ]
    # Names may hold spaces, and only some icons are listed, so each keystroke must ask again.
    return types.CompletionList(items=items, is_incomplete=True)


def _closed(offers: Iterable[Offer], closer: str, closed: re.Match[str] | None) -> Iterator[Offer]:
    """`closed` is the text up to the closer, if there is one. Its first group is the rest of the old name.

    A closer that follows the name is written again, so that the cursor ends up after it.
    """
    ending, leftover = ("", closed[1]) if closed else (closer, "")
    if closed and closed.string.startswith(leftover + closer):
        ending, leftover = closer, leftover + closer
    return (offer._replace(ending=ending, leftover=leftover) for offer in offers)


def _in_markdown(before: str, after: str, offers: Offers) -> _Found | None:
    """YAML's text is Markdown too."""
    if wiki := re.search(r"(!?)\[\[(?:([^\[\]|#]*)#)?([^\[\]|#]*)$", before):
        embeds, page, typed = wiki.groups()
        names = [*offers.entries(), *((*offers.sheets(), *offers.pictures()) if embeds else offers.rooms())]
        found: Iterable[Offer] = names
        if page is not None:
            columns = offers.columns(page.strip(), "wiki") if embeds else ()
            found = [*columns, *offers.headings(page.strip(), "wiki")]
        return typed, _closed(found, "]]", re.match(r"([^\[\]|#\\]*)[^\[]*\]\]", after))
    if link := re.search(r"(!?)\[[^\[\]]*\]\((?:([^()\s#]*)#)?([^()\s#]*)$", before):
        embeds, page, typed = link.groups()
        paths = offers.pictures() if embeds else offers.files(MARKDOWN)
        found = paths if page is None else offers.headings(decoded(page), "link")
        escaped = (offer._replace(name=encoded(offer.name)) for offer in found)
        return typed, _closed(escaped, ")", re.match(r"([^()\s#]*)[^(]*\)", after))
    if call := re.search(r"`(icon|stats)\(([^()`]*)$", before):
        named = offers.icons(call[2]) if call[1] == "icon" else offers.entries("monster", "field")
        closer = ")" if after.startswith("`") else ")`"
        return call[2], _closed(named, closer, re.match(r"([^()`,]*)[^(`]*\)", after))
    if call := re.search(r"\b(?:roll|lookup)\((\w*)$", before):
        tables = (offer for offer in offers.entries("table", "word") if "/" not in offer.name)
        return call[1], (offer._replace(name=as_word(offer.name)) for offer in tables)
    if comment := re.search(r"<!--((?:(?!-->).)*?)([\w-]*)$", before):
        return comment[2], _directives(comment[1], "-->" in after)
    return None


def _directives(earlier: str, is_closed: bool) -> Iterator[Offer]:
    """None are offered in the course of a note."""
    if named := re.search(r"([\w-]+): *$", earlier):
        known = DIRECTIVES.get(named[1])
        values = _DIRECTIVE_VALUES.get(named[1], [known.value.example] if known and known.value else [])
        yield from (
            Offer(value, Sort.Value, MEANINGS.get(value, ""), "" if is_closed else " -->") for value in values
        )
    elif not earlier.strip() or (
        earlier.rstrip().endswith(",") and re.findall(r"[\w-]*", earlier.strip())[0] in DIRECTIVES
    ):
        for name, directive in DIRECTIVES.items():
            yield Offer(
                name, Sort.Keyword, directive.help, ": " if directive.value else "" if is_closed else " -->"
            )


def _in_yaml(place: YamlPlace, before: str, after: str, offers: Offers, after_space: bool) -> _Found | None:
    if not before.endswith(place.typed):
        return None
    keys = place.keys[:-1] if place.is_key else place.keys
    schema = schema_at(place, keys, offers.origin, offers.analysis.library)
    if after_space and not place.typed and (place.is_key or may_start_below(schema)):
        return None
    taken = [key.text for key, _ in place.groups[-1].pairs] if place.is_key else []
    ending = "" if re.match(r"[\w-]*:", after) else ": "
    fields = [
        Offer(key, Sort.Property, inner.get("description", ""), ending)
        for key, inner in keys_in(schema).items()
        if key not in taken
    ]
    if place.is_key:
        return place.typed, fields
    page, mark, typed = place.typed.rpartition("#")
    if mark and names_in(schema) == "chapter":
        values = list(offers.headings(page, "field"))
        return None if _is_whole(typed, values) else (typed, values)
    values = [*_named(schema, typed, offers), *(Offer(one, Sort.EnumMember) for one in choices_in(schema))]
    if _is_whole(place.typed, values):
        return None
    is_quoted = before.removesuffix(place.typed).endswith(('"', "'"))
    values = values if is_quoted else [offer._replace(name=as_yaml(offer.name)) for offer in values]
    # After a dash, a group may be starting.
    return place.typed, [*values, *(fields if re.fullmatch(r"[ -]*- +[\w-]*", before) else ())]


def _is_whole(typed: str, values: list[Offer]) -> bool:
    return name_key(typed) in {"yes", "no", *(name_key(offer.name) for offer in values)} - {""}


def _named(schema: Schema, typed: str, offers: Offers) -> Iterable[Offer]:
    match names_in(schema):
        case "entry":
            return offers.entries(schema.get("kind", ""), "field")
        case "chapter":
            return [*offers.entries("", "field"), *offers.folders(SOURCES)]
        case "path":
            return [*offers.folders(), *offers.files(SOURCES)]
        case "picture":
            return offers.pictures()
        case "icon":
            return offers.icons(typed)
        case "kind":
            return offers.kinds()
        case "theme":
            return offers.themes()
        case "publication":
            return offers.publications()
    return ()
