"""Places the pages of a PDF on new sheets, with pikepdf. All in points, from the bottom left."""

import io
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pikepdf
from pikepdf import Matrix, Name

from dicepress.press.paged import PagedProduct, PlacedBlock
from dicepress.publication.paper import Size


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def size(self) -> Size:
        return Size(self.right - self.left, self.top - self.bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    @classmethod
    def at(cls, x: float, y: float, size: Size) -> "Box":
        return cls(x, y, x + size.width, y + size.height)


@dataclass(frozen=True, eq=False)
class Leaf:
    """A page as its reader sees it: trimmed, cropped and rotated. `pdf` is kept so that `page` stays valid."""

    pdf: pikepdf.Pdf
    page: pikepdf.Page
    blocks: tuple[PlacedBlock, ...] = ()

    @cached_property
    def box(self) -> Box:
        boxes = [_sorted(box) for box in (self.page.mediabox, self.page.cropbox, self.page.trimbox)]
        edges = list(zip(*boxes, strict=True))
        shared = Box(max(edges[0]), max(edges[1]), min(edges[2]), min(edges[3]))
        return shared if min(shared.size.width, shared.size.height) > 0 else boxes[0]

    @property
    def rotation(self) -> int:
        return int(self.page.obj.get(Name.Rotate, 0)) // 90 % 4 * 90

    @property
    def size(self) -> Size:
        unit = float(self.page.obj.get(Name.UserUnit, 1))
        size = Size(self.box.size.width * unit, self.box.size.height * unit)
        return size.turned if self.rotation % 180 else size


def _sorted(box: pikepdf.Array) -> Box:
    x1, y1, x2, y2 = (float(box[index]) for index in range(4))
    return Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


def leaves_of(pdf: bytes | pikepdf.Pdf, blocks: Iterable[PlacedBlock] = ()) -> list[Leaf]:
    opened = pikepdf.open(io.BytesIO(pdf)) if isinstance(pdf, bytes) else pdf
    on_page = defaultdict(list)
    for block in blocks:
        on_page[block.page].append(block)
    return [Leaf(opened, page, tuple(on_page[number])) for number, page in enumerate(opened.pages)]


@dataclass(frozen=True)
class PlacedLeaf:
    """The leaf, turned clockwise by `turn`, is centred in `box` as large as fits.

    It shows only `within` that box, if one is given, and shows `bleed` points past its trim.
    """

    leaf: Leaf
    box: Box
    turn: int = 0
    within: Box | None = None
    bleed: float = 0


class Mark(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    is_dashed: bool = False


@dataclass
class Side:
    """One side of a sheet. `offset` moves it as its reader sees it, whether or not it is `upside_down`."""

    size: Size
    placements: list[PlacedLeaf] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    upside_down: bool = False
    offset: tuple[float, float] = (0, 0)
    trim: Box | None = None
    bleed_box: Box | None = None
    white_boxes: list[Box] = field(default_factory=list)


def printed(sides: list[Side], title: str = "", duplex: str | None = None, subject: str = "") -> bytes:
    """A PDF of the sides, which asks to be printed at true size."""
    pdf = pikepdf.new()
    forms: dict[Leaf, pikepdf.Object] = {}
    for side in sides:
        page = pdf.add_blank_page(page_size=(side.size.width, side.size.height))
        commands = [f"-1 0 0 -1 {side.size.width:.3f} {side.size.height:.3f} cm"] if side.upside_down else []
        commands.append(f"1 0 0 1 {side.offset[0]:.3f} {side.offset[1]:.3f} cm")
        for number, placement in enumerate(side.placements):
            leaf = placement.leaf
            if leaf not in forms:
                forms[leaf] = pdf.copy_foreign(leaf.page.as_form_xobject(handle_transformations=False))
                forms[leaf].BBox = _sorted(leaf.page.mediabox)
            name = page.add_resource(forms[leaf], Name.XObject, Name(f"/Leaf{number}"))
            commands.append(_drawing(placement, str(name)))
        commands += [f"q 1 g {_rectangle(box)} f Q" for box in side.white_boxes]
        commands += drawn_marks(side)
        page.obj.Contents = pdf.make_stream(f"q {' '.join(commands)} Q".encode())
        if side.trim:
            page.obj.TrimBox, page.obj.BleedBox = side.trim, side.bleed_box or side.trim
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(PrintScaling=Name("/None"))
    if duplex:
        pdf.Root.ViewerPreferences.Duplex = Name(f"/DuplexFlip{duplex.title().replace('-', '')}")
    if title:
        pdf.docinfo[Name.Title] = title
    if subject:
        pdf.docinfo[Name.Subject] = subject
    return saved(pdf)


def product_of(
    sides: list[Side], path: str, note: str, title: str, duplex: str | None = None, subject: str = ""
) -> PagedProduct:
    return PagedProduct(path, printed(sides, title, duplex, subject), note, blocks=blocks_on(sides))


def blocks_on(sides: list[Side]) -> tuple[PlacedBlock, ...]:
    """Where the sources of the leaves have gone."""
    moved, seen = [], set[Leaf]()
    for number, side in enumerate(sides):
        trim = side.trim or Box.at(0, 0, side.size)
        sheet = Matrix(1, 0, 0, -1, -trim.left, trim.top)
        if side.upside_down:
            sheet = sheet.translated(side.size.width, side.size.height).rotated(180)
        for placement in side.placements:
            leaf = placement.leaf
            centred = _into(placement.box, Box.at(0, 0, leaf.size), placement.turn)
            matrix = Matrix(1, 0, 0, -1, 0, leaf.size.height) @ centred @ sheet.translated(*side.offset)
            for block in leaf.blocks:
                area = matrix.transform(pikepdf.Rectangle(block.left, block.top, block.right, block.bottom))
                edges = (area.llx, area.lly, area.urx, area.ury)
                moved.append(PlacedBlock(block.span, number, *edges, block.is_echo or leaf in seen))
            seen.add(leaf)
    return tuple(moved)


def drawn_marks(side: Side) -> list[str]:
    return [
        f"q 0.5 G 0.35 w {'[3 2] 0 d' if mark.is_dashed else ''} "
        f"{mark.x1:.3f} {mark.y1:.3f} m {mark.x2:.3f} {mark.y2:.3f} l S Q"
        for mark in side.marks
    ]


def _into(box: Box, source: Box, turn: int) -> Matrix:
    """It turns `source` clockwise, and centres it in `box` as large as fits."""
    size = source.size.turned if turn % 180 else source.size
    scale = min(box.size.width / size.width, box.size.height / size.height)
    centre = ((box.left + box.right) / 2, (box.bottom + box.top) / 2)
    return (
        Matrix()
        .translated(*centre)
        .scaled(scale, scale)
        .rotated(-turn)
        .translated(-(source.left + source.right) / 2, -(source.bottom + source.top) / 2)
    )


def _drawing(placement: PlacedLeaf, name: str) -> str:
    source = placement.leaf.box
    matrix = _into(placement.box, source, (placement.leaf.rotation + placement.turn) % 360)
    numbers = " ".join(f"{number:.6f}" for number in matrix.shorthand)
    within = clipping(placement.within) if placement.within else ""
    return f"q {within} {numbers} cm {clipping(source.grown(placement.bleed))} {name} Do Q"


def clipping(box: Box) -> str:
    return f"{_rectangle(box)} W n"


def _rectangle(box: Box) -> str:
    return f"{box.left:.3f} {box.bottom:.3f} {box.size.width:.3f} {box.size.height:.3f} re"


def flatten_form(pdf: pikepdf.Pdf) -> None:
    """What has been typed into a form lives in annotations, which a placed page does not carry.

    A field's own appearance is the one that its reader saw, so a new one is made only where there is none.
    """
    widgets = [
        note
        for page in pdf.pages
        for note in page.obj.get("/Annots", ())
        if note.get("/Subtype") == Name.Widget
    ]
    # Generating writes over the streams that are there, so they are taken out of its way.
    drawn = [(widget, widget.AP) for widget in widgets if "/AP" in widget]
    for widget, _ in drawn:
        del widget.AP
    if "/AcroForm" in pdf.Root:
        pdf.Root.AcroForm.NeedAppearances = True
        pdf.generate_appearance_streams()
    for widget, appearance in drawn:
        widget.AP = appearance
    pdf.flatten_annotations("print")


def trimmed(untrimmed: bytes) -> bytes:
    """The same document, with each page cut to its trim box."""
    with pikepdf.open(io.BytesIO(untrimmed)) as pdf:
        for page in pdf.pages:
            page.obj.MediaBox = page.obj.BleedBox = list(_sorted(page.trimbox))
        return saved(pdf)


def saved(pdf: pikepdf.Pdf) -> bytes:
    """Packed small, and the same at every build."""
    buffer = io.BytesIO()
    pdf.save(buffer, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return buffer.getvalue()
