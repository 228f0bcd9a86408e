"""The sheet command."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from guesstree.cli.check import checked_with
from guesstree.cli.console import note, show
from guesstree.cli.options import Certificate, Encoding, Force, Hard, Paper, TreeArgument, output

commands = typer.Typer()


@commands.command()
def sheet(
    file: TreeArgument = None,
    out: Annotated[
        Path | None,
        output("OUT.pdf", "The file to write. [default: sheet.pdf, sheet-all.pdf or card.pdf]"),
    ] = None,
    card: Annotated[
        bool, Option("--card", help="Only the second guess, for every code, on one page.")
    ] = False,
    everything: Annotated[
        bool, Option("--all", help="Add the branches for words that are not answers.")
    ] = False,
    large: Annotated[
        bool, Option("--large", help="Large print, with no type under 12 points.")
    ] = False,
    hard: Hard = False,
    paper: Paper = "a4",
    certificate: Certificate = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Verify a tree and write it as a PDF for a black-and-white printer.

    Example: guesstree sheet --card --paper letter -o card.pdf
    """
    from guesstree.files.writing import reserve, write_files
    from guesstree.library.publishing import load_verified
    from guesstree.render.paper.sheet import render_sheet

    force = force or out is not None
    out = out or Path("card.pdf" if card else "sheet-all.pdf" if everything else "sheet.pdf")
    reserve(out, force=force)
    tree = load_verified(file, encoding, note, hard)
    if certificate:
        tree = checked_with(tree, certificate)
    pdf = render_sheet(tree, card=card, everything=everything, paper=paper, large=large)
    write_files({out: pdf}, force=force)
    show(f"Wrote {out}")
