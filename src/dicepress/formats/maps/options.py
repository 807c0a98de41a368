"""The option of a set of map pictures, and the maps that it holds."""

from dicepress.manuscript.blocks import MapBlock
from dicepress.manuscript.manuscript import Manuscript
from dicepress.manuscript.maps import Plot
from dicepress.publication import options as types
from dicepress.publication.options import Option

PIXELS = Option("pixels", types.COUNT, 70, "Pixels to a square, or from the top of a hex to its foot.")


def maps_in(manuscript: Manuscript) -> list[Plot]:
    """Each once, however often it is printed."""
    return list({node.span: node.plot for node in manuscript.nodes if isinstance(node, MapBlock)}.values())
