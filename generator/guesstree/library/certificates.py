"""Writing certificates: the library's side of `guesstree build --certificate`."""

import gzip
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import orjson

from guesstree import checker
from guesstree.files import StrPath
from guesstree.files.writing import write_files
from guesstree.model.errors import NoCertificateError, NoTreeError
from guesstree.model.policy import Policy
from guesstree.model.progress import Note, Watcher, ignore, unwatched
from guesstree.model.results.certificate import CertificateReport
from guesstree.model.settings import Settings
from guesstree.model.spec import Refusal, Spec
from guesstree.model.tree import Tree
from guesstree.model.words import Words
from guesstree.solver.budget import Budget
from guesstree.solver.crew import Crew, Stopped
from guesstree.solver.proving.evidence import NotCovered, TooLarge, lower_bound, refutation
from guesstree.solver.proving.prover import FalseClaim
from guesstree.verifier.certificate import File, judged


def certify(
    result: Tree | NoTreeError,
    path: StrPath,
    *,
    time_limit: float | None = None,
    memory: float = Budget.memory,
    progress: Watcher = unwatched,
    note: Note = ignore,
) -> CertificateReport:
    """Write a checked certificate that a tree is optimal, or for the error that `build` raised.

    Raises NoCertificateError, and writes nothing, if there is nothing that one can prove.
    """
    tree = result if isinstance(result, Tree) else None
    crew = Crew(Budget(1, time_limit, memory, progress, note))
    try:
        file = _for_tree(result, crew) if isinstance(result, Tree) else _for_no_tree(result, crew)
        file = checker.read(content := gzip.compress(orjson.dumps(file), mtime=0))
    except FalseClaim:
        raise _refusal("writing out the proof found a tree that the search had missed") from None
    except checker.Refused as refusal:
        raise _refusal(f"it would be refused. {str(refusal).rstrip('.')}") from None
    except NotCovered as condition:
        raise _refusal(f"certificates do not cover {condition}") from None
    except TooLarge:
        raise _refusal("the proof is too large for one") from None
    except Stopped:
        raise _refusal("the time limit came before the proof was written out") from None
    report = judged(file, tree, progress)
    if not report.valid:
        raise AssertionError(f"The certificate that was made is rejected. {report.fault}")
    write_files({Path(path): content}, force=True)
    return report


def _for_no_tree(error: NoTreeError, crew: Crew) -> File:
    if not (isinstance(error, Refusal) and error.proved):
        advice = _advice(error.spec.settings if isinstance(error, Refusal) else None)
        raise _refusal(f"it is not proved that there is no tree{advice}")
    return refutation(error.spec, crew)


def _for_tree(tree: Tree, crew: Crew) -> File:
    """About all trees that solve the answers, if that holds; else about those that lose no word."""
    settings, search = tree.settings, tree.search
    if not settings or not search.optimal:
        raise _refusal(f"the tree is not proved optimal{_advice(settings)}")
    if tree.objective.has_unequal_weights:
        raise _refusal("certificates do not cover weighted averages")
    if tree.lost:
        raise _refusal("certificates do not cover trees that lose an answer")
    plain = replace(settings, guarantee=False, fewest_losses=False, daily=False, protect=None)
    opening = () if search.best_opener else tree.opening
    spec = Spec(
        tree.answers, tree.guesses, tree.rules, plain, opening, own_policy=_kept(tree, opening)
    )

    def about(spec: Spec) -> File:
        return lower_bound(spec, tree.statistics.total, crew)

    if not tree.objective.minds_losses:
        return about(spec)
    if not _plays_avoided_others(tree, len(opening)):
        with suppress(FalseClaim):
            return about(spec)
    if tree.protected_lost:
        raise _refusal("certificates do not cover a total that is best only for its losses")
    return about(
        replace(spec, settings=replace(plain, guarantee=True, protect=tree.objective.protect))
    )


def _kept(tree: Tree, opening: Words) -> Policy:
    """The policy that the search kept: with no wait for avoided answers, if it gave that up."""
    policy = tree.policy
    waiting = policy.barred.intersection(tree.answers)
    free = (word for word in (*tree.answers, *tree.protected) if word not in policy.barred)
    early = waiting.difference(opening)
    is_hurried = early and any(row.guess in early for word in free for row in tree.game(word))
    return replace(policy, hurried=waiting) if is_hurried else policy


def _plays_avoided_others(tree: Tree, fixed: int) -> bool:
    """Only a tree that has to solve such a word may play it."""
    played = {row.guess for answer in tree.answers for row in tree.game(answer)[fixed:]}
    return not tree.avoided.isdisjoint(played.difference(tree.answers))


def _advice(settings: Settings | None) -> str:
    is_heuristic = settings is not None and settings.strategy != "optimal"
    return "; --strategy optimal searches exhaustively" * is_heuristic


def _refusal(reason: str) -> NoCertificateError:
    return NoCertificateError(f"No certificate was written: {reason}.")
