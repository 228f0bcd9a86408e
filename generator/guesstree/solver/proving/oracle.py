"""The kernels, as the writer of a certificate consults them."""

from dataclasses import replace
from functools import cache
from math import inf

import numpy as np

from guesstree import checker
from guesstree.model.rules import Row
from guesstree.model.spec import Spec
from guesstree.solver.crew import Crew
from guesstree.solver.game import NONE, Game, Position
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.total.engine import Engine
from guesstree.solver.total.kernels.blockers import HINTS, SIZE, WORDS
from guesstree.solver.total.kernels.cost import NEVER

Rows = tuple[Row, ...]


class Oracle:
    """Answers for the positions of `numbered`, which is the same game as the checker has it.

    No guess may be fixed in a position that it is asked about.
    """

    def __init__(self, spec: Spec, crew: Crew, numbered: checker.Game) -> None:
        settings = replace(spec.settings, strategy="optimal")
        game = Game(replace(spec, settings=settings, own_policy=spec.policy))
        self._game, self._numbered = game, numbered
        self._indices = game.scorer.indices(numbered.words)
        is_guarded = spec.objective.protects_others
        engine = LossEngine(game, crew) if is_guarded else Engine(game, game.start(), crew)
        self.engine = engine.ready()

    def total(self, at: checker.Position, rows: Rows, cutoff: int) -> float:
        """The smallest total if it is under the cut-off, or else a bound that is not."""
        found = self.engine.total(self._position(at, rows), cutoff)
        return inf if found >= NEVER else found

    def cause(self, at: checker.Position) -> checker.Position | None:
        """None if the position can be finished. Otherwise a part of it that cannot, or itself."""
        question = self.engine.question(self._position(at, ()))
        facts = _facts_by_bit(self._word(question.words[0]))
        hints = sum(1 << bit for bit, fact in enumerate(facts) if fact in at.hints)
        if not self.engine.is_lost(question._replace(hints=hints)):
            return None
        record = question.found.tolist()
        if not (words := [self._word(row) for row in record[WORDS : WORDS + record[SIZE]]]):
            return at
        needed = (f for bit, f in enumerate(_facts_by_bit(words[0])) if record[HINTS] >> bit & 1)
        rows = sorted(self._numbered.row[word] for word in words)
        return at._replace(words=tuple(rows), hints=frozenset(needed))

    def _position(self, at: checker.Position, rows: Rows) -> Position:
        words = np.array(at.words)
        is_answer = words < self._numbered.answers
        candidates, others = self._indices[words[is_answer]], self._indices[words[~is_answer]]
        return Position(candidates, others, NONE, at.left, rows)

    def _word(self, row: int) -> str:
        return self._game.guesses[int(self.engine.guesses[row])]


@cache
def _facts_by_bit(word: str) -> list[str]:
    """The checker's name for each bit of the kernels' hints on this first word."""
    places = [f"{letter}@{place}" for place, letter in enumerate(word, 1)]
    return places + [f"{letter}*{word[:n].count(letter)}" for n, letter in enumerate(word, 1)]
