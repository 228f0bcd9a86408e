"""Games for the tests of the review."""

from guesstree.model.mode import MODES as RULES
from guesstree.model.rules import Row, fitting, score

MODES = {"normal": {}, "hard": {"hard": True}, "ultra-hard": {"ultra_hard": True}}


def random_game(tree, mode, answer, dice):
    """The rows of a player who mixes the tree's words with others, and may stop or run over."""
    rows = []
    for _ in range(dice.randint(2, tree.rules.max_guesses + 1)):
        legal = [word for word in tree.guesses if RULES[mode].allows(word, rows)]
        word = dice.choice(dice.choice([legal, fitting(tree.guesses, rows)]))
        if (node := tree.follow(rows)) and node.guess in legal and dice.random() < 0.75:
            word = node.guess
        rows.append(Row(word, score(word, answer)))
        if word == answer:
            break
    return rows
