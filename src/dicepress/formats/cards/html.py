"""The faces of a deck as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from markupsafe import Markup

from dicepress.formats.cards.colours import colours_for, properties_for
from dicepress.formats.cards.options import geometry_of, is_tokens
from dicepress.formats.cards.template import template_for
from dicepress.layout.pages import TRIAL_HEIGHT
from dicepress.manuscript.cards import TEXT, Card
from dicepress.pictures.icons import IconDrawing
from dicepress.pictures.inspection import pixel_size
from dicepress.pictures.silhouettes import is_opaque
from dicepress.prose.articles import without_article
from dicepress.publication.decks import PALETTE, back_of, colour_field
from dicepress.publication.paper import Size
from dicepress.render.arrange.arranging import arranged
from dicepress.render.assets import Assets
from dicepress.render.context import Context
from dicepress.render.document import Document, Job, finish, start
from dicepress.render.geometry import Geometry
from dicepress.render.html.entry_views import EntryView, FieldView, view_of
from dicepress.render.html.notes import end_notes
from dicepress.render.html.pictures import picture_url
from dicepress.render.pieces import EMPTY, joined
from dicepress.source.full_width import is_unspaced, length_of, wrapped
from dicepress.source.names import name_key, slug

SIGN_WIDTH = 2.5
"""Of an icon beside the title, with the space after it, in ems of the card's largest type."""
_CHARACTER_WIDTH = 0.47
_LONGEST_SORT = 14
_TEXT_FIELDS = ("text", "description", "effect")
_MOST_CROPPED = 0.36
Purpose = Literal["print", "measure", "first measure"]


@dataclass(frozen=True)
class Fit:
    """How one card is set. `window` is the height of its art, in points; with none, an icon goes by the title.

    `art` is the height that its art is drawn to. It is less than the window only on a token, which the window fills.
    `drop` is the space over its text, where that stands midway between the window and the foot.
    """

    size: float
    title_scale: float = 1
    window: float = 0
    art: float = 0
    continues: bool = False
    breaks_words: bool = False
    drop: float = 0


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
    job: Job, assets: Assets, cards: list[tuple[Card, Fit]], purpose: Purpose = "print", credit: str = ""
) -> Faces:
    """The nth card has the anchors `card-n`, `window-n`, `text-n` and `end-n`, and the parts 2n and, its title, 2n+1.

    To be measured, cards have no art and follow one another down a tall page; at first, their titles do not wrap.
    """
    geometry = replace(geometry_of(job.publication), type_size=cards[0][1].size)
    back = back_of(job.publication)
    context = replace(start(job, assets, geometry, back.art if back else None), has_links=False)
    colours = colours_for(job.manuscript.deck, job.publication[PALETTE])
    faces = [
        _face(job, context, number, card, colours.get(name_key(card.suit), ""), fit, purpose)
        for number, (card, fit) in enumerate(cards)
    ]
    trial = {"trial_height": TRIAL_HEIGHT, "wraps_titles": purpose == "measure"} if purpose != "print" else {}
    page = deck_page(job, context, faces=faces, credit=credit, **trial)
    document = finish(context, page, mixes_sizes=len({fit.size for _, fit in cards}) > 1)
    return Faces(document, faces, list(context.icons.used.values()))


def deck_page(job: Job, context: Context, **variables: object) -> Markup:
    empty = {"faces": [], "backs": [], "credit": "", "trial_height": 0, "wraps_titles": True}
    deck = {"unit": geometry_of(job.publication).type_size, "is_tokens": is_tokens(job.publication)}
    return context.templates.render("cards.html", **empty | deck | variables)


def _face(
    job: Job, shared: Context, number: int, card: Card, colour: str, fit: Fit, purpose: Purpose
) -> Face:
    geometry = geometry_of(job.publication)
    context = replace(shared.for_text_at(card.entry.source), geometry=replace(geometry, type_size=fit.size))
    view = _view_of(card, context)
    title = view.title.striptags()
    by_name = {name_key(word): field for field in view.fields.values() for word in (field.label, field.name)}
    badges = [view.fields.get(name) for name in card.badges]
    dots = view.fields.get(card.dots)
    sort = _sort_of(job, by_name) if card.shows_suit else None
    cornered = [field.name for field in (*badges, dots, sort) if field is not None]
    # A token has no room at its head, so its badges stand at its foot.
    top_badge = badges.pop(0) if badges and not is_tokens(job.publication) else None
    badge_width = _badge_width(top_badge, geometry) if top_badge is not None else 0
    rest = replace(view, shown=[field for field in view.shown if field.name not in cornered])
    has_art = purpose == "print" and fit.window > 0
    named = None if card.entry.portrait else card.entry.icon
    icon = context.icons.find(named.name, named.span) if named else None
    medallion = min(fit.art * (0.94 if is_tokens(job.publication) else 0.84), geometry.width * 0.7)
    variables = {
        "number": number,
        "entry": rest,
        "chosen": None if card.order is None else _in_order(rest, card.order),
        "is_token": is_tokens(job.publication),
        "icon": icon.svg(size="", label=icon.name.replace("-", " ")) if icon else EMPTY,
        "has_sign": bool(icon) and not fit.window and purpose != "first measure",
        "picture": _picture(context, card, title, fit.window or geometry.height),
        "initial": _initial(title, job.publication.lang_at(card.entry.source)),
        "window": fit.window if has_art else 0,
        "art_height": fit.art,
        "medallion": round(medallion, 2),
        "is_measured": purpose != "print",
        "sort": sort if sort is not None and sort not in badges and sort != top_badge else None,
        "badge": top_badge,
        "badge_width": badge_width,
        "lower_badges": [badge for badge in badges if badge is not None],
        "dots": {"label": dots.label, "count": card.dot_count} if dots else None,
        "continued": _continued(title, context.words["continued"], geometry),
    }
    template = template_for(view.kind, job, context.templates)
    html = context.templates.render(
        template, entry=view, label=context.language.punctuated(card.label), card=variables
    )
    classes = {
        f"deck-{slug(view.kind)}": True,
        "coloured": bool(colour),
        "windowed": has_art and not fit.continues,
        "breaks-words": fit.breaks_words,
    }
    properties = {"rem": f"{fit.size}pt", "title-scale": f"{fit.title_scale:.3f}"}
    if fit.drop and has_art:
        properties["drop"] = f"{fit.drop:.1f}pt"
    if colour and purpose == "print":
        properties |= job.theme.recoloured(properties_for(colour, job.theme.tokens))
    length = length_of(view.body.striptags()) + sum(length_of(field.html.striptags()) for field in view.shown)
    class_names = " ".join(name for name, applies in classes.items() if applies)
    return Face(
        card, html, title, length, badge_width, class_names, _style_of(properties), context.at(card.span)
    )


def _style_of(properties: dict[str, str]) -> str:
    return "; ".join(f"--{name}: {value}" for name, value in properties.items())


def _in_order(view: EntryView, order: Sequence[str]) -> list[FieldView]:
    """Its text comes last, unless the deck has given it a place among the fields."""
    earlier = order[: order.index(TEXT)] if TEXT in order and TEXT not in view.fields else view.fields
    text = FieldView(TEXT, "", "text of the card", view.body, view.body.striptags())
    before = [field for field in view.shown if field.name in earlier]
    return [*before, text, *(field for field in view.shown if field.name not in earlier)]


def _view_of(card: Card, context: Context) -> EntryView:
    body = joined([*arranged(card.entry.body, context), *end_notes(card.notes, context)])
    view = view_of(card.entry, context, body=body)

    def as_text(field: FieldView) -> FieldView:
        """A row's long cell, or the column that stands for a body in a spreadsheet."""
        is_text = name_key(field.name) in _TEXT_FIELDS and isinstance(field.value, str)
        is_loose = view.kind == "row" if field.type == "prose" else is_text
        return replace(field, type="prose", html=context.html.div("words", field.html)) if is_loose else field

    counts = {name_key(card.counted_by)} - set(map(name_key, card.order or ()))
    shown = [as_text(field) for field in view.shown if name_key(field.name) not in counts]
    return replace(view, shown=shown)


def _sort_of(job: Job, fields: dict[str, FieldView]) -> FieldView | None:
    """The word that a card's colour stands for is printed on its band, so that it reads in greyscale too."""
    name = colour_field(job.publication)
    field = fields.get(name_key(name.text)) if name else None
    is_word = field and isinstance(field.value, str) and field.value[:1].isalpha() and field.type != "prose"
    return field if is_word and length_of(str(field and field.value)) <= _LONGEST_SORT else None


def _badge_width(badge: FieldView, geometry: Geometry) -> float:
    """Generous, since the badge is placed over the band and the title is only kept out of its way."""
    value, label = length_of(badge.html.striptags()) * geometry.type_size * 0.62, length_of(badge.label) * 4.2
    return round(max(geometry.type_size * 2.5, value + 7, label + 6), 2)


def _picture(context: Context, card: Card, title: str, height: float) -> dict[str, object] | None:
    image = card.entry.portrait
    if not image or not (path := image.path) or not context.geometry:
        return None
    width = context.geometry.width
    return {
        "url": picture_url(path, Size(width + 2 * context.geometry.bleed, height), False, context),
        "alt": image.alt or title,
        "fills": _may_fill(path, width / height),
    }


def _may_fill(path: Path, proportions: float) -> bool:
    """A photograph fills its window, if little of it is cropped. A drawing or a cut-out is shown whole."""
    if path.suffix.lower() == ".svg":
        # "slice" is how a drawing says that it may be cropped.
        return "slice" in ElementTree.parse(path).getroot().get("preserveAspectRatio", "")
    width, height = pixel_size(path)
    shape = width / height
    return is_opaque(path) and min(shape / proportions, proportions / shape) >= 1 - _MOST_CROPPED


def _initial(title: str, lang: str) -> str:
    """After an article, or a number such as that of "2d6 Wolves"."""
    letters = [letter for letter in without_article(title, lang) if letter.isalnum()]
    capitals = filter(str.isupper, letters) if letters and letters[0].isdigit() else ()
    return [*capitals, *letters, ""][0].upper()[:1]


def _continued(title: str, word: str, geometry: Geometry) -> str:
    """The head of a card that continues another: as many whole words of the title as one line holds."""
    room = geometry.measure / (7 * _CHARACTER_WIDTH) - length_of(word) - 2
    kept, *rest = wrapped(title, max(1, int(room))) or [""]
    if not kept or length_of(kept) > room:
        return word
    return f"{kept}{'…' if rest else '' if is_unspaced(word) else ','} {word}"
