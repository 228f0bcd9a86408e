"""Valuing guesses at any position: the best few, and those of a game that was played."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from guesstree.model.errors import NoTreeError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.progress import Progress
from guesstree.model.results.analysis import Choice, ReviewedRow
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game, Position
from guesstree.solver.matrix import Indices
from guesstree.solver.total.contest import Contest, Value
from guesstree.solver.total.engine import Engine
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.state import ANY


def best_guesses(game: Game, crew: Crew, top: int, tried: tuple[str, ...]) -> list[Choice]:
    """The top guesses and the tried ones, best first. Those that always win come first."""
    position, asked = game.start(), np.unique(game.scorer.indices(tried))
    engine = Engine(game, _unlimited(position), crew, many_openers=not position.rows, also=asked)
    engine.ready()
    choices = game.playable(position.candidates) if position.left == 1 else game.choices(position)
    values = _leaders(engine, position, choices, top)
    for guess in np.setdiff1d(asked, [value.guess for value in values]):
        values += _leaders(engine, position, np.array([guess]), 1)
    values.sort(key=lambda value: (value.worst > position.left, value.total, value.worst))
    return [
        Choice(
            game.guesses[guess],
            *game.figures(position, total),
            worst,
            always_wins=worst <= position.left,
            is_candidate=guess in position.candidates,
            is_tried=guess in asked,
        )
        for guess, total, worst in values
    ]


def reviewed_rows(game: Game, crew: Crew) -> tuple[float, list[ReviewedRow], float]:
    """Par, the question's rows with their figures, and the least average after the last."""
    rows = game.spec.rows
    played = game.scorer.indices(row.guess for row in rows)
    positions = [game.after(rows[:count]) for count in range(len(rows) + 1)]
    engine = Engine(game, _unlimited(positions[0]), crew, also=played).ready()

    def least(position: Position, guess: int = ANY) -> int:
        if position.left < 1:
            return int(NEVER)
        status = Progress("Reviewing", len(position.rows), len(rows))
        return crew.run(lambda at: engine.total(at, guess=guess), [position], lambda: status)[0]

    reviewed, averages = [], []
    for row, guess, position in zip(rows, played.tolist(), positions, strict=False):
        total = least(position, guess)
        always_wins = total < NEVER
        judged = position if always_wins else _unlimited(position)
        total = total if always_wins else least(judged, guess)
        best, lowest, could_win = None, total, always_wins
        if position.rows:  # the opener is not judged
            could_win, lowest = least(position) < NEVER, min(least(judged), total)
            best = row.guess
            if lowest < total or could_win > always_wins or position.left == 1:
                best = game.guesses[_best(engine, position, guess)]
        least_average, average = (game.figures(position, value)[1] for value in (lowest, total))
        averages.append((least_average, average))
        size, given_away = len(position.candidates), average - least_average
        reviewed.append(ReviewedRow(*row, size, best, given_away, 0, could_win, always_wins))

    last, to_go = positions[-1], 0.0
    if game.spec.rows[-1].code.strip("G"):
        total = least(last)
        _, to_go = game.figures(last, total if total < NEVER else least(_unlimited(last)))
    lucks = [now[1] - 1 - then[0] for now, then in pairwise([*averages, (to_go, to_go)])]
    lucky = [replace(row, luck=luck) for row, luck in zip(reviewed, lucks, strict=True)]
    return averages[0][1], lucky, to_go


def _best(engine: Engine, position: Position, played: int) -> int:
    """The best word. With the last guess, that is the likeliest one that fits."""
    game = engine.game
    if position.left == 1:
        own = game.playable(position.candidates)
        best = int(own[game.units[own].argmax()])
        is_as_good = played in position.candidates and game.units[played] >= game.units[best]
        return played if is_as_good else best
    return _leaders(engine, position, game.choices(position), 1)[0].guess


def _leaders(engine: Engine, position: Position, guesses: Indices, top: int) -> list[Value]:
    """The best of the guesses that always win or, if none does, the best with no limit."""
    for judged in position, _unlimited(position):
        if leaders := Contest(engine, judged, guesses, top).run():
            return leaders
    raise NoTreeError(f"Some answers would take over {MAX_DEPTH} guesses.", proved=True)


def _unlimited(position: Position) -> Position:
    return replace(position, left=MAX_DEPTH)
