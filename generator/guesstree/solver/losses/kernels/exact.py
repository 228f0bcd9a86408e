"""The least weight of answers that a position loses, from a search that tries every guess.

It is a branch and bound: a result under the cut-off is exact, and any other is a lower bound. Every
word is priced at its weight, and `view.kind` keeps its values apart in the table.
"""

from typing import Any

from guesstree.solver.losses.kernels.neighbours import bound_from_neighbours, keep_neighbour
from guesstree.solver.runtime.jit import compact, entry, inlined, kernel
from guesstree.solver.runtime.lanes import LANES, Lanes, any_set, bits_of, capped_sum, load, store
from guesstree.solver.runtime.memory import Pointer, int64, ones, past, pointers, start
from guesstree.solver.total.kernels.avoiding import drop_avoided, is_avoided
from guesstree.solver.total.kernels.bounds import rate
from guesstree.solver.total.kernels.cost import LOSS, NEVER, bound_of, is_exact, kind_of, settled
from guesstree.solver.total.kernels.groups import (
    ESTIMATE,
    FIELDS,
    add_hints,
    group_at,
    order_by_merit,
    split_room,
    split_words,
)
from guesstree.solver.total.kernels.hints import mark_legal
from guesstree.solver.total.kernels.narrowing import can_narrow, narrow, narrow_room
from guesstree.solver.total.kernels.state import (
    ANY,
    EXPANDED,
    SCANNED,
    UNLIMITED,
    Position,
    View,
    Work,
    first_columns,
    position_of,
    stopped,
)
from guesstree.solver.total.kernels.table import recall, remember
from guesstree.solver.total.kernels.weighing import TOP, repeats, scale_of, weight_at


@entry
def solve(
    memory: Work, whole: View, question: Any, least: int, columns: int, neighbours: Any
) -> tuple[int, int]:
    """Answer an `engine.Question` with the first `columns` guesses. No loss is below `least`."""
    work = pointers(memory)
    view = first_columns(pointers(whole), columns, kind_of(LOSS, UNLIMITED))
    at, known, stack = position_of(work, question), start(neighbours), work.stack
    if question.guess != ANY:
        return _loss_after(work, view, at, question.guess, question.cutoff, known, stack), ANY
    return loss_of(work, view, at, (least, question.cutoff), known, stack)


@kernel
def loss_of(
    work: Work, view: View, at: Position, window: tuple[int, int], known: Pointer, stack: Pointer
) -> tuple[int, int]:
    """The least loss, and the id of a guess that gives it if guesses were tried, or else ANY.

    The window holds a loss that nothing can be below, and the cut-off.
    """
    compact()
    (least, cutoff), chosen = window, int64(ANY)
    if at.size <= at.left or at.left < 3:
        return _near_the_end(work, view, at, cutoff), chosen
    least = max(least, bound_from_neighbours(work, view, at, cutoff, known, stack))
    if least >= cutoff:
        remember(work, view, at, view.kind, settled(least, cutoff))
        return least, chosen
    work.nodes[EXPANDED] += 1
    if at.left == 3:  # an exact loss costs little more, and bounds far more neighbours
        cutoff = NEVER

    rate(work, view, at, 1)
    if can_narrow(work, view, at):
        room = narrow_room(view)
        view, at = narrow(work, view, at, stack)
        drop_avoided(work, view, at, view.columns)
        stack = past(stack, room)
    count, best = order_by_merit(work, view.columns, 1, stack), scale_of(work, view, at).weight
    for rank in range(count):
        if best <= least or stopped(work):
            break
        room, rest = min(best, cutoff), past(stack, count)
        loss = _loss_after(work, view, at, stack[rank], room, known, rest)
        if loss < best:
            best, chosen = loss, view.ids[stack[rank]]
    remember(work, view, at, view.kind, settled(best, cutoff))
    keep_neighbour(work, view, at, best, known)
    return best, chosen


@inlined
def _loss_after(
    work: Work, view: View, at: Position, guess: int, cutoff: int, known: Pointer, groups: Pointer
) -> int:
    """The loss with the next guess fixed."""
    count, loss = split_words(work, view, at, guess, at.left, groups), 0
    for number in range(count):
        estimate = 0
        if loss < cutoff and at.left > 3:  # with two left, a search is as quick as the table
            add_hints(work, view, at, guess, groups, number)
            estimate = recall(work, view, group_at(groups, number, at), view.kind)
        groups[number * FIELDS + ESTIMATE] = estimate
        loss += bound_of(estimate)
    for number in range(count):
        estimate = groups[number * FIELDS + ESTIMATE]
        if loss < cutoff and not is_exact(estimate):
            add_hints(work, view, at, guess, groups, number)
            group, bound = group_at(groups, number, at), bound_of(estimate)
            window, rest = (bound, cutoff - loss + bound), past(groups, split_room(at))
            loss += loss_of(work, view, group, window, known, rest)[0] - bound
    return loss


@kernel
def _near_the_end(work: Work, view: View, at: Position, cutoff: int) -> int:
    """The loss where the words can be played one by one, or two guesses are left at most."""
    if at.size <= at.left:
        return 0
    if at.left == 2:
        return _two_left(work, view, at, cutoff)
    return _lost_after(work, view, at, ANY) if at.left == 1 else scale_of(work, view, at).weight


@kernel
def _two_left(work: Work, view: View, at: Position, cutoff: int) -> int:
    """Each code saves one word. Only guesses whose repeated codes are light enough are weighed."""
    compact()
    best = min(scale_of(work, view, at).weight, cutoff)
    mark_legal(work, view, at, view.strong)
    drop_avoided(work, view, at, view.strong)
    work.nodes[SCANNED] += at.size * (view.strong // LANES + 1)
    for block in range(0, view.strong, LANES):
        unit = best // TOP + 1
        floors = _floors(work, view, at, block, unit, (best - 1) // unit)
        hopeful = bits_of((floors > (best - 1) // unit) == 0) if best else 0
        store(work.merits, block, floors)
        while hopeful:
            guess, hopeful = block + ones((hopeful & -hopeful) - 1), hopeful & hopeful - 1
            if work.merits[guess] * unit < best:
                best = min(best, _lost_after(work, view, at, guess))
    return best


@kernel
def _floors(work: Work, view: View, at: Position, block: int, unit: int, most: int) -> Lanes:
    """The weight of the words that repeat a code, in units rounded down, up to `most`.

    It is more than that for a guess that `work.merits` rules out.
    """
    floors = (load(work.merits, block) == 0) & TOP
    for index in range(at.size):
        if not any_set((floors > most) == 0):
            break
        codes = load(view.codes, at.words[index] * view.stride + block)
        share = min(weight_at(work, view, at.words[index]) // unit, TOP)
        floors = capped_sum(floors, repeats(work, codes, index) & share)
    return floors


@kernel
def _lost_after(work: Work, view: View, at: Position, guess: int) -> int:
    """What is lost if the last guess follows this one, or with ANY comes now.

    It saves the heaviest word that is not avoided, if there is one.
    """
    compact()
    loss = 0
    for is_late in range(1 + work.avoids):
        for index in range(at.size):
            word = at.words[index]
            if is_avoided(work, view, word) == is_late:
                code = view.codes[word * view.stride + guess] if guess != ANY else 0
                loss += weight_at(work, view, word) * work.tally[code]
                work.tally[code] = 1
    work.tally[0] = 0
    for index in range(at.size * (guess != ANY)):
        work.tally[view.codes[at.words[index] * view.stride + guess]] = 0
    return loss
