"""The modes of the game: which guesses are legal after some rows.

A new mode is a class here that says what a row demands. The verifier, the page and the compiled
search each keep a copy of the rule, which tests compare with this one.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypedDict

from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_LENGTH


class Demand(NamedTuple):
    """What a row asks of one letter in later guesses. Places are bits, the first place lowest."""

    greens: int
    """The places that must hold the letter."""
    fewest: int
    most: int = MAX_LENGTH
    """How often it must be there."""
    misses: int = 0
    """The places that must not hold it."""

    def is_met(self, places: int) -> bool:
        """Whether a word that has the letter in these places will do."""
        is_placed = places & self.greens == self.greens and not places & self.misses
        return is_placed and self.fewest <= places.bit_count() <= self.most


class Flags(TypedDict):
    hard: bool
    ultra_hard: bool


class Mode:
    """Normal mode, where any accepted word may be played."""

    name = "normal"
    has_hints = False
    """Whether the rows so far limit the guesses.

    If so, the order of guesses matters, and a guess that tells more can be the worse one.
    """
    only_fitting = False
    """Whether a guess must fit every row, so that grey letters limit it too."""

    def __reduce__(self) -> tuple[Callable[[str], "Mode"], tuple[str]]:
        """Modes are compared by identity, so a copy or a pickle refers to the one in MODES."""
        return _named, (self.name,)

    @property
    def flags(self) -> Flags:
        """The options, and the fields of `Rules`, that stand for the mode. See `asked_for`."""
        return Flags(hard=self.has_hints, ultra_hard=self.only_fitting)

    def demands(self, guess: str, code: str) -> dict[str, Demand]:
        """What one row asks of later guesses, letter by letter."""
        return {}

    def allows(self, word: str, rows: Iterable[tuple[str, str]]) -> bool:
        """Whether the word may be played after these rows."""
        return all(
            demand.is_met(places_of(letter, word))
            for guess, code in rows
            for letter, demand in self.demands(guess, code).items()
        )

    @property
    def phrase(self) -> str:
        """` in hard mode`, to end a claim with. Normal mode goes without saying."""
        return f" in {self}" if self.has_hints else ""

    def __str__(self) -> str:
        return f"{self.name} mode"


class Hard(Mode):
    """Every green stays in place, and each letter is used as often as one row has shown it."""

    name = "hard"
    has_hints = True

    def demands(self, guess: str, code: str) -> dict[str, Demand]:
        known = revealed(guess, code).items()
        return {letter: Demand(d.greens, d.fewest) for letter, d in known if d.fewest}


class UltraHard(Hard):
    """Every guess could be the answer, for all that the rows show."""

    name = "ultra-hard"
    only_fitting = True

    def demands(self, guess: str, code: str) -> dict[str, Demand]:
        return revealed(guess, code)


NORMAL, HARD, ULTRA_HARD = Mode(), Hard(), UltraHard()
MODES = {mode.name: mode for mode in (NORMAL, HARD, ULTRA_HARD)}


def _named(name: str) -> Mode:
    return MODES[name]


def asked_for(hard: bool | None, ultra_hard: bool) -> Mode | None:
    """The mode that `--hard`, `--no-hard` or `--ultra-hard` names, if one of them is given."""
    if ultra_hard and hard is False:
        raise InputError("Give --no-hard or --ultra-hard, not both.")
    return ULTRA_HARD if ultra_hard else None if hard is None else HARD if hard else NORMAL


def places_of(letter: str, word: str) -> int:
    """The places that hold the letter, as bits."""
    return sum(1 << place for place, held in enumerate(word) if held == letter)


@lru_cache(4096)
def revealed(guess: str, code: str) -> dict[str, Demand]:
    """All that a row tells of the answer. A grey tile says that its letter has no more."""
    green, grey, known = places_of("G", code), places_of("B", code), {}
    for letter in guess:
        places = places_of(letter, guess)
        shown = (places & ~grey).bit_count()
        most = shown if places & grey else MAX_LENGTH
        known[letter] = Demand(places & green, shown, most, places & ~green)
    return known
