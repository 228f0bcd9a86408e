"""The trees that ship in the package: one for each favourite opener, in normal and hard mode.

`data/trees.jsonl` has a line for each, as `line_of` writes it. The first is the default.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache
from typing import Any

import orjson

from guesstree.formats.packed import pack, unpack
from guesstree.model.mode import HARD, MODES, NORMAL, Mode
from guesstree.model.settings import Search, Settings
from guesstree.model.tree import Node, Statistics, Tree
from guesstree.model.usage import bundled_weights
from guesstree.model.words import DATA, USED_UP_TO, bundled

STORE = DATA / "trees.jsonl"

Entry = dict[str, Any]


def line_of(tree: Tree) -> bytes:
    """What sets a tree that solves every word apart from the others of its game.

    `lengths` has a byte for each word's game, so that the tree's figures need no unpacking.
    """
    words = tree.answers + tree.others
    lengths = {**tree.statistics.lengths, **tree.other_statistics.lengths}
    entry = {
        "opener": tree.opener,
        "mode": tree.mode.name,
        "protect": tree.objective.protect,
        "search": asdict(tree.search),
        "branches": pack(tree.root, words, tree.guesses),
        "lengths": b64encode(zlib.compress(bytes(map(lengths.__getitem__, words)), 9)).decode(),
    }
    return orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE)


def tree_of(entry: Entry, like: Tree) -> Tree:
    """The tree of a line, for the game of a tree `like` it."""
    mode, lengths = MODES[entry["mode"]], iter(zlib.decompress(b64decode(entry["lengths"])))
    tree = replace(
        like,
        root=unpack(entry["branches"], entry["opener"], like.answers + like.others, like.guesses),
        rules=replace(like.rules, **mode.flags),
        settings=like.settings and replace(like.settings, protect=entry["protect"]),
        search=Search(**entry["search"]),
    )
    answers, others = (dict(zip(w, lengths, strict=False)) for w in (like.answers, like.others))
    vars(tree).update(
        others=like.others, statistics=Statistics(answers), other_statistics=Statistics(others)
    )
    return tree


@cache
def entries() -> dict[tuple[str, Mode], Entry]:
    """The lines, by opener and mode."""
    lines = map(orjson.loads, STORE.read_bytes().splitlines())
    return {(entry["opener"], MODES[entry["mode"]]): entry for entry in lines}


def openers() -> list[str]:
    """The default one first."""
    return list(dict.fromkeys(opener for opener, _ in entries()))


def tree(opener: str | None = None, mode: Mode | None = None) -> Tree:
    """The tree of one of the `openers`. Any mode with hints gets the one for hard mode."""
    key = opener or openers()[0], HARD if mode and mode.has_hints else NORMAL
    return tree_of(entries()[key], _daily_game())


def trees() -> Iterator[Tree]:
    return (tree(*key) for key in entries())


@cache
def _daily_game() -> Tree:
    """What `build --daily` gives every tree."""
    answers = bundled("daily")
    settings = Settings("search", "plain", fewest_losses=True, daily=True)
    settings = replace(settings, past="used", history_day=USED_UP_TO)
    weights = bundled_weights(answers)
    return Tree(Node(answers[0]), answers, bundled("accepted"), settings=settings, weights=weights)
