"""Pictures of pages for a screen, where speed counts for more than size."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2
from PIL import Image, ImageOps

from dicepress.press.raster.pages import PDFIUM

_MOST_OPEN = 6
_open: dict[bytes, pypdfium2.PdfDocument] = {}
"""The last few PDFs, oldest first. Opening a long book and its fonts takes longer than drawing a page."""


@contextmanager
def _kept_open(pdf: bytes) -> Iterator[pypdfium2.PdfDocument]:
    with PDFIUM:
        document = _open.pop(pdf) if pdf in _open else pypdfium2.PdfDocument(pdf)
        _open[pdf] = document
        if len(_open) > _MOST_OPEN:
            _open.pop(next(iter(_open))).close()
        yield document


def sizes_of_pages(pdf: bytes) -> list[tuple[float, float]]:
    """When trimmed. All are taken to lose as much as the first, since finding a trim means reading the page."""
    with _kept_open(pdf) as document, closing(document[0]) as first:
        left, bottom, right, top = _margins(first)
        sizes = map(document.get_page_size, range(len(document)))
        return [(width - left - right, height - bottom - top) for width, height in sizes]


def size_of_picture(png: bytes) -> tuple[float, float]:
    return Image.open(io.BytesIO(png)).size


def _margins(page: pypdfium2.PdfPage) -> tuple[float, float, float, float]:
    """Outside the trim: at the left, the foot, the right and the head."""
    shown, trim = page.get_bbox(), page.get_trimbox()
    return trim[0] - shown[0], trim[1] - shown[1], shown[2] - trim[2], shown[3] - trim[3]


def overrun_of(pdf: bytes) -> float:
    """How far the first page runs past its trim. It is measured at the foot, since a spine may have none."""
    with _kept_open(pdf) as document, closing(document[0]) as page:
        return float(_margins(page)[1])


def picture_of(pdf: bytes, index: int, pixels: int, bleed: float = 0) -> bytes:
    """A JPEG of the trimmed page, with `bleed` around it, which is white where the page has none.

    `pixels` is the length of the trimmed page's longer side.
    """
    with _kept_open(pdf) as document, closing(document[index]) as page:
        margins, trim = _margins(page), page.get_trimbox()
        width, height = trim[2] - trim[0], trim[3] - trim[1]
        # PDFium rounds a cut up, so the least error in arithmetic would cost a row of pixels.
        crop = [max(0.0, margin - bleed - 0.01) for margin in margins]
        scale = (pixels - 0.01) / max(width, height)
        with closing(page.render(scale=scale, crop=crop, rev_byteorder=True)) as bitmap:
            picture = bitmap.to_pil().convert("RGB")
    left, bottom, right, top = (round(max(0.0, bleed - margin) * scale) for margin in margins)
    if left or bottom or right or top:
        picture = ImageOps.expand(picture, (left, top, right, bottom), "white")
    saved = io.BytesIO()
    picture.save(saved, "jpeg", quality=92, subsampling=0)
    return saved.getvalue()
