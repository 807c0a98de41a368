"""Where pictures, rows and tables land on the page."""

import random

import pytest
from conftest import Project, filler, words_of
from PIL import Image, ImageChops, ImageDraw
from sample_pictures import MM, pictures_on, plain, saved

TEAL = (0, 128, 128)
WIDTH, HEIGHT = 148 * MM, 210 * MM


def settings(chapters, more=""):
    book = f"format: booklet, cover: false, toc: false, index: false, contents: [{', '.join(chapters)}]"
    return f"publications:\n  book: {{{book}{more}}}"


def triangle():
    image = Image.new("RGB", (300, 400), "white")
    ImageDraw.Draw(image).polygon([(299, 0), (299, 399), (0, 399)], fill="black")
    return saved(image)


def small_table(name, rows=4):
    return (
        f"| d{rows} | {name} |\n|---|---|\n" + "".join(f"| {n} | x{n} |\n" for n in range(1, rows + 1)) + "\n"
    )


ART = {"wide.png": plain(800, 400), "tall.png": plain(200, 2000), "cut.png": triangle()}
CHAPTERS = {
    "sized": "<!-- width: 45mm -->\n![](wide.png)\n\n![[wide.png|50%]]",
    "top": f"Opening.\n\n<!-- top, bleed, height: 40% -->\n![](wide.png)\n\n{filler(50)}",
    "foot": f"<!-- foot, bleed -->\n![](wide.png)\n\n{filler(50)}Closing.",
    "fill": f"{filler(100)}<!-- fill -->\n![](tall.png)",
    "wrap": f"<!-- right, wrap, line-art, width: 60% -->\n![](cut.png)\n\n{filler(200)}",
    "row": f"<!-- row: 2 1 -->\n{small_table('Alpha')}{small_table('Beta')}Below.",
    "abreast": f"### One\n\n{small_table('Gamma')}### Two\n\n{small_table('Delta')}Text.\n\n"
    "| Epsilon | Cost |\n|---|---|\n| a | 1 |",
    "inline": "The tower:\n![](tall.png)",
    "titled": "<!-- full-page -->\n![](tall.png)",
    "beside": "## Room\n\n<!-- right, width: 30mm -->\n![](wide.png)\n\n> [!read-aloud]\n> Boxed.",
    "bullets": "<!-- left, width: 40mm -->\n![](wide.png)\n\n1. First\n2. Second",
    "facing": f"<!-- left -->\n![](wide.png)\n\n<!-- right -->\n![](wide.png)\n\n{filler(50)}",
    "boxed": "> [!note]\n> <!-- right, width: 40mm -->\n> ![](wide.png)\n>\n> Short.\n\nAfter.",
    "corners": f"<!-- right, wrap, width: 60% -->\n![](cut.png)\n\n{filler(200)}",
    "cells": "## A ![](wide.png) sign\n\n| Pic | Words |\n|---|---|\n| ![](wide.png) | Beside.[^1] |\n"
    "| ![](tall.png) | Tall |\n\n[^1]: See ![](tall.png)",
    "own": "<!-- full-page -->\n| Margins |\n|---|\n| Kept |",
    "spread": f"Before.\n\n<!-- full-spread -->\n![](wide.png)\n\n{filler(50)}",
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    files = {f"{name}.md": f"# {name.title()}\n\n{text}" for name, text in CHAPTERS.items()}
    files["vista.md"] = "---\nicon: broken-bone\n---\n# Vista\n\n<!-- full-spread -->\n![](wide.png)"
    files["dicepress.yaml"] = settings([*CHAPTERS, "vista"])
    game = Project(tmp_path_factory.mktemp("art")).write(files | ART)
    return game.build().pdf()


def page_of(book, chapter):
    return book[list(CHAPTERS).index(chapter)]


def place_of(page, word):
    return next((x, y) for text, x, y in words_of(page) if text == word)


def is_teal(page, *points):
    image = page.render(scale=0.5).to_pil().convert("RGB")
    return [
        image.getpixel((int(x * (image.width - 1)), int(y * (image.height - 1)))) == TEAL for x, y in points
    ]


def test_a_picture_is_as_wide_as_it_was_asked_to_be(book):
    first, second = (right - left for left, _, right, _ in pictures_on(page_of(book, "sized")))
    assert first == pytest.approx(45 * MM, abs=0.2)
    assert second == pytest.approx(WIDTH * 0.83 / 2, abs=0.2)


def test_a_top_picture_bleeds_off_three_edges_of_a_left_hand_page_above_the_title(book):
    page = page_of(book, "top")
    assert is_teal(page, (0, 0), (1, 0), (0, 0.39), (1, 0.39), (0, 0.41)) == [True] * 4 + [False]
    assert place_of(page, "Top")[1] > HEIGHT * 0.4


def test_a_foot_picture_lets_the_text_run_on_above_it(book):
    page = page_of(book, "foot")
    assert is_teal(page, (0, 1), (1, 1), (0, 0.5)) == [True, True, False]
    assert place_of(page, "Closing.")[1] < pictures_on(page)[0][1]


def test_fill_takes_what_is_left_of_the_page(book):
    page = page_of(book, "fill")
    ((_, top, _, bottom),) = pictures_on(page)
    last_line = max(y for word, _, y in words_of(page) if word == "hill.")
    assert 0 < top - last_line < 20
    assert bottom == pytest.approx(HEIGHT - WIDTH * 0.105, abs=1)


def test_text_follows_a_cut_out_without_touching_it(book):
    page = page_of(book, "wrap")
    ((left, top, right, bottom),) = pictures_on(page)
    inside = [(x, y) for _, x, y in words_of(page) if x > left and top < y < bottom]
    assert len(inside) > 20
    assert [(x, y) for x, y in inside if (right - x) / (right - left) < (y - top) / (bottom - top)] == []


def test_a_row_sets_blocks_side_by_side_in_proportion(book):
    page = page_of(book, "row")
    (alpha, level), (beta, other_level) = place_of(page, "Alpha"), place_of(page, "Beta")
    assert level == pytest.approx(other_level, abs=2)
    assert beta - alpha == pytest.approx(WIDTH * 0.83 * 2 / 3, abs=10)
    assert place_of(page, "Below.")[1] > place_of(page, "x4")[1]


def test_small_tables_stand_abreast_and_a_lone_one_is_narrow(book):
    page = page_of(book, "abreast")
    assert place_of(page, "Gamma")[1] == pytest.approx(place_of(page, "Delta")[1], abs=2)
    assert place_of(page, "Cost")[0] < WIDTH * 0.4


@pytest.mark.parametrize("chapter", ["inline", "titled"])
def test_a_tall_picture_stays_on_the_page_of_its_title(book, chapter):
    page = page_of(book, chapter)
    ((_, top, _, bottom),) = pictures_on(page)
    assert place_of(page, chapter.title())[1] < top < bottom < HEIGHT - 14 * MM


def test_a_box_stands_beside_a_float(book):
    page = page_of(book, "beside")
    ((left, top, _, bottom),) = pictures_on(page)
    x, y = place_of(page, "Boxed.")
    assert x < left and top < y < bottom


def test_a_lists_numbers_move_with_their_lines_beside_a_float(book):
    page = page_of(book, "bullets")
    ((_, _, right, _),) = pictures_on(page)
    assert right + 8 < place_of(page, "2.")[0] < place_of(page, "Second")[0]


def test_two_wide_floats_do_not_face_each_other(book):
    (_, _, _, bottom), (_, top, _, _) = pictures_on(page_of(book, "facing"))
    assert top >= bottom


def test_a_box_holds_its_float(book):
    page = page_of(book, "boxed")
    assert place_of(page, "After.")[1] > pictures_on(page)[0][3]


def test_a_cut_outs_white_corners_hide_no_text(book):
    page = page_of(book, "corners")
    ((left, top, _, bottom),) = pictures_on(page)
    image = page.render().to_pil().convert("L")
    inside = [(x, y) for _, x, y in words_of(page) if x > left + 10 and top < y < bottom]
    assert inside and all(image.crop((x - 4, y - 4, x + 4, y + 4)).getextrema()[0] < 200 for x, y in inside)


def test_a_title_with_only_a_spread_under_it_is_printed_on_the_spread(book):
    verso = book[len(CHAPTERS) + 2]
    x, y = place_of(verso, "Vista")
    assert is_teal(verso, (0.5, 0.5), (x / WIDTH, y / HEIGHT)) == [True, False]
    assert [mark.get_title() for mark in book.get_toc()][-1] == "Vista"


def test_pictures_in_cells_headings_and_notes_leave_room_for_the_words(book):
    page = page_of(book, "cells")
    sizes = [(right - left, bottom - top) for left, top, right, bottom in pictures_on(page)]
    assert len(sizes) == 4 and all(width < WIDTH / 3 and height < HEIGHT / 4 for width, height in sizes)
    assert place_of(page, "Tall")[0] < WIDTH * 0.8


def test_a_table_on_a_page_of_its_own_keeps_the_margins_and_its_title(book):
    page = page_of(book, "own")
    x, y = place_of(page, "Margins")
    assert x > 14 * MM and y > place_of(page, "Own")[1] > 10 * MM


def test_a_spread_takes_two_facing_pages(book):
    verso, recto = book[len(CHAPTERS)], book[len(CHAPTERS) + 1]
    assert len(book) == len(CHAPTERS) + 4 and len(CHAPTERS) % 2 == 1
    assert is_teal(verso, (0, 0), (1, 1)) + is_teal(recto, (0, 0), (1, 1)) == [True] * 4
    assert pictures_on(verso)[0][0] - pictures_on(recto)[0][0] == pytest.approx(WIDTH, abs=0.1)


def test_columns_leave_no_title_alone_and_no_page_blank(project):
    rows = "".join(f"| thing {n} | {n} gp |\n" for n in range(70))
    files = {
        "a.md": "# Road\n\n<!-- right -->\n> [!note]\n> Keep it lit.\n\nAfter.",
        "b.md": f"# Market\n\n## Stall\n\n| Name | Cost |\n|---|---|\n{rows}",
        "c.md": "# Box\n\n## Long\n\n<!-- keep -->\n> [!note]\n> " + "The lamp is low. " * 150,
        "d.md": "# Row\n\n| d2 | Event |\n|---|---|\n| 1 | " + "Nobody sings. " * 220 + "|\n| 2 | Calm |",
        "e.md": f"# Pair\n\n<!-- row: 1 1, wide -->\n## One\n\n{filler(400)}## Two\n\nBrief.",
        "f.md": "# Breaks\n\n<!-- fill -->\n![](wide.png)\n\n<!-- page -->\n\nSecond.\n\n<!-- page -->\n\n"
        "> [!referee]\n> Hush.\n\n<!-- page -->\n\nThird.",
        "dicepress.yaml": settings("abcdef", ", columns: 2, audience: players"),
        **ART,
    }
    pages = project(files).build().pages()
    firsts = [next(page for page in pages if page.startswith(title)) for title in ("Market", "Box", "Row")]
    assert "After." in pages[0] and pages[1] == firsts[0]
    assert ["thing 0" in firsts[0], "lamp" in firsts[1], "sings" in firsts[2]] == [True] * 3
    assert "Brief." in next(page for page in pages if page.startswith("Pair"))
    assert [page.split()[0] for page in pages[-3:]] == ["Breaks", "Second.", "Third."]


REQUESTS = [
    *("top", "foot", "top, bleed", "foot, bleed, height: 60%", "fill", "full-page", "full-spread"),
    *("left", "right, width: 50%", "width: 30mm", "wide"),
]


def random_chapter(chance, name):
    blocks, count = [f"# {name}\n\nStart.\n\n"], 0
    for number in range(chance.randint(2, 6)):
        picture = f"<!-- {chance.choice(REQUESTS)} -->\n![]({chance.choice(['wide.png', 'tall.png'])})\n\n"
        texts = [filler(chance.choice([1, 100])), f"## Part {number}\n\nWords.\n\n", small_table("Omen", 6)]
        blocks += [picture, *chance.sample(texts, chance.randint(0, 2))]
        count += 2 if "full-spread" in picture else 1
    return "".join(blocks), count


@pytest.mark.parametrize("columns", [1, 2])
def test_any_run_of_pictures_is_shown_once_with_no_blank_page_and_no_text_beneath(project, columns):
    chance = random.Random(columns)
    chapters = {name: random_chapter(chance, name) for name in "abcde"}
    files = {f"{name}.md": text for name, (text, _) in chapters.items()}
    pdf = project(files | ART | {"dicepress.yaml": settings(chapters, f", columns: {columns}")}).build().pdf()
    assert sum(len(pictures_on(page)) for page in pdf) == sum(count for _, count in chapters.values())
    for number, page in enumerate(pdf, 1):
        body = [(x, y) for _, x, y in words_of(page) if y < HEIGHT - 13 * MM]
        assert body or pictures_on(page), f"page {number} is blank"
        image = page.render(scale=0.5).to_pil().convert("RGB")
        off_teal = ImageChops.difference(image, Image.new("RGB", image.size, TEAL)).convert("L")
        for x, y in body:
            around = off_teal.crop((x / 2 - 2, y / 2 - 2, x / 2 + 2, y / 2 + 2))
            assert around.getextrema()[1] > 110, f"page {number} has text on a picture"


def test_what_cannot_be_obeyed_is_reported_at_its_comment(project):
    text = """
        <!-- width: 300mm -->
        ![](wide.png)

        <!-- top, height: 99% -->
        ![](wide.png)

        <!-- left, wrap -->
        ![](wide.png)

        > <!-- fill -->
        > ![](wide.png)

        <!-- foot, bleed, width: 20mm -->
        ![](wide.png)

        <!-- row: 1 1 -->
        Alone.
        """
    game = project({"a.md": text, "dicepress.yaml": settings("a"), **ART})
    assert game.found() == [("ignored-layout", "a.md", line) for line in (1, 4, 13, 16)]
    assert game.found("build") == [("ignored-layout", "a.md", line) for line in (1, 4, 7, 10, 13, 16)]


def test_a_site_gets_proportions_and_classes(project):
    text = "<!-- right, wrap, width: 40% -->\n![](cut.png)\n\n<!-- style: letter -->\nDear sir.\n\n![[wide.png|45mm]]"
    page = project({"a.md": text, **ART}).site()
    assert 'style="width: 40%; shape-outside: polygon(' in page
    assert '<div class="styled letter"><p>Dear sir.' in page
    assert "width: 12.76rem" in page


def test_an_entry_shows_its_icon_and_image_and_no_art_leaves_pictures_out(project):
    files = {
        "a.md": '# A\n\n![](wide.png)\n\n![](tall.png "A map")\n\n![[rat]]',
        "rat.yaml": "kind: monster\ntitle: Rat\nicon: rat\nimage: cut.png\nhd: 1",
        "dicepress.yaml": settings("a") + "\n  plain: {extends: book, ink_saver: no-art}",
    }
    game = project(files | ART).build()
    assert [sum(len(pictures_on(page)) for page in game.pdf(name)) for name in ("book", "plain")] == [3, 1]
    assert '<span class="sign"><svg class="icon"' in (game.output / "plain.html").read_text()


def test_a_column_of_secrets_is_flagged_once_for_the_referee_and_gone_for_players(project):
    text = "| d1 | Rumour | Truth (GM) |\n|---|---|---|\n| 1 | Fog | Hush |\n\nOr:\n\n"
    text += "| Who | GM notes |\n|---|---|\n| Ann | Spy |\n| Bob | |"
    sites = "publications:\n  gm: {format: site, audience: referee}\n  pc: {format: site, audience: players}"
    game = project({"a.md": text, "dicepress.yaml": sites})
    game.build()
    referee, players = ((game.output / name / "a.html").read_text() for name in ("gm", "pc"))
    assert referee.count('<span class="tag">Referee only</span></th>') == 2 and ">Spy</td>" in referee
    assert [word for word in ("Fog", "Bob", "Truth", "GM notes", "Hush") if word in players] == ["Fog", "Bob"]


def test_an_embedded_section_takes_its_label_and_leaves_its_last_break_behind(project):
    files = {
        "a.md": "# A\n\n## Tide\n\nWet.\n\n<!-- page -->\n\n## People",
        "b.md": "# B\n\n![[a#Tide|When to Go]]",
    }
    page = project(files).site()
    assert (page.count("Wet."), page.count("break page"), page.count(">When to Go</h")) == (2, 1, 1)


def test_no_block_takes_the_place_of_a_secret_in_a_row(project):
    text = "<!-- row: 1 1 -->\nOpen.\n\n> [!referee]\n> Hush.\n\nAfter."
    page = project(
        {"a.md": text, "dicepress.yaml": "publications:\n  site: {format: site, audience: players}"}
    ).site()
    assert ("After." in page, "Hush" in page, 'class="row' in page) == (True, False, False)
