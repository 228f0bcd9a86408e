"""The search that proves the least loss, against a twin that tries every guess with no bounds."""

import random
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

import guesstree
import naive
from guesstree import score
from guesstree.model.rules import Row, Rules
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.words import bundled
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game
from guesstree.solver.losses.engine import LossEngine
from guesstree.solver.losses.kernels.neighbours import NEIGHBOUR_CELLS
from guesstree.solver.total import buffers
from guesstree.solver.total.engine import NO_LIMIT, Exhausted


def crowded_lists(seed, size=22):
    """Words that differ in one or two places, so that many are lost, and a few other guesses."""
    dice = random.Random(seed)
    words = ["".join(word) for word in product("abcdefghij", "ab", "aklm")]
    answers = sorted(dice.sample(words, size))
    others = {"".join(dice.choices("abcdefghijklm", k=3)) for _ in range(8)}
    return answers, sorted({*answers, *others})


def twin(weights, guesses, allows, avoid=frozenset()):
    @cache
    def least(words, legal, left):
        if not left:
            return sum(weights[word] for word in words)
        if len(words) <= left:
            return 0
        playable = legal - avoid | words if words <= avoid else legal - avoid
        return min(after(guess, words, legal, left) for guess in playable)

    @cache
    def after(guess, words, legal, left):
        groups = {}
        for word in words - {guess}:
            groups.setdefault(score(guess, word), set()).add(word)
        return sum(
            least(frozenset(group), legal & still_legal(Row(guess, code)), left - 1)
            for code, group in groups.items()
        )

    @cache
    def still_legal(row):
        return frozenset(guess for guess in guesses if allows(guess, [row]))

    return lambda left: least(frozenset(weights), frozenset(guesses), left)


@pytest.mark.parametrize("seed", range(36))
def test_the_least_loss_equals_the_twin_s_at_any_cut_off(seed):
    dice, (answers, guesses) = random.Random(seed), crowded_lists(seed)
    is_hard, is_ultra = seed % 6 > 0, seed % 6 == 5
    weights = {word: dice.choice([1, 2, 9, 400]) if seed % 4 else 1 for word in answers}
    avoid = tuple(dice.sample(answers, 2)) if seed % 5 == 4 else ()
    allows = naive.fits if is_ultra else naive.is_legal if is_hard else lambda *_: True
    settings = Settings("search", avoid=avoid or "none", fewest_losses=True, rescue=False)
    for limit in 1, 2, 3, 4, 5:
        rules = Rules(is_hard, limit, ultra_hard=is_ultra)
        game = Game(Spec(tuple(answers), tuple(guesses), rules, settings, weights=weights))
        units = dict(zip(answers, game.units[game.answers].tolist(), strict=True))
        least = twin(units, guesses, allows, frozenset(avoid))(limit)
        engine, known = LossEngine(game, Crew(Budget())), np.zeros(NEIGHBOUR_CELLS, np.int64)
        for cutoff in sorted({1, least // 2 + 1, least or 1, least + 1}):
            found, _ = engine.exact_loss(engine.question(game.start(), cutoff), 0, known, NO_LIMIT)
            assert min(cutoff, least) <= found <= least


def test_a_search_that_runs_out_of_effort_leaves_no_false_neighbour():
    answers, guesses = crowded_lists(0, 30)
    settings = Settings("search", avoid="none", fewest_losses=True, rescue=False)
    game = Game(Spec(tuple(answers), tuple(guesses), Rules(True, 4), settings))
    engine, known = LossEngine(game, Crew(Budget())), np.zeros(NEIGHBOUR_CELLS, np.int64)
    question = engine.question(game.start())
    with pytest.raises(Exhausted):
        engine.exact_loss(question, 0, known, 1)
    least = twin(dict.fromkeys(answers, 1), guesses, naive.is_legal)(4)
    assert engine.exact_loss(question, 0, known, NO_LIMIT)[0] == least


def test_the_tables_of_thousands_of_branches_fit_in_a_gigabyte(monkeypatch):
    settings = Settings("search", pool="answers", fewest_losses=True, rescue=False)
    game = Game(Spec(bundled("classic"), bundled("classic"), Rules(), settings))
    engine, sizes = LossEngine(game, Crew(Budget())), []
    fixed = tuple(game.scorer.indices(["crane", "split", "dough"]))
    monkeypatch.setattr(buffers, "empty_table", lambda size, **_: sizes.append(size))
    engine.divide(game.past_fixed(replace(engine.top, fixed=fixed))[1])
    assert len(sizes) > 1500
    assert sum(sizes) < 10**9


@pytest.fixture
def narrow(monkeypatch):
    """A search so narrow that it often loses more than it must."""
    monkeypatch.setattr("guesstree.solver.losses.engine.WIDTH", 1)
    monkeypatch.setattr("guesstree.solver.losses.engine.LOSING_REACH", 1)


@pytest.mark.usefixtures("narrow")
def test_a_proof_mends_a_tree_that_loses_too_many(monkeypatch):
    def tree_for(seed):
        answers, guesses = crowded_lists(seed, 30)
        lists = {"answers": answers, "guesses": [*guesses, "zzz"], "hard": True}
        return guesstree.build("zzz", **lists, fewest_losses=True, max_guesses=5)

    proved = [tree_for(seed) for seed in range(5)]
    for tree in proved:
        least = twin(dict.fromkeys(tree.answers, 1), tree.guesses, naive.is_legal)(4)
        assert len(tree.lost) == tree.search.lost_bound == least
    monkeypatch.setattr("guesstree.solver.losses.proof.MOST_PAIRS", 0)
    assert any(len(tree_for(seed).lost) > len(tree.lost) for seed, tree in enumerate(proved))


@pytest.mark.usefixtures("narrow")
def test_a_proof_that_runs_out_of_effort_claims_nothing(monkeypatch):
    monkeypatch.setattr("guesstree.solver.losses.claims.PROOF_EFFORT", 0)
    answers, guesses = crowded_lists(0, 30)
    lists = {"answers": answers, "guesses": [*guesses, "zzz"], "hard": True}
    tree = guesstree.build("zzz", **lists, fewest_losses=True, max_guesses=5)
    assert tree.search.lost_bound < len(tree.lost)
    assert not tree.loses_fewest


@pytest.mark.usefixtures("narrow")
def test_the_bound_on_other_words_holds_where_that_on_answers_is_not_met(monkeypatch):
    """Here the best tree loses more answers than their bound, and so saves another word."""
    monkeypatch.setattr("guesstree.solver.losses.proof.MOST_PAIRS", 0)
    monkeypatch.setattr("guesstree.solver.losses.engine.EFFORT", 1000)
    answers = (
        "aaa aba baa bak bbk caa cak cba cbm dba dbm eaa ebk fal fba fbm gal gba gbl gbm "
        "haa hak hba hbm ibk ibm jaa jak jbk jbl jbm"
    )
    others = "ahc cbk dkm eba gak gbk gda gfl zzz"
    lists = {"answers": answers.split(), "guesses": others.split(), "protect": "accepted"}
    lists["hard"] = True
    narrow = guesstree.build("zzz", **lists, fewest_losses=True, max_guesses=5)
    monkeypatch.setattr("guesstree.solver.losses.engine.WIDTH", 64)
    best = guesstree.build("zzz", **lists, fewest_losses=True, max_guesses=5)
    assert narrow.search.lost_bound < len(best.lost) < len(narrow.lost)
    assert narrow.search.others_lost_bound <= len(best.protected_lost) == 1
