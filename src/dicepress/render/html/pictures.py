"""Pictures as HTML: in a line of text, or as a figure, wherever on the page it is placed."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.pictures.inspection import pixel_size
from dicepress.pictures.silhouettes import is_on_white
from dicepress.prose import tree
from dicepress.prose.typography import Typesetter
from dicepress.publication.paper import MM, Size
from dicepress.render.arrange.placement import (
    EDGES,
    LEAST_FILL,
    PAGES,
    POINTS_A_PIXEL,
    SIDES,
    Frame,
    Placement,
    Placer,
    placement_of,
)
from dicepress.render.assets import Treatment
from dicepress.render.context import Rendering, attribute
from dicepress.render.html.cut_outs import wrapped
from dicepress.render.pieces import EMPTY, Piece
from dicepress.source.cache import WRITTEN_OUT
from dicepress.source.names import title_from

if TYPE_CHECKING:
    from dicepress.render.html.entries import Flow
    from dicepress.render.inlines import InlineWriter

_THUMBNAIL = 14 * MM
_ICON = 45 * MM


def figure(flow: "Flow", block: tree.Figure) -> list[Piece]:
    rendering, image = flow.rendering, block.image
    attributes, path = flow.attributes(block), rendering.library.images.get(image)
    caption = flow.inlines.phrase([image.caption]) if image.caption else EMPTY
    if path is None:
        html = _figure(_absent(image), caption, attributes)
        return [Piece(html, is_placed=True)]
    if rendering.outline.publication.omits_art and not caption:
        return [Piece(Markup("<div{}></div>").format(attributes), is_placed=True)]
    placement = placement_of(block)
    placement = replace(
        placement, width=placement.width or image.width, height=placement.height or image.height
    )
    return [picture(flow, path, placement, image.alt or image.caption, caption, attributes)]


def icon_as_picture(flow: "Flow", block: tree.Paragraph) -> Piece | None:
    """An icon alone in its paragraph is a picture once it has been given a size or a place."""
    named, placement = block.lone_icon, placement_of(block)
    if not named or not (placement.position or placement.width or placement.height):
        return None
    icon = flow.rendering.icons.find(named.name, named.span)
    if not icon:
        return None

    def draw(frame: Frame, extra: Markup) -> Markup:
        return Markup('<svg viewBox="0 0 512 512" role="img"{}{}><title>{}</title>{}</svg>').format(
            attribute("style", frame.style), extra, title_from(icon.name), icon.placed(256, 256, 512)
        )

    # Across the top or foot, a square would take most of the page.
    if placement.position in EDGES and not (placement.width or placement.height):
        placement = replace(placement, height=f"{_ICON:.2f}pt")
    return placed(flow, placement, Size(_ICON, _ICON), draw, attributes=flow.attributes(block))


def inline_image(inlines: "InlineWriter", image: tree.Image, setter: Typesetter) -> Markup:
    rendering = inlines.rendering
    path = rendering.library.images.get(image)
    if path is None:
        return _absent(image)
    return _image(rendering, path, inline_frame(inlines, image, path), image.alt or image.caption)


def inline_frame(inlines: "InlineWriter", image: tree.Image, path: Path) -> Frame:
    spans = {"width": image.span, "height": image.span}
    placer = Placer(inlines.rendering, Placement(width=image.width, height=image.height, spans=spans))
    placer.is_wide = False
    size, limit = natural_size(path), inlines.picture_limit
    if limit:
        scale = min(1, limit.width / size.width, limit.height / size.height)
        size = Size(size.width * scale, size.height * scale)
    return placer.frame(size)


def thumbnail(rendering: Rendering, image: tree.Image) -> Markup:
    """For a table, unless the author has given it a size."""
    path = rendering.library.images[image]
    natural = natural_size(path)
    width = f"{_THUMBNAIL * min(1, natural.width / natural.height):.2f}pt"
    placement = Placement(width=image.width or ("" if image.height else width), height=image.height)
    return _image(rendering, path, Placer(rendering, placement).frame(natural), image.alt)


def picture(
    flow: "Flow",
    path: Path,
    placement: Placement,
    alt: str = "",
    caption: Markup = EMPTY,
    attributes: Markup = EMPTY,
) -> Piece:
    rendering = flow.rendering

    def draw(frame: Frame, extra: Markup) -> Markup:
        return _image(rendering, path, frame, alt, placement.is_line_art, extra)

    def draw_cut_out(frame: Frame, extra: Markup) -> Markup:
        # On tinted paper, white corners would show behind the text.
        return _image(rendering, path, frame, alt, placement.is_line_art or is_on_white(path), extra)

    if placement.wraps and placement.position in SIDES:
        placer = Placer(rendering, placement)
        frame = placer.frame(natural_size(path))
        if html := wrapped(placer, path, frame, draw_cut_out, caption, attributes):
            return Piece(html, is_placed=True, floats=placer.floating(frame.width))
    return placed(flow, placement, natural_size(path), draw, caption, attributes)


def placed(
    flow: "Flow",
    placement: Placement,
    natural: Size,
    draw: Callable[[Frame, Markup], Markup],
    caption: Markup = EMPTY,
    attributes: Markup = EMPTY,
) -> Piece:
    """Any drawing, such as a map. `draw` gives an element in the frame's style, with the attributes it is passed."""
    rendering = flow.rendering
    placer = Placer(rendering, placement, is_nested=flow.depth > 0)
    granted = placer.placement
    has_title = flow.follows_heading and rendering.geometry and rendering.geometry.flows
    if granted.position == "full-page" and has_title and not granted.bleeds:
        placer = Placer(rendering, replace(granted, position="fill"))
    position, frame = placer.placement.position, placer.frame(natural)
    on_box = on_drawing = EMPTY
    if position == "fill" and rendering.assets.is_for_pdf:
        on_drawing = Markup(" data-fills")
        frame = replace(frame, style=f"width: 100%; height: {LEAST_FILL:.2f}pt")
    elif position in SIDES:
        on_box = attribute("style", f"width: {placer.css_width(frame.width)}")
        frame = replace(frame, style=f"{frame.style}; width: 100%")
    html = _figure(draw(frame, on_drawing), caption, attributes)
    if placer.floats_on_page:
        html = Markup('<div class="afloat"{}>{}</div>').format(attribute("style", frame.reach), html)
        on_box = attribute("data-float", position)
        on_box += Markup(" data-needs-side") if position == "full-spread" else EMPTY
    classes = [position, "bleed" if granted.bleeds else "", "line-art" if granted.is_line_art else ""]
    if any(classes):
        html = Markup('<div class="{}"{}>{}</div>').format(" ".join(filter(None, classes)), on_box, html)
    return Piece(
        html,
        placer.is_wide,
        role=granted.position if granted.position in PAGES else "picture",
        marks={"fill": ""} if position == "fill" else {},
        is_placed=True,
        is_afloat=placer.floats_on_page,
        floats=placer.floating(frame.width),
    )


def natural_size(path: Path) -> Size:
    width, height = pixel_size(path)
    return Size(width * POINTS_A_PIXEL, height * POINTS_A_PIXEL)


def _image(
    rendering: Rendering, path: Path, frame: Frame, alt: str, is_line_art: bool = False, extra: Markup = EMPTY
) -> Markup:
    paper = rendering.theme.tokens.get("paper", "") if is_line_art else ""
    url = rendering.assets.url(path, Treatment(frame.width, frame.height, is_line_art, paper))
    crops = attribute("class", "cropped" if frame.crops and frame.style else "")
    return Markup('<img src="{}" alt="{}"{}{}{}>').format(
        url,
        alt or (rendering.words["art"] if path.name.startswith(WRITTEN_OUT) else path.stem),
        crops,
        attribute("style", frame.style),
        extra,
    )


def _figure(drawing: Markup, caption: Markup, attributes: Markup) -> Markup:
    if caption:
        drawing += Markup("<figcaption>{}</figcaption>").format(caption)
    return Markup('<figure class="picture"{}>{}</figure>\n').format(attributes, drawing)


def _absent(image: tree.Image) -> Markup:
    return Markup('<span class="absent">{}</span>').format(image.alt) if image.alt else EMPTY
