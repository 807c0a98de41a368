"""Places in an author's files (Span), what is wrong there (Diagnostic), and all of a run's (Report)."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from typing import Literal

from dicepress.codes import CODES, Severity


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A decoded file. `name` is relative to the project, with forward slashes."""

    name: str
    text: str = field(default="", repr=False)
    stated_as: Literal["", "public", "secret"] = ""

    @property
    def is_settled(self) -> bool:
        """Whether the author has said who the file is for, so that only plain markers count in it."""
        return bool(self.stated_as)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def whole(self) -> "Span":
        return Span(self, 0, len(self.text))

    def at(self, line: int, column: int = 1) -> "Span":
        """The span from a position to the end of its line."""
        start = self.line_starts[max(0, min(line, len(self.line_starts)) - 1)] + column - 1
        start = min(start, len(self.text))
        end = self.text.find("\n", start)
        return Span(self, start, len(self.text) if end < 0 else end)


@dataclass(frozen=True, slots=True)
class Span:
    file: SourceFile
    start: int
    end: int

    def __reduce__(self) -> tuple[type["Span"], tuple[SourceFile, int, int]]:
        """A remembered parse holds thousands, and a frozen dataclass is slow to unpickle in the usual way."""
        return Span, (self.file, self.start, self.end)

    @property
    def line(self) -> int:
        return bisect_right(self.file.line_starts, self.start)

    @property
    def last_line(self) -> int:
        return bisect_right(self.file.line_starts, max(self.start, self.end - 1))

    @property
    def column(self) -> int:
        return self.start - self.file.line_starts[self.line - 1] + 1

    @property
    def browser_offset(self) -> int:
        """How far along its line it starts, in UTF-16 units."""
        before = self.file.text[self.start - self.column + 1 : self.start]
        return len(before.encode("utf-16-le", "surrogatepass")) // 2

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def place(self) -> str:
        return f"{self.file.name}:{self.line}"

    def to(self, other: "Span") -> "Span":
        return Span(self.file, self.start, max(self.end, other.end))

    def holds(self, other: "Span") -> bool:
        return self.file.name == other.file.name and self.line <= other.line <= self.last_line

    def encloses(self, other: "Span") -> bool:
        return self.file.name == other.file.name and self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.file.name == other.file.name and self.start < other.end and other.start < self.end

    def find(self, words: str, occurrence: int = 0) -> "Span":
        """Narrow to `words`, which YAML folding or quote marks may have spread over several lines.

        Parsers see text with its indents and quoting removed, so this is how they get back to the file.
        """
        pattern = r"[\s>]+".join(map(re.escape, words.split()))
        matches = re.compile(pattern).finditer(self.file.text, self.start, self.end)
        match = next(islice(matches, occurrence, None), None)
        return Span(self.file, *match.span()) if match and pattern else self


@dataclass(frozen=True)
class Diagnostic:
    severity: Severity
    code: str
    message: str
    span: Span
    hint: str

    def as_json(self) -> dict[str, str | int]:
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "file": self.span.file.name,
            "line": self.span.line,
            "column": self.span.column,
            "hint": self.hint,
        }


@dataclass(frozen=True)
class Secret:
    """Text that is plainly marked as secret. Nothing within it is in doubt."""

    span: Span
    reason: str


@dataclass(frozen=True)
class Doubt:
    """A sign, at `span`, that the text at `about` may be secret. Players do not get that text until it is answered.

    One with no `if_public` of its own is answered by naming its file under `public:`.
    """

    span: Span
    cause: str
    if_secret: str
    if_public: str = ""
    about: Span | None = None
    is_personal: bool = False
    """Personal data is kept from the referee too."""

    @property
    def hidden(self) -> Span:
        return self.about or self.span

    def diagnostic(self, severity: Severity) -> Diagnostic:
        readers, kind = ("no copy has", "private") if self.is_personal else ("players do not get", "secret")
        if_public = self.if_public or as_listed("public", on_disk(self.span.file.name))
        message = f"{self.cause}; until you answer, {readers} it"
        hint = f"if it is {kind}, {self.if_secret}; if not, {if_public}"
        return Diagnostic(severity, "unclear-secret", message, self.span, hint)


def on_disk(name: str) -> str:
    """The file that holds a source, which for one of a workbook's sheets is the workbook."""
    return re.sub(r"(?i)(\.xls[xm])#[^/]*$", r"\1", name)


def as_listed(setting: str, path: str) -> str:
    """The answer to a doubt that is given in the settings."""
    return f"list it in dicepress.yaml: `{setting}: [{as_yaml(path)}]`"


def as_yaml(text: str) -> str:
    """As it must be typed to be one value, even between brackets."""
    return text if re.fullmatch(r"\w[\w ./()'’*-]*", text) else json.dumps(text, ensure_ascii=False)


class UsageError(Exception):
    """The command or the installation is at fault, not the content."""


class Refusal(Exception):
    """An editor's request is not carried out. The author sees the message as it stands: the cause, and the cure."""


class CannotMake(Exception):
    """Raised once a fault has been reported that even a draft cannot be built in spite of."""


class Report:
    """Collects diagnostics, and applies the author's severities and waivers when they are read."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str, int, str], Diagnostic] = {}
        self._waivers: list[tuple[str, Span]] = []
        self.severities: dict[str, Severity | None] = {}
        self.secrets: list[Secret] = []
        self.expressions: dict[tuple[str, Span], None] = {}
        """Each that was read, and where. With `names`, an editor needs it to find the mentions of an entry."""
        self.names: dict[tuple[str, Span], str] = {}
        """Each field or setting that names an entry, and where; with the kind that it must be, if any."""
        self._doubts: list[Doubt] = []
        self._leaks: set[Diagnostic] = set()
        self._stopping: set[Doubt] = set()
        self._owners: dict[object, set[str]] = defaultdict(set)
        self._owner = ""
        self.muted: dict[str, set[Severity]] = {}
        """For each publication that is not being built, which of its own diagnostics do not count."""
        self.count = 0
        """How many have been added, repeats and waived ones too, so that a reader can tell if it added any."""

    def add(self, code: str, span: Span, message: str, hint: str, severity: Severity | None = None) -> None:
        self.count += 1
        key = (code, span.file.name, span.start, message)
        self._owners[key].add(self._owner)
        self._found.setdefault(key, Diagnostic(severity or CODES[code], code, message, span, hint))

    def add_once(self, code: str, span: Span, message: str, hint: str) -> None:
        """For what would be said at every use in a file."""
        key = (code, span.file.name, -1, message)
        self._found.setdefault(key, Diagnostic(CODES[code], code, message, span, hint))

    def add_all(
        self, faults: Iterable[Diagnostic], severity: Severity | None = None, outcome: str = ""
    ) -> None:
        """Pass on what a trial found. `outcome` ends each message."""
        for fault in faults:
            self.add(fault.code, fault.span, fault.message + outcome, fault.hint, severity or fault.severity)

    def include(self, other: "Report") -> None:
        """Take all that `other` was told, with its waivers, secrets and doubts."""
        for key, found in other._found.items():
            self._owners[key].add(self._owner)
            self._found.setdefault(key, found)
        self._waivers += other._waivers
        self.secrets += other.secrets
        self.expressions |= other.expressions
        self.names |= other.names
        self._doubts += other.doubts
        self.count += other.count

    def leak(self, code: str, span: Span, message: str, hint: str) -> None:
        """An error that only a waiver of `secret-leak` eases, since one of `code` may be meant for something else."""
        if not self.is_waived("secret-leak", span):
            self.add(code, span, message, hint, "error")
            self._leaks.add(Diagnostic("error", code, message, span, hint))

    @property
    def has_leak(self) -> bool:
        return any(found in self._leaks for found in self.diagnostics)

    def secret(self, span: Span, reason: str) -> None:
        self.secrets.append(Secret(span, reason))

    def doubt(self, doubt: Doubt) -> bool:
        """Whether it stands, and so the caller must hide the text. It only warns until `stop_for` is told of it."""
        file = doubt.span.file
        if not doubt.if_public and (file.stated_as == "public" if doubt.is_personal else file.is_settled):
            return False
        self.count += 1
        self._doubts.append(doubt)
        return True

    def stop_for(self, doubt: Doubt) -> None:
        self._stopping.add(doubt)
        self._owners[doubt].add(self._owner)

    @contextmanager
    def about(self, publication: str) -> Iterator[None]:
        """What is added meanwhile concerns this publication alone. It is for stages that run in one thread."""
        self._owner = publication
        try:
            yield
        finally:
            self._owner = ""

    def _counts(self, key: object, severity: Severity) -> bool:
        owners = list(self._owners.get(key, [""])) if self.muted else [""]
        return any(severity not in self.muted.get(owner, ()) for owner in owners)

    @property
    def doubts(self) -> list[Doubt]:
        """Those that no plain secret encloses."""
        by_file = defaultdict(list)
        for secret in list(self.secrets) if self._doubts else ():
            by_file[secret.span.file.name].append(secret.span)
        return [
            doubt
            for doubt in list(self._doubts)
            if doubt.is_personal
            or not any(span.encloses(doubt.hidden) for span in by_file[doubt.hidden.file.name])
        ]

    def knows(self, code: str, written_at: Span) -> bool:
        """Whether `code` exists; reports it if not."""
        if code not in CODES:
            hint = did_you_mean(code, CODES) or "a code is the word in brackets in a message, like table-gap"
            self.add("bad-value", written_at, f"there is no check called '{code}'", hint)
        return code in CODES

    def waive(self, code: str, region: Span, written_at: Span) -> None:
        if self.knows(code, written_at):
            self._waivers.append((code, region))

    def is_waived(self, code: str, span: Span) -> bool:
        return any(code == waived and region.holds(span) for waived, region in list(self._waivers))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        # The preview reads them while other threads still add.
        all_found = dict(self._found)
        all_found = {key: found for key, found in all_found.items() if self._counts(key, found.severity)}
        stopping = {doubt for doubt in list(self._stopping) if self._counts(doubt, "error")}
        # One sign may put several entries in doubt. It is an error if any of them is for players.
        for doubt in sorted(self.doubts, key=stopping.__contains__):
            said = doubt.diagnostic("error" if doubt in stopping else "warning")
            all_found[said.code, said.span.file.name, said.span.start, said.message] = said
        kept = [
            Diagnostic(severity, found.code, found.message, found.span, found.hint)
            for found in all_found.values()
            if (severity := self.severities.get(found.code, found.severity))
            and not self.is_waived(found.code, found.span)
            and found not in self._leaks
        ]
        kept += (found for found in all_found.values() if found in self._leaks)
        return sorted(kept, key=lambda found: (found.span.file.name, found.span.start))

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    @property
    def failed(self) -> bool:
        return bool(self.errors)


class Guesses:
    """Rations the search for near names, which would cost mistakes times names in a big, broken project."""

    def __init__(self) -> None:
        self._comparisons_left = 50_000

    def afford(self, choices: int) -> bool:
        has_some = self._comparisons_left > 0
        self._comparisons_left -= choices
        return has_some


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A hint that names the closest choice, or nothing if none is close."""
    by_folded = {choice.casefold(): choice for choice in choices}
    reordered = [choice for choice in by_folded if _words(choice) == _words(word.casefold())]
    close = reordered or get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.65)
    return f"did you mean '{by_folded[close[0]]}'?" if close else ""


def _words(name: str) -> list[str]:
    return sorted(re.split(r"[\s_-]+", name))


def choose_from(word: str, choices: Iterable[str]) -> str:
    """A hint for a closed set: the closest choice, or else all of them."""
    choices = list(choices)
    return did_you_mean(word, choices) or f"use {listing(choices, 'or')}"


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
