"""Covers: where the title stands, that it fits and can be read, and what is drawn with it."""

import io
import re
from random import Random

import pytest
from conftest import Project, words_of
from PIL import Image

from dicepress.drawing.scenery.stage import Stage
from dicepress.publication.look.cover import SCENES
from dicepress.render.cover.scenes import PAINTERS
from dicepress.theme.colours import BLACK, WHITE, contrast

WIDE = "WWMMWWMMWWMMWWMM"
COVERS = {
    "top": "cover: {seal: hills, title: top, align: left}",
    "bare": "cover: {seal: false}, credits: By Ann, back: The end",
    "wide": f"title: {WIDE}, theme: parchment",
    "capitals": f"title: {WIDE.lower()}, elements: {{title: {{case: upper, letter_spacing: 20%, size: 60pt}}}}",
    "icon": "cover: {emblem: icon(wolf-head)}, credits: By Ann",
    "busy": "cover: {image: stripes.png, band: false}",
    "snow": "cover: {image: snow.png, band: false}, subtitle: Pale, elements: {subtitle: {ink: yellow}}",
    "leaflet": "format: pamphlet, title: Moth, cover: {seal: city, title: bottom, align: right}",
}


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def settings(*publications):
    lines = (
        f"  {name}: {{{'' if 'format' in own else 'format: booklet, '}{own}}}\n" for name, own in publications
    )
    return {"dicepress.yaml": f"title: Moth\npublications:\n{''.join(lines)}", "one.md": "# One\n\nText."}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    stripes = Image.new("L", (900, 1300), 255)
    stripes.paste(0, (0, 0, 450, 1300))
    pictures = {"stripes.png": png(stripes), "snow.png": png(Image.new("L", (900, 1300), 255))}
    return Project(tmp_path_factory.mktemp("covers")).write(settings(*COVERS.items()) | pictures).build()


def title_at(game, name):
    page = game.pdf(name)[0]
    _, x, y = next(word for word in words_of(page) if word[0] == "Moth")
    return x / page.get_width(), y / page.get_height()


def colour_at(game, name, x, y):
    picture = game.pdf(name)[0].render(0.3).to_pil().convert("RGB")
    return tuple(part / 255 for part in picture.getpixel((x * picture.width, y * picture.height)))


def test_the_title_stands_where_it_is_told(game):
    assert title_at(game, "top") == pytest.approx((0.25, 0.14), abs=0.06)
    assert title_at(game, "bare") == pytest.approx((0.5, 0.48), abs=0.04)
    assert title_at(game, "leaflet") == pytest.approx((0.88, 0.87), abs=0.05)


def test_no_seal_means_none_anywhere(game):
    assert (game.output / "icon.html").read_text().count('class="seal"') == 1
    assert 'class="seal"' not in (game.output / "bare.html").read_text()


@pytest.mark.parametrize("name", ["wide", "capitals"])
def test_a_wide_word_fills_one_line_within_the_margins(game, name):
    page = game.pdf(name)[0]
    text = page.get_textpage()
    boxes = [
        text.get_charbox(index)
        for index in range(text.count_chars())
        if text.get_text_range(index, 1) in "WM"
    ]
    assert len(boxes) == len(WIDE)
    assert 0.72 < (boxes[-1][2] - boxes[0][0]) / page.get_width() < 0.82
    assert boxes[0][1] == pytest.approx(boxes[-1][1], abs=5)


def test_an_icon_is_credited(game):
    assert "game-icons.net" in game.pages("icon")[1]


def test_a_picture_is_shaded_only_where_and_if_the_title_needs_it(game):
    assert contrast(colour_at(game, "busy", 0.05, 0.86), colour_at(game, "busy", 0.95, 0.86)) < 3
    assert (colour_at(game, "busy", 0.05, 0.2), colour_at(game, "busy", 0.95, 0.2)) == (BLACK, WHITE)
    assert colour_at(game, "snow", 0.05, 0.86) == WHITE
    darkest, _ = game.pdf("snow")[0].render(0.5).to_pil().convert("L").getextrema()
    assert darkest < 40
    # Yellow could be read on snow only under a heavy shade, so it gives way.
    assert game.pdf("snow")[0].render(1).to_pil().convert("HSV").getextrema()[1][1] < 120


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_follows_its_title_and_fits_any_page(name):
    def painted(title, height):
        stage = Stage(height, BLACK, WHITE, (1, 0, 0), Random(title), is_above_title=height > 50)
        PAINTERS[name][0](stage)
        return stage.shapes

    assert painted("Moth", 12) == painted("Moth", 12) != painted("Wasp", 12)
    assert len(painted("Moth", 240)) > 5


@pytest.mark.parametrize(
    ("cover", "code", "hint"),
    [
        ("{seal: orbits}", "bad-value", "orbit"),
        ("{seal: art/moon.png}", "bad-value", "emblem: art/moon.png"),
        ("{title: Moth}", "bad-value", "top.*middle.*foot"),
        ("{align: true}", "bad-value", "left"),
        ("{emblem: icon(wolf-hed)}", "unknown-icon", "wolf-head"),
    ],
)
def test_a_slip_is_named(project, cover, code, hint):
    found = project(settings(("book", f"cover: {cover}"))).only()
    assert (found["code"], found["line"]) == (code, 3)
    assert re.search(hint, found["hint"])
