"""The best guesses at one position, with their exact totals and worst cases."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from guesstree.model.limits import MAX_DEPTH
from guesstree.solver.game import Position
from guesstree.solver.heuristics.information import TIE, expected_bits, highest_first
from guesstree.solver.matrix import Indices
from guesstree.solver.race import INFINITE, Finding, Race, local_workers
from guesstree.solver.total.drive import standing
from guesstree.solver.total.engine import Engine
from guesstree.solver.total.kernels.cost import NEVER


class Value(NamedTuple):
    """A guess's smallest total, and the smallest worst case among the trees with that total."""

    guess: int
    total: int
    worst: int


class Contest:
    """A race by total, and then by worst case.

    Further ties go to a word that is not avoided, to a candidate, and to the first word. A guess's
    cost has the total, the worst case and that order as its digits, so cut-offs prune ties too.
    """

    def __init__(self, engine: Engine, position: Position, guesses: Indices, top: int) -> None:
        self.engine, self.position = engine, position
        game, candidates = engine.game, position.candidates
        self._words = len(game.guesses)
        self._unit = self._words * (MAX_DEPTH + 1)
        dislike = 2 * game.avoided[guesses] + ~np.isin(guesses, candidates)
        bits = expected_bits(game.scorer, candidates, guesses)
        least_worst = 3 - (bits >= np.log2(len(candidates)) - TIE) - (len(candidates) == 1)
        ties = least_worst * self._words + np.argsort(np.argsort(dislike, kind="stable"))
        self._ties: dict[int, int] = dict(zip(guesses.tolist(), ties.tolist(), strict=True))
        floors = (engine.floors(position)[guesses] * self._unit + ties).tolist()
        known = [Finding(*pair, False) for pair in zip(self._ties, floors, strict=True)]
        self._race = Race(guesses[highest_first(bits)].tolist(), top, known)

    @property
    def leaders(self) -> list[Value]:
        """The best guesses so far, of those that have a tree."""
        return [
            Value(guess, cost // self._unit, cost % self._unit // self._words)
            for cost, guess in self._race.leaders()
            if cost < INFINITE
        ]

    @property
    def bound(self) -> int:
        """A total that no guess is below."""
        return min(self._race.lowest() // self._unit, NEVER)

    def run(self) -> list[Value]:
        """The best guesses. Raises Stopped if time is up."""
        crew = self.engine.crew

        def detail() -> str:
            return standing(min((v.total for v in self.leaders), default=NEVER), self.bound)

        def save(found: Finding) -> None:
            crew.has_tree |= found.is_exact and found.cost < INFINITE

        with local_workers(self._cost, crew) as workers:
            self._race.run(workers, crew, save=save, detail=detail)
        return self.leaders

    def _cost(self, guess: int, cutoff: int) -> int:
        position, ties = self.position, self._ties[guess]
        too_many = -((ties - cutoff) // self._unit)
        total = self.engine.total(position, too_many, guess)
        if total >= NEVER:
            return INFINITE
        for worst in range(ties // self._words, position.left) if total < too_many else ():
            if self.engine.total(replace(position, left=worst), total + 1, guess) == total:
                break
            ties += self._words
        return total * self._unit + ties
