"""The `--daily` trees of some openers: the stored ones where they fit, and else new ones."""

from collections.abc import Sequence

from guesstree.files.writing import check_writable
from guesstree.formats import stored
from guesstree.library.building import build
from guesstree.library.keywords import BuildOptions
from guesstree.library.ranking.journal import FOLDER
from guesstree.model.errors import InputError
from guesstree.model.progress import Progress
from guesstree.model.settings import Search, Settings
from guesstree.model.spec import Spec
from guesstree.model.tree import Node, Tree
from guesstree.model.words import name_some
from guesstree.solver.budget import Budget


def check_protect(options: BuildOptions) -> None:
    if options["protect"] is not None and not options["daily"]:
        raise InputError("--protect goes only with --daily.")


def daily_trees(
    openers: Sequence[str], spec: Spec, options: BuildOptions, budget: Budget, keeps: bool
) -> list[Tree]:
    """A tree for each opener. If it `keeps` the new ones, other processes build them."""
    like = spec.tree(Node(spec.answers[0]), Search())
    trees = {word: tree for word in openers if (tree := _stored(word, like, options))}
    if missing := [word for word in openers if word not in trees]:
        words = name_some(missing, hidden=spec.policy.avoided)
        budget.note(f"Building for {words}: no stored tree has this game and opener.")
        trees |= (_kept if keeps else _built)(missing, like, budget)
    return [trees[word] for word in openers]


def _stored(opener: str, like: Tree, options: BuildOptions) -> Tree | None:
    """The opener's stored tree, if it was built for this very game.

    The default tree protects more words than `--daily` does. It serves unless --protect is given.
    """
    if (opener, like.mode) not in stored.entries():
        return None
    tree = stored.tree(opener, like.mode)
    protects_alike = options["protect"] is None or tree.objective.protect == like.objective.protect
    is_same_game = _game(tree) == _game(like) and tree.weights == like.weights
    return tree if is_same_game and protects_alike else None


def _game(tree: Tree) -> BuildOptions:
    """The keywords that build such a tree, but for its weights and protected words."""
    settings = tree.settings or Settings()
    return {
        "daily": True,
        "answers": tree.answers,
        "guesses": tree.guesses,
        "pool": settings.pool or "answers",
        "avoid": settings.avoid or "none",
        "hard": tree.rules.hard,
        "ultra_hard": tree.rules.ultra_hard,
        "max_guesses": tree.rules.max_guesses,
        "fold": tree.rules.fold,
    }


def _built(openers: list[str], like: Tree, budget: Budget) -> dict[str, Tree]:
    options: BuildOptions = {**_game(like), "weights": like.weights, "past": "none"}
    options["protect"] = like.objective.protect or "answers"
    options["jobs"], options["memory"] = budget.jobs, budget.memory
    trees: dict[str, Tree] = {}
    for word in openers:
        budget.watcher(Progress("Building trees", len(trees), len(openers)))
        trees[word] = build(word, **options)
    return trees


def _kept(openers: list[str], like: Tree, budget: Budget) -> dict[str, Tree]:
    from guesstree.library.sites.batch import SAVED, Order, build_all

    check_writable(FOLDER)
    budget.note(f"New trees are kept in {FOLDER / SAVED}. If the run is stopped, run it again.")
    orders = [Order(word, like.mode, like.objective.protect or "answers") for word in openers]
    options: BuildOptions = {**_game(like), "memory": budget.memory}
    entries = build_all(orders, like.weights, FOLDER, budget, options)
    return {order.opener: stored.tree_of(entries[order], like) for order in orders}
