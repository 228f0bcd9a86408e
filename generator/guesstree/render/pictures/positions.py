"""A tree with the figures of each position, for graphs and drawings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from guesstree.model.errors import InputError
from guesstree.model.rules import is_win, split, tile_order
from guesstree.model.tree import Node, Statistics, Tree
from guesstree.model.words import masked


@dataclass(frozen=True)
class Branch:
    """The guess that follows some codes, and how the words that fit them fare."""

    codes: tuple[str, ...]
    guess: str
    candidates: int
    others: int
    average: float
    """Further guesses, this one included: over the candidates, or with none over the others."""
    worst: int
    may_win: bool
    """Whether the guess is one of the candidates."""
    next: Sequence["Branch"]
    """In the order of their codes."""

    @property
    def code(self) -> str:
        """The last one, which the opener lacks."""
        return self.codes[-1] if self.codes else ""

    def walk(self) -> Iterator["Branch"]:
        """This position and all below it, parents first."""
        yield self
        for child in self.next:
            yield from child.walk()


def positions(tree: Tree, *, depth: int | None, rescue: bool) -> Branch:
    """The opener's position, with `depth` guesses under it, or with None all of them.

    Without `rescue`, it has only the branches that answers take.
    """
    check_count("depth", depth)
    lengths = {**tree.statistics.lengths, **tree.other_statistics.lengths}

    def at(
        node: Node, codes: tuple[str, ...], answers: Sequence[str], others: Sequence[str]
    ) -> Branch:
        below = []
        if node.next and len(codes) != depth:
            groups, rest = split(node.guess, answers), split(node.guess, others)
            below = [
                at(node.next[code], (*codes, code), groups.get(code, ()), rest.get(code, ()))
                for code in sorted(node.next, key=tile_order)
                if not is_win(code) and (rescue or code in groups)
            ]
        further = _further(lengths, answers or others, len(codes))
        figures = further.weighted_average(tree.weights), further.worst
        sizes = len(answers), len(others)
        return Branch(codes, node.guess, *sizes, *figures, node.guess in answers, below)

    return at(tree.root, (), tree.answers, tree.others)


def _further(lengths: Mapping[str, int], words: Sequence[str], played: int) -> Statistics:
    return Statistics({word: lengths[word] - played for word in words if word in lengths})


def check_count(name: str, number: int | None) -> None:
    """Refuse an option that must count at least one."""
    if number is not None and number < 1:
        raise InputError(f"--{name} must be 1 or more, not {number}.")


def shown(tree: Tree, position: Branch) -> str:
    """The guess as a picture gives it: masked if it is avoided, unless it is the opener."""
    return masked(position.guess, tree.avoided if position.codes else ())
