"""The board as JSON, for the preview's page."""

from dataclasses import asdict
from functools import lru_cache

from dicepress.diagnostics import Diagnostic, Span
from dicepress.press.paged import PagedProduct
from dicepress.press.product import Product
from dicepress.press.raster.viewer import overrun_of
from dicepress.preview.board import Board, Shown, view_of
from dicepress.preview.tracing import Json, focus_on
from dicepress.publication.audience import AUDIENCE
from dicepress.publication.paper import MM
from dicepress.publication.publication import Publication
from dicepress.terminal.messages import excerpt_of

_USUAL_SAFE_MARGIN = 3 * MM


def state_of(board: Board, name: str, path: str) -> Json:
    """`path` is the file in view, if one has been chosen."""
    with board.reading():
        shown, change = board.shown.get(name), board.change
        files = shown.files() if shown else {}
        in_view = files.get(path) or next(iter(files.values()), None)
        publication = shown.publication if shown else board.publications.get(name)
        is_finished = board.finished == board.edit
        is_awaited = name in board.publications and board.tried.get(view_of(name, path)) != board.edit
        state = {
            "version": str(board.version),
            "publications": [_described(one) for one in board.publications.values()],
            "name": name,
            "building": is_awaited and not is_finished,
            "current": bool(in_view and in_view[0].edit == board.edit),
            "finished": is_finished,
            "oldSettings": board.settings_trouble,
            "diagnostics": [_message(found) for found in board.diagnostics],
            "withheld": [one.as_json() for one in board.withheld],
            "edit": board.edit,
            "change": board.change_number,
        }
    return state | {
        "publication": _described(publication) if publication else None,
        "files": [_file(*pair) for pair in files.values() if pair[1].note],
        "focus": _focus(in_view[0], in_view[1].path, change) if in_view and change else None,
    }


def _described(publication: Publication) -> Json:
    return {
        "name": publication.name,
        "title": publication.title,
        "format": publication.format.name,
        "audience": publication[AUDIENCE],
    }


def _message(found: Diagnostic) -> Json:
    excerpt = excerpt_of(found.span)
    return {**found.as_json(), "excerpt": asdict(excerpt) if excerpt else None}


def _file(shown: Shown, product: Product) -> Json:
    web_pages = [other.path for other in shown.products if other.path.endswith(".html")]
    return {
        "path": product.path,
        "note": product.note,
        "stamp": shown.stamps[product.path],
        "pages": shown.page_sizes.get(product.path),
        "bound": _is_bound(shown.publication, product),
        "webPages": web_pages if product.path in web_pages else None,
    }


def _is_bound(publication: Publication, product: Product) -> bool:
    """The pages to read are, and so are a shop's, but not sheets or covers."""
    stems = [publication.name, f"{publication.name}-{publication.shop.name}" if publication.shop else ""]
    return publication.format.is_bound and product.path.removesuffix(".pdf") in stems


@lru_cache(maxsize=4)
def _focus(shown: Shown, path: str, change: Span) -> Json | None:
    """Where the last edit is printed. One that adds a paragraph starts with the blank line before it."""
    start = change.end - len(change.text.lstrip())
    return focus_on(shown, shown.files()[path][1], Span(change.file, start, start))


def with_bleed(shown: Shown, product: Product) -> tuple[bytes, float]:
    """The PDF before it was trimmed, and its bleed. Only a shop asks for one; crop marks may lie beyond it."""
    pdf = product.untrimmed() if isinstance(product, PagedProduct) and product.untrimmed else product.content
    shop = shown.publication.shop
    return pdf, min(overrun_of(pdf), shop.bleed) if shop else 0


def guides_of(shown: Shown, product: Product) -> Json:
    """In points: how far ink runs past the trim, and how far within it text is safe, with more at a spine."""
    shop, bleed = shown.publication.shop, with_bleed(shown, product)[1]
    # Sheets for a home printer lack the bleed that the shop asks for, and are none of its business.
    shop = shop if shop and (bleed or not shop.bleed) else None
    return {
        "bleed": bleed,
        "safe": shop.safe if shop else _USUAL_SAFE_MARGIN,
        "gutter": shop.gutter if shop else 0,
        "shop": shop.name if shop else "",
    }
