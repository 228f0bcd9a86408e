"""One guess for a player who has left the tree, within a few seconds."""

from contextlib import suppress

from guesstree.model.errors import NoTreeError
from guesstree.model.progress import Note
from guesstree.model.spec import Spec
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game
from guesstree.solver.heuristics.strategies import entropy
from guesstree.solver.total.analysis import leaders, unlimited
from guesstree.solver.total.engine import Engine, Exhausted
from guesstree.solver.total.kernels.cost import NEVER

EFFORT = 10**8
"""What each search may spend: about a second."""

WIDTH = 4
"""The guesses that the narrow search tries in each position."""

MOST_CELLS = 10**8
"""Past so many pairs of a word and a guess, no search is tried."""


def suggestion(spec: Spec, note: Note) -> tuple[str, bool | None]:
    """The guess, and whether the best play after it always wins, if that is known.

    The exact search comes first, then a narrow one, and last the most informative word.
    """
    game, crew = Game(spec), Crew(Budget(jobs=1, note=note))
    position = game.start()
    if len(position.candidates) * len(game.choices(position)) <= MOST_CELLS:
        engine = Engine(game, unlimited(position), crew, effort=EFFORT).ready()
        with suppress(Exhausted, NoTreeError):
            best = leaders(engine, position, game.choices(position), 1)[0]
            return game.guesses[best.guess], best.worst <= position.left
        engine.allow(EFFORT)
        with suppress(Exhausted):
            for judged in position, engine.top:
                if engine.total(judged, width=WIDTH) < NEVER:
                    return game.guesses[engine.choose(judged, WIDTH)], judged is position or None
    return game.guesses[entropy(game, position)], None
