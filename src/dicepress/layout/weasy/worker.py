"""A process that lays out one task after another.

It reads pickled tasks from standard input. For each, it writes the pages that it reaches, then a `Layout` or an error.
A `Rehearsal` gets no answer.
"""

import contextlib
import gc
import itertools
import os
import pickle
import signal
import sys
from collections.abc import Collection
from dataclasses import replace

from dicepress.diagnostics import UsageError
from dicepress.layout.system import HOW_TO_INSTALL
from dicepress.layout.task import LayoutFailed, Rehearsal
from dicepress.layout.weasy import patches

_TURNS_BETWEEN_FULL_COLLECTIONS = 25


def main(without: Collection[str] = ()) -> None:
    """A test or a measurement may name patches to do `without`."""
    # The parent stops its workers, and libraries must not print into the answers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(message: object) -> None:
        answers.write(pickle.dumps(message))
        answers.flush()

    def give_up(failure: LayoutFailed) -> None:
        send(failure)
        os._exit(1)

    def refuse_work(reason: str) -> None:
        send(UsageError(reason))
        sys.stdin.buffer.read()

    # A layout makes little garbage until it ends, so collecting during one only wastes time.
    gc.disable()
    try:
        patches.apply(without)
        from dicepress.layout.weasy.compositor import lay_out
        from dicepress.layout.weasy.features.watchdog import start_clock
    except OSError as error:
        return refuse_work(f"{str(error).split('.  ')[0]}\n{HOW_TO_INSTALL}")
    except (ImportError, AttributeError) as error:
        return refuse_work(
            f"the layout engine cannot start: {error}\n"
            "Install dicepress again, so that it has the version of WeasyPrint that it needs."
        )
    start_clock(give_up)
    gc.freeze()
    turns = itertools.count(1)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            message = pickle.load(sys.stdin.buffer)
            if not isinstance(message, Rehearsal):
                send(lay_out(message, send))
                # Nearly all the garbage is new, and searching the kept styles for more takes as long again.
                gc.collect(0 if next(turns) % _TURNS_BETWEEN_FULL_COLLECTIONS else 2)
            elif task := message.cache.get(message.key):
                lay_out(replace(task, cache=message.cache), lambda page: None, is_rehearsal=True)


if __name__ == "__main__":
    main()
