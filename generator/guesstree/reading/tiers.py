"""Turning past answers into a weight for every answer."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from guesstree.model.words import Words, bundled
from guesstree.reading.history import Played

RECENT_DAYS = 180
"""The days that show how the game picks its answers now."""
HEAD_START = 3
"""Added to each tier's count, so that no word is ruled out."""

Tier = Literal["used", "unused classic", "unused other"]


def tier_weights(past: Sequence[Played], answers: Words) -> dict[str, float]:
    """Each tier's share of the recent days, spread evenly over the answers now in that tier."""
    classic, used = set(bundled("classic")), set[str]()

    def tier(word: str) -> Tier:
        return "used" if word in used else "unused classic" if word in classic else "unused other"

    # An answer with no date has a day to itself.
    by_day = groupby(enumerate(past), lambda pair: pair[1].day or pair[0])
    days = [[played.word for _, played in day] for _, day in by_day]
    recent = Counter[Tier]()
    for place, words in enumerate(days):
        if place >= len(days) - RECENT_DAYS:
            recent.update(map(tier, words))
        used.update(words)
    sizes = Counter(map(tier, answers))
    return {word: (recent[tier(word)] + HEAD_START) / sizes[tier(word)] for word in answers}
