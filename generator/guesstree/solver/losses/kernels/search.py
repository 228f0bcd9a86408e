"""The search for a small total over the answers, among the trees with the least loss.

Totals of the answers alone are exact, and serve as floors. If `Work.width` limits them, the search
is *rough*: it takes the first guess that keeps the least loss.
"""

from typing import Any

from guesstree.limits import MAX_DEPTH
from guesstree.solver.losses.kernels.finishing import (
    YES,
    families_after,
    verdict_after,
    verdict_on,
)
from guesstree.solver.losses.kernels.least import (
    Loss,
    families_loss,
    from_pool,
    keep_apart,
    least_loss,
    loss_after,
    rank_all,
)
from guesstree.solver.losses.kernels.ranking import next_guess, rank_guesses
from guesstree.solver.losses.kernels.terms import (
    Guard,
    answers_at,
    kind_for,
    ranks_at,
    telling_families,
    tuned,
)
from guesstree.solver.runtime.jit import compact, entry, kernel
from guesstree.solver.runtime.lanes import LANES, load, store, zeros
from guesstree.solver.runtime.memory import Pointer, past, start
from guesstree.solver.total.kernels.avoiding import count_avoided
from guesstree.solver.total.kernels.bounds import rate_for
from guesstree.solver.total.kernels.cost import (
    GUARDED_TOTAL,
    LOSS,
    NEVER,
    POOLED_TOTAL,
    ROUGH_TOTAL,
    TOTAL,
    VERDICT,
    at_least,
    bound_of,
    exactly,
    is_exact,
    kind_of,
    room_for,
    settled,
)
from guesstree.solver.total.kernels.families import families_room
from guesstree.solver.total.kernels.groups import ESTIMATE, FIELDS, group_at, split, split_room
from guesstree.solver.total.kernels.search import total_after, total_of
from guesstree.solver.total.kernels.state import (
    ANY,
    EXPANDED,
    UNLIMITED,
    Spot,
    View,
    Work,
    first_columns,
    spot_of,
    stopped,
    unpack,
)
from guesstree.solver.total.kernels.table import recall, remember
from guesstree.solver.total.kernels.weighing import floor_with, scale_of

SURCHARGE = 2
"""Where the pool is lenient, a guess outside it counts as this many more for each answer."""


@kernel
def expand(
    work: Work,
    view: View,
    guard: Guard,
    spot: Spot,
    window: tuple[int, int],
    choice: tuple[int, int],
    stack: Pointer,
) -> tuple[int, int]:
    """As `search.expand`, for a position whose words are the answers and then the others.

    `choice` is the number of columns to choose from, and how many guesses of each merit to try.
    Which guesses are tried does not depend on the window, so neither does the total.
    """
    compact()
    floor, best = window
    columns, width = choice
    chosen = ANY
    work.nodes[EXPANDED] += 1

    # 1. Rank the guesses on all the words, and rate them on the answers.
    loss, is_outside = least_loss(work, view, guard, spot, stack)
    own = tuned(guard, guard.width, is_outside)
    if is_outside and loss.guess >= guard.pool:
        loss = from_pool(work, view, own, spot, loss, stack)
    allowance, is_rough = NEVER, work.width != UNLIMITED
    if is_rough:
        own, width = tuned(guard, guard.reach, is_outside), view.columns
    elif width < view.columns:  # where few guesses keep the loss, looking for more seldom pays
        half = max(guard.width // 2, 1)
        if loss.price or verdict_on(work, view, tuned(guard, half, False), spot, stack)[0] != YES:
            own = own if is_outside and loss.price == loss.floor else tuned(guard, half, is_outside)
            width = max(half // 2, 1)
            allowance = 2 * guard.width if loss.price == loss.floor else max(half // 4, 1)
    answers, pooled = _judged(work, view, guard, spot, stack), _pooled(work, view, guard)
    if is_outside:
        answers = Spot(answers.words, answers.size, MAX_DEPTH, answers.hints)
    scale = scale_of(work, view, answers)
    families = _rank(work, view, own, spot, loss, best, stack)
    groups = past(stack, families_room(spot))
    rest = past(groups, split_room(spot))
    ranks = ranks_at(view, guard, spot)
    merits, tier = past(ranks, view.stride), past(ranks, 2 * view.stride)

    # The pool's guesses come first; then, if they lose more, the rest at a price.
    for is_priced in range(1 + is_outside):
        extra = SURCHARGE * scale.weight * is_priced
        first = guard.pool * is_priced
        last = min(columns, guard.pool) if is_outside and not is_priced else columns
        merit, spare = next_guess(view, merits, NEVER, view.columns)[0], allowance
        while merit and spare and floor_with(scale, merit) + extra < best and best > floor:
            for column in range(0, view.columns, LANES):
                store(tier, column, load(ranks, column) & (load(merits, column) == merit))
            tries, rank, guess = min(width, spare), NEVER, view.columns
            while tries and floor_with(scale, merit) + extra < best and best > floor:
                rank, guess = next_guess(view, tier, rank, guess)
                if not rank or stopped(work):
                    break

                # 2. Refute the guess: by a family, by the answers alone, or by a group's loss.
                if not first <= guess < last:
                    continue
                is_safe, price = guess == loss.guess, loss.price
                if not is_safe and not _keeps(
                    work, view, own, spot, price, (stack, families), guess, groups
                ):
                    continue
                tries, spare = tries - 1, spare - 1
                room, whole = room_for(0, extra, best), (stack, ANY)
                if (
                    price
                    and not is_safe
                    and not _keeps(work, view, own, spot, price, whole, guess, groups)
                ):
                    continue
                if not is_rough and total_after(work, pooled, answers, guess, room, groups) >= room:
                    continue
                if (
                    not price
                    and not is_safe
                    and not _keeps(work, view, own, spot, price, whole, guess, groups)
                ):
                    continue

                # 3. Search the groups, from the smallest, as far as the bounds leave room.
                total, parts = scale.weight + extra, split(work, view, spot, guess, 1, groups)
                for part in range(parts):
                    estimate = known(work, view, guard, _part(guard, groups, part, spot), rest)
                    groups[part * FIELDS + ESTIMATE] = estimate
                    total += bound_of(estimate)
                for part in range(parts - 1, -1, -1):
                    estimate = groups[part * FIELDS + ESTIMATE]
                    if total < best and not is_exact(estimate):
                        group, bound = _part(guard, groups, part, spot), bound_of(estimate)
                        cutoff, every = room_for(bound, total, best), (view.columns, guard.width)
                        value, _ = expand(work, view, guard, group, (bound, cutoff), every, rest)
                        kind = _kind(work, guard)
                        remember(work, view, group, kind, settled(value, cutoff))
                        total += value - bound
                if total < best:
                    best, chosen, floor = total, guess, total if is_rough else floor
            merit, _ = next_guess(view, merits, merit, view.columns)
    return best, chosen


@kernel
def known(work: Work, view: View, guard: Guard, spot: Spot, stack: Pointer) -> int:
    """The estimate from the table and from the answers alone."""
    compact()
    if not spot.size or spot.words[0] >= guard.answers:
        return exactly(0)
    answers = _judged(work, view, guard, spot, stack)
    alone = total_of(work, _pooled(work, view, guard), answers, NEVER, stack)
    if answers.left == spot.left:
        if answers.size == spot.size and guard.pool > 0:
            return exactly(alone)
        if answers.size <= 2 and spot.size <= spot.left and not count_avoided(work, view, answers):
            return exactly(alone)
    floor = alone if work.width == UNLIMITED else 0
    return max(recall(work, view, spot, _kind(work, guard)), at_least(floor))


@kernel
def _rank(
    work: Work, view: View, guard: Guard, spot: Spot, loss: Loss, cutoff: int, found: Pointer
) -> int:
    """Fill the position's rows of ranks and of merits, and find its families."""
    compact()
    answers, ranks = answers_at(guard, spot), ranks_at(view, guard, spot)
    merits, families = past(ranks, view.stride), telling_families(work, view, guard, spot, found)
    if loss.price:
        families = keep_apart(found, families, spot) if spot.left > 2 else 0
        rank_all(work, view, guard, spot, ranks)
        answers = Spot(answers.words, answers.size, MAX_DEPTH, answers.hints)
    else:
        rank_guesses(work, view, guard, spot, found, families, ranks)
    if answers.size:
        rate_for(work, view, answers, cutoff)
    for column in range(0, view.columns, LANES):
        rated = load(work.merits, column) if answers.size else zeros(merits) + 1
        store(merits, column, rated & (load(ranks, column) > 0))
    if loss.guess != ANY:  # so that it is tried, however narrow the width
        merits[loss.guess] = next_guess(view, merits, NEVER, view.columns)[0] + 1
    return families


@kernel
def _keeps(
    work: Work,
    view: View,
    guard: Guard,
    spot: Spot,
    price: int,
    families: tuple[Pointer, int],
    guess: int,
    stack: Pointer,
) -> bool:
    """Whether a guess loses no more than `price`: of these families or, with ANY, of all words."""
    compact()
    found, count = families
    if not price:
        if count == ANY:
            return verdict_after(work, view, guard, spot, guess, stack)[0] == YES
        return families_after(work, view, guard, spot, found, count, guess, stack) == YES
    if count == ANY or spot.left <= 2:
        return loss_after(work, view, guard, spot, guess, price + 1, stack)[0] <= price
    return families_loss(work, view, guard, spot, found, count, guess, price + 1, stack)[0] <= price


@kernel
def _judged(work: Work, view: View, guard: Guard, spot: Spot, stack: Pointer) -> Spot:
    """The answers alone, with no limit if the pool cannot finish them. Their total is a floor."""
    compact()
    answers = answers_at(guard, spot)
    if (guard.may_lose or work.width != UNLIMITED) and (
        count_avoided(work, view, answers)  # they may be lost for the other words' sake
        or (
            answers.size > spot.left
            and (
                least_loss(work, view, guard, answers, stack)[0].price
                or total_of(work, _pooled(work, view, guard), answers, NEVER, stack) >= NEVER
            )
        )
    ):
        return Spot(answers.words, answers.size, MAX_DEPTH, answers.hints)
    return answers


@kernel
def _part(guard: Guard, groups: Pointer, number: int, spot: Spot) -> Spot:
    return _played_out(guard, group_at(groups, number, spot))


@kernel
def _played_out(guard: Guard, spot: Spot) -> Spot:
    """Past the limit, the answers are played to the end as if there were none."""
    if spot.left > 0:
        return spot
    return Spot(spot.words, answers_at(guard, spot).size, MAX_DEPTH, spot.hints)


@kernel
def _pooled(work: Work, view: View, guard: Guard) -> View:
    """The view for the answers alone, with the pool's guesses."""
    columns = max(guard.pool, guard.answers)
    kind = view.kind if columns == view.columns else kind_of(POOLED_TOTAL, work.width)
    return first_columns(view, columns, kind)


@kernel
def _kind(work: Work, guard: Guard) -> int:
    return kind_for(guard, GUARDED_TOTAL if work.width == UNLIMITED else ROUGH_TOTAL)


@entry
def solve(arrays: Any, sizes: Any, question: Any, terms: Any, wanted: int) -> tuple[int, int]:
    """Answer an `engine.Question` with the `wanted` kind of value.

    A loss comes with its floor, and a guarded total with its guess if the question asks for it.
    """
    work, view, stack = unpack(arrays, sizes)
    guard = Guard(
        terms.answers,
        terms.pool,
        terms.is_lenient,
        terms.may_lose,
        terms.width,
        terms.reach,
        terms.first_left,
        start(terms.prices),
        start(arrays.ranks),
        start(arrays.peels),
    )
    spot = spot_of(question)
    if wanted == VERDICT:
        return _verdict(work, view, guard, spot, question.guess, stack), ANY
    if wanted == LOSS:
        loss, _ = least_loss(work, view, guard, spot, stack)
        return loss.price, loss.floor
    if guard.may_lose:
        spot = _played_out(guard, spot)
    elif wanted != TOTAL and least_loss(work, view, guard, spot, stack)[0].price:
        return NEVER, ANY
    if wanted == TOTAL:
        if not spot.size or spot.words[0] >= guard.answers:
            return 0, ANY
        answers = _judged(work, view, guard, spot, stack)
        return total_of(work, _pooled(work, view, guard), answers, NEVER, stack), ANY

    estimate = known(work, view, guard, spot, stack)
    total, guess = bound_of(estimate), ANY
    if not is_exact(estimate) and total < question.cutoff:
        window, whole = (total, question.cutoff), (view.columns, guard.width)
        total, _ = expand(work, view, guard, spot, window, whole, stack)
        kind = _kind(work, guard)
        remember(work, view, spot, kind, settled(total, question.cutoff))
    if question.choose and guess == ANY and work.width != UNLIMITED:
        return expand(work, view, guard, spot, (0, NEVER), (view.columns, guard.width), stack)
    for attempt in range(4 if question.choose and total < question.cutoff else 0):
        # A word among the answers is likelier to be a familiar one, so those are tried first.
        is_worth_it = attempt > 0 or (spot.words[0] < guard.answers and not guard.is_lenient)
        if guess == ANY and is_worth_it:
            window = total, total + 1 if attempt < 3 else NEVER
            columns = view.columns if attempt else guard.answers
            choice = columns, guard.width if attempt < 2 else view.columns
            _, guess = expand(work, view, guard, spot, window, choice, stack)
    return total, guess


@kernel
def _verdict(work: Work, view: View, guard: Guard, spot: Spot, guess: int, stack: Pointer) -> int:
    """The verdict on the position, perhaps with the next guess fixed."""
    if guess == ANY:
        return verdict_on(work, view, guard, spot, stack)[0]
    families = telling_families(work, view, guard, spot, stack)
    rest = past(stack, families_room(spot))
    verdict = families_after(work, view, guard, spot, stack, families, guess, rest)
    return verdict_after(work, view, guard, spot, guess, rest)[0] if verdict == YES else verdict
