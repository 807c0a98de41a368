"""Adds, renames and removes publications, along with what names them."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from dicepress.diagnostics import Refusal, Report, listing
from dicepress.editor.settings.chapter_names import name_for
from dicepress.editor.settings.scope import Scope, branches
from dicepress.editor.settings.settings_files import SettingsFiles, group_of, items_of
from dicepress.editor.settings.yaml_places import Path
from dicepress.editor.settings.yaml_values import Value
from dicepress.formats.registry import FORMATS
from dicepress.model.catalogue import BUILT_IN_KINDS
from dicepress.publication.publication import FormatSpec
from dicepress.publication.settings import is_usable_name
from dicepress.source.files import is_within
from dicepress.source.nodes import Scalar
from dicepress.source.reader import Reader

_NAMING_OTHERS = {
    option.name
    for format in FORMATS.all
    for option in format.all_options
    if any(shape.get("format") == "publication" for shape in branches(option.schema))
}
_LISTS_OF_CHAPTERS = ("contents", "panels", "players")


def add_publication(files: SettingsFiles, file: str, name: str, format: str, audience: str) -> None:
    _check_name(files, file, name)
    text = files.with_publications(file)
    spec = next(one for one in FORMATS.all if one.name == format)
    settings = {"format": format, "audience": audience} | _first_contents(files, file, spec, audience)
    if spec.is_deck:
        # Cards are cut from the paper on which the project's other things are printed.
        sheets = (Scope(files, file, other).effective("sheet") for other in files.names(file).values())
        settings |= {"sheet": sheet} if (sheet := next(filter(None, sheets), None)) else {}
    files.put(text.set(["publications", name], settings))


def _first_contents(files: SettingsFiles, file: str, format: FormatSpec, audience: str) -> dict[str, Value]:
    """Enough for it to be made at once."""
    project, home = files.load(), posixpath.dirname(file)
    near = [
        one
        for one in project.outlines
        if one.publication.span.file.name == file and not one.publication.part_of
    ]
    if not format.has_contents:
        allowed = (one for one in near if audience == "referee" or not one.shows_secrets)
        return {
            "of": [one.publication.written_name for one in allowed if one.publication.format.has_contents]
        }
    books = [one for one in near if one.publication.format.can_be_cited]
    if format.is_web or format.can_be_cited or not format.style_sheets:
        for book in (one.publication for one in books):
            written = Scope(files, file, book.name).effective("contents")
            if written and not any("publication" in group_of(item) for item in items_of(written)):
                files.notes.append(f"It has the same chapters as “{book.name}”.")
                return {"contents": [{"publication": book.written_name}]}
        return {}
    entries = [entry for entry in project.library.entries if is_within(entry.folder, home)]
    shown = (entry for entry in entries if audience == "referee" or not entry.secret)
    kinds = Counter(entry.kind for entry in shown if entry.kind not in BUILT_IN_KINDS)
    # Naming a page would print it for players even if it is otherwise embedded only in a secret.
    printed = [entry for outline in (*books, *near) for entry in outline.entries if not entry.secret]
    pages = [entry for entry in printed if project.library.files.get(entry.span.file.name) is entry]
    if format.is_deck and kinds:
        return {"contents": [{"kind": kinds.most_common(1)[0][0]}]}
    if not pages:
        return {"panels": ["./"]} if format.has_panels else {}
    files.notes.append(f"It starts with “{pages[0].title}”. Choose what it holds under Chapters.")
    return {
        "panels" if format.has_panels else "contents": [name_for(pages[0], project, files.text(file).file)]
    }


def rename_publication(files: SettingsFiles, name: str, to: str) -> None:
    home, written, where = files.file_of(name), files.written_name(name), files.path_to(name)
    _check_name(files, home, to, instead_of=written)
    files.put(files.with_publications(home).rename(where, to))
    for old, new in ((written, to), (f"{written}-players", f"{to}-players")):
        if not any(old in files.publications(file) for file in _in_language_of(files, home)):
            for file, path in list(_mentions(files, home, old)):
                files.put(files.texts[file].set(path, new))


def remove_publication(files: SettingsFiles, name: str) -> None:
    home, written = files.file_of(name), files.written_name(name)
    if len(files.publications(home)) == 1 and not files.texts[home].get(["include"]):
        raise Refusal(f"“{name}” is the only publication. Add another before you remove it.")
    text = files.with_publications(home)
    files.put(text.remove(files.path_to(name)))
    mentions = list(_mentions(files, home, written))
    if leaning := [f"“{path[1]}”" for _, path in mentions if path[2] in ("extends", *_LISTS_OF_CHAPTERS)]:
        raise Refusal(
            f"“{name}” gives its settings or chapters to {listing(leaning)}. Change or remove that first."
        )
    for file, path in reversed(mentions):
        text = files.texts[file]
        # With no `downloads` at all, a site would offer everything.
        files.put(text.set(path, []) if path[2:] == ["downloads"] else text.remove(path))
        files.notes.append(f"“{path[1]}” no longer names it.")


def _in_language_of(files: SettingsFiles, home: str) -> list[str]:
    """A translation's publications have names of their own."""
    return [file for file in files.texts if files.translation_of(file) == files.translation_of(home)]


def _mentions(files: SettingsFiles, home: str, name: str) -> Iterator[tuple[str, Path]]:
    for file in _in_language_of(files, home):
        for other, settings in group_of(files.texts[file].get(["publications"])).items():
            for key, value in group_of(settings).items():
                for index, item in enumerate(items_of(value)):
                    path: Path = ["publications", other, key, *([index] if isinstance(value, list) else [])]
                    if key in _NAMING_OTHERS and str(item) == name:
                        yield file, path
                    elif key in _LISTS_OF_CHAPTERS and str(group_of(item).get("publication", "")) == name:
                        yield file, [*path, "publication"]


def _check_name(files: SettingsFiles, home: str, name: str, instead_of: str = "") -> None:
    report = Report()
    if not is_usable_name(Scalar(name, next(iter(files.texts.values())).file.whole), Reader(report)):
        raise Refusal(f"{report.diagnostics[0].message}: {report.diagnostics[0].hint}.")
    # Most disks would take the files of both for the same.
    near = _in_language_of(files, home)
    taken = (other for file in near for other in files.publications(file) if other != instead_of)
    if name.casefold() in map(str.casefold, taken):
        raise Refusal(f"There is already a publication called “{name}”. Choose another name.")
