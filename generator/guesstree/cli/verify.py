"""The verify command, and the options with which it and export overrule a file."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from guesstree.cli.console import note, show, show_json
from guesstree.cli.options import Certificate, Column, Encoding, Fold, Json, Length
from guesstree.model.errors import InputError
from guesstree.model.tree import Tree
from guesstree.model.words import BUNDLED

commands = typer.Typer()

TreeOrCard = Annotated[
    Path | None,
    typer.Argument(
        metavar="FILE",
        help="A tree in any format, or a pocket.json. [default: the shipped tree]",
    ),
]
File = Annotated[
    Path | None,
    typer.Argument(
        metavar="FILE",
        help="A tree as JSON, or with a line for each game. [default: the shipped tree]",
    ),
]
OtherAnswers = Annotated[
    str | None,
    typer.Option(
        metavar="LIST",
        help=f"The answers to solve: {', '.join(BUNDLED)}, or a file. [default: the file's own]",
    ),
]
OtherGuesses = Annotated[
    str | None,
    typer.Option(
        metavar="LIST",
        help="The words that the game accepts: accepted, or a file. [default: the file's own, "
        "else accepted if it holds every answer, else the answers]",
    ),
]
OtherMode = Annotated[
    bool | None,
    typer.Option("--hard/--no-hard", help="Require hard mode. [default: as the file says]"),
]
OtherLimit = Annotated[
    int | None,
    typer.Option(metavar="N", help="The game's guess limit. [default: the file's own, else 6]"),
]


@commands.command(epilog="Example: guesstree verify salet.tree --answers classic --hard")
def verify(
    file: TreeOrCard = None,
    answers: OtherAnswers = None,
    guesses: OtherGuesses = None,
    hard: OtherMode = None,
    max_guesses: OtherLimit = None,
    certificate: Certificate = None,
    encoding: Encoding = None,
    column: Column = None,
    length: Length = None,
    fold: Fold = None,
    json: Json = False,
) -> None:
    """Check anyone's tree by replaying every word, or a pocket card by trying every pick.

    Exit 0: valid. Exit 1: invalid. Exit 2: unreadable.
    """
    from guesstree.formats import SHIPPED_TREE
    from guesstree.formats.loading import read_any
    from guesstree.model.results.pocket import Pocket
    from guesstree.verifier.checks import Lists, verify_reading

    found = read_any(file or SHIPPED_TREE, encoding, fold, note)
    lists, own = Lists(answers, guesses, encoding, column, length), answers is None
    if isinstance(found, Pocket):
        from guesstree.render.text import pocket as pocket_text
        from guesstree.verifier.pocket import verify_pocket

        if hard:
            raise InputError("A pocket card is for normal mode; leave out --hard.")
        if certificate:
            raise InputError("A certificate is for a tree, not for a pocket card.")
        verdict = verify_pocket(found, **lists._asdict(), max_guesses=max_guesses, note=note)
        is_valid = verdict.valid
        if json:
            show_json(pocket_text.report_json(verdict, own_answers=own))
        else:
            show(*pocket_text.report_lines(verdict, own_answers=own))
    else:
        from guesstree.render.text.report import report_json, report_lines

        report = verify_reading(found, lists, hard, max_guesses, note)
        is_valid = report.valid
        document, lines = report_json(report, own_answers=own), list[str]()
        if certificate:
            tree = Tree(found.root, report.answers, report.guesses, report.rules, found.settings)
            tree = replace(tree, weights=report.weights)
            is_valid, document["certificate"], lines = _joined(tree, is_valid, certificate)
            document["valid"] = is_valid
        if json:
            show_json(document)
        else:
            show(*report_lines(report, own_answers=own, checked=lines))
    if not is_valid:
        raise typer.Exit(1)


def _joined(tree: Tree, is_valid: bool, path: Path) -> tuple[bool, object, list[str]]:
    """Whether the certificate proves the tree optimal, with that as JSON and as lines."""
    from guesstree.cli.progress import progress_bar
    from guesstree.render.text.certificate import certificate_json, joint_lines
    from guesstree.verifier.certificate import judged, read

    file = read(path)
    if not is_valid:
        return False, None, ["The certificate was not checked, since the tree is invalid."]
    with progress_bar() as progress:
        report = judged(file, tree, progress)
    is_optimal = report.valid and not report.mismatch
    document = certificate_json(report) | {"optimal": is_optimal, "mismatch": report.mismatch}
    return is_optimal, document, joint_lines(report)
