"""The branch-and-bound search for the smallest total."""

from typing import Any

from guesstree.solver.exact.kernels.bounds import estimate_of, glance, rate, scan
from guesstree.solver.exact.kernels.groups import (
    ESTIMATE,
    FIELDS,
    group_at,
    order_by_merit,
    split,
    split_room,
)
from guesstree.solver.exact.kernels.jit import compact, entry, kernel
from guesstree.solver.exact.kernels.memory import Pointer, past, start
from guesstree.solver.exact.kernels.narrowing import can_narrow, narrow, narrow_room
from guesstree.solver.exact.kernels.state import (
    ANY,
    NEVER,
    UNLIMITED,
    Spot,
    View,
    Work,
    stopped,
    unpack,
)
from guesstree.solver.exact.kernels.table import recall, remember

NARROW_SIZE = 20
NARROW_MOVES = 48
"""Narrowing pays from this many candidates and guesses to try."""


@kernel
def expand(
    work: Work, view: View, spot: Spot, window: tuple[int, int], stack: Pointer
) -> tuple[int, int]:
    """The position's smallest total, and the id of the first guess that gives it.

    The window holds a total that nothing can be below, and the cut-off. A result under the cut-off
    is exact. Otherwise the result is the cut-off and ANY, and the true total is no lower.
    """
    compact()
    floor, best = window
    chosen = ANY
    work.nodes[0] += 1

    # 1. List the guesses whose merit leaves them a chance, best first.
    needed = max(3 * spot.size - best, 1)
    may_narrow = (
        spot.size >= NARROW_SIZE
        and spot.size < view.rows
        and spot.left > 2
        and work.width == UNLIMITED
        and not work.only_candidates
        and can_narrow(work, view, spot)
    )
    count = NARROW_MOVES
    if not may_narrow or spot.size < 3 * NARROW_SIZE:
        rate(work, view, spot, needed)
        count = order_by_merit(work, view.columns, needed, stack)
    if may_narrow and count >= NARROW_MOVES:
        room = narrow_room(view)
        view, spot = narrow(work, view, spot, stack)
        stack = past(stack, room)
        count = order_by_merit(work, view.columns, needed, stack)
    if work.width != UNLIMITED:
        count = min(count, work.width)
    moves, merits, groups = stack, past(stack, count), past(stack, 2 * count)
    for rank in range(count):
        merits[rank] = work.merits[moves[rank]]
    rest = past(groups, split_room(spot))

    for rank in range(count):
        total = 3 * spot.size - merits[rank]
        if total >= best or best <= floor or stopped(work):
            break

        # 2. Raise the guess's bound by cheap estimates of its groups.
        guess = moves[rank]
        total, parts = bound_guess(work, view, spot, guess, (total, best), groups)

        # 3. Search the groups, each only as far as the others' bounds leave room.
        for part in range(parts):
            if total >= best:
                break
            estimate = groups[part * FIELDS + ESTIMATE]
            if not estimate & 1:
                group, bound = group_at(groups, part, spot), estimate >> 1
                cutoff = NEVER if best == NEVER else best - total + bound
                value, _ = expand(work, view, group, (bound, cutoff), rest)
                remember(work, view, group, work.width, settled(value, cutoff))
                total += value - bound
        if total < best:
            best, chosen = total, view.ids[guess]
    return best, chosen


@kernel
def settled(value: int, cutoff: int) -> int:
    """The estimate that a search's result amounts to."""
    return 2 * value + (value < cutoff or value >= NEVER)


@kernel
def bound_guess(
    work: Work, view: View, spot: Spot, guess: int, window: tuple[int, int], groups: Pointer
) -> tuple[int, int]:
    """Raise the bound that a guess has from its merit, until it reaches the cut-off.

    Returns it with the number of groups of three or more, whose estimates are left in `groups`.
    Smaller groups cost exactly what the merit assumes.
    """
    compact()
    total, cutoff = window
    parts = split(work, view, spot, guess, 3, groups)
    for part in range(parts):
        group = group_at(groups, part, spot)
        estimate = glance(work, view, group)
        groups[part * FIELDS + ESTIMATE] = estimate
        total += (estimate >> 1) - (2 * group.size - 1)
        if total >= cutoff:
            return total, parts
    for part in range(parts):
        slot = part * FIELDS + ESTIMATE
        if not groups[slot] & 1:
            estimate = recall(work, view, group_at(groups, part, spot), work.width)
            total += (estimate >> 1) - (groups[slot] >> 1) if estimate else 0
            groups[slot] = estimate or -groups[slot]  # negative until it is scanned
            if total >= cutoff:
                return total, parts
    for part in range(parts):
        slot = part * FIELDS + ESTIMATE
        if groups[slot] < 0:
            estimate = scan(work, view, group_at(groups, part, spot))
            total += (estimate >> 1) - (-groups[slot] >> 1)
            groups[slot] = estimate
            if total >= cutoff or stopped(work):
                return max(total, cutoff), parts
    return total, parts


@kernel
def total_of(work: Work, view: View, spot: Spot, cutoff: int, stack: Pointer) -> int:
    """The position's smallest total if that is under `cutoff`; else a bound that is not."""
    compact()
    estimate = estimate_of(work, view, spot)
    if estimate & 1 or estimate >> 1 >= cutoff:
        return estimate >> 1
    value, _ = expand(work, view, spot, (estimate >> 1, cutoff), stack)
    remember(work, view, spot, work.width, settled(value, cutoff))
    return value


@kernel
def total_after(work: Work, view: View, spot: Spot, guess: int, cutoff: int, stack: Pointer) -> int:
    """As `total_of`, with the next guess fixed."""
    compact()
    total = spot.size
    for part in range(split(work, view, spot, guess, 1, stack)):
        group = group_at(stack, part, spot)
        total += 2 * group.size - 1 if group.left >= min(group.size, 2) else NEVER
    parts = 0
    if total < cutoff:
        total, parts = bound_guess(work, view, spot, guess, (total, cutoff), stack)
    for part in range(parts):
        if total >= cutoff:
            break
        bound = stack[part * FIELDS + ESTIMATE] >> 1
        room = NEVER if cutoff == NEVER else cutoff - total + bound
        group = group_at(stack, part, spot)
        total += total_of(work, view, group, room, past(stack, split_room(spot))) - bound
    return min(total, NEVER)


@entry
def solve(arrays: Any, sizes: Any, question: Any) -> tuple[int, int]:
    """Answer an `engine.Question` with a total and, if it asks for one, the guess."""
    work, view, stack = unpack(arrays, sizes)
    spot = Spot(start(question.words), len(question.words), question.left, question.hints)
    if question.guess != ANY:
        return total_after(work, view, spot, question.guess, question.cutoff, stack), question.guess
    total = total_of(work, view, spot, question.cutoff, stack)
    if question.choose and total < question.cutoff:
        return expand(work, view, spot, (total, total + 1), stack)
    return total, ANY
