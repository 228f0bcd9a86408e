"""Pocket cards done the slow, obvious way, and small games to compare on."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import inf

from guesstree.model.rules import Row, is_win, score, split


def small_game(seed, answers=40, others=6):
    """Three-letter words with long families, which make traps."""
    words = ["".join(word) for word in product("abcdefg", "aeh", "bij")]
    random.Random(seed).shuffle(words)
    return sorted(words[:answers]), sorted(words[: answers + others])


def games(card, answer, rows=(), chance=Fraction(1)):
    """(length, chance) for every game that the card allows, one by one."""
    if len(rows) < len(card.opening):
        choices = [card.opening[len(rows)]]
    elif rows in card.exceptions:
        choices = [card.exceptions[rows]]
    else:
        choices = [w for w in card.answers if all(score(g, w) == code for g, code in rows)]
    for guess in choices:
        if guess == answer:
            yield len(rows) + 1, chance / len(choices)
        else:
            row = Row(guess, score(guess, answer))
            yield from games(card, answer, (*rows, row), chance / len(choices))


def best_card(answers, guesses, size, limit, given=()):
    """The least (exceptions, average) of any opening, with free picks or exceptions anywhere."""

    def after(group, played, left):
        if not played:
            return position(group, left)
        parts = split(played[0], group).items()
        below = [after(tuple(p), played[1:], left - 1) for code, p in parts if not is_win(code)]
        return sum(count for count, _ in below), len(group) + sum(total for _, total in below)

    @cache
    def position(group, left):
        if left == 0:
            return inf, 0
        picks = [after(group, [pick], left) for pick in group]
        free = sum(count for count, _ in picks), Fraction(sum(t for _, t in picks), len(group))
        if not free[0]:
            return free
        count, total = min(after(group, [guess], left) for guess in guesses)
        return min(free, (count + 1, total))

    rest = sorted(set(guesses) - set(given), key=lambda word: word not in answers)
    count, total = min(
        after(tuple(answers), [*given, *added], limit)
        for added in combinations(rest, size - len(given))
    )
    return count, total / len(answers)
