"""What a tree file says, with its contradictions kept."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from guesstree.model.objective import Objective
from guesstree.model.results.problems import Problem, Rows
from guesstree.model.rules import Rules
from guesstree.model.settings import Search, Settings
from guesstree.model.tree import Node, Tree
from guesstree.model.words import Words, bundled, display
from guesstree.reading.text import Line


class Ending(NamedTuple):
    """A file's claim that `answer` is found by guessing it after these rows."""

    rows: Rows
    answer: str
    line: int | None = None


@dataclass(frozen=True)
class Reading:
    """The contents of a tree file. Only the native format has guesses, rules and figures."""

    root: Node
    answers: Words
    guesses: Words | None = None
    rules: Rules = field(default_factory=Rules)
    settings: Settings | None = None
    search: Search = field(default_factory=Search)
    figures: Mapping[str, object] = field(default_factory=dict)
    endings: Sequence[Ending] = ()
    lines: Mapping[Rows, int | None] = field(default_factory=dict)
    """The first line that gives each position its guess."""
    problems: Sequence[Problem] = ()
    weights: Mapping[str, float] | None = None
    knows_guesses: bool = True
    """False if `guesses` has only the words that the tree plays."""
    titles: Sequence[Line] = ()
    """The lines above the tree, which were not read."""
    labels: Collection[str] = ()
    """The codes as a file in a notation of its own writes them."""

    @property
    def objective(self) -> Objective:
        return Objective.of(self.settings or Settings(), self.rules.mode, self.weights)

    @classmethod
    def of(cls, tree: Tree) -> "Reading":
        """What a tree in memory says of itself."""
        return cls(
            tree.root,
            tree.answers,
            tree.guesses,
            tree.rules,
            tree.settings,
            tree.search,
            weights=tree.weights,
            knows_guesses=tree.knows_guesses,
        )


def default_guesses(answers: Words) -> Words:
    """The guesses of a file that lists none: `accepted` if it holds the answers, else those."""
    return bundled("accepted") if set(answers) <= set(bundled("accepted")) else answers


def played_words(root: Node) -> set[str]:
    """Every guess in a tree."""
    nodes = [root]
    for node in nodes:
        nodes += node.next.values()
    return {node.guess for node in nodes}


def repeated_answers(endings: Sequence[Ending]) -> Iterator[Problem]:
    """Each ending of an answer that already has one."""
    first: dict[str, Ending] = {}
    for ending in endings:
        if (earlier := first.setdefault(ending.answer, ending)) is not ending:
            place = f"on line {earlier.line}" if earlier.line else "in another branch"
            message = f"{display(ending.answer)} is also solved {place}."
            yield Problem("repeated answer", message, (ending.answer,), ending.rows, ending.line)
