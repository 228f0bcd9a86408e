"""How a tree was asked for and what its search proved, as its file records them."""

from dataclasses import dataclass
from typing import Literal

from guesstree.model.words import Words

StrategyName = Literal["entropy", "optimal", "random", "balance"]
Pool = Literal["all", "answers", "candidates"]


@dataclass(frozen=True)
class Settings:
    """How a tree is built. Each field is the `build` option of the same name.

    Code that acts on them asks the `Objective` and the `Policy` that they resolve to.
    """

    strategy: Literal[StrategyName, "search"] = "entropy"
    """`search` is the search for few losses, with its usual width."""
    pool: str | Words = "all"
    """One of `Pool`, the name of a bundled list, or the words."""
    rescue: bool = True
    guarantee: bool = False
    effort: int = 1
    seed: int = 0
    sample: int | None = None
    avoid: str | Words = "offensive"
    """`none`, the name of a bundled list, or the words."""
    opening: tuple[str, ...] = ()
    """The fixed first guesses, where there are two or more."""
    fewest_losses: bool = False
    daily: bool = False
    """Whether a word outside the pool may be played where that saves a loss."""
    on: str | None = None
    """The day that a history was read for, as YYYY-MM-DD. None for the bundled one alone."""
    protect: str | Words | None = None
    """`answers`, `accepted`, another bundled list, or the words. None stands for the default."""
    past: str | Words | None = None
    """For weights from past answers: `used` for the bundled history alone, or all those answers."""
    history_day: str | None = None
    """The last day that those answers reach, if it is known."""


@dataclass(frozen=True)
class Search:
    """What the search established. A replay cannot confirm these claims."""

    optimal: bool = False
    """No tree with this opener, these rules and these settings has a smaller total.

    With weights, read "weighted average" for "total".
    """
    best_opener: bool = False
    """Nor has a tree with any other opener."""
    bound: int | None = None
    """No tree of the kind searched for has a total below this."""
    repaired: int = 0
    """The number of subtrees that the exact search rebuilt to fit the guess limit."""
    lost_bound: int | None = None
    """With `fewest_losses`: no tree with this opening and these settings loses fewer answers."""
    others_lost_bound: int | None = None
    """Nor fewer other words, unless it loses more answers. None if they were not searched for."""
    lost_share_bound: float | None = None
    """With weights: nor do the answers that it loses have a smaller share of the weight."""
