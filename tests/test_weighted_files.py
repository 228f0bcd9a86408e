"""Weights and lost games in the tree file, and what the verifier makes of them."""

import json
from dataclasses import replace

import pytest

import guesstree
from guesstree.formats import native
from guesstree.model.errors import InputError
from guesstree.model.settings import Search, Settings
from weighted_trees import ILLS, chain, weighted


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "tree.json"
    path.write_bytes(native.write(weighted()))
    return path


def test_the_file_keeps_weights_settings_and_claims(file):
    assert guesstree.load(file) == weighted()
    top = json.loads(file.read_text())
    assert (top["version"], top["weights"]["kills"]) == (1, 4.5)
    assert "weights" not in json.loads(native.write(chain(ILLS)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"kills":4.5', '"kills":-1', "the weight of 'kills' cannot be -1"),
        ('"kills":4.5', '"kills":NaN', "the weight of 'kills' cannot be nan"),
        ('"kills":4.5', '"kills":true', "the weight of 'kills' cannot be True"),
        (',"kills":4.5', "", "'weights' lacks KILLS"),
        ('"kills":4.5', '"kills":1,"KILLS":2', "two weights for 'KILLS'"),
        ('"kills":4.5', '"kills":1,"cigar":2', "'cigar', which is not an answer"),
        ('"2026-01-01"', '"2026-02-30"', "'settings.on' must be a day"),
        ('"2026-01-01"', "20260101", "'settings.on' must be a day"),
        ('"daily":true', '"daily":1', "'settings.daily' cannot be 1"),
        ('"lost_bound":1', '"lost_bound":-1', "'search.lost_bound' cannot be -1"),
    ],
)
def test_bad_values_are_refused(file, old, new, message):
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        guesstree.load(file)


def test_weights_that_are_all_zero_are_refused(file):
    file.write_bytes(native.write(replace(weighted(), weights=dict.fromkeys(ILLS, 0))))
    with pytest.raises(InputError, match="above zero"):
        guesstree.load(file)


def test_lost_games_are_problems_only_in_a_game_that_is_asked_for(file):
    tree = weighted()
    assert guesstree.verify(tree).problems == guesstree.verify(file).problems == ()
    for report in (
        guesstree.verify(tree, max_guesses=6),
        guesstree.verify(file, answers=tree.answers),
        guesstree.verify(replace(tree, settings=Settings())),
    ):
        assert [(p.kind, p.words) for p in report.problems] == [("too deep", ("jills",))]


def test_a_lost_game_must_still_be_played_to_the_end():
    tree = replace(weighted(), root=chain(ILLS[:6]).root)
    assert [problem.kind for problem in guesstree.verify(tree).problems] == ["missing answer"]


def test_a_bound_above_the_losses_is_untrue():
    report = guesstree.verify(replace(weighted(), search=Search(lost_bound=2, others_lost_bound=1)))
    assert [problem.message for problem in report.problems] == [
        "the stored lost_bound is 2, but the tree loses only 1.",
        "the stored others_lost_bound is 1, but the tree loses only 0.",
    ]


def test_export_keeps_the_weights_with_their_answers(file, run, tmp_path):
    run("export", file, "--to", "json", "-o", "same.json")
    assert (tmp_path / "same.json").read_bytes() == file.read_bytes()
    (tmp_path / "two.txt").write_text("bills\ndills\n")
    result = run("export", file, "--to", "json", "-o", "two.json", "--answers", "two.txt")
    assert "left out" in result.stderr
    assert guesstree.load(tmp_path / "two.json").weights is None
