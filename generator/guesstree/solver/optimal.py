"""Whole trees from the exact search: for a given opening, or with the best opener."""

from contextlib import suppress
from dataclasses import replace

from guesstree.model.errors import NoTreeError
from guesstree.model.progress import Progress
from guesstree.model.settings import Search
from guesstree.model.tree import Node
from guesstree.solver.crew import Crew, Stopped
from guesstree.solver.failures import no_tree_from, out_of_time
from guesstree.solver.families import families
from guesstree.solver.game import Game
from guesstree.solver.heuristics.information import by_information
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.losses.trees import rough_tree, safest_tree
from guesstree.solver.repair import EFFORT, repair
from guesstree.solver.total.contest import Contest
from guesstree.solver.total.drive import Solution, solve
from guesstree.solver.total.engine import NO_LIMIT, Engine, Exhausted
from guesstree.solver.total.kernels.cost import NEVER

SEARCH_EFFORT = 8 * EFFORT
"""What a repair may spend on the exact search for another opener ..."""

SEARCH_WORDS = 5000
"""... which is too little for more answers than this."""

TIGHT_LIMIT = 4
"""With so few guesses, the likely result is that no opener has a tree."""


def searched(game: Game, crew: Crew) -> tuple[Node, Search]:
    """The optimal tree or, under a guarantee or a time limit, the best found."""
    try:
        if game.objective.minds_losses:
            return safest_tree(game, crew)
        return _optimal(game, crew).claims() if game.spec.fixed else _best_of_all(game, crew)
    except Stopped:
        raise out_of_time() from None


def repaired(game: Game, root: Node, crew: Crew) -> tuple[Node, Search]:
    """If no opener was given and this one cannot be repaired, search for another."""
    try:
        return root, Search(repaired=repair(game, root, crew))
    except NoTreeError:
        if game.spec.fixed or crew.time_spent() >= 1:
            raise
    try:
        if len(game.answers) <= SEARCH_WORDS:
            with suppress(Exhausted):  # on one thread, the effort always ends at the same place
                root, search = _best_of_all(game, crew.alone(), SEARCH_EFFORT)
                return root, replace(search, repaired=1)
        return rough_tree(game, crew), Search(repaired=1)
    except Stopped:
        raise out_of_time() from None


def _optimal(game: Game, crew: Crew, opener: int | None = None) -> Solution:
    start = game.start() if opener is None else replace(game.start(), fixed=(opener,))
    engine = Engine(game, start, crew).ready()
    solution = solve(engine, start, finisher=lambda: LossEngine(game, crew).ready())
    assert solution is not None
    return solution


def _best_of_all(game: Game, crew: Crew, effort: int = NO_LIMIT) -> tuple[Node, Search]:
    """The optimal tree over every opener in the pool, or the best found in the time."""
    start, early = game.start(), None
    openers = game.choices(start)
    _check_families(game, crew)
    if crew.is_timed and effort == NO_LIMIT:
        with suppress(NoTreeError):
            first = by_information(game.scorer, start.candidates, openers)[0]
            early = _optimal(game, crew, int(first))
    engine = Engine(game, start, crew, many_openers=True, effort=effort).ready()
    if effort == NO_LIMIT and start.left <= TIGHT_LIMIT:
        _check_any_opener(engine)
    contest = Contest(engine, start, openers, 1)
    is_complete = False
    with suppress(Stopped):
        contest.run()
        is_complete = True
    leaders, bound = contest.leaders, contest.bound
    del contest, engine  # and its table with it
    if leaders and (is_complete or early is None or leaders[0].total < early.total):
        early = _optimal(game, Crew(replace(crew.budget, time_limit=None)), leaders[0].guess)
    if early is None:
        raise no_tree_from(game, start, proved=True) if is_complete else Stopped
    return early.claims(tried_all=True) if is_complete else (early.node, Search(bound=bound))


def _check_any_opener(engine: Engine) -> None:
    """Raise NoTreeError if no opener has a tree. A verdict shows that far sooner than totals do."""
    question, status = engine.question(engine.top), Progress("Ruling out openers")
    if any(engine.crew.run(engine.is_lost, [question], lambda: status)):
        raise no_tree_from(engine.game, engine.top, proved=True)


def _check_families(game: Game, crew: Crew) -> None:
    """Raise NoTreeError if a large family is plainly too much for any opener."""
    start = game.start()
    for family in families(game.spec.answers)[: 0 if game.policy.only_candidates else 3]:
        alone = replace(start, candidates=game.scorer.indices(family))
        if Engine(game, alone, crew, table_bytes=0).ready().total(alone, cutoff=0) == NEVER:
            raise no_tree_from(game, alone, proved=True)
