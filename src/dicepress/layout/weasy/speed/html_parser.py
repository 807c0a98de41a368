"""tinyhtml5 files each of its patterns under the wrong key, and so builds it again for every run of text."""

import re
from typing import Any

from tinyhtml5 import inputstream


class _RunPatterns(dict[tuple[Any, bool], re.Pattern[str]]):
    def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
        characters, is_run_of_them = key
        listed = re.escape("".join(characters))
        self[key] = re.compile(f"[{listed}]+" if is_run_of_them else f"[^{listed}]+")
        return self[key]


def keep_patterns() -> None:
    inputstream.characters_until_regex = _RunPatterns()
