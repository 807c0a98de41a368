"""A small game's site on a phone: its forms, dice, search, history and lists."""

import io
import json
import re
import time
from contextlib import suppress

import pypdfium2
import pytest
from conftest import Project, filler, hosted, whole_chromium
from playwright.sync_api import Error, expect

PHONE = {"width": 360, "height": 740}
GAME = {
    "dicepress.yaml": """
        title: Salt
        publications:
          salt: {format: booklet, page: a5, sheet: a4, cover: false, contents: [magic, wounds, con, lore]}
          hero-sheet: {format: handout, contents: [sheet], fill: {roll: new_hero, count: 1, seed: 1}}
          site:
            format: site
            audience: players
            contents: [{publication: salt}, tools, oracles, sheet, {kind: spell}, notes]
        """,
    "magic.md": f"""
# Magic

A blast does [9](# "4 + 5")d6, a giant has 6d6+[12](# "2 * 6"), a club does **2d4**+1, a hoard is 1d6 × 1,000 gp,
a dagger does d4–1, and a walk takes 1d4–1d6 days. A surge is rare: `odds(surge() > 5)`.

{filler(500)}**Counter-spell.** Name a foe, and stop their magic.

{filler(300)}## Wands

A wand can hold a counter-spell.
""",
    "wounds.md": "# Wounds\n\nThere is a surge of pain.\n\n![[injuries]]\n\n![[places]]",
    "oracles.md": """
        # Oracles

        Roll d44.

        | d10 | Salvage |
        |---|---|
        | 0 | Rust |
        | 1-9 | Wire |

        | d44 | Name |
        |---|---|
        | 11-24 | Ash |
        | 31-44 | Elm |

        | d66 | Mood |
        |---|---|
        | 11-16 | Calm |
        | 22-26, 33-36, 44-46, 55-56, 66 | Cross |

        <!-- modifier: 2..3 -->
        | d4 | Tide |
        |---|---|
        | 3-7 | High |

        | Card | Red | Black |
        |---|---|---|
        | A-10 | Thaw | Frost |
        | J-K | A lover | A judge |
        """,
    "con.md": "# Con\n\nToughness.",
    "lore.md": "# Lore\n\nThe abbot is a heron.",
    "tools.md": "# Tools\n\nFirst this.\n\n![[hurt]]\n\nThen see [[luck]].",
    "notes.md": "# Notes\n\n![[all-notes]]",
    "sheet.md": "# Character Sheet\n\nMight `field(might)`\n\n`field(story, 48)`",
    "tables.yaml": """
        kind: table
        entries:
          - title: Injuries
            roll: d2
            rows: ["**Broken.** Roll [[places]]. Heals in d4 weeks.", "**Grazed.** Aches for d6 days."]
          - {title: Places, roll: d2, rows: [Arm, Leg]}
          - {title: All Notes, rows: {from: note}, columns: {Topic: topic}}
        """,
    "kinds/note.yaml": "fields: {topic: text}",
    "kinds/spell.yaml": "fields: {school: text, rank: integer, effect: text}",
    "rulings.yaml": "kind: note\nindexed: false\nentries:\n"
    + "".join(f"  - {{id: n-{topic}, topic: On {topic}}}\n" for topic in ("ale", "oars", "nets")),
    "spells.yaml": """
        kind: spell
        entries:
          - title: Needle
            school: Guile
            rank: 1
            effect: A sliver of light flies at one foe and never misses in the open air.
          - {title: Lull, school: Guile, rank: 3, effect: Sleep.}
          - {title: Kiln, school: Fire, rank: 2, effect: Heat.}
          - {title: Oswy's Needle, extends: needle, school: Fire}
        """,
    "procedures.yaml": """
        kind: procedure
        entries:
          - {title: Surge, steps: {result: d6}}
          - {title: Model, form: false, steps: {result: d6}}
          - title: Luck
            inputs: {dice: 1..4}
            state: {left: {start: 2, range: 0..2, label: Tries left}}
            require: left >= 1
            steps: {bonus: 0d6, missed: false, result: (dice)d6 >= 8}
            next: {left: left - 1}
          - title: Hurt
            steps:
              row: roll(injuries)
              place: roll(places) if row == 'Broken' else ''
              result: row
          - title: Cast
            inputs:
              spend: {range: 1..6, default: 3, label: Dice to roll, help: As many as you dare.}
            state:
              pool: {start: 6, range: 0..6, label: Dice in your pool}
            require: spend <= pool
            steps: {roll: (spend)d6, lost: size(matched(roll)), score: sum(unmatched(roll))}
            next: {pool: pool - lost}
            form:
              chapter: magic
              button: Cast
              show: {roll: You roll, lost: {label: Matching, when: lost > 0}}
              outcome:
                - "You score {score}, and <i> have {pool} dice left."
                - {when: score == 0, say: "{roll(places)}"}
              refusal: "You have only {pool}."
              buttons:
                Rest: {pool: 6}
          - {title: New Hero, steps: {might: 3d6, story: d100}}
        """,
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("salt")).write(GAME).build("--only", "site")


@pytest.fixture(scope="module")
def site(game):
    with hosted(game.output) as address:
        yield f"{address}/site/"


@pytest.fixture
def phone(visit, site):
    return lambda path="", **options: visit(site + path, viewport=PHONE, service_workers="block", **options)


def fix_dice(page, *faces):
    """Each is a face and its die's sides. Any further die is an error."""
    page.evaluate(
        "(faces) => { Math.random = () => { const [f, n] = faces.shift(); return (f - 0.5) / n } }", faces
    )


def sixes(*faces):
    return [(face, 6) for face in faces]


def press(form, name):
    form.get_by_role("button", name=name, exact=True).click()


def test_a_form_speaks_in_its_authors_words_and_keeps_its_state(phone):
    page = phone("salt-magic.html")
    page.locator(".outline").get_by_text("Cast").click()
    form = page.locator("details.roller")
    expect(form.get_by_label("Dice to roll")).to_have_accessible_description("As many as you dare.")
    fix_dice(page, *sixes(4, 2, 4), *sixes(1, 2, 3), *sixes(5, 5, 5), (2, 2))
    for told in (
        "You roll 4, 2, 4 Matching 2 You score 2, and <i> have 4 dice left.",
        "You roll 1, 2, 3 You score 6, and <i> have 4 dice left.",
        "You roll 5, 5, 5 Matching 3 You score 0, and <i> have 1 dice left. Leg",
        "You have only 1.",
    ):
        press(form, "Cast")
        expect(form.locator(".result")).to_have_text(
            re.compile(r"\s*".join(map(re.escape, told.split())) + r"\s*$")
        )
    press(form, "Rest")
    expect(form.get_by_label("Dice in your pool")).to_have_value("6")
    form.get_by_label("Dice in your pool").fill("2")
    press(form, "Cast")
    expect(form.locator(".fault")).to_have_text("You have only 2.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_form_with_no_settings_reads_sensibly(phone):
    page = phone("rollers.html#luck")
    form = page.locator("#luck")
    form.get_by_label("Dice").fill("2.5")
    press(form, "Roll")
    expect(form.locator("input:invalid")).to_have_count(1)
    form.get_by_label("Dice").fill("2")
    fix_dice(page, *sixes(4, 5, 1, 1))
    press(form, "Roll")
    expect(form.locator(".steps")).to_have_text("Result yes · rolled 4, 5")
    expect(form.locator(".now")).to_have_text("Tries left: 1.")
    for _ in range(2):
        press(form, "Roll")
    expect(form.locator(".fault")).to_have_text("This can only be used while tries left ≥ 1")


def test_a_form_stands_only_where_it_is_put_or_referred_to(phone, site):
    page, found = phone(), {}
    for name in ("salt-magic", "salt-wounds", "tools", "rollers"):
        page.goto(f"{site}{name}.html")
        found[name] = page.locator(".roller > summary").all_inner_texts()
    assert found == {
        "salt-magic": ["Cast"],
        "salt-wounds": [],
        "tools": ["Hurt", "Luck"],
        "rollers": ["Surge", "Luck", "Hurt", "Cast"],
    }
    page.goto(f"{site}tools.html")
    assert re.search(r"First this.*Hurt.*Then see", page.inner_text("article"), re.DOTALL)
    page.locator("article").get_by_role("link", name="luck").click()
    expect(page.get_by_label("Tries left")).to_be_visible()


def test_one_roll_is_told_once(phone):
    page = phone("rollers.html#hurt")
    fix_dice(page, (1, 2), (2, 2), (3, 4))
    press(page.locator("#hurt"), "Roll")
    expect(page.locator("#hurt dd")).to_have_text(
        ["Broken · rolled 1", "Leg · rolled 2", "Broken. Roll places. Heals in d4 (3) weeks."]
    )


def test_dice_in_prose_roll_what_the_reader_sees(phone):
    page = phone("salt-magic.html")
    page.evaluate("Math.random = () => 0.999")
    dice = page.locator("[data-dice]")
    for button in dice.locator("button").all():
        button.click()
    rolled = [
        "9d6 (54)",
        "6d6+12 (48)",
        "2d4+1 (4, 4 → 9)",
        "1d6 × 1,000 (6000)",
        "d4–1 (3)",
        "1d4 (4)",
        "1d6 (6)",
    ]
    expect(dice).to_have_text(rolled)


def test_tables_roll_from_nought_by_digits_and_with_cards(phone):
    page = phone("oracles.html")
    fix_dice(page, (16, 16), (1, 10), (9, 16), (11, 36), (1, 4), (25, 52))
    page.locator("[data-dice] button").click()
    expect(page.locator("[data-dice]")).to_have_text("d44 (44)")
    told = ["0 → Rust", "31 → Elm", "16 → Calm", "1 +2 = 3 → High", "Q♥ → J-K Red: A lover"]
    for roller, words in zip(page.locator(".table-roller").all(), told, strict=True):
        roller.get_by_role("button").click()
        expect(roller.locator(".result")).to_have_text(words)
    expect(page.locator(".table-roller form").last).to_have_text("Draw a card")
    expect(page.locator(".landed td:first-child")).to_have_text(["0", "31–44", "11–16", "3–7", "J-K"])


def test_a_pasted_minus_is_a_minus(phone):
    page = phone("salt-wounds.html", permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('−4')")
    page.get_by_label("Modifier").first.press("ControlOrMeta+v")
    expect(page.get_by_label("Modifier").first).to_have_value("-4")


def found_for(page, words, first):
    page.fill(".search input", words)
    expect(page.locator(".found[aria-busy=false] li").first).to_contain_text(first)
    return [" ".join(text.split()) for text in page.locator(".found li").all_inner_texts()]


def test_search_lands_on_the_paragraph_and_marks_it(phone):
    page = phone()
    found = found_for(page, "counter-spell", "ounter-spell")
    assert [text.split()[0] for text in found] == ["Counter-spell", "Wands"]
    assert all("Salt" in text for text in found)
    page.locator(".found a", has_text="Name a foe").click()
    expect(page.locator(".sought")).to_have_text("Counter-spell. Name a foe, and stop their magic.")
    expect(page.locator(".sought mark")).to_have_text(["Counter", "spell"])
    page.wait_for_load_state()
    expect(page.locator(".sought")).to_be_in_viewport(ratio=1)


def test_search_puts_rules_before_forms_and_finds_tools(phone):
    page = phone()
    assert [text.startswith("Surge Rollers") for text in found_for(page, "surge", "urge")] == [
        False,
        False,
        True,
    ]
    assert any(text.startswith("New Hero") for text in found_for(page, "character", "Character"))
    assert "Character Sheet Downloads" in found_for(page, "sheet pdf", "Character Sheet")[0]
    assert "weeks. · 2 · Grazed" in found_for(page, "grazed", "Grazed")[0]


@pytest.mark.parametrize("lost", ["**/pagefind/**", "**/pagefind/index/**"])
def test_search_recovers_from_a_dropped_connection(phone, lost):
    page = phone()

    def drop(route):
        page.context.set_offline(True)
        route.abort()

    page.route(lost, drop)
    found_for(page, "heron", "could not be loaded")
    page.unroute(lost)
    page.context.set_offline(False)
    found_for(page, "heron ", "The abbot is a heron")


def test_two_tabs_share_a_forms_state_and_the_scheme(phone, site):
    first = phone("rollers.html#cast")
    second = first.context.new_page()
    # This tab hears of nothing, like one that the phone has put to sleep.
    second.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    second.goto(f"{site}rollers.html#cast")
    expect(second.get_by_label("Dice in your pool")).to_have_value("6")
    for page, left in ((first, "4"), (second, "2")):
        page.get_by_label("Dice to roll").fill("2")
        fix_dice(page, *sixes(3, 3), (1, 2))
        press(page.locator("#cast"), "Cast")
        expect(page.get_by_label("Dice in your pool")).to_have_value(left)
    expect(first.get_by_label("Dice in your pool")).to_have_value("2")
    second.click(".scheme")
    expect(first.locator("body")).to_have_css("background-color", "rgb(24, 22, 20)")


@pytest.fixture(params=["page cache off", "page cache on"])
def tab(request, browser, phone, site):
    """Playwright turns the browser's cache of whole pages off, so having it on takes a browser of its own."""
    if request.param.endswith("off"):
        yield phone(), False
        return
    caching = browser.browser_type.launch(
        executable_path=whole_chromium(), ignore_default_args=["--disable-back-forward-cache"]
    )
    yield caching.new_page(viewport=PHONE, service_workers="block"), True
    caching.close()


def test_back_and_reload_keep_filters_sorting_forms_and_the_scheme(tab, site):
    page, is_cached = tab
    session = page.context.new_cdp_session(page)

    def run(script):
        """Playwright loses track of a page that comes out of the cache, but the browser's own protocol does not."""
        return session.send("Runtime.evaluate", {"expression": script, "returnByValue": True})["result"].get(
            "value"
        )

    def comes_to(script, wanted):
        for _ in range(200):
            with suppress(Error):
                if run(script) == wanted:
                    return
            time.sleep(0.05)
        assert run(script) == wanted

    page.goto(f"{site}list-spells.html")
    page.get_by_role("combobox", name="School").select_option("Guile")
    for _ in range(2):
        page.get_by_role("button", name="Rank").click()
    page.evaluate("window.isSamePage = true")
    page.get_by_role("link", name="Lull").click()
    page.click(".scheme")
    seen = """[one('select').value, all('tbody tr:not([hidden]) .title').map((name) => name.textContent),
        one('.landed .title').textContent, document.documentElement.style.colorScheme, 'isSamePage' in window]"""
    run("history.back()")
    comes_to(seen, ["Guile", ["Lull", "Needle"], "Lull", "dark", is_cached])
    run("location.reload()")
    comes_to(seen, ["Guile", ["Lull", "Needle"], "Lull", "dark", False])

    pool = "one('details[open] [name=pool]')"
    run("location = 'salt-magic.html'")
    comes_to("document.readyState + location.pathname", "complete/site/salt-magic.html")
    run("one('.roller').open = true")
    comes_to(f"{pool}.value", "6")
    run("location = 'rollers.html#cast'")
    comes_to(f"location.hash + {pool}.value", "#cast6")
    run(f"{pool}.value = 1; {pool}.dispatchEvent(new Event('change', {{bubbles: true}})); history.back()")
    comes_to(f"location.pathname + {pool}.value", "/site/salt-magic.html1")


def test_a_generated_character_can_be_found_shared_and_printed(phone):
    page = phone("character-sheet.html", permissions=["clipboard-read", "clipboard-write"])
    page.locator("p.roller").get_by_role("link", name="New Hero").click()
    expect(page.locator("[data-field=might]")).not_to_be_empty()
    address, sheet = page.url, page.inner_text(".sheet")
    page.locator(".skip").press("Enter")
    expect(page.locator("main")).to_be_focused()
    press(page, "Copy the link")
    expect(page.locator(".controls")).to_contain_text("Link copied")
    assert page.evaluate("navigator.clipboard.readText()") == address == page.url
    expect(phone(address.partition("/site/")[2]).locator(".sheet")).to_have_text(sheet, use_inner_text=True)
    page.click(".scheme")
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
    (printed,) = pypdfium2.PdfDocument(io.BytesIO(page.pdf(print_background=True, margin=margins)))
    picture = printed.render(scale=0.3).to_pil().convert("L")
    assert sum(picture.tobytes()) / len(picture.tobytes()) > 230


def test_downloads_are_named_for_their_use(phone):
    page = phone("downloads.html")
    assert page.locator("main :is(h2, h3), .download a").all_text_contents() == [
        *("Salt", "Salt", "To read", "To print at home"),
        *("Character Sheet", "To view, or print at its own size"),
    ]


def test_an_outline_lists_tables(phone):
    assert phone("salt-wounds.html").locator(".outline li").all_inner_texts() == ["Injuries", "Places"]


def test_a_list_fits_a_phone_shows_no_ids_and_explains_a_variant(phone, site):
    page = phone("list-spells.html")
    variant = page.locator(".variant")
    expect(variant).to_contain_text("Variant of Needle. A sliver of light")
    expect(variant.get_by_role("link")).to_have_attribute("href", re.compile("#needle$"))
    assert page.evaluate("one('.listed').scrollWidth <= one('.listed').clientWidth")
    assert page.evaluate("getComputedStyle(one('th button'), '::after').width") != "auto"
    page.goto(f"{site}list-notes.html")
    expect(page.locator("tbody tr")).to_have_text(["On ale", "On oars", "On nets"])
    page.get_by_role("link", name="On oars").click()
    expect(page.locator("td:target")).not_to_have_css("box-shadow", "none")


def test_the_site_can_be_installed(phone, game):
    session = (page := phone()).context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert json.loads(manifest["data"])["name"] == "Salt"
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_site_in_a_frame_is_not_kept(visit, site):
    page = visit(site.removesuffix("site/"))
    page.set_content(f'<iframe src="{site}salt-con.html"></iframe>')
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Con")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
