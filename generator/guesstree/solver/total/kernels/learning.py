"""From a position that cannot be finished to a blocker: as few of its words and hints as will do.

The fewer they are, the more guesses and positions the blocker rules out.
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, bits_of, load, store
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.avoiding import count_avoided, is_avoided
from guesstree.solver.total.kernels.blockers import (
    BLOCKED,
    SIZE,
    WORDS,
    add_blocker,
    close,
    close_blocked,
    find_blockers,
    has_level,
    is_empty,
    keep_together,
    level_of,
    list_allowed,
    record_of,
    set_room,
)
from guesstree.solver.total.kernels.hints import hints_after
from guesstree.solver.total.kernels.state import ANY, SCANNED, Position, View, Work, stopped
from guesstree.solver.total.kernels.terms import Terms, is_restricted


@kernel
def learn(work: Work, view: View, terms: Terms, at: Position, stack: Pointer) -> None:
    """Add a blocker for a position that cannot be finished."""
    compact()
    if stopped(work) or not has_level(at.left):
        return
    order, words, rest = stack, past(stack, at.size), past(stack, 2 * at.size)
    _typical_first(work, view, at, order, words)
    if at.left == 2:
        needed = _inseparable(work, view, terms, at, order, at.size)
    else:
        needed = _blocking(work, view, terms, at, order, rest)
    part = _part(work, view, terms, at, order, needed, words)
    for bit in range(2 * work.length):
        if part.hints >> bit & 1:
            fewer = Position(words, part.size, at.left, part.hints ^ 1 << bit)
            if _is_refuted(work, view, terms, fewer, rest):
                part = fewer
    hints = hints_after(work, view, part, ANY, words[0])
    add_blocker(work, view, terms, Position(words, part.size, at.left, hints))


@kernel
def _is_refuted(work: Work, view: View, terms: Terms, at: Position, stack: Pointer) -> bool:
    """Whether it takes no search to see that the position cannot be finished."""
    compact()
    if at.left == 2:
        list_allowed(work, view, terms, at, work.opens)
        return _rows_to_close(view, work.opens, at.words, at.size) <= at.size
    _list_useful(work, view, terms, at)
    close_blocked(work, view, terms, at, 0, work.opens, stack)
    return is_empty(work, work.opens)


@kernel
def _list_useful(work: Work, view: View, terms: Terms, at: Position) -> None:
    """Make the first set of `Work.opens` the guesses that may be played and split the words."""
    useless = past(work.opens, set_room(work.columns))
    list_allowed(work, view, terms, at, work.opens)
    _copy(work, work.opens, useless)
    keep_together(view, at, useless)
    close(work, work.opens, useless)


@kernel
def _copy(work: Work, guesses: Pointer, target: Pointer) -> None:
    for index in range(0, set_room(work.columns), LANES):
        store(target, index, load(guesses, index))


@kernel
def _typical_first(work: Work, view: View, at: Position, order: Pointer, kin: Pointer) -> None:
    """Write the words, from the one that shares most letters in place with the others."""
    compact()
    for index in range(at.size):
        kin[index] = 0
    for place in range(work.length):
        letters = past(view.letters, place * view.stride)
        for index in range(at.size):
            work.tally[letters[at.words[index]]] += 1
        for index in range(at.size):
            kin[index] += work.tally[letters[at.words[index]]]
        for index in range(at.size):
            work.tally[letters[at.words[index]]] = 0
    for index in range(at.size):
        own, place = kin[index], index
        while place and kin[place - 1] < own:
            kin[place], order[place] = kin[place - 1], order[place - 1]
            place -= 1
        kin[place], order[place] = own, at.words[index]


@kernel
def _inseparable(
    work: Work, view: View, terms: Terms, at: Position, order: Pointer, size: int
) -> int:
    """Move to the front some words that no guess tells apart, none spare, and give their number.

    The word that closes the last guess is needed. It goes first, and the words before it are tried
    again.
    """
    compact()
    list_allowed(work, view, terms, at, work.opens)
    needed, size = 0, min(_rows_to_close(view, work.opens, order, size), size)
    while needed < size:
        last = order[size - 1]
        for place in range(size - 1, needed, -1):
            order[place] = order[place - 1]
        order[needed], needed = last, needed + 1
        size = max(min(_rows_to_close(view, work.opens, order, size), size), needed)
        work.nodes[SCANNED] += size * (view.columns // LANES)
    return needed


@kernel
def _rows_to_close(view: View, open_: Pointer, words: Pointer, size: int) -> int:
    """How many of the words it takes until no open guess tells them apart, or one too many."""
    compact()
    most = 2
    for block in range((view.columns + LANES - 1) // LANES):
        bits, rows, cells = open_[block], 1, past(view.codes, block * LANES)
        while bits:
            if rows == size:
                return size + 1
            codes = load(cells, words[rows] * view.stride)
            same = load(cells, words[0] * view.stride) == codes
            for earlier in range(1, rows):
                same |= load(cells, words[earlier] * view.stride) == codes
            bits, rows = bits & ~bits_of(same), rows + 1
        most = max(most, rows)
    return most


@kernel
def _blocking(
    work: Work, view: View, terms: Terms, at: Position, order: Pointer, stack: Pointer
) -> int:
    """Keep in `order` the words of some blockers that close every guess, and give their number.

    All words are needed if the known blockers do not suffice.
    """
    compact()
    level, open_ = level_of(work, at.left - 1), work.opens
    open_again = past(open_, 2 * set_room(work.columns))
    _list_useful(work, view, terms, at)
    _copy(work, open_, open_again)
    count = _closing(work, view, terms, at, order, stack)
    if not is_empty(work, open_):
        return at.size
    for index in range(count - 1, -1, -1):  # the later ones make some of the earlier ones spare
        record = record_of(work, level, stack[index])
        if close(work, open_again, past(record, BLOCKED)):
            for place in range(record[SIZE]):
                work.tally[record[WORDS + place]] = 1
    needed = 0
    for index in range(at.size):
        word = order[index]
        order[needed] = word
        needed += work.tally[word]
        work.tally[word] = 0
    return needed


@kernel
def _closing(
    work: Work, view: View, terms: Terms, at: Position, order: Pointer, used: Pointer
) -> int:
    """Close the open guesses by blockers, those of the earliest words in `order` first.

    Writes the slots of the blockers that closed any guess, and gives their number.
    """
    compact()
    level, slots = level_of(work, at.left - 1), past(used, work.ring)
    links, heads = past(slots, work.ring), past(slots, 2 * work.ring)  # a list for each last word
    count, taken = find_blockers(work, view, terms, at, at.left - 1, 0, slots), 0
    for index in range(at.size):
        work.tally[order[index]], heads[index] = index, -1
    for index in range(count):
        record, last = record_of(work, level, slots[index]), 0
        for place in range(record[SIZE]):
            last = max(last, work.tally[record[WORDS + place]])
        links[index], heads[last] = heads[last], index
    for last in range(at.size):
        work.tally[order[last]] = 0
        index = -1 if is_empty(work, work.opens) else heads[last]
        while index >= 0:
            used[taken] = slots[index]
            taken += close(work, work.opens, past(record_of(work, level, slots[index]), BLOCKED))
            index = links[index]
    return taken


@kernel
def _part(
    work: Work, view: View, terms: Terms, at: Position, order: Pointer, size: int, words: Pointer
) -> Position:
    """The position with the first words of `order`, and any that keep its guesses as limited."""
    compact()
    for index in range(size):
        work.tally[order[index]] = 1
    taken, has_free, has_answer = 0, count_avoided(work, view, at) == at.size, False
    for index in range(size):
        has_free |= not is_avoided(work, view, order[index])
        has_answer |= order[index] < terms.answers
    work.tally[at.words[0]] |= is_restricted(view, terms, at) and not has_answer
    for index in range(at.size):
        word = at.words[index]
        is_first_free = not has_free and not is_avoided(work, view, word)
        words[taken], has_free = word, has_free or is_first_free
        taken += work.tally[word] or is_first_free or size < 2
        work.tally[word] = 0
    return Position(words, taken, at.left, hints_after(work, view, at, ANY, words[0]))
