import json
import re
from pathlib import Path

import pytest

import guesstree
import naive
import regenerate
from browser import TREE
from guesstree.formats import stored
from guesstree.model.words import bundled

pytest_plugins = ["browser"]

OUTPUT = Path(__file__).parent.parent / "output"
FOLDERS = sorted((OUTPUT / "ready-made").iterdir())


def test_the_first_ready_made_tree_is_the_shipped_one():
    assert guesstree.load(OUTPUT / "ready-made" / "cannot-lose") == guesstree.load()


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
            found.total += (own.weights.get(node.guess) ?? 0) * turn;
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
    weight, lines = sum(guesstree.load().weights.values()), stored.entries().values()
    for entry, line, found in zip(entries, lines, page.evaluate(REPLAY), strict=True):
        name = (entry["opener"], entry["mode"])
        assert (*name, entry["branches"]) == (line["opener"], line["mode"], line["branches"])
        assert (found["solved"], found["needless"], found["isLegal"]) == (14_855, [], True), name
        assert found["lost"] == [entry["lostAnswers"], entry["lostOthers"]], name
        assert round(found["total"] / weight, 3) == entry["average"] < 4, name
        assert entry["mode"] == "hard" or entry["lostAnswers"] == 0, name


def test_the_pages_are_current_and_small():
    for path, content in regenerate.pages(list(stored.trees())).items():
        is_current = path.read_bytes() == content
        assert is_current, f"{path.name}: run scripts/regenerate.py --pages"
    assert (OUTPUT / "index.html").stat().st_size <= 1_200_000
