from collections import Counter
from dataclasses import replace
from math import inf, log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstree import Slip, advise
from guesstree.model.errors import InputError
from guesstree.model.rules import Row, Rules, fitting, is_win, score
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.tree import Node, Tree
from guesstree.render.text.advice import verdict
from guesstree.solver.trees import make_tree
from naive import exhaustive, is_legal


def entropy(guess, words):
    sizes = Counter(score(guess, word) for word in words).values()
    return sum(size / len(words) * log2(len(words) / size) for size in sizes)


def check_computed(tree, rows, advice):
    """The guess is as good as any, by trying every tree."""
    words = fitting(tree.answers, rows) or fitting(tree.others, rows)
    fits = fitting(tree.guesses, rows)
    words = fits if tree.avoided.issuperset(words) else words
    left = tree.rules.max_guesses - len(rows)
    if left == 1 or len(words) <= 2:
        assert advice.guess in (set(words) - tree.avoided or words)
        assert advice.always_wins == (len(words) <= left)
    elif len(words) <= 7:
        total = exhaustive(words, tree.guesses, hard=tree.rules.hard, avoid=tree.avoided)
        assert advice.always_wins == (left > 0 and total(left + len(rows), rows=rows) < inf)
        limit = len(rows) + (left if advice.always_wins else 7)
        assert total(limit, advice.guess, rows=rows) == total(limit, rows=rows)
    assert not tree.rules.hard or is_legal(advice.guess, rows)
    assert advice.guess not in tree.avoided or tree.avoided.issuperset(words)


def naive_slips(tree, rows):
    slips = []
    for number in reversed(range(len(rows))):
        guess, code = rows[number]
        for tile in range(tree.length):
            for colour in "BYG":
                changed = code[:tile] + colour + code[tile + 1 :]
                board = [*rows[:number], Row(guess, changed), *rows[number + 1 :]]
                if words := fitting(tree.answers, board):
                    slips.append(Slip(number, tile, changed, tuple(words)))
    return tuple(sorted(slips, key=lambda slip: -len(slip.candidates)))


@st.composite
def games(draw):
    """A small tree that avoids some words, and rows that may leave it and may hold a wrong code."""
    words = sorted(draw(st.sets(st.text("abcñж", min_size=3, max_size=3), min_size=8, max_size=50)))
    answers = tuple(words[:: draw(st.integers(1, 3))])
    rules = Rules(draw(st.booleans()), 50)
    tree = make_tree(Spec(answers, tuple(words), rules, Settings(rescue=draw(st.booleans()))))
    tree = replace(tree, rules=replace(tree.rules, max_guesses=draw(st.integers(1, 6))))
    avoid = tuple(word for word in words if draw(st.booleans()))
    tree = replace(tree, settings=Settings(avoid=draw(st.sampled_from([avoid, avoid, "none"]))))
    secret, rows = draw(st.sampled_from(words)), []
    for _ in range(draw(st.integers(0, 3))):
        node = tree.follow(rows)
        guess = node.guess if node and draw(st.booleans()) else draw(st.sampled_from(words))
        slipped = draw(st.integers(0, 3)) == 0
        code = draw(st.text("BYG", min_size=3, max_size=3)) if slipped else score(guess, secret)
        if not is_win(code):
            rows.append(Row(guess, code))
    return tree, rows


@given(games())
@settings(max_examples=250)
def test_advice_equals_the_naive_twin(game):
    tree, rows = game
    advice = advise(tree, rows)
    candidates, others = fitting(tree.answers, rows), fitting(tree.others, rows)
    assert (list(advice.candidates), list(advice.others)) == (candidates, others)
    assert advice.slips == (() if candidates else naive_slips(tree, rows))
    if not candidates + others:
        assert (advice.guess, advice.source) == (None, None)
    elif node := tree.follow(rows):
        assert (advice.guess, advice.source) == (node.guess, "tree")
        games = {word: tree.game(word) for word in candidates + others}
        lengths = {word: len(game) for word, game in games.items() if is_win(game[-1].code)}
        ahead = [lengths[word] - len(rows) for word in candidates or others]
        assert (advice.average, advice.worst) == (sum(ahead) / len(ahead), max(ahead))
        assert set(advice.late) == {w for w in lengths if lengths[w] > tree.rules.max_guesses}
    else:
        assert (advice.source, advice.average, advice.worst) == ("computed", None, None)
        check_computed(tree, rows, advice)
    for number, step in enumerate(advice.steps):
        words = tree.answers if fitting(tree.answers, rows[: number + 1]) else tree.guesses
        before, after = fitting(words, rows[:number]), fitting(words, rows[: number + 1])
        assert step.bits == (log2(len(before) / len(after)) if after else None)
        assert step.expected_bits == pytest.approx(entropy(step.guess, before))


def test_known_figures(raise_tree):
    advice = advise(raise_tree, [("RAISE", "bybyg"), ("stake", "20222")])
    first = advice.steps[0]
    assert first.candidate_count == 19
    assert (round(first.bits, 3), round(first.expected_bits, 4)) == (6.925, 5.8783)
    assert advice.candidates == ("shake", "snake")
    [step] = advise(raise_tree, [("raise", "YBBBY")]).steps
    assert (step.candidate_count, round(step.bits, 3)) == (102, 4.501)
    assert advise(raise_tree).average == 8014 / 2309


def test_impossible_code_points_to_the_tile(raise_tree):
    advice = advise(raise_tree, [("rigor", "YGGGG")])
    assert advice.guess is None
    assert advice.slips[0] == Slip(0, 0, "BGGGG", ("vigor",))


def test_only_an_all_green_row_solves(raise_tree):
    rows = raise_tree.game("guano")
    before, after = advise(raise_tree, rows[:-1]), advise(raise_tree, rows)
    assert (before.guess, before.solved, before.candidates) == ("guano", False, ())
    assert (after.guess, after.solved, after.slips) == (None, True, ())
    assert not advise(raise_tree, [("raise", "BBBBB"), ("raise", "GGGGG")]).solved
    with pytest.raises(InputError, match="GUANO is all green"):
        advise(raise_tree, [*rows, ("raise", "BBBBB")])


def test_unlisted_word_is_refused_only_if_the_tree_knows_the_accepted_words():
    tree = Tree(Node("ab", {"GB": Node("ac")}), ("ab", "ac"), ("ab", "ac"))
    assert advise(tree, [("zc", "BG")]).guess == "ac"
    with pytest.raises(InputError, match="ZC is not an accepted word"):
        advise(replace(tree, guesses=("ab", "ac", "ad")), [("zc", "BG")])


def test_the_last_computed_guess_can_win(raise_tree):
    rows = [(word, "BGGGG") for word in ("batch", "catch", "hatch", "batch", "batch")]
    probe = advise(raise_tree, rows[:4])
    assert probe.guess not in probe.candidates
    last = advise(raise_tree, rows)
    assert (last.guess, last.source) == ("latch", "computed")
    assert verdict(raise_tree, last)[-1].startswith("Play LATCH, a word that fits.")


def test_off_the_answer_list_the_player_is_told_if_the_tree_still_wins(raise_tree):
    for word, wins in ("guano", True), ("zills", False):
        lines = verdict(raise_tree, advise(raise_tree, raise_tree.game(word)[:-2]))
        assert any("the tree still wins" in line for line in lines) == wins


def test_a_last_guess_of_the_tree_that_cannot_win_is_called_so(raise_tree):
    lines = verdict(raise_tree, advise(raise_tree, raise_tree.game("zills")[:5]))
    assert lines[-2].endswith("cannot be the answer. To win, play a word that fits.")


def test_a_probe_is_explained_when_one_answer_is_left():
    probe = Node("bcx", {"YBB": Node("abz"), "BYB": Node("acz"), "BBB": Node("adz")})
    tree = Tree(Node("azz", {"GBG": probe}), ("abz", "azz"), ("abz", "acz", "adz", "azz", "bcx"))
    assert "guards against" in verdict(tree, advise(tree, [("azz", "GBG")]))[-1]


UMPY = ("bumpy", "dumpy", "jumpy", "lumpy")


@pytest.mark.parametrize(
    ("limit", "rows", "warning"),
    [
        (6, [], None),
        (3, [], "The tree needs more than 3 guesses for LUMPY."),
        (1, [], "This is the last of 1 guess, and 5 words fit: it may miss."),
        (1, [("bumpy", "BGGGG")], "The game can no longer be finished within 1 guess."),
        (2, [("lumpy", "BGGGG")], "This is the last of 2 guesses, and 3 words fit: it may miss."),
        (3, [("lumpy", "BGGGG")], None),
    ],
)
def test_warnings_about_the_limit(limit, rows, warning):
    root = None
    for word in reversed(UMPY):
        root = Node(word, {"BGGGG": root} if root else {})
    tree = Tree(root, UMPY, tuple(sorted([*UMPY, "jibed"])), Rules(max_guesses=limit))
    lines = verdict(tree, advise(tree, rows, hard=False))
    warnings = [line for line in lines if f"{limit} guess" in line]
    assert [line.endswith(warning) for line in warnings] == ([True] if warning else [])
