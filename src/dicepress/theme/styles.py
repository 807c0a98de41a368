"""The style sheets of a publication: the bundled ones, the theme, then the project's own."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import unquote

from dicepress.diagnostics import Report, SourceFile, Span, choose_from
from dicepress.publication import shared
from dicepress.publication.look.colours import COLOURS
from dicepress.publication.look.fonts import FONTS
from dicepress.publication.publication import Publication
from dicepress.publication.shared import DEFAULT_THEME, INK_SAVER
from dicepress.source.cache import digest
from dicepress.source.files import Folder, bundled, is_file
from dicepress.source.names import name_key
from dicepress.theme.colours import mended
from dicepress.theme.css import Address, ParsedCss, expanded, first_family, parsed_css, quoted
from dicepress.theme.fonts import FONT_SUFFIXES, FontName, advances_of, characters_of, name_of

_BUNDLED = "(dicepress)"
_SETTINGS = f"{_BUNDLED}/settings"
_ORNAMENTS = "Dicepress Ornaments"
_ORNAMENT_FILE = "DicepressOrnaments"
_HEADER_COLOURS = {"head-ground", "head-ink"}


@dataclass(frozen=True)
class StyleSheet:
    """`files` holds what each url() in the sheet points to."""

    source: SourceFile
    files: dict[str, Path]
    parsed: ParsedCss

    @classmethod
    def generated(cls, name: str, text: str, files: dict[str, Path] | None = None) -> "StyleSheet":
        return cls(SourceFile(name, text), files or {}, parsed_css(text))

    @classmethod
    def of_properties(cls, name: str, properties: Mapping[str, str]) -> "StyleSheet":
        rule = "".join(f"--{key}: {value}; " for key, value in properties.items())
        return cls.generated(name, f":root {{ {rule}}}")

    def css(self, url_of: Callable[[Path], str]) -> str:
        """Every line keeps its number, so that the layout engine's complaints can be traced back."""

        def write(address: Address) -> str:
            if address.is_import:
                return ""
            return f'url("{url_of(self.files[address.url])}")' if address.url in self.files else "none"

        text = self.parsed.text(write)
        return text + "\n" * (self.source.text.count("\n") - text.count("\n"))


@dataclass(frozen=True)
class Theme:
    name: str
    sheets: list[StyleSheet]

    def css(self, url_of: Callable[[Path], str]) -> str:
        return "\n".join(sheet.css(url_of) for sheet in self.sheets)

    def with_properties(self, properties: Mapping[str, str]) -> "Theme":
        if not properties:
            return self
        return Theme(self.name, [*self.sheets, StyleSheet.of_properties(f"{_BUNDLED}/mended", properties)])

    def place_of(self, line: int, column: int) -> Span | None:
        """The source of a position in `css`."""
        for sheet in self.sheets:
            if line <= len(sheet.source.line_starts):
                return sheet.source.at(line, column)
            line -= len(sheet.source.line_starts)
        return None

    @cached_property
    def font_files(self) -> list[Path]:
        files = (path for sheet in self.sheets for path in sheet.files.values())
        return [path for path in files if path.suffix.lower() in FONT_SUFFIXES]

    @cached_property
    def _coverage(self) -> list[frozenset[int]]:
        return [characters_of(path) for path in self.font_files if path.stem != _ORNAMENT_FILE]

    def has_glyph(self, char: str) -> bool:
        return any(ord(char) in characters for characters in self._coverage)

    @cached_property
    def tokens(self) -> dict[str, str]:
        """The custom properties on :root, for drawings, which the page's CSS does not reach."""
        found = {name: value for sheet in self.sheets for name, value in sheet.parsed.properties.items()}
        return {name: expanded(value, found) for name, value in found.items()}

    @cached_property
    def table_advances(self) -> dict[str, float]:
        """The width in ems of each character of the font that tables are set in."""
        family = first_family(self.tokens.get("font-sans", ""))
        faces = [
            (face.is_regular, sheet.files[face.url])
            for sheet in self.sheets
            for face in sheet.parsed.faces
            if face.family == family and face.url in sheet.files
        ]
        return advances_of(max(faces)[1]) if faces else {}


def theme_names(folder: Folder) -> list[str]:
    roots = (bundled(), folder.root)
    return sorted({path.stem for root in roots for path in (root / "styles" / "themes").glob("*.css")})


def load_theme(publication: Publication, folder: Folder, report: Report) -> Theme:
    """A project's sheet named for a format applies to that format alone; any other applies to all."""
    name = publication.theme
    if name not in (names := theme_names(folder)):
        report.add(
            "bad-value", publication.span_of("theme"), f"there is no theme '{name}'", choose_from(name, names)
        )
        name = DEFAULT_THEME
    ours, theirs = bundled() / "styles", folder.root / "styles"
    layers = ["fonts", "tokens", "base", "cover", "art", "maps", "sheet", *publication.format.style_sheets]
    paths = [ours / f"{layer}.css" for layer in layers]
    paths += [root / "themes" / f"{name}.css" for root in (ours, theirs)]
    added = [path for path in sorted(theirs.glob("*.css")) if path.stem not in publication.format_names]
    added.append(theirs / f"{publication.format.name}.css")
    loader = _Loader(folder, report)
    for path in filter(os.path.lexists, paths):
        loader.load(path)
        if path == ours / "tokens.css":
            loader.add_project_fonts(theirs / "fonts")
    loader.add_settings(publication)
    for path in filter(os.path.lexists, added):
        loader.load(path)
    loader.add_header_bar()
    if publication[INK_SAVER]:
        loader.load(ours / "ink-saver.css")
    loader.add_named_fonts()
    theme = Theme(name, loader.sheets)
    changed = mended(theme.tokens)
    for setting, token in COLOURS.items():
        # On a home printer's white paper, the colours of a dark book are bound to change.
        is_changed = changed.get(token) not in (None, theme.tokens.get(token))
        if is_changed and setting in publication.colours and not publication[INK_SAVER]:
            message = f"text could not be read with this colour as `{setting}`, so {changed[token]} is used"
            span = publication.span_of("colours").find(setting)
            report.add("bad-style", span, message, "choose colours that differ more in lightness")
    return theme.with_properties(changed)


def _families(sheets: Iterable[ParsedCss]) -> list[str]:
    return sorted({face.family for sheet in sheets for face in sheet.faces} - {"", _ORNAMENTS})


def _optional_fonts() -> dict[str, Path]:
    return {name_key(path.stem): path for path in sorted((bundled() / "styles" / "fonts").glob("*.css"))}


class _Loader:
    def __init__(self, folder: Folder, report: Report) -> None:
        self.folder, self.report = folder, report
        self.sheets: list[StyleSheet] = []
        self.seen: set[Path] = set()

    def load(self, path: Path) -> None:
        if path in self.seen or not (source := self.folder.read(path, self.report)):
            return
        self.seen.add(path)
        files = {}
        parsed = self.folder.cache.shared(digest("css", source.text), partial(parsed_css, source.text))
        for address in parsed.addresses:
            span = source.at(address.line, address.column).find(address.url)
            if address.url and (file := self._file(address.url, path, span)):
                if address.is_import:
                    self.load(file)
                else:
                    files[address.url] = file
        self.sheets.append(StyleSheet(source, files, parsed))

    def _file(self, url: str, sheet: Path, span: Span) -> Path | None:
        path = Path(os.path.normpath(sheet.parent / unquote(re.split("[?#]", url)[0]).replace("\0", "")))
        if re.match(r"(https?:)?//", url):
            hint = "a build never uses the network; save the file in the project"
            self.report.add("remote-image", span, f"'{url}' is left out", hint)
        elif not (self.folder.holds(path) or path.is_relative_to(bundled() / "styles")):
            self.report.add(
                "outside-project", span, f"'{url}' is outside the project", "copy the file into it"
            )
        elif not is_file(path):
            hint = "the path starts from the folder of this style sheet"
            self.report.add("missing-image", span, f"there is no file at '{url}'", hint)
        elif (
            path.suffix.lower() not in FONT_SUFFIXES
            or sheet.is_relative_to(bundled() / "styles")
            or self._face(path, span)
        ):
            return path
        return None

    def _face(self, path: Path, span: Span) -> FontName | None:
        if is_file(path) and (face := name_of(path)):
            return face
        self.report.add("unreadable-file", span, f"'{path.name}' is not a font", "use a .ttf or .otf file")
        return None

    def add_settings(self, publication: Publication) -> None:
        """The colours, fonts and words of dicepress.yaml, as properties over the theme's."""
        properties = {COLOURS[name]: colour for name, colour in publication.colours.items()}
        optional = _optional_fonts()
        for name, family in publication[shared.FONTS].items():
            if path := optional.get(name_key(family.text)):
                self.load(path)
            loaded = [sheet.parsed for sheet in self.sheets]
            if found := [known for known in _families(loaded) if name_key(known) == name_key(family.text)]:
                properties[FONTS[name]] = quoted(found[0])
            else:
                known = _families([*loaded, *(parsed_css(path.read_text()) for path in optional.values())])
                hint = f"{choose_from(family.text, known)}; or put its .ttf or .otf files in styles/fonts/"
                message = f"there is no font called '{family.text}'"
                self.report.add("bad-value", family.span, message, hint.replace("?;", "?"))
        properties |= {
            f"word-{name}": quoted(publication.words[name]) for name in ("page", "panel", "continued")
        }
        self.sheets.append(StyleSheet.of_properties(_SETTINGS, properties))

    def add_named_fonts(self) -> None:
        """A bundled font that the project's own styles name needs no @import."""
        own = name_key(
            " ".join(sheet.source.text for sheet in self.sheets if not sheet.source.name.startswith(_BUNDLED))
        )
        for name, path in _optional_fonts().items():
            if name in own:
                self.load(path)

    def add_header_bar(self) -> None:
        """A table's header stands over a rule, unless the author has given it colours."""
        if any(
            _HEADER_COLOURS & sheet.parsed.properties.keys()
            for sheet in self.sheets
            if sheet.source.name == _SETTINGS or not sheet.source.name.startswith(_BUNDLED)
        ):
            rule = ":root { --th-ground: var(--head-ground); --th-ink: var(--head-ink); --th-edge: var(--head-edge); }"
            self.sheets.append(StyleSheet.generated(f"{_BUNDLED}/header", rule))

    def add_project_fonts(self, fonts: Path) -> None:
        """Any font dropped into styles/fonts can be named, and fills in for missing glyphs."""
        rules, families = [], []
        files: dict[str, Path] = {}
        for path in sorted(fonts.glob("*")):
            nowhere = SourceFile(self.folder.name_of(path)).whole
            if path.suffix.lower() not in FONT_SUFFIXES:
                continue
            if not self.folder.holds(path):
                self.report.add(
                    "outside-project", nowhere, "this links to a file outside the project", "copy it in"
                )
            elif face := self._face(path, nowhere):
                url, family = f"font-{len(files)}", f'"{face.family}"'
                described = f"font-family: {family}; font-weight: {face.weight}; font-style: {face.style};"
                rules.append(f'@font-face {{ {described} src: url("{url}"); }}')
                files[url] = path
                families.append(family)
        if rules:
            rules.append(f":root {{ --font-extra: {', '.join(dict.fromkeys(families))}; }}")
            self.sheets.append(StyleSheet.generated("styles/fonts", "\n".join(rules), files))
