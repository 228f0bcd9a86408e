"""Verdicts and their blockers, against a search that tries every tree."""

import random
from functools import cache
from itertools import product

import pytest

from guesstree import Rules, Settings, checker
from guesstree.model.spec import Spec
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.proving.evidence import statement
from guesstree.solver.proving.oracle import Oracle


def crowded_game(seed):
    """Words that crowd into families, so that many positions cannot be finished."""
    dice = random.Random(seed)
    crowd = list(map("".join, product("abcdefg", "aab", "bcdhi")))
    answers = set(dice.sample(crowd, 28))
    guesses = tuple(sorted(answers | {"".join(dice.choices("abcdefghi", k=3)) for _ in range(12)}))
    some = tuple(word for word in guesses if dice.random() < 0.3)
    pool, guarantee = dice.choice(["all", "all", "answers", "candidates"]), seed % 3 == 0
    # An avoided answer need not wait for words that the pool lacks, which the twin does not know.
    avoid = dice.choice(["none", some if pool == "all" or not guarantee else "none"])
    settings = Settings(pool=pool, avoid=avoid, guarantee=guarantee)
    return Spec(tuple(sorted(answers)), guesses, Rules(seed % 4 > 0, 5), settings), dice


def twin_for(game):
    @cache
    def finishes(at):
        if at.left < min(len(at.words), 2):
            return False
        allowed = game.allowed(at).nonzero()[0]
        return len(at.words) == 1 or any(all(map(finishes, game.groups(at, g))) for g in allowed)

    return finishes


@pytest.mark.parametrize(
    "seed", [*range(16), *(pytest.param(n, marks=pytest.mark.slow) for n in range(16, 200))]
)
def test_each_verdict_is_right_and_each_blocker_cannot_be_finished(seed):
    spec, dice = crowded_game(seed)
    game = checker.Game(statement(spec, None))
    oracle = Oracle(spec, Crew(Budget(memory=dice.choice([0.01, 50]))), game)
    finishes, shrunk, finished = twin_for(game), 0, 0
    for guess in dice.sample(range(len(game.guesses)), 12):  # later ones meet earlier blockers
        for group, left in product(game.groups(game.start, guess), (2, 3, 4)):
            at = group._replace(left=left)
            cause = oracle.cause(at)
            assert (cause is None) == finishes(at)
            if cause:
                assert set(cause.words) <= set(at.words) and cause.hints <= at.hints
                assert not finishes(cause)
            shrunk += cause not in (None, at)
            finished += cause is None
    assert finished and (shrunk or spec.settings.pool == "candidates")
