"""Every SVG passes through one cleaner, whichever way it leaves."""

import base64
from urllib.parse import quote

import pytest

from dicepress.pictures.preparing import Retouch, retouched
from dicepress.pictures.silhouettes import ink_edges
from dicepress.source.cache import Cache

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" viewBox="0 0 100 100">{}</svg>'
KEPT = '<path d="M0 0h9v9z"/>'
UNWANTED = [
    "<script>unwanted()</script>",
    '<g onclick="unwanted()"/>',
    '<use href="unwanted.svg#a"/>',
    '<g fill="url(unwanted.svg#a)"/>',
    "<style>@import 'unwanted.css';</style>",
    "<style><g/>g { fill: url(unwanted.svg) }</style>",
    '<g display="none"><text>unwanted</text></g>',
    "<metadata>unwanted</metadata>",
    '<e:notes>unwanted</e:notes><g e:file="unwanted"/>',
]


def cleaned(drawing, for_print=True):
    return retouched(SVG.format(drawing).encode(), Retouch(for_print=for_print), Cache())[1].decode()


@pytest.mark.parametrize("for_print", [True, False])
@pytest.mark.parametrize("part", UNWANTED)
def test_print_is_as_clean_as_a_site(part, for_print):
    result = cleaned(KEPT + part, for_print)
    assert ("M0 0h9v9z" in result, "unwanted" in result) == (True, False)


def test_lettering_that_looks_like_an_address_stays():
    assert "url(home)" in cleaned("<text>url(home)</text>")


def test_a_drawing_within_a_drawing_is_cleaned_for_print_and_left_off_a_site():
    image = f'<image href="data:image/svg+xml,{quote(SVG.format(KEPT + UNWANTED[0]))}"/>'
    inner = base64.b64decode(cleaned(image).partition("base64,")[2].partition('"')[0])
    assert (b"M0 0h9v9z" in inner, b"unwanted" in inner) == (True, False)
    assert "data:" not in cleaned(image, for_print=False)


def test_an_icon_loses_its_hidden_layer_and_still_takes_the_colour(project):
    icon = SVG.format(f'{KEPT}<path display="none" d="M7 7h7v7z"/>')
    game = project({"a.md": "`icon(mine)`", "icons/mine.svg": icon}).build("--only", "site", "--no-downloads")
    pages = "".join(path.read_text() for path in game.output.glob("site/*.html"))
    assert ("M0 0h9v9z" in pages, "M7 7h7v7z" in pages) == (True, False)


def test_an_outline_follows_only_the_ink_that_is_seen(tmp_path):
    paper, hidden = (
        '<rect width="100" height="100" fill="white"/>',
        '<rect width="9" height="99" opacity="0"/>',
    )
    (tmp_path / "a.svg").write_text(SVG.format(f'{paper}{hidden}<rect x="50" width="25" height="100"/>'))
    assert ink_edges(tmp_path / "a.svg", 1) == [pytest.approx((0.5, 0.75), abs=0.02)]


def test_a_drawing_that_cannot_be_drawn_fills_its_rectangle(tmp_path):
    (tmp_path / "a.svg").write_text('<svg width="0" height="0"/>')
    assert ink_edges(tmp_path / "a.svg", 1) == [(0, 1)]
