"""Chapters that are laid out apart, and the cache, give the same book as a clean build."""

import errno
import io
import os
import random
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pikepdf
import psutil
import pytest
from conftest import Project, filler, table, words_of
from PIL import Image

from dicepress.diagnostics import CannotMake, UsageError
from dicepress.layout import pool
from dicepress.pipeline import stages
from dicepress.pipeline.workspace import Workspace

SETTINGS = "title: Roads\npublications:\n  book: {format: booklet, index: true%s}\n"
COMMAND = [sys.executable, "-m", "dicepress", "build"]


def png(colour):
    Image.new("RGB", (60, 30), colour).save(saved := io.BytesIO(), "png")
    return saved.getvalue()


@pytest.fixture
def game(project):
    return project(
        {
            "dicepress.yaml": SETTINGS % "",
            "a.md": "# Mill\n\nSee [[c#Far]], *then* [[b]] and on.[^1]\n\n![Map](map.png)\n\n"
            + filler(360)
            + "[^1]: Low.",
            "b.md": "# Weir\n\n" + filler(400) + "#" + table("d2", "1-2"),
            "c.md": "# Tower\n\n" + filler(1300) + "## Far\n\n<u>Back to [[a]], underlined</u>.",
            "map.png": png("red"),
        }
    )


@pytest.fixture
def laid_out(monkeypatch):
    """The title of each part that reaches a worker."""
    titles, run = [], pool.POOL.run

    def spy(task, *rest):
        titles.extend(
            re.findall(r'<h1[^>]* data-words="(.*?)"', task.html)[:1] if task.makes == "part" else []
        )
        return run(task, *rest)

    monkeypatch.setattr(pool.POOL, "run", spy)
    return titles


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def is_split(game):
    return "laid out whole" not in stages.build(game.root).products[0].note


def append(game, name, text):
    game.write({name: (game.root / name).read_text() + text})


def test_parts_make_the_same_pages_as_one_layout(game, tmp_path, monkeypatch):
    monkeypatch.setattr("dicepress.formats.booklet.setting.in_parts._FOLIOS_AT_ONCE", 4)
    game.write({"d.md": "# Ford\n\n" + filler(360) + "<!-- recto -->\n\nOn the right."})
    whole = Project(shutil.copytree(game.root, tmp_path / "whole")).write(
        {"styles/a.css": "main { counter-reset: x }"}
    )
    ours, theirs = (book.build().pdf() for book in (game, whole))
    assert (is_split(game), is_split(whole)) == (True, False)
    assert len(ours) == len(theirs) >= 10
    for page, other in zip(ours, theirs, strict=True):
        placed = [
            sorted((word, x, y) for word, x, y in words_of(side) if word.strip(".")) for side in (page, other)
        ]
        assert placed[0] == [
            (word, pytest.approx(x, abs=1), pytest.approx(y, abs=0.1)) for word, x, y in placed[1]
        ]

    def navigation(book):
        with pikepdf.open(book.output / "book.pdf") as pdf, pdf.open_outline() as outline:
            assert pdf.check_pdf_syntax() == []
            places = pikepdf.NameTree(pdf.Root.Names.Dests)
            marks = [
                (mark.title, pikepdf.Page(mark.destination[0]).index, len(mark.children))
                for mark in outline.root
            ]
            links = [link for page in pdf.pages for link in page.get("/Annots", ())]
            return marks, [
                (pikepdf.Page(places[str(link.Dest)][0]).index, float(link.Rect[0])) for link in links
            ]

    (marks, links), expected = navigation(game), navigation(whole)
    assert (marks, links) == (expected[0], [(page, pytest.approx(left, abs=1)) for page, left in expected[1]])


def test_every_marked_run_has_its_tag(game):
    with pikepdf.open(game.build().output / "book.pdf") as pdf:
        owners = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        for page in pdf.pages:
            marks = list(map(int, re.findall(rb"/MCID (\d+)", page.Contents.read_bytes())))
            assert marks
            assert all(mark in list(owners[page.StructParents][mark].K) for mark in marks)


def test_an_edit_costs_only_its_chapter(game, laid_out):
    far = game.build().page_with("underlined")
    for change, expected in (("", set()), (" Typo.", {"Weir"}), (filler(3000), {"Weir"})):
        laid_out.clear()
        append(game, "b.md", f"\n{change}" if change else "")
        game.build()
        assert set(laid_out) == expected
    assert game.page_with("underlined") > far + 3
    assert f"Far (p. {game.page_with('Far Back')}), then" in game.pages()[2]


def test_any_cached_rebuild_equals_a_clean_build(game, tmp_path):
    """Both by the disk, as `build` does it, and in one long-lived Workspace, as the preview does."""
    rng = random.Random(5)
    strike = "kind: procedure\nsteps: {result: 'd%d + lookup(mood, 1).worth + wolf.might'}"
    mood = "# Mood\n\n| d2 | Worth |\n|---|---|\n| 1-2 | %d |"
    beast = "fields: {level: integer}\nderived: {might: level * %d}"
    game.write({"strike.yaml": strike % 4, "mood.md": mood % 1, "kinds/beast.yaml": beast % 2})
    game.write({"wolf.yaml": "kind: beast\nlevel: 2"})
    append(game, "b.md", "\nA blow does `mean(strike())`.\n\n```odds\nstrike()\n```\n")
    edits = [
        lambda: append(game, rng.choice(["a.md", "b.md"]), "\n\n" + filler(rng.randrange(500))),
        lambda: append(game, "b.md", f"\n\n## Far {rng.random()}\n\nSee [[c]].[^x]\n\n[^x]: A note."),
        lambda: game.write({"map.png": png((rng.randrange(256), 0, 0))}),
        lambda: game.write(
            {"styles/a.css": f"/* the main gap */ p {{ margin-bottom: {rng.randrange(12)}pt }}"}
        ),
        lambda: game.write({"templates/callout.html": "x", "templates/table.html": f"<p>{rng.random()}</p>"}),
        lambda: game.write({"dicepress.yaml": SETTINGS % rng.choice([", pages: 24", ", page: 6x9in"])}),
        lambda: game.write({"strike.yaml": strike % 6}),
        lambda: game.write({"mood.md": mood % 3}),
        lambda: game.write({"kinds/beast.yaml": beast % 5}),
        lambda: (game.root / "c.md").rename(game.root / "0-c.md"),
    ]
    game.build()
    with Workspace(game.root) as workspace:
        workspace.revision().products(["book"])
        rng.shuffle(edits)
        for one, another in zip(edits[::2], edits[1::2], strict=True):
            before = files_in(game.output)
            one()
            another()
            (in_memory,) = workspace.revision().reading_copy("book")
            game.build().build("--no-cache", "-o", tmp_path / "clean")
            assert before != files_in(game.output) == files_in(tmp_path / "clean")
            assert in_memory.content == (tmp_path / "clean/book.pdf").read_bytes()
            assert is_split(game)


def test_a_superseded_revision_stops_without_a_word(game):
    with Workspace(game.root, use_cache=False) as workspace:
        revision = workspace.revision(progress=lambda *_: workspace.supersede())
        with pytest.raises(CannotMake):
            revision.products(["book"])
        assert revision.report.diagnostics == []


def test_a_damaged_cache_or_output_is_made_again(game, tmp_path, monkeypatch):
    monkeypatch.setenv("DICEPRESS_CACHE", str(tmp_path / "cache"))
    good = files_in(game.build().output)
    (game.output / "book.pdf").write_bytes(b"cut short")
    assert files_in(game.build().output) == good
    for number, entry in enumerate(sorted((tmp_path / "cache/entries").iterdir())):
        data = entry.read_bytes()
        entry.write_bytes(data[: len(data) // 2] if number % 2 else data[:-9] + b"x" + data[-8:])
    assert files_in(game.build().output) == good


def test_a_hung_layout_names_its_chapter(game, monkeypatch):
    answer = pool._answer

    def frozen(process, task, reached):
        with monkeypatch.context() as patch:
            if "Omens" in task.html and 'class="chapter"' in task.html:
                patch.setattr(pool, "PATIENCE_SECONDS", 0.5)
                process.send_signal(signal.SIGSTOP)
            return answer(process, task, reached)

    monkeypatch.setattr(pool, "_answer", frozen)
    monkeypatch.setattr("dicepress.layout.engine.WORKERS", 1)
    found = game.only("build")
    assert (found["code"], found["file"]) == ("layout-failed", "b.md")
    assert "'Weir' in 'book' (it made no headway" in found["message"]


def test_a_killed_worker_leaves_the_last_good_output(game):
    good = files_in(game.build().output)
    # A short chapter could be finished before the worker is killed.
    append(game, "b.md", f"\n{filler(3000)}More.")

    def kill(name, stage):
        for process in list(pool.POOL.busy) if "page" in stage else ():
            process.kill()

    result = stages.build(game.root, progress=kill)
    assert ["'Weir'" in found.message for found in result.report.diagnostics] == [True]
    assert files_in(game.output) == good
    assert "More." in " ".join(game.build().pages())


def test_ctrl_c_stops_the_workers_and_writes_nothing(game):
    # Tests run as a background job would pass on to the command that it is to ignore Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = psutil.Popen([*COMMAND, game.root], stderr=subprocess.PIPE)
    signal.signal(signal.SIGINT, before)
    while not (workers := process.children()):
        assert process.poll() is None
    process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.communicate()[1]
    assert (psutil.wait_procs(workers, timeout=30)[1], game.output.exists()) == ([], False)


def test_a_full_disk_leaves_the_last_good_output(game, monkeypatch):
    good = files_in(game.build().output)
    append(game, "b.md", "\nMore.")

    def full(path, content):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(UsageError, match="the disk is full"):
        stages.build(game.root)
    assert files_in(game.output) == good


def test_two_builds_at_once_agree(game, tmp_path):
    builds = [subprocess.Popen([*COMMAND, game.root]) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    assert files_in(game.output) == files_in(
        game.build("--no-cache", "-o", tmp_path / "clean").root.parent / "clean"
    )


@pytest.mark.parametrize("arguments", [["--help"], ["roll", "d6"], ["odds", "d6"], ["check"]])
def test_quick_commands_load_no_pdf_library(project, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "dicepress", *arguments]
    imports = subprocess.run(
        command, cwd=project({"a.md": "x"}).root, capture_output=True, text=True, check=True
    ).stderr
    assert ("click" in imports, re.findall("weasyprint|pikepdf|pypdfium2", imports)) == (True, [])


def test_text_that_only_just_fits_is_not_broken_after_its_first_word(project):
    """One of these widths holds the plain words, but not the space after them."""
    text = "You are a trained acrobat, and get **one** parry.\n\n" * 40
    style = "".join(f"p:nth-of-type({n + 1}) {{ width: {120 + n}pt }}" for n in range(40))
    pdf = project({"a.md": text, "styles/a.css": style}).build("--only", "book").pdf()
    lines = [line.strip() for page in pdf for line in page.get_textpage().get_text_range().splitlines()]
    assert ("You are a trained acrobat, and get" in lines, "You" in lines) == (True, False)
