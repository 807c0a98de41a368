"""Rolling and printing, in each browser. Firefox is slow to open a page, so each test covers much."""

import pypdfium2
import pytest
from conftest import Project, in_both_browsers, words_of
from playwright.sync_api import expect

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1360, "height": 900}
PAPERS = {"A4": (21, 29.7), "Letter": (21.59, 27.94)}
"""In centimetres."""
SCORES = "".join(
    f"> [!box] {name}\n> `field(might)`\n\n" for name in ("Arm", "Eye", "Ear", "Wit", "Leg", "Gut")
)
GAME = {
    "dicepress.yaml": """
        title: Salt
        publications:
          hero-sheet: {format: handout, contents: [sheet], fill: {roll: new_hero, count: 1, seed: 1}}
          site: {format: site, contents: [wounds]}
        """,
    "wounds.md": """
        # Wounds

        Roll two d20s, or **three** d6. Your pool of d10s does (level)**d8**, or two **d4 at night**.

        ![[injuries]]

        ![[places]]

        ![[weather]]

        ![[strike]]
        """,
    "sheet.md": f"""# Hero

<!-- row: 1 1 1 1 1 1 -->
{SCORES}> [!box]
> **Spells prepared** `field(spell)` **Also in book** `field(spell)` **Wand** `field(spell)`

> [!box] Story
> `field(story, 38)`

> [!box] Possessions
> `slots(gear, 12)`

Finis
""",
    "tables.yaml": """
        kind: table
        entries:
          - {title: Injuries, roll: d2, rows: ["Broken: roll [[places]]. Rest for two d10s days.", Grazed]}
          - {title: Places, roll: d2, rows: [Arm, Leg]}
          - {title: Weather, roll: d2, rows: [Rain, Sun]}
        """,
    "procedures.yaml": """
        kind: procedure
        entries:
          - title: Strike
            state: {hp: {start: 9, range: 0..9, label: Hit points}}
            steps: {damage: d6}
            next: {hp: "max(0, hp - damage)"}
          - title: New Hero
            steps: {might: 3d6, spell: "'Thunderclap, Featherfall'", gear: "['a rope', 'a lantern']"}
        """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    game = Project(tmp_path_factory.mktemp("salt")).write(GAME).build("--only", "site", "--no-downloads")
    return (game.output / "site").as_uri()


def printed(page, paper):
    """The words of each page, with their places."""
    # Playwright hands Firefox its inches as if they were centimetres.
    unit = "in" if page.context.browser.browser_type.name == "firefox" else "cm"
    width, height = PAPERS[paper]
    sheets = list(pypdfium2.PdfDocument(page.pdf(width=f"{width}{unit}", height=f"{height}{unit}")))
    assert sheets[0].get_size() == pytest.approx((width * 72 / 2.54, height * 72 / 2.54), abs=2)
    return [words_of(sheet) for sheet in sheets]


BROKEN_WORDS = """() => all(".sheet .filled").flatMap((blank) => {
    const walker = document.createTreeWalker(blank, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) {
        for (const word of walker.currentNode.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
})"""


@in_both_browsers
def test_a_character_prints_alike_from_a_phone_and_a_desktop(visit, site):
    page = visit(f"{site}/new-hero.html#seed=1", viewport=PHONE)
    expect(page.locator("[data-field=spell]").first).to_contain_text("Thunderclap")
    page.evaluate("document.fonts.ready.then(() => {})")
    assert page.evaluate(BROKEN_WORDS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    from_phone = printed(page, "Letter")
    page.set_viewport_size(DESKTOP)
    assert printed(page, "Letter") == from_phone
    for (words,), height in ((from_phone, 792), (printed(page, "A4"), 842)):
        (first, _, top), (last, _, foot) = min(words, key=lambda w: w[2]), max(words, key=lambda w: w[2])
        assert (first, last) == ("Hero", "Finis")
        # It is too tall at full size, and is shrunk no more than it must be, within the margins.
        assert top > 34 and 680 < foot < height - 34


@in_both_browsers
def test_sentences_tables_and_forms_roll(visit, site):
    page = visit(f"{site}/wounds.html", viewport=PHONE)

    def roll(button, *faces):
        """Each is a face and its die's sides. Any further die is an error."""
        page.evaluate(
            "(faces) => { Math.random = () => { const [f, n] = faces.shift(); return (f - 0.5) / n } }", faces
        )
        button.click()

    dice, marked = page.locator("article > p [data-dice]"), page.locator(".landed td:last-child")
    for die, faces in zip(dice.all(), ([(17, 20), (4, 20)], [(6, 6)] * 3), strict=True):
        roll(die.locator("button"), *faces)
        expect(die.locator(".rolled")).not_to_be_empty()
    expect(dice).to_have_text(["two d20s (17, 4 → 21)", "three d6 (6, 6, 6 → 18)"])

    injuries, places, weather = page.locator(".table-roller").all()
    roll(weather.locator("button"), (2, 2))
    expect(marked).to_have_text(["Sun"])
    roll(places.locator("button"), (1, 2))
    expect(marked).to_have_text(["Arm", "Sun"])
    roll(injuries.locator("button"), (1, 2), (10, 10), (9, 10), (2, 2))
    expect(injuries.locator(".result")).to_contain_text("two d10s (19) days. Places: 2 → Leg")
    expect(marked).to_contain_text(["Broken", "Leg", "Sun"])
    expect(places.locator(".result")).to_be_empty()
    roll(injuries.locator("button"), (2, 2))
    expect(marked).to_have_text(["Grazed", "Sun"])

    page.locator("details.roller > summary").click()
    roll(page.locator("details.roller").get_by_role("button", name="Roll"), (4, 6))
    expect(page.get_by_label("Hit points")).to_have_value("5")
    page.reload()
    expect(page.get_by_label("Hit points")).to_have_value("5")
    expect(page.locator(".tray li")).to_have_count(7)
