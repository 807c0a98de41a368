"""The libraries that the PDF engine needs: how to get them, and where a worker finds them."""

import sys
from collections.abc import Mapping
from pathlib import Path

RUNTIME = "dicepress-runtime"
"""The folder in which the installer puts its own Python and Pango."""

DEBIAN_PACKAGES = ["libpango-1.0-0", "libpangoft2-1.0-0", "libharfbuzz-subset0"]

HOW_TO_INSTALL = f"""\
PDFs need Pango and HarfBuzz. Install them once:
  Debian, Ubuntu:  sudo apt-get install {" ".join(DEBIAN_PACKAGES)}
  macOS:           brew install pango
  Windows:         install MSYS2 (https://www.msys2.org), and in its shell run
                   pacman -S mingw-w64-ucrt-x86_64-pango"""

_MACOS_VARIABLE = "DYLD_FALLBACK_LIBRARY_PATH"
_MACOS_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib")
"""Homebrew's, MacPorts', and those that macOS looks in only while the variable is not set."""
_MEANT_FOR_OTHERS = ("PYTHON", "FONTCONFIG_", "FC_", "FREETYPE_", "PANGO", "HB_", "LD_", "DYLD_")
"""How the variables begin that would mix another Python, library or font setting into the installer's."""


def worker_environment(
    platform: str, environment: Mapping[str, str], prefix: Path = Path(sys.prefix)
) -> dict[str, str]:
    """`environment`, changed so that a worker finds Pango. `prefix` is the folder of its Python."""
    if prefix.name != RUNTIME:
        return {**environment, **library_paths(platform, environment)}
    kept = {name: value for name, value in environment.items() if not name.startswith(_MEANT_FOR_OTHERS)}
    return kept | {"PYTHONNOUSERSITE": "1"} | _own_libraries(platform, prefix)


def library_paths(platform: str, environment: Mapping[str, str]) -> dict[str, str]:
    """Where the system's Pango may be. The user's own folders come first."""
    if platform != "darwin":
        return {}
    chosen = filter(None, environment.get(_MACOS_VARIABLE, "").split(":"))
    return {_MACOS_VARIABLE: ":".join(dict.fromkeys([*chosen, *_MACOS_FOLDERS]))}


def _own_libraries(platform: str, prefix: Path) -> dict[str, str]:
    root = prefix / "Library" if platform == "win32" else prefix
    # conda-forge's Fontconfig would look for its settings in the folder where the installer was made.
    settings = root / "etc" / "fonts" / "fonts.conf"
    fonts = {"FONTCONFIG_FILE": str(settings), "FONTCONFIG_PATH": str(settings.parent)}
    if platform == "win32":
        # WeasyPrint first asks for MSYS2's names, which GIMP or Inkscape would answer from a longer PATH.
        return fonts | dict.fromkeys(("PATH", "WEASYPRINT_DLL_DIRECTORIES"), str(root / "bin"))
    if platform == "darwin":
        return fonts | {_MACOS_VARIABLE: f"{root / 'lib'}:/usr/lib"}
    return fonts | {"LD_LIBRARY_PATH": str(root / "lib")}
