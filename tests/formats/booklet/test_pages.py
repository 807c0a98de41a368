"""Facing pages, chapters with their own settings, covers, credits and spot art."""

import io
import re

import pikepdf
import pytest
import segno
from conftest import Project, filler, words_of
from PIL import Image

from dicepress.formats.booklet.setting.cross_chapter_styles import tie_in
from dicepress.pipeline.workspace import Workspace

WHOLE = {"styles/mine.css": "main { counter-reset: x }"}
RED, GREEN, BLUE = (200, 0, 0), (0, 120, 0), (0, 0, 200)


def png(colour, width=60, height=40):
    Image.new("RGB", (width, height), colour).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def settings(options="", contents="[a]"):
    return f"title: Fen\npublications:\n  book: {{format: booklet, contents: {contents}, {options}}}\n"


def lines(count):
    return "".join(f"Line {number}.\n\n" for number in range(count))


def colour_at(page, across, down):
    picture = page.render(scale=0.5).to_pil().convert("RGB")
    return pytest.approx(picture.getpixel((int(picture.width * across), int(picture.height * down))), abs=12)


@pytest.mark.parametrize("files", [{}, WHOLE], ids=["in parts", "whole"])
def test_sides_and_fits_are_kept(project, files):
    text = (
        "<!-- verso -->\n# Abbey\n\nOpening.\n\n<!-- verso -->\n\nLeftward.\n\n"
        f"<!-- fit: spread -->\n## Cellar\n\n{lines(20)}### People\n\n<!-- page -->\n\n{lines(20)}Deepest.\n\n"
        f"<!-- fit: page -->\n## Crypt\n\n### Niche\n\n{lines(28)}Bones.\n\n"
        "<!-- fit: spread -->\n## Closet\n\nBrooms.\n\n## Yard\n\nHens.\n\n<!-- recto -->\n"
    )
    game = project(
        {"a.md": text, "b.md": "Onward.", "dicepress.yaml": settings("", "[a, b]"), **files}
    ).build()
    words = ("Opening", "Leftward", "Line 0", "Deepest", "Bones", "Brooms", "Hens", "Onward")
    assert [game.page_with(word) for word in words] == [4, 6, 8, 9, 10, 11, 12, 13]
    assert [game.pages()[number - 1] for number in (3, 5, 7)] == ["", "", ""]
    assert game.pages()[3].startswith("Abbey") and game.pages()[8].startswith("People")
    assert re.search(r"Crypt[ .]*10 ", game.pages()[1])


def test_a_section_that_cannot_fit_says_by_how_much(project):
    game = project(
        {"a.md": f"Intro.\n\n<!-- fit: page -->\n## Crypt\n\n{lines(55)}", "dicepress.yaml": settings()}
    )
    found = game.only("build")
    assert (found["code"], found["file"], found["line"]) == ("overflow", "a.md", 4)
    over = int(re.search(r"runs \d+ mm \((\d+) lines", found["message"])[1])
    game.write({"a.md": f"Intro.\n\n<!-- fit: page -->\n## Crypt\n\n{lines(55 - over)}"})
    assert game.only("build")["code"] == "smaller-type"


def test_a_shop_keeps_each_page_on_its_side(project):
    text = "# Map\n\nLeftward.\n\n<!-- page -->\n\nRightward."
    game = project(
        {"a.md": text, "dicepress.yaml": settings("toc: false, shop: mixam, inside_back: Saves.")}
    ).build()
    assert [game.page_with(word, "book-mixam") for word in ("Fen", "Leftward", "Rightward", "Saves")] == [
        1,
        2,
        3,
        4,
    ]


def test_requests_that_cannot_be_obeyed_are_reported(project):
    game = project(
        {
            "a.md": "---\naccent: reddish\nbackground: Soldier\nopener: no.png\n---\n"
            "> One\n>\n> <!-- verso -->\n>\n> Two",
            "b.md": "---\nlandscape: true\n---\n<!-- fit: spread -->\n## A\n\nx\n\n<!-- fit: page -->\n### B\n\ny",
            "dicepress.yaml": settings("qr: true", "[[a, b]]"),
        }
    )
    places = [("a.md", 2), ("a.md", 4), ("a.md", 8), ("b.md", 2), ("b.md", 10), ("dicepress.yaml", 3)]
    assert game.found("build") == [("ignored-layout", *place) for place in places]
    assert game.status == 0


def test_a_secret_page_lends_no_settings_to_the_players(project):
    files = {"a.md": "---\naudience: referee\ntab: Traitor\n---\nHe did it.", "b.md": "Open."}
    game = project({**files, "dicepress.yaml": settings("audience: players", "[[a, b]]")}).build()
    assert "traitor" not in " ".join(game.pages()).lower()


@pytest.fixture(scope="module", params=[{}, WHOLE], ids=["in parts", "whole"])
def zine(request, tmp_path_factory):
    picture = "<!-- credit: Ann Ink -->\n![Bell](art/red.png)\n\n"
    options = (
        'edition: "1.1", credits: By Al., inside_front: quick, inside_back: Turn order., spot_art: art/spots,'
        " back: {image: art/blue.png, text: It tolls.}, qr: 'https://example.org/bell/'"
    )
    files = {
        "a.md": f"---\nopener: art/red.png\n---\n# Shore\n\n`icon(broadsword)` Sand.\n\n{picture * 2}",
        "b.md": f"---\ncolumns: 1\ntab: Abbey\naccent: '#0000c8'\n---\n# The Abbey\n\n## Nave\n\n{filler(300)}",
        "c.md": "---\nlandscape: true\n---\n# Wide\n\nSee [[b]] first. " + "Far " * 40,
        "quick.md": "# Quick rules\n\nRoll low.",
        "art/red.png": png(RED),
        "art/blue.png": png(BLUE),
        "art/pale.png": png((220, 240, 220)),
        "art/spots/one.png": png(GREEN, 60, 60),
        "dicepress.yaml": settings(
            options, "[a, {part: Below}, {contents: b, columns: 2, background: art/pale.png}, c]"
        ),
    }
    return Project(tmp_path_factory.mktemp("zine")).write({**files, **request.param}).build()


def test_covers_and_credits(zine):
    pages = zine.pages()
    assert (pages[1], pages[-2], len(pages)) == ("Quick rules Roll low. 2", "Turn order. 9", 10)
    assert re.search(r"By Al\. Art: Ann Ink \(p\. 5\)\. Icons made by Lorc.* Edition 1\.1$", pages[2])
    assert pages[-1] == "It tolls. example.org/bell"
    assert colour_at(zine.pdf()[9], 0.01, 0.01) == BLUE
    with pikepdf.open(zine.output / "book.pdf") as pdf:
        assert pdf.docinfo.Keywords == "Edition 1.1"


def test_the_qr_code_has_the_squares_of_its_address(zine):
    picture = zine.pdf()[9].render(scale=4).to_pil().convert("RGB")
    code = picture.crop(picture.getchannel("R").point(lambda red: 255 * (red == 255)).getbbox())
    wanted = [
        list(row) for row in segno.make_qr("https://example.org/bell/", error="m").matrix_iter(border=4)
    ]
    squares = code.convert("L").resize((len(wanted),) * 2, Image.Resampling.NEAREST)
    assert [
        [int(squares.getpixel((x, y)) < 128) for x in range(len(wanted))] for y in range(len(wanted))
    ] == wanted


def without_leaders(text):
    return re.sub(r"(?: \.)+", "", text)


def test_a_part_has_a_page_and_heads_its_chapters(zine):
    assert re.search(r"Shore 5 I\. Below The Abbey 7", without_leaders(zine.pages()[3]))
    assert zine.pages()[5] == "I Below 6"


def test_a_chapter_has_its_own_opener_columns_background_and_tab(zine):
    shore, abbey = zine.pdf()[4], zine.pdf()[6]
    assert colour_at(shore, 0.01, 0.01) == RED
    assert (colour_at(abbey, 0.01, 0.99), colour_at(shore, 0.01, 0.99)) == ((220, 240, 220), (255, 255, 255))
    assert colour_at(abbey, 0.995, 0.08) == BLUE
    starts = [x for word, x, _ in words_of(abbey) if word == "The"]
    assert any(210 < x < 240 for x in starts)


def test_a_landscape_chapter_lies_on_its_side(zine):
    with pikepdf.open(zine.output / "book.pdf") as pdf:
        assert len({tuple(page.TrimBox) for page in pdf.pages}) == 1
    first_line = [(x, y) for word, x, y in words_of(zine.pdf()[7]) if word == "Far"][:15]
    assert max(x for x, _ in first_line) - min(x for x, _ in first_line) < 1
    assert first_line[0][1] > first_line[-1][1] + 200
    assert "(p. 7) first" in zine.pages()[7]


def test_spot_art_is_used_once_in_the_largest_gap(zine):
    assert [number for number, page in enumerate(zine.pdf(), 1) if colour_at(page, 0.5, 0.6) == GREEN] == [4]


@pytest.mark.parametrize(
    ("style", "reason"),
    [
        ("/* the main colour, not position: fixed */ .chapter { color: navy } main p { margin: 0 }", ""),
        (
            "ol { counter-reset: step } li { counter-increment: step } .chapter > h1:first-child { color: red }",
            "",
        ),
        (
            "a::after { content: target-counter(attr(href), page) } @page { @top-left { content: counter(page) } }",
            "",
        ),
        ("@media screen { nav { position: fixed } } p::before { content: 'running(x)' }", ""),
        ("p { color: red }\nh2 { counter-increment: room }", "2 counts across chapters"),
        ("@media print { h1 { break-before: right } }", "1 breaks to a left-hand or right-hand page"),
        ("@page :first { margin: 0 }", "1 picks a page by its number"),
        ("@page { @top-left { content: counter(pages) } }", "1 counts the pages"),
        (".chapter + .chapter h1 { color: red }", "1 picks a chapter by its place in the book"),
        ("section.chapter { break-before: auto }", "1 runs chapters together"),
        ("h1 { position: running(head) }", "1 repeats something on other pages"),
        ("a::after { content: target-text(attr(href)) }", "1 quotes another page"),
    ],
)
def test_only_styles_that_tie_chapters_together_stop_the_split(project, style, reason):
    game = project({"a.md": "Words.", "styles/mine.css": style, "dicepress.yaml": settings()})
    (job,) = Workspace(game.root).revision().jobs
    assert tie_in(job) == (reason and f"styles/mine.css:{reason}")


def test_a_project_may_replace_the_whole_template(project):
    template = """
        {% extends "paged.html" %}{% from "parts.html" import contents_list, runs with context %}
        {% block body %}{% if cover %}{% include "cover.html" %}{% endif %}
        <nav class="contents" data-part="3">{{ contents_list(contents) }}</nav>
        {% for part in parts if part.role == "chapter" %}<section class="chapter">{{ runs(part) }}</section>
        {% endfor %}{{ credits.runs[0].html }}
        {% for part in parts if part.role == "filler" %}<p class="filler">Jot</p>{% endfor %}
        {% if has_back and not back and not index %}<p class="back">End</p>{% endif %}
        {% endblock %}"""
    files = {"a.md": "Alpha", "b.md": "Beta", "templates/booklet.html": template}
    game = project({**files, "dicepress.yaml": settings("credits: Mine., pages: 6", "[a, b]")}).build()
    assert [game.page_with(word) for word in ("Alpha", "Beta", "Mine", "Jot", "End")] == [3, 4, 4, 5, 6]


def test_no_picture_leaves_a_blank_page_or_a_lone_title(project):
    files = {
        "a.md": "# Dungeon\n\n<!-- full-page -->\n![Map](p.png)",
        "b.md": "Words.",
        "p.png": png(RED, 400, 600),
    }
    game = project({**files, "dicepress.yaml": settings("cover: false, toc: false", "[a, b, p.png]")}).build()
    assert [colour_at(page, 0.5, 0.5) == RED for page in game.pdf()] == [True, False, True]
    assert game.page_with("Dungeon") == 1


def test_a_floated_first_letter_builds(project):
    style = "h1 + p::first-letter { float: left; font-size: 3.6em } section.chapter:has(#a) { page: front }"
    files = {
        "a.md": f"# One\n\n{filler(40)}See [[b]].",
        "b.md": "# Two\n\nText.",
        "styles/booklet.css": style,
    }
    game = project({**files, "dicepress.yaml": settings("cover: false, toc: false", "[a, b]")}).build()
    assert "(p. 2)" in game.pages()[0]


def test_text_on_the_back_may_not_run_under_the_qr_code(project):
    options = "toc: false, back: blurb, qr: 'https://example.org'"
    found = project({"a.md": "x", "blurb.md": lines(14), "dicepress.yaml": settings(options)}).only("build")
    assert (found["code"], found["line"], "back cover" in found["message"]) == ("overflow", 3, True)


def test_the_contents_and_the_index_can_leave_sections_out(project):
    files = {"a.md": "---\nindexed: false\n---\n# Ash\n\n## Root\n\nx", "b.md": "# Beech\n\n## Mast\n\ny"}
    game = project({**files, "dicepress.yaml": settings("toc: chapters, index: true", "[a, b]")}).build()
    assert "Contents Ash 3 Beech 4" in without_leaders(game.pages()[1])
    assert [word in game.pages()[-1] for word in ("Root", "Mast")] == [False, True]


@pytest.mark.parametrize(("back", "page"), [("", 1), ("back: Blurb.", 2)])
def test_small_print_takes_no_page_after_a_closing_picture(project, back, page):
    text = "<!-- fit: page -->\n# Fen\n\nReeds.\n\n<!-- fill -->\n![Mist](a.png)\n"
    options = f"cover: false, toc: false, edition: Second, {back}"
    game = project({"a.md": text, "a.png": png(RED, 1500, 1500), "dicepress.yaml": settings(options)}).build()
    assert game.page_with("Second") == page


def test_a_shops_edition_that_runs_over_is_named(project):
    options = "toc: false, pages: 4, shop: mixam, inside_back: Saves."
    found = project({"a.md": "# Map\n\nReeds.", "dicepress.yaml": settings(options)}).only("build")
    assert "as mixam prints it" in found["message"] and "insides of the cover" in found["hint"]


def test_check_finds_a_missing_folder_of_spot_art(project):
    found = project({"a.md": "Reeds.", "dicepress.yaml": settings("spot_art: sketches")}).only()
    assert (found["code"], found["line"]) == ("missing-image", 3)
