"""Worker processes that end with their parent, however it ends."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

from guesstree.model.errors import MachineError

Item = TypeVar("Item")
Result = TypeVar("Result")


def run_all(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    processes: int,
    done: Callable[[Item, Result], None],
) -> None:
    """Tell `done` of each result as it comes. Any error, or Ctrl-C, ends all work at once."""
    context = get_context("spawn")  # a fork is unsafe beside threads, such as the progress bar's
    workers_end, own_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(processes, context, _start, (workers_end,))
    try:
        with _ctrl_c_postponed():
            futures = {pool.submit(work, item): item for item in items}
        for future in as_completed(futures):
            done(futures[future], future.result())
    except BrokenExecutor:
        raise MachineError(
            "A worker process ended early, perhaps for lack of memory. Try a lower --jobs."
        ) from None
    finally:
        own_end.close()
        pool.shutdown()
        workers_end.close()


def _start(pipe: Any) -> None:
    """Leave Ctrl-C to the parent, and end when its side of the pipe closes, as a kill does too."""

    def watch() -> None:
        wait([pipe])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """Processes that start in this block inherit that, so Ctrl-C cannot break into their start."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
