"""Marked terms, and the order of the index."""

import random
import re

import pytest

from dicepress.manuscript.alphabets import alphabet_of
from dicepress.manuscript.manuscript import Line, Place
from dicepress.pipeline.workspace import Workspace
from dicepress.prose.index_terms import Term, terms_in
from dicepress.prose.tree import plain_text


def book(project, text, audience="players"):
    settings = f"publications: {{book: {{format: booklet, audience: {audience}, toc: false}}}}"
    return project({"a.md": f"# Fen\n\n{text}\n", "dicepress.yaml": settings})


def manuscript_of(game):
    return Workspace(game.root).revision().jobs[0].manuscript


def terms_of(game):
    return [line.title for _, lines in manuscript_of(game).index for line in lines]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- index: eels -->\nWet.",
        "<!-- index: eels -->\n## Weir",
        "## Weir <!-- index: eels -->",
        "<!-- index: eels -->\n<!-- index: Eels -->\n- Wet",
        "- <!-- index: eels --> Wet",
        "- **Wet <!-- INDEX : eels; -->** and cold",
        "<!-- keep, index: eels -->\n| d2 | A |\n|-|-|\n| 1 | x |\n| 2 | y |",
        "| d2 | A |\n|-|-|\n| 1 | <!-- index: eels --> x |\n| 2 | y |",
        "`icon(hood)` <!-- index: eels -->",
        "Wet.[^1]\n\n[^1]: Very <!-- index:\n    eels -->",
    ],
)
def test_a_term_can_be_marked_anywhere(project, text):
    game = book(project, text)
    assert terms_of(game).count("eels") == 1 and game.found() == []


@pytest.mark.parametrize(
    "text",
    [
        "> [!referee]\n> Wet <!-- index: eels -->",
        "<!-- index: eels -->\n> [!referee]\n> Wet",
        "<!-- index: eels -->\n## Weir (GM only)\n\nWet",
        "## Weir (GM only) <!-- index: eels -->\n\nWet",
        "## Weir (referee) <!-- index: eels -->\n\nWet",
        "## GM only <!-- index: eels -->\n\nWet",
        "GM only <!-- index: fish -->\n\nWet <!-- index: eels -->",
        "> [!note] Referee <!-- index: eels -->\n> Wet",
        "> [!note] Weir (GM) <!-- index: eels -->\n> Wet",
        "| A |\n|-|\n| <!-- index: eels --> Secret: Wet |",
        "Wet (GM only) <!-- index: eels -->",
        "## Weir {.secret} <!-- index: eels -->\n\nWet",
        "## Weir (GM only)\n\n<!-- index: Fen > eels; eels, see Fen -->\nWet",
        "| d2 | A | Audience |\n|-|-|-|\n| 1 | x <!-- index: eels --> | referee |\n| 2 | y | |",
        "| A | Audience |\n|-|-|\n| Wet | referee <!-- index: fish --> |\n| x <!-- index: eels --> | referee |",
        "| A | B (GM only) |\n|-|-|\n| x | Wet <!-- index: eels --> |",
    ],
)
def test_players_get_no_term_from_a_secret(project, text):
    manuscript = manuscript_of(book(project, text))
    assert "eels" not in repr(manuscript.index) and "Wet" not in plain_text(
        manuscript.chapters[0].articles[0].body
    )
    assert "eels" in terms_of(book(project, text, "referee"))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("You die <!-- index: death -->, sadly.", "You die, sadly."),
        ("You <!-- index: death -->die.", "You die."),
        ("You <!-- index: a --> <!-- index: b -->*die* <!-- index: death -->", "You die"),
    ],
)
def test_a_mark_leaves_the_words_as_they_were(project, written, printed):
    assert plain_text(manuscript_of(book(project, written)).chapters[0].articles[0].body) == printed


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("<!-- indx: eels -->\nWet.", "stray-directive"),
        ("Wet <!-- idnex: eels -->.", "stray-directive"),
        ("Wet <!-- index eels -->.", "ignored-layout"),
        ("Wet <!-- index: a > b > c -->.", "ignored-layout"),
        ("Wet <!-- index: eels, see fish -->.", "not-in-publication"),
        ("| d2 | A |\n|-|-|\n| 1 <!-- index: eels --> | x |\n| 2 | y |", "ignored-layout"),
    ],
)
def test_a_slip_is_reported(project, text, code):
    revision = Workspace(book(project, text).root).revision()
    assert revision.jobs[0].manuscript.index
    assert [found.code for found in revision.jobs[0].report.diagnostics] == [code]


def test_terms_are_read_back_as_they_were_written():
    chance, names = random.Random(1), ["hit points", "hand, left", "Öl", "d6", "things you see"]
    for _ in range(200):
        terms = [Term(chance.choice(names), *chance.choices(["", *names], k=2)) for _ in range(3)]
        written = (
            (f"{one.under} >  " if one.under else "") + one.name + (f", see {one.see}" if one.see else "")
            for one in terms
        )
        assert terms_in(" ;".join(written)) == terms


def test_each_page_is_given_once_and_runs_are_joined():
    pages = [9, 2, 4, 3, 2, 7]
    line = Line("eels", "", places=[Place(f"#{number}", "") for number in range(len(pages))])
    page_of = {str(number): (page, 0) for number, page in enumerate(pages)}
    found = [(page_of[place.href[1:]][0], place.ends_run) for place in line.by_page(page_of).places]
    assert found == [(2, False), (4, True), (7, False), (9, False)]


def test_a_booklet_prints_their_pages(project):
    text = "<!-- index: HP, see eels; eels > big -->\nA <!-- index: eels --> b <!-- index: eels -->"
    text += (
        "\n\n<!-- page -->\n\n## Eels\n\nC\n\n<!-- page -->\n\nD\n\n<!-- page -->\n\nE <!-- index: eels -->"
    )
    index = re.sub(r"\s+", "", book(project, text).build().pages()[-1])
    assert "Eels2–3,5big2" in index and "HP,seeEels" in index


@pytest.mark.parametrize(
    ("lang", "in_order", "initials"),
    [
        ("en", "2 Keys|10 Keys|Æther|Éclair|ice wall|iceberg|Øre|oz", "0–9 A E I O"),
        ("sv-SE", "ax|zon|år|ägg|öl", "A Z Å Ä Ö"),
        ("de", "Ähre|Axt|Maße|Mast|Öl|Ork", "A M O"),
        ("es", "nube|Ñandú|ogro", "N Ñ O"),
        ("cs", "cukr|čaj|hůl|chata|ibis", "C Č H Ch I"),
        ("pl", "luk|łata|zły|źle|żar", "L Ł Z Ź Ż"),
        ("tr", "Işık|İblis|iz|su|şal", "I İ S Ş"),
        ("ru", "еда|ёж|ель|ищи|йод", "Е И Й"),
        ("el", "άλογο|Αυγή|ήλιος|ώρα", "Α Η Ω"),
    ],
)
def test_the_order_is_that_of_the_language(lang, in_order, initials):
    alphabet, words = alphabet_of(lang), in_order.split("|")
    assert sorted(set(words), key=alphabet.order) == words
    assert list(dict.fromkeys(map(alphabet.initial, words))) == initials.split()


@pytest.mark.parametrize(
    ("lang", "title", "filed"),
    [
        ("de", "Der Turm", "T Turm"),
        ("de-CH", "3. Die „Mühle“", "M „Mühle“"),
        ("de", "A Capella", "A A Capella"),
        ("de", "Dietrich", "D Dietrich"),
        ("en", "Die Hard", "D Die Hard"),
        ("en", "THE TOWER", "T TOWER"),
        ("en", "A", "A A"),
        ("en", "A & B", "A A & B"),
        ("fr", "L'épée", "E épée"),
        ("fr", "L’Abbaye", "A Abbaye"),
        ("nl", "'t Veen", "V Veen"),
        ("pl", "A potem", "A A potem"),
    ],
)
def test_the_index_ignores_the_articles_of_its_own_language(project, lang, title, filed):
    settings = f"lang: {lang}\npublications: {{book: {{format: booklet}}}}"
    game = project({"a.md": f"# {title}\n\nNass.", "dicepress.yaml": settings})
    ((initial, (line,)),) = manuscript_of(game).index
    assert f"{initial} {line.title}" == filed


def test_aliases_marked_terms_and_pointers_lose_their_articles_too(project):
    text = "---\naliases: [Die Warte]\n---\n# Der Turm\n\nHoch. <!-- index: der Turm; Burg, see Der Turm -->"
    game = project({"a.md": text, "dicepress.yaml": "lang: de\npublications: {book: {format: booklet}}"})
    assert terms_of(game) == ["Burg", "Turm", "Warte"] and game.found() == []


def test_a_chapter_sorted_by_title_has_the_order_of_the_index(project):
    beasts = "kind: beast\nentries: [{title: Ödla}, {title: Den vita}, {title: Zebra}, {title: Orm}]"
    settings = "lang: sv\npublications: {book: {format: booklet, contents: [{kind: beast, sort: title}]}}"
    (chapter,) = manuscript_of(project({"a.yaml": beasts, "dicepress.yaml": settings})).chapters
    assert [plain_text([one.heading]) for one in chapter.articles] == ["Orm", "Den vita", "Zebra", "Ödla"]
