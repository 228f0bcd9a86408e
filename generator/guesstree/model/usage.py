"""How likely the real game is to pick a word, by whether it has used the word before."""

from collections.abc import Container
from typing import Literal

from guesstree.model.words import Words, bundled, is_wordle

Tier = Literal["used", "used in the first year", "unused", "unused extra"]
"""An extra word is an answer outside `classic`."""

PRIOR: dict[Tier, int] = {
    "used": 66,
    "used in the first year": 66,
    "unused": 1000,
    "unused extra": 160,
}
"""Each word's weight before any recent day is counted.

With the bundled history on the `daily` answers, the used words then share 10% of the weight, the
unused ones 75%, and the unused extras 15%.
"""


def main_answers(answers: Words) -> frozenset[str]:
    """The words that are not extra. Only the real game has extra words."""
    return frozenset(bundled("classic") if is_wordle(answers) else answers)


def tier_of(word: str, used: Container[str], main: Container[str]) -> Tier:
    """The tier that needs no dates. `main` is from `main_answers`."""
    if word in used:
        return "used"
    return "unused" if word in main else "unused extra"


def bundled_weights(answers: Words) -> dict[str, float]:
    """The weights that the bundled history gives alone, for answers of the real game."""
    used, main = set(bundled("used")), set(bundled("classic"))
    return {word: PRIOR[tier_of(word, used, main)] for word in answers}
