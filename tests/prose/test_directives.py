"""A layout request is put on its block, or reported."""

import pytest
from test_word_accounting import read

from dicepress.prose import tree

PICTURE = "![[a.png]]"


@pytest.mark.parametrize(
    ("comment", "marks"),
    [
        ("right, wrap, Width: 45MM", {"right": "", "wrap": "", "width": "45mm"}),
        ("credit: Lee, Ann, Jr., top, bleed", {"credit": "Lee, Ann, Jr.", "top": "", "bleed": ""}),
        ("wide keep", {"wide": "", "keep": ""}),
        ("full page, height 50%", {"full-page": "", "height": "50%"}),
        ("keep this for later", {}),
        ("TODO: redraw, wide", {}),
    ],
)
def test_words_are_joined_with_commas(comment, marks):
    (figure,), found = read(f"<!-- {comment} -->\n{PICTURE}")
    assert (figure.marks.written, found) == (marks, [])


@pytest.mark.parametrize(
    "text",
    ["![[a.png|45mm]]", "![a|45mm](a.png)", "![a](a.png){width=45mm}", f"<!-- width: 45mm -->\n{PICTURE}"],
)
def test_a_width_is_the_same_however_it_is_written(text):
    (figure,), _ = read(text)
    assert (figure.marks.written, figure.image.width) == ({"width": "45mm"}, "45mm")


def test_a_heading_keeps_what_is_for_it_and_passes_on_the_rest():
    (verso, heading, figure), found = read(f"<!-- verso, fit: Spread, key: a, keep, top -->\n## A\n{PICTURE}")
    assert (verso.kind, heading.marks.written) == ("verso", {"fit": "spread", "key": "a", "keep": ""})
    assert (figure.marks.written, heading.span_of("fit").text, found) == (
        {"keep": "", "top": ""},
        "Spread",
        [],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<!-- top -->\nWords", "'top' does nothing to a paragraph"),
        ("<!-- fit: page -->\nWords", "'fit' does nothing to a paragraph"),
        ("<!-- fit: chapter -->\n# A", "'fit' cannot be 'chapter'"),
        (f"<!-- width: 120% -->\n{PICTURE}", "'width' cannot be '120%'"),
        ("![[a.png|4ft]]", "'4ft' is not a size"),
        (f"<!-- top, foot -->\n{PICTURE}", "'foot' contradicts 'top'"),
        ("<!-- width: 1in -->\n![[a.png|2in]]", "'width: 2in' contradicts 'width: 1in'"),
        (f"<!-- wrap -->\n{PICTURE}", "'wrap' does nothing without 'left' or 'right'"),
        ("## Crypt <!-- key: a -->", "this comment does nothing in the middle of a text"),
        ("`slots(gear, 41)`", "slots() cannot have 41, so it is printed as code"),
    ],
)
def test_a_request_that_cannot_be_obeyed_is_reported(text, message):
    assert [(one.code, one.message) for one in read(text)[1]] == [("ignored-layout", message)]


def test_calls_in_backticks():
    (paragraph,), _ = read("`icon(sword)` `stats(salt monk)` `exits()` `slots(gear, 10)` `icon()`")
    icon, stats, exits, slots, code = paragraph.children[::2]
    assert (icon.name, stats.reference.name, exits.span.column) == ("sword", "salt monk", 35)
    assert (slots.shape, slots.lines, type(code)) == ("slots", 10, tree.Code)
