"""Weights: a position's own, and the merits of guesses where words do not all weigh 1.

Rows are in order of falling weight, so the first word under a code is its heaviest. A merit has to
fit a lane, so `work.merits` has it in units of `Scale.unit`, rounded up.
"""

from typing import NamedTuple

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, Lanes, any_set, capped_sum, load, store, zeros
from guesstree.solver.runtime.memory import past, prefetch
from guesstree.solver.total.kernels.avoiding import count_avoided, is_avoided
from guesstree.solver.total.kernels.cost import at_least, exactly, group_floor, guess_floor
from guesstree.solver.total.kernels.state import Position, View, Work

TOP = 250
"""The most that a merit in units, or a sum in `_hopeful`, needs."""

PAIRS_UP_TO = 96


class Scale(NamedTuple):
    """A position's weight, its heaviest word's, and the unit of its merits."""

    weight: int
    heaviest: int
    unit: int


@kernel
def weight_at(work: Work, view: View, row: int) -> int:
    return work.weights[view.ids[row]] if work.weighted else 1


@kernel
def scale_of(work: Work, view: View, at: Position) -> Scale:
    if not work.weighted or not at.size:
        return Scale(at.size, 1, 1)
    weight, heaviest = 0, weight_at(work, view, at.words[0])
    for index in range(at.size):
        weight += work.weights[view.ids[at.words[index]]]
    return Scale(weight, heaviest, (weight + heaviest) // TOP + 1)


@kernel
def floor_of(work: Work, view: View, at: Position) -> int:
    """The position's floor from its weights alone."""
    scale = scale_of(work, view, at)
    return group_floor(scale.weight, scale.heaviest)


@kernel
def floor_with(scale: Scale, units: int) -> int:
    """The floor of a guess whose merit is this many units."""
    return guess_floor(scale.weight, max(units * scale.unit, scale.heaviest))


@kernel
def merit_of(work: Work, view: View, at: Position, guess: int) -> tuple[int, int]:
    """A guess's exact merit, and the size of its largest group."""
    merit = largest = 0
    for index in range(at.size):
        word = at.words[index]
        code = view.codes[word * view.stride + guess]
        work.tally[code] += 1
        merit += work.weights[view.ids[word]] * ((work.tally[code] == 1) + (word == guess))
        largest = max(largest, work.tally[code])
    for index in range(at.size):
        work.tally[view.codes[at.words[index] * view.stride + guess]] = 0
    return merit, largest


@kernel
def estimate_with(
    work: Work, view: View, at: Position, weight: int, merit: int, largest: int
) -> int:
    """The estimate from the best merit. It is exact if that guess leaves nothing to search."""
    total = guess_floor(weight, merit)
    is_plain = largest == 1 or (largest == 2 and not count_avoided(work, view, at))
    return exactly(total) if is_plain else at_least(total)


@kernel
def weighted_glance(work: Work, view: View, at: Position) -> int:
    """The estimate from the candidates' merits. No other guess has a merit above the weight."""
    compact()
    weight = scale_of(work, view, at).weight
    best, its_largest = weight, at.size + 2
    is_choosy = count_avoided(work, view, at) < at.size
    for index in range(at.size):
        guess = at.words[index]
        if weight + weight_at(work, view, guess) <= best:
            break
        if not (is_choosy and is_avoided(work, view, guess)):
            merit, largest = merit_of(work, view, at, guess)
            if merit > best and (at.left > 2 or largest == 1):
                best, its_largest = merit, largest
    return estimate_with(work, view, at, weight, best, its_largest)


@kernel
def weigh(
    work: Work, view: View, at: Position, columns: int, to_beat: int, is_scan: bool
) -> tuple[int, int]:
    """Turn the standing in `work.merits` into merits, of which those above `to_beat` are right.

    A guess that splits nothing gets 1. Returns the best merit and that guess's largest group, or
    `to_beat` and 0. A scan wants only those, and raises `to_beat` as it goes.
    """
    compact()
    scale = scale_of(work, view, at)
    best, its_largest = to_beat, 0
    for block in range(0, columns, LANES):
        room = scale.weight - (best if is_scan else to_beat)
        if at.words[0] - LANES < block <= at.words[at.size - 1]:
            room += scale.heaviest
        hopeful = _hopeful(work, view, at, block, room)
        store(work.merits, block, hopeful)
        for column in range(block, block + LANES if any_set(hopeful) else 0):
            if work.merits[column]:
                merit, largest = merit_of(work, view, at, column)
                units = max((merit + scale.unit - 1) // scale.unit, 2)
                if at.left == 2 and largest > 1:
                    merit = units = 0
                work.merits[column] = 1 if units and merit == scale.heaviest else units
                if merit > best:
                    best, its_largest = merit, largest
    return best, its_largest


@kernel
def _hopeful(work: Work, view: View, at: Position, block: int, room: int) -> Lanes:
    """The block's standing, less guesses whose repeated codes surely weigh `room` or more."""
    hopeful = load(work.merits, block)
    if room <= 0:
        return zeros(work.merits)
    repeated, per_weight = zeros(work.merits), (TOP << 32) // room
    for index in range(min(at.size, PAIRS_UP_TO) if any_set(hopeful) else 0):
        cells = past(view.codes, at.words[index] * view.stride + block)
        prefetch(past(cells, LANES))
        is_repeat = repeats(work, load(cells, 0), index)
        weight = min(work.weights[view.ids[at.words[index]]], room + 1)
        share = TOP if at.left == 2 else min(weight * per_weight >> 32, TOP)
        repeated = capped_sum(repeated, is_repeat & share)
        hopeful &= (repeated > TOP - 1) == 0
        if not any_set(hopeful):
            break
    return hopeful


@kernel
def repeats(work: Work, codes: Lanes, index: int) -> Lanes:
    """Where a word's codes equal those of a word before it. `work.tile` keeps them for the next."""
    is_repeat = zeros(work.merits)
    for earlier in range(index):
        is_repeat |= load(work.tile, earlier * LANES) == codes
    store(work.tile, index * LANES, codes)
    return is_repeat
