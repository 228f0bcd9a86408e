"""What a tree is said to solve and to lose, wherever that is said."""

from dataclasses import replace

import pytest

from guesstree import verify
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.render.page.data import entry
from guesstree.render.paper.sheet import render_sheet
from guesstree.render.text.promise import cannot_lose, promise_of
from guesstree.render.text.report import report_json, report_lines
from sheet_reader import key_text
from weighted_trees import ILLS, chain, weighted

SOLVED = (
    "Solves 6 of 7 answers (not a bundled list) within 6 guesses and the other within 7, "
    "4.447 on weighted average (weights for 2026-01-01)."
)


@pytest.mark.parametrize(
    ("words", "answers", "limit", "sentences"),
    [
        (
            6,
            3,
            6,
            ["It cannot lose: every one of the 6 accepted words is solved within 6 guesses."],
        ),
        (7, 3, 6, ["Loses only JILLS: every other accepted word is solved within 6 guesses."]),
        (9, 9, 6, ["Loses only JILLS, MILLS and PILLS."]),
        (
            7,
            3,
            7,
            [
                "It solves every one of the 7 accepted words within 7 guesses.",
                "1 word takes more than the game's six guesses: JILLS.",
            ],
        ),
        (
            8,
            3,
            7,
            [
                "It solves every accepted word but MILLS within 7 guesses.",
                "2 words take more than the game's six guesses: JILLS and MILLS.",
            ],
        ),
        (3, 3, 9, ["No word that it solves takes more than the game's six guesses."]),
    ],
)
def test_few_losses_are_named(words, answers, limit, sentences):
    assert promise_of(chain(ILLS[:words], ILLS[:answers], limit))[1:] == sentences


def test_many_losses_are_counted(raise_tree):
    assert promise_of(replace(raise_tree, rules=Rules(max_guesses=4)))[:2] == [
        "Solves 2,243 of 2,309 answers (the classic list) within 4 guesses and the rest within 6, "
        "3.471 on average.",
        "It loses 66 answers.",
    ]
    five = promise_of(replace(raise_tree, rules=Rules(max_guesses=5)))
    assert five[1] == "Of the answers, it loses only {} and {}.".format(
        *map(str.upper, raise_tree.statistics.over(5))
    )
    assert five[2].startswith("Of the 12,546 other accepted words it solves ")


def test_a_limit_above_six_is_never_said_not_to_lose(raise_tree):
    tree = replace(raise_tree, rules=Rules(max_guesses=8))
    assert not cannot_lose(tree.rules, tree.statistics, tree.other_statistics)
    assert promise_of(tree)[1:] == [
        "It solves every one of the 14,855 accepted words within 8 guesses.",
        "304 words take more than the game's six guesses.",
    ]
    assert entry(tree)["lostOthers"] == 304


def test_a_lost_word_is_masked_as_the_tree_asks():
    tree = replace(weighted(), settings=Settings(avoid=("jills",), fewest_losses=True))
    assert promise_of(tree)[1] == "Loses only J****."
    assert "JILLS" not in " ".join(report_lines(verify(tree), own_answers=True))


def test_verify_says_what_a_valid_tree_loses():
    report = verify(weighted())
    lines = report_lines(report, own_answers=True)
    assert (lines[0], *lines[4:6]) == ("Valid.", SOLVED, "Loses only JILLS.")
    figures = report_json(report, own_answers=True)
    assert (figures["lost"], figures["weighted_average"]) == (("jills",), pytest.approx(84.5 / 19))


def test_the_page_is_given_the_weighted_average():
    said = entry(weighted())
    promise = f"{SOLVED} Loses only JILLS. Expect to lose about one game in 19."
    assert (said["average"], said["promise"]) == (4.447, promise)


def test_a_sheet_for_the_answers_names_only_their_losses():
    tree = chain(ILLS[:8], ILLS[:7])
    assert "itlosesonlyJILLS.Forthe1other" in key_text(render_sheet(tree))
    assert "LosesonlyJILLSandMILLS:" in key_text(render_sheet(tree, everything=True))
