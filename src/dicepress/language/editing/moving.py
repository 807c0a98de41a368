"""The edits that keep a project right when files or folders are renamed. They are for the files' old names."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from dicepress.diagnostics import Refusal, SourceFile, Span, on_disk
from dicepress.language.analysis import Analysis
from dicepress.language.editing.edits import Edit, edited
from dicepress.language.editing.listed_files import edits_to_settings
from dicepress.language.editing.moves import MovedFolder, Moves, joined
from dicepress.language.editing.respelling import Respeller, as_word
from dicepress.language.links import addresses_in, decoded, encoded
from dicepress.language.mentions import Mention, entry_named, sheet_named
from dicepress.model.entry import Entry
from dicepress.model.library import Library
from dicepress.source.files import IMAGE_SUFFIXES, SOURCES, is_kind, is_settings, stem_of
from dicepress.source.names import slug, without_number
from dicepress.source.patterns import ending_in

_PICTURE = "|".join(map(re.escape, IMAGE_SUFFIXES))
_NAMED_FILE = re.compile(
    r"""\[\[ *([^\[\]|#\n]+\.\w+) *(?=\\?\||#|\]\])"""
    rf"""|(?:^|: |[,;|\t]|- ) *["']?([^\s:,;|\[\]{{}}"'<>][^\n\t:,;|\[\]{{}}"<>]{{0,300}}?(?i:{_PICTURE}))"""
    r"""(?=["']? *(?:$|[,;|\t}\]#]))""",
    re.MULTILINE,
)
"""One in double brackets; or a picture that is the whole of a YAML value or a table's cell."""


def edits_for_moves(analysis: Analysis, names: Mapping[str, str]) -> list[Edit]:
    snapshot, moves = analysis.snapshot, Moves(names)
    if snapshot.folder.only:
        return []
    files = [snapshot.folder.name_of(path) for path in snapshot.folder.walk()]
    settings = [snapshot.file(name) for name in files if is_settings(name)]
    edits = [edit for file in settings for edit in edits_to_settings(file, moves, files)]
    listed = edited(snapshot.folder, edits)
    after = analysis.with_folder(MovedFolder(listed.root, None, listed.cache, moves, unsaved=listed.unsaved))
    edits += _following_entries(analysis, after.library, moves)
    others = [name for name in files if not name.lower().endswith(SOURCES)]
    sources = {entry.span.file.name: entry.span.file for entry in analysis.library.entries}
    for file in [*sources.values(), *settings, *(snapshot.file(name) for name in files if is_kind(name))]:
        edits += _following_files(file, others, moves)
    return edits


def _following_entries(before: Analysis, after: Library, moves: Moves) -> Iterator[Edit]:
    """A mention changes only if it would no longer lead where it does, or if it is a path that would be untrue."""
    library, respeller = before.library, Respeller(before.library)
    for mention in before.mentions:
        origin = mention.span.file
        is_sheet = library.sheets and mention.target.entry in library.sheets.entries
        named = sheet_named if is_sheet else entry_named
        entry = named(mention.written, mention.form, mention.kind, origin, library)
        if mention.is_section or not entry or not entry.span.file.name:
            continue
        moved_origin = SourceFile(moves(origin.name))
        wanted = (moves(entry.span.file.name), entry.span.start, entry.listed)
        spellings = list(_spellings(mention, entry, moves))
        for spelling in spellings:
            # A variant that has lost its base has lost its kind too, until that mention is mended.
            kinds = (mention.kind, "") if mention.form == "field" else (mention.kind,)
            found = (named(spelling, mention.form, kind, moved_origin, after) for kind in kinds)
            if (one := next(filter(None, found), None)) and wanted == (
                one.span.file.name,
                one.span.start,
                one.listed,
            ):
                yield from (
                    respeller.edits(mention, mention.span, spelling) if spelling != mention.written else ()
                )
                break
        else:
            if wanted[0] in after.files and mention.form != "quoted":
                raise Refusal(
                    f"The name '{mention.written}' at {mention.span.place} could no longer mean what it does. "
                    "Choose another folder or name."
                )


def _spellings(mention: Mention, entry: Entry, moves: Moves) -> Iterator[str]:
    """Ways to name the entry after the move, best first."""
    written, origin, old = mention.written, mention.span.file, on_disk(entry.span.file.name)
    new = SourceFile(moves(entry.span.file.name))
    path = moves.path(written, origin, old)
    has_suffix = written.lower().endswith(SOURCES)
    bare_path = path if has_suffix else posixpath.splitext(path)[0]
    is_whole_path = joined(written, origin) in (old, posixpath.splitext(old)[0])
    if is_whole_path and (mention.form == "link" or has_suffix or written.startswith(".")):
        yield bare_path if (old, origin.name) != (moves(old), moves(origin.name)) else written
    yield written
    stem = stem_of(new)
    is_numbered = stem_of(entry.span.file) == written != without_number(written)
    names = [stem if is_numbered else without_number(stem), stem, entry.id, entry.title]
    if mention.form == "word":
        yield from map(as_word, names)
        return
    if has_suffix:
        yield posixpath.basename(path)
    qualifiers = [PurePosixPath(new.folder).name, new.folder, entry.kind]
    qualified = [f"{qualifier}/{name}" for name in names for qualifier in qualifiers if qualifier]
    yield from [*qualified, *names] if "/" in written else [*names, *qualified]
    yield from (f"./{bare_path}", path, slug(entry.title))


def _following_files(file: SourceFile, others: list[str], moves: Moves) -> Iterator[Edit]:
    """Pictures, and whatever else a page links to."""
    links = [
        Span(file, one.start, one.start + len(re.split("[#?]", one.text)[0])) for one in addresses_in(file)
    ]
    named = [Span(file, *found.span(found.lastindex or 0)) for found in _NAMED_FILE.finditer(file.text)]
    for span in [*links, *named]:
        is_link = span in links
        written = decoded(span.text) if is_link else span.text
        if (path := _moved_path(written, file, others, moves)) and path != written:
            yield Edit(span, encoded(path) if is_link else _as_value(path, span))


def _as_value(path: str, span: Span) -> str:
    is_enclosed = span.file.text[: span.start].endswith(("[[", '"'))
    if re.search(r"[\[\]|#\"]" if is_enclosed else r"[\[\]|#\",:{}]", path):
        raise Refusal(f"The name '{path}' could not be written at {span.place}. Leave out its punctuation.")
    return path


def _moved_path(written: str, origin: SourceFile, others: list[str], moves: Moves) -> str | None:
    if not written or re.match(r"[^/]*:|//", written):
        return None
    exact = joined(written, origin).casefold()
    found = [name for name in others if name.casefold() == exact]
    if not found:
        # Obsidian and the site builders find a file by the end of its path.
        ending = f"/{written.lstrip('/').casefold()}"
        found = [name for name in others if f"/{name.casefold()}".endswith(ending)][:1]
        moved = list(map(moves, others))
        for spelling in (written, posixpath.basename(moves(found[0]))) if found else ():
            if ending_in(spelling, moved) == [moves(found[0])] and f"/{moves(found[0])}".endswith(
                f"/{spelling.lstrip('/')}"
            ):
                return spelling
    is_moved = found and (found[0], origin.name) != (moves(found[0]), moves(origin.name))
    return moves.path(written, origin, found[0]) if is_moved else None
