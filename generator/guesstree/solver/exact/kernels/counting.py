"""The number of different codes that each of 64 guesses gives a position's words."""

from guesstree.solver.exact.kernels.jit import compact, kernel
from guesstree.solver.exact.kernels.lanes import (
    LANES,
    Lanes,
    any_set,
    bit_count,
    highest,
    least,
    load,
    most,
    store,
    zeros,
)
from guesstree.solver.exact.kernels.memory import Pointer, past, prefetch
from guesstree.solver.exact.kernels.state import Spot, View

AHEAD = 2 * LANES
PAIRS_UP_TO = 24


@kernel
def count_codes(view: View, spot: Spot, column: int, floor: int, tile: Pointer) -> Lanes:
    """The counts for the block at `column`. If none is above `floor`, they may come out too low."""
    compact()
    if spot.size > PAIRS_UP_TO:
        top = zeros(tile)
        for index in range(spot.size):
            codes = _row(view, spot, index, column)
            store(tile, index * LANES, codes)
            top = most(top, codes)
        squares = highest(top) // 128 + 1
        if squares * 32 < spot.size:
            return _count_by_bits(tile, spot.size, highest(top))
    return _count_by_pairs(view, spot, column, floor, tile)


@kernel
def _row(view: View, spot: Spot, index: int, column: int) -> Lanes:
    cells = past(view.codes, spot.words[index] * view.stride + column)
    prefetch(past(cells, AHEAD))
    return load(cells, 0)


@kernel
def _count_by_pairs(view: View, spot: Spot, column: int, floor: int, tile: Pointer) -> Lanes:
    """Count the rows that differ from all earlier rows, four at a time. Quadratic, but light."""
    last = spot.size - 1
    counts = zeros(tile)
    for index in range(0, spot.size, 4):
        a = _row(view, spot, index, column)
        b = _row(view, spot, min(index + 1, last), column)  # a repeated last row adds nothing
        c = _row(view, spot, min(index + 2, last), column)
        d = _row(view, spot, min(index + 3, last), column)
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
        if to_come <= 0 or (floor > to_come and not any_set(counts > floor - to_come)):
            break
        store(tile, index * LANES, a)
        store(tile, (index + 1) * LANES, b)
        store(tile, (index + 2) * LANES, c)
        store(tile, (index + 3) * LANES, d)
    return counts


@kernel
def _count_by_bits(tile: Pointer, size: int, top: int) -> Lanes:
    """Set a bit for each code in the tile, 64 codes to a pass, and count the bits. Linear."""
    counts = zeros(tile)
    bits = past(tile, size * LANES)
    for index in range(size):
        store(bits, index * LANES, zeros(tile) + 1 << (load(tile, index * LANES) & 7))
    for sheet in range(top // 64 + 1):
        s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = zeros(tile)
        for index in range(size):
            codes, bit = load(tile, index * LANES), load(bits, index * LANES)
            byte = codes & 24
            low, high = bit & (codes >> 5 == 2 * sheet), bit & (codes >> 5 == 2 * sheet + 1)
            is_0, is_1, is_2, is_3 = byte == 0, byte == 8, byte == 16, byte == 24
            s0, s1, s2, s3 = s0 | low & is_0, s1 | low & is_1, s2 | low & is_2, s3 | low & is_3
            s4, s5, s6, s7 = s4 | high & is_0, s5 | high & is_1, s6 | high & is_2, s7 | high & is_3
        counts += bit_count(s0) + bit_count(s1) + bit_count(s2) + bit_count(s3)
        counts += bit_count(s4) + bit_count(s5) + bit_count(s6) + bit_count(s7)
    return counts
