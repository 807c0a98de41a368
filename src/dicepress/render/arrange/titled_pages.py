"""Headings that would stand alone before a picture's own page go onto it."""

from dataclasses import replace
from functools import reduce
from itertools import zip_longest

from dicepress.prose.marks import Marks
from dicepress.render.pieces import Piece, joined
from dicepress.theme.templates import Elements


def with_titled_spreads(pieces: list[Piece], html: Elements) -> list[Piece]:
    """Headings with only a spread under them are marked, for the layout to print them on it."""
    done: list[Piece] = []
    for piece, after in zip_longest(pieces, pieces[1:]):
        is_last = after is None or (after.role == "break" and after.is_wide)
        is_headed = done and done[-1].level and done[-1].leads_on
        if piece.role == "full-spread" and piece.is_afloat and is_last and is_headed:
            done[-1] = replace(done[-1], html=html.spread_title(done[-1].html), is_wide=True)
        done.append(piece)
    return done


def with_titled_pages(pieces: list[Piece], html: Elements) -> list[Piece]:
    done: list[Piece] = []
    for piece in pieces:
        heads: list[Piece] = []
        while piece.takes_pages and done and done[-1].leads_on:
            heads.insert(0, done.pop())
        if heads:
            page = html.titled_page(piece.is_placed and not piece.marks.fill, joined(heads), piece.html)
            marks = reduce(Marks.__or__, (part.marks for part in (*heads, piece)))
            # A `fit` holds the section of the heading that it was written for.
            first = next((head for head in heads if head.marks.fit), None)
            first = first or next((head for head in heads if head.level), heads[0])
            piece = replace(piece, html=page, level=first.level, marks=marks, span=first.span or piece.span)
        done.append(piece)
    return done
