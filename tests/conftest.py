import gc
import os
import pickle
import signal
import subprocess
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import guesstree
from guesstree.formats import native

os.environ["GUESSTREE_CHECKED"] = "1"  # before the exact search is first imported

ROOT = Path(__file__).parent.parent

# A shell starts background jobs with Ctrl-C ignored, and the tests' processes would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The trees that tests keep are millions of objects, which each full collection would walk.
gc.set_threshold(200_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that take minutes")


def pytest_collection_modifyitems(config, items):
    """Slow tests are left out, not skipped: thousands of skips would hide those with a cause."""
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if "slow" in item.keywords])
        items[:] = [item for item in items if "slow" not in item.keywords]


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's published files, which is no part of the project."""
    folder = Path(os.environ.get("GUESSTREE_REFERENCE", ROOT.parent / "shared" / "reference"))
    if not folder.is_dir():
        pytest.skip("the published reference files are absent; set GUESSTREE_REFERENCE")
    return folder


@pytest.fixture(scope="session")
def shared_tree(tmp_path_factory, worker_id):
    """`guesstree.build`, but each tree is built once for all tests and workers. Do not change it.

    The options must be plain values, and a test that patches the solver must build its own tree.
    """
    own = tmp_path_factory.getbasetemp()
    folder = own if worker_id == "master" else own.parent  # workers' folders lie side by side

    @cache
    def shared_tree(opener, **options):
        name = sha256(repr((opener, sorted(options.items()))).encode()).hexdigest()[:16]
        path = folder / f"{name}.pickle"
        with FileLock(path.with_suffix(".lock")):
            if path.exists():
                return pickle.loads(path.read_bytes())
            tree = guesstree.build(opener, **options)
            path.write_bytes(pickle.dumps(tree))
            return tree

    return shared_tree


@pytest.fixture(scope="session")
def raise_tree(shared_tree):
    """RAISE by entropy on the classic answers, with rescue branches."""
    return shared_tree("raise")


@pytest.fixture(scope="session")
def raise_file(raise_tree, tmp_path_factory):
    path = tmp_path_factory.mktemp("raise") / "tree.json"
    path.write_bytes(native.write(raise_tree))
    return path


@pytest.fixture
def run(tmp_path):
    """Run the command line in a fresh process in an empty folder. No run may show a traceback."""

    def run(*arguments, stdin=None):
        result = subprocess.run(
            [sys.executable, "-m", "guesstree", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
