"""Reads font files: which characters they have, what they are called, and a subset for the web."""

import io
import re
import struct
from functools import cache
from pathlib import Path

import uharfbuzz

FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")


def harfbuzz_face(path: Path) -> "uharfbuzz.Face":
    data = path.read_bytes()
    return uharfbuzz.Face(_repacked(data, None) if data.startswith(b"wOF") else data)


def _repacked(data: bytes, flavor: str | None) -> bytes:
    from fontTools.ttLib import TTFont

    font, packed = TTFont(io.BytesIO(data), recalcTimestamp=False), io.BytesIO()
    font.flavor = flavor
    font.save(packed)
    return packed.getvalue()


def characters_of(path: Path) -> frozenset[int]:
    return _characters(path, path.stat().st_mtime_ns)


@cache
def _characters(path: Path, _modified: int) -> frozenset[int]:
    return frozenset(harfbuzz_face(path).unicodes)


def advances_of(path: Path) -> dict[str, float]:
    """The width of each character, in ems."""
    return _advances(path, path.stat().st_mtime_ns)


@cache
def _advances(path: Path, _modified: int) -> dict[str, float]:
    face = harfbuzz_face(path)
    font = uharfbuzz.Font(face)
    return {
        chr(code): font.get_glyph_h_advance(font.get_nominal_glyph(code)) / face.upem
        for code in face.unicodes
    }


def face_rule(path: Path) -> tuple[str, str] | None:
    """A font's family and its @font-face descriptors; None if the file is no font."""
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(path, lazy=True) as font:
            family = re.sub(r"[^\w .-]", "", font["name"].getBestFamilyName() or path.stem)
            weight = min(900, max(100, round(font["OS/2"].usWeightClass, -2)))
            style = "italic" if font["OS/2"].fsSelection & 1 else "normal"
    except (TTLibError, OSError, KeyError, AssertionError, struct.error):
        return None
    return family, f'font-family: "{family}"; font-weight: {weight}; font-style: {style};'


def web_font(path: Path, text: str, flavor: str = "woff") -> bytes:
    """A WOFF or WOFF2 with the glyphs for `text`, and their small capitals, ligatures and figures."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, text + text.upper() + text.lower())))
    features = ("smcp", "c2sc", "lnum", "onum", "tnum", "pnum", "sups", "case")
    wanted.layout_feature_tag_set.update({int.from_bytes(tag.encode()) for tag in features})
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    # The licence is in the name table, and must travel with the font.
    wanted.name_id_set.update({0, 13, 14})
    return _repacked(uharfbuzz.subset(harfbuzz_face(path), wanted).blob.data, flavor)
