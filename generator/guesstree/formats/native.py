"""guesstree's own JSON file, which holds a tree together with its rules and word lists."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, fields, replace
from datetime import date
from itertools import count
from typing import Any, TypeVar, get_args

import orjson

from guesstree.formats.jsontext import (
    TOO_DEEP,
    Document,
    as_word,
    duplicate_keys,
    guess_after,
    refuse_branches,
)
from guesstree.formats.reading import Reading, played_words
from guesstree.model.alphabet import Alphabet, folded_letters
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_DEPTH, MAX_WEIGHT
from guesstree.model.policy import usual_hidden
from guesstree.model.results.problems import Problem
from guesstree.model.rules import Row, Rules, is_win
from guesstree.model.settings import Pool, Search, Settings, StrategyName
from guesstree.model.tree import Node, Tree
from guesstree.model.words import BUNDLED, Words, display, name_some, notice, stored
from guesstree.reading.text import check_length, check_size, quote

VERSION = 2
"""The newest. A tree is written in the oldest version that plays and scores it rightly."""
OPENING = b'{"format":"guesstree"'
"""How every file that `write` makes begins."""

Section = TypeVar("Section", Rules, Settings, Search)


def write(tree: Tree) -> bytes:
    """The file for a tree. Equal trees give equal bytes."""
    answers, others = tree.statistics, tree.other_statistics
    folded = {chr(letter): same for letter, same in folded_letters(tree.rules.fold).items()}
    document = {
        "format": "guesstree",
        "version": 2 if tree.rules.fold else 1,
        "rules": {"length": tree.length, **_rules_json(tree.rules)},
        **({"fold_letters": folded} if folded else {}),
        "settings": tree.settings,
        "search": tree.search,
        "statistics": {
            "total": answers.total,
            "worst": answers.worst,
            "histogram": answers.histogram,
            **({"others_histogram": others.histogram} if tree.knows_guesses else {}),
        },
        "root": _as_json(tree.root),
        "answers": tree.answers,
        "guesses": tree.guesses,
        **({} if tree.knows_guesses else {"knows_guesses": False}),
        **({"notice": text} if (text := notice(tree.guesses)) else {}),
    }
    if tree.weights is not None:
        document["weights"] = {stored(w): float(tree.weights[w]) for w in tree.answers}
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_SUBCLASS
    return orjson.dumps(document, stored, options)


def _rules_json(rules: Rules) -> dict[str, Any]:
    """A rare rule is written only where it holds, as a reader refuses one that it doesn't know."""
    return {name: v for name, v in asdict(rules).items() if v or name == "hard"}


def _as_json(node: Node) -> dict[str, Any]:
    if not node.next:
        return {"guess": node.guess}
    branches = {code: _as_json(node.next[code]) for code in sorted(node.next)}
    return {"guess": node.guess, "next": branches}


def recognises(document: Document) -> bool:
    """Whether the JSON claims to be such a file, or is one that has lost its `format`."""
    top = document.value if isinstance(document.value, dict) else {}
    if isinstance(name := top.get("format"), str):
        return name.lower().startswith("guesstree")
    return "format" not in top and "root" in top and isinstance(top.get("rules"), dict)


def read(document: Document, fold: str | None) -> Reading:
    """What the file says. Only `format`, `version` and `root` are required."""
    top = document.value
    _check_version(top)
    problems = list(duplicate_keys(document))
    rules = _section(top, "rules", Rules)
    rules = rules if fold is None else replace(rules, fold=fold)
    alphabet = Alphabet.of(rules.fold, _letters(top))
    opener = as_word(_object(top, "root").get("guess"), None, alphabet, "the opener")
    check_length(opener)
    _check_unknown(top)
    answers, guesses = (_words(top, key, len(opener), alphabet) for key in ("answers", "guesses"))
    root = _root(top["root"], len(opener), alphabet, guesses or (), problems)
    if answers is None:
        answers = tuple(sorted(root.statistics(played_words(root)).lengths))
    problems += _list_problems(answers, guesses)
    figures = _object(top, "statistics") | {"length": _object(top, "rules").get("length")}
    return Reading(
        root,
        tuple(dict.fromkeys(answers)),
        guesses and tuple(dict.fromkeys(guesses)),
        rules,
        read_settings(top, len(opener), alphabet),
        _section(top, "search", Search),
        {name: figure for name, figure in figures.items() if figure is not None},
        problems=problems,
        weights=_weights(top, answers, alphabet),
        knows_guesses=top.get("knows_guesses") is not False,
    )


def _letters(top: dict[str, Any]) -> str:
    """Text that holds every letter of the game."""
    try:
        return "".join(top["guesses"])
    except (KeyError, TypeError):
        return str(top.get("root"))


def _check_version(top: dict[str, Any]) -> None:
    version = top.get("version")
    if top.get("format") != "guesstree":
        raise InputError(f"the format is {quote(top.get('format'))}, not 'guesstree'.")
    if type(version) not in (int, float) or not version >= 1:  # type: ignore[operator]
        raise InputError(f"'version' must be a number from 1 up, not {quote(version)}.")
    if version not in range(1, VERSION + 1):
        raise InputError(
            f"format version {version} is newer than this release reads ({VERSION}). "
            "Upgrade guesstree."
        )


def _check_unknown(top: dict[str, Any]) -> None:
    """A key that we do not know may be ignored, unless it changes the game or holds more tree."""
    for name in _object(top, "rules").keys() - {"length", *(f.name for f in fields(Rules))}:
        raise InputError(f"this release does not know the rule {quote(name)}. Upgrade guesstree.")
    known = ("format", "version", "rules", "fold_letters", "settings", "search", "statistics")
    refuse_branches(top, (*known, "root", "answers", "guesses", "weights", "notice"), "the file")


def _object(top: dict[str, Any], key: str) -> dict[str, Any]:
    value = top.get(key)
    if not isinstance(value, dict | None):
        raise InputError(f"'{key}' must be an object, not {quote(value)}.")
    return value or {}


def read_settings(top: dict[str, Any], length: int, alphabet: Alphabet) -> Settings | None:
    """The file's settings, if it has any."""
    if top.get("settings") is None:
        return None
    section = _upgraded(_object(top, "settings"))
    lists: dict[str, Any] = {}
    for key, names in (
        ("pool", (*get_args(Pool), *BUNDLED)),
        ("avoid", ("none", *BUNDLED)),
        ("protect", ("answers", *BUNDLED)),
        ("past", ("used",)),
        ("opening", ()),
    ):
        if isinstance(value := section.pop(key, None), list):
            lists[key] = tuple(
                as_word(word, length, alphabet, f"an entry of '{key}'") for word in value
            )
        elif value in names:
            lists[key] = value
        elif value is not None:
            raise InputError(f"'settings.{key}' cannot be {quote(value)}.")
    lists |= {key: _day(key, section.pop(key, None)) for key in ("on", "history_day")}
    return replace(_section({"settings": section}, "settings", Settings), **lists)


def _upgraded(section: dict[str, Any]) -> dict[str, Any]:
    """Release 1.0 kept a list's pool in `pool_words`, and called every narrow search `entropy`."""
    is_searched = section.get("guarantee") is True or section.get("fewest_losses") is True
    if is_searched and section.get("strategy", "entropy") == "entropy":
        section = section | {"strategy": "search"}
    pool = section.get("pool_words")
    return section | {"pool": section.get("pool") if pool is None else pool}


def _day(key: str, value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError):
            return date.fromisoformat(value).isoformat()
    raise InputError(f"'settings.{key}' must be a day as YYYY-MM-DD, not {quote(value)}.")


def _weights(top: dict[str, Any], answers: Words, alphabet: Alphabet) -> dict[str, float] | None:
    """The stored weights: one for each answer, none below zero and not all zero."""
    if top.get("weights") is None:
        return None
    weights: dict[str, float] = {}
    for key, weight in _object(top, "weights").items():
        if type(weight) not in (int, float) or not 0 <= weight <= MAX_WEIGHT:
            raise InputError(f"the weight of {quote(key)} cannot be {quote(weight)}.")
        if weights.setdefault(alphabet.word(key), float(weight)) != float(weight):
            raise InputError(f"'weights' has two weights for {quote(key)}.")
    if lacking := [word for word in answers if word not in weights]:
        raise InputError(f"'weights' lacks {name_some(lacking, hidden=usual_hidden(answers))}.")
    if extra := sorted(weights.keys() - answers):
        raise InputError(f"'weights' has {quote(extra[0])}, which is not an answer.")
    if not any(weights.values()):
        raise InputError("'weights' must have a weight above zero.")
    return weights


def _section(top: dict[str, Any], key: str, kind: type[Section]) -> Section:
    """The section's known keys, each of the same type as its default."""
    section = _object(top, key)
    defaults = {field.name: field.default for field in fields(kind) if field.name in section}
    choices = {"strategy": (*get_args(StrategyName), "search")}
    for name, default in defaults.items():
        value = section[name]
        types: tuple[type, ...] = (type(default), int) if default is None else (type(default),)
        types += (float,) * (name == "lost_share_bound")
        if type(value) not in types or value not in choices.get(name, [value]):
            raise InputError(f"'{key}.{name}' cannot be {quote(value)}.")
        if isinstance(value, int) and not -(2**63) <= value < 2**64:
            raise InputError(f"'{key}.{name}' is too large.")
        if name.endswith("lost_bound") and (value or 0) < 0:
            raise InputError(f"'{key}.{name}' cannot be {value}.")
    return kind(**{name: section[name] for name in defaults})


def _words(top: dict[str, Any], key: str, length: int, alphabet: Alphabet) -> Words | None:
    """A stored list, sorted, with any duplicates still in it."""
    words = top.get(key)
    if words is None:
        return None
    if not isinstance(words, list) or not words:
        raise InputError(f"'{key}' must be a list of words, not {quote(words)}.")
    check_size(len(words))
    if not (alphabet.is_plain and _are_plain(words, length)):
        words = [as_word(word, length, alphabet, f"an entry of '{key}'") for word in words]
    return tuple(sorted(words))


def _are_plain(words: list[Any], length: int) -> bool:
    """Whether all are lower-case ASCII words of this length, the usual case, decided quickly."""
    if set(map(type, words)) != {str} or set(map(len, words)) != {length}:
        return False
    letters = "".join(words)
    return letters.isascii() and letters.isalpha() and letters.islower()


def _list_problems(answers: Words, guesses: Words | None) -> list[Problem]:
    problems = [
        Problem("repeated answer", f"'answers' lists {display(word)} {times} times.", (word,))
        for word, times in Counter(answers).items()
        if times > 1
    ]
    if guesses and (refused := tuple(sorted(set(answers).difference(guesses)))):
        named = name_some(refused, hidden=usual_hidden(guesses))
        message = f"'answers' has {named}, which 'guesses' lacks."
        problems.append(Problem("unaccepted word", message, refused))
    return problems


def _root(
    entry: object, length: int, alphabet: Alphabet, guesses: Words, problems: list[Problem]
) -> Node:
    """The nodes. Every look-up pays for this walk, so no word or code is checked twice."""
    checked = set(guesses if alphabet.is_plain else ())
    codes: set[str] = set()
    rows: list[tuple[str, str]] = []
    leaves = count(1)

    def as_node(entry: object) -> Node:
        if not isinstance(entry, dict):
            raise InputError(f"{guess_after(rows)} must be in an object, not {quote(entry)}.")
        guess = entry.get("guess")
        if not isinstance(guess, str) or guess not in checked:
            guess = as_word(guess, length, alphabet, guess_after(rows))
        node, branches = Node(guess, {}), entry.get("next")
        if len(entry) > 1 + (branches is not None):
            refuse_branches(entry, ("guess", "next"), guess_after(rows))
        if not branches:
            check_size(next(leaves))
        if branches is None:
            return node
        if not isinstance(branches, dict):
            raise InputError(f"'next' of {guess_after(rows)} must be an object.")
        if branches and len(rows) + 1 == MAX_DEPTH:
            raise InputError(TOO_DEEP)
        for code, child in branches.items():
            if code in codes or is_branch(guess, code):
                rows.append((guess, code))
                node.next[code] = as_node(child)
                rows.pop()
        return node

    def is_branch(guess: str, code: str) -> bool:
        if len(code) != length or code.strip("BYG"):
            raise InputError(
                f"{quote(code)}, a code of {guess_after(rows)}, must be {length} of B, Y and G."
            )
        if is_win(code):
            message = f"play goes on after {display(guess)} {code}."
            problems.append(Problem("wrong code", message, (guess,), tuple(map(Row._make, rows))))
            return False
        codes.add(code)
        return True

    return as_node(entry)
