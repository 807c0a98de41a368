"""The systems that have an installer, and what differs between them."""

import platform
import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
RUNTIME = "dicepress-runtime"
"""By this name, layout/system.py knows that it has been installed with its own Pango."""


@dataclass(frozen=True)
class Target:
    system: str
    """As `sys.platform` names it."""
    file_ending: str
    wheels: str
    """The platform, as uv names it."""
    oldest: str = ""
    """The oldest macOS, or on Linux the oldest glibc."""
    pins: dict[str, str] = field(default_factory=dict)
    """Versions to take in place of the locked ones, which have no wheel for so old a system."""

    @property
    def installer(self) -> Path:
        return ROOT / "dist" / f"dicepress-{VERSION}-{self.file_ending}"

    def python(self, runtime: Path) -> Path:
        return runtime / ("python.exe" if self.system == "win32" else "bin/python")


LINUX = Target("linux", "linux-x64.sh", "x86_64-manylinux_2_28", "2.28")
WINDOWS = Target("win32", "windows-x64.exe", "x86_64-pc-windows-msvc")
MACOS_ARM = Target("darwin", "macos-arm.pkg", "aarch64-apple-darwin", "14.0", {"pikepdf": "10.13.0.post1"})
MACOS_INTEL = Target(
    "darwin",
    "macos-intel.pkg",
    "x86_64-apple-darwin",
    "13.0",
    {"pikepdf": "9.11.0", "deprecated": "3.0.1", "wrapt": "2.5.2"},
)
_BY_MACHINE = {
    ("linux", "x86_64"): LINUX,
    ("win32", "AMD64"): WINDOWS,
    ("darwin", "arm64"): MACOS_ARM,
    ("darwin", "x86_64"): MACOS_INTEL,
}


def this_machine() -> Target:
    machine = (sys.platform, platform.machine())
    return _BY_MACHINE.get(machine) or sys.exit(f"There is no installer for {' on '.join(machine)}.")
