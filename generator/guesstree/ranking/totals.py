"""An opener's smallest total, from the exact search."""

from guesstree.ranking.job import INFINITE
from guesstree.solver.budget import Budget
from guesstree.solver.exact.crew import Crew
from guesstree.solver.exact.engine import Engine
from guesstree.solver.exact.kernels.state import NEVER
from guesstree.solver.game import Game


class Totals:
    """The Judge for `optimal`. All openers share one table of positions."""

    def __init__(self, game: Game, budget: Budget, *, many_openers: bool) -> None:
        self._engine = Engine(game, game.start(), Crew(budget), many_openers=many_openers).ready()

    def cost(self, opener: int, cutoff: int) -> int:
        total = self._engine.total(self._engine.top, cutoff, opener)
        return INFINITE if total >= NEVER else total

    def stop(self) -> None:
        self._engine.crew.stop[0] = 1
