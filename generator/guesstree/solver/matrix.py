"""Codes as numbers, for many words and guesses at once.

A code's number has its tiles as base-3 digits (grey 0, yellow 1, green 2), first tile highest.
Words are indices into the sorted list of guesses.

The tiles that one letter gets depend only on the places that it has in the guess and in the
answer. So an answer's codes for all guesses are a sum of one vector for each of its letters, and
a few hundred such vectors serve a whole list. No full matrix has to be kept.
"""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.model.mode import Demand, Mode, revealed
from guesstree.model.rules import Row
from guesstree.model.words import Words

Indices = NDArray[np.intp]
Mask = NDArray[np.bool]
"""A truth value for each guess."""
Codes = NDArray[np.unsignedinteger[Any]]

CACHE_BYTES = 256 * 2**20


class Scorer:
    """Scores every guess of a list against any words of that list."""

    def __init__(self, guesses: Words) -> None:
        self.guesses = guesses
        self.length = len(guesses[0])
        self.win: int = 3**self.length - 1
        self.dtype = np.min_scalar_type(self.win)
        self.letters = np.array(guesses).view(np.uint32).reshape(-1, self.length).T.copy()
        """Code points, one row for each place."""
        vectors = CACHE_BYTES // (len(guesses) * self.dtype.itemsize)
        self.places = lru_cache(vectors // 4)(self._places)
        self._share = lru_cache(vectors)(self._uncached_share)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.guesses)}

    def indices(self, words: Iterable[str]) -> Indices:
        return np.array([self.index[word] for word in words], dtype=np.intp)

    def words(self, indices: Indices) -> Words:
        return tuple(map(self.guesses.__getitem__, indices.tolist()))

    def codes(self, words: Indices, guesses: Indices | slice = slice(None)) -> Codes:
        """The codes of `guesses`, with one row for each of `words` as the answer."""
        if not isinstance(guesses, slice) and len(guesses) * 16 > len(self.guesses):
            whole = len(guesses) == len(self.guesses)
            if whole or len(words) * len(self.guesses) < CACHE_BYTES // 8:
                return self.codes(words) if whole else self.codes(words).take(guesses, axis=1)
        matrix = np.zeros((len(words), len(self.letters[0, guesses])), self.dtype)
        self.write_codes(self.words(words), matrix, guesses)
        return matrix

    def write_codes(
        self, words: Words, matrix: Codes, guesses: Indices | slice = slice(None)
    ) -> None:
        """Write each word's codes to a row of `matrix`, from the top."""
        for word, row in zip(words, matrix, strict=False):
            first, *others = _letter_places(word).items()
            row[:] = self._share(*first)[guesses]  # to read a fresh page first would fault it twice
            for letter, places in others:
                row += self._share(letter, places)[guesses]

    def legal(self, guesses: Indices, mode: Mode, rows: Iterable[Row]) -> Indices:
        """Those of `guesses` that the mode allows after these rows."""
        for guess, code in rows:
            guesses = self._meeting(guesses, mode.demands(guess, code))
        return guesses

    def fitting(self, words: Indices, rows: Iterable[Row]) -> Indices:
        """Those of `words` that would have given these rows."""
        for guess, code in rows:
            words = self._meeting(words, revealed(guess, code))
        return words

    def _meeting(self, words: Indices, demands: dict[str, Demand]) -> Indices:
        for letter, demand in demands.items():
            words = words[_meets(demand, self.length)[self.places(letter)[words]]]
        return words

    def _places(self, letter: str) -> NDArray[np.uint16]:
        """For each guess, the places that hold `letter`, as bits."""
        places = np.zeros(len(self.guesses), np.uint16)
        for place, letters in enumerate(self.letters):
            places |= (letters == ord(letter)) * np.uint16(1 << place)
        return places

    def _uncached_share(self, letter: str, places: int) -> Codes:
        """What `letter` adds to each guess's code when the answer has it in `places`."""
        return _shares(self.length, places).astype(self.dtype).take(self.places(letter))


@cache
def _meets(demand: Demand, length: int) -> Mask:
    """For every set of places that a word can give a letter, whether it meets the demand."""
    return np.array([demand.is_met(places) for places in range(2**length)])


def _letter_places(word: str) -> dict[str, int]:
    places = dict.fromkeys(word, 0)
    for place, letter in enumerate(word):
        places[letter] |= 1 << place
    return places


@cache
def _shares(length: int, in_answer: int) -> NDArray[np.int64]:
    """One letter's share of the code, for every set of places that a guess can give it."""
    in_guess = np.arange(2**length)
    spare = np.bitwise_count(in_answer & ~in_guess).astype(np.int64)
    shares = np.zeros(2**length, np.int64)
    for place in range(length):
        played = in_guess >> place & 1
        if in_answer >> place & 1:
            shares = 3 * shares + 2 * played
        else:
            shares = 3 * shares + played * (spare > 0)
            spare -= played
    return shares
