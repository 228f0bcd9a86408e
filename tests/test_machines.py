"""Awkward machines: odd consoles, dead streams, little memory, rival runs."""

import json
import os
import subprocess
import sys

import pytest

import guesstree
from systems import linux_only, posix_only

COMMAND = f"'{sys.executable}' -m guesstree"
SHELL, FULL_DISK = posix_only("needs bash"), linux_only("needs /dev/full")


def shell(line, folder, **options):
    return subprocess.run(["bash", "-c", line], cwd=folder, stderr=subprocess.PIPE, **options)


def test_the_version(run):
    assert run("--version").stdout == f"guesstree {guesstree.__version__}\n"


@pytest.mark.parametrize("console", ["ascii", "cp1252", "utf-16"])
def test_json_is_utf_8_on_any_console(tmp_path, console):
    guesstree.save(guesstree.build(answers=["sueño", "книга"]), tmp_path)
    command = [sys.executable, "-m", "guesstree", "next", "--tree", "tree.json", "--json"]
    environment = os.environ | {"PYTHONIOENCODING": console}
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment)
    assert json.loads(printed.decode("utf-8"))["candidates"] == ["sueño", "книга"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        pytest.param("next >/dev/full", "No space", marks=FULL_DISK),
        pytest.param("next saint ygggg --json >/dev/full", "No space", marks=FULL_DISK),
        pytest.param("export --to paths >/dev/full", "No space", marks=FULL_DISK),
        ("next >&-", "output is closed"),
        ("play <&- >/dev/null", "input is closed"),
        ("next", "Broken pipe"),
        ("export --to json", "Broken pipe"),
        ("--help", "Broken pipe"),
    ],
)
@SHELL
def test_a_dead_stream_is_not_a_no(tmp_path, line, cause):
    reader, writer = os.pipe()
    os.close(reader)
    result = shell(f"{COMMAND} {line}", tmp_path, stdout=writer, text=True)
    os.close(writer)
    assert (result.returncode, result.stderr.count("\n")) == (3, 1)
    assert cause in result.stderr


def test_a_no_is_still_exit_1(run):
    assert run("verify", "--max-guesses", 2).returncode == 1


@SHELL
def test_notes_stay_out_of_the_result_when_stderr_is_closed(tmp_path):
    result = shell(f"{COMMAND} next saint nope 2>&-", tmp_path, stdout=subprocess.PIPE)
    assert (result.returncode, result.stdout) == (2, b"")


@pytest.mark.parametrize(
    ("failure", "code", "last_line"),
    [("bytes(2**60)", 3, "There is too little memory"), ("1 / 0", 70, "This is a fault")],
)
def test_a_failure_is_not_a_no(failure, code, last_line):
    script = f"from guesstree import cli, formats; formats.load = lambda *_, **__: {failure}"
    result = subprocess.run(
        [sys.executable, "-c", f"{script}; cli.main()", "next"], capture_output=True, text=True
    )
    assert result.returncode == code
    assert result.stderr.splitlines()[-1].startswith(last_line)
    assert ("Traceback" in result.stderr) == (code == 70)
