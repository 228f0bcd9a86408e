"""Verifying a tree: the game that it is held to, every check, and the report."""

from dataclasses import replace
from typing import NamedTuple, get_args

from guesstree import formats
from guesstree.files import StrPath
from guesstree.formats.reading import Reading, default_guesses
from guesstree.model.errors import InputError
from guesstree.model.mode import HARD, Mode, asked_for
from guesstree.model.policy import Policy, usual_avoid
from guesstree.model.progress import Note, ignore
from guesstree.model.results.problems import Kind, Problem
from guesstree.model.results.report import Report
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.tree import Tree
from guesstree.model.words import Words, merged
from guesstree.reading import WordSource
from guesstree.reading.columns import parse_choices
from guesstree.reading.lists import load_list
from guesstree.verifier import faults
from guesstree.verifier.replay import replay


class Given(NamedTuple):
    """The lists and rules that are given in place of a file's own, and how to read files."""

    answers: WordSource | None = None
    guesses: WordSource | None = None
    hard: bool | None = None
    ultra_hard: bool = False
    max_guesses: int | None = None
    encoding: str | None = None
    column: str | None = None
    length: int | None = None
    fold: str | None = None
    note: Note = ignore

    @property
    def mode(self) -> Mode | None:
        return asked_for(self.hard, self.ultra_hard)

    def read(self, path: StrPath | None) -> Reading:
        """What a tree file says, or the stored tree that the path stands for."""
        return formats.read(path, self.encoding, self.fold, self.note, self.mode)


NOTHING = Given()


class Own(NamedTuple):
    """What a tree or a card says of its own game. `noun` is which of the two it is."""

    noun: str
    length: int
    fold: str
    answers: Words
    guesses: Words | None


def check_tree(tree: Tree | Reading, given: Given = NOTHING) -> Report:
    """The report on a tree, or on a file that has been read."""
    reading = Reading.of(tree) if isinstance(tree, Tree) else tree
    is_own_game = given.answers is None and given.max_guesses is None
    may_lose = is_own_game and reading.objective.may_lose
    return check(
        reading, *chosen_lists(reading, given), chosen_rules(reading, given), may_lose=may_lose
    )


def chosen_rules(reading: Reading, given: Given) -> Rules:
    """The file's rules, except where others are given."""
    own = reading.rules
    limit = own.max_guesses if given.max_guesses is None else given.max_guesses
    mode = given.mode or own.mode
    return replace(own, max_guesses=limit, **mode.flags)


def chosen_lists(reading: Reading, given: Given) -> tuple[Words, Words]:
    """The file's answers and guesses, except where others are given."""
    length, fold = len(reading.root.guess), reading.rules.fold
    return lists_in_force(Own("tree", length, fold, reading.answers, reading.guesses), given)


def lists_in_force(own: Own, given: Given) -> tuple[Words, Words]:
    """The answers and the guesses: those that are given, or else the file's own."""

    def loaded(source: WordSource, role: str) -> Words:
        words = load_list(
            source,
            role,
            parse_choices(given.column),
            encoding=given.encoding,
            length=given.length,
            fold=own.fold,
            note=given.note,
        )
        if (length := len(words[0])) != own.length:
            raise InputError(
                f"The {role} have {length} letters, but the {own.noun}'s words have {own.length}."
            )
        return words

    answers = own.answers if given.answers is None else loaded(given.answers, "answers")
    if given.guesses is None:
        guesses = own.guesses or default_guesses(answers)
    else:
        guesses = loaded(given.guesses, "guesses")
    return answers, merged(answers, guesses)


def check(
    reading: Reading, answers: Words, guesses: Words, rules: Rules, *, may_lose: bool = False
) -> Report:
    """The report on a tree that is held to these lists and rules.

    With `may_lose`, a game that runs past the limit is no problem.
    """
    from guesstree.verifier.graph import shape  # networkx is slow to import

    positions, graph_problems = shape(reading.root)
    # A word that is played but not accepted is replayed too, to be blamed for that alone.
    words = merged(guesses, reading.answers, (node.guess for node in positions.values()))
    games = replay(reading.root, [word for word in words if len(word) == len(reading.root.guess)])
    answer_set = set(answers)
    required = answer_set.union(
        () if reading.objective.may_lose else reading.objective.protected(guesses)
    )
    illegal = list(faults.illegal_guesses(games, rules.mode)) if rules.mode.has_hints else []
    obeys_hard_mode = (rules.hard and not illegal) or not any(faults.illegal_guesses(games, HARD))
    problems = [
        *graph_problems,
        *reading.problems,
        *faults.wrong_codes(reading.endings, games),
        *faults.unaccepted_words(positions, set(guesses)),
        *faults.missing_answers(games, required),
        *faults.unlisted_answers(reading, games, answers),
        *(() if may_lose else faults.late_answers(games, required, rules.max_guesses)),
        *illegal,
        *faults.untrue_figures(reading, games),
    ]
    settings = reading.settings or Settings(avoid=usual_avoid(guesses))
    accepted = guesses if reading.knows_guesses or guesses != reading.guesses else ()
    weights = reading.weights if answers == reading.answers else None
    return Report(
        _in_order(problems, reading),
        answers,
        guesses,
        rules,
        games.statistics(answers),
        games.statistics(word for word in accepted if word not in answer_set),
        obeys_hard_mode,
        reading.search,
        Policy.of(settings).avoided,
        weights,
        settings.on if weights else None,
        reading.objective.protect,
        settings.history_day if weights else None,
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
