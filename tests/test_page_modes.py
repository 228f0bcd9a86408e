"""Hard mode and hints on the page, and trees that come from elsewhere."""

from dataclasses import replace

import pytest

import guesstree
from guesstree.model.rules import Row
from guesstree.model.settings import Settings
from guesstree.model.words import bundled, display
from naive import is_legal

pytest_plugins = ["browser"]

EASEL = [Row("salet", "YGYGB"), Row("easel", "BGGGY")]
SHAKE = "raise.BYBYG.thilk.BGBBY.shake.GGGGG"


def address_of(rows):
    return ".".join(part for row in rows for part in row)


def test_a_foreign_tree_that_keeps_hard_mode_advises_legal_words(open_page, reference):
    tree = guesstree.load(reference / "selby" / "salet.hard.nyt20220830.tree")
    player = open_page(guesstree.render_page(tree), address_of(EASEL))
    assert player.page.is_checked("#hard-mode")
    assert is_legal(player.word, EASEL) and player.word
    assert is_legal(guesstree.advise(tree, EASEL).guess, EASEL)


def test_hard_mode_leaves_a_tree_that_would_break_it(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBYG")
    assert player.word == "thilk"
    player.click("#hard-mode")
    assert is_legal(player.word, [Row("raise", "BYBYG")])
    assert player.url.endswith("?hard#raise.BYBYG")


def test_an_illegal_word_of_the_players_own_is_remarked_on(open_page, raise_page):
    player = open_page(raise_page, "?hard#raise.BYBYG")
    player.choose("chalk")
    assert "Hard mode does not allow CHALK: it must have E as letter 5" in player.turn
    player.visit("raise.BYBYG.shove.GGBBG")
    assert "Hard mode does not allow SHOVE: it must have A." in player.turn
    player.click("#hard-mode")
    assert "does not allow" not in player.turn


def test_next_remarks_on_an_illegal_word_and_advises_a_legal_one(run, raise_file):
    rows = ("--tree", raise_file, "raise", "bybyg")
    assert "THILK" in run("next", *rows).stdout
    assert "THILK" not in run("next", "--hard", *rows).stdout
    assert "ard mode" not in run("next", *rows, "chalk", "bggby").stdout
    assert "Hard mode does not allow CHALK" in run("next", "--hard", *rows, "chalk", "bggby").stdout


def test_a_tree_with_unknown_lists_claims_only_its_answers(open_page, tmp_path):
    (tmp_path / "tree.txt").write_text("sueño\nsueño,dueño\nsueño,niñez\n", "utf-8")
    player = open_page(guesstree.render_page(guesstree.load(tmp_path / "tree.txt")))
    assert "Solves all 3 answers" in player.text("#tree-intro")
    assert "cannot lose" not in player.text("#tree-intro")
    player.choose("perro")
    assert player.word == "perro"


def test_hints_count_the_words_and_name_none_until_asked(open_page, raise_page):
    player = open_page(raise_page)
    player.click("#hint-mode")
    player.page.reload()
    player.type("BYBYG")
    assert player.turn.startswith("19 answers left")
    for said in (player.text("body"), player.page.text_content("#spoken-status")):
        assert "THILK" not in said and "SHAKE" not in said
    player.press("Show the word")
    assert player.word == "thilk"
    assert "SHAKE" not in player.text("body")
    player.type("BGBBY")
    assert player.turn.startswith("1 answer left")
    player.click("#row-2-reasons")
    assert "SHAKE" not in player.text("body")
    player.press("Close")
    player.press("Enter my word")
    player.type("shake")
    player.press("All green")
    assert player.address == SHAKE
    player.press("New game")
    player.type("BYBYG")
    assert player.word == ""
    player.visit("raise.BYBYG.thilk.BGBBG")
    player.click("#slip-help .more")
    assert "1 answer fits" in player.text("#slip-help")
    assert "SHAKE" not in player.text("body")


def test_the_card_gives_only_guesses_that_the_mode_allows(open_page, small_page, trees):
    player = open_page(small_page, "?hard#/card")
    assert "This tree is for normal mode" in player.text("#other-tree")
    assert "promises nothing in hard mode" in player.text("#card-view")
    lines = player.page.locator(".card-list li:has(bdi)").all_text_contents()
    assert 0 < len(lines) < len(trees[0].root.next)
    for line in lines:
        assert is_legal(line[5:10].lower(), [Row("raise", line[:5].replace("·", "B"))])
    player.click("#hard-mode")
    assert player.page.locator(".card-list li:has(bdi)").count() == len(trees[0].root.next)
    assert player.page.is_hidden("#other-tree")
    for view in ("card", "explore"):
        player.visit(f"about/{view}")
        assert "ABOUT has no tree here" in player.text("#other-tree")


def test_the_history_is_named_and_used_answers_are_marked(open_page, shipped_page):
    tree, player = guesstree.load(), open_page(shipped_page)
    assert player.text("#turn-outlook") == f"Expect {tree.weighted_average:.2f} guesses a game."
    assert "by 29 Sep 2025" in player.text("#tree-intro")
    assert "up to 29 Sep 2025" in player.text("#tree-intro")
    player.type("GYBYB")
    left = guesstree.advise(tree, [("saint", "GYBYB")]).candidates
    marked = [display(word) + " used" * (word in tree.used) for word in left]
    assert player.page.locator("#words-left > .words li").all_text_contents() == marked
    assert player.text("#turn-outlook") == f"Likeliest: {', '.join(marked[:3])}"
    assert marked[-1].endswith("used") and not marked[0].endswith("used")


RHYMES = {"answers": bundled("classic")[::5], "guesses": bundled("classic"), "max_guesses": 9}


@pytest.fixture(scope="module")
def three_modes():
    modes = [{}, {"hard": True}, {"ultra_hard": True}]
    return [guesstree.build("crane", **mode, **RHYMES) for mode in modes]


def test_a_page_for_ultra_hard_mode_says_so_and_keeps_to_it(open_page, three_modes):
    player = open_page(guesstree.render_page(three_modes[2]))
    assert player.page.is_checked("#ultra-hard-mode")
    assert "in ultra-hard mode" in player.text("#tree-intro")
    player.visit("/explore")
    assert "Every guess is legal in ultra-hard mode" in player.text("#verified-facts")
    player.visit("audio.BBBBB")
    assert not set(player.word) & set("audio")
    for address, why in [
        ("crane.BBBBB.about", "ABOUT: it must not have A."),
        ("crane.BBYBB.shaft", "SHAFT: it must not have A as letter 3."),
        ("geese.BGBBB.belle", "BELLE: it must not have E more than once."),
    ]:
        player.visit(address)
        assert f"Ultra-hard mode does not allow {why}" in player.turn
    player.visit("/review")
    player.page.fill("#review-words", "crane about moist")
    player.page.keyboard.press("Enter")
    assert "Ultra-hard mode does not allow ABOUT in row 2" in player.text("#review-error")


def test_a_site_has_a_tree_for_each_mode_and_offers_ultra_hard_only_with_one(
    open_page, three_modes
):
    normal, hard, ultra = three_modes
    site = guesstree.render_site(three_modes)["index.html"]
    for tree, other in [(normal, hard), (hard, ultra), (ultra, hard)]:
        answer = next(word for word in tree.answers if tree.game(word) != other.game(word))
        player = open_page(site, f"?{tree.mode.name}")
        assert player.finish(answer, player.type) == tree.game(answer)
    player.click("#ultra-hard-mode")
    assert "?hard#" in player.url
    assert open_page(guesstree.render_page(hard)).page.is_hidden("#ultra-hard-mode")


def test_the_protected_words_are_named(open_page):
    guesses = [f"{letter}ills" for letter in "bdfghjkmpstw"] + ["billy", "hilly", "silly"]
    game = {"answers": ["billy", "silly"], "guesses": guesses, "max_guesses": 3}
    tree = replace(guesstree.build("billy", **game), settings=Settings(protect="plausible"))
    player = open_page(guesstree.render_page(tree))
    assert "wins all 3 words that the game might pick" in player.text("#tree-intro")
    player.visit("/explore")
    assert "3 of 3 words that the game might pick solved" in player.text("#verified-facts")
    assert "cannot lose" not in player.page.text_content("main")
