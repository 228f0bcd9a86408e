"""Whole trees that lose no word, or the fewest: for a given opening, or with a good opener."""

from collections import deque
from dataclasses import replace

from guesstree.model.errors import NoTreeError
from guesstree.model.progress import Progress
from guesstree.model.settings import Search
from guesstree.model.tree import Node
from guesstree.solver.crew import Crew, Stopped
from guesstree.solver.game import Game, Position
from guesstree.solver.heuristics.information import by_information
from guesstree.solver.losses.claims import with_least_losses
from guesstree.solver.losses.engine import WIDTH, LossEngine
from guesstree.solver.losses.kernels.records import INFINITE_LOSS
from guesstree.solver.race import Finding, Race, local_workers
from guesstree.solver.total.drive import Solution, solve
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.state import UNLIMITED
from guesstree.solver.total.kernels.verdicts import NO, UNSURE, YES

OPENERS = 5
DOUBTS = 20
"""For each unit of effort: the openers compared, and the openers that may end unsure before the
search for more that work gives up; under a guarantee, ten times that while none works."""


def safest_tree(game: Game, crew: Crew) -> tuple[Node, Search]:
    """The search is exhaustive under the strategy `optimal`, or if the width covers all."""
    engine = LossEngine(game, crew).ready()
    start = engine.top
    if start.fixed:
        node, search = _best_of(engine, [start]).claims()
    else:
        openers, tried_all = _openers(engine)
        best = _best_of(engine, [replace(start, fixed=(opener,)) for opener in openers], tried_all)
        is_exhaustive = tried_all and engine.width == UNLIMITED and crew.time_spent() < 1
        node, search = best.claims(tried_all=is_exhaustive)
        start = replace(start, fixed=(game.scorer.index[node.guess],))
    if game.objective.may_lose:
        search = with_least_losses(search, engine, start, node)
    return node, search


def rough_tree(game: Game, crew: Crew) -> Node:
    """A tree within the limit, with a good opener that allows one, and no search for its total."""
    engine = LossEngine(game, crew).ready()
    start = replace(engine.top, fixed=(_openers(engine)[0][0],))
    branches = game.branches(start, start.fixed[0])
    nodes = crew.run(engine.rough, branches.values(), lambda: Progress("Repairing"))
    below = {code: node for code, node in zip(branches, nodes, strict=True) if node}
    if len(below) < len(branches):
        raise engine.failure(engine.top)
    return Node(game.guesses[start.fixed[0]], below)


def _best_of(engine: LossEngine, starts: list[Position], are_all: bool = False) -> Solution:
    """The smallest total from these starts, all of which lose alike."""
    best: Solution | None = None
    for start in starts:
        to_beat = best.total if best else NEVER
        try:
            solution = solve(engine, start, to_beat)
        except NoTreeError:  # only a pool can make a working opener fail
            if engine.top.fixed:
                raise
        except Stopped:
            if best is None:
                raise
        else:
            best = solution if solution and solution.total < to_beat else best
        if best and engine.crew.time_spent() >= 1:
            break
    if best is None:
        raise engine.failure(engine.top, are_all and engine.width == UNLIMITED)
    return best


def _openers(engine: LossEngine) -> tuple[list[int], bool]:
    """The openers that lose the least, and whether all were tried."""
    game, start = engine.game, engine.top
    openers = by_information(game.scorer, start.candidates, game.choices(start)).tolist()
    effort = engine.width // WIDTH or len(openers)
    may_lose = game.objective.may_lose
    try:
        found = _verdicts(engine, openers, effort, 1 if may_lose else 10)
        if found[YES]:
            return found[YES], sum(map(len, found.values())) == len(openers)
        if not may_lose:
            raise engine.failure(start, len(found[NO]) == len(openers))
        tried = openers[: OPENERS * effort]
        return _least_losing(engine, tried), len(tried) == len(openers)
    except Stopped:
        if not may_lose:
            raise
        return openers[:1], False


def _verdicts(
    engine: LossEngine, openers: list[int], effort: int, patience: int
) -> dict[int, list[int]]:
    """The first openers, by whether all words can be finished after them."""
    start, crew = engine.top, engine.crew
    found: dict[int, list[int]] = {YES: [], UNSURE: [], NO: []}
    waiting, verdicts = deque(openers), dict[int, int]()

    def is_enough() -> bool:
        return (
            len(found[YES]) >= OPENERS * effort
            or len(found[UNSURE]) >= DOUBTS * effort * (1 if found[YES] else patience)
            or (bool(found[YES]) and crew.time_spent() > 0.25)
        )

    def save(finding: Finding) -> None:
        """Count the verdicts in the openers' order, so that threads cannot change the result."""
        verdicts[finding.opener] = finding.cost
        while waiting and waiting[0] in verdicts and not is_enough():
            opener = waiting.popleft()
            found[verdicts[opener]].append(opener)

    def detail() -> str:
        return f"{len(found[YES])} work"

    with local_workers(lambda o, _: engine.verdict(start, engine.width, o), crew) as workers:
        Race(openers, None).run(workers, crew, save=save, until=is_enough, detail=detail)
    return found


def _least_losing(engine: LossEngine, openers: list[int]) -> list[int]:
    """Those of the openers after which the search loses the least."""
    race, prices = Race(openers, 1), dict[int, int]()

    def price(opener: int, cutoff: int) -> int:
        prices[opener] = engine.price(
            replace(engine.top, fixed=(opener,)), min(cutoff, INFINITE_LOSS)
        )
        return prices[opener]

    with local_workers(price, engine.crew) as workers:
        race.run(workers, engine.crew)
    return [opener for opener in openers if prices.get(opener) == race.lowest()]
