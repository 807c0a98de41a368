"""Clocks and tracks."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.diagnostics import Report, SourceFile
from dicepress.prose.calls import call_in
from dicepress.prose.tree import Tally


def read(code):
    report = Report()
    node = call_in(code, SourceFile("a.md", code).whole.find, report)
    return node and (node.shape, node.size, node.filled), [one.message for one in report.diagnostics]


@pytest.mark.parametrize("code", ["clock(6, 2)", "clock( 6,2 )", "Clock(2/6)", "clock(2 of 6)"])
def test_a_clock_is_read_as_people_write_it(code):
    assert read(code) == (("clock", 6, 2), [])


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("clock(2, 6)", "cannot fill 6 of 2"),
        ("clock(1)", "cannot have 1"),
        ("track(41)", "cannot have 41"),
        ("track(five)", "whole numbers"),
        ("clock(6, -1)", "whole numbers"),
    ],
)
def test_bad_numbers_are_reported(code, fault):
    node, (message,) = read(code)
    assert node is None and fault in message


@given(st.sampled_from(["clock", "track"]), st.text("0123456789,/ -.of²", min_size=1, max_size=9))
def test_any_numbers_give_a_drawing_or_one_message(shape, numbers):
    code, report = f"{shape}({numbers})", Report()
    node = call_in(code, SourceFile("a.md", code).whole.find, report)
    assert len(report.diagnostics) == (node is None)
    assert node is None or (isinstance(node, Tally) and 0 <= node.filled <= node.size)


def test_they_are_drawn_labelled_and_exported(project):
    text = "# Fen\n\n## Alarm `clock(6, 2)`\n\nSee [[#Alarm]].\n\n"
    text += "| d2 | Threat |\n|---|---|\n| 1-2 | Wolves `track(12, 7)` |\n"
    game = project(
        {"a.md": text, "dicepress.yaml": "publications: {site: {format: site}, vtt: {format: foundry}}"}
    )
    html = game.site()
    (clock,) = re.findall(r'<svg class="clock".*?</svg>', html)
    assert 'aria-label="Clock 2/6"' in clock and (clock.count("M0 0L"), clock.count("Z")) == (6, 2)
    track = "".join(re.findall(r'<svg class="track".*?</svg>', html))
    assert re.findall('aria-label="(.*?)"', track) == ["Track 7/12"]
    assert (track.count('fill="none"'), track.count('fill="currentColor"')) == (12, 7)
    assert "Wolves [7/12]" in (game.build("--only", "vtt").output / "vtt" / "alarm.json").read_text()
