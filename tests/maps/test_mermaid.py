"""Mermaid's syntax, and what players may know of a chart. The expected readings are those of Mermaid 11's parser."""

import random

import pytest

from dicepress.diagnostics import Report, SourceFile
from dicepress.model.flowcharts.chart import Run
from dicepress.model.flowcharts.mermaid import read_mermaid
from dicepress.model.flowcharts.routes import for_players
from dicepress.model.flowcharts.secrets import with_secrets
from dicepress.model.flowcharts.syntax import BRACKETS, Unreadable

LINKS = {
    "-->": ("solid", "", "arrow", 1),
    "---": ("solid", "", "", 1),
    "---->": ("solid", "", "arrow", 3),
    "-.->": ("dotted", "", "arrow", 1),
    "-..-": ("dotted", "", "", 2),
    "==>": ("thick", "", "arrow", 1),
    "===": ("thick", "", "", 1),
    "~~~": ("invisible", "", "", 1),
    "<-->": ("solid", "arrow", "arrow", 1),
    "--x": ("solid", "", "cross", 1),
    "o--o": ("solid", "circle", "circle", 1),
}


def read(text, report=None, header="graph LR\n"):
    file, report = SourceFile("a.md", header + text), report or Report()
    lines = [file.at(line + 1) for line in range(len(file.line_starts))]
    return with_secrets(read_mermaid(lines, report), report)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("a[Ford]-->|2 days|b(Tor) --- c", ["Ford → Tor: 2 days", "Tor — c"]),
        ("a -- 2-3 days --> b -. by boat .- c == x ==> d", ["a → b: 2-3 days", "b — c: by boat", "c → d: x"]),
        ("a & b --> c & d", ["a → c", "a → d", "b → c", "b → d"]),
        ("a-->b;b-->c;\n%% c --> d\n", ["a → b", "b → c"]),
        ("old-mill-->n.1 --> Дом --> 城", ["old-mill → n.1", "n.1 → Дом", "Дом → 城"]),
        ("ending --> classy\nx-->styles~~~old", ["ending → classy", "x → styles", "old"]),
        ('a["Mill (ruined) [sic]"] -->|"a|b"| b[x --> y; 50%]', ["Mill (ruined) [sic] → x --> y; 50%: a|b"]),
        ("a[#quot;A#quot; &amp; #9829; #1 <Ann>]", ['"A" & ♥ #1 <Ann>']),
        ("a[One] --> b\na[Two]", ["Two → b"]),
        ("a -->\n  b\n  --> c", ["a → b", "b → c"]),
        ('a@{ shape: hex, label: "x, y" } e1@--> b', ["x, y → b"]),
        (
            "subgraph s [Out]\nx\nsubgraph In here\nx & y\nend\nend\nz --> s",
            ["Out: x, y", "In here: x, y", "z → Out"],
        ),
    ],
)
def test_what_a_chart_says(text, told):
    report = Report()
    assert read(text, report).in_words() == told and report.diagnostics == []


def test_a_label_keeps_its_styles_and_breaks():
    assert read('a["`**Old** _mill_\nrace`"]').nodes["a"].label == (
        Run("Old", is_bold=True),
        Run(" "),
        Run("mill", is_italic=True),
        Run("\nrace"),
    )
    assert read("a[snake_case_name<br/>2 * 3]").nodes["a"].label == (Run("snake_case_name\n2 * 3"),)


@pytest.mark.parametrize(
    "line",
    [
        "style a fill:#f9f,stroke:#333",
        "classDef big font-size:20px;",
        "linkStyle 0 stroke:red",
        'click a "https://example.org"',
        "%%{init: {'theme': 'dark'}}%%",
        "direction TB",
        "b[fa:fa-ban No]",
        "b[<u>No</u>]",
        "b@{ shape: cloud }",
    ],
)
def test_what_cannot_be_drawn_is_named_on_its_line(line):
    report = Report()
    assert "a → z" in read(f"a --> z\n{line}", report).in_words()
    assert [(one.code, one.span.line) for one in report.diagnostics] == [("unsupported-markup", 3)]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a --> b\nOld Mill --> c", 3, "an id is one word"),
        ("a -> b", 2, "write --> for an arrow"),
        ("a -- b\nc --> d", 2, "a --- b for a line"),
        ("a[Ford --> b\nc[Tor] --> d]", 2, "close it with ]"),
        ("a -->|far b\nc -->|near| d", 2, "between two bars"),
        ("a -->", 2, "a node's id"),
        ("subgraph s\na", 2, "write `end`"),
        ("a\nend", 3, "write End"),
        ("\n".join(f"n{n}" for n in range(5000)), 102, "split it"),
        (" --> ".join([" & ".join("abcdefghijklm")] * 2), 2, "split it"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_on_its_line(text, line, words):
    with pytest.raises(Unreadable) as raised:
        read(text)
    assert raised.value.span.line == line and words in raised.value.hint


@pytest.mark.parametrize("seed", range(20))
def test_any_chart_is_read_as_written_and_no_slip_crashes(seed):
    chance = random.Random(seed)
    shapes = [(one, *closing) for one, closings in BRACKETS.items() for closing in closings.items()]
    nodes = {id: chance.choice(shapes) for id in ("a", "old_mill", "é", "7", "b-2")}
    links = [(*chance.choices(list(nodes), k=2), chance.choice(list(LINKS))) for _ in range(6)]
    lines = [f"{id}{opening}The {id}{closing}" for id, (opening, closing, _) in nodes.items()]
    lines += [f"{start} {link}|to {end}| {end}" for start, end, link in links]
    text = chance.choice(["\n", "; "]).join(lines)
    chart = read(text)
    assert [(one.words, one.shape) for one in chart.nodes.values()] == [
        (f"The {id}", shape[2]) for id, shape in nodes.items()
    ]
    assert [
        (one.start, one.end, one.words, one.line, one.start_tip, one.end_tip, one.length)
        for one in chart.links
    ] == [(start, end, f"to {end}", *LINKS[link]) for start, end, link in links]
    for at in chance.sample(range(len(text)), 12):
        slip = chance.choice(["", "[", '"', "|", "\n", "-", "@{", "\nend\n", "\nsubgraph a\n", "%%"])
        try:
            assert read(text[:at] + slip + text[at + 1 :]).in_words()
        except Unreadable as fault:
            assert fault.hint and fault.span.start <= fault.span.end


@pytest.mark.parametrize(
    ("text", "known", "doubts"),
    [
        ("a --> b:::secret --> c", "a", 0),
        ("a --> b & c\nclass b,c gm-only", "a", 0),
        ('a --> b["Vault (secret)"] & c["[!referee] Tomb"] & d[GM only: Crypt]', "a", 0),
        ("a ---|secret| b --- c\na -- secret: by night --> d", "a", 0),
        ("a e1@--> b\nclass e1 secret", "a", 0),
        ("a --> b\nsubgraph s [secret: Lair]\nb\nsubgraph t\nc\nend\nend", "a", 0),
        ("a --> b[secret: Vault]\nb[Vault]", "a", 0),
        ("a -->|secret| b\na --> b", "ab", 0),
        ("a --> b\na -->|secret| c --> b", "ab", 0),
        ("a --> x:::secret\nb --> x\nc --> x", "abc", 0),
        ("x:::secret --> y\na --> b", "ab", 0),
        ("a --- b\nc --- d ---|secret| x", "abcd", 0),
        ("a -->|secret| x ~~~ b", "ab", 0),
        ("a[Secret Garden] --> b[Hidden Valley] --> c[GM] -->|secretary| d", "abcd", 0),
        ("a[GM: sets a scene] --> b[Players act]", "ab", 0),
        ("subgraph GM\na\nend\nsubgraph Players\nb\nend\na -->|stay hidden| b", "ab", 0),
        ("a:::player --> b:::gm", "a", 1),
        ("a -->|secret door| b", "a", 1),
        ("a -->|hidden path| b", "a", 1),
        ("a --> b:::secert & c:::spoiler & d[GM: a trap]", "a", 3),
        ("a -->|secrte| b\na -->|screet: tunnel| c", "a", 2),
    ],
)
def test_what_players_know(text, known, doubts):
    report = Report()
    assert "".join(for_players(read(text, report), ()).nodes) == known
    assert len(report.doubts) == doubts


@pytest.mark.parametrize("seed", range(40))
def test_the_players_chart_is_the_one_written_with_no_secrets(seed):
    chance = random.Random(seed)
    public = [f"p{n}[Open {n}]" for n in range(5)]
    public += [f"p{chance.randrange(n)} {chance.choice(['-->', '---'])}|road| p{n}" for n in range(1, 5)]
    secret = []
    for n in range(4):
        way = chance.choice(
            ["-->|secret| {}", "--- {}:::secret", '-.-|"x (GM only)"| {}', "==> {}[secret: x]"]
        )
        secret += [f"p{chance.randrange(5)} {way.format(f's{n}')}", f"s{n} -->|Zanthrel| behind{n}"]
        secret += [f"behind{n} --> p{chance.randrange(5)}", f"p{n} ---|secret| p{n + 1}"]
    lines = public[5:]
    for line in secret:
        lines.insert(chance.randint(0, len(lines)), line)
    known = for_players(read("\n".join(public[:5] + lines)), chance.choice([(), ["p0"]]))
    plain = read("\n".join(public))
    assert (list(known.nodes), known.in_words()) == (list(plain.nodes), plain.in_words())
