"""The arithmetic of totals: floors, estimates, and the kinds of value in the table.

A total counts each word's guesses by its weight, which is 1 unless weights are given. A *bound* is
a total that nothing can be below, and a *floor* is a bound that needs only arithmetic. A guess's
*merit* is the weight of the heaviest word under each of its codes, plus its own if it is a
candidate. An *estimate* packs a bound with whether it is exact, so that a higher one says more.
"""

from guesstree.solver.runtime.jit import kernel

NEVER = 1 << 28
"""The total of a position that cannot be finished in the guesses left."""

TOTAL, POOLED_TOTAL, SAFEST_TOTAL, ROUGH_TOTAL = range(4)
VERDICT, LOSS, LOSS_BOUND, SAFE_GUESS, KINDS = range(4, 9)
"""What a value in the table is."""


@kernel
def group_floor(weight: int, heaviest: int) -> int:
    """A group of m words costs at least 2m - 1: the next guess wins for one word at most."""
    return 2 * weight - heaviest


@kernel
def guess_floor(weight: int, merit: int) -> int:
    """One guess for each word, plus the floors of the groups that the guess leaves."""
    return 3 * weight - merit


@kernel
def merit_to_beat(weight: int, total: int) -> int:
    """Only a guess with a higher merit can have a smaller total."""
    return 3 * weight - total


@kernel
def room_for(bound: int, total: int, cutoff: int) -> int:
    """The cut-off for a group whose bound is counted in `total`."""
    return NEVER if cutoff == NEVER else cutoff - total + bound


@kernel
def exactly(total: int) -> int:
    return 2 * total + 1


@kernel
def at_least(bound: int) -> int:
    return 2 * bound


@kernel
def settled(value: int, cutoff: int) -> int:
    """The estimate that a search's result amounts to."""
    return exactly(value) if value < cutoff or value >= NEVER else at_least(value)


@kernel
def bound_of(estimate: int) -> int:
    return estimate >> 1


@kernel
def is_exact(estimate: int) -> bool:
    return estimate & 1 == 1


@kernel
def kind_of(value: int, width: int) -> int:
    """The table keeps apart the values of different kinds, and of searches of different widths."""
    return width * KINDS + value
