"""The chart with a row for each opener or answer. It grows downwards, so no mark gets thinner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

BLUE, RED = "#0072b2", "#d55e00"
"""From Okabe and Ito's colours, which colour-blind readers can tell apart."""
WIDTH, ROW_HEIGHT = 8, 0.21
"""In inches."""
LEAST_SPAN = 0.2
"""The narrowest scale for the dots, on which a tiny gap still looks tiny."""
LEAST_LABELLED = 0.05
"""A smaller share of a bar has no room for its figure."""


class Line(NamedTuple):
    """One row. With no value, it says that there is no tree."""

    name: str
    value: float | None
    shares: Sequence[float] = ()
    """The share of games that take 1, 2, 3 ... guesses."""
    lost: int | None = None


class Headings(NamedTuple):
    value: str
    decimals: int = 3
    shares: str = ""
    lost: str = ""


def draw_rows(figure: Figure, lines: Sequence[Line], headings: Headings, limit: int) -> None:
    """A dot for each row's value and, where its games are known, a bar of their lengths."""
    figure.set_size_inches(WIDTH, max(ROW_HEIGHT * len(lines), 0.32 * min(len(lines), 8)))
    has_games = any(line.shares for line in lines)
    dots = figure.add_axes((0, 0, 0.3 if has_games else 0.8, 1))
    _draw_dots(dots, lines, headings)
    if has_games:
        bars = figure.add_axes((0.33, 0, 0.5, 1), ylim=dots.get_ylim())
        _draw_bars(bars, lines, headings.shares, limit)
        if any(line.lost for line in lines):
            _draw_losses(bars, lines, headings.lost)


def _draw_dots(axes: Axes, lines: Sequence[Line], headings: Headings) -> None:
    values = [line.value for line in lines if line.value is not None]
    low, high = min(values, default=0), max(values, default=0)
    span = max(high - low, LEAST_SPAN)
    start = (low + high) / 2 - 0.58 * span
    axes.set(xlim=(start, start + 1.42 * span), ylim=(len(lines) - 0.5, -0.5))
    for place, line in enumerate(lines):
        text = "no tree" if line.value is None else f"{line.value:.{headings.decimals}f}"
        point = start + 1.08 * span if line.value is None else line.value, place
        box = {"color": "white", "pad": 0.6}
        axes.annotate(
            text, point, (6, 0), textcoords="offset points", va="center", size=8, bbox=box
        )
    axes.plot(np.array([line.value for line in lines], float), range(len(lines)), "o", ms=5, c=BLUE)
    axes.set_yticks(range(len(lines)), [line.name for line in lines], size=9)
    axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
    axes.grid()
    _frame(axes, headings.value)
    if not values:
        axes.set_xticks([])


def _draw_bars(axes: Axes, lines: Sequence[Line], heading: str, limit: int) -> None:
    longest = max(len(line.shares) for line in lines)
    shares = np.array([np.pad(line.shares, (0, longest - len(line.shares))) for line in lines])
    left, last = np.zeros(len(lines)), min(limit, longest)
    for length in range(1, min(limit + 1, longest) + 1):
        is_lost, shade = length > limit, (length - 0.5) / last
        widths = shares[:, limit:].sum(axis=1) if is_lost else shares[:, length - 1]
        if not widths.any():
            continue
        colour = RED if is_lost else colormaps["YlGnBu"](shade)
        label = f"{length} or more: lost" if is_lost else str(length)
        bars = axes.barh(range(len(lines)), widths, 0.8, left=left, color=colour, label=label)
        texts = [f"{width:.0%}" if width >= LEAST_LABELLED else "" for width in widths]
        ink = "white" if shade > 0.55 else "black"
        axes.bar_label(bars, texts, label_type="center", size=7, color=ink)
        left += widths
    axes.set(xlim=(0, 1), yticks=[])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    _frame(axes, heading)
    axes.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        borderaxespad=0,
        ncols=21,
        fontsize=8,
        handlelength=1,
        handletextpad=0.3,
        columnspacing=1 if last < 10 else 0.3,
    )


def _draw_losses(axes: Axes, lines: Sequence[Line], heading: str) -> None:
    """As numbers, since a few lost games are too thin to see in a bar."""
    for place, line in enumerate(lines):
        text = "" if line.lost is None else f"{line.lost:,}"
        axes.text(1.13, place, text, ha="right", va="center", size=8, c=RED if line.lost else "0.4")
    axes.annotate(
        heading,
        (1.13, 1),
        (0, 5),
        xycoords="axes fraction",
        textcoords="offset points",
        ha="right",
        va="bottom",
        size=9,
    )


def _frame(axes: Axes, heading: str) -> None:
    axes.set_title(heading, size=9, pad=19)
    axes.tick_params(axis="y", length=0)
    axes.tick_params(axis="x", labelsize=8)
    axes.spines["left"].set_visible(False)
