"""What the verifier says of a tree."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from guesstree.model.results.problems import Problem
from guesstree.model.rules import Rules
from guesstree.model.settings import Search
from guesstree.model.tree import Statistics
from guesstree.model.words import Words


@dataclass(frozen=True)
class Report:
    """The verdict on a tree. Every figure comes from the verifier's own replay."""

    problems: tuple[Problem, ...]
    answers: Words = field(repr=False)
    guesses: Words = field(repr=False)
    rules: Rules
    statistics: Statistics = field(repr=False)
    """How the answers fare."""
    other_statistics: Statistics = field(repr=False)
    """How the accepted words that are not answers fare."""
    obeys_hard_mode: bool
    """Whether hard mode allows every guess, whatever the rules ask."""
    search: Search = field(repr=False)
    """The tree's own claims, which a replay cannot confirm."""
    avoided: frozenset[str] = field(default=frozenset(), repr=False)
    """The words that the tree avoids, which a report for people masks."""
    weights: Mapping[str, float] | None = field(default=None, repr=False)
    """The tree's weights, if it is checked on the answers that they are for."""
    on: str | None = None
    """The day that those weights are for, if they come from past answers."""
    protect: str | Words = field(default="answers", repr=False)
    """The words that the tree was built to win besides the answers."""
    history_day: str | None = None
    """The last day that the past answers behind the weights reach."""

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def total(self) -> int:
        return self.statistics.total

    @property
    def worst(self) -> int:
        return self.statistics.worst
