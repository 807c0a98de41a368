"""Times whole processes side by side, and prints the table in docs/performance.md. Exits 1 if a target is missed."""

import argparse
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
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from http.client import parse_headers
from io import BufferedReader
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, cast

import books
import line_quality
import psutil
import pypdfium2
import typst

DICEPRESS = [sys.executable, "-m", "dicepress"]
ROOT = Path(__file__).resolve().parent.parent
FONTS = ROOT / "styles" / "fonts"
QUESTIONS = ["100d6", "20d10kh3", "sum(unmatched(12d6))"]
AUTHORS_STYLES = "/* the main colour */\n:root { --accent: #245 }\nh2 { letter-spacing: 0.02em }\n"
REPEATS = 3
EDITS = 5
"""Repeats of an edit that takes under a second."""
KEYSTROKES = books.SECTIONS
"""One for each reference in a chapter."""
PICTURE_PIXELS = 1400


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Row(NamedTuple):
    """The ratio is `value` over `against`, and should be at most `target`."""

    case: str
    value: float
    unit: str = "s"
    against: float | None = None
    target: float | None = None

    @property
    def is_missed(self) -> bool:
        return bool(self.against and self.target and self.value / self.against > self.target)

    def __str__(self) -> str:
        cells = [self.case, f"{self.value:.{2 if self.value < 10 else 0}f} {self.unit}", "", "", ""]
        if self.against:
            cells[2] = f"{self.value / self.against:.3f}"
        if self.target:
            cells[3:] = f"{self.target:g}", "**no**" if self.is_missed else "yes"
        return f"|{'|'.join(cells)}|"


def cost(*command: object, environment: dict[str, str] | None = None) -> Cost:
    """Memory is the peak of the process and its children together."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **(environment or {})},
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            peak = max(
                peak, sum(member.memory_info().rss for member in (parent, *parent.children(recursive=True)))
            )
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.1)
    if process.returncode:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, peak / 1e6)


def median(measure: Callable[[], float], repeats: int = REPEATS) -> float:
    return statistics.median(measure() for _ in range(repeats))


def cache_of(project: Path) -> dict[str, str]:
    """Each project has its own, so that emptying one leaves the others warm."""
    return {"DICEPRESS_CACHE": str(project.with_suffix(".cache"))}


def run(command: str, project: Path) -> Cost:
    return cost(*DICEPRESS, command, project, environment=cache_of(project))


def cold(project: Path, command: str = "build") -> Cost:
    for folder in (project / "output", project.with_suffix(".cache")):
        shutil.rmtree(folder, ignore_errors=True)
    return run(command, project)


def pages(pdf: Path) -> int:
    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def add_typo(source: Path, after: str) -> None:
    before, mark, rest = source.read_text().partition(after)
    assert " the " in rest
    source.write_text(before + mark + rest.replace(" the ", " teh ", 1))


def append(source: Path, text: str) -> None:
    source.write_text(source.read_text() + text)


@dataclass
class Book:
    """A generated book. Each measurement is taken when a case first needs it, and once."""

    project: Path
    chapters: int
    sections: int
    cold_builds: int

    def __post_init__(self) -> None:
        books.write_book(self.project, self.chapters, self.sections)
        self.chapter = self.project / "chapter-3.md"

    def section_mark(self, edit: int) -> str:
        """The end of the title of a section in `chapter`; typos go to each in turn."""
        return f" 3.{edit % self.sections}\n"

    @cached_property
    def _first_build(self) -> Cost:
        return cold(self.project)

    @cached_property
    def page_count(self) -> int:
        assert self._first_build
        return pages(self.project / "output/book.pdf")

    @cached_property
    def cold_and_baseline(self) -> tuple[Cost, Cost]:
        """Taken in turn, so that a drift in the machine's speed falls on both."""
        weasyprint = [sys.executable, "-m", "weasyprint"]
        ours, theirs = [], []
        for turn in range(self.cold_builds):
            ours.append(cold(self.project) if turn else self._first_build)
            theirs.append(
                cost(*weasyprint, self.project / "output/book.html", self.project.with_suffix(".pdf"))
            )
        return statistics.median_low(ours), statistics.median_low(theirs)

    @cached_property
    def typst_build(self) -> float:
        source, pdf = str(self.project.with_suffix(".typ")), str(self.project.with_suffix(".typst.pdf"))
        code = f"import typst; typst.compile({source!r}, output={pdf!r}, font_paths=[{str(FONTS)!r}])"
        return median(lambda: cost(sys.executable, "-c", code).seconds)

    def typst_rebuild(self) -> float:
        return median(self._typst_kept_alive(), EDITS)

    def _typst_kept_alive(self) -> Callable[[], float]:
        """One compiler, kept alive, writes the PDF again after each typo."""
        source = self.project.with_suffix(".typ")
        compiler = typst.Compiler(str(source), font_paths=[str(FONTS)])
        pdf, edits = compiler.compile(), count()

        def again() -> float:
            add_typo(source, self.section_mark(next(edits)))
            start = time.perf_counter()
            assert compiler.compile() != pdf
            return time.perf_counter() - start

        return again

    def rebuilt(self, edit: Callable[[int], object]) -> float:
        assert self._first_build
        run("build", self.project)
        edits = count()

        def once() -> float:
            edit(next(edits))
            return run("build", self.project).seconds

        return median(once)

    def typo(self, edit: int) -> None:
        add_typo(self.chapter, self.section_mark(edit))

    def previewed(self) -> float:
        """From a save until the picture of its page has arrived."""
        assert self._first_build
        with previewing(self.project) as viewer:
            viewer.wait_until(lambda state: state["finished"])
            return statistics.median(viewer.timed(self.typo, edit) for edit in range(EDITS))

    def typed_in(self) -> list[float]:
        """The times of `Typist.timed`, and Typst's, which is taken in turn with them."""
        command, environment = [*DICEPRESS, "lsp"], {**os.environ, **cache_of(self.project)}
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        ) as server:
            typist, rebuild = Typist(server, self.chapter), self._typst_kept_alive()
            timings = [(*typist.timed(edit), rebuild()) for edit in range(1, KEYSTROKES + 1)]
        return list(map(statistics.median, zip(*timings, strict=True)))


class Typist:
    """Tells the language server what an editor would."""

    def __init__(self, server: "subprocess.Popen[bytes]", source: Path) -> None:
        self._server, self._uri, self._text = server, source.as_uri(), source.read_text()
        self._send("initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=0)
        self._send("initialized", {})
        opened = {"uri": self._uri, "languageId": "markdown", "version": 0, "text": self._text}
        self._send("textDocument/didOpen", {"textDocument": opened})
        self._wait_for(0, 0)

    def _send(self, method: str, params: object, **more: object) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _wait_for(self, version: int, problems: int) -> None:
        answers, told = cast(BufferedReader, self._server.stdout), dict[str, Any]()
        while (told.get("version"), len(told.get("diagnostics", ()))) != (version, problems):
            told = json.loads(answers.read(int(parse_headers(answers)["Content-Length"]))).get("params", {})

    def timed(self, edit: int) -> list[float]:
        """Makes a mistake for each stage to find: a broken reference, a false average and an impossible page break."""
        mistakes = "\nIt takes 9 (1d6) damage.\n\n> A box.\n>\n> <!-- recto -->\n"
        self._text = self._text.replace("[[chapter", "[[chaptter", 1) + mistakes
        document, start = {"uri": self._uri, "version": edit}, time.perf_counter()
        self._send(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": self._text}]}
        )
        times = []
        for still_to_find in (2, 1, 0):
            self._wait_for(edit, 3 * edit - still_to_find)
            times.append(time.perf_counter() - start)
        return times


class Viewer:
    """Asks the preview what its own page would."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.state: dict[str, Any] = {"version": ""}

    def fetch(self, path: str) -> bytes:
        with urllib.request.urlopen(self.address + path) as answer:
            return bytes(answer.read())

    def wait_until(self, holds: Callable[[dict[str, Any]], object]) -> None:
        while not self.state["version"] or not holds(self.state):
            self.state = json.loads(self.fetch(f".state?name=book&known={self.state['version']}"))

    def timed(self, edit: Callable[[int], None], number: int) -> float:
        time.sleep(1.5)
        old, start = self.state["files"][0]["stamp"], time.perf_counter()
        edit(number)
        self.wait_until(lambda state: state["files"][0]["stamp"] != old)
        self.fetch(f"book.pdf?page={self.state['focus']['page']}&pixels={PICTURE_PIXELS}")
        seconds = time.perf_counter() - start
        self.wait_until(lambda state: state["finished"])
        return seconds


@contextmanager
def previewing(project: Path) -> Iterator[Viewer]:
    command = [*DICEPRESS, "serve", str(project), "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={**os.environ, **cache_of(project)}
    ) as server:
        assert server.stdout
        try:
            yield Viewer(server.stdout.readline().split()[4])
        finally:
            server.terminate()


class Bench:
    """Each public method is a case."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._short = Book(folder / "short", chapters=8, sections=3, cold_builds=REPEATS)
        self._long = Book(folder / "long", chapters=37, sections=books.SECTIONS, cold_builds=1)

    def short(self) -> Iterator[Row]:
        yield from self._cold_rows(self._short, target=0.6)

    def long(self) -> Iterator[Row]:
        book = self._long
        yield from self._cold_rows(book, target=0.4)
        ours, theirs = book.cold_and_baseline
        sizes = [
            pdf.stat().st_size / 1e6
            for pdf in (book.project / "output/book.pdf", book.project.with_suffix(".pdf"))
        ]
        yield Row("… its memory", ours.megabytes, "MB", theirs.megabytes, 0.52)
        yield Row("… its PDF", sizes[0], "MB", sizes[1], 1.5)

    def _cold_rows(self, book: Book, target: float) -> Iterator[Row]:
        ours, theirs = book.cold_and_baseline
        yield Row(f"Baseline, {pages(book.project.with_suffix('.pdf'))} pages", theirs.seconds)
        seconds = book.typst_build
        yield Row(f"Typst, {pages(book.project.with_suffix('.typst.pdf'))} pages", seconds)
        yield Row(f"Cold build, {book.page_count} pages", ours.seconds, "s", theirs.seconds, target)

    def lines(self) -> Iterator[Row]:
        project, paragraphs = self._folder / "prose", line_quality.paragraphs_in(ROOT / "content")
        line_quality.write_prose(project, paragraphs)
        run("build", project)
        ours = line_quality.quality_of(project / "output/book.pdf", paragraphs)
        peer = project.with_suffix(".pdf")
        fonts = typst.Fonts(font_paths=[FONTS])
        peer.write_bytes(typst.compile(line_quality.as_typst(paragraphs, ours.measure), font_paths=fonts))
        theirs = line_quality.quality_of(peer, paragraphs)
        yield Row("Lines of prose, against Typst", ours.lines, "lines", theirs.lines, 1.03)
        for name, most in line_quality.TARGETS.items():
            case = f"… {name} (Typst: {theirs.shares[name]:.1%})"
            yield Row(case, ours.shares[name] * 100, "%", 100, most)

    def serve(self) -> Iterator[Row]:
        peer = self._long.typst_rebuild()
        yield Row("Typst kept alive, after a typo in the long book", peer)
        short, long = self._short.previewed(), self._long.previewed()
        yield Row(f"`serve`, from save to page, {self._short.page_count} pages", short)
        yield Row(f"… {self._long.page_count} pages, against Typst kept alive", long, "s", peer, 1.5)

    def lsp(self) -> Iterator[Row]:
        loaded, ruled, checked, peer = self._long.typed_in()
        yield Row(
            "`lsp`, from a keystroke to a broken reference, against Typst kept alive", loaded, "s", peer, 0.5
        )
        yield Row("… to the checks of tables, claims and rules", ruled, "s", peer, 0.5)
        yield Row("… to the findings of every check", checked, "s", peer, 0.5)

    def rebuild(self) -> Iterator[Row]:
        book = self._long
        baseline = book.cold_and_baseline[1].seconds

        def grow(edit: int) -> None:
            append(book.chapter, books.section(3, 100 + edit, book.chapters)[0])

        def add_note(edit: int) -> None:
            append(book.chapter, f"\nThe ferry waits.[^n{edit}]\n\n[^n{edit}]: But not for long.\n")

        mended = book.rebuilt(book.typo)
        yield Row("Rebuild after a typo", mended, "s", baseline, 0.04)
        yield Row("… against Typst's full build", mended, "s", book.typst_build, 1)
        yield Row("Rebuild after a chapter grows", book.rebuilt(grow), "s", baseline, 0.1)
        yield Row("Rebuild after a chapter gains a footnote", book.rebuilt(add_note), "s", baseline, 0.1)
        yield Row("Rebuild with no change", book.rebuilt(lambda _: None), "s", baseline, 0.01)
        yield Row("`check`", median(lambda: run("check", book.project).seconds), "s", baseline, 0.02)

    def styled(self) -> Iterator[Row]:
        book = self._long
        baseline, styles = book.cold_and_baseline[1].seconds, book.project / "styles"
        styles.mkdir()
        (styles / "mine.css").write_text(AUTHORS_STYLES)
        mended = book.rebuilt(book.typo)
        shutil.rmtree(styles)
        yield Row("Rebuild after a typo, with the author's own styles", mended, "s", baseline, 0.04)
        yield Row("… against Typst's full build", mended, "s", book.typst_build, 1)

    def check(self) -> Iterator[Row]:
        project = Path(shutil.copytree(ROOT / "content", self._folder / "content"))
        page = max(project.rglob("*.md"), key=lambda path: path.stat().st_size)
        first = cold(project, "check").seconds

        def again() -> float:
            append(page, "\nThe ferry waits.\n")
            return run("check", project).seconds

        yield Row("`check content`, cold", first)
        yield Row("… after a prose edit", median(again), "s", first, 0.2)

    def cards(self) -> Iterator[Row]:
        yield from self._tenfold("cards", books.write_cards, 30)

    def names(self) -> Iterator[Row]:
        yield from self._tenfold("names", books.write_backers, 300)
        yield Row("… on A5", pages(self._folder / "names-3000/output/book.pdf"), "pages")

    def scale(self) -> Iterator[Row]:
        yield from self._tenfold("rows", books.write_rows, 200)
        yield from self._tenfold("files", books.write_files, 100)

    def _tenfold(self, noun: str, write: Callable[[Path, int], None], size: int) -> Iterator[Row]:
        costs = []
        for number in (size, size * 10):
            write(self._folder / f"{noun}-{number}", number)
            costs.append(cold(self._folder / f"{noun}-{number}"))
        small, large = costs
        yield Row(f"{size * 10} {noun}, against {size}", large.seconds, "s", small.seconds, 12)
        yield Row("… memory", large.megabytes, "MB", small.megabytes, 10)

    def odds(self) -> Iterator[Row]:
        for text in QUESTIONS:
            seconds = statistics.median(cost(*DICEPRESS, "odds", text).seconds for _ in range(REPEATS))
            yield Row(f"`odds {text}`, against a second", seconds, "s", 1, 1)


CASES = [name for name in vars(Bench) if not name.startswith("_")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}; by default, all"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"there is no case '{unknown.pop()}'; choose from {', '.join(CASES)}")
    # pip compiles the baseline, and an installed dicepress, but not a checkout.
    compileall.compile_dir(ROOT / "src", quiet=1)
    print("| Case | Measured | Ratio | Target | Met |\n|---|--:|--:|--:|---|")
    has_missed = False
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for case in CASES:
            if case in (arguments.cases or CASES):
                for row in getattr(bench, case)():
                    print(row, flush=True)
                    has_missed |= row.is_missed
    sys.exit(has_missed)


if __name__ == "__main__":
    main()
