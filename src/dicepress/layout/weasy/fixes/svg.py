"""Draws SVG as a browser does."""

from typing import Any

from weasyprint import html, images

_SVG = "{http://www.w3.org/2000/svg}svg"


def clip_to_edges() -> None:
    """An SVG file is drawn past its own edges, wherever `object-fit` leaves room in its box."""

    class Clipped(images.SVGImage):  # type: ignore[misc]
        def draw(self, stream: Any, width: float, height: float, *rest: Any) -> None:
            with stream.stacked():
                stream.rectangle(0, 0, width, height)
                stream.clip()
                stream.end()
                super().draw(stream, width, height, *rest)

    # Only files are read through this name. An inline SVG or an emoji may overflow.
    images.SVGImage = Clipped


def inherit_text_colour() -> None:
    """`handle_svg` does not pass on the colour of the text, so `currentColor` in an inline SVG is black."""
    plain = html.HTML_HANDLERS[_SVG]

    def handle(element: Any, box: Any, *rest: Any) -> Any:
        red, green, blue = (round(part * 255) for part in box.style["color"].to("srgb").coordinates)
        element.attrib.setdefault("color", f"#{red:02x}{green:02x}{blue:02x}")
        return plain(element, box, *rest)

    html.HTML_HANDLERS[_SVG] = handle
