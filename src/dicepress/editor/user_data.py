"""Where dicepress keeps what is the user's but no project's. Unlike the cache, it is not safe to delete."""

import os
from pathlib import Path

import platformdirs


def user_data() -> Path:
    chosen = os.environ.get("DICEPRESS_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("dicepress", appauthor=False)
