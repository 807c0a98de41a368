"""dicepress.yaml: the project's settings and its publications."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dicepress.codes import CODES, Severity
from dicepress.diagnostics import Report, SourceFile, Span, choose_from
from dicepress.model.translations import Translation, name_in, translations_among
from dicepress.prose.secret_words import one_slip_from
from dicepress.publication import options as types
from dicepress.publication.audience import AUDIENCE
from dicepress.publication.inheriting import with_pages_settled
from dicepress.publication.options import Option, ValueType, group_schema, read_options
from dicepress.publication.proofs import PROOF, in_place_of, report_offered_proof
from dicepress.publication.publication import FormatSpec, Publication
from dicepress.publication.shared import EXTENDS, INHERITED, LANG, REFERS_TO
from dicepress.source.files import SETTINGS, Folder, is_file
from dicepress.source.names import RESERVED_ON_WINDOWS
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.patterns import FilePattern
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml

FORMAT_VERSION = 1
_SEVERITIES: dict[str, Severity | None] = {"error": "error", "warning": "warning", "off": None}


def _read_severities(node: Node, reader: Reader) -> dict[str, Severity | None]:
    return {
        code.text: _SEVERITIES[severity]
        for code, written in reader.pairs(node)
        if reader.report.knows(code.text, code.span) and (severity := reader.choice(written, _SEVERITIES))
    }


VERSION = Option(
    "dicepress",
    ValueType(types.COUNT.read, types.COUNT.schema | {"maximum": FORMAT_VERSION}),
    FORMAT_VERSION,
    "The version of this format.",
    title="Version",
)
EXCLUDE = Option("exclude", types.TEXTS, (), "Files and folders that are not sources.")
SECRET = Option("secret", types.WRITTEN_TEXTS, (), "Files and folders that are for the referee only.")
PUBLIC = Option(
    "public", types.WRITTEN_TEXTS, (), "Files and folders in which only a plain marker makes a secret."
)
INCLUDE = Option("include", types.WRITTEN_TEXTS, (), "Sub-folders that have their own dicepress.yaml.")
TRANSLATES = Option(
    "translates",
    types.WRITTEN_TEXT,
    None,
    "The project, among those included beside this one, that this one translates.",
    shown="if set",
)
LINE_BREAKS = Option("line_breaks", types.FLAG, None, "Whether each new line in a paragraph is a line break.")
CHECKS = Option(
    "checks",
    ValueType(
        _read_severities, group_schema({code: {"enum": [*_SEVERITIES, False]} for code in sorted(CODES)})
    ),
    {},
    "How each diagnostic counts.",
)
PUBLICATIONS = Option(
    "publications",
    ValueType(lambda node, reader: reader.pairs(node), {"type": "object"}),
    [],
    "Each thing to make, under the name that its files take.",
)
PROJECT_OPTIONS: tuple[Option[Any], ...] = (
    VERSION,
    *INHERITED,
    EXCLUDE,
    SECRET,
    PUBLIC,
    LINE_BREAKS,
    CHECKS,
    INCLUDE,
    TRANSLATES,
    PUBLICATIONS,
)


@dataclass(frozen=True)
class Formats:
    """Every format, and the publications of a project that names none: each a name, a format and an audience."""

    all: Sequence[FormatSpec]
    defaults: Sequence[tuple[str, FormatSpec, str]]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(format.name for format in self.all)


@dataclass(frozen=True)
class Settings:
    exists: bool = False
    exclude: list[str] = field(default_factory=list)
    publications: list[Publication] = field(default_factory=list)
    line_breaks: bool | None = None
    secret: list[FilePattern] = field(default_factory=list)
    public: list[FilePattern] = field(default_factory=list)
    langs: dict[str, str] = field(default_factory=dict)
    """By its own folder, and that of each project that it includes."""
    home: str = ""
    translates: Scalar | None = None
    translations: list[Translation] = field(default_factory=list)
    """Among the projects that it includes."""


def default_settings(span: Span, formats: Formats) -> Settings:
    return Settings(publications=_defaults(Mapping([], span), span, formats, Reader(Report())))


def read_settings(file: SourceFile, folder: Folder, formats: Formats, report: Report) -> Settings:
    reader = Reader(report)
    documents = read_yaml(file.whole, report) or []
    for extra in documents[1:]:
        reader.reject(extra, f"{SETTINGS} holds one group of settings", "remove the --- line above this")
    project = reader.mapping(next(iter(documents), None)) or Mapping([], file.whole)
    version = read_options([VERSION], project, reader)[VERSION.name]
    if version > FORMAT_VERSION:
        message = f"this project is in format {version}, and this dicepress reads up to {FORMAT_VERSION}"
        report.add("unsupported-version", project.key_span("dicepress"), message, "install a newer dicepress")
        return Settings(exists=True, exclude=["*"])
    _check_project_keys(project, reader)
    values = read_options(PROJECT_OPTIONS, project, reader)
    report.severities |= values[CHECKS.name]
    inherited = _only(project, _names(INHERITED))
    included = [found for name in values[INCLUDE.name] if (found := _included(name, folder, formats, reader))]
    named: list[tuple[Scalar, Node]] = values[PUBLICATIONS.name]
    langs = {place: lang for settings in included for place, lang in settings.langs.items()}
    translations = translations_among({one.home: one.translates for one in included}, report)
    if named or included:
        groups = {name.text: node for name, node in named}
        publications = _publications_of(included, translations, groups)
        own = [
            one for name, _ in named for one in _read_publication(name, groups, inherited, formats, reader)
        ]
        publications += [replace(one, langs=langs) for one in with_pages_settled(own, project, report)]
        _check_names(publications, reader)
    else:
        publications = _defaults(inherited, file.at(1), formats, reader)
    exclude = [*values[EXCLUDE.name], *(pattern for settings in included for pattern in settings.exclude)]
    secret, public = (
        [FilePattern(name.text, name.span) for name in values[one.name]] for one in (SECRET, PUBLIC)
    )
    if _has_broken_secret(file, secret, report):
        secret = [FilePattern("*", file.at(1))]
    for settings in included:
        secret, public = secret + settings.secret, public + settings.public
        translations += settings.translations
    langs = langs | {file.folder: values[LANG.name]}
    line_breaks, translates = values[LINE_BREAKS.name], values[TRANSLATES.name]
    return Settings(
        True, exclude, publications, line_breaks, secret, public, langs, file.folder, translates, translations
    )


def _publications_of(
    included: list[Settings], translations: list[Translation], own_names: Iterable[str]
) -> list[Publication]:
    """A translation may keep the original's names: its `zine` in the folder `de` becomes `zine-de`."""
    uses = Counter([*own_names, *(one.name for settings in included for one in settings.publications)])
    by_folder, found = {translation.folder: translation for translation in translations}, []
    for settings in included:
        publications = settings.publications
        # One whose `translates:` is wrong has been told so, and need not hear of its names too.
        if settings.translates:
            names = {one.name: name_in(settings.home, one.name) for one in publications if uses[one.name] > 1}
            publications = [one.renaming(names) for one in publications]
        if translation := by_folder.get(settings.home):
            publications = [
                replace(one, translates=one.translates or translation.in_original(one.home))
                for one in publications
            ]
        found += publications
    return found


def _has_broken_secret(file: SourceFile, read: list[FilePattern], report: Report) -> bool:
    """Whether a `secret:` was meant and not read. Then even a draft must give players nothing."""
    is_meant = re.search(rf"(?m)^[^\w#\n]*{one_slip_from('secret:')}", file.text)
    faults = (found for found in report.errors if found.span.file is file)
    return bool(is_meant) and not read and any(faults)


def _check_project_keys(project: Mapping, reader: Reader) -> None:
    names, others = _names(PROJECT_OPTIONS), []
    for key, value in project.pairs:
        is_publication = isinstance(value, Mapping) and (value.get("format") or value.get("extends"))
        if is_publication and key.text not in names:
            hint = "if it is a publication, put it under `publications:`, indented by two spaces"
            reader.report.add("unknown-setting", key.span, f"unknown setting '{key.text}'", hint)
        else:
            others.append((key, value))
    reader.mapping(Mapping(others, project.span), names, "unknown-setting")


def _names(options: Sequence[Option[Any]]) -> list[str]:
    return [option.name for option in options]


def _only(mapping: Mapping, names: Sequence[str]) -> Mapping:
    return Mapping([(key, value) for key, value in mapping.pairs if key.text in names], mapping.span)


def _included(name: Scalar, folder: Folder, formats: Formats, reader: Reader) -> Settings | None:
    """The settings of a game in a sub-folder. Only going down, so no include can lead back to itself."""
    here = folder.root / name.span.file.folder
    path = here / name.text.strip("/") / SETTINGS
    is_there = is_file(path) or path in map(folder.path_of, folder.unsaved)
    if not is_there or here.resolve() not in path.resolve().parent.parents or ".." in path.parts:
        hint = f"name a sub-folder that has its own {SETTINGS}"
        message = f"there is no project in '{name.text}' to include"
        reader.report.add("unknown-reference", name.span, message, hint)
        return None
    file = folder.read(path, reader.report)
    return read_settings(file, folder, formats, reader.report) if file else None


def _defaults(inherited: Mapping, span: Span, formats: Formats, reader: Reader) -> list[Publication]:
    return [
        Publication(
            name, format, span, read_options(format.all_options, inherited, reader), inherited, formats.names
        ).changed(audience=audience)
        for name, format, audience in formats.defaults
    ]


def is_usable_name(name: Scalar, reader: Reader) -> bool:
    """Reports a name that a publication cannot have."""
    if not re.fullmatch(r"\w[\w .-]{0,80}(?<![ .])", name.text):
        hint = "it names the output files, so use letters, digits and hyphens"
        reader.reject(name, f"'{name.text}' cannot name a publication", hint)
        return False
    if name.text.partition(".")[0].strip().lower() in RESERVED_ON_WINDOWS:
        hint = f"call it {name.text.lower()}-book, say"
        reader.reject(name, f"Windows lets no file be called '{name.text}'", hint)
        return False
    return True


def _read_publication(
    name: Scalar, groups: dict[str, Node], inherited: Mapping, formats: Formats, reader: Reader
) -> list[Publication]:
    if not is_usable_name(name, reader):
        return []
    written = reader.mapping(groups[name.text])
    whole = written and _extended(written, groups, [name.text], reader)
    if not written or not whole:
        return []
    by_name = {format.name: format for format in formats.all}
    chosen = reader.required(whole, "format", f"'{name.text}'", "add `format: booklet`, say")
    if not (format := by_name.get(reader.choice(chosen, by_name) or "")):
        return []
    names = ["format", *_names(format.all_options)]
    # What it takes from a publication of another format, and has no use for, is no mistake.
    reader.mapping(written, names, "unknown-setting")
    mapping = _only(whole, names).over(inherited)
    values = read_options(format.all_options, mapping, reader)
    settled = format.settled(
        Publication(name.text, format, name.span, values, mapping, formats.names), reader
    )
    base = reader.scalar(written.get(EXTENDS.name)) if written.get(PROOF.name) else None
    original = base and reader.mapping(groups[base.text])
    return [in_place_of(original, one) if original and one[PROOF] else one for one in settled]


def _extended(written: Mapping, groups: dict[str, Node], chain: list[str], reader: Reader) -> Mapping | None:
    """A publication's settings, laid over those of the one that it `extends`."""
    if not (base_name := reader.scalar(written.get(EXTENDS.name))):
        return written
    if base_name.text in chain:
        message = f"these extend each other: {' → '.join([*chain, base_name.text])}"
        reader.report.add("circular-reference", base_name.span, message, "remove one `extends:`")
        return None
    if base_name.text not in groups:
        others = [name for name in groups if name not in chain]
        hint = choose_from(base_name.text, others) if others else "name another publication in this file"
        message = f"there is no publication '{base_name.text}' to extend"
        reader.report.add("unknown-reference", base_name.span, message, hint)
        return None
    base = reader.mapping(groups[base_name.text])
    base = base and _extended(base, groups, [*chain, base_name.text], reader)
    return written.over(base) if base else None


def _check_names(publications: list[Publication], reader: Reader) -> None:
    citable = [publication.name for publication in publications if publication.format.can_be_cited]
    first_named: dict[str, Publication] = {}
    for publication in publications:
        first = first_named.setdefault(publication.name, publication)
        if first is not publication:
            message = f"the publication at {first.span.place} is also called '{publication.name}'"
            reader.report.add("duplicate-id", publication.span, message, "rename one of them")
        _check_offers(publication, publications, reader.report)
        if (cited := publication[REFERS_TO]) and cited not in citable:
            hint = choose_from(cited, citable) if citable else "add a publication with `format: booklet`"
            message = f"there is no booklet '{cited}'"
            reader.report.add("unknown-reference", publication.span_of(REFERS_TO.name), message, hint)


def _check_offers(publication: Publication, publications: list[Publication], report: Report) -> None:
    others = {other.name: other for other in publications if publication.format.can_offer(other)}
    for name in publication.format.offers(publication):
        if not (other := others.get(publication.meant_by(name.text))):
            message = f"there is no publication '{name.text}' for '{publication.name}' to hold"
            hint = choose_from(name.text, others) if others else "add a booklet, say, and name it here"
            report.add("unknown-reference", name.span, message, hint)
        elif other[AUDIENCE] == "referee" and publication[AUDIENCE] != "referee":
            message = f"'{name.text}' is for the referee, and '{publication.name}' is not"
            hint = f"take it off the list, or give '{publication.name}' `audience: referee`"
            report.add("audience-required", name.span, message, hint)
        elif other[PROOF]:
            report_offered_proof(name, publication, report)
