"""Avoided words on the page."""

from dataclasses import replace

import pytest

from avoiding import GUESSES, TREE, chain, unmasked
from browser import DESKTOP, both_sizes
from guesstree.model.rules import Rules
from guesstree.model.tree import Tree
from guesstree.render.page.page import render_page
from sheet_reader import pages_of

pytest_plugins = ["browser"]

BEFORE_HATCH = "batch.BGGGG.catch.BGGGG.match.BGGGG"


@pytest.fixture(scope="module")
def page():
    return render_page(TREE)


def met(player):
    """The avoided words that can be seen or heard once everything is unfolded."""
    while (closed := player.page.locator("details:not([open]) > summary:visible")).count():
        closed.first.click()
        player.page.wait_for_function("!document.querySelector('details[open] > :only-child')")
    body = player.page.locator("body")
    heard = [line for line in body.aria_snapshot().splitlines() if "/url:" not in line]
    hints = player.page.evaluate(
        """() => [...document.querySelectorAll("[title], input")]
            .map((one) => [one.title, one.placeholder, one.value].join(" "))"""
    )
    return unmasked(" ".join([player.page.title(), body.inner_text(), *heard, *hints]))


def listed(player, selector):
    return player.page.locator(f"{selector} .words li").all_inner_texts()


def test_play_masks_all_but_the_word_to_play(open_page, page):
    player = open_page(page, "batch.BGGGG")
    assert met(player) == []
    assert listed(player, "#words-left") == ["CATCH", "H****", "L****", "MATCH", "W****"]
    player.visit(BEFORE_HATCH)
    assert met(player) == ["hatch"]
    player.click("#row-1-reasons")
    assert unmasked(player.text("#row-details")) == ["hatch"]
    assert listed(player, "#row-details")[:3] == ["CATCH", "HATCH", "L****"]
    player.press("Close")
    assert listed(player, "#words-left") == ["HATCH", "L****", "W****"]
    player.choose("latch")
    assert listed(player, "#words-left") == ["H****", "LATCH"]


def test_slips_are_masked_unless_typed(open_page, page):
    player = open_page(page, "batch.BBBBY")
    assert met(player) == []
    assert "M**** fits" in player.text("#slip-help")
    player.visit("latch.YGGGG")
    assert met(player) == ["latch"]
    assert "LATCH fits" in player.text("#slip-help")


def test_notices_mask_and_keep_clear_of_avoided_words(open_page):
    tree = Tree(chain("pouch"), ("hatch", "pouch"), GUESSES, Rules(max_guesses=3), TREE.settings)
    player = open_page(render_page(tree), "batch.BGGGG")
    assert "One answer fits, H****, but so do 4 other accepted words. The answer is" in player.turn
    assert "A win is no longer certain" in player.turn
    player.visit("batch.BGGGG.catch.BGGGG.pouch")
    assert "Try MATCH instead" in player.turn
    assert met(player) == []
    player = open_page(render_page(replace(tree, rules=Rules(max_guesses=4))), BEFORE_HATCH)
    player.choose("pouch")
    assert "Try H**** instead" in player.turn


def test_explore_masks_and_leads_to_the_position(open_page, page):
    player = open_page(page, "/explore", DESKTOP)
    player.page.locator("#hardest-words").get_by_role("button", name="L****").click()
    assert "L**** is an answer. It takes 6 guesses." in player.text("#search-result")
    assert met(player) == []
    player.page.fill("#word-search", "l****")
    assert "Stars mask a word" in player.text("#search-result")
    player.page.fill("#word-search", "latch")
    assert "LATCH is an answer" in player.text("#search-result")
    assert met(player) == ["latch"]
    player.page.locator("#tree-branches li", has_text="M****").get_by_role("link").click()
    assert player.word == "moody"


@both_sizes
def test_the_card_masks_on_screen_and_stays_usable_on_paper(open_page, page, size):
    player = open_page(page, "/card", size)
    assert met(player) == []
    printed = pages_of(player.page.pdf())[0].extract_text()
    assert "MOODY" in printed
    assert "*" not in printed
    player.page.get_by_role("link", name="M****").click()
    assert player.word == "moody"
