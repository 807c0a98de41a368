"""The Build button: `dicepress build`, with its progress and its files."""

import threading
from typing import Any

import click

from dicepress.diagnostics import Refusal, UsageError
from dicepress.pipeline import stages
from dicepress.press.product import Product
from dicepress.source.files import Folder


class Building:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._one_at_a_time = threading.Lock()
        self._stages: dict[str, str] = {}
        self._announced: dict[str, Product] = {}

    def build(self, draft: bool) -> dict[str, Any]:
        folder = self._folder
        with self._one_at_a_time:
            self._stages = {}
            try:
                built = stages.build(
                    folder.only or folder.root, draft=draft, progress=self._stages.__setitem__
                )
            except (UsageError, OSError) as error:
                raise Refusal(f"Nothing was built: {error}") from None
            if built.made:
                self._announced = {product.path: product for product in built.products if product.note}
        return {
            "folder": str(built.output),
            "publications": [
                {"name": name, "files": [_described(product) for product in products if product.note]}
                for name, products in built.made.items()
            ],
            "diagnostics": [found.as_json() for found in built.report.diagnostics],
        }

    def progress(self) -> dict[str, str]:
        """How far each publication has come."""
        return dict(self._stages)

    def product(self, path: str) -> Product:
        return self._announced[path]

    def show_folder(self) -> None:
        output = self._folder.root / "output"
        if not (output.is_dir() and self._folder.holds(output)) or click.launch(str(output)) != 0:
            raise Refusal(f"The folder could not be opened. It is {output}")


def _described(product: Product) -> dict[str, Any]:
    return {"path": product.path, "note": product.note, "bytes": len(product.content)}
