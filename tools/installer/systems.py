"""What a user of each system does with its installer, for `check.py`."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import psutil

from .targets import RUNTIME

Command = list[str] | str


@dataclass
class Linux:
    """`home` is a scratch folder. Only here can it be the whole of the user's world."""

    installer: Path
    home: Path

    @property
    def environment(self) -> dict[str, str]:
        return {"HOME": str(self.home)}

    @property
    def folder(self) -> Path:
        return self.home / ".local" / "opt"

    @property
    def runtime(self) -> Path:
        return self.folder / RUNTIME

    @property
    def shortcut(self) -> Path:
        return self.home / ".local" / "share" / "applications" / "dicepress.desktop"

    @property
    def font_cache(self) -> Path:
        return Path(self.environment["HOME"], ".cache", "fontconfig")

    def install(self) -> Command:
        return ["/bin/sh", str(self.installer)]

    def uninstall(self) -> Command:
        return [str(self.runtime / "uninstall")]

    def dicepress(self) -> list[str]:
        return [str(self.home / ".local" / "bin" / "dicepress")]

    def start(self) -> Command:
        return shlex.split(re.findall(r"(?m)^Exec=(.*)", self.shortcut.read_text(encoding="utf-8"))[0])

    def libraries_of(self, process: psutil.Process) -> list[str]:
        return [mapped.path for mapped in process.memory_maps()]


class Windows(Linux):
    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "PATH": str(Path(os.environ["SYSTEMROOT"], "System32"))}

    @property
    def folder(self) -> Path:
        return self.home / "Programs"

    @property
    def shortcut(self) -> Path:
        return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/dicepress.lnk")

    @property
    def font_cache(self) -> Path:
        return Path(os.environ["LOCALAPPDATA"], "fontconfig", "cache")

    def install(self) -> Command:
        # NSIS takes the rest of the line as the folder, with no quotes.
        return f'"{self.installer}" /S /D={self.folder}'

    def uninstall(self) -> Command:
        return [str(self.folder / "Uninstall dicepress.exe"), "/S"]

    def dicepress(self) -> list[str]:
        return [str(self.runtime / "dicepress.cmd")]

    def start(self) -> Command:
        return f'"{os.environ["COMSPEC"]}" /c start "" "{self.shortcut}"'


class MacOS(Linux):
    @property
    def environment(self) -> dict[str, str]:
        return {"HOME": str(Path.home()), "PATH": "/usr/bin:/bin:/usr/sbin:/sbin"}

    @property
    def folder(self) -> Path:
        return Path.home() / "Applications"

    @property
    def runtime(self) -> Path:
        return self.shortcut / "Contents" / "Resources" / RUNTIME

    @property
    def shortcut(self) -> Path:
        return self.folder / "dicepress.app"

    def install(self) -> Command:
        return ["/usr/sbin/installer", "-pkg", str(self.installer), "-target", "CurrentUserHomeDirectory"]

    def uninstall(self) -> Command:
        """The user quits it, and drags it to the Bin."""
        words = '"$1" app --quit && rm -r "$2"'
        return ["/bin/sh", "-c", words, "sh", *self.dicepress(), str(self.shortcut)]

    def dicepress(self) -> list[str]:
        return [str(self.runtime / "bin" / "dicepress")]

    def start(self) -> Command:
        return ["/usr/bin/open", str(self.shortcut)]

    def libraries_of(self, process: psutil.Process) -> list[str]:
        listed = subprocess.check_output(["/usr/sbin/lsof", "-Fn", "-p", str(process.pid)], text=True)
        return re.findall(r"(?m)^n(/.*)", listed)


SYSTEMS = {"linux": Linux, "win32": Windows, "darwin": MacOS}
