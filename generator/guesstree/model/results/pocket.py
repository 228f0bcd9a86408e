"""A pocket card: a fixed opening, then any answer that fits, except in a few positions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from guesstree.model.policy import Policy
from guesstree.model.results.problems import Problem, Rows
from guesstree.model.rules import Rules, fitting
from guesstree.model.words import Words

TOO_MANY_GAMES = (
    "The opening leaves too many ways to play for all of them to be tried. "
    "Give more opening words, or better ones."
)


@dataclass(frozen=True)
class Pocket:
    """A card, with the game that it is for."""

    opening: tuple[str, ...]
    exceptions: Mapping[Rows, str]
    """The word to play after these rows, counted from the first. The file calls them `rules`."""
    answers: Words = field(repr=False)
    guesses: Words = field(repr=False)
    rules: Rules = field(default_factory=Rules)
    avoid: str | Words = field(default="offensive", repr=False)
    """`none`, the name of a bundled list, or the words."""

    @cached_property
    def avoided(self) -> frozenset[str]:
        """The words that anything written for people masks."""
        return Policy(avoid=self.avoid).avoided

    def candidates(self, rows: Rows) -> list[str]:
        """The answers that fit these rows."""
        return fitting(self.answers, rows)


@dataclass(frozen=True)
class PocketReport:
    """The verdict on a card. Every figure comes from trying each pick that a player may make."""

    card: Pocket = field(repr=False)
    """The card, with the lists and the limit that it was held to."""
    problems: tuple[Problem, ...]
    worst: int
    """The longest game that any answer and any picks lead to."""
    average: float | None
    """The mean length of a game, if each pick is made at random among the answers that fit.

    None for an invalid card with too many games to try. `worst` and `lost` then tell of one only.
    """
    lost: Words
    """The answers that some picks do not reach within the limit."""
    unused: tuple[Rows, ...]
    """The exceptions that no game reaches."""

    @property
    def valid(self) -> bool:
        return not self.problems
