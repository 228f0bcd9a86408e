"""The sheet command."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from guesstree.cli.check import checked_with
from guesstree.cli.console import note, show
from guesstree.cli.options import (
    Certificate,
    Colour,
    Encoding,
    Force,
    Hard,
    Large,
    Paper,
    TreeArgument,
    output,
)
from guesstree.files.writing import reserve, write_files
from guesstree.library.publishing import load_verified

commands = typer.Typer()


@commands.command()
def sheet(
    file: TreeArgument = None,
    out: Annotated[
        Path | None,
        output("OUT.pdf", "The file to write. [default: sheet.pdf, or named for its options]"),
    ] = None,
    card: Annotated[
        bool, Option("--card", help="Only the second guess, for every code, on one page.")
    ] = False,
    everything: Annotated[
        bool, Option("--all", help="Add the branches for words that are not answers.")
    ] = False,
    depth: Annotated[
        int | None,
        Option(metavar="N", help="Only the first N guesses. 3 fits one leaf, front and back."),
    ] = None,
    large: Large = False,
    colour: Colour = False,
    hard: Hard = False,
    paper: Paper = "a4",
    certificate: Certificate = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Verify a tree and write it as a PDF.

    Example: guesstree sheet crane --depth 3 --colour --paper letter -o crane.pdf
    """
    from guesstree.render.paper.sheet import render_sheet

    force = force or out is not None
    name = f"sheet{'-all' * everything}{f'-depth-{depth}' if depth else ''}"
    out = out or Path("card.pdf" if card else f"{name}.pdf")
    reserve(out, force=force)
    tree = load_verified(file, encoding, note, hard)
    if certificate:
        tree = checked_with(tree, certificate)
    pdf = render_sheet(
        tree, card=card, everything=everything, depth=depth, paper=paper, large=large, colour=colour
    )
    write_files({out: pdf}, force=force)
    show(f"Wrote {out}")
