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
from guesstree.solver.total.kernels.overlaps import is_logged, log_scan
from guesstree.solver.total.kernels.state import SCANNED, Position, View, Work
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
def glance(work: Work, view: View, at: Position) -> int:
    """The estimate from the size and the candidates alone."""
    compact()
    size = at.size
    if at.left < min(size, 2):
        return exactly(NEVER)
    if size > OWN_UP_TO:
        return at_least(floor_of(work, view, at))
    if work.weighted:
        return weighted_glance(work, view, at)
    if size <= 2:
        return exactly(group_floor(size, 1))
    fewest, is_choosy = 2, work.avoids and count_avoided(work, view, at) < size
    for own in range(size):
        guess = at.words[own]
        if is_choosy and is_avoided(work, view, guess):
            continue
        repeats = index = 0
        while index < size and repeats < fewest:
            code = view.codes[at.words[index] * view.stride + guess]
            repeats += work.tally[code]
            work.tally[code] = 1
            index += 1
        for seen in range(index):
            work.tally[view.codes[at.words[seen] * view.stride + guess]] = 0
        if repeats == 0:
            return exactly(group_floor(size, 1))
        fewest = min(fewest, repeats)
    total = guess_floor(size, size)
    return exactly(total) if fewest == 1 and at.left > 2 else at_least(total)


@kernel
def scan(work: Work, view: View, at: Position, enough: int) -> int:
    """The estimate from the best merit, where a glance was not exact. It goes into the table.

    If the bound is far above `enough`, that is quicker to show than to find the bound. The
    estimate is then only `enough`, and is not kept. A scan for the log never stops short.
    """
    compact()
    work.nodes[SCANNED] += at.size * (view.strong // LANES + 1)
    _mark_standing(work, view, at, view.strong)
    drop_avoided(work, view, at, view.strong)
    if work.weighted:
        merit, largest = weigh(work, view, at, view.strong, 0, True)
        estimate = estimate_with(work, view, at, scale_of(work, view, at).weight, merit, largest)
        estimate, has_few_codes = estimate if largest else exactly(NEVER), True
    else:
        is_shared = is_logged(work, view, at)
        to_beat = 0 if is_shared else min(merit_to_beat(at.size, enough), at.size - 1)
        merit = _best_merit(work, view, at, to_beat)
        if is_shared:
            log_scan(view, at, merit)
        if merit == to_beat and at.left > 2 and to_beat > work.length + 2:
            return at_least(guess_floor(at.size, merit))
        estimate, has_few_codes = at_least(guess_floor(at.size, merit)), merit <= work.length + 2
        if merit >= at.size:  # all told apart, or a candidate leaves one pair
            estimate = exactly(guess_floor(at.size, merit))
        elif at.left == 2:
            estimate = exactly(NEVER)
    if has_few_codes and not is_exact(estimate) and _is_family(work, view, at):
        estimate = max(estimate, _family_estimate(work, view, at))
    remember(work, view, at, view.kind, estimate)
    return estimate


@kernel
def _best_merit(work: Work, view: View, at: Position, to_beat: int) -> int:
    """Without weights, and at least `to_beat`. Needs the guesses' standing in `work.merits`."""
    size = at.size
    # The last column whose word could give every candidate its own code.
    last_hope = at.words[size - 1] if size > OWN_UP_TO else -1
    best = size - 1 if at.left == 2 else max(to_beat, 1)
    for column in range(0, view.strong, LANES):
        if best >= size + (column <= last_hope):
            break
        merits = _merits(work, view, at, column, best)
        if any_set(merits > best):
            best = highest(merits)
    return best


@kernel
def estimate_of(work: Work, view: View, at: Position) -> int:
    """The best estimate at hand: a glance, then the table, then a scan."""
    compact()
    estimate = glance(work, view, at)
    if is_exact(estimate):
        return estimate
    return recall(work, view, at, view.kind) or scan(work, view, at, NEVER)


@kernel
def rate_for(work: Work, view: View, at: Position, cutoff: int) -> None:
    """As `rate`, with the weights, for the guesses whose floor is under the cut-off."""
    compact()
    to_beat = max(merit_to_beat(scale_of(work, view, at).weight, cutoff), 0)
    if work.weighted:
        _mark_standing(work, view, at, view.columns)
        drop_avoided(work, view, at, view.columns)
        weigh(work, view, at, view.columns, to_beat, False)
    else:
        rate(work, view, at, to_beat)


@kernel
def rate(work: Work, view: View, at: Position, to_beat: int) -> None:
    """Put each guess's merit in `work.merits`: 0 if it is illegal, and exact if above `to_beat`.

    Every word weighs 1 here.
    """
    rate_all(work, view, at, to_beat)
    drop_avoided(work, view, at, view.columns)


@kernel
def rate_all(work: Work, view: View, at: Position, to_beat: int) -> None:
    """As `rate`, with the avoided guesses too, which a later position may allow."""
    compact()
    work.nodes[SCANNED] += at.size * (view.columns // LANES + 1)
    _mark_standing(work, view, at, view.columns)
    for column in range(0, view.columns, LANES):
        store(work.merits, column, _merits(work, view, at, column, to_beat))


@kernel
def _is_family(work: Work, view: View, at: Position) -> bool:
    """Whether the words differ in one place only."""
    compact()
    places = 0
    for place in range(work.length):
        letters, differs = past(view.letters, place * view.stride), False
        for index in range(1, at.size):
            differs |= letters[at.words[index]] != letters[at.words[0]]
        places += differs
    return places == 1


@kernel
def _family_estimate(work: Work, view: View, at: Position) -> int:
    """If no guess peels more than p words off a family, d guesses solve at most 1 + p(d - 1)."""
    compact()
    _mark_standing(work, view, at, view.strong)
    for index in range(at.size):
        work.merits[at.words[index]] = 1
    codes = 2
    for column in range(0, view.strong, LANES):
        codes = max(codes, highest(_merits(work, view, at, column, codes)))
    if at.size > 1 + (codes - 1) * (at.left - 1):
        return exactly(NEVER)
    total = 0
    for index in range(at.size):
        total += weight_at(work, view, at.words[index]) * (1 + (index + codes - 2) // (codes - 1))
    return at_least(total)


@kernel
def _mark_standing(work: Work, view: View, at: Position, columns: int) -> None:
    """Set `work.merits` to 2 for a candidate, 1 for another guess that may be played, else 0."""
    compact()
    if work.only_candidates:
        for column in range(0, columns, LANES):
            store(work.merits, column, zeros(work.merits))
    else:
        mark_legal(work, view, at, columns)
    for index in range(at.size):
        work.merits[at.words[index]] = 2


@kernel
def _merits(work: Work, view: View, at: Position, column: int, to_beat: int) -> Lanes:
    """A block's merits, from its standing. With two guesses left, only a full split has any."""
    standing = load(work.merits, column)
    may_hold_candidate = at.words[0] - LANES < column <= at.words[at.size - 1]
    to_beat = max(to_beat - may_hold_candidate, 0)
    if view.ceilings[column // LANES] <= to_beat or not any_set(standing):
        return zeros(work.merits)
    counts = count_codes(view, at, column, to_beat, work.tile)
    merits = counts + standing - 1 & (standing > 0)
    if at.left == 2:
        merits &= counts > min(at.size - 1, view.ceilings[column // LANES])
    return merits
