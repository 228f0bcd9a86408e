"""The slow measures as costs for a race."""

from dataclasses import dataclass

from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_SEARCH_CELLS
from guesstree.model.results.ranking import Measure
from guesstree.model.spec import Spec
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game
from guesstree.solver.race import Cost

MANY = 20
"""More openers than this are worth a progress file and a slower start."""


@dataclass(frozen=True)
class Job:
    """All that a machine needs to take part in a ranking."""

    spec: Spec
    by: Measure
    is_long: bool

    def cost(self, crew: Crew) -> Cost:
        """Works out costs, for all of the crew's threads at once."""
        game = Game(self.spec)
        if self.by == "two-step":
            from guesstree.solver.heuristics.two_step import TwoStep

            return TwoStep(game).cost
        from guesstree.solver.total.openers import Totals

        return Totals(game, crew, many_openers=self.is_long).cost


def check_pairs(game: Game, by: Measure) -> None:
    """Refuse lists that are past a slow measure's limit, before any quicker work is done."""
    guesses = len(game.guesses if by == "two-step" else game.choices(game.start()))
    if len(game.answers) * guesses > MAX_SEARCH_CELLS:
        raise InputError(
            f"{len(game.answers):,} answers by {guesses:,} guesses is past the limit of "
            f"{MAX_SEARCH_CELLS:,} pairs for {by}."
        )
