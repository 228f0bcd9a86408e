"""The best few guesses at any position."""

from dataclasses import replace

import numpy as np

from guesstree.model.errors import NoTreeError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.results.analysis import Choice
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game, Position
from guesstree.solver.matrix import Indices
from guesstree.solver.total.contest import Contest, Value
from guesstree.solver.total.engine import Engine


def best_guesses(game: Game, crew: Crew, top: int, tried: tuple[str, ...]) -> list[Choice]:
    """The top guesses and the tried ones, best first. Those that always win come first."""
    position, asked = game.start(), np.unique(game.scorer.indices(tried))
    engine = Engine(game, unlimited(position), crew, many_openers=not position.rows, also=asked)
    engine.ready()
    choices = game.playable(position.candidates) if position.left == 1 else game.choices(position)
    values = leaders(engine, position, choices, top)
    for guess in np.setdiff1d(asked, [value.guess for value in values]):
        values += leaders(engine, position, np.array([guess]), 1)
    values.sort(key=lambda value: (value.worst > position.left, value.total, value.worst))
    weight = game.weight(position.candidates)
    return [
        Choice(
            game.guesses[guess],
            *game.figures(position, total),
            worst,
            always_wins=worst <= position.left,
            is_candidate=guess in position.candidates,
            is_tried=guess in asked,
            chance=game.weight(np.intersect1d(position.candidates, [guess])) / weight,
            is_weighted=game.weights is not None,
        )
        for guess, total, worst in values
    ]


def leaders(engine: Engine, position: Position, guesses: Indices, top: int) -> list[Value]:
    """The best of the guesses that always win or, if none does, the best with no limit."""
    for judged in position, unlimited(position):
        if values := Contest(engine, judged, guesses, top).run():
            return values
    raise NoTreeError(f"Some answers would take over {MAX_DEPTH} guesses.", proved=True)


def unlimited(position: Position) -> Position:
    """The position in a game that is played to the end, however long that takes."""
    return replace(position, left=MAX_DEPTH)
