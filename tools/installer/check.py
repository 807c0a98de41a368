"""Installs the installer in dist/, uses it as a writer would, upgrades it and removes it.

On Linux all of that is in a scratch home folder. Elsewhere it uses the real Start menu or Applications folder.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from .systems import SYSTEMS, Command, Linux
from .targets import VERSION, this_machine

Found = TypeVar("Found")
_PATIENCE_SECONDS = 180
_OWN_LIBRARIES = ("pango-1", "pangoft2-1", "harfbuzz-subset", "fontconfig", "gobject-2")
_BROWSER = "import sys; open(sys.argv[1], 'a').write(sys.argv[2] + ' ')"
_READ_PDF = """\
import sys, pypdfium2
pages = list(pypdfium2.PdfDocument(sys.argv[1]))
print(len(pages), ascii(" ".join(page.get_textpage().get_text_range() for page in pages).lower()))
"""


def expect(is_so: object, what: str) -> None:
    if not is_so:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def eventually(find: Callable[[], Found], what: str) -> Found:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(0.25)
    expect(found, what)
    return found


def fetch(address: str, request: object = None, headers: dict[str, str] | None = None) -> bytes:
    body = None if request is None else json.dumps(request).encode()
    with build_opener(ProxyHandler({})).open(Request(address, body, headers or {}), timeout=60) as answer:
        return bytes(answer.read())


def tell(start_page: str, name: str, request: object) -> Any:
    token = json.loads(fetch(f"{start_page}.session"))["token"]
    headers = {"Origin": start_page.removesuffix("/"), "X-Preview-Token": token}
    return json.loads(fetch(f"{start_page}.{name}", request, headers))


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Check:
    def __init__(self, system: Linux, python: Path) -> None:
        self.system, self.python, self.home = system, python, system.home
        self.opened = self.home / "opened.txt"
        self.opened.touch()
        self.projects = [self.home / "Mes jeux é", system.folder / "Kept beside the program"]

    def run(self, command: Command, **variables: str) -> str:
        environment = self.system.environment | variables
        # A pipe would stay open for as long as any service that the command happened to start.
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            status = subprocess.call(
                command, env=environment, cwd=self.home, stdout=log, stderr=log, timeout=900
            )
            log.seek(0)
            said = log.read()
        if status:
            sys.exit(f"FAILED: {command} ended with status {status}\n{said}")
        return said

    def processes(self) -> list[psutil.Process]:
        every = psutil.process_iter(["exe"])
        return [one for one in every if Path(one.info["exe"] or "").is_relative_to(self.system.runtime)]

    def install(self) -> None:
        self.run(self.system.install())
        expect(
            VERSION in self.run([*self.system.dicepress(), "--version"]), f"version {VERSION} is installed"
        )
        notices = (self.system.runtime / "NOTICES.txt").read_text(encoding="utf-8")
        folders = [self.system.runtime / name for name in re.findall("Folder: (.*)", notices)]
        expect("LGPL" in notices and all(map(Path.is_dir, folders)), f"{len(folders)} libraries have notices")

    def build(self, project: Path, where: str, **variables: str) -> None:
        self.run([*self.system.dicepress(), "init", str(project)], **variables)
        said = self.run([*self.system.dicepress(), "build", str(project), "--no-cache"], **variables)
        read = self.run([str(self.python), "-I", "-c", _READ_PDF, str(project / "output" / "zine.pdf")])
        has_search = any((project / "output" / "site").rglob("pagefind*"))
        is_right = read.startswith("4 ") and "ember" in read and has_search and "warning" not in said
        expect(is_right, f"the starter builds its four pages and its site, {where}")

    def stray_variables(self) -> dict[str, str]:
        """Each leads to something broken, as another program's Python or Pango would be to ours."""
        stray = self.home / "stray"
        version = self.run(
            [str(self.python), "-I", "-c", "import sys; print(sys.version_info.minor)"]
        ).strip()
        for packages in ("", f"lib/python3.{version}/site-packages", f"Python3{version}/site-packages"):
            (stray / packages).mkdir(parents=True, exist_ok=True)
            for module in ("click", "weasyprint", "usercustomize"):
                (stray / packages / f"{module}.py").write_text("import os; os._exit(9)")
        for library in ("libpango-1.0.so.0", "libpango-1.0.dylib", "libpango-1.0-0.dll", "fonts.conf"):
            (stray / library).write_text("broken")
        names = [
            "PYTHONPATH",
            "PYTHONHOME",
            "PYTHONUSERBASE",
            "LD_LIBRARY_PATH",
            "WEASYPRINT_DLL_DIRECTORIES",
        ]
        return dict.fromkeys([*names, "FONTCONFIG_PATH", "FONTCONFIG_SYSROOT"], str(stray))

    def click_shortcut(self) -> str:
        """The address that it opens in the browser."""
        before = len(self.opened.read_text().split())
        (script := self.home / "browser.py").write_text(_BROWSER)
        browser = " ".join(f'"{Path(word).as_posix()}"' for word in (sys.executable, script, self.opened))
        environment = self.system.environment | {"BROWSER": f"{browser} %s"}
        subprocess.Popen(self.system.start(), env=environment, cwd=self.home)
        opened = eventually(
            lambda: self.opened.read_text().split()[before:], "the shortcut opens the browser"
        )
        page = fetch(opened[0]).decode()
        expect("Start a new project" in page or print(page), "it shows the start page")
        return opened[0]

    def write_in_the_app(self) -> str:
        start_page = self.click_shortcut()
        expect(self.click_shortcut() == start_page, "a second click finds the same app")
        named = {"title": "Château", "path": str(self.home / "Documents"), "starter": "adventure"}
        editor = str(tell(start_page, "new", named)["address"])
        self.projects.append(self.home / "Documents" / "Château")
        for name in re.findall(r'"/(\.page/[^"]+)"', fetch(editor).decode()):
            fetch(editor + name)
        expect(json.loads(fetch(f"{editor}.session"))["home"] == start_page, "a new project has its editor")
        eventually(lambda: b"adventure.pdf" in fetch(f"{editor}.state"), "the editor has its pages")
        expect(fetch(f"{editor}adventure.pdf?page=0").startswith(b"\xff\xd8"), "it draws one")
        self.expect_own_libraries()
        return editor

    def expect_own_libraries(self) -> None:
        workers = [one for one in self.processes() if one.cmdline()[-1].endswith(".worker")]
        loaded = {Path(path) for one in workers for path in self.system.libraries_of(one)}
        for name in _OWN_LIBRARIES:
            found = [path for path in loaded if name in path.name]
            is_own = found and all(path.is_relative_to(self.system.runtime) for path in found)
            expect(is_own, f"{name} is its own: {', '.join(map(str, found))}")
        expect(
            any(self.system.font_cache.glob("*")), "its own font settings put the cache in the user's folder"
        )

    def upgrade_and_remove(self, editor: str) -> None:
        """Both while the app is running."""
        before = [files_in(project) for project in self.projects]
        (obsolete := self.system.runtime / "only-in-the-old-version").touch()
        self.install()
        expect(not obsolete.exists(), "an upgrade leaves nothing of the old version")
        reopened = tell(self.click_shortcut(), "open", {"path": str(self.projects[-1])})["address"]
        expect(reopened == editor, "a project comes back at its old address")
        self.run(self.system.uninstall())
        eventually(
            lambda: not self.system.runtime.exists() and not self.system.shortcut.exists(), "it is removed"
        )
        eventually(lambda: not self.processes(), "nothing is left running")
        expect(
            all(before) and before == [files_in(one) for one in self.projects], "every project is untouched"
        )

    def everything(self) -> None:
        try:
            self.install()
            self.build(self.projects[0], "with a bare environment")
            self.build(self.projects[1], "among stray variables", **self.stray_variables())
            self.upgrade_and_remove(self.write_in_the_app())
        finally:
            for process in self.processes():
                process.kill()
            shutil.rmtree(self.projects[1], ignore_errors=True)


def main() -> None:
    target = this_machine()
    if not target.installer.exists():
        sys.exit(f"There is no {target.installer}; run `make installer` first.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (home := Path(scratch).resolve() / "Jo Müller").mkdir()
        system = SYSTEMS[target.system](target.installer, home)
        if system.shortcut.exists() or (system.folder / "Kept beside the program").exists():
            sys.exit("dicepress is installed here, and the check would remove it. Run it on another account.")
        Check(system, target.python(system.runtime)).everything()


if __name__ == "__main__":
    main()
