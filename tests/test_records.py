"""The quick results of docs/records.md."""

import runpy
from pathlib import Path

import pytest

import guesstree

PUZZLES = runpy.run_path(str(Path(__file__).parent.parent / "scripts" / "make_puzzles.py"))


def test_the_lists_have_their_published_sizes():
    assert (len(PUZZLES["primes"]()), len(PUZZLES["equations"](6))) == (8363, 206)


@pytest.mark.slow
def test_mini_nerdle():
    tree = guesstree.build(answers=PUZZLES["equations"](6), strategy="optimal")
    assert (tree.statistics.total, tree.search.best_opener) == (544, True)


@pytest.mark.slow
def test_primel():
    tree = guesstree.build("25693", answers=PUZZLES["primes"](), strategy="optimal")
    assert (tree.statistics.total, tree.search.optimal) == (28858, True)


def test_hard_mode_finishes_every_accepted_word_in_seven():
    tree = Path(__file__).parent.parent / "output" / "certificates" / "whomp-hard-7.json"
    report = guesstree.verify(tree, answers="accepted", hard=True, max_guesses=7)
    assert (report.valid, report.statistics.solved, report.worst) == (True, 14855, 7)
