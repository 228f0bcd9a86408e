"""Whether all of a position's words can be solved in the guesses left, at whatever total."""

from guesstree.solver.losses.kernels.covering import cover
from guesstree.solver.losses.kernels.ranking import (
    QUEUE_ROOM,
    blame,
    next_try,
    rank_guesses,
    start_queue,
)
from guesstree.solver.losses.kernels.terms import (
    Guard,
    for_family,
    is_restricted,
    kind_for,
    ranks_at,
    telling_families,
)
from guesstree.solver.runtime.jit import compact, inlined, kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.bounds import estimate_of
from guesstree.solver.total.kernels.cost import NEVER, VERDICT, bound_of
from guesstree.solver.total.kernels.families import families_room, family_at
from guesstree.solver.total.kernels.groups import group_at, split, split_room
from guesstree.solver.total.kernels.state import ANY, EXPANDED, Spot, View, Work, stopped
from guesstree.solver.total.kernels.table import recall, remember

YES, UNSURE, NO, VERDICTS = range(1, 5)
"""Verdicts. A yes has a tree behind it and a no has a proof; UNSURE ran out of width."""

FAMILY_WIDTH = 64
"""In hard mode a bare family has few guesses that matter, and gets this many times the width."""


@kernel
def verdict_on(work: Work, view: View, guard: Guard, spot: Spot, stack: Pointer) -> tuple[int, int]:
    """Whether the position can be finished, and with which guess if that took a search.

    Both depend on nothing but the arguments.
    """
    compact()
    if spot.size <= spot.left:
        return YES, ANY
    if spot.left <= 1:
        return NO, ANY
    if spot.left == 2 and not is_restricted(view, guard, spot):
        return YES if bound_of(estimate_of(work, view, spot)) < NEVER else NO, ANY
    kind = kind_for(guard, VERDICT)
    stored, chosen = recall(work, view, spot, kind), ANY
    if stored:
        return stored % VERDICTS, stored // VERDICTS + ANY
    work.nodes[EXPANDED] += 1

    # 1. The whole is no easier than any family in it.
    families = telling_families(work, view, guard, spot, stack)
    queue = past(stack, families_room(spot))
    rest = past(queue, QUEUE_ROOM)
    is_bare = families > 0 and family_at(stack, 0, spot).size == spot.size
    verdict = YES
    for number in range(0 if is_bare else families):
        if verdict == YES:
            family = family_at(stack, number, spot)
            verdict, _ = verdict_on(work, view, for_family(guard, family, spot), family, rest)
    if is_bare and not work.hard:
        floor, loss = cover(work, view, guard, spot, 1, rest)
        if floor == loss:
            remember(work, view, spot, kind, NO if loss else YES)
            return NO if loss else YES, ANY

    # 2. Try the guesses that leave every family within reach, best splitters first.
    if verdict == YES:
        ranks = ranks_at(view, guard, spot)
        rank_guesses(work, view, guard, spot, stack, families, ranks)
        tries = guard.width
        if is_bare:
            tries, families = tries * (FAMILY_WIDTH if work.hard else 1), 0
        verdict = NO
        start_queue(view, ranks, ANY, queue)
        while verdict != YES and not stopped(work):
            guess = next_try(work, view, spot, ranks, queue)
            if guess == ANY or not tries:
                verdict = verdict if guess == ANY else UNSURE
                break
            outcome = families_after(work, view, guard, spot, stack, families, guess, rest)
            if outcome == YES:
                outcome, part = verdict_after(work, view, guard, spot, guess, rest)
                tries -= 1
                if outcome != YES and tries:
                    blame(work, view, spot, ranks, queue, group_at(rest, part, spot))
            verdict, chosen = min(verdict, outcome), guess if outcome == YES else ANY
    remember(work, view, spot, kind, (chosen - ANY) * VERDICTS + verdict)
    return verdict, chosen


@inlined
def verdict_after(
    work: Work, view: View, guard: Guard, spot: Spot, guess: int, stack: Pointer
) -> tuple[int, int]:
    """The verdict with the next guess fixed, and the number of the group that it rests on."""
    verdict, last = YES, 0
    for part in range(split(work, view, spot, guess, spot.left, stack)):
        if verdict == YES:
            group, last = group_at(stack, part, spot), part
            verdict, _ = verdict_on(work, view, guard, group, past(stack, split_room(spot)))
    return verdict, last


@inlined
def families_after(
    work: Work,
    view: View,
    guard: Guard,
    spot: Spot,
    found: Pointer,
    count: int,
    guess: int,
    stack: Pointer,
) -> int:
    """The verdict on the `found` families alone, with the next guess fixed."""
    verdict = YES
    for number in range(count):
        if verdict == YES:
            family = family_at(found, number, spot)
            verdict, _ = verdict_after(
                work, view, for_family(guard, family, spot), family, guess, stack
            )
    return verdict
