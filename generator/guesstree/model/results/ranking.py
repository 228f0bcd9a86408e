"""What a ranking and a comparison are asked for, and the rows that they give."""

from dataclasses import dataclass
from typing import Literal

from guesstree.model.settings import StrategyName

Measure = Literal["information", "two-step", "optimal"]

ComparedStrategy = Literal[StrategyName, "sampled"]
"""`sampled` is short for entropy with `--pool candidates --sample 25`."""

QUICK_STRATEGIES: tuple[ComparedStrategy, ...] = ("entropy", "balance", "sampled", "random")


@dataclass(frozen=True)
class RankedOpener:
    """One row of a ranking. The figures of the other measures are None."""

    word: str
    bits: float | None = None
    """Expected information: from the opener or, by two-step, from both guesses."""
    first_bits: float | None = None
    second_bits: float | None = None
    total: float | None = None
    """By optimal, the smallest total: a whole number, unless the answers have weights.

    None there means that no tree fits the limit.
    """
    average: float | None = None
    is_avoided: bool = False


@dataclass(frozen=True)
class Comparison:
    """How the answers fare with one opener and one strategy.

    The figures are None where the strategy is `optimal` and no tree fits the limit.
    """

    opener: str
    strategy: ComparedStrategy
    sample: int | None = None
    total: int | None = None
    average: float | None = None
    worst: int | None = None
    over_limit: int | None = None
    """The number of games that take more guesses than the limit."""
    histogram: tuple[int, ...] = ()
    """How many answers are solved in 1, 2, 3 ... guesses."""
    weighted_average: float | None = None
    """The average with each answer counted by its weight, if the answers have weights."""
