"""A smaller view for one position and all below it: its rows, and the guesses that it needs."""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, highest, load, store
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.counting import count_codes
from guesstree.solver.total.kernels.groups import order_by_merit
from guesstree.solver.total.kernels.redundancy import choose_columns
from guesstree.solver.total.kernels.state import NARROWED, UNLIMITED, Position, View, Work, padded

COMMON = 16
"""Codes that this many rows have are numbered in any order."""

FEWEST_WORDS, FEWEST_MOVES, SURE_WORDS = 20, 48, 60
"""Narrowing pays from so many candidates and guesses to try, and always from SURE_WORDS."""

HINTED_WORDS, HINTED_MOVES = 40, 192
"""The same where hints limit the guesses. Fewer are tried there, and fewer can be dropped."""


@kernel
def moves_worth_narrowing(work: Work, view: View, at: Position) -> int:
    """From how many guesses to try the view should be narrowed: 0 for always, NEVER for never."""
    cells = 2 * (at.size + work.length + 1) * padded(view.columns)
    fits = work.length * work.letter_bits < 64 and cells <= view.room  # a pattern has 63 bits
    is_thorough = work.width == UNLIMITED and not work.only_candidates and at.left > 2
    if not fits or not is_thorough or at.size == view.rows:
        return NEVER
    if work.has_hints:
        return HINTED_MOVES if at.size >= HINTED_WORDS else NEVER
    return 0 if at.size >= SURE_WORDS else FEWEST_MOVES if at.size >= FEWEST_WORDS else NEVER


@kernel
def narrow_room(view: View) -> int:
    """The integers of the stack that the new view keeps."""
    return view.rows + 2 * view.columns + 2 * LANES


@kernel
def narrow(work: Work, view: View, at: Position, stack: Pointer) -> tuple[View, Position]:
    """The new view, with its columns in order of merit, and the position in it.

    Leaves each column's merit in `work.merits`.
    """
    compact()
    work.nodes[NARROWED] += 1
    size = at.size
    words, ids = stack, past(stack, size)
    ceilings = past(ids, view.columns + LANES)
    kept = past(stack, narrow_room(view))
    order, scratch = past(kept, view.columns), past(kept, 2 * view.columns)
    strong, columns = choose_columns(work, view, at, kept, scratch)
    stride = padded(columns)
    cells = (size + work.length + 1) * stride
    codes, draft = view.spare, past(view.spare, cells)
    letters = past(codes, size * stride)

    for index in range(size):
        words[index] = index
    narrowed = Position(words, size, at.left, at.hints)
    room, kind = view.room - cells, view.kind
    new = View(codes, letters, ids, ceilings, stride, size, columns, strong, draft, room, kind)

    # Count the codes in a draft, to lay out the columns by their counts.
    for index in range(size):
        row = past(view.codes, at.words[index] * view.stride)
        _gather(row, kept, columns, past(draft, index * stride))
    top = 0
    for column in range(0, view.columns, LANES):
        top = max(top, view.ceilings[column // LANES])
    drafted = View(draft, letters, ids, ceilings, stride, size, columns, strong, draft, room, kind)
    for column in range(0, columns, LANES):
        ceilings[column // LANES] = top
        store(work.merits, column, count_codes(drafted, narrowed, column, 0, work.tile))
    _order_columns(work, new, order, scratch)

    for index in range(size):
        _gather(past(draft, index * stride), order, columns, past(codes, index * stride))
    for column in range(columns):
        order[column] = kept[order[column]]
        ids[column] = view.ids[order[column]]
    for place in range(work.length + 1):
        row = past(view.letters, place * view.stride)
        _gather(row, order, columns, past(letters, place * stride))
    renumber(work, new)
    for index in range(size):
        work.merits[index] += 1
    return new, narrowed


@kernel
def renumber(work: Work, view: View) -> None:
    """Number each column's codes from the commonest, which counting prefers, and set the ceilings.

    Leaves each column's number of codes in `work.merits`.
    """
    compact()
    tally, seen, starts = work.tally, work.tile, work.keys
    for block in range(0, view.columns, LANES):
        for column in range(block, block + LANES):
            end, count = column + view.rows * view.stride, 0
            for cell in range(column, end, view.stride):
                seen[count] = view.codes[cell]
                count += tally[view.codes[cell]] == 0
                tally[view.codes[cell]] += 1
            for uses in range(COMMON + 1):  # a counting sort
                starts[uses] = 0
            for index in range(count):
                starts[min(tally[seen[index]], COMMON) - 1] += 1
            for uses in range(COMMON - 1, -1, -1):
                starts[uses] += starts[uses + 1]
            for index in range(count):
                uses = min(tally[seen[index]], COMMON)
                tally[seen[index]] = starts[uses]
                starts[uses] += 1
            for cell in range(column, end, view.stride):
                view.codes[cell] = tally[view.codes[cell]]
            for index in range(count):
                tally[seen[index]] = 0
            work.merits[column] = count
        view.ceilings[block // LANES] = highest(load(work.merits, block))


@kernel
def _order_columns(work: Work, view: View, order: Pointer, ranked: Pointer) -> None:
    """The words stay first. The strong guesses follow by falling merit, and then the weak ones."""
    order_by_merit(work, view.columns, 0, ranked)
    next_strong, next_weak = view.rows, view.strong
    for rank in range(view.columns):
        column = ranked[rank]
        if column < view.rows:
            order[column] = column
        elif column < view.strong:
            order[next_strong] = column
            next_strong += 1
        else:
            order[next_weak] = column
            next_weak += 1


@kernel
def _gather(source: Pointer, columns: Pointer, count: int, target: Pointer) -> None:
    """Copy some columns of a row, and fill the last block with the last of them."""
    compact()
    for index in range(count):
        target[index] = source[columns[index]]
    for index in range(count, (count + LANES - 1) // LANES * LANES):
        target[index] = target[count - 1]
