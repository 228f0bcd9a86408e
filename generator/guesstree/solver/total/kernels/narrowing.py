"""A smaller view for one position and all below it: its rows, and the guesses that it needs."""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, bits_of, highest, load, store, zeros
from guesstree.solver.runtime.memory import Pointer, ones, past
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.groups import order_by_merit
from guesstree.solver.total.kernels.redundancy import choose_columns
from guesstree.solver.total.kernels.state import NARROWED, UNLIMITED, Position, View, Work, padded

TOGETHER = 8
"""The columns that are renumbered at one time."""

COMMON = 6
"""Codes that this many rows have are numbered first, and those of a single row last."""

FEWEST_WORDS, FEWEST_MOVES, MOVES_SHARE = 20, 48, 12
"""Narrowing pays from so many candidates and guesses to try, and one in so many of the columns."""

HINTED_WORDS, HINTED_MOVES = 40, 192
"""The same where hints limit the guesses. Fewer are tried there, and fewer can be dropped."""

FITTING_MOVES, FITTING_COLUMNS = 8, 16 * LANES
"""Where a guess must fit every row, nearly all of a large view's columns can be dropped."""


@kernel
def moves_worth_narrowing(work: Work, view: View, at: Position) -> int:
    """From how many guesses to try the view should be narrowed, or NEVER."""
    cells = 2 * (at.size + work.length + 1) * padded(view.columns)
    fits = work.length * work.letter_bits < 64 and cells <= view.room  # a pattern has 63 bits
    is_thorough = work.width == UNLIMITED and not work.only_candidates and at.left > 2
    if not fits or not is_thorough or at.size == view.rows:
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

    Leaves each column's merit in `work.merits`.
    """
    compact()
    work.nodes[NARROWED] += 1
    size = at.size
    words, ids = stack, past(stack, size)
    ceilings = past(ids, view.columns + LANES)
    kept = past(stack, narrow_room(view))
    order, ranked = past(kept, view.columns), past(kept, 2 * view.columns)
    strong, columns = choose_columns(work, view, at, kept, ranked)
    stride = padded(columns)
    cells = (size + work.length + 1) * stride
    codes, draft = view.spare, past(view.spare, cells)
    letters = past(codes, size * stride)

    for index in range(size):
        words[index] = index
    narrowed = Position(words, size, at.left, at.hints)
    room, kind = view.room - cells, view.kind
    new = View(codes, letters, ids, ceilings, stride, size, columns, strong, draft, room, kind)

    # Number the codes in a draft, which counts them too, and lay out the columns by their counts.
    for index in range(size):
        row = past(view.codes, at.words[index] * view.stride)
        _gather(row, kept, columns, past(draft, index * stride))
    renumber(
        work, View(draft, letters, ids, ceilings, stride, size, columns, strong, draft, room, kind)
    )
    _order_columns(work, new, order, ranked)

    for index in range(size):
        _gather(past(draft, index * stride), order, columns, past(codes, index * stride))
    for column in range(columns):
        ranked[column], order[column] = order[column], kept[order[column]]
        ids[column] = view.ids[order[column]]
    for place in range(work.length + 1):
        row = past(view.letters, place * view.stride)
        _gather(row, order, columns, past(letters, place * stride))
    _gather(work.merits, ranked, columns, draft)
    for column in range(0, columns, LANES):
        store(work.merits, column, load(draft, column))
        ceilings[column // LANES] = highest(load(draft, column))
    for index in range(size):
        work.merits[index] += 1
    return new, narrowed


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
