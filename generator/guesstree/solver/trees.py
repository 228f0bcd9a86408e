"""From a game and settings to a whole tree. numba is loaded only where a search needs it."""

from dataclasses import replace

from guesstree.errors import InputError, NoTreeError
from guesstree.limits import MAX_DEPTH
from guesstree.progress import Progress, Watcher
from guesstree.solver.budget import Budget
from guesstree.solver.builder import Tick, grow, rescue
from guesstree.solver.game import Game
from guesstree.solver.strategies import heuristic
from guesstree.tree import Node, Search, Settings, Tree


def make_tree(
    game: Game,
    opener: str | None,
    settings: Settings,
    budget: Budget | None = None,
    *,
    repair: bool = True,
) -> Tree:
    """The tree for the settings, not yet verified. Unrepaired, it may overrun the limit."""
    budget = budget or Budget()
    first = None if opener is None else game.opener(opener)
    if settings.guarantee or settings.strategy == "optimal":
        root, search = _searched(game, first, settings, budget)
    else:
        tick = _ticker("Building", len(game.answers), budget.watcher)
        root, search = grow(game, game.start(), heuristic(settings), first, tick), Search()
        if repair and root.depth() > game.rules.max_guesses:
            root, search = _repaired(game, root, opener is None, budget)
    _check_depth(root, "Some answers")
    if settings.rescue and not settings.guarantee:
        start = game.start(with_others=True)
        rescue(game, start, root, _ticker("Rescuing", len(start.others), budget.watcher))
        _check_depth(root, "Some other words", " Use --no-rescue.")
    return Tree(root, game.answers, game.guesses, game.rules, settings, search)


def _check_depth(root: Node, words: str, advice: str = "") -> None:
    if root.depth() > MAX_DEPTH:
        raise InputError(
            f"{words} would take over {MAX_DEPTH} guesses, the most that a tree holds.{advice}"
        )


def _searched(
    game: Game, opener: int | None, settings: Settings, budget: Budget
) -> tuple[Node, Search]:
    from guesstree.solver.exact.crew import Crew

    if settings.guarantee:
        from guesstree.solver.exact.guarantee import guaranteed_tree

        return guaranteed_tree(game, opener, settings, Crew(budget))
    if opener is None:
        from guesstree.solver.exact.openers import best_tree

        return best_tree(game, Crew(budget))
    from guesstree.solver.exact.optimal import optimal_tree

    return optimal_tree(game, opener, Crew(budget))


def _repaired(game: Game, root: Node, any_opener: bool, budget: Budget) -> tuple[Node, Search]:
    """If the opener was free and has no tree, the smallest subtree that can fit is the whole."""
    from guesstree.solver.exact.crew import Crew
    from guesstree.solver.exact.openers import best_tree
    from guesstree.solver.exact.repair import repair

    crew = Crew(budget)
    try:
        return root, Search(repaired=repair(game, root, crew))
    except NoTreeError as failure:
        if not (any_opener and failure.proved):
            raise
    root, search = best_tree(game, crew)
    return root, replace(search, repaired=1)


def _ticker(stage: str, size: int, watcher: Watcher) -> Tick:
    done = 0

    def tick(words: int) -> None:
        nonlocal done
        done += words
        watcher(Progress(stage, done, size))

    tick(0)
    return tick
