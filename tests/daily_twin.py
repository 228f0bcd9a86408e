"""A slow, obvious twin of the search for few losses, with every option that bears on it."""

from functools import cache
from math import inf

from guesstree import Row
from naive import fits, is_legal, score

LEGAL = {
    "normal": lambda guess, row: True,
    "hard": lambda guess, row: is_legal(guess, [row]),
    "ultra-hard": lambda guess, row: fits(guess, [row]),
}
SURCHARGE = 2
NO_TREE = (inf, inf, inf)


class Twin:
    """Tries every tree. A tree's value is (weight of answers lost, other words lost, cost).

    The cost is the weighted total. With `lenient`, a guess outside the pool is allowed where the
    pool alone would lose more, and costs SURCHARGE more for each answer that meets it.
    """

    def __init__(self, answers, guesses, *, mode, pool, barred, protected, weights, lenient):
        self.answers, self.guesses = frozenset(answers), frozenset(guesses)
        self.words, self.barred = self.answers | set(protected), frozenset(barred)
        self.is_legal, self.pool, self.lenient = LEGAL[mode], pool, lenient
        self.weights = weights or dict.fromkeys(answers, 1)
        self.best = cache(self.best)

    def least(self, limit, opening):
        return self.best(self.words, self.guesses, limit, tuple(opening), self.lenient)

    def is_pooled(self, guess, words):
        fitting = words & self.answers
        if self.pool == "all" or not fitting:
            return True
        if self.pool == "candidates":
            return guess in fitting
        return guess in self.answers or (self.pool != "answers" and guess in self.pool)

    def best(self, words, legal, left, fixed, lenient):
        if fixed := tuple(word for word in fixed if word in legal):
            return self.after(fixed[0], words, legal, left, fixed[1:], lenient)
        if left == 0:  # all are lost, and the answers are played out with no limit
            answers = words & self.answers
            cost = self.best(answers, legal, inf, (), False)[2] if answers else 0
            return self.weight(answers), len(words - answers), cost
        allowed = legal - (self.barred - self.words if words <= self.barred else self.barred)
        useful = [g for g in allowed if g in words or len({score(g, w) for w in words}) > 1]
        pooled = [g for g in useful if self.is_pooled(g, words)]
        in_pool = min(
            (self.after(g, words, legal, left, (), False) for g in pooled), default=NO_TREE
        )
        if not lenient:
            return in_pool
        anywhere = min(
            (self.after(g, words, legal, left, (), True, g not in pooled) for g in useful),
            default=NO_TREE,
        )
        return anywhere if anywhere[:2] < in_pool[:2] else in_pool

    def after(self, guess, words, legal, left, fixed, lenient, is_outside=False):
        groups = {}
        for word in words - {guess}:
            groups.setdefault(Row(guess, score(guess, word)), set()).add(word)
        is_late = guess in words and left < 1
        cost = self.weight(words) * (1 + SURCHARGE * is_outside)
        values = [(is_late * self.weight({guess}), is_late and guess not in self.answers, cost)]
        for row, group in groups.items():
            still = frozenset(g for g in legal if self.is_legal(g, row))
            values.append(self.best(frozenset(group), still, max(left - 1, 0), fixed, lenient))
        return tuple(map(sum, zip(*values, strict=True)))

    def weight(self, words):
        return sum(self.weights[word] for word in words & self.answers)

    def value(self, tree, opening):
        """The value of a tree that was built."""
        cost = 0
        for rows, node in tree.root.walk():
            words = {w for w in self.answers if all(score(g, w) == code for g, code in rows)}
            is_free = node.guess in opening or self.is_pooled(node.guess, words)
            cost += self.weight(words) * (1 + SURCHARGE * (not is_free))
        return self.weight(set(tree.lost)), len(self.words.intersection(tree.others_lost)), cost
