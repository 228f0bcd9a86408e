"""Certificates, as `checker.py` judges them, and whether a tree reaches one's bound."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from guesstree import checker
from guesstree.files import StrPath, read_bytes
from guesstree.model.errors import InputError
from guesstree.model.progress import Progress, Watcher, unwatched
from guesstree.model.results.certificate import CertificateReport
from guesstree.model.rules import Rules
from guesstree.model.tree import Node, Tree
from guesstree.model.words import display, masked
from guesstree.verifier.referee import true_code

File = dict[str, Any]


def check(path: StrPath, *, progress: Watcher = unwatched) -> CertificateReport:
    """The verdict on a certificate. Raises InputError if the file cannot be read."""
    return judged(read(path), None, progress)


def read(path: StrPath) -> File:
    try:
        return checker.read(read_bytes(Path(path)))
    except checker.Refused as refusal:
        raise InputError(f"Cannot check {path}. {refusal}") from None


def judged(file: File, tree: Tree | None, progress: Watcher) -> CertificateReport:
    """The verdict on a well-formed certificate, and on a verified tree beside it."""
    report, game = statement(file), checker.Game(file)
    if tree:
        report = replace(report, mismatch=other_game(tree, report) or _replay(tree, report, game))
    try:
        for checked, number in enumerate(checker.check(file, game), 1):
            if not checked % 64:
                progress(Progress("Checking the proof", number, report.claims))
    except checker.Refused as refusal:
        return replace(report, fault=str(refusal))
    return replace(report, claims=checked)


def statement(file: File) -> CertificateReport:
    """What the certificate says, not yet checked."""
    rules = checker.DEFAULTS | file["rules"]
    pool = rules["pool"]
    return CertificateReport(
        () if file["opener"] is None else (file["opener"], *file.get("then", ())),
        file["bound"],
        tuple(sorted(file["answers"])),
        tuple(sorted(file["guesses"])),
        Rules(rules["hard"], rules["max_guesses"]),
        rules["guarantee"],
        tuple(sorted(pool)) if isinstance(pool, list) else pool or "all",
        tuple(sorted(rules["avoid"])),
        len(file["claims"]),
    )


def other_game(tree: Tree, report: CertificateReport) -> str | None:
    """How the certificate is about something else than the tree, if that is plain at once."""
    differences = {
        "other answers": set(tree.answers) != set(report.answers),
        "other accepted words": set(tree.guesses) != set(report.guesses),
        str(report.rules.mode): report.rules.mode not in (tree.rules.mode, tree.mode),
        f"a limit of {report.rules.max_guesses}": (
            tree.rules.max_guesses != report.rules.max_guesses
        ),
        f"the opener {display(report.opener or '')}": report.opener not in (None, tree.opener),
    }
    if found := [name for name, differs in differences.items() if differs]:
        return f"The certificate is for {' and '.join(found)}, unlike the tree."
    if tree.objective.has_unequal_weights:
        return "The tree has weights, which certificates do not cover."
    if report.bound is None:
        return "The certificate says that no tree exists, and gives no total to reach."
    if (total := tree.statistics.total) != report.bound:
        return f"The tree totals {total:,}, and the certificate's bound is {report.bound:,}."
    return None


def _replay(tree: Tree, report: CertificateReport, game: checker.Game) -> str | None:
    """How the tree falls outside the certificate's conditions, if it does."""
    pending: list[tuple[Node | None, checker.Position]] = [(tree.root, game.start)]
    for node, at in pending:
        first = game.words[at.words[0]]
        if node is None or at.left < 1:
            return f"The certificate is about trees that solve {masked(first)} in time."
        if not game.allowed(at)[guess := game.column[node.guess]]:
            turn = report.rules.max_guesses - at.left + 1
            return (
                f"The tree plays {masked(node.guess)} as guess {turn} for {masked(first)}, which "
                "the certificate's opening, pool or avoided words do not allow."
            )
        for group in game.groups(at, guess):
            pending.append(
                (node.next.get(true_code(node.guess, game.words[group.words[0]])), group)
            )
    return None
