"""Reads a project whose publications may be of any format."""

from pathlib import Path
from typing import Any

from dicepress.diagnostics import Report
from dicepress.fences.registry import READERS
from dicepress.formats.registry import FORMATS
from dicepress.manuscript.outline.project import Project, read_project
from dicepress.source.files import Folder


def load_project(
    folder: Folder, report: Report, output: Path | None = None, overrides: dict[str, Any] | None = None
) -> Project:
    return read_project(folder, FORMATS, READERS, report, output, overrides)
