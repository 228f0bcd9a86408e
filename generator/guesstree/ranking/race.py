"""Finding the cheapest openers: what is known so far, and handing out the rest of the work."""

from bisect import insort
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from guesstree.progress import Progress, Watcher
from guesstree.ranking.job import INFINITE, Finding, Job, Judge, Outcome, Workers, finding
from guesstree.solver.budget import Budget

REPORT_SECONDS = 0.1
QUEUED_PER_THREAD = 2
"""Enough to keep each thread busy. More would start with stale cut-offs."""


class Race:
    """The openers, most promising first, in a race for the first `top` places."""

    def __init__(self, openers: Sequence[int], top: int | None, known: Iterable[Finding]) -> None:
        self.openers = openers
        self._top = top or len(openers)
        self._bounds = dict.fromkeys(openers, 0)
        """A lower bound for each opener whose cost is unknown."""
        self._exact: list[tuple[int, int]] = []
        for found in known:
            self._record(found)

    def leaders(self) -> list[tuple[int, int]]:
        """The (cost, opener) of the first places. Ties go to the first word."""
        return self._exact[: self._top]

    def unsettled(self) -> list[int]:
        """The openers that may yet take a place."""
        return [opener for opener in self.openers if self._is_open(opener)]

    def run(self, workers: Workers, save: Callable[[Finding], None], watcher: Watcher) -> None:
        """Settle every opener. A finding is saved before any cut-off relies on it."""
        waiting, running = deque(self.unsettled()), 0
        finished: SimpleQueue[Outcome] = SimpleQueue()
        while waiting or running:
            threads = workers.threads()
            while waiting and running < QUEUED_PER_THREAD * threads:
                if self._is_open(opener := waiting.popleft()):
                    workers.start(opener, self._cutoff(), finished.put)
                    running += 1
            size, detail = len(self.openers), "" if threads else "waiting for a worker"
            watcher(Progress("Ranking openers", size - len(waiting) - running, size, detail))
            with suppress(Empty):
                found = finished.get(timeout=REPORT_SECONDS).result()
                save(found)
                self._record(found)
                running -= 1

    def _cutoff(self) -> int:
        """One more than the last place's cost, so that every tie with it is found exactly."""
        if len(self._exact) < self._top:
            return INFINITE
        return min(self._exact[self._top - 1][0] + 1, INFINITE)

    def _is_open(self, opener: int) -> bool:
        return self._bounds.get(opener, INFINITE) < self._cutoff()

    def _record(self, found: Finding) -> None:
        if found.opener not in self._bounds:
            return
        if found.is_exact:
            del self._bounds[found.opener]
            insort(self._exact, (found.cost, found.opener))
        else:
            self._bounds[found.opener] = max(self._bounds[found.opener], found.cost)


@contextmanager
def local_workers(job: Job, budget: Budget) -> Iterator[Workers]:
    """Threads on this machine. Leaving the block calls off their work."""
    judge, pool = job.judge(budget), ThreadPoolExecutor(budget.threads)
    try:
        yield _Threads(judge, pool, budget.threads)
    finally:
        judge.stop()
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class _Threads:
    judge: Judge
    pool: ThreadPoolExecutor
    count: int

    def threads(self) -> int:
        return self.count

    def start(self, opener: int, cutoff: int, tell: Callable[[Outcome], None]) -> None:
        self.pool.submit(finding, self.judge, opener, cutoff).add_done_callback(tell)
