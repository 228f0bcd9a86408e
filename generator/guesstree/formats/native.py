"""guesstree's own JSON file, which holds a tree together with its rules and word lists."""

from dataclasses import asdict
from typing import Any

import orjson

from guesstree.rules import Rules
from guesstree.tree import Node, Search, Settings, Tree

VERSION = 1


def write(tree: Tree) -> bytes:
    """The file for a tree. Equal trees give equal bytes."""
    answers, others = tree.statistics, tree.other_statistics
    document = {
        "format": "guesstree",
        "version": VERSION,
        "rules": {"length": tree.length, **asdict(tree.rules)},
        "settings": tree.settings,
        "search": tree.search,
        "statistics": {
            "total": answers.total,
            "worst": answers.worst,
            "histogram": answers.histogram,
            "others_histogram": others.histogram,
        },
        "root": _as_json(tree.root),
        "answers": tree.answers,
        "guesses": tree.guesses,
    }
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)


def read(content: bytes) -> Tree:
    """The tree in a file."""
    document = orjson.loads(content)
    return Tree(
        _as_node(document["root"]),
        tuple(document["answers"]),
        tuple(document["guesses"]),
        Rules(document["rules"]["hard"], document["rules"]["max_guesses"]),
        document["settings"] and Settings(**document["settings"]),
        Search(**document["search"]),
    )


def _as_json(node: Node) -> dict[str, Any]:
    if not node.next:
        return {"guess": node.guess}
    branches = {code: _as_json(node.next[code]) for code in sorted(node.next)}
    return {"guess": node.guess, "next": branches}


def _as_node(entry: dict[str, Any]) -> Node:
    return Node(entry["guess"], {c: _as_node(n) for c, n in entry.get("next", {}).items()})
