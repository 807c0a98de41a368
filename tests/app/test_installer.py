"""The installer's logic. `make installer-check` tries the real thing."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree

import pytest
from conftest import ROOT, Project

from dicepress.layout import system
from dicepress.pipeline import output

sys.path.append(str(ROOT))
from tools.installer import notices, runtime, targets, wrappers
from tools.installer.linux import shortcuts

STRAY = {
    "PATH": "gimp",
    "PYTHONHOME": "other",
    "PYTHONPATH": "other",
    "FONTCONFIG_FILE": "other",
    "LD_LIBRARY_PATH": "other",
    "DYLD_LIBRARY_PATH": "other",
    "DYLD_FALLBACK_LIBRARY_PATH": "other",
    "WEASYPRINT_DLL_DIRECTORIES": "msys2",
    "TEMP": "kept",
}


def test_an_installed_worker_gets_its_own_libraries_and_no_others():
    prefix = Path("/a b") / targets.RUNTIME
    linux, macos = (system.worker_environment(name, STRAY, prefix) for name in ("linux", "darwin"))
    windows = system.worker_environment("win32", STRAY, PureWindowsPath("C:/a b") / targets.RUNTIME)
    assert linux["LD_LIBRARY_PATH"] == "/a b/dicepress-runtime/lib"
    assert macos["DYLD_FALLBACK_LIBRARY_PATH"] == "/a b/dicepress-runtime/lib:/usr/lib"
    assert windows["PATH"] == windows["WEASYPRINT_DLL_DIRECTORIES"] == r"C:\a b\dicepress-runtime\Library\bin"
    for found in (linux, macos, windows):
        assert "other" not in found.values()
        assert (found["TEMP"], found["PYTHONNOUSERSITE"]) == ("kept", "1")
    assert system.worker_environment("linux", STRAY, Path("/a b/venv")) == STRAY


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_the_font_settings_lead_from_where_they_are_read_to_the_runtimes_fonts(tmp_path, platform):
    prefix = tmp_path / targets.RUNTIME
    settings = Path(system.worker_environment(platform, {}, prefix)["FONTCONFIG_FILE"]).parent
    own = ElementTree.fromstring(runtime.font_settings(platform)).findtext("dir[@prefix='relative']")
    assert (settings / own).resolve() == prefix / "fonts"


def test_a_pin_replaces_the_locked_version_and_leaves_the_others():
    lock = (ROOT / "requirements.lock").read_text()
    limits = runtime.constraints(lock, targets.MACOS_INTEL.pins)
    assert re.findall(r"(?m)^pikepdf.*", limits) == ["pikepdf==9.11.0"]
    assert [line.partition("=")[0] for line in set(lock.splitlines()) - set(limits.splitlines())] == [
        "pikepdf"
    ]


def test_the_notices_give_each_librarys_licence_and_source(tmp_path):
    Project(tmp_path).write(
        {
            "cache/info/about.json": json.dumps({"home": "https://pango.test"}),
            "cache/info/licenses/COPYING": "The LGPL",
            "cache/info/recipe/recipe.yaml": "source: ...",
            "own/Lib/site-packages/a-1.dist-info/METADATA": "Name: a\nVersion: 1\nLicense-Expression: MPL-2.0\n",
            "own/Lib/site-packages/a-1.dist-info/RECORD": "a-1.dist-info/METADATA,,\n",
        }
    )
    pango = {"name": "pango", "version": "2", "license": "LGPL", "extracted_package_dir": tmp_path / "cache"}
    notices.write_notices(tmp_path / "own", [pango])
    text = (tmp_path / "own/NOTICES.txt").read_text()
    assert "pango 2\n  Licence: LGPL\n  Source: https://pango.test\n  Folder: licences/pango\n" in text
    assert "a 1\n  Licence: MPL-2.0\n  Source: https://pypi.org/project/a/1/\n" in text
    assert {path.name for path in (tmp_path / "own/licences/pango").glob("*/*")} == {"COPYING", "recipe.yaml"}


def test_a_menu_entry_escapes_its_command_twice():
    entry = shortcuts.desktop_entry(Path('/é "5%" $a\\b'))
    assert r'Exec="/é \\"5%%\\" \\$a\\\\b/bin/python" -I -m dicepress.app.shortcut' in entry.splitlines()


def test_the_linux_script_installs_upgrades_and_removes_only_its_own(tmp_path):
    """Its runtime is this Python, and a `dicepress` that does nothing."""
    home, installer = tmp_path / "Jo Müller", tmp_path / "installer.sh"
    installed, command = home / "games" / targets.RUNTIME, home / ".local/bin/dicepress"
    python = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n'

    def install(version, status=0, length=None):
        files = {"bin/python": python, "bin/dicepress": f"#!/bin/sh\nexit {status}\n", version: ""}
        made = Project(tmp_path / version).write(files).root
        for program in made.glob("bin/*"):
            program.chmod(0o755)
        wrappers.wrap_for_linux(made, targets.LINUX, installer)
        installer.write_bytes(installer.read_bytes()[:length])
        return run("/bin/sh", installer, "games")

    def run(*words):
        return subprocess.run(words, env={"HOME": str(home)}, cwd=home, capture_output=True, text=True)

    Project(home).write({"games/fen/fen.md": "My words"})
    assert install("first").returncode == 0
    assert command.readlink() == installed / "bin/dicepress"
    for failed in (install("broken", status=1), install("cut-short", length=-300)):
        assert (failed.returncode, "Nothing was installed" in failed.stderr) == (1, True)
    assert (installed / "first").exists()
    command.unlink()
    command.write_text("from pip")
    assert "left as it is" in install("second").stdout
    assert ((installed / "first").exists(), (installed / "second").exists()) == (False, True)
    assert str(installed) in (home / ".local/share/applications/dicepress.desktop").read_text()
    assert run(installed / "uninstall").returncode == 0
    left = {path.name: path.read_text() for path in home.rglob("*") if not path.is_dir()}
    assert left == {"fen.md": "My words", "dicepress": "from pip"}


def test_output_waits_in_a_folder_with_ordinary_permissions(tmp_path):
    (tmp_path / "ordinary").mkdir()
    assert output.new_stage(tmp_path).stat().st_mode == (tmp_path / "ordinary").stat().st_mode
    output.clear_leftovers(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["ordinary"]
