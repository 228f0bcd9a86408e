"""The pocket command."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Option

from guesstree.cli.build import OUTPUT
from guesstree.cli.console import show, show_json
from guesstree.cli.options import Colour, Force, Json, Large, Paper, output, shared, word_list
from guesstree.cli.progress import reporting
from guesstree.files.writing import check_writable, reserve
from guesstree.library import pockets
from guesstree.library.keywords import ListOptions
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import NoTreeError
from guesstree.render.text.pocket import summary_json, summary_lines

commands = typer.Typer()


@commands.command()
@shared(answers="daily", pool="plain, or in another language the answers")
def pocket(
    opening: Annotated[
        list[str] | None, word_list("Words that the opening must start with, in order.")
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
        output(
            "DIR", "The folder for pocket.json and pocket.pdf. [default: output/pocket-OPENING]"
        ),
    ] = None,
    effort: Annotated[int, Option(metavar="N", help="Search N times as long.")] = 1,
    seed: Annotated[int, Option(metavar="N", help="The seed for the search's random starts.")] = 0,
    paper: Paper = "a4",
    large: Large = False,
    colour: Colour = False,
    force: Force = False,
    as_json: Json = False,
    **options: Unpack[ListOptions],
) -> None:
    """Make a wallet card that always wins: fixed words, then any answer that fits.

    It finds the opening that needs the fewest exceptions, verifies it against every pick, and
    writes it as JSON and as a PDF.

    Example: guesstree pocket crane --words 4 --out crane-card
    """
    if not out and opening and len(opening) == (words or max(pockets.USUAL_WORDS, len(opening))):
        out = _usual_folder(map(Alphabet(options["fold"] or "").word, opening), options)
    if out:
        reserve(*pockets.saved_paths(out), force=force)
    else:
        check_writable(OUTPUT)
    try:
        with reporting(options):
            card = pockets.pocket(opening, words=words, effort=effort, seed=seed, **options)
    except NoTreeError as error:
        if as_json:
            show_json({"error": str(error), "proved": error.proved, "family": error.family})
        raise
    folder = out or _usual_folder(card.opening, options)
    report, files, is_card = pockets.write(
        card, folder, paper, large=large, colour=colour, force=force
    )
    if as_json:
        show_json(summary_json(report, files, is_card=is_card))
    else:
        show(*summary_lines(report, files, is_outgrown=not (is_card or large)))


def _usual_folder(opening: Iterable[str], options: ListOptions) -> Path:
    answers, max_guesses = str(options["answers"] or "daily"), options["max_guesses"]
    parts = ["pocket", "_".join(opening)]
    parts += [Path(answers).stem[:40]] * (answers != "daily")
    parts += [f"max{max_guesses}"] * (max_guesses != 6)
    return OUTPUT / re.sub(r"[^\w-]", "_", "-".join(parts))
