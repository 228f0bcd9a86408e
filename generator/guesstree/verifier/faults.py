"""The problems that a replay brings to light: one function for each kind."""

from collections.abc import Iterable, Iterator, Mapping, Set

from guesstree.formats.reading import Ending, Reading
from guesstree.model.mode import Mode
from guesstree.model.results.problems import Problem, Rows
from guesstree.model.rules import Row
from guesstree.model.tree import Node, Statistics
from guesstree.model.words import Words, display, name_some
from guesstree.reading.text import quote
from guesstree.verifier.referee import ignored_hint, ignored_row, true_code
from guesstree.verifier.replay import Replay


def wrong_codes(endings: Iterable[Ending], games: Replay) -> Iterator[Problem]:
    """Codes that are false for the answer they lead to, and branches that no word takes."""
    blamed: set[Rows] = set()
    leaves = (Ending(rows, node.guess) for rows, node in games.played.items() if not node.next)
    for rows, answer, line in (*endings, *leaves):
        if games.wins.get(answer) == rows or rows in blamed:
            continue
        for depth, (guess, code) in enumerate(rows):
            if (true := true_code(guess, answer)) != code:
                message = f"{display(guess)} gets {true} from {display(answer)}, not {code}."
                yield Problem("wrong code", message, (guess, answer), rows[:depth], line)
                blamed |= {rows, rows[: depth + 1]}
                break
    for rows, node in games.played.items():
        for code, child in node.next.items():
            branch = (*rows, Row(node.guess, code))
            if branch not in games.played and branch not in blamed:
                guess, reply = display(node.guess), display(child.guess)
                message = f"no game goes on from {guess} {code} to {reply}."
                yield Problem("wrong code", message, (node.guess, child.guess), rows)


def unaccepted_words(positions: Mapping[Rows, Node], accepted: Set[str]) -> Iterator[Problem]:
    """Guesses that the game would refuse."""
    for rows, node in positions.items():
        if node.guess not in accepted:
            message = f"{display(node.guess)} is not among the guesses."
            yield Problem("unaccepted word", message, (node.guess,), rows)


def missing_answers(games: Replay, required: Set[str]) -> Iterator[Problem]:
    """Positions in which the tree gives up on words that it must solve."""
    for rows, arrivals in games.dead_ends.items():
        if lost := tuple(word for word in arrivals if word in required):
            message = f"no guess leads on to {name_some(lost, hidden=())}."
            yield Problem("missing answer", message, lost, rows)


def unlisted_answers(reading: Reading, games: Replay, answers: Words) -> Iterator[Problem]:
    """In a file with a line for each answer, those that are guessed on the way but have none."""
    for word in sorted(set(answers).difference(reading.answers)) if reading.lines else ():
        if word in games.wins:
            message = f"{display(word)} is guessed here, but no line ends with it."
            yield Problem("missing answer", message, (word,), games.wins[word])


def late_answers(games: Replay, required: Set[str], limit: int) -> Iterator[Problem]:
    """Words that must be solved within the limit and take longer."""
    for word, rows in games.wins.items():
        if len(rows) >= limit and word in required:
            message = f"{display(word)} takes {len(rows) + 1} guesses; the limit is {limit}."
            yield Problem("too deep", message, (word,), rows)


def illegal_guesses(games: Replay, mode: Mode) -> Iterator[Problem]:
    """Guesses that a mode with hints would refuse."""
    ignored = ignored_row if mode.only_fitting else ignored_hint
    for rows, node in games.played.items():
        for earlier, code in rows:
            if hint := ignored(node.guess, earlier, code):
                message = f"{display(node.guess)} must {hint}."
                yield Problem(
                    "illegal in hard mode", message, (node.guess,), rows, title=f"illegal in {mode}"
                )
                break


def untrue_figures(reading: Reading, games: Replay) -> Iterator[Problem]:
    """What the file says of itself and the replay denies, judged on the file's own lists."""
    own = set(reading.answers)
    answers = games.statistics(reading.answers)
    others = games.statistics(word for word in reading.guesses or () if word not in own)
    true = {
        "length": len(reading.root.guess),
        "total": answers.total,
        "worst": answers.worst,
        "histogram": answers.histogram,
        "others_histogram": others.histogram,
    }
    for name, figure in true.items():
        if (stored := reading.figures.get(name, figure)) != figure:
            message = f"the stored {name} is {quote(stored)}, but it is really {figure}."
            yield Problem("untrue figure", message)
    if reading.settings and reading.settings.rescue and others.missing:
        named = name_some(others.missing, hidden=())
        message = f"the tree claims rescue branches but never solves {named}."
        yield Problem("untrue figure", message, others.missing)
    bound, total = reading.search.bound, answers.total
    if bound is not None and bound > total:
        yield Problem("untrue figure", f"the stored bound {bound:,} is above the total {total:,}.")
    elif bound is not None and bound < total and reading.search.optimal and not reading.weights:
        message = f"the total {total:,} is called optimal, but the stored bound is {bound:,}."
        yield Problem("untrue figure", message)
    yield from _untrue_losses(reading, answers, others)


def _untrue_losses(reading: Reading, answers: Statistics, others: Statistics) -> Iterator[Problem]:
    """A bound on the losses that the tree itself beats."""
    search, limit = reading.search, reading.rules.max_guesses
    lost, others_lost = (
        len(answers.lost(limit)),
        len(reading.objective.protected(others.lost(limit))),
    )
    claims = [("lost_bound", search.lost_bound, lost)]
    if reading.guesses:
        claims.append(("others_lost_bound", search.others_lost_bound, others_lost))
    for name, bound, true in claims:
        if bound is not None and bound > true:
            message = f"the stored {name} is {bound:,}, but the tree loses only {true:,}."
            yield Problem("untrue figure", message)
