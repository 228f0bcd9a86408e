"""The exact search, as the writer of a certificate consults it."""

from dataclasses import replace
from math import inf

import numpy as np

from guesstree import checker
from guesstree.model.spec import Spec
from guesstree.solver.crew import Crew
from guesstree.solver.game import NONE, Game, Position
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.proving.prover import Oracle, Rows
from guesstree.solver.total.engine import Engine
from guesstree.solver.total.kernels.cost import NEVER


def oracle_for(spec: Spec, crew: Crew, numbered: checker.Game) -> Oracle:
    """Totals for the positions of `numbered`, which is the same game as the checker has it."""
    game = Game(
        replace(spec, settings=replace(spec.settings, strategy="optimal"), own_policy=spec.policy)
    )
    indices = game.scorer.indices(numbered.words)
    is_guarded = spec.objective.protects_others
    engine = (LossEngine(game, crew) if is_guarded else Engine(game, game.start(), crew)).ready()

    def total(at: checker.Position, rows: Rows, cutoff: int) -> float:
        words = np.array(at.words)
        is_answer = words < numbered.answers
        candidates, others = indices[words[is_answer]], indices[words[~is_answer]]
        found = engine.total(Position(candidates, others, NONE, at.left, rows), cutoff)
        return inf if found >= NEVER else found

    return total
