"""The page keeps the player's settings, their games and other people's links apart."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from browser import SHORT_PHONE
from guesstree.model.rules import score

pytest_plugins = ["browser"]

MONDAY = datetime(2026, 3, 2, 12)
RELEASED = json.loads((Path(__file__).parent / "data" / "page-storage-version-1.json").read_text())
FRIENDS = "?hard#about.BBBBB.field.BBBBB"


@pytest.fixture
def player(open_page, small_page):
    player = open_page(small_page, size=SHORT_PHONE)
    later(player)
    player.page.reload()
    return player


def later(player, **time):
    player.set_time((MONDAY + timedelta(**time)).timestamp())


def come_back(player):
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def games(player):
    player.click("#to-games")
    lines = player.page.locator(".games summary").all_inner_texts()
    return [" ".join(line.split()) for line in lines]


def figures(player):
    return player.page.locator("#record-figures dd").all_inner_texts()


def add(player, words, day, answer=""):
    player.click("#to-review")
    player.page.fill("#review-words", words)
    player.page.fill("#review-answer", answer)
    player.press("Review these words")
    player.page.fill("#review-day", day)
    player.press("Add to My games")


def test_a_week_of_games_loses_nothing(player, trees):
    """The app is closed on some days and left open on others, and links come at every stage."""
    crane, answers, played = trees[1], trees[1].answers[3::30], []
    player.click("#pick-opener")
    player.click("#opener-list button:has-text('CRANE')")
    for day, answer in enumerate(answers[:7]):
        later(player, days=day)
        [player.open, player.page.reload, lambda: come_back(player)][day % 3]()
        if day == 1:
            player.open(FRIENDS)
            player.press("Today’s game")
        assert (player.word, player.page.is_checked("#hard-mode")) == ("crane", False)
        first = "raise" if day == 2 else "crane"
        player.type(f"{first} {score(first, answer)}")
        if day in (3, 4):
            code = score(player.word, answer)
            player.page.keyboard.type(code)
            player.open(FRIENDS)
            player.click("#row-1-tile-1")
            player.open()
            assert player.colours == code
        player.finish(answer, player.type)
        played.append(len((trees[0] if day == 2 else crane).game(answer)))
    player.open()
    days = [*(f"{MONDAY + timedelta(days=at):%a} {2 + at} Mar" for at in range(6)), "Today"]
    lines = zip(days, answers, played, strict=False)
    assert games(player)[::-1] == [f"{day} {word.upper()} won in {n}" for day, word, n in lines]
    average = f"{sum(played) / 7:.2f}"
    assert figures(player) == ["7", average, "7", "7"]
    assert f"would have taken {average} guesses" in player.text("#record-versus")
    later(player, days=8)
    come_back(player)
    assert figures(player)[2:] == ["0", "7"]


def test_a_game_goes_on_over_midnight_and_waits_in_my_games(player):
    later(player, hours=11, minutes=50)
    player.type("BYBBB")
    later(player, hours=12, minutes=10)
    player.open()
    assert player.address == "raise.BYBBB"
    later(player, hours=21)
    come_back(player)
    assert player.address == ""
    assert games(player) == ["Mon 2 Mar not finished"]
    player.click(".games summary")
    player.press("Finish it")
    assert player.text("#whose-text") == "Your game of Mon 2 Mar."
    assert player.address == "raise.BYBBB"


def test_a_link_is_the_players_only_once_they_keep_it(player):
    player.type("BYBBB")
    player.open("?hard#crane.GGGGG")
    assert games(player) == ["Today not finished"]
    player.click("#to-play")
    player.press("Keep as mine")
    assert games(player) == ["Today CRANE won in 1, hard", "Today not finished"]
    later(player, days=1)
    player.open()
    assert (player.word, player.page.is_checked("#hard-mode")) == ("raise", False)


def test_a_green_row_that_cannot_be_right_is_no_win(player):
    player.type("raise bbbbb crane ggggg")
    assert games(player) == ["Today not finished"]


def test_a_bookmark_with_an_opener_starts_a_game_that_counts(player):
    player.open("?hard#crane")
    player.press("All green")
    player.press("New game")
    assert games(player) == ["Today CRANE won in 1, hard"]


def test_the_current_opener_keeps_the_game_and_undo_forgets_a_chosen_one(player):
    player.type("BYBBB")
    for opener, address in [("RAISE", "raise.BYBBB"), ("CRANE", "crane")]:
        player.click("#pick-opener")
        player.click(f"#opener-list button:has-text('{opener}')")
        assert player.address == address
    player.press("Undo")
    assert player.address == "raise.BYBBB"
    later(player, days=1)
    player.open()
    assert player.word == "raise"


def test_two_tabs_lose_nothing_of_each_others(open_page, small_page):
    player = open_page(small_page)
    other = player.page.context.new_page()
    other.goto(player.url)
    other.click("#all-green")
    player.type("BYBBB")
    assert set(games(player)) == {"Today not finished", "Today RAISE won in 1"}


def test_typed_games_are_added_with_their_day_and_compared_with_the_tree(player, trees):
    answer = trees[0].answers[5]
    player.type("BYBBB")
    add(player, f"raise about field {answer}", "2026-02-28")
    add(player, "crane about field", "2026-03-01", answer)
    add(player, "crane", "2026-03-03")
    assert "today or earlier" in player.text("#add-error")
    word = answer.upper()
    assert games(player)[1:] == [f"Sun 1 Mar {word} lost", f"Sat 28 Feb {word} won in 4"]
    assert figures(player) == ["1", "4.00", "0", "1"] and "of 2 won" in player.text("#record")
    assert (
        f"in 4. For the same answer, the tree would have taken {len(trees[0].game(answer))}."
        in player.text("#record")
    )
    assert player.text("#record-spread tr:last-child").split() == ["lost", "1", "0"]
    player.click(".games summary >> nth=1")
    player.press("Review")
    assert player.text("#review-result h2") == f"{word} not found in 3 guesses"
    assert player.page.is_hidden("#review-add")
    player.open()
    assert player.address == "raise.BYBBB"


def test_the_games_are_saved_to_a_file_and_loaded_again(player, tmp_path):
    def load(content):
        file = {"name": "games.json", "mimeType": "application/json", "buffer": content}
        player.page.evaluate("byId('games-status').textContent = ''")
        player.page.set_input_files("#games-file", file)
        return player.text("#games-status:not(:empty)")

    player.press("All green")
    add(player, "raise about", "2026-03-01")
    before = games(player)
    with player.page.expect_download() as download:
        player.press("Save to a file")
    saved = Path(download.value.path()).read_bytes()
    player.page.evaluate("localStorage.clear()")
    player.open()
    assert games(player) == []
    for bad, cause in [
        (saved[:-9], "cut off"),
        (b"[1]", "not a file of games"),
        (saved.replace(b'"version":1', b'"version":2'), "newer version"),
        (saved.replace(b"03-01", b"02-30"), "Game 1 of the file"),
        (saved.replace(b"about", b"abouts"), "of 5 letters"),
        (saved + b" " * 4_000_000, "too large"),
    ]:
        assert cause in load(bad)
    assert games(player) == []
    assert load(b"\xef\xbb\xbf" + saved) == "The file has 2 games, 2 of them new here."
    assert load(saved) == "The file has 2 games, 0 of them new here."
    assert games(player) == before
    player.click(".games summary >> nth=1")
    player.press("Remove")
    assert figures(player)[0] == "1"
    player.press("Put it back")
    assert games(player) == before


def test_share_gives_no_word_and_the_link_gives_the_position(player, trees):
    rows = player.finish(trees[0].answers[5], player.type)
    clipboard = "navigator.clipboard.readText()"
    player.press("Share")
    assert "no words" in player.text("#share-result:visible")
    squares = [row.code.translate(str.maketrans("BYG", "⬛🟨🟩")) for row in rows]
    title = f"guesstree 2 Mar 2026 {len(rows)}/6"
    assert player.page.evaluate(clipboard).splitlines() == [title, "", *squares]
    player.press("Copy link")
    player.page.get_by_text("The link shows your words").wait_for()
    assert player.page.evaluate(clipboard) == player.url
    player.page.evaluate("navigator.clipboard.writeText = null")
    player.press("Copy link")
    assert player.text("#share-result pre") == player.url


@pytest.mark.parametrize("days", [0, 1])
def test_what_the_released_page_stored_is_carried_over(player, days):
    """It was playing CRANE in hard mode on 4 March, with one row entered and the next coloured."""
    player.page.evaluate(
        """({ storage, history: entry, address }) => {
            for (const [key, value] of Object.entries(storage)) {
                localStorage.setItem(key.replace("{path}", location.pathname), value);
            }
            history.replaceState(entry, "", address);
        }""",
        RELEASED,
    )
    stored = json.loads(RELEASED["storage"]["guesstree:{path}:game"])
    player.set_time(stored["time"] / 1000 + days * 24 * 3600)
    player.page.reload()
    assert player.page.is_checked("#hard-mode") and player.page.is_checked("#colour-blind")
    assert player.page.is_hidden("#adopt-game")
    if days:
        assert (player.address, player.word) == ("crane", "crane")
        player.press("All orange")
        assert len(games(player)) == 2
        player.click(".games summary >> nth=1")
        player.press("Finish it")
    assert (player.address, player.word, player.colours) == ("crane.BYBBB", "roust", "BBGBB")
    if not days:
        player.press("Undo")
        assert player.address == "crane"


def test_damaged_storage_gives_way_to_a_new_game(player):
    player.type("BYBBB")
    for junk in ["{", "7", '[null, {"id": 1}]', '{"opener": 3, "mode": "x", "steps": 1}']:
        player.page.evaluate(
            "(junk) => Object.keys(localStorage).forEach((key) => localStorage.setItem(key, junk))",
            junk,
        )
        player.open()
        assert player.word == "raise"


def test_a_long_game_from_a_link_still_says_so(player):
    player.open("#about.BBBBB.field.BBBBB.about.BBBBB.field.BBBBB.about.BBBBB")
    assert player.page.evaluate("scrollY") > 100
    assert player.page.locator("#whose-game").bounding_box()["y"] >= 0


def test_a_word_that_hard_mode_refuses_is_warned_of_in_view(open_page, shipped_page):
    player = open_page(shipped_page, "?hard", size=SHORT_PHONE)
    player.type("saint bybbg")
    assert player.text("#turn-outlook").startswith("Likeliest include: ")
    player.wait()
    title = player.page.locator("#turn-title")
    height = title.bounding_box()["height"]
    player.choose("crony")
    assert title.bounding_box()["height"] == height
    warning = player.page.locator("#turn-notices .warning").bounding_box()
    assert warning["y"] + warning["height"] <= player.page.locator("#game-bar").bounding_box()["y"]
