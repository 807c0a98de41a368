"""dicepress.yaml: the project's settings and its publications."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from dicepress.codes import Severity
from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.model.entries import AUDIENCES
from dicepress.model.paper import MM, PAPERS, Size, parse_size, size_hint
from dicepress.prose.tree import Image
from dicepress.source.files import SETTINGS
from dicepress.source.names import name_key
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml

FORMAT_VERSION = 1
DEFAULT_THEME = "old-school"
A5 = Size(148 * MM, 210 * MM, "a5")

SHARED_KEYS = ("title", "subtitle", "authors", "description", "lang", "theme", "cover")
"""Settings that a publication takes from the project unless it has its own."""
PROJECT_KEYS = ("dicepress", *SHARED_KEYS, "exclude", "checks", "publications")
PUBLICATION_KEYS = ("format", *SHARED_KEYS, "contents", "audience", "alternatives")
FORMAT_KEYS = {
    "booklet": ("page", "columns", "toc", "index", "ink_saver"),
    "site": (),
}
_SEVERITIES: dict[str, Severity | None] = {"error": "error", "warning": "warning", "off": None}


@dataclass(frozen=True)
class Cover:
    """`image` fills the page, and `emblem` stands above the title. With neither, a seal is drawn."""

    image: Image | None = None
    emblem: Image | None = None
    shows_title: bool = True


@dataclass(frozen=True, eq=False)
class Publication:
    """`toc` and `index` are None where the size of the book is to decide."""

    name: str
    format: str
    span: Span
    title: str = ""
    subtitle: str = ""
    authors: tuple[str, ...] = ()
    description: str = ""
    lang: str = "en"
    theme: str = DEFAULT_THEME
    cover: Cover | None = Cover()
    contents: Node | None = None
    audience: str | None = None
    alternatives: tuple[str, ...] = ()
    page: Size = A5
    columns: int = 1
    toc: bool | None = None
    index: bool | None = None
    ink_saver: bool = False
    written: Mapping | None = None

    @property
    def images(self) -> list[Image]:
        return [image for image in (self.cover.image, self.cover.emblem) if image] if self.cover else []

    def overridden(self, overrides: dict[str, Any]) -> "Publication":
        own = (*SHARED_KEYS, *FORMAT_KEYS[self.format])
        return replace(self, **{key: value for key, value in overrides.items() if key in own})

    def offers_choice(self, governed: str) -> bool:
        return name_key(governed) in map(name_key, self.alternatives)

    def span_of(self, key: str) -> Span:
        node = self.written and self.written.get(key)
        return node.span if node else self.span


@dataclass
class Settings:
    exists: bool = False
    exclude: list[str] = field(default_factory=list)
    publications: list[Publication] = field(default_factory=list)


def default_settings(span: Span) -> Settings:
    return Settings(publications=_defaults(Publication("", "", span)))


def read_settings(file: SourceFile, report: Report) -> Settings:
    reader = Reader(report)
    documents = read_yaml(file.whole, report) or []
    for extra in documents[1:]:
        reader.reject(extra, f"{SETTINGS} holds one group of settings", "remove the --- line above this")
    project = reader.mapping(next(iter(documents), None)) or Mapping([], file.whole)
    version = reader.integer(project.get("dicepress"), least=1) or FORMAT_VERSION
    if version > FORMAT_VERSION:
        message = f"this project is in format {version}, and this dicepress reads up to {FORMAT_VERSION}"
        report.add("unsupported-version", project.key_span("dicepress"), message, "install a newer dicepress")
        return Settings(exists=True, exclude=["*"])
    reader.mapping(project, PROJECT_KEYS, "unknown-setting")
    for code, node in reader.pairs(project.get("checks")):
        if report.knows(code.text, code.span) and (severity := reader.choice(node, _SEVERITIES)):
            report.severities[code.text] = _SEVERITIES[severity]
    shared = Mapping([pair for pair in project.pairs if pair[0].text in SHARED_KEYS], project.span)
    publications = _defaults(_publication(Scalar("", file.at(1)), "", shared, reader))
    if named := reader.pairs(project.get("publications")):
        found = (_read_publication(name, node, shared, reader) for name, node in named)
        publications = [publication for publication in found if publication]
    return Settings(True, reader.texts(project.get("exclude")), publications)


def _defaults(base: Publication) -> list[Publication]:
    return [
        replace(base, name="book", format="booklet", audience="referee"),
        replace(base, name="site", format="site", audience="players"),
    ]


def _read_publication(name: Scalar, node: Node, shared: Mapping, reader: Reader) -> Publication | None:
    if not re.fullmatch(r"\w[\w .-]{0,80}(?<![ .])", name.text):
        hint = "it names the output files, so use letters, digits and hyphens"
        reader.reject(name, f"'{name.text}' cannot name a publication", hint)
        return None
    mapping = reader.mapping(node)
    written = mapping and reader.required(mapping, "format", f"'{name.text}'", "add `format: booklet`, say")
    if not mapping or not (format := reader.choice(written, FORMAT_KEYS)):
        return None
    reader.mapping(mapping, (*PUBLICATION_KEYS, *FORMAT_KEYS[format]), "unknown-setting")
    return _publication(name, format, mapping.over(shared), reader)


def _publication(name: Scalar, format: str, mapping: Mapping, reader: Reader) -> Publication:
    get = mapping.get
    lang = reader.text(get("lang"), "en")
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", lang):
        reader.reject(
            get("lang") or mapping, f"'{lang}' is not a language code", "use one such as en, de or pt-BR"
        )
        lang = "en"
    return Publication(
        name.text,
        format,
        name.span,
        title=reader.text(get("title")),
        subtitle=reader.text(get("subtitle")),
        authors=tuple(reader.texts(get("authors"))),
        description=reader.text(get("description")),
        lang=lang.replace("_", "-"),
        theme=reader.text(get("theme"), DEFAULT_THEME),
        cover=_cover(get("cover"), reader),
        contents=get("contents"),
        audience=reader.choice(get("audience"), AUDIENCES),
        alternatives=tuple(reader.texts(get("alternatives"))),
        page=read_size(get("page"), reader) or A5,
        columns=int(reader.choice(get("columns"), ("1", "2")) or 1),
        toc=reader.boolean(get("toc")),
        index=reader.boolean(get("index")),
        ink_saver=bool(reader.boolean(get("ink_saver"))),
        written=mapping,
    )


def read_size(node: Node | None, reader: Reader, named: dict[str, str] = PAPERS) -> Size | None:
    if not (scalar := reader.scalar(node)):
        return None
    if not (size := parse_size(scalar.text, named)):
        reader.reject(
            scalar, f"'{scalar.text}' is not a size that can be printed", size_hint(scalar.text, named)
        )
    return size


def read_image(node: Node | None, reader: Reader) -> Image | None:
    scalar = reader.scalar(node)
    return Image(scalar.text, "", "", scalar.span) if scalar else None


def _cover(node: Node | None, reader: Reader) -> Cover | None:
    if isinstance(node, Mapping):
        reader.mapping(node, ("image", "emblem", "title"), "unknown-setting")
        image, emblem = (read_image(node.get(key), reader) for key in ("image", "emblem"))
        return Cover(image, emblem, reader.boolean(node.get("title")) is not False)
    word = reader.text(node, "true").lower()
    return (
        None
        if word in ("false", "no", "none")
        else Cover()
        if word in ("true", "yes")
        else Cover(read_image(node, reader))
    )
