"""The command line. Each command parses its options, calls the library and prints.

A start imports only the module of its own command, but --help imports them all. So libraries that
are slow to load, such as numpy and typst, are imported inside the functions that need them.
"""

import contextlib
import gc
import io
import os
import sys
from collections import UserDict
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NoReturn, cast

import typer
from typer.core import TyperGroup

from guesstree import __version__
from guesstree.cli.console import note, show
from guesstree.files import one_command
from guesstree.model.errors import GuesstreeError, MachineError

FAULT = 70
INTERRUPTED = 130

MODULES = {
    "build": "build",
    "history": "history",
    "lookup": "next play solve",
    "analysis": "best review",
    "verify": "verify",
    "check": "check",
    "export": "export",
    "site": "site",
    "sheet": "sheet",
    "pocket": "pocket",
    "rank": "openers compare difficulty",
}
"""The commands of each module, in the order of --help."""


@cache
def _commands_of(module: str) -> Mapping[str, Any]:
    group = typer.Typer(add_completion=False, rich_markup_mode=None)
    group.add_typer(import_module(f"{__name__}.{module}").commands)
    return cast(TyperGroup, typer.main.get_command(group)).commands


class _Commands(UserDict[str, Any]):
    """Holds the name of each command's module, and gives the command itself."""

    def __getitem__(self, name: str) -> Any:
        return _commands_of(self.data[name])[name]


class _OnDemand(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        pairs = ((name, module) for module, names in MODULES.items() for name in names.split())
        self.commands = _Commands(pairs)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Give each command's first sentence in full, where typer would cut it off."""
        with formatter.section("Commands"):
            formatter.write_dl([(n, c.get_short_help_str(200)) for n, c in self.commands.items()])


app = typer.Typer(
    cls=_OnDemand,
    help="Work out a whole Wordle strategy in advance, verify it, look it up and print it.",
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        show(f"guesstree {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    context.with_resource(one_command())


def main() -> None:
    """Run a command. Exit code 1 always means "no", so no other failure may end with it."""
    # No command does linear algebra, and idle BLAS threads spin for a while after they start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Trees are many small objects with no cycles, which the collector would search again and again.
    gc.set_threshold(200_000)
    if sys.stderr is None:  # closed, so that `print` would send notes to stdout
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        _leave(MachineError.exit_code, "Cannot print the result: standard output is closed.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run()
    except Exception as error:
        if cause := _machine_trouble(error):
            _leave(MachineError.exit_code, cause)
        sys.excepthook(type(error), error, error.__traceback__)
        _leave(FAULT, "This is a fault in guesstree.")
    finally:
        gc.freeze()  # or the interpreter searches all objects once more as it ends


def _run() -> None:
    """Turn a user's mistake into a message and an exit code."""
    try:
        app(prog_name="guesstree")
    except GuesstreeError as error:
        sys.stdout.flush()
        note(str(error))
        sys.exit(error.exit_code)
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            _leave(INTERRUPTED, "Interrupted.")
        if isinstance(leaving.__context__, OSError | typer.Abort):  # typer ends these with 1
            raise leaving.__context__ from None
        sys.stdout.flush()
        raise


def _machine_trouble(error: Exception) -> str | None:
    """The line for a failure that lies with the machine, or None for any other."""
    if isinstance(error, MemoryError) or "can't start new thread" in str(error):
        return "There is too little memory. Try shorter lists, or a lower --memory or --jobs."
    if isinstance(error, OSError) and error.strerror:
        return f"Cannot {f'use {error.filename}' if error.filename else 'go on'}: {error.strerror}."
    if isinstance(error, ImportError | OSError):
        first: BaseException = error
        while earlier := first.__cause__ or first.__context__:  # numpy wraps it in pages of advice
            first = earlier
        cause = str(first).strip().partition("\n")[0]
        return f"Cannot load a library, perhaps for lack of memory: {cause}"
    return None


def _leave(code: int, line: str) -> NoReturn:
    """End now. A normal exit would wait for a compiling thread, and try a dead stream again."""
    with contextlib.suppress(OSError):
        note(line)
    os._exit(code)
