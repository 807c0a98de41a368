"""Opens a line of a source in the writer's own editor. A project has no say in which program that is."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import quote

import click

from dicepress.source.files import SOURCES

_GO_TO = ("--goto", "{file}:{line}")
_ARGUMENTS = {
    "code": _GO_TO,
    "cursor": _GO_TO,
    "codium": _GO_TO,
    "zed": ("{file}:{line}",),
    "subl": ("{file}:{line}",),
    "bbedit": ("+{line}", "{file}"),
    "mate": ("--line", "{line}", "{file}"),
    "notepad++": ("-n{line}", "{file}"),
    "kate": ("--line", "{line}", "{file}"),
    "gnome-text-editor": ("+{line}", "{file}"),
    "gedit": ("+{line}", "{file}"),
}
"""Editors that have a window of their own, in the order in which they are looked for."""
_NEED_A_TERMINAL = {"ed", "emacs", "hx", "joe", "kak", "mcedit", "micro", "nano", "nvim", "pico", "vi", "vim"}
_SPECIAL_TO_CMD = set('&|<>^%!"')


class CannotOpen(Exception):
    """Its message is shown beside the file's name."""


class OwnEditor:
    """`command` may hold {file} and {line}."""

    def __init__(self, root: Path, command: str = "") -> None:
        self._root, self._command = root, _words(command)
        self.is_named = bool(self._command)

    def open(self, path: Path, line: int) -> None:
        command = self._command or _from_environment()
        if not command and path.suffix == ".md" and (self._root / ".obsidian").is_dir():
            _launch(f"obsidian://open?path={quote(str(path), safe='')}")
        elif command := command or [name for name in _ARGUMENTS if shutil.which(name)][:1]:
            _start(command, path, line)
        elif path.suffix.lower() in SOURCES:
            _launch(str(path))
        else:
            raise CannotOpen("no editor was found; name one with --editor")


def _words(command: str) -> list[str]:
    """A backslash is part of a path on Windows, and no escape."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        return [command] if shutil.which(command) else list(lexer)
    except ValueError:
        return [command]


def _from_environment() -> list[str]:
    """The preview's terminal is busy, so an editor that would run there is passed over."""
    commands = (_words(os.environ.get(name, "")) for name in ("VISUAL", "EDITOR"))
    return next((words for words in commands if words and _name(words[0]) not in _NEED_A_TERMINAL), [])


def _name(program: str) -> str:
    return Path(program).stem.lower()


def _start(command: list[str], path: Path, line: int) -> None:
    program, arguments = shutil.which(command[0]), command[1:]
    if not program:
        raise CannotOpen(f"there is no program '{command[0]}'; name your editor with --editor")
    if not any("{file}" in argument for argument in arguments):
        arguments += _ARGUMENTS.get(_name(program), ("{file}",))
    # Windows hands a batch file's arguments to its shell, which would run what follows an ampersand.
    if program.lower().endswith((".cmd", ".bat")) and _SPECIAL_TO_CMD & set(str(path)):
        raise CannotOpen("its path has a character that Windows would take for a command")
    arguments = [argument.replace("{line}", str(line)).replace("{file}", str(path)) for argument in arguments]
    try:
        process = subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Ctrl-C must stop the preview, and not the editor with it.
            start_new_session=sys.platform != "win32",
        )
    except OSError as error:
        raise CannotOpen(f"'{command[0]}' did not start: {error.strerror}") from None
    threading.Thread(target=process.wait, daemon=True).start()


def _launch(address: str) -> None:
    if click.launch(address) != 0:
        raise CannotOpen("no editor was found; name one with --editor")
