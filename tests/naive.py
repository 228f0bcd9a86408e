"""Slow, obvious twins of the solver."""

import random
from collections import Counter
from functools import cache
from math import inf, log2

from guesstree import rules
from guesstree.rules import Row, is_win

score = cache(rules.score)


def entropy(guess, words):
    sizes = Counter(score(guess, word) for word in words).values()
    return sum(size / len(words) * log2(len(words) / size) for size in sizes)


def exhaustive(answers, guesses, *, hard=False, pool="all", guarantee=False):
    """total(limit, opener=None): the smallest total of any tree, or inf, by trying every guess."""
    answers = frozenset(answers)

    @cache
    def still_legal(legal, row):
        return frozenset(guess for guess in legal if rules.is_legal(guess, [row]))

    @cache
    def groups(guess, words):
        found = {}
        for word in words:
            found.setdefault(score(guess, word), set()).add(word)
        return [(code, frozenset(group)) for code, group in found.items() if not is_win(code)]

    def after(guess, words, legal, left):
        return len(words & answers) + sum(
            best(group, still_legal(legal, Row(guess, code)) if hard else legal, left - 1)
            for code, group in groups(guess, words)
        )

    @cache
    def best(words, legal, left):
        if left == 0:
            return inf
        if len(words) == 1:
            return len(words & answers)
        allowed = {"all": legal, "answers": legal & answers, "candidates": words & answers}[pool]
        return min(after(g, words, legal, left) for g in (allowed if words & answers else legal))

    def total(limit, opener=None):
        start = frozenset(guesses if guarantee else answers), frozenset(guesses), limit
        return best(*start) if opener is None else after(opener, *start)

    return total


def random_lists(seed, most_answers, most_others, lengths=(2, 3, 4, 5)):
    """Answers and guesses over a few letters, rich in repeated letters and in families."""
    dice = random.Random(seed)
    length = dice.choice(lengths)
    alphabet = "abcdeñßжxyzwvu"[: dice.randint(3, 14)]
    answers = dice.randint(most_answers // 2, most_answers)
    size = min(answers + dice.randint(most_others // 2, most_others), len(alphabet) ** length)
    kinship = dice.choice([0, 0.5, 0.8])
    words = []
    while len(words) < size:
        word = dice.choices(alphabet, k=length)
        if words and dice.random() < kinship:
            place = dice.choice([0, 0, dice.randrange(length)])
            word = [*(base := dice.choice(words))[:place], word[0], *base[place + 1 :]]
        if "".join(word) not in words:
            words.append("".join(word))
    return sorted(words[: max(answers, 1)]), sorted(words)
