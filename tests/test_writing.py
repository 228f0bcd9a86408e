"""Nothing of the user's is lost: which files are replaced, and how."""

import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock
from typer.testing import CliRunner

import environment
import guesstree
from guesstree.cli import app
from guesstree.files import writing
from guesstree.files.authorship import is_ours
from guesstree.files.writing import write_files
from guesstree.library import building as api
from guesstree.library import pockets
from guesstree.model.errors import InputError
from guesstree.render.page.site import NAMES
from systems import posix_only

OUTPUT = Path(__file__).parent.parent / "output"
WORDS = ["bumpy", "crane", "dumpy", "moist", "slate"]
TREE = guesstree.build("crane", answers=WORDS, guesses=WORDS)
LISTS = "--answers w.txt --guesses w.txt"
LINKS = posix_only("makes symbolic links")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def inputs():
    Path("w.txt").write_text("\n".join(WORDS))
    Path("weights.svg").write_text("\n".join(f"{word} {len(set(word))}0" for word in WORDS))
    guesstree.save(TREE, "t")


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr("guesstree.solver.trees.make_tree", None)
    monkeypatch.setattr("guesstree.solver.pocket.cards.make_card", None)


def command(line):
    assert CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code == 0


def snapshot():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(line, cause):
    before = snapshot()
    with pytest.raises(InputError, match=cause):
        command(line)
    assert snapshot() == before


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"build {LISTS} --out .", "index.html"),
        (f"build {LISTS} --out .", "tree.json"),
        (f"pocket {LISTS} --out .", "pocket.json"),
        (f"pocket {LISTS} --out .", "pocket.pdf"),
        *(("site t --out .", name) for name in NAMES),
        ("sheet t", "sheet.pdf"),
        ("sheet t --card", "card.pdf"),
    ],
)
def test_a_users_file_is_refused_before_the_search(inputs, no_search, line, name):
    Path(name).write_text("<!doctype html><title>My notes on guesstree</title>")
    assert_refused(line, f"{name} was not written by guesstree.*--force")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"build crane {LISTS}", "output/crane-w-guesses-w/index.html"),
        ("site t", "output/site/icon-192.png"),
        ("sheet t", "sheet.pdf"),
    ],
)
def test_force_replaces_it_and_is_not_needed_again(inputs, line, name):
    write_files({Path(name): b"mine"})
    assert_refused(line, "--force")
    command(f"{line} --force")
    assert Path(name).read_bytes() != b"mine"
    command(line)


def test_a_name_that_was_typed_is_replaced(inputs):
    for line in ("sheet t -o mine", "export t --to csv -o mine"):
        Path("mine").write_text("mine")
        command(line)
        assert Path("mine").read_bytes() != b"mine"


@pytest.mark.parametrize("link", [os.link, pytest.param(os.symlink, marks=LINKS)])
@pytest.mark.parametrize(
    ("line", "source", "output"),
    [
        ("export t --to csv --answers w.txt -o x", "w.txt", "x"),
        ("export t --to json -o x", "t/tree.json", "x"),
        ("sheet t --force", "t/tree.json", "sheet.pdf"),
        ("site t --out . --force", "t/tree.json", "index.html"),
        (f"build {LISTS} --out . --force", "w.txt", "tree.json"),
        (f"build {LISTS} --weights weights.svg --certificate x", "weights.svg", "x"),
        (f"pocket {LISTS} --out . --force", "w.txt", "pocket.json"),
        (f"compare crane {LISTS} --plot x.svg", "w.txt", "x.svg"),
        (f"openers {LISTS} --by two-step --progress x", "w.txt", "x"),
    ],
)
def test_no_output_lands_on_an_input(inputs, no_search, line, source, output, link):
    link(source, output)
    assert_refused(
        line, re.escape(f"Cannot write {output}: it is a file being read, as {Path(source)}")
    )


def test_an_input_in_the_default_folder_is_kept(inputs):
    name = "output/crane-w-guesses-w-avoid-index/index.html"
    write_files({Path(name): b"dumpy"})
    assert_refused(f"build crane {LISTS} --avoid {name} --force", "being read")


def test_two_outputs_need_two_names(inputs, no_search):
    assert_refused(f"openers {LISTS} --by two-step --progress x.svg --plot x.svg", "two results")
    assert_refused(f"build {LISTS} --out t --certificate t/tree.json", "two results")
    assert_refused(f"build {LISTS} --out new --certificate new", "a file of its own")


def test_the_library_saves_a_tree_where_it_was_loaded(inputs):
    command("verify t")
    assert guesstree.save(guesstree.load("t"), "t") == api.saved_paths("t")


def test_the_library_needs_force_too():
    card = guesstree.verify_pocket(OUTPUT / "pocket").card
    for save, result, paths in (
        (guesstree.save, TREE, api.saved_paths(".")),
        (guesstree.save_pocket, card, pockets.saved_paths(".")),
    ):
        paths[1].write_text("mine")
        with pytest.raises(InputError, match="--force"):
            save(result, ".")
        assert not paths[0].exists()
        assert save(result, ".", force=True) == save(result, ".") == paths


def test_all_that_guesstree_names_is_recognised():
    tree = guesstree.build(answers=["sueño", "книга"], hard=True)
    site = guesstree.render_site([tree])
    assert tuple(site) == NAMES
    made = [*site.values(), guesstree.render_sheet(tree), guesstree.render_sheet(tree, card=True)]
    assert all(map(is_ours, made))
    shipped = [*OUTPUT.glob("ready-made/*/*"), *OUTPUT.glob("pocket/*")]
    assert [path for path in shipped if not is_ours(path.read_bytes())] == []


def test_files_that_only_look_alike_are_the_users():
    import typst

    pdf = typst.compile(b'#set document(title: "Notes: the whole tree of my family")\nguesstree')
    icon = (OUTPUT / "icon-192.png").read_bytes()
    others = pdf, icon + b"\0", b'{"format":"guesstree-notes"}', b'{"name": "guesstree"}'
    assert not any(map(is_ours, others))


@LINKS
def test_a_link_stays_and_its_target_keeps_its_mode():
    target, link, new = Path("kept/a"), Path("a"), Path("b")
    write_files({target: b"old"})
    target.chmod(0o640)
    link.symlink_to(target)
    new.symlink_to("kept/b")
    write_files({link: b"new a", new: b"new b"}, force=True)
    assert link.is_symlink() and new.is_symlink()
    assert (target.read_bytes(), Path("kept/b").read_bytes()) == (b"new a", b"new b")
    assert target.stat().st_mode & 0o777 == 0o640


@LINKS
def test_a_link_to_itself_is_refused():
    Path("a").symlink_to("a")
    with pytest.raises(InputError, match="Cannot write a: "):
        write_files({Path("a"): b"a"}, force=True)


@pytest.mark.parametrize(("step", "left"), [("fsync", b"old"), ("replace", b"new")])
@pytest.mark.parametrize("presses", [{0}, {1}, {2}, {0, 1}])
def test_ctrl_c_leaves_the_files_of_one_run(monkeypatch, step, left, presses):
    paths, real, calls = list(map(Path, "abc")), getattr(os, step), iter(range(9))
    write_files(dict.fromkeys(paths, b"old"))

    def interrupted(*arguments):
        real(*arguments)
        if next(calls) in presses:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(os, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_files(dict.fromkeys(paths, b"new"), force=True)
    assert snapshot() == dict.fromkeys("abc", left)


def test_the_next_run_clears_what_a_killed_run_left():
    script = (
        "import os, pathlib; from guesstree.files.writing import write_files; "
        "os.fsync = lambda _: os._exit(9); write_files({pathlib.Path('a'): b'a'})"
    )
    assert subprocess.call([sys.executable, "-c", script]) == 9
    assert len(snapshot()) == 2
    write_files({Path("b"): b"b"})
    assert snapshot() == {"b": b"b"}


@posix_only("replaces files that other threads have open")
def test_runs_into_one_folder_take_turns(monkeypatch):
    renamed, replace = [], os.replace

    def watched(draft, target):
        renamed.append(Path(draft).read_bytes())
        replace(draft, target)

    def write(number):
        write_files(dict.fromkeys(map(Path, "ab"), b"%d" % number), force=True)

    monkeypatch.setattr(os, "replace", watched)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(40)))
    assert renamed[::2] == renamed[1::2]
    assert snapshot() == dict.fromkeys("ab", renamed[-1])


def test_a_run_does_not_wait_for_ever(monkeypatch):
    monkeypatch.setattr(writing, "LOCK_SECONDS", 0)
    with FileLock(writing.LOCK), pytest.raises(InputError, match="Another run is writing"):
        write_files({Path("a"): b"a"})


def test_on_windows_ctrl_c_is_left_to_the_command(monkeypatch):
    def interrupted(_command):
        signal.raise_signal(signal.SIGINT)
        return 130

    monkeypatch.setattr(environment, "os", type("Windows", (), {"name": "nt"}))
    monkeypatch.setattr(subprocess, "call", interrupted)
    try:
        with pytest.raises((SystemExit, KeyboardInterrupt)) as leaving:
            environment.hand_over()
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    assert leaving.value.args == (130,)


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("build CRANE --hard", "crane-w-guesses-w-hard/index.html"),
        ("build crane moist", "crane_moist-w-guesses-w/tree.json"),
        ("pocket CRANE moist --words 2", "pocket-crane_moist-w/pocket.pdf"),
    ],
)
def test_a_users_file_in_the_usual_folder_is_refused_before_the_search(
    inputs, no_search, line, file
):
    Path("output", file).parent.mkdir(parents=True)
    Path("output", file).write_text("mine")
    assert_refused(f"{line} {LISTS}", "--force")
