"""Openers against strategies: one unrepaired tree for each pair, or their `--daily` trees."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Unpack, get_args

from guesstree.library.keywords import BuildOptions, CompareOptions
from guesstree.library.options import accepted, budget_of, completed, for_ranking, spec_of
from guesstree.library.ranking.basis import basis_of, daily_basis
from guesstree.library.ranking.daily import check_protect, daily_trees
from guesstree.library.ranking.figures import daily_figures_of, figures_of
from guesstree.library.ranking.job import check_pairs
from guesstree.model.errors import InputError, NoTreeError
from guesstree.model.progress import Progress
from guesstree.model.results.ranking import QUICK_STRATEGIES, ComparedStrategy, Comparison
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.solver.budget import Budget
from guesstree.solver.game import Game
from guesstree.solver.trees import make_tree

USUAL_SAMPLE = 25


def compare(
    openers: Iterable[str],
    strategies: Iterable[ComparedStrategy] | None = None,
    *,
    keep_trees: bool = False,
    **keywords: Unpack[CompareOptions],
) -> list[Comparison]:
    """A row for each opener with each strategy. The arguments are those of `guesstree compare`.

    With `keep_trees`, new `daily` trees are built in other processes and saved, as the command
    does. Raises InputError for bad input.
    """
    options = completed(keywords, CompareOptions)
    check_protect(options)
    if options["daily"]:
        if strategies is not None:
            raise InputError("--daily has its own search; leave out --strategy.")
        return _daily(openers, options, keep_trees)
    budget, spec = budget_of(options), spec_of(options | {"rescue": False})
    names = QUICK_STRATEGIES if strategies is None else strategies
    plans, basis = {name: _settings(name, spec.settings) for name in names}, basis_of(spec, options)
    if options["sample"] is not None and not any(plan.sample for plan in plans.values()):
        raise InputError("--sample goes only with the strategies entropy and sampled.")
    words = dict.fromkeys(accepted(spec, openers))
    if "optimal" in plans:
        check_pairs(Game(for_ranking(spec)), "optimal")

    rows: list[Comparison] = []

    def watch(step: Progress) -> None:
        budget.watcher(Progress("Comparing", len(rows), len(words) * len(plans), step.stage))

    for word, name in product(words, plans):
        row = Comparison(word, name, plans[name].sample, basis=basis)
        asked = for_ranking(replace(spec, settings=plans[name], fixed=(word,)))
        rows.append(_played(row, asked, replace(budget, watcher=watch)))
    return rows


def _daily(openers: Iterable[str], options: BuildOptions, keeps: bool) -> list[Comparison]:
    budget, spec = budget_of(options), spec_of(options, is_daily=True)
    words = list(dict.fromkeys(accepted(spec, openers)))
    trees = daily_trees(words, spec, options, budget, keeps)
    basis = daily_basis(spec, options, trees)
    return [
        Comparison(word, "daily", basis=basis, **daily_figures_of(tree, spec))
        for word, tree in zip(words, trees, strict=True)
    ]


def _settings(name: str, shared: Settings) -> Settings:
    if name == "sampled":
        return replace(shared, pool="candidates", sample=shared.sample or USUAL_SAMPLE)
    for strategy in get_args(ComparedStrategy):
        if name == strategy:
            return replace(
                shared, strategy=strategy, sample=shared.sample if name == "entropy" else None
            )
    choices = ", ".join(get_args(ComparedStrategy))
    raise InputError(f"--strategy must be one of {choices}, not {name}.")


def _played(row: Comparison, spec: Spec, budget: Budget) -> Comparison:
    """The row with its figures, if there is a tree."""
    try:
        return replace(row, **figures_of(make_tree(spec, budget, repair=False)))
    except NoTreeError:
        return row
