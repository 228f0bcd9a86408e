"""The openers and compare commands."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Unpack, cast, get_args

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from guesstree.cli.console import note, show, show_json
from guesstree.cli.options import Json, shared, word_list
from guesstree.cli.progress import reporting
from guesstree.library.keywords import SampleOptions, WeightOptions
from guesstree.model.errors import InputError
from guesstree.model.results.ranking import QUICK_STRATEGIES, ComparedStrategy, Measure

commands = typer.Typer()

STRATEGIES = get_args(ComparedStrategy)

Csv = Annotated[bool, Option("--csv", help="Print the result as CSV.")]


class _ManyValues(TyperCommand):
    """Lets `--after` take several words, and `--strategy` several names.

    Any other word after a strategy is an opener.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled: list[str] = []
        for argument in args:
            before = ["", "", *spelled]
            flag = before[-1].partition("=")[0] if before[-1].startswith("--") else before[-2]
            wants_value = before[-1] == flag
            goes_on = {"--strategy": argument in STRATEGIES, "--after": argument[:1] != "-"}
            if goes_on.get(flag) and not wants_value and "--" not in spelled:
                spelled.append(flag)
            spelled.append(argument)
        return super().parse_args(ctx, spelled)


@commands.command(cls=_ManyValues)
@shared()
def openers(
    words: Annotated[
        list[str] | None, word_list("The openers to rank. [default: the whole pool]")
    ] = None,
    by: Annotated[
        Measure, Option(help="Bits from one guess, bits from two, or the smallest total.")
    ] = "information",
    top: Annotated[
        int | None,
        Option(metavar="N", help="Only the best N, which spares most work on the others."),
    ] = None,
    after: Annotated[
        list[str] | None,
        Option(metavar="WORD...", help="Rank the word to fix next after these opening words."),
    ] = None,
    progress_file: Annotated[
        Path | None,
        Option(
            "--progress",
            metavar="FILE",
            help="Save results here as they come, and resume from them. "
            "[default: for more than 20 openers, a file in output/rankings]",
        ),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Work on the Dask cluster with this scheduler.")
    ] = None,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", help="With two-step, plot the two guesses' bits: PNG, SVG or PDF."),
    ] = None,
    as_json: Json = False,
    as_csv: Csv = False,
    **options: Unpack[WeightOptions],
) -> None:
    """Rank openers by information or by their optimal totals.

    Example: guesstree openers --by optimal --top 10
    """
    from guesstree.library.ranking.openers import rank_openers
    from guesstree.render.text import tables

    if plot and by != "two-step":
        raise InputError("--plot goes only with --by two-step.")
    _check_output(as_json, as_csv, plot)
    if scheduler:
        import logging

        logging.disable()  # Dask logs tracebacks for failures that end in a message of ours
    with reporting(options):
        rows = rank_openers(
            words or None,
            by=by,
            top=top,
            after=after or (),
            progress_file=progress_file or True,
            scheduler=scheduler,
            **options,
        )
    if as_json or as_csv:
        _show_records(tables.ranking_records(rows, by), as_json)
    else:
        show(*tables.ranking_lines(rows, by, masks=not words))
    if plot:
        from guesstree.render.pictures.plots import draw_two_steps

        _save(plot, partial(draw_two_steps, rows))


@commands.command(cls=_ManyValues)
@shared()
def compare(
    words: Annotated[list[str], Argument(metavar="WORD...", help="The openers.")],
    strategy: Annotated[
        list[str] | None,
        Option(
            metavar="NAME...",
            help=f"One or more of {', '.join(STRATEGIES)}. sampled is entropy with "
            "--pool candidates --sample 25. [default: all but optimal]",
        ),
    ] = None,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw the games' lengths as grouped bars: PNG, SVG or PDF."),
    ] = None,
    as_json: Json = False,
    as_csv: Csv = False,
    **options: Unpack[SampleOptions],
) -> None:
    """Play every answer with each opener and strategy, and set the results side by side.

    Example: guesstree compare raise salet --strategy entropy optimal --plot compare.png
    """
    from guesstree.library.ranking import comparison
    from guesstree.render.text import tables

    _check_output(as_json, as_csv, plot)
    with reporting(options):
        strategies = cast(list[ComparedStrategy], strategy) or QUICK_STRATEGIES
        rows = comparison.compare(words, strategies, **options)
    if as_json or as_csv:
        _show_records(tables.comparison_records(rows), as_json)
    else:
        show(*tables.comparison_lines(rows))
    if plot:
        from guesstree.render.pictures.plots import draw_distributions

        _save(plot, partial(draw_distributions, rows, options["max_guesses"]))


def _check_output(as_json: bool, as_csv: bool, plot: Path | None) -> None:
    if as_json and as_csv:
        raise InputError("Give --json or --csv, not both.")
    if plot:
        from guesstree.render.pictures.plots import check_plot

        check_plot(plot)


def _show_records(records: list[dict[str, Any]], as_json: bool) -> None:
    from guesstree.render.text.tables import csv_lines

    if as_json:
        show_json(records)
    else:
        show(*csv_lines(records))


def _save(plot: Path, draw: Callable[[Any], None]) -> None:
    from guesstree.render.pictures.plots import save_plot

    save_plot(plot, draw, note)
    note(f"Wrote {plot}")
