"""Building and saving trees: the library's side of `guesstree build`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Unpack

from guesstree.files import StrPath
from guesstree.files.writing import write_files
from guesstree.formats import native
from guesstree.library.keywords import BuildOptions
from guesstree.library.options import budget_of, completed, opening_with, spec_of
from guesstree.library.publishing import verified
from guesstree.model.errors import InvalidTreeError
from guesstree.model.progress import Progress
from guesstree.model.spec import Spec
from guesstree.model.tree import Tree
from guesstree.verifier.checks import check_tree


def build(opener: str | Iterable[str] | None = None, **keywords: Unpack[BuildOptions]) -> Tree:
    """A verified tree. The keywords are the options of `guesstree build`.

    `opener` is one word, or up to four to be played in order. Raises InputError for bad input, and
    NoTreeError if no tree fits the limit.
    """
    return build_with(opener, keywords, lambda _spec: None)


def build_with(
    opener: str | Iterable[str] | None, keywords: BuildOptions, ready: Callable[[Spec], None]
) -> Tree:
    """As `build`. `ready` sees the question before the search starts, and may refuse it."""
    from guesstree.solver.trees import make_tree

    options = completed(keywords, BuildOptions)
    budget, spec = budget_of(options), spec_of(options, is_daily=options["daily"])
    ready(spec := opening_with(spec, opener))
    tree = make_tree(spec, budget)
    budget.watcher(Progress("Verifying"))
    report = check_tree(tree)
    if problems := report.problems:
        faults = " ".join(str(problem.masking(tree.avoided)) for problem in problems[:3])
        raise InvalidTreeError(f"The tree failed verification. {faults}")
    # The verifier has just played every word, so the tree need not do it again.
    vars(tree).update(statistics=report.statistics, other_statistics=report.other_statistics)
    return tree


def save(tree: Tree, folder: StrPath, *, force: bool = False) -> list[Path]:
    """Write `tree.json` and `index.html` into the folder, atomically, and return their paths.

    Raises InvalidTreeError if the tree fails verification. Without `force`, raises InputError if
    either name is taken by a file that guesstree did not write.
    """
    return save_verified(verified(tree), folder, force=force)


def saved_paths(folder: StrPath) -> list[Path]:
    """The files that `save` writes."""
    return [Path(folder, "tree.json"), Path(folder, "index.html")]


def save_verified(tree: Tree, folder: StrPath, *, force: bool = False) -> list[Path]:
    """As `save`, for a tree that comes straight from `build`."""
    from guesstree.render.page.page import render_page

    tree_file, page = saved_paths(folder)
    write_files({tree_file: native.write(tree), page: render_page(tree)}, force=force)
    return [tree_file, page]
