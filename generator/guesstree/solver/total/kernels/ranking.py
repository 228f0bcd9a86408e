"""The order in which guesses are tried where the aim is to finish a position.

A guess's *rank* is its merit on all the words, or 0 if it is ruled out. Ranks are cheap, but what
defeats a limit is a large group. So guesses are taken in batches by rank, and each batch is tried
from the guess whose groups have the least sum of squares. Each group that a try fails on then
counts for more.
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, any_set, highest, load, most, store, zeros
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.blockers import holds
from guesstree.solver.total.kernels.bounds import rate, rate_all
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.families import family_at
from guesstree.solver.total.kernels.state import ANY, Position, View, Work, with_left
from guesstree.solver.total.kernels.terms import Terms, answers_at, is_restricted

BATCH = 1024
"""The guesses that are compared by their squares at one time; a quarter of it near the end."""
BLAME = 16
"""How much more a group counts once a try has failed on it."""

RANK, COLUMN, WAITING, ITEMS = range(4)
QUEUE_ROOM = ITEMS + 2 * BATCH
"""A queue has where the next batch starts, how many guesses wait, and each with its squares."""


@kernel
def rank_guesses(
    work: Work,
    view: View,
    terms: Terms,
    at: Position,
    found: Pointer,
    families: int,
    ranks: Pointer,
) -> None:
    """Rank each guess by its merit on all the words, or 0 if it is ruled out or peels too few.

    If no guess peels more than p words off a family of m, the next must peel at least
    m - 1 - p * (left - 2): one guess is needed to play the last word.
    """
    compact()
    rate(work, view, at, 1)
    for column in range(0, view.columns, LANES):
        merits = load(work.merits, column)
        store(ranks, column, merits & (merits > 1))
    if is_restricted(view, terms, at):
        for column in range(terms.pool, view.columns):
            ranks[column] = 0
        for index in range(answers_at(terms, at).size):
            merit = work.merits[at.words[index]]
            ranks[at.words[index]] = merit if merit > 1 else 0
    for number in range(families):
        family = family_at(found, number, at)
        if family.size < at.size or work.avoids:
            rate_all(work, view, family, 1)
        for index in range(family.size):
            work.merits[family.words[index]] = max(work.merits[family.words[index]], 1) - 1
        top = zeros(ranks)
        for column in range(0, view.columns, LANES):
            top = most(top, load(work.merits, column))
        needed = min(family.size - (highest(top) - 1) * (at.left - 2), highest(top) + 1)
        for column in range(0, view.columns if needed > 1 else 0, LANES):
            store(ranks, column, load(ranks, column) & (load(work.merits, column) > needed - 1))


@kernel
def rank_all(work: Work, view: View, terms: Terms, at: Position, ranks: Pointer) -> None:
    """Rank every guess that may be played, those that must lose a word included."""
    rank_guesses(work, view, terms, with_left(at, max(at.left, 3)), at.words, 0, ranks)


@kernel
def next_guess(view: View, ranks: Pointer, rank: int, column: int) -> tuple[int, int]:
    """The rank and column that follow these, by falling rank; rank 0 at the end.

    Start with the rank NEVER and `view.columns`.
    """
    compact()
    column += 1
    while rank:
        while column < view.columns:
            if column % LANES == 0 and not any_set(load(ranks, column) == rank):
                column += LANES
            elif ranks[column] == rank:
                return rank, column
            else:
                column += 1
        top = zeros(ranks)
        for block in range(0, view.columns, LANES):
            lanes = load(ranks, block)
            top = most(top, lanes if rank == NEVER else lanes & ((lanes > rank - 1) == 0))
        rank, column = highest(top), 0
    return rank, column


@kernel
def start_queue(view: View, ranks: Pointer, first: int, queue: Pointer) -> None:
    """The first batch is one guess, which usually does: `first`, or else the top rank."""
    if first == ANY or not ranks[first]:
        rank, first = next_guess(view, ranks, NEVER, view.columns)
        first = first if rank else ANY
    queue[RANK], queue[COLUMN], queue[WAITING] = NEVER, view.columns, first != ANY
    queue[ITEMS], queue[ITEMS + 1] = first, 0
    if first != ANY:
        ranks[first] = 0


@kernel
def next_try(work: Work, view: View, at: Position, ranks: Pointer, queue: Pointer) -> int:
    """The next guess to try, or ANY at the end."""
    compact()
    items, count = past(queue, ITEMS), _fill(work, view, at, ranks, queue)
    if not count:
        return ANY
    best = 0
    for index in range(count):
        if items[2 * index + 1] < items[2 * best + 1]:
            best = index
    guess: int = items[2 * best]
    count -= 1
    items[2 * best], items[2 * best + 1] = items[2 * count], items[2 * count + 1]
    queue[WAITING] = count
    return guess


@kernel
def blame(
    work: Work, view: View, at: Position, ranks: Pointer, queue: Pointer, group: Position
) -> None:
    """A try has failed on this group, so prefer the guesses that split it well."""
    compact()
    items = past(queue, ITEMS)
    for index in range(_fill(work, view, at, ranks, queue)):
        pairs = _squares(work, view, group, items[2 * index]) * BLAME
        items[2 * index + 1] = min(items[2 * index + 1] + pairs, NEVER)


@kernel
def keep_queued(queue: Pointer, open_: Pointer) -> None:
    """Drop the waiting guesses that are not in the set."""
    compact()
    items, kept = past(queue, ITEMS), 0
    for index in range(queue[WAITING]):
        items[2 * kept], items[2 * kept + 1] = items[2 * index], items[2 * index + 1]
        kept += holds(open_, items[2 * index])
    queue[WAITING] = kept


@kernel
def _fill(work: Work, view: View, at: Position, ranks: Pointer, queue: Pointer) -> int:
    """Take the next batch if no guess is waiting, and return how many are."""
    compact()
    items, count = past(queue, ITEMS), queue[WAITING]
    if not count:
        rank, guess = queue[RANK], queue[COLUMN]
        while rank and count < (BATCH if at.left > 3 else BATCH // 4):
            rank, guess = next_guess(view, ranks, rank, guess)
            if rank:
                items[2 * count], items[2 * count + 1] = guess, _squares(work, view, at, guess)
                count += 1
        queue[RANK], queue[COLUMN], queue[WAITING] = rank, guess, count
    return count


@kernel
def _squares(work: Work, view: View, at: Position, guess: int) -> int:
    """The pairs of words that the guess leaves together, which grow as the sum of squares."""
    pairs = 0
    for index in range(at.size):
        code = view.codes[at.words[index] * view.stride + guess]
        pairs += work.tally[code]
        work.tally[code] += 1
    for index in range(at.size):
        work.tally[view.codes[at.words[index] * view.stride + guess]] = 0
    return min(pairs, NEVER)
