"""Generates books of any length for the benchmark: the same text as a dicepress project and as Typst."""

import random
from pathlib import Path

WORDS = """the a of and to in with under over past beyond mill weir tower road marsh lantern ferry crow bell salt iron
reed barrow warden pedlar hound witch oath toll ruin ford moss candle ladder harvest stranger river hollow waits
watches burns follows carries whispers trades guards hides remembers old cold broken silver drowned hungry"""
SECTIONS = 7
"""A chapter of this many comes to about ten pages."""
TYPST_PREAMBLE = """#set page(paper: "a5", margin: (inside: 16mm, outside: 13mm, y: 16mm), numbering: "1")
#set text(font: "Alegreya", size: 10pt, hyphenate: true)
#set table(stroke: none, fill: (_, y) => if calc.even(y) { luma(235) })
#show table: set text(font: "Alegreya Sans", size: 9pt)
#show heading.where(level: 1): it => pagebreak(weak: true) + it
#outline()
"""


def sentence(rng: random.Random, least: int, most: int) -> str:
    return " ".join(rng.choices(WORDS.split(), k=rng.randint(least, most))).capitalize() + "."


def section(chapter: int, number: int, chapters: int) -> tuple[str, str]:
    """Three paragraphs, a reference to some other chapter, and a table: as Markdown, and as Typst."""
    rng = random.Random(chapter * 1000 + number)
    title = f"{sentence(rng, 2, 2)[:-1].title()} {chapter}.{number}"
    texts = [" ".join(sentence(rng, 8, 16) for _ in range(5)) for _ in range(3)]
    rows = [
        (roll, sentence(rng, 6, 16), sentence(rng, 1, 2)) for roll in range(1, rng.choice((10, 12, 20)) + 1)
    ]
    other = rng.randrange(chapters)
    markdown = f"## {title}\n\nSee [[chapter-{other}]]. " + "\n\n".join(texts)
    markdown += f"\n\n| d{len(rows)} | Event | Sign |\n|---|---|---|\n"
    markdown += "".join(f"| {roll} | {event} | {sign} |\n" for roll, event, sign in rows)
    typst = f"== {title}\n\nSee Chapter {other} (p. #context locate(<c{other}>).page()). " + "\n\n".join(
        texts
    )
    typst += f"\n\n#table(columns: (auto, 1fr, auto), table.header[d{len(rows)}][Event][Sign],\n"
    typst += "".join(f"[{roll}], [{event}], [{sign}],\n" for roll, event, sign in rows) + ")\n"
    return markdown + "\n", typst + "\n"


def write_book(folder: Path, chapters: int, sections: int = SECTIONS) -> None:
    folder.mkdir(parents=True)
    typst = [TYPST_PREAMBLE]
    for chapter in range(chapters):
        sections_written = [section(chapter, number, chapters) for number in range(sections)]
        (folder / f"chapter-{chapter}.md").write_text(
            f"# Chapter {chapter}\n\n" + "".join(text for text, _ in sections_written)
        )
        typst += [f"= Chapter {chapter} <c{chapter}>\n\n", *(text for _, text in sections_written)]
    (folder / "dicepress.yaml").write_text("title: The Long Road\npublications:\n  book: {format: booklet}\n")
    folder.with_suffix(".typ").write_text("".join(typst))


def write_rows(folder: Path, count: int) -> None:
    rng = random.Random(count)
    folder.mkdir(parents=True)
    rows = "".join(f"| {roll} | {sentence(rng, 8, 16)} |\n" for roll in range(1, count + 1))
    (folder / "events.md").write_text(f"| d{count} | Event |\n|---|---|\n{rows}")
    (folder / "dicepress.yaml").write_text("publications:\n  book: {format: booklet}\n")


def write_backers(folder: Path, count: int) -> None:
    rng = random.Random(count)
    folder.mkdir(parents=True)
    names = (sentence(rng, 2, 2).title().rstrip(".") for _ in range(count))
    rows = "".join(f"{n},{name},backer{n}@example.org,$20.00\n" for n, name in enumerate(names, 1))
    (folder / "backers.csv").write_text(f"Backer Number,Name,Email,Pledge\n{rows}")
    (folder / "thanks.md").write_text("# Thanks\n\n![[backers#Name]]\n")
    (folder / "dicepress.yaml").write_text("publications:\n  book: {format: booklet, cover: false}\n")


def write_cards(folder: Path, count: int) -> None:
    rng = random.Random(count)
    folder.mkdir(parents=True)
    rows = "".join(f"Relic {number},{number % 9},{sentence(rng, 10, 70)}\n" for number in range(count))
    (folder / "relics.csv").write_text(f"Name,Value,Description\n{rows}")
    (folder / "dicepress.yaml").write_text("publications:\n  deck: {format: cards, sheet: a4}\n")


def write_files(folder: Path, count: int) -> None:
    rng = random.Random(count)
    for number in range(count):
        path = folder / f"part-{number // 50}" / f"note-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{sentence(rng, 10, 30)} See [[note-{rng.randrange(count)}]].\n")
    (folder / "dicepress.yaml").write_text("publications:\n  book: {format: booklet}\n")
