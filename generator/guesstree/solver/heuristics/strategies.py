"""The heuristic strategies. Each picks one guess for one position."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np

from guesstree.model.settings import Settings
from guesstree.model.words import Words
from guesstree.solver.game import Game, Position
from guesstree.solver.heuristics.information import best_of, most_informative, most_promising
from guesstree.solver.matrix import Indices

Strategy = Callable[[Game, Position], int]


def entropy(game: Game, position: Position) -> int:
    """The guess with the most expected information about the candidates."""
    return _most_telling(game, position.candidates, game.choices(position))


def for_all_words(game: Game, position: Position) -> int:
    """Entropy over the answers and the other words alike.

    If the pool has no word that tells them apart, an avoided answer need wait no longer.
    """
    words, answers = np.sort(position.words), position.candidates
    if len(words) <= 2 and not len(answers):  # most positions, and either word will do
        return int(words[game.avoided[words].argmin()])
    if len(choices := game.choices(position)):
        guess = most_informative(game.scorer, words, choices)
        if guess in words or np.ptp(game.scorer.codes(words, np.array([guess]))):
            return guess
    return int(answers[0])


def sampled(size: int, dice: Random, game: Game, position: Position) -> int:
    """The most informative of `size` random choices. One is a candidate, so the game advances."""
    first = any_candidate(dice, game, position)
    choices = game.choices(position)
    rest = choices[choices != first].tolist()
    sample = np.sort([first, *dice.sample(rest, min(size - 1, len(rest)))])
    return _most_telling(game, position.candidates, sample)


def _most_telling(game: Game, candidates: Indices, guesses: Indices) -> int:
    if game.weights:
        return most_promising(game.scorer, candidates, guesses, game.avoided, game.units)
    return most_informative(game.scorer, candidates, guesses, game.avoided)


def any_candidate(dice: Random, game: Game, position: Position) -> int:
    """A random candidate, and an avoided one only if there is no other."""
    free = position.candidates[~game.avoided[position.candidates]]
    own = free if len(free) else position.candidates
    return int(own[dice.randrange(len(own))])


def balance(game: Game, position: Position) -> int:
    """The guess whose distinct letters split the candidates most evenly.

    Where no letter tells them apart, all guesses tie, and the tie goes to a candidate.
    """
    size = len(position.candidates)
    merits = np.zeros(len(game.guesses))
    for letter, imbalance in imbalances(game.scorer.words(position.candidates)).items():
        merits += (size - imbalance) * (game.scorer.places(letter) > 0)
    choices = game.choices(position)
    return best_of(merits[choices], choices, position.candidates, game.avoided)


def imbalances(words: Words) -> dict[str, int]:
    """For each letter in use, the difference between the words with it and those without."""
    holders = Counter(letter for word in words for letter in set(word))
    return {letter: abs(2 * held - len(words)) for letter, held in holders.items()}


def heuristic(settings: Settings) -> Strategy:
    """The strategy that the settings name; entropy stands in for the exact search."""
    if settings.strategy == "random":
        return partial(any_candidate, Random(settings.seed))
    if settings.strategy == "balance":
        return balance
    if settings.sample is not None:
        return partial(sampled, settings.sample, Random(settings.seed))
    return entropy
