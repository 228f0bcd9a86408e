"""The questions that the engine may put to these kernels. One entry makes for one compilation."""

from typing import Any

from guesstree.solver.losses.kernels.least import least_loss
from guesstree.solver.losses.kernels.search import (
    answers_for_bound,
    expand,
    is_rough,
    known,
    played_out,
    pool_view,
    total_kind,
)
from guesstree.solver.runtime.jit import entry, kernel
from guesstree.solver.runtime.memory import Pointer, past, pointers, start
from guesstree.solver.total.kernels.blockers import clear_blockers
from guesstree.solver.total.kernels.cost import (
    LOSS,
    NEVER,
    TOTAL,
    VERDICT,
    bound_of,
    is_exact,
    settled,
)
from guesstree.solver.total.kernels.families import families_room
from guesstree.solver.total.kernels.finishing import cause_of, families_after, verdict_after
from guesstree.solver.total.kernels.overlaps import clear_log
from guesstree.solver.total.kernels.search import total_of
from guesstree.solver.total.kernels.state import ANY, Position, View, Work, position_of
from guesstree.solver.total.kernels.table import remember
from guesstree.solver.total.kernels.terms import Terms, has_answers, telling_families
from guesstree.solver.total.kernels.verdicts import YES


@entry
def solve(
    memory: Work, whole: View, question: Any, given: Terms, wanted: int, forgets: bool
) -> tuple[int, int]:
    """Answer an `engine.Question` with the `wanted` kind of value, on the `given` terms.

    A loss comes with its bound, and a total with its guess if the question asks for it. A call
    that `forgets` starts without what the thread has learnt, which depends on its earlier work.
    """
    work, view, terms = pointers(memory), pointers(whole), pointers(given)
    at, stack = position_of(work, question), work.stack
    if forgets:
        clear_blockers(work)
        clear_log(view)
    if wanted == VERDICT and question.guess == ANY:
        return cause_of(work, view, terms, at, start(question.found), stack)
    if wanted == VERDICT:
        return _verdict(work, view, terms, at, question.guess, stack), ANY
    if wanted == LOSS:
        loss, _ = least_loss(work, view, terms, at, stack)
        return loss.price, loss.bound
    at = played_out(terms, at) if terms.may_lose else at
    if wanted == TOTAL:
        return _total_alone(work, view, terms, at, stack), ANY
    total = _total(work, view, terms, at, question.cutoff, stack)
    if question.choose and total < question.cutoff:
        return _choose(work, view, terms, at, total, stack)
    return total, ANY


@kernel
def _verdict(work: Work, view: View, terms: Terms, at: Position, guess: int, stack: Pointer) -> int:
    """The verdict on the position with the next guess fixed."""
    families = telling_families(work, view, terms, at, stack)
    rest = past(stack, families_room(at))
    verdict = families_after(work, view, terms, at, stack, families, guess, rest)
    return verdict_after(work, view, terms, at, guess, rest)[0] if verdict == YES else verdict


@kernel
def _total_alone(work: Work, view: View, terms: Terms, at: Position, stack: Pointer) -> int:
    if not has_answers(terms, at):
        return 0
    answers = answers_for_bound(work, view, terms, at, stack)
    return total_of(work, pool_view(work, view, terms), answers, NEVER, stack)


@kernel
def _total(work: Work, view: View, terms: Terms, at: Position, cutoff: int, stack: Pointer) -> int:
    """The smallest total found if that is under the cut-off, or else a value that is not."""
    if not terms.may_lose and least_loss(work, view, terms, at, stack)[0].price:
        return NEVER
    estimate = known(work, view, terms, at, stack)
    total = bound_of(estimate)
    if not is_exact(estimate) and total < cutoff:
        total, _ = expand(work, view, terms, at, (total, cutoff), (False, terms.width), stack)
        remember(work, view, at, total_kind(work, terms), settled(total, cutoff))
    return total


@kernel
def _choose(
    work: Work, view: View, terms: Terms, at: Position, total: int, stack: Pointer
) -> tuple[int, int]:
    """A guess that reaches the total, looked for among more and more words.

    A preferred word comes first. A total that came from the answers alone may need a guess that is
    beyond the width, or one that the loss rules out.
    """
    reaching, any_total, guess = (total, total + 1), (total, NEVER), ANY
    preferred, usual, widest = (True, terms.width), (False, terms.width), (False, view.columns)
    if is_rough(work):
        return expand(work, view, terms, at, (0, NEVER), usual, stack)
    if has_answers(terms, at):
        _, guess = expand(work, view, terms, at, reaching, preferred, stack)
        if guess == ANY and terms.insists:
            _, guess = expand(work, view, terms, at, any_total, preferred, stack)
    if guess == ANY:
        _, guess = expand(work, view, terms, at, reaching, usual, stack)
    if guess == ANY:
        _, guess = expand(work, view, terms, at, reaching, widest, stack)
    if guess == ANY:
        _, guess = expand(work, view, terms, at, any_total, widest, stack)
    return total, guess
