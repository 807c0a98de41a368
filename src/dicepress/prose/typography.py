"""A typesetter's quotes, dashes, spaces and numerals in place of a keyboard's, as each language has them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from dicepress.prose.tree import Inline, plain_text
from dicepress.source.files import bundled
from dicepress.source.full_width import FULL_WIDTH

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
_OTHER_ELISIONS = {"de": r"(?:s|n|ne[mnrs]?)\b(?!')", "nl": r"[kmnst]\b(?!')", "af": r"[knt]\b(?!')"}
_QUOTE = re.compile("['\"]")
_PRIMES = {"'": "′", '"': "″"}
_CLOSERS = {"«": "»", "»": "«", "„": "“”", "“": "”"}
_SEEN = 2000
"""How far ahead the end of a quotation is looked for."""
_SPACED_LETTER = rf"[^\W{FULL_WIDTH}]"
_TYPED_PERCENT = r"(?<![\w%/=.,])(\d+(?:[.,]\d+)?)( ?)(?=%(?![\w%]))"
_NO_BREAK, _THIN = "\u00a0", "\u202f"
_FRENCH_SPACES = {"ca": (_NO_BREAK, ""), "ch": (_THIN, _THIN), "": (_NO_BREAK, _THIN)}
"""By region: before a colon and within guillemets, and before ; ! and ?. CLDR has no data on these."""


@dataclass(frozen=True)
class Language:
    """`quotes` are the outer pair and then the inner. In `percent`, # stands for the number."""

    tag: str = "en"
    quotes: str = "“”‘’"
    point: str = "."
    percent: str = "#%"
    spaces: tuple[str, str] | None = None

    @property
    def code(self) -> str:
        return self.tag.partition("-")[0].lower()

    @property
    def is_english(self) -> bool:
        return self.tag == "en"

    @property
    def colon(self) -> str:
        return f"{self.spaces[0]}:" if self.spaces else ":"

    def numeral(self, english: str) -> str:
        """What `dice/numerals.py` has printed."""
        if self.is_english:
            return english
        if self.point == "," and "." in english:
            english = english.replace(", ", "; ")
        own = re.sub(r"([\d.]+)%", lambda found: self.percent.replace("#", found[1]), english)
        return own.replace(".", self.point)

    def typeset(self, words: str) -> str:
        return Typesetter(self).set(words)

    def punctuated(self, words: str) -> str:
        """For where dashes stay as they were typed. A keyboard's quotes are English ones, so those stay too."""
        return words if self.is_english else Typesetter(self).punctuate(words)


ENGLISH = Language()


@cache
def language_of(tag: str) -> Language:
    """English, if CLDR does not have it. Every English is set alike."""
    parts = tag.lower().split("-")
    if parts[0] == "en":
        return ENGLISH
    if not (marks := _from_cldr("marks", tag)):
        return ENGLISH
    region = next((part for part in parts if part in _FRENCH_SPACES), "")
    quotes, point, percent = marks
    return Language(tag, quotes, point, percent, _FRENCH_SPACES[region] if parts[0] == "fr" else None)


@cache
def name_of_language(tag: str) -> str:
    """In its own words."""
    return _from_cldr("names", tag) or tag


def _from_cldr(file: str, tag: str) -> Any:
    """What it has for the longest part of the tag."""
    known = json.loads((bundled() / "styles" / "languages" / f"{file}.json").read_bytes())
    parts = tag.lower().split("-")
    tags = ("-".join(parts[:count]) for count in range(len(parts), 0, -1))
    return next(filter(None, map(known.get, tags)), None)


class Typesetter:
    """Remembers the last few words, since a quote mark or a title may follow emphasis or a link."""

    def __init__(self, language: Language = ENGLISH) -> None:
        self.language = language
        self.recent = " "
        self.open: set[str] = set()
        self.awaited: list[tuple[str, str]] = []
        """Outside English, each mark that has opened a quotation, as typed, with the one that is to close it."""

    def set(self, text: str, ahead: str = "") -> str:
        """`ahead` is what follows it in the phrase."""
        # A pattern that starts by looking behind is tried at every character, so look for its sign first.
        for pattern, replacement in _DASHES:
            if "-" in text:
                text = pattern.sub(replacement, text)
        if "..." in text:
            text = _ELLIPSIS.sub("…", text)
        return self.punctuate(text, ahead)

    def punctuate(self, text: str, ahead: str = "") -> str:
        if self.language.is_english:
            text = _QUOTE.sub(self._english_quote, text)
        else:
            text = re.sub(r"(\s?)(['\"«»„“”])(\s?)", lambda found: self._mark(found, ahead), text)
            text = self._spaced(text, ahead)
        self.follow(text)
        return text

    def reading(self, nodes: Sequence[Inline]) -> Iterator[tuple[Inline, str]]:
        """Each node, with what is ahead of it if that could matter."""
        for place, node in enumerate(nodes, 1):
            matters = not self.language.is_english and isinstance(node, str) and re.search("['\":;!?]", node)
            yield node, plain_text(["x", *nodes[place : place + _REMEMBERED]])[1:] if matters else ""

    def follow(self, text: str) -> None:
        self.recent = (self.recent + text)[-_REMEMBERED:]

    def _english_quote(self, found: re.Match[str]) -> str:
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

    def _mark(self, found: re.Match[str], ahead: str) -> str:
        """In English a closing quote is an apostrophe too. Elsewhere they differ, so marks must be paired."""
        left, mark, right = found.groups("")
        at, text = found.start(2), found.string
        before, after = text[at - 1] if at else self.recent[-1], text[at + 1 : at + _SEEN] + ahead
        if mark not in _PRIMES:
            self._note_typed(mark)
            return found[0]
        is_open = any(typed == mark for typed, _ in self.awaited)
        if before.isdigit() and mark == "'" and re.match(r"\d{3}", after):
            return "’"
        if before.isdigit() and (not is_open or _is_closed_next(mark, after)):
            return _PRIMES[mark] + right
        starts = _starts_word(before, after, is_open)
        if mark == '"':
            opens = starts or (not is_open and mark in after)
            # A mark by itself means "ditto".
            if not (opens or is_open) and before.isspace():
                return f"{left}”{right}"
        else:
            opens = starts and not is_open and not self._is_elision(after)
            if not opens and (not is_open or before.isspace() or re.match(_SPACED_LETTER, after)):
                return f"{left}’{right}"
        return left + self._opening(mark) if opens else self._closing(mark) + right

    def _is_elision(self, after: str) -> bool:
        if re.match(r"\d\d+\b(?!')", after):
            return not _is_closed_next("'", after)
        is_known = re.match(_OTHER_ELISIONS.get(self.language.code, "(?!)"), after)
        return bool(is_known) or not re.search(rf"\S'(?!{_SPACED_LETTER})", after)

    def _note_typed(self, mark: str) -> None:
        """A straight pair within the author's own marks is an inner one."""
        typed, closing = self.awaited[-1] if self.awaited else ("", "")
        if mark == closing or (typed and mark in _CLOSERS.get(typed, "")):
            self.awaited.pop()
        elif mark in _CLOSERS and (mark != "»" or self.language.quotes[0] == "„"):
            self.awaited.append((mark, _CLOSERS[mark][0]))

    def _opening(self, mark: str) -> str:
        is_inner = len(self.awaited) % 2 or (mark == "'" and not self.awaited)
        opening, closing = (self.language.quotes[place] for place in ((2, 3) if is_inner else (0, 1)))
        self.awaited.append((mark, closing))
        return opening + self._space_within(opening)

    def _closing(self, mark: str) -> str:
        closing = self.language.quotes[1]
        while self.awaited:
            typed, own = self.awaited.pop()
            if typed == mark:
                closing = own
                break
        return self._space_within(closing) + closing

    def _space_within(self, quote: str) -> str:
        return self.language.spaces[0] if self.language.spaces and quote in "«»‹›" else ""

    def _spaced(self, text: str, ahead: str) -> str:
        language, last = self.language, self.recent[-1]
        if "%" in text:
            gap = language.percent[1:-1] if language.percent[0] == "#" else ""
            text = re.sub(_TYPED_PERCENT, lambda found: found[1] + (gap or _NO_BREAK * len(found[2])), text)
        if not language.spaces:
            return text
        wide, thin = language.spaces

        def space(found: re.Match[str]) -> str:
            before = text[found.start() - 1] if found.start() else last
            after = text[found.end() : found.end() + 1] or ahead[:1]
            # Not 12:30, an address, a smiley or (?).
            ends = not after.strip() or after in (",.…)]»›”’" if found[2] != ":" else "")
            if not ends or before.isspace() or before in "([«‹“;:!?":
                return found[0]
            return (wide if found[2] == ":" else thin or _NO_BREAK * len(found[1])) + found[2]

        return re.sub(r"(?<=[«‹])[ \n]|[ \n](?=[»›])", wide, re.sub(r"([ \n]?)([!?]+|[:;])", space, text))


def _starts_word(before: str, after: str, is_open: bool) -> bool:
    if not after[:1].strip() or (is_open and re.match(r"[,;:!?)]|\.(?!\.)", after)):
        return False
    touches = not is_open and re.match(f"['\"’«„‚‹{FULL_WIDTH}]", before)
    return before.isspace() or before in "([{—–/" or bool(touches)


def _is_closed_next(mark: str, after: str) -> bool:
    """Whether the next such mark that is neither an apostrophe nor a measure is a closing one."""
    passed = rf"[^{mark}]|(?<=[^\W\d]){mark}(?=\w)|(?<=\d){mark}"
    return bool(re.match(rf"(?:{passed})*?(?<=[^\s\d]){mark}(?!\w)", after))
