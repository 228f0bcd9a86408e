"""Families: words that differ in one place only, as BILLS, DILLS and FILLS do.

A guess *peels* some words off a family, each under a code of its own, and leaves the rest
together. Families are what makes a position hard to finish, so they are looked at first.
"""

from typing import NamedTuple

from numba import int64

from guesstree.limits import MAX_LENGTH
from guesstree.solver.exact.kernels.groups import FIELDS, FIRST, HINTS, SIZE
from guesstree.solver.exact.kernels.hints import hints_after
from guesstree.solver.exact.kernels.jit import compact, kernel
from guesstree.solver.exact.kernels.memory import Pointer, past
from guesstree.solver.exact.kernels.state import ANY, Spot, View, Work

MOST_FAMILIES = 256


class Guard(NamedTuple):
    """What the guarantee needs beside `Work`. It uses only the engine's whole view."""

    answers: int
    """The rows before this one are the answers."""
    pool: int
    """While answers remain, only the columns before this one and the candidates may be guessed."""
    width: int
    relatives: Pointer
    """For each place and row, a number that the row shares with its family at that place."""
    ranks: Pointer
    """Three rows of cells for each number of guesses left."""


@kernel
def families_room(spot: Spot) -> int:
    """The integers that `find_families` may use."""
    return (MOST_FAMILIES + 1) * FIELDS + (MAX_LENGTH + 1) * spot.size


@kernel
def find_families(work: Work, view: View, guard: Guard, spot: Spot, found: Pointer) -> int:
    """Write the largest families with more words than guesses left, as `split` writes groups."""
    compact()
    count = 0
    for place in range(work.length):
        relatives = past(guard.relatives, place * view.rows)
        for index in range(spot.size):
            work.tally[relatives[spot.words[index]]] += 1
        for index in range(spot.size):
            size = work.tally[relatives[spot.words[index]]]
            work.tally[relatives[spot.words[index]]] = 0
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
        relatives = past(guard.relatives, found[slot + FIRST] % work.length * view.rows)
        found[slot + FIRST] = end
        found[slot + HINTS] = hints_after(work, view, spot, ANY, spot.words[first])
        for index in range(first, spot.size):
            found[end] = spot.words[index]
            end += relatives[spot.words[index]] == relatives[spot.words[first]]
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


@kernel
def rarest_pair(view: View, family: Spot) -> tuple[int, int]:
    """The two words whose own letters are the rarest; letters are numbered from the rarest."""
    compact()
    letters, first, second = view.letters, family.words[0], family.words[1]
    while letters[first] == letters[second]:
        letters = past(letters, view.stride)
    for index in range(2, family.size):
        if letters[first] > letters[second]:
            first, second = second, first
        if letters[family.words[index]] < letters[second]:
            second = family.words[index]
    return first, second
