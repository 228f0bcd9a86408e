"""What is said of a pocket card: on the card, in a terminal and to programs."""

from collections.abc import Sequence
from pathlib import Path

from guesstree.formats.pocket import rules_json
from guesstree.model.conditions import folding
from guesstree.model.limits import GAME_GUESSES, MAX_OPENING
from guesstree.model.results.pocket import Pocket, PocketReport
from guesstree.model.results.problems import Rows, spell
from guesstree.model.words import bundled, bundled_name, display, name_some
from guesstree.render.text.promise import count, describe_answers
from guesstree.render.text.report import game_json, game_lines, problem_json, problem_lines

UNINFLECTED = ("classic", "original", "likely", "daily")
"""The lists that leave out plurals and past tenses with a regular ending."""


def in_order(card: Pocket) -> list[Rows]:
    """The exceptions as the sheets order codes: grey, yellow, green."""
    order = str.maketrans("BYG", "012")
    return sorted(card.exceptions, key=lambda rows: [(w, c.translate(order)) for w, c in rows])


def promise(report: PocketReport) -> str:
    """`Always wins within 6 guesses`."""
    verb = "finishes" if _past_the_game(report) else "wins"
    return f"Always {verb} within {count(report.worst, 'guess', 'guesses')}"


def _past_the_game(report: PocketReport) -> list[str]:
    return ["Wordle itself allows only six guesses."] if report.worst > GAME_GUESSES else []


def directions(card: Pocket, where: str) -> list[str]:
    """The steps of a game. `where` says where the exceptions are printed."""
    these = {1: "this word", 2: "both words"}.get(len(card.opening), "all these words")
    steps = [f"Play {these} in order, unless only one answer fits."]
    if card.exceptions:
        steps.append(f"If your colours match a board {where}, play its bold word.")
    if deep := [rows for rows in card.exceptions if len(rows) > len(card.opening)]:
        is_marked = all(card.exceptions.get(rows[:-1]) == rows[-1].guess for rows in deep)
        when = "a word with +" if is_marked else "each later guess"
        steps[-1] += f" After {when}, look for a taller board."
    return [*steps, "From then on, play any answer that fits all the colours so far."]


def small_print(report: PocketReport) -> str:
    """What an answer is, and what the promise leaves out."""
    card = report.card
    name, size = bundled_name(card.answers), f"{len(card.answers):,}"
    if name in UNINFLECTED:
        meaning = (
            f"An answer is one of {size} common words (the {name} list): no plurals or past "
            "tenses that end in S or ED, bar a few like TRIED."
        )
    else:
        source = f"the {name} list" if name else "the list that this card was made for"
        meaning = f"An answer is a word of {source} ({count(len(card.answers), 'word')})."
    outside = "Other words, played or hidden, are outside the promise. Not for hard mode."
    return " ".join([meaning, *folding(card.rules), outside, *_past_the_game(report)])


def way_to_a_card(card: Pocket) -> str:
    """What to try when the exceptions outgrow a card."""
    longer = range(len(card.opening) + 1, min(MAX_OPENING, card.rules.max_guesses - 2) + 1)
    if not longer:
        return "For a card, try fewer words of your own, a larger --pool or fewer --answers."
    options = " or ".join(f"--words {size}" for size in longer)
    return f"For a card, try {options}. That needs fewer exceptions, but more guesses a game."


def _figures(report: PocketReport) -> str:
    if report.average is None:
        return "There are too many games to try them all, but the one below is lost."
    return f"Worst {report.worst} with any picks, average {report.average:.4f} with random picks"


def _heading(card: Pocket) -> str:
    words = " ".join(map(display, card.opening))
    return f"Opening {words}, with {count(len(card.exceptions), 'exception')}"


def _promised(report: PocketReport) -> str:
    listed = describe_answers(report.card.answers)
    return " ".join([f"{promise(report)} on all {listed}.", *_past_the_game(report)])


def summary_lines(report: PocketReport, files: Sequence[Path], *, is_outgrown: bool) -> list[str]:
    """What `pocket` says of the card that it made."""
    card = report.card
    lines = [_heading(card)]
    for rows in in_order(card):
        size = len(card.opening)
        position = " ".join([*(code for _, code in rows[:size]), spell(rows[size:])]).rstrip()
        fitting = name_some(card.candidates(rows), hidden=card.avoided)
        lines.append(f"  {position}  play {display(card.exceptions[rows])}  ({fitting})")
    lines += [_figures(report), _promised(report)]
    if is_outgrown:
        lines.append("The exceptions outgrow a card, so the PDF has them on a full page.")
        lines.append(way_to_a_card(card))
    if card.answers == bundled("classic"):
        lines.append(
            "The real game now picks answers beyond the classic list; use --answers daily."
        )
    return [*lines, *(f"Wrote {file}" for file in files)]


def summary_json(
    report: PocketReport, files: Sequence[Path], *, is_card: bool
) -> dict[str, object]:
    """The same for programs."""
    return {
        "opening": report.card.opening,
        "rules": rules_json(report.card),
        "max_guesses": report.card.rules.max_guesses,
        "worst": report.worst,
        "average": report.average,
        "fits_card": is_card,
        "files": [str(file).encode(errors="backslashreplace").decode() for file in files],
    }


def report_lines(report: PocketReport, *, own_answers: bool) -> list[str]:
    """The verifier's verdict, what it is a verdict on, the figures, and losing games."""
    card = report.card
    lines = [
        "Valid." if report.valid else "Invalid.",
        _heading(card),
        *game_lines(card.answers, card.guesses, card.rules, report.problems, own_answers),
        _figures(report),
    ]
    if report.valid:
        lines.append(_promised(report))
    if report.lost and report.average is not None:
        lost = name_some(report.lost, hidden=card.avoided)
        lines.append(f"A player can lose on {count(len(report.lost), 'answer')}: {lost}.")
    if report.unused:
        number = count(len(report.unused), "exception")
        lines.append(f"No game reaches {number}, such as that after {spell(report.unused[0])}.")
    problems = problem_lines(report.problems, card.avoided)
    return [*lines, "", *problems] if problems else lines


def report_json(report: PocketReport, *, own_answers: bool) -> dict[str, object]:
    """The whole report."""
    card = report.card
    return {
        "valid": report.valid,
        "opening": card.opening,
        "exceptions": len(card.exceptions),
        "worst": report.worst,
        "average": report.average,
        "lost": report.lost,
        "unused": [[list(row) for row in rows] for rows in report.unused],
        **game_json(card.answers, card.guesses, card.rules, own_answers),
        "problems": list(map(problem_json, report.problems)),
    }
