"""What one edition keeps secret and another does not, for a players' errata to leave out."""

import re
from collections import Counter
from functools import cached_property

from dicepress.editions.errata.withholding import WITHHELD, Secrecy
from dicepress.editions.maps import hidden_on
from dicepress.editions.words import sentences_in
from dicepress.pipeline.guard import WORD, Guard, words_of
from dicepress.source.full_width import has_full_width

_FEWEST_WORDS_OF_A_PART = 3
"""Fewer count only if they are a whole secret, or a whole sentence of one."""


class EditionSecrets(Guard):
    def against(self, other: "EditionSecrets") -> Secrecy:
        """Words that the other edition has both as a secret and openly are there by chance."""
        places = {name for name, _ in self._hidden_on_maps - other._hidden_on_maps}
        exits = other.job.publication.words["exits"]
        if not (self.secrets.exist or places):
            return Secrecy(lambda text: False, str)

        def is_secret(text: str) -> bool:
            may_name_door = bool(places) and text.startswith(exits)
            return may_name_door or self._would_stop(text) or (self._has(text) and not other._has(text))

        return Secrecy(is_secret, lambda text: self._masked(text, other), places)

    def _would_stop(self, text: str) -> bool:
        return any(map(self._is_telling, self._found_in(words_of(text))))

    def _has(self, text: str) -> bool:
        """Whether it is the whole of a secret, or a few words from one, even if it is also said openly."""
        words = words_of(text)
        edge = " " if len(words) >= _FEWEST_WORDS_OF_A_PART else " \n "
        return bool(words) and f"{edge}{' '.join(words)}{edge}" in self._all_secrets

    def _masked(self, text: str, other: "EditionSecrets") -> str:
        """Without the words that only secrets have here, and that they have more often than in the other."""

        def shown(word: re.Match[str]) -> str:
            own = (one for one in words_of(word[0]) if one not in self._said_openly)
            return WITHHELD if any(self._counts[one] > other._counts[one] for one in own) else word[0]

        return re.sub(f"{WITHHELD}( ?{WITHHELD})+", WITHHELD, WORD.sub(shown, text))

    @cached_property
    def _hidden_on_maps(self) -> set[tuple[str, str]]:
        return hidden_on(self.secrets.library.atlas)

    @cached_property
    def _counts(self) -> Counter[str]:
        """A lone figure or letter tells nothing."""
        words = (word for text, _ in self._texts for word in words_of(text))
        return Counter(word for word in words if word[1:] or has_full_width(word))

    @cached_property
    def _said_openly(self) -> set[str]:
        return set(self._open_words)

    @cached_property
    def _all_secrets(self) -> str:
        texts = (one for text, _ in self._texts for one in (text, *sentences_in(text)))
        return " \n ".join(["", *(" ".join(words_of(text)) for text in texts), ""])
