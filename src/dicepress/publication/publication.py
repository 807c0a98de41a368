"""Publication: one thing to make from a project. FormatSpec: what the stages before rendering know of its format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from dicepress.diagnostics import Span
from dicepress.prose.marks import PageFeature
from dicepress.prose.tree import Image
from dicepress.prose.typography import Language, language_of
from dicepress.publication import shared
from dicepress.publication.chapter_settings import ChapterSettings
from dicepress.publication.look.cover import Cover
from dicepress.publication.look.themes import laid_over
from dicepress.publication.look.words import words_in
from dicepress.publication.options import Option
from dicepress.publication.paper import Size
from dicepress.publication.printer import Printer
from dicepress.publication.shops import Shop
from dicepress.source.names import name_key
from dicepress.source.nodes import Mapping, Scalar
from dicepress.source.reader import Reader

T = TypeVar("T")


class FormatSpec:
    name: ClassVar[str]
    title: ClassVar[str]
    help: ClassVar[str]
    """What it makes, for a writer who is choosing a format."""
    options: ClassVar[tuple[Option[Any], ...]] = ()
    """Those that it takes besides the options of every format."""
    style_sheets: ClassVar[tuple[str, ...]] = ()
    """The bundled sheets that follow the shared base, by name."""
    has_contents: ClassVar[bool] = True
    """Whether it prints entries itself. If not, it is made of other publications' files."""
    sets_type: ClassVar[bool] = True
    """Whether its text is set in the theme's fonts, which must then have every character."""
    lacks: ClassVar[tuple[PageFeature, ...]] = ()
    """One that lacks anything reports the directives that need it, and any settings of a chapter's own."""
    styles_chapters: ClassVar[bool] = False
    """Whether, though it lacks something, a chapter may have its own colours and type."""
    offers_others: ClassVar[bool] = False
    is_web: ClassVar[bool] = False
    """Whether each chapter is a web page of its own."""
    rolls_dice: ClassVar[bool] = False
    """Whether its reader can roll its dice, tables and procedures."""
    is_deck: ClassVar[bool] = False
    """Whether its contents become cards, in place of chapters."""
    has_panels: ClassVar[bool] = False
    """Whether the entries of a chapter stand side by side, so that the first does not head the rest."""
    links_references: ClassVar[bool] = False
    """Whether a reader expects each reference to lead somewhere in it."""
    links_languages: ClassVar[bool] = False
    """Whether it leads its reader to its translations, and they back to it."""
    is_bound: ClassVar[bool] = False
    """Whether it opens like a book, with facing pages."""
    can_be_cited: ClassVar[bool] = False
    """Whether `refers_to` may name it."""
    shop_section: ClassVar[str] = ""
    """The section of a shop's profile that applies to it."""

    @property
    def all_options(self) -> tuple[Option[Any], ...]:
        return (*shared.OF_EVERY_FORMAT, *self.options)

    def settled(self, publication: "Publication", reader: Reader) -> list["Publication"]:
        """What one group of settings comes to once its options are weighed together: none, or several."""
        return [publication]

    def offers(self, publication: "Publication") -> Sequence[Scalar]:
        """The names that its settings give of other publications, whose files it is to hold."""
        return ()

    def can_offer(self, other: "Publication") -> bool:
        return self.offers_others and other.format.has_contents

    def overridden(self, publication: "Publication", overrides: dict[str, Any]) -> "Publication":
        """With those settings from the command line that this format has."""
        names = {option.name for option in self.all_options}
        return publication.changed(**{name: value for name, value in overrides.items() if name in names})

    def trim(self, publication: "Publication") -> Size:
        """The size of a finished page."""
        return publication[shared.PAGE]

    def inserts(self, publication: "Publication") -> dict[str, Scalar]:
        """Text from the settings, or the ids of pages that hold it, by the role that each has."""
        return {}


@dataclass(frozen=True)
class _ValueOf(Generic[T]):
    option: Option[T]

    def __get__(self, publication: "Publication", _: type) -> T:
        return publication[self.option]


class _WordsOf(_ValueOf[str]):
    def __get__(self, publication: "Publication", _: type) -> str:
        return publication.language.punctuated(publication[self.option])


@dataclass(frozen=True, eq=False)
class Publication:
    """`publication[OPTION]` is the option's value. The attributes are those that every stage reads."""

    name: str
    format: FormatSpec
    span: Span
    values: dict[str, Any] = field(default_factory=dict)
    written: Mapping | None = None
    format_names: tuple[str, ...] = ()
    """The name of every format, since a project's style sheet that has one applies to that format alone."""
    shop: Shop | None = None
    part_of: str = ""
    """The publication whose settings gave rise to this one."""
    books: tuple["Publication | None", ...] = ()
    """For each item of `contents`, the other publication from which it was gathered."""
    chapters: tuple[ChapterSettings, ...] = ()
    """The settings of those of its chapters that have any, once its contents have been read."""
    langs: dict[str, str] = field(default_factory=dict)
    """Of text that has its own: by the folder of each included project, and by each file of a gathered book."""
    translates: str = ""
    """The folder of the project that its own translates, if it does."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The new names of those in its project that had a namesake in another language, by their written names."""
    in_each_language: tuple["Publication", ...] = ()
    """Itself and those to which it links as its other languages, if there are any."""

    title = _WordsOf(shared.TITLE)
    subtitle = _WordsOf(shared.SUBTITLE)
    authors = _ValueOf(shared.AUTHORS)
    description = _WordsOf(shared.DESCRIPTION)
    edition = _ValueOf(shared.EDITION)
    lang = _ValueOf(shared.LANG)
    theme = _ValueOf(shared.THEME)
    contents = _ValueOf(shared.CONTENTS)
    stat_style = _ValueOf(shared.STAT_STYLE)

    def __getitem__(self, option: Option[T]) -> T:
        value: T = self.values.get(option.name, option.default)
        return value

    def changed(self, **values: Any) -> "Publication":
        return replace(self, values=self.values | values)

    def renaming(self, names: dict[str, str]) -> "Publication":
        cited = self[shared.REFERS_TO]
        return replace(
            self.changed(refers_to=names[cited]) if cited in names else self,
            name=names.get(self.name, self.name),
            part_of=names.get(self.part_of, self.part_of),
            renamed=names | {old: names.get(new, new) for old, new in self.renamed.items()},
        )

    def meant_by(self, name: str) -> str:
        """The publication that a name in its settings stands for."""
        return self.renamed.get(name, name)

    @property
    def written_name(self) -> str:
        return next((old for old, new in reversed(self.renamed.items()) if new == self.name), self.name)

    @property
    def home(self) -> str:
        """The folder of its project."""
        return self.span.file.folder

    def over_theme(self, theme: dict[str, Any]) -> "Publication":
        written = {name: self.values.get(name) if self.has(name) else None for name in theme}
        return self.changed(**laid_over(written, theme))

    def has(self, key: str) -> bool:
        return bool(self.written and self.written.get(key))

    def sets(self, key: str) -> bool:
        """Whether it has a value of its own, and not the project's."""
        return bool(self.written and self.has(key) and self.written.span.holds(self.span_of(key)))

    def span_of(self, key: str) -> Span:
        node = self.written and self.written.get(key)
        return node.span if node else self.span

    def lang_at(self, span: Span) -> str:
        name = span.file.name
        places = (place for place in self.langs if f"{name}/".startswith(f"{place}/"))
        return self.langs.get(max(places, key=len, default=""), self.lang)

    def language_at(self, span: Span) -> Language:
        return language_of(self.lang_at(span))

    def offers_choice(self, governed: str) -> bool:
        return name_key(governed) in map(name_key, self[shared.ALTERNATIVES])

    @property
    def language(self) -> Language:
        return language_of(self.lang)

    @property
    def edition_line(self) -> str:
        """As it is printed, such as "Edition 1.1"; nothing if it has none."""
        return f"{self.words['edition']} {self.edition}" if self.edition else ""

    @property
    def cover(self) -> Cover | None:
        return self[shared.COVER] or None

    @property
    def omits_art(self) -> bool:
        return self[shared.INK_SAVER] == "no-art"

    @property
    def trim(self) -> Size:
        return self.format.trim(self)

    @cached_property
    def colours(self) -> dict[str, str]:
        """A theme's are spelt `colours`, and must give way to the author's in either spelling."""
        spelt = (shared.COLORS, shared.COLOURS) if self.has("colours") else (shared.COLOURS, shared.COLORS)
        return self[spelt[0]] | self[spelt[1]]

    @cached_property
    def words(self) -> dict[str, str]:
        return words_in(self.lang) | self[shared.WORDS]

    @cached_property
    def printer(self) -> Printer:
        return Printer(
            self[shared.SHEET],
            self[shared.DUPLEX],
            self[shared.BACK_OFFSET],
            self[shared.CREEP],
            self[shared.SIGNATURE],
            self[shared.FOLD_MARKS],
            self[shared.GRID],
        )

    @property
    def images(self) -> list[Image]:
        """Every picture that its settings name."""
        return [image for value in self.values.values() for image in _images_in(value)]


def _images_in(value: object) -> Iterator[Image]:
    """An option's value may be a picture, or a record that has pictures among its fields."""
    is_record = is_dataclass(value) and not isinstance(value, type)
    parts = [getattr(value, part.name) for part in fields(value)] if is_record else []  # type: ignore[arg-type]
    yield from (part for part in (value, *parts) if isinstance(part, Image))
