"""What Windows would do, by simulation; and what the commands print at their start and end."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from dicepress.diagnostics import Report, UsageError
from dicepress.pipeline.output import write_output
from dicepress.terminal import console
from dicepress.terminal.messages import ProgressLine
from dicepress.terminal.summary import Announced, build_summary

DICEPRESS = [sys.executable, "-m", "dicepress"]


@pytest.fixture
def open_in_a_viewer(monkeypatch):
    """Windows refuses to replace or remove a file of a name that is added to this."""
    names, replace, unlink = set(), Path.replace, Path.unlink

    def refuse(path):
        if Path(path).name in names:
            raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", lambda path, target: refuse(target) or replace(path, target))
    monkeypatch.setattr(Path, "unlink", lambda path, **options: refuse(path) or unlink(path, **options))
    return names


def test_an_unchanged_file_may_stay_open_and_a_changed_one_is_named(tmp_path, open_in_a_viewer):
    def write(cards, zine):
        return write_output(tmp_path, {"cards": {"cards.pdf": cards}, "zine": {"zine.pdf": zine}}, Report())

    assert write(b"one", b"one")
    open_in_a_viewer.add("zine.pdf")
    assert write(b"two", b"one")
    with pytest.raises(UsageError, match=r"cannot replace .*zine\.pdf: Access is denied; .* close it"):
        write(b"three", b"two")
    assert [(tmp_path / name).read_bytes() for name in ("cards.pdf", "zine.pdf")] == [b"two", b"one"]


def test_a_windows_1252_pipe_gets_bars_and_frames(tmp_path):
    def printed(*arguments):
        environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
        result = subprocess.run(
            [*DICEPRESS, *arguments], cwd=tmp_path, env=environment, capture_output=True, check=False
        )
        return (result.stdout + result.stderr).decode("cp1252")

    assert f"7   16.67% {'#' * 40} 1/6" in printed("odds", "2d6")
    assert "\n  | 2d6 é +\n" in printed("odds", "2d6 é +").replace("\r", "")


class Console(io.StringIO):
    def isatty(self):
        return True

    def fileno(self):
        return 2


@pytest.mark.parametrize("understands_escapes", [True, False])
def test_an_old_console_gets_no_escapes(monkeypatch, understands_escapes):
    from dicepress.cli.shared import end

    monkeypatch.setattr("colorama.winterm.enable_vt_processing", lambda _: understands_escapes)
    monkeypatch.setattr(sys, "stderr", Console())
    monkeypatch.setattr(console.sys, "platform", "win32")
    progress = ProgressLine()
    progress("zine", "page 12")
    progress.clear()
    assert sys.stderr.getvalue() == f"\r\rzine: page 12\r{' ' * 13}\r"
    with pytest.raises(SystemExit):
        end("text", click.style("error", fg="red"), failed=True)
    assert ("\x1b" in sys.stderr.getvalue()) == understands_escapes


def test_ctrl_c_while_the_command_loads_prints_no_traceback():
    code = """if True:
        import runpy, sys

        class Interrupter:
            def find_spec(self, name, *_):
                if name == "click":
                    raise KeyboardInterrupt

        sys.meta_path.insert(0, Interrupter())
        runpy.run_module("dicepress", run_name="__main__")
    """
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr.strip()) == (1, "Aborted!")


def test_the_summary_is_grouped_and_says_what_to_open():
    site = [Announced("out/site/index.html", "the front page")]
    zine = [Announced("out/zine.pdf", "8 pages"), Announced("out/zine.html", "for a browser")]
    assert click.unstyle(build_summary({"site": site, "zine": zine})).splitlines() == [
        "site",
        "  out/site/index.html  the front page",
        "zine",
        "  out/zine.pdf         8 pages",
        "  out/zine.html        for a browser",
        "",
        "Open out/zine.pdf first.",
    ]
    many = click.unstyle(build_summary({f"z{number}": zine for number in range(11)})).splitlines()
    assert (len(many), many[0]) == (15, "z0   out/zine.pdf  with zine.html")
