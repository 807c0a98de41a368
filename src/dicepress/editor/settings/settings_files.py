"""SettingsFiles: a project's dicepress.yaml and those that it includes, as the page has them, and changes to them."""

import posixpath
from dataclasses import replace
from typing import Any

from dicepress.diagnostics import Refusal, Report, listing
from dicepress.editor.settings.yaml_places import Path
from dicepress.editor.settings.yaml_text import YamlText
from dicepress.editor.settings.yaml_values import Value
from dicepress.formats.registry import FORMATS
from dicepress.manuscript.outline.project import Project
from dicepress.model.translations import name_in
from dicepress.pipeline.loading import load_project
from dicepress.publication.settings import FORMAT_VERSION
from dicepress.source.files import SETTINGS, Folder, is_file, is_within

Json = dict[str, Any]


def items_of(value: Value) -> list[Value]:
    """A lone value counts as a list of one."""
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def group_of(value: Value) -> dict[str, Value]:
    return value if isinstance(value, dict) else {}


class SettingsFiles:
    """Nothing is written here: the page is given the new texts, and saves them as it does any other."""

    def __init__(self, folder: Folder, texts: dict[str, str]) -> None:
        if folder.only:
            raise Refusal(
                f"Only {folder.only.name} is open, and a file by itself has no settings. "
                "Put it in a folder of its own and open that, to choose a theme, paper and chapters."
            )
        self.folder = replace(folder, unsaved=texts)
        self.texts: dict[str, YamlText] = {}
        self.notes: list[str] = []
        """What the writer is to be told about the change."""
        self._read(SETTINGS)
        self._before = dict(self.texts)
        self._undone = dict(self.texts)
        """Undoing a change leaves a new file as it was started, since an empty one would change the book."""

    def _has(self, name: str) -> bool:
        return name in self.folder.unsaved or is_file(self.folder.path_of(name))

    def _read(self, name: str) -> None:
        path, report = self.folder.path_of(name), Report()
        file = self.folder.read(path, report) if self._has(name) else None
        if report.failed:
            raise Refusal(f"{name} cannot be used: {report.diagnostics[0].message}.")
        self.texts[name] = YamlText(name, file.text if file else "")
        for folder in map(str, items_of(self.texts[name].get(["include"]))):
            inner = posixpath.normpath(posixpath.join(posixpath.dirname(name), folder.strip("/"), SETTINGS))
            is_new = inner not in self.texts and ".." not in folder.split("/")
            if is_new and self._has(inner):
                self._read(inner)

    def text(self, name: str) -> YamlText:
        if name not in self.texts:
            raise Refusal(f"{name} is no longer part of this project.")
        return self.texts[name]

    def put(self, changed: YamlText) -> None:
        self.texts[changed.name] = changed

    def load(self, report: Report | None = None) -> Project:
        """The project, with the changes so far."""
        changed = {name: text.text for name, text in self.texts.items() if text is not self._before[name]}
        return load_project(
            replace(self.folder, unsaved={**self.folder.unsaved, **changed}), report or Report()
        )

    def answer(self) -> Json:
        edits = [
            {
                "name": name,
                "before": self._before[name].text,
                "after": text.text,
                "undone": self._undone[name].text,
            }
            for name, text in self.texts.items()
            if text.text != self._before[name].text
        ]
        return {"edits": edits, "notes": self.notes}

    def has_defaults(self, name: str) -> bool:
        return not self.texts[name].get(["publications"]) and not self.texts[name].get(["include"])

    def publications(self, name: str) -> dict[str, Value]:
        """What is written for each publication of a file, or would be for the default ones."""
        if self.has_defaults(name):
            return {
                one: {"format": format.name, "audience": whose} for one, format, whose in FORMATS.defaults
            }
        return group_of(self.texts[name].get(["publications"]))

    def translation_of(self, name: str) -> str:
        """The folder of the translation that a settings file belongs to, if any."""
        homes = (posixpath.dirname(one) for one, text in self.texts.items() if text.get(["translates"]))
        return next((home for home in homes if is_within(name, home)), "")

    def names(self, name: str) -> dict[str, str]:
        """What each publication of a file is called in the whole project, by the name that is written there."""
        home = self.translation_of(name)
        others = {one for file in self.texts if home and file != name for one in self.publications(file)}
        return {one: name_in(home, one) if one in others else one for one in self.publications(name)}

    def written_name(self, publication: str) -> str:
        names = self.names(self.file_of(publication))
        return next(written for written, called in names.items() if called == publication)

    def path_to(self, publication: str) -> Path:
        """With no publication, the settings are the project's."""
        return ["publications", self.written_name(publication)] if publication else []

    def file_of(self, publication: str) -> str:
        for name in self.texts:
            if publication in self.names(name).values():
                return name
        raise Refusal(f"There is no publication called “{publication}” now.")

    def lineage(self, publication: str) -> dict[str, dict[str, Value]]:
        """Its own settings, then those of each publication that it extends."""
        file, name = self.file_of(publication), self.written_name(publication)
        written, called, found = self.publications(file), self.names(file), {}
        while name in written and called[name] not in found:
            found[called[name]] = group_of(written[name])
            name = str(found[called[name]].get("extends", ""))
        return found

    def ready(self, name: str) -> YamlText:
        """The text to change. If there is no such file yet, it is one that changes nothing by being there."""
        if name == SETTINGS and not self.text(name).text and not self._has(name):
            self._start()
            self._undone[name] = self.texts[name]
        return self.text(name)

    def _start(self) -> None:
        """With a settings file, more YAML files count as sources, and some warnings become errors."""
        was, now = Report(), Report()
        before = self.load(was)
        text = self.texts[SETTINGS].set(["dicepress"], FORMAT_VERSION)
        self.put(text)
        self.notes.append(f"Your settings are kept in a new file, {SETTINGS}.")
        if joined := [name for name in self.load(now).library.files if name not in before.library.files]:
            patterns = [
                "./" + "".join(f"[{char}]" if char in "*?[" else char for char in name) for name in joined
            ]
            text = text.set(["exclude"], patterns)
            self.notes.append(f"It leaves out {listing(joined)}, as before.")
        warned = {found.code for found in was.diagnostics if found.severity == "warning"}
        warned -= {found.code for found in was.errors}
        for code in sorted(warned & {found.code for found in now.errors}):
            text = text.set(["checks", code], "warning")
            self.notes.append(f"Under Checks, it keeps {code} a warning, as before.")
        self.put(text)

    def with_publications(self, name: str) -> YamlText:
        """The text to change, with the default publications written out if it has those."""
        text = self.ready(name)
        if self.has_defaults(name):
            written = self.publications(name)
            # A site offers the default book if nothing is secret, but never one that is said to be the referee's.
            if not any(outline.audience.secrets.exist for outline in self.load().outlines):
                for one, settings in written.items():
                    if settings["audience"] == "referee":
                        del settings["audience"]
                        self.notes.append(f"“{one}” has no secrets; if you add one, choose who it is for.")
            self.put(text.remove(["publications"]).set(["publications"], written))
            self._undone[name] = self.texts[name]
        return self.texts[name]
