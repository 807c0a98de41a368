"""What is printed around, under and over the text of a page: its chapter's background and tab, and spot art.

Each is one of the page's corner boxes, pulled by its margins to where it belongs.
"""

from dataclasses import dataclass

from dicepress.layout.pdf_parts import TURNED
from dicepress.layout.task import Rectangle
from dicepress.publication.paper import MM
from dicepress.render.geometry import Geometry
from dicepress.source.cache import digest
from dicepress.source.full_width import shortened
from dicepress.theme.chapters import inline_style

_TAB_WIDTH = 6 * MM
_TAB_LETTER = 5.0
"""The room that one letter of a tab's label takes."""
_FEWEST_TAB_PLACES, _MOST_TAB_PLACES = 5, 7
_LEAST_OVERRUN = 2.0


@dataclass(frozen=True)
class PageStyle:
    """How a chapter's pages differ. `picture` is the address of a background, and `ground` a colour."""

    accent: str = ""
    picture: str = ""
    ground: str = ""
    tab: str = ""
    is_turned: bool = False
    inks: tuple[tuple[str, str], ...] = ()
    """The theme's properties that must change for its text to be read on its ground."""
    type: tuple[tuple[str, str], ...] = ()
    """Those that give it fonts or a size of its own."""
    classes: str = ""

    @property
    def css(self) -> str:
        """For the element that holds the chapter."""
        return inline_style(dict((*self.inks, *self.type)))

    @property
    def name(self) -> str:
        """Of its pages, in CSS. It depends on no other chapter."""
        if self == PageStyle(accent=self.accent, type=self.type, classes=self.classes):
            return ""
        return f"{TURNED if self.is_turned else 'chapter'}-{digest(self)[:10]}"


@dataclass(frozen=True)
class Pinned:
    """A corner box for the pages that a selector matches. `margins` are its top, right, bottom and left."""

    selector: str
    corner: str
    margins: tuple[float, float, float, float]
    picture: str = ""
    fit: str = "cover"
    tab: "Tab | None" = None


@dataclass(frozen=True)
class Tab:
    """It is drawn lying down and then turned, with its label's foot towards the text."""

    label: str
    colour: str
    turn: int
    overrun: float
    width: float


def tab_width(page: Geometry) -> float:
    return min(_TAB_WIDTH, page.outer * 0.55)


def backgrounds_and_tabs(
    styles: list[PageStyle], page: Geometry, has_labels: bool, has_pictures: bool
) -> list[Pinned]:
    overrun = max(page.bleed, _LEAST_OVERRUN)
    whole = Rectangle(-overrun, -overrun, page.width + overrun, page.height + overrun)
    labels = list(dict.fromkeys(style.tab for style in styles if style.tab))
    places = min(max(len(labels), _FEWEST_TAB_PLACES), _MOST_TAB_PLACES)
    length = page.depth / places
    width = tab_width(page)
    pinned = []
    for style in dict.fromkeys(styles):
        for is_verso in (False, True):
            selector = f"{style.name}:{'left' if is_verso else 'right'}"
            if style.picture and has_pictures:
                margins = _margins("top-left", whole, page, is_verso)
                pinned.append(Pinned(selector, "top-left", margins, style.picture))
            if style.tab:
                across = (width - overrun) / 2 if is_verso else page.width - (width - overrun) / 2
                down = page.top + (labels.index(style.tab) % places + 0.5) * length
                half_length, half_width = length / 2 - 1, (width + overrun) / 2
                lying = Rectangle(
                    across - half_length, down - half_width, across + half_length, down + half_width
                )
                label = shortened(style.tab, int(length / _TAB_LETTER) - 1) if has_labels else ""
                colour = style.accent or "var(--accent)"
                tab = Tab(_in_css(label), colour, -90 if is_verso else 90, overrun, width)
                margins = _margins("top-right", lying, page, is_verso)
                pinned.append(Pinned(selector, "top-right", margins, tab=tab))
    return pinned


def spot(picture: str, area: Rectangle, page: Geometry, number: int, first_number: int) -> Pinned:
    """For the page of that `number`, in a document that starts at `first_number`."""
    margins = _margins("bottom-left", area, page, is_verso=number % 2 == 0)
    return Pinned(f":nth({number - first_number + 1})", "bottom-left", margins, picture, "contain")


def _in_css(words: str) -> str:
    """For a string in a style sheet."""
    return "".join(letter if letter.isalnum() else f"\\{ord(letter):06x}" for letter in words)


def _margins(
    corner: str, area: Rectangle, page: Geometry, is_verso: bool
) -> tuple[float, float, float, float]:
    left_margin, right_margin = (page.outer, page.inner) if is_verso else (page.inner, page.outer)
    left, right = (0.0, left_margin) if corner.endswith("left") else (page.width - right_margin, page.width)
    top, bottom = (0.0, page.top) if corner.startswith("top") else (page.height - page.bottom, page.height)
    return area.top - top, right - area.right, bottom - area.bottom, area.left - left
