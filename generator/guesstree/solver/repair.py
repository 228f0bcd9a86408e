"""Mending a tree by rebuilding the smallest subtrees that can do without a fault."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from guesstree.model.progress import Progress
from guesstree.model.tree import Node
from guesstree.solver.crew import Crew, Stopped
from guesstree.solver.failures import no_tree_from, out_of_time
from guesstree.solver.game import Game, Position
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.total.engine import NO_LIMIT, Engine, Exhausted
from guesstree.solver.total.kernels.cost import NEVER

Fault = Callable[[Position, Node], bool]
"""Whether a subtree has the fault anywhere."""

Rebuild = Callable[[Position, Node], Node | None]
"""A subtree to take this one's place, if there is one."""


EFFORT = 5 * 10**8
"""What the exact search may spend on each subtree below the opening: a few seconds."""


def repair(game: Game, root: Node, crew: Crew) -> int:
    """Make the games that run too long fit the limit, and return the number of rebuilds.

    Subtrees that are too much for the exact search go to the narrower search for guarantees.
    Raises NoTreeError if one of them stays too long.
    """
    late = _faulty_parts(game, game.start(), root, _is_late)
    share = crew.budget.table_bytes // min(crew.budget.threads, len(late))
    repaired: list[int] = []

    def exactly(part: tuple[Position, Node]) -> bool:
        engine = Engine(game, part[0], crew, table_bytes=share, effort=EFFORT)

        def rebuild(position: Position, _node: Node) -> Node | None:
            return engine.subtree(position) if engine.total(position) < NEVER else None

        try:
            if (rebuilds := _mend(game, *part, _is_late, rebuild)) is None:
                raise no_tree_from(game, part[0], proved=True)
        except Exhausted:
            return False
        repaired.append(rebuilds)
        return True

    def roughly(guard: LossEngine, part: tuple[Position, Node]) -> None:
        if (rebuilds := _mend(game, *part, _is_late, lambda at, _: guard.rough(at))) is None:
            raise guard.failure(part[0])
        repaired.append(rebuilds)

    def status() -> Progress:
        return Progress("Repairing", len(repaired), len(late))

    Engine(game, replace(late[0][0], candidates=game.answers[:1]), crew, table_bytes=0).ready()
    try:
        is_done = crew.run(exactly, late, status)
        if tough := [part for part, done in zip(late, is_done, strict=True) if not done]:
            crew.run(partial(roughly, LossEngine(game, crew).ready()), tough, status)
    except Stopped:
        raise out_of_time() from None
    return sum(repaired)


def _is_late(position: Position, node: Node) -> bool:
    return node.depth() > position.left


def break_ties(game: Game, root: Node, crew: Crew) -> None:
    """Do without the avoided words wherever that costs neither the total nor the worst case."""
    avoided, spare = game.policy.avoided, game.limit - root.depth()

    def plays_avoided(position: Position, node: Node) -> bool:
        if node.guess in avoided and not game.avoided[position.candidates].all():
            return True
        if not any(below.guess in avoided for _, below in node.walk()):
            return False
        return bool(_faulty(game, position, node, plays_avoided))

    def rebuild(engine: Engine, position: Position, node: Node) -> Node | None:
        total = game.total(position, node)
        position = replace(position, left=position.left - spare)
        with suppress(Exhausted):
            if engine.total(position, total + 1) <= total:
                return engine.subtree(position)
        return None

    def mend(part: tuple[Position, Node]) -> None:
        effort = EFFORT // 10 if crew.ran_out else NO_LIMIT
        engine = Engine(strict, part[0], crew, table_bytes=share, effort=effort)
        pending = [part]
        for at, node in pending:  # where one avoided word must stay, others below it may still go
            if _mend(game, at, node, plays_avoided, partial(rebuild, engine)) is None:
                pending += _faulty(game, at, node, plays_avoided)

    if parts := _faulty_parts(game, game.start(), root, plays_avoided):
        strict = Game(replace(game.spec, own_policy=replace(game.policy, is_strict=True)))
        share = crew.budget.table_bytes // crew.budget.threads
        crew.run(mend, parts, lambda: Progress("Avoiding words"), timed=False)


def _mend(game: Game, at: Position, node: Node, has_fault: Fault, rebuild: Rebuild) -> int | None:
    """Mend a faulty subtree in place. Gives the number of rebuilds, or None if a fault stays."""
    if at.left < 1:
        return None
    rebuilds = 0
    for branch, child in _faulty(game, at, node, has_fault):
        if (count := _mend(game, branch, child, has_fault, rebuild)) is None:
            break
        rebuilds += count
    if not has_fault(at, node):
        return rebuilds
    if (new := rebuild(at, node)) is None:
        return None
    node.guess, node.next = new.guess, new.next
    return 1


def _faulty(game: Game, at: Position, node: Node, has_fault: Fault) -> list[tuple[Position, Node]]:
    """The node's children that have the fault."""
    branches = game.branches(at, game.scorer.index[node.guess]).items()
    return [(to, node.next[code]) for code, to in branches if has_fault(to, node.next[code])]


def _faulty_parts(
    game: Game, at: Position, node: Node, has_fault: Fault
) -> list[tuple[Position, Node]]:
    """The faulty subtrees that start just after the opener, or after the last fixed guess."""
    if at.rows and (not at.fixed or at.left < 1):
        return [(at, node)]
    children = _faulty(game, at, node, has_fault)
    return [part for child in children for part in _faulty_parts(game, *child, has_fault)]
