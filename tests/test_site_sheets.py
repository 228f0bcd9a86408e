"""`site --sheets`: the PDFs of each tree, and the page's links to those of the chosen one."""

import json
import pickle
import re
from dataclasses import replace
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import guesstree
from browser import PHONE, Player
from guesstree.library.sites.saving import save_site
from guesstree.library.sites.sheets import paths_for, wallet_card
from guesstree.model.mode import HARD, MODES, NORMAL
from guesstree.model.words import bundled
from guesstree.solver.budget import Budget
from hosting import serving
from sheet_reader import pages_of

pytest_plugins = ["browser"]

WORDS = sorted({*bundled("classic")[::8], "raise", "crane"})


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "pocket").mkdir()
    for name in ("pocket.pdf", "pocket-letter.pdf"):
        (folder / "pocket" / name).touch()
    trees = [
        guesstree.build(opener, answers=WORDS, guesses=WORDS, hard=hard)
        for opener, hard in [("raise", False), ("crane", False), ("crane", True)]
    ]
    save_site(folder, [(tree.opener, tree) for tree in trees], Budget(1), sheets=True, force=False)
    return folder, trees


def test_each_link_says_the_paper_and_pages_of_its_own_trees_file(published):
    folder, trees = published
    page = unescape((folder / "index.html").read_text("utf-8"))
    links = re.findall(r'href="(sheets/[^"]+)" aria-label="(\w+), (\d+) pages?: ([^"]+)"', page)
    assert {folder / path for path, *_ in links} == set((folder / "sheets").iterdir())
    for path, paper, number, title in links:
        pages = pages_of((folder / path).read_bytes())
        assert (len(pages), round(pages[0].width)) == (int(number), 595 if paper == "A4" else 612)
        assert ("crane-hard" in path) == title.endswith("for CRANE in hard mode")
    pdf = (folder / "sheets" / "crane-hard-depth-3.pdf").read_bytes()
    assert pdf == guesstree.render_sheet(trees[2], depth=3)


def test_the_page_offers_the_chosen_trees_sheets_and_keeps_none(chromium, published):
    page = chromium.new_page(viewport=PHONE)

    def offered():
        return [link.get_attribute("href") for link in page.locator(".downloads a:visible").all()]

    wallet = ["pocket/pocket.pdf", "pocket/pocket-letter.pdf"]
    with serving(published[0]) as address:
        page.goto(address)
        page.locator("#offline-ready").wait_for()
        page.get_by_text("Printed sheets").click()
        assert offered() == paths_for("raise", NORMAL) + wallet
        player = Player(page)
        player.click("#pick-opener")
        player.click(page.locator("#opener-list button", has_text="CRANE"))
        assert offered() == paths_for("crane", NORMAL) + wallet
        player.click("#hard-mode")
        assert offered() == paths_for("crane", HARD) + wallet
    kept = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((r) => r.url)"
    )
    assert kept and not any(urlsplit(url).path.endswith(".pdf") for url in kept)
    page.close()


def test_the_command_leaves_out_what_a_tree_cannot_have(run, tmp_path):
    """Its second guess is fixed, so it has no card, and it has no fourth guess to leave out."""
    answers = ["árbol", "señor", "ratón", "limón", "túnel"]
    tree = guesstree.build(["señor", "túnel"], answers=answers, fold="accents")
    guesstree.save(replace(tree, settings=None), tmp_path / "es")
    for _ in range(2):  # the second run replaces the files of the first
        result = run("site", "es", "--sheets", "--jobs", 1, "--out", "public", "--json")
        pdfs = [name for name in json.loads(result.stdout)["files"] if name.endswith(".pdf")]
        assert pdfs == [
            str(Path(f"public/sheets/se_f1_or-sheet{end}.pdf")) for end in ("", "-letter")
        ]
    assert (tmp_path / pdfs[0]).read_bytes() == guesstree.render_sheet(tree)
    assert "Wallet card" not in (tmp_path / "public" / "index.html").read_text("utf-8")


def test_an_opener_cannot_name_another_folder_or_anothers_file():
    names = [paths_for(opener, NORMAL)[0] for opener in ("8/2=4", "8*2=4", "../..", "_2f_")]
    assert len(set(names)) == 4 and all(re.fullmatch(r"sheets/[\w-]+\.pdf", n) for n in names)


def test_a_lone_wallet_card_may_be_for_either_paper(tmp_path):
    (tmp_path / "pocket").mkdir()
    (tmp_path / "pocket" / "pocket.pdf").touch()
    assert wallet_card(tmp_path)[0].files == {"PDF": "pocket/pocket.pdf"}


@pytest.mark.parametrize("mode", MODES.values())
def test_a_mode_is_still_itself_in_another_process(mode):
    assert pickle.loads(pickle.dumps(mode)) is mode
