"""The best and review commands."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument, Option

from guesstree.cli import options
from guesstree.cli.console import note, show, show_json
from guesstree.cli.lookup import TakesCodes, typed_rows
from guesstree.model.errors import GuesstreeError

commands = typer.Typer()

Pool = Annotated[
    str | None,
    Option(
        metavar="LIST",
        help="What may be guessed: all, answers, candidates, familiar, or a file. "
        "[default: familiar; all if the game has its own guesses]",
    ),
]
Daily = Annotated[bool, Option("--daily", help="Changes nothing: the daily game is the default.")]


@commands.command(cls=TakesCodes)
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
    answers: options.Answers = "daily",
    guesses: options.Guesses = None,
    pool: Pool = None,
    avoid: options.Avoid = "offensive",
    hard: options.Hard = False,
    max_guesses: options.MaxGuesses = 6,
    weights: options.Weights = None,
    past: options.Past = None,
    on: options.On = None,
    jobs: options.Jobs = None,
    memory: options.Memory = 1000,
    encoding: options.Encoding = None,
    column: options.Column = None,
    length: options.Length = None,
    fold: options.Fold = None,
    _daily: Daily = False,
    as_json: options.Json = False,
) -> None:
    """List the best guesses from any position, with their exact totals and worst cases.

    The figures count from this guess on, with the best play after it.

    Example: guesstree best crane bbgbg --try slate
    """
    from guesstree.cli.progress import progress_bar
    from guesstree.library import analysis
    from guesstree.render.text.analysis import choice_lines

    with progress_bar() as progress:
        choices = analysis.best(
            typed_rows(rows or []),
            top=top,
            tries=tries or (),
            answers=answers,
            guesses=guesses,
            pool=pool,
            avoid=avoid,
            hard=hard,
            max_guesses=max_guesses,
            weights=weights,
            past=past,
            on=on,
            jobs=jobs,
            memory=memory,
            encoding=encoding,
            column=column,
            length=length,
            fold=fold,
            progress=progress,
            note=note,
        )
    if as_json:
        show_json([asdict(choice) for choice in choices])
    else:
        show(*choice_lines(choices))
    if not choices[0].always_wins:
        raise GuesstreeError(
            f"No guess is certain to win within {max_guesses}, so these figures ignore the limit."
        )


@commands.command()
def review(
    words: Annotated[
        list[str], Argument(metavar="WORD...", help="The words played. The last is the answer.")
    ],
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer, if the game was lost.")
    ] = None,
    answers: options.Answers = "daily",
    guesses: options.Guesses = None,
    pool: Pool = None,
    avoid: options.Avoid = "offensive",
    hard: options.Hard = False,
    max_guesses: options.MaxGuesses = 6,
    weights: options.Weights = None,
    past: options.Past = None,
    on: options.On = None,
    memory: options.Memory = 1000,
    encoding: options.Encoding = None,
    column: options.Column = None,
    length: options.Length = None,
    fold: options.Fold = None,
    _daily: Daily = False,
    as_json: options.Json = False,
) -> None:
    """Review a finished game: the best word for each row, the guesses given away, and the luck.

    Example: guesstree review raise stake shake
    """
    from guesstree.cli.progress import progress_bar
    from guesstree.library import analysis
    from guesstree.render.text.analysis import review_lines

    with progress_bar() as progress:
        result = analysis.review(
            words,
            answer=answer,
            answers=answers,
            guesses=guesses,
            pool=pool,
            avoid=avoid,
            hard=hard,
            max_guesses=max_guesses,
            weights=weights,
            past=past,
            on=on,
            memory=memory,
            encoding=encoding,
            column=column,
            length=length,
            fold=fold,
            progress=progress,
            note=note,
        )
    if as_json:
        show_json(asdict(result))
    else:
        show(*review_lines(result))
