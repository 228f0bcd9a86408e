"""The best guesses at a position, and the review of a game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    """A guess, valued with the best play after it. Its figures count from this guess on."""

    word: str
    total: float
    """The guesses summed over the candidates: a whole number, unless they have weights."""
    average: float
    worst: int
    """The longest game, in the shallowest tree that has this total."""
    always_wins: bool
    """Whether it can solve every candidate in time. If not, its figures ignore the limit."""
    is_candidate: bool
    is_tried: bool
    """Whether the caller asked about this word."""


@dataclass(frozen=True)
class ReviewedRow:
    """One guess of a game. V is the least average from its position, and Q the least with it."""

    guess: str
    code: str
    candidates: int
    """The answers that fitted before the guess."""
    best: str | None
    """The best word, which is the guess if that is as good. None for the opener."""
    given_away: float
    """Q - V, and 0 for the opener."""
    luck: float
    """Q - 1, less the V that the colours left."""
    could_always_win: bool
    """Whether a win within the limit was certain with the best play."""
    always_wins: bool
    """Whether it still was with this guess. If not, V and Q ignore the limit."""


@dataclass(frozen=True)
class Review:
    """The guesses taken equal `par`, plus all that was given away, less all luck.

    A game that was not won counts `to_go` more guesses.
    """

    answer: str
    par: float
    """The least average with the player's opener."""
    rows: tuple[ReviewedRow, ...]
    won: bool
    """Whether the answer was played within the limit."""
    to_go: float
    """The least average from the last position; 0 if the answer was played."""
    is_listed: bool
    """Whether the answer is on the list. If not, the review adds it."""
    max_guesses: int
