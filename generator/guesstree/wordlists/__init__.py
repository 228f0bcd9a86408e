"""Turning what a user gives for --answers and --guesses into word lists."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from guesstree.errors import InputError
from guesstree.files import StrPath, read_bytes
from guesstree.limits import MAX_WORDS
from guesstree.text import (
    Line,
    Note,
    check_length,
    check_size,
    decode,
    ignore,
    is_letters,
    is_sum,
    naming,
    quote,
    with_dotless_i,
)
from guesstree.wordlists.layouts import entries
from guesstree.words import BUNDLED, Words, bundled, name_some, normalise

__all__ = ["Note", "WordSource", "ignore", "load_lists", "load_words"]

WordSource = StrPath | Iterable[str]
"""The name of a bundled list, the path of a file, or the words themselves."""


def load_words(source: WordSource, *, encoding: str | None = None, note: Note = ignore) -> Words:
    """One word list. Whatever is skipped is told to `note`."""
    if isinstance(source, str) and source in BUNDLED:
        return bundled(source)
    if isinstance(source, str) or not isinstance(source, Iterable):
        content = _read(source)
        with naming(source, note) as remark:
            return _checked(entries(decode(content, encoding), remark), "line", remark)
    with naming("The word list", note) as remark:
        return _checked(_numbered(source), "entry", remark)


def load_lists(
    answers: WordSource = "classic",
    guesses: WordSource | None = None,
    *,
    encoding: str | None = None,
    note: Note = ignore,
) -> tuple[Words, Words]:
    """The answers and the guesses of a game. The guesses always include the answers."""
    answer_list = load_words(answers, encoding=encoding, note=note)
    if guesses is not None:
        guess_list = load_words(guesses, encoding=encoding, note=note)
        return answer_list, _including(answer_list, guess_list)
    if set(answer_list) <= set(bundled("accepted")):
        return answer_list, bundled("accepted")
    note("The accepted list lacks some of these answers, so only the answers are guessed.")
    return answer_list, answer_list


def _including(answers: Words, guesses: Words) -> Words:
    if len(answers[0]) != len(guesses[0]):
        raise InputError(
            f"The answers have {len(answers[0])} letters, but the guesses have {len(guesses[0])}."
        )
    words = {*guesses, *answers}
    with naming("The guesses with the answers", ignore):
        check_size(len(words))
    return tuple(sorted(words))


def _read(path: StrPath) -> bytes:
    """The file. A bare name that is no file was probably meant for a bundled list."""
    try:
        return read_bytes(Path(path))
    except InputError as error:
        if isinstance(error.__cause__, FileNotFoundError) and str(path).isalpha():
            raise InputError(f"{error} The bundled lists are {', '.join(BUNDLED)}.") from error
        raise


def _numbered(words: Iterable[object]) -> list[Line]:
    found = []
    for number, word in enumerate(islice(words, MAX_WORDS + 1), 1):
        if not isinstance(word, str):
            raise InputError(f"entry {number}, {quote(word)}, is not a string.")
        if word.strip():
            found.append(Line(number, word))
    return found


def _checked(found: list[Line], unit: str, note: Note) -> Words:
    """The entries as a word list. `unit` is what their numbers count."""
    check_size(len(found))
    if not found:
        raise InputError("there are no words in it.")
    texts = with_dotless_i("\0".join(entry.text.replace("\0", "?") for entry in found), note)
    words = [normalise(text) for text in texts.split("\0")]
    is_word = is_sum if 2 * sum(map(is_sum, words)) > len(words) else is_letters
    length = Counter(map(len, words)).most_common(1)[0][0]
    for word, (number, text) in zip(words, found, strict=True):
        if not is_word(word):
            raise InputError(f"{unit} {number}: {quote(text)} is not a word.")
        if len(word) != length:
            raise InputError(
                f"{unit} {number}: {quote(text)} has length {len(word)}, "
                f"but the list's usual length is {length}."
            )
    check_length(words[0])
    counts = Counter(words)
    if len(counts) < len(words):
        note(f"skipped duplicates of {name_some(w for w in counts if counts[w] > 1)}.")
    return tuple(sorted(counts))
