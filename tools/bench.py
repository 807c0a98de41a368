"""Times whole processes side by side, and prints the table in docs/performance.md. Exits 1 if a target is missed.

Name parts to run only those: odds, short, long, scale.
"""

import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import books
import psutil
import pypdfium2

DICEPRESS = [sys.executable, "-m", "dicepress"]
ROOT = Path(__file__).resolve().parent.parent
FONTS = ROOT / "styles" / "fonts"
QUESTIONS = ["100d6", "20d10kh3", "sum(unmatched(12d6))"]
REPEATS = 3
missed: list[str] = []


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*command: object) -> Cost:
    """Memory is the peak of the process and its children together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        with suppress(psutil.TimeoutExpired):
            assert process.wait(0.1) == 0, command
            return Cost(time.perf_counter() - start, peak / 1e6)
        with suppress(psutil.Error):
            peak = max(
                peak, sum(own.memory_info().rss for own in (process, *process.children(recursive=True)))
            )


def median(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(REPEATS))


def row(case: str, value: float, unit: str, against: float = 0, target: float = 0) -> None:
    ratio, is_met = (value / against, value / against <= target) if against else (0, True)
    missed.extend([] if is_met else [case])
    rest = f"{ratio:.3f} | {target:g} | {'yes' if is_met else '**no**'}" if against else " | | "
    print(f"| {case} | {value:.{2 if value < 10 else 0}f} {unit} | {rest} |", flush=True)


def cold(project: Path) -> Cost:
    for folder in (project / "output", os.environ["DICEPRESS_CACHE"]):
        shutil.rmtree(folder, ignore_errors=True)
    return cost(*DICEPRESS, "build", project)


def pages(pdf: Path) -> int:
    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def baseline(project: Path) -> Cost:
    return cost(
        Path(sys.executable).with_name("weasyprint"),
        project / "output/book.html",
        project.with_suffix(".pdf"),
    )


def typst(project: Path) -> float:
    source, pdf = str(project.with_suffix(".typ")), project.with_name("typst.pdf")
    code = f"import typst; typst.compile({source!r}, output={str(pdf)!r}, font_paths=[{str(FONTS)!r}])"
    seconds = median(lambda: cost(sys.executable, "-c", code).seconds)
    row(f"Typst, {pages(pdf)} pages", seconds, "s")
    return seconds


def typo(chapter: Path) -> None:
    chapter.write_text(chapter.read_text().replace(" the ", " teh ", 1))


def rebuilt(project: Path, edit: Callable[[], object]) -> float:
    def once() -> float:
        edit()
        return cost(*DICEPRESS, "build", project).seconds

    return median(once)


def previewed(project: Path, chapter: Path) -> float:
    """From a save until the picture of a page has arrived, asking as the preview's own page does."""
    server = subprocess.Popen(
        [*DICEPRESS, "serve", project, "--port", "0"], stdout=subprocess.PIPE, text=True
    )
    assert server.stdout
    address, seen = server.stdout.readline().split()[4], {"version": "", "stamp": ""}

    def next_pages() -> float:
        start, old = time.perf_counter(), seen["stamp"]
        typo(chapter)
        while seen["stamp"] == old:
            state = json.load(urllib.request.urlopen(f"{address}.state?name=book&known={seen['version']}"))
            seen.update(version=state["version"], stamp=state["files"][0]["stamp"] if state["files"] else "")
        urllib.request.urlopen(f"{address}book.pdf?page=10&pixels=1400").read()
        return time.perf_counter() - start

    try:
        next_pages()
        time.sleep(2)
        return median(next_pages)
    finally:
        server.terminate()


def short(folder: Path) -> None:
    books.write_book(project := folder / "short", chapters=8, sections=3)
    # Taken in turn, so that a drift in the machine's speed falls on both.
    turns = [(cold(project).seconds, baseline(project).seconds) for _ in range(REPEATS)]
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    count = pages(project / "output/book.pdf")
    row(f"Baseline, {pages(project.with_suffix('.pdf'))} pages", theirs, "s")
    typst(project)
    row(f"Cold build, {count} pages", ours, "s", theirs, 0.6)
    row(
        f"`serve`, from save to page, {count} pages",
        previewed(project, project / "chapter-2.md"),
        "s",
        theirs,
        0.1,
    )


def long(folder: Path) -> None:
    books.write_book(project := folder / "long", chapters=37)
    ours, theirs, chapter = cold(project), baseline(project), project / "chapter-3.md"
    pdfs = (project / "output/book.pdf", project.with_suffix(".pdf"))
    row(f"Baseline, {pages(pdfs[1])} pages", theirs.seconds, "s")
    peer = typst(project)
    row(f"Cold build, {pages(pdfs[0])} pages", ours.seconds, "s", theirs.seconds, 0.4)
    row("… its memory", ours.megabytes, "MB", theirs.megabytes, 1)
    row("… its PDF", pdfs[0].stat().st_size / 1e6, "MB", pdfs[1].stat().st_size / 1e6, 1.5)
    mended = rebuilt(project, lambda: typo(chapter))
    row("Rebuild after a typo", mended, "s", theirs.seconds, 0.04)
    row("… against Typst's full build", mended, "s", peer, 1)
    added = iter(range(100, 200))
    grown = rebuilt(
        project, lambda: chapter.write_text(chapter.read_text() + books.section(3, next(added), 37)[0])
    )
    row("Rebuild after a chapter grows", grown, "s", theirs.seconds, 0.1)
    row("Rebuild with no change", rebuilt(project, lambda: None), "s", theirs.seconds, 0.01)
    row("`check`", median(lambda: cost(*DICEPRESS, "check", project).seconds), "s", theirs.seconds, 0.02)


def scale(folder: Path) -> None:
    writers: dict[str, tuple[Callable[[Path, int], None], int]] = {
        "chapters": (books.write_book, 3),
        "rows": (books.write_rows, 200),
    }
    writers |= {"cards": (books.write_cards, 30), "files": (books.write_files, 100)}
    for noun, (write, count) in writers.items():
        for size in (count, count * 10):
            write(folder / f"{noun}-{size}", size)
        small, large = (cold(folder / f"{noun}-{size}") for size in (count, count * 10))
        row(f"{count * 10} {noun}, against {count}", large.seconds, "s", small.seconds, 12)
        row("… memory", large.megabytes, "MB", small.megabytes, 10)


def odds(_: Path) -> None:
    for text in QUESTIONS:
        seconds = statistics.median(cost(*DICEPRESS, "odds", text).seconds for _ in range(REPEATS))
        row(f"`odds {text}`, against a second", seconds, "s", 1, 1)


def main() -> None:
    # pip compiles the baseline, and an installed dicepress, but not a checkout.
    compileall.compile_dir(ROOT / "src", quiet=1)
    print("| Case | Measured | Ratio | Target | Met |\n|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DICEPRESS_CACHE"] = f"{folder}/cache"
        for part in (short, long, scale, odds):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part(Path(folder))
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
