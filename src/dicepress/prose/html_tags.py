"""HTML's tags as the standard library reads them, and which of them mark a secret."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from dicepress.prose.secret_words import is_plain_secret, labels_secret, names_secret

TAG = (
    r"""<[A-Za-z][A-Za-z0-9-]*+(?:\s++[A-Za-z_:][\w.:-]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?+)*+"""
    r"\s*+/?>|</[A-Za-z][A-Za-z0-9-]*+\s*+>"
)
"""CommonMark's rule for which `<` in a paragraph opens a tag."""

_FLAGS = {"hidden", "open", "markdown", "nowrap", "noshade", "reversed", "compact", "border", "download"}
_FLAGS |= {"controls", "autoplay", "loop", "muted", "allowfullscreen", "async", "defer", "scoped"}
_AUDIENCE_ATTRIBUTES = re.compile(
    r"class|audience|visibility|data-(audience|visibility|role|type|callout|for)"
)
_UNSEEN_CLASSES = re.compile(
    r"d-none|(?:is-|u-|uk-|w3-)?(?:invisible|hide)|display-?none|sr-only|visually-?hidden", re.I
)
_UNSEEN_STYLES = re.compile(
    r"display:none|visibility:(?:hidden|collapse)|color:transparent(?<!-color:transparent)"
    r"|(?<![\w-])(?:opacity|font-size):0(?:\.0+)?[a-z%]*(?:[;!]|$)"
)


def class_hides(name: str) -> bool:
    """Whether a class names a secret, or is one with which the common style sheets hide things."""
    return names_secret(name) or bool(_UNSEEN_CLASSES.fullmatch(name))


@dataclass(frozen=True)
class Tag:
    """`start` and `end` are offsets in the text that was read."""

    name: str
    attributes: dict[str, str | None]
    closes: bool
    start: int
    end: int

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""

    @property
    def is_placeholder(self) -> bool:
        """`<a weapon>` and `<table of loot>` are the author's words."""
        if any(value is not None for value in self.attributes.values()):
            return False
        return not self.attributes.keys() <= _FLAGS and not self._has_secret_flag

    @property
    def _has_secret_flag(self) -> bool:
        return self.name in ("div", "section", "span", "p") and any(map(names_secret, self.attributes))

    @property
    def is_named_secret(self) -> bool:
        return not self.attributes and labels_secret(self.name, role_is_enough=True)

    @property
    def is_plainly_secret(self) -> bool:
        marks = [
            value or "" for name, value in self.attributes.items() if _AUDIENCE_ATTRIBUTES.fullmatch(name)
        ]
        return self.is_secret and any(map(is_plain_secret, [self.name, *" ".join(marks).split()]))

    @property
    def is_secret(self) -> bool:
        if self.closes or self.is_placeholder:
            return False
        for name, value in self.attributes.items():
            if _AUDIENCE_ATTRIBUTES.fullmatch(name) and any(map(class_hides, (value or "").split())):
                return True
            if value != "false" and labels_secret(name.removeprefix("data-"), role_is_enough=True):
                return True
        # A heading called "Secrets" gives its section that id.
        if self.name != "a" and labels_secret(self.get("id")) and self.get("id").lower() != "secrets":
            return True
        style = self.get("style").lower().replace(" ", "")
        return bool(_UNSEEN_STYLES.search(style)) or labels_secret(self.name, role_is_enough=True)


class _Tokeniser(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self.tags: list[Tag] = []
        self.data: list[str] = []
        # Older Pythons raise on a declaration that they do not know.
        self.feed(text.replace("<![", "<!_"))
        self.close()

    def _here(self) -> int:
        line, column = self.getpos()
        return self.line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._here()
        self.tags.append(Tag(tag, dict(attrs), False, start, start + len(self.get_starttag_text() or "")))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        start = self._here()
        self.tags.append(Tag(tag, {}, True, start, self.text.find(">", start) + 1 or len(self.text)))

    def handle_data(self, data: str) -> None:
        self.data.append(data)


def tags_in(text: str) -> list[Tag]:
    return _Tokeniser(text).tags


def text_of(html: str) -> str:
    return "".join(_Tokeniser(html).data)
