"""One app for each user, with no terminal."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest
from conftest import run
from filelock import FileLock

from dicepress.app import running, shortcut


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DICEPRESS_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


def page_at(address):
    with build_opener(ProxyHandler({})).open(address) as answer:
        return answer.read().decode()


def test_with_no_streams_it_starts_once_and_can_be_stopped(data, tmp_path, monkeypatch):
    data.mkdir()
    (data / "app.port").write_text("left by a crash")
    (tmp_path / "browser.py").write_text("import sys; print(sys.argv[2], file=open(sys.argv[1], 'w'))")
    subprocess.run(["mkfifo", opened := tmp_path / "opened"], check=True)
    monkeypatch.setenv("BROWSER", f"{sys.executable} {tmp_path / 'browser.py'} {opened} %s")
    as_pythonw = "import sys; sys.stdout = sys.stderr = None; from dicepress.__main__ import run; run()"
    with subprocess.Popen([sys.executable, "-c", as_pythonw, "app", "--port", "0"]) as first:
        try:
            address, shown = opened.read_text().strip(), []
            assert "Start a new project" in page_at(address)
            running.run_app(0, shown.append)
            assert shown == [address]
        finally:
            assert run("app", "--quit").stdout == "dicepress has stopped.\n"
        assert first.wait(30) == 0
    assert run("app", "--quit").stdout == "dicepress was not running.\n"


def test_a_failure_to_start_is_shown_in_the_browser(data, monkeypatch):
    monkeypatch.setenv("DICEPRESS_DATA", str(data / "<b>"))
    data.write_text("a file is in the way")
    pages = []
    monkeypatch.setattr(shortcut.webbrowser, "open", lambda address: pages.append(page_at(address)))
    assert shortcut.run() == 2
    assert f"cannot write to {data}/&lt;b&gt;: Not a directory" in pages[0]


def test_on_windows_it_gets_a_console_that_is_hidden(monkeypatch):
    started = []
    windows = SimpleNamespace(
        platform="win32", executable="/a/pythonw.exe", flags=SimpleNamespace(isolated=1)
    )
    monkeypatch.setattr(shortcut, "sys", windows)
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x8000000, raising=False)
    monkeypatch.setattr(
        subprocess, "call", lambda words, **how: started.append((words, how["creationflags"]))
    )
    shortcut.run()
    assert started == [(["/a/python.exe", "-I", "-m", "dicepress", "app"], 0x8000000)]


def test_an_app_that_does_not_answer_is_reported(data, monkeypatch):
    monkeypatch.setattr(running, "PATIENCE_SECONDS", 0.2)
    with FileLock(data / "app.lock"), ThreadPoolExecutor() as threads:
        assert "does not answer" in str(threads.submit(running.stop_app).exception())


def test_each_sign_of_use_starts_the_wait_again():
    in_use, minutes = threading.Event(), []

    def a_minute_passes(_):
        minutes.append(1)
        if len(minutes) in (100, 500):
            in_use.set()

    running.wait_until_unwanted(SimpleNamespace(wait=a_minute_passes), in_use)
    assert len(minutes) == 500 + running.IDLE_MINUTES


def test_left_alone_it_ends_and_makes_way_for_the_next(monkeypatch):
    monkeypatch.setattr(running, "MINUTE", 0)
    shown = []
    running.run_app(0, shown.append)
    with pytest.raises(OSError, match="refused"):
        page_at(shown[0])
    assert not running.stop_app()
