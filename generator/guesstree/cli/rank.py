"""The openers, compare and difficulty commands."""

import shlex
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Unpack, cast, get_args

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from guesstree.cli.console import note
from guesstree.cli.options import Encoding, Json, shared, word_list
from guesstree.cli.progress import reporting
from guesstree.cli.results import Csv, Plot, Results
from guesstree.library.keywords import CompareOptions, RankOptions, WeightOptions, flags
from guesstree.library.ranking import difficulty as api
from guesstree.model.errors import InputError
from guesstree.model.results.difficulty import Group
from guesstree.model.results.ranking import ComparedStrategy, Measure
from guesstree.model.words import spelling
from guesstree.render.text import captions, records, tables
from guesstree.render.text.summary import DAILY

commands = typer.Typer()

STRATEGIES = get_args(ComparedStrategy)

HARDEST = 20
"""The number of answers in a table or a chart, unless --top is given."""

MOST_ADVISED = 10
"""The most openers that a suggested command names."""

with_options = shared(answers="classic; daily with --daily", pool="all; plain with --daily")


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
@with_options
def openers(
    words: Annotated[
        list[str] | None,
        word_list("The openers to rank. [default: the whole pool; with --daily, the stored ones]"),
    ] = None,
    by: Annotated[
        Measure | None,
        Option(
            help="Bits from one guess, bits from two, or the smallest total. [default: information]"
        ),
    ] = None,
    top: Annotated[
        int | None,
        Option(metavar="N", help="Only the best N, which spares most work on the others."),
    ] = None,
    after: Annotated[
        list[str] | None,
        Option(metavar="WORD...", help="Rank the word to fix next after one to three words."),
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
    plot: Plot = None,
    as_json: Json = False,
    as_csv: Csv = False,
    **options: Unpack[RankOptions],
) -> None:
    """Rank openers by information, by their optimal totals, or for the real game.

    Example: guesstree openers --daily --top 10
    """
    from guesstree.library.ranking.openers import rank_openers

    results = Results(as_json, as_csv, plot)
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
    if not rows:
        raise InputError("No word is left to rank after those of --after.")
    by, masks = by or "information", not words
    results.show(
        partial(records.ranking_records, rows, by),
        partial(tables.ranking_lines, rows, by, masks=masks),
        lambda plots, figure: plots.draw_ranking(rows, by, masks, figure),
        captions.opener_caption(rows, are_stored=options["daily"] and not words),
    )
    failed = [row for row in rows if by == "optimal" and row.total is None]
    named = [row.word for row in failed if not (masks and row.is_avoided)]
    results.advise(_advice(named, after or [], options))


@commands.command(cls=_ManyValues)
@with_options
def compare(
    words: Annotated[list[str], Argument(metavar="WORD...", help="The openers.")],
    strategy: Annotated[
        list[str] | None,
        Option(
            metavar="NAME...",
            help=f"One or more of {', '.join(STRATEGIES)}. sampled is entropy with "
            "--pool candidates --sample 25. An opener with one of these names must come before "
            "this option. [default: all but optimal]",
        ),
    ] = None,
    plot: Plot = None,
    as_json: Json = False,
    as_csv: Csv = False,
    **options: Unpack[CompareOptions],
) -> None:
    """Play every answer with each opener and strategy, and set the results side by side.

    Example: guesstree compare crane slate adieu --daily --plot compare.png
    """
    from guesstree.library.ranking import comparison

    results = Results(as_json, as_csv, plot)
    with reporting(options):
        strategies = cast(list[ComparedStrategy], strategy) or None
        rows = comparison.compare(words, strategies, keep_trees=True, **options)
    results.show(
        partial(records.comparison_records, rows),
        partial(tables.comparison_lines, rows),
        lambda plots, figure: plots.draw_comparison(rows, figure),
        captions.opener_caption(rows),
    )
    results.advise(_advice([row.opener for row in rows if row.total is None], [], options))


@commands.command()
def difficulty(
    trees: Annotated[
        list[str] | None,
        word_list(
            "Trees in any format with the same answers, or openers with stored trees. "
            "[default: all the stored openers]",
            "[TREE]...",
        ),
    ] = None,
    top: Annotated[
        int | None,
        Option(metavar="N", help=f"Only the hardest N. [default: {HARDEST}; all in JSON and CSV]"),
    ] = None,
    only: Annotated[
        Group | None,
        Option(help="Only one group. extra has the unused answers beyond the classic list."),
    ] = None,
    hard: Annotated[bool, Option("--hard", help="Take the stored trees for hard mode.")] = False,
    plot: Plot = None,
    as_json: Json = False,
    as_csv: Csv = False,
    encoding: Encoding = None,
) -> None:
    """Rank the answers by their average number of guesses over many trees, hardest first.

    Example: guesstree difficulty --only unused --top 10
    """
    results = Results(as_json, as_csv, plot)
    rows = api.difficulty(trees or (), top=top, only=only, hard=hard, encoding=encoding, note=note)
    shown = rows[: top or HARDEST]
    results.show(
        partial(records.difficulty_records, rows),
        partial(tables.difficulty_lines, shown),
        lambda plots, figure: plots.draw_difficulty(shown, figure),
        captions.difficulty_caption(shown),
    )


def _advice(failed: Sequence[str], after: Sequence[str], options: Mapping[str, Any]) -> list[str]:
    """What to run for the openers that have no tree, and for the real game."""
    lines = [DAILY] if options["answers"] is None and not options["daily"] else []
    if not failed:
        return lines
    words = list(map(spelling, failed[:MOST_ADVISED]))
    command = ["build", *after, words[0]] if after else ["compare", *words]
    given = {**options, "answers": options["answers"] or "classic"}
    for name, (_, flag) in flags(WeightOptions).items():
        if (value := given[name]) != flag.default and (name, value) != ("answers", "daily"):
            command += [f"--{name.replace('_', '-')}", *[str(value)] * (value is not True)]
    return [
        "To lose as few answers as the search can, run:",
        f"  guesstree {shlex.join(command)} --daily",
        *lines,
    ]
