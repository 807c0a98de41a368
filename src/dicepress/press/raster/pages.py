"""Pictures of a PDF's pages."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2
from PIL import Image

PDFIUM = threading.RLock()
"""PDFium must never be entered by two threads at once."""


@contextmanager
def opened(pdf: bytes) -> Iterator[pypdfium2.PdfDocument]:
    with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        yield document


def rendered(pdf: bytes, index: int, scale: float) -> Image.Image:
    """`scale` is in pixels to the point."""
    with opened(pdf) as document:
        picture: Image.Image = document[index].render(scale=scale).to_pil().convert("RGB")
        return picture


def page_picture(pdf: bytes, index: int, pixels: int, format: str = "webp") -> bytes:
    """The page, `pixels` long on its longer side."""
    with opened(pdf) as document:
        picture = document[index].render(scale=pixels / max(document.get_page_size(index))).to_pil().copy()
    picture.save(saved := io.BytesIO(), format, compress_level=1)
    return saved.getvalue()
