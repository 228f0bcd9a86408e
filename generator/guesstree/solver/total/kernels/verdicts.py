"""Verdicts on whether a position can be finished, and how the table holds them."""

from guesstree.solver.runtime.jit import kernel
from guesstree.solver.total.kernels.cost import VERDICT
from guesstree.solver.total.kernels.state import ANY, Position, View, Work
from guesstree.solver.total.kernels.table import recall, remember
from guesstree.solver.total.kernels.terms import Terms, kind_for

UNKNOWN, YES, UNSURE, NO, VERDICTS = range(5)
"""YES has a tree, NO has a proof, and UNSURE ran out of width."""


@kernel
def recall_verdict(work: Work, view: View, terms: Terms, at: Position) -> tuple[int, int]:
    """The verdict, which may be UNKNOWN, and its guess."""
    stored = recall(work, view, at, kind_for(terms, VERDICT))
    return stored % VERDICTS, stored // VERDICTS + ANY


@kernel
def remember_verdict(
    work: Work, view: View, terms: Terms, at: Position, verdict: int, guess: int
) -> None:
    remember(work, view, at, kind_for(terms, VERDICT), (guess - ANY) * VERDICTS + verdict)
