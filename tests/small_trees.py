"""Random small trees that are valid, made without the solver."""

import json

from hypothesis import strategies as st

from guesstree.model.rules import Row, Rules, is_win, split
from guesstree.model.tree import Node, Tree
from naive import is_legal


@st.composite
def small_trees(draw):
    """Any alphabet, length and mode, with or without branches for the other accepted words."""
    alphabet = draw(st.sampled_from(["abc", "bgy", "nñoßé", "абв", "0123"]))
    length = draw(st.sampled_from([2, 2, 3, 3, 4, 5, 7, 10]))
    word = st.text(alphabet, min_size=length, max_size=length)
    guesses = sorted(draw(st.sets(word, min_size=1, max_size=14)))
    answers = sorted(draw(st.sets(st.sampled_from(guesses), min_size=1)))
    hard = draw(st.booleans())

    def grow(words, rows):
        useful = [
            guess
            for guess in guesses
            if guess in words
            or (len(split(guess, words)) > 1 and (not hard or is_legal(guess, rows)))
        ]
        guess = draw(st.sampled_from(useful))
        groups = {code: group for code, group in split(guess, words).items() if not is_win(code)}
        return Node(guess, {c: grow(group, [*rows, Row(guess, c)]) for c, group in groups.items()})

    root = grow(guesses if draw(st.booleans()) else answers, [])
    return Tree(root, tuple(answers), tuple(guesses), Rules(hard, root.statistics(answers).worst))


def olson_text(tree):
    """The answers' games in Olson's format."""

    def as_olson(node, words):
        groups = split(node.guess, words)
        return {
            "guess": node.guess,
            "map": {
                code.translate(str.maketrans("BYG", "012")): node.guess
                if is_win(code)
                else as_olson(node.next[code], group)
                for code, group in groups.items()
            },
        }

    return json.dumps(as_olson(tree.root, tree.answers))
