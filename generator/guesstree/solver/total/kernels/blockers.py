"""Blockers: small sets of words that are known to be too many for some number of guesses.

A blocker has words, hints and the guesses left. No position with its words, its hints and as many
guesses left can be finished. So with one guess more, a position that has its words can rule out
every guess that gives them one code and reveals the hints. Those guesses are *blocked*.

A set of guesses has a bit for each column of the whole view. `Work.blockers` has a *level* for each
number of guesses left, with the latest `Work.ring` blockers that the thread found:

level:    how many were ever added, the signatures ..., the records ...
record:   size, hints, pool, words ..., the blocked guesses ...
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, any_set, bits_of, load, only, store, zeros
from guesstree.solver.runtime.memory import Pointer, int64, ones, past
from guesstree.solver.total.kernels.avoiding import drop_avoided
from guesstree.solver.total.kernels.hints import hints_after, mark_legal
from guesstree.solver.total.kernels.state import ANY, SCANNED, Position, View, Work
from guesstree.solver.total.kernels.table import MIX
from guesstree.solver.total.kernels.terms import Terms, is_restricted

FEWEST_LEFT, LEVELS = 2, 5
"""Blockers are kept for this many numbers of guesses left, from the fewest."""

SPARE_SETS = 3
"""The sets at the start of `Work.opens`, for `learning`."""

SIZE, HINTS, POOL, WORDS = range(4)
BLOCKED = 136
"""Where a record's guesses start. A power of two would crowd the records in the CPU's cache."""
MOST_WORDS = BLOCKED - WORDS
SIGNATURES, SIGNATURE_PARTS = LANES, 4


@kernel
def set_room(columns: int) -> int:
    """The integers in a set of guesses: whole vectors of them."""
    return (columns + LANES * LANES - 1) // (LANES * LANES) * LANES


@kernel
def learns(work: Work, view: View, terms: Terms) -> bool:
    """Whether the search keeps blockers.

    A narrow search does not, since its verdicts would depend on what it had met before. Nor is a
    part of a position any easier than the whole if only candidates may be played.
    """
    return terms.width >= view.columns and terms.pool > 0 and not work.keeps_rows


@kernel
def has_level(left: int) -> bool:
    return FEWEST_LEFT <= left < FEWEST_LEFT + LEVELS


@kernel
def _records(work: Work) -> int:
    """Where a level's records start."""
    return SIGNATURES + SIGNATURE_PARTS * work.ring


@kernel
def level_of(work: Work, left: int) -> Pointer:
    size = _records(work) + work.ring * (BLOCKED + set_room(work.columns))
    level: Pointer = past(work.blockers, (left - FEWEST_LEFT) * size)
    return level


@kernel
def clear_blockers(work: Work) -> None:
    for left in range(FEWEST_LEFT, FEWEST_LEFT + LEVELS):
        level_of(work, left)[0] = 0


@kernel
def record_of(work: Work, level: Pointer, slot: int) -> Pointer:
    record: Pointer = past(level, _records(work) + slot * (BLOCKED + set_room(work.columns)))
    return record


@kernel
def open_at(work: Work, left: int, is_for_total: bool) -> Pointer:
    """The set in `Work.opens` for the position in hand with so many guesses left."""
    number = SPARE_SETS + 2 * left + is_for_total
    guesses: Pointer = past(work.opens, number * set_room(work.columns))
    return guesses


@kernel
def pool_of(view: View, terms: Terms, at: Position) -> int:
    """How many columns may be played. A blocker holds for no more than it was found with."""
    return terms.pool if is_restricted(view, terms, at) else view.columns


@kernel
def signature_of(at: Position, part: int) -> int:
    """A quarter of 256 bits, with one set for each word. Words may share a bit."""
    signature = 0
    for index in range(at.size):
        bit = at.words[index] * MIX >> 40 & 64 * SIGNATURE_PARTS - 1
        signature |= (bit >> 6 == part) << (bit & 63)
    return signature


@kernel
def find_blockers(
    work: Work, view: View, terms: Terms, at: Position, left: int, since: int, found: Pointer
) -> int:
    """Write the slots of the blockers among the position's words, and return their number.

    They are for `left` guesses, and were added after the first `since`.
    """
    compact()
    level, count = level_of(work, left), 0
    first, pool = max(since, level[0] - work.ring), pool_of(view, terms, at)
    if first >= level[0]:
        return 0
    a, b = ~signature_of(at, 0), ~signature_of(at, 1)
    c, d = ~signature_of(at, 2), ~signature_of(at, 3)
    for index in range(at.size):
        work.tally[at.words[index]] = 1
    for block in range((level[0] - 1) // LANES * LANES, first // LANES * LANES - 1, -LANES):
        parts = past(level, SIGNATURES + block % work.ring)
        further = load(parts, 0) & a | load(parts, work.ring) & b
        further |= load(parts, 2 * work.ring) & c | load(parts, 3 * work.ring) & d
        hopeful = bits_of(further == 0)  # the signatures with no bit that the position's lacks
        while hopeful:
            number = block + ones((hopeful & -hopeful) - 1)
            hopeful &= hopeful - 1
            record = record_of(work, level, number % work.ring)
            is_part = first <= number < level[0] and record[POOL] >= pool
            for index in range(record[SIZE]):
                is_part &= work.tally[record[WORDS + index]] == 1
            found[count] = number % work.ring
            count += is_part
    for index in range(at.size):
        work.tally[at.words[index]] = 0
    work.nodes[SCANNED] += (level[0] - first) // 8 + 8 * count
    return count


@kernel
def blocker_in(work: Work, view: View, terms: Terms, at: Position, stack: Pointer) -> int:
    """The slot of a blocker which shows that the position cannot be finished, or ANY."""
    compact()
    count = find_blockers(work, view, terms, at, at.left, 0, stack) if has_level(at.left) else 0
    for index in range(count):
        record = record_of(work, level_of(work, at.left), stack[index])
        if not record[HINTS] & ~hints_after(work, view, at, ANY, record[WORDS]):
            slot: int = int64(stack[index])
            return slot
    return ANY


@kernel
def close_blocked(
    work: Work, view: View, terms: Terms, at: Position, since: int, open_: Pointer, stack: Pointer
) -> int:
    """Take the blocked guesses out of a set. Returns the `since` for the next such call."""
    compact()
    if not has_level(at.left - 1):
        return 0
    level = level_of(work, at.left - 1)
    for index in range(find_blockers(work, view, terms, at, at.left - 1, since, stack)):
        close(work, open_, past(record_of(work, level, stack[index]), BLOCKED))
        if is_empty(work, open_):
            break
    return level[0]


@kernel
def close(work: Work, open_: Pointer, blocked: Pointer) -> bool:
    """Take some guesses out of a set, and say whether any was in it."""
    closed = zeros(open_)
    for index in range(0, set_room(work.columns), LANES):
        both = load(open_, index) & load(blocked, index)
        store(open_, index, load(open_, index) ^ both)
        closed |= both
    return bool(any_set(closed))


@kernel
def is_empty(work: Work, guesses: Pointer) -> bool:
    seen = zeros(guesses)
    for index in range(0, set_room(work.columns), LANES):
        seen |= load(guesses, index)
    return not any_set(seen)


@kernel
def holds(guesses: Pointer, column: int) -> bool:
    return guesses[column >> 6] >> (column & 63) & 1 == 1


@kernel
def list_allowed(work: Work, view: View, terms: Terms, at: Position, guesses: Pointer) -> None:
    """Write the set of the guesses that may be played."""
    compact()
    columns = pool_of(view, terms, at)
    mark_legal(work, view, at, columns)
    drop_avoided(work, view, at, columns)
    for block in range(set_room(work.columns)):
        guesses[block] = bits_of(load(work.merits, block * LANES)) if block * LANES < columns else 0


@kernel
def keep_together(view: View, at: Position, guesses: Pointer) -> None:
    """Keep in a set only the guesses that give all the position's words one code."""
    compact()
    for block in range((view.columns + LANES - 1) // LANES):
        bits, index = guesses[block], 1
        while bits and index < at.size:
            cells = past(view.codes, block * LANES)
            first = load(cells, at.words[0] * view.stride)
            bits &= bits_of(load(cells, at.words[index] * view.stride) == first)
            index += 1
        guesses[block] = bits


@kernel
def keep_open(view: View, open_: Pointer, ranks: Pointer) -> None:
    """Set to 0 the rank of each guess that is not in the set."""
    compact()
    for column in range(0, view.columns, LANES):
        store(ranks, column, only(load(ranks, column), open_[column // LANES]))


@kernel
def add_blocker(work: Work, view: View, terms: Terms, at: Position) -> None:
    """Keep a position that cannot be finished, in place of the oldest of its level."""
    compact()
    if at.size > MOST_WORDS:
        return
    level = level_of(work, at.left)
    slot = level[0] % work.ring
    record = record_of(work, level, slot)
    level[0] += 1
    for part in range(SIGNATURE_PARTS):
        level[SIGNATURES + part * work.ring + slot] = signature_of(at, part)
    record[SIZE], record[HINTS], record[POOL] = at.size, at.hints, pool_of(view, terms, at)
    for index in range(at.size):
        record[WORDS + index] = at.words[index]
    mark_legal(work, view, at, view.columns)
    for block in range((view.columns + LANES - 1) // LANES):
        record[BLOCKED + block] = bits_of(load(work.merits, block * LANES))
    keep_together(view, at, past(record, BLOCKED))
