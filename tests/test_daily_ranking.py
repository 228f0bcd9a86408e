"""`compare` and `openers` with `--daily`, and what lets any result be cited alone."""

import csv
import json
import shlex
from collections import Counter

import pytest

import guesstree
from guesstree import InputError, compare, rank_openers
from guesstree.formats import stored
from guesstree.library.ranking import daily
from guesstree.library.sites import batch
from guesstree.model.words import USED_UP_TO, bundled
from guesstree.render.text import captions, tables

FAMILY = ["bills", "dills", "fills", "hills", "crane"]
QUICK = {("saint", "normal"), ("crane", "hard")}


@pytest.mark.parametrize(
    ("opener", "mode"),
    [
        pytest.param(word, mode.name, marks=[pytest.mark.slow] * ((word, mode.name) not in QUICK))
        for word, mode in stored.entries()
    ],
)
def test_the_figures_are_those_of_a_replay(opener, mode):
    tree = guesstree.load(opener, hard=mode == "hard")
    lengths, weights = guesstree.verify(tree).statistics.lengths, tree.weights
    sizes, whole = range(1, max(lengths.values()) + 1), sum(weights.values())
    shares = [sum(weights[w] for w in lengths if lengths[w] == n) / whole for n in sizes]
    for rank in compare, rank_openers:
        [row] = rank([opener], daily=True, hard=mode == "hard")
        assert (row.total, row.worst) == (sum(lengths.values()), sizes[-1])
        assert row.average == row.total / 3297
        assert row.histogram == tuple(map(Counter(lengths.values()).__getitem__, sizes))
        assert row.shares == pytest.approx(shares)
        assert row.weighted_average == pytest.approx(sum(n * shares[n - 1] for n in sizes))
        assert row.lost == tuple(sorted(word for word in lengths if lengths[word] > 6))
        assert (row.over_limit, row.basis.mode) == (len(row.lost), mode)


def test_with_no_words_the_stored_openers_are_ranked():
    rows = rank_openers(daily=True)
    assert sorted(row.word for row in rows) == sorted(stored.openers())
    assert [row.weighted_average for row in rows] == sorted(row.weighted_average for row in rows)
    assert rank_openers(daily=True, top=2) == rows[:2]
    with pytest.raises(InputError, match="Name the words"):
        rank_openers(daily=True, answers=FAMILY, guesses=FAMILY)


def test_the_default_tree_is_marked_and_named_even_where_top_leaves_it_out():
    rows = compare(["saint", "slate"], daily=True)
    assert [line.split()[0] for line in tables.comparison_lines(rows)[1:]] == ["SAINT*", "SLATE"]
    assert captions.opener_caption(rows).notes[0].startswith("* SAINT's stored tree must win every")
    assert captions.opener_caption(rank_openers(daily=True, top=1)).notes[0].startswith("SAINT's")
    for options in {"hard": True}, {"protect": "accepted"}:
        [row] = compare(["saint"], daily=True, **options)
        assert not row.protects_more and not row.basis.caveat


@pytest.mark.slow
def test_the_caveat_has_the_true_cost():
    [kept], [fair] = (compare(["saint"], daily=True, protect=p) for p in (None, "plausible"))
    assert f"about {kept.weighted_average - fair.weighted_average:.2f} " in kept.basis.caveat


@pytest.mark.parametrize(
    "options",
    [
        {"past": "none"},
        {"past": "past.csv"},
        {"on": "2025-01-01"},
        {"weights": dict.fromkeys(bundled("daily"), 1)},
        {"answers": "classic"},
        {"guesses": "plausible"},
        {"pool": "familiar"},
        {"avoid": "none"},
        {"protect": "accepted"},
        {"max_guesses": 5},
        {"ultra_hard": True},
        {"fold": "c=k"},
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_stored_tree_never_stands_for_another_game(options, monkeypatch, tmp_path):
    def build(*_, **__):
        raise NotImplementedError

    monkeypatch.chdir(tmp_path)
    (tmp_path / "past.csv").write_text("2025-10-01,fizzy\n")
    monkeypatch.setattr(daily, "build", build)
    assert compare(["slate"], daily=True, answers="daily", past="used", protect="plausible")
    with pytest.raises(NotImplementedError):
        compare(["slate"], daily=True, **options)


@pytest.mark.parametrize(
    "options",
    [
        {"answers": FAMILY, "guesses": FAMILY, "ultra_hard": True, "max_guesses": 3},
        {"answers": FAMILY[:4], "guesses": FAMILY, "protect": ["crane"], "pool": ["dills"]},
        {
            "answers": ["lápiz", "árbol", "abril", "ñandú"],
            "fold": "accents",
            "weights": {"lápiz": 5, "árbol": 1, "abril": 2, "ñandú": 1},
            "max_guesses": 1,
        },
    ],
)
def test_new_trees_are_those_of_build_and_are_kept(options, monkeypatch, tmp_path):
    built, word = [], options["answers"][0]

    def run_all(work, items, _processes, done):
        built.extend(items)
        for item in items:
            done(item, work(item))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batch, "run_all", run_all)
    tree, [row] = (
        guesstree.build(word, daily=True, **options),
        compare([word], daily=True, **options),
    )
    assert (row.weighted_average, row.lost) == (tree.weighted_average, tree.lost)
    assert not list(tmp_path.iterdir())
    for _ in range(2):
        assert compare([word], daily=True, keep_trees=True, **options) == [row]
    assert len(built) == 1


@pytest.mark.slow
def test_no_tree_says_what_to_run_and_that_works(run, tmp_path):
    (tmp_path / "my words.txt").write_text("\n".join(FAMILY))
    game = "--answers", "my words.txt", "--hard", "--max-guesses", 3
    lines = run("compare", "bills", "--strategy", "optimal", *game).stdout.splitlines()
    assert lines[-1] == run("openers", "bills", "--by", "optimal", *game).stdout.splitlines()[-1]
    [row] = json.loads(run(*shlex.split(lines[-1])[1:], "--json").stdout)
    assert (len(row["lost"]), row["mode"], row["answers"]) == (1, "hard", "my words.txt")


def test_only_the_default_list_brings_the_note_on_todays_game(run):
    note = "For that game, use --daily."
    assert note in run("openers", "raise").stdout
    assert note in run("compare", "raise", "--strategy", "random", "--csv").stderr
    assert note not in run("openers", "raise", "--answers", "classic").stdout


@pytest.mark.parametrize(
    "line", ["compare crane --daily", "openers --daily --top 1", "difficulty --top 1"]
)
@pytest.mark.slow
def test_every_form_names_its_list_mode_history_and_version(run, tmp_path, line):
    facts = {"answers": "daily", "mode": "hard", "history_day": USED_UP_TO}
    facts["version"] = guesstree.__version__
    command = *line.split(), "--hard"
    table = run(*command, "--plot", "a.svg").stdout
    for text in table, (tmp_path / "a.svg").read_text():
        assert all(fact in text for fact in facts.values())
    assert facts.items() <= json.loads(run(*command, "--json").stdout)[0].items()
    assert facts.items() <= next(csv.DictReader(run(*command, "--csv").stdout.splitlines())).items()


def test_other_options_are_named_and_no_name_is_a_formula(tmp_path):
    (path := tmp_path / "=1+1.txt").write_text("\n".join(FAMILY))
    [row] = rank_openers(["bills"], answers=path, pool="answers", after=["crane"], max_guesses=4)
    assert (row.basis.answers, row.basis.terms) == (
        "./=1+1.txt",
        "limit 4; pool answers; after CRANE",
    )
