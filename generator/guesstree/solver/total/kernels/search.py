"""The branch-and-bound search for the smallest total."""

from typing import Any

from guesstree.solver.runtime.jit import compact, entry, kernel
from guesstree.solver.runtime.memory import Pointer, past, pointers, start
from guesstree.solver.total.kernels.avoiding import drop_avoided
from guesstree.solver.total.kernels.blockers import holds, open_at
from guesstree.solver.total.kernels.bounds import estimate_of, glance, rate_for, scan
from guesstree.solver.total.kernels.cost import (
    NEVER,
    at_least,
    bound_of,
    guess_floor,
    is_exact,
    merit_to_beat,
    room_for,
    settled,
)
from guesstree.solver.total.kernels.failing import close_failing, fails, is_lost
from guesstree.solver.total.kernels.finishing import cause_of
from guesstree.solver.total.kernels.groups import (
    ESTIMATE,
    FIELDS,
    add_hints,
    group_at,
    order_by_merit,
    split_room,
    split_words,
)
from guesstree.solver.total.kernels.narrowing import (
    moves_worth_narrowing,
    narrow,
    narrow_room,
    renumber,
)
from guesstree.solver.total.kernels.overlaps import is_logged, sure_repeats
from guesstree.solver.total.kernels.state import (
    ANY,
    EXPANDED,
    UNLIMITED,
    Position,
    View,
    Work,
    has_bit_hints,
    position_of,
    stopped,
)
from guesstree.solver.total.kernels.table import recall, remember
from guesstree.solver.total.kernels.terms import terms_for_total
from guesstree.solver.total.kernels.weighing import floor_of, floor_with, merit_of, scale_of

SEARCH, FLOORS, LAYOUT, CAUSE = range(4)
"""What `solve` is asked for."""

WORTH_LEARNING = 20
"""With so many guesses still to try, it pays to find out why one has failed."""

SHARE = 4
"""A group's share is this many times its fraction of the words that are still to be searched."""


@kernel
def expand(
    work: Work, view: View, at: Position, window: tuple[int, int], stack: Pointer
) -> tuple[int, int]:
    """The position's smallest total, and the id of the first guess that gives it.

    The window holds a total that nothing can be below, and the cut-off. A result under the cut-off
    is exact. Otherwise the result is the cut-off and ANY, and the true total is no lower.
    """
    compact()
    least, best = window
    chosen = ANY
    work.nodes[EXPANDED] += 1

    # 1. List the guesses whose merit leaves them a chance, best first.
    scale = scale_of(work, view, at)
    view, at, stack, count = _list_moves(work, view, at, best, stack)
    moves, merits, groups = stack, past(stack, count), past(stack, 2 * count)
    for rank in range(count):
        merits[rank] = work.merits[moves[rank]]
    rest = past(groups, split_room(at))

    open_, since = open_at(work, at.left, True), ANY

    for rank in range(count):
        total, guess = floor_with(scale, merits[rank]), moves[rank]
        if total >= best or best <= least or stopped(work):
            break
        if since != ANY and not holds(open_, view.ids[guess]):
            continue

        # 2. Raise the guess's bound by cheap estimates of its groups.
        if work.weighted:
            total = guess_floor(scale.weight, merit_of(work, view, at, guess)[0])
            if total >= best:
                continue
        total, searched = bound_guess(work, view, at, guess, (total, best), groups)
        is_failed = total >= NEVER and count - rank > WORTH_LEARNING
        is_asked = has_bit_hints(work) and (total < best or is_failed)
        if is_asked and fails(work, view, at, guess, groups, searched, is_failed, rest):
            since = close_failing(work, view, at, since, open_, rest)
            continue

        # 3. Search the groups, each only as far as the others' bounds leave room.
        for number in range(searched):
            if total >= best:
                break
            estimate = groups[number * FIELDS + ESTIMATE]
            if not is_exact(estimate):
                group, bound = group_at(groups, number, at), bound_of(estimate)
                cutoff = room_for(bound, total, best)
                value, _ = expand(work, view, group, (bound, cutoff), rest)
                remember(work, view, group, view.kind, settled(value, cutoff))
                total += value - bound
        if total < best:
            best, chosen = total, view.ids[guess]
    return best, chosen


@kernel
def _list_moves(
    work: Work, view: View, at: Position, cutoff: int, stack: Pointer
) -> tuple[View, Position, Pointer, int]:
    """Put the guesses to try on the stack, and their merits in `work.merits`.

    Where many are worth trying, the view is narrowed first. So this gives the view, the position
    and the stack to go on with, and the number of guesses.
    """
    scale = scale_of(work, view, at)
    to_beat = max(merit_to_beat(scale.weight, cutoff) // scale.unit, 1)
    rate_for(work, view, at, cutoff)
    count = order_by_merit(work, view.columns, to_beat, stack)
    if count >= moves_worth_narrowing(work, view, at):
        room = narrow_room(view)
        view, at = narrow(work, view, at, stack)
        drop_avoided(work, view, at, view.columns)
        if work.weighted:
            rate_for(work, view, at, cutoff)
        stack = past(stack, room)
        count = order_by_merit(work, view.columns, to_beat, stack)
    return view, at, stack, count if work.width == UNLIMITED else min(count, work.width)


@kernel
def bound_guess(
    work: Work, view: View, at: Position, guess: int, window: tuple[int, int], groups: Pointer
) -> tuple[int, int]:
    """Raise the bound that a guess has from its merit, until it reaches the cut-off.

    Returns it with the number of groups of three or more, whose estimates are left in `groups`.
    Smaller groups cost exactly what the merit assumes, unless a pair's heavier word is avoided.
    """
    compact()
    total, cutoff = window
    count = split_words(work, view, at, guess, 3 - (work.weighted and work.avoids), groups)
    for number in range(count):
        group = group_at(groups, number, at)
        estimate = glance(work, view, group)
        groups[number * FIELDS + ESTIMATE] = estimate
        total += bound_of(estimate) - floor_of(work, view, group)
        if total >= cutoff:
            return total, count
    for number in range(count):
        slot = number * FIELDS + ESTIMATE
        if not is_exact(groups[slot]):
            add_hints(work, view, at, guess, groups, number)
            estimate = recall(work, view, group_at(groups, number, at), view.kind)
            total += bound_of(estimate) - bound_of(groups[slot]) if estimate else 0
            groups[slot] = estimate or -groups[slot]  # negative until it is scanned
            if total >= cutoff:
                return total, count
    for number in range(count):
        slot, group = number * FIELDS + ESTIMATE, group_at(groups, number, at)
        if groups[slot] < 0 and is_logged(work, view, group):
            gain = sure_repeats(view, group)
            total, groups[slot] = total + gain, groups[slot] - at_least(gain)
            if total >= cutoff:
                return total, count
    for number in range(count):
        slot = number * FIELDS + ESTIMATE
        if groups[slot] < 0:
            estimate = scan(
                work,
                view,
                group_at(groups, number, at),
                room_for(bound_of(-groups[slot]), total, cutoff),
            )
            total += bound_of(estimate) - bound_of(-groups[slot])
            groups[slot] = estimate
            if total >= cutoff or stopped(work):
                return max(total, cutoff), count
    return total, count


@kernel
def total_of(work: Work, view: View, at: Position, cutoff: int, stack: Pointer) -> int:
    """The position's smallest total if that is under `cutoff`; else a bound that is not."""
    compact()
    estimate = estimate_of(work, view, at)
    is_needed = cutoff == NEVER  # any other cut-off may well refute the position sooner
    if work.has_hints and not is_exact(estimate) and is_lost(work, view, at, is_needed, stack):
        return NEVER
    if is_exact(estimate) or bound_of(estimate) >= cutoff:
        return bound_of(estimate)
    value, _ = expand(work, view, at, (bound_of(estimate), cutoff), stack)
    remember(work, view, at, view.kind, settled(value, cutoff))
    return value


@kernel
def total_after(
    work: Work, view: View, at: Position, guess: int, cutoff: int, stack: Pointer
) -> int:
    """As `total_of`, with the next guess fixed."""
    compact()
    if at.left < 1:
        return NEVER
    total, rest = scale_of(work, view, at).weight, past(stack, split_room(at))
    for number in range(split_words(work, view, at, guess, 1, stack)):
        group = group_at(stack, number, at)
        total += floor_of(work, view, group) if group.left >= min(group.size, 2) else NEVER
    count = 0
    if total < cutoff:
        total, count = bound_guess(work, view, at, guess, (total, cutoff), stack)
    for number in range(count if work.has_hints else 0):  # a cut-off of 0 asks for cheap tests only
        if total < cutoff and not is_exact(stack[number * FIELDS + ESTIMATE]):
            total += NEVER * (total_of(work, view, group_at(stack, number, at), 0, rest) >= NEVER)
    if (
        work.has_hints
        and total < cutoff == NEVER
        and fails(work, view, at, guess, stack, count, False, rest)
    ):
        return NEVER

    # Small groups are cheap and often in the table, so they come first. A first turn asks of each
    # group only its share of what would refute the guess.
    for share in (SHARE, NEVER):
        waiting = 0
        for number in range(count):
            is_open = not is_exact(stack[number * FIELDS + ESTIMATE])
            waiting += group_at(stack, number, at).size * is_open
        for number in range(count - 1, -1, -1):
            group, slot = group_at(stack, number, at), number * FIELDS + ESTIMATE
            if total < cutoff and not is_exact(stack[slot]):
                bound = bound_of(stack[slot])
                room = room_for(bound, total, cutoff)
                if cutoff < NEVER and share * group.size < waiting:
                    room = bound + (room - bound) * share * group.size // waiting + 1
                value = total_of(work, view, group, room, rest)
                stack[slot], total = settled(value, room), total + value - bound
                waiting -= group.size
    return min(total, NEVER)


@entry
def solve(memory: Work, whole: View, question: Any, wanted: int) -> tuple[int, int]:
    """Answer an `engine.Question` with a total and, if it asks for one, the guess.

    FLOORS writes the floor of each column's guess instead, CAUSE is as `cause_of`, and LAYOUT
    renumbers the view's codes. They share this entry so that one compilation serves every command.
    """
    work, view = pointers(memory), pointers(whole)
    at, stack = position_of(work, question), work.stack
    if wanted == LAYOUT:
        renumber(work, view)
        return 0, ANY
    if wanted == CAUSE:
        return cause_of(work, view, terms_for_total(work), at, start(question.found), stack)
    if wanted == FLOORS:
        rate_for(work, view, at, NEVER)
        scale = scale_of(work, view, at)
        for column in range(view.columns):
            question.found[column] = floor_with(scale, work.merits[column])
        return 0, ANY
    if question.guess != ANY:
        return total_after(work, view, at, question.guess, question.cutoff, stack), question.guess
    total = total_of(work, view, at, question.cutoff, stack)
    if question.choose and total < question.cutoff:
        return expand(work, view, at, (total, total + 1), stack)
    return total, ANY
