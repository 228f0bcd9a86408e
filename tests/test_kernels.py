"""The vector kernels against plain Python, on the real lists."""

import random
from dataclasses import replace

import numpy as np
import pytest

import naive
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.words import bundled
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game
from guesstree.solver.runtime.jit import entry
from guesstree.solver.runtime.lanes import LANES
from guesstree.solver.runtime.memory import pointers
from guesstree.solver.total import buffers
from guesstree.solver.total.engine import Engine
from guesstree.solver.total.kernels.bounds import rate, scan
from guesstree.solver.total.kernels.cost import NEVER
from guesstree.solver.total.kernels.overlaps import sure_repeats
from guesstree.solver.total.kernels.state import position_of
from naive import is_legal


@entry
def rated(memory, whole, question, floor):
    work, view = pointers(memory), pointers(whole)
    at = position_of(work, question)
    rate(work, view, at, floor)


@pytest.mark.parametrize("many_openers", [False, True])
@pytest.mark.parametrize("hard", [False, True])
def test_merits_above_the_floor_are_exact(hard, many_openers):
    answers = bundled("classic")[::3]
    guesses = tuple(sorted({*answers, *bundled("accepted")[::60]}))
    game = Game(Spec(answers, guesses, Rules(hard), Settings(avoid="none")))
    engine = Engine(game, game.start(), Crew(Budget()), many_openers=many_openers).ready()
    dice = random.Random(0)
    branches = game.branches(game.start(), dice.randrange(len(guesses)))
    positions = sorted(branches.values(), key=lambda position: -len(position.candidates))[:9]
    for size in (1, 4, 5, 41, 300):
        sample = np.sort(dice.sample(game.answers.tolist(), size))
        positions.append(replace(game.start(), candidates=sample))
    for position in positions:
        words = game.scorer.words(position.candidates)
        rows = position.rows if hard else []
        true = np.array(
            [
                (len({naive.score(g, word) for word in words}) + (g in words)) * is_legal(g, rows)
                for g in guesses
            ]
        )
        for floor in (0, 1, int(np.median(true)), int(true.max()) - 1, 300):
            engine._run(rated, (engine.question(position), floor))
            merits = engine._idle[-1]["merits"][engine.columns]
            assert (merits <= true).all()
            assert (merits == true)[true > floor].all()


@entry
def repeats_before_a_scan(memory, whole, question):
    work, view = pointers(memory), pointers(whole)
    at = position_of(work, question)
    repeats = sure_repeats(view, at)
    scan(work, view, at, NEVER)
    return repeats


def test_overlaps_never_claim_more_repeats_than_the_best_guess_has():
    answers = bundled("classic")[::15]
    game = Game(Spec(answers, answers, Rules(), Settings(avoid="none")))
    engine, dice = Engine(game, game.start(), Crew(Budget())), random.Random(0)
    group, met = set(dice.sample(answers, 60)), 0
    for _ in range(100):
        group ^= set(dice.sample(answers, 2))
        position = replace(game.start(), candidates=game.scorer.indices(sorted(group)))
        true = len(group) - max(len({naive.score(g, word) for word in group}) for g in answers)
        sure = engine._run(repeats_before_a_scan, (engine.question(position),))
        assert sure <= true
        met += sure == true > 0
    assert met > 10


def test_checked_mode_sees_a_buffer_that_is_too_small(monkeypatch):
    def cramped(*arguments):
        return scratch(*arguments) | {"merits": buffers.buffer(LANES, np.uint8)}

    scratch, words = buffers.scratch, bundled("classic")[::20]
    monkeypatch.setattr(buffers, "scratch", cramped)
    game = Game(Spec(words, words))
    with pytest.raises(AssertionError, match="overran merits"):
        Engine(game, game.start(), Crew(Budget())).total(game.start(), cutoff=0)
