"""Build the trees that ship in the package, which takes about a quarter of an hour.

A tree that is already stored is kept, so delete its line from data/trees.jsonl to rebuild it.
"""

from itertools import product
from typing import Any

import orjson

import guesstree
from guesstree.files.writing import write_files
from guesstree.formats import stored
from guesstree.model.mode import HARD, NORMAL

POPULAR = (
    *("saint", "adieu", "audio", "stare", "slate", "raise", "crane", "arise", "irate", "train"),
    *("great", "house", "heart", "least", "crate", "trace", "salet", "tarse"),
)
OPENERS = 60
SHORTLIST = 200


def openers() -> list[str]:
    """The popular ones, and those of the most informative familiar words that total least."""
    game: dict[str, Any] = {"answers": "daily", "pool": "familiar"}
    shortlist = [ranked.word for ranked in guesstree.rank_openers(top=SHORTLIST, **game)]
    best = guesstree.rank_openers(shortlist, by="optimal", top=OPENERS, **game)
    return list(dict.fromkeys([*POPULAR, *(ranked.word for ranked in best)]))[:OPENERS]


def main() -> None:
    lines = {key: orjson.dumps(entry) + b"\n" for key, entry in stored.entries().items()}
    wanted = list(product(openers(), (NORMAL, HARD)))
    for opener, mode in (key for key in wanted if key not in lines):
        protect = "accepted" if (opener, mode) == wanted[0] else None  # the default cannot lose
        tree = guesstree.build(opener, daily=True, hard=mode.has_hints, protect=protect)
        lines[opener, mode] = stored.line_of(tree)
        content = b"".join(lines[key] for key in wanted if key in lines)
        write_files({stored.STORE: content}, force=True)
        print(f"{opener}, {mode}: {tree.weighted_average:.3f}, loses {tree.lost}", flush=True)


if __name__ == "__main__":
    main()
