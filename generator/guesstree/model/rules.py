"""The game's rules: the code that a guess gets, and the mode and limit.

A code has one letter for each tile: B for grey, Y for yellow, G for green.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.mode import HARD, NORMAL, ULTRA_HARD, Mode

MANY_WORDS = 40
"""From so many words, it pays to look for those that must get the same code."""


@dataclass(frozen=True)
class Rules:
    """The variant of the game that a tree is made for."""

    hard: bool = False
    max_guesses: int = 6
    fold: str = ""
    """The letters that count as one, as `--fold` names them."""
    ultra_hard: bool = False
    """It makes `hard` true as well, since such a game keeps hard mode's rule."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "hard", self.hard or self.ultra_hard)
        if not 1 <= self.max_guesses <= MAX_DEPTH:
            raise InputError(
                f"The guess limit must be from 1 to {MAX_DEPTH}, not {self.max_guesses}."
            )

    @property
    def mode(self) -> Mode:
        return ULTRA_HARD if self.ultra_hard else HARD if self.hard else NORMAL


class Row(NamedTuple):
    """One line of the board."""

    guess: str
    code: str


def score(guess: str, answer: str) -> str:
    """The code that `guess` gets. Greens take their letters first, then yellows from the left."""
    if guess == answer:
        return "G" * len(guess)
    if len(guess) != len(answer):
        raise ValueError("The guess and the answer differ in length.")
    code = ""
    for place, letter in enumerate(guess):
        if letter not in answer:
            code += "B"
        elif letter == answer[place]:
            code += "G"
        elif guess.count(letter) == 1:
            code += "Y"
        else:
            later_greens = sum(guess[at] == letter == answer[at] for at in range(place, len(guess)))
            taken = guess.count(letter, 0, place) + later_greens
            code += "Y" if taken < answer.count(letter) else "B"
    return code


def is_win(code: str) -> bool:
    """Whether every tile is green."""
    return not code.strip("G")


def tile_order(code: str) -> str:
    """Codes sort tile by tile: grey, yellow, green."""
    return code.replace("Y", "C")


def split(guess: str, words: Iterable[str]) -> dict[str, list[str]]:
    """The words, grouped by the code that `guess` would get from each."""
    listed = list(words)
    groups: dict[str, list[str]] = {}
    if len(listed) < MANY_WORDS:
        for word in listed:
            groups.setdefault(score(guess, word), []).append(word)
        return groups
    # Words that differ only in letters that the guess lacks get one code, which is found once.
    text = "\n".join(listed)
    blanks = dict.fromkeys(map(ord, set(text).difference(guess, "\n")), " ")
    outlines = text.translate(blanks).split("\n")
    codes = {outline: score(guess, outline) for outline in set(outlines)}
    for word, outline in zip(listed, outlines, strict=True):
        groups.setdefault(codes[outline], []).append(word)
    return groups


def fitting(words: Iterable[str], rows: Iterable[Row]) -> list[str]:
    """The words that would have given every one of these rows."""
    left = list(words)
    for row in rows:  # most words fall to a test of their letters, far cheaper than scoring
        shown = {letter for letter, tile in zip(*row, strict=True) if tile != "B"}
        absent = set(row[0]) - shown
        left = [word for word in left if absent.isdisjoint(word) and shown.issubset(word)]
        left = [word for word in left if score(row[0], word) == row[1]]
    return left
