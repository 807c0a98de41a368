"""Requests: everything that the editor's page can ask for, by name."""

from collections.abc import Callable
from typing import Any

from dicepress.editor.building import Building
from dicepress.editor.editions import edition_requests
from dicepress.editor.file_requests import file_requests
from dicepress.editor.settings_requests import settings_requests
from dicepress.source.files import Folder


class Requests:
    def __init__(self, folder: Folder) -> None:
        self.building = Building(folder)
        self._answerers: dict[str, Callable[..., object]] = {
            **file_requests(folder),
            **settings_requests(folder),
            **edition_requests(folder),
            "build": self.building.build,
            "build_progress": self.building.progress,
            "show_output": self.building.show_folder,
        }

    def answer(self, name: str, arguments: dict[str, Any]) -> object:
        return self._answerers[name](**arguments)
