"""The editor's requests about settings."""

from collections.abc import Callable

from dicepress.source.files import Folder


def settings_requests(folder: Folder) -> dict[str, Callable[..., object]]:
    return {}
