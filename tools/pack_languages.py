"""Packs each language's name, quote marks, decimal mark and per cent sign from Unicode's CLDR: run `make languages`.

Babel, the usual way to this data, has no quote marks, and is 36 MB where these few are 15 kB.
"""

import json
import re
import subprocess
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
VERSION = "48.2.0"
FOLDER = Path(__file__).resolve().parent.parent / "styles" / "languages"
QUOTES = ("quotationStart", "quotationEnd", "alternateQuotationStart", "alternateQuotationEnd")
AMENDED = {"de-ch": "«»‹›", "de-li": "«»‹›", "it-ch": "«»‹›", "fr-ca": "«»“”"}
"""CLDR gives the Swiss their neighbours' marks, and has Canada's inner pair back to front."""
DOUBLED = {"«»«»": "«»“”", "‘’‘’": "“”‘’"}
"""Where CLDR has one pair for both, as in French and Dutch, a quotation within another could not be told from it."""


def files_of(package: str, *names: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", f"{package}@{VERSION}"], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            wanted = (member for member in archive if member.name.endswith(names))
            return {one.name: file.read() for one in wanted if (file := archive.extractfile(one))}


def by_tag(package: str, part: str, key: str = "") -> dict[str, Any]:
    documents = (json.loads(data)["main"] for data in files_of(package, f"/{part}.json").values())
    return {tag.lower(): data[key or part] for document in documents for tag, data in document.items()}


def marks_by_tag(likely: dict[str, str]) -> dict[str, list[str]]:
    numbers, marks = by_tag("cldr-numbers-full", "numbers"), {}
    for tag, delimiters in by_tag("cldr-misc-full", "delimiters").items():
        quotes = "".join(delimiters[name] for name in QUOTES)
        point = numbers[tag]["symbols-numberSystem-latn"]["decimal"]
        pattern = numbers[tag]["percentFormats-numberSystem-latn"]["standard"].partition(";")[0]
        percent = re.sub("[#,0]+", "#", re.sub("[\u200e\u200f]", "", pattern))
        marks[tag] = [AMENDED.get(tag) or DOUBLED.get(quotes, quotes), point, percent]
    return inheriting(marks, likely)


def names_by_tag(likely: dict[str, str]) -> dict[str, str]:
    """As they stand in a menu. `title` leaves Georgian alone, where `upper` would not."""
    names = {}
    for tag, own in by_tag("cldr-localenames-full", "languages", "localeDisplayNames").items():
        if name := {of.lower(): name for of, name in own["languages"].items()}.get(tag):
            names[tag] = name[0].title() + name[1:]
    return inheriting(names, likely)


def inheriting(found: dict[str, T], likely: dict[str, str]) -> dict[str, T]:
    """Without the tags that a shorter one answers for."""
    # People write zh-TW, where CLDR has zh-Hant-TW.
    for short, full in likely.items():
        lang, script, _ = full.lower().split("-")
        if short.startswith(f"{lang}-") and (own := found.get(full.lower()) or found.get(f"{lang}-{script}")):
            found.setdefault(short.lower(), own)
    return {tag: own for tag, own in sorted(found.items()) if own != found.get(tag.rpartition("-")[0])}


def write(name: str, found: Mapping[str, object]) -> None:
    lines = (json.dumps({tag: own}, ensure_ascii=False)[1:-1] for tag, own in found.items())
    (FOLDER / name).write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def main() -> None:
    core = files_of("cldr-core", "/likelySubtags.json", "/LICENSE")
    likely = json.loads(core["package/supplemental/likelySubtags.json"])["supplemental"]["likelySubtags"]
    FOLDER.mkdir(exist_ok=True)
    write("marks.json", marks_by_tag(likely))
    write("names.json", names_by_tag(likely))
    (FOLDER / "LICENSE.txt").write_bytes(core["package/LICENSE"])


if __name__ == "__main__":
    main()
