"""Builds the projects that released versions shipped, unchanged, from git's history. Run it with `make released`."""

import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STARTERS = [f"templates/starter/{name}" for name in ("game", "adventure", "pamphlet", "deck")]
RELEASED = {"971bcac": ["content"], "8d40e2f": ["content", "examples/drowned-bell", *STARTERS]}


def builds(commit: str, folder: str) -> bool:
    archive = subprocess.run(["git", "archive", commit, folder], cwd=ROOT, check=True, stdout=subprocess.PIPE)
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(scratch, filter="data")
        command = [sys.executable, "-m", "dicepress", "build", str(Path(scratch, folder))]
        built = subprocess.run(command, capture_output=True, text=True, check=False)
    print(f"{commit} {folder}: {'FAILS' if built.returncode else 'builds'}", flush=True)
    said = built.stdout + built.stderr
    if built.returncode or "warning[" in said:
        print(said)
    return not built.returncode


if __name__ == "__main__":
    results = [builds(commit, folder) for commit, folders in RELEASED.items() for folder in folders]
    sys.exit(not all(results))
