"""The page of a handout."""

from dicepress.diagnostics import Report
from dicepress.publication import shared
from dicepress.publication.paper import A4, MM
from dicepress.publication.publication import Publication
from dicepress.render.geometry import Geometry, even_geometry
from dicepress.render.page_setup import with_settings

PAGE = shared.PAGE.changed(default=A4)


def geometry_of(publication: Publication, report: Report | None = None) -> Geometry:
    page = publication.trim
    type_size = 11 if page.width > 180 * MM else 10 if page.width > 90 * MM else 9
    margin = min(12 * MM, min(page.width, page.height) * 0.1)
    plain = even_geometry(page, margin, type_size, publication[shared.COLUMNS])
    return with_settings(plain, publication, report)
