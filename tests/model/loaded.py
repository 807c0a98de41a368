"""Loads a tiny project as far as its Library, which is much quicker than a whole check."""

from types import SimpleNamespace

from dicepress.checks.tables import check_tables
from dicepress.diagnostics import Report
from dicepress.fences.registry import READERS
from dicepress.model.load.loading import LoadOptions, load_library
from dicepress.model.tables.table import Table
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.tree import plain_text
from dicepress.source.files import Folder


class Loaded:
    def __init__(self, game, **options):
        folder, report = Folder.at(game.root), Report()
        options = LoadOptions(READERS, (game.root / "dicepress.yaml").exists(), **options)
        self.library = load_library(folder, options, ImageFinder(folder, report), report)
        check_tables(SimpleNamespace(library=self.library), report)
        self.diagnostics = report.diagnostics
        self.codes = [found.code for found in self.diagnostics]
        self.entries = [entry for entry in self.library.entries if entry.stands_alone]
        self.tables = [entry for entry in self.library.entries if isinstance(entry, Table)]

    def __getitem__(self, id):
        return next(entry for entry in self.library.entries if entry.id == id)

    @property
    def titles(self):
        return [entry.title for entry in self.entries]

    @property
    def open_text(self):
        """What is neither in a secret entry, nor in a secret row, nor in a callout for the referee."""
        texts = []
        for entry in self.library.entries:
            if isinstance(entry, Table) and not entry.secret:
                texts += [str(cell) for row in entry.rows if not row.secret for cell in row.cells]
            elif not entry.secret:
                texts += [entry.title, plain_text(entry.prose())]
        return " ".join(texts)
