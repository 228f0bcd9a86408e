"""Tree files: one module for each format."""

from pathlib import Path

from guesstree.files import StrPath, read_bytes
from guesstree.formats import native
from guesstree.formats.reading import Reading
from guesstree.tree import Tree
from guesstree.wordlists import Note
from guesstree.words import DATA

SHIPPED_TREE = DATA / "tree.json"


def load(path: StrPath | None = None, *, encoding: str | None = None) -> Tree:
    """The tree in a file of any known format; with no path, the tree that ships in the package."""
    return native.read(read_bytes(SHIPPED_TREE if path is None else Path(path)))


def read(path: StrPath | None, encoding: str | None, note: Note) -> Reading:
    """What a file says."""
    return Reading.of(load(path, encoding=encoding))
