"""The full-text index. Pagefind is shown only the finished pages, so it can index nothing that they leave out."""

import subprocess
from html.parser import HTMLParser
from pathlib import Path
from tempfile import TemporaryDirectory

from pagefind_bin import get_executable

from dicepress.diagnostics import CannotMake
from dicepress.render.document import Job

_SEARCH_SECONDS = 300
_UNUSED_PAGEFIND_FILES = ("-ui.js", "-ui.css", "-highlight.js")
_NOT_TEXT = ".tag, .mark, .call, .roller, .odds, .plot"


def search_index(job: Job, files: dict[str, bytes]) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for name, content in files.items():
            if name.endswith(".html"):
                (root / name).write_text(_CellsApart(content.decode()).text, "utf-8")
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


class _CellsApart(HTMLParser):
    """The same page with a dot after each table cell, since Pagefind would run their words together."""

    def __init__(self, page: str) -> None:
        super().__init__(convert_charrefs=False)
        self._parts: list[str] = []
        self.feed(page)
        self.close()
        self.text = "".join(self._parts)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._parts.append(self.get_starttag_text() or "")

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._parts.append(f" · </{tag}>" if tag in ("td", "th") else f"</{tag}>")

    def handle_data(self, data: str) -> None:
        self._parts.append(data)

    def handle_entityref(self, name: str) -> None:
        self._parts.append(f"&{name};")

    def handle_charref(self, name: str) -> None:
        self._parts.append(f"&#{name};")
