"""What the cursor is on, where that is named, and where else it is mentioned."""

import re
from dataclasses import dataclass

from lsprotocol.types import Location

from dicepress.diagnostics import Span
from dicepress.language.analysis import Analysis
from dicepress.language.mentions import Mention
from dicepress.model.entry import Entry, Target
from dicepress.model.library import Library
from dicepress.model.tables.ranges import title_without_dice
from dicepress.model.tables.table import Table
from dicepress.prose.tree import Heading, markup_in, plain_text
from dicepress.source.names import name_key, slug
from dicepress.source.nodes import Scalar

_HEADING_WORDS = re.compile(r"[ >]*(?:#+ +)?(.*?)(?: +#+)? *$", re.MULTILINE)


@dataclass(frozen=True)
class Subject:
    """What the cursor is on. `span` is the name under it."""

    target: Target
    span: Span
    mention: Mention | None = None


def definition(analysis: Analysis, cursor: Span) -> Location | None:
    if subject := subject_at(analysis, cursor):
        return analysis.snapshot.location(place_of(subject.target, analysis.library))
    images = analysis.library.images
    path = next((images[image] for image in images if image.span.encloses(cursor)), None)
    folder = analysis.snapshot.folder
    return analysis.snapshot.start_of(folder.name_of(path)) if path and folder.root in path.parents else None


def references(analysis: Analysis, cursor: Span, with_definition: bool) -> list[Location]:
    if not (subject := subject_at(analysis, cursor)):
        return []
    spans = [place_of(subject.target, analysis.library)] if with_definition else []
    spans += [mention.span for mention in mentions_of(subject.target, analysis)]
    return list(map(analysis.snapshot.location, spans))


def mentions_of(target: Target, analysis: Analysis) -> list[Mention]:
    wanted = namer_of(target)
    near = (
        mention for mention in analysis.mentions if mention.target.entry.span.file is target.entry.span.file
    )
    return [mention for mention in near if namer_of(mention.target) == wanted]


def subject_at(analysis: Analysis, cursor: Span) -> Subject | None:
    library = analysis.library
    here = [mention for mention in analysis.mentions if mention.span.file.name == cursor.file.name]
    on_name = [mention for mention in here if mention.span.encloses(cursor)]
    for mention in on_name or [mention for mention in here if _whole(mention).encloses(cursor)]:
        return Subject(mention.target, mention.span, mention)
    for entry in library.written:
        if entry.span.file.name == cursor.file.name:
            for scalar in filter(None, (title_field(entry, library), id_field(entry, library))):
                if scalar.span.encloses(cursor):
                    return Subject(Target(entry), scalar.span)
            for heading in headings_of(entry):
                if heading.span.holds(cursor):
                    target = Target(entry, None if heading is entry.heading else heading)
                    return Subject(target, name_span(heading, library))
    return None


def _whole(mention: Mention) -> Span:
    """With its brackets and its label."""
    span = mention.span
    if mention.form == "wiki" and mention.reference:
        return mention.reference.span
    label = re.search(r"\[[^\[\]]*\]\([^()]*\Z", span.file.text[max(0, span.start - 300) : span.start])
    is_labelled = label and mention.form == "link" and mention.reference
    return Span(span.file, span.start - len(label[0]), span.end) if label and is_labelled else span


def headings_of(entry: Entry) -> list[Heading]:
    return [node for node in markup_in(entry.prose()) if isinstance(node, Heading)]


def namer_of(target: Target) -> Target:
    """A table in a page has no name of its own, but takes that of the heading above it, or of the page."""
    table = target.entry
    if not isinstance(table, Table) or not table.parent:
        return target
    page = table.parent
    for heading in reversed([one for one in headings_of(page) if one.span.start < table.span.start]):
        name = slug(title_without_dice(plain_text([heading])))
        if heading is not page.heading and f"{table.id}-".startswith(f"{name}-"):
            return Target(page, heading)
    return Target(page) if name_key(table.id) == name_key(page.id) else target


def name_of(heading: Heading, library: Library) -> str:
    """Its words, without the dice of its table or the number of its room."""
    key = library.atlas.keys.get(heading)
    return key.name if key and key.name else title_without_dice(plain_text([heading]))


def name_span(heading: Heading, library: Library) -> Span:
    """All its words, if marks such as * break the name up."""
    span = heading.span
    found = _HEADING_WORDS.match(span.file.text, span.start, span.end)
    words = Span(span.file, *found.span(1)) if found else span
    name = name_of(heading, library)
    return words.find(name) if name else words


def title_field(entry: Entry, library: Library) -> Scalar | None:
    return _field(entry, "title", library) or _field(entry, "name", library)


def id_field(entry: Entry, library: Library) -> Scalar | None:
    return _field(entry, "id", library)


def _field(entry: Entry, key: str, library: Library) -> Scalar | None:
    node = library.written[entry].get(key) if entry in library.written else None
    return node if isinstance(node, Scalar) else None


def place_of(target: Target, library: Library) -> Span:
    """Where its name is written, or else where it starts."""
    target = namer_of(target)
    heading = target.block or target.entry.heading
    if isinstance(heading, Heading):
        return name_span(heading, library)
    if not target.block and (field := title_field(target.entry, library) or id_field(target.entry, library)):
        return field.span
    span = target.home.span
    return Span(span.file, span.start, span.start)
