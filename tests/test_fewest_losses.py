"""--fewest-losses and --daily."""

import random
from itertools import product

import orjson
import pytest

import guesstree
import naive
from guesstree import InputError
from guesstree.model.words import bundled
from guesstree.render.text.summary import summary_lines

ILLS = [word for word in bundled("accepted") if word.endswith("ills")]


def outcome(tree, weights=None):
    lengths = tree.statistics.lengths
    total = sum(length * (weights[word] if weights else 1) for word, length in lengths.items())
    return (
        len(tree.lost),
        len(tree.others_lost) * (tree.search.others_lost_bound is not None),
        total,
    )


@pytest.mark.parametrize("seed", range(60))
def test_full_width_equals_naive(seed):
    answers, guesses = naive.random_lists(seed, 3 + seed % 9, 6)
    dice, hard, rescue = random.Random(seed), seed % 3 == 0, seed % 4 > 0
    opening = dice.sample(guesses, dice.choice([0, 1, 1, 2]))
    weights = {word: dice.choice([1, 2, 9]) for word in answers} if seed % 2 else None
    others = set(guesses) - set(answers) if rescue and not hard else ()
    for limit in range(max(len(opening), 1), 5):
        tree = guesstree.build(
            opening,
            answers=answers,
            guesses=guesses,
            strategy="optimal",
            fewest_losses=True,
            hard=hard,
            rescue=rescue,
            max_guesses=limit,
            weights=weights,
        )
        best = naive.fewest_losses(
            answers, guesses, limit, *opening, hard=hard, others=others, weights=weights
        )
        assert outcome(tree, weights) == best
        assert tree.statistics.missing == ()
        assert (tree.loses_fewest, tree.search.optimal) == (True, True)


def test_a_narrow_search_has_true_bounds_and_claims_only_what_they_meet(monkeypatch):
    monkeypatch.setattr("guesstree.solver.losses.engine.WIDTH", 1)
    monkeypatch.setattr("guesstree.solver.losses.engine.LOSING_REACH", 1)
    monkeypatch.setattr("guesstree.solver.losses.proof.MOST_PAIRS", 0)
    claims = set()
    small = [naive.random_lists(seed, 14, 6, (2, 3)) for seed in range(24)]
    missed = [naive.random_lists(seed, 26, 2, (3,)) for seed in (37, 189)]
    for (seed, (answers, guesses)), limit in product(enumerate([*small, *missed[::-1]]), (3, 4, 5)):
        lists, hard = {"answers": answers, "guesses": guesses}, seed % 3 == 0
        tree = guesstree.build(
            guesses[0], **lists, fewest_losses=True, hard=hard, max_guesses=limit
        )
        others = () if hard else tree.others
        best = naive.fewest_losses(answers, guesses, limit, guesses[0], hard=hard, others=others)
        assert tree.search.lost_bound <= best[0] <= len(tree.lost)
        assert (tree.search.others_lost_bound or 0) <= best[1]
        assert not tree.search.optimal or outcome(tree) == best
        says_fewest = any("answer" in s and "fewest" in s for s in summary_lines(tree, []))
        assert says_fewest == (0 < len(tree.lost) == tree.search.lost_bound)
        claims.add((tree.loses_fewest, len(tree.lost) == best[0]))
    assert claims >= {(True, True), (False, False)}


@pytest.mark.parametrize("seed", range(16))
def test_a_search_that_runs_out_of_effort_still_loses_the_fewest(seed, monkeypatch):
    monkeypatch.setattr("guesstree.solver.losses.engine.EFFORT", 1)
    answers, guesses = naive.random_lists(seed, 10, 6)
    for limit in (2, 3, 4):
        lists = {"answers": answers, "guesses": guesses}
        tree = guesstree.build(guesses[0], **lists, fewest_losses=True, max_guesses=limit)
        best = naive.fewest_losses(answers, guesses, limit, guesses[0], others=tree.others)
        assert outcome(tree)[:2] == best[:2]
        assert not tree.search.optimal or outcome(tree) == best


@pytest.mark.parametrize("hard", [False, True])
def test_neither_memory_nor_threads_change_where_the_effort_ends(hard, monkeypatch):
    options = {"answers": bundled("classic")[::3], "hard": hard, "rescue": False}
    ample = guesstree.build("fuzzy", fewest_losses=True, **options)
    monkeypatch.setattr("guesstree.solver.losses.engine.EFFORT", 10**6)
    one, other = (
        guesstree.build("fuzzy", fewest_losses=True, **options, jobs=jobs, memory=memory)
        for jobs, memory in [(1, 1000), (3, 0.001)]
    )
    assert one == other
    assert one.statistics.total > ample.statistics.total


@pytest.mark.parametrize(
    ("opener", "limit", "avoid", "lost"),
    [
        ("trace", 2, "offensive", 2165),
        ("trace", 3, "offensive", 922),
        pytest.param("tenor", 4, "offensive", 17, marks=pytest.mark.slow),
        pytest.param("raced", 4, "none", 17, marks=pytest.mark.slow),
        pytest.param("raced", 4, "offensive", 19, marks=pytest.mark.slow),
    ],
)
def test_published_losses(opener, limit, avoid, lost):
    options = {"max_guesses": limit, "avoid": avoid, "rescue": False}
    tree = guesstree.build(opener, answers="original", fewest_losses=True, **options)
    assert len(tree.lost) == tree.search.lost_bound == lost


def test_it_gives_up_the_most_obscure_words():
    tree = guesstree.build(
        "crane", answers=["crane"], guesses=ILLS, fewest_losses=True, max_guesses=4
    )
    saved = set(ILLS) - set(tree.others_lost)
    assert len(saved) == 6
    assert saved - {"cills", "rills", "nills"} <= set(bundled("familiar"))


@pytest.mark.slow
def test_the_old_daily_options_give_slate_its_old_promise(run, tmp_path):
    old = ["--past", "none", "--protect", "accepted", "--pool", "familiar"]
    result = orjson.loads(run("build", "slate", "--daily", *old, "--out", "t", "--json").stdout)
    assert (result["lost"], result["others"]["lost"]) == ([], ["jills"])
    assert (result["others_lost_bound"], result["cannot_lose"]) == (1, False)
    assert result["average"] == result["weighted_average"] <= 3.6
    tree = guesstree.load(tmp_path / "t")
    assert tree.answers == bundled("daily")
    familiar = set(bundled("familiar"))
    odd = [word for word in tree.answers if any(r.guess not in familiar for r in tree.game(word))]
    assert len(odd) == result["unfamiliar_games"] <= len(tree.answers) / 100
    assert "Loses only JILLS" in " ".join(summary_lines(tree, []))


@pytest.mark.parametrize("opener", ["adieu", pytest.param("crane", marks=pytest.mark.slow)])
def test_daily_hard_mode_is_legal_and_loses_just_what_the_stored_tree_does(opener):
    tree = guesstree.build(opener, daily=True, hard=True)
    report = guesstree.verify(tree)
    assert (report.valid, report.obeys_hard_mode) == (True, True)
    assert tree.lost == guesstree.load(opener, hard=True).lost
    assert tree.loses_fewest
    assert len(tree.lost) == {"adieu": 2, "crane": 5}[opener]
    assert set(tree.lost) <= set(tree.used)


def test_an_unfamiliar_word_is_played_only_to_save_a_loss():
    """JIBED tells the three apart at once, but the pool is of answers only."""
    lists = {"answers": ["bumpy", "dumpy", "jumpy", "crane"], "guesses": ["jibed"]}
    for limit, games in (3, 3), (4, 0):
        tree = guesstree.build("crane", daily=True, pool="answers", max_guesses=limit, **lists)
        assert (tree.lost, tree.unfamiliar_games) == ((), games)


def test_a_time_limit_always_gives_a_tree(monkeypatch):
    monkeypatch.setattr("guesstree.solver.crew.GRACE_SECONDS", 0)
    tree = guesstree.build(
        "crane", fewest_losses=True, max_guesses=3, time_limit=1e-9, rescue=False
    )
    assert tree.statistics.missing == ()
    assert (tree.search.lost_bound, tree.search.optimal) == (0, False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"daily": True, "guarantee": True}, "leave out --guarantee"),
        ({"fewest_losses": True, "strategy": "random"}, "leave out --strategy random"),
        ({"daily": True, "sample": 3}, "leave out --sample"),
    ],
)
def test_contradictions_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        guesstree.build("crane", **options)


@pytest.mark.slow
def test_no_other_build_writes_into_the_daily_folder(run, tmp_path):
    quick = ["--no-rescue", "--time-limit", 0.01, "--json"]
    ways = ["--daily"], ["--answers", "daily"], ["daily"]
    files = [orjson.loads(run("build", "crane", *way, *quick).stdout)["files"][0] for way in ways]
    assert len(set(files)) == 3
    assert "CRANE" in run("next", "--tree", (tmp_path / files[0]).parent).stdout
