"""Whether all of a position's words can be solved in the guesses left, at whatever total."""

from guesstree.solver.losses.kernels.covering import cover
from guesstree.solver.losses.kernels.ranking import (
    QUEUE_ROOM,
    blame,
    next_try,
    rank_guesses,
    start_queue,
)
from guesstree.solver.losses.kernels.records import (
    NO,
    UNKNOWN,
    UNSURE,
    YES,
    recall_verdict,
    remember_verdict,
)
from guesstree.solver.losses.kernels.terms import (
    Terms,
    for_family,
    is_restricted,
    ranks_at,
    telling_families,
)
from guesstree.solver.runtime.jit import compact, inlined, kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.bounds import estimate_of
from guesstree.solver.total.kernels.cost import NEVER, bound_of
from guesstree.solver.total.kernels.families import families_room, family_at, is_bare
from guesstree.solver.total.kernels.groups import group_at, split, split_room
from guesstree.solver.total.kernels.state import ANY, EXPANDED, Position, View, Work, stopped

FAMILY_WIDTH = 64
"""In hard mode a bare family has few guesses that matter, and gets this many times the width."""


@kernel
def verdict_on(
    work: Work, view: View, terms: Terms, at: Position, stack: Pointer
) -> tuple[int, int]:
    """Whether the position can be finished, and with which guess if that took a search.

    Both depend on nothing but the arguments.
    """
    compact()
    if at.size <= at.left:
        return YES, ANY
    if at.left <= 1:
        return NO, ANY
    if at.left == 2 and not is_restricted(view, terms, at):
        return YES if bound_of(estimate_of(work, view, at)) < NEVER else NO, ANY
    verdict, chosen = recall_verdict(work, view, terms, at)
    if verdict != UNKNOWN:
        return verdict, chosen
    work.nodes[EXPANDED] += 1

    families = telling_families(work, view, terms, at, stack)
    rest = past(stack, families_room(at) + QUEUE_ROOM)
    if is_bare(stack, families, at) and not work.has_hints:
        bound, loss = cover(work, view, terms, at, 1, rest)
        verdict = UNKNOWN if bound < loss else NO if loss else YES
    for number in range(0 if is_bare(stack, families, at) else families):
        family = family_at(stack, number, at)
        own, _ = verdict_on(work, view, for_family(terms, family, at), family, rest)
        if own != YES:  # the position is no easier than a family in it
            verdict = own
            break
    if verdict == UNKNOWN:
        verdict, chosen = _try_guesses(work, view, terms, at, families, stack)
    remember_verdict(work, view, terms, at, verdict, chosen)
    return verdict, chosen


@inlined
def _try_guesses(
    work: Work, view: View, terms: Terms, at: Position, families: int, stack: Pointer
) -> tuple[int, int]:
    """Try the guesses that leave every family within reach, the best splitters first."""
    ranks, queue = ranks_at(work, view, at), past(stack, families_room(at))
    rest, tries, count = past(queue, QUEUE_ROOM), terms.width, families
    rank_guesses(work, view, terms, at, stack, families, ranks)
    if is_bare(stack, families, at):
        tries, count = tries * (FAMILY_WIDTH if work.has_hints else 1), 0
    verdict, chosen = NO, ANY
    start_queue(view, ranks, ANY, queue)
    while verdict != YES and not stopped(work):
        guess = next_try(work, view, at, ranks, queue)
        if guess == ANY or not tries:
            verdict = verdict if guess == ANY else UNSURE
            break
        outcome = families_after(work, view, terms, at, stack, count, guess, rest)
        if outcome == YES:
            outcome, number = verdict_after(work, view, terms, at, guess, rest)
            tries -= 1
            if outcome != YES and tries:
                blame(work, view, at, ranks, queue, group_at(rest, number, at))
        verdict, chosen = min(verdict, outcome), guess if outcome == YES else ANY
    return verdict, chosen


@inlined
def verdict_after(
    work: Work, view: View, terms: Terms, at: Position, guess: int, stack: Pointer
) -> tuple[int, int]:
    """The verdict with the next guess fixed, and the number of the group that it rests on."""
    verdict, last = YES, 0
    for number in range(split(work, view, at, guess, at.left, stack)):
        if verdict == YES:
            group, last = group_at(stack, number, at), number
            verdict, _ = verdict_on(work, view, terms, group, past(stack, split_room(at)))
    return verdict, last


@inlined
def families_after(
    work: Work,
    view: View,
    terms: Terms,
    at: Position,
    found: Pointer,
    count: int,
    guess: int,
    stack: Pointer,
) -> int:
    """The verdict on the `found` families alone, with the next guess fixed."""
    verdict = YES
    for number in range(count):
        if verdict == YES:
            family = family_at(found, number, at)
            verdict, _ = verdict_after(
                work, view, for_family(terms, family, at), family, guess, stack
            )
    return verdict
