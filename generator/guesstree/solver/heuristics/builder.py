"""Growing a tree from a strategy, and extending it to the words that are not answers."""

from collections.abc import Callable

import numpy as np

from guesstree.model.limits import MAX_DEPTH
from guesstree.model.rules import Row
from guesstree.model.tree import Node
from guesstree.model.words import bundled
from guesstree.solver.game import Game, Position
from guesstree.solver.heuristics.strategies import Strategy, for_all_words

Tick = Callable[[int], None]
"""Is told of each number of words that have been given their place in the tree."""

KEPT_ROWS = 2
"""To let an avoided word wait, earlier guesses may change too, but not the first so many."""


def no_tick(_words: int) -> None:
    """The Tick for work too short to report."""


def grow(game: Game, position: Position, strategy: Strategy, tick: Tick = no_tick) -> Node:
    """The subtree that plays the fixed guesses, then `strategy`, until every word is solved.

    A game is cut off one guess past MAX_DEPTH: the caller repairs or refuses such a tree.
    """
    words = position.words.tolist()
    if len(position.rows) >= MAX_DEPTH:
        return Node(game.guesses[words[0]])
    guess = position.fixed[0] if position.fixed else strategy(game, position)
    if game.guesses[guess] in game.policy.awkward and not position.fixed:
        guess = _stand_in(game, position, guess)
    tick(guess in words)
    branches = {} if words == [guess] else game.branches(position, guess)  # mostly the former
    return Node(
        game.guesses[guess],
        {code: grow(game, branch, strategy, tick) for code, branch in branches.items()},
    )


def _stand_in(game: Game, position: Position, guess: int) -> int:
    """A word that makes the same groups as a guess that cannot win; a familiar one if possible."""
    scorer, words = game.scorer, position.words
    _, firsts, groups = np.unique(scorer.codes(words, np.array([guess])).ravel(), True, True)
    # Another word gives other hints, which is safe only if each group has one word left to play.
    if guess in words or (game.mode.has_hints and len(firsts) < len(words)):
        return guess
    guesses = np.setdiff1d(game.choices(position), words, assume_unique=True)
    guesses = guesses[~(game.avoided | game.among(game.policy.awkward))[guesses]]
    codes = scorer.codes(words, guesses)
    is_alike = (codes == codes[firsts[groups]]).all(axis=0)
    is_alike &= (np.diff(np.sort(codes[firsts], axis=0), axis=0) != 0).all(axis=0)
    alike = guesses[is_alike]
    return int(alike[game.among(bundled("familiar"))[alike].argmax()]) if len(alike) else guess


def rescue(game: Game, position: Position, node: Node, tick: Tick = no_tick) -> None:
    """Add branches below `node` until it reaches `position.others`. No game in it changes."""
    guess = game.scorer.index[node.guess]
    tick(guess in position.others)
    for code, branch in game.branches(position, guess).items():
        if code not in node.next:
            node.next[code] = grow(game, branch, for_all_words, tick)
        elif len(branch.others):
            rescue(game, branch, node.next[code], tick)


def postpone_avoided(game: Game, root: Node) -> None:
    """Put off each avoided word until the accepted words that fit beside it are ruled out.

    A search keeps that rule among the words that it follows, but it follows few of the accepted
    words. Where waiting would lose one of those that it does follow, the tree stays as it is.
    """
    nodes = dict(root.walk())
    for rows, node in list(nodes.items()):
        is_chosen = rows in nodes and node.guess not in game.spec.fixed
        if not is_chosen or node.guess not in game.policy.barred:
            continue
        if game.avoided[game.after(rows, game.others).words].all():
            continue
        earliest = min(max(len(game.spec.fixed), KEPT_ROWS), len(rows))
        for start in (rows[:count] for count in range(len(rows), earliest - 1, -1)):
            if patient := _patient(game, start, nodes[start]):
                changed = nodes[start]
                for gone, _ in changed.walk(start):
                    nodes.pop(gone, None)
                changed.guess, changed.next = patient.guess, patient.next
                nodes[start] = changed
                break


def _patient(game: Game, rows: tuple[Row, ...], node: Node) -> Node | None:
    """A subtree in which avoided words wait, if it loses no more than the node does."""
    at = game.after(rows, game.protected)

    def waiting(game: Game, position: Position) -> int:
        return for_all_words(game, game.after(position.rows, game.others))

    patient = grow(game, at, waiting)
    is_as_safe = game.lost_by(at, patient) <= game.lost_by(at, node)
    return patient if is_as_safe and patient.depth() <= max(at.left, node.depth()) else None
