"""The faces and the backs of a deck as HTML."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from markupsafe import Markup

from dicepress.formats.cards.colours import properties_for
from dicepress.formats.cards.options import (
    COLOR_BY,
    COLOUR_BY,
    ICON,
    back_of,
    geometry_of,
    is_tokens,
)
from dicepress.formats.cards.template import template_for
from dicepress.formats.cards.views import view_of_card
from dicepress.manuscript.resolve.cards import Card
from dicepress.pictures.icons import IconDrawing
from dicepress.render.assets import Assets, Treatment
from dicepress.render.context import Rendering
from dicepress.render.document import Document, Job, finish, start
from dicepress.render.geometry import Geometry
from dicepress.render.html.entries import Flow
from dicepress.render.html.entry_views import FieldView
from dicepress.render.inlines import EMPTY
from dicepress.source.names import name_key, slug
from dicepress.theme.colours import mended

TRIAL_HEIGHT = 14000
"""A page tall enough to measure scores of cards on, in points."""
SIGN_WIDTH = 2.5
"""Of an icon beside the title, with the space after it, in ems of the card's largest type."""
_CHARACTER_WIDTH = 0.47
_LONGEST_SORT = 14
_MOST_CROPPED = 0.36
Purpose = Literal["print", "measure", "first measure"]


@dataclass(frozen=True)
class Fit:
    """How one card is set. `window` is the height of its art, in points; with none, an icon goes by the title."""

    size: float
    title_scale: float = 1
    window: float = 0
    continues: bool = False
    breaks_words: bool = False
    lost_depth: float = 0
    """What the project's own styles add to its margins."""


@dataclass(frozen=True)
class Face:
    """`words` is its plain title, `length` the characters of its text, and `badge_width` what its title loses."""

    card: Card
    html: Markup
    words: str
    length: int
    badge_width: float
    classes: str
    style: str
    at: Markup


@dataclass(frozen=True)
class Faces:
    document: Document
    faces: list[Face]
    icons: list[IconDrawing]


def render_faces(
    job: Job,
    assets: Assets,
    cards: list[tuple[Card, Fit]],
    purpose: Purpose = "print",
    credit: str = "",
) -> Faces:
    """The nth card has the anchors `card-n`, `window-n`, `text-n` and `end-n`, and the parts 2n and, its title, 2n+1.

    To be measured, cards have no art and follow one another down a tall page; at first, their titles do not wrap.
    """
    geometry = replace(geometry_of(job.publication), type_size=cards[0][1].size)
    rendering = replace(start(job, assets, geometry, back_of(job.publication)), has_links=False)
    faces = [_face(job, rendering, number, card, fit, purpose) for number, (card, fit) in enumerate(cards)]
    page = rendering.templates.render(
        "cards.html",
        faces=faces,
        backs=[],
        credit=credit,
        unit=geometry_of(job.publication).type_size,
        is_tokens=is_tokens(job.publication),
        trial_height=0 if purpose == "print" else TRIAL_HEIGHT,
        wraps_titles=purpose != "first measure",
    )
    return Faces(
        finish(rendering, page, mixes_sizes=len({fit.size for _, fit in cards}) > 1),
        faces,
        list(rendering.icons.used.values()),
    )


def render_backs(job: Job, labels: list[str]) -> Document:
    geometry, icon = geometry_of(job.publication), job.publication[ICON]
    rendering = start(job, Assets(), geometry, back_of(job.publication))
    page = rendering.templates.render(
        "cards.html",
        faces=[],
        backs=labels,
        credit="",
        trial_height=0,
        unit=geometry.type_size,
        is_tokens=is_tokens(job.publication),
        emblem=rendering.icons.draw(icon.name, icon.span, size="", label=icon.name) if icon else "",
    )
    return finish(rendering, page)


def _face(job: Job, shared: Rendering, number: int, card: Card, fit: Fit, purpose: Purpose) -> Face:
    geometry = geometry_of(job.publication)
    rendering = replace(shared, geometry=replace(geometry, type_size=fit.size), footnotes=[])
    view, label = view_of_card(card, Flow(rendering))
    title = view.title.striptags()
    by_name = {name_key(name): field for name, field in view.fields.items()}
    badges = [by_name.get(name_key(name)) for name in card.badges]
    dots = by_name.get(name_key(card.dots))
    sort = _sort_of(job, by_name)
    cornered = [field.name for field in (*badges, dots, sort) if field is not None]
    # A token has no room at its head, so its badges stand at its foot.
    top_badge = badges.pop(0) if badges and not is_tokens(job.publication) else None
    badge_width = _badge_width(top_badge, geometry) if top_badge is not None else 0
    has_art = purpose == "print" and fit.window > 0
    icon = rendering.icons.find(card.icon.name, card.icon.span) if card.icon and not card.image else None
    variables = {
        "number": number,
        "entry": replace(view, shown=[field for field in view.shown if field.name not in cornered]),
        "is_token": is_tokens(job.publication),
        "icon": icon.svg(size="", label=icon.name.replace("-", " ")) if icon else EMPTY,
        "has_sign": bool(icon) and not fit.window and purpose != "first measure",
        "picture": _picture(rendering, card, title, fit.window or geometry.height),
        "initial": _initial(title),
        "window": fit.window if has_art else 0,
        "medallion": round(
            min(fit.window * (0.94 if is_tokens(job.publication) else 0.84), geometry.width * 0.7), 2
        ),
        "is_measured": purpose != "print",
        "sort": sort if sort is not None and sort not in badges and sort != top_badge else None,
        "badge": top_badge,
        "badge_width": badge_width,
        "lower_badges": [badge for badge in badges if badge is not None],
        "dots": {"label": dots.label, "count": card.dot_count} if dots else None,
        "continued": _continued(title, rendering.words["continued"], geometry),
    }
    html = rendering.templates.render(
        template_for(view.kind, job, rendering.templates), entry=view, label=label, card=variables
    )
    classes = {
        f"deck-{slug(view.kind)}": True,
        "coloured": bool(card.colour),
        "windowed": has_art and not fit.continues,
        "breaks-words": fit.breaks_words,
    }
    properties = {"rem": f"{fit.size}pt", "title-scale": f"{fit.title_scale:.3f}"}
    if fit.lost_depth:
        properties["lost-depth"] = f"{fit.lost_depth}pt"
    if card.colour and purpose == "print":
        properties |= properties_for(card.colour, job.theme.tokens)
        properties |= mended(job.theme.tokens | properties)
    return Face(
        card,
        html,
        title,
        len(view.body.striptags()) + sum(len(field.html.striptags()) for field in view.shown),
        badge_width,
        " ".join(name for name, applies in classes.items() if applies),
        "; ".join(f"--{name}: {value}" for name, value in properties.items()),
        rendering.at(card.span),
    )


def _sort_of(job: Job, fields: dict[str, FieldView]) -> FieldView | None:
    """The word that a card's colour stands for is printed on its band, so that it reads in greyscale too."""
    name = job.publication[COLOUR_BY] or job.publication[COLOR_BY]
    field = fields.get(name_key(name.text)) if name else None
    is_word = field and isinstance(field.value, str) and field.value[:1].isalpha() and field.type != "prose"
    return field if is_word and len(str(field and field.value)) <= _LONGEST_SORT else None


def _badge_width(badge: FieldView, geometry: Geometry) -> float:
    """Generous, since the badge is placed over the band and the title is only kept out of its way."""
    value, label = len(badge.html.striptags()) * geometry.type_size * 0.62, len(badge.label) * 4.2
    return round(max(geometry.type_size * 2.5, value + 7, label + 6), 2)


def _picture(rendering: Rendering, card: Card, title: str, height: float) -> dict[str, object] | None:
    path = rendering.library.images.get(card.image) if card.image else None
    if not path or not card.image or not rendering.geometry:
        return None
    width = rendering.geometry.width
    return {
        "url": rendering.assets.url(path, Treatment(width + 2 * rendering.geometry.bleed, height)),
        "alt": card.image.alt or title,
        "fills": _may_fill(path, width / height),
    }


def _may_fill(path: Path, proportions: float) -> bool:
    """A photograph fills its window, if little of it is cropped. A drawing or a cut-out is shown whole."""
    if path.suffix.lower() == ".svg":
        # "slice" is how a drawing says that it may be cropped.
        return "slice" in ElementTree.parse(path).getroot().get("preserveAspectRatio", "")
    from PIL import ExifTags, Image

    with Image.open(path) as picture:
        is_turned = picture.getexif().get(ExifTags.Base.Orientation, 1) > 4
        shape = picture.height / picture.width if is_turned else picture.width / picture.height
        is_cut_out = picture.has_transparency_data and picture.convert("RGBA").getchannel(
            "A"
        ).getextrema() != (255, 255)
    return not is_cut_out and min(shape / proportions, proportions / shape) >= 1 - _MOST_CROPPED


def _initial(title: str) -> str:
    """Of the first word that is too long to be an article."""
    words = sorted(title.split(), key=lambda word: len(word) <= 3)
    return next((letter for word in words for letter in word if letter.isalnum()), "").upper()[:1]


def _continued(title: str, word: str, geometry: Geometry) -> str:
    """The head of a card that continues another: as many whole words of the title as one line holds."""
    room = geometry.measure / (7 * _CHARACTER_WIDTH) - len(word) - 2
    words = title.split()
    kept = [words[count] for count in range(len(words)) if len(" ".join(words[: count + 1])) <= room]
    if not kept:
        return word
    return f"{' '.join(kept)}{',' if kept == words else '…'} {word}"
