"""A map's legend. It is text, so it keeps its size however large or small the map is printed."""

from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from dicepress.drawing.canvas import MapDrawing
from dicepress.drawing.lettering import face_of
from dicepress.manuscript.maps import Plot
from dicepress.render.context import Context, attribute

_SAMPLE_HEIGHT = 1.5
_ROW = 1.8
_SPACES = 1.35
_ABOVE = 0.4
"""These are in ems, as in maps.css. `_SPACES` are those in and around an entry."""


def words_for(name: str, plot: Plot, context: Context) -> str:
    """Nothing, for a symbol that the author has left out, or that means nothing until they name it."""
    own = context.words.get(name, "")
    return context.language.typeset((plot.legend or {}).get(name, own[:1].upper() + own[1:]))


@dataclass
class MapLegend:
    """Lengths are in points."""

    plot: Plot
    samples: dict[str, MapDrawing]
    context: Context

    @cached_property
    def entries(self) -> list[tuple[str, MapDrawing]]:
        if self.plot.legend is None:
            return []
        named = ((words_for(name, self.plot, self.context), sample) for name, sample in self.samples.items())
        return [(words, sample) for words, sample in named if words]

    @cached_property
    def type_size(self) -> float:
        text = self.context.geometry.type_size if self.context.geometry else 10
        return min(text, max(7.5, text * 0.78), 9.5)

    @cached_property
    def _widths(self) -> list[float]:
        face = face_of(self.context.theme, "font-sans", is_bold=False)
        ems = (_ems_across(sample) + face.width_of(words, 1.02) + _SPACES for words, sample in self.entries)
        return [width * self.type_size for width in ems]

    @property
    def widest(self) -> float:
        return max(self._widths, default=0)

    def depth(self, width: float) -> float:
        return (self._rows(width) * _ROW + _ABOVE) * self.type_size if self.entries else 0

    def html(self, width: float) -> Markup:
        """It is as narrow as it can be in so many rows, which makes those even."""
        if not self.entries:
            return Markup()
        narrower = (width * percent / 100 for percent in range(30, 101))
        even = next(one for one in narrower if self._rows(one) <= self._rows(width))
        entries = [
            {"words": words, "sample": sample.svg("", f"{self.plot.name}-sign{index}", _sized(sample))}
            for index, (words, sample) in enumerate(self.entries)
        ]
        width = min(width, max(even, self.widest))
        return self.context.templates.render(
            "map-legend.html", entries=entries, width=width, size=self.type_size
        )

    def _rows(self, width: float) -> int:
        rows, used = 0, width
        for entry in self._widths:
            rows, used = (rows + 1, entry) if used + entry > width else (rows, used + entry)
        return rows


def _ems_across(sample: MapDrawing) -> float:
    return _SAMPLE_HEIGHT * sample.size.real / sample.size.imag


def _sized(sample: MapDrawing) -> Markup:
    return attribute("style", f"width: {_ems_across(sample):.2f}em; height: {_SAMPLE_HEIGHT}em")
