"""Packs the runtime as each system's kind of installer."""

import plistlib
import shutil
import tarfile
from pathlib import Path

from .runtime import HERE, conda_create, copy_script, run
from .targets import ROOT, RUNTIME, VERSION, Target

IDENTIFIER = "org.dicepress.app"
_DRAW_ICON = """\
import io, sys, resvg_py, PIL.Image
png = resvg_py.svg_to_bytes(svg_path=sys.argv[1], width=512, height=512)
PIL.Image.open(io.BytesIO(bytes(png))).save(sys.argv[2])
"""


def draw_icon(runtime: Path, target: Target, icon: Path) -> None:
    """Pillow writes each system's kind, by the file's ending."""
    run(target.python(runtime), "-I", "-c", _DRAW_ICON, ROOT / "templates" / "app" / "icon.svg", icon)


def wrap_for_linux(runtime: Path, target: Target, installer: Path) -> None:
    """A shell script with an archive after it."""
    shutil.copyfile(ROOT / "templates" / "app" / "icon.svg", runtime / "dicepress.svg")
    shutil.copyfile(HERE / "linux" / "shortcuts.py", runtime / "shortcuts.py")
    copy_script(HERE / "linux" / "uninstall.sh", runtime / "uninstall")
    copy_script(HERE / "linux" / "install.sh", installer)
    with installer.open("ab") as file, tarfile.open(fileobj=file, mode="w:gz", compresslevel=6) as archive:
        archive.add(runtime, RUNTIME)


def wrap_for_windows(runtime: Path, target: Target, installer: Path) -> None:
    draw_icon(runtime, target, runtime / "dicepress.ico")
    conda_create(tools := runtime.with_name("nsis"), "nsis")
    defined = (f"-DVERSION={VERSION}", f"-DRUNTIME={runtime}", f"-DINSTALLER={installer}")
    run(tools / "NSIS" / "makensis.exe", "-V2", "-WX", *defined, HERE / "windows" / "installer.nsi")


def wrap_for_macos(runtime: Path, target: Target, installer: Path) -> None:
    """A package that puts one app, with the runtime inside it, in the user's own Applications folder."""
    work = runtime.parent
    root, scripts, component = work / "root", work / "scripts", work / "component.plist"
    contents = root / "dicepress.app" / "Contents"
    for folder in (contents / "MacOS", contents / "Resources", scripts):
        folder.mkdir(parents=True)
    draw_icon(runtime, target, contents / "Resources" / "dicepress.icns")
    runtime.rename(contents / "Resources" / RUNTIME)
    launcher = ("-o", contents / "MacOS" / "dicepress", HERE / "macos" / "launcher.c")
    run("cc", f"-mmacosx-version-min={target.oldest}", *launcher)
    (contents / "Info.plist").write_bytes(plistlib.dumps(_app_facts(target)))
    copy_script(HERE / "macos" / "preinstall.sh", scripts / "preinstall")
    # Else the installer would follow any copy that it finds, and pass over one of a later version.
    bundle = {"RootRelativeBundlePath": "dicepress.app", "BundleOverwriteAction": "upgrade"}
    flags = {"BundleIsRelocatable": False, "BundleIsVersionChecked": False, "BundleHasStrictIdentifier": True}
    component.write_bytes(plistlib.dumps([bundle | flags]))
    run(
        *("pkgbuild", "--root", root, "--component-plist", component, "--scripts", scripts),
        *("--identifier", IDENTIFIER, "--version", VERSION, "--install-location", "/Applications"),
        work / "app.pkg",
    )
    layout = work / "distribution.xml"
    facts = {"identifier": IDENTIFIER, "version": VERSION, "oldest": target.oldest}
    template = (HERE / "macos" / "distribution.xml").read_text(encoding="utf-8")
    layout.write_text(template.format(**facts, chip="arm64" if "aarch64" in target.wheels else "x86_64"))
    run("productbuild", "--distribution", layout, "--package-path", work, installer)


def _app_facts(target: Target) -> dict[str, object]:
    return {
        "CFBundleName": "dicepress",
        "CFBundleIdentifier": IDENTIFIER,
        "CFBundleExecutable": "dicepress",
        "CFBundleIconFile": "dicepress.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleVersion": VERSION,
        "CFBundleShortVersionString": VERSION,
        "LSMinimumSystemVersion": target.oldest,
        # It has no window of its own, so it should not bounce in the Dock.
        "LSUIElement": True,
        "NSDocumentsFolderUsageDescription": "dicepress keeps your projects in Documents.",
    }


WRAPPERS = {"linux": wrap_for_linux, "win32": wrap_for_windows, "darwin": wrap_for_macos}
