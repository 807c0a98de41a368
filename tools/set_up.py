"""Makes .venv from the locked versions, and sees that the PDF engine's system libraries are there.

It uses the standard library alone, and does nothing when all is in place.
"""

import ctypes.util
import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LIBRARIES = ("pango-1.0", "pangoft2-1.0", "harfbuzz-subset")


def install_python_packages() -> None:
    lock, stamp = ROOT / "requirements.lock", VENV / "installed"
    wanted = hashlib.sha256(
        lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    ).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv ...", flush=True)
    venv.create(VENV, with_pip=True, clear=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "-r", str(lock)], check=True)
    subprocess.run([*pip, "--no-build-isolation", "--editable", str(ROOT)], check=True)
    stamp.write_text(wanted)


def has_libraries() -> bool:
    if sys.platform == "linux":
        return all(map(ctypes.util.find_library, LIBRARIES))
    # Elsewhere they lie where only WeasyPrint knows to look.
    return subprocess.run([str(PYTHON), "-c", "import weasyprint"], capture_output=True).returncode == 0


def install_libraries() -> None:
    if has_libraries():
        return
    system = runpy.run_path(str(ROOT / "src" / "dicepress" / "layout" / "system.py"))
    if not (shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0):
        print(system["HOW_TO_INSTALL"], file=sys.stderr)
        sys.exit(2)
    quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", *system["DEBIAN_PACKAGES"]], check=True, env=quietly)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("dicepress needs Python 3.11 or later. Name one with: make PYTHON=python3.11")
    try:
        install_python_packages()
        install_libraries()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(error.cmd)}")


if __name__ == "__main__":
    main()
