"""What a layout may read: the project, the bundled styles, and nothing else."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from weasyprint.urls import URLFetcher, URLFetcherResponse

from dicepress.layout.task import Layout, Task
from dicepress.pictures.preparing import Retouch, media_type, retouched
from dicepress.source.cache import file_digest
from dicepress.source.files import Folder, bundled

REFUSED = "refused by dicepress"
_NOT_PICTURES = (".css", ".ttf", ".otf", ".ttc", ".woff", ".woff2", ".icc")


def path_at(url: str, folders: list[Path]) -> Path | None:
    """The file that a `file:` address names, if it is in one of the folders.

    A folder on a network share has a host in its address. No other host is ever looked up.
    """
    address = urlsplit(url)
    if address.scheme != "file":
        return None
    for folder in folders:
        if address.netloc.casefold() == urlsplit(folder.as_uri()).netloc.casefold():
            path = Path(url2pathname(f"//{address.netloc}{address.path}" if address.netloc else address.path))
            if Folder(folder).holds(path):
                return path
    return None


class ConfinedFetcher(URLFetcher):  # type: ignore[misc]
    """Notes in the layout what it has read, and what it has refused."""

    def __init__(self, task: Task, layout: Layout) -> None:
        super().__init__(allowed_protocols=("data",))
        self.task, self.layout = task, layout

    def fetch(self, url: str, headers: Any = None) -> Any:
        if urlsplit(url).scheme == "data":
            return super().fetch(url, headers)
        path = path_at(url, [self.task.root, bundled() / "styles"])
        if path is None:
            self.layout.refused.append(url)
            raise PermissionError(REFUSED)
        self.layout.fetched[path] = file_digest(path)
        if path.suffix.lower() not in _NOT_PICTURES:
            retouch = Retouch.from_query(urlsplit(url).query)
            suffix, data = retouched(path.read_bytes(), retouch, self.task.cache)
            # Given a file's address, WeasyPrint would read it again and embed it as it is, metadata and all.
            return URLFetcherResponse("about:picture", data, {"Content-Type": media_type(suffix)})
        kind = "text/css" if path.suffix.lower() == ".css" else "application/octet-stream"
        return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": kind})
