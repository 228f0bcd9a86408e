"""The state of a game in progress."""

from dataclasses import dataclass
from typing import Literal

from guesstree.model.words import Words


@dataclass(frozen=True)
class Step:
    """One row, and how far it narrowed the search.

    The bits are over the candidates while any remain after the row, and otherwise over all the
    accepted words that fitted before it.
    """

    guess: str
    code: str
    candidate_count: int
    other_count: int
    bits: float | None
    """The information gained; None if no word fits after the row."""
    expected_bits: float


@dataclass(frozen=True)
class Slip:
    """A change of one tile after which answers fit every row. `row` and `tile` count from 0."""

    row: int
    tile: int
    code: str
    """The row's code with the tile changed."""
    candidates: Words


@dataclass(frozen=True)
class Advice:
    """The state of a game. Only `solved` says that the word is known: a guess is a suggestion."""

    candidates: Words
    """The answers that fit every row, the likeliest first if the tree has weights."""
    others: Words
    """The other accepted words that fit every row."""
    steps: tuple[Step, ...]
    guesses_left: int
    """What the limit still allows; 0 once it is reached or passed."""
    solved: bool = False
    guess: str | None = None
    """The word to play; None if the game is solved or no word fits."""
    source: Literal["tree", "computed"] | None = None
    """A computed guess is searched for at the time. The tree's promise does not cover it."""
    average: float | None = None
    """The further guesses that the tree takes, over the candidates or else over the others.

    If the tree has weights, each candidate counts by its weight.
    """
    worst: int | None = None
    """The most further guesses. Like `average`, None unless the tree reaches all those words."""
    late: Words = ()
    """The words that fit and that the tree solves only after the limit."""
    slips: tuple[Slip, ...] = ()
    """When no answer fits, the tiles that may have been entered wrongly, likeliest first."""
    passed_over: bool = False
    """Whether the computed guess was chosen so as to keep clear of an avoided word."""
    illegal: tuple[int, ...] = ()
    """The rows whose word the mode does not allow, counted from 0."""
    mode: str = "normal"
    """The name of the mode that the rows and the guess were held to."""
    always_wins: bool | None = None
    """Whether following the advice finds every candidate in time, or else every other word.

    None if that is not known.
    """
