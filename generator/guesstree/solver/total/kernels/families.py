"""Families: words that differ in one place only, as BILLS, DILLS and FILLS do.

A guess *peels* some words off a family, each under a code of its own, and leaves the rest
together. Families are what makes a position hard to finish, so they are looked at first.
"""

from numba import int64

from guesstree.limits import MAX_LENGTH
from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.groups import FIELDS, FIRST, HINTS, SIZE
from guesstree.solver.total.kernels.hints import hints_after
from guesstree.solver.total.kernels.state import ANY, Spot, View, Work

MOST_FAMILIES = 256


@kernel
def families_room(spot: Spot) -> int:
    """The integers that `find_families` may use."""
    return (MOST_FAMILIES + 1) * FIELDS + (MAX_LENGTH + 1) * spot.size


@kernel
def find_families(work: Work, view: View, spot: Spot, found: Pointer) -> int:
    """Write the largest families with more words than guesses left, as `split` writes groups."""
    compact()
    count = 0
    for place in range(work.length if spot.size > spot.left else 0):
        relatives = past(work.relatives, place * work.words)
        for index in range(spot.size):
            work.tally[relatives[view.ids[spot.words[index]]]] += 1
        for index in range(spot.size):
            size = work.tally[relatives[view.ids[spot.words[index]]]]
            work.tally[relatives[view.ids[spot.words[index]]]] = 0
            if size > spot.left:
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
        found[slot + HINTS] = hints_after(work, view, spot, ANY, spot.words[first])
        for index in range(first, spot.size):
            found[end] = spot.words[index]
            end += relatives[view.ids[spot.words[index]]] == relatives[view.ids[spot.words[first]]]
    return count


@kernel
def family_at(found: Pointer, number: int, spot: Spot) -> Spot:
    """One of the position's families, with the same guesses left."""
    slot = number * FIELDS
    return Spot(
        past(found, found[slot + FIRST]),
        int64(found[slot + SIZE]),
        spot.left,
        int64(found[slot + HINTS]),
    )
