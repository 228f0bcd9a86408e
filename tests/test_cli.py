"""Commands are loaded on demand, from a table that must name them all."""

import pkgutil
import subprocess
import sys
from importlib import import_module

import typer

from guesstree import cli


def test_every_command_is_listed():
    whole = typer.Typer()
    for found in pkgutil.iter_modules(cli.__path__):
        if commands := getattr(import_module(f"guesstree.cli.{found.name}"), "commands", None):
            whole.add_typer(commands)
    defined, listed = (typer.main.get_command(app).commands for app in (whole, cli.app))
    assert {name: listed[name].help for name in listed} == {
        name: command.help for name, command in defined.items()
    }


def test_a_mistyped_command_gets_a_suggestion(run):
    result = run("biuld")
    assert (result.returncode, "Did you mean 'build'?" in result.stderr) == (2, True)


def test_help_gives_each_summary_in_full(run):
    listing = " ".join(run("-h").stdout.partition("Commands:")[2].split())
    assert "build Build a whole tree, verify it, and write it as JSON and as a web page." in listing
    assert "..." not in listing


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "guesstree", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "guesstree.library.building" in loaded
    assert not loaded & {"numpy", "networkx", "llvmlite", "matplotlib", "typst"}
