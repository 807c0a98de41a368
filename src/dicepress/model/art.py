"""The icon and the image that an entry or a row may have."""

import re

from dicepress.diagnostics import Span
from dicepress.prose.tree import Image
from dicepress.source.files import IMAGE_SUFFIXES
from dicepress.source.names import name_key
from dicepress.source.nodes import Scalar

_WIKI_IMAGE = re.compile(r"!?\[\[([^\[\]|]+)(?:\|[^\[\]]*)?\]\]")
_MARKDOWN_IMAGE = re.compile(r"!\[([^\[\]]*)\]\(\s*<?([^<>\"]+?)>?(?:\s+\"([^\"]*)\")?\s*\)")
_ICON = re.compile(r"`?icon\((.+)\)`?|([\w/.:-]+(?: [\w-]+){0,2})")


def image_named(text: str, span: Span) -> Image | None:
    """The image in `rat.png`, `[[rat.png]]` or `![A rat](rat.png)`. Any other text is only text."""
    source, alt, caption = text.strip(), "", ""
    if wiki := _WIKI_IMAGE.fullmatch(source):
        source = wiki[1].strip()
    elif markdown := _MARKDOWN_IMAGE.fullmatch(source):
        alt, source, caption = markdown[1], markdown[2].replace("%20", " "), markdown[3] or ""
    if "\n" in source or not source.lower().endswith(IMAGE_SUFFIXES):
        return None
    return Image(source, alt, caption, span, by_name=True)


def icon_named(text: str, span: Span) -> Scalar | None:
    """The name in `skull` or `icon(skull)`. A sentence, or a sign such as ☠, is only text."""
    found = _ICON.fullmatch(text.strip())
    return Scalar((found[1] or found[2]).strip(), span) if found else None


def is_icon_column(label: str) -> bool:
    return name_key(label) == "icon"


def is_image_column(label: str) -> bool:
    return name_key(label) in ("image", "art", "picture", "illustration")
