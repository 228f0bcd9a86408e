"""The manual: its examples run, and its options, names and links exist.

Each page's examples run in order, in a folder that holds only the shipped certificates.

- In an `sh` block, each line is a command, which must exit with 0.
- In a `console` block, a command follows `$ `, and its output follows it. `...` stands for any
  text, or on a line of its own for any lines. A last line such as `[exit 1]` gives an exit code.
- A `pycon` block is a doctest.

A comment in an `sh` block may end in `(slow)` or `(not run as an example)`. The commands after it
then run only with --slow, or never. Their options are checked all the same.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import pytest
import typer

import guesstree
from answer_service import answer_service
from guesstree.cli import app
from systems import posix_only

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [*MANUAL, ROOT / "CHANGELOG.md"]
COMMANDS = typer.main.get_command(app).commands
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SLOW, NOT_RUN = "(slow)", "(not run as an example)"
PROGRAMS = ("guesstree", "scripts/run")
OTHER_FLAGS = {"--help", "--version", "--slow", "--pages"}
"""Those of the program itself, and of the scripts."""
STAGES = "Compiling|Preparing|Searching|Trying|Building|Rescuing|Ranking|Comparing|Writing|Checking"
PASSING_REMARKS = re.compile(rf"^({STAGES}).*\n", re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Example(NamedTuple):
    command: str
    output: str = "...\n"
    exit_code: int = 0
    mark: str = ""


def text_of(page):
    return page.read_text("utf-8")


def prose_of(page):
    return BLOCK.sub("", text_of(page))


def examples_in(kind, block):
    if kind == "sh":
        mark = ""
        for line in block.splitlines():
            if line.startswith("#"):
                mark = next((it for it in (SLOW, NOT_RUN) if line.endswith(it)), mark)
            else:
                yield Example(line, mark=mark)
    elif kind == "console":
        for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            parts = re.fullmatch(r"(.*?)\n(.*?)(?:\[exit (\d+)\]\n)?", session, re.DOTALL)
            yield Example(parts[1], parts[2], int(parts[3] or 0))


def examples_of(page):
    return [example for block in BLOCK.findall(text_of(page)) for example in examples_in(*block)]


def matches(expected, printed):
    lines = [
        r"(?:.*\n)*" if line == "...\n" else ".*".join(map(re.escape, line.split("...")))
        for line in expected.splitlines(keepends=True)
    ]
    return bool(re.fullmatch("".join(lines), PASSING_REMARKS.sub("", printed)))


def run_example(example, source):
    """`history` is sent to the stand-in, for two days. `scripts/run` would set up a .venv."""
    program = f'{shlex.quote(sys.executable)} -m guesstree "$@"'
    offline = f"--source {shlex.quote(source)} --since {date.today() - timedelta(2)}"
    script = f"""
        set -o pipefail
        guesstree() {{ if [ "$1" = history ]; then {program} {offline}; else {program}; fi; }}
        {example.command.replace("scripts/run ", "guesstree ")}
    """
    result = subprocess.run(
        ["bash", "-c", script],
        input="quit\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    shown = f"$ {example.command}\n{result.stdout}"
    assert result.returncode == example.exit_code, shown
    assert matches(example.output, result.stdout), shown


def runs():
    """A quick run of each page that has examples, and a slow one if some are marked so."""
    for page in PAGES:
        marks = {example.mark for example in examples_of(page)}
        if "" in marks:
            yield pytest.param(page, {""}, id=page.name)
        if SLOW in marks:
            yield pytest.param(page, {"", SLOW}, id=f"{page.name}-slow", marks=pytest.mark.slow)


@posix_only("runs the examples in bash")
@pytest.mark.parametrize(("page", "marks"), list(runs()))
def test_shell_examples(page, marks, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "output/certificates", tmp_path / "output/certificates")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with answer_service() as service:
        for example in examples_of(page):
            if example.mark in marks:
                run_example(example, service.source)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```pycon" in text_of(p)], ids=lambda p: p.name
)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(block for kind, block in BLOCK.findall(text_of(page)) if kind == "pycon")
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner().run(examples).failed


@each_page
def test_examples_that_are_not_run_would_be_understood(page):
    for example in (example for example in examples_of(page) if example.mark):
        program, *arguments = shlex.split(example.command)
        if program in PROGRAMS:
            COMMANDS[arguments[0]].make_context(arguments[0], arguments[1:])  # parses, or raises
        else:
            files = [
                w for w in (program, *arguments) if w.startswith(("scripts/", "tests/", ".ci/"))
            ]
            assert all((ROOT / file).exists() for file in files), example.command


def flags_of(*names):
    options = (option for name in names for option in COMMANDS[name].params)
    return {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_options_in_the_text_exist(page):
    """An option that follows a command's name must be that command's."""
    for span in re.findall(r"`([^`]+)`", prose_of(page)):
        first = span.removeprefix("guesstree ").split()[0]
        known = flags_of(first) if first in COMMANDS else flags_of(*COMMANDS) | OTHER_FLAGS
        assert set(re.findall(r"(?<!\S)--[a-z][a-z-]+", span)) <= known, span


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_in_the_manual_and_its_help_has_a_sound_example(name):
    assert f"`{name}`" in text_of(ROOT / "docs/commands.md").partition("## Terms")[0]
    command = COMMANDS[name]
    [example] = re.findall(rf"Example: guesstree {name}(.*)", f"{command.help}\n{command.epilog}")
    command.make_context(name, shlex.split(example))


def test_the_manual_has_every_public_name():
    names = set(re.findall(r"`(\w+)", prose_of(ROOT / "docs/api.md")))
    assert set(guesstree.__all__) - names == set()


def test_the_changelog_begins_with_this_version():
    assert re.findall(r"^## (.*)", text_of(ROOT / "CHANGELOG.md"), re.M)[0] == guesstree.__version__


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def test_pages_that_the_code_names_exist():
    patterns = ("generator/**/*.py", "scripts/*.py", "tests/*.py", "viewer/**/*.js", ".github/*/*")
    for file in (file for pattern in patterns for file in ROOT.glob(pattern)):
        for name in re.findall(r"docs/[\w-]+\.md", text_of(file)):
            assert (ROOT / name).exists(), f"{file} names {name}"
