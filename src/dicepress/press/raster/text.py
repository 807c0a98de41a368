"""The words that a PDF holds."""

from dicepress.press.raster.pages import opened

_AT_LINE_END = str.maketrans("", "", "\x02\ufffe")
"""PDFium's signs for a hyphen that breaks a word."""


def text_in(pdf: bytes) -> str:
    """Of its pages, its bookmarks and its metadata."""
    with opened(pdf) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
        texts += [bookmark.get_title() for bookmark in document.get_toc()]
        texts += document.get_metadata_dict().values()
    return "\n".join(texts).translate(_AT_LINE_END)
