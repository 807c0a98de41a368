"""The dialect, against markdown-it-py, and the constructs that are ours."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dicepress.diagnostics import Report, SourceFile
from dicepress.prose import tree
from dicepress.prose.blocks.rules import parse_markdown
from dicepress.prose.typography import Typesetter

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def parse(text):
    return parse_markdown(text, SourceFile("a.md", text).whole, Report())


def as_html(nodes, tight=False):
    return "".join(one_as_html(node, tight) for node in nodes)


def one_as_html(node, tight):
    match node:
        case str():
            return html.escape(node, quote=False)
        case tree.Styled(tag="br"):
            return "<br>"
        case tree.Styled():
            return f"<{node.tag}>{as_html(node.children)}</{node.tag}>"
        case tree.Code():
            return f"<code>{as_html([node.text])}</code>"
        case tree.Link():
            return f'<a href="{node.url}">{as_html(node.children)}</a>'
        case tree.Paragraph():
            return as_html(node.children) if tight else f"<p>{as_html(node.children)}</p>"
        case tree.Heading():
            return f"<h{node.level}>{as_html(node.children)}</h{node.level}>"
        case tree.ItemList(items=[first, *_]):
            tag = "ul" if first.number is None else "ol"
            start = f' start="{first.number}"' if first.number not in (None, 1) else ""
            items = "".join(f"<li>{as_html(item.blocks, node.tight)}</li>" for item in node.items)
            return f"<{tag}{start}>{items}</{tag}>"
        case tree.Quote():
            return f"<blockquote>{as_html(node.blocks)}</blockquote>"
        case tree.Listing():
            return f"<pre><code>{as_html([node.text])}</code></pre>"
        case tree.Grid():
            rows = [("th", node.header), *(("td", row) for row in node.rows)]
            cells = ("".join(f"<{tag}>{as_html(cell.children)}</{tag}>" for cell in row) for tag, row in rows)
            return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"
    return "<hr>"


def normal(markup):
    markup = re.sub(r' (style|class|title)="[^"]*"| /(?=>)|</?t(head|body)>', "", markup).replace(
        "&quot;", '"'
    )
    markup = re.sub(r"<(/?)s>", r"<\1del>", markup)
    return re.sub(
        r" ?(</?(?:p|li|ul|ol|h\d|blockquote|pre|table|t[rhd]|hr|br)\b[^>]*>|</code></pre>) ?",
        r"\1",
        " ".join(markup.split()),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Roll:\n| d6 | Omen |\n|---|---|\n| 1 | Crows |",
        "d6 | Omen\n--|:-:\n1 | a \\| b\n2",
        "Gear:\n- rope\n- pole",
        "- a\n  - b\n    - c\n- d",
        "- a\n\t- b",
        "1. a\n   - b\n2. c",
        "3) three\n4) four",
        "- a\n\n- b\n\n  more",
        "- a\n* b\n\n1. c",
        "It was\n1984. A year.",
        "- lazy\nline\n> and\nquote",
        "> a\n>\n> - b\n\n> c",
        "1. a\n\n   ```\n   code\n\n   more\n   ```\n2. b",
        "#hashtag\n# Title #\n## C#",
        "Title\n=====\nSub\n---\n\n---\n* * *",
        "    code\n\n~~~yaml\na: <b>\n~~~",
        "snake_case_name, 2 * 3 * 4, **a *b* c**, *a **b***, ~~gone~~",
        "one  \ntwo\\\nthree",
        r"\*not\* \[x\] \<b\> \& &amp; &copy; AT&T 1 < 2",
        "``a ` b`` and `<b>` and `[[x]]`",
        '[a](https://example.com/a_(b)) [c](https://example.com "t") <https://example.com>',
        "[ref][1] and [two]\n\n[1]: https://example.com/1\n[two]: https://example.com/2",
        "Deal [SUM] + [DICE] damage, {{ name }} and {% raw %}.",
        "| a |\n|---|\n| b |\n# Next",
        "-\n- b",
    ],
)
def test_reads_as_github_does(text):
    assert normal(as_html(parse(text))) == normal(GITHUB.render(text))


LINES = [
    "",
    "",
    "words",
    "more *words*",
    "- item",
    "  - inner",
    "  held",
    "1. one",
    "> said",
    "## Head",
    "***",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(LINES), max_size=8))
def test_random_block_structure_matches_github(lines):
    text = "\n".join(lines)
    assert normal(as_html(parse(text))) == normal(GITHUB.render(text))


MARKS = [
    *"*_`[]()!|>#-~=^\\<\n\n\n\t ",
    "[[",
    "]]",
    "![[",
    "[^",
    "]:",
    "1. ",
    "```",
    "<b>",
    "<table>",
    "<td>",
    "---",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*MARKS, "word", "%%", "<!--", "-->", "[!note]"]), max_size=30))
def test_any_text_parses_to_nodes_inside_the_file(parts):
    text = "".join(parts)
    for node in tree.walk(parse(text)):
        if isinstance(node, str):
            assert "\x02" not in node
        elif hasattr(node, "span"):
            assert 0 <= node.span.start <= node.span.end <= len(text)


def test_constructs_know_their_line_and_column():
    text = "> [!note]\n> - see [[a]] and\n>   [[a]] `odds(d6 > 3)`\n\n| x | y |\n|-|-|\n| 1 | [[b|c]] |"
    nodes = [node for node in tree.walk(parse(text)) if isinstance(node, tree.Reference | tree.Computed)]
    assert [(node.span.line, node.span.column) for node in nodes] == [(2, 9), (3, 5), (3, 12), (7, 7)]


def test_callouts_with_no_gap_stay_apart():
    kinds = [block.kind for block in parse("> [!note] One\n> a\n> [!referee]\n> b")]
    assert kinds == ["note", "referee"]


def test_a_claim_may_hold_quotes_and_brackets():
    (paragraph,) = parse("[two](# \"size(entries('spell'))\") spells")
    assert paragraph.children[0].expression == "size(entries('spell'))"


def test_html_keeps_its_words_and_loses_its_scripts(project):
    game = project(
        {
            "a.md": """
            Meet <monster name> and <b onclick="steal()">run</b>. {{ 7 * 7 }} %%private%% <!-- private -->

            <details><summary>More</summary>Hidden <i>depths</i></details>

            <table><tr><th>d2</th><th>Side</th></tr>
            <tr><td>1</td><td>Heads</td></tr><tr><td>2</td><td>Tails</td></tr></table>
            """
        }
    )
    page = game.site()
    assert "Meet &lt;monster name&gt; and <strong>run</strong>. {{ 7 * 7 }}" in page
    assert "Hidden <em>depths</em>" in page
    assert "steal" not in page and "private" not in page
    assert game.entries()["a"]["roll"] == "d2"


@pytest.mark.parametrize(
    ("typed", "set_as"),
    [
        ("\"It's a 10' pole,\" he said", "“It’s a 10′ pole,” he said"),
        ("-1 on 2d6-2, for 1-3 turns", "−1 on 2d6−2, for 1–3 turns"),
        ("a 1-in-6 off-path roll on 2020-01-02", "a 1-in-6 off-path roll on 2020-01-02"),
        ('"level 3" and 6" -- wait...', "“level 3” and 6″ – wait…"),
    ],
)
def test_typography(typed, set_as):
    assert Typesetter().set(typed) == set_as


def test_a_description_has_no_marks_and_an_empty_tag_no_paragraph():
    text = '![The *old* [mill](https://example.com)](mill.png)\n\n<del>\n\n<a href="https://example.com">'
    (figure,) = parse_markdown(text, SourceFile("a.md", text).whole, Report())
    assert figure.image.alt == "The old mill"
