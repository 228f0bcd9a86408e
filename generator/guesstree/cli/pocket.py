"""The pocket command."""

import re
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from guesstree.cli import options
from guesstree.cli.build import OUTPUT, Force
from guesstree.cli.console import note, show, show_json
from guesstree.cli.sheet import Paper
from guesstree.model.errors import NoTreeError

commands = typer.Typer()


@commands.command()
def pocket(
    opening: Annotated[
        list[str] | None,
        Argument(metavar="[WORD]...", help="Words that the opening must start with, in order."),
    ] = None,
    words: Annotated[
        int | None,
        Option(
            metavar="N",
            help="The number of opening words, from 2 to 4. [default: 3, or 4 if four are given]",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            "-o",
            metavar="DIR",
            help="The folder for pocket.json and pocket.pdf. [default: output/pocket-OPENING]",
        ),
    ] = None,
    answers: options.Answers = "daily",
    guesses: options.Guesses = None,
    pool: Annotated[
        str | None,
        Option(
            metavar="LIST",
            help="The words to choose from: all, answers, familiar, or a file. "
            "[default: familiar, or in another language the answers]",
        ),
    ] = None,
    avoid: Annotated[
        str, Option(metavar="LIST", help="Words never to choose: offensive, none, or a file.")
    ] = "offensive",
    max_guesses: options.MaxGuesses = 6,
    effort: Annotated[int, Option(metavar="N", help="Search N times as long.")] = 1,
    seed: Annotated[int, Option(metavar="N", help="The seed for the search's random starts.")] = 0,
    paper: Annotated[Paper, Option(case_sensitive=False, help="The size of the page.")] = Paper.a4,
    encoding: options.Encoding = None,
    column: options.Column = None,
    length: options.Length = None,
    fold: options.Fold = None,
    force: Force = False,
    as_json: options.Json = False,
) -> None:
    """Make a wallet card that always wins: fixed words, then any answer that fits.

    It finds the opening that needs the fewest exceptions, verifies it against every pick, and
    writes it as JSON and as a PDF.

    Example: guesstree pocket crane --words 4 --out crane-card
    """
    from guesstree.cli.progress import progress_bar
    from guesstree.files.writing import check_writable, reserve
    from guesstree.library import pockets
    from guesstree.render.text.pocket import summary_json, summary_lines

    if out:
        reserve(*pockets.saved_paths(out), force=force)
    else:
        check_writable(OUTPUT)
    try:
        with progress_bar() as progress:
            card = pockets.pocket(
                opening,
                words=words,
                answers=answers,
                guesses=guesses,
                pool=pool,
                avoid=avoid,
                max_guesses=max_guesses,
                effort=effort,
                seed=seed,
                encoding=encoding,
                column=column,
                length=length,
                fold=fold,
                progress=progress,
                note=note,
            )
    except NoTreeError as error:
        if as_json:
            show_json({"error": str(error), "proved": error.proved, "family": error.family})
        raise
    parts = ["pocket", "_".join(card.opening)]
    parts += [Path(answers).stem[:40]] * (answers != "daily")
    parts += [f"max{max_guesses}"] * (max_guesses != 6)
    folder = out or OUTPUT / re.sub(r"[^\w-]", "_", "-".join(parts))
    report, files, is_card = pockets.write(card, folder, paper.value, force)
    if as_json:
        show_json(summary_json(report, files, is_card=is_card))
    else:
        show(*summary_lines(report, files, is_card=is_card))
