"""The commands as a user or a script meets them, and the safety of the output folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from conftest import ROOT, Project, run, table


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_starter_builds_and_init_overwrites_nothing(tmp_path):
    assert run("init", tmp_path / "zine").exit_code == 0
    assert "Ember Roads" in Project(tmp_path / "zine").build().pages("zine")[0]
    (tmp_path / "zine" / "rules.md").write_text("Mine")
    assert run("init", tmp_path / "zine").exit_code == 2
    assert (tmp_path / "zine" / "rules.md").read_text() == "Mine"


def test_one_file_is_built_alone(project):
    game = project({"a.md": "# Alone\n\nWords.", "b.md": "[[broken]]"})
    assert run("build", game.root / "a.md").exit_code == 0
    assert game.pages()[0] == "Alone"


def test_list(project):
    game = project(
        {"injury.md": table("2d6", "2-12").replace("Omens", "Injury"), "b.md": "# B\n## Loot (d1)\n1. Gold"}
    )
    entries = game.entries()
    assert entries["injury"] == {
        "id": "injury",
        "kind": "table",
        "title": "Injury",
        "file": "injury.md",
        "line": 3,
        "roll": "2d6",
    }
    assert [(entry["kind"], entry["title"]) for entry in entries.values()] == [
        ("page", "B"),
        ("table", "Loot"),
        ("table", "Injury"),
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "nowhere"],
        ["build", "--page", "a55"],
        ["build", "--only", "nope"],
        ["frobnicate"],
        ["init", "x", "--from", "y"],
    ],
)
def test_wrong_usage_exits_2(project, monkeypatch, arguments):
    monkeypatch.chdir(project({"a.md": "x"}).root)
    assert run(*arguments).exit_code == 2


def test_odds(tmp_path, monkeypatch):
    # What is not plain dice is looked for in the working folder, which would be the whole checkout.
    monkeypatch.chdir(tmp_path)

    def as_json(text):
        return json.loads(run("odds", text, "--format", "json").stdout)

    assert as_json("2d2") == {"distribution": {"2": "1/4", "3": "1/2", "4": "1/4"}, "mean": "3"}
    assert as_json("d6 > 0")["distribution"] == {"true": "1", "false": "0"}
    assert as_json("-d2")["mean"] == "-3/2"
    assert as_json("5000d6")["diagnostics"][0]["code"] == "limit-exceeded"
    assert [line.count("█") for line in run("odds", "2d2").stdout.splitlines()] == [20, 40, 20, 0]
    assert run("odds", "2d6 +").exit_code == 1


def test_seeded_rolls_repeat_and_show_their_faces():
    first, again, other = (run("roll", "4d6kh3 + 1", "--seed", seed, "-n", 20).stdout for seed in (1, 1, 2))
    assert first == again != other
    for line in first.splitlines():
        faces, total = re.fullmatch(r"4d6kh3 \+ 1: \[(.*)\] = (\d+)", line).groups()
        assert sum(sorted(map(int, re.findall(r"\d", faces)))[1:]) + 1 == int(total)
        assert faces.count("(") == 1


def test_rolling_a_table_follows_sub_tables_and_inline_dice(project):
    game = project(
        {
            "wound.md": "|d1|x|\n|-|-|\n|1|Out for 3d1 rounds. Roll [[hit-location]].|",
            "hit-location.md": "# Limb\n|d1|x|\n|-|-|\n|1|Arm|",
        }
    )
    assert run("roll", "wound", "--project", game.root).stdout.splitlines() == [
        "Wound: [1] → 1: Out for 3d1 (3) rounds. Roll Limb.",
        "  Limb: [1] → 1: Arm",
    ]
    assert "did you mean 'hit-location'" in run("roll", "hit-locaton", "--project", game.root).stderr


def test_a_failed_or_interrupted_build_leaves_the_last_good_output(project, monkeypatch):
    game = project({"a.md": "Good."}).build()
    good = snapshot(game.output)
    assert project({"a.md": "[[bad]]"}).found("build") and game.status == 1
    assert snapshot(game.output) == good

    replace, calls = Path.replace, []

    def interrupted(path, target):
        if target.is_relative_to(game.output):
            calls.append(target)
            if len(calls) == 4:
                raise KeyboardInterrupt
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    assert run("build", project({"a.md": "Better."}).root).exit_code != 0
    assert len(calls) > 4
    assert snapshot(game.output) == good


def test_a_build_removes_only_its_own_stale_files(project):
    game = project({"x/a.md": "A", "y/b.md": "B", "z/c.md": "C"}).build("--only", "site")
    project({"output/site/CNAME": "mine", "output/site/z.html": "edited by hand"})
    shutil.rmtree(game.root / "y")
    shutil.rmtree(game.root / "z")
    game.build("--only", "site")
    assert {path.name for path in (game.output / "site").glob("[xyzC]*")} == {"x.html", "z.html", "CNAME"}


def test_a_rebuild_gives_the_same_bytes(project):
    game = project({"a.md": table("d2", 1, 2)})
    assert snapshot(game.build().output) == snapshot(game.build().output)


WITHOUT_PANGO = """
import cffi
def refuse(*_, **__): raise OSError("cannot load library 'libpango'")
cffi.FFI.dlopen = refuse
"""


def test_check_needs_no_pango_and_build_says_how_to_get_it(project, tmp_path):
    root = project({"a.md": "café", "../sitecustomize.py": WITHOUT_PANGO}).root
    options = {"capture_output": True, "text": True, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}}
    check, build = (
        subprocess.run([sys.executable, "-m", "dicepress", *command, root], **options)
        for command in (["check"], ["build", "--no-cache"])
    )
    assert (check.returncode, build.returncode, build.stdout) == (0, 2, "")
    assert all(words in build.stderr for words in ("apt-get install", "brew install", "pacman"))


def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-P", "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = "import sys; sys.path.insert(0, 'site'); import dicepress.cli as c; assert 'site' in c.__file__; c.main()"
    for arguments in (
        ["init", "zine"],
        ["build", "zine"],
        ["init", "copy", "--from", "hexagram"],
        ["check", "copy"],
        ["init", "example", "--from", "head-count"],
    ):
        subprocess.run([sys.executable, "-c", script, *arguments], cwd=tmp_path, check=True)
    assert (tmp_path / "zine/output/zine.pdf").read_bytes().startswith(b"%PDF")


def test_build_py_does_not_pose_as_the_build_module():
    result = subprocess.run([sys.executable, "-m", "build"], cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, "pyproject-build" in result.stderr) == (1, True)
