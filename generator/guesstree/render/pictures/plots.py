"""Charts of a comparison, a ranking and the hardest answers, each with its title and caption."""

import io
import math
import textwrap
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
from guesstree.model.results.difficulty import Difficulty
from guesstree.model.results.ranking import Basis, Comparison, Measure, RankedOpener
from guesstree.render.pictures.rows import BLUE, RED, Headings, Line, draw_rows
from guesstree.render.text.tables import answer_name, compared_name, ranked_name, strategy_label

UNDATED: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
"""The formats, each with what it takes to give the same bytes on every run."""

STYLE = {
    "text.parse_math": False,
    "axes.formatter.useoffset": False,
    "svg.hashsalt": "guesstree",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "grid.color": "0.9",
    "legend.frameon": False,
}
MOST_ROWS = 80
"""A longer chart would not fit a page."""
CAPTION_LETTERS = 16
"""To an inch."""


def check_plot(path: Path) -> None:
    """Fail now, not after long work, if the picture could not be saved."""
    if _format(path) not in UNDATED:
        raise InputError(f"--plot needs a name that ends in .png, .svg or .pdf, not {path}.")
    reserve(path, force=True)


def save_plot(
    path: Path, draw: Callable[[Figure], str], caption: Sequence[Sequence[str]], note: Note
) -> None:
    """Draw a chart, whatever the user's own matplotlib settings are, and write it.

    `draw` gives the title.
    """
    content, kind = io.BytesIO(), _format(path)
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings(record=True) as seen:
        figure = Figure((8, 4.8))
        _add_words(figure, draw(figure), caption)
        figure.savefig(
            content,
            format=kind,
            dpi=200,
            bbox_inches="tight",
            pad_inches=0.2,
            metadata=UNDATED[kind],
        )
    if any("missing from font" in str(warning.message) for warning in seen):
        note("The plot's font lacks some of these letters, which are drawn as boxes.")
    write_files({path: content.getvalue()}, force=True)


def _add_words(figure: Figure, title: str, caption: Sequence[Sequence[str]]) -> None:
    """Above and below all that is drawn."""
    box, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    wrapper = textwrap.TextWrapper(int(box.width * CAPTION_LETTERS), break_on_hyphens=False)
    text = "\n".join(wrapper.fill(" ".join(sentences)) for sentences in caption if sentences)
    x, top, bottom = box.x0 / width, (box.y1 + 0.15) / height, (box.y0 - 0.15) / height
    figure.text(x, top, title, va="bottom", size=13, weight="bold")
    figure.text(x, bottom, text, va="top", size=8, color="0.3", linespacing=1.4)


def draw_comparison(rows: Sequence[Comparison], figure: Figure) -> str:
    strategies = set(map(strategy_label, rows))
    lines = [
        Line(
            compared_name(row) + f", {strategy_label(row)}" * (len(strategies) > 1),
            row.weighted_average or row.average,
            row.shares,
            row.over_limit,
        )
        for row in rows
    ]
    lines.sort(key=lambda line: line.value or math.inf)
    title = "How many guesses each opener takes"
    if len(strategies) == 1 and not rows[0].protect:
        title += f", by the {strategies.pop()} strategy"
    return _draw(figure, title, lines, _game_headings(rows[0].basis), rows[0].basis)


def draw_ranking(rows: Sequence[RankedOpener], by: Measure, masks: bool, figure: Figure) -> str:
    basis, names = rows[0].basis, [ranked_name(row, masks) for row in rows]
    title, headings = "How many guesses each opener takes", _game_headings(basis)
    if rows[0].protect:
        values = [row.weighted_average for row in rows]
    elif by == "optimal":
        values, headings = [row.average for row in rows], headings._replace(decimals=4)
        title += ", with the best play after it"
    elif by == "two-step" and len(rows) > MOST_ROWS:
        _draw_two_steps(rows, names, figure.subplots())
        return f"How much two guesses tell, for {len(rows):,} openers"
    else:
        values = [row.bits for row in rows]
        headings = Headings("Bits of information (more is better)", 4)
        title = "How much each opener tells" + ", with the best second guess" * (by == "two-step")
    lines = [
        Line(name, value, row.shares, row.over_limit)
        for name, value, row in zip(names, values, rows, strict=True)
    ]
    return _draw(figure, title, lines, headings, basis)


def draw_difficulty(rows: Sequence[Difficulty], figure: Figure) -> str:
    lines = [
        Line(
            answer_name(row) + f" ({row.group})" * bool(row.group),
            row.average,
            [trees / row.trees for trees in row.histogram],
            row.lost_by,
        )
        for row in rows
    ]
    headings = Headings(
        "Average guesses", 2, "Share of trees, by guesses taken", "Trees\nthat lose"
    )
    title = "The hardest answers" + ", for trees that favour unused ones" * bool(rows[0].group)
    return _draw(figure, title, lines, headings, rows[0].basis)


def _game_headings(basis: Basis) -> Headings:
    average = "Average" if basis.weights == "equal" else "Expected"
    shares = "Share of games, by guesses taken"
    return Headings(f"{average} guesses (fewer is better)", 3, shares, "Answers\nlost")


def _draw(figure: Figure, title: str, lines: list[Line], headings: Headings, basis: Basis) -> str:
    """The title, which says so if some rows are left out."""
    draw_rows(figure, lines[:MOST_ROWS], headings, basis.max_guesses)
    return title + f": the first {MOST_ROWS} of {len(lines):,}" * (len(lines) > MOST_ROWS)


def _draw_two_steps(rows: Sequence[RankedOpener], names: list[str], axes: Axes) -> None:
    """Each opener's bits against those of the second guess. The rows come best first."""
    points = np.array([(row.first_bits, row.second_bits) for row in rows], float)
    xs, ys = points.T
    axes.scatter(xs[1:], ys[1:], s=4 if len(rows) > 300 else 14, color=BLUE, lw=0, alpha=0.6)
    best = f"{names[0]}, the best: {rows[0].bits:.4f} bits together"
    axes.scatter(xs[0], ys[0], s=36, color=RED, zorder=3, label=best)
    axes.margins(0.12)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    line = "as many bits together"
    axes.axline(points[0], slope=-1, color=RED, lw=0.8, ls="--", label=line)
    axes.set(xlabel="bits from the opener", ylabel="bits from the best second guess")
    axes.grid()
    axes.legend(loc="upper left", bbox_to_anchor=(0, -0.12), ncols=2)
    extremes = [0, *points.argmax(axis=0), *points.argmin(axis=0), len(rows) - 1]
    _name_points(axes, {names[number]: points[number] for number in extremes})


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


def _format(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
