"""Reads the number that a few words state: 17%, 3.5, 1-in-6, five in six, about a third, at least 2."""

import operator
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from dicepress.prose.typography import ENGLISH, Language

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ORDINALS = (  # noqa: SIM905
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
).split()
_PARTS = {"half": 2, "halve": 2, "quarter": 4, **{word: n for n, word in enumerate(_ORDINALS, 1) if n > 2}}
_WORDS = {
    **{word: n for n, word in enumerate(_SMALL)},
    **{word: 20 + 10 * n for n, word in enumerate(_TENS)},
    **{"once": 1, "twice": 2, "double": 2, "thrice": 3, "triple": 3},
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_NOUGHT, _CERTAIN = r"never|impossible|no|none|nothing", r"always|certain|certainly"
_BOUNDS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    r"at least|no (less|fewer) than|≥|or (more|better|higher)": operator.ge,
    r"at most|no more than|up to|≤|or (less|fewer|lower)": operator.le,
    r"(more|better) than|over|above|>": operator.gt,
    r"(less|fewer|worse) than|under|below|<": operator.lt,
}
_ABOUT = r"\b(about|roughly|around|nearly|almost|approximately|some|close to)\b|[~≈]"
_MEANINGS = ("at least", "at most", "more than", "less than", "about", "in", "%")
_PHRASES = {
    "de": (
        *("mindestens|wenigstens|oder mehr", "höchstens|bis zu|oder weniger|nicht mehr als"),
        *("mehr als|über", "weniger als|unter"),
        *("etwa|ungefähr|rund|circa|ca|fast|knapp", "von|aus", "prozent"),
    ),
    "el": (
        *("τουλάχιστον", "το πολύ|έως"),
        *("πάνω από", "κάτω από"),
        *("περίπου|σχεδόν", "στα|στις|στους", "τοις εκατό"),
    ),
    "es": (
        *("al menos|por lo menos|como mínimo|o más", "como máximo|hasta|o menos|no más de"),
        *("más del?", "menos del?"),
        *("aproximadamente|cerca del?|alrededor del?|casi|unos|unas", "de cada|entre|de", "por ciento"),
    ),
    "fr": (
        *("au moins|ou plus", "au plus|jusqu['’]à|ou moins|pas plus de"),
        *("plus d[e'’]", "moins d[e'’]"),
        *("environ|près d[e'’]|presque", "sur", "pour ?cent"),
    ),
    "it": (
        *("almeno|o più", "al massimo|fino al?|o meno|non più di"),
        *("più d(?:i|el)|oltre", "meno d(?:i|el)"),
        *("circa|quasi", "su", "per ?cento"),
    ),
    "pt": (
        *("pelo menos|ao menos|no mínimo|ou mais", "no máximo|até|ou menos"),
        *("mais de", "menos de"),
        *("cerca de|aproximadamente|quase", "em cada|em", "por cento"),
    ),
    "ru": (
        *("не менее|не меньше|как минимум", "не более|не больше|до"),
        *("более|больше", "менее|меньше"),
        *("около|примерно|почти", "из", r"процент\w*"),
    ),
}
"""Those that change what a number states, in the order of `_MEANINGS`."""
_NUMBER = r"(?:(?<![\w-])-)?(?:\d+(?:\.\d+)?|\.\d+)"


@dataclass(frozen=True)
class Stated:
    """`step` is the distance to the next number that could be written the same way."""

    value: Fraction
    step: Fraction
    is_exact: bool
    bound: Callable[[Fraction, Fraction], bool] | None = None

    def holds(self, truth: Fraction) -> bool:
        if self.bound:
            return self.bound(truth, self.value)
        return truth == self.value if self.is_exact else abs(truth - self.value) * 2 <= self.step


def stated_number(words: str, language: Language = ENGLISH) -> Stated | None:
    """None unless the words state exactly one number."""
    text = re.sub("[−–]", "-", words.lower())
    text = text if language.is_english else _in_english(text, language)
    bound = None
    for pattern, test in _BOUNDS.items():
        text, found = re.subn(rf"(?<![a-z])({pattern})(?![a-z])", " ", text)
        bound = test if found and not bound else bound
    text = _in_digits(text)
    if not re.search(r"\d", text):
        text = re.sub(rf"\b({_CERTAIN})\b", "1", re.sub(rf"\b({_NOUGHT})\b", "0", text))
    is_exact = not re.search(_ABOUT, text)
    numbers = re.findall(_NUMBER, text)
    ratio = re.search(
        rf"(?:(\d+)(?: and)? )?({_NUMBER})(?:/|[ -](?:[a-z]+ )?(?:in|out of)[ -](?:every )?)(\d+)", text
    )
    if ratio and len(numbers) == 2 + bool(ratio[1]) and int(ratio[3]):
        value = int(ratio[1] or 0) + Fraction(ratio[2]) / int(ratio[3])
        return Stated(value, _step(ratio[2]) / int(ratio[3]), is_exact, bound)
    if len(numbers) != 1:
        return None
    scale = 100 if re.search(r"%|per ?cent|pro[cs]ent", text) else 1
    is_whole = scale == 1 and "." not in numbers[0]
    return Stated(Fraction(numbers[0]) / scale, _step(numbers[0]) / scale, is_exact and is_whole, bound)


def in_figures(words: str, language: Language) -> str:
    """In lower case, with each number as plain English figures: 1000, 2.5, 1 1/2."""
    return _in_digits(words.lower() if language.is_english else _with_english_marks(words.lower(), language))


def _in_english(text: str, language: Language) -> str:
    for pattern, meaning in zip(_PHRASES.get(language.code, ()), _MEANINGS, strict=False):
        text = re.sub(rf"(?<![^\W\d])(?:{pattern})(?:(?<=['’])|(?![^\W\d]))", f" {meaning} ", text)
    return _with_english_marks(text, language)


def _with_english_marks(text: str, language: Language) -> str:
    # Either mark is a decimal one, unless it groups thousands as this language does.
    grouping = "." if language.point == "," else ","
    thousands = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[{grouping}\s'’]\d{{3}})+(?![\d/])"
    text = re.sub(thousands, lambda found: re.sub(r"\D", "", found[0]), text)
    return re.sub(r"(?<=\d)[,٫](?=\d)", ".", re.sub("[％٪]", "%", text))


def _step(number: str) -> Fraction:
    return Fraction(1, 10 ** len(number.partition(".")[2]))


def _in_digits(text: str) -> str:
    text = re.sub(r"[¼-¾⅐-⅞]", lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", " ".join(text.replace("⁄", "/").split()))
    text = re.sub(r"[a-z]+", lambda found: str(_WORDS.get(found[0], found[0])), text)
    text = re.sub(r"\b([2-9])0[- ]([1-9])\b(?!/)", r"\1\2", text)
    scales = "|".join(_SCALES)
    text = re.sub(rf"(?:\b(\d+)[ -]|\ba )?({scales})\b", lambda m: str(int(m[1] or 1) * _SCALES[m[2]]), text)
    parts = "|".join(_PARTS)
    text = re.sub(rf"\b(\d+|an?)[ -]({parts})s?\b", _as_fraction, text)
    text = re.sub(r"\bhalf\b", "1/2", text)
    return re.sub(r"[a-z]+", lambda m: str(_ORDINALS.index(m[0]) + 1) if m[0] in _ORDINALS else m[0], text)


def _as_fraction(found: re.Match[str]) -> str:
    return f"{found[1] if found[1].isdigit() else 1}/{_PARTS[found[2]]}"
