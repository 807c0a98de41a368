"""From a place in the text to where it is printed, and back. The pages may be older than the text."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markupsafe import escape

from dicepress.diagnostics import SourceFile, Span
from dicepress.press.paged import PagedProduct, PlacedBlock, block_at
from dicepress.press.product import Product
from dicepress.preview.board import Shown
from dicepress.preview.edits import as_it_is_now, carried
from dicepress.source.files import Folder

Json = dict[str, Any]


def blocks_on(shown: Shown, product: Product, page: int, folder: Folder) -> list[Json]:
    """A page with nothing of the author's on it stands for its publication."""
    blocks = [block for block in _blocks_of(product) if block.page == page]
    blocks = blocks or [
        PlacedBlock(shown.publication.span, page, 0, 0, *shown.page_sizes[product.path][page])
    ]
    now = cache(lambda file: as_it_is_now(file, folder))
    return [_area(block) | text_place(block.span, now(block.span.file)) for block in blocks]


def line_now(shown: Shown, name: str, line: int, folder: Folder) -> Json | None:
    """Of a line that a web page names."""
    file = shown.source(name)
    return text_place(file.at(line), as_it_is_now(file, folder)) if file else None


def text_place(span: Span, now: SourceFile) -> Json:
    """It has no file if it is in settings that the project does not have."""
    place = carried(span, now)
    return {"file": now.name if span.file.text else "", "line": place.line, "offset": place.browser_offset}


def cursor_in(file: SourceFile, line: int, offset: int) -> Span:
    """`offset` is in a browser's UTF-16 units."""
    whole = file.at(line)
    before = whole.text.encode("utf-16-le", "surrogatepass")[: 2 * max(0, offset)]
    start = whole.start + len(before.decode("utf-16-le", "ignore"))
    return Span(file, start, start)


def focus_on(shown: Shown, product: Product, place: Span, web_page: str = "") -> Json | None:
    """Where this file prints a place, or the nearest thing to it. Of a site's pages, `web_page` is preferred."""
    printed = shown.source(place.file.name)
    if not printed:
        return None
    # Most lines of the settings print nothing, and what is near them has nothing to do with them.
    place, is_exact = carried(place, printed), printed.name not in shown.sources
    if product.path.endswith(".html"):
        return _web_block_at(shown.products, place, is_exact, web_page)
    blocks = _printed_from(printed.name, product)
    blocks = [block for block in blocks if block.span.holds(place) or not is_exact]
    if not blocks:
        return None
    block, down = block_at(blocks, place.start)
    return {"path": product.path, "down": down, **_area(block)}


def leaves_out(shown: Shown, name: str) -> bool:
    """Whether it can be told that none of the publication is from this file."""
    pages = [product.content for product in shown.products if product.path.endswith(".html")]
    if any(map(_blocks_of, shown.products)):
        return not any(_printed_from(name, product) for product in shown.products)
    return any(b' data-source="' in page for page in pages) and not any(map(_traces_of(name).search, pages))


def _blocks_of(product: Product) -> Sequence[PlacedBlock]:
    return product.blocks if isinstance(product, PagedProduct) else ()


def _printed_from(name: str, product: Product) -> list[PlacedBlock]:
    return [block for block in _blocks_of(product) if block.span.file.name == name and not block.is_echo]


def _area(block: PlacedBlock) -> Json:
    return {"page": block.page, "area": (block.left, block.top, block.right, block.bottom)}


def _traces_of(name: str) -> re.Pattern[bytes]:
    return re.compile(rf' data-source="{re.escape(escape(name))}:(\d+)"'.encode())


def _web_block_at(products: Sequence[Product], place: Span, is_exact: bool, preferred: str) -> Json | None:
    """The path of the page that prints a line, and the `data-source` of its block there."""
    name, line = place.file.name, place.line
    traces, pages = _traces_of(name), (product for product in products if product.path.endswith(".html"))
    candidates = [(int(start), page.path) for page in pages for start in traces.findall(page.content)]
    candidates = [found for found in candidates if found[0] == line or not is_exact]
    if not candidates:
        return None
    start, path = min(
        candidates, key=lambda found: (found[0] > line, abs(line - found[0]), found[1] != preferred)
    )
    return {"path": path, "source": f"{name}:{start}"}
