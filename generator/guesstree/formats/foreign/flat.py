"""Other people's JSON with no nesting: a record for each game, or a key for each position.

[{"secret": "cigar", "played": ["bumpy"]}, ...]
{"bumpy00000": "cigar", "bumpy02222": "dumpy", "bumpy02222dumpy02222": "jumpy"}
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from guesstree.formats.codes import decipher, signs
from guesstree.formats.foreign import nested
from guesstree.formats.games import assemble
from guesstree.formats.jsontext import TOO_DEEP, Document, as_word
from guesstree.formats.reading import Ending, Reading
from guesstree.formats.shapes import ANSWER_KEYS, has_branches, is_code, names_guess
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_DEPTH, MAX_TABLES
from guesstree.model.progress import Note
from guesstree.model.results.problems import Problem
from guesstree.model.rules import Row, is_win, score
from guesstree.model.words import display, normalise
from guesstree.reading.text import check_length, check_size, is_word, quote

SAMPLE = 20
"""How many entries are looked at to recognise a layout."""


def find(value: Any) -> list[Any] | dict[str, Any] | None:
    """The records or the keyed positions, which may be wrapped in other objects, or else None."""
    if _are_records(value) or _are_positions(value):
        return value  # type: ignore[no-any-return]
    if not isinstance(value, dict) or len(value) > MAX_TABLES or names_guess(value):
        return None
    inner = (key for key, item in value.items() if isinstance(item, list | dict))
    found = {key: table for key in inner if (table := find(value[key]))}
    for key, table in found.items():
        if found.keys() != {key} or has_branches({k: v for k, v in value.items() if k != key}):
            raise InputError(f"there are games under {quote(key)}, and more beside them.")
        return table
    return None


def read(table: Any, document: Document, alphabet: Alphabet, note: Note) -> Reading:
    """What the file says, from the part of it that `find` gave."""
    if isinstance(table, dict):
        reading = nested.read_draft(_draft(table, alphabet), note)
    else:
        reading = _read_records(table, alphabet, note)
    return replace(reading, problems=[*reading.problems, *nested.given_twice(document.repeats)])


def _is_word(value: Any) -> bool:
    return isinstance(value, str) and is_word(normalise(value))


def _are_records(value: Any) -> bool:
    """Whether it is a list of objects that each have a word and a list, and are not branches."""
    some = value[:SAMPLE] if isinstance(value, list) else []
    if not some or not all(isinstance(record, dict) for record in some):
        return False
    words = [item for item in some[0].values() if _is_word(item)]
    if not words or any(isinstance(item, dict) for item in some[0].values()):
        return False
    keys = [key for key in islice(some[0], SAMPLE) if key.lower() not in ANSWER_KEYS]
    columns = [[record.get(key) for record in some] for key in keys]
    others = [column for column in columns if not _are_paths(column)]
    are_branches = any(
        _are_codes(column, len(word)) for column in others for word in words[:SAMPLE]
    )
    return len(others) < len(columns) and not are_branches


def _are_codes(column: list[Any], length: int) -> bool:
    """Whether each cell is one code, and all are in one notation."""
    if not all(
        is_code(cell, length) and cell[1:] and not is_code(cell[0], length) for cell in column
    ):
        return False
    used = {sign for cell in column for sign in signs(str(cell))}
    return len(used) <= 3


def _are_paths(column: list[Any]) -> bool:
    """Whether the cells are lists of words, not codes, and most of them start alike."""
    if not all(isinstance(cell, list) and all(map(_is_word, cell[:MAX_DEPTH])) for cell in column):
        return False
    firsts = [normalise(cell[0]) for cell in column if cell]
    is_shared = 2 * max(map(firsts.count, firsts), default=0) > len(firsts)
    are_codes = all(
        not normalise(it).strip("bxyg012") for cell in column for it in cell[:MAX_DEPTH]
    )
    return is_shared and not are_codes


def _only_key(records: list[Any], holds: Callable[[str, list[Any]], bool], what: str) -> str:
    some = records[:SAMPLE]
    keys = [key for key in some[0] if holds(key, [record.get(key) for record in some])]
    if len(keys) != 1:
        raise InputError(
            f"{what} could be under any of {', '.join(map(quote, (keys or list(some[0]))[:4]))}."
        )
    return keys[0]  # type: ignore[no-any-return]


def _games(records: list[Any], alphabet: Alphabet) -> Iterator[tuple[list[str], str, list[str]]]:
    """Each record's guesses, its answer, and its codes if it has any."""
    check_size(len(records))
    is_named = any(key.lower() in ANSWER_KEYS for key in records[0])
    played = _only_key(records, lambda _, column: _are_paths(column), "a game's guesses")
    secret = _only_key(
        records,
        lambda key, column: key.lower() in ANSWER_KEYS if is_named else all(map(_is_word, column)),
        "a game's answer",
    )
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict) or not isinstance(record.get(played), list):
            raise InputError(f"game {number} has no list of guesses under {quote(played)}.")
        if len(record[played]) > MAX_DEPTH:
            raise InputError(TOO_DEEP)
    first = as_word(records[0][secret], None, alphabet, "the answer of game 1")
    check_length(first)
    for number, record in enumerate(records, 1):
        answer = as_word(record.get(secret), len(first), alphabet, f"the answer of game {number}")
        place = f"a guess of game {number}"
        guesses = [as_word(guess, len(first), alphabet, place) for guess in record[played]]
        labels: list[str] = []
        for key, item in record.items():
            if key == played or not item or not isinstance(item, list | dict):
                continue
            are_codes = isinstance(item, list) and all(is_code(code, len(first)) for code in item)
            if are_codes and len(item) == len(guesses) and not labels:
                labels = [" ".join(map(str, c)) if isinstance(c, list) else c for c in item]
            elif not all(type(figure) in (int, float) for figure in item):
                raise InputError(f"game {number} has more under {quote(key)}, in no known shape.")
        yield guesses, answer, labels


def _read_records(records: list[Any], alphabet: Alphabet, note: Note) -> Reading:
    """The winning guess is the last of every list, or is left out of them all."""
    games = list(_games(records, alphabet))
    lists_wins = any(guesses[-1:] == [answer] for guesses, answer, _ in games)
    claims = [
        (guess, label, answer)
        for guesses, answer, labels in games
        for guess, label in zip(guesses, labels, strict=False)
    ]
    codes = decipher(sorted({label for _, label, _ in claims}), claims, len(games[0][1]), note)
    for _, label, answer in claims:
        if label not in codes:
            raise InputError(f"{quote(label)}, in the game for {display(answer)}, is not a code.")
    endings, problems = [], []
    for number, (guesses, answer, labels) in enumerate(games, 1):
        if lists_wins and guesses[-1:] != [answer]:
            raise InputError(f"game {number} does not end with {display(answer)}, its answer.")
        given = [codes[label] for label in labels] or [score(guess, answer) for guess in guesses]
        rows = tuple(map(Row, guesses, given))
        if lists_wins and not is_win(given[-1]):
            message = f"the last code, for {display(answer)}, is {given[-1]} and not all green."
            problems.append(Problem("wrong code", message, (answer,), rows[:-1]))
        endings.append(Ending(rows[:-1] if lists_wins else rows, answer))
        if len(endings[-1].rows) == MAX_DEPTH:
            raise InputError(TOO_DEEP)
    return replace(assemble(endings, problems), labels=codes)


def _rows(key: str, length: int) -> list[tuple[str, str]]:
    """The words and codes that a key spells out, or none. A dash may be a sign or a separator."""
    for more in ("", r"\-_."):
        text = re.sub(rf"[\s,;:|/=>→()\[\]'\"\ufe0e\ufe0f{more}]", "", normalise(key))
        pieces = [text[at : at + length] for at in range(0, len(text), length)]
        rows = list(zip(pieces[::2], pieces[1::2], strict=False))
        is_whole = len(text) == 2 * length * len(rows)
        if is_whole and all(is_word(word) and len(set(code)) <= 3 for word, code in rows):
            return rows
    return []


def _are_positions(value: Any) -> bool:
    """Whether most keys spell out rows that start alike, and lead to a word."""
    some = list(islice(value.items(), SAMPLE)) if isinstance(value, dict) else []
    found = [_rows(key[:2000], len(normalise(word))) for key, word in some if _is_word(word)]
    firsts = [rows[0][0] for rows in found if rows]
    return 2 * max(map(firsts.count, firsts), default=0) >= len(some) > 0 and not names_guess(value)


def _draft(positions: dict[str, Any], alphabet: Alphabet) -> nested.Draft:
    """The tree that the keys describe. Where they disagree, it has two branches for one code."""
    check_size(len(positions))
    rows = (_rows(k[:2000], len(normalise(w))) for k, w in positions.items() if _is_word(w))
    opener = alphabet.word(next(filter(None, rows))[0][0])
    check_length(opener)
    root = nested.Draft(opener, [], [])
    known: dict[tuple[int, str, str], nested.Draft] = {}
    for key, value in positions.items():
        if not (found := _rows(key, len(opener))):
            # Such a key may name the opener, or hold a remark or a count.
            word = alphabet.word(value) if isinstance(value, str) else ""
            is_guess = len(word) == len(opener) and word != opener
            if is_guess or isinstance(value, list | dict):
                raise InputError(f"the key {quote(key)} is not words with a code after each.")
            continue
        if len(found) > MAX_DEPTH:
            raise InputError(TOO_DEEP)
        if alphabet.word(found[0][0]) != opener:
            raise InputError(f"the key {quote(key)} does not start with {display(opener)}.")
        node, words = root, [*(word for word, _ in found[1:]), value]
        for (_, label), word in zip(found, words, strict=True):
            guess = as_word(word, len(opener), alphabet, f"the guess under {quote(key)}")
            if (step := (id(node), label, guess)) not in known:
                known[step] = nested.Draft(guess, [], [])
                node.branches.append((label, known[step]))
            node = known[step]
    return root
