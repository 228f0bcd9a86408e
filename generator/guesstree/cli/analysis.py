"""The best and review commands."""

from dataclasses import asdict
from typing import Annotated, Unpack

import typer
from typer import Argument, Option

from guesstree.cli.console import show, show_json
from guesstree.cli.lookup import TakesCodes, typed_rows
from guesstree.cli.options import Json, TreeFile, shared
from guesstree.cli.progress import reporting
from guesstree.formats import load
from guesstree.library import analysis
from guesstree.library.keywords import WeightOptions
from guesstree.model.errors import GuesstreeError
from guesstree.render.text.analysis import choice_lines, review_lines

commands = typer.Typer()

with_options = shared(answers="daily", pool="familiar; all if the game has its own guesses")
Daily = Annotated[bool, Option("--daily", help="Changes nothing: the daily game is the default.")]


@commands.command(cls=TakesCodes)
@with_options
def best(
    rows: Annotated[
        list[str] | None,
        Argument(metavar="[WORD CODE]...", help="Each word played, then its colours."),
    ] = None,
    top: Annotated[int, Option(metavar="N", help="How many guesses to list.")] = 5,
    tries: Annotated[
        list[str] | None,
        Option("--try", metavar="WORD", help="Value this word too. May be given again."),
    ] = None,
    _daily: Daily = False,
    as_json: Json = False,
    **options: Unpack[WeightOptions],
) -> None:
    """List the best guesses from any position, with their exact totals and worst cases.

    The figures count from this guess on, with the best play after it.

    Example: guesstree best crane bbgbg --try slate
    """
    with reporting(options):
        choices = analysis.best(typed_rows(rows or []), top=top, tries=tries or (), **options)
    if as_json:
        show_json([asdict(choice) for choice in choices])
    else:
        show(*choice_lines(choices))
    if not choices[0].always_wins:
        limit = options["max_guesses"]
        raise GuesstreeError(
            f"No guess is certain to win within {limit}, so these figures ignore the limit."
        )


@commands.command()
@with_options
def review(
    words: Annotated[
        list[str], Argument(metavar="WORD...", help="The words played. The last is the answer.")
    ],
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer, if the game was lost.")
    ] = None,
    tree_file: TreeFile = None,
    _daily: Daily = False,
    as_json: Json = False,
    **options: Unpack[WeightOptions],
) -> None:
    """Review a finished game: the best word for each row, the guesses given away, and the luck.

    A word of the tree that you followed is never charged. With --tree, the game is that tree's.

    Example: guesstree review raise stake shake
    """
    is_hard = options["hard"] or options["ultra_hard"]
    tree = load(tree_file, encoding=options["encoding"], hard=is_hard) if tree_file else None
    with reporting(options):
        result = analysis.review(words, answer=answer, tree=tree, **options)
    if as_json:
        show_json(asdict(result))
    else:
        show(*review_lines(result))
