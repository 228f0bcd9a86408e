"""The simple strategies, against published figures and obvious twins."""

from dataclasses import replace
from random import Random
from statistics import mean

import pytest

import guesstree
from guesstree.model.rules import Row, Rules, fitting
from guesstree.model.spec import Spec
from guesstree.model.words import bundled
from guesstree.solver.game import Game
from guesstree.solver.heuristics import strategies

SOME = bundled("classic")[::12]


def test_letter_imbalances():
    found = strategies.imbalances(bundled("original"))
    ordered = sorted(found.items(), key=lambda pair: pair[1])
    assert ordered[:6] == [("e", 203), ("a", 497), ("r", 641), ("o", 969), ("t", 981), ("l", 1019)]
    assert ordered[-2:] == [("q", 2257), ("j", 2261)]


def test_the_best_balanced_answers():
    words, chosen = bundled("original"), []
    for _ in range(4):
        game = Game(Spec(words, words, Rules()))
        start = game.start()
        rest = [index for index in start.legal if words[index] not in chosen]
        position = replace(start, legal=start.legal[rest])
        chosen.append(words[strategies.balance(game, position)])
    assert chosen[:3] == ["alert", "alter", "later"]
    assert set(chosen[3]) != set("later")
    assert len(fitting(words, [Row("later", "YBYBB")])) == 21


@pytest.mark.parametrize("seed", range(20))
def test_balance_matches_its_twin(seed):
    candidates = tuple(sorted(Random(seed).sample(SOME, 1 + seed)))

    def merit(word):
        holders = [sum(letter in other for other in candidates) for letter in set(word)]
        return sum(len(candidates) - abs(2 * held - len(candidates)) for held in holders)

    game = Game(Spec(candidates, SOME, Rules()))
    expected = min(SOME, key=lambda word: (-merit(word), word not in candidates, word))
    assert SOME[strategies.balance(game, game.start())] == expected


def test_balance_guesses_a_candidate_among_anagrams():
    game = Game(Spec(("least", "stale", "steal"), ("abbey", "least", "stale", "steal"), Rules()))
    assert game.guesses[strategies.balance(game, game.start())] == "least"


def test_a_sample_of_the_whole_pool_is_entropy():
    game = Game(Spec(SOME, SOME, Rules()))
    everything = strategies.sampled(len(SOME), Random(0), game, game.start())
    assert everything == strategies.entropy(game, game.start())


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(
    "options",
    [{"strategy": "random"}, {"strategy": "balance"}, {"pool": "candidates", "sample": 25}],
)
def test_each_strategy_gives_a_whole_valid_tree(options, hard):
    tree = guesstree.build(answers=SOME, guesses=SOME, hard=hard, max_guesses=12, **options)
    assert not guesstree.verify(tree).problems
    assert tree.statistics.solved == len(SOME)


@pytest.mark.parametrize("options", [{"strategy": "random"}, {"pool": "candidates", "sample": 3}])
def test_the_seed_fixes_a_tree_of_candidates(options):
    first, again, other = (
        guesstree.build(answers=SOME, rescue=False, max_guesses=12, seed=seed, **options).root
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert all(node.guess in fitting(SOME, rows) for rows, node in first.walk())


def test_raise_beats_adieu_and_sampled_beats_random_over_seeds():
    rows = [
        row
        for seed in range(4)
        for row in guesstree.compare(["raise", "adieu"], ["sampled", "random"], seed=seed)
    ]
    raise_sampled, raise_random, adieu_sampled, adieu_random = (
        mean(row.total for row in rows[kind::4]) for kind in range(4)
    )
    assert raise_sampled < adieu_sampled and raise_random < adieu_random
    assert raise_sampled < raise_random and adieu_sampled < adieu_random
