"""The tree that a game follows: the one that was given, or the stored one for its first word."""

from collections.abc import Sequence
from dataclasses import replace

from guesstree import formats
from guesstree.files import StrPath
from guesstree.formats import stored
from guesstree.library.advice import advise
from guesstree.library.keywords import PlayOptions
from guesstree.model.mode import asked_for
from guesstree.model.results.advice import Advice
from guesstree.model.settings import Settings
from guesstree.model.tree import Node, Tree
from guesstree.model.words import normalise

Rows = Sequence[tuple[str, str]]


class Guide:
    """Advice for `next` and `play`. Raises InputError for a tree or history that cannot be read."""

    def __init__(self, path: StrPath | None, options: PlayOptions) -> None:
        self._options, self._mode = options, asked_for(options["hard"], options["ultra_hard"])
        hard = options["hard"] or options["ultra_hard"]
        own = formats.load(path, encoding=options["encoding"], hard=hard)
        self.start = _reweighed(own, options)
        """The tree before the first row."""
        self._picks = path is None and self.start is own
        self._trees = {own.opener: self.start}

    def tree(self, rows: Rows) -> Tree:
        """The tree for a game with these rows."""
        word = normalise(rows[0][0]) if rows else ""
        if self._picks and word not in self._trees and word in stored.openers():
            self._trees[word] = stored.tree(word, self._mode)
        return self._trees.get(word, self.start)

    def advise(self, rows: Rows) -> Advice:
        return self._advice(self.tree(rows), rows)

    def opening(self, word: str) -> tuple[Tree, Advice]:
        """The tree for a game that opens with this word, and its advice before the first row."""
        tree = self.tree([(word, "")])
        return tree, self._advice(tree, [])

    def _advice(self, tree: Tree, rows: Rows) -> Advice:
        hard, ultra_hard = self._options["hard"], self._options["ultra_hard"]
        return advise(tree, rows, hard=hard, ultra_hard=ultra_hard, note=self._options["note"])


def _reweighed(tree: Tree, options: PlayOptions) -> Tree:
    """The tree's game with the weights of `--past`. Other weights need other guesses."""
    if options["past"] is None and options["on"] is None and options["column"] is None:
        return tree
    from guesstree.library.options import completed
    from guesstree.library.weighing import weighed
    from guesstree.model.spec import Spec

    own = tree.settings or Settings(avoid=tree.policy.avoid)
    plain = replace(own, on=None, past=None, history_day=None)
    spec = Spec(tree.answers, tree.guesses, tree.rules, plain)
    spec = weighed(spec, completed(options, PlayOptions), own.past == "used")
    if spec.weights == tree.weights:
        return tree
    rules = replace(tree.rules, hard=tree.mode.has_hints)
    return replace(
        tree, root=Node(tree.opener), rules=rules, settings=spec.settings, weights=spec.weights
    )
