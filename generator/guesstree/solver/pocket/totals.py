"""The guesses that a card takes with random picks, and the exceptions that take the fewest."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from guesstree.model.errors import InputError
from guesstree.model.results.pocket import TOO_MANY_GAMES
from guesstree.solver.matrix import Indices
from guesstree.solver.pocket.board import Group, groups_of
from guesstree.solver.pocket.mending import Mender

PATIENCE = 400_000_000
"""The steps that the total of one opening may take."""
WEIGHED = 200
"""The most mends of one trap whose totals are compared."""
DIGITS = 9
"""Totals are sums of fractions. Those that agree so far are equal."""


class Totals:
    """A total is the expected number of guesses, summed over a group's answers."""

    def __init__(self, mender: Mender, preference: Indices) -> None:
        """Of two guesses that are equally good, the one with the lower `preference` is played."""
        self.board, self.mender, self.preference = mender.board, mender, preference
        self._free: dict[Group, float] = {}
        self._mended: dict[tuple[Group, int], tuple[float, int]] = {}
        self._deadline = 0

    def of(self, opening: Sequence[int], left: int) -> float:
        """For an opening whose traps can all be mended."""
        self._deadline = self.board.steps + PATIENCE
        return round(self._after(self.board.answers, opening, left), DIGITS)

    def exceptions(
        self, played: Sequence[int], left: int, group: Group | None = None
    ) -> Iterator[tuple[tuple[int, ...], Group, int]]:
        """The guesses before each exception, its answers, and its word."""
        board = self.board
        for trap in groups_of(board.traps(played if group is None else played[-1:], left, group)):
            _, guess = self._mend(trap, left)
            yield tuple(played), trap, guess
            yield from self.exceptions((*played, guess), left - 1, trap)

    def _after(self, group: Group, guesses: Sequence[int], left: int) -> float:
        """The total with these guesses first, and `left` more after them."""
        traps = set(groups_of(self.board.traps(guesses, left, group)))
        total, groups = 0.0, [group]
        for guess in guesses:
            total += sum(map(len, groups))
            groups = [part for whole in groups for part in self.board.split(whole, guess)]
        return total + sum(
            self._mend(part, left)[0] if part in traps else self._picking(part) for part in groups
        )

    def _picking(self, group: Group) -> float:
        """The total of a safe group, in which every pick is free."""
        if len(group) <= 2:
            return 2 * len(group) - 1
        if (total := self._free.get(group)) is None:
            if self.board.steps > self._deadline:
                raise InputError(TOO_MANY_GAMES)
            parts = (part for pick in group for part in self.board.split(group, pick))
            total = self._free[group] = len(group) + sum(map(self._picking, parts)) / len(group)
        return total

    def _mend(self, trap: Group, left: int) -> tuple[float, int]:
        """The least total of a trap among its cheapest mends, and the guess that has it."""
        if (trap, left) not in self._mended:
            guesses = self.mender.mend(trap, left).guesses
            codes = np.sort(self.board.by_answer[list(trap)][:, guesses], axis=0)
            self.board.charge(codes.size)
            parts = 1 + (codes[1:] != codes[:-1]).sum(axis=0)
            floors = 3 * len(trap) - parts - (codes[-1] == self.board.win)
            best = (inf, 0, 0)
            for at in np.lexsort((self.preference[guesses], floors))[:WEIGHED].tolist():
                guess = int(guesses[at])
                if (floors[at], self.preference[guess]) > best[:2]:
                    break
                total = round(self._after(trap, [guess], left - 1), DIGITS)
                best = min(best, (total, self.preference[guess], guess))
            self._mended[trap, left] = best[0], best[2]
        return self._mended[trap, left]
