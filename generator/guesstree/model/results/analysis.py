"""The best guesses at a position, and the review of a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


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
    chance: float
    """How likely it is to be the answer, from 0 to 1."""
    is_weighted: bool = False


@dataclass(frozen=True)
class ReviewedRow:
    """One guess of a game, judged on what the player could know before it."""

    guess: str
    code: str
    candidates: int
    """The words that it is judged on: the answers that fitted, or else the accepted words."""
    are_answers: bool
    """False once no answer fitted."""
    best: str | None
    """The best word, which is the guess if that is as good or the tree's. None for the opener."""
    is_from_tree: bool
    """Whether the tree gives this guess here. Its figures are then those of following the tree."""
    average: float
    """The guesses from this one on, with the best play after it."""
    given_away: float
    """How far `average` is above the best word's. It is never below 0."""
    luck: float
    """`average` less 1, less the average of the best word after these colours."""
    could_always_win: bool
    """Whether a win within the limit was certain with the best word."""
    always_wins: bool
    """Whether it was with this guess. If not, `average` counts games played past the limit."""


@dataclass(frozen=True)
class Review:
    """The guesses taken equal `par`, plus all that was given away, less all luck.

    A game that was not won counts `to_go` more guesses.
    """

    answer: str
    par: float
    """The average of the player's opener."""
    rows: tuple[ReviewedRow, ...]
    won: bool
    """Whether the answer was played within the limit."""
    to_go: float
    """The best word's average after the last row; 0 if the answer was played."""
    is_listed: bool
    """Whether the answer is on the list."""
    max_guesses: int
    is_weighted: bool
    """Whether some answers count as likelier than others."""


def with_luck(rows: Sequence[ReviewedRow], to_go: float) -> tuple[ReviewedRow, ...]:
    """The rows with their luck: what a guess was expected to leave, less what it did leave."""
    left = [*(row.average - row.given_away for row in rows[1:]), to_go]
    pairs = zip(rows, left, strict=True)
    return tuple(replace(row, luck=row.average - 1 - after) for row, after in pairs)
