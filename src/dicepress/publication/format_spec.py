"""What the stages before rendering know of a format. `formats.format.Format` adds its checks and its files."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from dicepress.model.entry import Entry
from dicepress.publication.options import Option
from dicepress.publication.paper import Size
from dicepress.publication.shared import OF_EVERY_FORMAT, PAGE
from dicepress.source.nodes import Scalar
from dicepress.source.reader import Reader

if TYPE_CHECKING:
    from dicepress.manuscript.outline.contents import Chapter
    from dicepress.publication.publication import Publication


class FormatSpec:
    name: ClassVar[str]
    options: ClassVar[tuple[Option[Any], ...]] = ()
    """Those that it takes besides the options of every format."""
    style_sheets: ClassVar[tuple[str, ...]] = ()
    """The bundled sheets that follow the shared base, by name."""
    has_contents: ClassVar[bool] = True
    """Whether it prints entries itself. If not, it is made of other publications' files."""
    sets_type: ClassVar[bool] = True
    """Whether its text is set in the theme's fonts, which must then have every character."""
    offers_others: ClassVar[bool] = False
    links_references: ClassVar[bool] = False
    """Whether a reader expects each reference to lead somewhere in it."""
    is_bound: ClassVar[bool] = False
    """Whether it opens like a book, with facing pages."""
    can_be_cited: ClassVar[bool] = False
    """Whether `refers_to` may name it."""
    shop_section: ClassVar[str] = ""
    """The section of a shop's profile that applies to it."""

    @property
    def all_options(self) -> tuple[Option[Any], ...]:
        return (*OF_EVERY_FORMAT, *self.options)

    def settled(self, publication: "Publication", reader: Reader) -> list["Publication"]:
        """What one group of settings comes to once its options are weighed together: none, or several."""
        return [publication]

    def check_among(
        self, publication: "Publication", others: Sequence["Publication"], reader: Reader
    ) -> None:
        """Check the options that name other publications."""

    def overridden(self, publication: "Publication", overrides: dict[str, Any]) -> "Publication":
        """With those settings from the command line that this format has."""
        names = {option.name for option in self.all_options}
        return publication.changed(**{name: value for name, value in overrides.items() if name in names})

    def always_holds(self, entry: Entry) -> bool:
        """Whether a reference to the entry leads somewhere even if the contents leave the entry out."""
        return False

    def trim(self, publication: "Publication") -> Size:
        """The size of a finished page."""
        return publication[PAGE]

    def inserts(self, publication: "Publication") -> dict[str, Scalar]:
        """Text from the settings, or the ids of pages that hold it, by the role that each has."""
        return {}

    def arrange(self, chapters: list["Chapter"]) -> None:
        """Adjust the chapters that the contents chose, before the outline is made of them."""
