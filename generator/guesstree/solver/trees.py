"""From a question to a whole tree. The kernels are loaded only where a search needs them."""

from contextlib import suppress
from dataclasses import replace

from guesstree.model.errors import InputError, NoTreeError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.progress import Progress, Watcher
from guesstree.model.settings import Search
from guesstree.model.spec import Spec
from guesstree.model.tree import Node, Tree
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.game import NO_LOSS, Game
from guesstree.solver.heuristics.builder import Tick, grow, postpone_avoided, rescue
from guesstree.solver.heuristics.strategies import heuristic
from guesstree.solver.weights import MOST_UNITS


def make_tree(spec: Spec, budget: Budget | None = None, *, repair: bool = True) -> Tree:
    """The tree for the question, not yet verified. Unrepaired, it may overrun the limit."""
    game, crew = Game(spec), Crew(budget or Budget())
    try:
        root, search = _within_policy(game, crew, repair)
    except NoTreeError as error:
        raise (_with_next_step(error, game) if repair else error) from None
    if crew.ran_out:
        crew.budget.note("The time limit ended the search early. More time may give a better tree.")
    if search.optimal and game.weights and game.weights.is_rounded:
        crew.budget.note(f"The search rounds the weights to {MOST_UNITS:,} parts of their sum.")
    postpone_avoided(game, root)
    _check_depth(root, "Some answers")
    if spec.settings.rescue and len(game.protected) < len(game.others):
        tick = _ticker("Rescuing", len(game.others), crew.budget.watcher)
        rescue(game, game.start(game.others), root, tick)
    _check_depth(root, "Some other words", " Use --no-rescue.")
    return _with_true_claims(game, spec.tree(root, search))


def _within_policy(game: Game, crew: Crew, repair: bool) -> tuple[Node, Search]:
    """Keep the avoided answers waiting, unless a search without that rule loses fewer words."""
    waiting = game.policy.barred.intersection(game.spec.answers)
    if not waiting:
        return _searched(game, crew, repair)
    start, patient = game.start(game.protected), None
    with suppress(NoTreeError):
        patient = _searched(game, crew, repair)
        if not game.objective.may_lose or game.lost_by(start, patient[0]) == NO_LOSS:
            return patient
    hurried = Game(replace(game.spec, own_policy=replace(game.policy, hurried=waiting)))
    root, search = _searched(hurried, crew, repair)
    if patient and game.lost_by(start, patient[0]) <= game.lost_by(start, root):
        root = patient[0]
    return root, search


def _searched(game: Game, crew: Crew, repair: bool) -> tuple[Node, Search]:
    """The branches for the answers and the protected words, and what is proved of them."""
    settings = game.spec.settings
    if game.objective.minds_losses or settings.strategy == "optimal":
        from guesstree.solver.optimal import searched

        return searched(game, crew)
    tick = _ticker("Building", len(game.answers), crew.budget.watcher)
    root = grow(game, game.start(), heuristic(settings), tick)
    if not repair or root.depth() <= game.limit:
        return root, Search()
    from guesstree.solver.optimal import repaired

    return repaired(game, root, Crew(crew.budget))  # the time limit counts from here


def _with_next_step(error: NoTreeError, game: Game) -> NoTreeError:
    """The error, with what to try next."""
    settings, steps = game.spec.settings, []
    if game.objective.minds_losses:
        steps.append("--fewest-losses in place of --guarantee")
    else:
        if settings.strategy in ("entropy", "optimal") and settings.sample is None:
            steps.append("--fewest-losses")
        if (depth := grow(game, game.start(), heuristic(settings)).depth()) <= MAX_DEPTH:
            steps.append(f"--max-guesses {depth}")
    error.args = (f"{error} To get a tree, use {' or '.join(steps) or 'another --strategy'}.",)
    return error


def _with_true_claims(game: Game, tree: Tree) -> Tree:
    """Keep what the search proved only as far as it holds for the finished tree."""
    search = tree.search
    if search.bound is None:
        return tree
    total = game.total(game.start(), tree.root)
    is_pooled = not game.policy.is_lenient or not tree.unfamiliar_games
    is_optimal = search.optimal and total == search.bound and is_pooled
    if game.objective.may_lose:
        is_optimal &= tree.loses_fewest
    keeps_bound = is_pooled and search.bound <= total and not game.weights
    search = replace(
        search,
        optimal=is_optimal,
        best_opener=search.best_opener and is_optimal,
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
