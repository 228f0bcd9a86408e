"""The exact least loss of one branch, and a subtree that loses no more."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from guesstree.model.tree import Node
from guesstree.solver.game import NONE, Position
from guesstree.solver.heuristics.information import by_information
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.losses.kernels.neighbours import NEIGHBOUR_CELLS
from guesstree.solver.losses.kernels.search import SURCHARGE
from guesstree.solver.total.engine import Exhausted
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.state import ANY

MOST_PAIRS = 10**6
"""For each unit of effort: a branch with more pairs of an answer and a guess is not attempted."""

LOOKS, RIVALS = 256, 3
"""How many guesses are tested for keeping the least loss, and how many of those that keep it are
compared by their totals."""


class Subtree(NamedTuple):
    total: int
    node: Node


def is_within_reach(engine: LossEngine, branch: Position) -> bool:
    """Whether to attempt a proof. Its bounds do not hold where only candidates may be played."""
    game = engine.game
    pairs = len(branch.candidates) * len(branch.legal)
    return pairs <= MOST_PAIRS * game.spec.settings.effort and not game.policy.only_candidates


class Proof:
    """The searches of one branch's answers. Each call of the kernel may take the `effort`."""

    def __init__(self, engine: LossEngine, effort: int) -> None:
        self._engine, self._game, self._effort = engine, engine.game, effort
        self._neighbours = np.zeros(NEIGHBOUR_CELLS, np.int64)

    def ready(self) -> None:
        """Compile or load the kernels."""
        top = self._engine.top
        one_word = replace(top, candidates=top.candidates[:1], others=NONE)
        self._engine.crew.compile(lambda: self._search(one_word, NEVER))

    def settle(self, branch: Position, bound: int, found: int) -> tuple[int, Node | None]:
        """A better bound on the weight that is lost, and any subtree that loses less than `found`.

        A branch with other words to protect keeps its subtree.
        """
        with suppress(Exhausted):
            loss, guess = self._search(replace(branch, others=NONE), found, least=bound)
            bound = min(loss, found)
            if loss < found and not len(branch.others):
                return bound, self._keeping(branch, loss, guess).node
        return bound, None

    def _search(
        self, position: Position, cutoff: int, guess: int = ANY, least: int = 0
    ) -> tuple[int, int]:
        question = self._engine.question(position, cutoff, guess)
        return self._engine.exact_loss(question, least, self._neighbours, self._effort)

    def _subtree(self, position: Position, most: int) -> Subtree:
        """A subtree with the least loss, which is `most` or less.

        The usual search takes over wherever it loses as little.
        """
        found, least = self._engine.found_loss(position), self._engine.must_lose(position).answers
        if least < found:
            loss, guess = self._search(position, min(found, most + 1), least=least)
            if loss < found:
                return self._keeping(position, loss, guess)
        return self._usual(position)

    def _keeping(self, position: Position, loss: int, keeper: int) -> Subtree:
        """A subtree with this least loss. The `keeper` is one guess that gives it."""
        guesses = dict.fromkeys([*self._guesses(position)[:LOOKS], keeper])
        keepers = (g for g in guesses if self._search(position, loss + 1, g)[0] <= loss)
        subtrees = (self._after(position, guess, loss) for guess in islice(keepers, RIVALS))
        return min(subtrees, key=lambda subtree: subtree.total)

    def _usual(self, position: Position) -> Subtree:
        engine = self._engine
        with suppress(Exhausted):
            if (total := engine.total(position, width=engine.width)) < NEVER:
                return Subtree(total, engine.subtree(position, engine.width))
        if (node := engine.rough(position)) is None:
            raise Exhausted
        return Subtree(self._game.total(position, node), node)

    def _guesses(self, position: Position) -> list[int]:
        """The pool's guesses first, and each kind by information."""
        guesses = self._engine.open_guesses(position)
        ranked = by_information(self._game.scorer, position.candidates, guesses).tolist()
        return sorted(ranked, key=lambda guess: self._is_outside(position, guess))

    def _is_outside(self, position: Position, guess: int) -> bool:
        return not self._game.pooled[guess] and guess not in position.candidates

    def _after(self, position: Position, guess: int, most: int) -> Subtree:
        game = self._game
        below = {c: self._subtree(at, most) for c, at in game.branches(position, guess).items()}
        spent = game.weight(position.candidates) * (
            1 + SURCHARGE * self._is_outside(position, guess)
        )
        node = Node(game.guesses[guess], {code: subtree.node for code, subtree in below.items()})
        return Subtree(spent + sum(subtree.total for subtree in below.values()), node)
