"""A site's links to itself in other languages."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from dicepress.diagnostics import Report
from dicepress.formats.site.options import URL
from dicepress.press.product import Product
from dicepress.prose.typography import name_of_language
from dicepress.publication.publication import Publication
from dicepress.render.document import Job

_HOME = "index.html"


@dataclass(frozen=True)
class LanguageLink:
    """`beside` is the way there in the output folder. Only the very same page on the web has an `alternate`."""

    name: str
    lang: str
    href: str
    beside: str
    alternate: str
    is_here: bool


def language_links(job: Job, page: str) -> list[LanguageLink]:
    here, links = job.publication, []
    for site in here.in_each_language:
        is_here = site.name == here.name
        same = page if is_here else _pages_in(site, job).get(page)
        beside, url = quote(f"../{site.name}/{same or _HOME}"), _url_of(site, here)
        address = url and url + quote("" if same in (None, _HOME) else same or "")
        alternate = address if same and page != "404.html" else ""
        links.append(
            LanguageLink(_label(site, here), site.lang, address or beside, beside, alternate, is_here)
        )
    return links


def check_addresses(here: Publication, report: Report) -> None:
    for site in here.in_each_language if here[URL] else ():
        if not _url_of(site, here):
            fault = f"has the same url as '{here.name}'" if site[URL] else "has no url"
            message = f"'{site.name}' {fault}, so the links to it from {here[URL]} may lead nowhere"
            report.add("dead-link", here.span_of(URL.name), message, f"give '{site.name}' a `url` of its own")


def check_neighbours(job: Job, made: Mapping[str, Collection[Product]], output: Path) -> list[Path]:
    """The links to and from the sites that an earlier build has left, or has not. Gives the pages looked for."""
    here, looked_for = job.publication, list[Path]()
    written = {product.path for product in made[here.name]}
    link = re.compile(rf'"\.\./({re.escape(quote(here.name))}/[^"]+)"')
    for site in (one for one in here.in_each_language if one.name not in made):
        wanted = [output / site.name / page for page in _pages_in(site, job).values()]
        found = [path for path in (output / site.name).glob("*.html") if path.is_file()]
        linked = {unquote(to) for path in found for to in link.findall(path.read_text("utf-8", "replace"))}
        hint = f'build both, with --only "{here.name}" --only "{site.name}"'
        if missing := next((path for path in wanted if not path.is_file()), None):
            message = f"'{here.name}' links to {site.name}/{missing.name}, which has not been built"
            job.report.add("dead-link", here.span, message, hint)
        elif gone := min(linked - written, default=""):
            message = f"an earlier build of '{site.name}' links to {gone}, which is no longer there"
            job.report.add("dead-link", here.span, message, hint)
        looked_for += wanted + found
    return looked_for


def _pages_in(site: Publication, job: Job) -> dict[str, str]:
    """Its page for each of the job's that it has."""
    assert job.manuscript.site
    return {_HOME: _HOME, "a-z.html": "a-z.html", **job.manuscript.site.translated_pages[site.name]}


def _url_of(site: Publication, here: Publication) -> str:
    """One that was copied along with the other settings would only lead back here."""
    return "" if site.name != here.name and site[URL] == here[URL] else site[URL]


def _label(site: Publication, here: Publication) -> str:
    name = name_of_language(site.lang)
    is_shared = sum(name_of_language(one.lang) == name for one in here.in_each_language) > 1
    return f"{name} ({site.home.rpartition('/')[2]})" if is_shared else name
