"""A game as the solver sees it: positions, the guesses open in each, and where a guess leads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from guesstree.model.rules import Row, split
from guesstree.model.spec import Spec
from guesstree.model.tree import Node
from guesstree.solver.matrix import Indices, Mask, Scorer
from guesstree.solver.weights import Weights

NONE: Indices = np.empty(0, np.intp)


@dataclass(frozen=True)
class Position:
    """What is known after some rows."""

    candidates: Indices
    others: Indices
    """The accepted words that fit but are not answers, where the work in hand follows them."""
    legal: Indices
    left: int
    """The guesses that the limit still allows; 0 or less once it is passed."""
    rows: tuple[Row, ...] = ()
    fixed: tuple[int, ...] = ()
    """The guesses that must be played next, all of them legal."""

    @property
    def words(self) -> Indices:
        """The candidates, then the others."""
        return (
            np.concatenate([self.candidates, self.others]) if len(self.others) else self.candidates
        )


class Losses(NamedTuple):
    """The weight of some answers, in units, and a number of other words."""

    answers: int
    others: int


NO_LOSS = Losses(0, 0)


class Game:
    """A Spec in numbers: a word is its index among the guesses."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self.guesses, self.limit = spec, spec.guesses, spec.rules.max_guesses
        self.mode, self.objective, self.policy = spec.mode, spec.objective, spec.policy
        self.scorer = Scorer(spec.guesses)
        self.answers = self.scorer.indices(spec.answers)
        self.others = np.delete(np.arange(len(self.guesses)), self.answers)
        self.protected = self.scorer.indices(
            self.objective.protected(self.scorer.words(self.others))
        )
        """The others that must be won."""
        self.pooled = self.among(self.policy.pooled(spec.answers, spec.guesses))
        self.avoided, self.barred = self.among(self.policy.avoided), self.among(self.policy.barred)
        self._is_usual = self.pooled & ~self.barred
        self._usual = np.flatnonzero(self._is_usual)
        self.weights: Weights | None = None
        """None if all answers weigh the same."""
        self.units = np.ones(len(self.guesses), np.int64)
        if spec.weights and self.objective.has_unequal_weights:
            self.weights = Weights([spec.weights[word] for word in spec.answers])
            self.units[self.answers] = self.weights.units

    def start(self, others: Indices = NONE) -> Position:
        """The position that the question is about, with those of the `others` that fit."""
        fixed = tuple(self.scorer.index[word] for word in self.spec.fixed)
        return replace(self.after(self.spec.rows, others), fixed=fixed)

    def after(self, rows: Sequence[Row], others: Indices = NONE) -> Position:
        """The position after these rows, counted from the first."""
        scorer = self.scorer
        return Position(
            scorer.fitting(self.answers, rows),
            scorer.fitting(others, rows),
            scorer.legal(np.arange(len(self.guesses)), self.mode, rows),
            self.limit - len(rows),
            tuple(rows),
        )

    def choices(self, position: Position) -> Indices:
        """The guesses that the mode and the policy allow, in order.

        The policy looks at the words that the position follows. Past the last answer, the
        avoided words are always barred, since no published total depends on them there.
        """
        legal, own, shunned = position.legal, position.candidates, self.barred
        if not len(own):
            own, shunned = position.others, self.avoided
            usual = legal[~shunned[legal]]
        elif self.policy.only_candidates:
            usual = own[~shunned[own]]
        else:
            usual = self._usual if len(legal) == len(self.guesses) else legal[self._is_usual[legal]]
        if not shunned[position.words].all():
            return usual
        others = NONE if self.policy.only_candidates else position.others
        return np.union1d(usual, np.concatenate([own, others[self.pooled[others]]]))

    def weight(self, words: Indices) -> int:
        return int(self.units[words].sum())

    def total(self, position: Position, node: Node) -> int:
        """The total of a subtree, in the units of the weights."""
        lengths = node.statistics(self.scorer.words(position.candidates)).lengths
        return int(self.units[self.scorer.indices(lengths)] @ np.array([*lengths.values()], int))

    def lost_by(self, position: Position, node: Node) -> Losses:
        """The position's words that a subtree solves too late."""
        groups = map(self.scorer.words, (position.candidates, position.others))
        answers, others = (node.statistics(words).lost(position.left) for words in groups)
        return Losses(self.weight(self.scorer.indices(answers)), len(others))

    def figures(self, position: Position, total: int) -> tuple[float, float]:
        """A total in units as a total on the scale of the weights, and as an average."""
        weight = self.weight(position.candidates)
        if self.weights is None:
            return total, total / weight
        value, mass = self.weights.value(total), self.weights.value(weight)
        return value, value / mass if mass else total / weight

    def playable(self, words: Indices) -> Indices:
        """Those that are not barred, or all of them if all are."""
        free = words[~self.barred[words]]
        return free if len(free) else words

    def branches(self, position: Position, guess: int) -> dict[str, Position]:
        """The position after each code that `guess` can get, all green apart, in code order."""
        scorer, word = self.scorer, self.guesses[guess]
        candidates = split(word, scorer.words(position.candidates))
        others = split(word, scorer.words(position.others)) if len(position.others) else {}
        branches = {}
        for code in sorted({*candidates, *others} - {"G" * scorer.length}):
            legal = scorer.legal(position.legal, self.mode, [Row(word, code)])
            branches[code] = Position(
                scorer.indices(candidates.get(code, ())),
                scorer.indices(others[code]) if code in others else NONE,
                legal,
                position.left - 1,
                (*position.rows, Row(word, code)),
                tuple(later for later in position.fixed[1:] if later in legal),
            )
        return branches

    def past_fixed(self, position: Position) -> tuple[int, list[Position]]:
        """The guesses that the candidates spend on fixed words, and the positions that follow."""
        if not position.fixed or position.left < 1:
            return 0, [position]
        below = [self.past_fixed(at) for at in self.branches(position, position.fixed[0]).values()]
        spent = self.weight(position.candidates) + sum(guesses for guesses, _ in below)
        return spent, [end for _, ends in below for end in ends]

    def among(self, words: Iterable[str]) -> Mask:
        """For each guess, whether it is one of these words."""
        among = np.zeros(len(self.guesses), bool)
        among[self.scorer.indices(word for word in words if word in self.scorer.index)] = True
        return among
