"""Prints small labels over a PDF's pages, as outlined artifacts, so that no search or screen reader meets them."""

import io
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import pikepdf
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from pikepdf import Matrix, Name

from dicepress.press.placing import saved

RISE, DROP, PAD = 0.8, 0.2, 0.15
"""In ems: how far a label's white ground reaches above its baseline, below it, and past its ends."""
_INK = "0.72 0 0.3 rg"
EM = 1000
_Point = tuple[float, float]


class Shape(NamedTuple):
    """Some text as an SVG path, with `EM` units to the em, from the start of its baseline; and its width in ems."""

    path: str
    width: float


class Label(NamedTuple):
    """In points from the top left of the trim, as a reader sees the page. Each of its `pieces` is stored once."""

    pieces: tuple[str, ...]
    left: float
    baseline: float
    size: float
    width: float

    @property
    def area(self) -> tuple[float, float, float, float]:
        left, size = self.left, self.size
        return (
            left - PAD * size,
            self.baseline - RISE * size,
            left + self.width + PAD * size,
            self.baseline + DROP * size,
        )


class Overprint(NamedTuple):
    labels: Sequence[Label]
    is_turned: bool


def overprinted(content: bytes, pages: Sequence[Overprint], shape_of: Callable[[str], Shape]) -> bytes:
    with pikepdf.open(io.BytesIO(content)) as pdf:
        opening = pdf.make_stream(b"q\n")

        @cache
        def form_of(piece: str) -> pikepdf.Object:
            pen, shape = _PathPen(), shape_of(piece)
            parse_path(shape.path, pen)
            box = [-EM, -2 * EM, (shape.width + 1) * EM, EM]
            drawing = " ".join([*pen.operators, "f"] if pen.operators else []).encode()
            return pdf.make_stream(drawing, Type=Name.XObject, Subtype=Name.Form, BBox=box, Resources={})

        for page, (labels, is_turned) in zip(pdf.pages, pages, strict=True):
            left, bottom, _, top = map(float, page.trimbox.as_list())
            upright = Matrix(0, 1, 1, 0, left, bottom) if is_turned else Matrix(1, 0, 0, -1, left, top)
            operators = [b"\nQ /Artifact BMC q %s cm" % upright.encode()]
            for label in labels:
                drawn = [_opening(label)]
                for piece in label.pieces:
                    form = form_of(piece)
                    name = page.add_resource(form, Name.XObject, Name(f"/Label{form.objgen[0]}"))
                    drawn.append(f"{name} Do 1 0 0 1 {shape_of(piece).width * EM:.0f} 0 cm")
                operators.append(" ".join([*drawn, "Q"]).encode())
            page.contents_add(opening, prepend=True)
            page.contents_add(pdf.make_stream(b"\n".join([*operators, b"Q EMC"])))
        return saved(pdf)


def _opening(label: Label) -> str:
    left, top, right, bottom = label.area
    ground = f"1 g {left:.2f} {top:.2f} {right - left:.2f} {bottom - top:.2f} re f"
    scale = label.size / EM
    return f"q {ground} {_INK} {scale:.5f} 0 0 {scale:.5f} {label.left:.2f} {label.baseline:.2f} cm"


class _PathPen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []

    def _add(self, operator: str, *points: _Point) -> None:
        self.operators += [*(f"{x:.0f} {y:.0f}" for x, y in points), operator]

    def _moveTo(self, point: _Point) -> None:
        self._add("m", point)

    def _lineTo(self, point: _Point) -> None:
        self._add("l", point)

    def _curveToOne(self, *points: _Point) -> None:
        self._add("c", *points)
