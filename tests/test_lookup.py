import subprocess
import sys

import orjson
import pytest

from guesstree.formats import load, native
from guesstree.model.tree import Node, Tree


@pytest.fixture
def on_raise(run, raise_file):
    return lambda command, *rest, stdin=None: run(command, "--tree", raise_file, *rest, stdin=stdin)


def saved(tmp_path, root, words):
    (tmp_path / "t.json").write_bytes(native.write(Tree(root, words, words)))
    return "t.json"


def test_next_as_json(on_raise):
    advice = orjson.loads(on_raise("next", "RAISE", "bybyg", "--json").stdout)
    assert (advice["guess"], advice["source"], advice["worst"]) == ("thilk", "tree", 3)
    assert len(advice["candidates"]) == advice["candidate_count"] == 19
    assert advice["candidates"][::18] == ["scale", "usage"]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["raise", "--gyg"], "BBGYG"),
        (["raise", "-----"], "BBBBB"),
        (["raise", "-y-yg"], "BYBYG"),
        (["--", "raise", "--gyg"], "BBGYG"),
        (["raise", "⬜️", "⬜️", "🟧", "🟦", "🟧"], "BBGYG"),
    ],
)
def test_next_takes_codes_that_a_shell_makes_awkward(on_raise, arguments, code):
    assert on_raise("next", *arguments).stdout.startswith(f"1. RAISE {code}")


def test_two_dashes_are_a_code_in_a_two_letter_game(run, tmp_path):
    file = saved(tmp_path, Node("at", {"BB": Node("no")}), ("at", "no"))
    assert orjson.loads(run("next", "at", "--", "--tree", file, "--json").stdout)["guess"] == "no"


def test_mistyped_option(on_raise):
    result = on_raise("next", "raise", "--gyg", "--jsno")
    assert result.returncode == 2
    assert "No such option" in result.stderr
    assert "--jsno" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["next", "raise"], "no code"),
        (["next", "rais", "bbbbb"], "5 letters"),
        (["next", "raise", "bbqbb"], "no colour"),
        (["next", "zzzzz", "bbbbb"], "not an accepted word"),
        (["next", "\x1b[2Jx", "bbbbb"], "\\x1b"),
        (["next", "--tree", "absent.json"], "absent.json"),
        (["solve", "zzzzz"], "not an accepted word"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(on_raise, arguments, cause):
    result = on_raise(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_no_word_fits_is_exit_1_with_slip_help(on_raise):
    result = on_raise("next", "rigor", "ygggg")
    assert result.returncode == 1
    assert "row 1 as RIGOR BGGGG (tile 1, letter R, grey): VIGOR" in result.stdout
    assert "Play" not in result.stdout


def test_another_word_is_outside_the_promise(on_raise):
    assert "outside the tree's promise" in on_raise("next", "crane", "bbbbb").stdout


def test_list_names_every_word(on_raise, raise_tree):
    listed = on_raise("next", "--list").stdout.lower().split()
    assert set(raise_tree.guesses).difference(listed) == raise_tree.avoided


def test_solve(on_raise, raise_tree):
    game = orjson.loads(on_raise("solve", "GUANO", "--json").stdout)
    assert game["guesses"] == [row.guess for row in raise_tree.game("guano")]
    assert (game["solved"], game["within_limit"], game["is_answer"]) == (True, True, False)
    assert "past the limit of 6" in on_raise("solve", "jills").stdout


def test_solve_for_a_word_that_the_tree_misses(run, tmp_path):
    result = run("solve", "no", "--tree", saved(tmp_path, Node("at"), ("at", "no")))
    assert (result.returncode, result.stderr) == (
        1,
        "The tree does not reach NO: it ends at AT BB.\n",
    )


def test_shipped_tree_is_the_default(run):
    assert orjson.loads(run("next", "--json").stdout)["guess"] == load().opener


def prompts(result):
    return [line.split()[2][:-1] for line in result.stdout.splitlines() if "Colours for" in line]


def test_play_asks_again_after_bad_lines_and_undoes(on_raise):
    lines = ["undo", "bybyq", "byb", "fix 1", "", "-----", "undo", "⬛ 🟨 ⬛ 🟨 🟩", "fix 7 bbbbb"]
    result = on_raise("play", stdin="\n".join([*lines, "quit"]))
    assert prompts(result) == ["RAISE"] * 6 + ["MULCH", "RAISE", "THILK", "THILK"]
    assert (result.returncode, result.stderr.count("\n")) == (0, 5)


def test_play_carries_on_outside_the_answers_and_waits_for_green(on_raise, raise_tree):
    codes = [row.code for row in raise_tree.game("guano")]
    unconfirmed = on_raise("play", stdin="\n".join(codes[:-1])).stdout
    assert "only words outside the answer list" in unconfirmed
    assert "Play GUANO" in unconfirmed
    assert "Solved" not in unconfirmed
    assert on_raise("play", stdin="\n".join(codes)).stdout.endswith("Solved: GUANO in 4 guesses.\n")


def test_play_says_how_to_give_it_a_tree(run, raise_file):
    result = run("play", raise_file)
    assert (result.returncode, "put --tree before it" in result.stderr) == (2, True)


def test_play_takes_other_words_and_fixes_a_slip(on_raise):
    stuck = on_raise("play", stdin="rigor\nygggg\nggggg\n")
    assert (stuck.returncode, prompts(stuck)) == (1, ["RAISE", "RIGOR"])
    fixed = on_raise("play", stdin="rigor ygggg\nfix 1 bgggg\nggggg\n")
    assert fixed.stdout.endswith("Solved: VIGOR in 2 guesses.\n")


@pytest.mark.parametrize("arguments", [["next", "raise", "bybyg"], ["solve", "guano"], ["play"]])
def test_following_a_tree_loads_nothing_heavy(raise_file, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "guesstree", *arguments]
    result = subprocess.run(
        [*command, "--tree", raise_file], input="bybyg\n", capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "guesstree.library.advice" in loaded
    assert not loaded & {"numpy", "networkx", "numba", "rich", "typst", "pydantic"}
