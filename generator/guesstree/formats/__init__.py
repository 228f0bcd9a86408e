"""Tree files: one module for each format.

A look-up should be instant, so each reader is imported only when a file needs it.
"""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from guesstree.files import StrPath
from guesstree.formats import stored
from guesstree.model.errors import InputError
from guesstree.model.mode import HARD, Mode
from guesstree.model.tree import Tree
from guesstree.model.words import bundled, display

if TYPE_CHECKING:
    from guesstree.formats.reading import Reading
    from guesstree.model.progress import Note


def load(path: StrPath | None = None, *, encoding: str | None = None, hard: bool = False) -> Tree:
    """The tree in a file of any known format, or the stored tree of an opener, by default SAINT.

    `hard` picks the stored tree for hard mode. Raises InputError if the file cannot be read, and
    GuesstreeError if it contradicts itself. `verify` says whether the tree keeps its rules.
    """
    if opener := stored_opener(path, hard):
        return stored.tree(opener, HARD if hard else None)
    from guesstree.formats.loading import load_file

    return load_file(_file(path), encoding)


def read(
    path: StrPath | None, encoding: str | None, fold: str | None, note: Note, mode: Mode | None
) -> Reading:
    """What a file says, contradictions and all. A `fold` overrules the file's own."""
    from guesstree.formats.loading import read_file
    from guesstree.formats.reading import Reading

    if not (opener := stored_opener(path, bool(mode and mode.has_hints))):
        return read_file(_file(path), encoding, fold, note)
    if fold:
        raise InputError("--fold goes with a file, not with a stored tree.")
    return Reading.of(stored.tree(opener, mode))


def stored_opener(path: StrPath | None, hard: bool = False) -> str | None:
    """The opener whose stored tree a path stands for. A file of that name comes first.

    `hard` only shapes the advice for an opener with no stored tree.
    """
    if path is None:
        return stored.openers()[0]
    word = os.fspath(path).lower()
    if not word.isalpha() or _is_taken(path) or word not in bundled("accepted"):
        return None
    if word not in stored.openers():
        raise InputError(
            f"There is no tree file {path}, and no stored tree opens with {display(word)}. "
            f"`guesstree build {word} --daily{' --hard' * hard} --out {path}` makes one."
        )
    return word


def _is_taken(path: StrPath) -> bool:
    """Whether the name is a file's, or that of a folder with a tree or a card in it."""
    if not os.path.lexists(path):
        return False
    inside = (Path(path, name) for name in ("tree.json", "pocket.json"))
    return not Path(path).is_dir() or any(map(os.path.lexists, inside))


def _file(path: StrPath | None) -> Path:
    """A folder that `build` wrote stands for the tree in it."""
    given = Path(path or "")
    with suppress(OSError):
        return given / "tree.json" if (given / "tree.json").is_file() else given
    return given
