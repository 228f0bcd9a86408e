"""Progress files, killed runs, and a real Dask cluster on the loopback interface."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

import pytest

from guesstree import InputError, rank_openers
from guesstree.model.limits import MAX_FINDING_BYTES, MAX_FINDINGS
from guesstree.model.words import bundled
from systems import posix_only

VERSION_1 = Path(__file__).parent / "data" / "progress-version-1.jsonl"
FAMILY = ["bills", "dills", "fills", "hills", "kills", "chafe", "debug", "khadi"]
WORDS = bundled("classic")[::6]
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"

rank_family = partial(
    rank_openers, by="optimal", answers=FAMILY[:5], guesses=FAMILY, max_guesses=3, jobs=1, memory=1
)
rank_words = partial(rank_openers, by="optimal", answers=WORDS, guesses=WORDS, memory=20)


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "progress.jsonl"
    path.write_bytes(VERSION_1.read_bytes())
    return path


def test_version_1_is_still_read(saved):
    assert rank_family(top=1, progress_file=saved) == rank_family(top=1)
    assert saved.read_bytes() == VERSION_1.read_bytes()


def test_a_bound_is_never_taken_for_a_total(tmp_path):
    path = tmp_path / "progress.jsonl"
    for by in ("optimal", "two-step"):
        whole = rank_words(by=by)
        for top in (1, 30, 5, None):
            assert rank_words(by=by, top=top, progress_file=path) == whole[:top]
        assert b"at_least" in path.read_bytes()
        assert rank_words(WORDS[:9], by=by, progress_file=path) == rank_words(WORDS[:9], by=by)
        path.unlink()


def test_a_file_torn_anywhere_resumes(saved):
    expected, content = rank_family(), saved.read_bytes()
    for size in range(0, len(content), 7):
        saved.write_bytes(content[:size])
        assert rank_family(progress_file=saved) == expected
        assert all(json.loads(line) for line in saved.read_text().splitlines())


def test_a_file_saved_by_an_editor_resumes(saved):
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert rank_family(progress_file=saved) == rank_family()


@pytest.mark.parametrize(
    "change",
    [
        {"hard": True},
        {"max_guesses": 4},
        {"pool": "answers"},
        {"by": "two-step"},
        {"answers": FAMILY[:4]},
        {"guesses": FAMILY[:7]},
    ],
)
def test_another_rankings_file_is_refused(saved, change):
    with pytest.raises(InputError, match=f"differs in --{next(iter(change)).replace('_', '-')}\\."):
        rank_family(progress_file=saved, **change)
    assert saved.read_bytes() == VERSION_1.read_bytes()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.replace('"version":1', '"version":2'), "version 2"),
        (lambda text: "cigar", "not a progress file"),
        (lambda text: text + "\n" * MAX_FINDINGS, "more lines than the limit of 1,000,000"),
        (lambda text: text.replace("}\n", "}" + " " * MAX_FINDING_BYTES + "\n"), "not a progress"),
        (lambda text: text[:-2] + " " * MAX_FINDING_BYTES + "}\n", r"line \d+ is damaged"),
        (lambda text: '{"format":"guesstree","version":1}\n', "not a progress file"),
        (lambda text: text.replace("\n", "\nnonsense\n", 1), "line 2 is damaged"),
        (lambda text: text.replace("\n", '\n{"word":"bills","cost":"9"}\n', 1), "line 2 is"),
        (lambda text: text.replace("\n", '\n{"word":"zzzzz","cost":9}\n', 1), "line 2 is"),
    ],
)
def test_a_strange_file_is_refused_and_kept(saved, damage, message):
    saved.write_text(text := damage(saved.read_text()))
    with pytest.raises(InputError, match=message):
        rank_family(progress_file=saved)
    assert saved.read_text() == text


def test_a_second_run_on_one_file_is_refused(tmp_path):
    path, refusals = tmp_path / "progress.jsonl", []

    def second_run(_remark):
        with pytest.raises(InputError, match="Another run is using") as refusal:
            rank_family(progress_file=path)
        refusals.append(refusal)

    assert rank_family(progress_file=path, note=second_run) == rank_family(progress_file=path)
    assert len(refusals) == 1


@contextmanager
def process(folder, module, *arguments):
    """A child process, killed at the end of the block. Its output is in `MODULE.log`."""
    with (folder / f"{module}.log").open("a") as log:
        command = [sys.executable, "-m", module, *arguments]
        child = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        yield child
    finally:
        child.kill()
        child.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def saved_words(folder):
    """The word of each whole line in the default progress file."""
    texts = [path.read_text() for path in folder.glob("output/rankings/optimal-*.jsonl")]
    return [json.loads(line)["word"] for text in texts for line in text.split("\n")[1:-1]]


@pytest.fixture
def command(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    lists = "--answers", "words.txt", "--guesses", "words.txt"
    return "openers", "--by", "optimal", *lists, "--memory", "20", "--json"


def as_printed(rows):
    basis = asdict(rows[0].basis) | {"answers": "words.txt", "terms": "guesses words.txt"}
    return [{"word": row.word, "total": row.total, "average": row.average, **basis} for row in rows]


@pytest.mark.parametrize("top", [len(WORDS), 150])
@posix_only("reads a progress file that is locked")
def test_a_killed_run_resumes_with_nothing_lost_or_repeated(run, tmp_path, command, top):
    with process(tmp_path, "guesstree", *command, "--jobs", "1", "--top", str(top)):
        wait_until(lambda: len(saved_words(tmp_path)) >= 10)
    before = saved_words(tmp_path)
    result = run(*command, "--top", top)
    assert f"{len(WORDS) - len(before)} of {len(WORDS)} openers are left" in result.stderr
    assert json.loads(result.stdout) == as_printed(rank_words(top=top))
    after = saved_words(tmp_path)
    assert len(before) < len(after)
    assert after[: len(before)] == before and sorted(after) == list(WORDS)


@pytest.fixture
def cluster(tmp_path):
    """A client, the process of its scheduler, and those of two workers that have joined."""
    distributed = pytest.importorskip("distributed")
    card = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def dask(*arguments):
            return stack.enter_context(process(tmp_path, "dask", *arguments, *LOOPBACK))

        scheduler = dask("scheduler", "--port", "0", "--scheduler-file", str(card))
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        workers = [dask("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, scheduler, workers


@posix_only("reads a progress file that is locked")
def test_a_cluster_matches_a_local_run_whatever_is_killed(run, tmp_path, command, cluster):
    client, scheduler, workers = cluster
    address, expected = client.scheduler.address, rank_words()
    two_steps = partial(rank_words, by="two-step", top=7, hard=True)
    assert two_steps(scheduler=address) == two_steps()

    remote = *command, "--scheduler", address
    with process(tmp_path, "guesstree", *remote):
        wait_until(lambda: len(saved_words(tmp_path)) >= 20)
    with process(tmp_path, "guesstree", *remote) as ranking:
        wait_until(lambda: len(saved_words(tmp_path)) >= 100)
        workers[0].kill()
        assert len(saved_words(tmp_path)) < len(WORDS)
        assert ranking.wait(120) == 0
    assert sorted(saved_words(tmp_path)) == list(WORDS)
    assert json.loads(run(*command).stdout) == as_printed(expected)
    plugins = client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.worker_plugins))
    assert not [name for name in plugins if name.startswith("guesstree")]

    client.close()
    log = tmp_path / "guesstree.log"
    with process(tmp_path, "guesstree", *remote, "--hard") as ranking:
        wait_until(lambda: len(saved_words(tmp_path)) >= len(WORDS) + 20)
        scheduler.kill()
        assert ranking.wait(120) == 3
    assert "The cluster failed" in log.read_text() and "Traceback" not in log.read_text()


def test_a_worker_of_another_version_is_refused(run, tmp_path, cluster):
    client = cluster[0]
    client.run(exec, "import guesstree; guesstree.__version__ = '0.9'", {})
    result = run("openers", "raise", "--by", "two-step", "--scheduler", client.scheduler.address)
    assert (result.returncode, result.stdout) == (3, "")
    assert "The worker at tcp://127.0.0.1" in result.stderr and "guesstree 0.9" in result.stderr


@pytest.mark.slow
def test_a_scheduler_that_is_not_there(run):
    pytest.importorskip("distributed")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = run("openers", "raise", "--by", "optimal", "--scheduler", address)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert f"Cannot reach a Dask scheduler at {address}" in result.stderr


def test_a_missing_dask_is_named(run, tmp_path):
    (tmp_path / "distributed.py").write_text("raise ImportError")  # first on the run's path
    result = run("openers", "raise", "--by", "optimal", "--scheduler", "")
    assert result.returncode == 2 and "guesstree[cluster]" in result.stderr
