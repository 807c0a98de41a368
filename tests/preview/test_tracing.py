"""From the pages to the text and back, and the guides that are drawn on them."""

import io
import re

import pypdfium2
import pytest
from conftest import filler
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from previewing import answer, ask, finished_state, previewing, save

from dicepress.diagnostics import SourceFile
from dicepress.preview.edits import carried
from dicepress.preview.tracing import cursor_in

FILES = {
    "dicepress.yaml": """
        title: Saltways
        subtitle: Tidings
        authors: [Wren]
        publications:
          book:
            format: booklet
            contents: [a, b]
            index: true
            credits: Thanks.
            back: Blurb.
            sheet: a4
            shop: corner
          deck: {format: cards, sheet: a4, contents: [wares]}
          fold: {format: pamphlet, contents: [b], type_size: 10pt}
          plans: {format: maps, contents: [b]}
        """,
    "templates/shops/corner.yaml": "books: {bleed: 4mm, safe: 6mm, spine_bleed: false, cover_apart: false}",
    "a.md": f"""# Roads

Herons wade.[^1]

## Omens

| d2 | Sign |
|---|---|
| 1 | Smoke |
| 2 | Bells |

{filler(800).replace(chr(10), " ")}Journey's end.

[^1]: Cranes too.
""",
    "b.md": "# Inns\n\nBeds creak.\n\n```map\nplan: |\n  aa\n```\n\n<!-- key: a -->\n## Cellar\n\nDamp.\n",
    "wares.csv": "Name,Description\nLantern,Bright.\nRope,Long.\n",
}


def clicks(port, path, word):
    """Wherever a word is printed in a PDF, the place of the innermost block that it is in."""
    found = []
    for number, page in enumerate(pypdfium2.PdfDocument(ask(port, f"/{path}")[1])):
        text, (left, _, _, top) = page.get_textpage(), page.get_trimbox()
        # Spaced capitals read as many words.
        for match in re.finditer(" ?".join(word), text.get_text_range(), re.IGNORECASE):
            x1, y1, x2, y2 = text.get_charbox(match.start())
            x, y = (x1 + x2) / 2 - left, top - (y1 + y2) / 2
            holders = []
            for block in answer(port, f"/{path}?blocks={number}"):
                west, north, east, south = block["area"]
                if west <= x <= east and north <= y <= south:
                    holders.append(((east - west) * (south - north), f"{block['file']}:{block['line']}"))
            found.append(min(holders, default=(0, None))[1])
    return found


def test_each_kind_of_thing_leads_to_its_line_and_back(project):
    game = project(FILES)
    with previewing(game) as (port, _):
        state = finished_state(port, "book")
        assert state["diagnostics"] == []
        in_the_book = {
            "saltways": "dicepress.yaml:1",
            "tidings": "dicepress.yaml:2",
            "wren": "dicepress.yaml:3",
            "thanks": "dicepress.yaml:9",
            "blurb": "dicepress.yaml:10",
            "roads": "a.md:1",
            "omens": "a.md:5",
            "d2": "a.md:7",
            "bells": "a.md:10",
            "cranes": "a.md:14",
            "cellar": "b.md:11",
        }
        # The backs of the sheets are upside down, and the shop's pages lie within their bleed.
        for path in ("book.pdf", "book-sheets.pdf", "book-corner.pdf"):
            found = {word: clicks(port, path, word) for word in in_the_book}
            assert {word: set(found[word]) for word in in_the_book} == {
                word: {place} for word, place in in_the_book.items()
            }
            # In the contents, the index and the text; and a title in its running heads too.
            assert len(found["omens"]) == 3 < len(found["roads"])
        for path in ("deck.pdf", "deck-sheets.pdf"):
            assert clicks(port, path, "long") == ["wares.csv:3"]
        assert clicks(port, "fold.pdf", "damp") == clicks(port, "fold-sheets.pdf", "damp") == ["b.md:13"]

        def find(file, line, offset=0, path="book.pdf"):
            return answer(port, f"/.find?path={path}&file={file}&line={line}&offset={offset}")

        pages = [
            page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(ask(port, "/book.pdf")[1])
        ]
        assert "Herons" in pages[find("a.md", 5)["focus"]["page"]]
        assert "Herons" in pages[find("a.md", 12)["focus"]["page"]]
        end = pages[find("a.md", 12, 99_999)["focus"]["page"]]
        assert "Journey" in end and "Herons" not in end
        assert find("wares.csv", 3, path="deck.pdf")["focus"]["page"] == 1
        assert find("dicepress.yaml", 2)["focus"]["page"] == 0
        assert find("dicepress.yaml", 13) == {"focus": None, "isLeftOut": False}
        assert find("wares.csv", 2) == {"focus": None, "isLeftOut": True}

        for path in ("book.pdf", "book-corner.pdf"):
            assert answer(port, f"/{path}?guides=1")["bleed"] == pytest.approx(4 / 25.4 * 72, abs=0.01)
            picture = Image.open(io.BytesIO(ask(port, f"/{path}?page=0&pixels=420&bleed=1")[1]))
            assert picture.size == pytest.approx((2 * 156, 2 * 218), abs=2)
        assert {answer(port, f"/{path}?guides=1")["bleed"] for path in ("book-sheets.pdf", "deck.pdf")} == {0}
        files = {file["path"]: file for file in state["files"]}
        assert files["book-corner.pdf"]["pages"][0] == pytest.approx(files["book.pdf"]["pages"][0], abs=0.01)

        (plan,) = finished_state(port, "plans")["files"]
        assert [list(Image.open(io.BytesIO(ask(port, f"/{plan['path']}?page=0")[1])).size)] == plan["pages"]
        assert [block["line"] for block in answer(port, f"/{plan['path']}?blocks=0")] == [5]

        beds = find("b.md", 3)
        save(
            game,
            "b.md",
            "# Inns\n\nBeds creak.",
            "---\naudience: [refer\n---\n# Inns\n\nNew.\n\nOld Beds creak.",
        )
        assert not finished_state(port, "book", after=state["edit"])["current"]
        assert clicks(port, "book.pdf", "creak") == ["b.md:8"]
        assert find("b.md", 8) == beds


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["keep", "blank", "add", "drop", "reword"]), max_size=25))
def test_a_line_is_found_again_whatever_is_done_around_it(steps):
    old, new, pairs = [], [], []
    for number, step in enumerate(steps):
        line = "" if step == "blank" else f"a{number} b{number} c{number}"
        old += [line] * (step != "add")
        new += [f"{line} more" if step == "reword" else line] * (step != "drop")
        if step == "keep":
            pairs.append((len(old), len(new)))
    before, after = (SourceFile("a.md", "\n".join(lines)) for lines in (old, new))
    assert [carried(before.at(line), after).line for line, _ in pairs] == [line for _, line in pairs]
    assert all(carried(before.at(line + 1), after).start <= len(after.text) for line in range(len(old) + 1))


def test_a_cursor_counts_as_a_browser_does():
    assert cursor_in(SourceFile("a.md", "x\n🎲 roll"), 2, 3).column == 3
