"""Turning past answers into a weight for every answer."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby, takewhile
from math import inf

from guesstree.model.usage import PRIOR, Tier, main_answers, tier_of
from guesstree.model.words import USED_UP_TO, Words, is_wordle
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

    def count(places: range) -> None:
        for place in places:
            if place >= len(days) - RECENT_DAYS:
                recent.update(tiers.of(played.word) for played in days[place])
            tiers.last_used.update((played.word, played.day) for played in days[place])

    # The known words come after the days that they cover, or a day would know its own answer.
    covered = len(list(takewhile(lambda day: str(day[0].day or "") <= USED_UP_TO, days)))
    count(range(covered))
    tiers.add_undated(known)
    count(range(covered, len(days)))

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
        self.main = main_answers(answers)
        self.first_day = FIRST_DAY if is_real or not past else past[0].day or FIRST_DAY
        self.last_used: dict[str, date | None] = {}

    def add_undated(self, words: Words) -> None:
        self.last_used = dict.fromkeys(words) | self.last_used

    def unused(self, word: str) -> Tier:
        return tier_of(word, (), self.main)

    def of(self, word: str) -> Tier:
        if (day := self.last_used.get(word)) and day - self.first_day < YEAR:
            return "used in the first year"
        return tier_of(word, self.last_used, self.main)
