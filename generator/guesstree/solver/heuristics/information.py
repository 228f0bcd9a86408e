"""The information that a guess is expected to give about a set of candidates."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from guesstree.solver.matrix import Codes, Indices, Mask, Scorer

TIE = 1e-9
"""Guesses whose bits differ by no more than this are equally good."""

SPREAD_UNIT = 2**40
"""A two-step cost counts bits in parts of this size, so that no sum depends on its order."""

BLOCK_CELLS = 2**26
FEW = 64


Units = NDArray[np.int64]
"""A weight for every word."""


def all_bits(weights: Units) -> float:
    """The information that tells words of these weights apart."""
    return float(np.log2(weights.sum()) - weights @ np.log2(weights) / weights.sum())


def expected_bits(
    scorer: Scorer, candidates: Indices, guesses: Indices, units: Units | None = None
) -> NDArray[np.float64]:
    """For each guess, the entropy of its code. Without `units`, all candidates are alike."""
    size = whole = len(candidates)
    spread: Callable[[Codes], NDArray[np.float64]]
    spread = _spread_by_pairs if size <= FEW else _spread_by_sorting
    if units is not None:
        spread, whole = partial(_weighted_spread, units[candidates]), int(units[candidates].sum())
    if size * len(guesses) <= BLOCK_CELLS:
        spreads = spread(scorer.codes(candidates, guesses))
    else:
        step = BLOCK_CELLS // size
        blocks = np.unique(guesses // step) * step
        spreads = np.zeros(len(scorer.guesses))
        for block in (slice(start, start + step) for start in blocks.tolist()):
            spreads[block] = spread(scorer.codes(candidates, block))
        spreads = spreads[guesses]
    bits: NDArray[np.float64] = np.maximum(np.log2(whole) - spreads / whole, 0)
    return bits


def most_informative(
    scorer: Scorer, candidates: Indices, guesses: Indices, avoided: Mask | None = None
) -> int:
    """The guess with the most expected bits, with ties as in `best_of`. `guesses` is sorted."""
    if len(candidates) <= FEW // 2:
        own = candidates[guesses.take(guesses.searchsorted(candidates), mode="clip") == candidates]
        if len(own) and len(candidates) <= 2:
            return int(own[0 if avoided is None else avoided[own].argmin()])
        bits = expected_bits(scorer, candidates, own)
        if bits.max(initial=0) >= np.log2(len(candidates)) - TIE:  # nothing beats telling all apart
            return best_of(bits, own, candidates, avoided)
    return best_of(expected_bits(scorer, candidates, guesses), guesses, candidates, avoided)


def most_promising(
    scorer: Scorer, candidates: Indices, guesses: Indices, avoided: Mask, units: Units
) -> int:
    """With weights: the guess with the most expected bits plus chance of being the answer."""
    chances = units[guesses] * np.isin(guesses, candidates) / units[candidates].sum()
    if len(candidates) <= 2 and chances.any():
        return best_of(chances, guesses, candidates, avoided)
    bits = expected_bits(scorer, candidates, guesses, units)
    return best_of(bits + chances, guesses, candidates, avoided)


def by_information(scorer: Scorer, candidates: Indices, guesses: Indices) -> Indices:
    """The guesses, most informative first."""
    return guesses[highest_first(expected_bits(scorer, candidates, guesses))]


def highest_first(bits: NDArray[np.float64]) -> Indices:
    """The order that sorts the bits from the highest. Ties keep their places."""
    return np.argsort(-np.round(bits / TIE), kind="stable")


def best_of(
    merits: NDArray[np.float64], guesses: Indices, candidates: Indices, avoided: Mask | None = None
) -> int:
    """The guess of the highest merit.

    Ties go to a candidate, then to a word that is not avoided, then to the first word.
    """
    tied = guesses[merits >= merits.max() - TIE]
    preference = 2 * np.isin(tied, candidates, kind="table")
    return int(tied[np.argmax(preference if avoided is None else preference - avoided[tied])])


def _spread_by_pairs(codes: Codes) -> NDArray[np.float64]:
    """The sum of n log2 n over each column's groups, as the log of a product of group sizes."""
    sizes = np.zeros(codes.shape, np.uint8)
    for row in codes:
        sizes += (codes == row).view(np.uint8)
    spreads: NDArray[np.float64] = np.log2(sizes.prod(axis=0, dtype=np.float64))
    return spreads


def _spread_by_sorting(codes: Codes) -> NDArray[np.float64]:
    """The same sum, from the runs in each sorted column; linear in the number of rows."""
    height, width = codes.shape
    sizes = np.arange(height + 1)
    weights = sizes * np.log2(np.maximum(sizes, 1))
    spreads = np.empty(width)
    step = max(64, 2**19 // height)  # a slice that stays in the processor's cache
    for start in range(0, width, step):
        columns = np.ascontiguousarray(codes[:, start : start + step].T)
        columns.sort(axis=1, kind="stable")
        is_first = np.ones(columns.shape, bool)
        is_first[:, 1:] = columns[:, 1:] != columns[:, :-1]
        firsts = np.flatnonzero(is_first)
        runs = np.diff(firsts, append=columns.size)
        column_starts = np.searchsorted(firsts, np.arange(0, columns.size, height))
        spreads[start : start + step] = np.add.reduceat(weights[runs], column_starts)
    return spreads


def _weighted_spread(weights: Units, codes: Codes) -> NDArray[np.float64]:
    """The same sum, where a group's n is its weight."""
    height, width = codes.shape
    if height <= FEW // 4:
        groups = np.zeros(codes.shape, np.float64)
        for row, weight in zip(codes, weights, strict=True):
            groups += weight * (codes == row)
        return np.asarray(weights @ np.log2(groups))
    kinds, spreads = int(codes.max(initial=0)) + 1, np.empty(width)
    step = max(1, 2**17 // max(height, kinds))
    for start in range(0, width, step):
        block = codes[:, start : start + step]
        cells = (block + kinds * np.arange(columns := block.shape[1])).ravel()
        sums = np.bincount(cells, np.repeat(weights, columns), kinds * columns)
        terms = sums * np.log2(sums, out=np.zeros(len(sums)), where=sums > 0)
        spreads[start : start + step] = terms.reshape(columns, kinds).sum(axis=1)
    return spreads
