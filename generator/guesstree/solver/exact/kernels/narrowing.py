"""A smaller view for one position and all below it: its rows, and the guesses that still differ.

A tile is *blank* if it can tell the words nothing. A guess's *pattern* is its other tiles. Guesses
with one pattern are interchangeable, and a guess is *weak* if another has its pattern and more.
"""

from typing import Any

from guesstree.solver.exact.kernels.counting import count_codes
from guesstree.solver.exact.kernels.groups import order_by_merit
from guesstree.solver.exact.kernels.hints import mark_legal
from guesstree.solver.exact.kernels.jit import compact, entry, kernel
from guesstree.solver.exact.kernels.lanes import LANES, highest, load, store
from guesstree.solver.exact.kernels.memory import Pointer, past
from guesstree.solver.exact.kernels.state import Spot, View, Work, padded, unpack
from guesstree.solver.exact.kernels.table import MIX

DROPPED, WEAK, STRONG = range(3)


@kernel
def can_narrow(work: Work, view: View, spot: Spot) -> bool:
    """Whether a pattern fits 63 bits, and the new view the spare cells."""
    cells = 2 * (spot.size + work.length) * padded(view.columns)
    return work.length * work.letter_bits < 64 and cells <= view.room


@kernel
def narrow_room(view: View) -> int:
    """The integers of the stack that the new view keeps."""
    return view.rows + 2 * view.columns + 2 * LANES


@kernel
def narrow(work: Work, view: View, spot: Spot, stack: Pointer) -> tuple[View, Spot]:
    """The new view, with its columns in order of merit, and the position in it.

    Leaves each column's merit in `work.merits`.
    """
    compact()
    size = spot.size
    words, ids = stack, past(stack, size)
    ceilings = past(ids, view.columns + LANES)
    kept = past(stack, narrow_room(view))
    order, scratch = past(kept, view.columns), past(kept, 2 * view.columns)
    strong, columns = _choose_columns(work, view, spot, kept, scratch)
    stride = padded(columns)
    cells = (size + work.length) * stride
    codes, draft = view.spare, past(view.spare, cells)
    letters = past(codes, size * stride)

    for index in range(size):
        words[index] = index
    new_spot = Spot(words, size, spot.left, spot.hints)
    new = View(
        codes, letters, ids, ceilings, stride, size, columns, strong, draft, view.room - cells
    )

    # Count in a draft, then sort the strong columns and the weak ones, each by their counts.
    for index in range(size):
        _gather(
            past(view.codes, spot.words[index] * view.stride),
            kept,
            columns,
            past(draft, index * stride),
        )
    drafted = View(draft, letters, ids, ceilings, stride, size, columns, strong, draft, view.room)
    for column in range(0, columns, LANES):
        store(work.merits, column, count_codes(drafted, new_spot, column, 0, work.tile))
    order_by_merit(work, columns, 0, scratch)
    next_strong, next_weak = size, strong
    for rank in range(columns):
        column = scratch[rank]
        if column < size:
            order[column] = column
        elif column < strong:
            order[next_strong] = column
            next_strong += 1
        else:
            order[next_weak] = column
            next_weak += 1

    for index in range(size):
        _gather(past(draft, index * stride), order, columns, past(codes, index * stride))
    for column in range(columns):
        order[column] = kept[order[column]]
        ids[column] = view.ids[order[column]]
    for place in range(work.length):
        _gather(
            past(view.letters, place * view.stride), order, columns, past(letters, place * stride)
        )
    renumber(work, new)
    for index in range(size):
        work.merits[index] += 1
    return new, new_spot


@kernel
def renumber(work: Work, view: View) -> None:
    """Number each column's codes from 0, which makes counting cheaper, and set the ceilings.

    Leaves each column's number of codes in `work.merits`.
    """
    compact()
    numbers, seen = work.tally, work.tile
    for block in range(0, view.columns, LANES):
        for column in range(block, block + LANES):
            count = 0
            for cell in range(column, column + view.rows * view.stride, view.stride):
                code = view.codes[cell]
                is_new = numbers[code] == 0
                seen[count] = code
                count += is_new
                numbers[code] += count * is_new
                view.codes[cell] = numbers[code] - 1
            for index in range(count):
                numbers[seen[index]] = 0
            work.merits[column] = count
        view.ceilings[block // LANES] = highest(load(work.merits, block))


@kernel
def _gather(source: Pointer, columns: Pointer, count: int, target: Pointer) -> None:
    """Copy some columns of a row, and fill the last block with the last of them."""
    compact()
    for index in range(count):
        target[index] = source[columns[index]]
    for index in range(count, (count + LANES - 1) // LANES * LANES):
        target[index] = target[count - 1]


@kernel
def _choose_columns(
    work: Work, view: View, spot: Spot, kept: Pointer, verdicts: Pointer
) -> tuple[int, int]:
    """List the words, the strong guesses and, in hard mode, the weak ones.

    Returns where the strong ones end, and where the list does.
    A weak guess can be best in hard mode, because it leaves more guesses legal.
    """
    compact()
    mark_legal(work, view, spot, view.columns)
    patterns, slots = work.keys, past(work.keys, view.columns)
    _find_patterns(work, view, spot, patterns)
    mask = 1
    while mask < 2 * view.columns:
        mask = 2 * mask + 1
    for slot in range(mask + 1):
        slots[slot] = -1

    for column in range(view.columns):
        verdicts[column] = DROPPED
    for turn in range(spot.size + view.columns):  # the words claim their patterns first
        column = spot.words[turn] if turn < spot.size else turn - spot.size
        if work.merits[column]:
            slot = _slot(patterns, slots, mask, patterns[column])
            if slots[slot] < 0:
                slots[slot], verdicts[column] = column, STRONG
    for column in range(view.columns):
        if verdicts[column] != DROPPED:
            for place in range(work.length):
                tile = patterns[column] & (1 << work.letter_bits) - 1 << place * work.letter_bits
                if tile:
                    weaker = slots[_slot(patterns, slots, mask, patterns[column] - tile)]
                    if weaker >= 0:
                        verdicts[weaker] = WEAK

    count = spot.size
    for index in range(count):
        kept[index], verdicts[spot.words[index]] = spot.words[index], DROPPED
    for column in range(view.columns):
        kept[count] = column
        count += verdicts[column] == STRONG
    strong = count
    for column in range(view.columns * work.hard):
        kept[count] = column
        count += verdicts[column] == WEAK
    return strong, count


@kernel
def _slot(patterns: Pointer, slots: Pointer, mask: int, pattern: int) -> int:
    """The slot of the hash set that holds a column with this pattern, or the free one for it."""
    slot = pattern * MIX >> 40 & mask
    while slots[slot] >= 0 and patterns[slots[slot]] != pattern:
        slot = slot + 1 & mask
    return slot


@kernel
def _find_patterns(work: Work, view: View, spot: Spot, patterns: Pointer) -> None:
    """Pack each column's letters into an integer, with 0 for a blank tile.

    A tile is blank if all words hold its letter equally often, and all or none hold it there.
    In hard mode it is blank only if no word holds its letter, for then it cannot become a hint.
    """
    compact()
    length, letters, stride = work.length, view.letters, view.stride
    live, first = work.tally, spot.words[0]  # for each letter, the places where it is not blank
    for index in range(spot.size):
        word = spot.words[index]
        for side in range(2 * length):
            place = side >> 1
            letter = letters[place * stride + (word if side & 1 else first)]
            surplus = 0
            for other in range(length):
                surplus += letters[other * stride + word] == letter
                surplus -= letters[other * stride + first] == letter
            if surplus or work.hard:
                live[letter] = -1
            elif letters[place * stride + word] != letters[place * stride + first]:
                live[letter] |= 1 << place
    for column in range(view.columns):
        pattern = 0
        for place in range(length):
            letter = letters[place * stride + column]
            pattern |= letter * (live[letter] >> place & 1) << place * work.letter_bits
        patterns[column] = pattern
    for index in range(spot.size):
        for place in range(length):
            live[letters[place * stride + spot.words[index]]] = 0


@entry
def renumber_whole(arrays: Any, sizes: Any) -> None:
    """`renumber` for the engine's whole view."""
    work, view, _ = unpack(arrays, sizes)
    renumber(work, view)
