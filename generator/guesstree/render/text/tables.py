"""Rankings and comparisons as aligned text, as CSV and as records for JSON."""

import csv
import io
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from guesstree.model.results.ranking import Comparison, Measure, RankedOpener
from guesstree.model.words import display, masked, spelling

Record = dict[str, Any]

RANKING_COLUMNS: dict[Measure, dict[str, str]] = {
    "information": {"bits": "bits"},
    "two-step": {"first_bits": "first", "second_bits": "second", "bits": "together"},
    "optimal": {"total": "total", "average": "average"},
}
"""For each measure, the fields that it fills and their headings."""

COMPARISON_COLUMNS = {
    "total": "total",
    "average": "average",
    "worst": "worst",
    "over_limit": "over limit",
}


def ranking_records(rows: Sequence[RankedOpener], by: Measure) -> list[Record]:
    return [{key: getattr(row, key) for key in ("word", *RANKING_COLUMNS[by])} for row in rows]


def comparison_records(rows: Sequence[Comparison]) -> list[Record]:
    return [asdict(row) for row in rows]


def ranking_lines(rows: Sequence[RankedOpener], by: Measure, *, masks: bool) -> list[str]:
    """With `masks`, the avoided words are masked."""
    columns = RANKING_COLUMNS[by]
    cells = [
        [
            f"{place:,}",
            masked(row.word, [row.word] * (masks and row.is_avoided)),
            *_figures(row, columns),
        ]
        for place, row in enumerate(rows, 1)
    ]
    return aligned([["", "opener", *columns.values()], *cells], left=(1,))


def comparison_lines(rows: Sequence[Comparison]) -> list[str]:
    columns = COMPARISON_COLUMNS
    if any(row.weighted_average for row in rows):
        columns = {"weighted_average": "weighted average"} | columns
    cells = [[display(row.opener), strategy_label(row), *_figures(row, columns)] for row in rows]
    return aligned([["opener", "strategy", *columns.values()], *cells], left=(0, 1))


def strategy_label(row: Comparison) -> str:
    """`balance`, or with the size of its sample, `sampled (25)`."""
    return f"{row.strategy} ({row.sample:,})" if row.sample else row.strategy


def csv_lines(records: Sequence[Record]) -> list[str]:
    """A header and the records. A histogram is spread over the columns `in_1`, `in_2` ...

    No cell can be a formula, since every word starts with a letter or a digit.
    """
    longest = max(len(record.get("histogram", ())) for record in records)
    flat = [_flat(record, longest) for record in records]
    text = io.StringIO()
    csv.writer(text).writerows([flat[0].keys(), *(record.values() for record in flat)])
    return text.getvalue().splitlines()


def _flat(record: Record, longest: int) -> Record:
    cells = {key: spelling(value) for key, value in record.items() if key != "histogram"}
    games = dict(enumerate(record.get("histogram", ()), 1))
    return cells | {f"in_{length}": games.get(length, 0) for length in range(1, longest + 1)}


def _figures(row: object, columns: dict[str, str]) -> list[str]:
    values = [getattr(row, key) for key in columns]
    if values[0] is None:
        return ["no tree", *[""] * (len(values) - 1)]
    return list(map(figure, values))


def figure(value: float) -> str:
    return f"{value:,.4f}" if isinstance(value, float) else f"{value:,}"


def aligned(rows: list[list[str]], left: tuple[int, ...]) -> list[str]:
    """The columns numbered in `left` hold text; the others hold numbers."""
    columns = []
    for number, cells in enumerate(zip(*rows, strict=True)):
        widths = [_width(cell) for cell in cells]
        widest = max(widths)
        gaps = zip(cells, (" " * (widest - width) for width in widths), strict=True)
        columns.append([cell + gap if number in left else gap + cell for cell, gap in gaps])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]


def _width(text: str) -> int:
    """East Asian letters take two places in a terminal."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
