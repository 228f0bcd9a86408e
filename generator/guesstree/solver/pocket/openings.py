"""The search for the openings that need the fewest exceptions."""

import heapq
import random
from collections.abc import Callable
from itertools import combinations, islice
from math import comb, inf
from typing import NamedTuple

import numpy as np

from guesstree.model.progress import Progress, Watcher
from guesstree.solver.matrix import Indices
from guesstree.solver.pocket.anagrams import Anagrams
from guesstree.solver.pocket.board import CALL, Run, groups_of
from guesstree.solver.pocket.mending import Cost, Mender

Added = tuple[int, ...]
"""The words that the search adds to the given ones, in rising order: so answers come first."""

STEPS = 1_000_000_000
"""The work of a search, at about 50 million steps a second."""
STEPS_AN_ANSWER = 500_000
"""Short lists get less."""
ROUND = 60_000_000
"""The steps after which a search starts afresh, or a quarter of all if that is less."""
SHORTLIST = 16
MOST_DEALT = 200
FEW = 20_000
"""Up to so many possible openings are taken in turn, with no random start."""


class Mark(NamedTuple):
    """How good an opening is. The lesser is the better."""

    cost: Cost
    floor: float
    """Of its total. It is worked out only for an opening that is as good as any so far."""


class Search:
    """Adds `size` words of the pool to the given ones. `left` guesses remain after them."""

    def __init__(
        self, mender: Mender, given: tuple[int, ...], pool: Indices, size: int, left: int
    ) -> None:
        self.board, self.mender = mender.board, mender
        self.given, self.pool, self.size, self.left = given, pool, size, left
        self.marks: dict[Added, Mark] = {}
        self.best = Cost(unmended=len(self.board.answers) + 1)
        self._queue: list[tuple[Mark, Added]] = []
        self._completed: set[Added] = set()
        self._dealt: set[tuple[Added, str]] = set()
        self._anagrams = Anagrams(self.board.words, pool)

    def run(self, effort: int, seed: int, watcher: Watcher) -> list[tuple[Mark, Added]]:
        """The openings that were weighed, best first."""
        board, is_few = self.board, comb(len(self.pool), self.size) <= FEW
        steps = effort * (STEPS if is_few else min(STEPS, STEPS_AN_ANSWER * len(board.answers)))
        end = self.mender.deadline = board.steps + steps

        def goes_on() -> bool:
            best = "" if self.best.unmended else f"best {self.best.exceptions:,}"
            watcher(Progress("Searching", min(steps - end + board.steps, steps), steps, best))
            return board.steps < end or not self.marks

        if not self.size:
            self._weigh(())
        elif is_few:
            self._take_in_turn(goes_on)
        else:
            dice = random.Random(seed)
            while goes_on():
                self._start(int(self.pool[int(dice.random() * len(self.pool))]))
                fresh = board.steps + min(ROUND, steps // 4)
                while self._queue and (board.steps < fresh or not self.marks) and goes_on():
                    self._step()
        return sorted((mark, added) for added, mark in self.marks.items())

    def _take_in_turn(self, goes_on: Callable[[], bool]) -> None:
        """Weigh every opening that may be as good as the best, the most promising first."""
        board = self.board
        for base in combinations(self.pool.tolist(), self.size - 1):
            traps = board.traps((*self.given, *base), self.left)
            later = self.pool[self.pool > max(base, default=-1)]
            words = board.fewest_clashes(traps, later, len(later))
            for chunk in np.split(words, range(SHORTLIST, len(words), SHORTLIST)):
                most = len(board.answers) if self.best.unmended else self.best.exceptions
                for word in chunk[board.count_traps(traps, chunk, self.left, most) <= most]:
                    if not goes_on():
                        return
                    self._weigh((*base, int(word)))

    def _start(self, word: int) -> None:
        """Begin a round with this word, and the words that go best with it."""
        base = [word]
        while len(base) < self.size - 1:
            base.append(next(w for w in self._shortlist(tuple(base)).tolist() if w not in base))
        self._queue.clear()
        self._complete(tuple(sorted(base)))

    def _step(self) -> None:
        """Take the best opening in the queue: weigh it, or if that is done, replace each word."""
        _, added = heapq.heappop(self._queue)
        if added not in self.marks:
            heapq.heappush(self._queue, (self._weigh(added), added))
            return
        for base in combinations(added, self.size - 1):
            self._complete(base)
        for pair in combinations(added, 2):
            self._deal(tuple(word for word in added if word not in pair), pair)

    def _deal(self, kept: Added, pair: Added) -> None:
        """Queue the openings in which two other words have the letters of this pair."""
        letters = self._anagrams.letters(pair)
        if (kept, letters) in self._dealt:
            return
        self._dealt.add((kept, letters))
        self.board.charge(5 * CALL)
        for other in islice(self._anagrams.pairs(letters), MOST_DEALT):
            added = tuple(sorted({*kept, *other}))
            if len(added) == self.size and added not in self.marks:
                traps = self.board.traps((*self.given, *added), self.left)
                heapq.heappush(self._queue, (Mark(Cost(0, len(groups_of(traps))), 0), added))

    def _complete(self, base: Added) -> None:
        """Queue the best last words for the base, each as if every trap needed one exception."""
        self.board.charge(CALL)
        if base in self._completed:
            return
        self._completed.add(base)
        traps = self.board.traps((*self.given, *base), self.left)
        words = self._shortlist(base, traps)
        counts = self.board.count_traps(traps, words, self.left, len(self.board.answers))
        for word, count in zip(words.tolist(), counts.tolist(), strict=True):
            if word not in base:
                added = tuple(sorted((*base, word)))
                mark = self.marks.get(added, Mark(Cost(0, count), 0))
                heapq.heappush(self._queue, (mark, added))

    def _shortlist(self, base: Added, traps: Run | None = None) -> Indices:
        """The words that best split the traps; once no exception is needed, all the groups."""
        if traps is None or self.best == Cost():
            traps = self.board.traps((*self.given, *base), 1)
        return self.board.fewest_clashes(traps, self.pool, SHORTLIST)

    def _weigh(self, added: Added) -> Mark:
        opening = (*self.given, *added)
        cost = self.mender.cost(self.board.traps(opening, self.left), self.left)
        self.best = min(self.best, cost)
        self.marks[added] = Mark(cost, self.board.floor(opening) if cost == self.best else inf)
        return self.marks[added]
