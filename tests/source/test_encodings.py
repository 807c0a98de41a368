"""Short files are where a guess at an encoding goes wrong."""

import pytest

from dicepress.diagnostics import Report
from dicepress.source.cache import Cache
from dicepress.source.decoding import decode

TEXTS = [
    "x\ncafé",
    "½ × 2° of arc",
    "| Cursed blade | −4 to hit |",
    "d6,Omen\n1–2,“Red” moon",
    "# Größe, 5 €",
    "# Привет, мир",
    "plain",
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_short_file_opens_as_it_was_saved(encoding):
    for text in TEXTS:
        if text.encode(encoding, "ignore").decode(encoding) != text:
            continue
        report = Report()
        assert decode("a.md", text.encode(encoding), report, Cache()).text == text
        is_guess = encoding == "cp1252" and not text.isascii()
        assert [found.code for found in report.diagnostics] == (["guessed-encoding"] if is_guess else [])


def test_an_accent_far_into_a_file_is_read():
    assert decode("a.md", b"plain " * 50_000 + b"caf\xe9 au lait", Report(), Cache()).text.endswith(
        "café au lait"
    )


def test_a_damaged_character_stops_the_build():
    report = Report()
    decode("a.md", "thé, café and cr".encode() + b"\xc3", report, Cache())
    assert [(found.code, found.severity) for found in report.diagnostics] == [("unreadable-file", "error")]


@pytest.mark.parametrize("opening", ["OTTO", "BM", "MZ", "ID3", "GIF89a", "%PDF-", "dex\n"])
def test_text_that_opens_like_another_kind_of_file_is_read(opening):
    text = f"{opening} keeps the café."
    assert decode("a.md", text.encode(), Report(), Cache()).text == text


@pytest.mark.parametrize(
    ("encoding", "text", "must_be_read"),
    [
        ("cp1251", "# Таверна\n\nВ таверне тихо. Хозяин наливает эль и ждёт гостей.\n", True),
        ("cp932", "# 酒場\n\n酒場は静かです。主人は客を待っています。", True),
        ("cp1253", "Η ταβέρνα είναι ήσυχη απόψε.", True),
        ("cp1251", "Name,Text\nМеч,Острый\n", False),
        ("cp1251", "Roll the dice and add your bonus to it. " * 9 + "Меч острый", False),
        ("koi8-r", "В таверне тихо. Хозяин наливает эль и ждёт гостей.", False),
        ("cp1250", "Żółta łódź płynie przez jezioro, gdzie śpią węże.", False),
        ("cp1250", "Miecz,Długi", False),
        ("mac-roman", "It’s a café — “quoted” text here for the thief.", False),
    ],
)
def test_another_code_page_is_read_rightly_or_refused(encoding, text, must_be_read):
    report = Report()
    file = decode("a.md", text.encode(encoding), report, Cache())
    assert file.text == text if file else not must_be_read
    assert [found.code for found in report.diagnostics] == ["guessed-encoding" if file else "unreadable-file"]
