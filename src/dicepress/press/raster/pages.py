"""Pictures of a PDF's pages."""

import io
import threading

import pypdfium2

PDFIUM = threading.RLock()
"""PDFium must never be entered by two threads at once."""


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def page_picture(pdf: bytes, index: int, pixels: int, format: str = "webp") -> bytes:
    """The page, `pixels` long on its longer side."""
    with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        picture = document[index].render(scale=pixels / max(document.get_page_size(index))).to_pil().copy()
    picture.save(saved := io.BytesIO(), format, compress_level=1)
    return saved.getvalue()
