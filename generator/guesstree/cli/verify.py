"""The verify command."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Unpack

import typer

from guesstree.cli.console import note, show, show_json
from guesstree.cli.options import Certificate, Json, shared
from guesstree.cli.progress import progress_bar
from guesstree.formats import stored_opener
from guesstree.formats.loading import read_any
from guesstree.formats.reading import Reading
from guesstree.library.keywords import CheckOptions
from guesstree.model.errors import InputError
from guesstree.model.results.pocket import Pocket
from guesstree.model.tree import Tree
from guesstree.render.text.certificate import certificate_json, joint_lines
from guesstree.render.text.report import report_json, report_lines
from guesstree.verifier.checks import Given, check_tree

commands = typer.Typer()

FILE = "A tree in any format, an opener with a stored tree, or a pocket.json. [default: saint]"


@commands.command(epilog="Example: guesstree verify salet.tree --answers classic --hard")
@shared()
def verify(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help=FILE)] = None,
    certificate: Certificate = None,
    json: Json = False,
    **options: Unpack[CheckOptions],
) -> None:
    """Check anyone's tree by replaying every word, or a pocket card by trying every pick.

    Exit 0: valid. Exit 1: invalid. Exit 2: unreadable.
    """
    given, own = Given(**options)._replace(note=note), options["answers"] is None
    if file is None or stored_opener(file, bool(given.mode and given.mode.has_hints)):
        found: Reading | Pocket = given.read(file)
    else:
        found = read_any(file, given.encoding, given.fold, note)
    if isinstance(found, Pocket):
        from guesstree.render.text import pocket as pocket_text
        from guesstree.verifier.pocket import check_card

        if (mode := given.mode) and mode.has_hints:
            raise InputError(f"A pocket card is for normal mode; leave out --{mode.name}.")
        if certificate:
            raise InputError("A certificate is for a tree, not for a pocket card.")
        verdict = check_card(found, given)
        is_valid = verdict.valid
        if json:
            show_json(pocket_text.report_json(verdict, own_answers=own))
        else:
            show(*pocket_text.report_lines(verdict, own_answers=own))
    else:
        report = check_tree(found, given)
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
    from guesstree.verifier.certificate import judged, read

    file = read(path)
    if not is_valid:
        return False, None, ["The certificate was not checked, since the tree is invalid."]
    with progress_bar() as progress:
        report = judged(file, tree, progress)
    is_optimal = report.valid and not report.mismatch
    document = certificate_json(report) | {"optimal": is_optimal, "mismatch": report.mismatch}
    return is_optimal, document, joint_lines(report)
