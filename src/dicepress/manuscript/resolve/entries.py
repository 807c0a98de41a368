"""Entries, embeds and headings, each at the level at which it is printed."""

from collections.abc import Sequence
from dataclasses import replace

from dicepress.manuscript.blocks import Article, Excerpt, Missing, NameList, StatLine, Title
from dicepress.manuscript.maps import Badge
from dicepress.manuscript.phrases import Verbatim
from dicepress.manuscript.resolve.maps import label_of, plot_of
from dicepress.manuscript.resolve.references import entry_mention
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.manuscript.resolve.stat_lines import with_line
from dicepress.manuscript.resolve.tables import tabular
from dicepress.manuscript.resolve.values import fields_of
from dicepress.model.entry import Entry, blocks_in
from dicepress.model.kinds import Field
from dicepress.model.library import Library
from dicepress.model.record import Record
from dicepress.model.tables.columns import Column
from dicepress.model.tables.table import Table
from dicepress.prose.marks import NO_MARKS
from dicepress.prose.tree import (
    Block,
    Code,
    Embed,
    Heading,
    Icon,
    Inline,
    Paragraph,
    Stats,
    is_secret,
    plain_text,
    walk,
)
from dicepress.source.files import stem_of
from dicepress.source.names import name_key
from dicepress.source.patterns import notion_id


def facts_of(
    resolver: Resolver, entry: Entry, has_prose: bool = True, chosen: dict[str, Field] | None = None
) -> Article:
    """All of an entry but its heading and its text."""
    style = resolver.outline.publication.stat_style if entry.kind == "monster" else ""
    return Article(
        entry.span,
        entry.id,
        entry.kind,
        entry.title,
        entry.span,
        fields=fields_of(resolver, entry, has_prose, chosen),
        portrait=resolver.picture(entry.image) if entry.image else None,
        icon=Icon(entry.icon.text, entry.icon.span) if entry.icon else None,
        stat_style=style or (entry.stat_style if isinstance(entry, Record) else ""),
        is_secret=entry.secret,
    )


def article(resolver: Resolver, entry: Entry, level: int, title: Sequence[Inline] | None = None) -> Article:
    """`title` replaces the entry's own; an empty one leaves the heading out."""
    anchor, heading = resolver.claim(entry), None
    written = resolver.edited.get(entry, entry.body)
    inner = _inner_title(entry, written, resolver.is_embedded)
    if title is None:
        title = own.children if (own := entry.heading or inner) else [entry.title]
    is_database = bool(notion_id(entry.span.file.name)) and entry.title != "Untitled"
    if any(title) and (entry.listed or is_database or not resolver.is_embedded):
        heading, anchor = _entry_title(resolver, entry, level, title, anchor), ""
    for mark in ("row", "style"):
        if entry.heading and mark in entry.heading.marks.written:
            message = f"a page's title takes no '{mark}'"
            hint = "put it before a heading or a block below the title"
            resolver.report.add("ignored-layout", entry.heading.span_of(mark), message, hint)
    facts = with_line(resolver, entry, facts_of(resolver, entry))
    level = max(1, level if heading else level - 1)
    # In Notion a page's title is above its largest headings, though both are written with one #.
    has_peers = bool(entry.heading) and entry.listed and not notion_id(entry.span.file.name)
    body = _section_without(inner, resolver, written, level, has_peers)
    table = None
    if isinstance(entry, Table):
        is_bare = not (heading or body or entry.image)
        table = tabular(resolver, entry, entry.span, entry.marks, anchor if is_bare else "")
        table, anchor = replace(table, sign="" if heading else entry.mark), "" if is_bare else anchor
    return replace(facts, heading=heading, body=body, table=table, id=anchor)


def _inner_title(entry: Entry, body: Sequence[Block], is_embedded: bool) -> Heading | None:
    """A heading over all the rest of a page that has no other: its title, after a few words or at a lower level."""
    headings = [block for block in body if isinstance(block, Heading)]
    if entry.heading or not headings or any(one.level <= headings[0].level for one in headings[1:]):
        return None
    first = headings[0]
    is_named = name_key(plain_text([first])) == name_key(entry.title)
    is_untitled = entry.kind == "page" and name_key(entry.title) == name_key(stem_of(entry.span.file))
    before = body[: body.index(first)]
    is_title = (is_named and first.level == 1) or (is_embedded and is_untitled and not before)
    return first if is_title and _is_plain(first) else None


def _is_plain(heading: Heading) -> bool:
    """Nothing is lost if another heading stands for it."""
    return (
        bool(heading.children) and not heading.marks and all(isinstance(one, str) for one in heading.children)
    )


def _section_without(
    heading: Heading | None, resolver: Resolver, blocks: Sequence[Block], level: int, has_peers: bool = False
) -> list[Block]:
    """Links to the heading still lead here."""
    resolved = resolver.section([block for block in blocks if block is not heading], level, has_peers)
    if heading and (anchor := resolver.claim(heading)):
        resolved.insert(0, Excerpt(heading.span, "", [], id=anchor))
    return resolved


def _entry_title(resolver: Resolver, entry: Entry, level: int, title: Sequence[Inline], anchor: str) -> Title:
    publication = resolver.outline.publication
    is_alternative = entry.governs and publication.offers_choice(entry.governs)
    tags = [
        publication.words["referee_only"] if entry.secret else "",
        publication.words["alternative_rule"] if is_alternative else "",
        entry.mark,
    ]
    # A key's section may be a page of its own.
    label, title = _key_and_words(resolver, entry.heading, title)
    resolved = Title(
        entry.heading.span if entry.heading else entry.span,
        level,
        resolver.phrase(title),
        label,
        map_href=_map_href(resolver, entry.heading) if entry.heading and label else "",
        sign=Icon(entry.icon.text, entry.icon.span) if entry.icon else None,
        tags=list(filter(None, tags)),
        is_listed=entry.kind == "page" or not resolver.is_embedded,
        marks=entry.heading.marks if entry.heading else NO_MARKS,
        id=anchor,
    )
    return listed(resolver, resolved)


def listed(resolver: Resolver, title: Title) -> Title:
    resolver.level = title.level
    resolver.headings.append(title)
    return title


def heading(resolver: Resolver, block: Heading) -> Title:
    atlas, mini_map = resolver.library.atlas, None
    label, words = _key_and_words(resolver, block, resolver.retitled.get(block, block.children))
    key = atlas.keys.get(block)
    if key and key.place and block.marks.mini_map and (plot := plot_of(resolver, atlas.map_of[key])):
        mini_map = replace(plot, focus=Badge(key.place, "", key.name, ""))
    level, anchor = min(resolver.levels.get(block.level, 6), resolver.level + 1), resolver.claim(block)
    children = resolver.phrase(words)
    title = Title(block.span, level, children, label, mini_map=mini_map, marks=block.marks, id=anchor)
    return listed(resolver, replace(title, map_href=_map_href(resolver, block)) if label else title)


def _key_and_words(
    resolver: Resolver, block: Heading | None, words: Sequence[Inline]
) -> tuple[str, Sequence[Inline]]:
    """Its number on a map, and its words without that, if the author has typed it there."""
    label = label_of(block, resolver.outline)
    if not (block and label and resolver.library.atlas.keys[block].is_numbered_by_hand):
        return label, words
    match words:
        case _ if words is not block.children:
            return label, words
        case [str() as text, *rest] if text.startswith(label):
            return label, [text.removeprefix(label).lstrip(".:) -–—"), *rest]
    return "", words


def _map_href(resolver: Resolver, block: Heading) -> str:
    atlas = resolver.library.atlas
    key = atlas.keys[block]
    listings = (listing for listing, map in atlas.maps.items() if key.place and map is atlas.map_of[key])
    return next(map(resolver.href, listings), "")


def embed(resolver: Resolver, block: Embed) -> Block | None:
    target, label = resolver.library.targets.get(block.reference), block.reference.children
    if target is None:
        return Missing(block.span, plain_text([block]), marks=block.marks)
    if not resolver.outline.may_show(target):
        return None
    outer = resolver.level, resolver.is_embedded, resolver.retitled, resolver.excerpted
    resolver.is_embedded, resolver.excerpted = True, target.block
    resolved: Block
    if isinstance(target.entry, Column):
        resolved = _name_list(resolver, target.entry, block)
    elif target.block:
        resolver.retitled = {target.block: label} if label else resolver.retitled
        own = target.block if isinstance(target.block, Heading) and _is_plain(target.block) else None
        repeated = own if not label and _repeats_heading(resolver, target.title) else None
        blocks = _section_without(repeated, resolver, target.blocks, resolver.level)
        resolved = Excerpt(block.span, plain_text([block]), blocks, marks=block.marks)
    else:
        inner = _inner_title(target.entry, target.entry.body, is_embedded=True)
        is_headed_table = isinstance(resolver.previous, Heading) and target.entry.kind == "table"
        is_headed = is_headed_table or _repeats_heading(
            resolver, plain_text([inner]) if inner else target.title
        )
        title = label or ([] if is_headed else None)
        entry = article(resolver, target.entry, resolver.level + 1, title)
        table = entry.table and replace(entry.table, marks=entry.table.marks | block.marks)
        resolved = replace(entry, span=block.span, marks=block.marks, table=table)
    resolver.level, resolver.is_embedded, resolver.retitled, resolver.excerpted = outer
    return resolved


def _name_list(resolver: Resolver, column: Column, block: Embed) -> Block:
    names = {
        Paragraph(name.span, [Verbatim(node.text)]): is_secret(name)
        for name in filter(resolver.outline.audience.shows, column.body)
        for node in walk([name])
        if isinstance(node, Code)
    }
    secret = [name for name, is_marked in names.items() if is_marked or column.secret]
    found = NameList(block.span, list(names), secret, marks=block.marks, id=resolver.claim(column))
    if not (label := block.reference.children):
        return found
    title = Title(block.span, min(resolver.level + 1, 6), resolver.phrase(label), is_listed=False)
    return Excerpt(block.span, plain_text([block]), [listed(resolver, title), found])


def _repeats_heading(resolver: Resolver, words: str) -> bool:
    last = "".join(f"{title.key} {plain_text(title.children)}" for title in resolver.headings[-1:])
    return name_key(last) == name_key(words)


def stat_line(resolver: Resolver, node: Stats) -> list[Inline]:
    target = resolver.library.targets.get(node.reference)
    if target is None:
        return [Code(f"stats({node.reference.name})")]
    if not resolver.outline.may_show(target):
        return []
    name = entry_mention(resolver, target.entry)
    if _stands_in_a_field(node, resolver.library):
        return [name]
    facts = facts_of(resolver, target.entry, has_prose=False)
    return [StatLine(name, with_line(resolver, target.entry, facts, name))]


def _stands_in_a_field(node: Stats, library: Library) -> bool:
    """There it is only a name, or two monsters that summon each other would never end."""
    records = (entry for entry in library.entries if isinstance(entry, Record))
    near = (record for record in records if record.span.file is node.span.file)
    return any(inner is node for record in near for inner in walk(blocks_in(tuple(record.values.values()))))
