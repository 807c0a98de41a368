"""The editor's requests about files."""

from collections.abc import Callable

from dicepress.source.files import Folder


def file_requests(folder: Folder) -> dict[str, Callable[..., object]]:
    return {}
