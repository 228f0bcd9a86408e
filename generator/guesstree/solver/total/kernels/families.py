"""Families: words that differ in one place only, as BILLS, DILLS and FILLS do.

A guess *peels* some words off a family, each under a code of its own, and leaves the rest
together. Families are what makes a position hard to finish, so they are looked at first.
"""

from guesstree.model.limits import MAX_LENGTH
from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.memory import Pointer, int64, past
from guesstree.solver.total.kernels.groups import FIELDS, FIRST, HINTS, SIZE
from guesstree.solver.total.kernels.hints import hints_after
from guesstree.solver.total.kernels.state import ANY, Position, View, Work

MOST_FAMILIES = 256


@kernel
def families_room(at: Position) -> int:
    """The integers that `find_families` may use."""
    return (MOST_FAMILIES + 1) * FIELDS + (MAX_LENGTH + 1) * at.size


@kernel
def find_families(work: Work, view: View, at: Position, found: Pointer) -> int:
    """Write the largest families with more words than guesses left, as `split` writes groups."""
    compact()
    count = 0
    for place in range(work.length if at.size > at.left else 0):
        relatives = past(work.relatives, place * work.words)
        for index in range(at.size):
            work.tally[relatives[view.ids[at.words[index]]]] += 1
        for index in range(at.size):
            size = work.tally[relatives[view.ids[at.words[index]]]]
            work.tally[relatives[view.ids[at.words[index]]]] = 0
            if size > at.left:
                slot = count * FIELDS
                while slot and found[slot - FIELDS + SIZE] < size:
                    found[slot + FIRST] = found[slot - FIELDS + FIRST]
                    found[slot + SIZE] = found[slot - FIELDS + SIZE]
                    slot -= FIELDS
                found[slot + FIRST], found[slot + SIZE] = index * work.length + place, size
                count = min(count + 1, MOST_FAMILIES)

    end = (MOST_FAMILIES + 1) * FIELDS
    for slot in range(0, count * FIELDS, FIELDS):
        first = found[slot + FIRST] // work.length
        relatives = past(work.relatives, found[slot + FIRST] % work.length * work.words)
        found[slot + FIRST] = end
        found[slot + HINTS] = hints_after(work, view, at, ANY, at.words[first])
        for index in range(first, at.size):
            found[end] = at.words[index]
            end += relatives[view.ids[at.words[index]]] == relatives[view.ids[at.words[first]]]
    return count


@kernel
def family_at(found: Pointer, number: int, at: Position) -> Position:
    """One of the position's families, with the same guesses left."""
    slot = number * FIELDS
    return Position(
        past(found, found[slot + FIRST]),
        int64(found[slot + SIZE]),
        at.left,
        int64(found[slot + HINTS]),
    )


@kernel
def is_bare(found: Pointer, count: int, at: Position) -> bool:
    """Whether the position is one family and nothing else."""
    return count > 0 and found[SIZE] == at.size


@kernel
def keep_apart(found: Pointer, count: int, at: Position) -> int:
    """Drop each family that shares a word with a larger one, and return how many stay."""
    compact()
    kept = 0
    for number in range(count):
        family, is_apart = family_at(found, number, at), True
        for earlier in range(kept):
            other = family_at(found, earlier, at)
            for pair in range(family.size * other.size * is_apart):
                is_apart &= family.words[pair // other.size] != other.words[pair % other.size]
        for field in range(FIELDS * is_apart):
            found[kept * FIELDS + field] = found[number * FIELDS + field]
        kept += is_apart
    return kept
