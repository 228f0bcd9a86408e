"""What every tree with an opening must lose. The bounds of its branches add up."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from guesstree.model.progress import Progress
from guesstree.model.settings import Search
from guesstree.model.tree import Node, share_of
from guesstree.solver.crew import Stopped
from guesstree.solver.game import NO_LOSS, Game, Losses, Position
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.losses.proof import Proof, is_within_reach
from guesstree.solver.total.engine import NO_LIMIT

PROOF_EFFORT = 8
"""The proofs for one tree share this many times the effort for one total."""


@dataclass
class _Branch:
    """A position after the fixed guesses, with its subtree and what it must lose."""

    position: Position
    node: Node
    lost: int
    """The weight of the answers that the subtree loses."""
    bound: Losses = NO_LOSS

    @property
    def is_met(self) -> bool:
        """Whether the subtree loses no more answers than its bound."""
        return self.lost <= self.bound.answers


def with_least_losses(search: Search, engine: LossEngine, start: Position, root: Node) -> Search:
    """Add the bounds that are proved in the time. A subtree that loses less goes into the tree."""
    game, ends = engine.game, engine.game.past_fixed(start)[1]
    pairs = ((end, _node_at(root, start, end)) for end in ends)
    branches = [_Branch(end, node, game.lost_by(end, node).answers) for end, node in pairs]
    engine.divide(ends)
    with suppress(Stopped):
        _bound(engine, branches)
        unmet = [branch for branch in branches if not branch.is_met]
        _prove(engine, [branch for branch in unmet if is_within_reach(engine, branch.position)])
    weight = sum(branch.bound.answers for branch in branches)
    # Where more answers than the bound may have to be lost, that could save any of the others.
    others = sum(branch.bound.others for branch in branches if branch.is_met)
    share = weight / game.weight(start.candidates)
    if weight == game.lost_by(start, root).answers:  # in the tree's own terms, with no rounding
        lost = root.statistics(game.spec.answers).lost(game.limit)
        share = share_of(lost, game.spec.answers, game.objective.weights)
    return replace(
        search,
        lost_bound=sum(_fewest(game, b.position, b.bound.answers) for b in branches),
        others_lost_bound=others if game.objective.protects_others else None,
        lost_share_bound=share if game.weights else None,
    )


def _bound(engine: LossEngine, branches: list[_Branch]) -> None:
    """The bounds that the search for the tree gives."""
    positions, status = [branch.position for branch in branches], Progress("Bounding the losses")
    bounds = engine.crew.run(engine.must_lose, positions, lambda: status)
    for branch, bound in zip(branches, bounds, strict=True):
        branch.bound = bound


def _prove(engine: LossEngine, branches: list[_Branch]) -> None:
    """Try every guess in these branches."""
    if not branches:
        return
    effort = min(PROOF_EFFORT * engine.effort, NO_LIMIT) // len(branches)

    def prove(branch: _Branch) -> None:
        position, node = branch.position, branch.node
        weight, better = Proof(engine, effort).settle(position, branch.bound.answers, branch.lost)
        if better:
            node.guess, node.next = better.guess, better.next
            branch.lost = engine.game.lost_by(position, node).answers
        branch.bound = engine.must_lose(position, weight)

    Proof(engine, effort).ready()
    engine.crew.run(prove, branches, lambda: Progress("Proving the fewest losses"))


def _node_at(node: Node, start: Position, end: Position) -> Node:
    for row in end.rows[len(start.rows) :]:
        node = node.next[row.code]
    return node


def _fewest(game: Game, position: Position, weight: int) -> int:
    """The fewest of the position's answers that weigh so much."""
    heaviest_first = -np.sort(-game.units[position.candidates])
    return int(np.searchsorted(np.cumsum([0, *heaviest_first]), weight))
