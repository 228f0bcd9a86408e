"""The packed trees of output/index.html. Run this to search for them again, in about half an hour.

A tree that is already stored is kept, so delete its line from output/openers.jsonl to rebuild it.
"""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Any

import orjson

import guesstree
from guesstree.files.writing import write_files
from guesstree.formats.packed import pack, unpack
from guesstree.model.rules import Rules
from guesstree.model.settings import Search, Settings
from guesstree.model.tree import Tree
from guesstree.model.words import bundled

STORE = Path(__file__).resolve().parent.parent / "output" / "openers.jsonl"
POPULAR = (
    *("saint", "adieu", "audio", "stare", "slate", "raise", "crane", "arise", "irate", "train"),
    *("great", "house", "heart", "least", "crate", "trace", "salet", "tarse"),
)
OPENERS = 60
SHORTLIST = 200


def stored() -> list[dict[str, Any]]:
    return list(map(orjson.loads, STORE.read_bytes().splitlines())) if STORE.exists() else []


def trees() -> Iterator[Tree]:
    """The stored trees, the default one first."""
    answers, guesses = bundled("daily"), bundled("accepted")
    words = (*answers, *sorted(set(guesses).difference(answers)))
    settings = Settings(pool="familiar", fewest_losses=True, daily=True)
    for entry in stored():
        root = unpack(entry["branches"], entry["opener"], words, guesses)
        search = Search(**entry["search"])
        yield Tree(root, answers, guesses, Rules(hard=entry["hard"]), settings, search)


def openers() -> list[str]:
    """The popular ones, and those of the most informative familiar words that total least."""
    game: dict[str, Any] = {"answers": "daily", "pool": "familiar"}
    shortlist = [ranked.word for ranked in guesstree.rank_openers(top=SHORTLIST, **game)]
    best = guesstree.rank_openers(shortlist, by="optimal", top=OPENERS, **game)
    return list(dict.fromkeys([*POPULAR, *(ranked.word for ranked in best)]))[:OPENERS]


def main() -> None:
    entries = {(entry["opener"], entry["hard"]): entry for entry in stored()}
    wanted = list(product(openers(), (False, True)))
    for opener, hard in (key for key in wanted if key not in entries):
        tree = guesstree.build(opener, daily=True, hard=hard)
        branches = pack(tree.root, tree.answers + tree.others, tree.guesses)
        entry = {"opener": opener, "hard": hard, "search": asdict(tree.search)}
        entries[opener, hard] = entry | {"branches": branches}
        lines = (orjson.dumps(entries[key]) + b"\n" for key in wanted if key in entries)
        write_files({STORE: b"".join(lines)}, force=True)
        lost = f"{len(tree.lost)} answers and {len(tree.others_lost)} other words lost"
        print(f"{opener}{' --hard' * hard}: {tree.statistics.total:,}, {lost}", flush=True)


if __name__ == "__main__":
    main()
