"""Calling, compiling and caching kernels, on small ones that compile quickly."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pytest

from guesstree.solver.runtime import cache
from guesstree.solver.runtime.block import Packed
from guesstree.solver.runtime.jit import entry, kernel
from guesstree.solver.runtime.memory import peek, start

STEP = 1


class Record(NamedTuple):
    is_negated: bool
    grid: np.ndarray
    pair: tuple


@entry
def described(record, out):
    out[0] = record.grid[1, 2]
    return -record.pair[0] if record.is_negated else record.pair[1], len(record.grid), out[0] > 0


@entry
def wait_for(flags):
    flags[1] = 1
    while peek(start(flags)) == 0:
        pass


@kernel
def count_down(number, extra):
    return 0 if number == 0 else STEP + count_down(number - 1, number)


@entry
def counted(number, extra):
    return count_down(number, extra)


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_every_kind_of_argument_arrives(dtype):
    whole, out = np.arange(24, dtype=dtype).reshape(4, 6), np.zeros(1, np.int32)
    whole.flags.writeable = False
    for grid in (whole, whole.T, whole[::-1, ::2]):
        for is_negated, first in ((True, -(2**62)), (np.False_, -7)):
            record = Record(is_negated, grid, (2**62, np.int8(-7)))
            reply = described(record, out)
            assert (*reply, *out) == (first, len(grid), True, grid[1, 2])
            assert described(Packed(record), out) == reply


def test_what_cannot_be_passed_is_refused():
    with pytest.raises(TypeError, match="cannot take a float"):
        counted(0.5, 0)
    with pytest.raises(OverflowError):
        counted(2**63, 0)


def test_python_runs_while_a_kernel_does():
    flags = np.zeros(2, np.int32)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(wait_for, flags)
        while not (flags[1] or waiting.done()):
            threading.Event().wait(0.01)
        flags[0] = 1
        assert waiting.result() is None


def test_a_kernel_may_recurse_only_with_one_signature():
    assert counted(5, 0) == 5
    with pytest.raises(TypeError, match="recursive kernel must call only itself"):
        counted(5, True)


def test_a_constant_in_a_callee_is_part_of_the_key(monkeypatch):
    before = counted.fingerprint()
    monkeypatch.setitem(globals(), "STEP", 2)
    assert counted.fingerprint() != before


def test_a_second_run_needs_no_numba_until_a_callee_changes(tmp_path):
    (tmp_path / "caller.py").write_text(
        "import sys\nfrom callee import answer, jit\n"
        "print(jit.entry(lambda: answer())(), 'numba' in sys.modules)"
    )

    def call(answer):
        (tmp_path / "callee.py").write_text(
            f"from guesstree.solver.runtime import jit\nanswer = jit.kernel(lambda: {answer})"
        )
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        command = [sys.executable, "-B", tmp_path / "caller.py"]
        return subprocess.check_output(command, env=environment, text=True).strip()

    assert [call(1), call(1), call(2)] == ["1 True", "1 False", "2 True"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return tmp_path / "guesstree"


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda old: old[:32], lambda old: old[:-1] + b"?", lambda old: old * 2],
)
def test_a_damaged_file_is_renewed(folder, damage):
    cache.kept("name", "key", lambda: b"first")
    [path] = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.kept("name", "key", lambda: b"second") == b"second"
    assert cache.kept("name", "key", lambda: b"third") == b"second"


def test_code_for_another_key_is_never_taken(folder):
    for key in ("one", "two"):
        cache.kept(key, key, key.encode)
    one, two = sorted(folder.iterdir())
    one.replace(two)
    assert cache.kept("two", "two", lambda: b"new") == b"new"


def test_rival_runs_leave_one_whole_file(folder):
    together = threading.Barrier(4)

    def make():
        return bytes([together.wait()]) * 10**6

    with ThreadPoolExecutor(4) as pool:
        codes = list(pool.map(lambda _: cache.kept("name", "key", make), range(4)))
    assert len(list(folder.iterdir())) == 1
    assert cache.kept("name", "key", bytes) in codes


def test_the_users_folder_stands_in_for_the_packages_and_neither_is_needed(tmp_path, monkeypatch):
    (blocked := tmp_path / "file").touch()
    cache._tools()
    monkeypatch.setattr(cache, "RUNTIME", blocked)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    for home, expected in ((tmp_path, b"first"), (blocked, b"second")):
        monkeypatch.setenv("XDG_CACHE_HOME", str(home))
        assert cache.kept("name", "key", lambda: b"first") == b"first"
        assert cache.kept("name", "key", lambda: b"second") == expected
