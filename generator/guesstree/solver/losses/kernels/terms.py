"""What the searches that mind losses need beside `Work`. They use the engine's whole view."""

from typing import NamedTuple

from guesstree.solver.runtime.jit import kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.cost import kind_of
from guesstree.solver.total.kernels.families import find_families
from guesstree.solver.total.kernels.state import Spot, View, Work


class Guard(NamedTuple):
    answers: int
    """The rows before this one are the answers, and the rest are other accepted words."""
    pool: int
    """While answers remain, the columns before this one and the candidates are the pool."""
    is_lenient: bool
    """Whether a guess outside the pool may be played, at a price."""
    may_lose: bool
    width: int
    """How many guesses are tried to finish a position ..."""
    reach: int
    """... and how many at most, where that leaves doubt and there is no other way."""
    first_left: int
    """The guesses that are left after the opening."""
    prices: Pointer
    """For each row, what it costs to lose that word. They do not rise from row to row."""
    ranks: Pointer
    """Three rows of cells for each number of guesses left."""
    peels: Pointer
    """This thread's memory for `covering`."""


@kernel
def tuned(guard: Guard, width: int, is_lenient: bool) -> Guard:
    answers, pool, _, may_lose, _, reach, first_left, prices, ranks, peels = guard
    return Guard(
        answers, pool, is_lenient, may_lose, width, reach, first_left, prices, ranks, peels
    )


@kernel
def for_family(guard: Guard, family: Spot, spot: Spot) -> Guard:
    """The guard for testing one of a position's families.

    The pool ends with the family's last answer, which would take a search. So where the family
    has other words too, the test does without the pool, and is only easier to pass.
    """
    is_mixed = family.size < spot.size and family.words[family.size - 1] >= guard.answers
    return tuned(guard, guard.width, guard.is_lenient or is_mixed)


@kernel
def kind_for(guard: Guard, value: int) -> int:
    """The table's kind for a value that was found with this guard."""
    return kind_of(value, 2 * guard.width + guard.is_lenient)


@kernel
def answers_at(guard: Guard, spot: Spot) -> Spot:
    """The position with its answers alone."""
    size = 0
    while size < spot.size and spot.words[size] < guard.answers:
        size += 1
    return Spot(spot.words, size, spot.left, spot.hints)


@kernel
def is_restricted(view: View, guard: Guard, spot: Spot) -> bool:
    """Whether the pool rules some guesses out here."""
    return spot.words[0] < guard.answers and guard.pool < view.columns and not guard.is_lenient


@kernel
def ranks_at(view: View, guard: Guard, spot: Spot) -> Pointer:
    ranks: Pointer = past(guard.ranks, 3 * spot.left * view.stride)
    return ranks


@kernel
def telling_families(work: Work, view: View, guard: Guard, spot: Spot, found: Pointer) -> int:
    """As `find_families`. With only candidates to guess, a family alone may be the harder."""
    return find_families(work, view, spot, found) if guard.pool or guard.is_lenient else 0
