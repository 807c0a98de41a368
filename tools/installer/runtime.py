"""Fills the runtime folder: Python and Pango from conda-forge, then dicepress and its wheels at the locked versions."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from .notices import write_notices
from .targets import ROOT, RUNTIME, Target

HERE = Path(__file__).parent
CONDA_PACKAGES = ("python=3.13", "pango", "harfbuzz")
_UNUSED_PACKAGES = ("pip", "tk", "ld_impl_linux-64")
_UNUSED_FILES = (
    "conda-meta",
    "var",
    "include",
    "Scripts",
    "Library/include",
    "Library/lib/*.lib",
    "lib/*.a",
    "lib/libpython3*.so*",
    "lib/python3.*/config-*",
    "**/*.pdb",
    "**/share/doc",
    "**/share/gir-1.0",
    "**/share/locale",
    "**/share/man",
    "**/share/terminfo",
    "lib/terminfo",
    "share/python_compiler_compat",
)
_SYSTEM_FONTS = {
    "linux": ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    "darwin": ("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    "win32": ("WINDOWSFONTDIR", "WINDOWSUSERFONTDIR"),
}


def run(*command: object, **variables: str) -> None:
    subprocess.run([str(word) for word in command], check=True, env=os.environ | variables)


def conda_create(folder: Path, *packages: str, **variables: str) -> None:
    micromamba = shutil.which("micromamba") or sys.exit("This needs micromamba: https://mamba.readthedocs.io")
    # Copies, since a linked file that is changed here would change in the package cache too.
    options = (
        "--yes",
        "--quiet",
        "--no-rc",
        "--no-pyc",
        "--always-copy",
        "--override-channels",
        "-c",
        "conda-forge",
    )
    run(micromamba, "create", *options, "--prefix", folder, *packages, **variables)


def make_runtime(work: Path, target: Target) -> Path:
    runtime = work / RUNTIME
    oldest = {"linux": "CONDA_OVERRIDE_GLIBC", "darwin": "CONDA_OVERRIDE_OSX"}.get(target.system)
    conda_create(runtime, *CONDA_PACKAGES, **({oldest: target.oldest} if oldest else {}))
    _install_wheels(work, runtime, target)
    records = [json.loads(path.read_bytes()) for path in sorted(runtime.glob("conda-meta/*.json"))]
    _remove_unused(runtime, records)
    write_notices(runtime, [record for record in records if record["name"] not in _UNUSED_PACKAGES])
    fonts = runtime / ("Library/etc/fonts" if target.system == "win32" else "etc/fonts")
    (fonts / "fonts.conf").write_text(font_settings(target.system), encoding="utf-8")
    if target.system == "win32":
        (runtime / "dicepress.cmd").write_bytes(b'@"%~dp0python.exe" -I -m dicepress %*\r\n')
    else:
        copy_script(HERE / "dicepress.sh", runtime / "bin" / "dicepress")
    # An installer may change the files' times, so the bytecode does not go by them.
    compiling = ("-m", "compileall", "-q", "-f", "--invalidation-mode=unchecked-hash")
    run(target.python(runtime), "-I", *compiling, runtime)
    return runtime


def copy_script(source: Path, destination: Path) -> None:
    shutil.copyfile(source, destination)
    destination.chmod(0o755)


def constraints(lock: str, pins: dict[str, str]) -> str:
    kept = [line for line in lock.splitlines() if line.partition("==")[0] not in pins]
    return "\n".join([*kept, *(f"{name}=={version}" for name, version in pins.items()), ""])


def _install_wheels(work: Path, runtime: Path, target: Target) -> None:
    uv, lock, limits = (
        (sys.executable, "-m", "uv", "--quiet"),
        ROOT / "requirements.lock",
        work / "limits.txt",
    )
    limits.write_text(constraints(lock.read_text(), target.pins))
    run(*uv, "build", "--wheel", "--build-constraints", lock, "--out-dir", work, ROOT)
    (wheel,) = work.glob("*.whl")
    run(
        *(*uv, "pip", "install", "--python", target.python(runtime), "--python-platform", target.wheels),
        *("--only-binary=:all:", "--link-mode=copy", "--constraints", limits, wheel),
        **({"MACOSX_DEPLOYMENT_TARGET": target.oldest} if target.system == "darwin" else {}),
    )


def _remove_unused(runtime: Path, records: list[dict[str, str]]) -> None:
    unused = [runtime / name for one in records if one["name"] in _UNUSED_PACKAGES for name in one["files"]]
    unused += [path for pattern in _UNUSED_FILES for path in runtime.glob(pattern)]
    # The scripts name the folder in which they were made.
    unused += [path for path in runtime.glob("bin/*") if path.resolve() != (runtime / "bin/python").resolve()]
    for path in unused:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    for folder, _, _ in os.walk(runtime, topdown=False):
        if not any(Path(folder).iterdir()):
            Path(folder).rmdir()


def font_settings(system: str) -> str:
    """conda-forge's own name the folder in which they were made. System fonts are only a last resort."""
    own = "../../../fonts" if system == "win32" else "../../fonts"
    cache = ">LOCAL_APPDATA_FONTCONFIG_CACHE" if system == "win32" else ' prefix="xdg">fontconfig'
    lines = [
        f'<dir prefix="relative">{own}</dir>',
        *(f"<dir>{folder}</dir>" for folder in _SYSTEM_FONTS[system]),
        '<include ignore_missing="yes">conf.d</include>',
        f"<cachedir{cache}</cachedir>",
    ]
    return "\n".join(['<?xml version="1.0"?>', "<fontconfig>", *lines, "</fontconfig>", ""])
