"""Where dicepress keeps what is the user's but no project's. Unlike the cache, it is not safe to delete."""

import os
from pathlib import Path

import platformdirs

from dicepress.source.cache import digest


def user_data() -> Path:
    chosen = os.environ.get("DICEPRESS_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("dicepress", appauthor=False)


def data_folder(root: Path, make: bool = True) -> Path:
    folder = user_data() / "history" / digest(root)[:20]
    if make:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
