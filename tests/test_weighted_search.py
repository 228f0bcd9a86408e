"""Every search with weights, against the naive solver."""

import random
from datetime import date
from math import inf

import orjson
import pytest

import guesstree
import naive
from guesstree import InputError, NoTreeError
from guesstree.model.rules import fitting
from guesstree.model.words import bundled

UMPY = {"bumpy": 1, "dumpy": 1, "jumpy": 50}


def weighted_lists(seed, answers=12, others=14):
    answers, guesses = naive.random_lists(seed, answers, others)
    dice = random.Random(seed)
    sizes = dice.choice([(1, 2, 3), (1, 1, 1, 40), (0, 1, 7), range(1, 3000)])
    weights = {word: dice.choice(sizes) for word in answers} | {answers[0]: 1}
    return {"answers": answers, "guesses": guesses, "weights": weights}


def total(tree, weights):
    return sum(weights[word] * length for word, length in tree.statistics.lengths.items())


@pytest.mark.parametrize("seed", range(64))
def test_the_exact_search_and_the_guarantee_equal_naive(seed):
    lists = weighted_lists(seed, 4 + seed % 11)
    avoid = lists["guesses"][1::4] if seed % 5 == 0 else []
    rules = {"hard": bool(seed % 2), "guarantee": seed % 4 > 1}
    opener = lists["guesses"][0] if seed % 3 else None
    others = [word for word in avoid if word not in lists["answers"]]
    if not rules["guarantee"]:  # so that no avoided answer is put off afterwards
        avoid = others
    best, hurried = (naive.exhaustive(**lists, **rules, avoid=words) for words in (avoid, others))
    options = lists | rules | {"strategy": "optimal", "avoid": avoid or "none"}
    for limit in (2, 3, 4, 6):
        if best(limit, opener) == inf > hurried(limit, opener):  # an avoided answer cannot wait
            tree = guesstree.build(opener, max_guesses=limit, **options)
            assert total(tree, lists["weights"]) >= hurried(limit, opener)
            assert (tree.others_lost, tree.avoided_guesses != ()) == ((), True)
        elif best(limit, opener) == inf:
            with pytest.raises(NoTreeError, match="This is proved"):
                guesstree.build(opener, max_guesses=limit, **options)
        else:
            tree = guesstree.build(opener, max_guesses=limit, **options)
            assert total(tree, lists["weights"]) == best(limit, opener)
            assert tree.search.optimal


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_larger_positions_equal_naive(seed):
    """Large enough for scans, and for weights that do not fit a lane."""
    dice = random.Random(seed)
    answers = dice.sample([w for w in bundled("classic") if w.endswith("er")], 20)
    guesses = sorted({*answers, *dice.sample(bundled("classic"), 48)})
    lists = {"answers": answers, "guesses": guesses}
    lists["weights"] = {word: int(dice.paretovariate(0.7)) for word in answers}
    [choice] = guesstree.best(**lists, top=1, max_guesses=4)
    assert choice.total == naive.exhaustive(**lists)(4)


@pytest.mark.parametrize("seed", range(12))
def test_best_review_and_openers_equal_naive(seed):
    lists, hard = weighted_lists(seed), bool(seed % 2)
    answers, guesses, weights = lists.values()
    best, whole = naive.exhaustive(**lists, hard=hard), sum(weights.values())
    totals = sorted(best(9, word) for word in guesses)[:3]
    options = lists | {"hard": hard, "max_guesses": 9}
    assert [choice.total for choice in guesstree.best(top=3, **options)] == totals
    ranked = guesstree.rank_openers(by="optimal", top=3, **options)
    assert [row.total for row in ranked] == totals
    assert ranked[0].average == pytest.approx(totals[0] / whole)

    played = list(dict.fromkeys([guesses[-1], answers[0]]))
    review = guesstree.review(played, **options)
    assert review.par == pytest.approx(best(9, played[0]) / whole)
    rows = [(played[0], naive.score(played[0], answers[0]))]
    for row in review.rows[1:]:
        left = sum(weights[word] for word in fitting(answers, rows))
        given_away = (best(9, row.guess, rows=rows) - best(9, rows=rows)) / left
        assert row.given_away == pytest.approx(given_away)
    assert review.par + sum(r.given_away - r.luck for r in review.rows) == pytest.approx(
        len(played)
    )


@pytest.mark.parametrize("size", [5, 40, 300])
def test_bits_are_weighted(size):
    dice = random.Random(size)
    weights = {word: dice.randint(1, 99) for word in dice.sample(bundled("classic"), size)}
    words = ["raise", "mummy", "crane"]
    for row in guesstree.rank_openers(words, answers=list(weights), weights=weights):
        assert row.bits == pytest.approx(naive.weighted_entropy(row.word, weights))


def test_entropy_tries_the_likeliest_first():
    tree = guesstree.build("crane", answers=list(UMPY), weights=UMPY, rescue=False)
    assert tree.root.next["BBBBB"].guess == "jumpy"
    plain = guesstree.build("crane", answers=list(UMPY), rescue=False)
    assert tree.weighted_average < plain.statistics.weighted_average(UMPY)


@pytest.mark.parametrize(("strategy", "expected"), [("entropy", 7920), ("optimal", 7894)])
def test_equal_weights_give_the_plain_totals(strategy, expected):
    weights = dict.fromkeys(bundled("classic"), 0.3)
    tree = guesstree.build("salet", strategy=strategy, weights=weights, rescue=False, avoid="none")
    assert tree.statistics.total == expected


def test_a_proof_for_rounded_weights_says_so():
    weights, notes = {"bumpy": 1e-9, "dumpy": 0.123456789, "jumpy": 1.0}, []
    options = {"answers": list(weights), "weights": weights, "note": notes.append}
    tree = guesstree.build("crane", strategy="optimal", rescue=False, **options)
    assert tree.root.next["BBBBB"].guess == "jumpy"
    assert any("rounds the weights" in note for note in notes)


def test_a_progress_file_is_for_one_set_of_weights(tmp_path):
    options = {"by": "optimal", "answers": list(UMPY), "progress_file": tmp_path / "progress"}
    guesstree.rank_openers(["crane"], weights=UMPY, **options)
    for weights in None, UMPY | {"bumpy": 2}:
        with pytest.raises(InputError, match="differs in --weights"):
            guesstree.rank_openers(["crane"], weights=weights, **options)


def test_the_commands_take_past_answers(run, tmp_path):
    (tmp_path / "answers").write_text("bumpy\ndumpy\nlumpy\n")
    (tmp_path / "past").write_text("2024-01-01 bumpy\n2024-01-02 dumpy\n2024-01-03 lumpy\n")
    options = ["--answers", "answers", "--past", "past", "--on", "3 Jan 2024", "--json"]
    built = orjson.loads(run("build", "crane", *options, "--no-rescue").stdout)
    tree = guesstree.load(tmp_path / built["files"][0])
    assert tree.settings.on == "2024-01-03"
    assert tree.weights["lumpy"] > tree.weights["bumpy"] > 0
    assert built["weighted_average"] == tree.weighted_average != built["average"]
    best = orjson.loads(run("best", "crane", "bbbbb", *options).stdout)
    assert best[0]["word"] == "lumpy"


def test_the_day_is_today_unless_given():
    before = date.today()
    tree = guesstree.build("crane", answers=list(UMPY), past=["bumpy"], rescue=False)
    assert before <= date.fromisoformat(tree.settings.on) <= date.today()


@pytest.mark.slow
def test_past_answers_pay_on_the_games_that_follow(reference):
    history = reference / "history" / "answers.csv"
    tree = guesstree.build("saint", daily=True, past=history, on="2026-01-01")
    rows = [line.split(",") for line in history.read_text().split()[1:]]
    lengths = [len(tree.game(word)) for day, word in rows if day >= "2026"]
    assert tree.lost == tree.protected_lost == ()
    assert sum(lengths) / len(lengths) <= 3.35


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": UMPY, "past": ["bumpy"]}, "not both"),
        ({"on": "2026-01-01"}, "only with past answers"),
    ],
)
def test_contradictions_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        guesstree.build("crane", answers=list(UMPY), **options)
