"""The smallest total with each word as the opener, or as the next word of a fixed opening."""

import numpy as np

from guesstree.solver.crew import Crew
from guesstree.solver.game import Game
from guesstree.solver.race import INFINITE
from guesstree.solver.total.engine import Engine
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.state import ANY


class Totals:
    """The costs of `optimal`. All words share one table of positions."""

    def __init__(self, game: Game, crew: Crew, *, many_openers: bool) -> None:
        start = game.start()
        engine = Engine(game, start, crew, many_openers=many_openers, also=start.legal).ready()
        self._engine = engine
        self._spent, ends = game.past_fixed(start)
        self._ends = sorted(ends, key=lambda end: -len(end.candidates))
        self._floors = np.zeros((len(ends), len(game.guesses)), np.int32)
        """For each of those positions and each word; 0 where hard mode passes the word over."""
        for floors, end in zip(self._floors, self._ends if start.fixed else (), strict=False):
            floors[end.legal] = engine.floors(end)[end.legal]

    def cost(self, word: int, cutoff: int) -> int:
        floors = self._floors[:, word].tolist()
        total: int = self._spent + sum(floors)
        for end, floor in zip(self._ends, floors, strict=True):
            if total >= cutoff:
                break
            guess = word if word in end.legal else ANY
            if (part := self._engine.total(end, cutoff - total + floor, guess)) >= NEVER:
                return INFINITE
            total += part - floor
        return total
