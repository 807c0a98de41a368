"""Reads and saves texts. A save never replaces a version that the editor has not seen."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dicepress.diagnostics import Refusal
from dicepress.editor.files import disk
from dicepress.editor.files.history import History, Reason, is_large_deletion, words_missing
from dicepress.editor.files.listing import kinds_by_name
from dicepress.editor.files.paths import composed, path_to
from dicepress.editor.files.stored_text import StoredText, with_plain_line_ends
from dicepress.source.cache import digest
from dicepress.source.files import MAX_SOURCE_BYTES, Folder, is_within

_TOO_LARGE = f"is over {MAX_SOURCE_BYTES // 1_000_000} MB, which is more than dicepress reads"
_UNREADABLE = "unreadable"
"""The stamp of what cannot be read. Unlike a missing file's, it makes the page ask why."""


class Texts:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._history = History(folder.root)
        self._saved: dict[str, tuple[str, StoredText]] = {}
        """The stamp of each file's last save, and the version whose encoding and line ends it took."""
        self._seen: dict[str, StoredText] = {}
        """Each file as it was last read or saved."""
        self._notices: list[str] = []
        self._has_told_of_history = False

    def read(self, name: str) -> dict[str, str]:
        data = self._bytes_of(name)
        stored = self._decoded(name, data)
        self._keep_if_replaced(composed(name), stored)
        return {"text": stored.text, "stamp": _stamp(data)}

    def read_all(self) -> dict[str, Any]:
        """For a search, which runs in the page, where no pattern can hold up a save."""
        texts, unread = [], []
        for name, kind in kinds_by_name(self._folder).items():
            try:
                if kind == "text":
                    texts.append((name, self._decoded(name, self._bytes_of(name)).text))
            except Refusal:
                unread.append(name)
        return {"texts": texts, "unread": unread}

    def stamps(self, names: list[str]) -> dict[str, str]:
        return {name: self._stamp_of(name) for name in names}

    def save(self, name: str, text: str, stamp: str) -> dict[str, Any]:
        name, text = composed(name), with_plain_line_ends(text)
        data = self._bytes_of(name)
        if _stamp(data) != stamp:
            return self._conflict(name, text)
        old = self._decoded(name, data)
        if stamp and text == old.text:
            return {"stamp": stamp}
        # A text that was cut whole and pasted back has no line ends of its own to go by.
        last_stamp, model = self._saved.get(name, ("", old))
        is_ours = bool(stamp) and stamp == last_stamp
        model = model if is_ours else old
        new = model.changed_to(text, self._folder.cache)
        if len(new.data) > MAX_SOURCE_BYTES:
            raise Refusal(f"{name} was not saved: it {_TOO_LARGE}. Move some of it to another file.")
        is_converted = new.codec != model.codec
        if stamp and not is_ours:
            self._keep_if_possible(name, old, "found")
        if is_converted or is_large_deletion(old.text, text):
            self._keep_if_possible(name, old, "converted" if is_converted else "cut")
        with disk.explaining(f"{name} was not saved"):
            if not disk.write(path_to(self._folder, name), new.data, lambda: self._stamp_of(name) == stamp):
                return self._conflict(name, text)
        self._seen[name] = new
        self._saved[name] = (_stamp(new.data), new if is_converted else model)
        self._keep_if_possible(name, new, "saved")
        if is_converted:
            self._notices.append(
                f"{name} is now saved as UTF-8, since its old encoding could not hold this text."
            )
        return {"stamp": _stamp(new.data)}

    def keep(self, name: str, text: str) -> None:
        path_to(self._folder, name)
        self._history.keep(composed(name), _as_stored(text), "set-aside")

    def versions(self, name: str) -> list[dict[str, Any]]:
        """The newest first, each with how many words it has that the one before it has not, and the reverse."""
        path_to(self._folder, name)
        listed, before = [], ""
        for version in reversed(self._history.versions(composed(name))):
            text = self._history.stored(version.id).text
            change = {
                "added": words_missing(text, before).total(),
                "removed": words_missing(before, text).total(),
            }
            listed.append({"id": version.id, "time": version.time, "reason": version.reason, **change})
            before = text
        return listed[::-1]

    def version(self, name: str, id: int) -> dict[str, str]:
        path_to(self._folder, name)
        if id not in (version.id for version in self._history.versions(composed(name))):
            raise Refusal("That version is no longer kept. Open the list of versions again.")
        stored = self._history.stored(id)
        return {"text": stored.text, "data": base64.b64encode(stored.data).decode()}

    def follow(self, old: str, new: str) -> None:
        self._seen = {name: seen for name, seen in self._seen.items() if not is_within(name, old)}
        with self._telling_of_failure():
            self._history.follow(old, new)

    def notices(self) -> list[str]:
        """What the author should know of saves that succeeded. Each is given once."""
        told, self._notices = self._notices, []
        return told

    def _conflict(self, name: str, text: str) -> dict[str, Any]:
        try:
            return {"conflict": self.read(name)}
        finally:
            self._keep_if_possible(name, _as_stored(text), "set-aside")

    def _keep_if_replaced(self, name: str, now: StoredText) -> None:
        """Another program may save as often as the editor does, so only some of what it replaces is a landmark."""
        seen, self._seen[name] = self._seen.get(name, now), now
        if seen.data and seen.data != now.data:
            is_ours = name in self._saved and self._saved[name][0] == _stamp(seen.data)
            is_landmark = is_ours or is_large_deletion(seen.text, now.text)
            self._keep_if_possible(name, seen, "replaced" if is_landmark else "saved")

    def _keep_if_possible(self, name: str, stored: StoredText, reason: Reason) -> None:
        # Once is enough for ordinary saves, which come twice a second.
        self._has_told_of_history &= reason == "saved"
        with self._telling_of_failure():
            self._history.keep(name, stored, reason)

    @contextmanager
    def _telling_of_failure(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if not self._has_told_of_history and str(refusal) not in self._notices:
                self._notices.append(str(refusal))
            self._has_told_of_history = True

    def _bytes_of(self, name: str) -> bytes | None:
        with disk.explaining(f"{name} cannot be read"):
            return _bytes_at(path_to(self._folder, name), name)

    def _stamp_of(self, name: str) -> str:
        try:
            return _stamp(self._bytes_of(name))
        except Refusal:
            return _UNREADABLE

    def _decoded(self, name: str, data: bytes | None) -> StoredText:
        if stored := StoredText.of(data, self._folder.cache) if data else StoredText():
            return stored
        raise Refusal(
            f"{name} is not plain text, or its encoding cannot be told for sure, so editing it here could damage it. "
            "Open it in the program that made it, and save it as UTF-8."
        )


def _bytes_at(path: Path, name: str) -> bytes | None:
    if not path.exists():
        return None
    if not path.is_file():
        raise Refusal(f"{name} is not an ordinary file, so it has no text.")
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise Refusal(f"{name} {_TOO_LARGE}. Split it in another program.")
    return path.read_bytes()


def _stamp(data: bytes | None) -> str:
    return "" if data is None else digest(data)[:24]


def _as_stored(text: str) -> StoredText:
    """Half of a character, which a browser can hold, becomes a question mark."""
    return StoredText(text.encode(errors="replace"))
