"""The option of a set of map pictures, and the maps that it holds."""

from dicepress.manuscript.outline.outline import Outline
from dicepress.model.maps.atlas import Map
from dicepress.prose.tree import Block
from dicepress.publication import options as types
from dicepress.publication.options import Option

PIXELS = Option("pixels", types.COUNT, 70, "Pixels to a square, or from the top of a hex to its foot.")


def maps_in(outline: Outline) -> list[Map]:
    maps = outline.library.atlas.maps
    return [maps[item] for item in dict.fromkeys(outline.printed) if isinstance(item, Block) and item in maps]
