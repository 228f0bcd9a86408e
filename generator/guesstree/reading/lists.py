"""Turning what a user gives for --answers and --guesses into word lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path
from statistics import mode
from unicodedata import normalize

from guesstree.files import StrPath, read_bytes
from guesstree.model.alphabet import FINALS, Alphabet, to_jamo
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_ENTRIES, MAX_LENGTH, MIN_LENGTH
from guesstree.model.policy import usual_hidden
from guesstree.model.progress import Note, ignore
from guesstree.model.words import BUNDLED, Words, bundled, name_some, normalise, stored
from guesstree.reading import WordSource
from guesstree.reading.columns import WORD, Choices, Columns, parse_choices
from guesstree.reading.table import count_fitting
from guesstree.reading.text import (
    check_length,
    check_size,
    decode,
    is_letters,
    is_sum,
    is_word,
    naming,
    noun,
    quote,
    with_dotless_i,
)

Entry = tuple[int, str]
"""The number of a line or entry, and what it offers as a word."""


def load_words(
    source: WordSource,
    *,
    encoding: str | None = None,
    column: str | None = None,
    length: int | None = None,
    fold: str | None = None,
    note: Note = ignore,
) -> Words:
    """One word list. Whatever is skipped is told to `note`.

    `column` picks among a file's columns or arrays. `length` takes only the words of that length.
    `fold` makes letters count as one, and of words that then match, the first keeps its spelling.
    """
    choices = {"": column} if column else {}
    return load_list(source, "", choices, encoding=encoding, length=length, fold=fold, note=note)


def load_list(
    source: WordSource,
    key: str,
    choices: Choices,
    *,
    encoding: str | None,
    length: int | None,
    fold: str | None,
    note: Note,
) -> Words:
    """As `load_words`, for the list that `--column` calls `key`."""
    if isinstance(source, str) and source in BUNDLED and length is None and not fold:
        return bundled(source)
    if length is not None and not MIN_LENGTH <= length <= MAX_LENGTH:
        raise InputError(f"--length must be from {MIN_LENGTH} to {MAX_LENGTH}, not {length}.")
    content = _read(source) if isinstance(source, str | PathLike) else source
    with naming(source if content is not source else "The word list", note) as remark:
        if isinstance(content, bytes):
            entries, unit = _entries(decode(content, encoding), key, choices, length, remark)
        else:
            entries, unit = numbered(content), "entry"
        words = _words(entries, unit, length, remark)
        counts = Counter(map(Alphabet.of(fold or "", "".join(words)).word, words))
        if twice := [word for word in counts if counts[word] > 1]:
            remark(f"skipped duplicates of {name_some(twice, hidden=usual_hidden(counts))}.")
    return tuple(sorted(counts))


def load_lists(
    answers: WordSource = "classic",
    guesses: WordSource | None = None,
    *,
    encoding: str | None = None,
    column: str | None = None,
    length: int | None = None,
    fold: str | None = None,
    note: Note = ignore,
) -> tuple[Words, Words]:
    """The answers and the guesses of a game. The guesses always include the answers."""
    load = partial(load_list, encoding=encoding, length=length, fold=fold, note=note)
    choices = parse_choices(column)
    answer_list = load(answers, "answers", choices)
    if guesses is not None:
        guess_list = _including(answer_list, load(guesses, "guesses", choices))
    elif set(answer_list) <= set(usual := load_words("accepted", fold=fold)):
        guess_list = _including(answer_list, usual) if fold else usual
    else:
        note("The accepted list lacks some of these answers, so only the answers are guessed.")
        guess_list = answer_list
    letters = "".join(guess_list)
    if not fold and any(final in letters for final in FINALS):
        note("Final letters count as letters of their own. Most Hebrew games need --fold finals.")
    if (alphabet := Alphabet.of(fold or "", letters)).is_plain:
        return answer_list, guess_list
    return tuple(map(alphabet.word, answer_list)), tuple(map(alphabet.word, guess_list))


def _including(answers: Words, guesses: Words) -> Words:
    if len(answers[0]) != len(guesses[0]):
        raise InputError(
            f"The answers have {len(answers[0])} letters, but the guesses have {len(guesses[0])}."
        )
    words = {*answers, *guesses}
    with naming("The guesses with the answers", ignore):
        check_size(len(words))
    return tuple(sorted(words))


def _read(path: StrPath) -> bytes | Words:
    """The bundled list or the file. A bare name that is neither was probably meant for a list."""
    if isinstance(path, str) and path in BUNDLED:
        return bundled(path)
    try:
        return read_bytes(Path(path))
    except InputError as error:
        if isinstance(error.__cause__, FileNotFoundError) and str(path).isalpha():
            raise InputError(f"{error} The bundled lists are {', '.join(BUNDLED)}.") from error
        raise


def _entries(
    text: str, key: str, choices: Choices, length: int | None, note: Note
) -> tuple[Iterator[Entry], str]:
    """What a file offers as words, and what their numbers count."""
    role = WORD._replace(key=key)
    columns = Columns(text, [role], choices, note, length)
    has_others = len(columns.free) > 1
    words = columns.pick_words(role)
    if has_others and key not in choices:
        note(f"read the words in column {words} alone.")
    if not (has_others or length):
        columns.note_possible_header(role, words, note)
    return ((number, words.cell(cells)) for number, cells in words.table.rows), words.table.unit


def numbered(words: Iterable[object]) -> Iterator[Entry]:
    """Words that a program gives, each with its place."""
    for number, word in enumerate(words, 1):
        check_size(number, dictionary=True)
        if not isinstance(word, str):
            raise InputError(f"entry {number}, {quote(word)}, is not a string.")
        if word.strip():
            yield number, stored(word).strip()


def _words(entries: Iterator[Entry], unit: str, length: int | None, note: Note) -> list[str]:
    """The entries that are words of `length`. With none given, each must have the usual length."""
    found, skipped = [], 0
    for number, text in islice(entries, MAX_ENTRIES + 1):
        if length and (length not in (len(text), len(normalize("NFC", text))) or not is_word(text)):
            skipped += 1
        else:
            found.append((number, text[:100]))
            check_size(len(found))
    check_size(len(found) + skipped, dictionary=True)
    words = _in_own_alphabet([text for _, text in found], length, note)
    is_kind = is_sum if 2 * sum(map(is_sum, words)) > len(words) else is_letters
    usual, kept = length or mode(map(len, words)), []
    for word, (number, text) in zip(words, found, strict=False):
        if len(word) == usual and is_kind(word):
            kept.append(word)
        elif not length:
            raise InputError(f"{unit} {number}{_fault(text, is_kind(word), usual)}")
    if not kept:
        raise InputError(f"there are no words{f' of {length} letters' * bool(length)} in it.")
    check_length(kept[0])
    if skipped := skipped + len(found) - len(kept):
        note(f"skipped {skipped:,} {noun(skipped, 'entry')} with no word of {length} letters.")
    return kept


def _in_own_alphabet(texts: list[str], length: int | None, note: Note) -> list[str]:
    """Normal forms. Korean saved as jamo has a tile for each, unless its syllables fit better."""
    text = with_dotless_i("\0".join(text.replace("\0", "?") for text in texts), note)
    words = list(map(normalise, text.split("\0")))
    if re.search("[\u1100-\u1112]", text):
        jamo = list(map(to_jamo, words))
        if count_fitting(jamo, length) >= count_fitting(words, length):
            note("it is saved as jamo, so each is a tile. For syllables, give their --length.")
            return jamo
    return words


def _fault(text: str, is_a_word: bool, usual: int) -> str:
    """Why an entry does not belong, to follow its number."""
    if not text.strip():
        return " has no word."
    size = f"has length {len(normalise(text))}, but the list's usual length is {usual}"
    advice = "To take only the words of N letters, give --length N, or for one column, --column N."
    return f": {quote(text)} {size if is_a_word else 'is not a word'}. {advice}"
