"""Rankings and comparisons: their figures, their commands and their output."""

import csv
import json
import math
from collections import Counter
from functools import partial
from random import Random

import pytest

from guesstree import InputError, NoTreeError, Row, build, compare, rank_openers, score
from guesstree.model.rules import split
from guesstree.model.words import bundled
from guesstree.render.text import records, tables
from naive import is_legal


def small_lists(seed):
    """Few letters, so that ties, repeated letters and families are common."""
    dice = Random(seed)
    length = (3, 4, 6)[seed % 3]
    guesses = sorted({"".join(dice.choices("abcñe", k=length)) for _ in range(45)})
    return {"answers": dice.sample(guesses, 25), "guesses": guesses}


def bits(guess, words):
    sizes = Counter(score(guess, word) for word in words).values()
    return sum(size / len(words) * math.log2(len(words) / size) for size in sizes)


def two_step_bits(opener, answers, guesses, hard, pool):
    total = bits(opener, answers)
    for code, group in split(opener, answers).items():
        choices = {"all": guesses, "answers": answers, "candidates": group}[pool]
        legal = [word for word in choices if not hard or is_legal(word, [Row(opener, code)])]
        total += len(group) / len(answers) * max(bits(word, group) for word in legal)
    return total


def test_published_information():
    rows = rank_openers()
    found = {row.word: round(row.bits, 4) for row in rows}
    assert len(rows) == 14855
    assert list(found.items())[:5] == [
        ("tarse", 5.9490),
        ("tiare", 5.9300),
        ("soare", 5.8852),
        ("roate", 5.8849),
        ("raise", 5.8783),
    ]
    assert [found[word] for word in ("salet", "crane", "adieu")] == [5.8360, 5.7410, 4.8792]


@pytest.mark.parametrize("pool", ["all", "answers", "candidates"])
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_two_step_matches_its_twin(seed, hard, pool):
    lists = small_lists(seed)
    rank = partial(rank_openers, lists["guesses"], by="two-step", hard=hard, pool=pool, **lists)
    expected = {
        word: two_step_bits(word, **lists, hard=hard, pool=pool) for word in lists["guesses"]
    }
    rows = rank()
    assert [row.word for row in rows] == sorted(expected, key=lambda w: (-round(expected[w], 9), w))
    for row in rows:
        assert row.bits == pytest.approx(expected[row.word], abs=1e-9)
        assert row.first_bits == pytest.approx(bits(row.word, lists["answers"]))
        assert row.first_bits + row.second_bits == pytest.approx(row.bits)
    assert rank(top=4) == rows[:4]


@pytest.mark.parametrize(("seed", "hard", "limit"), [(0, False, 6), (1, True, 3), (3, True, 4)])
def test_optimal_matches_built_trees_for_every_top_and_jobs(seed, hard, limit):
    options = {**small_lists(seed), "hard": hard, "max_guesses": limit, "memory": 5}

    def total(word):
        try:
            return build(word, strategy="optimal", rescue=False, **options).statistics.total
        except NoTreeError:
            return None

    totals = {word: total(word) for word in options["guesses"]}
    rows = rank_openers(by="optimal", **options)
    expected = sorted(totals.items(), key=lambda pair: (pair[1] or math.inf, pair[0]))
    assert [(row.word, row.total) for row in rows] == expected
    for top in range(1, len(rows) + 2, 3):
        assert rank_openers(by="optimal", top=top, jobs=1 + top % 4, **options) == rows[:top]


def test_published_hard_totals(run):
    result = run("openers", "RAISE", "tarse", "salet", "salet", "--by=optimal", "--hard", "--json")
    rows = [(row["word"], row["total"]) for row in json.loads(result.stdout)]
    assert rows == [("salet", 8097), ("tarse", 8123), ("raise", None)]


@pytest.mark.slow
def test_the_ten_best_openers_are_selbys(run, reference):
    lines = (reference / "selby" / "results_easy_nyt20220830").read_text().splitlines()[:10]
    rows = json.loads(run("openers", "--by", "optimal", "--top", 10, "--json").stdout)
    assert [f"{row['word']} {row['average']:.4f} {row['total']}" for row in rows] == lines


def test_compare_leaves_trees_unrepaired():
    [row] = compare(["raise"], ["entropy"], pool="candidates")
    assert (row.total, row.worst, row.over_limit) == (8313, 8, 12)
    assert row.histogram == (1, 131, 996, 916, 206, 47, 10, 2)


def test_compare_has_a_row_where_no_tree_exists():
    words = ["bills", "dills", "fills", "hills"]
    rows = compare(["bills"], ["optimal", "entropy"], answers=words, hard=True, max_guesses=3)
    assert [(row.total, row.over_limit) for row in rows] == [(None, None), (10, 1)]
    assert tables.comparison_lines(rows)[1].split() == ["BILLS", "optimal", "no", "tree"]
    lines = records.csv_lines(records.comparison_records(rows))
    assert lines[0].startswith("opener,strategy,sample,total,average,worst,over_limit,in_1,")
    assert lines[1].startswith("bills,optimal,,,,,,0,0,0,0,")


@pytest.mark.parametrize(
    "line",
    [
        "random stream --strategy entropy random",
        "random stream --strategy entropy --strategy random",
        "random stream --strategy=entropy random entropy",
        "random --strategy entropy random stream",
        "--strategy entropy random -- random stream",
    ],
)
def test_strategy_takes_several_names(run, tmp_path, line):
    (tmp_path / "six.txt").write_text("random\nstream\nmarine\nassess\n")
    rows = json.loads(run("compare", "--answers", "six.txt", "--json", *line.split()).stdout)
    assert [(row["opener"], row["strategy"]) for row in rows] == [
        (word, name) for word in ("random", "stream") for name in ("entropy", "random")
    ]
    assert all(row["total"] == 7 and row["worst"] == 2 for row in rows[2:])


def test_csv_and_json_agree(run):
    arguments = "openers", "raise", "adieu", "--by", "two-step"
    rows = json.loads(run(*arguments, "--json").stdout)
    cells = list(csv.DictReader(run(*arguments, "--csv").stdout.splitlines()))
    assert list(cells[0])[:4] == ["word", "first_bits", "second_bits", "bits"]
    assert cells == [{k: "" if v is None else str(v) for k, v in row.items()} for row in rows]


@pytest.mark.parametrize("start", "=+-@")
def test_no_word_can_be_a_formula(start):
    with pytest.raises(InputError, match="is not a word"):
        rank_openers(answers=["1+2=3", "2+2=4", f"{start}1+11"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("openers zzzzz", "ZZZZZ is not an accepted word"),
        ("openers --top 0", "--top must be 1 or more"),
        ("openers --json --csv", "not both"),
        ("openers --daily --by optimal", "leave out --by"),
        ("openers --daily --after crane", "do not go with --daily"),
        ("openers --daily --progress a", "do not go with --daily"),
        ("openers --protect accepted", "--protect goes only with --daily."),
        ("compare crane --daily --strategy entropy", "leave out --strategy"),
        ("compare crane --daily --sample 5", "leave out --sample"),
        ("difficulty --top 0", "--top must be 1 or more"),
        ("difficulty crane fuzzy", "no stored tree opens with FUZZY"),
        ("openers --progress a", "only with --by two-step or --by optimal"),
        ("openers --by two-step --plot a.txt", ".png, .svg or .pdf"),
        ("compare raise --strategy clever", "must be one of"),
        ("compare raise --strategy balance --sample 5", "--sample goes only with"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, line, message):
    result = run(*line.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def test_both_commands_plot(run, tmp_path):
    (tmp_path / "few.txt").write_text("\n".join(bundled("classic")[::40]))
    shared = "raise", "adieu", "--answers", "few.txt", "--json", "--plot"
    assert len(json.loads(run("compare", *shared, "a.PNG").stdout)) == 8
    assert len(json.loads(run("openers", *shared, "b.svg", "--by", "two-step").stdout)) == 2
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert "ADIEU" in (tmp_path / "b.svg").read_text()


@pytest.mark.parametrize("by", ["two-step", "optimal"])
def test_the_limit_on_pairs_comes_before_any_ranking(monkeypatch, by):
    monkeypatch.setattr("guesstree.library.ranking.job.MAX_SEARCH_CELLS", 1000)
    monkeypatch.setattr("guesstree.library.ranking.openers._first_bits", None)
    monkeypatch.setattr("guesstree.library.ranking.comparison._played", None)
    with pytest.raises(InputError, match="2,309 answers by 14,855 guesses"):
        rank_openers(by=by)
    with pytest.raises(InputError, match="limit of 1,000 pairs"):
        compare(["raise"], ["entropy", "optimal"])
