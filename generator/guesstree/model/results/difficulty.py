"""How hard an answer is, over many trees."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from guesstree.model.results.ranking import Basis

Group = Literal["unused", "extra", "used", "awkward"]
"""By a history: an unused `classic` answer, any other unused answer, or a used one."""


@dataclass(frozen=True)
class Difficulty:
    """One answer's games, one for each tree. A lost game counts at its full length."""

    word: str
    average: float
    worst: int
    lost_by: int
    """The number of trees that take more guesses than their limit."""
    trees: int
    histogram: tuple[int, ...]
    """How many trees take 1, 2, 3 ... guesses."""
    group: Group | None = None
    """None unless the trees share a history. They aim at the groups in the order of `Group`."""
    is_avoided: bool = False
    group_averages: Mapping[Group, float] = field(default_factory=dict, repr=False, compare=False)
    """The average of all the answers in each group."""
    basis: Basis = field(default=Basis(), repr=False, compare=False)
