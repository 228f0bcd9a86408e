"""The search for a small total over the answers, among the trees with the least loss.

The exact total of the answers alone is a bound on it, since saving more words never lowers a total.
A *rough* search, whose `Work.width` is limited, takes the first guess that keeps the least loss.
"""

from typing import NamedTuple

from guesstree.model.limits import MAX_DEPTH
from guesstree.solver.losses.kernels.least import families_loss, from_pool, least_loss, loss_after
from guesstree.solver.losses.kernels.records import Loss, is_proved
from guesstree.solver.runtime.jit import compact, inlined, kernel
from guesstree.solver.runtime.lanes import LANES, load, store, zeros
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.avoiding import count_avoided
from guesstree.solver.total.kernels.bounds import rate_for
from guesstree.solver.total.kernels.cost import (
    NEVER,
    POOLED_TOTAL,
    ROUGH_TOTAL,
    SAFEST_TOTAL,
    at_least,
    bound_of,
    exactly,
    is_exact,
    kind_of,
    room_for,
    settled,
)
from guesstree.solver.total.kernels.families import families_room, keep_apart
from guesstree.solver.total.kernels.finishing import families_after, verdict_after, verdict_on
from guesstree.solver.total.kernels.groups import ESTIMATE, FIELDS, group_at, split, split_room
from guesstree.solver.total.kernels.ranking import next_guess, rank_all, rank_guesses
from guesstree.solver.total.kernels.search import total_after, total_of
from guesstree.solver.total.kernels.state import (
    ANY,
    EXPANDED,
    UNLIMITED,
    Position,
    View,
    Work,
    first_columns,
    stopped,
    with_left,
)
from guesstree.solver.total.kernels.table import recall, remember
from guesstree.solver.total.kernels.terms import (
    Terms,
    answers_at,
    has_answers,
    is_pooled,
    is_preferred,
    is_small,
    kind_for,
    ranks_at,
    telling_families,
    with_width,
)
from guesstree.solver.total.kernels.verdicts import YES
from guesstree.solver.total.kernels.weighing import floor_with, scale_of

SURCHARGE = 2
"""Where the pool is lenient, a guess outside it counts as this many more for each answer. That is
more than one guess can save, so such a word is played for few answers, and late."""

TIGHT_TEST, TIGHT_PER_MERIT, TIGHT_IN_ALL = 2, 4, 8
"""A position is *tight* if a search of 1/TIGHT_TEST of the width cannot finish it. Few guesses
keep its loss, and testing one is slow. So it tries 1/TIGHT_PER_MERIT of the width for each merit,
and in all twice the width, or 1/TIGHT_IN_ALL of it if the loss is not proved."""


class Plan(NamedTuple):
    """How one position is searched."""

    loss: Loss
    """What each guess must keep to ..."""
    terms: Terms
    """... on these terms, which are lenient only if the loss needs a guess outside the pool."""
    per_merit: int
    in_all: int
    """How many guesses are tried: of each merit, and altogether."""


@kernel
def expand(
    work: Work,
    view: View,
    terms: Terms,
    at: Position,
    window: tuple[int, int],
    choice: tuple[bool, int],
    stack: Pointer,
) -> tuple[int, int]:
    """As the exact search's `expand`, where the words are the answers and then the others.

    `choice` says whether the guess must be a preferred one, and how many of each merit to try.
    Which guesses are tried does not depend on the window, so neither does the total.
    """
    compact()
    (bound, best), (is_choosy, width), chosen = window, choice, ANY
    work.nodes[EXPANDED] += 1
    plan = _plan(work, view, terms, at, width, stack)
    answers = answers_for_bound(work, view, terms, at, stack)
    if plan.terms.is_lenient:  # the pool alone may not finish them in time
        answers = with_left(answers, MAX_DEPTH)
    scale = scale_of(work, view, answers)
    families = stack, _rank(work, view, plan, at, best, stack)
    rest = past(stack, families_room(at))

    # The pool's guesses come first. Where the loss needs them, the rest follow at a surcharge.
    for is_outside in range(1 + plan.terms.is_lenient):
        extra, among = SURCHARGE * scale.weight * is_outside, (is_choosy, is_outside)
        merit, spare = _next_merit(work, view, at, NEVER), plan.in_all
        while merit and spare and max(floor_with(scale, merit) + extra, bound) < best:
            move, tries = _start_merit(work, view, at, merit), min(plan.per_merit, spare)
            while tries and max(floor_with(scale, merit) + extra, bound) < best:
                move = _next_move(work, view, plan, at, families, among, move, rest)
                rank, guess = move
                if not rank:
                    break
                tries, spare = tries - 1, spare - 1
                if _may_beat(work, view, plan, at, answers, guess, room_for(0, extra, best), rest):
                    spent = scale.weight + extra
                    total = _total_after(work, view, terms, at, guess, spent, best, rest)
                    if total < best:
                        best, chosen, bound = total, guess, total if is_rough(work) else bound
            merit = _next_merit(work, view, at, merit)
    return best, chosen


@kernel
def _plan(work: Work, view: View, terms: Terms, at: Position, width: int, stack: Pointer) -> Plan:
    """Find the least loss, and decide how widely to look for other guesses that keep it."""
    compact()
    loss, leaves_pool = least_loss(work, view, terms, at, stack)
    own = with_width(terms, terms.width, leaves_pool)
    if not loss.price and loss.guess == ANY and is_small(work, terms, at) and at.size > at.left:
        loss = Loss(0, 0, _first_finishing(work, view, own, at, stack))
    if leaves_pool and loss.guess >= terms.pool:
        loss = from_pool(work, view, own, at, loss, stack)
    if is_rough(work):
        return Plan(loss, with_width(terms, terms.reach, leaves_pool), view.columns, NEVER)
    narrow = max(terms.width // TIGHT_TEST, 1)
    if width >= view.columns or (
        not loss.price
        and verdict_on(work, view, with_width(terms, narrow, False), at, stack)[0] == YES
    ):
        return Plan(loss, own, width, NEVER)
    if not (leaves_pool and is_proved(loss)):
        own = with_width(terms, narrow, leaves_pool)
    in_all = 2 * terms.width if is_proved(loss) else max(terms.width // TIGHT_IN_ALL, 1)
    return Plan(loss, own, max(terms.width // TIGHT_PER_MERIT, 1), in_all)


@kernel
def _first_finishing(work: Work, view: View, terms: Terms, at: Position, stack: Pointer) -> int:
    """The guess of the highest rank after which the position can be finished."""
    compact()
    ranks = ranks_at(work, view, at)
    rank_all(work, view, terms, at, ranks)
    rank, guess = next_guess(view, ranks, NEVER, view.columns)
    while rank and not stopped(work):
        if verdict_after(work, view, terms, at, guess, stack)[0] == YES:
            return guess
        rank, guess = next_guess(view, ranks, rank, guess)
    return ANY


@kernel
def _rank(work: Work, view: View, plan: Plan, at: Position, cutoff: int, found: Pointer) -> int:
    """Find the position's families, and fill two of its rows of cells.

    The first has each guess's rank on all the words, and the second its merit on the answers.
    """
    compact()
    loss, terms = plan.loss, plan.terms
    answers, ranks = answers_at(terms, at), ranks_at(work, view, at)
    merits, families = past(ranks, view.stride), telling_families(work, view, terms, at, found)
    if loss.price:
        families = keep_apart(found, families, at) if at.left > 2 else 0
        rank_all(work, view, terms, at, ranks)
        answers = with_left(answers, MAX_DEPTH)
    else:
        rank_guesses(work, view, terms, at, found, families, ranks)
    if answers.size:
        rate_for(work, view, answers, cutoff)
    for column in range(0, view.columns, LANES):
        rated = load(work.merits, column) if answers.size else zeros(merits) + 1
        store(merits, column, rated & (load(ranks, column) > 0))
    if loss.guess != ANY:  # so that it is tried first, however narrow the width
        merits[loss.guess] = _next_merit(work, view, at, NEVER) + 1
    return families


@kernel
def _next_merit(work: Work, view: View, at: Position, merit: int) -> int:
    """The highest merit below this one, or 0."""
    merits = past(ranks_at(work, view, at), view.stride)
    return next_guess(view, merits, merit, view.columns)[0]


@kernel
def _start_merit(work: Work, view: View, at: Position, merit: int) -> tuple[int, int]:
    """Copy the ranks of the guesses of one merit to the third row, for `_next_move` to start on."""
    compact()
    ranks = ranks_at(work, view, at)
    for column in range(0, view.columns, LANES):
        has_merit = load(ranks, view.stride + column) == merit
        store(ranks, 2 * view.stride + column, load(ranks, column) & has_merit)
    return NEVER, view.columns


@kernel
def _next_move(
    work: Work,
    view: View,
    plan: Plan,
    at: Position,
    families: tuple[Pointer, int],
    among: tuple[bool, int],
    move: tuple[int, int],
    stack: Pointer,
) -> tuple[int, int]:
    """The rank and column of the next guess that no family rules out, or rank 0.

    `among` says whether the guess must be a preferred one, and whether it is outside the pool.
    """
    compact()
    ranks, (rank, guess) = past(ranks_at(work, view, at), 2 * view.stride), move
    is_choosy, is_outside = among
    while rank and not stopped(work):
        rank, guess = next_guess(view, ranks, rank, guess)
        is_wanted = rank > 0 and (not is_choosy or is_preferred(plan.terms, at, guess))
        if is_wanted and plan.terms.is_lenient:
            is_wanted = is_pooled(plan.terms, at, guess) != is_outside
        if is_wanted and _keeps_loss(work, view, plan, at, families, guess, stack):
            return rank, guess
    return 0, ANY


@kernel
def _may_beat(
    work: Work,
    view: View,
    plan: Plan,
    at: Position,
    answers: Position,
    guess: int,
    cutoff: int,
    stack: Pointer,
) -> bool:
    """Whether a guess keeps the loss, and leaves the answers alone a total under the cut-off.

    Where words are lost, the first test fails more often. Where none is, the second does.
    """
    compact()
    all_words, pooled = (stack, ANY), pool_view(work, view, plan.terms)
    if plan.loss.price and not _keeps_loss(work, view, plan, at, all_words, guess, stack):
        return False
    if not is_rough(work) and total_after(work, pooled, answers, guess, cutoff, stack) >= cutoff:
        return False
    return plan.loss.price > 0 or _keeps_loss(work, view, plan, at, all_words, guess, stack)


@kernel
def _keeps_loss(
    work: Work,
    view: View,
    plan: Plan,
    at: Position,
    families: tuple[Pointer, int],
    guess: int,
    stack: Pointer,
) -> bool:
    """Whether a guess loses no more than the plan: of these families or, with ANY, of all words."""
    compact()
    (found, count), price, terms = families, plan.loss.price, plan.terms
    if guess == plan.loss.guess:
        return True
    if not price:
        if count == ANY:
            return verdict_after(work, view, terms, at, guess, stack)[0] == YES
        return families_after(work, view, terms, at, found, count, guess, stack) == YES
    if count == ANY or at.left <= 2:
        return loss_after(work, view, terms, at, guess, price + 1, stack)[0] <= price
    return families_loss(work, view, terms, at, found, count, guess, price + 1, stack)[0] <= price


@inlined
def _total_after(
    work: Work,
    view: View,
    terms: Terms,
    at: Position,
    guess: int,
    spent: int,
    cutoff: int,
    groups: Pointer,
) -> int:
    """`spent` plus the totals of the guess's groups, or the cut-off or more.

    The groups are searched from the smallest, each as far as the others' bounds leave room.
    """
    total, rest = spent, past(groups, split_room(at))
    count = split(work, view, at, guess, 1, groups)
    for number in range(count):
        estimate = known(work, view, terms, played_out(terms, group_at(groups, number, at)), rest)
        groups[number * FIELDS + ESTIMATE] = estimate
        total += bound_of(estimate)
    for number in range(count - 1, -1, -1):
        estimate = groups[number * FIELDS + ESTIMATE]
        if total < cutoff and not is_exact(estimate):
            group, bound = played_out(terms, group_at(groups, number, at)), bound_of(estimate)
            room, every = room_for(bound, total, cutoff), (False, terms.width)
            value, _ = expand(work, view, terms, group, (bound, room), every, rest)
            remember(work, view, group, total_kind(work, terms), settled(value, room))
            total += value - bound
    return total


@kernel
def known(work: Work, view: View, terms: Terms, at: Position, stack: Pointer) -> int:
    """The estimate from the table and from the answers alone."""
    compact()
    if not has_answers(terms, at):
        return exactly(0)
    answers = answers_for_bound(work, view, terms, at, stack)
    alone = total_of(work, pool_view(work, view, terms), answers, NEVER, stack)
    if answers.left == at.left:
        if answers.size == at.size and terms.pool > 0:
            return exactly(alone)
        if answers.size <= 2 and at.size <= at.left and not count_avoided(work, view, answers):
            return exactly(alone)  # the answers are played first, and then the others
    bound = 0 if is_rough(work) else alone
    return max(recall(work, view, at, total_kind(work, terms)), at_least(bound))


@kernel
def answers_for_bound(
    work: Work, view: View, terms: Terms, at: Position, stack: Pointer
) -> Position:
    """The answers alone, whose total is a bound. They have no limit if some of them may be lost."""
    compact()
    answers = answers_at(terms, at)
    if not terms.may_lose and not is_rough(work):
        return answers
    may_be_lost = count_avoided(work, view, answers) > 0  # while it waits for the other words
    if not may_be_lost and answers.size > at.left:
        may_be_lost = (
            least_loss(work, view, terms, answers, stack)[0].price > 0
            or total_of(work, pool_view(work, view, terms), answers, NEVER, stack) >= NEVER
        )
    return with_left(answers, MAX_DEPTH) if may_be_lost else answers


@kernel
def played_out(terms: Terms, at: Position) -> Position:
    """Past the limit, the answers are played to the end as if there were none."""
    return at if at.left > 0 else with_left(answers_at(terms, at), MAX_DEPTH)


@kernel
def pool_view(work: Work, view: View, terms: Terms) -> View:
    """The view for the answers alone, with the pool's guesses."""
    columns = max(terms.pool, terms.answers)
    kind = view.kind if columns == view.columns else kind_of(POOLED_TOTAL, work.width)
    return first_columns(view, columns, kind)


@kernel
def is_rough(work: Work) -> bool:
    return work.width != UNLIMITED


@kernel
def total_kind(work: Work, terms: Terms) -> int:
    return kind_for(terms, ROUGH_TOTAL if is_rough(work) else SAFEST_TOTAL)
