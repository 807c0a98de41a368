"""A Mermaid label as styled words: its quotes, entities, HTML and Markdown."""

import html
import re
import unicodedata

from dicepress.model.flowcharts.chart import Run

_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}
_BREAKS = ("br", "p", "div", "li", "hr")
_OTHER_TAGS = "a|big|center|code|del|font|h[1-6]|img|mark|ol|s|small|span|sub|sup|u|ul"
"""Anything else between < and > is taken for the author's words."""
_MARKUP = re.compile(
    rf"<(?P<closes>/)?(?P<tag>{'|'.join((*_STYLES, *_BREAKS))}|{_OTHER_TAGS})(?:\s[^<>]*)?/?>"
    r"|(?P<icon>\bfa[bklrs]?:fa-[\w-]+)|(?P<newline>\\n|\n)",
    re.IGNORECASE,
)
_EMPHASES = (
    (re.compile(r"(\*\*|(?<!\w)__)(?=\S)([^\n]{1,300}?)(?<=\S)\1(?!\*)"), r"<b>\2</b>"),
    (re.compile(r"(?<!\w)([*_])(?=\S)([^\n]{1,300}?)(?<=\S)\1(?!\w)"), r"<i>\2</i>"),
)
_ENTITY = re.compile(r"&#?\w+;|#(\w+);")


def read_label(written: str) -> tuple[tuple[Run, ...], list[str]]:
    """Also gives each tag or icon in it that cannot be drawn."""
    text = written.strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1]
    if len(text) > 1 and text[0] == text[-1] == "`":
        text = text[1:-1]
    for pattern, tagged in _EMPHASES:
        text = pattern.sub(tagged, text)
    runs: list[Run] = []
    styles: set[str] = set()
    undrawn: list[str] = []

    def add(words: str) -> None:
        run = Run(words, "bold" in styles, "italic" in styles)
        if runs and runs[-1][1:] == run[1:]:
            run = run._replace(text=runs.pop().text + words)
        runs.extend([run] if run.text else [])

    position = 0
    for found in _MARKUP.finditer(text):
        add(_decoded(text[position : found.start()]))
        position, tag = found.end(), (found["tag"] or "").lower()
        if tag in _STYLES:
            (styles.discard if found["closes"] else styles.add)(_STYLES[tag])
        elif tag in _BREAKS or found["newline"]:
            add("\n")
        elif not found["closes"]:
            undrawn.append(f"<{tag}>" if tag else found["icon"])
    add(_decoded(text[position:]))
    return tuple(runs), undrawn


def _decoded(text: str) -> str:
    """Mermaid writes `&quot;` as `#quot;`, and `&#9829;` as `#9829;`."""

    def character(found: re.Match[str]) -> str:
        name = found[1]
        entity = f"&{'#' * name.isdecimal()}{name};" if name else found[0]
        meant = html.unescape(entity) if len(entity) < 40 else entity
        return found[0] if meant.endswith(";") and len(meant) > 1 else meant

    decoded = unicodedata.normalize("NFC", _ENTITY.sub(character, text))
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in decoded)
