"""A proof is the book's own pages, with a number beside each line and a stamp."""

import json
import os
from datetime import UTC, datetime
from types import SimpleNamespace

import pikepdf
import pytest
from conftest import Project, filler, words_of
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.formats.booklet import proof
from dicepress.layout.lines import Lane, numbered
from dicepress.layout.pool import POOL
from dicepress.pipeline.workspace import Workspace
from dicepress.press.raster.viewer import sizes_of_pages
from dicepress.preview.cited_lines import cited_place, page_and_line

FILES = {
    "dicepress.yaml": """
        title: Saltways
        lang: de
        edition: 2 (2020-01-05)
        publications:
          book: {format: booklet, contents: [a, b], cover: false, toc: false, tab: true, margins: {outer: 35mm}}
          proof: {extends: book, proof: true}
        """,
    "a.md": """# Roads

Herons wade.[^1]

> [!margin]
> Aside.

- Reeds

| d2 | Sign |
|---|---|
| 1 | Smoke |
| 2 | Bells |

> [!note] Boxed
> Inside.

[^1]: Cranes too.
""",
    "b.md": f"---\ncolumns: 2\n---\n# Fens\n\nOpening *words* {filler(40)}\n\n<!-- column -->\n\nSecond column.\n",
}
SAVED = datetime(2024, 3, 9, 12, tzinfo=UTC).timestamp()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    game = Project(tmp_path_factory.mktemp("proofs")).write(FILES)
    for name in FILES:
        os.utime(game.root / name, (SAVED, SAVED))
    layouts, overprints, run, overprinted = [], [], POOL.run, proof.overprinted
    with pytest.MonkeyPatch.context() as patch, Workspace(game.root) as workspace:
        patch.delenv("SOURCE_DATE_EPOCH", raising=False)
        patch.setattr(POOL, "run", lambda *task: layouts.append(task) or run(*task))
        patch.setattr(proof, "overprinted", lambda *all: overprints.append(all[1]) or overprinted(*all))
        revision = workspace.revision()
        book = revision.products(["book"])["book"]
        count = len(layouts)
        files = revision.products(["proof"])["proof"]
        assert revision.report.diagnostics == []
    game.write({f"output/{one.path}": one.content for one in (book[0], *files)})
    return SimpleNamespace(
        game=game,
        book=book[0],
        files=files,
        layouts=(count, len(layouts) - count),
        labels=[page.labels for page in overprints[0]],
        folder=workspace.folder,
    )


def test_every_word_is_where_it_was_and_nothing_is_laid_out_again(built):
    book, proofed = ([words_of(page) for page in built.game.pdf(name)] for name in ("book", "proof"))
    assert len(book) == 2 and all(book) and proofed == book
    assert built.layouts[0] > 0 and built.layouts[1] == 0
    assert [one.path for one in built.files] == ["proof.pdf"]


def test_each_line_has_its_number_beside_it_in_reading_order(built):
    def numbers(page, *words):
        places = {word: (x, y) for word, x, y in words_of(built.game.pdf("proof")[page])}
        found = []
        for x, y in (next(at for word, at in places.items() if word.startswith(start)) for start in words):
            level = [label for label in built.labels[page][:-1] if 0 < label.baseline - y < 9]
            label = min(level, key=lambda label: abs(label.left - x))
            found.append((int("".join(label.pieces)), "left" if label.left < x else "right"))
        return found

    down = numbers(0, "Herons", "Reeds", "Smoke", "Bells", "Inside", "Cranes")
    assert down == [(number, "left") for number in (2, 3, 5, 6, 8, 9)]
    assert numbers(0, "Aside") == [(10, "right")]
    assert numbers(1, "Opening", "Second", "Ausgabe") == [(2, "left"), (10, "right"), (11, "left")]


def test_the_marks_are_painted_as_artifacts_on_bare_paper(built):
    for index, labels in enumerate(built.labels):
        book, proofed = (built.game.pdf(name)[index].render(scale=3).to_pil() for name in ("book", "proof"))
        for label in labels:
            area = [round(edge * 3) for edge in label.area]
            assert len(book.crop(area).getcolors()) == 1
            assert proofed.crop(area).getchannel("G").getextrema()[0] < 60
    with pikepdf.open(built.game.output / "proof.pdf") as pdf:
        added = pdf.pages[0].Contents[-1].read_bytes().strip()
        assert (
            added.startswith(b"Q /Artifact BMC") and added.endswith(b"EMC") and "/StructTreeRoot" in pdf.Root
        )


def test_the_stamp_has_the_day_of_the_last_save_in_the_books_language(built):
    name, edition, day, code, page = "".join(built.labels[1][-1].pieces).split(" · ")
    assert (name, edition, day, page) == ("Korrekturabzug", "Ausgabe 2 (2020-01-05)", "2024-03-09", "S. 2")
    assert len(code) == 4


def test_a_proof_of_a_shops_edition_is_set_by_the_same_rules_and_kept_from_sale(project):
    from dicepress.formats.booklet.padding import most_pages
    from dicepress.formats.site.downloads import _offered

    settings = """
        publications:
          book: {format: booklet, contents: [a], shop: mixam, pages: 8, images: [cover]}
          proof: {extends: book, proof: true}
          site: {format: site, contents: [a]}
        """
    game = project({"a.md": "x", "dicepress.yaml": settings})
    with Workspace(game.root) as workspace:
        revision = workspace.revision()
        assert revision.check().diagnostics == []
        book, proofed, site = revision.jobs
        assert most_pages(proofed.publication) == most_pages(book.publication)
        assert [one.name for one in _offered(site)] == ["book"]
    settings = settings.replace("[a]}", "[a], downloads: [proof]}").replace("true}", "true, shop: lulu}")
    found = game.write({"dicepress.yaml": settings}).diagnostics()
    assert [(one["code"], one["severity"], one["line"]) for one in found] == [
        ("proof-for-sale", "warning", line) for line in (3, 4)
    ]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.floats(0, 60), min_size=1, max_size=12))
def test_a_line_has_the_nearest_number_and_numbers_do_not_touch(baselines):
    (lines,) = numbered([Lane(0, 0, 99, [("x", 0, down - 8, 9, down + 2, down) for down in baselines])])
    assert sorted(part.baseline for line in lines for part in line.parts) == sorted(baselines)
    for line in lines:
        for other in (other for other in lines if other is not line):
            assert abs(other.baseline - line.baseline) >= 6
            for part in line.parts:
                assert abs(part.baseline - line.baseline) <= abs(part.baseline - other.baseline) + 1e-9


FORMS = [
    "p. {}, l. {}",
    "{}:{}",
    "{} {}",
    "S. {}, Z. {}",
    "l. {1}, p. {0}",
    "p{}l{}-99: cut 3",
    "{}ページ{}行目",
]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.sampled_from([*FORMS, "page {}, col. 2, line {}", "{}.{}", "{}-{}"]), *[st.integers(0, 999)] * 2)
def test_a_place_is_read_as_readers_write_it(form, page, line):
    assert page_and_line(form.format(page, line)) == (page, line)
    assert page_and_line(f"pp. {page}–{line}") == page_and_line(str(page)) == (page, None)
    assert page_and_line(f"l. {line}") is page_and_line("9" * 5000) is page_and_line("") is None


def test_the_editor_finds_a_lines_words_in_a_book_that_is_no_proof(built):
    publication, sizes = SimpleNamespace(name="book"), {"book.pdf": sizes_of_pages(built.book.content)}
    shown = SimpleNamespace(publication=publication, products=[built.book], page_sizes=sizes)

    def text_at(place):
        found = json.loads(json.dumps(cited_place(shown, place, built.folder)))
        source = found.get("source")
        return (
            found.get("problem") or FILES[source["file"]].split("\n")[source["line"] - 1][source["offset"] :]
        )

    texts = [text_at(place) for place in ("1", "1:3", "1:6", "1:9", "1:10")]
    assert texts == ["Roads", "Reeds", "Bells |", "Cranes too.", "Aside."]
    for line in built.book.lines_on(1)[2:-1]:
        assert text_at(f"2 {line.number}").startswith(line.parts[0].text[:4])
    assert text_at("3") == "There is no page 3: book.pdf has 2 pages."
    assert text_at("1:11") == "There is no line 11 on page 1, which has 10 lines."
