"""What a publication's readers call a kind. Where its author has not said, the names of their files often do."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dicepress.model.entry import Entry
from dicepress.model.record import Record
from dicepress.publication.publication import Publication
from dicepress.source.files import is_sheet, stem_of
from dicepress.source.names import name_key, plural, singular, title_from, without_number, word_set

_UNCOUNTED = word_set(
    "gear equipment loot treasure armour armor ammo ammunition magic lore weather terrain cargo evidence "
    "food junk salvage tech cyberware software hardware gossip folk undead fauna flora crew people dice fish"
)
_IRREGULAR = {
    **{"person": "people", "man": "men", "woman": "women", "child": "children", "die": "dice"},
    **{"hero": "heroes", "echo": "echoes", "mouse": "mice", "fungus": "fungi", "status": "statuses"},
    **{"elf": "elves", "dwarf": "dwarves", "wolf": "wolves", "thief": "thieves", "knife": "knives"},
    **{"henchman": "henchmen", "nemesis": "nemeses", "crisis": "crises", "bonus": "bonuses"},
    **{"virus": "viruses", "mech": "mechs", "zombie": "zombies", "species": "species"},
}
_ONLY_ADDS_S = {"es": "[ao]", "pt": "(?<!ã)[ao]", "fr": "[^sxzul]"}
"""The endings of the words whose plural is sure, in languages other than English."""
_LONGEST_ENDING = 3


class KindNames(NamedTuple):
    """Each as it stands within a sentence."""

    one: str
    many: str


def names_of_kind(entries: Iterable[Entry], publication: Publication) -> KindNames:
    """`entries` are some of one kind. Only their own files are asked, so a secret one lends no word."""
    first, *others = entries
    kind = first.declared if isinstance(first, Record) else None
    lang = publication.lang.partition("-")[0].lower()
    if kind and is_sheet(kind.span.file):
        many = _spoken(stem_of(kind.span.file), lang)
        return KindNames(_singular(many, lang), many)
    one, many = (kind.title, kind.plural) if kind else ("", "")
    if not one and {first.kind, f"{first.kind}s"} <= publication.words.keys():
        return KindNames(publication.words[first.kind], many or publication.words[f"{first.kind}s"])
    one = one or _spoken(first.kind, lang)
    if lang != "en" and not many:
        places = (place for entry in (first, *others) for place in _places_of(entry))
        many = next((_spoken(place, lang) for place in places if _is_plural_of(one, place)), "")
    return KindNames(one, many or _plural(one, lang))


def _spoken(stem: str, lang: str) -> str:
    """A file's name as words. One with no vowel, such as npc, is initials."""
    words = title_from(stem).split()
    words = [word.lower() if lang == "en" and word.istitle() else word for word in words]
    return " ".join(re.sub(r"(?i)^([b-df-hj-np-tv-xz]{2,4}?)(?=s?$)", _upper, word) for word in words)


def _upper(found: re.Match[str]) -> str:
    return found[0].upper()


def _plural(noun: str, lang: str) -> str:
    if lang != "en":
        is_sure = lang in _ONLY_ADDS_S and re.fullmatch(rf"\w+{_ONLY_ADDS_S[lang]}", noun)
        return f"{noun}s" if is_sure else noun
    before, last, after = _parted(noun)
    if last.lower() in _IRREGULAR:
        return f"{before}{last[0]}{_IRREGULAR[last.lower()][1:]}{after}"
    return noun if last.lower() in _UNCOUNTED else f"{before}{plural(last)}{after}"


def _singular(noun: str, lang: str) -> str:
    if lang != "en":
        is_sure = lang in _ONLY_ADDS_S and re.fullmatch(rf"\w+{_ONLY_ADDS_S[lang]}s", noun)
        return noun[:-1] if is_sure else noun
    before, last, after = _parted(noun)
    known = (one for one, many in _IRREGULAR.items() if last.lower() in (one, many))
    return f"{before}{next((last[0] + one[1:] for one in known), singular(last))}{after}"


def _parted(noun: str) -> tuple[str, str, str]:
    """Round the word that takes the plural: "point" in "point of interest"."""
    head, of, rest = noun.partition(" of ")
    before, space, last = head.rpartition(" ")
    return before + space, last, of + rest


def _places_of(entry: Entry) -> tuple[str, str]:
    return without_number(stem_of(entry.span.file)), without_number(entry.folder.rpartition("/")[2])


def _is_plural_of(noun: str, place: str) -> bool:
    """Whether they differ only in their endings, as Waffe and Waffen do, or mostro and mostri."""
    one, many = name_key(noun), name_key(place)
    root = one if many.startswith(one) else one[:-1]
    ending = many.removeprefix(root)
    return many.startswith(root) and ending.isalpha() and len(ending) <= _LONGEST_ENDING <= len(root)
