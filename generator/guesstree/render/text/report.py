"""The verifier's report, for a terminal and for programs."""

from collections.abc import Sequence, Set
from itertools import groupby

from guesstree.model.conditions import folding
from guesstree.model.mode import HARD
from guesstree.model.objective import Objective
from guesstree.model.results.problems import Problem
from guesstree.model.results.report import Report
from guesstree.model.rules import Rules
from guesstree.model.tree import Statistics
from guesstree.model.words import Words, bundled_name, name_some
from guesstree.render.text.promise import Promise, count, describe_answers
from guesstree.render.text.terminal import UNWEIGHTED, figures

SHOWN_OF_A_KIND = 10


def report_lines(report: Report, *, own_answers: bool, checked: Sequence[str] = ()) -> list[str]:
    """The verdict, what it is a verdict on, the figures, and the problems.

    `checked` is what a certificate showed, in place of the file's own claims.
    """
    statistics, size = report.statistics, len(report.problems)
    valid = "The tree is valid." if checked else "Valid."
    lines = [
        valid if report.valid else f"Invalid: {count(size, 'problem')}.",
        *game_lines(report.answers, report.guesses, report.rules, report.problems, own_answers),
    ]
    promise = Promise(
        report.answers,
        report.rules,
        statistics,
        report.other_statistics,
        report.avoided,
        Objective(report.weights, report.protect),
        report.on,
        report.history_day,
    )
    lines += promise.sentences() if report.valid else promise.shortfall()
    if statistics.solved:
        lines += [*([UNWEIGHTED] if report.weights else []), *figures(statistics)]
        hardest = statistics.over(statistics.worst - 1)
        lines.append(f"Worst case: {name_some(hardest, hidden=report.avoided)}.")
    lines.append(_on_mode(report))
    if checked:
        lines += checked
    elif own_answers and report.search.optimal:  # the claims are about the file's own answers
        measure = "weighted average" if report.weights else "total"
        lines.append(f"The file calls its {measure} optimal. A replay does not check that.")
    elif own_answers and report.search.bound is not None:
        lines.append(
            f"The file gives {report.search.bound:,} as a lower bound. "
            "A replay does not check that."
        )
    problems = problem_lines(report.problems, report.avoided)
    return [*lines, "", *problems] if problems else lines


def _on_mode(report: Report) -> str:
    """Whether the tree keeps to the mode that it is held to or, in normal mode, to hard mode."""
    mode = report.rules.mode
    is_obeyed = all(problem.kind != "illegal in hard mode" for problem in report.problems)
    if not mode.has_hints:
        if not report.obeys_hard_mode:
            return "It is for normal mode: hard mode would forbid some of its guesses."
        mode = HARD
    return f"{str(mode).capitalize()} is {'' if is_obeyed else 'not '}obeyed."


def game_lines(
    answers: Words, guesses: Words, rules: Rules, problems: Sequence[Problem], own_answers: bool
) -> list[str]:
    """The lists and the rules that a tree or a card was held to."""
    source = "its own" if own_answers else "the given"
    if name := bundled_name(guesses):
        listed = f"the {name} list"
    else:
        listed = "only the answers" if guesses == answers else "not a bundled list"
    lines = [
        f"Checked against {source} {describe_answers(answers)}.",
        f"Rules: {rules.mode}, limit "
        f"{rules.max_guesses}, {count(len(guesses), 'accepted word')} ({listed}).",
        *folding(rules),
    ]
    if own_answers and not bundled_name(answers):
        lines.append("An answer left out of the file goes unnoticed; name a list with --answers.")
    if guesses == answers and any(problem.kind == "unaccepted word" for problem in problems):
        lines.append("If the game accepts more words than these, name them with --guesses.")
    return lines


def problem_lines(problems: Sequence[Problem], hidden: Set[str]) -> list[str]:
    """The first few problems of each kind."""
    lines: list[str] = []
    for heading, group in groupby(problems, lambda problem: problem.heading):
        listed = list(group)
        lines += (problem.masking(hidden) for problem in listed[:SHOWN_OF_A_KIND])
        if rest := listed[SHOWN_OF_A_KIND:]:
            lines.append(f"{heading}: {len(rest):,} more; `verify --json` lists all.")
    return lines


def report_json(report: Report, *, own_answers: bool) -> dict[str, object]:
    """The whole report, with every problem."""
    limit = report.rules.max_guesses
    return {
        "valid": report.valid,
        **_figures(report.statistics, limit),
        "weighted_average": report.statistics.weighted_average(report.weights),
        "lost": report.statistics.lost(limit),
        "worst_words": report.statistics.over(report.worst - 1),
        "obeys_hard_mode": report.obeys_hard_mode,
        **game_json(report.answers, report.guesses, report.rules, own_answers),
        "others": _figures(report.other_statistics, limit),
        "claims": report.search,
        "problems": list(map(problem_json, report.problems)),
    }


def game_json(answers: Words, guesses: Words, rules: Rules, own_answers: bool) -> dict[str, object]:
    return {
        "rules": rules,
        "answers": {
            "size": len(answers),
            "list": bundled_name(answers),
            "source": "file" if own_answers else "given",
        },
        "guesses": {"size": len(guesses), "list": bundled_name(guesses)},
    }


def problem_json(problem: Problem) -> dict[str, object]:
    return {
        "kind": problem.kind,
        "message": str(problem),
        "words": problem.words,
        "path": [list(row) for row in problem.path],
        "line": problem.line,
    }


def _figures(statistics: Statistics, limit: int) -> dict[str, object]:
    return {
        "solved": statistics.solved,
        "late": len(statistics.over(limit)),
        "missing": len(statistics.missing),
        "total": statistics.total,
        "average": statistics.average,
        "worst": statistics.worst,
        "histogram": statistics.histogram,
    }
