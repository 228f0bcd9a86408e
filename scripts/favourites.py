"""Build the trees that ship in the package, on all cores. After Ctrl-C, run it again to go on.

A tree that is already stored is kept, so delete its line from data/trees.jsonl to rebuild it.
"""

from pathlib import Path
from typing import Any

import orjson

import guesstree
from guesstree.cli.console import note
from guesstree.cli.progress import progress_bar
from guesstree.files.writing import write_files
from guesstree.formats import stored
from guesstree.library.sites.batch import build_all, forget, orders_for
from guesstree.model.usage import bundled_weights
from guesstree.model.words import bundled
from guesstree.solver.budget import Budget

PROGRESS = Path(__file__).resolve().parent.parent / "output"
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
    orders, kept = orders_for(openers()), stored.entries()
    missing = [order for order in orders if (order.opener, order.mode) not in kept]
    with progress_bar() as progress:
        budget = Budget(watcher=progress, note=note)
        built = build_all(missing, bundled_weights(bundled("daily")), PROGRESS, budget)
    entries = (built.get(order) or kept[order.opener, order.mode] for order in orders)
    write_files({stored.STORE: b"".join(orjson.dumps(e) + b"\n" for e in entries)}, force=True)
    forget(PROGRESS)


if __name__ == "__main__":
    main()
