"""Keeps a title's article from doubling the sentence's: "the [[miller]]" is not "the The Miller"."""

import re

_ARTICLES = {
    "en": "the a an",
    "de": "der die das den dem des ein eine einen einem einer eines",
    "el": "ο η το οι τα τον την τη του της των ένας μια ένα",
    "es": "el la los las un una unos unas",
    "fr": "le la les l' un une",
    "it": "il lo la i gli le l' un uno una un'",
    "pt": "o a os as um uma",
}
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


def without_second_article(title: str, before: str, lang: str, may_follow_adjective: bool = False) -> str:
    """`before` is the text up to the title. With `may_follow_adjective`, "the old " is enough to drop it."""
    lang = lang.partition("-")[0].lower()
    articles = _ARTICLES.get(lang, _ARTICLES["en"]).split()
    opening = re.match(rf"({_WORD})(?:\s+|(?<=['’]))(?=\w)", title)
    last = re.search(rf"(?:({_WORD})\s+)?(?<!\w)({_WORD})\s*$", before)
    if not opening or not last or _plain(opening[1]) not in articles:
        return title
    has_article = _plain(last[2]) in articles + _LIKE_ARTICLES.get(lang, "").split() or (
        may_follow_adjective and _plain(last[1] or "") in articles
    )
    return title[opening.end() :] if has_article else title


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")
