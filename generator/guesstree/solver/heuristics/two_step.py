"""The information that an opener and the best second guesses give together.

The spread of some groups is the sum of n log2 n over their sizes. Two guesses that leave the
answers in groups of spread S have given log2 N - S / N bits, so the spread serves as the cost.

A guess's code is made of parts: the tiles of each of its letters. The code tells no more than the
sum of what its parts tell, and a few hundred parts serve a whole list, so a few additions rule out
most second guesses.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.model.rules import Row, score
from guesstree.solver.game import Game
from guesstree.solver.heuristics.information import SPREAD_UNIT
from guesstree.solver.matrix import Codes, Indices, Scorer
from guesstree.solver.runtime.jit import entry, inlined

REMEMBERED_GROUPS = 2**18


class _Tables(NamedTuple):
    cells: Codes
    """The code of each guess, with a row for each answer."""
    part_cells: Codes
    """The same for each part."""
    parts: Indices
    """For each guess, its parts. Part 0, which has no tiles, fills up the row."""
    spreads: NDArray[np.int64]


class TwoStep:
    """The costs of `two-step`, for any number of threads at once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._choices = game.choices(game.start())
        cells = game.scorer.codes(game.answers)
        self._tables = _Tables(cells, *_parts(game.scorer, cells), _spreads(len(game.answers)))
        ends = game.past_fixed(game.start())[1]
        self._ends = [*(end.rows for end in ends), ()]
        """The rows of each position that the fixed words leave, and a spare for their own wins."""
        self._end_of = np.full(len(game.answers), len(ends))
        for number, end in enumerate(ends):
            self._end_of[game.answers.searchsorted(end.candidates)] = number
        self._offsets = self._end_of * (game.scorer.win + 1)
        won = np.flatnonzero(self._end_of == len(ends))
        self._offsets[won] = (len(ends) + np.arange(len(won))) * (game.scorer.win + 1)
        self._known: dict[bytes, tuple[int, bool]] = {}
        """For groups that earlier openers left, a spread, and whether it is more than a bound."""

    def cost(self, opener: int, cutoff: int) -> int:
        spread = 0
        for group, rows in self._groups(opener):
            spread += self._spread(group, rows, cutoff - spread)
            if spread >= cutoff:
                break
        return spread

    def _groups(self, opener: int) -> Iterator[tuple[Indices, tuple[Row, ...]]]:
        """Rows of answers that share their codes, largest group first. A guess parts any pair.

        Where the mode has hints, each comes with the rows played.
        """
        game, word = self._game, self._game.guesses[opener]
        is_played = np.array([game.mode.allows(word, rows) for rows in self._ends])
        codes = self._tables.cells[:, opener] * is_played[self._end_of] + self._offsets
        order = np.argsort(codes, kind="stable")
        _, starts, sizes = np.unique(codes[order], return_index=True, return_counts=True)
        for size, start in sorted(zip(sizes.tolist(), starts.tolist(), strict=True), reverse=True):
            if size <= 2:
                break
            end, rows = self._end_of[order[start]], tuple[Row, ...]()
            if game.mode.has_hints:
                row = Row(word, score(word, game.spec.answers[order[start]]))
                rows = (*self._ends[end], row) if is_played[end] else self._ends[end]
            yield order[start : start + size], rows

    def _spread(self, group: Indices, rows: tuple[Row, ...], cutoff: int) -> int:
        """The least spread of any second guess, or a bound that is not under the cut-off."""
        key = group.astype(np.uint32).tobytes()
        spread, is_exact = self._known.get(key, (0, False))
        if is_exact or spread >= cutoff:
            return spread
        game = self._game
        tally = np.zeros(game.scorer.win + 2, np.int64)
        own = game.playable(game.answers[group])
        choices = own if game.policy.only_candidates else self._choices
        # The candidates come first, for they often end the scan at once.
        guesses = np.concatenate([own, game.scorer.legal(choices, game.mode, rows)])
        gains = np.empty(self._tables.part_cells.shape[1], np.int64)
        spread = _least_spread(self._tables, group, guesses, tally, gains, cutoff)
        if not rows:  # with hints, the guesses open to a group depend on the opener
            if len(self._known) >= REMEMBERED_GROUPS:
                self._known.clear()
            self._known[key] = spread, spread < cutoff
        return spread


def _parts(scorer: Scorer, cells: Codes) -> tuple[Codes, Indices]:
    """The `part_cells` and the `parts`. A part is a letter with its places in a guess."""
    numbers: dict[tuple[str, tuple[int, ...]], int] = {}
    columns = [np.zeros_like(cells[:, 0])]
    parts = np.zeros((len(scorer.guesses), scorer.length), np.intp)
    for guess, word in enumerate(scorer.guesses):
        for slot, letter in enumerate(set(word)):
            tiles = tuple(3**power for power, held in enumerate(word[::-1]) if held == letter)
            if numbers.setdefault((letter, tiles), len(columns)) == len(columns):
                codes = cells[:, guess]
                columns.append(sum((codes // tile % 3 * tile for tile in tiles), columns[0]))
            parts[guess, slot] = numbers[letter, tiles]
    return np.stack(columns, axis=1), parts


def _spreads(largest: int) -> NDArray[np.int64]:
    """n log2 n for each size. Only primes' logarithms are rounded, so equal spreads tie exactly."""
    logs = np.zeros(largest + 1, np.int64)
    for prime in range(2, largest + 1):
        power = prime if logs[prime] == 0 else largest + 1
        while power <= largest:
            logs[power::power] += round(math.log2(prime) * SPREAD_UNIT)
            power *= prime
    return np.arange(largest + 1) * logs


@inlined
def _spread_of(
    column: Codes, rows: Indices, spreads: NDArray[np.int64], tally: NDArray[np.int64], cutoff: int
) -> int:
    """The spread of a column's codes in these rows, counted only until it reaches the cut-off.

    The tally's last entry is the zero that this count starts from, so none has to be cleared.
    """
    spread, zero = 0, tally[-1]
    tally[-1] += len(rows)
    for row in rows:
        code = column[np.uint64(row)]
        seen = max(tally[code] - zero, 0)
        tally[code] = zero + seen + 1
        spread += spreads[np.uint64(seen + 1)] - spreads[np.uint64(seen)]
        if spread >= cutoff:
            break
    return spread


@entry
def _least_spread(
    tables: _Tables,
    rows: Indices,
    guesses: Indices,
    tally: NDArray[np.int64],
    gains: NDArray[np.int64],
    best: int,
) -> int:
    """The least spread of any guess, or `best`. `tally` and `gains` are room to work in."""
    cells, part_cells, parts, spreads = tables
    whole = spreads[len(rows)]
    for part in range(len(gains)):
        gains[part] = whole - _spread_of(part_cells[:, part], rows, spreads, tally, whole)
    for guess in guesses:
        floor = whole
        for slot in range(parts.shape[1]):
            floor -= gains[np.uint64(parts[np.uint64(guess), slot])]
        if floor < best:
            best = min(best, _spread_of(cells[:, guess], rows, spreads, tally, best))
            if best == 0:
                break
    return best
