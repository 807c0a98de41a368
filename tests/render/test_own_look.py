"""Elements, boxes, a chapter's own look and themes in YAML, none of which needs CSS."""

import re
import zipfile

import pypdfium2.raw
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dicepress.pictures.line_art import in_negative, is_all_dark
from dicepress.theme.colours import as_css, contrast, inks_on, mended, rgb_of

WORDS = "The ferry leaves at dusk, and the pilot takes no coin. Reeds close over the channel behind you. "
GAME = {
    "dicepress.yaml": """
        theme: terminal
        justify: true
        cover: false
        fonts: {mono: Fira Mono}
        elements:
          chapter: {ground: none, border: none}
          section: {font: Anton, size: 170%, case: normal}
        boxes:
          memo: {ground: "#301", font: mono}
          key: {title: Locked}
        publications:
          book: {format: booklet, toc: false, sheet: a4, contents: [rules, deep, licence]}
          notes: {format: handout, page: a5, contents: [deep, licence]}
          ebook: {format: epub, contents: [rules, deep, licence]}
          site: {format: site, downloads: false, contents: [rules, deep, licence]}
          night: {extends: site, colours: {paper: "#04140c"}}
        """,
    "rules.md": f"""
        # Rules

        {WORDS * 4}

        ## Ferries

        > [!memo]
        > Whisper.
        >
        > | Bell | Means |
        > |---|---|
        > | One | Knell |

        > [!key]
        > Brass.
        """,
    "deep.md": """
        ---
        colours: {paper: "#101820"}
        fonts: {body: EB Garamond}
        ---
        # Deep

        Abyssal.

        > [!read-aloud]
        > Murmur.
        """,
    "licence.md": "---\ntype_size: 7pt\nstyle: legal\n---\n# Licence\n\n## Terms\n\nCopyleft.\n",
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    from conftest import Project

    return Project(tmp_path_factory.mktemp("look")).write(GAME).build()


class Printed:
    """How a word looks in a PDF."""

    def __init__(self, pdf, word):
        page = next(page for page in pdf if word in page.get_textpage().get_text_range())
        text = page.get_textpage()
        index = text.search(word, match_case=True).get_next()[0]
        drawn = text.get_textobj(index)
        self.font = drawn.get_font().get_base_name()
        self.size = round(pypdfium2.raw.FPDFText_GetFontSize(text, index) * drawn.get_matrix().a, 1)
        left, bottom, _, top = text.get_charbox(index)
        right, (edge, _, _, height) = text.get_charbox(index + len(word) - 1)[2], page.get_cropbox()
        area = (left - edge - 1, height - top - 1, right - edge + 1, height - bottom + 1)
        counted = (
            page.render(scale=4).to_pil().convert("RGB").crop([4 * side for side in area]).getcolors(9999)
        )
        colours = [tuple(level / 255 for level in colour) for _, colour in sorted(counted, reverse=True)]
        self.ground = as_css(colours[0])
        self.contrast = max(contrast(colours[0], colour) for colour in colours)


def test_an_element_lies_over_the_themes_part_by_part(game):
    heading = Printed(game.pdf(), "Ferries")
    assert "Anton" in heading.font and heading.size == 17
    assert Printed(game.pdf(), "RULES").ground == "#ffffff"


def test_a_box_has_its_ground_and_font_and_all_in_it_can_be_read(game):
    for word in ("Whisper", "Knell"):
        printed = Printed(game.pdf(), word)
        assert "Fira" in printed.font and printed.ground == "#330011" and printed.contrast > 7
    assert "MEMO" not in game.pages()[0].upper() and "LOCKED" in game.pages()[0]


@pytest.mark.parametrize("name", ["book", "notes"])
def test_a_chapter_has_its_own_paper_fonts_and_size(game, name):
    dark, small = Printed(game.pdf(name), "Abyssal"), Printed(game.pdf(name), "Copyleft")
    assert dark.ground == "#101820" and dark.contrast > 7 and "Garamond" in dark.font
    assert Printed(game.pdf(name), "Murmur").contrast > 7
    assert small.size == 7 and small.ground == "#ffffff" and "Sofia" in small.font
    assert Printed(game.pdf(name), "Terms").size == 11.9


def test_home_sheets_have_no_dark_grounds(game):
    for sheet in game.pdf("book-sheets"):
        levels = sheet.render(scale=0.5).to_pil().convert("L").histogram()
        assert sum(levels[:80]) < 0.01 * sum(levels)


def test_justified_lines_end_level(game):
    text = game.pdf()[0].get_textpage()
    start = text.search("The ferry").get_next()[0]
    lines = [text.get_rect(number) for number in range(text.count_rects(start, len(WORDS) * 3))]
    ends = {round(line[1] / 13): line[2] for line in lines}
    full = list(ends.values())[:-1]
    assert len(full) > 1 and max(full) - min(full) < 1.5


def test_an_ebook_has_the_boxes_and_chapters_in_plain_css(game):
    with zipfile.ZipFile(game.output / "ebook.epub") as ebook:
        css, deep = (ebook.read(f"book/{name}").decode() for name in ("styles.css", "deep.xhtml"))
        assert "legal" in ebook.read("book/licence.xhtml").decode()
    assert re.search(r"\.box-memo \{[^}]*background: #330011", css) and "var(" not in css
    assert "background: #101820" in deep


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_site_can_be_read_in_either_scheme_and_a_dark_book_opens_dark(game, browser, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page = browser.new_page(color_scheme=scheme)
    for name in ("site/rules", "site/deep", "night/rules"):
        page.goto((game.output / f"{name}.html").as_uri())
        assert Axe().run(page, options={"runOnly": ["color-contrast"]}).response["violations"] == []
    ground = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(ground) == "rgb(4, 20, 12)"
    page.click(".scheme")
    assert page.evaluate(ground) == "rgb(255, 255, 255)"


@pytest.mark.parametrize(
    ("settings", "code", "said"),
    [
        ("boxes: {log: {colour: red}}", "unknown-setting", "colour"),
        ("boxes: {log: {ground: acent}}", "bad-value", "accent"),
        ("boxes: {log: {ground: [a, b]}}", "bad-value", "list"),
        ("boxes: {log: {border: thick dashd}}", "bad-value", "dashed"),
        ("boxes: {log: {font: Papyrus}}", "bad-value", "styles/fonts"),
        ("boxes: {log: {size: 2pt}}", "bad-value", "6 to 96"),
        ("boxes: {log: {padding: 3}}", "bad-value", "3mm"),
        ('boxes: {log: {ground: "#031", ink: "#052"}}', "bad-style", "could not be read"),
        ("elements: {chaptr: {bold: true}}", "unknown-setting", "chapter"),
        ("elements: {section: {ink: yellow}}", "bad-style", "could not be read"),
        ("elements: {bullet: {mark: 鬱}}", "missing-glyph", "鬱"),
        ('colours: {ink: "#888"}', "bad-style", "`ink`"),
    ],
)
def test_a_look_that_cannot_be_had_is_reported_with_its_cause(project, settings, code, said):
    files = {
        "a.md": "# A\n\nText.",
        "dicepress.yaml": f"publications: {{a: {{format: handout}}}}\n{settings}\n",
    }
    found = project(files).only()
    assert (found["code"], found["line"]) == (code, 2) and said in found["message"] + found["hint"]


@pytest.mark.parametrize("theme", ["terminal", "modern"])
def test_a_colour_for_headers_wins_over_the_themes_style_for_them(project, theme):
    settings = f"theme: {theme}\ncolours: {{header: navy}}\npublications: {{a: {{format: handout}}}}"
    game = project({"a.md": "# A\n\n| BELL | B |\n|---|---|\n| c | d |", "dicepress.yaml": settings}).build()
    header = Printed(game.pdf("a"), "BELL")
    assert header.ground == "#000080" and header.contrast > 7


def test_a_notes_own_fields_are_not_taken_for_a_look(project):
    note = "---\nstyle: Quick and quiet\ncolours: red and black\n---\n# Thieves\n\nText."
    settings = "publications: {fold: {format: pamphlet}}"
    assert project({"a.md": note, "dicepress.yaml": settings}).found() == []


def test_a_projects_own_theme_is_written_like_its_settings(project):
    theme = "colours: {accent: teal}\nelements: {chapter: {case: upper}}\nfooter: House style\n"
    settings = "theme: house\ncolors: {accent: navy}\npublications: {book: {format: booklet, cover: false}}"
    game = project(
        {"a.md": "# Rules\n\nText.", "dicepress.yaml": settings, "styles/themes/house.yaml": theme}
    )
    assert game.build().pages()[0].lower().endswith("house style") and "RULES" in game.pages()[0]
    assert "--accent: navy" in (game.output / "book.html").read_text()
    game.write({"styles/themes/house.yaml": "title: Mine\n"})
    assert game.found() == [("unknown-setting", "styles/themes/house.yaml", 1)]


colours = st.tuples(*[st.integers(0, 255).map(lambda level: level / 255)] * 3)


@given(colours, st.none() | colours, colours, colours, colours)
def test_whatever_the_colours_text_in_a_box_can_be_read(ground, chosen, paper, ink, accent):
    tokens = {"paper": as_css(paper), "ink": as_css(ink), "accent": as_css(accent)}
    inner = {name: rgb_of(colour) for name, colour in inks_on(ground, chosen, tokens).items()}
    assert min(contrast(inner[name], ground) for name in ("ink", "accent", "muted")) > 4.45
    assert contrast(inner["ink"], inner["tint"]) > 4.45


@given(colours, colours, colours, colours)
def test_whatever_the_colours_text_on_a_page_can_be_read(paper, ink, accent, tint):
    tokens = dict(
        zip(("paper", "ink", "accent", "tint"), map(as_css, (paper, ink, accent, tint)), strict=True)
    )
    used = {name: rgb_of(colour) for name, colour in (tokens | mended(tokens)).items()}
    assert contrast(used["ink"], paper) > 4.45 and contrast(used["accent"], paper) > 2.95
    assert contrast(used["ink"], used["tint"]) > 4.45


def test_dark_ink_on_nothing_is_turned_light_and_a_coloured_picture_is_not():
    drawing = Image.new("RGBA", (4, 1))
    drawing.putpixel((0, 0), (0, 0, 0, 255))
    assert is_all_dark(drawing) and in_negative(drawing).getpixel((0, 0)) == (255, 255, 255, 255)
    drawing.putpixel((1, 0), (255, 0, 0, 255))
    drawing.putpixel((2, 0), (250, 220, 90, 255))
    assert not is_all_dark(drawing) and in_negative(drawing).getpixel((1, 0)) == (255, 0, 0, 255)


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    from conftest import Project

    files = {
        "dicepress.yaml": """
            colours: {paper: "#111"}
            cover: {emblem: ink.svg}
            elements: {bold: {ink: lime}, table_stripe: {ground: yellow}, box: {padding: 9mm}}
            boxes: {box: {ground: "#204"}, tip: {ground: navy}}
            publications:
              book: {format: booklet, toc: false, contents: [[rules, tips]]}
              deck: {format: cards, contents: [rat], back: {emblem: ink.svg, colour: "#012"}}
              red: {extends: deck, back: {emblem: ink.svg, colour: "#b00"}}
            """,
        "ink.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1H8V8H1Z"/></svg>',
        "rat.yaml": "kind: monster\ntitle: Rat\nimage: ink.svg\n",
        "tips.md": "# Tips\n\n> [!note]\n> Hush\n\n> [!tip]\n> Hurry\n",
        "rules.md": "# Rules\n\n| A | B |\n|---|---|\n| c | d |\n| e | **Knock** |\n\n> [!box]\n> Purse\n",
    }
    return Project(tmp_path_factory.mktemp("night")).write(files).build()


@pytest.mark.parametrize(
    ("name", "level"), [("book", 255), ("deck", 255), ("deck-backs", 255), ("red-backs", 0)]
)
def test_black_art_turns_light_only_where_it_would_be_lost(night, name, level):
    page = night.pdf(name)[0].render(scale=0.5).to_pil().convert("L")
    assert page.getpixel((page.width // 2, page.height * 0.36)) == level


def test_an_elements_ink_suits_the_ground_of_any_other(night):
    assert Printed(night.pdf(), "Knock").contrast > 4.5


def test_a_sheets_boxes_can_be_restyled(night):
    assert Printed(night.pdf(), "Purse").ground == "#220044"


def test_a_box_with_its_own_ground_keeps_the_padding_of_every_box(night):
    text = night.pdf()[1].get_textpage()
    plain, coloured = (text.get_charbox(text.search(word).get_next()[0])[0] for word in ("Hush", "Hurry"))
    assert coloured == pytest.approx(plain, abs=1)


def test_an_accent_that_is_the_ink_stays_so_on_dark_paper():
    changed = mended({"paper": "#111", "ink": "#000", "accent": "#000"})
    assert changed["accent"] == changed["ink"] != "#000"
