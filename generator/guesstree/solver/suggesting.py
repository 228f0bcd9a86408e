"""One guess for a player who has left the tree, within a few seconds."""

from contextlib import suppress
from dataclasses import replace

from guesstree.model.limits import MAX_DEPTH
from guesstree.model.progress import Note
from guesstree.model.spec import Spec
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game
from guesstree.solver.heuristics.strategies import entropy
from guesstree.solver.total.contest import Contest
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
        for search in _exact, _narrow:
            with suppress(Exhausted):
                engine = Engine(
                    game, replace(position, left=MAX_DEPTH), crew, effort=EFFORT
                ).ready()
                if found := search(engine):
                    return game.guesses[found[0]], found[1]
    return game.guesses[entropy(game, position)], None


def _exact(engine: Engine) -> tuple[int, bool | None] | None:
    position = engine.game.start()
    for judged in position, engine.top:
        if leaders := Contest(engine, judged, engine.game.choices(position), 1).run():
            return leaders[0].guess, judged is position
    return None


def _narrow(engine: Engine) -> tuple[int, bool | None] | None:
    position = engine.game.start()
    for judged in position, engine.top:
        if engine.total(judged, width=WIDTH) < NEVER:
            return engine.choose(judged, WIDTH), judged is position or None
    return None
