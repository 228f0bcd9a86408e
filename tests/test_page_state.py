"""The page's memory, in Node with no browser. page_walk.js has the walks and their checks."""

import json
import os
import shutil
import subprocess

import pytest

import guesstree
from guesstree.model.words import bundled
from guesstree.render.page.bundle import bundle
from guesstree.render.page.data import page_data

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not on PATH")


@pytest.fixture(scope="module")
def data():
    words = bundled("classic")[::60]
    trees = [guesstree.build(opener, answers=words, guesses=words) for opener in words[:3]]
    return page_data(trees, installs=False)


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
def test_seeded_walks_lose_nothing(data, tmp_path, zone):
    script = tmp_path / "walk.cjs"
    script.write_text(bundle("../tests/page_walk.js"), "utf-8")
    result = subprocess.run(
        ["node", script], input=data, capture_output=True, text=True, env=os.environ | {"TZ": zone}
    )
    assert result.returncode == 0, result.stderr
    checks = json.loads(result.stdout)
    assert len(checks) == 11 and min(checks.values()) > 50, checks
