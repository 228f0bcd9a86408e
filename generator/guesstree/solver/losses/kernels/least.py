"""The least loss of a position: the summed prices of the words that are solved too late.

An answer's price is above that of all other words together, so answers are saved first.
"""

from typing import NamedTuple

from numba import int64

from guesstree.solver.losses.kernels.covering import cover
from guesstree.solver.losses.kernels.finishing import FAMILY_WIDTH, NO, YES, verdict_on
from guesstree.solver.losses.kernels.ranking import (
    QUEUE_ROOM,
    blame,
    next_guess,
    next_try,
    rank_guesses,
    start_queue,
)
from guesstree.solver.losses.kernels.terms import (
    Guard,
    answers_at,
    for_family,
    is_restricted,
    kind_for,
    ranks_at,
    telling_families,
    tuned,
)
from guesstree.solver.runtime.jit import compact, inlined, kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.avoiding import is_avoided
from guesstree.solver.total.kernels.cost import LOSS, LOSS_FLOOR, NEVER, SAFE_GUESS
from guesstree.solver.total.kernels.families import families_room, family_at
from guesstree.solver.total.kernels.groups import ESTIMATE, FIELDS, group_at, split, split_room
from guesstree.solver.total.kernels.state import ANY, EXPANDED, Spot, View, Work, stopped
from guesstree.solver.total.kernels.table import recall, remember

RUIN = 2**31 - 2
"""More than the prices of all words."""

WIDENING = 4


class Loss(NamedTuple):
    """A loss that some tree has, a proved floor, and that tree's guess if a search found it."""

    price: int
    floor: int
    guess: int


@kernel
def loss_of(work: Work, view: View, guard: Guard, spot: Spot, stack: Pointer) -> Loss:
    """The least loss within the width. It depends on nothing but the arguments."""
    compact()
    if spot.left <= 1:
        return _last_loss(work, view, guard, spot)
    verdict, chosen = verdict_on(work, view, guard, spot, stack)
    if verdict == YES:
        return Loss(0, 0, chosen)
    if not guard.may_lose:
        return Loss(RUIN, RUIN * (verdict == NO), ANY)
    best = recall(work, view, spot, kind_for(guard, LOSS)) - 1
    floor = recall(work, view, spot, kind_for(guard, LOSS_FLOOR)) - 1
    chosen = recall(work, view, spot, kind_for(guard, SAFE_GUESS)) - 2
    if best >= 0 and floor >= 0 and chosen >= ANY:
        return Loss(best, floor, chosen)
    work.nodes[EXPANDED] += 1

    # 1. The whole loses no less than its answers, nor than families that share no word.
    cheapest = guard.prices[spot.words[spot.size - 1]]
    answers, own = answers_at(guard, spot), Loss(0, 0, ANY)
    is_mixed = 0 < answers.size < spot.size
    if is_mixed:
        own = loss_of(work, view, guard, answers, stack)
    if spot.left == 2:
        best, chosen = _two_left(work, view, guard, spot, own, stack)
        return _remembered(work, view, guard, spot, Loss(best, best, chosen))
    families = telling_families(work, view, guard, spot, stack)
    queue = past(stack, families_room(spot))
    rest = past(queue, QUEUE_ROOM)
    is_bare = families > 0 and family_at(stack, 0, spot).size == spot.size
    best, chosen, floor, goal = RUIN, ANY, 0, 0
    if is_bare:
        families = 0
        if not work.hard:
            floor, best = cover(work, view, guard, spot, RUIN, rest)
    families = keep_apart(stack, families, spot)
    for number in range(families):
        family = family_at(stack, number, spot)
        loss = loss_of(work, view, for_family(guard, family, spot), family, rest)
        floor, goal = floor + loss.floor, goal + loss.price
    floor = max(floor, own.floor, cheapest * (verdict == NO))
    goal = max(goal, floor, own.price)
    if _tries(view, guard, spot, False) < view.columns:  # no wider than the verdict's search
        goal = max(goal, cheapest)

    # 2. Try the guesses that lose no more answers than must be, best splitters first.
    ranks = ranks_at(view, guard, spot)
    if best > goal:
        rank_all(work, view, guard, spot, ranks)
        start_queue(view, ranks, own.guess, queue)
    tries = _tries(view, guard, spot, is_bare and work.hard)
    looks, is_proved = tries * FAMILY_WIDTH, own.price == own.floor
    while best > goal and not stopped(work):
        guess = next_try(work, view, spot, ranks, queue)
        if guess == ANY:
            floor = best if is_proved else floor
            break
        if not tries or not (looks or best == RUIN):
            break
        price, is_sure = families_loss(work, view, guard, spot, stack, families, guess, best, rest)
        if price < best and is_mixed:
            looks -= looks > 0
            price, is_sure, _ = loss_after(work, view, guard, answers, guess, own.price + 1, rest)
            price = RUIN * (price > own.price)
        if price < best:
            tries -= 1
            price, is_sure, parts = loss_after(work, view, guard, spot, guess, best, rest)
            if tries and price > goal:
                _blame_losers(work, view, spot, ranks, queue, rest, parts)
        if price < best:
            best, chosen = price, guess
        is_proved &= is_sure
    if best == RUIN:  # no guess that may be played splits the words
        best = _last_loss(work, view, guard, Spot(spot.words, spot.size, 0, spot.hints)).price
        floor = min(floor, best)
    return _remembered(work, view, guard, spot, Loss(best, floor, chosen))


@kernel
def _remembered(work: Work, view: View, guard: Guard, spot: Spot, loss: Loss) -> Loss:
    """The table holds numbers above 0."""
    remember(work, view, spot, kind_for(guard, LOSS), loss.price + 1)
    remember(work, view, spot, kind_for(guard, LOSS_FLOOR), loss.floor + 1)
    remember(work, view, spot, kind_for(guard, SAFE_GUESS), loss.guess + 2)
    return loss


@kernel
def _two_left(
    work: Work, view: View, guard: Guard, spot: Spot, own: Loss, stack: Pointer
) -> tuple[int, int]:
    """The least loss with two guesses left, and its guess. Each code saves one word at most."""
    compact()
    ranks, cheapest = ranks_at(view, guard, spot), guard.prices[spot.words[spot.size - 1]]
    best = _last_loss(work, view, guard, Spot(spot.words, spot.size, 0, spot.hints)).price
    chosen, answers_lost = ANY, own.price // guard.prices[0]
    rank_all(work, view, guard, spot, ranks)
    rank, guess = next_guess(view, ranks, NEVER, view.columns)
    while rank and own.price + max(spot.size - rank - answers_lost, 0) * cheapest < best:
        price = 0
        for part in range(split(work, view, spot, guess, 2, stack)):
            price += _last_loss(work, view, guard, group_at(stack, part, spot)).price
        if price < best:
            best, chosen = price, guess
        rank, guess = next_guess(view, ranks, rank, guess)
    return best, chosen


@kernel
def least_loss(
    work: Work, view: View, guard: Guard, spot: Spot, stack: Pointer
) -> tuple[Loss, bool]:
    """The least loss at any width within reach, and whether it needs a guess outside the pool.

    The width grows only while there is doubt.
    """
    compact()
    pooled = tuned(guard, guard.width, False)
    has_choice = guard.is_lenient and spot.words[0] < guard.answers
    verdict, guess = verdict_on(work, view, pooled, spot, stack)
    if verdict == YES:
        return Loss(0, 0, guess), False
    best, floor, width = Loss(RUIN + 1, 0, ANY), 0, guard.width
    while best.price > floor and width:
        loss = loss_of(work, view, tuned(guard, width, has_choice), spot, stack)
        best, floor = loss if loss.price < best.price else best, max(floor, loss.floor)
        width = min(WIDENING * width, guard.reach) * (width < guard.reach)
    if has_choice and best.price:
        loss = loss_of(work, view, pooled, spot, stack)
        if loss.price <= best.price:
            return Loss(loss.price, floor, loss.guess), False
    elif has_choice and verdict != NO and best.guess >= guard.pool:
        verdict, guess = verdict_on(work, view, tuned(guard, guard.reach, False), spot, stack)
        if verdict == YES:
            return Loss(0, 0, guess), False
    return Loss(best.price, floor, best.guess), has_choice


@kernel
def from_pool(work: Work, view: View, guard: Guard, spot: Spot, loss: Loss, stack: Pointer) -> Loss:
    """The same loss with a next guess from the pool, if one is found; later ones may leave it."""
    compact()
    families = keep_apart(stack, telling_families(work, view, guard, spot, stack), spot)
    queue, ranks = past(stack, families_room(spot)), ranks_at(view, guard, spot)
    rest, cutoff, tries = past(queue, QUEUE_ROOM), loss.price + 1, guard.width
    rank_all(work, view, tuned(guard, guard.width, False), spot, ranks)
    start_queue(view, ranks, ANY, queue)
    while tries and not stopped(work):
        guess = next_try(work, view, spot, ranks, queue)
        if guess == ANY:
            break
        if families_loss(work, view, guard, spot, stack, families, guess, cutoff, rest)[0] < cutoff:
            tries -= 1
            price, _, parts = loss_after(work, view, guard, spot, guess, cutoff, rest)
            if price < cutoff:
                return Loss(price, loss.floor, guess)
            _blame_losers(work, view, spot, ranks, queue, rest, parts)
    return loss


@kernel
def _blame_losers(
    work: Work, view: View, spot: Spot, ranks: Pointer, queue: Pointer, groups: Pointer, parts: int
) -> None:
    compact()
    for part in range(parts):
        if groups[part * FIELDS + ESTIMATE]:
            blame(work, view, spot, ranks, queue, group_at(groups, part, spot))


@inlined
def loss_after(
    work: Work, view: View, guard: Guard, spot: Spot, guess: int, cutoff: int, stack: Pointer
) -> tuple[int, bool, int]:
    """The loss with the next guess fixed, or the cut-off or more; and whether none is lower.

    Also gives the number of groups on the stack. Those that lose have an estimate above 0.
    """
    parts = split(work, view, spot, guess, max(spot.left, 1), stack)
    rest, price, is_sure = past(stack, split_room(spot)), 0, True
    for part in range(parts):  # a group that cannot be finished loses its cheapest word at least
        group, verdict = group_at(stack, part, spot), YES
        if price < cutoff:
            verdict, _ = verdict_on(work, view, guard, group, rest)
        least = guard.prices[group.words[group.size - 1]] * (verdict != YES)
        stack[part * FIELDS + ESTIMATE], price = least, price + least
        is_sure &= verdict in (YES, NO)
    for part in range(parts):
        if price < cutoff and stack[part * FIELDS + ESTIMATE]:
            loss = loss_of(work, view, guard, group_at(stack, part, spot), rest)
            price += loss.price - stack[part * FIELDS + ESTIMATE]
            is_sure &= loss.price == loss.floor
    return price, is_sure, parts


@inlined
def families_loss(
    work: Work,
    view: View,
    guard: Guard,
    spot: Spot,
    found: Pointer,
    count: int,
    guess: int,
    cutoff: int,
    stack: Pointer,
) -> tuple[int, bool]:
    """As `loss_after`, for the `found` families alone, which share no word."""
    price, is_sure = 0, True
    for number in range(count):
        family = family_at(found, number, spot)
        # A guess leaves one group of a family, at most, that is large enough to lose.
        if price < cutoff and split(work, view, family, guess, spot.left, stack):
            group, rest = group_at(stack, 0, family), past(stack, split_room(family))
            loss = loss_of(work, view, for_family(guard, family, spot), group, rest)
            price, is_sure = price + loss.price, is_sure and loss.price == loss.floor
    return price, is_sure


@kernel
def rank_all(work: Work, view: View, guard: Guard, spot: Spot, ranks: Pointer) -> None:
    """Rank every guess that may be played, those that must lose a word included."""
    roomy = Spot(spot.words, spot.size, max(spot.left, 3), spot.hints)
    rank_guesses(work, view, guard, roomy, spot.words, 0, ranks)


@kernel
def _tries(view: View, guard: Guard, spot: Spot, is_bare: bool) -> int:
    """Wide where a try is cheap, and where it settles the fewest losses for a tight limit."""
    only_answers = spot.words[spot.size - 1] < guard.answers
    if spot.left == guard.first_left == 3 and only_answers:
        return view.columns
    if is_bare or guard.width == view.columns:
        return guard.width * FAMILY_WIDTH
    return guard.width if spot.left == 3 else max(guard.width // 4, 1)


@kernel
def _last_loss(work: Work, view: View, guard: Guard, spot: Spot) -> Loss:
    """With one guess left, the dearest word that may be played is saved; with none, no word."""
    compact()
    price, saved = 0, spot.words[0]
    for index in range(spot.size - 1, -1, -1):
        price += guard.prices[spot.words[index]]
        if not is_avoided(work, view, spot.words[index]):
            saved = spot.words[index]
    if spot.left < 1 or (
        saved >= guard.answers and is_restricted(view, guard, spot) and saved >= guard.pool
    ):
        return Loss(price, price, ANY)
    return Loss(price - guard.prices[saved], price - guard.prices[saved], int64(saved))


@kernel
def keep_apart(found: Pointer, count: int, spot: Spot) -> int:
    """Drop each family that shares a word with a larger one, and return how many stay."""
    compact()
    kept = 0
    for number in range(count):
        family, is_apart = family_at(found, number, spot), True
        for earlier in range(kept):
            other = family_at(found, earlier, spot)
            for pair in range(family.size * other.size * is_apart):
                is_apart &= family.words[pair // other.size] != other.words[pair % other.size]
        for field in range(FIELDS * is_apart):
            found[kept * FIELDS + field] = found[number * FIELDS + field]
        kept += is_apart
    return kept
