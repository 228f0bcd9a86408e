"""Playing every word through a tree."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from guesstree.model.limits import MAX_DEPTH
from guesstree.model.results.problems import Rows
from guesstree.model.rules import Row
from guesstree.model.tree import Node, Statistics
from guesstree.verifier.referee import true_code


@dataclass(frozen=True)
class Replay:
    """Where each word's game ends, and which parts of the tree the games use."""

    wins: dict[str, Rows] = field(default_factory=dict)
    """The position in which each solved word is guessed."""
    dead_ends: dict[Rows, list[str]] = field(default_factory=dict)
    """The words that arrive at each position for which the tree has no guess to play."""
    played: dict[Rows, Node] = field(default_factory=dict)
    """The positions that some word reaches."""

    def statistics(self, words: Iterable[str]) -> Statistics:
        """How some of the words fared."""
        listed = list(words)
        return Statistics(
            {word: len(self.wins[word]) + 1 for word in listed if word in self.wins},
            tuple(word for word in listed if word not in self.wins),
        )


def replay(root: Node, words: list[str]) -> Replay:
    """The games of all the words, which have the opener's length."""
    result = Replay()
    win = "G" * len(root.guess)

    def play(node: Node | None, rows: Rows, arrivals: list[str]) -> None:
        if node is None or len(node.guess) != len(win) or len(rows) == MAX_DEPTH:
            result.dead_ends[rows] = arrivals
            return
        result.played[rows] = node
        groups: dict[str, list[str]] = {}
        for word in arrivals:
            if word == node.guess:
                result.wins[word] = rows
            else:
                groups.setdefault(true_code(node.guess, word), []).append(word)
        for code, group in groups.items():
            play(node.next.get(code), (*rows, Row(node.guess, code)), group)

    play(root, (), words)
    return result
