"""Compile the searches that the tests use, side by side, into their cache.

.ci/run does this first. Otherwise each of pytest's workers may compile the same search at once.
"""

from concurrent.futures import ProcessPoolExecutor
from typing import Any

import guesstree

SHORT = ["bumpy", "dumpy", "jumpy", "lumpy"]
LONG = [f"{word}ish" for word in SHORT]  # their codes take two bytes, so they need other kernels

BUILDS: list[dict[str, Any]] = [
    {"answers": SHORT, "guesses": SHORT, "strategy": "optimal"},
    {"answers": LONG, "guesses": LONG, "strategy": "optimal"},
    {"answers": SHORT, "guesses": SHORT, "fewest_losses": True},
]


def build(options: dict[str, Any]) -> None:
    guesstree.build(options["answers"][0], **options)


if __name__ == "__main__":
    with ProcessPoolExecutor(len(BUILDS)) as pool:
        list(pool.map(build, BUILDS))
