"""Other people's JSON: guesses and codes, nested under any key names."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from guesstree.formats.codes import Claim, decipher
from guesstree.formats.jsontext import TOO_DEEP, Document, Repeat, as_word, guess_after
from guesstree.formats.reading import Ending, Reading, played_words, repeated_answers
from guesstree.formats.shapes import take_apart, words_in
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.progress import Note
from guesstree.model.results.problems import Problem, Rows
from guesstree.model.rules import Row, is_win
from guesstree.model.tree import Node
from guesstree.model.words import display, normalise
from guesstree.reading.text import check_length, check_size, quote


class Draft(NamedTuple):
    """A node with its codes as they are written."""

    guess: str
    branches: list[tuple[str, Any]]
    """Each code with its Draft, or with the JSON that stands there if that holds no word."""
    repeats: list[str]


def read(document: Document, alphabet: Alphabet, note: Note) -> Reading:
    """What the file says. The answers are its leaves and the guesses with an all-green entry."""
    repeated = {id(entry): (entry, keys) for entry, keys in document.repeats}
    is_olsons = isinstance(document.value, dict) and document.value.keys() >= {"guess", "map"}
    reading = read_draft(_draft(document.value, repeated, alphabet), note, is_olsons=is_olsons)
    return replace(reading, problems=[*reading.problems, *given_twice(repeated.values())])


def given_twice(repeats: Iterable[Repeat]) -> list[Problem]:
    """The repeated keys that belong to no one position. All but the last were lost in parsing."""
    keys = (key for _, keys in repeats for key in keys)
    return [Problem("duplicate key", f"{quote(key)} is given twice.") for key in keys]


def read_draft(draft: Draft, note: Note, *, is_olsons: bool = False) -> Reading:
    """The tree with its codes put into our notation."""
    labels = {label for node in _below(draft) for label, _ in node.branches}
    if is_olsons and all(label.isdigit() for label in labels):
        digits = (label for label in labels if len(label) == len(draft.guess))
        codes = {d: d.translate(str.maketrans("012", "BYG")) for d in digits if not d.strip("012")}
    else:
        codes = decipher(sorted(labels), _claims(draft), len(draft.guess), note)
    endings: list[Ending] = []
    problems: list[Problem] = []
    root = _node(draft, (), codes, endings, problems)
    answers = {ending.answer for ending in endings}
    if not is_olsons and not any(map(is_win, codes.values())):
        solved = root.statistics(played_words(root)).lengths
        if solved.keys() - answers:
            note("no code is all green, so every guess that fits its own position is an answer.")
        answers.update(solved)
    problems += repeated_answers(endings)
    return Reading(root, tuple(sorted(answers)), endings=endings, problems=problems, labels=codes)


def _draft(value: Any, repeated: dict[int, Repeat], alphabet: Alphabet) -> Draft:
    """The nodes. Each object that they are read from is taken out of `repeated`."""
    leaves = count(1)

    def draft(entry: Any, rows: Rows, length: int | None) -> Draft:
        place = guess_after(rows)
        parts = take_apart(entry, length, place)
        guess = as_word(parts.guess, length, alphabet, place)
        check_length(guess)
        if not parts.branches:
            check_size(next(leaves))
        branches = []
        for label, child in parts.branches:
            if _has_node(child, len(guess)):
                if len(rows) > MAX_DEPTH:
                    raise InputError(TOO_DEEP)
                child = draft(child, (*rows, Row(guess, _brief(label))), len(guess))
            branches.append((label, child))
        repeats = [
            key for o in parts.objects if id(o) in repeated for key in repeated.pop(id(o))[1]
        ]
        return Draft(guess, branches, repeats)

    return draft(value, (), None)


def _has_node(value: Any, length: int) -> bool:
    if isinstance(value, str):
        return len(normalise(value)) == length
    return (isinstance(value, dict) and "guess" in value) or any(words_in(value, length))


def _brief(label: str) -> str:
    return label if label.isprintable() and len(label) <= 40 else quote(label)


def _below(draft: Draft) -> Iterator[Draft]:
    """The node and all below it."""
    yield draft
    for _, child in draft.branches:
        if isinstance(child, Draft):
            yield from _below(child)


def _claims(root: Draft) -> Iterator[Claim]:
    """For each branch, that its first leaf gives its code."""
    for node in _below(root):
        for label, child in node.branches:
            if isinstance(child, Draft):
                ends = (n for n in _below(child) if Draft not in {type(c) for _, c in n.branches})
                yield node.guess, label, next(ends).guess


def _node(
    draft: Draft, rows: Rows, codes: dict[str, str], endings: list[Ending], problems: list[Problem]
) -> Node:
    """The node in our notation. Its endings and contradictions are added to those given."""
    guess, place, node = draft.guess, guess_after(rows), Node(draft.guess)
    given = Counter(codes.get(label, label) for label, _ in draft.branches)
    for key in [*draft.repeats, *(code for code in given if given[code] > 1)]:
        message = f"{quote(key)} is given twice with {display(guess)}."
        problems.append(Problem("duplicate key", message, (), rows))
    # Where a file fills its unused codes with null, a null marks no win.
    padded = any(not child and not is_win(codes.get(label, "B")) for label, child in draft.branches)
    wins = False
    for label, child in draft.branches:
        if (code := codes.get(label)) is None:
            raise InputError(f"{quote(label)}, a code of {place}, is not {len(guess)} colours.")
        below = (*rows, Row(guess, code))
        if is_win(code):
            wins = bool(child) or not padded
            for won in (n.guess for n in _below(child)) if isinstance(child, Draft) else ():
                if won != guess:
                    message = f"play goes on to {display(won)} after {display(guess)} {code}."
                    problems.append(Problem("wrong code", message, (guess, won), rows))
                    break
        elif isinstance(child, Draft):
            if len(below) == MAX_DEPTH:
                raise InputError(TOO_DEEP)
            node.next[code] = _node(child, below, codes, endings, problems)
        elif child not in (None, {}, []):
            as_word(child, len(guess), Alphabet(), guess_after(below))
    if wins or not node.next:
        endings.append(Ending(rows, guess))
        check_size(len(endings))
    return node
