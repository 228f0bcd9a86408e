from itertools import product
from math import inf

import pytest

import guesstree
import naive
from guesstree import NoTreeError
from guesstree.model.words import bundled
from guesstree.solver.crew import Crew


@pytest.mark.slow
def test_spart_cannot_lose():
    tree = guesstree.build("spart", guarantee=True, jobs=1)
    report = guesstree.verify(tree, answers="accepted")
    assert (report.valid, report.statistics.solved, report.worst) == (True, 14855, 6)
    assert tree.search.bound == 7991 < tree.statistics.total <= 8024
    assert not tree.search.optimal
    assert guesstree.build("spart", guarantee=True, jobs=3, memory=2) == tree


def test_a_failure_names_the_family_in_the_way():
    with pytest.raises(NoTreeError, match=r"This is proved.*_ILLS") as failure:
        guesstree.build("tarse", guarantee=True)
    assert failure.value.proved
    assert {"jills", "vills", "zills"} <= set(failure.value.family)


def test_a_narrow_search_that_fails_claims_no_proof(monkeypatch):
    monkeypatch.setattr("guesstree.solver.losses.engine.REACH", 1)
    monkeypatch.setattr("guesstree.solver.losses.engine.WIDTH", 1)
    with pytest.raises(NoTreeError, match="not proved") as failure:
        guesstree.build("crane", guarantee=True)
    assert not failure.value.proved


def test_an_opener_is_not_called_best_when_time_cut_the_list_short(monkeypatch):
    monkeypatch.setattr(Crew, "time_spent", lambda _crew: 0.9)
    words = bundled("classic")[::150]
    tree = guesstree.build(answers=words, guesses=words, guarantee=True, time_limit=1)
    assert (tree.search.optimal, tree.search.best_opener) == (True, False)


@pytest.mark.slow
def test_hard_mode_cannot_lose_in_eight():
    tree = guesstree.build("clart", guarantee=True, hard=True, max_guesses=8)
    report = guesstree.verify(tree, answers="accepted")
    assert (report.valid, report.obeys_hard_mode, report.worst) == (True, True, 8)


@pytest.mark.parametrize(
    "seed", [*range(66), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(66, 72))]
)
def test_full_width_equals_naive(seed):
    lengths = (2, 3, 4, 5) if seed < 66 else (7,)  # long words need a compile of their own
    answers, guesses = naive.random_lists(seed, 2 + seed % 9, 16, lengths)
    hard, pool = bool(seed % 2), ("all", "all", "answers", "candidates")[seed // 2 % 4]
    opener = None if seed % 5 < 2 else guesses[seed % len(guesses)]
    best = naive.exhaustive(answers, guesses, hard=hard, pool=pool, guarantee=True)
    options = {
        "answers": answers,
        "guesses": guesses,
        "hard": hard,
        "pool": pool,
        "guarantee": True,
    }
    for limit in (1, 2, 3, 4, 5, 6):
        if best(limit, opener) == inf:
            with pytest.raises(NoTreeError, match="This is proved"):
                guesstree.build(opener, max_guesses=limit, **options)
        else:
            tree = guesstree.build(opener, max_guesses=limit, **options)
            assert tree.statistics.total == best(limit, opener)
            assert tree.search.optimal
            assert tree.root.depth() <= limit


def test_a_limited_width_never_beats_or_contradicts_the_full_one(monkeypatch):
    monkeypatch.setattr("guesstree.solver.losses.engine.WIDTH", 1)
    monkeypatch.setattr("guesstree.solver.losses.engine.REACH", 1)
    outcomes = set()
    missed = 86, 162, 216  # rare games in which this width finds none of the trees that exist
    for seed, limit in product([*range(40), *missed], (4, 5)):
        answers, guesses = naive.random_lists(seed, 14, 24, (3, 4))
        options = {"hard": seed % 4 == 1, "ultra_hard": seed % 4 == 3, "guarantee": True}
        full = naive.exhaustive(answers, guesses, **options)(limit, guesses[0])
        try:
            tree = guesstree.build(
                guesses[0], answers=answers, guesses=guesses, max_guesses=limit, **options
            )
        except NoTreeError as failure:
            assert full == inf or not failure.proved
            outcomes.add("refuted" if failure.proved else "missed" if full < inf else "unsure")
        else:
            assert tree.search.bound <= full <= tree.statistics.total
            assert not tree.search.optimal or tree.statistics.total == full
            outcomes.add("equal" if tree.statistics.total == full else "worse")
    assert outcomes >= {"refuted", "missed", "equal", "worse"}


def test_a_familiar_word_wins_a_tie():
    """ABJAD and JIBED both tell the three apart; only JIBED is an answer."""
    answers = ["bumpy", "dumpy", "jumpy", "jibed", "crane"]
    tree = guesstree.build(
        "crane", answers=answers, guesses=["abjad"], guarantee=True, max_guesses=3
    )
    assert tree.root.next["BBBBB"].guess == "jibed"


@pytest.mark.slow
def test_a_time_limit_keeps_the_guarantee(monkeypatch):
    monkeypatch.setattr("guesstree.solver.crew.GRACE_SECONDS", inf)
    tree = guesstree.build("spart", guarantee=True, strategy="optimal", time_limit=1e-6)
    assert (tree.root.depth(), tree.search.optimal) == (6, False)
    assert tree.other_statistics.solved == 14855 - 2309
