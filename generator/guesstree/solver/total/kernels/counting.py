"""The number of different codes that each of 64 guesses gives a position's words."""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import (
    LANES,
    Lanes,
    any_set,
    bit_count,
    capped_sum,
    least,
    load,
    store,
    zeros,
)
from guesstree.solver.runtime.memory import Pointer, past, prefetch
from guesstree.solver.total.kernels.state import Position, View

AHEAD = LANES
PAIRS_UP_TO = 24
PASS = 32
"""The codes in one pass. Twice as many would not fit the registers of a CPU with AVX2."""


@kernel
def count_codes(view: View, at: Position, column: int, to_beat: int, tile: Pointer) -> Lanes:
    """The counts for the block at `column`. Those not above `to_beat` may come out too low."""
    compact()
    if at.size > PAIRS_UP_TO + view.ceilings[column // LANES] // 8:
        return _count_by_bits(view, at, column, to_beat)
    return _count_by_pairs(view, at, column, to_beat, tile)


@kernel
def _row(view: View, at: Position, index: int, column: int) -> Lanes:
    cells = past(view.codes, at.words[index] * view.stride + column)
    prefetch(past(cells, AHEAD))
    return load(cells, 0)


@kernel
def _count_by_pairs(view: View, at: Position, column: int, to_beat: int, tile: Pointer) -> Lanes:
    """Count the rows that differ from all earlier rows, four at a time. Quadratic, but light."""
    last = at.size - 1
    counts = zeros(tile)
    for index in range(0, at.size, 4):
        a = _row(view, at, index, column)
        b = _row(view, at, min(index + 1, last), column)  # a repeated last row adds nothing
        c = _row(view, at, min(index + 2, last), column)
        d = _row(view, at, min(index + 3, last), column)
        new_a = zeros(tile) + 1
        new_b = least(new_a, b ^ a)
        new_c = least(least(new_a, c ^ a), c ^ b)
        new_d = least(least(new_a, d ^ a), least(d ^ b, d ^ c))
        for earlier in range(index):
            codes = load(tile, earlier * LANES)
            new_a, new_b = least(new_a, a ^ codes), least(new_b, b ^ codes)
            new_c, new_d = least(new_c, c ^ codes), least(new_d, d ^ codes)
        counts += new_a + new_b + new_c + new_d
        to_come = last - index - 3
        if to_come <= 0 or (to_beat > to_come and not any_set(counts > to_beat - to_come)):
            break
        store(tile, index * LANES, a)
        store(tile, (index + 1) * LANES, b)
        store(tile, (index + 2) * LANES, c)
        store(tile, (index + 3) * LANES, d)
    return counts


@kernel
def _count_by_bits(view: View, at: Position, column: int, to_beat: int) -> Lanes:
    """Set a bit for each code, PASS codes at a time, and count the bits. Linear.

    A row whose code is beyond the passes so far can add 1 at most. Where common codes have the
    low numbers, that settles most blocks in one pass.
    """
    compact()
    zero = zeros(view.codes)
    counts = zero
    for first in range(0, view.ceilings[column // LANES], PASS):
        s0 = s1 = s2 = s3 = beyond = zero
        for index in range(at.size):
            codes = _row(view, at, index, column)
            beyond = capped_sum(beyond, (codes > first + PASS - 1) & 1)
            bit, byte = (zero + 1) << (codes & 7), codes | 7
            s0, s1 = s0 | bit & (byte == first + 7), s1 | bit & (byte == first + 15)
            s2, s3 = s2 | bit & (byte == first + 23), s3 | bit & (byte == first + 31)
        counts += bit_count(s0) + bit_count(s1) + bit_count(s2) + bit_count(s3)
        if not any_set(beyond & (capped_sum(counts, beyond) > to_beat)):
            break
    return counts
