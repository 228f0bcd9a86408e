"""Which guesses a position can do without.

A tile is *blank* if it can tell the words nothing. A guess's *pattern* is its other tiles. Guesses
with one pattern are interchangeable, and a guess is *weak* if another has its pattern and more.
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.avoiding import count_avoided, is_avoided
from guesstree.solver.total.kernels.hints import mark_legal
from guesstree.solver.total.kernels.state import Position, View, Work
from guesstree.solver.total.kernels.table import MIX

DROPPED, WEAK, STRONG = range(3)


@kernel
def choose_columns(
    work: Work, view: View, at: Position, kept: Pointer, verdicts: Pointer
) -> tuple[int, int]:
    """List the words, the strong guesses and, in hard mode, the weak ones.

    Returns where the strong ones end, and where the list does.
    A weak guess can be best in hard mode, because it leaves more guesses legal.
    """
    compact()
    mark_legal(work, view, at, view.columns)
    patterns, slots = work.keys, past(work.keys, view.columns)
    _find_patterns(work, view, at, patterns)
    mask = 1
    while mask < 2 * view.columns:
        mask = 2 * mask + 1
    for slot in range(mask + 1):
        slots[slot] = -1

    for column in range(view.columns):
        verdicts[column] = DROPPED
    for turn in range(at.size + view.columns):  # the words claim their patterns first
        column = at.words[turn] if turn < at.size else turn - at.size
        if work.merits[column] and not is_avoided(work, view, column):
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
    if count_avoided(work, view, at):  # a later position may allow the avoided guesses
        for column in range(view.columns):
            if work.merits[column] and is_avoided(work, view, column):
                verdicts[column] = STRONG

    count = at.size
    for index in range(count):
        kept[index], verdicts[at.words[index]] = at.words[index], DROPPED
    for column in range(view.columns):
        kept[count] = column
        count += verdicts[column] == STRONG
    strong = count
    for column in range(view.columns * work.has_hints):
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
def _find_patterns(work: Work, view: View, at: Position, patterns: Pointer) -> None:
    """Pack each column's letters into an integer, with 0 for a blank tile.

    A tile is blank if all words hold its letter equally often, and all or none hold it there.
    In hard mode it is blank only if no word holds its letter, for then it cannot become a hint.
    Where the hints are whole rows, none is blank.
    """
    compact()
    length, letters, stride = work.length, view.letters, view.stride
    live, first = work.tally, at.words[0]  # for each letter, the places where it is not blank
    for index in range(at.size):
        word = at.words[index]
        for side in range(2 * length):
            place = side >> 1
            letter = letters[place * stride + (word if side & 1 else first)]
            surplus = 0
            for other in range(length):
                surplus += letters[other * stride + word] == letter
                surplus -= letters[other * stride + first] == letter
            if surplus or work.has_hints:
                live[letter] = -1
            elif letters[place * stride + word] != letters[place * stride + first]:
                live[letter] |= 1 << place
    for column in range(view.columns):
        pattern = 0
        for place in range(length):
            letter = letters[place * stride + column]
            pattern |= (
                letter * (live[letter] >> place & 1 | work.keeps_rows) << place * work.letter_bits
            )
        patterns[column] = pattern
    for index in range(at.size):
        for place in range(length):
            live[letters[place * stride + at.words[index]]] = 0
