"""Giving a ranking or a comparison: as a table, JSON or CSV, and as a chart."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from guesstree.cli.console import note, show, show_json
from guesstree.model.errors import InputError
from guesstree.render.text.records import csv_lines

Csv = Annotated[bool, Option("--csv", help="Print the result as CSV.")]
Plot = Annotated[Path | None, Option(metavar="FILE", help="Also draw a chart: PNG, SVG or PDF.")]


class Results:
    """The forms that were asked for. A bad choice is refused here, before any work."""

    def __init__(self, as_json: bool, as_csv: bool, plot: Path | None) -> None:
        self._as_json, self._as_csv, self._plot = as_json, as_csv, plot
        if as_json and as_csv:
            raise InputError("Give --json or --csv, not both.")
        if plot:
            from guesstree.render.pictures.plots import check_plot

            check_plot(plot)

    def show(
        self,
        records: Callable[[], list[dict[str, Any]]],
        table: Callable[[], list[str]],
        draw: Callable[[Any, Any], str],
        caption: Sequence[Sequence[str]],
    ) -> None:
        """`draw` gets the module `plots`, which is slow to import, and the figure to draw on.

        The caption is paragraphs of sentences.
        """
        if self._as_json:
            show_json(records())
        elif self._as_csv:
            show(*csv_lines(records()))
        else:
            show(*table(), "", *chain.from_iterable(map(_wrapped, chain(*caption))))
        if self._plot:
            from guesstree.render.pictures import plots

            plots.save_plot(self._plot, partial(draw, plots), caption, note)
            note(f"Wrote {self._plot}")

    def advise(self, lines: Sequence[str]) -> None:
        """Under a table, or apart from records, which a program reads."""
        for line in lines:
            (note if self._as_json or self._as_csv else show)(line)


def _wrapped(line: str) -> list[str]:
    import textwrap

    return textwrap.wrap(line, 80, break_on_hyphens=False)
