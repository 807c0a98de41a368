"""What templates are told of the cover, and of the backs of cards."""

from dicepress.manuscript.manuscript import Manuscript
from dicepress.prose.tree import Icon
from dicepress.publication.look.cover import Cover
from dicepress.publication.look.themes import laid_over
from dicepress.publication.shared import COVER
from dicepress.render.assets import as_emblem_on
from dicepress.render.context import Context
from dicepress.render.cover.front import front_of, is_composed
from dicepress.render.cover.lettering import lettering_of
from dicepress.render.cover.scenes import scene
from dicepress.theme.seal import seal_for

_COVERLESS = ("cards", "handout", "screen", "maps")
"""They inherit the setting, but must not credit an icon that they never print."""


def cover_variables(context: Context, manuscript: Manuscript, card_back: Cover | None) -> dict[str, object]:
    publication = context.publication
    seal = laid_over(card_back, publication[COVER]).seal

    def art(cover: Cover | None, ground: str) -> dict[str, object] | None:
        if not cover:
            return None
        image, emblem = (manuscript.picture(picture) for picture in (cover.image, cover.emblem))
        icon = cover.emblem if isinstance(cover.emblem, Icon) else None
        return {
            "image": context.assets.url(image) if image else "",
            "emblem": context.assets.url(emblem, as_emblem_on(ground)) if emblem else "",
            "icon": context.icons.find(icon.name, icon.span) if icon else None,
            "shows_title": cover.shows_title is not False,
            "is_composed": is_composed(cover),
        }

    def largest(path: str, text: str, width: float, height: float, most: float) -> float:
        return lettering_of(context.theme, path, is_printed=True).largest(text, width, height, most)

    def round_scene(line: str, fill: str, ground: str, words: str) -> dict[str, str] | None:
        return (
            scene(seal, context, (line, fill, ground), words or publication.title)
            if isinstance(seal, str)
            else None
        )

    of_cover, of_back = (context.theme.tokens.get(name, "") for name in ("cover-ground", "back-ground"))
    return {
        "cover": None if publication.format.name in _COVERLESS else art(publication.cover, of_cover),
        "card_back": art(card_back, of_back),
        "seal": seal_for(publication.title),
        "has_seal": seal is not False,
        "seal_for": lambda words: seal_for(words or publication.title),
        "round_scene": round_scene,
        "front_of": lambda *words: front_of(context, manuscript, *words),
        "largest_size": largest,
    }
