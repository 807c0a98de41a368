"""Composes a front cover: how large its title can be, and what room that leaves for its art."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from dicepress.manuscript.manuscript import Manuscript
from dicepress.publication.look.cover import Cover
from dicepress.publication.shared import COVER
from dicepress.render.context import Context
from dicepress.render.cover.lettering import Lettering, lettering_of, size_in_ems
from dicepress.render.cover.scenes import scene
from dicepress.render.cover.shade import extremes_of, shade_for
from dicepress.source.full_width import length_of
from dicepress.theme.colours import BLACK, WHITE, as_css, rgb_of

_WEB_PAGE = (36.5, 60.0)
"""The least that a cover has on a phone, in its own ems, as all lengths here are."""
_WEB_EM = 10.0
_MEASURE = 0.82
_MARGIN, _GAP = 0.085, 0.04
"""Between the words and the edge of the page, and between them and the art, as shares of its height."""
_WEB_SCENE = 0.6
_LARGEST = 12.0


@dataclass(frozen=True)
class Front:
    """`top` and `foot` bound the art, as shares of the page from those edges. `ink` is for words on a picture."""

    classes: str
    title_class: str
    title_size: str
    top: float
    foot: float
    scene: dict[str, str] | None = None
    ink: str = ""
    veil: str = ""
    recoloured: tuple[str, ...] = ()
    """The classes of the words that give up their own colour for it."""


class _Page(NamedTuple):
    """`em` is in points, and is the size of type that cover.css gives the cover."""

    width: float
    height: float
    em: float
    is_printed: bool


class _Words(NamedTuple):
    """The title's size, if not the style sheets'; the share of the page that all take; their styles by class."""

    title_size: str
    depth: float
    styles: dict[str, dict[str, str]]


def is_composed(cover: Cover) -> bool:
    """Otherwise it is the plain arrangement: a centred title under a seal, an emblem or a picture."""
    replaces_seal = cover.seal not in (None, True) and not (cover.image or cover.emblem)
    return bool(cover.place or cover.align or replaces_seal or (cover.image and cover.has_band is False))


def front_of(
    context: Context, manuscript: Manuscript, title: str, lines: dict[str, str], has_emblem: bool
) -> Front:
    """`lines` has the other words, by their class."""
    cover, page = context.publication[COVER], _page_of(context)
    picture = manuscript.picture(cover.image)
    seal = None if picture or has_emblem else cover.seal
    art = "pictured" if picture else "scenic" if isinstance(seal, str) else "bare" if seal is False else ""
    place = cover.place or {"scenic": "top", "bare": "middle"}.get(art, "foot")
    is_unbanded = picture and cover.has_band is False
    if is_composed(cover):
        arranged = ["composed", f"at-{place}", f"to-{cover.align or 'centre'}"]
        title_class, room = "", 0.66 if art == "bare" else 0.38
    else:
        # The themes set a longer title in smaller steps. Measuring only ever lowers those.
        arranged, title_class = (
            [],
            "longer" if length_of(title) > 44 else "long" if length_of(title) > 14 else "",
        )
        room = 0.5 if picture else 0.335
    classes = " ".join(filter(None, ["cover", art, *arranged, "unbanded" if is_unbanded else ""]))
    words = _fitted(context, page, classes, {f"title.{title_class}": title, **lines}, room)
    start = {"top": _MARGIN, "middle": 0.48 - words.depth / 2, "foot": 1 - _MARGIN - words.depth}[place]
    end = start + words.depth
    is_art_above = place == "foot" or (place == "middle" and art != "scenic")
    top, foot = (
        (0, 0) if cover.shows_title is False else (0, 1 - start + _GAP) if is_art_above else (end + _GAP, 0)
    )
    front = Front(classes, title_class, words.title_size, round(top, 3), round(foot, 3))
    ink, fill, ground = (
        context.theme.tokens.get(name, "") for name in ("cover-ink", "seal-fill", "cover-ground")
    )
    if isinstance(seal, str):
        shape = (1 - top - foot) * page.height / page.width if page.is_printed else _WEB_SCENE
        return replace(front, scene=scene(seal, context, (ink, fill, ground), title, shape, foot > 0))
    if picture and is_unbanded and page.is_printed and cover.shows_title is not False:
        under = rgb_of(ground) or BLACK
        own = {
            name: colour
            for name, style in words.styles.items()
            if style.get("background", "none") in ("none", "transparent")
            and (colour := rgb_of(style.get("color", "")))
        }
        extremes = extremes_of(picture, page.height / page.width, start, end, under, context.assets.cache)
        shade = shade_for(extremes, rgb_of(ink, under) or WHITE, under, list(own.values()))
        veil = shade.picture(start, end) if shade.opacity else ""
        recoloured = () if shade.keeps_colours else tuple(own)
        return replace(front, ink=as_css(shade.ink), veil=veil, recoloured=recoloured)
    return front


def _page_of(context: Context) -> _Page:
    page = context.geometry
    if not (page and context.assets.is_for_pdf):
        return _Page(*_WEB_PAGE, _WEB_EM, is_printed=False)
    is_pamphlet = context.publication.format.name == "pamphlet"
    em = page.width / 31 if is_pamphlet else min(page.width, page.height * 0.72) / 42
    return _Page(page.width / em, page.height / em, em, is_printed=True)


def _fitted(context: Context, page: _Page, classes: str, lines: dict[str, str], room: float) -> _Words:
    """The first of the `lines` is the title. All are to fit in `room`, a share of the page's height."""
    geometry, measure = context.geometry, page.width * _MEASURE
    body = "pamphlet" if context.publication.format.name == "pamphlet" else "booklet" if geometry else "site"
    within = f"body.{body} header.{classes.replace(' ', '.')} div.titles"
    rem = geometry.type_size if geometry else 12
    texts = {name: text for name, text in lines.items() if text or name.startswith("title")}
    measured = {name: lettering_of(context.theme, f"{within} p.{name}", page.is_printed) for name in texts}
    (heading, title), *others = zip(measured.values(), texts.values(), strict=True)
    rest = sum(
        _depth_of(one, size_in_ems(one.size, page.em, rem) or 1.5, text, measure) for one, text in others
    )
    wanted = context.theme.tokens.get("largest-title", "")
    known = size_in_ems(wanted or heading.size, page.em, rem)
    size = heading.largest(
        title, measure, max(room * page.height - rest, page.height * 0.12), known or _LARGEST
    )
    if page.is_printed and known:
        written = wanted if size == known else f"{size:.2f}em"
    else:
        written = f"min({wanted or heading.size}, {size:.2f}em)" if wanted or size != known else ""
    depth = (size * heading.height_of(title, measure / size) + rest) / page.height
    styles = {name.partition(".")[0]: one.style for name, one in measured.items()}
    return _Words(written, min(0.75, depth), styles)


def _depth_of(lettering: Lettering, size: float, text: str, measure: float) -> float:
    """With the space above it. Even a word that is too long for its line takes only so much."""
    return size * (min(lettering.height_of(text, measure / size), 8) + 1.2)
