"""Starts worker processes, hands them tasks, and stops one that hangs. No worker is forked."""

import atexit
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from dicepress.diagnostics import UsageError
from dicepress.layout.system import worker_environment
from dicepress.layout.task import Layout, LayoutFailed, Rehearsal, Task

MAX_PAGES = 5000
PATIENCE_SECONDS = 120.0
"""How long a worker may go without a word. It notices a runaway layout by itself, much sooner."""
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
WORKERS = min(_CORES, 6)
_WORKER = "dicepress.layout.weasy.worker"
_LAST_WORDS = 200


class WorkerProcess(subprocess.Popen[bytes]):
    """What it prints goes to a file, since a pipe that nobody reads would fill and stop it."""

    def __init__(self) -> None:
        environment = worker_environment(sys.platform, os.environ)
        paths = [str(Path(__file__).parent.parent.parent), *filter(None, [environment.get("PYTHONPATH")])]
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        # -P keeps the working folder, which may be a stranger's project, off the worker's import path.
        super().__init__(
            [sys.executable, "-P", "-m", _WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            env=environment | {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(paths)},
        )

    def send(self, message: Task | Rehearsal) -> None:
        assert self.stdin
        self.stdin.write(pickle.dumps(message))
        self.stdin.flush()

    def cause_of_death(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.wait(timeout=5)
        self.log.seek(0)
        last_words = self.log.read().decode(errors="replace").strip().rpartition("\n")[2][:_LAST_WORDS]
        if self.returncode is not None and self.returncode < 0:
            if -self.returncode == signal.SIGKILL:
                return "the system killed it, which it does when memory runs out"
            cause = f"it crashed: {signal.strsignal(-self.returncode)}"
            return f"{cause}, after '{last_words}'" if last_words else cause
        return f"it crashed: {last_words or f'status {self.returncode}'}"

    def discard(self) -> None:
        self.kill()
        self.wait()
        self.log.close()


class WorkerPool:
    def __init__(self) -> None:
        self._turns = threading.Semaphore(WORKERS)
        self._lock = threading.Lock()
        self._idle: list[WorkerProcess] = []
        self.busy: dict[WorkerProcess, Callable[[], bool]] = {}

    def warm(self, count: int = WORKERS, rehearsal: Rehearsal | None = None) -> None:
        """Start workers ahead of need, since each takes a while to load WeasyPrint."""
        with self._lock:
            for _ in range(count - len(self._idle) - len(self.busy)):
                self._idle.append(WorkerProcess())
                if rehearsal:
                    # One that has died already is reported when it is given a task.
                    with contextlib.suppress(OSError):
                        self._idle[-1].send(rehearsal)

    def run(self, task: Task, reached: Callable[[int], None], is_wanted: Callable[[], bool]) -> Layout:
        with self._turns:
            with self._lock:
                if not is_wanted():
                    raise LayoutFailed("it was stopped")
                self._idle = [process for process in self._idle if process.poll() is None]
                process = self._idle.pop() if self._idle else WorkerProcess()
                self.busy[process] = is_wanted
            try:
                return _answer(process, task, reached)
            except BaseException:
                process.discard()
                raise
            finally:
                with self._lock:
                    del self.busy[process]
                    if process.poll() is None:
                        self._idle.append(process)

    def stop_unwanted(self) -> None:
        with self._lock:
            for process, is_wanted in self.busy.items():
                if not is_wanted():
                    process.kill()

    def close(self) -> None:
        with self._lock:
            for process in self.busy:
                process.kill()
            # An idle worker ends by itself when its input does, and removes its temporary fonts.
            while self._idle:
                process = self._idle.pop()
                process.log.close()
                if process.stdin:
                    with contextlib.suppress(OSError):
                        process.stdin.close()


def _answer(process: WorkerProcess, task: Task, reached: Callable[[int], None]) -> Layout:
    assert process.stdout
    heard, is_over, has_hung = threading.Event(), threading.Event(), threading.Event()

    def watch() -> None:
        while heard.wait(PATIENCE_SECONDS) and not is_over.is_set():
            heard.clear()
        if not is_over.is_set():
            has_hung.set()
            process.kill()

    threading.Thread(target=watch, daemon=True).start()
    try:
        process.send(task)
        while isinstance(answer := pickle.load(process.stdout), int):
            heard.set()
            if answer > MAX_PAGES:
                raise LayoutFailed(f"it ran past {MAX_PAGES:,} pages")
            reached(answer)
    except (EOFError, OSError, pickle.UnpicklingError):
        if has_hung.is_set():
            raise LayoutFailed(f"it made no headway for {PATIENCE_SECONDS:g} seconds") from None
        raise LayoutFailed(process.cause_of_death()) from None
    finally:
        is_over.set()
        heard.set()
    if isinstance(answer, LayoutFailed | UsageError):
        raise answer
    assert isinstance(answer, Layout)
    return answer


POOL = WorkerPool()
atexit.register(POOL.close)
