"""One body size in a book: the scale of type, and the steps by which text that is too long gives way."""

import io
import math
import re
from collections import Counter

import pypdfium2.raw as pdfium
import pytest
from PIL import Image

from dicepress.diagnostics import SourceFile, Span
from dicepress.formats.booklet.parts import Closeness, Part, Promise
from dicepress.formats.booklet.setting.fitting import Length, trials_of
from dicepress.publication.paper import MM
from dicepress.render.geometry import Geometry

THEMES = ["old-school", "punk", "parchment", "terminal", "modern"]
PAGE = Geometry(100, 100, 0, 0, 0, 0, type_size=2)
SPECIMEN = """
    # Chapel

    *Half the day it stands in the sea.*

    The causeway floods twice a day.[^tide] Write `HD 2` for a monk, and see [[#Weather]].

    [^tide]: Or more, with `spring` tides.

    ## Getting There

    > [!read-aloud]
    > Pillars stand in the water.

    > Nobody rings it.

    - **The door** is swollen shut.

    ### Weather

    | d4 | Sky |
    |---|---|
    | 1-3 | Drizzle, or `fog` |
    | 4 | [[#Getting There]] |

    #### Wind

    > [!note] Drowning
    > Hold your breath.
    >
    > #### In armour
    >
    > You sink.

    > [!margin]
    > Bring a rope.

    ![](sea.png "The sea")

    ```statblock
    name: Eel
    hp: 4
    ac: 12
    ```
    """


def png():
    Image.new("RGB", (1200, 800), "navy").save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def lines(count):
    return "".join(f"Line {number}.\n\n" for number in range(count))


def book(options, name="book"):
    return f"publications:\n  {name}: {{format: booklet, cover: false, toc: false, {options}}}\n"


def sizes_in(pages):
    """How many letters are printed in each size. Figures are left out, for the sake of superscripts."""
    sizes, matrix = Counter(), pdfium.FS_MATRIX()
    for text in (page.get_textpage() for page in pages):
        for index in range(text.count_chars()):
            if chr(pdfium.FPDFText_GetUnicode(text, index)).isalpha():
                pdfium.FPDFText_GetMatrix(text, index, matrix)
                sizes[
                    round(pdfium.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b), 1)
                ] += 1
    return sizes


def body_size(*pages):
    return sizes_in(pages).most_common(1)[0][0]


def test_a_book_has_a_scale_of_seven_sizes_at_most(project):
    settings = "publications:\n" + "".join(
        f"  {theme}: {{format: booklet, cover: false, toc: true, index: true, columns: 2, theme: {theme}}}\n"
        for theme in THEMES
    )
    game = project({"a.md": SPECIMEN, "sea.png": png(), "dicepress.yaml": settings}).build()
    for theme in THEMES:
        sizes = sorted(sizes_in(game.pdf(theme)))
        assert len(sizes) <= 7, (theme, sizes)


def steps_tried(depths, fit=None):
    """`depths` is how long a part is at each step, in hundredths of a page."""
    span = Span(SourceFile("a.md", "x"), 0, 1)
    trials = trials_of(Part("chapter", PAGE, fit=fit and Promise(fit, span)))
    tried = [next(trials).closeness]
    try:
        while True:
            whole, rest = divmod(depths[tried[-1]], 100)
            fills = (*[100] * whole, rest)
            tried.append(trials.send(Length(fills, fills)).closeness)
    except StopIteration:
        return [Closeness(step).name.lower() for step in tried[1:]]


@pytest.mark.parametrize(
    ("depths", "fit", "steps"),
    [
        ([99], 1, []),
        ([102, 99], 1, ["fewest_lines"]),
        ([105, 99], 1, ["fewest_lines"]),
        ([108, 106, 99], 1, ["snug"]),
        ([108, 107, 106, 106, 105, 99], 1, ["snug", "off_grid", "tight"]),
        ([290] * 7, 1, ["tightest"]),
        ([160], None, []),
        ([140], None, []),
        ([502, 499], None, ["fewest_lines"]),
        ([108, 107, 106, 106, 99], None, ["snug", "usual"]),
    ],
)
def test_only_hopeful_steps_are_tried_and_a_stub_stays_on_the_grid(depths, fit, steps):
    assert steps_tried(depths, fit) == steps


@pytest.mark.parametrize(("width", "printed"), [("90%", 0.9 * 0.85 * 122.84), ("110mm", 110)])
def test_a_picture_gives_way_before_the_type_unless_its_size_is_exact(project, width, printed):
    text = f"<!-- fit: page -->\n## Crypt\n\n<!-- width: {width} -->\n![](sea.png)\n\n{lines(20)}"
    game = project({"a.md": text, "sea.png": png(), "dicepress.yaml": book("")}).build()
    (page,) = game.pdf()
    (picture,) = page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])
    left, _, right, _ = picture.get_bounds()
    assert (right - left) / MM == pytest.approx(printed, abs=0.5)
    assert body_size(page) == 10


def test_smaller_type_is_reported_with_a_cut_that_avoids_it(project):
    start = "Intro.\n\n<!-- fit: page -->\n## Crypt\n\n"
    game = project({"a.md": start + lines(44), "dicepress.yaml": book("")})
    found = game.only("build")
    assert (found["code"], found["line"], game.status) == ("smaller-type", 4, 0)
    assert "9.5 pt type instead of 10 pt" in found["message"] and body_size(game.pdf()[1]) == 9.5
    cut = int(re.search(r"\((\d+) line", found["hint"])[1])
    assert body_size(game.write({"a.md": start + lines(44 - cut)}).build().pdf()[1]) == 10


def test_a_chapter_that_is_set_smaller_is_reported_at_its_title(project):
    start = "---\nid: crypt\n---\n\n<!-- fit: page -->\n# Crypt\n\n"
    found = project({"a.md": start + lines(42), "dicepress.yaml": book("")}).only("build")
    assert (found["code"], found["line"]) == ("smaller-type", 6)


def test_a_page_budget_closes_up_only_the_chapter_that_can_best_spare_a_page(project):
    chapters = {"a.md": f"# A\n\n{lines(39)}", "b.md": f"# B\n\n{lines(37)}"}
    game = project({**chapters, "dicepress.yaml": book("pages: 3, contents: [a, b]")}).build()
    assert ["Line 0." in page for page in game.pages()] == [True, False, True]
    assert body_size(game.pdf()[2]) == 10


def test_a_minizine_says_that_its_type_is_smaller(project):
    text = "<!-- page -->\n\n".join([lines(1)] * 6 + [lines(23)])
    game = project({"a.md": text, "dicepress.yaml": "publications:\n  book: {format: minizine}\n"})
    found = game.only("build")
    assert (found["code"], found["file"], game.status) == ("smaller-type", "dicepress.yaml", 0)
    assert "9 pt type instead of 9.5 pt" in found["message"] and "`type_size: 9pt`" in found["hint"]
    assert len(game.pages()) == 8 and body_size(*game.pdf()) == 9


def test_the_pages_that_would_pad_a_minizine_are_not_among_those_to_cut(project):
    text = "<!-- page -->\n\n".join([lines(1)] * 6 + [lines(23)])
    settings = "publications:\n  book: {format: minizine, sheet: a4}\n"
    found = project({"a.md": text, "dicepress.yaml": settings}).only("build", "--draft")
    assert re.match(r"cut about \d+ mm \(\d+ lines? across the page\) from 'A'", found["hint"])
