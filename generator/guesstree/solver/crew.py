"""Threads for the kernels, while the calling thread reports progress and stays open to Ctrl-C."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import TypeVar

import numpy as np

from guesstree.model.progress import Progress
from guesstree.solver.budget import Budget

Item = TypeVar("Item")
Result = TypeVar("Result")
Status = Callable[[], Progress]

REPORT_SECONDS = 0.1
GRACE_SECONDS = 5
"""However short the time limit, the search for a first tree may take this long."""


class Stopped(Exception):
    """The search was called off before it had a result."""


class Crew:
    """The threads, the clock and the stop flag of one search."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.is_timed = budget.time_limit is not None
        self.has_tree = False
        """Set by the search once it has something to show."""
        self.ran_out = False
        """Whether the time limit has ended some work."""
        self.stop = np.zeros(1, np.int32)
        """Kernels give up as soon as they see that this is not 0."""
        self._started = time.monotonic()
        self._reported = -math.inf

    def alone(self) -> "Crew":
        """A crew of one thread, on the same clock."""
        crew = copy(self)
        crew.budget = replace(self.budget, jobs=1)
        return crew

    def compile(self, first_call: Callable[[], object]) -> None:
        """Make a quick first call of some kernels. Compiling is off the clock."""
        began = time.monotonic()
        pool = ThreadPoolExecutor(1)
        try:
            self._await(pool.submit(first_call), lambda: Progress("Preparing"), timed=False)
        finally:
            pool.shutdown(wait=False)  # the compiler cannot be stopped, so Ctrl-C leaves it behind
        self._started += time.monotonic() - began

    @contextmanager
    def threads(self) -> Iterator[ThreadPoolExecutor]:
        """Leaving the block calls off all work that was given to them."""
        pool = ThreadPoolExecutor(self.budget.threads)
        try:
            yield pool
        finally:
            self.stop[0] = 1
            pool.shutdown(cancel_futures=True)
            self.stop[0] = 0

    def run(
        self,
        work: Callable[[Item], Result],
        items: Iterable[Item],
        status: Status,
        *,
        timed: bool = True,
    ) -> list[Result]:
        """The results in the order of the items. If `timed`, raises Stopped when time is up."""
        with self.threads() as pool:
            futures = [pool.submit(work, item) for item in items]
            return [self._await(future, status, timed) for future in futures]

    def watch(self, status: Status, timed: bool = True) -> None:
        """Report progress if that is due. If `timed`, raises Stopped when time is up."""
        if time.monotonic() >= self._reported + REPORT_SECONDS:
            self._reported = time.monotonic()
            self.budget.watcher(status())
        if timed and self.time_spent() >= 1:
            self.ran_out = True
            raise Stopped

    def time_spent(self) -> float:
        """The share of the time that has passed; 0 if there is no limit."""
        limit = max(self.budget.time_limit or math.inf, 0 if self.has_tree else GRACE_SECONDS)
        return (time.monotonic() - self._started) / limit

    def _await(self, future: Future[Result], status: Status, timed: bool) -> Result:
        while True:
            self.watch(status, timed)
            if wait([future], REPORT_SECONDS).done:
                return future.result()
