"""The question that the solver answers, as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import NoTreeError
from guesstree.model.mode import Mode
from guesstree.model.objective import Objective
from guesstree.model.policy import Policy
from guesstree.model.rules import Row, Rules
from guesstree.model.settings import Search, Settings
from guesstree.model.tree import Node, Tree
from guesstree.model.words import Words


@dataclass(frozen=True)
class Spec:
    """A game, how far it has been played, and how its guesses are to be chosen."""

    answers: Words = field(repr=False)
    guesses: Words = field(repr=False)
    rules: Rules = field(default_factory=Rules)
    settings: Settings = field(default_factory=Settings)
    fixed: tuple[str, ...] = ()
    """The next guesses, played in order whatever the colours; where the mode allows."""
    rows: tuple[Row, ...] = ()
    """The rows already played."""
    weights: Mapping[str, float] | None = field(default=None, repr=False)
    own_policy: Policy | None = None
    """A policy in place of the one that the settings give."""

    @property
    def mode(self) -> Mode:
        return self.rules.mode

    @cached_property
    def objective(self) -> Objective:
        return Objective.of(self.settings, self.mode, self.weights)

    @cached_property
    def policy(self) -> Policy:
        return self.own_policy or Policy.of(self.settings)

    @property
    def alphabet(self) -> Alphabet:
        return Alphabet.of(self.rules.fold, "".join(self.guesses))

    def tree(self, root: Node, search: Search) -> Tree:
        """The tree that answers the question with these guesses."""
        opening = self.fixed if len(self.fixed) > 1 else ()
        settings = replace(self.settings, opening=opening, protect=self.objective.protect)
        return Tree(root, self.answers, self.guesses, self.rules, settings, search, self.weights)


class Refusal(NoTreeError):
    """A search's NoTreeError, with what `certify` needs to prove it."""

    spec: Spec
