"""Verifying a tree: the game that it is held to, every check, and the report."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple, get_args

from guesstree import formats
from guesstree.files import StrPath
from guesstree.formats.reading import Reading, default_guesses
from guesstree.model.errors import InputError
from guesstree.model.policy import Policy
from guesstree.model.progress import Note, ignore
from guesstree.model.results.problems import Kind, Problem
from guesstree.model.results.report import Report
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.tree import Tree
from guesstree.model.words import Words
from guesstree.reading.columns import split_column
from guesstree.reading.lists import WordSource, load_words
from guesstree.verifier import faults
from guesstree.verifier.replay import replay


class Lists(NamedTuple):
    """The lists that are given in place of a tree's own, and how to read them."""

    answers: WordSource | None
    guesses: WordSource | None
    encoding: str | None
    column: str | None
    length: int | None


class Own(NamedTuple):
    """What a tree or a card says of its own game. `noun` is which of the two it is."""

    noun: str
    length: int
    fold: str
    answers: Words
    guesses: Words | None


def verify(
    tree: Tree | StrPath | None = None,
    *,
    answers: WordSource | None = None,
    guesses: WordSource | None = None,
    hard: bool | None = None,
    max_guesses: int | None = None,
    encoding: str | None = None,
    column: str | None = None,
    length: int | None = None,
    fold: str | None = None,
    note: Note = ignore,
) -> Report:
    """Check a tree, a tree file of any known format or, with neither, the shipped tree.

    Lists and rules that are not given are the tree's own. An invalid tree gets a report; only
    input that cannot be read raises InputError.
    """
    if not isinstance(tree, Tree):
        reading = formats.read(tree, encoding, fold, note)
    elif fold in (None, tree.rules.fold):
        reading = Reading.of(tree)
    else:
        raise InputError("`fold` goes with a file: the words of a Tree are folded already.")
    lists = Lists(answers, guesses, encoding, column, length)
    return verify_reading(reading, lists, hard, max_guesses, note)


def verify_reading(
    reading: Reading, lists: Lists, hard: bool | None, max_guesses: int | None, note: Note
) -> Report:
    """As `verify`, for a file that has been read."""
    words = chosen_lists(reading, lists, note)
    is_own_game = lists.answers is None and max_guesses is None
    may_lose = is_own_game and reading.objective.may_lose
    return check(reading, *words, chosen_rules(reading, hard, max_guesses), may_lose=may_lose)


def chosen_rules(reading: Reading, hard: bool | None, max_guesses: int | None) -> Rules:
    """The file's rules, except where others are given."""
    return Rules(
        reading.rules.hard if hard is None else hard,
        reading.rules.max_guesses if max_guesses is None else max_guesses,
        reading.rules.fold,
    )


def chosen_lists(reading: Reading, lists: Lists, note: Note) -> tuple[Words, Words]:
    """The file's answers and guesses, except where others are given."""
    length, fold = len(reading.root.guess), reading.rules.fold
    return lists_in_force(Own("tree", length, fold, reading.answers, reading.guesses), lists, note)


def lists_in_force(own: Own, lists: Lists, note: Note) -> tuple[Words, Words]:
    """The answers and the guesses: those that are given, or else the file's own."""

    def given(source: WordSource, role: str, column: str | None) -> Words:
        words = load_words(
            source,
            encoding=lists.encoding,
            column=column,
            length=lists.length,
            fold=own.fold,
            note=note,
        )
        if (length := len(words[0])) != own.length:
            raise InputError(
                f"The {role} have {length} letters, but the {own.noun}'s words have {own.length}."
            )
        return words

    first, second = split_column(lists.column)
    answers = own.answers if lists.answers is None else given(lists.answers, "answers", first)
    if lists.guesses is None:
        guesses = own.guesses or default_guesses(answers)
    else:
        guesses = given(lists.guesses, "guesses", second)
    return answers, tuple(sorted({*answers, *guesses}))


def check(
    reading: Reading, answers: Words, guesses: Words, rules: Rules, *, may_lose: bool = False
) -> Report:
    """The report on a tree that is held to these lists and rules.

    With `may_lose`, a game that runs past the limit is no problem.
    """
    from guesstree.verifier.graph import shape  # networkx is slow to import

    positions, graph_problems = shape(reading.root)
    # A word that is played but not accepted is replayed too, to be blamed for that alone.
    words = {*guesses, *reading.answers, *(node.guess for node in positions.values())}
    games = replay(reading.root, sorted(w for w in words if len(w) == len(reading.root.guess)))
    answer_set = set(answers)
    required = answer_set.union(
        () if reading.objective.may_lose else reading.objective.protected(guesses)
    )
    illegal = list(islice(faults.illegal_guesses(games), None if rules.hard else 1))
    problems = [
        *graph_problems,
        *reading.problems,
        *faults.wrong_codes(reading.endings, games),
        *faults.unaccepted_words(positions, set(guesses)),
        *faults.missing_answers(games, required),
        *faults.unlisted_answers(reading, games, answers),
        *(() if may_lose else faults.late_answers(games, required, rules.max_guesses)),
        *(illegal if rules.hard else ()),
        *faults.untrue_figures(reading, games),
    ]
    settings = reading.settings or Settings()
    accepted = guesses if reading.knows_guesses or guesses != reading.guesses else ()
    weights = reading.weights if answers == reading.answers else None
    return Report(
        _in_order(problems, reading),
        answers,
        guesses,
        rules,
        games.statistics(answers),
        games.statistics(word for word in accepted if word not in answer_set),
        not illegal,
        reading.search,
        Policy.of(settings).avoided,
        weights,
        settings.on if weights else None,
    )


def _in_order(problems: list[Problem], reading: Reading) -> tuple[Problem, ...]:
    """The problems with their lines, causes before their effects."""
    own_lines = {ending.answer: ending.line for ending in reading.endings}

    def line_of(problem: Problem) -> int | None:
        if problem.line is None and problem.kind == "missing answer":
            return own_lines.get(problem.words[0]) or reading.lines.get(problem.path)
        return problem.line or reading.lines.get(problem.path)

    located = [replace(problem, line=line_of(problem)) for problem in problems]
    rank = get_args(Kind).index
    return tuple(sorted(located, key=lambda p: (rank(p.kind), p.line or 0, p.path)))
