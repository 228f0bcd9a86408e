"""Avoided words in the trees that are built."""

import random
from dataclasses import replace
from math import inf

import orjson
import pytest

import guesstree
import naive
from guesstree import InputError, NoTreeError, Settings
from guesstree.model.words import bundled

OFFENSIVE = set(bundled("offensive"))
FAMILY = ["bumpy", "dumpy", "jumpy"]


def test_the_bundled_lists_fit_together():
    likely, daily, familiar = (set(bundled(name)) for name in ("likely", "daily", "familiar"))
    assert set(bundled("accepted")) - set(bundled("original")) > OFFENSIVE
    assert daily == likely - OFFENSIVE
    assert daily | {"hills", "baked"} < familiar < set(bundled("accepted")) - OFFENSIVE


def test_a_default_tree_plays_no_offensive_word_while_another_fits(raise_tree):
    assert naive.played_while_another_fits(raise_tree, OFFENSIVE, raise_tree.guesses) == set()
    assert raise_tree.other_statistics.missing == ()


def test_avoid_none_gives_the_released_tree():
    tree = guesstree.build("raise", avoid="none")
    assert (tree.statistics.total, len(tree.other_statistics.over(6))) == (8014, 301)
    played = naive.played_while_another_fits(tree, OFFENSIVE, tree.guesses)
    assert set(replace(tree, settings=Settings()).avoided_guesses) == played != set()


def test_an_offensive_answer_waits_for_the_other_words_that_fit():
    tree = guesstree.build("crane", answers="likely", rescue=False)
    assert naive.played_while_another_fits(tree, OFFENSIVE, tree.guesses) == set()


def small_game(seed, most_answers):
    answers, guesses = naive.random_lists(seed, most_answers, 14)
    dice = random.Random(seed)
    avoid = dice.sample(guesses[1:], int((len(guesses) - 1) * dice.choice([0.3, 0.7])) or 1)
    pool = ["all", "all", "answers", guesses[::2]][seed // 2 % 4]
    return answers, guesses, {"hard": bool(seed % 2), "pool": pool, "avoid": avoid}


@pytest.mark.parametrize("strategy", ["entropy", "balance", "random", "optimal"])
@pytest.mark.parametrize("seed", range(12))
def test_every_strategy_keeps_the_rule_given_time(seed, strategy):
    answers, guesses, options = small_game(seed, 12)
    tree = guesstree.build(
        answers=answers, guesses=guesses, strategy=strategy, max_guesses=30, **options
    )
    avoid, pool = set(options["avoid"]), options["pool"]
    pooled = {"all": guesses, "answers": answers}.get(str(pool)) or {*answers, *pool}
    for rows, node in tree.root.walk():
        fitting = {word for word in guesses if naive.fits(word, rows)}
        if node.guess in avoid and fitting - avoid:  # only where the pool has no other way on
            assert node.guess in answers
            for word in set(pooled) - avoid:
                is_useful = word in fitting or len({naive.score(word, w) for w in fitting}) > 1
                assert not is_useful or (options["hard"] and not naive.is_legal(word, rows))


@pytest.mark.parametrize("guarantee", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_searches_with_an_own_list_agree_with_naive(seed, guarantee):
    answers, guesses, options = small_game(seed, 4 + seed % 9)
    options["guarantee"] = guarantee
    patient = naive.exhaustive(answers, guesses, **options)
    barred = set(options["avoid"]).difference(answers)
    hurried = naive.exhaustive(answers, guesses, **options | {"avoid": barred})
    options |= {"answers": answers, "guesses": guesses, "strategy": "optimal"}
    for limit in (2, 3, 4, 6):
        can_wait = patient(limit, guesses[0]) < inf
        if (total := (patient if can_wait else hurried)(limit, guesses[0])) == inf:
            condition = "your --avoid list" * bool(barred)
            with pytest.raises(NoTreeError, match=rf"{condition}\. This is proved"):
                guesstree.build(guesses[0], max_guesses=limit, **options)
            continue
        tree = guesstree.build(guesses[0], max_guesses=limit, **options)
        assert tree.search.optimal == (tree.statistics.total == total)
        assert tree.search.bound <= total <= tree.statistics.total
        followed = guesses if guarantee else answers
        early = naive.played_while_another_fits(tree, options["avoid"], followed)
        assert early <= set(() if can_wait else answers)
        if (guarantee and can_wait) or set(answers).isdisjoint(options["avoid"]):
            assert tree.statistics.total == total


def test_the_default_list_only_breaks_ties_in_an_optimal_tree():
    options = {"strategy": "optimal", "answers": "likely", "rescue": False}
    tree, plain = (guesstree.build("tarse", avoid=a, **options) for a in ("offensive", "none"))
    assert (tree.statistics.total, tree.statistics.worst) == (11765, plain.statistics.worst)
    kept = naive.played_while_another_fits(tree, OFFENSIVE, tree.answers)
    assert kept < naive.played_while_another_fits(plain, OFFENSIVE, tree.answers)


def test_the_summary_says_when_an_avoided_word_remains(run, tmp_path):
    """Only DBAGS tells these answers apart."""
    (tmp_path / "a").write_text("bumpy dumpy gumpy jumpy")
    (tmp_path / "g").write_text("dbags xxxxx")
    command = ["build", "xxxxx", "--strategy", "optimal", "--answers", "a", "--guesses", "g"]
    command += ["--avoid", "offensive"]
    assert "It plays 1 avoided word for the sake of its total: D****." in run(*command).stdout
    assert orjson.loads(run(*command, "--json").stdout)["avoided"] == ["dbags"]
    assert "avoided" not in run(*command, "--pool", "answers").stdout


def test_ties_in_rankings_and_comparisons_pass_an_offensive_word_over():
    lists = {"answers": FAMILY, "guesses": ["dbags", "jibed"]}
    for by in ("information", "optimal"):
        ranked = [row.word for row in guesstree.rank_openers(["dbags", "jibed"], by=by, **lists)]
        assert ranked == ["jibed", "dbags"]
    assert guesstree.rank_openers(top=1, avoid="none", **lists)[0].word == "dbags"
    assert guesstree.compare(["raise"], ["entropy"])[0].total == 8014


def test_lists_may_hold_any_other_words_and_stay_with_the_tree(tmp_path):
    (tmp_path / "mine.txt").write_text("JIBED\nrude\nzzzzz\n")
    notes = []
    tree = guesstree.build(
        answers=FAMILY,
        guesses=["jibed", "abjad", "debug"],
        avoid=tmp_path / "mine.txt",
        pool=["abjad", "jibed"],
        note=notes.append,
    )
    assert (tree.opener, tree.avoided, len(notes)) == ("abjad", {"jibed"}, 2)
    assert guesstree.load(guesstree.save(tree, tmp_path)[0]) == tree
    with pytest.raises(InputError, match="--avoid must be a file or one of none, "):
        guesstree.build(avoid="nothing")


@pytest.mark.parametrize("avoid", ["offensive", "none"])
def test_a_slur_among_the_classic_answers_is_no_probe(avoid):
    """GIPSY and POGEY each tell the three apart, and GIPSY comes first."""
    answers = ["chogs", "chops", "chows"]
    tree = guesstree.build(
        "crane", answers=answers, guesses=["crane", "gipsy", "pogey"], avoid=avoid
    )
    assert tree.root.next["GBBBB"].guess == ("gipsy" if avoid == "none" else "pogey")
    assert tree.statistics.total == 9
