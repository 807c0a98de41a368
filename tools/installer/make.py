"""Writes this system's installer to dist/. It needs micromamba, and uv in this Python."""

import subprocess
import sys
import tempfile
from pathlib import Path

from .runtime import make_runtime
from .targets import this_machine
from .wrappers import WRAPPERS


def main() -> None:
    target = this_machine()
    installer = target.installer
    installer.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        # It takes its name only when it is whole.
        unfinished = installer.with_stem("unfinished")
        try:
            WRAPPERS[target.system](make_runtime(Path(work).resolve(), target), target, unfinished)
        except subprocess.CalledProcessError as error:
            sys.exit(f"No installer was made, because this failed: {' '.join(error.cmd)}")
        unfinished.replace(installer)
    print(f"Wrote {installer} ({installer.stat().st_size // 1_000_000} MB)")


if __name__ == "__main__":
    main()
