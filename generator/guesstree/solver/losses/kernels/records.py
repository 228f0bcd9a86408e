"""Losses, and how the table holds them.

The table holds one number above 0 for each position and kind, and gives 0 if it has none.
"""

from typing import NamedTuple

from guesstree.solver.runtime.jit import kernel
from guesstree.solver.total.kernels.cost import LOSS, LOSS_BOUND, SAFE_GUESS
from guesstree.solver.total.kernels.state import ANY, Position, View, Work
from guesstree.solver.total.kernels.table import recall, remember
from guesstree.solver.total.kernels.terms import Terms, kind_for

INFINITE_LOSS = 2**31 - 2
"""More than the prices of all words, and the most that the table can hold."""


class Loss(NamedTuple):
    """What is known of the words that a position loses, as the sum of their prices."""

    price: int
    """Some tree loses no more than this."""
    bound: int
    """No tree loses less than this."""
    guess: int
    """The next guess of that tree, or ANY if finding the price took no search."""


@kernel
def is_proved(loss: Loss) -> bool:
    return loss.price == loss.bound


@kernel
def recall_loss(work: Work, view: View, terms: Terms, at: Position) -> tuple[Loss, bool]:
    """The loss, and whether it is known. A full table may have forgotten any of its fields."""
    price = recall(work, view, at, kind_for(terms, LOSS))
    bound = recall(work, view, at, kind_for(terms, LOSS_BOUND))
    guess = recall(work, view, at, kind_for(terms, SAFE_GUESS))
    return Loss(price - 1, bound - 1, guess - 1 + ANY), min(price, bound, guess) > 0


@kernel
def remember_loss(work: Work, view: View, terms: Terms, at: Position, loss: Loss) -> None:
    remember(work, view, at, kind_for(terms, LOSS), loss.price + 1)
    remember(work, view, at, kind_for(terms, LOSS_BOUND), loss.bound + 1)
    remember(work, view, at, kind_for(terms, SAFE_GUESS), loss.guess + 1 - ANY)
