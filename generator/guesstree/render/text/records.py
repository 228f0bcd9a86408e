"""Rankings and comparisons as records, for JSON and CSV.

Programs may read a CSV's columns by their place, so a new key goes last.
"""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from guesstree.model.results.difficulty import Difficulty
from guesstree.model.results.ranking import Comparison, Measure, Outcome, RankedOpener
from guesstree.model.words import spelling
from guesstree.render.text.tables import RANKING_COLUMNS

Record = dict[str, Any]

GAMES = ("total", "average", "worst", "over_limit", "histogram", "weighted_average")
DAILY = ("lost", "protect", "shares")
SPREAD = {"histogram": "in", "shares": "share"}
"""The keys that CSV spreads over a column for each length of game, and how those are named."""


def ranking_records(rows: Sequence[RankedOpener], by: Measure) -> list[Record]:
    return _records(rows, ("word", *((*GAMES, *DAILY) if rows[0].protect else RANKING_COLUMNS[by])))


def comparison_records(rows: Sequence[Comparison]) -> list[Record]:
    daily = DAILY if rows[0].protect else ()
    return _records(rows, ("opener", "strategy", "sample", *GAMES, *daily))


def difficulty_records(rows: Sequence[Difficulty]) -> list[Record]:
    return _records(rows, ("word", "average", "worst", "lost_by", "group", "trees", "histogram"))


def _records(rows: Iterable[Outcome | Difficulty], keys: Sequence[str]) -> list[Record]:
    return [{key: getattr(row, key) for key in keys} | vars(row.basis) for row in rows]


def csv_lines(records: Sequence[Record]) -> list[str]:
    """A header and the records. No cell starts as a formula does, with `=`, `+`, `-` or `@`."""
    longest = max(len(record.get("histogram", ())) for record in records)
    flat = [_flat(record, longest) for record in records]
    text = io.StringIO()
    csv.writer(text).writerows([flat[0].keys(), *(record.values() for record in flat)])
    return text.getvalue().splitlines()


def _flat(record: Record, longest: int) -> Record:
    cells: Record = {}
    for key, value in record.items():
        if key in SPREAD:
            games = dict(enumerate(value, 1))
            cells |= {f"{SPREAD[key]}_{n}": games.get(n, 0) for n in range(1, longest + 1)}
        else:
            cells[key] = " ".join(map(spelling, value)) if key == "lost" else spelling(value)
    return cells
