"""The generated files in output/: those that git holds, and those that are made for the site."""

import json
import re
import shutil
import subprocess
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
READY_MADE = OUTPUT / "ready-made"
MOST_BYTES = 6_000_000


@pytest.fixture(scope="module")
def in_git():
    """The files of output/ that a clone has. Your own builds may lie beside them."""
    if not (shutil.which("git") and (OUTPUT.parent / ".git").exists()):
        pytest.skip("needs a git checkout")
    names = subprocess.check_output(["git", "ls-files"], cwd=OUTPUT, text=True)
    return {OUTPUT / name for name in names.splitlines()}


def test_git_holds_at_most_6_mb_of_output(in_git):
    assert sum(path.stat().st_size for path in in_git) <= MOST_BYTES


def test_the_page_links_each_ready_made_file_in_git_and_nothing_that_a_clone_lacks(in_git):
    page = (OUTPUT / "index.html").read_text("utf-8")
    linked = {OUTPUT / link for link in re.findall(r'<a href="([^"#:$]+)"', page)}
    assert linked <= in_git
    assert {path for path in in_git if READY_MADE in path.parents} <= linked


def test_git_ignores_every_other_file_that_is_made(in_git):
    made = {f"ready-made/{name}/index.html" for name in regenerate.TREES}
    made |= {path for name in regenerate.TREES for _, path, _ in regenerate.printouts(name)}
    command = ["git", "check-ignore", "--no-index", *made]
    ignored = subprocess.check_output(command, cwd=OUTPUT, text=True).splitlines()
    assert set(ignored) == {path for path in made if OUTPUT / path not in in_git}


def test_every_published_pdf_is_still_made():
    for name in ("cannot-lose", "raise", "salet-optimal-hard", "tarse-optimal"):
        stems = ["card", "sheet"]
        stems += ["card-large", "sheet-large", "sheet-all"] if name == "cannot-lose" else []
        papers = {"": "a4", "-letter": "letter"}
        published = {
            (f"ready-made/{name}/{stem}{ending}.pdf", paper)
            for stem in stems
            for ending, paper in papers.items()
        }
        assert {(path, it["paper"]) for _, path, it in regenerate.printouts(name)} >= published


def test_the_first_ready_made_tree_is_the_shipped_one():
    assert guesstree.load(READY_MADE / "cannot-lose") == guesstree.load()


@pytest.mark.parametrize(
    ("name", "total"), [("raise", 8014), ("tarse-optimal", 7883), ("salet-optimal-hard", 8097)]
)
def test_a_new_build_has_the_known_total_and_is_the_tree_in_git(shared_tree, name, total):
    _, _, options = regenerate.TREES[name]
    tree = shared_tree(**options)
    assert tree.statistics.total == total
    is_current = tree == guesstree.load(READY_MADE / name)
    assert is_current, "run scripts/regenerate.py"


@pytest.mark.parametrize("name", regenerate.TREES)
def test_each_tree_is_valid(name):
    assert guesstree.verify(READY_MADE / name / "tree.json").problems == ()
    tree = guesstree.load(READY_MADE / name)
    assert naive.played_while_another_fits(tree, set(bundled("offensive")), tree.guesses) == set()


def test_each_tree_gets_a_small_page():
    pages = regenerate.pages()
    assert set(pages) == {path.with_name("index.html") for path in READY_MADE.glob("*/tree.json")}
    assert max(map(len, pages.values())) <= 600_000


@pytest.mark.slow
def test_the_sheets_in_git_are_current():
    sheets = regenerate.sheets(in_git=True)
    assert [path for path, pdf in sheets.items() if path.read_bytes() != pdf] == []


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


def test_the_site_is_current_and_small():
    for path, content in regenerate.site().items():
        is_current = path.read_bytes() == content
        assert is_current, f"{path.name}: run scripts/regenerate.py --pages"
    assert (OUTPUT / "index.html").stat().st_size <= 1_200_000
