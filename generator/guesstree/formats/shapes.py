"""The shapes that a node takes in other people's JSON, whatever its keys are called."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from guesstree.formats.codes import signs
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_LENGTH, MIN_LENGTH
from guesstree.model.words import normalise
from guesstree.reading.text import is_word, quote

GUESS_KEYS = ("guess", "word", "best_guess", "bestguess", "next_guess", "nextguess")
ANSWER_KEYS = ("answer", "secret", "solution", "target", "hidden")
CODE_KEYS = ("code", "pattern", "feedback", "hint", "clue", "response", "result", "score")
_WORD_KEYS = (*GUESS_KEYS, *ANSWER_KEYS, "next", "then")
"""Under any other key, a single word may be a name or a remark."""

Branches = list[tuple[str, Any]]


class Parts(NamedTuple):
    """One node, taken apart."""

    guess: Any
    branches: Branches
    objects: list[Any]
    """The JSON objects that it was read from."""


def take_apart(entry: Any, length: int | None, place: str) -> Parts:
    """A node's guess and branches. `length` is None for the opener. Nothing like a branch is left.

    A node is a word, `[word, branches]`, `{word: branches}`, or an object with the word under one
    key and the branches under another or beside it. It may be wrapped in other objects.
    """
    if isinstance(entry, list) and len(entry) == 1:
        return take_apart(entry[0], length, place)
    if isinstance(entry, list) and len(entry) == 2 and not isinstance(entry[1], str):
        entry = {"guess": entry[0], "next": entry[1]}
    if not isinstance(entry, dict):
        return Parts(entry, [], [])
    key = _guess_key(entry, length, place)
    if key is None:
        return _unnamed(entry, length, place)
    if not isinstance(entry[key], str):
        return Parts(entry[key], [], [entry])
    size = length or len(normalise(entry[key]))
    guess = normalise(entry[key])
    rest = {name: value for name, value in entry.items() if name != key}
    found = {name: some for name, value in rest.items() if (some := _branches(value, size))}
    beside = [name for name in rest if name not in found and _is_branch(name, rest[name], size)]
    nodes = [name for name in found if not name.islower() or names_guess(rest[name])]
    if beside or any(_is_label(name, size) for name in nodes):
        branches = [
            (k, v) for k, v in rest.items() if k in beside or k.isdigit() or _holds_node(v, size)
        ]
        return Parts(entry[key], branches, [entry])
    used = max(found, key=lambda name: any(words_in(rest[name], size)), default=None)
    for name, value in rest.items():
        if name == used:
            continue
        is_remark = isinstance(value, str) and name.lower() not in _WORD_KEYS
        has_words = not used and not is_remark and set(words_in(value, size)) - {guess}
        if has_words or has_branches(value):
            raise InputError(
                f"{place}, {quote(entry[key])}, has more words under {quote(name)}, "
                "in no known shape or of another length."
            )
    return Parts(entry[key], found[used] if used else [], [entry, entry.get(used)])


def has_branches(value: Any) -> bool:
    """Whether anything in the value looks like a branch, even one with a word of another length."""
    if not isinstance(value, dict) and all(isinstance(item, str) for item in _items(value)):
        return False
    return any(_has_branches(value, length) for length in _lengths(value))


def _lengths(value: Any) -> set[int]:
    """The lengths of the words in a value, of those that a game may have."""
    return {len(word) for word in words_in(value, None) if len(word) <= MAX_LENGTH}


def _has_branches(value: Any, length: int) -> bool:
    if not any(words_in(value, length)):
        return False
    if names_guess(value):
        return True
    inner = (item for item in _items(value) if isinstance(item, dict | list))
    return bool(_branches(value, length)) or any(_has_branches(item, length) for item in inner)


def words_in(value: Any, length: int | None) -> Iterator[str]:
    """The words in a value, at any depth. Of its keys, those with codes below them count."""
    if _is_word(value, length):
        yield normalise(value)
    for key, item in value.items() if isinstance(value, dict) and len(value) == 1 else ():
        if _is_word(key, length) and key.lower() not in GUESS_KEYS and _is_below(item, len(key)):
            yield normalise(key)
    for item in _items(value):
        if isinstance(item, str | list | dict) and item:
            yield from words_in(item, length)


def names_guess(value: Any) -> bool:
    """Whether the value is an object with a key that usually holds a guess."""
    return isinstance(value, dict) and any(key.lower() in GUESS_KEYS for key in value)


def _items(value: Any) -> list[Any]:
    return [*value.values()] if isinstance(value, dict) else value if type(value) is list else []


def _is_word(value: Any, length: int | None) -> bool:
    word = normalise(value) if isinstance(value, str) else ""
    return is_word(word) and (len(word) == length if length else len(word) >= MIN_LENGTH)


def _is_below(value: Any, length: int) -> bool:
    """Whether the value could be what follows a word that is a key: codes, or nothing."""
    return value in (None, {}, []) or (
        isinstance(value, dict) and any(_is_label(key, length) for key in value)
    )


def _is_label(key: str, length: int) -> bool:
    """Whether a key is a code, if perhaps a mistyped one, and not a name such as `depth`."""
    parts = signs(key)
    if not any(map(str.isalpha, key)):
        return True
    return len(parts) == length and (len(set(parts)) <= 3 or not key[1:].islower())


def _holds_node(value: Any, length: int) -> bool:
    """Whether the value holds a word and is more than a list of candidates."""
    many = isinstance(value, list) and value[1:] and all(isinstance(v, str) for v in value)
    return not many and any(words_in(value, length))


def _is_branch(key: str, value: Any, length: int) -> bool:
    """Whether the key is surely a code, or may be one and leads to a word."""
    return _is_code_key(key, length) or (_is_label(key, length) and any(words_in(value, length)))


def _is_code_key(key: str, length: int) -> bool:
    return len(parts := signs(key)) == length and len(set(parts)) <= (1 if key.islower() else 3)


def _coded(entry: dict[str, Any], length: int) -> Branches:
    """The entries of an object of codes, less any counts and remarks among them."""
    return [(k, v) for k, v in entry.items() if _is_label(k, length) or _holds_node(v, length)]


def _guess_key(entry: dict[str, Any], length: int | None, place: str) -> str | None:
    """The key that has a usual name for the guess, or else the only one that holds a word."""
    named = [key for name in GUESS_KEYS for key in entry if key.lower() == name]
    if named and not isinstance(entry[named[0]], dict):
        return named[0]
    keys = [k for k, v in entry.items() if _is_word(v, length) and not _is_label(k, len(v))]
    if length is None:  # a title or a date may be a word too, but no codes are of its length
        sizes = {key: len(normalise(entry[key])) for key in keys}
        keys = [key for key in keys if sizes[key] <= MAX_LENGTH and _leads(entry, sizes[key])]
    if len(keys) > 1:
        raise InputError(f"{place} could be under {' or '.join(map(quote, keys[:3]))}.")
    return keys[0] if keys else None


def _leads(entry: dict[str, Any], length: int) -> bool:
    return any(_is_branch(k, v, length) or _branches(v, length) for k, v in entry.items())


def _unnamed(entry: dict[str, Any], length: int | None, place: str) -> Parts:
    """A node whose guess is its one key, or else the one node that the object wraps."""
    for key, value in entry.items() if len(entry) == 1 else ():
        if _is_word(key, length) and (length or value) and _is_below(value, len(normalise(key))):
            return Parts(key, _coded(value or {}, len(normalise(key))), [entry, value])
    inner = [key for key, value in entry.items() if isinstance(value, list | dict)]
    sizes = {length} if length else _lengths([entry[key] for key in inner])
    trees = [key for key in inner if any(_has_branches(entry[key], size) for size in sizes)]
    trees = trees or [key for key in inner if length and _holds_node(entry[key], length)]
    if any(_is_code_key(key, size) for key in trees for size in sizes):
        raise InputError(f"{place} is missing: the code {quote(trees[0])} follows no word.")
    if len(trees) != 1:
        keys = ", ".join(map(quote, (trees or list(entry))[:4]))
        if trees:
            raise InputError(f"{place} could be under any of {keys}. Keep one tree in a file.")
        if length:
            raise InputError(f"{place} is missing: the tree stops at an object with {keys}.")
        raise InputError("this JSON is not a tree in a layout that guesstree reads.")
    parts = take_apart(entry[trees[0]], length, place)
    return parts._replace(objects=[entry, *parts.objects])


def _branches(value: Any, length: int) -> Branches:
    """The value as codes with what follows each: an object, or records with a code each."""
    if isinstance(value, dict):
        return _coded(value, length) if any(_is_branch(*i, length) for i in value.items()) else []
    if not isinstance(value, list) or not value or not any(words_in(value, length)):
        return []
    if not all(isinstance(item, dict) for item in value):
        return []
    keys = [key for key in value[0] if key.lower() not in GUESS_KEYS]
    coded = [key for key in keys if all(is_code(item.get(key), length) for item in value)]
    named = [key for key in keys if key.lower() in CODE_KEYS and type(value[0][key]) is int]
    for key in sorted(coded, key=lambda key: key.lower() not in CODE_KEYS) or named:
        return [(_label(i.get(key)), {k: v for k, v in i.items() if k != key}) for i in value]
    return []


def is_code(value: Any, length: int) -> bool:
    """Whether the value is a sign for each tile, of three kinds at most."""
    parts = signs(_label(value)) if isinstance(value, str | list) else ""
    return len(parts) == length and len(set(parts)) <= 3


def _label(code: Any) -> str:
    """A code as text. Each item of a list is one sign."""
    return " ".join(map(str, code)) if isinstance(code, list) else str(code)
