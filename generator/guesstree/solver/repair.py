"""Making a tree fit the guess limit, by rebuilding the smallest subtrees that can."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from guesstree.model.progress import Progress
from guesstree.model.tree import Node
from guesstree.solver.crew import Crew, Stopped
from guesstree.solver.failures import no_tree_from, out_of_time
from guesstree.solver.game import Game, Position
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.total.engine import Engine, Exhausted
from guesstree.solver.total.kernels.cost import NEVER

Rebuild = Callable[[Position], Node | None]
"""A subtree that fits the limit, if there is one."""

EFFORT = 5 * 10**8
"""What the exact search may spend on each subtree below the opening: a few seconds."""


def repair(game: Game, root: Node, crew: Crew) -> int:
    """Make the games that run too long fit the limit, and return the number of rebuilds.

    Subtrees that are too much for the exact search go to the narrower search for guarantees.
    Raises NoTreeError if one of them stays too long.
    """
    late = _late_parts(game, game.start(), root)
    repaired: list[int] = []

    def exactly(part: tuple[Position, Node]) -> bool:
        engine = Engine(game, part[0], crew, effort=EFFORT)

        def rebuild(position: Position) -> Node | None:
            return engine.subtree(position) if engine.total(position) < NEVER else None

        try:
            if (rebuilds := _mend(game, *part, rebuild)) is None:
                raise no_tree_from(game, part[0], proved=True)
        except Exhausted:
            return False
        repaired.append(rebuilds)
        return True

    def roughly(engine: LossEngine, part: tuple[Position, Node]) -> None:
        if (rebuilds := _mend(game, *part, engine.rough)) is None:
            raise engine.failure(part[0])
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


def _mend(game: Game, at: Position, node: Node, rebuild: Rebuild) -> int | None:
    """Mend a late subtree in place. Gives the number of rebuilds, or None if it stays late."""
    if at.left < 1:
        return None
    rebuilds = 0
    for branch, child in _late_children(game, at, node):
        if (count := _mend(game, branch, child, rebuild)) is None:
            break
        rebuilds += count
    if node.depth() <= at.left:
        return rebuilds
    if (new := rebuild(at)) is None:
        return None
    node.guess, node.next = new.guess, new.next
    return 1


def _late_children(game: Game, at: Position, node: Node) -> list[tuple[Position, Node]]:
    branches = game.branches(at, game.scorer.index[node.guess]).items()
    return [(to, node.next[code]) for code, to in branches if node.next[code].depth() > to.left]


def _late_parts(game: Game, at: Position, node: Node) -> list[tuple[Position, Node]]:
    """The late subtrees that start just after the opener, or after the last fixed guess."""
    if at.rows and (not at.fixed or at.left < 1):
        return [(at, node)]
    return [part for child in _late_children(game, at, node) for part in _late_parts(game, *child)]
