"""A typesetter's quotes, dashes and minus signs in place of a keyboard's."""

import re

_REMEMBERED = 40
_OPENS_AFTER = " \n\u00a0([{—–/‘“"
_DASHES = [
    (re.compile(r"(?<!-)---(?!-)|(?<=\w)--(?=[^\W\d])"), "—"),
    (re.compile(r"(?<=\s)--(?=\s)|(?<=\d)--(?=\d)"), "–"),
    # Not a date, a phone number or the 1 of 2d6-1.
    (re.compile(r"(?<![\w.-])(\d{1,3})-(?=\d{1,3}(?![\w-]))"), "\\1–"),
    (re.compile(r"(?:(?<![^\s(\[/])|(?<=d\d)|(?<=d\d\d))-(?=\d)|(?<=\d )-(?= \d)"), "−"),
]
_ELLIPSIS = re.compile(r"(?<!\.)\.\.\.(?!\.)")
_ELISION = re.compile(
    r"'(?:\d\ds|\d\d(?![\w'])(?!.*\S'(?!\w))|t(?:is|was|were|will|would|il|ill|ween|wixt)|em|n|neath|gainst|bout|cause|ere|ello)\b",
    re.I,
)
"""An apostrophe that stands for the start of a word, and so opens no quotation."""
_QUOTE = re.compile("['\"]")


class Typesetter:
    """Remembers the last few words, since a quote mark or a title may follow emphasis or a link."""

    def __init__(self) -> None:
        self.recent = " "
        self.open: set[str] = set()

    def set(self, text: str) -> str:
        # A pattern that starts by looking behind is tried at every character, so look for its sign first.
        for pattern, replacement in _DASHES:
            if "-" in text:
                text = pattern.sub(replacement, text)
        if "..." in text:
            text = _ELLIPSIS.sub("…", text)
        text = _QUOTE.sub(self._quote, text)
        self.follow(text)
        return text

    def follow(self, text: str) -> None:
        self.recent = (self.recent + text)[-_REMEMBERED:]

    def _quote(self, found: re.Match[str]) -> str:
        mark, at = found[0], found.start()
        before, after = found.string[at - 1] if at else self.recent[-1], found.string[at + 1 : at + 2]
        opening, closing, prime = "‘’′" if mark == "'" else "“”″"
        if _ELISION.match(found.string, at) and not before.isalnum():
            return closing
        if (before in _OPENS_AFTER or (before in "'\"" and before in self.open)) and not after.isspace():
            self.open.add(mark)
            return opening
        if after.isalpha():
            return closing
        was_open = mark in self.open
        self.open.discard(mark)
        # 10' is ten feet.
        return prime if before.isdigit() and not was_open else closing


def typeset(words: str) -> str:
    return Typesetter().set(words)
