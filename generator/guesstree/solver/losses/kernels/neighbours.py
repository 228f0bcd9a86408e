"""Bounds on a position's loss from its neighbours: positions with much the same words.

A position loses as much as a neighbour with no more hints, less the words that only the neighbour
has. For its tree can be played on the neighbour too, and there loses those words at most.

There is a *level* for each number of guesses left, with the latest KEPT positions that lose:

level:   how many were ever added, a summary of each ..., the words of each ...
summary: the loss, the hints, the number of words, the least weight, a bit for each word ...
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.memory import Pointer, int64, ones, past
from guesstree.solver.total.kernels.avoiding import count_avoided
from guesstree.solver.total.kernels.blockers import signature_of
from guesstree.solver.total.kernels.failing import in_whole
from guesstree.solver.total.kernels.hints import hints_after
from guesstree.solver.total.kernels.state import (
    ANY,
    SCANNED,
    Position,
    View,
    Work,
    stopped,
    whole_view,
)
from guesstree.solver.total.kernels.weighing import weight_at

FEWEST_LEFT, LEVELS = 3, 3
KEPT, MOST_WORDS = 8192, 128
LOSS, HINTS, SIZE, LIGHTEST, LOW_BITS, HIGH_BITS, SUMMARY = range(7)
LEVEL_CELLS = 1 + KEPT * (SUMMARY + MOST_WORDS)
NEIGHBOUR_CELLS = LEVELS * LEVEL_CELLS
"""The 64-bit integers that all levels take."""


@kernel
def keep_neighbour(work: Work, view: View, at: Position, loss: int, known: Pointer) -> None:
    """Keep a position that loses this much or more.

    Not if it has an avoided word: that may be playable in a position with fewer words, yet not in
    this one. Nor if the search was stopped, since the loss may then be too high.
    """
    compact()
    if (
        stopped(work)
        or not _has_level(work, at)
        or at.size > MOST_WORDS
        or count_avoided(work, view, at)
        or not loss
    ):
        return
    level = past(known, (at.left - FEWEST_LEFT) * LEVEL_CELLS)
    summary, words = _record(level, level[0] % KEPT)
    level[0] += 1
    summary[LOSS], summary[HINTS], summary[SIZE] = loss, at.hints, at.size
    summary[LIGHTEST] = weight_at(work, view, at.words[at.size - 1])
    summary[LOW_BITS], summary[HIGH_BITS] = _signature(in_whole(view, at, words))


@kernel
def bound_from_neighbours(
    work: Work, view: View, at: Position, enough: int, known: Pointer, stack: Pointer
) -> int:
    """The best bound from any neighbour, or the first that is `enough`."""
    compact()
    if not _has_level(work, at):
        return 0
    level, own = past(known, (at.left - FEWEST_LEFT) * LEVEL_CELLS), in_whole(view, at, stack)
    low, high = _signature(own)
    other_greens = ~at.hints & (1 << work.length) - 1
    for index in range(own.size):
        work.tally[own.words[index]] = 1
    bound, number = 0, level[0]
    while number > max(level[0] - KEPT, 0) and bound < enough:
        number -= 1
        summary, words = _record(level, number % KEPT)
        lacking = ones(summary[LOW_BITS] & ~low) + ones(summary[HIGH_BITS] & ~high)
        may_raise = summary[LOSS] - lacking * summary[LIGHTEST] > bound
        if may_raise & (summary[HINTS] & other_greens == 0):
            bound = _bound_from(work, own, summary, words, bound, past(stack, at.size))
    for index in range(own.size):
        work.tally[own.words[index]] = 0
    work.nodes[SCANNED] += (level[0] - number) // 2
    return bound


@kernel
def _bound_from(
    work: Work, at: Position, summary: Pointer, words: Pointer, bound: int, first: Pointer
) -> int:
    """The bound from one neighbour, if above `bound`. The tally marks the position's words."""
    loss, shared = summary[LOSS], 0
    for index in range(summary[SIZE]):
        loss -= work.weights[words[index]] * (1 - work.tally[words[index]])
        shared = max(shared, words[index] * work.tally[words[index]])
    if loss <= bound:
        return bound
    first[0], view = words[0], whole_view(work)  # hints are bits on the first word
    neighbour = Position(first, int64(1), at.left, summary[HINTS])
    further = hints_after(work, view, neighbour, ANY, shared)
    return bound if further & ~hints_after(work, view, at, ANY, shared) else loss


@kernel
def _has_level(work: Work, at: Position) -> bool:
    """Whether such positions are kept. Where the hints are whole rows, no two can be compared."""
    return at.left < FEWEST_LEFT + LEVELS and not work.keeps_rows


@kernel
def _record(level: Pointer, slot: int) -> tuple[Pointer, Pointer]:
    return past(level, 1 + slot * SUMMARY), past(level, 1 + KEPT * SUMMARY + slot * MOST_WORDS)


@kernel
def _signature(at: Position) -> tuple[int, int]:
    """A blocker's signature, folded into 128 bits so that many are quick to compare."""
    return signature_of(at, 0) | signature_of(at, 2), signature_of(at, 1) | signature_of(at, 3)
