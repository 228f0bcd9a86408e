"""A tree that finishes every accepted word in time, with as small a total as can be found."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from guesstree.errors import NoTreeError
from guesstree.progress import Progress
from guesstree.solver.exact.crew import Crew, Stopped
from guesstree.solver.exact.guard import GuardEngine
from guesstree.solver.exact.kernels.finishing import NO, UNSURE, YES
from guesstree.solver.exact.kernels.state import NEVER, UNLIMITED
from guesstree.solver.exact.plan import GRACE_SECONDS, Part, Plan
from guesstree.solver.failures import no_tree_from, out_of_time
from guesstree.solver.families import families
from guesstree.solver.game import Game, Position
from guesstree.solver.information import by_information
from guesstree.tree import Node, Search, Settings

WIDTH = 32
OPENERS = 5
DOUBTS = 200
"""For each unit of effort: the guesses tried in a position, the working openers compared, and the
openers that may end unsure before the search for one gives up."""

PERSISTENCE = (1, 4, 16)
"""A position that a given opener leaves in doubt is tried again at these multiples of the width."""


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
    is_complete = False
    with suppress(Stopped):
        openers = [opener] if opener is not None else _working_openers(engine, game, width)
        for first in openers:
            plans.append(Plan(engine, start, first))
            try:
                settle(engine, plans[-1], width, min(plan.total for plan in plans))
            except NoTreeError as failure:
                failures.append(failure)
        is_complete = True

    best = min(plans, key=lambda plan: plan.total, default=None)
    if best is None or best.total == NEVER:
        if not is_complete:
            raise out_of_time(game)
        raise failures[0] if opener is not None else _failure(engine, start, width, not width)
    is_best_opener = opener is None and is_complete and width == UNLIMITED
    return best.root(), Search(best.total == best.bound, is_best_opener, best.bound)


def settle(engine: GuardEngine, plan: Plan, width: int, to_beat: int = NEVER) -> None:
    """Search all parts of a plan, unless its bound shows that it cannot be below `to_beat`."""
    crew, widths = engine.crew, {}

    def secure(part: Part) -> None:
        for factor in PERSISTENCE:
            widths[part.code] = width * factor
            if (verdict := engine.verdict(part.position, width * factor)) != UNSURE:
                break
        if verdict != YES:
            raise _failure(engine, part.position, width, verdict == NO)

    def bound(part: Part) -> None:
        part.bound = engine.bound(part.position, widths[part.code])

    def sketch(part: Part) -> None:
        plan.improve(part, min(widths[part.code] or WIDTH, WIDTH))

    def search(part: Part) -> None:
        plan.improve(part, widths[part.code])
        if part.total == NEVER:  # only a pool can do this
            raise _failure(engine, part.position, width, not width)
        part.is_settled = True

    def refute(part: Part) -> None:
        if engine.verdict(part.position, 1) == NO:
            raise _failure(engine, part.position, width, proved=True)

    crew.run(refute, plan.parts, plan.status, GRACE_SECONDS)  # a quick proof beats a long doubt
    crew.run(secure, plan.parts, plan.status, GRACE_SECONDS)
    crew.run(bound, plan.parts, plan.status, GRACE_SECONDS)
    if plan.bound < to_beat:
        if crew.is_timed:
            crew.run(sketch, plan.parts, plan.status, GRACE_SECONDS)
        crew.run(search, plan.parts, plan.status)


def _working_openers(engine: GuardEngine, game: Game, width: int) -> list[int]:
    """The most informative openers after which every word can be finished."""
    start = game.start(with_others=True)
    openers = by_information(game.scorer, start.candidates, game.choices(start)).tolist()
    effort = width // WIDTH or len(openers)
    found: dict[int, list[int]] = {YES: [], UNSURE: [], NO: []}

    def status() -> Progress:
        tried = sum(map(len, found.values()))
        return Progress("Trying openers", tried, None, f"{len(found[YES])} of {tried:,} work")

    judge = partial(engine.verdict, start, width)
    with engine.crew.working(judge, openers, status, GRACE_SECONDS) as verdicts:
        for opener, verdict in zip(openers, verdicts, strict=True):
            found[verdict].append(opener)
            if len(found[YES]) >= OPENERS * effort or len(found[UNSURE]) >= DOUBTS * effort:
                break
            if found[YES] and engine.crew.is_half_spent():
                break
    if not found[YES]:
        raise _failure(engine, start, width, len(found[NO]) == len(openers))
    return found[YES]


def _failure(engine: GuardEngine, position: Position, width: int, proved: bool) -> NoTreeError:
    """The error for a position, naming a family that cannot be finished even alone, if any."""
    game = engine.game
    for family in families(game.scorer.words(position.words))[:20]:
        words = game.scorer.indices(family)
        alone = replace(
            position,
            candidates=np.intersect1d(words, position.candidates),
            others=np.intersect1d(words, position.others),
        )
        if engine.verdict(alone, width) != YES:
            return no_tree_from(game, alone, proved=proved, guarantee=True)
    return no_tree_from(game, position, proved=proved, guarantee=True)
