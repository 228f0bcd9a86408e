"""Turning past answers into a weight for every answer."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from math import inf

from guesstree.model.usage import PRIOR, Tier
from guesstree.model.words import USED_UP_TO, Words, bundled, is_wordle
from guesstree.reading.dates import FIRST_DAY
from guesstree.reading.history import Played

RECENT_DAYS = 180
"""The days that show how the game picks its answers now."""
PRIOR_DAYS = 30
"""PRIOR counts as much as this many days of a history."""
YEAR = timedelta(365)


def tier_weights(past: Sequence[Played], answers: Words, known: Words = ()) -> dict[str, float]:
    """A weight for each answer, from a history and from the bundled one's `known` words.

    An answer gets its tier's prior weight, and an even share of the recent days that fell to its
    tier. A used word never weighs more than it would if it were unused.
    """
    tiers, recent = _Tiers(past, answers), Counter[Tier]()
    # An answer with no date has a day to itself.
    by_day = groupby(enumerate(past), lambda pair: pair[1].day or pair[0])
    days = [[played for _, played in day] for _, day in by_day]
    for place, day in enumerate(days):
        if known and str(day[0].day or "") > USED_UP_TO:  # no earlier, or a day would know its own
            tiers.add_undated(known)
            known = ()
        if place >= len(days) - RECENT_DAYS:
            recent.update(tiers.of(played.word) for played in day)
        tiers.last_used.update((played.word, played.day) for played in day)
    tiers.add_undated(known)

    sizes = Counter(map(tiers.of, answers))
    day_share = PRIOR_DAYS / sum(PRIOR[tier] * size for tier, size in sizes.items())
    rates = {tier: PRIOR[tier] * day_share + recent[tier] / size for tier, size in sizes.items()}
    capped = {w: min(rates[tiers.of(w)], rates.get(tiers.unused(w), inf)) for w in answers}
    scale = max(PRIOR.values()) / max(capped.values())  # whole numbers keep the search exact
    return {word: max(round(rate * scale), 1) for word, rate in capped.items()}


class _Tiers:
    """Each word's tier, as it stands after the answers that have been added."""

    def __init__(self, past: Sequence[Played], answers: Words) -> None:
        is_real = is_wordle(answers)
        self.main_list = set(bundled("classic") if is_real else answers)
        self.first_day = FIRST_DAY if is_real or not past else past[0].day or FIRST_DAY
        self.last_used: dict[str, date | None] = {}

    def add_undated(self, words: Words) -> None:
        self.last_used = dict.fromkeys(words) | self.last_used

    def unused(self, word: str) -> Tier:
        return "unused" if word in self.main_list else "unused extra"

    def of(self, word: str) -> Tier:
        if word not in self.last_used:
            return self.unused(word)
        day = self.last_used[word]
        return "used in the first year" if day and day - self.first_day < YEAR else "used"
