"""The build command."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Unpack

import typer
from typer import Option
from typer.core import TyperCommand

from guesstree.cli.console import note, show, show_json
from guesstree.cli.options import Force, Json, output, shared, word_list
from guesstree.cli.progress import progress_bar, reporting
from guesstree.files.writing import check_writable, reserve
from guesstree.library.building import build_with, save_verified, saved_paths
from guesstree.library.keywords import BuildOptions
from guesstree.model.errors import InputError, NoCertificateError, NoTreeError
from guesstree.model.results.certificate import CertificateReport
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.tree import Tree
from guesstree.model.words import Words
from guesstree.render.text.certificate import checked_claim
from guesstree.render.text.summary import summary_json, summary_lines

commands = typer.Typer()

OUTPUT = Path("output")
TIME_ADVICE = "With --time-limit SECONDS, it stops with the best tree found."


SECTIONS = {
    "Which game": "daily answers guesses hard ultra_hard max_guesses past on weights",
    "Which words to play": "pool avoid",
    "What is best": "strategy guarantee fewest_losses protect rescue sample seed",
    "How hard to search": "effort time_limit jobs memory",
    "How to read the files": "encoding column length fold",
    "Output": "out certificate force as_json help",
}


class _InSections(TyperCommand):
    """Lists the options by the question that they answer."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        records = {param.name: param.get_help_record(ctx) for param in self.get_params(ctx)}
        for title, names in {"Arguments": "opening", **SECTIONS}.items():
            with formatter.section(title):
                formatter.write_dl([records[name] for name in names.split()])


@commands.command(cls=_InSections)
@shared(answers="classic; daily with --daily", pool="all; plain with --daily")
def build(
    opening: Annotated[
        list[str] | None,
        word_list(
            "The opener, or up to four words to play in order whatever the colours. "
            "[default: the strategy's own choice]"
        ),
    ] = None,
    out: Annotated[
        Path | None,
        output("DIR", "The folder for tree.json and index.html. [default: output/OPENER-SETTINGS]"),
    ] = None,
    certificate: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Also write the proof that the tree is optimal, or that there is none, for "
            "guesstree check.",
        ),
    ] = None,
    force: Force = False,
    as_json: Json = False,
    **options: Unpack[BuildOptions],
) -> None:
    """Build a whole tree, verify it, and write it as JSON and as a web page.

    Example: guesstree build crane --daily
    """

    def reserve_usual_folder(spec: Spec) -> None:
        if spec.fixed and not out:
            name = folder_name(spec.fixed, spec.settings, spec.rules, options)
            _reserve(OUTPUT / name, None, force)

    _reserve(out, certificate, force)
    try:
        with reporting(options, TIME_ADVICE * (options["time_limit"] is None)):
            tree = build_with(opening, options, reserve_usual_folder)
    except NoTreeError as error:
        note(str(error))
        proof = _certify(error, certificate, options)
        if as_json:
            failure = {"error": str(error), "proved": error.proved, "family": error.family}
            show_json(failure | {"certificate": proof and _path_text(certificate)})
        elif proof:
            show(f"Wrote {certificate}")
        raise typer.Exit(error.exit_code) from None
    name = folder_name(tree.opening, tree.settings or Settings(), tree.rules, options)
    folder = out or OUTPUT / name
    files = save_verified(tree, folder, force=force)  # first, since a proof may take long
    proof = _certify(tree, certificate, options)
    if certificate and proof:
        if not proof.mismatch:
            save_verified(replace(tree, checked=checked_claim(proof)), folder)
        files.append(certificate)
    if as_json:
        show_json(summary_json(tree, files) | {"certificate": proof and _path_text(certificate)})
    else:
        show(*summary_lines(tree, files))


def _reserve(out: Path | None, certificate: Path | None, force: bool) -> None:
    """Fail before the search if an output would be refused. The folder may not be known yet."""
    if out:
        reserve(*saved_paths(out), force=force)
    else:
        check_writable(OUTPUT)
    if certificate:
        reserve(certificate, force=True)
        is_folder = (out or OUTPUT).resolve().is_relative_to(certificate.resolve())
        if is_folder or certificate in saved_paths(certificate.parent):
            raise InputError(f"--certificate needs a file of its own, not {certificate}.")


def _certify(
    result: Tree | NoTreeError, path: Path | None, options: BuildOptions
) -> CertificateReport | None:
    """Write the certificate if one was asked for, or say why there is none."""
    if path is None:
        return None
    from guesstree.library.certificates import certify

    try:
        with progress_bar() as progress:
            return certify(
                result,
                path,
                time_limit=options["time_limit"],
                memory=options["memory"],
                progress=progress,
                note=note,
            )
    except NoCertificateError as refusal:
        note(f"{refusal}{f' {path} is left as it was.' * path.exists()}")
        return None


def _path_text(path: Path | None) -> str:
    return str(path).encode(errors="backslashreplace").decode()


def folder_name(opening: Words, settings: Settings, rules: Rules, options: BuildOptions) -> str:
    """The opener, then each setting that is not the default: `salet-optimal-hard`."""

    def named(key: str, usual: str = "") -> str:
        given = options.get(key)
        return "" if given in (None, usual) else f"{key}-{Path(str(given)).stem[:40]}"

    answers = named("answers", "daily" if settings.daily else "classic")
    parts = [
        "_".join(opening),
        settings.daily and "daily",
        re.sub("^answers-(?!daily$)", "", answers),
        named("guesses", "accepted"),
        settings.strategy not in ("entropy", "search") and settings.strategy,
        settings.guarantee and "guarantee",
        settings.fewest_losses and not settings.daily and "fewest-losses",
        named("protect"),
        named("weights"),
        named("past") if options["past"] in ("none", "used") else settings.on and "past",
        settings.effort != Settings.effort and f"effort{settings.effort}",
        named("pool", "plain" if settings.daily else "all"),
        named("avoid", "offensive"),
        settings.sample and f"sample{settings.sample}",
        settings.seed != Settings.seed and f"seed{settings.seed}",
        rules.fold != Rules.fold and f"fold-{rules.fold[:40]}",
        rules.mode.has_hints and rules.mode.name,
        rules.max_guesses != Rules.max_guesses and f"max{rules.max_guesses}",
        not settings.rescue and "no-rescue",
    ]
    return re.sub(
        r"[^\w-]", "_", "-".join(part for part in parts if part and isinstance(part, str))
    )
