"""The page's main jobs in Firefox and WebKit. Its other tests run in Chromium."""

import json
from itertools import islice

import pytest
from selenium.webdriver import Keys

import guesstree
from guesstree.formats import stored
from guesstree.model.rules import score, split
from hosting import Uncached, publish, serving
from other_browsers import Player, firefox, webkit

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own call
]

ANSWER = "mover"
SQUARES = str.maketrans("BYG", "⬛🟨🟩")


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(500, 900)
        yield driver


@pytest.fixture(scope="module")
def trees():
    """Two openers, each in normal and then in hard mode."""
    return list(islice(stored.trees(), 4))


@pytest.fixture(scope="module")
def tree(trees):
    return trees[0]


@pytest.fixture(scope="module")
def site(trees):
    return guesstree.render_site(trees)


@pytest.fixture
def player(driver, site, tmp_path):
    """The page from disk. What it remembers goes by its path, so each test starts afresh."""
    publish(site, tmp_path)
    driver.get((tmp_path / "index.html").as_uri())
    return Player(driver)


@pytest.mark.parametrize("way", ["tap", "type"])
def test_a_whole_game(player, tree, way):
    player.finish(ANSWER, getattr(player, way))
    assert player.rows == tree.game(ANSWER)
    assert player.text("#turn-title") == f"Solved in {len(tree.game(ANSWER))}"


def test_the_opener_and_hard_mode_are_remembered(player, driver, trees):
    page, hard_tree = driver.current_url.partition("#")[0], trees[3]
    player.press("#pick-opener")
    player.press("#opener-list [aria-current=false]")
    player.press("#hard-mode")
    player.reload()
    assert (player.word, player.find("#hard-mode").is_selected()) == (hard_tree.opener, True)
    driver.get("about:blank")
    driver.get(page)  # this address names neither
    assert (player.word, player.find("#hard-mode").is_selected()) == (hard_tree.opener, True)
    player.finish(ANSWER, player.type)
    assert player.rows == hard_tree.game(ANSWER)


def test_guesses_off_the_tree_are_computed(player):
    player.press("#other-word")
    player.keys("crwth", Keys.ENTER)
    player.type(score("crwth", ANSWER))
    player.find("#next-guess[data-source=computed]")
    player.finish(ANSWER, player.type)
    assert (player.rows[0].guess, player.rows[-1].guess) == ("crwth", ANSWER)


def test_undo(player, tree):
    first, second, *_ = tree.game(ANSWER)
    player.type(first.code)
    player.type(second.code)
    player.press("#undo-row")
    assert (player.rows, player.word) == ([first], second.guess)


def test_tapped_colours_outlast_a_visit_to_another_page(player, driver, tree):
    player.press("#draft-tile-1")
    driver.get("about:blank")
    driver.back()
    player.press("#submit-code")
    assert player.rows == [(tree.opener, "YBBBB")]


def test_a_shared_game_is_pasted(player, tree):
    game = tree.game(ANSWER)
    squares = "\n".join(row.code.translate(SQUARES) for row in game)
    player.paste(f"Wordle 1,234 {len(game)}/6\n\n{squares}")
    player.find("#assumed-words")
    assert player.rows == game


def test_a_won_game_is_reviewed(player, tree):
    player.finish(ANSWER, player.type)
    player.press("#review-game")
    guesses = len(tree.game(ANSWER))
    assert player.text("#review-result h2") == f"{ANSWER.upper()} in {guesses} guesses"
    assert len(player.all(".reviewed li")) == guesses


def test_a_link_leaves_todays_game_and_the_record_alone(player, driver, tree):
    page = driver.current_url.partition("#")[0]
    player.finish(ANSWER, player.type)
    for address in (f"{page}?hard#crwth.BYBBB", page):
        driver.get("about:blank")
        driver.get(address)
    assert player.rows == tree.game(ANSWER)
    player.press("#to-games")
    assert (
        player.text(".games summary") == f"Today {ANSWER.upper()} won in {len(tree.game(ANSWER))}"
    )


def test_a_half_played_game_is_entered(player):
    player.press("#change-words")
    player.keys("crwth")
    player.press("#line-1-tile-2")
    player.press("#word-submit")
    assert player.rows == [("crwth", "BYBBB")]


def test_a_file_of_games_is_loaded(player, tmp_path):
    rows = [{"guess": ANSWER, "code": "GGGGG"}]
    game = {"id": 1, "day": "2024-03-04", "time": 1, "mode": "normal", "rows": rows, "answer": None}
    file = tmp_path / "games.json"
    file.write_text(json.dumps({"format": "guesstree-games", "version": 1, "games": [game]}))
    player.press("#to-games")
    player.all("#games-file")[0].send_keys(str(file))
    assert player.text(".games summary").endswith(f"4 Mar 2024 {ANSWER.upper()} won in 1")


def test_explore_finds_a_word_and_a_code(player, tree):
    game = tree.game(ANSWER)
    player.press("#to-explore")
    player.find("#word-search").send_keys(ANSWER)
    assert f"It takes {len(game)} guesses." in player.text("#search-result p")
    player.find("#code-search").send_keys(game[0].code)
    assert player.text("#tree-branches [open] > summary > .word").lower() == game[1].guess


def test_the_card(player, tree):
    first, second, *_ = tree.game(ANSWER)
    player.press("#to-card")
    entries = player.text(".card-list").replace(" ", "")
    left = len(split(tree.opener, tree.answers)[first.code])
    assert f"{first.code.replace('B', '·')}{second.guess.upper()}{left}" in entries
    assert len(player.all(".card-list li")) == len(tree.root.next)


def test_only_the_current_tab_is_underlined(player):
    tabs = player.all("nav a")
    for view in ("games", "review", "explore", "card", "play"):
        player.press(f"#to-{view}")
        player.find(f"#{view}-view")
        lined = [tab for tab in tabs if tab.value_of_css_property("text-decoration-line") != "none"]
        assert [tab.text.lower().removeprefix("my ") for tab in lined] == [view]


def test_the_site_opens_with_its_server_stopped(driver, site, tree, tmp_path):
    player = Player(driver)
    publish(site, tmp_path)
    with serving(tmp_path, Uncached) as address:
        driver.get(address)
        player.find("#offline-ready")
    driver.get("about:blank")
    driver.get(address)
    player.finish(ANSWER, player.type)
    assert player.rows == tree.game(ANSWER)


def test_a_new_version_is_offered(driver, site, trees, tmp_path):
    player = Player(driver)
    publish(site, tmp_path)
    with serving(tmp_path, Uncached) as address:
        driver.get(address)
        player.find("#offline-ready")
        assert not player.all("#new-version")[0].is_displayed()
        # Let the first look for an update end, or it might find the new files before the reload.
        driver.execute_script(
            "return (async () => void await (await navigator.serviceWorker.ready).update())()"
        )
        publish(guesstree.render_site(trees[2:]), tmp_path)
        player.reload()
        player.press("#use-new-version")
        player.find("header:has(#pick-opener[hidden])")  # the new version has one opener
        assert player.word == trees[2].opener
