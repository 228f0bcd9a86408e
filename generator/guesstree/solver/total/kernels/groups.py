"""Splitting a position by a guess, and ordering guesses."""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, any_set, load
from guesstree.solver.runtime.memory import Pointer, int64, past
from guesstree.solver.total.kernels.hints import hints_after
from guesstree.solver.total.kernels.state import SCANNED, Position, View, Work

FIRST, SIZE, HINTS, ESTIMATE, FIELDS = range(5)
"""A group's record: where its words start (counted from the first record), and so on."""


@kernel
def split_room(at: Position) -> int:
    """The integers that `split` may use."""
    return (FIELDS + 3) * at.size


@kernel
def split(work: Work, view: View, at: Position, guess: int, smallest: int, groups: Pointer) -> int:
    """Write the groups of at least `smallest` words, largest first, and return their number."""
    compact()
    count = split_words(work, view, at, guess, smallest, groups)
    for number in range(count * work.has_hints):
        add_hints(work, view, at, guess, groups, number)
    return count


@kernel
def add_hints(
    work: Work, view: View, at: Position, guess: int, groups: Pointer, number: int
) -> None:
    if work.has_hints:
        first = groups[groups[number * FIELDS + FIRST]]
        groups[number * FIELDS + HINTS] = hints_after(work, view, at, guess, first)


@kernel
def split_words(
    work: Work, view: View, at: Position, guess: int, smallest: int, groups: Pointer
) -> int:
    """As `split`, but without hard mode's hints, which most groups never need."""
    compact()
    tally, size = work.tally, at.size
    work.nodes[SCANNED] += 2 * size + 16
    codes, places = past(groups, (FIELDS + 1) * size), past(groups, (FIELDS + 2) * size)
    for index in range(size):  # in short loops, no step has to wait for the one before
        codes[index] = view.codes[at.words[index] * view.stride + guess]
    count = 0
    for index in range(size):
        code, is_guess = codes[index], at.words[index] == guess
        place = tally[code]
        places[index], tally[code] = place, place + 1
        groups[count * FIELDS + FIRST] = code
        count += (place + 1 == smallest) & (not is_guess)

    for done in range(count):
        code, slot = groups[done * FIELDS + FIRST], done * FIELDS
        while slot and tally[groups[slot - FIELDS + FIRST]] < tally[code]:
            groups[slot + FIRST] = groups[slot - FIELDS + FIRST]
            slot -= FIELDS
        groups[slot + FIRST] = code

    end = FIELDS * size
    for slot in range(0, count * FIELDS, FIELDS):  # a kept code's tally becomes minus its start
        code = groups[slot + FIRST]
        groups[slot + FIRST], groups[slot + SIZE], groups[slot + HINTS] = end, tally[code], 0
        end, tally[code] = end + tally[code], -end
    for index in range(size):
        first = -tally[codes[index]]
        places[index] = first + places[index] if first > 0 else ESTIMATE  # or nowhere that matters
    for index in range(size):
        groups[places[index]] = at.words[index]
    for index in range(size):
        tally[codes[index]] = 0
    return count


@kernel
def group_at(groups: Pointer, number: int, at: Position) -> Position:
    """The position of one of the groups that a position was split into."""
    slot = number * FIELDS
    words = past(groups, groups[slot + FIRST])
    return Position(words, int64(groups[slot + SIZE]), at.left - 1, int64(groups[slot + HINTS]))


@kernel
def order_by_merit(work: Work, columns: int, to_beat: int, moves: Pointer) -> int:
    """Write the columns whose merit is above `to_beat`, best first, and return their number."""
    compact()
    merits, tally = work.merits, work.tally
    top = to_beat
    for block in range(0, columns, LANES):
        if any_set(load(merits, block) > to_beat):
            for column in range(block, min(block + LANES, columns)):
                tally[merits[column]] += merits[column] > to_beat
                top = max(top, merits[column])
    count = 0
    for merit in range(top, to_beat, -1):
        count, tally[merit] = count + tally[merit], count
    for block in range(0, columns, LANES):
        if any_set(load(merits, block) > to_beat):
            for column in range(block, min(block + LANES, columns)):
                if merits[column] > to_beat:
                    moves[tally[merits[column]]] = column
                    tally[merits[column]] += 1
    for merit in range(top, to_beat, -1):
        tally[merit] = 0
    return count
