"""The export command."""

import sys
from pathlib import Path
from typing import Annotated, Literal, Unpack

import typer

from guesstree.cli.check import checked_with
from guesstree.cli.console import note, show
from guesstree.cli.options import Certificate, TreeArgument, output, shared
from guesstree.files.writing import reserve, write_files
from guesstree.formats import csv as spreadsheet
from guesstree.formats import native, paths, selby
from guesstree.library.keywords import CheckOptions
from guesstree.library.publishing import check_limit
from guesstree.model.errors import InputError
from guesstree.model.tree import Tree
from guesstree.render.text.promise import count
from guesstree.verifier.checks import Given
from guesstree.verifier.sound import sound_tree

commands = typer.Typer()

Format = Literal["json", "html", "js", "selby", "paths", "csv", "svg", "dot", "graphml"]
BY_GAME = ("selby", "paths", "csv")
POSTER_BYTES = 400_000


@commands.command(epilog="Example: guesstree export --to svg --depth 2 --top 5 -o tree.svg")
@shared()
def export(
    to: Annotated[Format, typer.Option(help="The format to write.")],
    file: TreeArgument = None,
    out: Annotated[Path | None, output("OUT", "The file to write. [default: stdout]")] = None,
    depth: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="For svg, dot and graphml: how many guesses past the opener to go. "
            "[default: all, or for svg as many as fit a page]",
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", help="For svg: draw only the N largest branches of each guess."),
    ] = None,
    no_rescue: Annotated[
        bool, typer.Option("--no-rescue", help="For dot and graphml: only the answers' branches.")
    ] = False,
    certificate: Certificate = None,
    **options: Unpack[CheckOptions],
) -> None:
    """Verify a tree and write it in another format."""
    for option, is_given, formats in (
        ("--depth", depth is not None, ("svg", "dot", "graphml")),
        ("--top", top is not None, ("svg",)),
        ("--certificate", certificate is not None, ("html",)),
        ("--no-rescue", no_rescue, ("dot", "graphml")),
    ):
        if is_given and to not in formats:
            raise InputError(f"{option} goes only with --to {' or '.join(formats)}.")
    if out:
        reserve(out, force=True)
    tree = sound_tree(file, Given(**options)._replace(note=note))
    if to == "html":
        check_limit(tree, file)
    if certificate:
        tree = checked_with(tree, certificate)
    content = _content(tree, to, depth, top, rescue=not no_rescue)
    if out is None:
        sys.stdout.buffer.write(content)
    else:
        write_files({out: content}, force=True)
        show(f"Wrote {out}: {count(len(tree.answers), 'answer')}, total {tree.statistics.total:,}.")
    if to == "svg" and len(content) > POSTER_BYTES:
        note("This picture is the size of a poster. For an article, try --top 5.")
    if to in BY_GAME and tree.rules.fold:
        note(f"This format holds no rules, so read it with --fold {tree.rules.fold}.")
    if to in BY_GAME and tree.settings and tree.settings.rescue and tree.others:
        note("This format has lines for the answers only, so the rescue branches are left out.")


def _content(tree: Tree, to: Format, depth: int | None, top: int | None, *, rescue: bool) -> bytes:

    if to == "html":
        from guesstree.render.page.page import render_page

        return render_page(tree)
    if to == "js":
        from guesstree.render.page.module import render_module

        return render_module(tree)
    if to == "svg":
        return tree.to_svg(depth, top=top).encode()
    if to in ("dot", "graphml"):
        from guesstree.render.pictures.graph import dot, graphml

        return (dot if to == "dot" else graphml)(tree, depth=depth, rescue=rescue)
    writers = {
        "json": native.write,
        "selby": selby.write,
        "paths": paths.write,
        "csv": spreadsheet.write,
    }
    return writers[to](tree)
