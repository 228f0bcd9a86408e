"""Avoided words, which may be played only where every word that fits is avoided.

A view has one more row after its letters, with 0 for an avoided guess and 1 for any other.
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, load, store
from guesstree.solver.total.kernels.state import Position, View, Work


@kernel
def is_avoided(work: Work, view: View, column: int) -> bool:
    return view.letters[work.length * view.stride + column] == 0


@kernel
def count_avoided(work: Work, view: View, at: Position) -> int:
    """How many of the position's words are avoided."""
    compact()
    count = 0
    for index in range(at.size * work.avoids):
        count += is_avoided(work, view, at.words[index])
    return count


@kernel
def drop_avoided(work: Work, view: View, at: Position, columns: int) -> None:
    """Set `work.merits` to 0 for the avoided guesses, unless they may be played here."""
    compact()
    if work.avoids and count_avoided(work, view, at) < at.size:
        for column in range(0, columns, LANES):
            is_free = load(view.letters, work.length * view.stride + column) > 0
            store(work.merits, column, load(work.merits, column) & is_free)
