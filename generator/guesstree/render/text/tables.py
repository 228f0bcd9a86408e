"""Rankings and comparisons as aligned text."""

import unicodedata
from collections.abc import Sequence

from guesstree.model.results.difficulty import Difficulty
from guesstree.model.results.ranking import Comparison, Measure, RankedOpener
from guesstree.model.words import display, masked
from guesstree.render.text.captions import MARK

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


def ranking_lines(rows: Sequence[RankedOpener], by: Measure, *, masks: bool) -> list[str]:
    """With `masks`, the avoided words are masked."""
    columns = RANKING_COLUMNS[by]
    figures = _daily(rows) or [[*columns.values()], *(_figures(row, columns) for row in rows)]
    return _numbered(["opener", *(ranked_name(row, masks) for row in rows)], figures)


def comparison_lines(rows: Sequence[Comparison]) -> list[str]:
    if daily := _daily(rows):
        names = ["opener", *map(compared_name, rows)]
        return aligned([[name, *cells] for name, cells in zip(names, daily, strict=True)], (0,))
    columns = COMPARISON_COLUMNS
    if any(row.weighted_average for row in rows):
        columns = {"weighted_average": "weighted average"} | columns
    cells = [[display(row.opener), strategy_label(row), *_figures(row, columns)] for row in rows]
    return aligned([["opener", "strategy", *columns.values()], *cells], left=(0, 1))


def difficulty_lines(rows: Sequence[Difficulty]) -> list[str]:
    figures = [["average", "worst", "trees that lose", "group" if rows[0].group else ""]]
    figures += [
        [f"{row.average:.2f}", figure(row.worst), figure(row.lost_by), row.group or ""]
        for row in rows
    ]
    return _numbered(["answer", *map(answer_name, rows)], figures, left=(1, 5))


def ranked_name(row: RankedOpener, masks: bool) -> str:
    return masked(row.word, [row.word] * (masks and row.is_avoided)) + MARK * row.protects_more


def compared_name(row: Comparison) -> str:
    return display(row.opener) + MARK * row.protects_more


def answer_name(row: Difficulty) -> str:
    return masked(row.word, [row.word] * row.is_avoided)


def strategy_label(row: Comparison) -> str:
    """`balance`, or with the size of its sample, `sampled (25)`."""
    return f"{row.strategy} ({row.sample:,})" if row.sample else row.strategy


def _numbered(
    names: list[str], figures: list[list[str]], left: tuple[int, ...] = (1,)
) -> list[str]:
    """A table with each row's place. Both lists start with the headings."""
    rows = enumerate(zip(names, figures, strict=True))
    return aligned([[f"{n:,}" if n else "", name, *cells] for n, (name, cells) in rows], left)


def _daily(rows: Sequence[Comparison] | Sequence[RankedOpener]) -> list[list[str]]:
    """The headings and figures of `--daily` trees. Empty for other rows."""
    if not rows[0].protect:
        return []
    lengths = range(1, min(rows[0].basis.max_guesses, max(len(row.shares) for row in rows)) + 1)
    table = [["expected", "average", "worst", "lost", "% in 1", *map(str, lengths[1:])]]
    for row in rows:
        shares = [_percent(sum(row.shares[length - 1 : length])) for length in lengths]
        averages = f"{row.weighted_average:.3f}", f"{row.average:.3f}"
        table.append([*averages, f"{row.worst}", f"{row.over_limit:,}", *shares])
    return table


def _percent(share: float) -> str:
    return "0" if not share else "<0.1" if share < 0.0005 else f"{100 * share:.1f}"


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
