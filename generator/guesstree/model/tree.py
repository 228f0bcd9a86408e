"""The guess tree: its nodes, following a game through it, and its statistics."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING

from guesstree.model.alphabet import Alphabet
from guesstree.model.mode import HARD, Mode
from guesstree.model.objective import Objective
from guesstree.model.policy import Policy, usual_avoid
from guesstree.model.rules import Row, Rules, fitting, is_win, score, split
from guesstree.model.settings import Search, Settings
from guesstree.model.words import Words, bundled, listed

if TYPE_CHECKING:
    import networkx as nx


@dataclass(slots=True)
class Node:
    """A guess, and the node that follows each code. The all-green code has no entry."""

    guess: str
    next: MutableMapping[str, Node] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Node {self.guess!r}, branches: {len(self.next)}>"

    def walk(self, rows: tuple[Row, ...] = ()) -> Iterator[tuple[tuple[Row, ...], Node]]:
        """This node and all below it, parents first, each with the rows that lead to it."""
        yield rows, self
        for code, child in self.next.items():
            yield from child.walk((*rows, Row(self.guess, code)))

    def depth(self) -> int:
        """The number of guesses on the longest path from here, this one included."""
        return 1 + max(map(Node.depth, self.next.values())) if self.next else 1

    def keeps(self, mode: Mode, rows: tuple[Row, ...] = ()) -> bool:
        """Whether the mode allows this guess and all below it, after these rows."""
        return all(mode.allows(node.guess, before) for before, node in self.walk(rows))

    def statistics(self, words: Iterable[str]) -> Statistics:
        """How the words fare when play starts at this node."""
        lengths: dict[str, int] = {}
        missing: list[str] = []
        pending = [(self, words, 1)]
        while pending:
            node, reaching, depth = pending.pop()
            if reaching == [node.guess]:  # most nodes
                lengths[node.guess] = depth
                continue
            for code, group in split(node.guess, reaching).items():
                if is_win(code):
                    lengths[node.guess] = depth
                elif code in node.next:
                    pending.append((node.next[code], group, depth + 1))
                else:
                    missing += group
        return Statistics(lengths, tuple(sorted(missing)))


@dataclass(frozen=True)
class Statistics:
    """The number of guesses for each solved word, and the words that are never solved."""

    lengths: Mapping[str, int] = field(repr=False)
    missing: Words = field(default=(), repr=False)

    @property
    def solved(self) -> int:
        return len(self.lengths)

    @property
    def total(self) -> int:
        return sum(self.lengths.values())

    @property
    def average(self) -> float:
        return self.total / self.solved if self.lengths else 0.0

    def weighted_average(self, weights: Mapping[str, float] | None) -> float:
        """The average with each word counted by its weight; the plain one if none has any."""
        if not weights or not (mass := fsum(weights.get(word, 0) for word in self.lengths)):
            return self.average
        return fsum(weights.get(word, 0) / mass * length for word, length in self.lengths.items())

    @property
    def worst(self) -> int:
        return max(self.lengths.values(), default=0)

    @property
    def histogram(self) -> list[int]:
        """How many words are solved in 1, 2, 3 ... guesses."""
        counts = Counter(self.lengths.values())
        return [counts[length] for length in range(1, self.worst + 1)]

    def over(self, limit: int) -> Words:
        """The solved words that take more than `limit` guesses."""
        return tuple(sorted(word for word, length in self.lengths.items() if length > limit))

    def lost(self, limit: int) -> Words:
        """The words that are solved too late or never."""
        return tuple(sorted((*self.over(limit), *self.missing)))


def share_of(some: Words, words: Words, weights: Mapping[str, float] | None) -> float:
    """The share that some of the words have of their weight, or else of their number."""
    if not weights:
        return len(some) / len(words)
    return fsum(weights.get(w, 0) for w in some) / fsum(weights.get(w, 0) for w in words)


@dataclass(frozen=True)
class Tree:
    """A whole strategy with the game that it is for. A foreign file has no `settings`."""

    root: Node = field(repr=False)
    answers: Words = field(repr=False)
    guesses: Words = field(repr=False)
    rules: Rules = field(default_factory=Rules)
    settings: Settings | None = None
    search: Search = field(default_factory=Search)
    weights: Mapping[str, float] | None = field(default=None, repr=False)
    """How likely each answer is, on any scale. None if all are alike."""
    knows_guesses: bool = True
    """False if the file did not say what the game accepts: `guesses` has the words played."""
    checked: str = field(default="", repr=False, compare=False)
    """What a certificate was found to prove of it, in words. No file holds this."""

    def __repr__(self) -> str:
        return f"<Tree {self.opener!r}, answers: {len(self.answers)}, {self.rules}>"

    @property
    def opener(self) -> str:
        return self.root.guess

    @property
    def length(self) -> int:
        """The number of letters in a word."""
        return len(self.root.guess)

    @cached_property
    def alphabet(self) -> Alphabet:
        return Alphabet.of(self.rules.fold, "".join(self.guesses))

    def word(self, typed: str) -> str:
        """A typed word as the game scores it, and as its list spells it."""
        return self.alphabet.among(self.guesses, typed)

    @cached_property
    def others(self) -> Words:
        """The accepted words that are not answers, if they are known."""
        answers = set(self.answers)
        return tuple(word for word in self.guesses if word not in answers and self.knows_guesses)

    @property
    def lists_all_words(self) -> bool:
        """A tree that lists only its own answers says nothing of what else the game accepts."""
        return bool(self.others) or self.guesses == bundled("accepted")

    @cached_property
    def mode(self) -> Mode:
        """As the rules say. Other people's files hold none, so there it is as the tree plays."""
        is_unsaid = self.settings is None and not self.rules.mode.has_hints
        return HARD if is_unsaid and self.root.keeps(HARD) else self.rules.mode

    @cached_property
    def objective(self) -> Objective:
        return Objective.of(self.settings or Settings(), self.rules.mode, self.weights)

    @cached_property
    def policy(self) -> Policy:
        return Policy.of(self.settings or Settings(avoid=usual_avoid(self.guesses)))

    @property
    def avoided(self) -> frozenset[str]:
        """The words that lists mask and that computed advice keeps clear of."""
        return self.policy.avoided

    @property
    def opening(self) -> tuple[str, ...]:
        """The words that every game starts with."""
        return (self.settings or Settings()).opening or (self.opener,)

    @cached_property
    def statistics(self) -> Statistics:
        """How the answers fare."""
        return self.root.statistics(self.answers)

    @cached_property
    def other_statistics(self) -> Statistics:
        """How the accepted words that are not answers fare."""
        return self.root.statistics(self.others)

    @property
    def weighted_average(self) -> float:
        """The average over the answers that are solved, each counted by its weight."""
        return self.statistics.weighted_average(self.weights)

    @property
    def weights_day(self) -> str | None:
        """The day that the weights are for, if they come from past answers."""
        return self.settings.on if self.settings and self.weights else None

    @property
    def history_day(self) -> str | None:
        """The last day that the past answers behind the weights reach, if it is known."""
        return self.settings.history_day if self.settings and self.weights else None

    @cached_property
    def used(self) -> Words:
        """The answers that the game had used by then."""
        past = set(listed((self.settings and self.settings.past) or ()))
        return tuple(word for word in self.answers if word in past)

    @cached_property
    def avoided_guesses(self) -> Words:
        """The avoided words that the tree plays while a word that is not avoided still fits."""
        places = [(rows, node) for rows, node in self.root.walk() if node.guess in self.avoided]
        if not places:
            return ()
        allowed = [word for word in self.guesses if word not in self.avoided]
        groups = split(self.opener, allowed)
        played = {
            node.guess
            for rows, node in places
            if (fitting(groups.get(rows[0].code, ()), rows[1:]) if rows else allowed)
        }
        return tuple(sorted(played))

    @cached_property
    def lost(self) -> Words:
        """The answers that are solved too late or never."""
        return self.statistics.lost(self.rules.max_guesses)

    @cached_property
    def others_lost(self) -> Words:
        return self.other_statistics.lost(self.rules.max_guesses)

    @cached_property
    def protected(self) -> Words:
        """The accepted words besides the answers that the tree was built to win."""
        return self.objective.protected(self.others)

    @property
    def protected_lost(self) -> Words:
        return self.objective.protected(self.others_lost)

    @property
    def lost_share(self) -> float:
        """The share of games that are lost, if the answers come as often as their weights say."""
        return share_of(self.lost, self.answers, self.weights)

    @property
    def loses_fewest(self) -> bool:
        """Whether the losses meet the bounds that the search proved."""
        search = self.search
        if search.others_lost_bound not in (None, len(self.protected_lost)):
            return False
        if search.lost_share_bound is not None:
            return self.lost_share <= search.lost_share_bound
        return len(self.lost) == search.lost_bound

    @cached_property
    def unfamiliar_games(self) -> int:
        """How many answers' games play a word that the policy would not, the opening apart."""
        known = self.policy.preferred(self.answers, self.guesses).union(self.opening)

        def count(node: Node, words: list[str]) -> int:
            if node.guess not in known and node.guess not in words:
                return len(words)
            groups = split(node.guess, words).items()
            return sum(count(node.next[code], group) for code, group in groups if code in node.next)

        return 0 if known.issuperset(self.guesses) else count(self.root, list(self.answers))

    def follow(self, rows: Iterable[tuple[str, str]]) -> Node | None:
        """The node that these (guess, code) rows lead to, or None if they leave the tree."""
        node = self.root
        for typed, code in rows:
            guess = typed if self.alphabet.is_plain else self.alphabet.word(typed)
            if guess != node.guess or code not in node.next:
                return None
            node = node.next[code]
        return node

    def game(self, word: str) -> list[Row]:
        """The rows played when `word` is the answer. The last is a win if the tree finds it."""
        word = word if self.alphabet.is_plain else self.alphabet.word(word)
        rows: list[Row] = []
        node: Node | None = self.root
        while node is not None:
            rows.append(Row(node.guess, score(node.guess, word)))
            node = node.next.get(rows[-1].code)
        return rows

    def to_networkx(self, depth: int | None = None, *, rescue: bool = True) -> nx.DiGraph[str]:
        """The positions as a graph, with their guesses, codes, counts and averages.

        It goes `depth` guesses past the opener, or to the end. Without `rescue`, it has only the
        branches that answers take. The opener's node is `root`, and the others are named by
        their codes, as in `BBYBB.GBBYB`.
        """
        from guesstree.render.pictures.graph import to_networkx

        return to_networkx(self, depth=depth, rescue=rescue)

    def to_svg(self, depth: int | None = None, *, top: int | None = None) -> str:
        """A picture of the answers' games, to `depth` guesses past the opener or as far as suits.

        With `top`, only so many of each guess's branches are drawn, the largest.
        """
        from guesstree.render.pictures.drawing import draw

        return draw(self, depth=depth, top=top)

    def _repr_svg_(self) -> str:
        """How a notebook shows the tree. A game of long words can have thousands of codes."""
        return self.to_svg(top=150)
