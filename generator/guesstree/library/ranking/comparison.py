"""Openers against strategies: one unrepaired tree for each pair."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Unpack, get_args

from guesstree.library.keywords import SampleOptions
from guesstree.library.options import accepted, budget_of, completed, for_ranking, spec_of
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
    strategies: Iterable[ComparedStrategy] = QUICK_STRATEGIES,
    **keywords: Unpack[SampleOptions],
) -> list[Comparison]:
    """A row for each opener with each strategy. The arguments are those of `guesstree compare`.

    Raises InputError for bad input.
    """
    options = completed(keywords, SampleOptions)
    budget, spec = budget_of(options), spec_of(options | {"rescue": False})
    plans = {name: _settings(name, spec.settings) for name in strategies}
    if options["sample"] is not None and not any(plan.sample for plan in plans.values()):
        raise InputError("--sample goes only with the strategies entropy and sampled.")
    words = dict.fromkeys(accepted(spec, openers))
    if "optimal" in plans:
        check_pairs(Game(for_ranking(spec)), "optimal")

    rows: list[Comparison] = []

    def watch(step: Progress) -> None:
        budget.watcher(Progress("Comparing", len(rows), len(words) * len(plans), step.stage))

    for word, name in product(words, plans):
        row = Comparison(word, name, plans[name].sample)
        asked = for_ranking(replace(spec, settings=plans[name], fixed=(word,)))
        rows.append(_played(row, asked, replace(budget, watcher=watch)))
    return rows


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
        figures = make_tree(spec, budget, repair=False).statistics
    except NoTreeError:
        return row
    return replace(
        row,
        total=figures.total,
        average=figures.average,
        weighted_average=figures.weighted_average(spec.weights) if spec.weights else None,
        worst=figures.worst,
        over_limit=len(figures.over(spec.rules.max_guesses)),
        histogram=tuple(figures.histogram),
    )
