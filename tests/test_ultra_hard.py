"""Ultra-hard mode, where every guess fits all the rows so far."""

import random
from math import inf

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

import guesstree
import naive
from guesstree import InputError, NoCertificateError, NoTreeError, Rules
from guesstree.model.mode import ULTRA_HARD

OPTIMAL = {"strategy": "optimal", "ultra_hard": True, "rescue": False}

# After SHARD BBBBB nothing is shown, so hard mode allows JIBED. Its D is grey, so it does not fit.
LISTS = {"answers": ["bumpy", "jumpy", "lumpy", "shard"], "guesses": ["jibed"]}
ROWS = [("shard", "BBBBB")]
FILES = ("--answers", "answers", "--guesses", "guesses")


@pytest.fixture
def trees(tmp_path):
    """The lists as files, and the folders `hard` and `ultra` with the best tree for each mode."""
    for name, words in LISTS.items():
        (tmp_path / name).write_text("\n".join(words))
    modes = {"hard": {"hard": True}, "ultra": {"ultra_hard": True}}
    built = {
        n: guesstree.build("shard", strategy="optimal", **LISTS, **m) for n, m in modes.items()
    }
    for name, tree in built.items():
        guesstree.save(tree, tmp_path / name)
    return built


def all_fit(tree):
    return all(naive.fits(node.guess, rows) for rows, node in tree.root.walk())


@given(*[st.text("abc", min_size=4, max_size=4)] * 3)
def test_the_mode_allows_just_the_words_that_fit(played, answer, word):
    rows = [(played, naive.score(played, answer))]
    assert ULTRA_HARD.allows(word, rows) == naive.fits(word, rows)


@pytest.mark.parametrize(("opener", "total"), [("salet", 8101), ("tarse", 8128), ("crane", 8136)])
def test_selbys_totals(opener, total):
    tree = guesstree.build(opener, **OPTIMAL)
    assert (tree.statistics.total, tree.search.optimal, all_fit(tree)) == (total, True, True)


def test_raise_has_no_tree():
    with pytest.raises(NoTreeError, match=r"in ultra-hard mode\. This is proved"):
        guesstree.build("raise", **OPTIMAL)


def test_selbys_total_on_the_first_lists(reference):
    lists = {"answers": "original", "guesses": reference / "selby/wordlist_orig_all"}
    assert guesstree.build("salet", **lists, **OPTIMAL).statistics.total == 8125


@pytest.mark.parametrize("seed", range(60))
def test_optimal_trees_equal_naive(seed):
    answers, guesses = naive.random_lists(seed, 8 + seed % 20, 24)
    dice = random.Random(seed)
    options = {
        "pool": dice.choice(["all", "all", "answers", "candidates", guesses[::2]]),
        "weights": {word: dice.choice([1, 2, 9]) for word in answers} if seed % 2 else None,
    }
    opening = dice.sample(guesses, dice.choice([0, 1, 1, 2]))
    best = naive.exhaustive(answers, guesses, ultra_hard=True, **options)
    weights = options["weights"] or dict.fromkeys(answers, 1)
    options |= {"answers": answers, "guesses": guesses, **OPTIMAL, "rescue": True}
    for limit in (3, 4, 6, 12):
        if (total := best(limit, *opening)) == inf:
            with pytest.raises(NoTreeError, match="This is proved"):
                guesstree.build(opening, max_guesses=limit, **options)
            continue
        tree = guesstree.build(opening, max_guesses=limit, **options)
        assert sum(weights[word] * n for word, n in tree.statistics.lengths.items()) == total
        assert (tree.search.optimal, all_fit(tree)) == (True, True)


@pytest.mark.parametrize("strategy", ["entropy", "balance", "random"])
@pytest.mark.parametrize("seed", range(4))
def test_the_other_strategies_and_rescue_keep_to_the_mode(seed, strategy):
    answers, guesses = naive.random_lists(seed, 20, 30)
    tree = guesstree.build(
        answers=answers, guesses=guesses, strategy=strategy, ultra_hard=True, max_guesses=30
    )
    assert (all_fit(tree), tree.other_statistics.missing) == (True, ())


def test_verify_tells_it_from_hard_mode(run, trees):
    assert [tree.statistics.total for tree in trees.values()] == [10, 10]
    assert "Rules: ultra-hard mode" in run("verify", "ultra").stdout
    assert "Ultra-hard mode is obeyed." in run("verify", "ultra").stdout
    assert run("verify", "ultra", "--hard").returncode == 0
    refusal = run("verify", "hard", "--ultra-hard")
    assert refusal.returncode == 1
    assert "Ultra-hard mode is not obeyed." in refusal.stdout
    assert (
        "Illegal in ultra-hard mode after SHARD BBBBB: JIBED must fit SHARD BBBBB."
        in refusal.stdout
    )
    report = guesstree.verify(trees["hard"], ultra_hard=True)
    assert (report.problems[0].kind, report.obeys_hard_mode) == ("illegal in hard mode", True)


def test_next_and_play_keep_to_the_mode(run, trees):
    assert guesstree.advise(trees["hard"], ROWS).guess == "jibed"
    advice = guesstree.advise(trees["hard"], ROWS, ultra_hard=True)
    assert (advice.guess, advice.source) == ("bumpy", "computed")
    assert guesstree.advise(trees["ultra"], ROWS).source == "tree"
    slip = run("next", "shard", "bbbbb", "jibed", "bbbbb", "--tree", "ultra").stdout
    assert "Ultra-hard mode does not allow JIBED after SHARD BBBBB." in slip
    assert "Play BUMPY" in run("play", "--tree", "hard", "--ultra-hard", stdin="bbbbb\n").stdout


def test_no_hard_contradicts_it(trees):
    for ask in guesstree.verify, guesstree.advise:
        with pytest.raises(InputError, match="--no-hard"):
            ask(trees["ultra"], hard=False, ultra_hard=True)


def test_best_openers_and_compare_keep_to_the_mode(run, trees):
    def records(*command):
        return orjson.loads(run(*command, *FILES, "--ultra-hard", "--json").stdout)

    assert "jibed" in [choice.word for choice in guesstree.best(ROWS, hard=True, **LISTS)]
    assert [row["word"] for row in records("best", *ROWS[0])] == ["bumpy", "jumpy", "lumpy"]
    ranking = ("openers", "shard", "--by", "optimal", "--max-guesses", 3)
    assert records(*ranking)[0]["total"] is None
    assert orjson.loads(run(*ranking, *FILES, "--hard", "--json").stdout)[0]["total"] == 10
    assert records("compare", "shard", "--strategy", "entropy")[0]["worst"] == 4
    assert guesstree.compare(["shard"], ["entropy"], hard=True, **LISTS)[0].worst == 3


def test_it_outlasts_export(run, trees, tmp_path):
    assert guesstree.load(tmp_path / "ultra") == trees["ultra"]
    run("export", "ultra", "--to", "json", "-o", "same.json")
    assert guesstree.load(tmp_path / "same.json") == trees["ultra"]
    run("export", "ultra", "--to", "selby", "-o", "selby.txt")
    run("export", "selby.txt", "--to", "json", "--ultra-hard", "-o", "back.json")
    back = guesstree.load(tmp_path / "back.json")
    assert (back.rules, back.statistics) == (Rules(ultra_hard=True), trees["ultra"].statistics)
    assert run("export", "hard", "--to", "json", "--ultra-hard").returncode == 1


def test_certificates_say_that_they_do_not_cover_it(run, trees, tmp_path):
    with pytest.raises(NoTreeError) as refusal:
        guesstree.build("shard", max_guesses=3, **LISTS, **OPTIMAL)
    for result in trees["ultra"], refusal.value:
        with pytest.raises(NoCertificateError, match="do not cover ultra-hard mode"):
            guesstree.certify(result, tmp_path / "proof.gz")
    guesstree.certify(trees["hard"], tmp_path / "proof.gz")
    verdict = run("verify", "ultra", "--certificate", "proof.gz")
    assert (verdict.returncode, "is for hard mode" in verdict.stdout) == (1, True)
