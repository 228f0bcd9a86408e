"""Weights as whole numbers, which keep the search's proofs exact."""

import math
from collections.abc import Sequence
from fractions import Fraction

from guesstree.model.limits import MAX_DEPTH

MOST_UNITS = 2**22
"""The most that all answers may weigh together, so that a kernel's total cannot overflow."""


class Weights:
    """Each word's weight in units. Every word has one at least, so that none is neglected."""

    def __init__(self, weights: Sequence[float]) -> None:
        exact = [Fraction(repr(weight)) for weight in weights]
        scale = math.lcm(*(weight.denominator for weight in exact))
        self._step = Fraction(math.gcd(*(int(weight * scale) for weight in exact)), scale)
        self._grain = MAX_DEPTH * exact.count(Fraction()) + 1
        """The units in a step: more than all the words that weigh nothing can add to a total."""
        self.is_rounded = sum(exact) / self._step * self._grain > MOST_UNITS
        if self.is_rounded:
            self._step, self._grain = sum(exact) / Fraction(MOST_UNITS - len(exact)), 1
        self.units = [round(weight / self._step) * self._grain or 1 for weight in exact]

    def value(self, units: int) -> float:
        """A total or a weight in units, on the scale that the weights were given in."""
        value = units // self._grain * self._step
        return int(value) if value.denominator == 1 and value < 2**53 else float(value)
