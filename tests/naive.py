"""Slow, obvious twins of the solver."""

import random
from collections import Counter
from functools import cache, reduce
from math import inf, log2

from guesstree.model import rules
from guesstree.model.rules import Row, is_win

score = cache(rules.score)


def is_legal(guess, rows):
    """Whether hard mode allows the guess: every green in place, every shown letter used again."""
    for word, code in rows:
        tiles = list(zip(guess, word, code, strict=True))
        shown = Counter(old for _, old, tile in tiles if tile != "B")
        if any(new != old for new, old, tile in tiles if tile == "G") or shown - Counter(guess):
            return False
    return True


def fits(guess, rows):
    """Whether ultra-hard mode allows the guess."""
    return all(score(word, guess) == code for word, code in rows)


def entropy(guess, words):
    sizes = Counter(score(guess, word) for word in words).values()
    return sum(size / len(words) * log2(len(words) / size) for size in sizes)


def exhaustive(
    answers,
    guesses,
    *,
    hard=False,
    ultra_hard=False,
    pool="all",
    avoid=(),
    guarantee=False,
    weights=None,
):
    """total(limit, *opening, rows=()): the smallest total of any tree, or inf, by trying all."""
    answers, avoid = frozenset(answers), frozenset(avoid)
    followed = frozenset(guesses) if guarantee else answers

    def weight(words):
        return sum(weights[word] if weights else 1 for word in words & answers)

    @cache
    def still_legal(legal, row):
        allows = fits if ultra_hard else is_legal
        return frozenset(g for g in legal if not (hard or ultra_hard) or allows(g, [row]))

    @cache
    def groups(guess, words):
        found = {}
        for word in words:
            found.setdefault(score(guess, word), set()).add(word)
        return [(code, frozenset(group)) for code, group in found.items() if not is_win(code)]

    def allowed(words, legal):
        legal -= avoid - followed if words <= avoid else avoid
        if pool == "all" or not words & answers:
            return legal
        if pool == "candidates":
            return legal & words & answers
        return legal & (answers if pool == "answers" else answers | set(pool))

    def after(guess, words, legal, left, fixed=()):
        return weight(words) + sum(
            best(group, still_legal(legal, Row(guess, code)), left - 1, fixed)
            for code, group in groups(guess, words)
        )

    @cache
    def best(words, legal, left, fixed):
        if left == 0:
            return inf
        if fixed := tuple(word for word in fixed if word in legal):
            return after(fixed[0], words, legal, left, fixed[1:])
        if len(words) == 1:
            return weight(words)
        return min((after(g, words, legal, left) for g in allowed(words, legal)), default=inf)

    def total(limit, *opening, rows=()):
        words = frozenset(w for w in followed if all(score(g, w) == code for g, code in rows))
        legal = reduce(still_legal, rows, frozenset(guesses))
        return best(words, legal, limit - len(rows), tuple(filter(None, opening)))

    return total


def fewest_losses(answers, guesses, limit, *opening, hard=False, others=(), weights=None):
    """The least (answers lost, others lost, total) of any tree. Lost games go on to the end."""
    answers = frozenset(answers)

    def after(guess, words, legal, left, fixed=()):
        groups = {}
        for word in words - {guess}:
            groups.setdefault(score(guess, word), set()).add(word)
        late = (guess in words and left < 1) * 1
        weight = sum(weights[word] if weights else 1 for word in words & answers)
        costs = [(late * (guess in answers), late * (guess not in answers), weight)]
        for code, group in groups.items():
            still = frozenset(g for g in legal if not hard or is_legal(g, [Row(guess, code)]))
            costs.append(best(frozenset(group), still, max(left - 1, 0), fixed))
        return tuple(map(sum, zip(*costs, strict=True)))

    @cache
    def best(words, legal, left, fixed):
        if fixed := tuple(word for word in fixed if word in legal):
            return after(fixed[0], words, legal, left, fixed[1:])
        useful = [g for g in legal if g in words or len({score(g, word) for word in words}) > 1]
        return min(after(guess, words, legal, left) for guess in useful)

    return best(answers | set(others), frozenset(guesses), limit, tuple(filter(None, opening)))


def weighted_entropy(guess, weights):
    groups, whole = Counter(), sum(weights.values())
    for word, weight in weights.items():
        groups[score(guess, word)] += weight
    return sum(weight / whole * log2(whole / weight) for weight in groups.values())


def played_while_another_fits(tree, avoided, words):
    """The avoided guesses that the tree plays while one of `words` that is not avoided fits."""
    played = set()
    pending = [(tree.root, [word for word in words if word not in avoided])]
    while pending:
        node, fit = pending.pop()
        if fit and node.guess in avoided:
            played.add(node.guess)
        codes = [score(node.guess, word) for word in fit]
        for code, child in node.next.items():
            pending.append((child, [w for w, own in zip(fit, codes, strict=True) if own == code]))
    return played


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
