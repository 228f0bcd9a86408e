"""What the JSON formats share: a parser that notices duplicate keys, and the check of a word."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_DEPTH, MAX_JSON_PARTS, MAX_TITLE_LINES
from guesstree.model.results.problems import Problem, Rows, spell
from guesstree.model.rules import Row
from guesstree.model.words import normalise
from guesstree.reading.text import line_at, quote

_FILLER = r"(?:\s++|(?://|#|```)[^\n]*|/\*(?s:.*?)\*/)*+"
"""Space, comments and code fences, which may stand around the JSON."""

_OPENING = r'(?:export\s+default\s*|[\w .]++=\s*)?(?=\{|\[\s*+["{\[])'

TOO_DEEP = f"the tree is deeper than the limit of {MAX_DEPTH} guesses."

Repeat = tuple[dict[str, Any], list[str]]
"""An object that repeats keys, with those keys."""


class Document(NamedTuple):
    """Parsed JSON. Of keys that an object repeats, the last has the say."""

    value: Any
    repeats: list[Repeat]
    start: int
    end: int
    """Where the JSON stands in the text."""
    has_title: bool


def parse(text: str, *, is_ours: bool) -> Document | None:
    """The JSON in the text, perhaps below a title or after `export default`, or else None."""
    opening = re.match(_FILLER + _OPENING, text)
    titled = rf"(?:[^\n]*+\n){{1,{MAX_TITLE_LINES}}}?"
    if has_title := opening is None:
        opening = re.match(rf'{titled}{_OPENING}(?=.\s*+")', text)
    if opening is None:
        return None
    # A tree that we wrote opens however long its games are, so its inner nodes do not count.
    exempt = 3 * text.count(',"next":{"') if is_ours else 0
    if sum(map(text.count, ",[{")) - exempt > MAX_JSON_PARTS:
        raise InputError(f"the JSON has more values than the limit of {MAX_JSON_PARTS:,}.")
    repeats = []

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entry = dict(pairs)
        if len(entry) < len(pairs):
            counts = Counter(key for key, _ in pairs)
            repeats.append((entry, [key for key in counts if counts[key] > 1]))
        return entry

    # orjson cannot report a repeated key.
    try:
        value, end = json.JSONDecoder(object_pairs_hook=as_object).raw_decode(text, opening.end())
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = (
            "it is cut short" if not text[error.pos :].strip() else error.msg.removesuffix(" at")
        )
        raise InputError(f"the JSON is broken at {place}: {cause}.") from error
    except RecursionError as error:
        raise InputError(TOO_DEEP) from error
    except ValueError as error:
        raise InputError("the JSON holds a number that is too long.") from error
    if not re.compile(rf"\s*+;?{_FILLER}").fullmatch(text, end):
        raise InputError(f"more text follows the JSON that ends on line {line_at(text, end)}.")
    return Document(value, repeats, opening.end(), end, has_title)


def duplicate_keys(document: Document) -> Iterator[Problem]:
    """Each repeated key of a guesstree file, with the position that holds it."""
    repeated = {id(entry): keys for entry, keys in document.repeats}
    pending: list[tuple[Any, Rows, str | None]] = [(document.value, (), None)] if repeated else []
    while pending:
        value, rows, played = pending.pop()
        if isinstance(value, list):
            pending += [(item, rows, None) for item in value]
        elif isinstance(value, dict):
            for key in repeated.get(id(value), ()):
                owner = f" among the codes of {quote(played)}" if played else ""
                yield Problem("duplicate key", f"{quote(key)} is given twice{owner}.", (), rows)
            guess = value.get("guess")
            for key, item in value.items():
                if played and key.isprintable():
                    pending.append((item, (*rows, Row(played, key)), None))
                elif key == "next" and isinstance(guess, str) and guess.isprintable():
                    pending.append((item, rows, normalise(guess)))
                else:
                    pending.append((item, rows, None))


def refuse_branches(entry: dict[str, Any], known: tuple[str, ...], place: str) -> None:
    """A key that is not known may be ignored, unless it holds more of the strategy."""
    for key in sorted(entry.keys() - known):
        from guesstree.formats.shapes import has_branches

        if has_branches({key: entry[key]}):
            raise InputError(f"{place} has branches under {quote(key)}, where none belong.")


def as_word(value: object, length: int | None, alphabet: Alphabet, place: str) -> str:
    """The word in its normal form. `length` is None for the opener, which sets it."""
    word = alphabet.word(value) if isinstance(value, str) else ""
    if not word or not word.isprintable() or " " in word:
        raise InputError(f"{place} must be a word, not {quote(value)}.")
    if length not in (None, len(word)):
        raise InputError(f"{place}, {quote(word)}, does not have the opener's {length} letters.")
    return word


def guess_after(rows: Sequence[tuple[str, str]]) -> str:
    """A node's name in a message."""
    return f"the guess after {spell(rows)}" if rows else "the opener"
