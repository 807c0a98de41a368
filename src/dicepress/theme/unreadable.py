"""Tells the author of each colour that they chose, and that had to change for text to be read."""

from dicepress.diagnostics import Report, Span
from dicepress.publication.look.colours import COLOURS
from dicepress.publication.publication import Publication
from dicepress.source.nodes import Mapping as Group
from dicepress.theme.chapters import chapter_colours
from dicepress.theme.colours import as_css
from dicepress.theme.styles import BUNDLED, Theme
from dicepress.theme.styling import seen


def report_mended(publication: Publication, chosen: Theme, theme: Theme, report: Report) -> None:
    """`chosen` is the theme before it was mended."""

    def compare(name: str, wanted: str, used: str, span: Span) -> None:
        if wanted != used:
            message = f"text could not be read with this colour as `{name}`, so {used} is used"
            report.add("bad-style", span, message, "choose colours that differ more in lightness")

    for spelling in ("colours", "colors"):
        group = publication.written and publication.written.get(spelling)
        for written, _ in group.pairs if isinstance(group, Group) else ():
            if (token := COLOURS.get(written.text)) and written.text in publication.colours:
                compare(written.text, chosen.tokens[token], theme.tokens[token], written.span)
    for settings in publication.chapters:
        used = chapter_colours(settings, theme, theme.tokens)
        for key, colours in (("colours", settings.colours), ("colors", settings.colors)):
            for name, colour in (colours or {}).items():
                if name != "paper":
                    compare(name, colour, used[COLOURS[name]], settings.spans[key].find(name))
    used = theme.styling.colours(theme.tokens)
    for one in theme.styling.styled:
        ink, token = one.style.ink, f"{one.name}-ink"
        if ink and token in used and not ink.span.file.name.startswith(BUNDLED):
            ground = seen({**theme.tokens, **used}, f"{one.name}-paper" if one.has_solid_ground else "paper")
            compare("ink", as_css(seen(theme.tokens, ink.text, ground)), used[token], ink.span)
