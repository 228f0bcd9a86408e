"""Every game that a pocket card allows: each answer, with each pick at each step."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from guesstree.model.results.pocket import Pocket
from guesstree.model.results.problems import Rows
from guesstree.model.rules import Row
from guesstree.model.words import Words
from guesstree.verifier.referee import true_code

MAX_PAIRS = 5_000_000
"""Of a pick and an answer, over all the different groups of answers that a player can meet."""


class TooManyGames(Exception):
    """The limit on pairs is passed."""


class Outcome(NamedTuple):
    """What is still to be played in a position."""

    total: float
    """The guesses expected with random picks, summed over the answers that fit."""
    longest: dict[str, int]
    """For each answer that fits, the most guesses that any picks can take."""


class Games:
    """Plays one card. `met` gathers the exceptions that some game reaches."""

    def __init__(self, card: Pocket) -> None:
        self.card = card
        self.met: set[Rows] = set()
        self._above = {rows[:depth] for rows in card.exceptions for depth in range(len(rows) + 1)}
        self._known: dict[tuple[Rows | None, Words], Outcome] = {}
        self._code = lru_cache(2**19)(true_code)
        self._pairs = 0

    def outcome(self, rows: Rows, answers: Words) -> Outcome:
        """For the position after `rows`, which these answers fit."""
        # Past the opening and with no exception ahead, only the answers matter.
        is_bound = len(rows) < len(self.card.opening) or rows in self._above
        key = (rows if is_bound else None, answers)
        if key in self._known:
            return self._known[key]
        choices = self._choices(rows, answers)
        self._count(len(choices) * len(answers))
        later, longest = 0.0, dict.fromkeys(answers, 1)
        for guess in choices:
            for row, part in self._branches(guess, answers):
                below = self.outcome((*rows, row), part)
                later += below.total
                for answer, guesses in below.longest.items():
                    longest[answer] = max(longest[answer], 1 + guesses)
        self._known[key] = Outcome(len(answers) + later / len(choices), longest)
        return self._known[key]

    def longest_game(self, answer: str) -> Rows:
        """The rows before the win, when every pick is the worst for this answer."""
        rows: Rows = ()
        answers = self.card.answers
        while options := [
            (self.outcome((*rows, row), part).longest[answer], row, part)
            for guess in self._choices(rows, answers)
            for row, part in self._branches(guess, answers)
            if answer in part
        ]:
            _, row, answers = max(options, key=lambda option: option[0])
            rows = (*rows, row)
        return rows

    def first_loss(self, rows: Rows, answers: Words) -> tuple[Rows, str] | None:
        """The rows and the answer of some lost game. This stops at the first, so it is quick."""
        if len(rows) == self.card.rules.max_guesses:
            return rows, answers[0]
        for guess in self._choices(rows, answers):
            self._count(len(answers))
            for row, part in sorted(self._branches(guess, answers), key=lambda it: -len(it[1])):
                if loss := self.first_loss((*rows, row), part):
                    return loss
        return None

    def positions(self) -> list[Words]:
        """The groups of answers that the opening leaves, and each that it hits."""
        groups: dict[tuple[str, ...], list[str]] = {}
        for answer in self.card.answers:
            codes = tuple(self._code(word, answer) for word in self.card.opening)
            groups.setdefault(codes, []).append(answer)
        return [tuple(group) for group in groups.values()]

    def _count(self, pairs: int) -> None:
        self._pairs += pairs
        if self._pairs > MAX_PAIRS:
            raise TooManyGames

    def _choices(self, rows: Rows, answers: Words) -> Words:
        """The words that the card lets the player play."""
        if len(rows) < len(self.card.opening):
            return (self.card.opening[len(rows)],)
        if rows in self.card.exceptions:
            self.met.add(rows)
            return (self.card.exceptions[rows],)
        return answers

    def _branches(self, guess: str, answers: Words) -> Iterator[tuple[Row, Words]]:
        """Each row that the guess can make without winning, with the answers that fit it."""
        parts: dict[str, list[str]] = {}
        for answer in answers:
            if answer != guess:
                parts.setdefault(self._code(guess, answer), []).append(answer)
        return ((Row(guess, code), tuple(part)) for code, part in parts.items())
