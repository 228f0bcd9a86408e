"""A tree in the making: an opener, and what is known about each position that it leads to."""

from dataclasses import dataclass

from guesstree.progress import Progress
from guesstree.solver.exact.engine import Engine
from guesstree.solver.exact.kernels.state import NEVER, UNLIMITED
from guesstree.solver.game import Position
from guesstree.tree import Node


@dataclass
class Part:
    """One code of the opener. The parts are independent, so threads take one each."""

    code: str
    position: Position
    bound: int = 0
    """A total that no subtree is below."""
    total: int = NEVER
    """The total of the best subtree found ..."""
    width: int = UNLIMITED
    """... and the width that it was found with."""
    node: Node | None = None
    is_settled: bool = False


class Plan:
    """The parts of one opener, largest first."""

    def __init__(self, engine: Engine, start: Position, opener: int) -> None:
        self.engine, self.start, self.opener = engine, start, opener
        parts = (Part(*branch) for branch in engine.game.branches(start, opener).items())
        self.parts = sorted(parts, key=lambda part: -len(part.position.words))

    @property
    def total(self) -> int:
        """The total of the best tree found, or NEVER."""
        return min(len(self.start.candidates) + sum(part.total for part in self.parts), NEVER)

    @property
    def bound(self) -> int:
        return len(self.start.candidates) + sum(part.bound for part in self.parts)

    def improve(self, part: Part, width: int) -> None:
        """Search one part. Under a time limit a better subtree is built at once, to be safe."""
        total = self.engine.total(part.position, part.total + 1, width=width)
        if total <= part.total and total < NEVER:
            is_timed = self.engine.crew.is_timed
            part.node = self.engine.subtree(part.position, width) if is_timed else None
            part.total, part.width = total, width
            if self.total < NEVER:
                self.engine.crew.has_tree = True
        if width == UNLIMITED:
            part.bound = total

    def root(self) -> Node:
        """The best tree found. Every part must have a total."""

        def build(part: Part) -> None:
            part.node = self.engine.subtree(part.position, part.width)

        unbuilt = [part for part in self.parts if part.node is None]
        self.engine.crew.run(build, unbuilt, self.status, timed=False)
        branches = {part.code: part.node for part in self.parts if part.node is not None}
        return Node(self.engine.game.guesses[self.opener], dict(sorted(branches.items())))

    def status(self) -> Progress:
        """Progress, counted in the words of the parts that are settled."""
        sizes = [(len(part.position.words), part.is_settled) for part in self.parts]
        done = sum(size for size, is_settled in sizes if is_settled)
        size = sum(size for size, _ in sizes)
        return Progress("Searching", done, size, standing(self.total, self.bound))


def standing(total: int, bound: int) -> str:
    """`best 7,902, bound 7,850`."""
    return f"best {f'{total:,}' if total < NEVER else 'none yet'}, bound {bound:,}"
