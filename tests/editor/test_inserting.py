"""The Insert menu, pasting, dropping and tables, as a writer uses them."""

import base64
import io
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from conftest import ROOT, eventually, in_firefox_if_asked
from PIL import Image
from playwright.sync_api import expect

from dicepress.preview.builder import Builder
from dicepress.starter import write_project

_EDITOR = "const { shown, show } = await import('/.page/editor/text/writing.js');"
_SEND = """([type, texts, files, at]) => {
    const data = new DataTransfer();
    for (const [kind, text] of Object.entries(texts)) data.setData(kind, text);
    for (const [name, bytes] of Object.entries(files))
        data.items.add(new File([Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0))], name));
    const event = new MouseEvent(type, { bubbles: true, cancelable: true, clientX: at[0], clientY: at[1] });
    // Firefox empties the data of a clipboard event that a script makes.
    Object.defineProperty(event, type === "paste" ? "clipboardData" : "dataTransfer", { value: data });
    (type === "paste" ? document.activeElement : document.elementFromPoint(...at)).dispatchEvent(event);
    return event.defaultPrevented;
}"""


@pytest.fixture(autouse=True)
def without_pages(monkeypatch):
    """No test here looks at the preview, and setting it after each change would take most of their time."""
    monkeypatch.setattr(Builder, "run", lambda _: None)


class Writer:
    def __init__(self, page):
        self.page = page

    def run(self, script, argument=None):
        return self.page.evaluate(f"async (given) => {{ {_EDITOR} {script} }}", argument)

    def text(self):
        return self.run("return shown.text")

    def selected(self):
        return self.run(
            "const {from, to} = shown.view.state.selection.main; return shown.text.slice(from, to)"
        )

    def open(self, name):
        self.run("await show(given)", name)

    def select(self, words, is_kept=True):
        """Unless it `is_kept`, the cursor is left at its start."""
        script = "const anchor = shown.text.indexOf(given); shown.view.focus();"
        length = len(words) if is_kept else 0
        self.run(f"{script} shown.view.dispatch({{selection: {{anchor, head: anchor + {length}}}}})", words)

    def save(self):
        self.run("await (await import('/.page/editor/text/documents.js')).saveAll()")

    def keys(self, *keys):
        """A key's name is pressed, and anything else is typed."""
        for key in keys:
            is_named = re.match(r"(Control|Shift)\+|(Tab|Enter|Escape|End|Arrow\w+)$", key)
            (self.page.keyboard.press if is_named else self.page.keyboard.type)(key)

    def choose(self, label):
        """Without drawing the menu, which the test of the keys does."""
        tiles = "[...document.querySelectorAll('#insert-menu button')]"
        self.page.evaluate(f"label => {tiles}.find(tile => tile.textContent === label).click()", label)

    def agree(self):
        self.page.locator("dialog .primary").dispatch_event("click")

    def send(self, event, texts=None, files=None, at=(0, 0)):
        encoded = {name: base64.b64encode(data).decode() for name, data in (files or {}).items()}
        return self.page.evaluate(_SEND, [event, texts or {}, encoded, list(at)])


def png(colour):
    Image.new("RGB", (900, 600), colour).save(saved := io.BytesIO(), "png")
    return saved.getvalue()


def insert_everything(writer, name, other, asks_readers):
    page = writer.page
    writer.open(name)
    labels = page.locator("#insert-menu button").all_text_contents()
    assert len(labels) == 14
    for label in labels:
        before = writer.text()
        writer.select("Our words", is_kept=label not in ("Boxed text", "Sidebar", "Margin note", "Secret"))
        writer.choose(label)
        if label == "Link to a page":
            page.locator("dialog select").select_option(other)
        if label in ("Roll table", "Monster", "Card", "Picture", "Link to a page") or (
            label == "Secret" and asks_readers
        ):
            writer.agree()
        if label in ("Monster", "Card"):
            page.locator(".toast button", has_text=f"Back to {name}").dispatch_event("click")
            expect(page.locator("#file-name")).to_have_text(name)
        eventually(lambda before=before: writer.text() != before, True)


# One has no files, one has secret monsters, and one keeps its own under another name.
@pytest.mark.parametrize("starter", ["blank", "adventure", "pamphlet"])
def test_everything_can_be_inserted_twice_into_a_starter(project, editing, starter):
    game = project({})
    write_project(game.root, starter)
    own = min((path.name for path in game.root.glob("*.md")), default="own.md")
    inner = "far off/inner.md"
    game.write({inner: "# Inner\n\nOur words.\n", "art/a (1).png": png("red")})
    with (game.root / own).open("a") as text:
        text.write("\n## Ours\n\nOur words.\n\n![[inner]]\n")
    settings = game.root / "dicepress.yaml"
    comments = re.findall("#.*", settings.read_text())
    writer = Writer(editing(game))
    insert_everything(writer, own, inner, asks_readers=starter not in ("adventure", "pamphlet"))
    insert_everything(writer, *((own, inner) if starter == "blank" else (inner, own)), asks_readers=False)
    writer.save()
    assert game.found() == []
    assert re.findall("#.*", settings.read_text()) == comments
    assert settings.read_text().count("kind: item") == 1
    entries = game.entries()
    assert [entries[name]["kind"] for name in ("new-monster-2", "new-card-2")] == ["monster", "item"]
    # The adventure's own monsters are secret, by a field that a new one would share.
    homes = {"pamphlet": "moths.yaml", "adventure": "monsters-2.yaml"}
    assert entries["new-monster"]["file"] == homes.get(starter, "monsters.yaml")


def test_a_monster_a_card_and_a_secret_are_printed_once_and_for_the_right_readers(project, editing):
    game = project({"cave.md": "# Cave\n\nIt is dark. The cook did it. It is cold.\n"})
    page = editing(game)
    writer = Writer(page)
    writer.choose("Monster")
    page.get_by_label("Name", exact=True).fill("cave")
    assert "already" in page.locator("dialog input:invalid").evaluate("input => input.validationMessage")
    page.get_by_label("Name", exact=True).fill("Grub: the Elder")
    writer.keys("Enter")
    expect(page.locator("#file-name")).to_have_text("monsters.yaml")
    writer.keys("77", *["Tab"] * 5, "It says: gnaw.", "Tab", "Tab")
    writer.open("cave.md")
    writer.choose("Card")
    page.get_by_label("Name", exact=True).fill("Moon Lamp")
    writer.keys("Enter")
    expect(page.locator("#toasts")).to_contain_text("a new deck")
    writer.open("cave.md")
    writer.select("The cook did it.")
    writer.choose("Secret")
    page.get_by_label("“book” is for").select_option("referee")
    writer.agree()
    eventually(
        lambda: "It is dark.\n\n> [!referee]\n> The cook did it.\n\nIt is cold.\n" in writer.text(), True
    )
    writer.save()
    game.build()
    book = " ".join(game.pages())
    assert [book.count(words) for words in ("77", "It says: gnaw.", "What it does.", "cook did")] == [1] * 4
    assert "Moon Lamp" in game.pages("cards")[0]
    site = (game.output / "site/cave.html").read_text()
    assert "It is cold" in site
    assert "cook" not in site


def test_what_is_inserted_takes_nothing_from_what_is_there(project, editing):
    settings = "publications:\n  book: {format: booklet, audience: players, contents: [a, monsters]}\n"
    rooms = "<!-- key: a -->\n## Hall\n\nDamp.\n\n<!-- key: b -->\n## Well\n\nDeep.\n"
    game = project(
        {
            "dicepress.yaml": settings,
            "a.md": f"# A\n\n```map\nplan: |\n  aa+bb\n```\n\n{rooms}\n## Truth (GM only)\n\nLies.\n\nMore lies.\n",
            "kinds/monster.yaml": "fields:\n  dread: integer\n",
            "monsters.yaml": "kind: monster\nentries:\n- title: New Monster\n  dread: 1\n",
        }
    )
    page = editing(game)
    writer = Writer(page)
    writer.select("Damp")
    writer.choose("Map")
    assert f"{rooms}\n```map" in writer.text()
    assert "\n## Hall 2\n" in writer.text()
    writer.select("Lies.")
    writer.choose("Map")
    assert "\n### Hall 3\n" in writer.text()
    writer.select("Truth (GM only)\n\nLies.")
    writer.choose("Boxed text")
    expect(page.locator(".toast.problem")).to_contain_text("another box or secret")
    writer.choose("Monster")
    expect(page.get_by_label("Keep it from the players")).to_be_checked()
    writer.agree()
    # The book prints the whole of monsters.yaml, so an entry there would be printed twice.
    expect(page.locator("#file-name")).to_have_text("monsters-2.yaml")
    writer.keys("3")
    assert "- title: New monster 2\n    audience: referee\n    dread: 3\n" in writer.text()
    writer.save()
    assert game.found() == []


@in_firefox_if_asked
def test_the_menu_tables_and_emphasis_by_keyboard(project, editing):
    start = "---\ntitle: Fen\n---\n\nSome words here.\n"
    page = editing(project({"fen.md": start, "z.yaml": "kind: item\ntitle: Rope\n"}))
    writer = Writer(page)
    writer.keys("Control+Enter")
    pictures = "[...document.querySelectorAll('#insert-menu img')].every(image => image.naturalWidth)"
    eventually(lambda: page.evaluate(pictures), True)
    assert Axe().run(page, context="#insert-tools").violations_count == 0
    writer.keys("ArrowRight", "ArrowLeft", "Enter")
    expect(page.get_by_label("Dice", exact=True)).to_be_focused()
    writer.keys("2d6", "Tab", "2", "Enter")
    eventually(writer.selected, "Result")
    writer.keys("Control+z")
    assert writer.text() == start
    writer.keys("Control+Enter", "Enter")
    expect(page.get_by_label("Dice", exact=True)).to_be_focused()
    writer.keys("d2", "Enter")
    eventually(writer.selected, "Result")
    writer.keys("Omen", "Tab", "Crows at dawn", "Tab", "霧", "Shift+Tab")
    assert writer.selected() == "Crows at dawn"
    writer.keys("Tab", "Tab", "3", "Tab", "[[fen|x]]", "Shift+Tab", "Shift+Tab")
    table = (
        "| d2  | Omen          |\n| --- | ------------- |\n| 1   | Crows at dawn |\n| 2   | 霧            |\n"
    )
    assert writer.text() == start.replace("\nSome", f"\n{table}| 3   | [[fen|x]]     |\n\nSome")
    assert writer.selected() == "霧"
    writer.keys("Escape", "Tab")
    expect(page.locator("#sheet .cm-content")).not_to_be_focused()

    writer.select("words ")
    writer.keys("Control+b", "Control+i")
    assert "Some ***words*** here." in writer.text()
    writer.keys("Control+b")
    assert "Some *words* here." in writer.text()
    before = writer.text()
    writer.choose("Boxed text")
    assert writer.text().endswith("\n\n> [!read-aloud]\n> Some *words* here.\n")
    writer.keys("Control+z")
    assert writer.text() == before
    writer.keys("Control+i", "End", " ", "Control+b", "loud", "Control+b", "!")
    page.get_by_role("button", name="Heading").click()
    page.get_by_role("menuitem", name="Subheading").click()
    assert writer.text().endswith("\n### Some words here. **loud**!\n")

    for old, keys, new in (
        ("- a", ["Enter", "Enter", "b"], "- a\n\nb"),
        ("> 1. a", ["Enter", "Tab", "b"], "> 1. a\n>    1. b"),
        ("---\ntags:", ["Enter", "- a", "Enter", "---", "Enter", "b"], "---\ntags:\n  - a\n---\nb"),
        ("|a|\n|-|\n|b|", ["ArrowLeft", "Enter", "c"], "| a   |\n| --- |\n| b   |\n\nc"),
    ):
        writer.run("shown.replace(given)", old)
        writer.keys("Control+End", *keys)
        assert writer.text() == new
    writer.open("z.yaml")
    expect(page.locator("#insert-tools")).to_be_hidden()
    writer.keys("Control+End", "rows:", "Enter", "- a: 1", "Enter", "b: 2")
    assert writer.text().endswith("\nrows:\n  - a: 1\n    b: 2")


@in_firefox_if_asked
def test_pasting_cells_and_dropping_pictures(project, editing):
    start = "One.\n\nTwo.\n\n```\ncode\n```\n"
    game = project({"deep/a.md": start})
    page = editing(game)
    writer = Writer(page)
    html = "<table><tr><td>d2<td><comment>A note</comment> Omen<tr><td>1<td>A|B"
    cells = {"text/plain": "d2\tOmen\n1\tA|B\n", "text/html": html}
    writer.keys("End")
    writer.send("paste", cells, {"image.png": png("white")})
    assert writer.text().startswith("One.\n\n| d2  | Omen |\n| --- | ---- |\n| 1   | A\\|B |\n\nTwo.")
    writer.select("A\\|B")
    writer.send("paste", {"text/plain": "Fog\t1\nHail\t2"})
    assert (
        "| d2  | Omen |     |\n| --- | ---- | --- |\n| 1   | Fog  | 1   |\n|     | Hail | 2   |\n"
        in writer.text()
    )
    writer.keys(*["Control+z"] * 3)
    assert writer.text().startswith("One.d2\tOmen\n1\tA|B\n\n\nTwo.")
    writer.keys("Control+z")
    writer.select("code")
    writer.send("paste", cells)
    assert writer.text() == start.replace("code", cells["text/plain"])
    writer.keys("Control+z", "Control+Home")

    box = page.locator(".cm-line", has_text="Two.").bounding_box()
    files = {"Red Fox.png": png("red"), "notes.txt": b"rubbish", "fake.png": b"rubbish", "b.png": png("blue")}
    # The upload waits until the writer has typed.
    page.evaluate("""() => {
        const [send, typed] = [fetch, new Promise((resume) => { window.resume = resume; })];
        window.fetch = async (to, ...rest) => (to.endsWith("add_picture") && (await typed), send(to, ...rest));
    }""")
    assert writer.send("drop", files=files, at=(box["x"] + 20, box["y"] + 8))
    writer.keys("Typed meanwhile.\n\n")
    page.evaluate("resume()")
    pictures = "Two.\n\n![red fox](../art/red-fox.png)\n\n![b](../art/b.png)"
    eventually(writer.text, "Typed meanwhile.\n\n" + start.replace("Two.", pictures))
    expect(page.locator(".toast.problem")).to_have_text(
        [re.compile("^notes.txt was not"), re.compile("^fake.png")]
    )
    assert writer.send("drop", files=files, at=(600, 20))

    writer.send("paste", {"text/html": "<img src='x.png'>"}, {"image.png": png("green")})
    eventually(writer.selected, "image")
    writer.choose("Picture")
    page.locator("dialog input[type=file]").set_input_files(ROOT / "templates/starter/game/art/ember.svg")
    expect(page.get_by_label("art/ember.svg").first).to_be_checked()
    page.get_by_label("Description").fill("A coal [hot]")
    page.get_by_label("Place", exact=False).last.select_option("right")
    writer.agree()
    eventually(lambda: "\n\n<!-- right -->\n![A coal \\[hot\\]](../art/ember.svg)\n\n" in writer.text(), True)
    writer.save()
    assert game.found() == []
