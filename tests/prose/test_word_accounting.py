"""Each word of a file reaches the tree, is syntax or a comment, or gets a diagnostic."""

import itertools
import pickle
import random
import re
from dataclasses import FrozenInstanceError

import pytest

from dicepress.diagnostics import Report, SourceFile
from dicepress.prose import tree
from dicepress.prose.parsed import parse
from dicepress.prose.tree import plain_text, walk


def read(text, **options):
    parsed, report = parse(SourceFile("a.md", text), **options), Report()
    parsed.report_to(report)
    return parsed.blocks, report.diagnostics


def words_in(blocks, secrets=True):
    """All that the tree holds which a page can print."""
    fields = ("text", "alt", "caption", "source", "name", "url", "expression", "kind")
    return " ".join(
        node if isinstance(node, str) else " ".join(getattr(node, name, "") for name in fields)
        for node in walk(blocks, secrets)
    )


# In these, W is a word to print, S a secret word, C a comment's word, N a label, and P any phrase.
PHRASES = [
    *("W", "W W", "*W*", "**W _W_**", "`W`"),
    *("~~W~~ ==W==", "[W](https://example.org)", "[W](W.md)", "[[W]]", "[[W\\|W]]"),
    *("![W](W.png)", "![W](W.md)", "[W] [W]", "[W](W W)", "<a W>"),
    *("<small W>", "<W>", "<b>W</b>", "d%% W d%%", "W %%C%% W"),
    *("W <!-- C -->", "W^[W]", "W {W=W}", "[W]{.smallcaps}", "W^W^"),
    *("$W \\times W$", "\\*W\\*", "W &amp; W", "W<br>W", "<span title='a > b'>W</span>"),
    *("`icon(W)`", "`field(W)`", "`dice: [[W]]`", "W {{ W }}", "https://example.org/W_(W)"),
]
BLOCKS = [
    *("P", "P\nP", "P P", "# P", "## P {#N}", "P\n---", "P ^N", "P\n{: .N }", "***", "\\newpage"),
    *("- P\n- P", "1. P\n   - P", "- [x] P", "> P\nP", "> [!note] P\n> P", "> [!tip|wide]-\n> P"),
    *(
        "```\nW\n```",
        "W\n\n    W",
        "```ad-note\ntitle: W\nP\n```",
        '!!! note "W"\n    P',
        "!!! tip W W\n    P",
    ),
    *("::: aside W\nP\n:::", "::: {.columns}\nP\n:::", "W\n: P\n: P", "[W]: W/W", "[W]: W W"),
    *(
        "| P | W |\n|---|---|\n| W | P |",
        "| W | W |\n|---|---|---|\n| P | W | W |",
        "| W | <p>W</p><p>W</p> |",
    ),
    *("P[^N]\n\n[^N]: P", "P[^1]\n\n[^1]: P", "[^N]: W", "[W][N]\n\n[N]:\n  https://example.org", "![[W]]"),
    *(
        "<!-- C -->",
        "<!--\nC\n\nC\n-->",
        "%%\nC\n%%",
        "W %% C\n\n- C %% W",
        "<!-- wide -->\nP",
        "<!-- page --> P",
    ),
    *("<div>\n\nP\n\n</div>", '<div title="a > b">P</div> P', "<pre>\nW\n\n W\n</pre>", "<p>P<p>P</p>"),
    *("<ul><li>P<ol><li>W</ol>W<li>W</ul>", "<dl><dt>W<dd>P</dl>", "<script>W</script>", "<h2>P</h2>"),
    *("<table><caption>W</caption><tr><th>W<tr><td>P<ul><li>W</ul></table>", "{{note\nP\n}}"),
    "<details><summary>W</summary>\n\nP\n\n</details>",
    *("> [!referee]\n> S\n>\n> - S", "> [!gm] S\nS", "W [!secret] S", "## S [!gm]\nS", "- [!dm] S\n- W"),
    *(
        "::: secret\nS\n\nS\n:::",
        "!!! gm\n    S",
        '<section class="secret">\n\nS\n\n</section>',
        "{{gm\nS\n}}",
    ),
    *("| W | W |\n|-|-|\n| W | W [!gm] S |", "W <span class='gm'>S</span>", "<!-- gm -->\nS\n<!-- /gm -->"),
    *("W[^N]\n\n[^N]: [!referee] S", "**GM only:** S", "```spoiler\nS\n```"),
]
CONTAINERS = [("", ""), ("", ""), ("", ""), ("> ", "> "), ("- ", "  "), ("> [!note]\n> 1. ", ">    ")]


def mixture(seed):
    chance, numbers = random.Random(seed), itertools.count()
    parts = []
    for _ in range(chance.randint(1, 6)):
        block = re.sub(r"\bP\b", lambda _: chance.choice(PHRASES), chance.choice(BLOCKS))
        block = re.sub(r"\bN\b", f"n{next(numbers)}", block)
        block = re.sub(r"(?<![A-Za-z])[WSC](?![A-Za-z])", lambda m: f"{m[0].lower()}{next(numbers)}x", block)
        first, rest = chance.choice(CONTAINERS)
        parts += [first + block.replace("\n", f"\n{rest}"), chance.choice(["\n", "\n\n", "\n\n"])]
    return "".join(parts)


def faults_in(text):
    blocks, found = read(text)
    printed, public = words_in(blocks), words_in(blocks, secrets=False)
    excused = [one.span for one in found if one.code in ("unused-footnote", "unsupported-html")]
    for word in re.finditer(r"[wsc]\d+x", text):
        is_excused = any(span.start <= word.start() < span.end for span in excused)
        if word[0][0] != "c" and word[0] not in printed and not is_excused:
            yield f"lost {word[0]}"
        if word[0][0] == "s" and word[0] in public:
            yield f"leaked {word[0]}"


def test_no_mixture_of_constructs_loses_a_word_or_leaks_a_secret():
    for seed in range(1000):
        assert not list(faults_in(mixture(seed))), mixture(seed)


@pytest.mark.parametrize(
    "text",
    [
        "[Fire]: 1d6/round",
        "[Weight]: 1.5",
        "Roll d%% for loot, then 2d%% for weather.",
        "Give <a weapon>, <small item> and <b or c> to <name of patron>.",
        "<table of loot> goes here",
        "Area is level ^2",
        "Deals [dice](min 1) damage, or 2*(1d6+1)*10.",
        "Costs $5 or $10 &notit;",
    ],
)
def test_prints_as_it_is_written(text):
    blocks, found = read(text)
    assert (plain_text(blocks), found) == (text, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("## Goblin {hp=3}", "Goblin {hp=3}"),
        ("Take [sword] [wiki].\n\n[wiki]: https://example.org", "Take [sword] wiki."),
        ("[The map][m]\n\n[m]:\n  https://example.org", "The map"),
        ("## Credits{.small}\n\nA [loud]{.smallcaps} word", "Credits A loud word"),
        ("| A | B |\n|-|-|\n| x | <p>cold</p><p>iron</p> |", "A B x cold iron"),
        ('<div title="a > b">Rain</div>', "Rain"),
        ("Rain %% not\n\n- this\n%% falls", "Rain falls"),
        ("`dice: 1d4+1[[Loot^loot]]`, `dice: [[Names^n]]|Elf|noform`", "1d4+1 × ^loot, ^n (Elf)"),
    ],
)
def test_markup_goes_and_its_words_stay(text, words):
    blocks, found = read(text)
    assert (plain_text(blocks), found) == (words, [])


@pytest.mark.parametrize(
    "text",
    ["$2d6 \\times 10$", "\\begin{x}", "`dice: #npc|link`", "| a | b |\n| c | d |", "+---+---+\n| a | b |"],
)
def test_what_cannot_be_read_is_printed_with_one_warning(text):
    blocks, found = read(f"{text}\n\n{text}")
    assert ([one.code for one in found], len(blocks)) == (["unsupported-markup"], 2)


def test_a_footnote_leaves_comments_working_and_a_repeated_label_keeps_both_notes():
    blocks, found = read("Rain[^1]\n\n[^1]: First.\n\n<!-- page -->\n\nSnow[^1]\n\n[^1]: Second.")
    notes = [plain_text(node.blocks) for node in walk(blocks) if isinstance(node, tree.Footnote)]
    assert (notes, blocks[1].kind, found) == (["First.", "Second."], "page", [])


def test_words_beside_a_fence_are_reported():
    assert [(one.code, one.span.line) for one in read("\n```Roll for loot\nd6\n```")[1]] == [
        ("unsupported-markup", 2)
    ]


def test_html_keeps_its_shape():
    (pre, outer), _ = read('<pre>\n# @ #\n\n#  &lt;\n</pre>\n\n<ol start="5"><li>a<ul><li>b</ul><li>c</ol>')
    assert pre.text == "# @ #\n\n#  <"
    assert [(item.number, len(item.blocks)) for item in outer.items] == [(5, 2), (6, 1)]


def test_pandocs_markup_is_read():
    (box, page, term, meaning), found = read(
        "::: sidebar\nAside\n:::\n\n\\newpage\n\nTorch\n: The 2^nd^ hour"
    )
    assert (box.kind, page.kind, found) == ("sidebar", "page", [])
    assert (term.children[0].tag, meaning.children[1].tag) == ("strong", "sup")


def test_any_named_anchor_is_an_id():
    blocks, _ = read('Pool {#pool}\n----\n\nCold\nwater <a name="ice"></a>\n\nA [well]{#well}')
    assert [block.id for block in blocks] == ["pool", "ice", "well"]
    assert plain_text(blocks) == "Pool Cold water A well"


def test_a_table_survives_a_miscounted_line_of_dashes():
    (grid,), found = read("| Level | Feature |\n|:-:|:--|:-:|\n| 1st | Track |")
    assert (grid.aligns, plain_text(grid.rows[0]), found) == (["center", "left"], "1st Track", [])


def test_an_address_keeps_its_brackets():
    ((paragraph,), _) = read("(Read https://example.org/Troll_(folklore).)")
    assert paragraph.children[1].url == "https://example.org/Troll_(folklore)"


def test_the_image_of_a_note_embeds_it():
    (embed,), _ = read("![](My%20Menu.md#Pies)")
    assert (embed.reference.name, embed.reference.section) == ("My Menu.md", "Pies")


@pytest.mark.parametrize(("line_breaks", "count"), [(True, 3), (False, 2)])
def test_new_lines_are_breaks_only_on_request(line_breaks, count):
    blocks, _ = read("**Home** Deep\n**Wants** Coal  \nRain<br>\nSnow", line_breaks=line_breaks)
    assert sum(getattr(node, "tag", "") == "br" for node in walk(blocks)) == count


@pytest.mark.parametrize(("length", "codes"), [(50_000, []), (50_006, ["limit-exceeded"])])
def test_a_paragraph_of_plain_words_has_the_stated_limit(length, codes):
    assert [one.code for one in read(("words " * 9000)[: length - 1] + ".")[1]] == codes


def test_a_parsed_file_is_frozen_and_can_be_stored_with_its_diagnostics():
    text = "<!-- allow: unclear-secret -->\n> [!gm]\n> a\n\n| x |\n|-|\n| y | z |"
    parsed, report = pickle.loads(pickle.dumps(parse(SourceFile("a.md", text)))), Report()
    parsed.report_to(report)
    assert [one.code for one in report.diagnostics] == ["extra-cells"]
    grid = parsed.blocks[1]
    with pytest.raises(FrozenInstanceError):
        grid.id = "x"
    with pytest.raises(TypeError):
        grid.rows[0].pop()
