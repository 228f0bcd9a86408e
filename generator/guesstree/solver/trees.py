"""From a question to a whole tree. numba is loaded only where a search needs it."""

from dataclasses import replace

from guesstree.model.errors import InputError, NoTreeError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.progress import Progress, Watcher
from guesstree.model.settings import Search
from guesstree.model.spec import Spec
from guesstree.model.tree import Node, Tree
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.failures import with_next_step
from guesstree.solver.game import Game
from guesstree.solver.heuristics.builder import Tick, grow, rescue, shield, swap_slurs
from guesstree.solver.heuristics.strategies import entropy, heuristic
from guesstree.solver.weights import MOST_UNITS


def make_tree(spec: Spec, budget: Budget | None = None, *, repair: bool = True) -> Tree:
    """The tree for the question, not yet verified. Unrepaired, it may overrun the limit."""
    game, settings, budget = Game(spec), spec.settings, budget or Budget()
    if game.objective.minds_losses or settings.strategy == "optimal":
        from guesstree.solver.optimal import searched

        try:
            root, search = searched(game, crew := Crew(budget))
        except NoTreeError as error:
            if not repair:
                raise
            quick = (
                None
                if game.objective.protects_others
                else grow(game, game.start(), entropy).depth()
            )
            raise with_next_step(error, game, quick) from None
        if crew.ran_out:
            budget.note("The time limit ended the search early. More time may give a better tree.")
        if search.optimal and game.weights and game.weights.is_rounded:
            budget.note(f"The search rounds the weights to {MOST_UNITS:,} parts of their sum.")
    else:
        tick = _ticker("Building", len(game.answers), budget.watcher)
        root, search = grow(game, game.start(), heuristic(settings), tick), Search()
        if repair and (depth := root.depth()) > game.limit:
            from guesstree.solver.optimal import repaired

            try:
                root, search = repaired(game, root, Crew(budget))
            except NoTreeError as error:
                raise with_next_step(error, game, depth) from None
    if game.barred[game.answers].any() and not game.objective.protects_others:
        root = shield(game, game.start(), root)
    _check_depth(root, "Some answers")
    if settings.rescue and not game.objective.protects_others:
        start = game.start(with_others=True)
        rescue(game, start, root, _ticker("Rescuing", len(start.others), budget.watcher))
    _check_depth(root, "Some other words", " Use --no-rescue.")
    swap_slurs(game, root)
    return _with_true_claims(game, spec.tree(root, search))


def _with_true_claims(game: Game, tree: Tree) -> Tree:
    """Keep what the search proved only as far as it holds for the finished tree."""
    search = tree.search
    if search.bound is None:
        return tree
    total = game.total(game.start(), tree.root)
    is_optimal = search.optimal and total == search.bound
    if game.objective.may_lose:
        is_optimal &= tree.loses_fewest
    is_pooled = not game.policy.is_lenient or not tree.unfamiliar_games
    keeps_bound = is_pooled and search.bound <= total and not game.weights
    search = replace(
        search,
        optimal=is_optimal and is_pooled,
        best_opener=search.best_opener and is_optimal and is_pooled,
        bound=search.bound if keeps_bound else None,
    )
    return replace(tree, search=search)


def _check_depth(root: Node, words: str, advice: str = "") -> None:
    if root.depth() > MAX_DEPTH:
        raise InputError(
            f"{words} would take over {MAX_DEPTH} guesses, the most that a tree holds.{advice}"
        )


def _ticker(stage: str, size: int, watcher: Watcher) -> Tick:
    done = 0

    def tick(words: int) -> None:
        nonlocal done
        done += words
        watcher(Progress(stage, done, size))

    tick(0)
    return tick
