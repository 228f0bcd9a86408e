"""Whether all of a position's words can be solved in the guesses left, at whatever total.

This is the one search that decides it: for totals in hard mode, for losses, and for certificates.
Where it tries every guess, it learns a blocker from each failure.
"""

from guesstree.solver.runtime.jit import compact, inlined, kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.avoiding import is_avoided
from guesstree.solver.total.kernels.blockers import (
    BLOCKED,
    blocker_in,
    close_blocked,
    is_empty,
    keep_open,
    learns,
    level_of,
    list_allowed,
    open_at,
    record_of,
)
from guesstree.solver.total.kernels.bounds import estimate_of
from guesstree.solver.total.kernels.cost import NEVER, bound_of
from guesstree.solver.total.kernels.covering import cover
from guesstree.solver.total.kernels.families import families_room, family_at, is_bare
from guesstree.solver.total.kernels.groups import group_at, split, split_room
from guesstree.solver.total.kernels.learning import learn
from guesstree.solver.total.kernels.ranking import (
    QUEUE_ROOM,
    blame,
    keep_queued,
    next_try,
    rank_guesses,
    start_queue,
)
from guesstree.solver.total.kernels.state import ANY, EXPANDED, Position, View, Work, stopped
from guesstree.solver.total.kernels.terms import (
    Terms,
    for_family,
    is_restricted,
    is_small,
    ranks_at,
    telling_families,
    with_width,
)
from guesstree.solver.total.kernels.verdicts import (
    NO,
    UNKNOWN,
    UNSURE,
    YES,
    recall_verdict,
    remember_verdict,
)

HOPEFUL = 4
"""With up to this many words for each guess left, one of the words often does for a guess."""

FAMILY_WIDTH = 64
"""In hard mode a bare family has few guesses that matter, and gets this many times the width."""


@kernel
def verdict_on(
    work: Work, view: View, terms: Terms, at: Position, stack: Pointer
) -> tuple[int, int]:
    """Whether the position can be finished, and with which guess if that took a search.

    Both depend on nothing but the arguments. So a search that learns gives ANY for the guess, since
    the one that it finds first depends on the blockers that it knows.
    """
    compact()
    if at.size <= at.left:
        return YES, ANY
    if at.left <= 1:
        return NO, ANY
    if is_small(work, terms, at):
        terms = with_width(terms, view.columns, terms.is_lenient)
    verdict, chosen = _at_sight(work, view, terms, at, stack)
    if verdict != UNKNOWN:
        return verdict, chosen
    work.nodes[EXPANDED] += 1

    families = telling_families(work, view, terms, at, stack)
    rest = past(stack, families_room(at) + QUEUE_ROOM)
    for number in range(0 if is_bare(stack, families, at) else families):
        family = family_at(stack, number, at)
        own, _ = verdict_on(work, view, for_family(terms, family, at), family, rest)
        if own != YES:  # the position is no easier than a family in it
            remember_verdict(work, view, terms, at, own, ANY)
            return own, ANY
    if is_bare(stack, families, at) and not work.has_hints:
        bound, loss = cover(work, view, terms, at, 1, rest)
        verdict = UNKNOWN if bound < loss else NO if loss else YES
    if verdict == UNKNOWN:
        verdict, chosen = _try_guesses(work, view, terms, at, families, stack)
    if verdict == NO and learns(work, view, terms):
        learn(work, view, terms, at, stack)
    remember_verdict(work, view, terms, at, verdict, chosen)
    return verdict, ANY if learns(work, view, terms) else chosen


@kernel
def _at_sight(
    work: Work, view: View, terms: Terms, at: Position, stack: Pointer
) -> tuple[int, int]:
    """As `verdict_on`, or UNKNOWN if guesses have to be tried."""
    compact()
    is_learning = learns(work, view, terms)
    if at.left == 2 and not is_restricted(view, terms, at):
        if bound_of(estimate_of(work, view, at)) < NEVER:
            return YES, ANY
        if is_learning and blocker_in(work, view, terms, at, stack) == ANY:
            learn(work, view, terms, at, stack)
        return NO, ANY
    if is_learning and _has_good_candidate(work, view, terms, at):
        return YES, ANY
    verdict, chosen = recall_verdict(work, view, terms, at)
    if verdict == UNKNOWN and is_learning and blocker_in(work, view, terms, at, stack) != ANY:
        return NO, ANY
    return verdict, ANY if is_learning else chosen


@kernel
def _has_good_candidate(work: Work, view: View, terms: Terms, at: Position) -> bool:
    """Whether a word of the position leaves groups that can be played word by word."""
    compact()
    for own in range(at.size if at.size <= HOPEFUL * at.left else 0):
        guess, largest = at.words[own], 0
        for index in range(at.size):
            code = view.codes[at.words[index] * view.stride + guess]
            work.tally[code] += 1
            largest = max(largest, work.tally[code])
        for index in range(at.size):
            work.tally[view.codes[at.words[index] * view.stride + guess]] = 0
        is_pooled = guess < terms.pool or not is_restricted(view, terms, at)
        if largest < at.left and is_pooled and not is_avoided(work, view, guess):
            return True
    return False


@inlined
def _try_guesses(
    work: Work, view: View, terms: Terms, at: Position, families: int, stack: Pointer
) -> tuple[int, int]:
    """Try the guesses that leave every family within reach, the best splitters first."""
    ranks, queue = ranks_at(work, view, at), past(stack, families_room(at))
    rest, tries, count = past(queue, QUEUE_ROOM), terms.width, families
    if is_bare(stack, families, at):
        tries, count = tries * (FAMILY_WIDTH if work.has_hints else 1), 0
    is_learning, verdict, chosen = learns(work, view, terms), NO, ANY
    since = _start_trying(work, view, terms, at, stack, families, rest)
    while verdict != YES and not stopped(work):
        guess = next_try(work, view, at, ranks, queue)
        if guess == ANY or not tries:
            verdict = verdict if guess == ANY else UNSURE
            break
        outcome = families_after(work, view, terms, at, stack, count, guess, rest)
        if outcome == YES:
            outcome, number = verdict_after(work, view, terms, at, guess, rest)
            tries -= 1
            if outcome != YES and tries and (at.left > 3 or not is_learning):
                blame(work, view, at, ranks, queue, group_at(rest, number, at))
        if outcome == NO and is_learning:
            open_ = open_at(work, at.left, False)
            since = close_blocked(work, view, terms, at, since, open_, rest)
            keep_open(view, open_, ranks)
            keep_queued(queue, open_)
        verdict, chosen = min(verdict, outcome), guess if outcome == YES else ANY
    return verdict, chosen


@kernel
def _start_trying(
    work: Work, view: View, terms: Terms, at: Position, found: Pointer, families: int, rest: Pointer
) -> int:
    """Rank the guesses and start their queue. Gives the `since` of `close_blocked`.

    A search that learns leaves the families in a position to their blockers, which it can cite.
    """
    compact()
    ranks, open_, since = ranks_at(work, view, at), open_at(work, at.left, False), 0
    if learns(work, view, terms):
        list_allowed(work, view, terms, at, open_)
        since = close_blocked(work, view, terms, at, since, open_, rest)
        if not is_empty(work, open_):
            rank_guesses(work, view, terms, at, found, int(is_bare(found, families, at)), ranks)
        keep_open(view, open_, ranks)
    else:
        rank_guesses(work, view, terms, at, found, families, ranks)
    start_queue(view, ranks, ANY, past(found, families_room(at)))
    return since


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


@kernel
def cause_of(
    work: Work, view: View, terms: Terms, at: Position, cause: Pointer, stack: Pointer
) -> tuple[int, int]:
    """The verdict, with any guess that the table has for a YES.

    With NO, `cause` gets the record of a blocker in the position, if it has one.
    """
    verdict, _ = verdict_on(work, view, terms, at, stack)
    is_blocked = verdict == NO and learns(work, view, terms)
    slot = blocker_in(work, view, terms, at, stack) if is_blocked else ANY
    for index in range(BLOCKED if slot != ANY else 0):
        cause[index] = record_of(work, level_of(work, at.left), slot)[index]
    return verdict, recall_verdict(work, view, terms, at)[1]
