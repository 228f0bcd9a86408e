"""The search over openers, or over the guesses at any one position, for the cheapest few.

A cost is a whole number. A caller with its own order for ties makes that part of the cost.
"""

from bisect import insort
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

from guesstree.model.progress import Progress
from guesstree.solver.crew import REPORT_SECONDS, Crew

INFINITE = 2**62
"""The cost of an opener that has no tree, and the cut-off that prunes nothing."""

QUEUED_PER_THREAD = 2
"""Enough to keep each thread busy. More would start with stale cut-offs."""

Cost = Callable[[int, int], int]
"""From an opener and a cut-off to its cost, if that is lower; else to a bound that is not."""


class Finding(NamedTuple):
    """An opener's cost or, if it is not exact, a lower bound."""

    opener: int
    cost: int
    is_exact: bool


Outcome = Callable[[], Finding]
"""Gives the finding of finished work, or raises its error."""


class Workers(Protocol):
    """Threads here, or a cluster."""

    def threads(self) -> int:
        """How many openers can be worked on at this moment."""

    def start(self, opener: int, cutoff: int, tell: Callable[[Outcome], None]) -> None:
        """Begin on an opener. Some thread later gives the outcome to `tell`."""


def finding(cost_of: Cost, opener: int, cutoff: int) -> Finding:
    """One opener's turn, the same on a thread and on a cluster."""
    cost = cost_of(opener, cutoff)
    return Finding(opener, cost, cost < cutoff or cost == INFINITE)


class Race:
    """The openers, most promising first, in a race for the first `top` places."""

    def __init__(
        self, openers: Sequence[int], top: int | None, known: Iterable[Finding] = ()
    ) -> None:
        self.openers = openers
        self._top = top or len(openers)
        self._bounds = dict.fromkeys(openers, 0)
        """A lower bound for each opener whose cost is unknown."""
        self._exact: list[tuple[int, int]] = []
        for found in known:
            self._record(found)

    def leaders(self, yields: Callable[[int], bool] = lambda _: False) -> list[tuple[int, int]]:
        """The (cost, opener) of the first places. Ties go to the first word that does not yield."""
        return sorted(self._exact, key=lambda place: (place[0], yields(place[1])))[: self._top]

    def unsettled(self) -> list[int]:
        """The openers that may yet take a place."""
        return [opener for opener in self.openers if self._is_open(opener)]

    def lowest(self) -> int:
        """A cost that no opener is below."""
        return min([*self._bounds.values(), *(cost for cost, _ in self._exact[:1])])

    def run(
        self,
        workers: Workers,
        crew: Crew,
        *,
        save: Callable[[Finding], None] = lambda _found: None,
        until: Callable[[], bool] = lambda: False,
        stage: str = "Trying openers",
        detail: Callable[[], str] = str,
    ) -> None:
        """Settle every opener, or stop at `until`. A finding is saved before it is relied on."""
        waiting, running, size = deque(self.unsettled()), 0, len(self.openers)
        finished: SimpleQueue[Outcome] = SimpleQueue()

        def status() -> Progress:
            remark = detail() if workers.threads() else "waiting for a worker"
            return Progress(stage, size - len(waiting) - running, size, remark)

        while not until():
            while waiting and running < QUEUED_PER_THREAD * workers.threads():
                if self._is_open(opener := waiting.popleft()):
                    workers.start(opener, self._cutoff(), finished.put)
                    running += 1
            if not waiting and not running:
                break
            crew.watch(status)
            with suppress(Empty):
                found = finished.get(timeout=REPORT_SECONDS)()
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
def local_workers(cost_of: Cost, crew: Crew) -> Iterator[Workers]:
    """The crew's threads. Leaving the block calls off their work."""
    with crew.threads() as pool:
        yield _Threads(cost_of, pool, crew.budget.threads)


@dataclass(frozen=True)
class _Threads:
    cost_of: Cost
    pool: ThreadPoolExecutor
    count: int

    def threads(self) -> int:
        return self.count

    def start(self, opener: int, cutoff: int, tell: Callable[[Outcome], None]) -> None:
        future = self.pool.submit(finding, self.cost_of, opener, cutoff)
        future.add_done_callback(lambda done: tell(done.result))
