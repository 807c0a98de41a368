"""A theme that is written as settings. They lie under the author's, part by part."""

from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from dicepress.diagnostics import Report, SourceFile
from dicepress.publication.options import Option, read_options
from dicepress.source.files import Folder, bundled, is_file
from dicepress.source.nodes import Scalar
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml


def theme_folders(folder: Folder) -> list[Path]:
    return [root / "styles" / "themes" for root in (bundled(), folder.root)]


def theme_names(folder: Folder) -> list[str]:
    paths = (path for themes in theme_folders(folder) for path in themes.glob("*"))
    return sorted({path.stem for path in paths if path.suffix in (".css", ".yaml")})


def theme_files(name: str, folder: Folder, report: Report) -> list[SourceFile]:
    """A project's theme lies over a bundled one of the same name."""
    paths = (
        [themes / f"{name}.yaml" for themes in theme_folders(folder)] if name in theme_names(folder) else []
    )
    return [file for path in filter(is_file, paths) if (file := folder.read(path, report))]


def settings_of_theme(
    name: str, options: tuple[Option[Any], ...], folder: Folder, reader: Reader
) -> dict[str, Any]:
    """Only those that it gives."""
    values: dict[str, Any] = {}
    for file in theme_files(name, folder, reader.report):
        for document in read_yaml(file.whole, reader.report) or ():
            if written := reader.mapping(document, [option.name for option in options], "unknown-setting"):
                given = [option for option in options if written.get(option.name)]
                values = laid_over(read_options(given, written, reader), values)
    return values


def laid_over(top: Any, base: Any) -> Any:
    """A group keeps each part of `base` that `top` leaves out or gives as None."""
    if isinstance(top, dict) and isinstance(base, dict):
        return base | {name: laid_over(part, base.get(name)) for name, part in top.items()}
    if is_dataclass(top) and type(top) is type(base) and not isinstance(top, Scalar | type):
        missing = [field.name for field in fields(top) if getattr(top, field.name) is None]
        return replace(top, **{name: getattr(base, name) for name in missing})
    return base if top is None else top
