"""The build command."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from guesstree.cli import options
from guesstree.cli.console import note, show, show_json
from guesstree.model.errors import InputError, NoCertificateError, NoTreeError
from guesstree.model.results.certificate import CertificateReport
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings, StrategyName
from guesstree.model.tree import Tree

commands = typer.Typer()

OUTPUT = Path("output")

Force = Annotated[bool, Option("--force", help="Replace a file that guesstree did not write.")]

SECTIONS = {
    "Which game": "daily answers guesses hard max_guesses past on weights",
    "Which words to play": "pool avoid",
    "What is best": "strategy guarantee fewest_losses rescue sample seed",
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
def build(
    opening: Annotated[
        list[str] | None,
        Argument(
            metavar="[WORD]...",
            help="The opener, or up to four words to play in order whatever the colours. "
            "[default: the strategy's own choice]",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            "-o",
            metavar="DIR",
            help="The folder for tree.json and index.html. [default: output/OPENER-SETTINGS]",
        ),
    ] = None,
    certificate: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Also write the proof that the tree is optimal, or that there is none, for "
            "guesstree check.",
        ),
    ] = None,
    daily: Annotated[
        bool,
        Option(
            "--daily",
            help="For the real game: --answers daily --fewest-losses, and an unfamiliar word "
            "only where it saves a loss.",
        ),
    ] = False,
    answers: Annotated[
        str | None,
        Option(metavar="LIST", help=f"{options.ANSWERS} [default: classic; daily with --daily]"),
    ] = None,
    guesses: options.Guesses = None,
    strategy: Annotated[StrategyName, Option(help="How each guess is chosen.")] = "entropy",
    pool: Annotated[
        str | None,
        Option(metavar="LIST", help=f"{options.POOL} [default: all; familiar with --daily]"),
    ] = None,
    avoid: options.Avoid = "offensive",
    hard: options.Hard = False,
    max_guesses: options.MaxGuesses = 6,
    rescue: Annotated[
        bool, Option(help="Add branches for the accepted words that are not answers.")
    ] = True,
    guarantee: Annotated[
        bool, Option("--guarantee", help="Solve every accepted word within the limit.")
    ] = False,
    fewest_losses: Annotated[
        bool,
        Option("--fewest-losses", help="Always write a tree, and lose as few words as possible."),
    ] = False,
    weights: options.Weights = None,
    past: options.Past = None,
    on: options.On = None,
    effort: Annotated[
        int,
        Option(
            metavar="N",
            help="With --guarantee, --fewest-losses or --daily, search N times as widely.",
        ),
    ] = 1,
    seed: options.Seed = 0,
    sample: options.Sample = None,
    jobs: options.Jobs = None,
    time_limit: Annotated[
        float | None,
        Option(metavar="SECONDS", help="End a search after this long, with the best tree found."),
    ] = None,
    memory: options.Memory = 1000,
    encoding: options.Encoding = None,
    column: options.Column = None,
    length: options.Length = None,
    fold: options.Fold = None,
    force: Force = False,
    as_json: options.Json = False,
) -> None:
    """Build a whole tree, verify it, and write it as JSON and as a web page.

    Example: guesstree build crane --daily
    """
    from guesstree.cli.progress import progress_bar
    from guesstree.library import building as api
    from guesstree.render.text.certificate import checked_claim
    from guesstree.render.text.summary import summary_json, summary_lines

    _reserve(out, certificate, force)
    try:
        with progress_bar() as progress:
            tree = api.build(
                opening,
                answers=answers,
                guesses=guesses,
                strategy=strategy,
                pool=pool,
                avoid=avoid,
                hard=hard,
                max_guesses=max_guesses,
                rescue=rescue,
                guarantee=guarantee,
                fewest_losses=fewest_losses,
                daily=daily,
                weights=weights,
                past=past,
                on=on,
                effort=effort,
                seed=seed,
                sample=sample,
                jobs=jobs,
                time_limit=time_limit,
                memory=memory,
                encoding=encoding,
                column=column,
                length=length,
                fold=fold,
                progress=progress,
                note=note,
            )
    except NoTreeError as error:
        note(str(error))
        proof = _certify(error, certificate, time_limit, memory)
        if as_json:
            failure = {"error": str(error), "proved": error.proved, "family": error.family}
            show_json(failure | {"certificate": proof and _path_text(certificate)})
        elif proof:
            show(f"Wrote {certificate}")
        raise typer.Exit(error.exit_code) from None
    folder = out or OUTPUT / folder_name(tree, answers, guesses, pool, avoid, weights)
    files = api.save_verified(tree, folder, force=force)  # first, since a proof may take long
    proof = _certify(tree, certificate, time_limit, memory)
    if certificate and proof:
        if not proof.mismatch:
            api.save_verified(replace(tree, checked=checked_claim(proof)), folder)
        files.append(certificate)
    if as_json:
        show_json(summary_json(tree, files) | {"certificate": proof and _path_text(certificate)})
    else:
        show(*summary_lines(tree, files))


def _reserve(out: Path | None, certificate: Path | None, force: bool) -> None:
    """Fail before the search if an output would be refused. The default folder is named later."""
    from guesstree.files.writing import check_writable, reserve
    from guesstree.library.building import saved_paths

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
    result: Tree | NoTreeError, path: Path | None, time_limit: float | None, memory: float
) -> CertificateReport | None:
    """Write the certificate if one was asked for, or say why there is none."""
    if path is None:
        return None
    from guesstree.cli.progress import progress_bar
    from guesstree.library.certificates import certify

    try:
        with progress_bar() as progress:
            return certify(
                result, path, time_limit=time_limit, memory=memory, progress=progress, note=note
            )
    except NoCertificateError as refusal:
        note(f"{refusal}{f' {path} is left as it was.' * path.exists()}")
        return None


def _path_text(path: Path | None) -> str:
    return str(path).encode(errors="backslashreplace").decode()


def folder_name(
    tree: Tree,
    answers: str | None,
    guesses: str | None,
    pool: str | None,
    avoid: str,
    weights: Path | None,
) -> str:
    """The opener, then each setting that is not the default: `salet-optimal-hard`."""
    settings, rules = tree.settings or Settings(), tree.rules
    parts = [
        "_".join(settings.opening or [tree.opener]),
        settings.daily and "daily",
        answers not in (None, "daily" if settings.daily else "classic")
        and re.sub(r"^daily$", "answers-daily", Path(answers or "").stem[:40]),
        guesses not in (None, "accepted") and f"guesses-{Path(guesses or '').stem[:40]}",
        settings.strategy not in ("entropy", "search") and settings.strategy,
        settings.guarantee and "guarantee",
        settings.fewest_losses and not settings.daily and "fewest-losses",
        weights and f"weights-{weights.stem[:40]}",
        settings.on and "past",
        settings.effort != Settings.effort and f"effort{settings.effort}",
        pool not in (None, "familiar" if settings.daily else "all")
        and f"pool-{Path(pool or '').stem[:40]}",
        settings.avoid != Settings.avoid and f"avoid-{Path(avoid).stem[:40]}",
        settings.sample and f"sample{settings.sample}",
        settings.seed != Settings.seed and f"seed{settings.seed}",
        rules.fold != Rules.fold and f"fold-{rules.fold[:40]}",
        rules.hard and "hard",
        rules.max_guesses != Rules.max_guesses and f"max{rules.max_guesses}",
        not settings.rescue and "no-rescue",
    ]
    return re.sub(r"[^\w-]", "_", "-".join(part for part in parts if isinstance(part, str)))
