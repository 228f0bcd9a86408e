import json
import subprocess
import sys
from pathlib import Path

import pytest

import guesstree
import naive
from guesstree import Node
from guesstree.library import building as api
from guesstree.model.rules import fitting
from guesstree.solver import trees
from naive import is_legal

SMALL = "bumpy dumpy jumpy lumpy"


@pytest.mark.parametrize(
    ("opener", "settings", "total", "histogram"),
    [
        ("raise", {}, 8014, [1, 57, 1173, 1012, 64, 2]),
        ("salet", {}, 7920, [0, 79, 1206, 978, 44, 2]),
        (None, {}, 7915, [0, 61, 1256, 937, 53, 2]),
        ("adieu", {}, 8368, [0, 34, 907, 1261, 107]),
        (
            "raise",
            {"pool": "candidates", "max_guesses": 20},
            8313,
            [1, 131, 996, 916, 206, 47, 10, 2],
        ),
        ("salet", {"hard": True, "max_guesses": 20}, 8130, [0, 117, 1061, 974, 131, 21, 4, 1]),
    ],
)
def test_known_entropy_trees(shared_tree, opener, settings, total, histogram):
    tree = shared_tree(opener, rescue=False, **settings)
    assert tree.opener == (opener or "tarse")
    assert (tree.statistics.total, tree.statistics.histogram) == (total, histogram)


def test_one_whole_tree():
    tree = guesstree.build("Bumpy", answers=["bumpy", "dumpy", "jumpy"], guesses=["lumpy", "jibed"])
    dumpy = Node("dumpy", {"BGGGG": Node("jumpy", {"BGGGG": Node("lumpy")})})
    assert tree.root == Node("bumpy", {"BGGGG": dumpy, "YBBBB": Node("jibed")})


@pytest.mark.parametrize("seed", range(24))
def test_every_guess_is_the_most_informative(seed):
    answers, guesses = naive.random_lists(seed, 20, 20, lengths=range(2, 8))
    hard, pool = bool(seed % 2), ["all", "answers", "candidates"][seed % 3]
    tree = guesstree.build(answers=answers, guesses=guesses, hard=hard, pool=pool, max_guesses=30)
    for rows, node in tree.root.walk():
        candidates = fitting(answers, rows)
        words = candidates or fitting(guesses, rows)
        allowed = {"all": guesses, "answers": answers, "candidates": candidates}
        choices = allowed[pool if candidates else "all"]
        bits = {g: naive.entropy(g, words) for g in choices if not hard or is_legal(g, rows)}
        tied = [guess for guess in bits if bits[guess] >= max(bits.values()) - 1e-9]
        assert node.guess == min(tied, key=lambda guess: (guess not in words, guess))


def test_rescue_reaches_every_word_and_changes_no_game(shared_tree, raise_tree):
    bare = shared_tree("raise", rescue=False)
    assert all(bare.game(answer) == raise_tree.game(answer) for answer in bare.answers)
    assert raise_tree.statistics.solved + raise_tree.other_statistics.solved == 14855
    assert len(raise_tree.other_statistics.over(6)) == 304


def test_two_builds_give_the_same_bytes(run, tmp_path, raise_tree, raise_file):
    """The fixture's tree is from another process."""
    text = run("build", "RAISE").stdout
    assert (tmp_path / "output/raise/tree.json").read_bytes() == raise_file.read_bytes()
    assert (tmp_path / "output/raise/index.html").read_bytes() == guesstree.render_page(raise_tree)
    assert "Total 8,014, average 3.4708, worst 6" in text
    assert "304 too late" in text


def test_the_summary_as_json(run):
    summary = json.loads(run("build", "raise", "--no-rescue", "--json").stdout)
    assert [summary[key] for key in ("opener", "total", "worst", "optimal")] == [
        "raise",
        8014,
        6,
        False,
    ]


def test_the_folder_is_named_after_the_settings(run, tmp_path):
    (tmp_path / "my (list).txt").write_text(SMALL)
    run("build", "jibed", "--answers", "my (list).txt", "--hard", "--max-guesses", 9, "--no-rescue")
    assert [path.name for path in (tmp_path / "output").iterdir()] == [
        "jibed-my__list_-hard-max9-no-rescue"
    ]


def test_a_heuristic_build_that_fits_does_not_load_numba():
    code = "import guesstree, sys; guesstree.build(answers=['ab']); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["zzzzz"], "ZZZZZ is not an accepted word"),
        (["rais"], "4 letters"),
        (["raise", "--answers", "gone.txt"], "gone.txt"),
        (["raise", "--out", "file/below"], f"Cannot write to {Path('file/below')}"),
        (["raise", "--out", "file"], "Cannot write to file"),
        (["raise", "--max-guesses", "51"], "from 1 to 50"),
        (["raise", "--jobs", "0"], "--jobs"),
        (["raise", "--time-limit", "nan"], "--time-limit"),
        (["raise", "--memory", "0"], "--memory"),
        (["raise", "--seed", str(2**70)], "--seed"),
        (["raise", "--sample", "5", "--strategy", "optimal"], "--sample"),
        (["raise", "--guarantee", "--no-rescue"], "--no-rescue"),
    ],
)
def test_a_mistake_gets_one_line_and_exit_2(run, tmp_path, arguments, cause):
    (tmp_path / "file").touch()
    result = run("build", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_failed_build_leaves_earlier_output(run, tmp_path):
    (tmp_path / "words").write_text(SMALL)
    arguments = ["build", "bumpy", "--answers", "words", "--guesses", "words", "--out", "out"]
    assert run(*arguments).returncode == 0
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    result = run(*arguments, "--max-guesses", 3, "--json")
    assert result.returncode == 1
    assert "This is proved" in result.stderr
    assert json.loads(result.stdout)["family"] == ["dumpy", "jumpy", "lumpy"]
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def test_a_faulty_tree_is_never_returned(monkeypatch):
    monkeypatch.setattr(trees, "grow", lambda *_: Node("bumpy"))
    with pytest.raises(guesstree.InvalidTreeError, match="DUMPY"):
        api.build(answers=SMALL.split(), rescue=False)


def test_every_public_name_exists():
    assert {"build", "load", "verify", "save", "advise", "Tree"} <= set(guesstree.__all__)
    assert all(callable(getattr(guesstree, name)) for name in guesstree.__all__)
