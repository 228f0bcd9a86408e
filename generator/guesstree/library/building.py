"""Building and saving trees: the library's side of `guesstree build`."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path

from guesstree.files import StrPath
from guesstree.files.writing import write_files
from guesstree.formats import native
from guesstree.library.options import ask, opening_with, weighed
from guesstree.library.publishing import verified
from guesstree.model.errors import InvalidTreeError
from guesstree.model.progress import Note, Progress, Watcher, ignore, unwatched
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings, StrategyName
from guesstree.model.tree import Tree
from guesstree.reading.history import PastSource
from guesstree.reading.lists import WordSource
from guesstree.reading.weights import WeightSource
from guesstree.solver.budget import Budget
from guesstree.verifier import verify


def build(
    opener: str | Iterable[str] | None = None,
    *,
    answers: WordSource | None = None,
    guesses: WordSource | None = None,
    strategy: StrategyName = "entropy",
    pool: WordSource | None = None,
    avoid: WordSource = "offensive",
    hard: bool = False,
    max_guesses: int = 6,
    rescue: bool = True,
    guarantee: bool = False,
    fewest_losses: bool = False,
    daily: bool = False,
    weights: WeightSource | None = None,
    past: PastSource | None = None,
    on: date | str | None = None,
    effort: int = 1,
    seed: int = 0,
    sample: int | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory: float = Budget.memory,
    encoding: str | None = None,
    column: str | None = None,
    length: int | None = None,
    fold: str | None = None,
    progress: Watcher = unwatched,
    note: Note = ignore,
) -> Tree:
    """A verified tree. The arguments are the options of `guesstree build`.

    `opener` is one word, or up to four to be played in order. `answers` and `pool` default to
    `classic` and `all`; with `daily`, to `daily` and `familiar`.
    Raises InputError for bad input, and NoTreeError if no tree fits the limit.
    """
    from guesstree.solver.trees import make_tree

    settings = Settings(strategy, "all", rescue, guarantee, effort, seed, sample)
    settings = replace(settings, fewest_losses=fewest_losses or daily, daily=daily)
    budget = Budget(jobs, time_limit, memory, progress, note)
    spec = ask(
        ("daily" if daily else "classic") if answers is None else answers,
        guesses,
        Rules(hard, max_guesses, fold or ""),
        settings,
        pool="all" if pool is None and not daily else pool,
        avoid=avoid,
        encoding=encoding,
        column=column,
        length=length,
        note=note,
    )
    spec = weighed(opening_with(spec, opener), weights, past, on, encoding, column, note)
    tree = make_tree(spec, budget)
    progress(Progress("Verifying"))
    report = verify(tree)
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
