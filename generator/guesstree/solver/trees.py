"""From a game and settings to a whole tree."""

from guesstree.progress import Progress, Watcher, unwatched
from guesstree.solver.builder import Tick, grow, rescue
from guesstree.solver.game import Game
from guesstree.solver.strategies import heuristic
from guesstree.tree import Settings, Tree


def make_tree(
    game: Game, opener: str | None, settings: Settings, watcher: Watcher = unwatched
) -> Tree:
    """The tree for the settings, not yet verified."""
    first = None if opener is None else game.opener(opener)
    tick = _ticker("Building", len(game.answers), watcher)
    root = grow(game, game.start(), heuristic(settings), first, tick)
    if settings.rescue:
        start = game.start(with_others=True)
        rescue(game, start, root, _ticker("Rescuing", len(start.others), watcher))
    return Tree(root, game.answers, game.guesses, game.rules, settings)


def _ticker(stage: str, size: int, watcher: Watcher) -> Tick:
    done = 0

    def tick(words: int) -> None:
        nonlocal done
        done += words
        watcher(Progress(stage, done, size))

    tick(0)
    return tick
