"""What a site can roll: the data for each table and procedure, and the sheets that generators fill."""

from contextlib import suppress
from dataclasses import dataclass, replace

from markupsafe import Markup

from dicepress.dice.errors import DiceError
from dicepress.dice.syntax import Call, Name
from dicepress.formats.handout.options import FILL
from dicepress.manuscript.outline.contents import Chapter
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.roll_data import RollData, Secret, as_script
from dicepress.model.entry import Entry, Target
from dicepress.model.procedures import ProcedureEntry
from dicepress.prose.tree import Reference
from dicepress.render.assets import Assets
from dicepress.render.context import Rendering
from dicepress.render.document import Job, start
from dicepress.render.html.entries import Flow, joined
from dicepress.render.html.entry_views import FieldView, view_of
from dicepress.render.inlines import InlineWriter
from dicepress.source.names import slug, unused
from dicepress.source.reserved import RESERVED_ON_WINDOWS


@dataclass(frozen=True)
class Form:
    """`working` is the procedure as written. One that makes a record from nothing has a `page` of its own."""

    name: str
    title: str
    working: list[FieldView]
    page: str
    keywords: str

    @property
    def anchor(self) -> str:
        """Its id at the end of a chapter. No heading's id has an underscore."""
        return f"form_{self.name}"


class Rollers:
    def __init__(self, job: Job, assets: Assets) -> None:
        self.job, self.assets = job, assets
        self.files: dict[str, str] = {}
        self._names: dict[Entry, str] = {}
        self._taken = set(RESERVED_ON_WINDOWS)
        # A result may be shown on any page, so it is written as if from outside them all.
        rendering = replace(start(job, assets), roller_for=lambda _: "")
        self._inlines = InlineWriter(rendering, Flow(rendering).html, has_notes=False)
        self._links, self._renderings = rendering.links, [rendering]
        self._homes: dict[ProcedureEntry, list[Entry]] = {}
        entries = job.outline.library.entries
        self.forms = {
            entry: self._form(entry)
            for entry in entries
            if isinstance(entry, ProcedureEntry) and not entry.broken and entry.form.is_offered
            if self.name_of(entry)
        }

    def name_of(self, entry: Entry) -> str:
        """The name of the entry's data, which this writes; nothing if players may not have all of it."""
        if entry not in self._names:
            self._names[entry] = ""
            data = RollData(self.job.outline, self._inlines.value)
            with suppress(Secret):
                root = data.value(entry)
                form = data.form(entry) if isinstance(entry, ProcedureEntry) else None
                packed = as_script(data.packed(root, form))
                name = self._names[entry] = unused(
                    slug(f"{entry.folder} {entry.id}")[-80:] or "roll", self._taken
                )
                self.files[f"rolls/{name}.js"] = f"arrived({as_script(name)},{packed});\n"
        return self._names[entry]

    def printed_in(self, chapter: Chapter) -> dict[str, Form]:
        """The forms of the procedures that a chapter prints, by their ids."""
        shown = self.job.outline.shown(map(Target, chapter.entries))
        return {
            item.id: self.forms[item]
            for item in shown
            if isinstance(item, ProcedureEntry) and item in self.forms
        }

    def after(self, chapter: Chapter) -> dict[Entry, Form]:
        """The forms that end a chapter: those that it links to, and those that name it or fill its sheet."""
        targets = self.job.outline.library.targets
        shown = list(self.job.outline.shown(map(Target, chapter.entries)))
        printed = {item for item in shown if isinstance(item, Entry)}
        linked = {targets[item].entry for item in shown if isinstance(item, Reference) and item in targets}
        return {
            entry: form
            for entry, form in self.forms.items()
            if entry not in printed and (entry in linked or not printed.isdisjoint(self._homes[entry]))
        }

    def sheet_for(self, entry: ProcedureEntry) -> Markup:
        """The handout that the procedure fills, with its blanks empty."""
        handout = self._handout(entry)
        if handout is None:
            return Markup()
        rendering = start(replace(self.job, outline=handout), self.assets)
        self._renderings.append(rendering)
        flow = Flow(replace(rendering, has_links=False, roller_for=lambda _: ""))
        return joined([piece for chapter in handout.chapters for piece in flow.chapter_pieces(chapter)])

    def icon_credit(self, pages: Rendering) -> str:
        """For the icons of the pages, and of all that has been written here."""
        for rendering in self._renderings:
            pages.icons.used.update(rendering.icons.used)
        return pages.icons.credit(self.job.publication.words)

    def _handout(self, entry: ProcedureEntry) -> Outline | None:
        return next((other for other in self.job.others if self._fills(entry, other)), None)

    def _fills(self, entry: ProcedureEntry, handout: Outline) -> bool:
        fill = handout.publication[FILL]
        if fill and isinstance(fill.roll.expr, Call | Name) and self.job.outline.may_offer(handout):
            with suppress(DiceError):
                return handout.library.find(fill.roll.expr.name, fill.roll.span.file, "procedure") is entry
        return False

    def _form(self, entry: ProcedureEntry) -> Form:
        name, handout = self.name_of(entry), self._handout(entry)
        homes = self._homes[entry] = list(handout.entries) if handout else []
        if chapter := entry.form.chapter:
            with suppress(DiceError):
                homes.append(self.job.outline.library.find(chapter.text, chapter.span.file))
        is_generator = not entry.state and (entry.makes or handout)
        known_as = [home.title for home in homes if is_generator and self.job.outline.may_show(Target(home))]
        return Form(
            name,
            entry.title,
            view_of(entry, Markup(), Markup(), self._inlines).shown,
            self._links.new_page(name) if is_generator else "",
            " ".join([*entry.aliases, *known_as, "generator" if is_generator else ""]),
        )
