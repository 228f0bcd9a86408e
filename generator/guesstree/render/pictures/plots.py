"""Pictures of a comparison and of a two-step ranking."""

import io
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from guesstree.files.writing import reserve, write_files
from guesstree.model.errors import InputError
from guesstree.model.progress import Note
from guesstree.model.results.ranking import Comparison, RankedOpener
from guesstree.model.words import display
from guesstree.render.text.promise import count
from guesstree.render.text.tables import strategy_label

UNDATED: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
"""The formats, each with what it takes to give the same bytes on every run."""

STYLE = {
    "text.parse_math": False,
    "svg.hashsalt": "guesstree",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "grid.color": "0.9",
    "legend.frameon": False,
}
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555555")
"""Okabe and Ito's, which colour-blind readers can tell apart."""
HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\")
LEGEND_ROWS = 20
LABELS = 20


def check_plot(path: Path) -> None:
    """Fail now, not after long work, if the picture could not be saved."""
    if _format(path) not in UNDATED:
        raise InputError(f"--plot needs a name that ends in .png, .svg or .pdf, not {path}.")
    reserve(path, force=True)


def save_plot(path: Path, draw: Callable[[Axes], None], note: Note) -> None:
    """Draw a picture, whatever the user's own matplotlib settings are, and write it."""
    content, kind = io.BytesIO(), _format(path)
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings(record=True) as seen:
        figure = Figure((8, 4.8))
        draw(figure.subplots())
        figure.savefig(content, format=kind, dpi=130, bbox_inches="tight", metadata=UNDATED[kind])
    if any("missing from font" in str(warning.message) for warning in seen):
        note("The plot's font lacks some of these letters, which are drawn as boxes.")
    write_files({path: content.getvalue()}, force=True)


def draw_distributions(rows: Sequence[Comparison], limit: int, axes: Axes) -> None:
    """For each length of game, a bar for each row."""
    longest = max(1, *(len(row.histogram) for row in rows))
    width = 0.84 / len(rows)
    for number, row in enumerate(rows):
        games = np.pad(row.histogram, (0, longest - len(row.histogram)))
        outcome = "no tree" if row.average is None else f"{row.average:.3f}"
        bars = axes.bar(
            np.arange(1, longest + 1) + (number - (len(rows) - 1) / 2) * width,
            games,
            width,
            color=COLOURS[number % len(COLOURS)],
            hatch=HATCHES[number // len(COLOURS) % len(HATCHES)],
            label=f"{display(row.opener)}, {strategy_label(row)}: {outcome}",
        )
        if len(rows) * longest <= 72:  # the rare long games are too few to see as bars
            labels = [f"{height:,.0f}" if height else "" for height in games]
            axes.bar_label(bars, labels, rotation=90, padding=2, fontsize=6.5)
    if longest > limit:
        axes.axvspan(limit + 0.5, longest + 0.5, color="0.94", zorder=0, label="over the limit")
    axes.set(title="How long the games take", xlabel="guesses", ylabel="answers")
    axes.set(xticks=range(1, longest + 1), xlim=(0.5, longest + 0.5))
    axes.margins(y=0.1)
    axes.locator_params(axis="y", integer=True)
    axes.grid(axis="y")
    handles, names = axes.get_legend_handles_labels()
    order = sorted(range(len(names)), key=lambda number: names[number] == "over the limit")
    axes.legend(
        [handles[number] for number in order],
        [names[number] for number in order],
        title="opener, strategy: average",
        alignment="left",
        loc="upper left",
        bbox_to_anchor=(1, 1),
        ncols=1 + len(rows) // LEGEND_ROWS,
    )


def draw_two_steps(rows: Sequence[RankedOpener], axes: Axes) -> None:
    """Each opener's bits against those of the second guess. The rows come best first."""
    points = np.array([(row.first_bits, row.second_bits) for row in rows], float)
    xs, ys = points.T
    is_crowded = len(rows) > 300
    axes.scatter(xs[1:], ys[1:], s=4 if is_crowded else 22, color=COLOURS[0], lw=0, alpha=0.6)
    best = f"{display(rows[0].word)}, the best: {rows[0].bits:.4f} bits together"
    axes.scatter(xs[0], ys[0], s=36, color=COLOURS[5], zorder=3, label=best)
    axes.margins(0.12)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    line = "as many bits together"
    axes.axline(points[0], slope=-1, color=COLOURS[5], lw=0.8, ls="--", label=line)
    axes.set(
        title=f"Two guesses' information, for {count(len(rows), 'opener')}",
        xlabel="bits from the opener",
        ylabel="bits from the best second guess",
    )
    axes.grid()
    axes.legend(loc="upper left", bbox_to_anchor=(0, -0.12), ncols=2)
    extremes = [0, *points.argmax(axis=0), *points.argmin(axis=0), len(rows) - 1]
    named = extremes if is_crowded else [*extremes, *range(len(rows))]
    _name_points(axes, {display(rows[number].word): points[number] for number in named})


def _name_points(axes: Axes, points: dict[str, Sequence[float]]) -> None:
    """Write each name at the first corner of its point that no earlier name covers."""
    taken: list[Bbox] = []
    for name, (x, y) in points.items():
        for right, up in ((1, 1), (1, -1), (-1, -1), (-1, 1)):
            text = axes.annotate(
                name,
                (x, y),
                (3 * right, 3 * up),
                textcoords="offset points",
                ha="left" if right > 0 else "right",
                va="bottom" if up > 0 else "top",
                fontsize=8,
            )
            box = text.get_window_extent()
            if not box.count_overlaps(taken):
                taken.append(box)
                break
            text.remove()
        if len(taken) == LABELS:
            return


def _format(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
