"""The page as a file, its Explore and Card views, and its accessibility."""

import html
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pdfplumber
import pytest
from axe_playwright_python.sync_playwright import Axe

import guesstree
from browser import DESKTOP, PHONE
from guesstree.model.settings import Search
from guesstree.model.tree import Node, Tree
from guesstree.model.words import display, masked
from guesstree.render.page.bundle import bundle
from guesstree.render.page.page import render_page
from guesstree.render.text.promise import promise_of
from weighted_trees import ILLS

pytest_plugins = ["browser"]


def promised(tree):
    return " ".join(promise_of(tree))


def violations(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(fault["id"], [node["html"] for node in fault["nodes"][:3]]) for fault in found]


def test_the_file_is_small_closed_and_the_same_for_an_equal_tree(raise_page, raise_tree):
    assert len(raise_page) < 600_000
    assert b"Content-Security-Policy\" content=\"default-src 'none';" in raise_page
    assert b"unsafe-inline" not in raise_page
    reordered = Node(raise_tree.opener, dict(reversed(raise_tree.root.next.items())))
    assert render_page(replace(raise_tree, root=reordered)) == raise_page


def test_explore_gives_the_figures_of_a_replay(open_page, raise_page, raise_tree):
    player = open_page(raise_page, size=DESKTOP)
    assert promised(raise_tree) in player.text("#tree-intro")
    player.page.get_by_role("link", name="Explore").click()
    assert player.text("#tree-promise") == promised(raise_tree)
    assert player.page.locator("#tree-figures dd").all_inner_texts() == ["3.471", "6", "8,014"]
    column = player.page.locator("#length-histogram td:nth-child(2)").all_inner_texts()
    assert column[:6] == ["1", "57", "1,173", "1,012", "64", "2"]
    hardest = player.page.locator("#hardest-words ul").first.inner_text().lower().split()
    assert tuple(hardest) == raise_tree.statistics.over(5)
    in_time = len(raise_tree.others) - len(raise_tree.other_statistics.over(6))
    facts = player.text("#verified-facts")
    assert "2,309 of 2,309 answers" in facts
    assert f"{in_time:,} of 12,546 other" in facts
    assert "Not playable in hard mode" in facts
    assert "not claimed" in facts
    player.click("#hardest-words .more:visible")
    lost = player.page.locator("#hardest-words ul").last.locator("li").count()
    assert lost == len(raise_tree.others_lost)


def test_a_claim_of_the_search_is_not_passed_off_as_verified(open_page, raise_tree):
    page = render_page(replace(raise_tree, search=Search(optimal=True)))
    facts = open_page(page, "/explore").text("#verified-facts")
    assert "file claims that" in facts and "unchecked. A replay cannot confirm" in facts


@pytest.mark.slow
def test_the_card_of_a_fixed_opening_gives_its_second_word_once(open_page):
    tree = guesstree.build(["cigar", "humph"], answers=["bumpy", "rebut", "sissy"], rescue=False)
    player = open_page(render_page(tree), "/card")
    assert player.text("#card-view h2") == "Open with CIGAR, then play HUMPH"
    assert "HUMPH" not in player.text("#card-entries")
    assert player.page.is_hidden("#card-key")


def test_search_shows_a_game_and_opens_it(open_page, raise_page):
    player = open_page(raise_page, "/explore")
    player.page.fill("#word-search", "qqqqq")
    assert "not an accepted word" in player.text("#search-result")
    player.press("POKER")
    assert "POKER is an answer. It takes 6 guesses." in player.text("#search-result")
    player.page.fill("#word-search", "Guano")
    assert "not on the answer list" in player.text("#search-result")
    player.page.get_by_role("link", name="Open this game").click()
    assert player.address == "raise.BYBBB.clout.BBYYB.nouja.YYYBY.guano.GGGGG"
    assert "Solved in 4" in player.turn


def test_branches_are_drawn_on_demand(open_page, raise_page):
    player = open_page(raise_page, "/explore")
    lines = player.page.locator("#tree-branches li")
    assert lines.count() == 131
    player.page.get_by_role("img", name="RAISE: grey, yellow, grey, yellow, green").click()
    player.page.get_by_role("link", name="Play from here").click()
    assert lines.count() > 131
    assert (player.address, player.word) == ("raise.BYBYG", "thilk")


def test_views_keep_the_game(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBYG")
    for view in ("Card", "Explore", "Play"):
        player.page.get_by_role("link", name=view).click()
        assert player.page.is_visible(f"#{view.lower()}-view")
        assert player.fits_across()
    assert player.word == "thilk"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_printing_gives_the_card_on_one_page(open_page, raise_page, raise_tree, paper):
    page = open_page(raise_page, "raise.BYBYG", theme="dark").page
    with pdfplumber.open(io.BytesIO(page.pdf(format=paper))) as pdf:
        (sheet,) = pdf.pages
        assert min(letter["size"] for letter in sheet.chars) >= 6.5
        words = [word["text"].rstrip("0123456789") for word in sheet.extract_words()]
    codes = ["".join(tiles) for tiles in product("BYG", repeat=5)]
    seconds = [raise_tree.root.next[code].guess for code in codes if code in raise_tree.root.next]
    assert [word for word in words if len(word) == 5 and word.isupper()] == [
        display(word) for word in seconds
    ]


def test_every_second_guess_stands_where_its_row_and_column_say(open_page, raise_page, raise_tree):
    cells = open_page(raise_page, "/card", DESKTOP).page.evaluate(
        """() => [...document.querySelectorAll(".card-grid td bdi")].map((word) => {
            const cell = word.parentElement;
            const top = cell.closest("table").rows[0].cells[cell.cellIndex].lastChild;
            return [cell.parentElement.cells[0].textContent + top.textContent, word.innerText];
        })"""
    )
    assert {code.replace("·", "B"): word for code, word in cells} == {
        code: masked(node.guess) for code, node in raise_tree.root.next.items()
    }


@pytest.mark.parametrize(
    ("size", "theme"), [(PHONE, "dark"), pytest.param(DESKTOP, "light", marks=pytest.mark.slow)]
)
def test_axe_finds_nothing(open_page, raise_page, size, theme):
    player = open_page(raise_page, "raise.BYBBB.clout.BGYYB", size, theme)
    assert violations(player.page) == []
    player.visit("crane.BYGBB.shout.BBBBB")
    player.page.check("#colour-blind")
    player.page.click("#row-1-reasons")
    assert violations(player.page) == []
    player.page.keyboard.press("Escape")
    player.visit("raise.BYBYG.thilk.BGBBY.shake.GGGGG")
    player.press("Keep as mine")
    player.click("#to-games")
    player.click(".games summary")
    assert violations(player.page) == []
    player.click("#to-play")
    player.press("Fix an earlier word")
    assert violations(player.page) == []
    player.page.keyboard.press("Escape")
    player.visit("/explore")
    player.press("POKER")
    assert violations(player.page) == []
    player.visit("/card")
    assert violations(player.page) == []


def test_the_colour_blind_palette_is_remembered(open_page, raise_page):
    page = open_page(raise_page, "raise.BYBYG").page
    colour = "getComputedStyle(document.querySelector('.key .G')).backgroundColor"
    usual = page.evaluate(colour)
    page.check("#colour-blind")
    page.reload()
    assert page.evaluate(colour) != usual


def test_a_code_is_looked_up_and_a_leaf_leads_into_play(open_page, raise_page):
    player = open_page(raise_page, "/explore")
    player.page.fill("#code-search", "bybyg")
    player.page.locator("#tree-branches li li").first.wait_for()
    assert player.page.locator("#tree-branches > ul > li").count() == 1
    for typed in ("bybyg bgbby", ".y.yg.g..y", "BYBYG.BGBBY"):
        player.page.fill("#code-search", typed)
        assert player.text("#tree-branches a.leaf .word") == "SHAKE"
    player.page.locator("#tree-branches a.leaf").click()
    assert (player.address, player.word) == ("raise.BYBYG.thilk.BGBBY", "shake")


def test_back_returns_to_the_same_place_in_explore(open_page, raise_page):
    player = open_page(raise_page, "/explore")
    player.page.get_by_role("img", name="RAISE: grey, yellow, grey, yellow, green").click()
    link = player.page.get_by_role("link", name="Play from here")
    link.scroll_into_view_if_needed()
    place = link.bounding_box()
    link.click()
    player.page.go_back()
    assert link.bounding_box() == place


def test_explore_counts_the_words_that_are_never_solved(open_page):
    tree = Tree(Node("bills", {"BGGGG": Node("dills")}), ("bills", "dills", "fills"), ILLS)
    player = open_page(render_page(tree), "/explore")
    assert player.text("#length-histogram tr:last-child").split() == [
        "never",
        "1",
        f"{len(ILLS) - 3}",
    ]
    assert "Never solved: 1 answer\n\nFILLS" in player.text("#hardest-words")


def test_tiles_run_the_same_way_in_play_and_on_the_card(open_page):
    tree = guesstree.build("אבג", answers=["אבג", "אדה", "דהג", "הבד"])
    player = open_page(render_page(tree), "אבג.GBB", DESKTOP)
    lefts = "(tiles) => tiles.map((tile) => tile.getBoundingClientRect().left)"

    def runs_leftwards(selector):
        places = player.page.locator(selector).first.locator("> *").evaluate_all(lefts)
        return len(places) > 1 and places == sorted(places, reverse=True)

    assert runs_leftwards("#played-rows .tiles") and runs_leftwards("#draft-tiles")
    player.visit("/card")
    assert runs_leftwards(".card-grid tbody th .code") and runs_leftwards(".card-grid .spelled")
    player.visit("/explore")
    assert runs_leftwards("#tree-branches .tiles")


def test_the_colour_blind_palette_names_its_own_colours(open_page, raise_page):
    player = open_page(raise_page, "raise.BYBYG.stake.GBGGY")
    player.page.check("#colour-blind")
    heard = ""
    for address in ("raise.BYBYG.stake.GBGGY", "raise.BYBYG", "raise.GGGGG.thilk.BBBBB", "/card"):
        player.visit(address)
        heard += player.page.locator("body").aria_snapshot()
    assert "All orange" in heard and "blue" in heard
    assert "yellow" not in heard and "green" not in heard


def test_the_page_plays_in_a_sandboxed_frame(open_page, raise_page, raise_tree):
    source = html.escape(raise_page.decode())
    outer = f'<meta charset=utf-8><iframe sandbox=allow-scripts height=600 srcdoc="{source}">'
    frame = open_page(f"{outer}</iframe>".encode()).page.frame_locator("iframe")
    frame.locator("#code-input").fill("bybbb")
    frame.locator("#code-input").press("Enter")
    assert frame.locator("#next-guess").inner_text() == "CLOUT"
    frame.get_by_role("link", name="Explore").click()
    assert frame.locator("#tree-promise").inner_text() == promised(raise_tree)


def test_only_the_current_tab_is_underlined(open_page, raise_page):
    lines = "(tabs) => tabs.map((tab) => getComputedStyle(tab).textDecorationLine)"
    tabs = open_page(raise_page, "/card").page.locator("nav a")
    assert tabs.evaluate_all(lines) == ["none"] * 4 + ["underline"]
    assert b"text-decoration:" not in raise_page  # Safari before 26.2 drops most of its forms


def test_the_terms_are_explained_or_left_out(open_page, raise_page):
    player = open_page(raise_page)
    assert "The classic list has the game’s first answers" in player.text("#tree-intro")
    player.type("BYBYG")
    player.click("#row-1-reasons")
    assert "Each bit halves the words" in player.text("#row-details")
    for view in ("/card", "/explore"):
        player.visit(view)
        assert "rescue" not in player.text("body").lower()


def test_with_scripts_off_the_page_is_a_look_up(open_page, raise_page, raise_tree):
    page = open_page(raise_page, java_script_enabled=False).page
    assert page.inner_text("main h2") == "Play RAISE"
    place = page.locator(".lookup")
    for row, after in pairwise(raise_tree.game("poker")):
        line = f"{row.code.replace('B', '·')} {display(after.guess)}"
        place = place.locator(f"xpath=details[summary='{line}'] | p[.='{line}']")
        assert place.is_visible()
        place.locator("q").first.click(force=True)  # Playwright takes <noscript> to be in the way
    assert line.endswith("POKER")
    assert page.is_hidden("nav")


def test_modules_that_are_joined_share_no_name():
    for entry in ("main.js", "search/worker.js"):
        declared = r"^(?:const|let|class|(?:async )?function) (\w+)"
        names = Counter(re.findall(declared, bundle(entry), re.MULTILINE))
        assert names and max(names.values()) == 1, names.most_common(1)
