"""The bundled library's site, as a referee uses it."""

import gzip
import shutil
from functools import partial
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from conftest import ROOT, Project, hosted
from playwright.sync_api import expect
from test_site import dead_links

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    library = Project(shutil.copytree(ROOT / "content", tmp_path_factory.mktemp("site") / "content"))
    return library.build("--only", "site", "--no-downloads").output / "site"


@pytest.fixture(scope="module")
def site(folder):
    with hosted(folder.parent.parent) as address:
        yield f"{address}/output/site/"


@pytest.fixture
def visit(visit):
    """Fetching the whole library for use offline would only slow these tests."""
    return partial(visit, service_workers="block")


def fix_dice(page, *faces):
    """Each is a face and its die's sides."""
    page.evaluate(
        "(faces) => { Math.random = () => { const [f, n] = faces.shift(); return (f - 0.5) / n } }", faces
    )


def test_no_link_is_dead(folder):
    assert dead_links(folder) == []


def test_every_page_is_light_and_fits_a_phone(visit, site, folder):
    page, asked = visit(site, viewport=PHONE), set()
    page.on("request", lambda request: asked.add(urlsplit(request.url).path.removeprefix("/output/site/")))
    for path in sorted(folder.glob("*.html")):
        asked.clear()
        page.goto(site + path.name)
        page.evaluate("document.fonts.ready")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path.name
        assert "style.css" in asked
        # As a host sends them: maps and icons are text, which compresses to a third.
        assert sum(len(gzip.compress((folder / name).read_bytes())) for name in asked) < 300_000, path.name


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", {"width": 1360, "height": 900})])
def test_axe_finds_nothing_serious(visit, site, scheme, viewport):
    page = visit(site, color_scheme=scheme, viewport=viewport)
    names = "index blood-and-steel-injuries roll-to-cast-the-six-compared list-hexagram-spells hexagram-new-adventurer"
    for name in names.split():
        page.goto(f"{site}{name}.html")
        for button in page.locator(".table-roller button, details.roller > summary").all()[:4]:
            button.click()
        page.fill(".search input", "save")
        expect(page.locator(".found a").first).to_be_visible()
        found = Axe().run(page).response["violations"]
        serious = [
            (fault["id"], fault["nodes"][0]["html"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]
        assert serious == [], name


def test_a_table_rolls_with_its_modifier_inline_dice_and_sub_table(visit, site):
    page = visit(site + "blood-and-steel-injuries.html")
    roller = page.locator(".table-roller").first
    fix_dice(page, (2, 6), (3, 6), *[(4, 4)] * 3, *[(1, 6)] * 3, (3, 6))
    roller.get_by_label("Modifier").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("tr.landed")).to_contain_text(["Broken bone", "Left leg"])
    for words in ("2, 3 +2 = 7", "3d4 (12) weeks", "3d6 (3) rounds", "Hit Location: 3 → Left leg"):
        expect(roller.locator(".result")).to_contain_text(words)
        expect(page.get_by_role("status")).to_contain_text(words)


def test_every_table_and_procedure_gives_a_result(visit, site, folder):
    page = visit(site)
    for path in sorted(folder.glob("*.html")):
        if "data-roller" in path.read_text() or path.name == "rollers.html":
            # A pool that an earlier page has spent would rightly refuse to cast.
            page.evaluate("localStorage.clear()")
            page.goto(site + path.name)
            page.evaluate("""() => {
                Math.random = () => 0.75;
                all(".table-roller input").forEach((input) => (input.value = 3));
                all("details.roller").forEach((details) => (details.open = true));
            }""")
            count = page.locator(".table-roller, details.roller").count()
            expect(page.locator("main form")).to_have_count(count)
            # A table clears its sub-tables' results, so they must roll in order, and not as their scripts arrive.
            page.evaluate("""async () => {
                const scripts = all("[data-roller]").map((table) => `rolls/${table.dataset.roller}.js`);
                await Promise.all(["dice.js", ...scripts].map(load));
            }""")
            page.evaluate("all('main form').forEach((form) => form.requestSubmit())")
            expect(page.locator(".result:not(:empty)")).to_have_count(count)
            assert page.locator(".fault").all_inner_texts() == [], path.name


def test_dice_in_prose_roll_by_keyboard(visit, site):
    page = visit(site + "blood-and-steel-injuries.html")
    fix_dice(page, (6, 6), (5, 6))
    page.get_by_role("button", name="Roll 2d6", exact=True).first.press("Enter")
    expect(page.get_by_role("status")).to_have_text("2d6: 6, 5 → 11")


def test_a_procedure_keeps_its_state_until_it_is_reset(visit, site):
    page = visit(site + "rollers.html#hexagram-level-up")
    form = page.locator("#hexagram-level-up")
    for level in "23":
        form.get_by_role("button", name="Gain a level").click()
        expect(form.get_by_label("Level")).to_have_value(level)
    expect(form.locator(".steps")).to_contain_text("Favoured save 11")
    page.reload()
    expect(form.get_by_label("Level")).to_have_value("3")
    expect(page.locator(".tray li")).to_have_count(2)
    form.get_by_label("Level").fill("10")
    form.get_by_role("button", name="Gain a level").click()
    expect(form.locator(".fault")).to_have_text("This form stops at level 10.")
    form.get_by_role("button", name="Reset").click()
    expect(form.get_by_label("Level")).to_have_value("1")


def test_the_dice_pool_is_played_from_its_chapter(visit, site):
    page = visit(site + "roll-to-cast-the-dice-pool.html", viewport=PHONE)
    page.locator(".outline .tool a").click()
    form = page.locator("details.roller")
    form.get_by_label("Caster level").fill("4")
    form.get_by_label("Dice to roll").fill("3")
    fix_dice(page, *((face, 6) for face in (4, 2, 4, 6, 6, 1, 2, 3)))
    for told in ("Your pool holds 4 of 6.", "You have 5 HP left. Your pool holds 4 of 6."):
        form.get_by_role("button", name="Cast").click()
        expect(form.locator(".said")).to_contain_text(told)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_characters_link_gives_the_same_character(visit, site):
    page = visit(site + "hexagram-new-adventurer.html")
    expect(page.locator("[data-field=strength]")).not_to_be_empty()
    sheet, link = page.inner_text(".sheet"), page.url
    expect(visit(link).locator(".sheet")).to_have_text(sheet, use_inner_text=True)
    page.get_by_role("button", name="Roll another").click()
    expect(page.locator(".sheet")).not_to_have_text(sheet, use_inner_text=True)
    page.emulate_media(media="print")
    assert page.inner_text("body").split()[:12] == page.inner_text(".sheet").split()[:12]


def test_search_finds_words_in_the_text_from_a_sub_path(visit, site):
    page = visit(site)
    page.keyboard.press("/")
    page.keyboard.type("resurrection")
    expect(page.locator(".found mark").first).to_contain_text("resurrection", ignore_case=True)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("article")).to_contain_text("resurrection", ignore_case=True)


def test_from_a_folder_search_jumps_to_titles_and_tables_roll(visit, folder):
    page = visit((folder / "index.html").as_uri())
    page.fill(".search input", "injury tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/blood-and-steel-injuries.html?find=*#injury-table")
    page.locator(".table-roller button").first.click()
    expect(page.locator("[data-roller]").first.locator("tr.landed")).to_have_count(1)


def test_a_list_sorts_and_filters(visit, site):
    page = visit(site + "list-hexagram-spells.html")
    names = page.locator("tbody tr:visible .title")
    for _ in range(2):
        page.get_by_role("button", name="Rank").click()
    expect(names.first).to_have_text("Recall the Flood")
    page.get_by_label("Filter").fill("kiln")
    assert sorted(names.all_inner_texts()) == ["Ghast’s Kiln", "Kiln"]
    page.get_by_role("combobox", name="Rank").select_option("1")
    expect(names).to_have_count(0)


def test_the_scheme_follows_the_device_and_then_the_button(visit, site):
    page = visit(site, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(24, 22, 20)")
    page.click(".scheme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_it_reads_without_javascript(visit, site):
    page = visit(site + "blood-and-steel-injuries.html", java_script_enabled=False, viewport=PHONE)
    expect(page.locator("button:visible, input:visible")).to_have_count(0)
    page.locator("details.roller > summary").first.click()
    expect(page.locator(".working").first).to_be_visible()
    page.click(".folded > summary")
    page.locator(".folded").get_by_role("link", name="Healing").click()
    expect(page.locator("h1")).to_have_accessible_name("Healing")
