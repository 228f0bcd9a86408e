"""The proof of which opener is best."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from guesstree.errors import NoTreeError
from guesstree.progress import Progress
from guesstree.solver.exact.crew import Crew, Stopped
from guesstree.solver.exact.engine import Engine
from guesstree.solver.exact.kernels.state import NEVER
from guesstree.solver.exact.optimal import optimal_tree
from guesstree.solver.exact.plan import standing
from guesstree.solver.failures import no_tree_from, out_of_time
from guesstree.solver.game import Game
from guesstree.solver.information import by_information
from guesstree.tree import Node, Search


def best_tree(game: Game, crew: Crew) -> tuple[Node, Search]:
    """The optimal tree over every opener in the pool, or the best found in the time.

    Ties go to the smaller worst case, then to an answer, then to the first word.
    """
    start = game.start()
    openers = by_information(game.scorer, start.candidates, game.choices(start)).tolist()
    contest = _Contest(game, crew, openers)
    if crew.is_timed:
        with suppress(NoTreeError):
            contest.root, _ = optimal_tree(game, openers[0], crew)
            contest.best = contest.root.statistics(game.answers).total
    try:
        winner = contest.winner()
    except Stopped:
        if contest.root is None:
            raise out_of_time() from None
        return contest.root, contest.so_far()
    del contest  # and its table with it
    root, search = optimal_tree(game, winner, Crew(replace(crew.budget, time_limit=None)))
    return root, replace(search, best_opener=True)


class _Contest:
    """Each opener is searched only as far as it might equal the best total so far."""

    def __init__(self, game: Game, crew: Crew, openers: list[int]) -> None:
        self.game, self.crew, self.openers = game, crew, openers
        self.start = game.start()
        self.engine = Engine(game, self.start, crew, many_openers=True).ready()
        self.best = NEVER
        self.root: Node | None = None
        """Under a time limit, the tree that has the best total."""
        self.totals: dict[int, int] = {}
        self.bounds = np.full(len(game.guesses), NEVER)
        self.bounds[openers] = self.engine.opener_bounds()[openers]
        self.lock = threading.Lock()

    def winner(self) -> int:
        self.crew.run(self._enter, self.openers, self._status)
        if self.best == NEVER:
            raise no_tree_from(self.game, self.start, proved=True)
        tied = sorted(opener for opener, total in self.totals.items() if total == self.best)
        limit = self.start.left
        while len(tied) > 1 and limit > 1:
            limit -= 1
            totals = self.crew.run(partial(self._total, limit), tied, self._status)
            still = [o for o, total in zip(tied, totals, strict=True) if total == self.best]
            if not still:
                break
            tied = still
        return tied[np.argmax(np.isin(tied, self.start.candidates))]

    def so_far(self) -> Search:
        """What is known of `root` when time has run out. The bound holds for every opener."""
        return Search(bound=int(self.bounds.min()))

    def _total(self, limit: int, opener: int) -> int:
        return self.engine.total(replace(self.start, left=limit), self.best + 1, opener)

    def _enter(self, opener: int) -> None:
        total = self._total(self.start.left, opener)
        is_safe = total >= self.best or not self.crew.is_timed
        root = None if is_safe else self.engine.subtree(self.start, guess=opener)
        with self.lock:
            self.totals[opener] = self.bounds[opener] = total
            if total < self.best:
                self.best, self.root = total, root
                self.crew.has_tree = True

    def _status(self) -> Progress:
        detail = standing(self.best, int(self.bounds.min()))
        return Progress("Trying openers", len(self.totals), len(self.openers), detail)
