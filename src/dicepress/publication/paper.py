"""Page sizes and lengths, in points."""

import re
from dataclasses import dataclass

from dicepress.diagnostics import did_you_mean

MM = 72 / 25.4
INCH = 72.0
_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1.0}
_SMALLEST, _LARGEST = 25 * MM, 1500 * MM

PAPERS = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
    "half-letter": "5.5x8.5in",
    "digest": "5.5x8.5in",
    "legal": "8.5x14in",
    "tabloid": "11x17in",
}
CARDS = {
    "poker": "2.5x3.5in",
    "bridge": "2.25x3.5in",
    "tarot": "2.75x4.75in",
    "mini": "1.75x2.5in",
    "index": "3x5in",
    "square": "3.5x3.5in",
}


@dataclass(frozen=True)
class Size:
    width: float
    height: float
    name: str = ""

    @property
    def is_landscape(self) -> bool:
        return self.width > self.height

    @property
    def label(self) -> str:
        return self.name.upper() if re.fullmatch(r"[ab]\d", self.name) else self.name

    @property
    def described(self) -> str:
        return self.label.removesuffix("-landscape") + (" landscape" if self.is_landscape else "")

    @property
    def turned(self) -> "Size":
        return Size(self.height, self.width, self.name)


A4, A5 = Size(210 * MM, 297 * MM, "a4"), Size(148 * MM, 210 * MM, "a5")


def parse_size(text: str, named: dict[str, str] = PAPERS) -> Size | None:
    """`a5`, `letter-landscape`, `6x9in` or `140 x 200 mm`."""
    name = re.sub(r"[\s_]+", "-", text.strip().lower())
    if turn := re.fullmatch(r"(.+)-(landscape|portrait)", name):
        size = parse_size(turn[1], named)
        return size.turned if size and (size.width < size.height) == (turn[2] == "landscape") else size
    number, unit = r"(\d+(?:\.\d+)?)", "(mm|cm|in|pt)"
    found = re.fullmatch(rf"{number}{unit}?[x×]{number}{unit}", named.get(name, name.replace("-", "")))
    if not found:
        return None
    size = Size(float(found[1]) * _UNITS[found[2] or found[4]], float(found[3]) * _UNITS[found[4]], name)
    return size if all(_SMALLEST <= side <= _LARGEST for side in (size.width, size.height)) else None


def size_hint(text: str, named: dict[str, str] = PAPERS) -> str:
    return did_you_mean(text, named) or f"use {', '.join(named)}, or a size such as 6x9in or 140x200mm"


def parse_length(text: str) -> float | None:
    """`3mm`, `-0.5 mm` or `0.125in`; a bare 0 needs no unit."""
    written = text.strip().replace("−", "-")
    found = re.fullmatch(r"([-+]?(?:\d{1,4}(?:\.\d+)?|\.\d+)) ?(mm|cm|in|pt)|0", written)
    return (float(found[1]) * _UNITS[found[2]] if found[1] else 0.0) if found else None


def millimetres(points: float) -> str:
    return f"{points / MM:.1f}".removesuffix(".0") + " mm"
