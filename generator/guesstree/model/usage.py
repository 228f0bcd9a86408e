"""How likely the real game is to pick a word, by whether it has used the word before."""

from typing import Literal

from guesstree.model.words import Words, bundled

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


def bundled_weights(answers: Words) -> dict[str, float]:
    """The weights that the bundled history gives alone."""
    weights = dict.fromkeys(bundled("classic"), PRIOR["unused"])
    weights |= dict.fromkeys(bundled("used"), PRIOR["used"])
    return {word: weights.get(word, PRIOR["unused extra"]) for word in answers}
