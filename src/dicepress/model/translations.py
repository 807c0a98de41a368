"""Which included project translates which, and so which folders cannot see each other's names."""

import posixpath
from collections.abc import Collection
from dataclasses import dataclass

from dicepress.diagnostics import Report, Span, choose_from
from dicepress.source.files import is_within
from dicepress.source.names import slug
from dicepress.source.nodes import Scalar


@dataclass(frozen=True)
class Translation:
    """Two folders, and the place where the first says that it translates the second."""

    folder: str
    original: str
    span: Span

    def in_original(self, path: str) -> str:
        return self.original + path.removeprefix(self.folder)


def name_in(folder: str, publication: str) -> str:
    """What a translation's publication is called if it has a namesake: `zine` in the folder `de` is `zine-de`."""
    return f"{publication}-{slug(posixpath.basename(folder))}"


def translations_among(said: dict[str, Scalar | None], report: Report) -> list[Translation]:
    """`said` has the `translates:` of each project that one settings file includes, by its folder."""
    found: dict[str, Translation] = {}
    for folder, name in said.items():
        if name and (original := _original(folder, name, said, report)):
            chain = [folder, original]
            while chain[-1] in found:
                chain.append(found[chain[-1]].original)
            if chain[-1] != folder:
                found[folder] = Translation(folder, original, name.span)
            else:
                message = f"these translate each other: {' → '.join(chain)}"
                hint = "remove `translates:` from the original"
                report.add("circular-reference", name.span, message, hint)
    return list(found.values())


def _original(folder: str, name: Scalar, included: Collection[str], report: Report) -> str:
    written = name.text.strip().strip("/")
    # As the including project lists it, as a neighbour, or as a path from here.
    bases = [posixpath.dirname(folder), folder]
    paths = [posixpath.normpath(posixpath.join(base, written)) for base in bases]
    paths += [other for other in included if f"/{other}".endswith(f"/{written}")]
    original = next((path for path in paths if path in included), "")
    others = [posixpath.relpath(other, bases[0] or ".") for other in included if other != folder]
    hint = choose_from(written, others) if others else "list the original beside this one, under `include:`"
    if original == folder:
        report.add("circular-reference", name.span, f"'{folder}' cannot translate itself", hint)
        return ""
    if not original:
        message = f"no project called '{name.text}' is included beside this one"
        report.add("unknown-reference", name.span, message, hint)
    return original


def is_in_view(folder: str, origin: str, translations: Collection[Translation]) -> bool:
    """A translation sees nothing of what it stems from, and is itself seen only from within."""
    if any(is_within(folder, one.folder) and not is_within(origin, one.folder) for one in translations):
        return False
    return not any(
        is_within(folder, one.original) or not is_in_view(folder, one.in_original(origin), translations)
        for one in translations
        if is_within(origin, one.folder) and not is_within(folder, one.folder)
    )
