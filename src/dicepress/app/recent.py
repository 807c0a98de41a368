"""The projects that were last opened, and the port that each had."""

import json
import zlib
from pathlib import Path

from dicepress.source.user_data import user_data

_PORTS = range(20_000, 32_000, 4)
"""Below those that systems hand out themselves. The gaps are for a project whose own is busy."""


def recent_ports() -> dict[Path, int]:
    """The latest first. The list is only a convenience, so a damaged one counts as empty."""
    try:
        listed = json.loads((user_data() / "recent.json").read_bytes())
        return {Path(path): int(port) for path, port in listed.items() if port in range(1024, 65536)}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def port_for(project: Path) -> int:
    """A browser keeps unsaved text by port. The first comes from the path, so a forgotten project has it again."""
    ports = recent_ports()
    if project in ports:
        return ports[project]
    start = zlib.crc32(bytes(project)) % len(_PORTS)
    in_turn: list[int] = [*_PORTS[start:], *_PORTS]
    return next(port for port in in_turn if port not in ports.values())


def remember(project: Path, port: int) -> None:
    _save({project: port} | {path: its for path, its in recent_ports().items() if path != project})


def forget(project: Path) -> None:
    _save({path: port for path, port in recent_ports().items() if path != project})


def _save(ports: dict[Path, int]) -> None:
    new = user_data() / "recent.new"
    new.parent.mkdir(parents=True, exist_ok=True)
    new.write_text(json.dumps({str(path): port for path, port in ports.items()}, indent=1))
    new.replace(new.with_suffix(".json"))
