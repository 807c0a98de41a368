"""Deleted files and folders, which lie beside the history until they are brought back or grow old."""

import errno
import json
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from dicepress.diagnostics import Refusal
from dicepress.editor.files.history import DAY
from dicepress.source.user_data import data_folder

DAYS_KEPT = 90
_LABEL, _CONTENT = "label.json", "content"


class Trash:
    def __init__(self, root: Path) -> None:
        self._root = root

    def put(self, name: str, path: Path, keeps_original: bool = False) -> str:
        """Gives the id by which it can be taken out."""
        for old in self.listed():
            if time.time() - old["time"] > DAYS_KEPT * DAY:
                shutil.rmtree(self._bin(old["id"]), ignore_errors=True)
        holder = self._bin(str(time.time_ns()))
        try:
            holder.mkdir(parents=True)
            label = {"id": holder.name, "name": name, "time": time.time(), "isFolder": path.is_dir()}
            (holder / _LABEL).write_text(json.dumps(label), "utf-8")
            (_copy if keeps_original else _move_or_copy)(path, holder / _CONTENT)
        finally:
            if not (holder / _CONTENT).exists():
                shutil.rmtree(holder, ignore_errors=True)
        try:
            if path.exists() and not keeps_original:
                _remove(path)
        except OSError as error:
            raise Refusal(
                f"Not all of {name} could be deleted: the system says “{error.strerror}”. "
                "A whole copy of it is under Deleted files."
            ) from None
        return holder.name

    def listed(self) -> list[dict[str, Any]]:
        """The newest comes first."""
        labels = []
        for content in self._bin("").glob(f"*/{_CONTENT}"):
            with suppress(FileNotFoundError, ValueError):
                labels.append(json.loads(content.with_name(_LABEL).read_bytes()))
        return sorted(labels, key=lambda label: -int(label["id"]))

    def name_of(self, bin_id: str) -> str:
        for label in self.listed():
            if label["id"] == bin_id:
                return str(label["name"])
        raise Refusal("That is no longer among the deleted files. It may have been brought back already.")

    def take_out(self, bin_id: str, path: Path) -> None:
        _move_or_copy(self._bin(bin_id) / _CONTENT, path)
        shutil.rmtree(self._bin(bin_id), ignore_errors=True)

    def _bin(self, bin_id: str) -> Path:
        return data_folder(self._root) / "deleted" / bin_id


def _move_or_copy(source: Path, target: Path) -> None:
    """It copies if the two are on different disks. Unlike shutil.move, it leaves no half of a copy."""
    try:
        source.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _copy(source, target)


def _copy(source: Path, target: Path) -> None:
    try:
        if source.is_dir():
            shutil.copytree(source, target, symlinks=True)
        else:
            shutil.copy2(source, target)
    except OSError:
        with suppress(OSError):
            _remove(target)
        raise


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()
