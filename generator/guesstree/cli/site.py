"""The site command."""

from pathlib import Path
from typing import Annotated, Unpack

import typer
from typer import Option

from guesstree.cli.console import note, show, show_json
from guesstree.cli.options import Force, Hard, Json, output, shared, word_list
from guesstree.cli.progress import progress_bar
from guesstree.files.writing import reserve
from guesstree.library.keywords import SiteOptions
from guesstree.library.publishing import load_verified, with_certificates
from guesstree.model.errors import InputError
from guesstree.model.tree import Tree
from guesstree.model.words import display
from guesstree.render.page.site import NAMES
from guesstree.render.text.promise import count, promise_of
from guesstree.solver.budget import Budget

commands = typer.Typer()

NAMED = (
    "Trees in any format that share their word lists; the first is the default. With --daily, "
    "further openers."
)
DAILY = "Take the stored openers in both modes. With --past, build their trees anew."
CERTIFICATE = (
    "Check that this certificate proves one of the trees optimal, and say so. May be repeated."
)
SHEETS = "Also write each tree's cards and sheets as PDFs, for the page to link to."


@commands.command(epilog="Example: guesstree site --daily --past answers.csv --sheets --out site")
@shared()
def site(
    names: Annotated[list[str] | None, word_list(NAMED, "[TREE]...")] = None,
    daily: Annotated[bool, Option("--daily", help=DAILY)] = False,
    out: Annotated[Path, output("DIR", "The folder to write.")] = Path("output/site"),
    sheets: Annotated[bool, Option("--sheets", help=SHEETS)] = False,
    certificate: Annotated[list[Path] | None, Option(metavar="FILE", help=CERTIFICATE)] = None,
    hard: Hard = False,
    force: Force = False,
    as_json: Json = False,
    **options: Unpack[SiteOptions],
) -> None:
    """Join verified trees into one page that installs on a phone and works offline."""
    from guesstree.library.sites.saving import saved_sheets

    names, certificate = names or [], certificate or []
    if daily:
        _check_daily(names, hard, certificate)
        trees = _daily(names, out, sheets, force, options)
    else:
        _check_given(names, sheets, options)
        trees = _given(list(map(Path, names)), out, sheets, force, certificate, hard, options)
    pdfs = saved_sheets(out, trees) if sheets else []
    if as_json:
        show_json({"files": [*(str(out / name) for name in NAMES), *map(str, pdfs)]})
        return
    show(f"Wrote {out / 'index.html'} with {count(len(trees), 'tree')}.")
    if sheets:
        show(f"Wrote {count(len(pdfs), 'PDF')} in {out / 'sheets'}.")
    if daily:
        show(f"The default opener is {display(trees[0].opener)}. {promise_of(trees[0])[0]}")
    show("To install it on a phone, put the whole folder on a web server with HTTPS.")


def _check_daily(names: list[str], hard: bool, certificates: list[Path]) -> None:
    if hard:
        raise InputError("--daily gives both modes; leave out --hard.")
    if certificates:
        raise InputError("--certificate goes only with trees that you name, not with --daily.")
    if paths := [name for name in names if not name.isalpha()]:
        raise InputError(f"With --daily, name openers, not trees such as {paths[0]}.")


def _check_given(names: list[str], sheets: bool, options: SiteOptions) -> None:
    for option in ("past", "on", "column"):
        if options.get(option) is not None:
            raise InputError(f"--{option} goes only with --daily.")
    if options["jobs"] is not None and not sheets:
        raise InputError("--jobs goes only with --daily or --sheets.")
    if not names:
        raise InputError("Name the site's trees, or give --daily for the stored openers.")


def _daily(
    openers: list[str], out: Path, sheets: bool, force: bool, options: SiteOptions
) -> list[Tree]:
    from guesstree.library.sites.daily import save_daily_site

    try:
        with progress_bar() as progress:
            options["progress"], options["note"] = progress, note
            return save_daily_site(out, openers, sheets=sheets, force=force, **options)
    except KeyboardInterrupt:
        note("Any trees built so far are kept. Run the same command to go on.")
        raise


def _given(
    paths: list[Path],
    out: Path,
    sheets: bool,
    force: bool,
    certificates: list[Path],
    hard: bool,
    options: SiteOptions,
) -> list[Tree]:
    from guesstree.library.sites.saving import reserve_sheets, save_site

    reserve(*(out / name for name in NAMES), force=force)
    trees = [load_verified(path, options["encoding"], note, hard) for path in paths]
    if sheets:
        reserve_sheets(out, ((tree.opener, tree.mode) for tree in trees), force)
    with progress_bar() as progress:
        trees = with_certificates(trees, certificates, progress)
        named = list(zip(map(str, paths), trees, strict=True))
        save_site(out, named, Budget(options["jobs"], watcher=progress), sheets=sheets, force=force)
    return trees
