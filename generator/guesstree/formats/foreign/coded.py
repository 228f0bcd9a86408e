"""Lines of words with their codes between, as in `CIGAR 00000 BUMPY 22222`.

A line that is indented goes on from what stands above it and to its left, so the start of a game
may be blanked, or the tree may be an outline.
"""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from guesstree.formats.codes import decipher, signs
from guesstree.formats.games import as_word, assemble, check_depth, check_limits
from guesstree.formats.reading import Ending, Reading
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_TITLE_LINES
from guesstree.model.progress import Note
from guesstree.model.results.problems import Problem
from guesstree.model.rules import Row, is_win, score
from guesstree.model.words import display, normalise
from guesstree.reading.text import Line, check_length, is_letters, is_word, quote

_COLOURS = re.compile("(?i)(?=.*[yg])[bxyg]{4,}")
_PART = re.compile(r"(?:(?![-=]>)[^\s,;:|\"'()\[\]>→├└│─])+")


class Part(NamedTuple):
    """A word or a code, and the column in which it starts."""

    column: int
    text: str


def recognises(lines: list[Line]) -> bool:
    """Whether what follows the words near the top is codes, and not more words."""
    length = _length(lines)
    top = [Line(line.number, line.text[:5000]) for line in lines[:200] if length]
    rows = [[part.text for part in _parts(line, length)] for line in top]
    parts = [part for row in rows for part in row]
    ends = Counter(row[-1] for row in rows if row[1:] and len(set(row[-1])) == 1)
    if max(ends.values(), default=0) > 1:  # in paths, no two lines end alike
        return True
    codes = [part for part in parts if not is_letters(normalise(part)) or _COLOURS.fullmatch(part)]
    spelled = [code for code in codes if len(signs(code)) == length and len(set(signs(code))) <= 3]
    return len(codes) < len(parts) <= 5 * len(spelled)


def read(lines: list[Line], alphabet: Alphabet, note: Note) -> Reading:
    """What the file says, with its codes put into our notation."""
    length = _length(lines)
    top = range(min(len(lines), MAX_TITLE_LINES + 1))
    if (start := next((n for n in top if _starts_play(lines[n : n + 2], length)), None)) is None:
        raise InputError("it has codes, but no line near the top starts a game with the opener.")
    word_or_code = re.compile(rf"\b(?:[^\W\d_]{{{length}}}|[012]{{{length}}})\b")
    check_limits(lines[start:], 2 * length, lambda text: (len(word_or_code.findall(text)) + 1) // 2)
    plays = _plays(lines[start:], length, alphabet)
    labels = {label for _, parts, _ in plays for label in parts[1::2]}
    claims = [
        (guess, label, parts[::2][-1])
        for _, parts, goes_on in plays
        for guess, label in zip(parts[::2], parts[1::2], strict=False)
        if not goes_on
    ]
    codes = decipher(sorted(labels), claims, length, note)
    marks_wins = any(map(is_win, codes.values()))
    games, problems = [], []
    for number, parts, goes_on in plays:
        for label in parts[1::2]:
            if label not in codes:
                raise InputError(f"line {number}: {quote(label)} is not {length} colours.")
        rows = [Row(*row) for row in zip(parts[::2], (codes[c] for c in parts[1::2]), strict=False)]
        answer, before = parts[::2][-1], tuple(rows[: (len(parts) - 1) // 2])
        if goes_on:
            fits = all(score(guess, answer) == code for guess, code in before)
            if marks_wins or not fits or len(parts) % 2 == 0:
                continue
        elif len(parts) % 2 == 0 and not is_win(code := rows[-1].code):
            message = f"the last code, for {display(answer)}, is {code} and not all green."
            problems.append(Problem("wrong code", message, (answer,), before, number))
        elif before and before[-1] == (answer, "G" * length):  # the word again, after its win
            before = before[:-1]
        games.append(Ending(before, answer, number))
    return replace(assemble(games, problems, lines[:start]), labels=codes)


def _length(lines: list[Line]) -> int:
    """The usual length of the words near the top, or 0."""
    found = (re.findall(r"[^\W\d_]{2,}", normalise(line.text[:2000])) for line in lines[:200])
    sizes = Counter(len(word) for words in found for word in words)
    return max(sizes, key=sizes.__getitem__, default=0)


def _parts(line: Line, length: int) -> list[Part]:
    """The words and codes of a line, without the counts and dashes between them."""
    parts = []
    for match in _PART.finditer(line.text.expandtabs()):
        text = match[0]
        if len(signs(text)) == 2 * length and is_letters(text[:length]) > is_letters(text):
            parts += [Part(match.start(), text[:length]), Part(match.start() + 1, text[length:])]
        elif len(signs(text)) == length or not re.fullmatch(r"\d{1,4}\.?|[-–—=]+", text):
            parts.append(Part(match.start(), text))
    return parts


def _starts_play(lines: list[Line], length: int) -> bool:
    """Whether the first line has a word and a code, or a word that the second goes on from."""
    first, second = (_parts(line, length) for line in (lines[0], lines[-1]))
    word = normalise(first[0].text) if first else ""
    if len(word) != length or not is_word(word):
        return False
    if first[1:]:
        return len(code := signs(first[1].text)) == length and len(set(code)) <= 3
    return any(normalise(p.text) == word or p.column > first[0].column for p in second[:1])


def _plays(lines: list[Line], length: int, alphabet: Alphabet) -> list[tuple[int, list[str], bool]]:
    """Each line's number, its game written out, and whether the next line carries that game on."""
    plays: list[tuple[int, list[str], bool]] = []
    game: list[Part] = []
    for line in lines:
        if not (parts := _parts(line, length)):
            continue
        afresh = game and alphabet.word(parts[0].text) == game[0].text
        kept = [] if afresh else [part for part in game if part.column < parts[0].column]
        if kept and len(kept) < len(game) and parts[0].column < game[len(kept)].column:
            kept = game[: len(kept) + 1]  # an outline's indent is less than the width of a word
        if plays and len(kept) == len(game):
            plays[-1] = (*plays[-1][:2], True)
        check_depth((len(kept) + len(parts) + 1) // 2, line.number)
        game = kept + [
            part if n % 2 else Part(part.column, as_word(part.text, length, alphabet, line.number))
            for n, part in enumerate(parts, len(kept))
        ]
        check_length(game[0].text)
        plays.append((line.number, [part.text for part in game], False))
    return plays
