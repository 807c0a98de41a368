"""Prints the table in docs/weasyprint.md: how much more processor time a worker needs without each speed patch."""

import argparse
import os
import pickle
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import books

from dicepress import api
from dicepress.layout.pool import POOL
from dicepress.layout.task import Layout, Task
from dicepress.layout.weasy.patches import PATCHES
from dicepress.source.cache import Cache

ROOT = Path(__file__).resolve().parent.parent
WORKER = "import sys; from dicepress.layout.weasy.worker import main; main(sys.argv[1:])"
HEXAGRAM = """publications:
  book: {format: booklet, audience: referee, columns: 2, contents: [{contents: [bestiary, {kind: creature}]}]}
"""
TURN_SECONDS = 0.01


def tasks_of(project: Path) -> list[Task]:
    """Those of a cold build. It is a draft, so that a chapter may cite others that are left out."""
    tasks, run = [], POOL.run

    def noted(task: Task, *rest: Any) -> Layout:
        tasks.append(replace(task, cache=Cache()))
        return run(task, *rest)

    with patch.object(POOL, "run", noted):
        api.build(project, draft=True)
    return tasks


def workloads(folder: Path) -> dict[str, list[Task]]:
    books.write_book(folder / "book", 2)
    books.write_cards(folder / "cards", 18)
    shutil.copytree(ROOT / "content/hexagram", folder / "hexagram", ignore=shutil.ignore_patterns("output"))
    (folder / "hexagram/dicepress.yaml").write_text(HEXAGRAM)
    book, cards, hexagram = (tasks_of(folder / name) for name in ("book", "cards", "hexagram"))

    def longest(tasks: list[Task]) -> list[Task]:
        return [replace(max(tasks, key=lambda task: len(task.html)), cache=Cache(folder / "warm"))]

    return {"Book": book, "Typo": longest(book), "Cards": cards, "Hexagram": longest(hexagram)}


def seconds(tasks: Path, omissions: Sequence[Sequence[str]]) -> list[float]:
    """A worker for each omission. They run in short turns, so that a drift in the machine's speed falls on all."""
    workers, spent = [], {}
    try:
        for without in omissions:
            with tasks.open("rb") as given:
                command, seeded = [sys.executable, "-c", WORKER, *without], {"PYTHONHASHSEED": "0"}
                workers.append(
                    subprocess.Popen(command, stdin=given, stdout=subprocess.DEVNULL, env=os.environ | seeded)
                )
            workers[-1].send_signal(signal.SIGSTOP)
        while running := [worker.pid for worker in workers if worker.pid not in spent]:
            for pid in running:
                os.kill(pid, signal.SIGCONT)
                time.sleep(TURN_SECONDS)
                os.kill(pid, signal.SIGSTOP)
                _, status, usage = os.wait4(pid, os.WUNTRACED)
                if not os.WIFSTOPPED(status):
                    spent[pid] = usage.ru_utime + usage.ru_stime
                    assert status == 0, "a worker failed"
    finally:
        for worker in workers:
            worker.kill()
    return [spent[worker.pid] for worker in workers]


def worths(tasks: Path, omissions: Sequence[Sequence[str]], rounds: int) -> list[float]:
    """Each against the mean of two workers that have every patch."""
    timings = [seconds(tasks, [(), (), *omissions]) for _ in range(rounds)]
    ratios = [[one / statistics.mean(spent[:2]) - 1 for one in spent[2:]] for spent in timings]
    return [statistics.median(of_one) for of_one in zip(*ratios, strict=True)]


def main() -> None:
    speed = [name for name in PATCHES if name.startswith("speed.")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patches", nargs="*", default=speed)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    rows = {f"`{name.removeprefix('speed.')}`": [name] for name in options.patches}
    rows |= {"All of them": speed, "None, which shows the noise": []}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DICEPRESS_CACHE"], path, columns = scratch, Path(scratch, "tasks"), {}
        for name, tasks in workloads(Path(scratch)).items():
            path.write_bytes(b"".join(map(pickle.dumps, tasks)))
            if tasks[0].cache.folder:
                seconds(path, [()])
            columns[name] = worths(path, list(rows.values()), options.rounds)
    print(f"| Left out | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row, *cells in zip(rows, *columns.values(), strict=True):
        print(f"|{row}|{'|'.join(f'{cell:z.1%}' for cell in cells)}|")


if __name__ == "__main__":
    main()
