"""What a publication takes from its theme, and which take the margins, footer and header of the project."""

from dataclasses import replace
from typing import Any

from dicepress.diagnostics import Report
from dicepress.publication.look.page_settings import MARGINS, OPTIONS
from dicepress.publication.look.themes import settings_of_theme
from dicepress.publication.options import Option, read_options
from dicepress.publication.publication import Publication
from dicepress.publication.shared import OF_A_THEME
from dicepress.source.files import Folder
from dicepress.source.nodes import Mapping
from dicepress.source.reader import Reader


def with_pages_settled(
    publications: list[Publication], project: Mapping, report: Report
) -> list[Publication]:
    """They are chosen for a book, and would spoil a screen or a mini-zine. With no book, the project's go to all."""
    for option in OPTIONS:
        takers = [one for one in publications if option in one.format.options]
        if project.get(option.name) and publications and not takers:
            message = f"no publication here can take `{option.name}`"
            hint = "it is for a booklet, a mini-zine, a handout or a screen"
            report.add("ignored-layout", project.key_span(option.name), message, hint)
        has_book = any(_is_book(one, option) for one in takers)
        publications = [
            _as_written(one, option, has_book) if one in takers and not _is_book(one, option) else one
            for one in publications
        ]
    return publications


def with_theme(publication: Publication, folder: Folder, reader: Reader) -> Publication:
    """With the settings of its theme under its own. A theme's pages, too, are chosen for a book."""
    theme = settings_of_theme(publication.theme, (*OF_A_THEME, *OPTIONS), folder, reader)
    if publication.colours.keys() & {"header", "header_text"} and "table_header" in theme.get("elements", {}):
        # These say the same thing, and the author's way of saying it must win.
        theme["elements"]["table_header"] = replace(theme["elements"]["table_header"], ink=None, ground=None)
    for_others = [option.name for option in OPTIONS if not _is_book(publication, option)]
    return publication.over_theme({name: theme[name] for name in theme if name not in for_others})


def _is_book(publication: Publication, option: Option[Any]) -> bool:
    return publication.format.name == "booklet" if option is MARGINS else publication.format.is_bound


def _as_written(publication: Publication, option: Option[Any], has_book: bool) -> Publication:
    if not publication.written or (has_book and not publication.sets(option.name)):
        return publication.changed(**{option.name: option.default})
    return publication.changed(**read_options([option], publication.written, Reader(Report())))
