"""A tree that finishes every accepted word in time, with as small a total as can be found."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from guesstree.errors import NoTreeError
from guesstree.progress import Progress
from guesstree.solver.exact.crew import Crew, Stopped
from guesstree.solver.exact.guard import GuardEngine
from guesstree.solver.exact.kernels.families import MOST_FAMILIES
from guesstree.solver.exact.kernels.finishing import NO, UNSURE, YES
from guesstree.solver.exact.kernels.state import NEVER, UNLIMITED
from guesstree.solver.exact.plan import Part, Plan
from guesstree.solver.failures import no_tree_from, out_of_time
from guesstree.solver.families import families
from guesstree.solver.game import Game, Position
from guesstree.solver.information import by_information
from guesstree.tree import Node, Search, Settings

WIDTH = 32
OPENERS = 5
DOUBTS = 20
"""For each unit of effort: the guesses tried in a position, the working openers compared, and the
openers that may end unsure before the search for more gives up; ten times that while none works."""

PERSISTENCE = (1, 4, 16)
"""A position that an opener leaves in doubt is tried again at these multiples of the width."""


def guaranteed_tree(
    game: Game, opener: int | None, settings: Settings, crew: Crew
) -> tuple[Node, Search]:
    """The search is exhaustive under the strategy `optimal`, or if the width covers all."""
    width = WIDTH * settings.effort
    if settings.strategy == "optimal" or width >= len(game.guesses):
        width = UNLIMITED
    engine = GuardEngine(game, crew).ready()
    start = game.start(with_others=True)
    plans: list[Plan] = []
    failures: list[NoTreeError] = []
    is_complete = tried_all = False
    with suppress(Stopped):
        openers, tried_all = (
            ([opener], False) if opener is not None else _working_openers(engine, game, width)
        )
        for first in openers:
            to_beat = min((plan.total for plan in plans), default=NEVER)
            plans.append(Plan(engine, start, first))
            if crew.is_timed and width != WIDTH:  # have a tree at hand early
                with suppress(NoTreeError):
                    _settle(engine, plans[-1], WIDTH, to_beat)
            try:
                _settle(engine, plans[-1], width, to_beat)
            except NoTreeError as failure:
                failures.append(failure)
        is_complete = True

    is_exhaustive = is_complete and tried_all and width == UNLIMITED
    best = min(plans, key=lambda plan: plan.total, default=None)
    if best is None or best.total == NEVER:
        if not is_complete:
            raise out_of_time()
        raise failures[0] if opener is not None else _failure(engine, start, is_exhaustive)
    root = best.root()
    is_optimal = root.statistics(game.answers).total == best.bound
    return root, Search(is_optimal, is_optimal and is_exhaustive, best.bound)


def _settle(engine: GuardEngine, plan: Plan, width: int, to_beat: int) -> None:
    """Search all parts of a plan, unless its bound shows that it cannot be below `to_beat`."""
    widths = {}

    def refute(part: Part) -> None:
        part.is_settled = False
        if engine.verdict(part.position, 1) == NO:
            raise _failure(engine, part.position, proved=True)

    def secure(part: Part) -> None:
        for factor in PERSISTENCE:
            widths[part.code] = width * factor
            if (verdict := engine.verdict(part.position, width * factor)) != UNSURE:
                break
        if verdict != YES:
            raise _failure(engine, part.position, verdict == NO)

    def bound(part: Part) -> None:
        part.bound = engine.bound(part.position, widths[part.code])

    def search(part: Part) -> None:
        plan.improve(part, widths[part.code])
        if part.total == NEVER:  # only a pool can do this
            raise _failure(engine, part.position, width == UNLIMITED)
        part.is_settled = True

    for step in (refute, secure, bound):  # a quick proof comes before a long doubt
        engine.crew.run(step, plan.parts, plan.status)
    if plan.bound < to_beat:
        engine.crew.run(search, plan.parts, plan.status)


def _working_openers(engine: GuardEngine, game: Game, width: int) -> tuple[list[int], bool]:
    """The most informative openers after which all can be finished, and whether all were tried."""
    start = game.start(with_others=True)
    openers = by_information(game.scorer, start.candidates, game.choices(start)).tolist()
    effort = width // WIDTH or len(openers)
    found: dict[int, list[int]] = {YES: [], UNSURE: [], NO: []}
    tried = 0

    def status() -> Progress:
        return Progress("Trying openers", tried, None, f"{len(found[YES])} of {tried:,} work")

    with engine.crew.working(partial(engine.verdict, start, width), openers, status) as verdicts:
        for tried, verdict in enumerate(verdicts, 1):
            found[verdict].append(openers[tried - 1])
            doubts = DOUBTS * effort * (1 if found[YES] else 10)
            if len(found[YES]) >= OPENERS * effort or len(found[UNSURE]) >= doubts:
                break
            if found[YES] and engine.crew.time_spent() > 0.25:
                break
    if not found[YES]:
        raise _failure(engine, start, len(found[NO]) == len(openers))
    return found[YES], tried == len(openers)


def _failure(engine: GuardEngine, position: Position, proved: bool) -> NoTreeError:
    """The error for a position, naming a family that cannot be finished even alone, if any."""
    game = engine.game
    for family in families(game.scorer.words(position.words))[:MOST_FAMILIES]:
        words = game.scorer.indices(family)
        alone = replace(
            position,
            candidates=np.intersect1d(words, position.candidates),
            others=np.intersect1d(words, position.others),
        )
        if engine.verdict(alone, WIDTH) == NO:
            return no_tree_from(game, alone, proved=proved, guarantee=True)
    return no_tree_from(game, position, proved=proved, guarantee=True)
