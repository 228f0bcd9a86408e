"""Playing with the page in a real browser."""

import pytest

from browser import DESKTOP, PHONE, both_sizes
from guesstree.library.advice import advise
from guesstree.model.words import bundled

pytest_plugins = ["browser"]

ZILLS = "raise.BBYYB.shout.YBBBB.wispy.BGYBB.blank.BYBBB.dogma.BBBBB"


@pytest.mark.parametrize(("size", "hand"), [(PHONE, "tap"), (DESKTOP, "type")])
def test_whole_games(open_page, raise_page, raise_tree, size, hand):
    player = open_page(raise_page, size=size)
    for answer in ("poker", "guano"):
        rows = player.finish(answer, getattr(player, hand))
        assert rows == raise_tree.game(answer)
        assert f"Solved in {len(rows)}" in player.turn
        assert player.word == ""
        player.press("New game")


def test_a_game_by_tab_and_space_alone(open_page, raise_page):
    player = open_page(raise_page, size=DESKTOP)
    keys = player.page.keyboard
    for key in ["Tab"] * 9 + ["Space"] + ["Tab"] * 2 + ["Space", "Tab", "Enter", "Enter"]:
        keys.press(key)
    assert player.page.get_by_role("button", name="Letter 5, E: green").count() == 1
    for key in ("Tab", "Tab", "Tab", "Enter"):
        keys.press(key)
    assert player.address == "raise.BYBYG"
    assert player.page.get_by_role("status").text_content().startswith("Play THILK. 19 answers")


def test_an_all_grey_row_takes_one_tap(open_page, raise_page, raise_tree):
    player = open_page(raise_page)
    player.press("Next")
    assert player.word == raise_tree.root.next["BBBBB"].guess


def test_enter_after_tapping_enters_the_row_whatever_was_clicked_before(open_page, raise_page):
    player = open_page(raise_page, "raise.BBBBB.mulch.BBBBB")
    player.press("Undo")
    player.page.click("#draft-tile-2")
    player.page.keyboard.press("Enter")
    assert player.address == "raise.BBBBB.mulch.BYBBB"


def test_every_notation_for_a_code(open_page, raise_page):
    player = open_page(raise_page)
    typed = ["bbgyg", "00212", "..gyg", "--GYG", "xxgyg", "⬛⬛🟩🟨🟩", "⬜⬜🟧🟦🟧"]
    for code in [*typed, "⬜\ufe0f ⬜\ufe0f 🟩 🟨 🟩"]:
        player.page.fill("#code-input", code)
        player.page.keyboard.press("Enter")
        assert player.address == "raise.BBGYG"
        player.page.go_back()


def test_a_bad_code_is_refused_with_its_cause(open_page, raise_page):
    player = open_page(raise_page)
    for code, cause in [("byg", "5 colours, not 3"), ("bygbyg", "not 6"), ("bygbq", "B, Y and G")]:
        player.page.fill("#code-input", code)
        player.page.keyboard.press("Enter")
        assert cause in player.text("#code-error")
        assert player.address == ""


def test_pasting_a_row_and_then_the_shared_game(open_page, raise_page):
    player = open_page(raise_page)
    player.paste("⬛🟨⬛⬛⬛\n")
    player.page.keyboard.press("Enter")
    player.paste("⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩")
    assert "does not begin with the rows above" in player.text("#code-error")
    player.paste("Wordle 1,234 3/6\r\n\r\n⬛🟨⬛⬛⬛\r\n⬛⬛🟩⬛⬛\r\n🟩🟩🟩🟩🟩")
    assert player.address == "raise.BYBBB.clout.BBGBB.agony.GGGGG"


@both_sizes
def test_a_link_opens_on_its_position_with_reasons(open_page, raise_page, size):
    player = open_page(raise_page, "raise.BYBYG.stake.GBGGG", size)
    assert player.word == "shake"
    assert player.text("#row-1-reasons") == "19 left"
    assert player.text("#turn-outlook") == "Words left: SHAKE, SNAKE"
    assert "bits" not in player.text("main")
    assert player.page.locator("#words-left li").all_inner_texts() == ["SHAKE", "SNAKE"]
    player.page.click("#row-1-reasons")
    assert player.page.locator(".row-details li").count() == 19
    assert "6.93 bits of information, against 5.88 expected" in player.text(".row-details")


def test_other_words_that_would_be_late_are_counted(open_page, raise_page, raise_tree):
    player = open_page(raise_page, "raise.BBYYB")
    player.page.click("#words-left summary")
    late = len(advise(raise_tree, [("raise", "BBYYB")]).late)
    assert f"Of these, {late} would take more" in player.text("#words-left details > div")


def test_a_link_may_be_written_by_hand(open_page, raise_page):
    player = open_page(raise_page, "RAISE.01012.")
    assert player.word == "thilk"
    player.visit("raise")
    assert player.word == "raise"
    assert "promise" not in player.turn


def test_a_broken_link_says_so(open_page, raise_page):
    player = open_page(raise_page)
    for address in ["raise.BYB", "rais.BYBYG", "raise.BYBYG.%E2%82", "raise.BYBYG/x", "..."]:
        player.visit(address)
        assert "cannot be read" in player.text("#link-error")
        assert player.word == "raise"
    player.press("Next")
    assert player.page.is_hidden("#link-error")


def test_a_link_is_refused_for_a_word_that_is_not_accepted(open_page, raise_page):
    player = open_page(raise_page)
    for address in ["qqqqq.BBBBB", "qqqqq", "raise.BYBYG.qqqqq", "raise.BYBYG.qqqqq.BBBBB/card"]:
        player.visit(address)
        assert "QQQQQ is not an accepted word" in player.text("#link-error")
        assert player.word == "raise"


def test_the_last_computed_guess_can_win(open_page, raise_page):
    player = open_page(raise_page, "batch.BGGGG.catch.BGGGG.hatch.BGGGG" + ".batch.BGGGG" * 2)
    assert player.word == "latch"


def test_undo_restart_back_and_reload(open_page, raise_page):
    player = open_page(raise_page)
    player.type("BYBBB")
    player.type("BBGBB")
    player.press("Undo")
    assert (player.address, player.word) == ("raise.BYBBB", "clout")
    player.press("Restart")
    assert (player.address, player.word) == ("", "raise")
    player.page.go_back()
    assert player.word == "clout"
    player.page.go_back()
    assert player.word == "agony"


def test_an_earlier_row_can_be_recoloured_reworded_and_undone(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBBB.clout.BBGBB")
    player.page.focus("#row-1-tile-2")
    player.page.keyboard.press("Space")
    player.page.keyboard.press("Space")
    assert player.address == "raise.BBBBB.clout.BBGBB"
    player.press("Undo")
    assert player.address == "raise.BGBBB.clout.BBGBB"
    player.click("#row-2-reasons")
    player.press("Change the word")
    player.type("about")
    assert player.address == "raise.BGBBB.about.BBGBB"
    player.click("#row-2-reasons")
    player.press("Go back to this row")
    assert (player.address, player.colours) == ("raise.BGBBB.about", "BBGBB")


def test_the_last_word_is_a_suggestion_until_confirmed(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBYG.thilk.BGBBY")
    assert player.word == "shake"
    assert "not certain" in player.turn
    assert player.page.locator("#draft-tiles .G").count() == 0
    player.press("All green")
    assert "Solved in 3" in player.turn


def test_a_win_that_contradicts_the_rows_is_no_win(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBYG.thilk.GGGGG")
    assert player.turn.startswith("No word fits")
    player.visit("raise.GGGGG.thilk.BBBBB")
    assert "Row 1 is all green" in player.turn


def test_guano_is_said_to_be_off_the_list(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBBB.clout.BBYYB")
    assert "No listed answer fits, but 5 other accepted words do" in player.turn
    assert "the tree still wins" in player.turn
    assert player.page.locator("#turn-notices .warning").count() == 0
    assert "GUANO" in player.text("#words-left")


@both_sizes
def test_a_slip_is_pointed_out_and_corrected(open_page, raise_page, size):
    player = open_page(raise_page, "raise.BYBYG.stake.GBGGY", size)
    assert player.word == ""
    assert player.page.locator("#played-rows .suspect").get_attribute("id") == "row-2-tile-5"
    player.page.locator("#slip-help button").first.click()
    assert (player.address, player.word) == ("raise.BYBYG.stake.GBGGG", "shake")
    assert player.page.is_hidden("#slip-help")


@both_sizes
def test_another_word(open_page, raise_page, raise_tree, size):
    player = open_page(raise_page, size=size)
    for typed, cause in [("cran", "5 letters, not 4"), ("qqqqq", "QQQQQ is not an accepted")]:
        player.choose(typed)
        assert cause in player.text("#word-error")
        player.page.keyboard.press("Escape")
    player.choose("Crane ")
    assert (player.address, player.word) == ("crane", "crane")
    player.type("BYBBB")
    advice = advise(raise_tree, [("crane", "BYBBB")])
    assert player.word in bundled("familiar")
    assert "An estimate" in player.turn
    assert f"{len(advice.candidates)} answers left" in player.text("#words-left")


def test_the_limit_is_spoken_of_before_and_when_it_is_passed(open_page, raise_page):
    player = open_page(raise_page, ZILLS.removesuffix(".dogma.BBBBB"), PHONE)
    assert "words left would take more than 6 guesses" in player.turn
    assert "still wins" not in player.turn
    player.press("Next")
    assert "Last guess, and this word cannot be it" in player.turn
    assert player.can_play_without_scrolling()
    player.page.get_by_role("link", name="Try FILLS instead").click()
    assert "Last guess, and 6 words fit" in player.turn
    player.type("BGGGG")
    player.press("Play on")
    assert "can no longer be finished within 6 guesses" in player.turn
    assert "past the limit" not in player.turn
    player.finish("zills", player.type)
    assert "past the limit of 6" in player.turn
