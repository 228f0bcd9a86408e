"""What a tree file says, with its contradictions kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from guesstree.formats.problems import Problem, Rows
from guesstree.rules import Rules
from guesstree.tree import Node, Search, Settings, Tree
from guesstree.words import Words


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
    lines: Mapping[Rows, int] = field(default_factory=dict)
    """The first line that gives each position its guess."""
    problems: Sequence[Problem] = ()

    @classmethod
    def of(cls, tree: Tree) -> "Reading":
        """What a tree in memory says of itself."""
        return cls(tree.root, tree.answers, tree.guesses, tree.rules, tree.settings, tree.search)
