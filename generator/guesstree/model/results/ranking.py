"""What a ranking and a comparison are asked for, and the rows that they give."""

from dataclasses import dataclass, field
from typing import Literal

from guesstree.model.limits import GAME_GUESSES
from guesstree.model.settings import StrategyName
from guesstree.model.words import Words

Measure = Literal["information", "two-step", "optimal"]

ComparedStrategy = Literal[StrategyName, "sampled"]
"""`sampled` is short for entropy with `--pool candidates --sample 25`."""

QUICK_STRATEGIES: tuple[ComparedStrategy, ...] = ("entropy", "balance", "sampled", "random")


@dataclass(frozen=True)
class Basis:
    """What a result's figures hold for: all that a reader needs in order to cite them."""

    answers: str = "custom"
    """The name of the bundled list or of the file, if there is one."""
    answer_count: int = 0
    mode: str = "normal"
    max_guesses: int = GAME_GUESSES
    weights: Literal["equal", "history", "custom", "mixed"] = "equal"
    history_day: str | None = None
    """The last day that the past answers behind the weights reach, if it is known."""
    terms: str = ""
    """Any other options that change the figures: `pool candidates; after PARSE`."""
    version: str = ""
    caveat: str = ""
    """A warning, if the rows are not all measured alike."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What the rows of a ranking and of a comparison can both tell of a tree's games."""

    weighted_average: float | None = None
    """The average with each answer counted by its weight."""
    shares: tuple[float, ...] = ()
    """The share of games that take 1, 2, 3 ... guesses, with each answer counted by its weight."""
    lost: Words | None = None
    """The answers that take more guesses than the limit."""
    protect: str | None = None
    """For a `--daily` tree, the name of the words that it was built to win."""
    protects_more: bool = False
    """Whether that is more than was asked for, as with the default tree. It costs some guesses."""
    basis: Basis = field(default=Basis(), repr=False, compare=False)


@dataclass(frozen=True)
class RankedOpener(Outcome):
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
    worst: int | None = None
    over_limit: int | None = None
    histogram: tuple[int, ...] = ()
    """These three are as in a `Comparison`, and are filled with `--daily`."""


@dataclass(frozen=True)
class Comparison(Outcome):
    """How the answers fare with one opener and one strategy.

    The figures are None where the strategy is `optimal` and no tree fits the limit.
    """

    opener: str
    strategy: ComparedStrategy | Literal["daily"]
    sample: int | None = None
    total: int | None = None
    average: float | None = None
    worst: int | None = None
    over_limit: int | None = None
    """The number of games that take more guesses than the limit."""
    histogram: tuple[int, ...] = ()
    """How many answers are solved in 1, 2, 3 ... guesses."""
