"""Paths, as the freshman.dev leaderboard takes them: each answer's guesses, with commas between."""

from collections import Counter
from itertools import filterfalse

from guesstree.formats.games import as_word, assemble, check_limits, games_to_write
from guesstree.formats.reading import Ending, Reading
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_TITLE_LINES
from guesstree.model.progress import Note
from guesstree.model.rules import Row, score
from guesstree.model.tree import Tree
from guesstree.model.words import normalise, stored
from guesstree.reading.text import Line, check_length, is_word, tokens


def write(tree: Tree) -> bytes:
    """One line for each answer, in alphabetical order. Doddle refuses a newline after the last."""
    text = "\n".join(",".join(stored(row.guess) for row in game) for game in games_to_write(tree))
    # A file with no comma in it would be taken for a word list.
    return f"{text}{'' if ',' in text else ','}".encode()


def recognises(lines: list[Line]) -> bool:
    """Whether a line near the top has a separator and starts with words of one length."""
    return any(
        any(separator in line.text.strip() for separator in ",;\t")
        and _first_word(line)
        and len({len(normalise(token)) for token in tokens(line.text[:200])[:2]}) == 1
        for line in lines[: MAX_TITLE_LINES + 2]
    )


def read(lines: list[Line], alphabet: Alphabet, note: Note) -> Reading:
    """What the file says. It holds no codes, so they are worked out from each line's answer."""
    openers = Counter(filter(None, map(_first_word, reversed(lines[: 10 * MAX_TITLE_LINES]))))
    opener = openers.most_common(1)[0][0]
    check_length(opener)
    start = 0
    while start < MAX_TITLE_LINES and _is_title(lines[start], opener):
        start += 1
    check_limits(lines[start:], len(opener) + 1, lambda text: len(tokens(text)))
    known: dict[str, str] = {}
    paths = [(_words(line, len(opener), alphabet, known), line.number) for line in lines[start:]]
    games = [  # scoring is slow, so it waits until every line has been read
        Ending(tuple(Row(guess, score(guess, answer)) for guess in guesses), answer, number)
        for (*guesses, answer), number in paths
    ]
    return assemble(games, titles=lines[:start])


def _first_word(line: Line) -> str:
    word = normalise(next(iter(tokens(line.text[:200])), ""))
    return word if is_word(word) else ""


def _is_title(line: Line, opener: str) -> bool:
    """Whether the line is unlike a game. A line that may be a mistyped game is no title."""
    words = [normalise(token) for token in tokens(line.text)]
    fitting = [w for w in words if len(w) == len(opener) and is_word(w)]
    if _first_word(line) == opener:
        return False
    if len(words) > 1 and not any(separator in line.text.strip(" ,;\t") for separator in ",;\t"):
        return True
    if _first_word(line) in ("guess", "guesses", "first", "opener"):
        return len(fitting) < len(words)
    return 2 * len(fitting) < len(words)


def _words(line: Line, length: int, alphabet: Alphabet, known: dict[str, str]) -> list[str]:
    """The line's words. `known` keeps the normal form of each that has been seen."""
    if not (parts := tokens(line.text)):
        raise InputError(f"line {line.number} has no words.")
    for part in filterfalse(known.__contains__, parts):
        known[part] = as_word(part, length, alphabet, line.number)
    return list(map(known.__getitem__, parts))
