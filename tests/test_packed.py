"""Trees packed as their choices alone."""

from hypothesis import given
from hypothesis import strategies as st

from guesstree.formats.packed import pack, unpack
from guesstree.model.rules import is_win, split
from guesstree.model.tree import Node


def any_node(chance, words, guesses, depth):
    """A guess that may be any word, with branches that may be missing."""
    guess = chance.choice(chance.choice([words, words[:1], guesses]))
    groups = split(guess, words).items() if depth else ()
    kept = [(code, group) for code, group in groups if not is_win(code) and chance.random() < 0.9]
    return Node(guess, {code: any_node(chance, group, guesses, depth - 1) for code, group in kept})


@given(st.sets(st.text("abcd", min_size=3, max_size=3), min_size=1), st.randoms())
def test_any_tree_comes_back(words, chance):
    guesses = tuple(sorted(words))
    words = tuple(chance.sample(guesses, chance.randint(1, len(guesses))))
    root = any_node(chance, words, guesses, 4)
    assert unpack(pack(root, words, guesses), root.guess, words, guesses) == root


def test_a_whole_tree_takes_a_few_kilobytes(raise_tree):
    words = raise_tree.answers + raise_tree.others
    packed = pack(raise_tree.root, words, raise_tree.guesses)
    assert len(packed) < 10_000
    assert unpack(packed, "raise", words, raise_tree.guesses) == raise_tree.root
