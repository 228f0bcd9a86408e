"""Any tree or card file: its format, recognised by its content, and a tree's consistency."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from guesstree.files import StrPath, read_bytes
from guesstree.formats import jsontext, native, pocket, stored
from guesstree.formats.reading import Reading, default_guesses, played_words
from guesstree.model.alphabet import Alphabet, folded_letters
from guesstree.model.errors import GuesstreeError, InputError
from guesstree.model.limits import MAX_LINE_LENGTH, MAX_LINES
from guesstree.model.policy import usual_hidden
from guesstree.model.progress import Note, ignore
from guesstree.model.results.pocket import Pocket
from guesstree.model.results.problems import Problem
from guesstree.model.rules import Rules, score
from guesstree.model.tree import Node, Tree
from guesstree.model.words import bundled, display, merged, name_some
from guesstree.reading.text import (
    Line,
    content_lines,
    decode,
    line_at,
    naming,
    note_skipped,
    with_dotless_i,
)

CONVERT = (
    "Any tree can be converted to the paths format, which has a line for each answer: its guesses "
    "in order, with the answer last. Three such lines are `plant`, `plant,house` and "
    "`plant,house,mouse`."
)


def load_file(file: Path, encoding: str | None) -> Tree:
    """The tree in a file that does not contradict itself."""
    reading = read_file(file, encoding, None, ignore)
    played = played_words(reading.root)
    for problem in _contradictions(reading, played):
        raise GuesstreeError(
            f"{file} contradicts itself. {problem} `guesstree verify` lists every problem."
        )
    listed = reading.guesses or default_guesses(reading.answers)
    guesses = reading.guesses or merged(played, reading.answers, listed)
    return Tree(
        reading.root,
        reading.answers,
        guesses,
        reading.rules,
        reading.settings,
        reading.search,
        reading.weights,
        reading.knows_guesses if reading.guesses else listed == bundled("accepted"),
    )


def read_file(file: Path, encoding: str | None, fold: str | None, note: Note) -> Reading:
    """What a tree file says, contradictions and all."""
    found = read_any(file, encoding, fold, note)
    if isinstance(found, Pocket):
        raise InputError(
            f"{file} is a pocket card, not a tree. `guesstree verify` checks it, "
            "and `guesstree pocket` with its opening words prints it."
        )
    return found


def read_pocket(path: StrPath, encoding: str | None, fold: str | None, note: Note) -> Pocket:
    """The card in a file, or in a folder that `pocket` wrote."""
    file = _inside(Path(path), pocket.NAME)
    found = read_any(file, encoding, fold, note)
    if not isinstance(found, Pocket):
        raise InputError(f"{file} is a tree, not a pocket card.")
    return found


def read_any(path: Path, encoding: str | None, fold: str | None, note: Note) -> Reading | Pocket:
    """What a file says. A folder stands for the tree in it, or else for the card."""
    file = _inside(path, "tree.json", pocket.NAME)
    content = read_bytes(file)
    with _telling_of_stored(path), naming(file, note) as remark:
        # An encoding that is given for a word list must not garble a file that we wrote.
        is_ours = content.startswith((native.OPENING, pocket.OPENING))
        text = decode(content, None if is_ours else encoding)
        if text.count("\n") > MAX_LINES:
            raise InputError(f"it has more lines than the limit of {MAX_LINES:,}.")
        if not text.strip():
            raise InputError("the file is empty.")
        try:
            return _read_text(text, fold, remark, is_ours=is_ours)
        except RecursionError as error:
            raise InputError(jsontext.TOO_DEEP) from error


@contextmanager
def _telling_of_stored(path: Path) -> Iterator[None]:
    """Whoever names an opener may not know that a file has the same name."""
    try:
        yield
    except InputError as error:
        if str(path).lower() not in stored.openers():
            raise
        raise InputError(
            f"{error} To use the stored tree for {display(str(path))}, rename this file."
        ) from error


def _inside(path: Path, *names: str) -> Path:
    """The first of these files that the folder holds, or else the path as it is."""
    with suppress(OSError):
        return next((path / name for name in names if (path / name).is_file()), path)
    return path


def _read_text(text: str, fold: str | None, note: Note, *, is_ours: bool) -> Reading | Pocket:
    folded_letters(fold or "")  # a bad `fold` is no fault of the file's layout
    with nullcontext() if is_ours else _showing_paths():
        if (document := jsontext.parse(text, is_ours=is_ours)) is None:
            return _read_lines(text, fold or "", note)
    found: Reading | Pocket
    if pocket.recognises(document):
        found = pocket.read(document, fold)
        reading = Reading(Node(found.opening[0]), found.answers, rules=found.rules)
    elif native.recognises(document):
        found = reading = native.read(document, fold)
    else:
        with _showing_paths():
            found = reading = _read_json(document, fold or "", note)
    before, after = text[: document.start], text[document.end :]
    if before.strip() or after.strip():
        titles = content_lines(before.rpartition("\n")[0], note) if document.has_title else []
        around = chain(_numbered(before, 1), _numbered(after, line_at(text, document.end)))
        with _showing_paths():
            _skip(titles, around, reading, note)
    return found


@contextmanager
def _showing_paths() -> Iterator[None]:
    """Whatever is wrong with another program's file, its layout may be one that we do not read."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{error} {CONVERT}") from error


def _read_json(document: jsontext.Document, fold: str, note: Note) -> Reading:
    from guesstree.formats.foreign import flat, nested, unread

    top = document.value
    if isinstance(top, dict) and isinstance(top.get("format"), str | int | float):
        del top["format"]  # the name of the file's own format may look like a word
    alphabet = Alphabet.of(fold, str(top))
    if table := flat.find(top):
        reading = flat.read(table, document, alphabet, note)
    else:
        reading = nested.read(document, alphabet, note)
    reading = replace(reading, rules=Rules(fold=fold))
    unread.check_json(top, reading)
    return reading


def _read_lines(text: str, fold: str, note: Note) -> Reading:
    from guesstree.formats import csv, paths, selby
    from guesstree.formats.foreign import coded

    if long := re.search(rf"(?m)^.{{{MAX_LINE_LENGTH + 1}}}", text):
        raise InputError(
            f"line {line_at(text, long.start())} is longer than the limit of "
            f"{MAX_LINE_LENGTH:,} characters."
        )
    text = with_dotless_i(text, note)
    if not (lines := content_lines(text, note)):
        raise InputError("the file is empty, but for comments.")
    for reader in (selby, csv, coded, paths):
        if reader.recognises(lines):
            reading: Reading = reader.read(lines, Alphabet.of(fold, text), note)
            reading = replace(reading, rules=Rules(fold=fold))
            read = dict(lines[len(reading.titles) :])
            rest = (Line(n, whole.removeprefix(read.get(n, ""))) for n, whole in _numbered(text, 1))
            _skip(reading.titles, rest, reading, note)
            return reading
    raise InputError("this is not a tree in a layout that guesstree reads.")


def _numbered(text: str, first: int) -> Iterator[Line]:
    return map(Line, count(first), text.split("\n"))


def _skip(titles: Sequence[Line], left_out: Iterable[Line], reading: Reading, note: Note) -> None:
    """Report the titles, once it is sure that nothing left out is part of the tree."""
    from guesstree.formats.foreign import unread

    unread.check_lines(left_out, reading)
    for line in titles:
        note_skipped(line, "a title or header", note)


def _contradictions(reading: Reading, played: set[str]) -> Iterator[Problem]:
    """The faults that show without a replay of every word."""
    yield from reading.problems
    if reading.guesses and (refused := tuple(sorted(played.difference(reading.guesses)))):
        named = name_some(refused, hidden=usual_hidden(reading.guesses))
        yield Problem("unaccepted word", f"'guesses' lacks {named}.", refused)
    for rows, answer, line in reading.endings:
        for depth, (guess, code) in enumerate(rows):
            if score(guess, answer) != code:
                message = f"{display(guess)} does not get {code} from {display(answer)}."
                yield Problem("wrong code", message, (guess, answer), rows[:depth], line)
