"""A map's legend, and the ways between its places and their keys."""

import io
import re

import pytest
from conftest import Project
from PIL import Image

CRYPT = """\
# Crypt

```map
legend: {"~": Coolant <b>, trap: Scything blades, pillar: false}
plan: |
  aaaaa+bbb
  a~aOa bTb
  aaaaa  S
        cc
```

<!-- key: a -->
## Gate

<!-- key: b -->
## Nave

<!-- key: c -->
## Vault
"""
COAST = """\
# Coast

```map
legend: {woods: Jungle, cave: Wyrm's lair, anchor: Harbour}
hexes: |
  0101 forest
  0102 hills cave "Wyrmdoor" secret
  0201 fields town "Tern"
  0202 ocean icon(anchor) "The Roads"
  0301 hill stones
  0101-0201 river
  0102-0201 trail secret
```

<!-- key: 0201 -->
## Tern

<!-- key: 0102 -->
## Standing Stones
"""
TOWN = """\
# Town

```map
image: town.png
players_image: town.png
```

<!-- key: 50% 50% -->
## Well
"""
SETTINGS = """\
publications:
  referee: {format: site, audience: referee, contents: [crypt, coast, town, bare, lone#cell]}
  players: {format: site, audience: players, contents: [crypt, coast]}
  split: {format: site, audience: referee, lang: de, contents: [{title: Karte, contents: [lone#plan]}, lone#cell]}
"""
LONE = "# Lone\n\n## Plan\n\n```map\nplan: |\n  ....+bbbb\n```\n\n<!-- key: b -->\n## Cell\n\nDamp.\n"


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    picture = io.BytesIO()
    Image.new("L", (1600, 900), 200).save(picture, "png")
    files = {
        "crypt.md": CRYPT,
        "coast.md": COAST,
        "town.md": TOWN,
        "town.png": picture.getvalue(),
        "bare.md": "# Bare\n\n```map\nlegend: false\nhexes: |\n  0101 forest\n```",
        "lone.md": LONE,
        "dicepress.yaml": SETTINGS,
    }
    return Project(tmp_path_factory.mktemp("legends")).write(files).build("--no-downloads").output


def legend(page):
    found = re.search(r'<div class="map-legend".*?</div>', page.read_text(), re.DOTALL)
    return re.findall(r"</svg>([^<]*)</span>", found[0]) if found else None


def test_a_legend_lists_what_the_map_uses_in_the_authors_words(sites):
    assert sorted(legend(sites / "referee/crypt.html")) == [
        "Coolant &lt;b&gt;",
        "Door",
        "Scything blades",
        "Secret door",
    ]
    listed = "Fields, Jungle, Hills, Sea, Town, Wyrm’s lair, Standing stones, River, Trail, Harbour"
    assert legend(sites / "referee/coast.html") == listed.split(", ")
    assert legend(sites / "referee/bare.html") is None
    assert legend(sites / "split/karte.html") == ["Tür", "Ausgang"]


def test_the_players_legend_and_areas_hold_nothing_secret(sites):
    assert sorted(legend(sites / "players/crypt.html")) == ["Coolant &lt;b&gt;", "Door"]
    crypt, coast = ((sites / f"players/{name}.html").read_text() for name in ("crypt", "coast"))
    assert not re.search("map-place|Scything|Vault", crypt)
    assert not re.search(r"Wyrm|Trail|\.0102", coast)
    assert 'aria-label="0102 Hills"' in coast
    assert re.search(r'id="map-in-coast.0201"[^>]* href="#tern"', coast)


def test_a_key_whose_map_is_left_out_has_no_link(sites):
    assert '<span class="key-badge">1</span>' in (sites / "referee/cell.html").read_text()


@pytest.mark.parametrize(
    ("setting", "code", "words"),
    [("{watr: Oil}", "ignored-layout", "water"), ("small", "bad-value", "legend: false")],
)
def test_a_slip_in_the_legend_is_reported(project, setting, code, words):
    found = project({"page.md": f"# Page\n\n```map\nlegend: {setting}\nplan: |\n  a~a\n```"}).only()
    assert (found["code"], found["line"]) == (code, 4)
    assert words in str(found)


def test_places_are_tapped_anywhere_and_keys_lead_back(sites, visit):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "java_script_enabled": False}
    page = visit((sites / "split/karte.html").as_uri(), **phone)

    def tap(selector, across, down):
        page.locator(selector).scroll_into_view_if_needed()
        box = page.locator(selector).bounding_box()
        page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + down * box["height"])

    tap(".map-place", 0.95, 0.1)
    page.wait_for_url("**/cell.html*")
    page.locator("a.key-badge").tap()
    page.wait_for_url("**/karte.html#*")
    assert page.locator(".map-place:target > span").inner_text() == "1 Cell"

    page.goto((sites / "referee/coast.html").as_uri())
    tap('.map-place[aria-label^="0202"]', 0.2, 0.5)
    assert page.locator(".map-place > span:visible").all_inner_texts() == ["0202 Sea, Harbour: The Roads"]

    page.goto((sites / "referee/town.html").as_uri())
    page.locator(".map-place").press("Enter")
    page.wait_for_url("**/town.html#well")
