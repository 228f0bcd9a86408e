"""The optimal tree for a given opener."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from guesstree.errors import NoTreeError
from guesstree.solver.exact.crew import Crew, Stopped
from guesstree.solver.exact.engine import Engine
from guesstree.solver.exact.kernels.state import NEVER, UNLIMITED
from guesstree.solver.exact.plan import Part, Plan
from guesstree.solver.failures import no_tree_from, out_of_time
from guesstree.solver.game import Game
from guesstree.tree import Node, Search

FIRST_WIDTHS = (1, 4, 16)
BETTER_WIDTHS = (4, 16, 64)
"""Under a time limit, narrow searches come first, so that a good tree is at hand early."""


def optimal_tree(game: Game, opener: int, crew: Crew) -> tuple[Node, Search]:
    """The smallest total and then the smallest worst case, or the best found in the time."""
    plan = Plan(Engine(game, game.start(), crew).ready(), game.start(), opener)
    with suppress(Stopped):
        crew.run(partial(_sketch, plan), plan.parts, plan.status)
        for width in BETTER_WIDTHS if crew.is_timed else ():
            unsettled = [part for part in plan.parts if part.bound < part.total]
            crew.run(partial(plan.improve, width=width), unsettled, plan.status)
        crew.run(partial(_prove, plan), plan.parts, plan.status)
        _flatten(plan)
    if plan.total == NEVER:
        raise out_of_time()
    return plan.root(), Search(optimal=plan.total == plan.bound, bound=plan.bound)


def _sketch(plan: Plan, part: Part) -> None:
    """A first bound and a first subtree."""
    part.bound = plan.engine.total(part.position, cutoff=0)
    if part.bound == NEVER:
        raise _failure(plan, part)
    for width in FIRST_WIDTHS if plan.engine.crew.is_timed else FIRST_WIDTHS[:1]:
        if part.total == NEVER:
            plan.improve(part, width)


def _prove(plan: Plan, part: Part) -> None:
    plan.improve(part, UNLIMITED)
    if part.total == NEVER:
        raise _failure(plan, part)
    part.is_settled = True


def _failure(plan: Plan, part: Part) -> NoTreeError:
    return no_tree_from(plan.engine.game, part.position, proved=True)


def _flatten(plan: Plan) -> None:
    """Lower the worst case for as long as all of the deepest parts can keep their totals."""
    engine = plan.engine

    def lowered(depth: int, part: Part) -> Node | None:
        position = replace(part.position, left=depth - 1)
        keeps_total = engine.total(position, part.total + 1) == part.total
        return engine.subtree(position) if keeps_total else None

    plan.root()
    while plan.parts:
        depths = [part.node.depth() if part.node else 0 for part in plan.parts]
        worst = max(depths)
        deepest = [part for part, depth in zip(plan.parts, depths, strict=True) if depth == worst]
        deepest.reverse()  # the small parts fail soonest
        with engine.crew.working(partial(lowered, worst), deepest, plan.status) as nodes:
            for part, node in zip(deepest, nodes, strict=True):
                if node is None:
                    return
                part.node = node
