"""The engine for trees that must finish every accepted word."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from guesstree.solver.exact.crew import Crew
from guesstree.solver.exact.engine import Engine, Integers, Question
from guesstree.solver.exact.kernels import guarding
from guesstree.solver.exact.kernels.state import ANY, NEVER, UNLIMITED
from guesstree.solver.families import family_patterns
from guesstree.solver.game import Game, Position


class Extra(NamedTuple):
    """The values behind `families.Guard`."""

    answers: int
    pool: int
    width: int
    relatives: Integers


class GuardEngine(Engine):
    """Totals over the answers, for positions that carry the other accepted words too."""

    def __init__(self, game: Game, crew: Crew) -> None:
        super().__init__(replace(game, pool="all"), game.start(with_others=True), crew)
        words = game.scorer.words(self.guesses[: self.sizes.rows])
        relatives = [
            np.unique(family_patterns(words, place), return_inverse=True)[1]
            for place in range(game.scorer.length)
        ]
        pool = {"all": len(words), "answers": len(game.answers), "candidates": 0}[game.pool]
        self._extra = Extra(len(game.answers), pool, UNLIMITED, np.array(relatives, np.int32))

    def verdict(self, position: Position, width: int, guess: int = ANY) -> int:
        """Whether the position can be finished: YES, UNSURE or NO. The pool is not heeded."""
        return self._reply(self.question(position, 0, guess), width).verdict

    def bound(self, position: Position, width: int) -> int:
        """The optimal total of the answers alone, in a position that can be finished."""
        return self._reply(self.question(position, 1), width).alone

    def _reply(self, question: Question, width: int) -> guarding.Reply:
        extra = self._extra._replace(width=min(width or NEVER, self.sizes.columns))
        reply: guarding.Reply = self._run(guarding.solve, self.sizes, question, extra)
        return reply

    def _answer(self, question: Question, width: int) -> tuple[int, int]:
        return self._reply(question, width)[:2]
