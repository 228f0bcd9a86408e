"""Reading files, with errors that name them, and keeping a command's outputs off its inputs."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_FILE_BYTES

StrPath = str | os.PathLike[str]


class _Command(NamedTuple):
    inputs: list[Path]
    outputs: list[Path]


_commands: list[_Command] = []
"""The command that is running, if there is one."""


@contextlib.contextmanager
def naming_failure(verb: str, path: Path) -> Iterator[None]:
    """Turn a failure of the file system into an InputError: `Cannot VERB PATH: cause.`"""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {error.strerror}.") from error


def read_bytes(path: Path) -> bytes:
    """The whole file, unless it is past the size limit."""
    with naming_failure("read", path), path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    for command in _commands:
        _check_apart(command.outputs, [path])
        command.inputs.append(path)
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return content


@contextlib.contextmanager
def one_command() -> Iterator[None]:
    """Within this block, no output may be a file that is read, whichever of the two comes first.

    The library runs outside it, since a program may well load a tree and save it in its old place.
    """
    _commands.append(_Command([], []))
    try:
        yield
    finally:
        _commands.pop()


def check_unread(output: Path) -> None:
    """Refuse an output that the running command has read."""
    for command in _commands:
        _check_apart([output], command.inputs)


def announce(output: Path) -> None:
    """Record that the running command will write this file, so that reading it is refused."""
    for command in _commands:
        if any(_is_same(output, other) for other in command.outputs):
            raise InputError(f"Cannot write two results to {output}. Give one another name.")
        command.outputs.append(output)


def _check_apart(outputs: list[Path], inputs: list[Path]) -> None:
    for output in outputs:
        for source in inputs:
            if _is_same(output, source):
                alias = f", as {source}" * (source != output)
                raise InputError(f"Cannot write {output}: it is a file being read{alias}.")


def _is_same(first: Path, second: Path) -> bool:
    """Whether two names, through links of either kind, lead to one file, which need not exist."""
    try:
        return first.samefile(second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)
