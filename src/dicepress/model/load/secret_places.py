"""What is secret, or in doubt, because of where it lies: under `secret:`, or in a suggestively named file or folder."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Literal

from dicepress.diagnostics import Doubt, Report, SourceFile, Span, as_listed, did_you_mean, on_disk
from dicepress.model.entry import Entry
from dicepress.model.load.drafts import Draft, is_index
from dicepress.model.secrecy import is_for_players, is_tagged_secret, markers_in
from dicepress.prose.secret_words import is_referee, labels_secret, may_be_referee
from dicepress.source.names import without_number
from dicepress.source.patterns import FilePattern

_ADVICE = {"the", "a", "screen", "guide", "advice", "tips", "sheet", "reference", "tools", "rules"}
"""With one of these, a name is about the referee's job."""


@dataclass
class SecretPlaces:
    secret: Sequence[FilePattern]
    public: Sequence[FilePattern]
    report: Report
    _secret_indexes: dict[str, SourceFile] = field(default_factory=dict)
    _first_in: dict[str, Span] = field(default_factory=dict)
    """Where a doubt about a whole folder or file is reported, so that it is said once."""

    def check_patterns(self, names: list[str]) -> None:
        """A mistyped name under `secret:` would publish what it was to hide, so then nothing is public."""
        for pattern in (*self.secret, *self.public):
            if not any(map(pattern.matches, names)):
                paths = {str(path) for name in names for path in (name, *PurePosixPath(name).parents[:-1])}
                hint = (
                    did_you_mean(pattern.text, paths)
                    or "give its path from this file's folder, or take it out"
                )
                is_secret = pattern in self.secret
                message = f"no file or folder here is called '{pattern.text}'"
                self.report.add("bad-value", pattern.span, message, hint, None if is_secret else "warning")
                if is_secret:
                    self.secret = [*self.secret, replace(pattern, text="*")]

    def stated(self, name: str) -> Literal["", "public", "secret"]:
        if any(pattern.matches(name) for pattern in self.public):
            return "public"
        return "secret" if self._secret_pattern(name) else ""

    def learn_from(self, drafts: Iterable[Draft]) -> None:
        for draft in drafts:
            file = draft.span.file
            is_marked = (draft.markers or any(markers_in(draft.mapping))) and not is_for_players(
                draft.mapping
            )
            if is_marked and draft.text and file.folder and is_index(file):
                self._secret_indexes[file.folder] = file

    def hides(self, entry: Entry, is_for_players: bool, bases: Sequence[Span]) -> bool:
        """A variant is as secret as the entries that it `extends`, unless it says otherwise."""
        places = [entry.span, *(() if is_for_players else bases)]
        return any(self._hides(entry, is_for_players, place) for place in places)

    def _hides(self, entry: Entry, is_for_players: bool, place: Span) -> bool:
        file = place.file
        if pattern := self._secret_pattern(on_disk(file.name)):
            if is_for_players:
                cause = f"this is for players, but `secret:` names '{pattern.text}'"
                self.report.doubt(
                    Doubt(entry.span, cause, "take out `audience: players`", "move it elsewhere")
                )
            else:
                self.report.secret(entry.span, f"`secret:` names '{pattern.text}'")
            return True
        if is_for_players or file.is_settled or not (suspect := self._suspect(file.name)):
            return False
        path, cause = suspect
        span = self._first_in.setdefault(f"{path} {entry.secret}", file.at(place.line))
        if_secret, if_public = as_listed("secret", path), as_listed("public", path)
        return self.report.doubt(Doubt(span, cause, if_secret, if_public, entry.span))

    def hides_picture(self, name: str, span: Span) -> bool:
        """`span` is where the text shows it."""
        if_secret = "put it under `> [!referee]`"
        if pattern := self._secret_pattern(name):
            cause = f"`secret:` names '{pattern.text}', which holds this picture"
            return self.report.doubt(Doubt(span, cause, if_secret, "move the picture elsewhere"))
        suspect = None if self.stated(name) or span.file.is_settled else self._suspect(name)
        if not suspect or span.file.name.startswith(suspect[0]):
            return False
        return self.report.doubt(Doubt(span, suspect[1], if_secret, as_listed("public", name)))

    def _secret_pattern(self, name: str) -> FilePattern | None:
        return next((pattern for pattern in self.secret if pattern.matches(name)), None)

    def _suspect(self, name: str) -> tuple[str, str] | None:
        """The outermost folder above a file that may be secret, or else the file itself, and why."""
        path = PurePosixPath(name)
        for folder in reversed(path.parents[:-1]):
            index = self._secret_indexes.get(str(folder))
            if index and index.name != name:
                return f"{folder}/", f"{index.name} is secret, and the rest of its folder may be"
            if _suggests_secrets(folder.name):
                return f"{folder}/", f"the name of the folder '{folder.name}' suggests secrets"
        # A workbook's sheet has a name of its own.
        own = on_disk(path.name)
        sheet = path.name[len(own) + 1 :]
        if _suggests_secrets(sheet) or _suggests_secrets(PurePosixPath(own).stem):
            return str(path.with_name(own)), f"the name '{sheet or own}' suggests secrets"
        return None


def _suggests_secrets(name: str) -> bool:
    """`gm`, `GM stuff`, `plot.gm` and `ending (spoilers)` do. `Secret doors`, `the-gm` and `gm-screen` do not."""
    name = without_number(name)
    words = re.findall(r"[^\W_]+", name.lower())
    if labels_secret(name, role_is_enough=True) or may_be_referee(name) or is_tagged_secret(name):
        return True
    is_tagged = any(is_referee(word) or word in ("spoiler", "spoilers") for word in (*words[:1], *words[-1:]))
    return is_tagged and not _ADVICE.intersection(words)
