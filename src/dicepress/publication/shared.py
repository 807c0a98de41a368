"""The options that more than one format takes."""

import re
from typing import Any

from dicepress.publication import options as types
from dicepress.publication.audience import AUDIENCE
from dicepress.publication.lengths import read_length
from dicepress.publication.look import page_settings
from dicepress.publication.look.colours import COLOUR_CHOICES, MAP_CHOICES, NIGHT_CHOICES
from dicepress.publication.look.cover import COVER_ART, Cover
from dicepress.publication.look.elements import BOX_CHOICES, ELEMENT_CHOICES
from dicepress.publication.look.fonts import BODY_SIZE, FONT_CHOICES
from dicepress.publication.look.words import WORD_CHOICES
from dicepress.publication.options import Option, ValueType, such_as
from dicepress.publication.paper import A5, PAPERS
from dicepress.publication.printer import DUPLEX as DUPLEX_CHOICES
from dicepress.source.files import bundled
from dicepress.source.nodes import Node
from dicepress.source.reader import Reader

DEFAULT_THEME = "old-school"
MOST_PAGES = 2000


def _bundled_names(folder: str) -> types.Schema:
    return such_as(*sorted({path.stem for path in (bundled() / folder).iterdir() if path.is_file()}))


def _read_language(node: Node, reader: Reader) -> str | None:
    lang = reader.text(node, "en")
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", lang):
        reader.reject(node, f"'{lang}' is not a language code", "use one such as en, de or pt-BR")
        return None
    return lang.replace("_", "-")


def _read_offset(node: Node, reader: Reader) -> tuple[float, float] | None:
    lengths = [read_length(item, reader, signed=True) or 0 for item in reader.items(node)]
    if len(lengths) != 2:
        reader.reject(node, "expected two lengths", "give how far right and how far up, as in [1mm, -0.5mm]")
        return None
    return lengths[0], lengths[1]


def _read_grid(node: Node, reader: Reader) -> tuple[int, int] | None:
    if grid := re.fullmatch(r"([1-9]\d?) ?[x×] ?([1-9]\d?)", reader.text(node)):
        return int(grid[1]), int(grid[2])
    reader.reject(node, "expected cards across and cards down", "write it like 3x3")
    return None


def can_be_bound(count: int, node: Node, reader: Reader, in_fours: bool = True) -> bool:
    """Reports a count of pages that cannot."""
    if count > MOST_PAGES or (in_fours and count % 4):
        hint = f"a folded sheet has four pages, so use a multiple of 4, up to {MOST_PAGES}"
        reader.reject(node, f"{count} pages cannot be bound", hint)
        return False
    return True


def _read_signature(node: Node, reader: Reader) -> int | None:
    count = reader.integer(node, least=1)
    return count if count and can_be_bound(count, node, reader) else None


TITLE = Option(
    "title",
    types.TEXT,
    "",
    "For the cover and the credits.",
    shown="first",
    unset="The folder or page's name",
)
SUBTITLE = Option("subtitle", types.TEXT, "", "Under the title.", shown="first")
AUTHORS = Option("authors", types.TEXTS, (), "For the cover and the credits.", shown="first")
DESCRIPTION = Option("description", types.TEXT.of_kind("prose"), "", "A sentence about it.")
EDITION = Option("edition", types.TEXT, "", "A version or a printing, for the credits and the metadata.")
LANG = Option(
    "lang",
    ValueType(_read_language, _bundled_names("templates/words")),
    "en",
    "The language, for hyphenation and generated words.",
    title="Language",
)
THEME = Option(
    "theme",
    ValueType(types.TEXT.read, _bundled_names("styles/themes")).of_kind("theme"),
    DEFAULT_THEME,
    "The look of every page.",
    shown="first",
)
COVER = Option(
    "cover",
    COVER_ART,
    Cover(),
    "Whether there is a cover, and its art.",
    shown="first",
    unset="Yes, with a seal",
)
COLOURS = Option("colours", COLOUR_CHOICES, {}, "Colours in place of the theme's.", shown="first")
COLORS = COLOURS.also_spelt("colors")
FONTS = Option("fonts", FONT_CHOICES, {}, "Fonts in place of the theme's.", shown="first")
NIGHT_COLOURS = Option("night_colours", NIGHT_CHOICES, {}, "Those of the site's dark scheme.")
JUSTIFY = Option("justify", types.FLAG, False, "Whether both edges of the text are straight.", shown="first")
ELEMENTS = Option("elements", ELEMENT_CHOICES, {}, "The look of headings, tables and other things on a page.")
BOXES = Option("boxes", BOX_CHOICES, {}, "Boxes of your own. Write > [!log] for one that is called log.")
MAP_STYLE = Option("map_style", MAP_CHOICES, {}, "How a map's rock is drawn, and its colours.")
OF_A_THEME: tuple[Option[Any], ...] = (
    COVER,
    COLOURS,
    COLORS,
    FONTS,
    NIGHT_COLOURS,
    JUSTIFY,
    ELEMENTS,
    BOXES,
    MAP_STYLE,
)
"""Those that a theme may give, besides a book's margins, footer and header."""
WORDS = Option("words", WORD_CHOICES, {}, "Generated words in place of the language's.")
PPI = Option(
    "ppi", types.COUNT, None, "The most pixels an inch that pictures keep.", title="Sharpness of pictures"
)
STAT_STYLE = Option(
    "stat_style", types.one_of(("ose", "cairn", "5e")), "", "The order and the labels of a monster's figures."
)
_OF_ALL: tuple[Option[Any], ...] = (
    TITLE,
    SUBTITLE,
    AUTHORS,
    DESCRIPTION,
    EDITION,
    LANG,
    THEME,
    *OF_A_THEME,
    WORDS,
    PPI,
    STAT_STYLE,
)
INHERITED = (*_OF_ALL, *page_settings.OPTIONS)
"""A publication takes these from the project, unless it has its own."""

EXTENDS = Option(
    "extends",
    types.WRITTEN_TEXT.of_kind("publication"),
    None,
    "Another publication, whose settings this one starts from.",
    title="Starts from",
)
CONTENTS = Option(
    "contents",
    types.UNREAD,
    None,
    "What it holds. Each item is a chapter.",
    shown="first",
    unset="Everything",
)
ALTERNATIVES = Option("alternatives", types.TEXTS, (), "The rival rules that it offers side by side.")
OF_EVERY_FORMAT: tuple[Option[Any], ...] = (*_OF_ALL, EXTENDS, CONTENTS, AUDIENCE, ALTERNATIVES)

PAGE = Option(
    "page",
    types.size_among(PAPERS, "6x9in", "a4-landscape"),
    A5,
    "The size of a page.",
    title="Page size",
    shown="first",
)
TYPE_SIZE = Option(
    "type_size",
    BODY_SIZE,
    None,
    "The size of the body text, such as 11pt.",
    shown="first",
    unset="To suit the page",
)
COLUMNS = Option("columns", types.number_among(1, 2), 1, "Columns on a page.", shown="first")
INK_SAVER = Option(
    "ink_saver",
    types.flag_or("no-art", r"no[-_ ]?art"),
    None,
    "Drop the solid fills; with no-art, the pictures too.",
)
REFERS_TO = Option("refers_to", types.TEXT.of_kind("publication"), "", "The booklet whose pages it cites.")

SHEET = Option(
    "sheet",
    types.size_among(PAPERS),
    None,
    "Also arrange it on this paper, for a home printer.",
    title="Printer paper",
    shown="first",
)
DUPLEX = Option(
    "duplex",
    types.one_of(DUPLEX_CHOICES[:3]),
    None,
    "How the printer turns the sheet over.",
    title="Both sides",
)
BACK_OFFSET = Option(
    "back_offset",
    ValueType(_read_offset, types.TEXTS.schema),
    (0.0, 0.0),
    "How far right and up to shift the backs.",
)
CREEP = Option("creep", types.LENGTH, 0.0, "The paper's thickness.")
SIGNATURE = Option(
    "signature", ValueType(_read_signature, types.COUNT.schema), None, "Pages in each folded section."
)
FOLD_MARKS = Option("fold_marks", types.FLAG, True, "Whether folds are marked.")
GRID = Option("grid", ValueType(_read_grid, such_as("3x3")), None, "Cards across and down a sheet.")
TWO_SIDED: tuple[Option[Any], ...] = (SHEET, DUPLEX, BACK_OFFSET)

SHOP = Option(
    "shop",
    ValueType(types.WRITTEN_TEXT.read, {"examples": _bundled_names("templates/shops")["examples"]}),
    None,
    "Also write files for this print shop.",
    title="Print shop",
)
CROP_MARKS = Option("crop_marks", types.FLAG, False, "Add crop marks to the shop's files.")
_SPACES = {"rgb": "rgb", "cmyk": "cmyk", "grey": "grey", "gray": "grey"}
SPACE = ValueType(
    lambda node, reader: _SPACES.get(reader.choice(node, _SPACES) or ""), {"enum": list(_SPACES)}
)
COLOUR = Option("colour", SPACE, None, "The colours of the shop's files, in place of its usual ones.")
COLOR = COLOUR.also_spelt("color")
ICC = Option(
    "icc", types.WRITTEN_TEXT, None, "A CMYK profile, in place of the bundled one.", title="Colour profile"
)
FOR_SHOPS: tuple[Option[Any], ...] = (SHOP, CROP_MARKS, COLOUR, COLOR, ICC)

CARD_IMAGES = Option(
    "images", types.some_of(("png", "tts")), (), "Also write each card, or sheets of them, as pictures."
)
PAGE_IMAGES = Option(
    "images", types.some_of(("cover", "pages")), (), "Also write the cover, or every page, as pictures."
)
