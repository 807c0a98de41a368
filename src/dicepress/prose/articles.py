"""Each language's articles: an index ignores them, and "the [[miller]]" is not "the The Miller"."""

import re
import unicodedata

_NORWEGIAN = "de dei den det ei ein eit en et"
_ARTICLES = {
    "af": "die 'n",
    "ca": "el els la les l' un una",
    "cy": "y yr",
    "da": "de den det en et",
    "de": "der die das den dem des ein eine einen einem einer eines",
    "el": "ο η το οι τα τον την τη του της των ένας μια μία ένα",
    "en": "the a an",
    "eo": "la",
    "es": "el la lo los las un una unos unas",
    "fr": "le la les l' un une",
    "ga": "an na",
    "gl": "o a os as un unha",
    "hu": "a az egy",
    "is": "hinn hin hið hina hinar hinir hinna hinnar hinni hins hinu hinum",
    "it": "il lo la i gli gl' le l' un uno una un'",
    "nb": _NORWEGIAN,
    "nl": "de het een 't 'n",
    "nn": _NORWEGIAN,
    "no": _NORWEGIAN,
    "pt": "o a os as um uma",
    "ro": "un o unui unei",
    "sv": "de den det en ett",
}
"""After MARC 21's Appendix F, "Initial Definite and Indefinite Articles", from the Library of Congress, as DSpace
and csan-core give it. Archaic and dialect forms are left out, and some plurals and Greek forms added.
CLDR has no articles.
"""
_LIKE_ARTICLES = {
    "en": "this each every any another no my your his its our their",
    "de": "am im vom zum zur beim ins",
    "el": "στο στον στη στην στα",
    "es": "al del",
    "fr": "au aux du des",
    "it": "al allo alla del dello della nel nella dal dalla sul sulla all' dell' nell'",
    "pt": "ao à do da dos das no na",
}
"""Words that stand where an article would, or that hold one."""
_WORD = r"[^\W\d_]+['’]?"
_OPENING = re.compile(rf"(['’]?{_WORD})(?:\s+|(?<=['’]))(?=(?:[\"'“‘„‚«»‹›]\s?)?\w)")


def without_article(title: str, lang: str) -> str:
    """An article that is all of the title stays."""
    opening = _OPENING.match(composed := unicodedata.normalize("NFC", title))
    return composed[opening.end() :] if opening and _plain(opening[1]) in _of(lang, _ARTICLES) else title


def without_second_article(title: str, before: str, lang: str, may_follow_adjective: bool = False) -> str:
    """`before` is the text up to the title. With `may_follow_adjective`, "the old " is enough to drop it."""
    articles = _of(lang, _ARTICLES)
    if not (last := re.search(rf"(?:({_WORD})\s+)?(?<!\w)({_WORD})\s*$", before)):
        return title
    has_article = _plain(last[2]) in articles + _of(lang, _LIKE_ARTICLES) or (
        may_follow_adjective and _plain(last[1] or "") in articles
    )
    return without_article(title, lang) if has_article else title


def _of(lang: str, words: dict[str, str]) -> list[str]:
    return words.get(lang.partition("-")[0].lower(), "").split()


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")
