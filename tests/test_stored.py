"""The trees that ship in the package, and the commands that take them by their opener."""

import copy
from collections import Counter
from dataclasses import replace

import orjson
import pytest

import favourites
import guesstree
from guesstree.formats import native, stored
from guesstree.model.mode import HARD, NORMAL
from guesstree.model.policy import AWKWARD
from guesstree.model.rules import split
from guesstree.model.words import bundled

PROTOTYPES = {"slate": 3.305, "crane": 3.345, "adieu": 3.509, "audio": 3.556}


def said(result):
    return orjson.loads(result.stdout)


def test_every_favourite_opener_has_a_tree_for_each_mode():
    modes = Counter(opener for opener, _ in stored.entries())
    assert len(modes) >= 60 and set(modes.values()) == {2}
    assert set(favourites.POPULAR) <= set(modes)


def test_the_shipped_tree_cannot_lose():
    report = guesstree.verify(answers="accepted")
    assert (report.valid, report.statistics.solved, report.worst) == (True, 14855, 6)
    assert guesstree.load().opener == "saint"
    assert guesstree.load().weighted_average <= 3.36


def test_in_normal_mode_no_opener_loses_a_plausible_word():
    for opener in stored.openers():
        tree = stored.tree(opener, NORMAL)
        assert tree.lost + tree.protected_lost == (), opener
        assert {*tree.answers, *tree.protected} >= set(bundled("plausible"))
        assert tree.weighted_average <= PROTOTYPES.get(opener, 3.46) + 0.01


def test_the_shipped_tree_on_the_real_games_of_2026(reference):
    rows = [line.split(",") for line in (reference / "history/answers.csv").read_text().split()[1:]]
    tree = guesstree.load()
    lengths = [len(tree.game(word)) for day, word in rows if day >= "2026"]
    assert sum(lengths) / len(lengths) <= 3.33


def test_no_stored_tree_has_an_awkward_second_guess_for_many_answers():
    for opener in "saint", "slate", "adieu":
        tree = stored.tree(opener)
        for code, words in split(opener, tree.answers).items():
            assert len(words) <= 2 or tree.root.next[code].guess not in AWKWARD


def test_a_guess_that_cannot_win_is_nearly_always_plain():
    tree, plain, games = guesstree.load(), set(bundled("plain")), set()
    pending = [(tree.root, tree.answers)]
    for node, words in pending:
        if node.guess not in plain and node.guess not in words:
            assert node.guess in bundled("familiar")
            games.update(words)
        groups = split(node.guess, words).items()
        pending += [(node.next[code], group) for code, group in groups if code != "GGGGG"]
    assert len(games) == tree.unfamiliar_games < 33
    assert plain.isdisjoint(["gyved", "nisei", "redye", "dobro", "fayer", "bumph"])


@pytest.mark.parametrize(
    "key",
    [
        pytest.param(key, id=f"{key[0]}-{key[1].name}", marks=[pytest.mark.slow] * (number > 1))
        for number, key in enumerate(stored.entries())
    ],
)
def test_the_stored_figures_are_those_of_a_replay(key):
    tree = stored.tree(*key)
    report = guesstree.verify(tree)
    assert (report.problems, tree.avoided_guesses) == ((), ())
    assert (report.statistics, report.other_statistics) == (tree.statistics, tree.other_statistics)


def test_a_tree_is_the_same_however_it_is_unpacked(tmp_path):
    (file := tmp_path / "t.json").write_bytes(native.write(guesstree.load("crane", hard=True)))
    whole, lazy = guesstree.load(file), guesstree.load("CRANE", hard=True)
    assert lazy.game("water") == whole.game("water")
    assert "GGGGY" not in lazy.root.next and lazy.root.next.get("GGGGY") is None
    assert guesstree.advise(lazy) == guesstree.advise(replace(whole))
    assert copy.deepcopy(lazy.root) == whole.root and lazy == whole


@pytest.mark.parametrize("mode", [NORMAL, HARD])
def test_next_follows_the_tree_of_the_first_word(run, mode):
    expected = stored.tree("crane", mode).follow([("crane", "BBGBG")]).guess
    for rows in ["CRANE", "bbgbg"], ["--tree", "crane", "bbgbg"]:
        advice = said(run("next", *rows, "--json", *["--hard"] * mode.has_hints))
        assert (advice["guess"], advice["source"], advice["mode"]) == (expected, "tree", mode.name)


def test_play_takes_an_opener_or_asks_for_one(run):
    codes = [row.code for row in guesstree.load("adieu", hard=True).game("hover")]
    ending = f"Solved: HOVER in {len(codes)} guesses.\n"
    named = run("play", "adieu", "--hard", stdin="\n".join(["undo", *codes])).stdout
    assert named.endswith(ending) and run("next", "--tree", "adieu", "--hard").stdout in named
    assert "Play OCEAN. The later guesses will be computed" in run("play", "ocean", stdin="").stdout
    asked = run("play", "--hard", stdin="\n".join(["bbbbb", "undo", "adieu", *codes])).stdout
    assert "To open with another word, type it." in asked and asked.endswith(ending)
    assert "not an accepted word" in run("play", "zzzzz").stderr


def test_off_the_trees_the_word_is_familiar_and_searched(run):
    advice = said(run("next", "ocean", "bbbbb", "--json"))
    assert (advice["source"], advice["always_wins"]) == ("computed", True)
    assert advice["guess"] in {*bundled("plain"), *advice["candidates"]}


def test_past_answers_change_the_advice(run, tmp_path):
    usual = said(run("next", "saint", "bbygb", "--json"))
    (tmp_path / "p.csv").write_text(f"2026-03-01,{usual['candidates'][0]}\n")
    advice = said(run("next", "saint", "bbygb", "--past", "p.csv", "--json"))
    assert advice["candidates"][0] == usual["candidates"][1]
    assert advice["guess"] != usual["guess"] == usual["candidates"][0]
    assert said(run("next", "saint", "bbygb", "--past", "used", "--json")) == usual


def test_an_openers_name_stands_for_its_tree_unless_a_file_has_it(run, tmp_path):
    solved = said(run("solve", "water", "--tree", "slate", "--hard", "--json"))
    assert solved["guesses"] == [r.guess for r in guesstree.load("slate", hard=True).game("water")]
    report = run("verify", "slate", "--hard").stdout
    assert "Hard mode is obeyed" in report
    assert "If all answers were as likely as each other:\nTotal" in report
    missing = run("sheet", "ocean", "--hard")
    assert missing.returncode == 2 and "build ocean --daily --hard --out ocean`" in missing.stderr
    (tmp_path / "slate").write_text("plant\nplant,house\n")
    assert said(run("next", "--tree", "slate", "--json"))["guess"] == "plant"


def test_a_stray_folder_does_not_hide_a_stored_tree_and_a_stray_file_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "crane").mkdir()
    assert guesstree.load("crane").opener == "crane"
    (tmp_path / "slate").write_text("my notes\n")
    with pytest.raises(guesstree.InputError, match="stored tree for SLATE, rename this file"):
        guesstree.load("slate")


def test_hard_with_a_file_for_normal_mode_blames_the_mode(run, tmp_path):
    tree = guesstree.build("dumpy", answers=["bumpy", "dumpy", "jumpy", "lumpy"], rescue=False)
    (tmp_path / "t.json").write_bytes(native.write(tree))
    assert "leave out --hard" in run("solve", "lumpy", "--tree", "t.json", "--hard").stderr
    refusal = run("export", "t.json", "--hard", "--to", "csv").stderr
    assert "invalid in hard mode" in refusal and "`guesstree verify --hard`" in refusal
