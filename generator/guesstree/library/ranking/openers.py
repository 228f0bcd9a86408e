"""Ranking openers: the library's side of `guesstree openers`."""

import math
from collections.abc import Iterable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import numpy as np

from guesstree.files import StrPath
from guesstree.formats import stored
from guesstree.library.keywords import BuildOptions, RankOptions
from guesstree.library.options import (
    accepted,
    budget_of,
    check_choice,
    completed,
    for_ranking,
    opening_with,
    spec_of,
)
from guesstree.library.ranking import journal
from guesstree.library.ranking.basis import basis_of, daily_basis
from guesstree.library.ranking.daily import check_protect, daily_trees
from guesstree.library.ranking.figures import daily_figures_of
from guesstree.library.ranking.job import MANY, Job, check_pairs
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_OPENING
from guesstree.model.results.ranking import Measure, RankedOpener
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game
from guesstree.solver.heuristics.information import (
    SPREAD_UNIT,
    all_bits,
    expected_bits,
    highest_first,
)
from guesstree.solver.matrix import Indices
from guesstree.solver.race import INFINITE, Race, Workers, local_workers


def rank_openers(
    words: Iterable[str] | None = None,
    *,
    by: Measure | None = None,
    top: int | None = None,
    after: Iterable[str] = (),
    progress_file: StrPath | bool = False,
    scheduler: str | None = None,
    **keywords: Unpack[RankOptions],
) -> list[RankedOpener]:
    """The words, or the whole pool, best first. The arguments are those of `guesstree openers`.

    `progress_file` is `--progress`; True chooses a file as the command does, and False keeps none.
    With `daily`, it ranks the words or the stored openers by their trees, and True keeps the new
    trees as `compare`'s `keep_trees` does.
    Raises InputError for bad input, and GuesstreeError if the cluster fails.
    """
    options = completed(keywords, RankOptions)
    is_for_long_run = scheduler is not None or not isinstance(progress_file, bool)
    check_protect(options)
    if top is not None and top < 1:
        raise InputError(f"--top must be 1 or more, not {top}.")
    if options["daily"]:
        _check_daily(by, bool(after), is_for_long_run)
        return _by_daily_tree(words, options, bool(progress_file))[:top]
    _check(by := by or "information", is_for_long_run)
    budget, spec = budget_of(options), spec_of(options)
    if spec.weights and by == "two-step":
        raise InputError("--weights and --past go with --by information or --by optimal.")
    game = Game(for_ranking(opening_with(spec, after, MAX_OPENING - 1)))
    if by != "information":
        check_pairs(game, by)
    bits = _first_bits(game, _entrants(game, words))
    if by == "information":
        rows = [RankedOpener(game.guesses[opener], bits[opener]) for opener in list(bits)[:top]]
    else:
        job = Job(game.spec, by, is_long=len(bits) > MANY)
        leaders = _leaders(job, list(bits), top, _path(job, progress_file), scheduler, budget)
        rows = [_row(game, by, opener, cost, bits[opener]) for cost, opener in leaders]
    basis, avoided = basis_of(game.spec, options), game.policy.avoided
    return [replace(row, is_avoided=row.word in avoided, basis=basis) for row in rows]


def _by_daily_tree(
    words: Iterable[str] | None, options: BuildOptions, keeps: bool
) -> list[RankedOpener]:
    """The lowest expected average first. A tree for every word would take days to build."""
    budget, spec = budget_of(options), spec_of(options, is_daily=True)
    if words is None and not set(stored.openers()).issubset(spec.guesses):
        raise InputError("This game does not accept the stored openers. Name the words to rank.")
    named = stored.openers() if words is None else words
    openers = list(dict.fromkeys(accepted(spec, named)))
    trees = daily_trees(openers, spec, options, budget, keeps)
    basis, avoided = daily_basis(spec, options, trees), spec.policy.avoided
    rows = [
        RankedOpener(word, is_avoided=word in avoided, basis=basis, **daily_figures_of(tree, spec))
        for word, tree in zip(openers, trees, strict=True)
    ]
    return sorted(rows, key=lambda row: (row.weighted_average, row.is_avoided, row.word))


def _check_daily(by: Measure | None, has_after: bool, is_for_long_run: bool) -> None:
    if by is not None:
        raise InputError(
            "--daily ranks by each tree's expected average; leave out --by. For another measure "
            "of the real game, give --answers daily in place of --daily."
        )
    if has_after or is_for_long_run:
        raise InputError("--after, --progress and --scheduler do not go with --daily.")


def _check(by: Measure, is_for_long_run: bool) -> None:
    check_choice("--by", by, Measure)
    if by == "information" and is_for_long_run:
        raise InputError("--progress and --scheduler go only with --by two-step or --by optimal.")


def _entrants(game: Game, words: Iterable[str] | None) -> Indices:
    """In the order that breaks ties: alphabetical, with the avoided words last."""
    start = game.start()
    if words is None:
        entrants = np.setdiff1d(game.choices(start), start.fixed)
    else:
        entrants = np.unique(game.scorer.indices(accepted(game.spec, words)))
        if np.isin(entrants, start.fixed).any():
            raise InputError("A word that is given with --after cannot be ranked too.")
    return entrants[np.argsort(game.avoided[entrants], kind="stable")]


def _first_bits(game: Game, openers: Indices) -> dict[int, float]:
    """The information from the fixed words and each opener together, highest first."""
    whole, scorer, units = (
        game.weight(game.answers),
        game.scorer,
        game.units if game.weights else None,
    )
    bits = np.full(len(game.guesses), all_bits(game.units[game.answers]))
    for position in game.past_fixed(game.start())[1]:
        if len(left := position.candidates) > 1:
            legal, share = np.intersect1d(openers, position.legal), game.weight(left) / whole
            bits -= share * all_bits(game.units[left])
            bits[legal] += share * expected_bits(scorer, left, legal, units)
    order = openers[highest_first(bits[openers])]
    return dict(zip(order.tolist(), bits[order].tolist(), strict=True))


def _path(job: Job, progress_file: StrPath | bool) -> Path | None:
    if isinstance(progress_file, bool):
        return journal.usual_path(job) if progress_file and job.is_long else None
    return Path(progress_file)


def _leaders(
    job: Job,
    openers: list[int],
    top: int | None,
    path: Path | None,
    scheduler: str | None,
    budget: Budget,
) -> list[tuple[int, int]]:
    """The (cost, opener) of the first places, from the progress file and whatever work is left."""
    with ExitStack() as stack:
        log = stack.enter_context(journal.opened(path, job)) if path else None
        race = Race(openers, top, log.findings if log else ())
        left = len(race.unsettled())
        if log and left < len(openers):
            budget.note(f"Resuming from {path}: {left:,} of {len(openers):,} openers are left.")
        elif log:
            budget.note(f"Saving progress in {path}. If the run is stopped, run it again.")
        if left:
            crew = Crew(budget)
            workers = stack.enter_context(_workers(job, crew, scheduler))
            race.run(
                workers, crew, save=log.save if log else lambda _: None, stage="Ranking openers"
            )
        avoided, words = job.spec.policy.avoided, job.spec.guesses
        return race.leaders(lambda opener: words[opener] in avoided)


def _workers(job: Job, crew: Crew, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is None:
        return local_workers(job.cost(crew), crew)
    from guesstree.library.ranking.cluster import cluster_workers

    return cluster_workers(job, crew.budget, scheduler)


def _row(game: Game, by: Measure, opener: int, cost: int, first_bits: float) -> RankedOpener:
    word, size = game.guesses[opener], len(game.answers)
    if cost == INFINITE:
        return RankedOpener(word)
    if by == "optimal":
        total, average = game.figures(game.start(), cost)
        return RankedOpener(word, total=total, average=average)
    bits = math.log2(size) - cost / SPREAD_UNIT / size
    return RankedOpener(word, bits, first_bits, max(bits - first_bits, 0.0))
