"""The least loss of a position: the summed prices of the words that are solved too late.

An answer's price goes by its weight, and is far above another word's, so answers are saved first.
"""

from typing import NamedTuple

from guesstree.solver.losses.kernels.records import (
    INFINITE_LOSS,
    Loss,
    is_proved,
    recall_loss,
    remember_loss,
)
from guesstree.solver.runtime.jit import compact, inlined, kernel
from guesstree.solver.runtime.memory import Pointer, int64, past
from guesstree.solver.total.kernels.avoiding import is_avoided
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.covering import cover
from guesstree.solver.total.kernels.families import families_room, family_at, is_bare, keep_apart
from guesstree.solver.total.kernels.finishing import FAMILY_WIDTH, verdict_on
from guesstree.solver.total.kernels.groups import ESTIMATE, FIELDS, group_at, split, split_room
from guesstree.solver.total.kernels.ranking import (
    QUEUE_ROOM,
    blame,
    next_guess,
    next_try,
    rank_all,
    start_queue,
)
from guesstree.solver.total.kernels.state import ANY, EXPANDED, Position, View, Work, stopped
from guesstree.solver.total.kernels.terms import (
    Terms,
    answers_at,
    cheapest,
    for_family,
    has_answers,
    has_others,
    is_restricted,
    ranks_at,
    telling_families,
    with_width,
)
from guesstree.solver.total.kernels.verdicts import NO, YES

WIDENING = 4
"""A search that ends unsure is run again with this many times the width."""

EARLY_SHARE = 4
"""With more than three guesses left, each try is a search of its own, so only one in this many of
the width's guesses is tried."""

LOOKS = 64
"""For each guess that is tried in full, this many may be tried on the answers alone."""


class Outlook(NamedTuple):
    """What is known of a position's loss before any guess is tried."""

    loss: Loss
    goal: int
    """Trying ends at a loss this low. It is above the bound where no search could do better."""
    families: int
    """How many families, which share no word, are on the stack."""
    tries: int


@kernel
def least_loss(
    work: Work, view: View, terms: Terms, at: Position, stack: Pointer
) -> tuple[Loss, bool]:
    """The least loss at any width within reach, and whether it needs a guess outside the pool."""
    compact()
    in_pool = with_width(terms, terms.width, False)
    verdict, guess = verdict_on(work, view, in_pool, at, stack)
    if verdict == YES:
        return Loss(0, 0, guess), False
    may_leave = terms.is_lenient and has_answers(terms, at)
    best = _widening(work, view, with_width(terms, terms.width, may_leave), at, stack)
    if may_leave and best.price:
        pooled = loss_of(work, view, in_pool, at, stack)
        if pooled.price <= best.price:
            return Loss(pooled.price, best.bound, pooled.guess), False
    elif may_leave and verdict != NO and best.guess >= terms.pool:
        verdict, guess = verdict_on(work, view, with_width(terms, terms.reach, False), at, stack)
        if verdict == YES:
            return Loss(0, 0, guess), False
    return best, may_leave


@kernel
def _widening(work: Work, view: View, terms: Terms, at: Position, stack: Pointer) -> Loss:
    """Search more and more widely, until the loss is proved or the width is out of reach."""
    best, bound, width = Loss(INFINITE_LOSS + 1, 0, ANY), 0, terms.width
    while best.price > bound and width:
        loss = loss_of(work, view, with_width(terms, width, terms.is_lenient), at, stack)
        best, bound = loss if loss.price < best.price else best, max(bound, loss.bound)
        width = min(WIDENING * width, terms.reach) if width < terms.reach else 0
    return Loss(best.price, bound, best.guess)


@kernel
def loss_of(work: Work, view: View, terms: Terms, at: Position, stack: Pointer) -> Loss:
    """The least loss within the width. It depends on nothing but the arguments."""
    compact()
    if at.left <= 1:
        return _last_loss(work, view, terms, at)
    verdict, guess = verdict_on(work, view, terms, at, stack)
    if verdict == YES:
        return Loss(0, 0, guess)
    if not terms.may_lose:
        return Loss(INFINITE_LOSS, INFINITE_LOSS if verdict == NO else 0, ANY)
    loss, is_known = recall_loss(work, view, terms, at)
    if is_known:
        return loss
    work.nodes[EXPANDED] += 1

    alone = Loss(0, 0, ANY)
    if has_answers(terms, at) and has_others(terms, at):
        alone = loss_of(work, view, terms, answers_at(terms, at), stack)
    if at.left == 2:
        loss = _two_left(work, view, terms, at, alone, stack)
    else:
        outlook = _outlook(work, view, terms, at, alone, verdict, stack)
        loss = outlook.loss
        if loss.price > outlook.goal:
            loss = _try_guesses(work, view, terms, at, alone, outlook, stack)
    remember_loss(work, view, terms, at, loss)
    return loss


@inlined
def _outlook(
    work: Work, view: View, terms: Terms, at: Position, alone: Loss, verdict: int, stack: Pointer
) -> Outlook:
    """A position loses no less than its answers `alone`, nor than families that share no word."""
    families = telling_families(work, view, terms, at, stack)
    rest = past(stack, families_room(at) + QUEUE_ROOM)
    is_one_family = is_bare(stack, families, at)
    price, bound, goal = INFINITE_LOSS, 0, 0
    if is_one_family and not work.has_hints:
        bound, price = cover(work, view, terms, at, INFINITE_LOSS, rest)
    families = 0 if is_one_family else keep_apart(stack, families, at)
    for number in range(families):
        family = family_at(stack, number, at)
        loss = loss_of(work, view, for_family(terms, family, at), family, rest)
        bound, goal = bound + loss.bound, goal + loss.price
    bound = max(bound, alone.bound, cheapest(terms, at) if verdict == NO else 0)
    goal = max(goal, bound, alone.price)
    if _tries(view, terms, at, False) < view.columns:  # no wider than the verdict, which failed
        goal = max(goal, cheapest(terms, at))
    tries = _tries(view, terms, at, is_one_family and work.has_hints)
    return Outlook(Loss(price, bound, ANY), goal, families, tries)


@kernel
def _tries(view: View, terms: Terms, at: Position, has_few_guesses: bool) -> int:
    """How many guesses to try: more where a try is cheap.

    With three guesses left after the opening, all are tried, which proves the fewest losses.
    """
    if at.left == terms.first_left == 3 and not has_others(terms, at):
        return view.columns
    if has_few_guesses or terms.width == view.columns:
        return terms.width * FAMILY_WIDTH
    return terms.width if at.left == 3 else max(terms.width // EARLY_SHARE, 1)


@inlined
def _try_guesses(
    work: Work,
    view: View,
    terms: Terms,
    at: Position,
    alone: Loss,
    outlook: Outlook,
    stack: Pointer,
) -> Loss:
    """Try the guesses that lose no more answers than must be, the best splitters first."""
    (best, bound, chosen), goal, families, tries = outlook
    ranks, queue = ranks_at(work, view, at), past(stack, families_room(at))
    rest, answers = past(queue, QUEUE_ROOM), answers_at(terms, at)
    rank_all(work, view, terms, at, ranks)
    start_queue(view, ranks, alone.guess, queue)
    looks, are_all_sure = tries * LOOKS, is_proved(alone)
    while best > goal and not stopped(work):
        guess = next_try(work, view, at, ranks, queue)
        if guess == ANY:
            bound = best if are_all_sure else bound
            break
        if not tries or (not looks and best < INFINITE_LOSS):
            break
        price, is_sure = families_loss(work, view, terms, at, stack, families, guess, best, rest)
        if price < best and 0 < answers.size < at.size:
            looks = max(looks - 1, 0)
            price, is_sure, _ = loss_after(work, view, terms, answers, guess, alone.price + 1, rest)
            price = INFINITE_LOSS if price > alone.price else 0
        if price < best:
            tries -= 1
            price, is_sure, count = loss_after(work, view, terms, at, guess, best, rest)
            if tries and price > goal:
                _blame_losers(work, view, at, ranks, queue, rest, count)
        if price < best:
            best, chosen = price, guess
        are_all_sure &= is_sure
    if best == INFINITE_LOSS:  # no guess that may be played splits the words
        best = _all_lost(terms, at)
    return Loss(best, min(bound, best), chosen)


@kernel
def _two_left(
    work: Work, view: View, terms: Terms, at: Position, alone: Loss, stack: Pointer
) -> Loss:
    """With two guesses left, the loss is exact. Each code saves one word at most."""
    compact()
    ranks, best, chosen = ranks_at(work, view, at), _all_lost(terms, at), ANY
    rank_all(work, view, terms, at, ranks)
    rank, guess = next_guess(view, ranks, NEVER, view.columns)
    while rank and _floor_with_codes(terms, at, alone, rank) < best:
        price = 0
        for number in range(split(work, view, at, guess, 2, stack)):
            price += _last_loss(work, view, terms, group_at(stack, number, at)).price
        if price < best:
            best, chosen = price, guess
        rank, guess = next_guess(view, ranks, rank, guess)
    return Loss(best, best, chosen)


@kernel
def _floor_with_codes(terms: Terms, at: Position, alone: Loss, codes: int) -> int:
    """The least that is lost if a guess saves one word for each of its codes."""
    answers = others = 0
    for index in range(codes, at.size):
        is_answer = at.words[index] < terms.answers
        answers += terms.prices[at.words[index]] * is_answer
        others += terms.prices[at.words[index]] * (not is_answer)
    # Each further answer that must be lost leaves a code for another word.
    count = answers_at(terms, at).size
    lightest = terms.prices[at.words[max(count - 1, 0)]]
    dearest_other = terms.prices[at.words[min(count, at.size - 1)]]
    spared = (max(alone.price - answers, 0) + lightest - 1) // lightest
    return max(answers, alone.price) + max(others - spared * dearest_other, 0)


@kernel
def _last_loss(work: Work, view: View, terms: Terms, at: Position) -> Loss:
    """With one guess left, the dearest word that may be played is saved; with none, no word."""
    compact()
    price, saved = _all_lost(terms, at), at.words[0]
    for index in range(at.size - 1, -1, -1):
        if not is_avoided(work, view, at.words[index]):
            saved = at.words[index]
    is_outside_pool = saved >= max(terms.answers, terms.pool) and is_restricted(view, terms, at)
    if at.left < 1 or is_outside_pool:
        return Loss(price, price, ANY)
    return Loss(price - terms.prices[saved], price - terms.prices[saved], int64(saved))


@kernel
def _all_lost(terms: Terms, at: Position) -> int:
    compact()
    price = 0
    for index in range(at.size):
        price += terms.prices[at.words[index]]
    return price


@kernel
def from_pool(
    work: Work, view: View, terms: Terms, at: Position, loss: Loss, stack: Pointer
) -> Loss:
    """The same loss with a next guess from the pool, if one is found. Later ones may leave it."""
    compact()
    families = keep_apart(stack, telling_families(work, view, terms, at, stack), at)
    queue, ranks = past(stack, families_room(at)), ranks_at(work, view, at)
    rest, cutoff, tries = past(queue, QUEUE_ROOM), loss.price + 1, terms.width
    rank_all(work, view, with_width(terms, terms.width, False), at, ranks)
    start_queue(view, ranks, ANY, queue)
    while tries and not stopped(work):
        guess = next_try(work, view, at, ranks, queue)
        if guess == ANY:
            break
        if families_loss(work, view, terms, at, stack, families, guess, cutoff, rest)[0] < cutoff:
            tries -= 1
            price, _, count = loss_after(work, view, terms, at, guess, cutoff, rest)
            if price < cutoff:
                return Loss(price, loss.bound, guess)
            _blame_losers(work, view, at, ranks, queue, rest, count)
    return loss


@kernel
def _blame_losers(
    work: Work,
    view: View,
    at: Position,
    ranks: Pointer,
    queue: Pointer,
    groups: Pointer,
    count: int,
) -> None:
    compact()
    for number in range(count):
        if groups[number * FIELDS + ESTIMATE]:
            blame(work, view, at, ranks, queue, group_at(groups, number, at))


@inlined
def loss_after(
    work: Work, view: View, terms: Terms, at: Position, guess: int, cutoff: int, stack: Pointer
) -> tuple[int, bool, int]:
    """The loss with the next guess fixed, or the cut-off or more, and whether that is proved.

    Also gives the number of groups on the stack. Those that lose have an estimate above 0.
    """
    count = split(work, view, at, guess, max(at.left, 1), stack)
    rest, price, is_sure = past(stack, split_room(at)), 0, True
    for number in range(count):  # verdicts are quicker than losses, and often reach the cut-off
        group, verdict = group_at(stack, number, at), YES
        if price < cutoff:
            verdict, _ = verdict_on(work, view, terms, group, rest)
        least = 0 if verdict == YES else cheapest(terms, group)
        stack[number * FIELDS + ESTIMATE], price = least, price + least
        is_sure &= verdict in (YES, NO)
    for number in range(count):
        if price < cutoff and stack[number * FIELDS + ESTIMATE]:
            loss = loss_of(work, view, terms, group_at(stack, number, at), rest)
            price += loss.price - stack[number * FIELDS + ESTIMATE]
            is_sure &= is_proved(loss)
    return price, is_sure, count


@inlined
def families_loss(
    work: Work,
    view: View,
    terms: Terms,
    at: Position,
    found: Pointer,
    count: int,
    guess: int,
    cutoff: int,
    stack: Pointer,
) -> tuple[int, bool]:
    """As `loss_after`, for the `found` families alone, which share no word."""
    price, is_sure = 0, True
    for number in range(count):
        family = family_at(found, number, at)
        # A guess leaves one group of a family, at most, that is large enough to lose.
        if price < cutoff and split(work, view, family, guess, at.left, stack):
            group, rest = group_at(stack, 0, family), past(stack, split_room(family))
            loss = loss_of(work, view, for_family(terms, family, at), group, rest)
            price, is_sure = price + loss.price, is_sure and is_proved(loss)
    return price, is_sure
