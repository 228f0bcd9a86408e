"""Advice from a tree with weights, in the terminal and on the page."""

from dataclasses import replace

import pytest

from guesstree.library.advice import advise
from guesstree.model.rules import Rules
from guesstree.render.page.page import render_page
from guesstree.render.text.advice import verdict
from weighted_trees import ILLS, chain, weighted

pytest_plugins = ["browser"]

ORDER = ("gills", "kills", "dills", "fills", "hills", "jills")


def misses(*words):
    return [(word, "BGGGG") for word in words]


def test_candidates_come_likeliest_first_with_their_weighted_average():
    tree = weighted()
    advice = advise(tree, misses("bills"))
    assert (advice.candidates, advice.average) == (ORDER, pytest.approx(65.5 / 18.5))
    assert verdict(tree, advice) == [
        "Candidates, likeliest first: GILLS, KILLS, DILLS, FILLS, HILLS, JILLS.",
        "The tree needs more than 6 guesses for JILLS.",
        "Play DILLS. From here: 3.54 guesses on weighted average, 6 at worst.",
    ]
    assert verdict(tree, advise(tree))[0] == "This tree's weights are for 2026-01-01."


def test_a_last_guess_and_a_choice_of_two_take_the_likeliest():
    assert advise(replace(weighted(), rules=Rules(max_guesses=2)), misses("jills")).guess == "gills"
    roomy = replace(weighted(), rules=Rules(max_guesses=9))
    assert advise(roomy, misses("jills", "gills", "dills", "fills", "hills")).guess == "kills"


@pytest.mark.parametrize(("words", "wins"), [(6, True), (7, False)])
def test_a_win_is_promised_only_within_the_games_six(open_page, words, wins):
    tree = chain(ILLS[:words], ILLS[:1], limit=7)
    assert ("still wins" in " ".join(verdict(tree, advise(tree, misses("bills"))))) == wins
    assert ("still wins" in open_page(render_page(tree), "bills.BGGGG").turn) == wins


def test_the_page(open_page):
    player = open_page(render_page(weighted()))
    assert "(weights for 2026-01-01). Loses only JILLS." in player.text("#tree-intro")
    player.type("BGGGG")
    assert player.text("#words-left h2") == "6 answers left, likeliest first"
    assert player.text("#words-left .words").lower().split() == list(ORDER)
    assert player.text("#turn-outlook") == "Likeliest: GILLS, KILLS, DILLS"
    player.click("#row-1-reasons")
    assert "3.54 more guesses on weighted average" in player.text("#row-details")
    player.visit("/explore")
    assert player.text("#tree-figures").split()[:3] == ["weighted", "average", "4.447"]
