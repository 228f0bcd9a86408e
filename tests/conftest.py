import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from guesstree.formats import native
from guesstree.model.spec import Spec
from guesstree.model.words import bundled
from guesstree.solver.trees import make_tree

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


def pytest_runtest_setup(item):
    if "slow" in item.keywords and not item.config.getoption("--slow"):
        pytest.skip("takes minutes; run with --slow")


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's published files, which is no part of the project."""
    folder = Path(os.environ.get("GUESSTREE_REFERENCE", ROOT.parent / "shared" / "reference"))
    if not folder.is_dir():
        pytest.skip("the published reference files are absent; set GUESSTREE_REFERENCE")
    return folder


@pytest.fixture(scope="session")
def raise_tree():
    """RAISE by entropy on the classic answers, with rescue branches. Do not change it."""
    return make_tree(Spec(bundled("classic"), bundled("accepted"), fixed=("raise",)))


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
