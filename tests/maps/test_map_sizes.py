"""A map grows into the room that there is, and never costs a page."""

import pikepdf
import pytest
from conftest import Project

from dicepress.publication.paper import MM

MAP = "```map\nnorth: none\nplan: |\n  aa+bb\n  a~ bT\n```\n\n<!-- key: a -->\n## West\n\n<!-- key: b -->\n## East\n"
TALL = "  aaaa\n" * 11
LINES = 19
SETTINGS = """\
publications:
  book: {format: booklet, audience: referee, cover: false, toc: false, index: false, contents: [roomy, full, gap]}
  sheet: {format: handout, audience: referee, contents: [roomy]}
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    files = {
        "roomy.md": f"# Roomy\n\n{MAP}",
        "full.md": f"<!-- fit: page -->\n# Full\n\n{MAP}\n" + "A line.\n\n" * LINES,
        "gap.md": "# Gap\n\n" + "A line.\n\n" * 13 + f"```map\nnorth: none\nplan: |\n{TALL}```",
        "dicepress.yaml": SETTINGS,
    }
    return Project(tmp_path_factory.mktemp("sizes")).write(files).build()


def links_on(path, page):
    """The left edge of each, in millimetres, by where it leads."""
    with pikepdf.open(path) as pdf:
        return {str(link.Dest): float(link.Rect[0]) / MM for link in pdf.pages[page].Annots}


def test_a_map_grows_unless_its_page_is_full(built):
    roomy = links_on(built.output / "book.pdf", 0)
    assert roomy["east"] - roomy["west"] == pytest.approx(3 * 14, abs=1)
    full = links_on(built.output / "book.pdf", 1)
    assert full["east-2"] - full["west-2"] == pytest.approx(3 * 9, abs=1)
    assert "Trap" in built.pages()[1]


def test_a_map_shrinks_rather_than_leave_a_gap(built):
    assert len(built.pages()) == 3


def test_a_handouts_map_grows_too(built):
    text = built.pdf("sheet")[0].get_textpage()
    west, east = (text.get_charbox(text.get_text_range().rindex(label))[0] for label in "12")
    assert (east - west) / MM == pytest.approx(3 * 14, abs=1)


def test_a_key_leads_back_to_its_map(built):
    assert "map-in-roomy" in links_on(built.output / "book.pdf", 0)
