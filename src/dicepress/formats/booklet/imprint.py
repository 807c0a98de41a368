"""The small print that a booklet adds to its credits by itself: its edition, and who made its art and icons."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from dicepress.manuscript.blocks import Art
from dicepress.manuscript.manuscript import Manuscript
from dicepress.pictures.icons import Icons


class Imprint(NamedTuple):
    """`artists` has each name with the addresses of their pictures, one for a page."""

    edition: str
    artists: tuple[tuple[str, tuple[str, ...]], ...]
    icons: str


def imprint_of(
    manuscript: Manuscript, icons: Icons, page_of: Mapping[str, tuple[int, float]]
) -> Imprint | None:
    """Call it once all the text is written, since that is how icons come to be used."""
    publication = manuscript.publication
    pictures: dict[str, dict[object, str]] = defaultdict(dict)
    for item in () if publication.omits_art else manuscript.nodes:
        if isinstance(item, Art) and item.marks.credit and item.id:
            place = page_of.get(item.id)
            pictures[item.marks.credit].setdefault(place[0] if place else item.id, f"#{item.id}")
    artists = tuple((name, tuple(hrefs.values())) for name, hrefs in pictures.items())
    imprint = Imprint(publication.edition, artists, icons.credit(publication.words))
    return imprint if any(imprint) else None
