"""The full-text index. Pagefind is shown only the finished pages, so it can index nothing that they leave out."""

import json
import re
import subprocess
from base64 import b64encode
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from markupsafe import Markup
from pagefind_bin import get_executable

from dicepress.diagnostics import CannotMake
from dicepress.render.document import Job
from dicepress.source.full_width import UNSPACED, is_unspaced

_SEARCH_SECONDS = 300
_UNUSED_PAGEFIND_FILES = ("-ui.js", "-ui.css", "-highlight.js")
_NOT_TEXT = ".tag, .mark, .call, .roller, .odds, .plot"
_TALLY = re.compile(rb'<svg class="(?:clock|track)"[^>]* aria-label="([^"]*)".*?</svg>')
_HEADING_OR_LEAD = re.compile(
    r'<h[1-6] id="(?P<anchor>[^"]*)" data-words="(?P<heading>[^"]*)"'
    r"|<(?:p|li|td)\b[^>]*>\s*<(strong|b)>(?P<lead>.*?)</\3>"
)
_LONGEST_LEAD = 60


class Heading(NamedTuple):
    """A lead is the bold words that open a paragraph or a cell. Its `anchor` is that of the `section` over it."""

    words: str
    anchor: str
    section: str
    is_lead: bool


def words_in_html(html: str) -> str:
    """An icon's name is not shown."""
    return Markup(re.sub(r"<svg.*?</svg>", "", html)).striptags()


def headings_in(page: str) -> Iterator[Heading]:
    anchor = section = ""
    for found in _HEADING_OR_LEAD.finditer(page.partition("<article")[2].rpartition("</article>")[0]):
        if found["lead"] is None:
            anchor, section = unescape(found["anchor"]), unescape(found["heading"])
            yield Heading(section, anchor, section, is_lead=False)
        elif len(lead := words_in_html(found["lead"]).rstrip(".:。： ")) <= _LONGEST_LEAD:
            yield Heading(lead, anchor, section, is_lead=True)


def index_on_disk(files: dict[str, bytes]) -> dict[str, bytes]:
    """All Pagefind's files as one script, which is all that a page in a folder on disk can load."""
    packed = {
        name.removeprefix("pagefind/"): b64encode(content).decode()
        for name, content in files.items()
        if name.startswith("pagefind/") and not name.endswith("-worker.js")
    }
    return {"pagefind/on-disk.js": f"var PAGEFIND_FILES = {json.dumps(packed)};\n".encode()}


def _spaced(page: str) -> str:
    """Pagefind would take a Chinese or Japanese sentence for one word. search.js takes these spaces out again."""
    if not is_unspaced(page):
        return page
    return re.sub(r">[^<]+", lambda text: re.sub(f"[{UNSPACED}]", r" \g<0> ", text[0]), page)


def search_index(job: Job, files: dict[str, bytes]) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for name, content in files.items():
            if name.endswith(".html"):
                # Pagefind would run the words of a table's cells together.
                parted = re.sub(rb"(?=</t[dh]>)", " · ".encode(), content)
                # It finds "épée" in "l'épée" only if the apostrophe is straight. search.js curls it again.
                page = re.sub(r"’(?=\w)", "'", _TALLY.sub(rb" [\1] ", parted).decode())
                (root / name).write_bytes(_spaced(page).encode())
        command = [get_executable(), "--site", folder, "--silent", "--exclude-selectors", _NOT_TEXT]
        try:
            subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=_SEARCH_SECONDS)
        except (OSError, subprocess.SubprocessError):
            message = f"Pagefind, which makes the search index of '{job.publication.name}', failed"
            job.report.add("no-search", job.publication.span, message, "install dicepress again")
            raise CannotMake from None
        return {
            path.relative_to(root).as_posix(): path.read_bytes()
            for path in sorted((root / "pagefind").rglob("*"))
            if path.is_file() and not path.name.endswith(_UNUSED_PAGEFIND_FILES)
        }
