"""The site command."""

from pathlib import Path
from typing import Annotated

import typer

from guesstree.cli.console import note, show, show_json
from guesstree.cli.options import Encoding, Force, Hard, Json, output
from guesstree.cli.progress import progress_bar

commands = typer.Typer()


@commands.command(epilog="Example: guesstree site output/crane-daily output/slate-daily --out site")
def site(
    trees: Annotated[
        list[Path],
        typer.Argument(
            metavar="TREE...",
            help="Trees in any format that share their word lists. The first is the default.",
        ),
    ],
    out: Annotated[Path, output("DIR", "The folder to write.")] = Path("output/site"),
    certificate: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Check that this certificate proves one of the trees optimal, and say so. "
            "May be repeated.",
        ),
    ] = None,
    hard: Hard = False,
    encoding: Encoding = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Verify trees and join them into one page that installs on a phone and works offline."""
    from guesstree.files.writing import reserve, write_files
    from guesstree.library.publishing import load_verified, with_certificates
    from guesstree.render.page.site import NAMES, site_of
    from guesstree.render.text.promise import count

    reserve(*(out / name for name in NAMES), force=force)
    loaded = [load_verified(path, encoding, note, hard) for path in trees]
    with progress_bar() as progress:
        loaded = with_certificates(loaded, certificate or (), progress)
    named = list(zip(map(str, trees), loaded, strict=True))
    files = {out / name: content for name, content in site_of(named).items()}
    write_files(files, force=force)
    if as_json:
        show_json({"files": list(map(str, files))})
    else:
        show(
            f"Wrote {out / 'index.html'} with {count(len(trees), 'tree')}.",
            "To install it on a phone, put the whole folder on a web server with HTTPS.",
        )
