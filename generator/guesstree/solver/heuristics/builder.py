"""Growing a tree from a strategy, and extending it to the words that are not answers."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from guesstree.model.limits import MAX_DEPTH
from guesstree.model.rules import score
from guesstree.model.tree import Node
from guesstree.model.words import bundled
from guesstree.solver.game import NONE, Game, Position
from guesstree.solver.heuristics.information import most_informative
from guesstree.solver.heuristics.strategies import Strategy, entropy

Tick = Callable[[int], None]
"""Is told of each number of words that have been given their place in the tree."""


def no_tick(_words: int) -> None:
    """The Tick for work too short to report."""


def grow(game: Game, position: Position, strategy: Strategy, tick: Tick = no_tick) -> Node:
    """The subtree that plays the fixed guesses, then `strategy`, until every word is solved.

    A game is cut off one guess past MAX_DEPTH: the caller repairs or refuses such a tree.
    """
    if len(position.rows) >= MAX_DEPTH:
        return Node(game.guesses[position.words[0]])
    guess = position.fixed[0] if position.fixed else strategy(game, position)
    tick(guess in position.candidates)
    is_last = position.words.tolist() == [guess]  # as in most positions
    branches = {} if is_last else game.branches(position, guess)
    return Node(
        game.guesses[guess],
        {code: grow(game, branch, strategy, tick) for code, branch in branches.items()},
    )


def rescue(game: Game, position: Position, node: Node, tick: Tick = no_tick) -> None:
    """Add branches below `node` until it reaches `position.others`. No answer's game changes."""
    guess = game.scorer.index[node.guess]
    tick(guess in position.others)
    for code, branch in game.branches(position, guess).items():
        if code not in node.next:
            node.next[code] = grow_others(game, branch, tick)
        elif len(branch.others):
            rescue(game, branch, node.next[code], tick)


def grow_others(game: Game, position: Position, tick: Tick = no_tick) -> Node:
    """The subtree for a position where no answer fits."""
    alone = replace(position, candidates=position.others, others=NONE)
    return grow(game, alone, any_informative, tick)


def any_informative(game: Game, position: Position) -> int:
    """Entropy over all legal guesses but the avoided: the pool holds only while answers remain."""
    words, avoided = position.candidates, game.avoided
    if len(words) <= 2:
        return int(words[avoided[words].argmin()])
    guesses = position.legal[~avoided[position.legal]]
    if avoided[words].all():
        guesses = np.union1d(guesses, words)
    return most_informative(game.scorer, words, guesses)


def shield(game: Game, position: Position, node: Node) -> Node:
    """Put off each avoided answer until the accepted words that fit beside it are ruled out.

    The strategies look at the answers only. Where no guess can be spared, the answer is played.
    """
    guess = game.scorer.index[node.guess]
    if game.barred[guess] and not position.fixed:
        careful = grow(game, position, _for_all_that_fit)
        answers = game.scorer.words(position.candidates)
        lost, was_lost = (len(n.statistics(answers).lost(position.left)) for n in (careful, node))
        is_as_good = lost <= was_lost and careful.depth() <= max(position.left, node.depth())
        return careful if is_as_good else node
    for code, branch in game.branches(position, guess).items():
        if game.barred[branch.candidates].any():
            node.next[code] = shield(game, branch, node.next[code])
    return node


def _for_all_that_fit(game: Game, position: Position) -> int:
    fitting = np.sort(game.after(position.rows, with_others=True).words)
    return entropy(game, replace(position, candidates=fitting))


def swap_slurs(game: Game, root: Node) -> None:
    """Where one of SLURS cannot be the answer, play a word that splits the rest in the same way."""
    scorer, settings = game.scorer, game.spec.settings
    for rows, node in root.walk():
        if node.guess not in game.policy.slurs or not rows or node.guess in game.spec.fixed:
            continue
        at = game.after(rows, with_others=settings.rescue)
        words = scorer.words(at.words)
        if node.guess in words or (game.mode.has_hints and node.depth() > 2):
            continue
        guesses = game.choices(at) if len(at.candidates) else at.legal
        guesses = np.setdiff1d(guesses[~game.avoided[guesses]], at.words)
        codes, own = scorer.codes(at.words, guesses), [score(node.guess, word) for word in words]
        firsts = [own.index(code) for code in own]
        is_alike = (codes == codes[firsts]).all(axis=0)
        is_alike &= (np.diff(np.sort(codes[sorted(set(firsts))], axis=0), axis=0) != 0).all(axis=0)
        alike = [word for word in scorer.words(guesses[is_alike]) if word not in game.policy.slurs]
        if alike:
            familiar = set(bundled("familiar"))
            node.guess = max(alike, key=familiar.__contains__)
            renamed = {score(node.guess, words[i]): node.next[own[i]] for i in set(firsts)}
            node.next = dict(sorted(renamed.items()))
