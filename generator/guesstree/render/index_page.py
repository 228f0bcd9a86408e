"""A static page that lists ready-made trees and says which to choose."""

from collections.abc import Iterable
from html import escape
from string import Template
from typing import NamedTuple
from urllib.parse import quote

from guesstree.render.assets import viewer_file
from guesstree.render.page_shell import document, promise_markup
from guesstree.tree import Tree
from guesstree.words import display


class Entry(NamedTuple):
    """One tree of the index."""

    folder: str
    """Where its index.html, tree.json, sheet.pdf and card.pdf are, from the index, with `/`."""
    title: str
    audience: str
    """A sentence on who should choose it."""
    tree: Tree


def render_index(entries: Iterable[tuple[str, str, str, Tree]]) -> bytes:
    """The index of these entries, in the order given."""
    listed = "".join(_markup(Entry(*entry)) for entry in entries)
    return document("index.html", ("base.css", "tiles.css", "index.css"), (), entries=listed)


def _markup(entry: Entry) -> str:
    opener = display(entry.tree.opener)
    return Template(viewer_file("index-entry.html")).substitute(
        folder=quote(entry.folder.rstrip("/") or "."),
        title=escape(entry.title),
        audience=escape(entry.audience),
        opener=escape(opener),
        tiles="".join(f'<span class="tile">{escape(letter)}</span>' for letter in opener),
        average=f"{entry.tree.statistics.average:.3f}",
        worst=entry.tree.statistics.worst,
        promise=promise_markup(entry.tree),
    )
