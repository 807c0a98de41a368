"""How a chapter's own colours, fonts and style change the theme's properties."""

from collections.abc import Mapping

from dicepress.publication.chapter_settings import ChapterSettings
from dicepress.publication.look.colours import COLOURS
from dicepress.publication.look.fonts import FONTS
from dicepress.source.names import slug
from dicepress.theme.colours import BLACK, as_css, mended, rgb_of, shades_between
from dicepress.theme.css import expanded
from dicepress.theme.styles import Theme
from dicepress.theme.styling import USUAL_BODY, Styled, seen


def chosen_colours(settings: ChapterSettings, theme: Theme, tokens: Mapping[str, str]) -> dict[str, str]:
    """Before any are mended. A `style` that is one of the book's boxes lends its ground and its ink."""
    own = {}
    for box in _boxes(settings, theme):
        if box.style.ground and box.style.ground.text != "none":
            own["paper"] = as_css(seen(tokens, box.style.ground.text))
        if box.style.ink:
            own["ink"] = own["accent"] = as_css(seen(tokens, box.style.ink.text))
    own |= {COLOURS[name]: colour for name, colour in settings.own_colours.items()}
    if own.keys() & {"head-ground", "head-ink"}:
        ground, ink = (own.get(name, tokens[name]) for name in ("head-ground", "head-ink"))
        own |= {"th-ground": ground, "th-edge": ground, "head-edge": ground, "th-ink": ink}
    if theme.styling.saves_ink:
        return {name: colour for name, colour in own.items() if name in ("ink", "accent", "muted")}
    if "paper" not in own:
        return own
    paper = seen(tokens, own["paper"])
    ink = (own | mended({**tokens, **own})).get("ink", tokens["ink"])
    return shades_between(rgb_of(ink, paper) or BLACK, paper) | own | {"paper": as_css(paper)}


def chapter_colours(settings: ChapterSettings, theme: Theme, tokens: Mapping[str, str]) -> dict[str, str]:
    return theme.recoloured(chosen_colours(settings, theme, tokens), tokens)


def chapter_type(settings: ChapterSettings, theme: Theme) -> dict[str, str]:
    """Its fonts, and its size as `rem`."""
    fonts = {}
    for box in _boxes(settings, theme):
        if box.family:
            roles = (role for role in FONTS.values() if role != "font-mono")
            fonts = dict.fromkeys(roles, expanded(box.family, theme.tokens))
    if settings.type_size:
        fonts["rem"] = f"{settings.type_size:g}pt"
        # Its sections' headings go with its text. Its title stays like those of the other chapters.
        fonts["section-size"] = theme.tokens["section-size"].replace("rem", "em")
    named = (settings.fonts or {}).items()
    return fonts | {
        FONTS[role]: theme.families[name.text] for role, name in named if name.text in theme.families
    }


def size_on_screen(settings: ChapterSettings) -> str:
    """A reader has chosen the size there, so a chapter strays less from it than on paper."""
    return f"{min(max(settings.type_size / USUAL_BODY, 0.8), 1.3):.0%}" if settings.type_size else ""


def inline_style(properties: Mapping[str, str]) -> str:
    """Text inherits what the properties came to further out, so it must be told to look at them again."""
    readers = {
        "ink": "color: var(--ink)",
        "font-body": "font-family: var(--font-body), var(--font-fallback), serif",
        "rem": "font-size: var(--rem)",
    }
    declared = [f"--{name}: {value}" for name, value in properties.items()]
    return "".join(
        f"{one}; " for one in (*declared, *(readers[name] for name in readers if name in properties))
    )


def _boxes(settings: ChapterSettings, theme: Theme) -> list[Styled]:
    return [
        box for name in (settings.style or "").split() if (box := theme.styling.named(f"box-{slug(name)}"))
    ]
