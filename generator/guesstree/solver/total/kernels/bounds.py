"""Lower bounds on a position's total that need no search. cost.py defines the terms."""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, Lanes, any_set, highest, load, store, zeros
from guesstree.solver.runtime.memory import past
from guesstree.solver.total.kernels.avoiding import count_avoided, drop_avoided, is_avoided
from guesstree.solver.total.kernels.cost import (
    NEVER,
    at_least,
    exactly,
    group_floor,
    guess_floor,
    is_exact,
    merit_to_beat,
)
from guesstree.solver.total.kernels.counting import count_codes
from guesstree.solver.total.kernels.hints import mark_legal
from guesstree.solver.total.kernels.state import SCANNED, Spot, View, Work
from guesstree.solver.total.kernels.table import recall, remember
from guesstree.solver.total.kernels.weighing import (
    estimate_with,
    floor_of,
    scale_of,
    weigh,
    weight_at,
    weighted_glance,
)

OWN_UP_TO = 12
"""Among more candidates than this, one seldom tells the rest apart."""


@kernel
def glance(work: Work, view: View, spot: Spot) -> int:
    """The estimate from the size and the candidates alone."""
    compact()
    size = spot.size
    if spot.left < min(size, 2):
        return exactly(NEVER)
    if size > OWN_UP_TO:
        return at_least(floor_of(work, view, spot))
    if work.weighted:
        return weighted_glance(work, view, spot)
    if size <= 2:
        return exactly(group_floor(size, 1))
    fewest, is_choosy = 2, work.avoids and count_avoided(work, view, spot) < size
    for own in range(size):
        guess = spot.words[own]
        if is_choosy and is_avoided(work, view, guess):
            continue
        repeats = index = 0
        while index < size and repeats < fewest:
            code = view.codes[spot.words[index] * view.stride + guess]
            repeats += work.tally[code]
            work.tally[code] = 1
            index += 1
        for seen in range(index):
            work.tally[view.codes[spot.words[seen] * view.stride + guess]] = 0
        if repeats == 0:
            return exactly(group_floor(size, 1))
        fewest = min(fewest, repeats)
    total = guess_floor(size, size)
    return exactly(total) if fewest == 1 and spot.left > 2 else at_least(total)


@kernel
def scan(work: Work, view: View, spot: Spot) -> int:
    """The estimate from the best merit, where a glance was not exact. It goes into the table."""
    compact()
    work.nodes[SCANNED] += spot.size * (view.strong // LANES + 1)
    _mark_standing(work, view, spot, view.strong)
    drop_avoided(work, view, spot, view.strong)
    if work.weighted:
        merit, largest = weigh(work, view, spot, view.strong, 0, True)
        estimate = estimate_with(
            work, view, spot, scale_of(work, view, spot).weight, merit, largest
        )
        estimate, has_few_codes = estimate if largest else exactly(NEVER), True
    else:
        merit = _best_merit(work, view, spot)
        estimate, has_few_codes = at_least(guess_floor(spot.size, merit)), merit <= work.length + 2
        if merit >= spot.size:  # all told apart, or a candidate leaves one pair
            estimate = exactly(guess_floor(spot.size, merit))
        elif spot.left == 2:
            estimate = exactly(NEVER)
    if has_few_codes and not is_exact(estimate) and _is_family(work, view, spot):
        estimate = max(estimate, _family_estimate(work, view, spot))
    remember(work, view, spot, view.kind, estimate)
    return estimate


@kernel
def _best_merit(work: Work, view: View, spot: Spot) -> int:
    """Without weights. Needs the standing of the guesses in `work.merits`."""
    size = spot.size
    # The last column whose word could give every candidate its own code.
    last_hope = spot.words[size - 1] if size > OWN_UP_TO else -1
    best = size - 1 if spot.left == 2 else 1
    for column in range(0, view.strong, LANES):
        if best >= size + (column <= last_hope):
            break
        merits = _merits(work, view, spot, column, best)
        if any_set(merits > best):
            best = highest(merits)
    return best


@kernel
def estimate_of(work: Work, view: View, spot: Spot) -> int:
    """The best estimate at hand: a glance, then the table, then a scan."""
    compact()
    estimate = glance(work, view, spot)
    if is_exact(estimate):
        return estimate
    return recall(work, view, spot, view.kind) or scan(work, view, spot)


@kernel
def rate_for(work: Work, view: View, spot: Spot, cutoff: int) -> None:
    """As `rate`, with the weights, for the guesses whose floor is under the cut-off."""
    compact()
    floor = max(merit_to_beat(scale_of(work, view, spot).weight, cutoff), 0)
    if work.weighted:
        _mark_standing(work, view, spot, view.columns)
        drop_avoided(work, view, spot, view.columns)
        weigh(work, view, spot, view.columns, floor, False)
    else:
        rate(work, view, spot, floor)


@kernel
def rate(work: Work, view: View, spot: Spot, floor: int) -> None:
    """Put each guess's merit in `work.merits`: 0 if it is illegal, and exact if above `floor`.

    Every word weighs 1 here.
    """
    rate_all(work, view, spot, floor)
    drop_avoided(work, view, spot, view.columns)


@kernel
def rate_all(work: Work, view: View, spot: Spot, floor: int) -> None:
    """As `rate`, with the avoided guesses too, which a later position may allow."""
    compact()
    work.nodes[SCANNED] += spot.size * (view.columns // LANES + 1)
    _mark_standing(work, view, spot, view.columns)
    for column in range(0, view.columns, LANES):
        store(work.merits, column, _merits(work, view, spot, column, floor))


@kernel
def _is_family(work: Work, view: View, spot: Spot) -> bool:
    """Whether the words differ in one place only."""
    compact()
    places = 0
    for place in range(work.length):
        letters, differs = past(view.letters, place * view.stride), False
        for index in range(1, spot.size):
            differs |= letters[spot.words[index]] != letters[spot.words[0]]
        places += differs
    return places == 1


@kernel
def _family_estimate(work: Work, view: View, spot: Spot) -> int:
    """If no guess peels more than p words off a family, d guesses solve at most 1 + p(d - 1)."""
    compact()
    _mark_standing(work, view, spot, view.strong)
    for index in range(spot.size):
        work.merits[spot.words[index]] = 1
    codes = 2
    for column in range(0, view.strong, LANES):
        codes = max(codes, highest(_merits(work, view, spot, column, codes)))
    if spot.size > 1 + (codes - 1) * (spot.left - 1):
        return exactly(NEVER)
    total = 0
    for index in range(spot.size):
        total += weight_at(work, view, spot.words[index]) * (1 + (index + codes - 2) // (codes - 1))
    return at_least(total)


@kernel
def _mark_standing(work: Work, view: View, spot: Spot, columns: int) -> None:
    """Set `work.merits` to 2 for a candidate, 1 for another guess that may be played, else 0."""
    compact()
    if work.only_candidates:
        for column in range(0, columns, LANES):
            store(work.merits, column, zeros(work.merits))
    else:
        mark_legal(work, view, spot, columns)
    for index in range(spot.size):
        work.merits[spot.words[index]] = 2


@kernel
def _merits(work: Work, view: View, spot: Spot, column: int, floor: int) -> Lanes:
    """A block's merits, from its standing. With two guesses left, only a full split has any."""
    standing = load(work.merits, column)
    may_hold_candidate = spot.words[0] - LANES < column <= spot.words[spot.size - 1]
    floor = max(floor - may_hold_candidate, 0)
    if view.ceilings[column // LANES] <= floor or not any_set(standing):
        return zeros(work.merits)
    counts = count_codes(view, spot, column, floor, work.tile)
    merits = counts + standing - 1 & (standing > 0)
    if spot.left == 2:
        merits &= counts > min(spot.size - 1, view.ceilings[column // LANES])
    return merits
