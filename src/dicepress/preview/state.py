"""The board as JSON, for the preview's page."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from dicepress.diagnostics import Diagnostic, Span
from dicepress.press.paged import PagedProduct, PlacedBlock
from dicepress.press.product import Product
from dicepress.press.raster.viewer import bleed_of
from dicepress.preview.board import Board, Shown
from dicepress.preview.edits import block_at, web_page_at
from dicepress.publication.audience import AUDIENCE
from dicepress.publication.paper import MM
from dicepress.publication.publication import Publication
from dicepress.terminal.messages import excerpt_of

Json = dict[str, Any]
_USUAL_SAFE_MARGIN = 3 * MM


def state_of(board: Board, name: str) -> Json:
    with board.reading():
        shown, change = board.shown.get(name), board.change
        publication = shown.publication if shown else board.publications.get(name)
        is_finished = board.finished == board.edit
        is_awaited = name in board.publications and board.tried.get(name) != board.edit
        state = {
            "version": str(board.version),
            "publications": list(board.publications),
            "name": name,
            "building": is_awaited and not is_finished,
            "current": bool(shown and shown.edit == board.edit),
            "finished": is_finished,
            "oldSettings": board.has_old_settings,
            "diagnostics": [_message(found) for found in board.diagnostics],
            "withheld": [one.as_json() for one in board.withheld],
            "edit": board.edit,
            "change": board.change_number,
        }
    return state | {
        "publication": _described(publication) if publication else None,
        "files": _files(shown) if shown else [],
        "focus": _focus(shown, change) if shown and change else None,
    }


def _described(publication: Publication) -> Json:
    return {
        "title": publication.title,
        "format": publication.format.name,
        "audience": publication[AUDIENCE],
        "bound": publication.format.is_bound,
    }


def _message(found: Diagnostic) -> Json:
    excerpt = excerpt_of(found.span)
    return {**found.as_json(), "excerpt": asdict(excerpt) if excerpt else None}


def _files(shown: Shown) -> list[Json]:
    web_pages = [product.path for product in shown.products if product.path.endswith(".html")]
    return [
        {
            "path": product.path,
            "note": product.note,
            "stamp": shown.stamps[product.path],
            "pages": shown.page_sizes.get(product.path),
            "webPages": web_pages if product.path in web_pages else None,
        }
        for product in shown.products
        if product.note
    ]


@lru_cache(maxsize=4)
def _focus(shown: Shown, change: Span) -> Json | None:
    """Where the last edit is printed."""
    first = shown.products[0]
    if isinstance(first, PagedProduct) and (block := block_at(first.blocks, change)):
        return {"path": first.path, **_placed(block)}
    return web_page_at(shown.products, change.file.name, change.line)


def blocks_on(product: Product, page: int) -> list[Json]:
    blocks = product.blocks if isinstance(product, PagedProduct) else ()
    return [_placed(block) for block in blocks if block.page == page]


def _placed(block: PlacedBlock) -> Json:
    area = (block.left, block.top, block.right, block.bottom)
    return {"page": block.page, "area": area, "file": block.span.file.name, "line": block.span.line}


def guides_of(shown: Shown, product: Product) -> Json:
    """In points: how far ink runs past the trim, and how far within it text is safe, with more at a spine."""
    shop = shown.publication.shop
    return {
        "bleed": bleed_of(product.untrimmed()) if isinstance(product, PagedProduct) else 0,
        "safe": shop.safe if shop else _USUAL_SAFE_MARGIN,
        "gutter": shop.gutter if shop else 0,
        "shop": shop.name if shop else "",
    }
