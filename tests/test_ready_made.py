import json
import re
from collections import Counter
from pathlib import Path

import pytest

import favourites
import guesstree
import naive
import regenerate
from browser import TREE
from guesstree.formats import SHIPPED_TREE
from guesstree.model.words import bundled

pytest_plugins = ["browser"]

OUTPUT = Path(__file__).parent.parent / "output"
FOLDERS = sorted((OUTPUT / "ready-made").iterdir())


def test_the_shipped_tree_cannot_lose():
    report = guesstree.verify(answers="accepted")
    assert (report.valid, report.statistics.solved, report.worst) == (True, 14855, 6)
    assert SHIPPED_TREE.read_bytes() == (OUTPUT / "ready-made/cannot-lose/tree.json").read_bytes()


def test_the_shipped_tree_is_for_the_daily_game_and_plays_familiar_words():
    shipped, familiar = guesstree.load(), set(bundled("familiar"))
    assert (shipped.opener, shipped.answers) == ("saint", bundled("daily"))
    assert shipped.statistics.average <= 3.615
    assert {row.guess for word in shipped.answers for row in shipped.game(word)} <= familiar


@pytest.mark.parametrize(
    ("name", "total"), [("raise", 8014), ("tarse-optimal", 7883), ("salet-optimal-hard", 8097)]
)
def test_known_totals(name, total):
    assert guesstree.load(OUTPUT / "ready-made" / name / "tree.json").statistics.total == total


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_each_tree_is_valid_and_its_page_is_small(folder):
    assert guesstree.verify(folder / "tree.json").problems == ()
    tree = guesstree.load(folder / "tree.json")
    assert naive.played_while_another_fits(tree, set(bundled("offensive")), tree.guesses) == set()
    page = (folder / "index.html").read_bytes()
    assert len(page) <= 600_000


def test_the_index_links_every_file():
    links = re.findall(r'href="(ready-made/[^"]+)"', (OUTPUT / "index.html").read_text("utf-8"))
    files = {path for folder in FOLDERS for path in folder.iterdir()}
    assert {OUTPUT / link for link in links} == files
    assert len(FOLDERS) == 4


def test_each_tree_has_its_card_and_sheet_on_both_papers():
    for folder in FOLDERS:
        for stem in ("card", "sheet"):
            for ending, size in ("", b"595.276 841.89"), ("-letter", b"612 792"):
                assert size in (folder / f"{stem}{ending}.pdf").read_bytes()


@pytest.mark.slow
def test_the_sheets_are_current():
    assert [path for path, pdf in regenerate.sheets().items() if path.read_bytes() != pdf] == []


def test_every_favourite_opener_has_a_tree_for_each_mode():
    stored = favourites.stored()
    modes = Counter(entry["opener"] for entry in stored)
    assert len({(entry["opener"], entry["hard"]) for entry in stored}) == len(stored)
    assert len(modes) >= 60 and set(modes.values()) == {2}
    assert set(favourites.POPULAR) <= set(modes)
    assert next(favourites.trees()).root == guesstree.load().root


REPLAY = f"""() => {{
    {TREE}
    return catalogue.trees.map((own) => {{
        const found = {{ solved: 0, total: 0, lost: [0, 0], needless: [] }};
        const answers = new Set(own.answers);
        const play = (node, words, turn) => {{
            if (own.avoided.has(node.guess) && words.some((word) => !own.avoided.has(word))) {{
                found.needless.push(node.guess);
            }}
            for (const [code, group] of split(node.guess, words)) {{
                if (!isWin(code)) play(node.next.get(code), group, turn + 1);
            }}
            if (!words.includes(node.guess)) return;
            found.solved += 1;
            found.total += answers.has(node.guess) ? turn : 0;
            found.lost[answers.has(node.guess) ? 0 : 1] += turn > 6;
        }};
        play(own.root, own.guesses, 1);
        return {{ ...found, isLegal: keepsMode(own.mode, own.root, []) }};
    }});
}}"""


def test_every_stored_tree_is_replayed_to_the_figures_that_the_page_gives(open_page):
    """In the browser, for speed. Python worked out the figures when it made the page."""
    page = open_page((OUTPUT / "index.html").read_bytes()).page
    entries = json.loads(page.locator("#tree-data").text_content())["trees"]
    for entry, stored, found in zip(
        entries, favourites.stored(), page.evaluate(REPLAY), strict=True
    ):
        name = (entry["opener"], entry["mode"] == "hard")
        assert (*name, entry["branches"]) == (stored["opener"], stored["hard"], stored["branches"])
        assert (found["solved"], found["needless"], found["isLegal"]) == (14_855, [], True), name
        assert found["lost"] == [entry["lostAnswers"], entry["lostOthers"]], name
        assert round(found["total"] / len(bundled("daily")), 3) == entry["average"] < 4, name
        assert entry["mode"] == "hard" or entry["lostAnswers"] == 0, name


def test_the_pages_are_current_and_small():
    """Apart from the site's further trees, which take minutes to render."""
    further = re.compile(rb',\{"opener":"[^<]*?"branches":"[^"]*"\}|"version":"\w+"')
    for path, content in regenerate.pages([next(favourites.trees())]).items():
        is_current = further.sub(b"", path.read_bytes()) == further.sub(b"", content)
        assert is_current, f"{path.name}: run scripts/regenerate.py --pages"
    assert (OUTPUT / "index.html").stat().st_size <= 1_200_000


@pytest.mark.slow
def test_the_verifier_accepts_every_stored_tree_and_the_whole_site_is_current():
    stored = list(favourites.trees())
    assert [tree.opener for tree in stored if guesstree.verify(tree).problems] == []
    assert [tree.opener for tree in stored if tree.avoided_guesses] == []
    pages = regenerate.pages(stored)
    assert [path for path, content in pages.items() if path.read_bytes() != content] == []
