"""The verdicts that a search for a total asks for.

In hard mode most guesses leave some words that cannot be finished, and a verdict shows that far
sooner than a total does. Verdicts use the engine's whole view, whatever view the search is in.
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.blockers import close_blocked, learns, set_room
from guesstree.solver.total.kernels.cost import NEVER, bound_of, exactly, is_exact
from guesstree.solver.total.kernels.families import families_room, family_at
from guesstree.solver.total.kernels.finishing import verdict_on
from guesstree.solver.total.kernels.groups import ESTIMATE, FIELDS, add_hints, group_at
from guesstree.solver.total.kernels.state import (
    ANY,
    Position,
    View,
    Work,
    has_bit_hints,
    whole_view,
)
from guesstree.solver.total.kernels.table import remember
from guesstree.solver.total.kernels.terms import telling_families, terms_for_total
from guesstree.solver.total.kernels.verdicts import NO


@kernel
def is_lost(work: Work, view: View, at: Position, is_thorough: bool, stack: Pointer) -> bool:
    """Whether the position cannot be finished. The quick test is only of its families."""
    compact()
    if at.size <= at.left or not work.pool:
        return False
    whole, terms, own = whole_view(work), terms_for_total(work), in_whole(view, at, stack)
    found, lost = past(stack, at.size), False
    is_thorough &= has_bit_hints(work)  # with no blockers, it would cost more than it saves
    if is_thorough:
        lost = verdict_on(work, whole, terms, own, found)[0] == NO
    for number in range(0 if is_thorough else telling_families(work, whole, terms, own, found)):
        family, rest = family_at(found, number, own), past(found, families_room(at))
        lost = lost or verdict_on(work, whole, terms, family, rest)[0] == NO
    if lost:
        remember(work, view, at, view.kind, exactly(NEVER))
    return lost


@kernel
def fails(
    work: Work,
    view: View,
    at: Position,
    guess: int,
    groups: Pointer,
    count: int,
    is_known: bool,
    stack: Pointer,
) -> bool:
    """Whether one of the groups from `bound_guess` cannot be finished.

    If that `is_known` from its estimate, the verdict is asked for only to learn from it.
    """
    compact()
    for number in range(count):
        estimate = groups[number * FIELDS + ESTIMATE]
        if is_known and bound_of(estimate) >= NEVER:
            add_hints(work, view, at, guess, groups, number)
            is_lost(work, view, group_at(groups, number, at), True, stack)
            return True
        is_open = not is_known and not is_exact(estimate)
        if is_open and is_lost(work, view, group_at(groups, number, at), True, stack):
            return True
    return is_known


@kernel
def close_failing(
    work: Work, view: View, at: Position, since: int, open_: Pointer, stack: Pointer
) -> int:
    """As `close_blocked`. With ANY for `since`, the set starts with all guesses."""
    compact()
    whole, terms = whole_view(work), terms_for_total(work)
    if not learns(work, whole, terms):
        return ANY
    for index in range(set_room(work.columns) if since == ANY else 0):
        open_[index] = -1
    own, rest = in_whole(view, at, stack), past(stack, at.size)
    return close_blocked(work, whole, terms, own, max(since, 0), open_, rest)


@kernel
def in_whole(view: View, at: Position, words: Pointer) -> Position:
    """The position in the engine's whole view, with its rows written to `words`."""
    for index in range(at.size):
        words[index] = view.ids[at.words[index]]
    return Position(words, at.size, at.left, at.hints)
