"""What `build` says about the tree that it made."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from guesstree.model.conditions import protected_word, restrictions
from guesstree.model.policy import Policy
from guesstree.model.tree import Tree
from guesstree.model.words import bundled_name, display, name_some
from guesstree.render.text.promise import about, cannot_lose, count, promise_of
from guesstree.render.text.terminal import UNWEIGHTED, figures

DAILY = "The real game now picks answers beyond the classic list. For that game, use --daily."


def summary_lines(tree: Tree, files: Sequence[Path]) -> list[str]:
    """The opener, the figures, the promise, what is proved, and the files written."""
    opening, promise = tree.opening, promise_of(tree)
    expected = 1 if tree.history_day else 0
    return [
        f"Open{'ing' if len(opening) > 1 else 'er'} {' '.join(map(display, opening))}",
        *promise[:expected],
        *([UNWEIGHTED] if tree.weights else []),
        *figures(tree.statistics),
        *promise[expected:],
        *_findings(tree),
        *(f"Wrote {file}" for file in files),
        *([DAILY] if bundled_name(tree.answers) == "classic" else []),
    ]


def summary_json(tree: Tree, files: Sequence[Path]) -> dict[str, object]:
    """The same for programs."""
    answers, others = tree.statistics, tree.other_statistics
    return {
        "opener": tree.opener,
        "opening": tree.opening,
        "answers": len(tree.answers),
        "total": answers.total,
        "average": answers.average,
        "weighted_average": tree.weighted_average,
        "history_day": tree.history_day,
        "lost": tree.lost,
        "lost_share": tree.lost_share,
        "unfamiliar_games": tree.unfamiliar_games,
        "worst": answers.worst,
        "histogram": answers.histogram,
        **asdict(tree.search),
        "cannot_lose": cannot_lose(tree.rules, answers, others),
        "protected": {
            "size": len(tree.answers) + len(tree.protected),
            "lost": sorted(tree.lost + tree.protected_lost),
        },
        "avoided": _avoided(tree),
        "others": {
            "solved": others.solved,
            "over_limit": len(others.over(tree.rules.max_guesses)),
            "lost": tree.others_lost if tree.search.others_lost_bound is not None else None,
            "missing": len(others.missing),
            "worst": others.worst,
        },
        "files": [str(file).encode(errors="backslashreplace").decode() for file in files],
    }


def _findings(tree: Tree) -> list[str]:
    search, policy, lines = tree.search, tree.policy, []
    if search.repaired:
        subtrees = count(search.repaired, "subtree")
        lines.append(f"Repaired: the exact search rebuilt {subtrees} to fit the guess limit.")
    if search.lost_bound is not None:
        lines += _on_losses(tree)
    if policy.is_lenient and policy.pool != "all":
        games = tree.unfamiliar_games
        lines.append(
            f"To avoid a loss, it plays an unfamiliar word in {games:,} of the answers' games."
            if games
            else "While an answer fits, it plays one of them or a familiar word."
        )
    measure = "weighted average" if tree.weights else "total"
    if search.optimal:
        rival = "tree that loses as few" if tree.objective.minds_losses else "tree"
        given = "with any opener" if search.best_opener else _given(tree)
        terms = _terms(tree, policy)
        lines.append(f"Proved optimal: no {rival} {given} has a smaller {measure} ({terms}).")
    elif search.bound is not None:
        pooled = restrictions(replace(policy, avoid="none"), tree.guesses)
        lines.append(
            f"The total is not proved optimal. The lower bound{pooled} is {search.bound:,}."
        )
    elif tree.settings and tree.settings.strategy in ("optimal", "search"):
        lines.append(f"The {measure} is not proved optimal.")
    if played := _avoided(tree):
        why = "to finish in time" + " or keep to the pool" * (policy.pool != "all")
        why = why if policy.is_strict else "for the sake of its total"
        lines.append(
            f"It plays {count(len(played), 'avoided word')} {why}: "
            f"{name_some(played, hidden=played)}."
        )
    return lines


def _given(tree: Tree) -> str:
    return "with this opening" if tree.opening[1:] else "with this opener"


def _terms(tree: Tree, policy: Policy) -> str:
    """What a proof assumes: `limit 6, hard mode, --pool familiar`."""
    mode = [str(tree.mode)] if tree.mode.has_hints else []
    return ", ".join([f"limit {tree.rules.max_guesses}", *mode, *policy.conditions(tree.guesses)])


def _on_losses(tree: Tree) -> list[str]:
    """How the losses stand against their lower bounds. A lenient pool is left to save one."""
    search, policy = tree.search, tree.policy
    policy = replace(policy, pool="all") if policy.is_lenient else policy
    given = f"{_given(tree)} ({_terms(tree, policy)})"
    is_all = tree.objective.protect == "accepted"
    lines, other = [], f"other {'word' if is_all else protected_word(tree.objective)}"
    counts = [(other, len(tree.protected_lost), search.others_lost_bound)]
    if (share := search.lost_share_bound) is None:
        counts.insert(0, ("answer", len(tree.lost), search.lost_bound))
    elif tree.lost and tree.lost_share <= share:
        lines.append(f"Proved: no tree {given} loses an answer less often.")
    elif tree.lost:
        least = f" The lower bound is one game in {about(1 / share)}." if share else ""
        lines.append(f"Losing an answer less often is not ruled out {given}.{least}")
    for noun, lost, bound in counts:
        if bound is None or not lost:
            continue
        if lost == bound:
            lines.append(f"Proved: {count(lost, noun)} lost is the fewest {given}.")
        else:
            lines.append(
                f"Losing fewer than {count(lost, noun)} is not ruled out {given}. "
                f"The lower bound is {bound:,}."
            )
    return lines


def _avoided(tree: Tree) -> list[str]:
    """The avoided words that the search, and not the user, put in the tree."""
    return [word for word in tree.avoided_guesses if word not in tree.opening]
