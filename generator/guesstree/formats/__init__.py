"""Tree files: one module for each format.

A look-up should be instant, so each reader is imported only when a file needs it.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from guesstree.files import StrPath, read_bytes
from guesstree.model.alphabet import Alphabet
from guesstree.model.rules import Rules
from guesstree.model.settings import Search
from guesstree.model.tree import Node, Tree
from guesstree.model.words import DATA

if TYPE_CHECKING:
    from guesstree.formats.reading import Reading
    from guesstree.model.progress import Note

SHIPPED_TREE = DATA / "tree.json"


def load(path: StrPath | None = None, *, encoding: str | None = None) -> Tree:
    """The tree in a file of any known format; with no path, the tree that ships in the package.

    Raises InputError if the file cannot be read, and GuesstreeError if it contradicts itself.
    Whether the tree solves its answers within the rules is for `verify` to say.
    """
    if path is None:
        return _shipped_tree()
    from guesstree.formats.loading import load_file

    return load_file(_file(path), encoding)


def read(path: StrPath | None, encoding: str | None, fold: str | None, note: Note) -> Reading:
    """What a file says, contradictions and all. A `fold` overrules the file's own."""
    from guesstree.formats.loading import read_file

    return read_file(SHIPPED_TREE if path is None else _file(path), encoding, fold, note)


def _file(path: StrPath) -> Path:
    """A folder that `build` wrote stands for the tree in it."""
    inside = Path(path, "tree.json")
    with suppress(OSError):
        return inside if inside.is_file() else Path(path)
    return Path(path)


def _shipped_tree() -> Tree:
    """The package's own file is verified before it ships, so it is read with no checks."""
    from guesstree.formats.native import read_settings

    top = orjson.loads(read_bytes(SHIPPED_TREE))
    return Tree(
        _node(top["root"]),
        tuple(top["answers"]),
        tuple(top["guesses"]),
        Rules(top["rules"]["hard"], top["rules"]["max_guesses"]),
        read_settings(top, len(top["root"]["guess"]), Alphabet()),
        Search(**top["search"]),
        top.get("weights"),
    )


def _node(entry: dict[str, Any]) -> Node:
    if "next" not in entry:
        return Node(entry["guess"], {})
    return Node(entry["guess"], {code: _node(child) for code, child in entry["next"].items()})
