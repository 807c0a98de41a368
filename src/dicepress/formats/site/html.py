"""A static site: its pages, and the styles, scripts and data that they load."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from dicepress.formats.site.downloads import Download
from dicepress.formats.site.kind_lists import KindList, kind_lists
from dicepress.formats.site.languages import language_links
from dicepress.formats.site.options import URL
from dicepress.formats.site.rollers import FormView, form_view, roller_script
from dicepress.formats.site.search import headings_in, words_in_html
from dicepress.layout.engine import Engine
from dicepress.manuscript.blocks import Article, Tabular
from dicepress.manuscript.manuscript import Chapter, Line, Manuscript
from dicepress.manuscript.site import OWN_PAGES, Form
from dicepress.model.tables.ranges import title_without_dice
from dicepress.prose.tree import Block
from dicepress.prose.typography import Language, language_of
from dicepress.publication.publication import Publication
from dicepress.render.assets import CopiedAssets
from dicepress.render.chapters import ChapterView, chapter_pieces, chapter_view
from dicepress.render.context import Context, Ledger
from dicepress.render.document import Job, start, styles_for
from dicepress.render.html.inlines import as_script
from dicepress.render.pieces import joined
from dicepress.source.files import bundled, is_within
from dicepress.source.names import name_key
from dicepress.theme.chapters import chapter_colours, chapter_type, inline_style, size_on_screen
from dicepress.theme.colours import is_dark
from dicepress.theme.schemes import in_both_schemes
from dicepress.theme.styles import Theme

SCRIPTS = {
    "site.js": ("page", "search", "lists", "triggers"),
    "dice.js": ("values", "functions", "roller", "telling", "controls", "choosing", "forms", "generator"),
}
"""Every page loads the first; the second waits until something is rolled."""


@dataclass
class SiteBook:
    """A book within the site. One with no title holds the site's own chapters."""

    title: str
    subtitle: str
    folder: str
    chapters: list[ChapterView] = field(default_factory=list)
    lists: list[KindList] = field(default_factory=list)
    forms: list[FormView] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)


def render_site(job: Job, downloads: Sequence[Download], engine: Engine) -> dict[str, bytes]:
    """The site's files, by their path within it."""
    manuscript, assets, site = job.manuscript, CopiedAssets(), job.manuscript.site
    assert site
    context = replace(start(job, assets), rolls_dice=True)
    templates, forms = context.templates, {form: form_view(form, context) for form in site.forms}
    rollers = {}
    for name, roller in site.rollers.items():
        engine.stop_if_cancelled()
        rollers[f"rolls/{name}.js"] = roller_script(name, roller, context)
    sheets = {form: _sheet(handout, job, context) for form, handout in site.sheets.items()}
    views = {}
    for chapter in manuscript.chapters:
        engine.stop_if_cancelled()
        # kinds/procedure.html puts a form where its procedure is printed.
        templates.globals["forms_here"] = {form.entry_name: forms[form] for form in site.forms_in[chapter]}
        views[chapter] = chapter_view(chapter, replace(context, ledger=Ledger()))
    generators = [form for form in forms if form.page]
    taken = [*(chapter.page for chapter in views), *(form.page for form in generators)]
    page_names = {*OWN_PAGES, *(page.removesuffix(".html") for page in taken)}
    chapters, lists = list(views.values()), kind_lists(site.listings, context, page_names)
    openers = {one: assets.url(path) for one in views if (path := manuscript.picture(one.settings.opener))}
    books, url = _books(views, lists, forms, downloads), job.publication[URL]
    templates.globals.update(
        chapters=chapters,
        parts=[book for book in books if book.chapters],
        generators=[forms[form] for form in generators],
        has_rollers=bool(forms),
        downloads=downloads,
        url=url,
        site_name=job.publication.name,
        dividers={view.href for chapter, view in views.items() if chapter.is_divider},
        icon_credit=context.icons.credit(context.words),
    )
    pages: dict[str, Markup] = {}

    def add(href: str, template: str, **variables: object) -> None:
        engine.stop_if_cancelled()
        defaults = {
            "here": href,
            "chapter": None,
            "look": None,
            "summary": "",
            "address": url and url + quote(href),
            "languages": language_links(job, href),
        }
        pages[href] = templates.render(f"site/{template}.html", **defaults | variables)

    add("index.html", "home", address=url)
    neighbours = zip([None, *chapters], views.items(), [*chapters[1:], None], strict=False)
    for before, (chapter, view), after in neighbours:
        add(
            view.href,
            "chapter",
            chapter=view,
            before=before,
            after=after,
            part_title=chapter.book.title if chapter.book else "",
            lang=job.publication.lang_at(chapter.source),
            summary=site.summaries[chapter],
            look=_look_of(chapter, job.theme),
            opener=openers.get(chapter, ""),
            opens=[views[later] for later in _opened_by(chapter, job.manuscript.chapters)],
            sections=_sections(chapter, view, job.publication.language_at(chapter.source)),
            forms=[forms[form] for form in site.forms_after[chapter]],
            backlinks=site.backlinks[chapter],
        )
    for kind_list in lists:
        add(kind_list.href, "list", list=kind_list)
    for form in generators:
        add(form.page, "generator", form=forms[form], sheet=sheets.get(form, ""))
    if forms:
        add("rollers.html", "rollers")
    if downloads:
        add("downloads.html", "downloads", books=books)
    add("a-z.html", "index", index=manuscript.index)
    sitemap = templates.render("site/sitemap.xml", addresses=[url + quote(href) for href in pages])
    add("404.html", "404", root=urlsplit(url).path, address="")
    terms = [line for _, lines in manuscript.index for line in lines]
    titles = _titles(books, terms, pages, job.publication.words)
    texts: dict[str, str] = {**pages, **rollers, **{name: _script(parts) for name, parts in SCRIPTS.items()}}
    texts["site.js"] += f"\nconst WORDS = {as_script(job.publication.words)};\n"
    texts["site.js"] += f"const MARKS = {as_script(_marks(job.publication))};\n"
    texts["titles.js"] = f'arrived("titles",{as_script(titles)});\n'
    scripts = map(Markup, (*rollers.values(), texts["site.js"]))
    texts["style.css"] = styles_for(context, [*pages.values(), *scripts])
    # Without .nojekyll, GitHub Pages would run the folder through Jekyll.
    texts[".nojekyll"] = ""
    # A sitemap's addresses must be absolute.
    if url:
        texts["sitemap.xml"] = sitemap
    return {name: text.encode() for name, text in texts.items()} | assets.files


def _look_of(chapter: Chapter, theme: Theme) -> dict[str, str]:
    """Its colours are for the whole page, and its type for the text alone."""
    settings = chapter.settings
    colours = in_both_schemes(theme.tokens, partial(chapter_colours, settings, theme))
    if paper := chapter_colours(settings, theme, theme.tokens).get("paper"):
        colours["is-night"] = f"{is_dark(paper):d}"
    type = chapter_type(settings, theme) | ({"rem": size} if (size := size_on_screen(settings)) else {})
    return {"colours": inline_style(colours), "type": inline_style(type), "classes": settings.style or ""}


def _sheet(handout: Manuscript, job: Job, site: Context) -> Markup:
    own = start(replace(job, publication=handout.publication, resolve=lambda: handout), site.assets)
    context = replace(own, icons=site.icons, has_links=False, rolls_dice=True)
    return joined(piece for chapter in handout.chapters for piece in chapter_pieces(chapter, context))


def _marks(publication: Publication) -> dict[str, dict[str, str]]:
    languages = {lang: language_of(lang) for lang in (publication.lang, *publication.langs.values())}
    return {
        lang: {"point": one.point, "percent": one.percent, "colon": one.colon}
        for lang, one in languages.items()
    }


def _script(parts: Sequence[str]) -> str:
    folder = bundled() / "templates" / "site" / "scripts"
    return "\n".join(['"use strict";', *((folder / f"{part}.js").read_text("utf-8") for part in parts)])


def _opened_by(chapter: Chapter, chapters: Sequence[Chapter]) -> list[Chapter]:
    """The chapters of the part that a part page opens."""
    later = chapters[chapters.index(chapter) + 1 :] if chapter.is_divider else []
    return list(takewhile(lambda other: not other.is_divider and other.book is chapter.book, later))


def _sections(chapter: Chapter, view: ChapterView, language: Language) -> list[Line]:
    """A page's outline: its sections, and each table whose title no section has, in reading order."""
    lines = view.contents[0].children if len(view.contents) == 1 else view.contents[1:]
    headings = {line.href: line for line in lines}
    titles = {name_key(title_without_dice(line.title)) for line in (*lines, *view.contents)}
    found: dict[str, Line] = {}
    for item in chapter.nodes:
        anchor, table = item.id if isinstance(item, Block) else "", item
        if isinstance(item, Article) and item.table:
            anchor, table = item.heading.id if item.heading else item.id, item.table
        if (href := f"{chapter.page}#{anchor}") in headings:
            found[href] = headings[href]
        elif anchor and isinstance(table, Tabular):
            title = title_without_dice(table.title)
            if title and name_key(title) not in titles:
                titles.add(name_key(title))
                found[href] = Line(language.punctuated(title), href)
    return list((found | headings).values())


def _books(
    views: dict[Chapter, ChapterView],
    lists: list[KindList],
    forms: dict[Form, FormView],
    downloads: Sequence[Download],
) -> list[SiteBook]:
    """Forms and downloads go to the book in whose folder they were written."""
    books: dict[str, SiteBook] = {}
    for chapter, view in views.items():
        book = chapter.book
        new = SiteBook(book.title, book.subtitle, book.span.file.folder) if book else SiteBook("", "", "")
        books.setdefault(book.name if book else "", new).chapters.append(view)

    def home_of(folder: str) -> SiteBook | None:
        around = [book for book in books.values() if is_within(folder, book.folder)]
        return max(around, key=lambda book: len(book.folder), default=None)

    for kind_list in lists:
        books[kind_list.book].lists.append(kind_list)
    for form, seen in forms.items():
        (home_of(form.folder) or next(iter(books.values()))).forms.append(seen)
    loose = SiteBook("", "", "")
    for download in downloads:
        (home_of(download.folder) or loose).downloads.append(download)
    return [*books.values(), loose]


def _places_in(index: list[Line], under: str = "") -> Iterator[Line]:
    """A line for each section to which a term leads."""
    for line in index:
        title = f"{under}{line.title}"
        sections = {place.title: place for place in reversed(line.places)}
        for place in (*reversed(sections.values()), *line.see):
            yield Line(title, place.href, line.note if place.is_main else place.title)
        yield from _places_in(line.children, f"{title}: ")


def _titles(
    books: list[SiteBook], index: list[Line], pages: dict[str, Markup], words: dict[str, str]
) -> list[dict[str, str]]:
    """What the search box finds by name. `role` sets the order: rules, leads, tools, and bare forms last."""
    places = {view.href: (view.title, book.title) for book in books for view in book.chapters}

    def title(role: str, name: str, href: str, *notes: str, keywords: str = "") -> dict[str, str]:
        note = " · ".join(dict.fromkeys(note for note in notes if note not in ("", name)))
        return {"role": role, "title": name, "note": note, "href": href, "keywords": keywords}

    terms = list(_places_in(index))
    # The index files "The Chase" under "Chase", and leaves some headings out.
    filed = {line.href: line for line in reversed(terms)}
    indexed = {(line.href.partition("#")[0], name_key(line.title)) for line in terms}
    titles, replaced = [], set()
    for page, place in places.items():
        for name, anchor, section, is_lead in dict.fromkeys(headings_in(str(pages[page]))):
            href = f"{page}#{anchor}" if anchor else page
            if is_lead and (page, name_key(name)) not in indexed:
                titles.append(title("lead", name, href, section, *place))
            elif not is_lead and (line := filed.get(href)) and name_key(line.title) in name_key(name):
                replaced.add((href, line.title))
                titles.append(title("rule", name, href, *place, keywords=line.title))
            elif not is_lead:
                titles.append(title("rule", name, href, *place))
    titles += [
        title("rule", line.title, line.href, line.note, *places.get(line.href.partition("#")[0], ()))
        for line in terms
        if (line.href, line.title) not in replaced
    ]
    named = {one["href"] for one in titles}
    for book in books:
        # An entry that is printed as a table's row has no heading.
        titles += [
            title("lead", words_in_html(row.link), row.href, listed.title, book.title)
            for listed in book.lists
            for row in listed.rows
            if row.href not in named
        ]
        titles += [
            title("tool", f"{words['list_of']} {listed.title.lower()}", listed.href, book.title)
            for listed in book.lists
        ]
        for form in book.forms:
            role, href = ("tool", form.page) if form.page else ("form", f"rollers.html#{form.name}")
            titles.append(title(role, form.title, href, words["rollers"], book.title, keywords=form.keywords))
        for download in book.downloads:
            keywords = " ".join([words["downloads"], *(f"{file.use} {file.size}" for file in download.files)])
            href = f"downloads.html#{download.anchor}"
            notes = (words["downloads"], book.title)
            titles.append(title("tool", download.title, href, *notes, keywords=keywords))
    return titles
