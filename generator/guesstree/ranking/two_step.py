"""The information that an opener and the best second guesses give together.

The spread of some groups is the sum of n log2 n over their sizes. Two guesses that leave the
answers in groups of spread S have given log2 N - S / N bits, so the spread serves as the cost.
"""

import math

import numpy as np
from numpy.typing import NDArray

from guesstree.errors import InputError
from guesstree.limits import MAX_SEARCH_CELLS
from guesstree.ranking.job import SPREAD_UNIT
from guesstree.rules import Row, score
from guesstree.solver.exact.kernels.jit import entry
from guesstree.solver.game import Game
from guesstree.solver.matrix import Codes, Indices

REMEMBERED_GROUPS = 2**18


class TwoStep:
    """The Judge for `two-step`."""

    def __init__(self, game: Game) -> None:
        if len(game.answers) * len(game.guesses) > MAX_SEARCH_CELLS:
            raise InputError(
                f"{len(game.answers):,} answers by {len(game.guesses):,} guesses is past the "
                f"two-step ranking's limit of {MAX_SEARCH_CELLS:,} pairs."
            )
        self._game = game
        self._choices = game.choices(game.start())
        self._cells = game.scorer.codes(game.answer_indices)
        self._steps = np.diff(_spreads(len(game.answers)))
        self._known: dict[bytes, tuple[int, bool]] = {}
        """For groups that earlier openers left, a spread, and whether it is more than a bound."""

    def cost(self, opener: int, cutoff: int) -> int:
        spread = 0
        for group in self._groups(opener):
            spread += self._spread(opener, group, cutoff - spread)
            if spread >= cutoff:
                break
        return spread

    def stop(self) -> None:
        """No opener takes long."""

    def _groups(self, opener: int) -> list[Indices]:
        """Rows of answers that share a code, largest group first. A guess parts any pair."""
        codes = self._cells[:, opener]
        rows = np.argsort(codes, kind="stable")
        _, starts, sizes = np.unique(codes[rows], return_index=True, return_counts=True)
        spans = sorted(zip(sizes.tolist(), starts.tolist(), strict=True), reverse=True)
        return [rows[start : start + size] for size, start in spans if size > 2]

    def _spread(self, opener: int, group: Indices, cutoff: int) -> int:
        """The least spread of any second guess, or a bound that is not under the cut-off."""
        key = group.astype(np.uint32).tobytes()
        spread, is_exact = self._known.get(key, (0, False))
        if is_exact or spread >= cutoff:
            return spread
        tally = np.zeros(self._game.scorer.win + 1, np.int64)
        guesses = self._second_guesses(opener, group)
        spread = _least_spread(self._cells, group, guesses, self._steps, tally, cutoff)
        if not self._game.rules.hard:  # where the guesses open to a group depend on the opener
            if len(self._known) >= REMEMBERED_GROUPS:
                self._known.clear()
            self._known[key] = spread, spread < cutoff
        return spread

    def _second_guesses(self, opener: int, group: Indices) -> Indices:
        """The candidates, which often end the scan at once, and then all choices."""
        game, word = self._game, self._game.guesses[opener]
        candidates = game.answer_indices[group]
        choices = candidates if game.pool == "candidates" else self._choices
        if game.rules.hard:
            choices = game.scorer.legal(choices, Row(word, score(word, game.answers[group[0]])))
        return np.concatenate([candidates, choices])


def _spreads(largest: int) -> NDArray[np.int64]:
    """n log2 n for each size. Only primes' logarithms are rounded, so equal spreads tie exactly."""
    logs = np.zeros(largest + 1, np.int64)
    for prime in range(2, largest + 1):
        power = prime if logs[prime] == 0 else largest + 1
        while power <= largest:
            logs[power::power] += round(math.log2(prime) * SPREAD_UNIT)
            power *= prime
    return np.arange(largest + 1) * logs


@entry
def _least_spread(
    cells: Codes,
    rows: Indices,
    guesses: Indices,
    steps: NDArray[np.int64],
    tally: NDArray[np.int64],
    best: int,
) -> int:
    """The least spread of any guess, or `best`. A guess is dropped as soon as it reaches that.

    Each guess counts from a new `zero` in the tally, which therefore never has to be cleared.
    """
    zero = 0
    for guess in guesses:
        spread = 0
        for row in rows:
            code = cells[np.uint64(row), np.uint64(guess)]
            reached = max(tally[code], zero)
            tally[code] = reached + 1
            spread += steps[np.uint64(reached - zero)]
            if spread >= best:
                break
        best = min(best, spread)
        if best == 0:
            break
        zero += len(rows)
    return best
