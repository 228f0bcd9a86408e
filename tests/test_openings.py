"""Fixed openings of several words, and lists as the pool."""

from collections import Counter
from math import inf, log2

import orjson
import pytest

import guesstree
import naive
from guesstree import InputError, NoTreeError, score
from guesstree.model.words import bundled, display
from naive import is_legal


@pytest.mark.parametrize(("opening", "total"), [("parse clint", 8302), ("crane spilt", 8312)])
def test_published_totals(run, opening, total):
    result = run("build", *opening.split(), "--strategy", "optimal", "--no-rescue", "--json")
    summary = orjson.loads(result.stdout)
    assert (summary["total"], summary["optimal"]) == (total, True)
    assert summary["opening"] == opening.split()
    assert f"{opening.replace(' ', '_')}-optimal" in summary["files"][0]


def assert_follows(tree, opening):
    """Each opening word is played in its turn, unless hard mode forbids it."""
    for rows, node in tree.root.walk():
        played = {row.guess for row in rows}
        due = [w for w in opening if w not in played and (not tree.rules.hard or is_legal(w, rows))]
        assert not due or node.guess == due[0]


def small_game(seed):
    answers, guesses = naive.random_lists(seed, 10, 12, (3, 4))
    pool = ["all", guesses[1::2]][seed // 2 % 2]
    return answers, guesses, guesses[::3][: 2 + seed % 3], {"hard": bool(seed % 2), "pool": pool}


@pytest.mark.parametrize(
    "strategy",
    [
        *({"strategy": name} for name in ("entropy", "balance", "random", "optimal")),
        {"guarantee": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", range(12))
def test_every_strategy_plays_the_opening_and_agrees_with_naive(seed, strategy):
    answers, guesses, opening, options = small_game(seed)
    best = naive.exhaustive(answers, guesses, guarantee="guarantee" in strategy, **options)
    options |= {"answers": answers, "guesses": guesses, **strategy}
    for limit in (1, 3, 4, 5, 7):
        if (total := best(limit, *opening)) == inf:
            with pytest.raises(NoTreeError, match=f"{display(' '.join(opening))}.*This is proved"):
                guesstree.build(opening, max_guesses=limit, **options)
            continue
        tree = guesstree.build(opening, max_guesses=limit, **options)
        assert_follows(tree, opening)
        if strategy.get("strategy", "optimal") == "optimal":
            assert tree.statistics.total == total


@pytest.mark.parametrize("seed", range(12))
def test_the_next_fixed_word_is_ranked_as_naive_would(seed):
    answers, guesses, opening, options = small_game(seed)
    after, hard = opening[:-1], options["hard"]
    best = naive.exhaustive(answers, guesses, **options)
    options |= {"answers": answers, "guesses": guesses, "after": after}

    def rows_of(words, answer):
        rows = []
        for word in words:
            if not hard or is_legal(word, rows):
                rows.append(guesstree.Row(word, score(word, answer)))
        return tuple(rows)

    def bits(words):
        sizes = Counter(rows_of(words, answer) for answer in answers).values()
        return sum(size / len(answers) * log2(len(answers) / size) for size in sizes)

    def second_bits(word):
        groups = {}
        for answer in answers:
            groups.setdefault(rows_of([*after, word], answer), []).append(answer)
        pool = guesses if options["pool"] == "all" else {*answers, *options["pool"]}
        return sum(
            len(group)
            / len(answers)
            * max(naive.entropy(g, group) for g in pool if not hard or is_legal(g, rows))
            for rows, group in groups.items()
        )

    totals = guesstree.rank_openers(by="optimal", **options)
    assert [row.total or inf for row in totals] == [best(6, *after, row.word) for row in totals]
    assert guesstree.rank_openers(by="optimal", top=2, **options) == totals[:2]
    for row in guesstree.rank_openers(by="two-step", **options):
        assert row.word not in after
        assert row.first_bits == pytest.approx(bits([*after, row.word]), abs=1e-9)
        assert row.second_bits == pytest.approx(second_bits(row.word), abs=1e-9)


@pytest.mark.slow
def test_after_takes_several_words_and_names_its_progress_file(run):
    ranked = run("openers", "clint", "--after", "parse", "--by", "optimal", "--progress", "p")
    assert "8,302" in ranked.stdout
    other = run("openers", "clint", "--by", "optimal", "--progress", "p")
    assert (other.returncode, "differs in --after" in other.stderr) == (2, True)
    both = orjson.loads(run("openers", "--after", "parse", "clint", "--top", 1, "--json").stdout)
    assert both[0]["word"] == guesstree.rank_openers(after=["parse", "clint"], top=1)[0].word


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        (["parse", "PARSE"], "PARSE twice"),
        (["parse", "clint", "dumbo", "gawky", "fjord"], "at most 4"),
        (["parse", "clinx"], "CLINX is not an accepted word"),
    ],
)
def test_a_bad_opening_is_refused(opening, message):
    with pytest.raises(InputError, match=message):
        guesstree.build(opening)


def test_the_familiar_pool_holds_while_answers_remain(tmp_path):
    tree = guesstree.build(
        "saint", answers="daily", strategy="optimal", pool="familiar", rescue=False
    )
    assert {node.guess for _, node in tree.root.walk()} <= set(bundled("familiar"))
    file = guesstree.save(tree, tmp_path)[0]
    assert guesstree.load(file).settings.pool == "familiar"
    assert orjson.loads(file.read_bytes())["settings"]["pool"] == "familiar"
