"""Ranking the answers by their games in many trees: the library's side of `difficulty`."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import get_args

from guesstree.files import StrPath
from guesstree.formats import stored, stored_opener
from guesstree.library.options import check_choice
from guesstree.library.publishing import load_verified, verified
from guesstree.library.ranking.basis import game_basis
from guesstree.model.errors import InputError
from guesstree.model.mode import HARD, NORMAL
from guesstree.model.progress import Note, ignore
from guesstree.model.results.difficulty import Difficulty, Group
from guesstree.model.results.ranking import Basis
from guesstree.model.tree import Tree
from guesstree.model.usage import Tier, main_answers, tier_of

GROUPS: dict[Tier, Group] = {"used": "used", "unused": "unused", "unused extra": "extra"}


def difficulty(
    trees: Iterable[Tree | StrPath] | Tree | StrPath = (),
    *,
    top: int | None = None,
    only: Group | None = None,
    hard: bool = False,
    encoding: str | None = None,
    note: Note = ignore,
) -> list[Difficulty]:
    """The answers, hardest first. With no trees, it takes all the stored ones of one mode.

    Raises InputError for bad input, and InvalidTreeError if a tree fails verification.
    """
    if top is not None and top < 1:
        raise InputError(f"--top must be 1 or more, not {top}.")
    if only is not None:
        check_choice("--only", only, Group)
    given = [trees] if isinstance(trees, Tree | str | os.PathLike) else list(trees)
    played = _trees(given, hard, encoding, note)
    basis = _basis(played, only)
    groups = _groups(played[0]) if basis.weights == "history" else {}
    if only and only not in groups.values():
        raise InputError(
            f"No answer is in the group {only}. The groups come from a history of the real game, "
            "which the trees must share."
        )
    lost = Counter(word for tree in played for word in tree.lost)
    avoided = frozenset().union(*(tree.avoided for tree in played))
    games = [tree.statistics.lengths for tree in played]

    def row(word: str) -> Difficulty:
        lengths = [game[word] for game in games]
        size, worst = len(lengths), max(lengths)
        histogram = tuple(map(lengths.count, range(1, worst + 1)))
        figures = sum(lengths) / size, worst, lost[word], size, histogram
        return Difficulty(word, *figures, groups.get(word), word in avoided, basis=basis)

    rows = sorted(map(row, played[0].answers), key=lambda row: (-row.average, -row.worst, row.word))
    averages = _group_averages(rows)
    wanted = [row for row in rows if only in (None, row.group)]
    return [replace(row, group_averages=averages) for row in wanted[:top]]


def _group_averages(rows: Sequence[Difficulty]) -> dict[Group, float]:
    groups = {name: [row.average for row in rows if row.group == name] for name in get_args(Group)}
    return {name: fmean(averages) for name, averages in groups.items() if averages}


def _trees(
    given: Sequence[Tree | StrPath], hard: bool, encoding: str | None, note: Note
) -> list[Tree]:
    """Trees for one list of answers, all but the stored ones verified."""
    mode = HARD if hard else NORMAL

    def loaded(source: Tree | StrPath, name: str) -> Tree:
        if isinstance(source, Tree):
            return verified(source, name)
        if opener := stored_opener(source, hard):
            return stored.tree(opener, mode)
        return load_verified(source, encoding, note, hard)

    def name_of(number: int, source: Tree | StrPath) -> str:
        if isinstance(source, Tree):
            return f"Tree {number}"
        try:
            return stored_opener(source, hard) or str(source)
        except InputError as error:
            hint = "To see how hard an answer is, find its row in `guesstree difficulty --csv`."
            raise InputError(f"{error} {hint}") from error

    sources = {name_of(number, source): source for number, source in enumerate(given, 1)}
    trees = {name: loaded(source, name) for name, source in sources.items()}
    for name, tree in trees.items():
        if tree.answers != trees[first := next(iter(trees))].answers:
            raise InputError(
                f"The trees must have the same answers, but {first} and {name} differ."
            )
    return [*trees.values()] or [stored.tree(opener, mode) for opener in stored.openers()]


def _basis(trees: Sequence[Tree], only: Group | None) -> Basis:
    """What the trees share."""
    first = max(trees, key=lambda tree: tree.rules.max_guesses)
    terms = [f"only {only} answers"] * bool(only)
    terms += ["some trees have a lower limit"] * any(
        tree.rules.max_guesses < first.rules.max_guesses for tree in trees
    )
    basis = game_basis(first, None, *terms)
    if any(tree.mode != first.mode for tree in trees):
        basis = replace(basis, mode="mixed")
    if any(tree.weights != first.weights for tree in trees):
        basis = replace(basis, weights="mixed", history_day=None)
    return basis


def _groups(tree: Tree) -> dict[str, Group]:
    """Empty for a file of an earlier release, which has the weights but not the used words."""
    used, main = set(tree.used), main_answers(tree.answers)
    awkward = tree.policy.awkward if tree.objective.minds_losses else ()

    def group(word: str) -> Group:
        return "awkward" if word in awkward else GROUPS[tier_of(word, used, main)]

    return {word: group(word) for word in (tree.answers if used else ())}
