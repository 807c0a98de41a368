"""Articles before references, initials, and the direction of the text."""

import pytest
from conftest import words_of

from dicepress.formats.cards.html import _initial
from dicepress.prose.articles import without_second_article
from dicepress.theme.css import expanded, parsed_css


@pytest.mark.parametrize(
    ("before", "title", "lang", "printed"),
    [
        ("The ", "The Miller", "en", "Miller"),
        ("Ask a ", "The Miller", "en", "Miller"),
        ("with their ", "An Old Key", "en-GB", "Old Key"),
        ("the old ", "The Miller", "en", "Miller"),
        ("Ask ", "The Miller", "en", "The Miller"),
        ("Bathe ", "The Miller", "en", "The Miller"),
        ("Read the rules in ", "The Road", "en", "The Road"),
        ("the end. ", "The Road", "en", "The Road"),
        ("the ", "Theatre Royal", "en", "Theatre Royal"),
        ("the ", "A", "en", "A"),
        ("Frag den ", "Der Müller", "de", "Müller"),
        ("près de l’", "L'Abbaye", "fr", "Abbaye"),
    ],
)
def test_a_title_drops_its_article_after_another(before, title, lang, printed):
    assert without_second_article(title, before, lang, may_follow_adjective=True) == printed


def test_a_reference_sees_the_article_through_emphasis(project):
    page = project({"a.md": "The **[[miller]]** sleeps. See [[miller]].", "miller.md": "# The Miller"}).site()
    assert (page.count(">Miller</a>"), page.count(">The Miller</a>")) == (1, 1)


def test_a_right_to_left_language_is_set_from_the_right(project):
    settings = "lang: he\npublications:\n  book: {format: booklet, cover: false, toc: false}"
    page = project({"a.md": "# T\n\nWord", "dicepress.yaml": settings}).build().pdf()[0]
    assert next(x for word, x, _ in words_of(page) if word == "Word") > page.get_width() * 0.8


def test_a_header_has_a_bar_only_if_the_author_colours_it(project):
    game = project({"a.md": "x", "dicepress.yaml": "publications:\n  site: {format: site}"})

    def has_bar():
        return any("--th-ground: var(" in path.read_text() for path in game.build().output.rglob("*.css"))

    assert not has_bar()
    game.write({"styles/mine.css": ":root { --head-ground: navy }"})
    assert has_bar()


def test_css_is_parsed_and_keeps_its_line_numbers():
    text = '@import\n"a.css";\n/* url(no.png)\n*/ p { content: "url(no.png)"; x: URL( b.png ) }'
    text += "\n:root { --a: var(--b, red) }"
    parsed = parsed_css(text)
    assert [(address.url, address.line) for address in parsed.addresses] == [("a.css", 2), ("b.png", 4)]
    assert parsed.text(lambda _: "").splitlines()[4].startswith(":root")
    assert expanded(parsed.properties["a"], parsed.properties) == "red"


@pytest.mark.parametrize(
    ("title", "lang", "initial"),
    [("Eine Mühle", "de", "M"), ("L’épée", "fr", "É"), ("Ice Wall", "en", "I"), ("2d6 Wolves", "en", "W")],
)
def test_a_cards_initial_is_not_that_of_its_article(title, lang, initial):
    assert _initial(title, lang) == initial
