"""A site of several trees: its command, its choice of opener, and installing it."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import guesstree
from browser import PHONE, Player
from guesstree.model.rules import Row
from guesstree.model.words import bundled
from guesstree.render.page.site import Download, site_of
from hosting import Uncached, publish, serving
from naive import is_legal

pytest_plugins = ["browser"]

FILES = ["index.html", "manifest.webmanifest", "icon-192.png", "icon-512.png", "service-worker.js"]


def test_the_command_writes_the_site(run, tmp_path, trees, site):
    folders = [tmp_path / str(at) for at in range(3)]
    for tree, folder in zip(trees, folders, strict=True):
        guesstree.save(tree, folder)
    result = run("site", *folders, "--out", "public", "--json")
    assert json.loads(result.stdout) == {"files": [str(Path("public", name)) for name in FILES]}
    assert {name: (tmp_path / "public" / name).read_bytes() for name in FILES} == site


def test_trees_that_do_not_belong_together_are_refused(run, tmp_path, trees, raise_file):
    guesstree.save(trees[0], tmp_path / "small")
    for other, cause in [(raise_file, "must share their answers"), ("small", "both open with")]:
        result = run("site", "small", other, "--out", "public")
        assert (result.returncode, cause in result.stderr) == (2, True)
    assert not (tmp_path / "public").exists()


def test_the_opener_and_mode_are_picked_and_remembered(open_page, trees, site):
    player = open_page(site["index.html"])
    player.click("#hard-mode")
    player.click("#pick-opener")
    crane = player.page.locator("#opener-list button", has_text="CRANE")
    assert f"{trees[2].statistics.average:.3f}" in crane.inner_text()
    assert trees[2].other_statistics.over(6) and "loses no listed answer" in crane.inner_text()
    player.click(crane)
    assert player.finish("eerie", player.type) == trees[2].game("eerie")
    player.press("New game")
    player.open()
    assert (player.word, player.page.is_checked("#hard-mode")) == ("crane", True)


def test_each_first_word_finds_its_own_tree(open_page, trees, site):
    player = open_page(site["index.html"], "crane.BBBBB")
    assert player.word == trees[1].root.next["BBBBB"].guess
    player.visit("crane/card")
    assert player.text("#card-view h2").startswith("Open with CRANE")


def test_an_opener_with_no_tree_is_worked_out(open_page, site):
    player = open_page(site["index.html"], "?hard")
    player.click("#pick-opener")
    player.page.fill("#opener-search", "Audio")
    assert "no tree" in player.text("#opener-list")
    player.page.keyboard.press("Enter")
    player.type("YBBBY")
    assert player.word and is_legal(player.word, [Row("audio", "YBBBY")])


def test_with_scripts_off_the_default_tree_is_offered(open_page, site):
    page = open_page(site["index.html"], java_script_enabled=False).page
    assert page.inner_text("main h2") == "Play RAISE"


def test_links_to_other_files_stay_text(open_page, trees):
    title = '<img src=x onerror="alert(1)"> $title'
    download = Download(title, "For <b>you</b> & me.", {"<i>Card": 'javascript:a "b"#'})
    player = open_page(site_of([("raise", trees[0])], [download])["index.html"])
    player.page.get_by_text("Printed sheets").click()
    assert player.text(".downloads").split("\n\n") == [f"{title}. For <b>you</b> & me.", "<i>Card"]
    assert player.page.get_attribute(".downloads a", "href") == "javascript%3Aa%20%22b%22%23"


def test_it_installs_works_offline_and_picks_up_a_new_version(chromium, tmp_path, trees, site):
    publish(site, tmp_path / "guesstree")
    page = chromium.new_page(viewport=PHONE)
    player = Player(page)
    with serving(tmp_path) as host:
        address = f"{host}guesstree/"
        page.goto(address)
        page.locator("#offline-ready").wait_for()
        assert page.is_hidden("#new-version")
        devtools = page.context.new_cdp_session(page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    page.goto(f"{address}?hard#crane.BBBBB")
    assert player.word == trees[2].root.next["BBBBB"].guess
    page.goto(f"{address}index.html#audio.YBBBY")
    assert player.word in bundled("classic")

    publish(guesstree.render_site(trees[1:]), tmp_path / "guesstree")
    with serving(tmp_path, port=urlsplit(host).port):
        page.reload()
        page.locator("#new-version").wait_for()
    with page.expect_navigation():
        player.press("Use it now")
    assert (player.address, page.is_hidden("#pick-opener")) == ("audio.YBBBY", True)
    assert page.evaluate("caches.keys().then((names) => names.length)") == 1
    page.close()


def test_a_deleted_cache_is_filled_again_and_links_have_a_way_back(chromium, tmp_path, trees):
    files = site_of([("raise", trees[0])], [Download("Cards", "On paper.", {"A4": "a card.pdf"})])
    publish(files, tmp_path)
    page = chromium.new_page(viewport=PHONE)
    wipe = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
    come_back = "document.dispatchEvent(new Event('visibilitychange'))"
    with serving(tmp_path, Uncached) as address:
        page.goto(address)
        assert "open the installed app once while you are online" in page.inner_text(
            "#offline-ready:visible"
        )
    page.evaluate(wipe)
    page.evaluate(come_back)
    page.locator("#offline-ready").wait_for(state="hidden")
    with serving(tmp_path, Uncached, urlsplit(address).port):
        page.reload()
        page.locator("#offline-ready").wait_for()
    page.reload()
    page.get_by_text("Printed sheets").click()
    page.get_by_role("link", name="A4").click()
    page.get_by_role("link", name="Back to guesstree").click()
    assert Player(page).word == "raise"
    page.context.set_offline(True)
    page.get_by_text("Printed sheets").click()
    page.get_by_role("link", name="A4").click()
    assert page.is_visible("#needs-network") and page.is_visible("#next-guess")
    page.close()


def test_an_installed_app_downloads_files_and_comes_back_from_pages(chromium, tmp_path, trees):
    links = Download("Crane", "Another tree.", {"Page": "crane.html", "JSON": "crane.json"})
    others = {"crane.html": guesstree.render_page(trees[1]), "crane.json": b"{}"}
    publish(site_of([("raise", trees[0])], [links]) | others, tmp_path)
    page = chromium.new_page(viewport=PHONE)
    page.add_init_script("matchMedia = (query) => ({ matches: query.includes('standalone') })")
    with serving(tmp_path) as address:
        page.goto(address)
        page.get_by_text("Printed sheets").click()
        with page.expect_download():
            page.get_by_role("link", name="JSON").click()
        page.get_by_role("link", name="Page").click()
        page.get_by_role("link", name="Back to the app").click()
        page.wait_for_selector("#pick-opener", state="attached")
        assert page.inner_text("#next-guess") == "RAISE"
    page.close()


def test_the_picker_sorts_by_average_and_tells_lost_answers_from_other_words(open_page, trees):
    words = {"answers": trees[0].answers, "guesses": trees[0].guesses}
    loser = guesstree.build("fuzzy", max_guesses=3, fewest_losses=True, rescue=False, **words)
    player = open_page(guesstree.render_site([loser, *trees])["index.html"])
    player.click("#pick-opener")
    by_average = sorted([loser, *trees[:2]], key=lambda t: (t.statistics.average, t.opener))
    openers = player.page.locator("#opener-list .word")
    assert openers.all_inner_texts() == [tree.opener.upper() for tree in by_average]
    assert player.page.locator(".loses").all_inner_texts() == [f"loses {len(loser.lost)} answers"]
    player.click("#by-average")
    assert openers.all_inner_texts() == ["CRANE", "FUZZY", "RAISE"]
