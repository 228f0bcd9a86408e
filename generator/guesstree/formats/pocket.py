"""pocket.json, which holds a pocket card. Only `opening` and `rules` are required."""

from typing import Any

import orjson

from guesstree.formats.jsontext import Document, as_word, refuse_branches
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import GAME_GUESSES, MAX_DEPTH
from guesstree.model.policy import usual_hidden
from guesstree.model.results.pocket import Pocket
from guesstree.model.results.problems import Rows, spell
from guesstree.model.rules import Row, Rules
from guesstree.model.words import BUNDLED, Words, display, name_some, notice, stored
from guesstree.reading.text import check_length, check_size, quote

NAME = "pocket.json"
FORMAT = "guesstree-pocket"
VERSION = 1
OPENING = f'{{"format":"{FORMAT}"'.encode()
"""How every file that `write` makes begins."""


def rules_json(card: Pocket) -> list[dict[str, object]]:
    return [
        {"rows": [list(row) for row in rows], "guess": guess}
        for rows, guess in card.exceptions.items()
    ]


def write(card: Pocket) -> bytes:
    """The file for a card, with a line for each key and each rule. Equal cards give equal bytes."""

    def dumped(value: object) -> bytes:
        return orjson.dumps(value, stored, orjson.OPT_PASSTHROUGH_SUBCLASS)

    rules = b",".join(b"\n " + dumped(rule) for rule in rules_json(card))
    document = {
        "format": FORMAT,
        "version": VERSION,
        "opening": card.opening,
        "rules": orjson.Fragment(b"[" + rules + b"]"),
        "max_guesses": card.rules.max_guesses,
        "fold": card.rules.fold or None,
        "avoid": card.avoid,
        "answers": card.answers,
        "guesses": card.guesses,
        "notice": notice(card.guesses) or None,
    }
    lines = (dumped(key) + b":" + dumped(it) for key, it in document.items() if it is not None)
    return b"{" + b",\n".join(lines) + b"}\n"


def recognises(document: Document) -> bool:
    """Whether the JSON claims to be a card, or has a card's keys and nothing of a tree."""
    top = document.value if isinstance(document.value, dict) else {}
    if top.get("format") == FORMAT:
        return True
    lists = [isinstance(top.get(key), list) for key in ("opening", "rules")]
    return "root" not in top and (all(lists) or (any(lists) and top.keys() <= {"opening", "rules"}))


def read(document: Document, fold: str | None) -> Pocket:
    """The card. A list that the file lacks is empty. A `fold` overrules the file's own."""
    top = document.value
    _check_version(top)
    for _, keys in document.repeats:
        raise InputError(f"the key {quote(keys[0])} is given twice.")
    refuse_branches(top, ("opening", "rules", "answers", "guesses", "avoid"), "the card")
    rules = _rules(top, fold)
    alphabet = Alphabet.of(rules.fold, str([top.get("guesses"), top.get("opening")]))
    listed = _list(top, "opening")
    if not 1 <= len(listed) <= MAX_DEPTH:
        raise InputError(f"'opening' must have from 1 to {MAX_DEPTH} words, not {len(listed):,}.")
    check_length(opener := as_word(listed[0], None, alphabet, "the opener"))

    def words(key: str) -> Words:
        entries = _list(top, key)
        check_size(len(entries))
        if not entries:
            raise InputError(f"'{key}' has no words.")
        return tuple(as_word(it, len(opener), alphabet, f"an entry of '{key}'") for it in entries)

    opening = words("opening")
    answers, guesses = (
        () if top.get(key) is None else tuple(sorted(set(words(key))))
        for key in ("answers", "guesses")
    )
    if guesses and (refused := sorted(set(answers).difference(guesses))):
        named = name_some(refused, hidden=usual_hidden(answers))
        raise InputError(f"'answers' has {named}, which 'guesses' lacks.")
    avoid = top.get("avoid", "offensive")
    if isinstance(avoid, list):
        avoid = words("avoid") if avoid else ()
    elif avoid not in ("none", *BUNDLED):
        raise InputError(f"'avoid' cannot be {quote(avoid)}.")
    return Pocket(opening, _exceptions(top, opening, alphabet), answers, guesses, rules, avoid)


def _check_version(top: dict[str, Any]) -> None:
    if "format" not in top:
        return
    if top["format"] != FORMAT:
        raise InputError(f"the format is {quote(top['format'])}, not '{FORMAT}'.")
    version = top.get("version")
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        raise InputError(f"'version' must be a number from 1 up, not {quote(version)}.")
    if version > VERSION:
        raise InputError(
            f"card version {quote(version)} is newer than this release reads ({VERSION}). "
            "Upgrade guesstree."
        )


def _rules(top: dict[str, Any], fold: str | None) -> Rules:
    limit, own_fold = top.get("max_guesses", GAME_GUESSES), top.get("fold", "")
    if isinstance(limit, bool) or limit not in range(1, MAX_DEPTH + 1):
        raise InputError(
            f"'max_guesses' must be a whole number from 1 to {MAX_DEPTH}, not {quote(limit)}."
        )
    if not isinstance(own_fold, str):
        raise InputError(f"'fold' must be text, as for --fold, not {quote(own_fold)}.")
    return Rules(False, int(limit), own_fold if fold is None else fold)


def _list(entry: dict[str, Any], key: str, owner: str = "the card") -> list[Any]:
    if key not in entry:
        raise InputError(f"{owner} has no '{key}'.")
    if not isinstance(value := entry[key], list):
        raise InputError(f"'{key}' of {owner} must be a list, not {quote(value)}.")
    return value


def _exceptions(top: dict[str, Any], opening: Words, alphabet: Alphabet) -> dict[Rows, str]:
    found: dict[Rows, str] = {}
    length = len(opening[0])
    for number, rule in enumerate(_list(top, "rules"), 1):
        name = f"rule {number}"
        if not isinstance(rule, dict):
            raise InputError(
                f"{name} must be an object with 'rows' and 'guess', not {quote(rule)}."
            )
        refuse_branches(rule, ("rows", "guess"), name)
        if len(listed := _list(rule, "rows", name)) >= MAX_DEPTH:
            raise InputError(f"{name} is deeper than the limit of {MAX_DEPTH} guesses.")
        rows = tuple(
            _row(row, length, alphabet, f"row {place} of {name}")
            for place, row in enumerate(listed, 1)
        )
        if tuple(row.guess for row in rows[: len(opening)]) != opening:
            words = " ".join(map(display, opening))
            raise InputError(f"the rows of {name} must start with the whole opening, {words}.")
        if rule.get("guess") is None:
            raise InputError(f"{name} has no 'guess'.")
        guess = as_word(rule["guess"], length, alphabet, f"the guess of {name}")
        if found.setdefault(rows, guess) != guess:
            raise InputError(
                f"{name} plays {display(guess)} after {spell(rows)}, "
                f"but an earlier rule plays {display(found[rows])}."
            )
    return found


def _row(row: object, length: int, alphabet: Alphabet, place: str) -> Row:
    if not isinstance(row, list) or len(row) != 2:
        raise InputError(f"{place} must be a word and its code, not {quote(row)}.")
    word, code = row
    if not isinstance(code, str) or len(code) != length or code.upper().strip("BYG"):
        raise InputError(f"the code in {place}, {quote(code)}, must be {length} of B, Y and G.")
    return Row(as_word(word, length, alphabet, f"the word in {place}"), code.upper())
