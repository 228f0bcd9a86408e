"""`site --daily`, with a store of two openers and, wherever trees are built, a small game."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import guesstree
from guesstree.formats import stored
from guesstree.formats.packed import already_packed, pack, unpack
from guesstree.library.sites import batch, daily
from guesstree.model.words import bundled
from guesstree.render.page.site import NAMES
from guesstree.solver.budget import Budget
from systems import posix_only

ANSWERS = bundled("classic")[::60]
GAME = {"answers": ANSWERS, "guesses": sorted({*bundled("classic")[::20], "saint", "adieu"})}
HISTORY = "".join(f"2026-01-{day:02},{word}\n" for day, word in enumerate(ANSWERS[:9], 1))
PAST = {"past": "past.csv", "on": "2026-01-06"}

STAND_IN = f"""
import os, time
from pathlib import Path
from guesstree.cli import main
from guesstree.formats import stored
from guesstree.library.sites import batch

stored.STORE, build = Path("store.jsonl"), batch.build
batch.GAME.update({GAME!r})

def held_up(opener, **options):
    if opener == "adieu" and Path("hold").exists():
        Path(f"worker-{{os.getpid()}}").touch()
        time.sleep(600)
    return build(opener, **options)

batch.build = held_up
if __name__ == "__main__":
    main()
"""


@pytest.fixture
def store(tmp_path, monkeypatch):
    lines = stored.STORE.read_bytes().splitlines(keepends=True)[:4]
    (tmp_path / "store.jsonl").write_bytes(b"".join(lines))
    (tmp_path / "past.csv").write_text(HISTORY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(stored, "STORE", tmp_path / "store.jsonl")
    stored.entries.cache_clear()
    yield
    stored.entries.cache_clear()


@pytest.fixture
def built(monkeypatch):
    """The orders that were built, here in this process."""
    orders = []

    def run_all(work, items, _processes, done):
        for item in items:
            orders.append(item)
            done(item, work(item))

    monkeypatch.setattr(batch, "run_all", run_all)
    return orders


@pytest.fixture
def small_game(monkeypatch):
    for key, words in GAME.items():
        monkeypatch.setitem(batch.GAME, key, words)


def entries_of(folder):
    page = Path(folder, "index.html").read_text("utf-8")
    return json.loads(re.search(r'id="tree-data">(.*?)</script>', page)[1])["trees"]


@pytest.mark.parametrize("past", [None, "used"])
def test_the_same_weights_take_the_stored_trees(store, built, past):
    trees = guesstree.save_daily_site("site", "ADIEU", past=past, on="2026-01-06")
    assert built == []
    lines = stored.entries().values()
    assert [e["branches"] for e in entries_of("site")] == [e["branches"] for e in lines]
    assert [t.settings for t in trees] == [t.settings for t in stored.trees()]


def test_only_further_openers_are_built_for_the_stored_weights(store, monkeypatch):
    def build_all(orders, weights, *_):
        assert weights == guesstree.load().weights
        raise InterruptedError(*((order.opener, order.mode.name) for order in orders))

    monkeypatch.setattr(daily, "build_all", build_all)
    with pytest.raises(InterruptedError) as stop:
        guesstree.save_daily_site("site", ["ocean", "saint", "Ocean"])
    assert stop.value.args == (("ocean", "normal"), ("ocean", "hard"))


def test_the_trees_are_those_that_build_gives(store, built, small_game):
    trees = guesstree.save_daily_site("site", ANSWERS[3], **PAST)
    wanted = [(opener, hard) for opener in ("saint", "adieu", ANSWERS[3]) for hard in (False, True)]
    twins = []
    for opener, hard in wanted:
        own = {"hard": hard, "protect": None if twins else "accepted"}
        twins.append(guesstree.build(opener, daily=True, **own, **GAME, **PAST))
    assert trees == twins
    assert (trees[0].used, trees[0].history_day) == (ANSWERS[:5], "2026-01-05")
    files = {path.name: path.read_bytes() for path in Path("site").iterdir()}
    assert files == guesstree.render_site(twins)


def test_the_default_tree_alone_must_win_every_word():
    protected = [order.protect for order in batch.orders_for(["saint", "adieu"])]
    assert protected == ["accepted", None, None, None]


def test_a_saved_tree_serves_only_the_same_question(tmp_path, built, small_game, monkeypatch):
    orders, weights = batch.orders_for(["saint"]), dict.fromkeys(ANSWERS, 1)

    def builds(weights):
        built.clear()
        assert set(batch.build_all(orders, weights, tmp_path, Budget())) == set(orders)
        return len(built)

    assert (builds(weights), builds(weights)) == (2, 0)
    damaged = next((tmp_path / batch.SAVED).iterdir())
    damaged.write_bytes(damaged.read_bytes()[:-9])
    assert builds(weights) == 1
    assert builds(weights | {ANSWERS[0]: 2}) == 2
    monkeypatch.setattr(batch, "_code_digest", lambda: "another version")
    assert builds(weights) == 2

    (mine := tmp_path / batch.SAVED / "mine.gz").touch()
    batch.forget(tmp_path)
    assert list(mine.parent.iterdir()) == [mine]


@posix_only("sends POSIX signals")
@pytest.mark.parametrize(
    ("end", "code"),
    [
        ("ctrl-c", 130),
        pytest.param("kill", -9, marks=pytest.mark.slow),
        pytest.param("kill a worker", 3, marks=pytest.mark.slow),
    ],
)
def test_a_stopped_run_leaves_no_worker_and_goes_on(store, end, code):
    Path("stand_in.py").write_text(STAND_IN)
    Path("hold").touch()
    command = [sys.executable, "stand_in.py", "site", "--daily", "--past", "past.csv"]
    command += ["--out", "site", "--jobs", "2"]
    first = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    while len(workers := list(Path().glob("worker-*"))) + len(list(Path().glob("site/*/*.gz"))) < 4:
        assert first.poll() is None, first.stderr.read()
        time.sleep(0.05)
    if end == "ctrl-c":
        os.killpg(first.pid, signal.SIGINT)
    else:
        os.kill(first.pid if end == "kill" else int(workers[0].name[7:]), signal.SIGKILL)
    said = first.communicate(timeout=60)[1]  # the stream ends only when every worker has
    assert (first.returncode, "Traceback" in said) == (code, False), said
    assert end == "kill" or "Warning" not in said

    Path("hold").unlink()
    second = subprocess.run(command, capture_output=True, text=True)
    assert "An earlier run built 2 of these 4 trees." in second.stderr
    assert "with 4 trees" in second.stdout and "used up to 2026-01-09" in second.stdout
    assert sorted(path.name for path in Path("site").iterdir()) == sorted(NAMES)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "or give --daily"),
        ("saint --past past.csv", "--past goes only with --daily"),
        ("saint --jobs 2", "--jobs goes only with --daily"),
        ("--daily --hard", "leave out --hard"),
        ("--daily --certificate proof.json", "not with --daily"),
        ("--daily output/crane", "name openers"),
        ("--daily qqqqq", "not an accepted word"),
        ("--daily --jobs 0", "--jobs must be"),
        ("--daily --past absent.csv", "Cannot read absent.csv"),
        ("--daily --sheets --out old", "saint-card.pdf was not written by guesstree"),
        ("saint --sheets --out old", "saint-card.pdf was not written by guesstree"),
        ("--daily ocean --out .", "was not written by guesstree"),
    ],
)
def test_bad_input_is_refused_before_any_work(run, tmp_path, arguments, cause):
    (tmp_path / "old" / "sheets").mkdir(parents=True)
    (tmp_path / "old" / "sheets" / "saint-card.pdf").write_text("mine")
    (tmp_path / "index.html").write_text("mine")
    result = run("site", *arguments.split())
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert {path.name for path in tmp_path.rglob("*.*")} == {"index.html", "saint-card.pdf"}


def test_the_sheets_are_those_of_the_trees_that_were_just_built(store, built, small_game):
    trees = guesstree.save_daily_site("site", sheets=True, jobs=1, **PAST)
    assert built and trees[1].rules.hard
    pdf = Path("site/sheets/saint-hard-sheet-letter.pdf").read_bytes()
    assert pdf == guesstree.render_sheet(trees[1], paper="letter")


def test_packed_text_is_reused_only_while_it_must_still_be_right():
    tree = guesstree.build("saint", **GAME)
    lists = tree.answers + tree.others, tree.guesses
    root = unpack(text := pack(tree.root, *lists), "saint", *lists)
    assert already_packed(root, *lists) == text
    assert already_packed(root, tree.answers, tree.guesses) is None
    root.next["BBBBB"].guess = "adieu"
    assert already_packed(root, *lists) is None
