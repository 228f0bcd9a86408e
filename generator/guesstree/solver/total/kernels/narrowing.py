"""A smaller view for one position and all below it: its rows, and the guesses that it needs."""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, bits_of, highest, load, store, zeros
from guesstree.solver.runtime.memory import Pointer, ones, past
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.groups import order_by_merit
from guesstree.solver.total.kernels.overlaps import LOG_CELLS, clear_log
from guesstree.solver.total.kernels.redundancy import choose_columns
from guesstree.solver.total.kernels.state import NARROWED, UNLIMITED, Position, View, Work, padded

TOGETHER = 8
"""The columns that are renumbered at one time."""

COMMON = 6
"""Codes that this many rows have are numbered first, and those of a single row last."""

FEWEST_WORDS, FEWEST_MOVES, MOVES_SHARE = 48, 48, 12
"""Narrowing pays from so many candidates and guesses to try, and one in so many of the columns."""

HINTED_WORDS, HINTED_MOVES = 40, 192
"""The same where hints limit the guesses. Fewer are tried there, and fewer can be dropped."""

FITTING_MOVES, FITTING_COLUMNS = 8, 16 * LANES
"""Where a guess must fit every row, nearly all of a large view's columns can be dropped."""


@kernel
def can_narrow(work: Work, view: View, at: Position) -> bool:
    cells = (at.size + work.length + 1) * padded(view.columns)
    return work.length * work.letter_bits < 64 and cells <= view.room  # a pattern has 63 bits


@kernel
def moves_worth_narrowing(work: Work, view: View, at: Position) -> int:
    """From how many guesses to try the view should be narrowed, or NEVER."""
    is_thorough = work.width == UNLIMITED and not work.only_candidates and at.left > 2
    if not can_narrow(work, view, at) or not is_thorough or at.size == view.rows:
        return NEVER
    if work.keeps_rows:
        return FITTING_MOVES if view.columns > FITTING_COLUMNS else NEVER
    if work.has_hints:
        return HINTED_MOVES if at.size >= HINTED_WORDS else NEVER
    return max(FEWEST_MOVES, view.columns // MOVES_SHARE) if at.size >= FEWEST_WORDS else NEVER


@kernel
def narrow_room(view: View) -> int:
    """The integers of the stack that the new view keeps."""
    return view.rows + 2 * view.columns + 2 * LANES


@kernel
def narrow(work: Work, view: View, at: Position, stack: Pointer) -> tuple[View, Position]:
    """The new view, with its columns in order of merit, and the position in it.

    The order is taken from `work.merits`, where low merits may be too low. The exact ones are
    left there.
    """
    compact()
    work.nodes[NARROWED] += 1
    size = at.size
    words, ids = stack, past(stack, size)
    ceilings = past(ids, view.columns + LANES)
    kept = past(stack, narrow_room(view))
    order, ranked = past(kept, view.columns), past(kept, 2 * view.columns)
    merits = view.spare  # a copy, since choosing the columns overwrites them
    for column in range(0, view.columns, LANES):
        store(merits, column, load(work.merits, column))
    strong, columns = choose_columns(work, view, at, kept, ranked)
    _gather(merits, kept, columns, work.merits)
    _order_columns(work, kept, (size, strong, columns), order, ranked)

    stride = padded(columns)
    cells = (size + work.length + 1) * stride
    codes, letters = view.spare, past(view.spare, size * stride)
    for index in range(size):
        words[index] = index
        row = past(view.codes, at.words[index] * view.stride)
        _gather(row, order, columns, past(codes, index * stride))
    for place in range(work.length + 1):
        row = past(view.letters, place * view.stride)
        _gather(row, order, columns, past(letters, place * stride))
    _gather(view.ids, order, columns, ids)

    spare, room, log = past(codes, cells), view.room - cells, past(view.log, LOG_CELLS)
    kind = view.kind
    new = View(codes, letters, ids, ceilings, stride, size, columns, strong, spare, room, kind, log)
    clear_log(new)
    renumber(work, new)
    for index in range(size):
        work.merits[index] += 1
    return new, Position(words, size, at.left, at.hints)


@kernel
def renumber(work: Work, view: View) -> None:
    """Number each column's codes from the commonest, which counting prefers, and set the ceilings.

    Leaves each column's number of codes in `work.merits`.
    """
    compact()
    for block in range(0, view.columns, LANES):
        for first in range(block, block + LANES, TOGETHER):
            _renumber_some(work, view, first)
        view.ceilings[block // LANES] = highest(load(work.merits, block))


@kernel
def _renumber_some(work: Work, view: View, first: int) -> None:
    """Renumber TOGETHER columns. Their tallies are interleaved, so none waits for another."""
    tally, seen, cells = work.tally, work.tile, past(view.codes, first)
    for row in range(0, view.rows * view.stride, view.stride):
        for lane in range(TOGETHER):
            tally[lane * work.symbols + cells[row + lane]] += 1
    for lane in range(TOGETHER):
        work.merits[first + lane] = _number_by_use(work, past(tally, lane * work.symbols), seen)
    for row in range(0, view.rows * view.stride, view.stride):
        for lane in range(TOGETHER):
            cells[row + lane] = tally[lane * work.symbols + cells[row + lane]]
    for index in range(0, TOGETHER * work.symbols, LANES):
        store(tally, index, zeros(tally))


@kernel
def _number_by_use(work: Work, uses: Pointer, seen: Pointer) -> int:
    """Replace each code's number of uses by its new number, and return how many codes are used."""
    count = 0
    for band in range(3):
        least = COMMON if band == 0 else 2 if band == 1 else 1
        most = NEVER if band == 0 else COMMON - 1 if band == 1 else 1
        for first in range(0, work.symbols, LANES):
            lanes = load(uses, first)
            bits = bits_of((lanes > least - 1) & ((lanes > most) == 0))
            while bits:
                seen[count] = first + ones((bits & -bits) - 1)
                bits, count = bits & bits - 1, count + 1
    for number in range(count):
        uses[seen[number]] = number
    return count


@kernel
def _order_columns(
    work: Work, kept: Pointer, ends: tuple[int, int, int], order: Pointer, ranked: Pointer
) -> None:
    """The words stay first. The strong guesses follow by falling merit, and then the weak ones."""
    rows, strong, columns = ends
    for place in range(columns):
        work.merits[place] = max(work.merits[place], 1)  # so that every column is listed
    order_by_merit(work, columns, 0, ranked)
    next_strong, next_weak = rows, strong
    for rank in range(columns):
        place = ranked[rank]
        if place < rows:
            order[place] = kept[place]
        elif place < strong:
            order[next_strong] = kept[place]
            next_strong += 1
        else:
            order[next_weak] = kept[place]
            next_weak += 1


@kernel
def _gather(source: Pointer, columns: Pointer, count: int, target: Pointer) -> None:
    """Copy some columns of a row, and fill the last block with the last of them."""
    compact()
    for index in range(count):
        target[index] = source[columns[index]]
    for index in range(count, (count + LANES - 1) // LANES * LANES):
        target[index] = target[count - 1]
