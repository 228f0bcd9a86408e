"""The driver: from an engine and any position to the best subtree, in the time allowed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from guesstree.model.progress import Progress
from guesstree.model.settings import Search
from guesstree.model.tree import Node
from guesstree.solver.crew import Result, Stopped
from guesstree.solver.game import NO_LOSS, Losses, Position
from guesstree.solver.total.engine import NARROW, Engine, Exhausted
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.state import UNLIMITED


class Solution(NamedTuple):
    """A subtree with its total, and a total that no subtree is below."""

    node: Node
    total: int
    bound: int

    def claims(self, *, tried_all: bool = False) -> tuple[Node, Search]:
        """The subtree with what is proved of it. `tried_all` is about the openers."""
        is_optimal = self.total == self.bound
        return self.node, Search(is_optimal, is_optimal and tried_all, self.bound)


def solve(
    engine: Engine,
    position: Position,
    to_beat: int = NEVER,
    finisher: Callable[[], Engine] | None = None,
) -> Solution | None:
    """The subtree with the smallest total after the fixed guesses, or the best found in the time.

    Gives None if a bound shows that it is not below `to_beat`. Raises NoTreeError if there is no
    subtree, and Stopped if time is up before one is found. `finisher` makes an engine whose rough
    subtrees stand in where the narrow searches find none.
    """
    plan = _Plan(engine, position)
    if engine.crew.is_timed:
        plan.run(plan.start_quickly, plan.parts, timed=False)
    with suppress(Stopped):
        for bound_of in engine.bounds:  # cheap refutations on every part before any long search
            plan.run(partial(plan.raise_bound, bound_of), plan.parts)
        if plan.bound >= to_beat:
            return None
        for width in engine.widths:
            parts = [part for part in plan.parts if part.may_improve or not width]
            plan.run(partial(plan.improve, width), sorted(parts, key=lambda p: p.total < NEVER))
            if finisher and width == NARROW and plan.total == NEVER:
                missing = [part for part in plan.parts if part.total == NEVER]
                plan.run(partial(plan.finish_roughly, finisher()), missing)
        if engine.lowers_worst_case:
            plan.flatten()
    if plan.total == NEVER:
        raise Stopped
    plan.build()
    return Solution(plan.node(position), plan.total, plan.bound)


def standing(total: int, bound: int) -> str:
    """`best total 7,902, lower bound 7,850`."""
    return f"{f'best total {total:,}' if total < NEVER else 'no tree yet'}, lower bound {bound:,}"


@dataclass
class _Part:
    """A position after the fixed guesses. The parts are independent, so threads take one each."""

    position: Position
    bound: int = 0
    total: int = NEVER
    """The total of the best subtree found ..."""
    width: int = UNLIMITED
    """... and the width that it was found with."""
    node: Node | None = None
    loss: Losses = NO_LOSS
    """What `node` loses."""
    is_settled: bool = False
    is_tough: bool = False
    """Whether a search of it has used up its effort."""
    is_in_hand: bool = False
    """Whether a thread is working on it."""

    @property
    def may_improve(self) -> bool:
        return self.bound < self.total or self.loss != NO_LOSS


class _Plan:
    """A tree in the making: its parts, largest first."""

    def __init__(self, engine: Engine, position: Position) -> None:
        self.engine, self.crew, self.top = engine, engine.crew, position
        self.spent, ends = engine.game.past_fixed(position)
        engine.divide(ends)
        self.parts = [_Part(end) for end in sorted(ends, key=lambda end: -len(end.words))]

    @property
    def total(self) -> int:
        return min(self.spent + sum(part.total for part in self.parts), NEVER)

    @property
    def bound(self) -> int:
        return self.spent + sum(part.bound for part in self.parts)

    def run(
        self, step: Callable[[_Part], Result], parts: Iterable[_Part], timed: bool = True
    ) -> list[Result]:
        def in_hand(part: _Part) -> Result:
            part.is_in_hand = True
            try:
                return step(part)
            finally:
                part.is_in_hand = False

        return self.crew.run(in_hand, parts, self._status, timed=timed)

    def raise_bound(self, bound_of: Callable[[Position], int], part: _Part) -> None:
        try:
            part.bound = max(part.bound, bound_of(part.position))
        except Exhausted:
            part.is_tough = True
        if part.bound == NEVER:
            raise self.engine.failure(part.position)

    def start_quickly(self, part: _Part) -> None:
        units = self.engine.game.units[part.position.candidates]
        part.bound = max(part.bound, int(2 * units.sum() - units.max(initial=0)))  # `group_floor`
        self._offer(part, self.engine.quick(part.position))

    def finish_roughly(self, engine: Engine, part: _Part) -> None:
        self._offer(part, engine.rough(part.position))

    def improve(self, width: int, part: _Part) -> None:
        try:
            if not part.is_tough:
                self._search(width, part)
        except Exhausted:
            part.is_tough = True
        part.is_settled = width == self.engine.widths[-1]
        if part.is_settled and part.is_tough:
            self.finish_roughly(self.engine, part)
        if part.is_settled and part.bound < NEVER and (part.is_tough or part.total == NEVER):
            self.start_quickly(part)
        if part.is_settled and part.total == NEVER:
            raise self.engine.failure(part.position)

    def _search(self, width: int, part: _Part) -> None:
        """Where time or effort may run out, a better subtree is built at once."""
        cutoff = min(part.total + 1, NEVER) if part.loss == NO_LOSS else NEVER
        total = self.engine.total(part.position, cutoff, width=width)
        if total < cutoff and (self.crew.is_timed or not self.engine.adds_up_effort):
            self._offer(part, self.engine.subtree(part.position, width), total)
        elif total < cutoff:
            part.total, part.width = total, width
        if width == UNLIMITED:
            part.bound = total

    def _offer(self, part: _Part, node: Node | None, total: int | None = None) -> None:
        if node is None:
            return
        total = self.engine.game.total(part.position, node) if total is None else total
        loss = self.engine.game.lost_by(part.position, node)
        if part.node is None or (loss, total) <= (part.loss, part.total):
            part.node, part.loss, part.total = node, loss, total
        self.crew.has_tree |= self.total < NEVER

    def build(self) -> None:
        def build(part: _Part) -> None:
            part.node = self.engine.subtree(part.position, part.width)

        self.run(build, [part for part in self.parts if part.node is None], timed=False)

    def flatten(self) -> None:
        """Lower the worst case for as long as all of the deepest parts can keep their totals."""

        def depth(part: _Part) -> int:
            return len(part.position.rows) + (part.node.depth() if part.node else 0)

        def lowered(part: _Part) -> Node | None:
            position = replace(part.position, left=depth(part) - len(part.position.rows) - 1)
            keeps_total = self.engine.total(position, part.total + 1) == part.total
            return self.engine.subtree(position) if keeps_total else None

        self.build()
        while self.parts:
            worst = max(map(depth, self.parts))
            for part in [part for part in reversed(self.parts) if depth(part) == worst]:
                [node] = self.run(lowered, [part])  # small parts fail soonest
                if node is None:
                    return
                part.node = node

    def node(self, top: Position) -> Node:
        """The fixed guesses, with the parts' subtrees below them."""
        game, built = self.engine.game, {part.position.rows: part.node for part in self.parts}

        def node_at(position: Position) -> Node:
            if node := built.get(position.rows):
                return node
            branches = game.branches(position, position.fixed[0]).items()
            return Node(game.guesses[position.fixed[0]], {c: node_at(at) for c, at in branches})

        return node_at(top)

    def _status(self) -> Progress:
        """The work in hand. It has no size, since one part may take longer than all the rest."""
        facts = []
        if busy := [part for part in self.parts if part.is_in_hand]:
            more = f" and {len(busy) - 1} more" * (len(busy) > 1)
            facts.append(f"working on {self._name(busy[0].position)}{more}")
        if done := sum(part.is_settled for part in self.parts):
            facts.append(f"{done:,} of {len(self.parts):,} branches done")
        if self.total < NEVER and self.engine.game.weight(self.top.candidates):
            best, bound = (
                self.engine.game.figures(self.top, n)[1] for n in (self.total, self.bound)
            )
            facts.append(f"best average {best:.3f}, lower bound {bound:.3f}")
        return Progress("Searching", detail="; ".join(facts))

    def _name(self, position: Position) -> str:
        """`the all-grey branch (1,200 words)`, or `the branch BYBBB (300 words)`."""
        codes = [row.code for row in position.rows[len(self.top.rows) :]]
        size = f"{len(position.words):,} word{'s' * (len(position.words) != 1)}"
        if not codes:
            return size
        is_grey = set("".join(codes)) == {"B"}
        return f"the {'all-grey branch' if is_grey else 'branch ' + ' '.join(codes)} ({size})"
