"""The check command."""

from pathlib import Path
from typing import Annotated

import typer

from guesstree.cli.console import show, show_json
from guesstree.cli.options import Json
from guesstree.cli.progress import progress_bar
from guesstree.library.publishing import with_certificate
from guesstree.model.tree import Tree
from guesstree.render.text.certificate import certificate_json, certificate_lines

commands = typer.Typer()


@commands.command(epilog="Example: guesstree check salet.json.gz")
def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A certificate from build --certificate.")
    ],
    as_json: Json = False,
) -> None:
    """Check a certificate that no tree is better, or that none exists, without the solver.

    Exit 0: valid. Exit 1: rejected. Exit 2: unreadable.
    """
    from guesstree.verifier import certificate

    with progress_bar() as progress:
        report = certificate.check(file, progress=progress)
    if as_json:
        show_json(certificate_json(report))
    else:
        show(*certificate_lines(report))
    if not report.valid:
        raise typer.Exit(1)


def checked_with(tree: Tree, certificate: Path) -> Tree:
    """For the commands that write a page or a sheet."""
    with progress_bar() as progress:
        return with_certificate(tree, certificate, progress=progress)
