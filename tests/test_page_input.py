"""What a player enters on the page is neither lost nor invented."""

import pytest

from browser import DESKTOP, SHORT_PHONE, SMALL_PHONE

pytest_plugins = ["browser"]

GRUMP = "saint.BBBBB.dolce.BGBBB.grump.BBBGB"
SHARE = "Wordle 2,100 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"


def test_undo_takes_back_each_tap_on_an_earlier_row(open_page, shipped_page):
    player = open_page(shipped_page, GRUMP)
    player.page.click("#row-1-tile-2", click_count=2)
    assert player.address == GRUMP.replace("saint.BBBBB", "saint.BGBBB")
    player.press("Undo")
    player.press("Undo")
    assert player.address == GRUMP


def test_undo_steps_back_through_every_action(open_page, raise_page):
    player, seen = open_page(raise_page), []
    for action in (
        lambda: player.type("BYBBB"),
        lambda: player.choose("about"),
        lambda: player.type("YBYBB"),
        lambda: player.click("#row-2-tile-5"),
        lambda: player.click("#hard-mode"),
        lambda: player.press("Restart"),
    ):
        seen.append(player.url)
        action()
    player.page.reload()
    for address in reversed(seen):
        player.press("Undo")
        assert player.url == address
    assert len(set(seen)) == 6
    assert player.colours == "BYBBB"
    player.press("Undo")
    assert player.button("Undo").is_disabled()


def test_the_colours_being_entered_survive_a_reload_and_are_undone_first(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBBB")
    player.page.click("#draft-tile-3", click_count=2)
    player.page.reload()
    assert player.colours == "BBGBB"
    player.page.click("#draft-tile-1")
    player.click("#to-card")
    player.page.go_back()
    assert player.colours == "YBGBB"
    player.press("Undo")
    assert (player.address, player.colours) == ("raise.BYBBB", "BBBBB")


@pytest.mark.parametrize(
    ("address", "name", "after"),
    [
        ("raise.GGGGG", "New game", ""),
        ("", "Next", "raise.BBBBB"),
        ("raise.BYBYG.thilk.BGBBY", "All green", "raise.BYBYG.thilk.BGBBY.shake.GGGGG"),
    ],
)
def test_a_double_tap_acts_once(open_page, raise_page, address, name, after):
    player = open_page(raise_page, address, has_touch=True)
    box = player.button(name).bounding_box()
    for _ in range(2):
        player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert player.address == after
    assert player.page.input_value("#code-input") == ""


def test_a_second_enter_records_no_row(open_page, raise_page):
    player = open_page(raise_page, size=DESKTOP)
    player.type("BYBBB")
    player.page.keyboard.press("Enter")
    assert player.address == "raise.BYBBB"
    assert "No colours yet" in player.text("#code-error")
    player.button("Next").press("Enter")
    assert player.page.evaluate("document.activeElement.id") == "turn-title"
    player.page.keyboard.press("Enter")
    assert player.address == "raise.BYBBB.clout.BBBBB"


def test_a_typed_word_becomes_the_word_of_the_turn(open_page, raise_page):
    player = open_page(raise_page)
    player.type("adieu")
    assert (player.address, player.word) == ("adieu", "adieu")
    player.type("crane bybbb")
    assert player.address == "crane.BYBBB"


def test_assumed_words_are_said_to_be_assumed_and_can_be_changed(open_page, raise_page):
    player = open_page(raise_page)
    player.paste(SHARE)
    assert "assumed: RAISE, CLOUT" in player.turn
    assert "Solved in 2\n" not in player.turn
    player.press("No, type mine")
    player.page.fill("#word-input", "adieu")
    player.page.fill("#word-input-2", "world")
    player.press("Use these words")
    assert player.address == "adieu.BYBBB.world.GGGGG"
    assert player.turn.startswith("Solved in 2\n")
    assert "assumed" not in player.turn


def test_a_paste_that_leaves_the_tree_asks_for_the_words(open_page, raise_page):
    player = open_page(raise_page)
    player.paste("🟩🟩🟩🟩🟨\n🟩🟩🟩🟩🟩")
    assert player.text("#word-title") == "Which words did you play?"
    assert player.address == ""


def test_a_row_with_a_remark_is_kept(open_page, raise_page):
    player = open_page(raise_page)
    player.paste("Wordle 2,100 3/6\n⬛🟨⬛⬛⬛ awful start\n⬛⬛🟩⬛⬛\n🟩🟩🟩🟩🟩 phew!")
    assert player.address == "raise.BYBBB.clout.BBGBB.agony.GGGGG"


@pytest.mark.parametrize("line_end", ["\n", " ", ""])
def test_a_keyboard_may_insert_a_share_with_no_paste_event(open_page, raise_page, line_end):
    player = open_page(raise_page)
    player.page.focus("#code-input")
    rows = ["Wordle 2,100 3/6 ", "⬛🟨⬛⬛⬛", "⬛⬛🟩⬛⬛", "🟩🟩🟩🟩🟩"]
    player.page.keyboard.insert_text(line_end.join(rows))
    assert player.address == "raise.BYBBB.clout.BBGBB.agony.GGGGG"


def test_the_ring_is_explained_and_its_fix_is_in_view_on_a_small_phone(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBYG.stake.GBGGY", SMALL_PHONE)
    assert "The tile in the red ring is the likeliest slip" in player.turn
    box = player.page.locator("#slip-help button").first.bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] <= SMALL_PHONE["height"]


def test_a_correct_game_for_an_unlisted_word_has_no_ring(open_page, shipped_page):
    player = open_page(shipped_page)

    def enter(code):
        player.type(code)
        assert player.page.locator("#played-rows .suspect").count() == 0

    assert len(player.finish("jills", enter)) == 6


def test_a_mistyped_word_can_be_changed(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBBB.cloud.BBGBB")
    player.press("Fix an earlier word")
    player.page.fill("#word-input-2", "clout")
    player.page.keyboard.press("Enter")
    assert (player.address, player.word) == ("raise.BYBBB.clout.BBGBB", "agony")


def test_a_lost_game_offers_a_new_one(open_page, raise_page):
    player = open_page(raise_page, ".".join(["batch.BGGGG"] * 6), SMALL_PHONE)
    assert player.turn.startswith("Out of guesses")
    assert player.page.locator("#game-over").evaluate("row => row.scrollWidth <= row.clientWidth")
    assert "Guess 7" not in player.turn
    player.press("New game")
    assert (player.address, player.word) == ("", "raise")


def test_a_typed_word_is_the_one_that_gets_the_colours(open_page, small_page):
    player = open_page(small_page)
    for enter in [
        lambda: player.tap("BYBBB"),
        lambda: (player.paste("⬛🟨⬛⬛⬛"), player.press("Next")),
    ]:
        player.page.keyboard.type("about")
        enter()
        assert player.address == "about.BYBBB"
        player.press("Restart")
    player.page.keyboard.type("abuot")
    player.click("#draft-tile-1")
    assert "ABUOT is not an accepted word" in player.text("#code-error")
    player.page.fill("#code-input", "about")
    player.press("All green")
    assert player.address == "about.GGGGG"


def test_tapped_colours_outlast_every_change_around_them(open_page, small_page):
    player = open_page(small_page)
    player.type("BYBBB")
    shown = player.word
    player.colour("BGBBY")
    for change in [
        lambda: (player.page.go_back(), player.page.go_forward()),
        lambda: (player.press("All green"), player.press("Undo")),
        lambda: (player.press("Next"), player.press("Undo")),
        lambda: player.click("#hard-mode"),
        lambda: player.click("#row-1-tile-2"),
    ]:
        change()
        assert (player.word, player.colours) == (shown, "BGBBY")
    player.choose("about")
    assert (player.word, player.colours) == ("about", "BGBBY")
    player.type("field")
    assert (player.word, player.colours) == ("field", "BGBBY")


def test_every_row_typed_on_one_line_is_entered_or_the_line_is_refused(open_page, small_page):
    player = open_page(small_page)
    for line in ["crane bybbb moist", "crane bybbb moist bb"]:
        player.page.fill("#code-input", line)
        player.page.keyboard.press("Enter")
        assert (player.address, "no whole row" in player.text("#code-error")) == ("", True)
    player.page.fill("#code-input", "crane bbbbb moist bbybb")
    player.page.keyboard.press("Enter")
    assert player.address == "crane.BBBBB.moist.BBYBB"
    player.type("fuzzy bbbbg dilly bgggg")
    assert player.address == "crane.BBBBB.moist.BBYBB.fuzzy.BBBBG.dilly.BGGGG"


def test_a_half_played_game_is_entered_from_the_first_screen(open_page, small_page):
    player = open_page(small_page, size=SHORT_PHONE)
    assert "Wordle" in player.text("#welcome")
    assert top_of(player, "#change-words") < top_of(player, "#game-bar") - 40
    player.colour("BBBYB")
    player.press("I have already started")
    player.type("crane")
    player.page.keyboard.type("moist")
    player.page.click("#line-2-tile-3")
    player.page.click("#line-4-tile-1")
    player.press("Use these words")
    assert player.text("#word-error") == "Type the word."
    player.page.click("#line-4-tile-1", click_count=2)
    player.press("Use these words")
    assert player.address == "crane.BBBYB.moist.BBYBB"


def top_of(player, selector):
    return player.page.locator(selector).bounding_box()["y"]


def tap_twice(player, selector):
    box = player.page.locator(selector).bounding_box()
    for _ in range(2):
        player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        player.wait()
        player.page.evaluate("window.paused += 1000")


@pytest.mark.parametrize("scroll", [0, 150])
def test_nothing_moves_between_two_taps(open_page, small_page, scroll):
    rows = "raise.BBBBB.about.BBBYB.lucky.BGBBG.dummy.BGBBG"
    player = open_page(small_page, rows, SHORT_PHONE, has_touch=True)
    player.page.evaluate(f"scrollTo(0, {scroll})")
    tap_twice(player, "#row-3-tile-1")
    assert player.address == rows.replace("lucky.B", "lucky.G")
    assert player.page.evaluate("scrollY") == scroll
    tap_twice(player, "#undo-row")
    tap_twice(player, "#undo-row")
    assert player.address == "raise.BBBBB.about.BBBYB.lucky"


def test_a_search_that_ends_moves_nothing(open_page, small_page):
    player = open_page(small_page, "about", SHORT_PHONE)
    places = """() => [scrollY, ...["draft-tiles", "submit-code", "other-word"].map(
        (id) => byId(id).getBoundingClientRect().top)]"""
    before = player.page.evaluate(
        f"""() => {{
            byId("submit-code").click();
            scrollTo(0, 200);
            return [byId("turn-verb").textContent, ({places})()];
        }}"""
    )
    assert player.word and before == ["Working…", player.page.evaluate(places)]


def test_help_for_a_slip_is_offered_in_view_while_other_words_fit(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBBB.clout.BBYYB", SHORT_PHONE)
    assert top_of(player, "#slip-help summary") < top_of(player, "#game-bar") - 40
    player.click("#slip-help summary")
    player.click("#slip-help button >> nth=0")
    assert "No listed answer fits" not in player.turn
