"""Quote marks, spaces, decimal marks and per cent signs follow `lang`. Here ~ is a no-break space, and ^ a thin one."""

import json
import re
import zipfile
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.prose.numbers import stated_number
from dicepress.prose.typography import ENGLISH, language_of


def seen(text):
    return text.replace("\u00a0", "~").replace("\u202f", "^")


@pytest.mark.parametrize(
    ("lang", "typed", "set_as"),
    [
        ("de", '''"Sie rief 'Halt!' und geht's an."''', "„Sie rief ‚Halt!‘ und geht’s an.“"),
        (
            "de",
            "Gib mir 'ne Axt, Hans' Axt von '68, 'so' eine",
            "Gib mir ’ne Axt, Hans’ Axt von ’68, ‚so‘ eine",
        ),
        (
            "de",
            """"Ein 10" Rohr", "6'2" groß", "Raum 10", 5' weit""",
            "„Ein 10″ Rohr“, „6′2″ groß“, „Raum 10“, 5′ weit",
        ),
        ("de", '“so” „a "b" c“ »d« "e"', "“so” „a ‚b‘ c“ »d« „e“"),
        ("de", "50% 3,5 % 50%ig W100% 1.5", "50~% 3,5~% 50%ig W100% 1.5"),
        ("de-CH", """"1'000 'Rappen'" 5%""", "«1’000 ‹Rappen›» 5%"),
        ("DE-at-1996", '"so"', "„so“"),
        ("fr", '''Il dit : "Quoi?! L'eau; 'oui'"''', "Il dit~: «~Quoi^?! L’eau^; “oui”~»"),
        ("fr", """l'"épée", " là ", « oui », «non»""", "l’«~épée~», «~là~», «~oui~», «non»"),
        ("fr", "à 12:30 (?) :) http://x.fr/?a=1", "à 12:30 (?) :) http://x.fr/?a=1"),
        ("fr-CA", '"Quoi? Lui: non"', "«~Quoi? Lui~: non~»"),
        ("ru", '"Дом "Ромашка""', "«Дом „Ромашка“»"),
        ("nl", "'s avonds zei hij 'ja'", "’s avonds zei hij ‘ja’"),
        ("pt-BR", '"a"', "“a”"),
        ("pt-PT", '"a"', "«a»"),
        ("zh-TW", """他說"走'吧'"了""", "他說「走『吧』」了"),
    ],
)
def test_marks_follow_the_language(lang, typed, set_as):
    assert seen(language_of(lang).typeset(typed)) == set_as


@pytest.mark.parametrize("lang", ["en-GB", "en-ZA", "EN", "qqq-XY"])
def test_every_english_and_an_unknown_language_are_set_as_english(lang):
    assert language_of(lang) is ENGLISH


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(["de", "fr", "fr-CH", "ja"]), st.text("ab1 \n'\"«»„“?:%(語", max_size=14))
def test_no_letter_or_mark_is_lost_or_left_straight(lang, typed):
    set_as = language_of(lang).typeset(typed)
    marks = "['\"«»‹›„“”‚‘’′″「」『』]"
    assert re.sub(marks, "|", "".join(set_as.split())) == re.sub(marks, "|", "".join(typed.split()))
    assert not re.search("['\"]", set_as)


@pytest.mark.parametrize(
    ("lang", "english", "own"),
    [
        ("de", "<0.1%", "<0,1~%"),
        ("de", "1.5, 2", "1,5; 2"),
        ("de-CH", "16.7%", "16.7%"),
        ("tr", "16.7%", "%16,7"),
    ],
)
def test_numerals_follow_the_language(lang, english, own):
    assert seen(language_of(lang).numeral(english)) == own


@pytest.mark.parametrize(
    ("lang", "words", "true", "false"),
    [
        ("de", "16,7 %", "1/6", "0.17"),
        ("de", "3,5", "3.5", "35"),
        ("de", "3.5", "3.5", "35"),
        ("de", "1,200", "1.2", "1200"),
        ("de", "1.200", "1200", "1.2"),
        ("de", "0.125", "1/8", "125"),
        ("de", "mindestens 10 Prozent", "1/2", "0.099"),
        ("de-CH", "1’200.5", "1200.5", "1.2"),
        ("fr", "1 200,5", "1200.5", "200.5"),
        ("fr", "1 chance sur 6", "1/6", "1/5"),
        ("fr", "plus de 50 %", "0.6", "1/2"),
        ("es", "no más de 3", "2", "4"),
        ("ru", "менее 17 процентов", "0.1", "0.17"),
        ("ja", "1,200", "1200", "1.2"),
    ],
)
def test_a_claim_is_read_in_its_language(lang, words, true, false):
    stated = stated_number(words, language_of(lang))
    assert stated.holds(Fraction(true)) and not stated.holds(Fraction(false))


def test_a_false_claim_is_told_what_to_write_in_its_language(project):
    text = '[16,7 %](# "odds(d6 == 1)") und [4,5](# "mean(d6)")'
    found = project({"dicepress.yaml": "lang: de", "a.md": text}).only()
    assert (found["code"], found["hint"]) == ("false-claim", "write 3,5, or change the rule")


MILL = {
    "dicepress.yaml": """
        title: Die "Mühle"
        lang: de
        include: [fr]
        publications:
          site: {format: site, audience: players, contents: [a, {publication: livre}]}
          vtt: {format: foundry, audience: players}
        """,
    "a.md": """
        # Die "alte" Mühle

        "Geh 'ins *alte* Haus'", `"x"`, `odds(d6 == 1)`, `value(percent(1/6, 1))`, [[#Der „Fund“]].

        > [!referee]
        > "Zanthrel" wohnt hier.

        ## Der "Fund"

        <!-- odds -->
        | W6 | Fund |
        |---|---|
        | 1 | "Mehl" für `mean(d6)` oder d6-1 |
        | 2-6 | Nichts |

        ```odds
        show: d2 / 2
        ```
        """,
    "fr/dicepress.yaml": "lang: fr\npublications: {livre: {format: epub, audience: players, contents: [b]}}",
    "fr/b.md": """
        # Qui va là?

        "Moi!" dit l'*ogre*: [3,5](# "mean(d6)") à <https://x.fr/?a> ?

        ## Et lui?
        """,
    "fr/half.yaml": "kind: procedure\ntitle: Half\nsteps: {half: d1 / 2, share: 'percent(1/6, 1)'}",
}


def test_each_included_project_has_its_own_marks_on_the_site_and_in_exports(project):
    mill = project(MILL)
    text = seen(re.sub("<[^>]*>", "", mill.site("--only", "vtt")))
    assert "„Geh ‚ins alte Haus‘“, &#34;x&#34;, 17~%, 16,7~%, Der „Fund“." in text
    assert "83~%" in text and "0,5" in text and "50~%" in text and "Zanthrel" not in text
    assert "«~Moi^!~» dit l’ogre~: 3,5 à https://x.fr/?a^?" in text
    index = seen((mill.output / "site" / "a-z.html").read_text("utf-8"))
    assert ">„Fund“<" in index and "Et lui^?" in index and "&#34;" not in index
    table = json.loads((mill.output / "vtt" / "der-fund.json").read_bytes())
    assert table["name"] == "Der „Fund“"
    assert table["results"][0]["description"] == "„Mehl“ für 3,5 oder [[/r 1d6 - 1]]{d6-1}"


def test_an_included_chapter_is_hyphenated_in_its_own_language(project):
    settings = """
        include: [fr]
        publications:
          book: {format: booklet, contents: [a, {publication: livre}]}
          e: {format: epub, contents: [a, {publication: livre}]}
        """
    french = {"fr/dicepress.yaml": MILL["fr/dicepress.yaml"], "fr/b.md": "# Deux\n\nOui."}
    game = project({"dicepress.yaml": settings, "a.md": '# One\n\nSee "<https://example.org>".', **french})
    page = (game.build("--only", "book", "--only", "e").output / "book.html").read_text("utf-8")
    assert re.findall(r'<section class="chapter[^>]*?( lang="\w+"|>)', page) == [">", ' lang="fr"']
    assert "“https://example.org”" in re.sub("<[^>]*>", "", page)
    with zipfile.ZipFile(game.output / "e.epub") as book:
        assert sum(b'xml:lang="fr"' in book.read(name) for name in book.namelist()) == 1
