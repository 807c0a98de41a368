"""Adds or removes the menu entry and the `dicepress` command. The installer's own Python runs it."""

import os
import re
import sys
from pathlib import Path


def desktop_entry(runtime: Path) -> str:
    # The Desktop Entry Specification escapes a quoted argument once as a command, and again as a value.
    python = re.sub(r'(["`$\\])', r"\\\1", str(runtime / "bin" / "python")).replace("%", "%%")
    values = {
        "Type": "Application",
        "Name": "dicepress",
        "Comment": "Write a tabletop game, and print it",
        "Exec": f'"{python}" -I -m dicepress.app.shortcut',
        "Icon": str(runtime / "dicepress.svg"),
        "Terminal": "false",
        "Categories": "Office;Publishing;",
    }
    return "[Desktop Entry]\n" + "".join(f"{key}={text}\n" for key, text in values.items()).replace(
        "\\", r"\\"
    )


def _places() -> tuple[Path, Path]:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return data / "applications" / "dicepress.desktop", Path.home() / ".local" / "bin" / "dicepress"


def add(runtime: Path) -> None:
    entry, command = _places()
    for place in (entry, command):
        place.parent.mkdir(parents=True, exist_ok=True)
    entry.write_bytes(os.fsencode(desktop_entry(runtime)))
    if command.is_symlink() and command.readlink().parent.parent.name == runtime.name:
        command.unlink()
    if os.path.lexists(command):
        print(f"{command} is another program's, so it has been left as it is.")
    else:
        command.symlink_to(runtime / "bin" / "dicepress")


def remove(runtime: Path) -> None:
    """A copy installed elsewhere since then keeps its shortcuts."""
    entry, command = _places()
    if entry.is_file() and entry.read_bytes() == os.fsencode(desktop_entry(runtime)):
        entry.unlink()
    if command.is_symlink() and command.readlink() == runtime / "bin" / "dicepress":
        command.unlink()


if __name__ == "__main__":
    {"add": add, "remove": remove}[sys.argv[1]](Path(__file__).resolve().parent)
