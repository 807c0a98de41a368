"""The options that only a screen takes, and the panel that they come to."""

from dataclasses import replace

from dicepress.diagnostics import Report
from dicepress.publication import options as types
from dicepress.publication import shared
from dicepress.publication.options import Option
from dicepress.publication.paper import A4, MM
from dicepress.publication.publication import Publication
from dicepress.render.geometry import Geometry, even_geometry
from dicepress.render.page_setup import with_settings

PAGE = shared.PAGE.changed(default=A4.turned)
COLUMNS = shared.COLUMNS.changed(type=types.number_among(1, 2, 3, 4))
PANELS = Option("panels", types.UNREAD, None, "What each panel holds.", shown="first")
PLAYERS = Option(
    "players",
    types.UNREAD,
    None,
    "What each panel shows to the players.",
    title="Players' side",
    shown="first",
)


def geometry_of(publication: Publication, report: Report | None = None) -> Geometry:
    plain = replace(even_geometry(publication.trim, 9 * MM, 10, flows=False), table_type=1)
    return with_settings(plain, publication, report)
