"""Gives an entry or a heading a new name, and has every mention of the old one follow.

No file is renamed. A page that is named by its file gets a new title, and what names its file stays as it is.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from dicepress.diagnostics import Refusal, Report, Span, as_yaml
from dicepress.language.analysis import Analysis
from dicepress.language.editing.edits import Edit, edited, with_field, with_value
from dicepress.language.editing.proving import Numbered, prove
from dicepress.language.editing.respelling import Respeller, as_word
from dicepress.language.links import decoded
from dicepress.language.mentions import Mention, entry_named
from dicepress.language.navigation import (
    headings_of,
    id_field,
    mentions_of,
    name_of,
    name_span,
    namer_of,
    subject_at,
    title_field,
)
from dicepress.model.entry import Entry, Target
from dicepress.model.library import Library
from dicepress.model.load.front_matter import front_matter_of
from dicepress.model.tables.columns import Column
from dicepress.model.tables.ranges import title_without_dice
from dicepress.prose.tree import Heading, plain_text
from dicepress.publication.decks import COLOR_BY, COLOUR_BY, PALETTE
from dicepress.source.files import MARKDOWN, is_sheet, stem_of
from dicepress.source.names import name_key, slug, without_number
from dicepress.source.nodes import Mapping, Scalar

_LAST_PART = re.compile(r"(?:.*/)?(.*?)(?i:\.(?:md|markdown|ya?ml|csv|tsv|html))?", re.DOTALL)


@dataclass(frozen=True)
class _Name:
    """The title of `target`, or with `is_id` the `id:` that it states."""

    target: Target
    text: str
    is_id: bool = False


def name_to_change(analysis: Analysis, cursor: Span) -> tuple[Span, str]:
    """The words under the cursor, and the name that a rename there would change."""
    span, name = _name_at(analysis, cursor)
    return span, name.text


def edits_for_rename(analysis: Analysis, cursor: Span, typed: str) -> list[Edit]:
    library, (_, old) = analysis.library, _name_at(analysis, cursor)
    new = " ".join(unicodedata.normalize("NFC", typed).split())
    if not slug(new) or re.search(r"[\[\]|#^\\]", new):
        raise Refusal("A name needs a letter or a digit, and cannot hold any of [ ] | # ^ \\")
    if new == old.text:
        return []
    _check_is_free(new, old.target, library)
    edits, respeller = list(_defining(old, new, library)), Respeller(library)
    for mention in mentions_of(old.target, analysis):
        if change := _followed(mention, old, new, library):
            edits += respeller.edits(mention, *change)
    edits += _in_palettes(old, new, analysis)
    before = Numbered(analysis)
    after = Numbered(analysis.with_folder(edited(analysis.snapshot.folder, edits)))
    prove(before, after)
    renamed = after.parts[before.number[old.target.home]]
    names = [renamed.id, renamed.title] if isinstance(renamed, Entry) else [plain_text([renamed])]
    if not any(new in name for name in names):
        raise Refusal("Markdown would take part of that name for its own marks. Leave out any * _ ` or <.")
    return edits


def _name_at(analysis: Analysis, cursor: Span) -> tuple[Span, _Name]:
    library = analysis.library
    if not (subject := subject_at(analysis, cursor)):
        raise Refusal("To rename something, put the cursor on a heading, an entry's title, or a reference.")
    target = namer_of(subject.target)
    entry = target.entry
    if isinstance(target.block, Heading):
        return subject.span, _Name(target, name_of(target.block, library))
    if isinstance(entry, Column):
        raise Refusal(f"This is a column of {entry.span.file.name}. Change its header there.")
    if not entry.listed:
        raise Refusal(f"This is the name of the file {entry.span.file.name}. Rename the file itself.")
    if target.block or entry not in library.written or (is_sheet(entry.span.file) and entry.kind == "page"):
        raise Refusal(f"This has no title or heading to change. Edit it at {target.home.span.place}.")
    title = title_without_dice(entry.title)
    if stated := id_field(entry, library):
        by_id = subject.mention and name_key(subject.mention.written) == name_key(entry.id) != name_key(title)
        if by_id or stated.span.encloses(cursor):
            return subject.span, _Name(target, entry.id, is_id=True)
    return subject.span, _Name(target, title)


def _check_is_free(new: str, target: Target, library: Library) -> None:
    entry = target.entry
    if target.block:
        same = (one for one in headings_of(entry) if name_key(name_of(one, library)) == name_key(new))
        rival = next((heading.span for heading in same if heading is not target.block), None)
    else:
        nearest = entry_named(new, "field", "", entry.span.file, library)
        near = (one for one in library.entries if one is nearest or one.folder == entry.folder)
        rivals = (one for one in near if one is not entry and one.stands_alone and one.is_called(new))
        rival = next((one.span for one in rivals), None)
    if rival:
        raise Refusal(f"'{new}' is already the name of what is at {rival.place}. Choose another.")


def _defining(old: _Name, new: str, library: Library) -> Iterator[Edit]:
    entry, file = old.target.entry, old.target.entry.span.file
    if isinstance(old.target.block, Heading):
        yield Edit(name_span(old.target.block, library), new)
        return
    if old.is_id and (stated := id_field(entry, library)):
        yield with_value(stated, new)
        return
    title, field = entry.title.replace(old.text, new, 1), title_field(entry, library)
    if entry.heading:
        yield Edit(name_span(entry.heading, library), new)
    if field:
        yield with_value(field, title)
    elif entry.heading and entry.heading.level == 1:
        return
    elif library.written[entry].pairs and (not file.name.lower().endswith(MARKDOWN) or _has_fields(entry)):
        yield with_field(library.written[entry], "title", as_yaml(title))
    else:
        yield Edit(Span(file, 0, front_matter_of(file, Report()).end), f"---\ntitle: {as_yaml(title)}\n---\n")


def _in_palettes(old: _Name, new: str, analysis: Analysis) -> list[Edit]:
    """A deck that is coloured by its cards' titles, or by a field that names an entry, has titles as its keys."""
    fields = (pair for kind in analysis.library.kinds for pair in kind.fields.items())
    titled = {"title", *(name_key(name) for name, field in fields if field.type == "ref")}
    edits: dict[int, Edit] = {}
    for outline in analysis.revision.project.outlines if not (old.is_id or old.target.block) else ():
        written = outline.publication.written or Mapping([], outline.publication.span)
        by, palette = written.get(COLOUR_BY.name) or written.get(COLOR_BY.name), written.get(PALETTE.name)
        if isinstance(by, Scalar) and name_key(by.text) in titled and isinstance(palette, Mapping):
            keys = (key for key, _ in palette.pairs if name_key(key.text) == name_key(old.text))
            # One deck may extend another, and share its palette.
            edits |= {key.span.start: with_value(key, new) for key in keys}
    return list(edits.values())


def _has_fields(entry: Entry) -> bool:
    return bool(front_matter_of(entry.span.file, Report()).mapping.pairs)


def _followed(mention: Mention, old: _Name, new: str, library: Library) -> tuple[Span, str] | None:
    """The part of a mention that changes, and to what; or None if it still holds."""
    span, (entry, block) = mention.span, (old.target.entry, old.target.block)
    if not mention.is_section and name_key(mention.written) != name_key(old.text):
        last = _LAST_PART.fullmatch(span.file.text, span.start, span.end)
        span = Span(span.file, *last.span(1)) if last else span
    word = decoded(span.text) if mention.form == "link" else " ".join(span.text.split())
    whole = plain_text([block]) if block else old.text if old.is_id else entry.title
    spellings = {old.text: new, whole: whole.replace(old.text, new, 1)}
    found = (
        now for was, now in reversed(spellings.items()) if name_key(word) in map(name_key, (was, slug(was)))
    )
    name = next(found, None)
    if name is None and mention.target != old.target and slug(word).startswith(f"{slug(old.text)}-"):
        # A heading's second table is numbered, or named by its column.
        name = f"{new} {slug(word).removeprefix(slug(old.text)).replace('-', ' ').strip()}"
    elif name is None and block and re.fullmatch(rf"{slug(whole)}[-_]\d+", word):
        name = spellings[whole]
    if name is None or (not block and not old.is_id and _outlasts(word, mention, entry, library)):
        return None
    # A slug drops signs such as &, and then holds only as an id or as the anchor of a whole heading.
    is_anchor = name == spellings[whole] if block else not (old.is_id or _fixed_names(entry, library))
    if is_anchor or name_key(slug(name)) == name_key(name):
        if mention.form == "link" or (
            word == slug(word) != old.text and ("-" in word or mention.form == "field")
        ):
            name = slug(name)
        elif word == as_word(word) != slug(word):
            name = as_word(name)
    return span, name


def _fixed_names(entry: Entry, library: Library) -> list[str]:
    """The ids that its title has no say in."""
    file = entry.span.file
    is_its_file = (
        library.files.get(file.name) is entry and entry.id == stem_of(file) and not _is_in_list(entry)
    )
    return [entry.id, without_number(entry.id)] if id_field(entry, library) or is_its_file else []


def _is_in_list(entry: Entry) -> bool:
    return entry.span.column > 1 or (is_sheet(entry.span.file) and entry.span.start > 0)


def _outlasts(word: str, mention: Mention, entry: Entry, library: Library) -> bool:
    """Whether it names the entry by its file, its id or an alias, and not by its title."""
    kept = [*_fixed_names(entry, library), *entry.aliases]
    if entry.span.file.name.lower().endswith(MARKDOWN) and (
        mention.form == "link" or mention.span.text != word
    ):
        kept.append(stem_of(entry.span.file))
    if mention.is_section or name_key(word) not in map(name_key, kept):
        return False
    is_title = word == entry.title or (word not in kept and not re.search("[-_]", word))
    return mention.form != "wiki" or mention.written != word or not is_title
