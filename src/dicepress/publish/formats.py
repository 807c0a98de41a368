"""Each format is a function from a Job to the files that it makes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dicepress.convert.foundry_out import foundry_files
from dicepress.convert.roll20 import roll20_commands
from dicepress.diagnostics import counted
from dicepress.model.entry import Target
from dicepress.publish.booklet import Book
from dicepress.publish.cards import deck
from dicepress.publish.handout import handout
from dicepress.publish.pdf import Progress
from dicepress.publish.product import Product
from dicepress.publish.screen import screen
from dicepress.publish.site import site
from dicepress.render.document import Job


def _foundry(job: Job, progress: Progress) -> list[Product]:
    files = foundry_files(job.outline)
    note = (
        f"one of {counted(len(files), 'table')}; in Foundry, right-click a new table and choose Import Data"
    )
    return [
        Product(f"{job.publication.name}/{name}", content, note * (not number))
        for number, (name, content) in enumerate(files.items())
    ]


def _roll20(job: Job, progress: Progress) -> list[Product]:
    note = "paste into Roll20's chat, with the TableExport script installed"
    return [Product(f"{job.publication.name}/tables.txt", roll20_commands(job.outline).encode(), note)]


class Shelf:
    """Makes publications, and keeps each booklet's layout, since others may cite its pages."""

    def __init__(self, jobs: list[Job], progress: Callable[[str, str], None]) -> None:
        self.booklets = {job.publication.name: job for job in jobs if job.publication.format == "booklet"}
        self.jobs = {job.outline: job for job in jobs}
        self.progress = progress
        self.made: dict[str, list[Product]] = {}
        self.books: dict[str, Book] = {}
        self.formats: dict[str, Callable[[Job, Progress], list[Product]]] = {
            "booklet": lambda job, _: self._book(job.publication.name).products(),
            "minizine": lambda job, progress: Book(job, progress).products(),
            "cards": deck,
            "screen": screen,
            "handout": handout,
            "foundry": _foundry,
            "roll20": _roll20,
            "site": partial(site, products_of=lambda other: self.make(self.jobs[other])),
        }

    def make(self, job: Job) -> list[Product]:
        if job.publication.name not in self.made:
            self.made[job.publication.name] = self._make(job)
        return self.made[job.publication.name]

    def _make(self, job: Job) -> list[Product]:
        publication = job.publication
        self.progress(publication.name, "starting")
        if publication.refers_to in self.booklets:
            job = replace(job, cite=partial(self._cite, publication.refers_to))
        return self.formats[publication.format](job, partial(self.progress, publication.name))

    def _book(self, name: str) -> Book:
        if name not in self.books:
            self.books[name] = Book(self.booklets[name], partial(self.progress, name))
        return self.books[name]

    def _cite(self, name: str, target: Target) -> str:
        if target.home not in self.booklets[name].outline.homes:
            return ""
        pages = self._book(name).pages
        place = pages.anchors.get(pages.source.links.href(target.home).lstrip("#"))
        return f"{pages.job.publication.title} p. {place[0] + 1}" if place else ""
