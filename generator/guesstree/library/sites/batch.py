"""Building `--daily` trees for many openers, on all cores. Each is saved as soon as it is built."""

import gzip
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import NamedTuple

import orjson

from guesstree.files.writing import write_files
from guesstree.formats import stored
from guesstree.library.building import build
from guesstree.library.keywords import BuildOptions
from guesstree.library.sites.workers import run_all
from guesstree.model.mode import HARD, NORMAL, Mode
from guesstree.model.progress import Progress
from guesstree.model.words import DATA, Words, bundled
from guesstree.solver.budget import Budget

GAME: BuildOptions = {"daily": True}
SAVED = ".guesstree-progress"
"""The folder for the trees of an unfinished run."""


class Order(NamedTuple):
    """One tree to build."""

    opener: str
    mode: Mode
    protect: str | Words | None


def orders_for(openers: Iterable[str]) -> list[Order]:
    """Both modes of each opener. The first tree is the default, so it must win every word."""
    pairs = product(dict.fromkeys(openers), (NORMAL, HARD))
    first, *rest = (Order(opener, mode, None) for opener, mode in pairs)
    return [first._replace(protect="accepted"), *rest]


def build_all(
    orders: Sequence[Order],
    weights: Mapping[str, float] | None,
    folder: Path,
    budget: Budget,
    options: BuildOptions = GAME,
) -> dict[Order, stored.Entry]:
    """The verified trees. Those that an earlier run saved within `folder` are not built again.

    `options` must hold each list's words or bundled name, since a file may change between runs.
    """
    game: BuildOptions = {**options, "weights": weights, "past": "none"}
    paths = {order: folder / SAVED / _file_name(order, game) for order in orders}
    entries = {order: entry for order, path in paths.items() if (entry := _saved(path))}
    if entries:
        budget.note(f"An earlier run built {len(entries)} of these {len(orders)} trees.")

    def report() -> None:
        budget.watcher(Progress("Building trees", len(entries), len(orders)))

    def save(order: Order, line: bytes) -> None:
        write_files({paths[order]: gzip.compress(line)}, force=True)
        entries[order] = orjson.loads(line)
        report()

    if missing := [order for order in orders if order not in entries]:
        _compile(budget)
        report()
        processes = min(budget.threads, len(missing))
        game["jobs"] = budget.threads // processes
        run_all(partial(_built, game), missing, processes, save)
    return entries


def forget(folder: Path) -> None:
    """Remove the trees that `build_all` saved there, in any run, and no other file."""
    for path in (folder / SAVED).glob(f"{'[0-9a-f]' * 64}.gz"):
        path.unlink(missing_ok=True)
    with suppress(OSError):
        (folder / SAVED).rmdir()


def _built(game: BuildOptions, order: Order) -> bytes:
    options: BuildOptions = {**game, **order.mode.flags, "protect": order.protect}
    return stored.line_of(build(order.opener, **options))


def _compile(budget: Budget) -> None:
    """A tiny game puts the kernels in their cache, so that the workers need only load them."""
    words = bundled("classic")[:3]
    build(words[0], daily=True, answers=words, guesses=words, note=budget.note)


def _file_name(order: Order, game: BuildOptions) -> str:
    """A name that only this tree, with these weights and from this code, can have."""
    question = [_code_digest(), game, order.opener, order.mode.name, order.protect]
    return f"{sha256(orjson.dumps(question, option=orjson.OPT_NON_STR_KEYS)).hexdigest()}.gz"


@cache
def _code_digest() -> str:
    """The version number would miss a change in a checkout."""
    paths = sorted([*DATA.parent.rglob("*.py"), *DATA.glob("*.txt")])
    return sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()


def _saved(path: Path) -> stored.Entry | None:
    """None if the file is missing, or if gzip's checksum shows that it is damaged."""
    with suppress(OSError, EOFError, zlib.error, orjson.JSONDecodeError):
        return dict(orjson.loads(gzip.decompress(path.read_bytes())))
    return None
