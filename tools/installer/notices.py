"""NOTICES.txt: each library in the installer, its licence, and where its source is."""

import json
import shutil
from importlib.metadata import Distribution, distributions
from pathlib import Path

_OPENING = """\
dicepress is under the MIT licence. It comes with the programs, libraries and fonts below, each
unchanged and under its own licence. Some are under the GNU GPL or LGPL. You may copy and change
those on their terms, and they come with no warranty. Each library is a file of its own in this
folder, so you can replace it with your own build.

The source of each is at the address given, and the folder named beside it holds the licence
texts that came with it. For those from conda-forge, it also holds the recipe that built it, with
the address and checksum of the exact source, and every patch. Parts of one project may share a
text: FreeType's is in licences/freetype, and GCC's exception to the GPL is in share/licenses.
"""
_INSIDE = {
    "pygraphviz": "  Holds: Graphviz, under EPL-2.0, whose source is at https://graphviz.org/download/source/;\n"
    "    on Linux and Windows also the libraries in pygraphviz.libs, some under the GNU GPL or LGPL,\n"
    "    which on Linux are listed with their source packages in the folder's sboms\n"
}
"""What a wheel brings with it that its own licence does not tell."""


def write_notices(runtime: Path, conda_records: list[dict[str, str]]) -> None:
    entries = [_conda_entry(runtime, record) for record in conda_records]
    folders = {str(path.resolve()) for path in runtime.glob("**/site-packages")}
    wheels = sorted(distributions(path=list(folders)), key=lambda wheel: wheel.name.lower())
    entries += [_wheel_entry(runtime, wheel) + _INSIDE.get(wheel.name, "") for wheel in wheels]
    (runtime / "NOTICES.txt").write_text("\n".join([_OPENING, *entries]), encoding="utf-8")


def _conda_entry(runtime: Path, record: dict[str, str]) -> str:
    info, kept = Path(record["extracted_package_dir"], "info"), Path("licences", record["name"])
    for part in ("licenses", "recipe"):
        if (info / part).is_dir():
            # A recipe's own tests have paths too long for Windows, and its scripts are not ours to compile.
            shutil.copytree(
                info / part, runtime / kept / part, ignore=shutil.ignore_patterns("test*", "*.py")
            )
    about = json.loads((info / "about.json").read_bytes())
    source = about.get("dev_url") or about.get("home") or "https://conda-forge.org"
    return _entry(record["name"], record["version"], record["license"], source, kept.as_posix())


def _wheel_entry(runtime: Path, wheel: Distribution) -> str:
    facts = wheel.metadata.json
    classes = [
        line.rpartition(":: ")[2] for line in facts.get("classifier", []) if line.startswith("License")
    ]
    # The oldest of the three fields may hold a licence's whole text.
    oldest = str(facts.get("license") or "see the folder").splitlines()[0]
    licence = facts.get("license_expression") or ", ".join(classes) or oldest
    record = next(file for file in wheel.files or [] if file.name == "METADATA")
    folder = Path(record.locate()).parent.resolve().relative_to(runtime.resolve()).as_posix()
    source = f"https://pypi.org/project/{wheel.name}/{wheel.version}/"
    return _entry(
        wheel.name, wheel.version, str(licence), "" if wheel.name == "dicepress" else source, folder
    )


def _entry(name: str, version: str, licence: str, source: str, folder: str) -> str:
    lines = {"Licence": licence, "Source": source, "Folder": folder}
    return f"{name} {version}\n" + "".join(f"  {label}: {text}\n" for label, text in lines.items() if text)
