"""Which program a click opens, and with what."""

import pytest

from dicepress.preview import own_editor
from dicepress.preview.own_editor import CannotOpen, OwnEditor


@pytest.fixture
def opens(monkeypatch, tmp_path):
    """What would be started on a machine that has these programs. Nothing is."""
    started = []

    class Process:
        def __init__(self, command, **_):
            started.append(" ".join(command))

        def wait(self):
            pass

    monkeypatch.setattr(own_editor.subprocess, "Popen", Process)
    monkeypatch.setattr(own_editor.click, "launch", lambda address: started.append(f"launch {address}") or 0)
    monkeypatch.delenv("VISUAL", raising=False)

    def open_with(programs, command="", variable="", name="a.md"):
        monkeypatch.setenv("EDITOR", variable)
        by_name = {program.removesuffix(".cmd"): program for program in programs}
        monkeypatch.setattr(own_editor.shutil, "which", by_name.get)
        OwnEditor(tmp_path, command).open(tmp_path / name, 7)
        return started.pop().replace(f"{tmp_path}/", "")

    return open_with


def test_the_choice_of_editor(opens, tmp_path):
    assert opens(["code", "mine"], "mine +{line} {file}", "code") == "mine +7 a.md"
    assert opens(["code", "subl"], variable="subl -w") == "subl -w a.md:7"
    assert opens(["code", "vim"], variable="vim") == "code --goto a.md:7"
    assert opens([r"C:\My Apps\ed.exe"], r'"C:\My Apps\ed.exe" -x') == r"C:\My Apps\ed.exe -x a.md"
    assert opens([]) == "launch a.md"
    (tmp_path / ".obsidian").mkdir()
    assert opens(["code"], name="a b.md").endswith("%2Fa%20b.md")


def test_what_cannot_be_opened_says_why(opens):
    with pytest.raises(CannotOpen, match="no program 'mine'"):
        opens([], "mine")
    with pytest.raises(CannotOpen, match="no editor was found"):
        opens([], name="templates/a.html")
    with pytest.raises(CannotOpen, match="take for a command"):
        opens(["code.cmd"], name="salt & iron.md")
