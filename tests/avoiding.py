"""A tree whose avoided words are harmless, made without the solver."""

from guesstree.model.settings import Settings
from guesstree.model.tree import Node, Tree


def chain(*words):
    """The words in turn, each after the last has missed by its first letter alone."""
    return Node(words[0], {"BGGGG": chain(*words[1:])} if words[1:] else {})


ANSWERS = ("batch", "catch", "hatch", "latch", "moody", "pouch")
GUESSES = tuple(sorted([*ANSWERS, "match", "watch"]))
AVOID = ("hatch", "latch", "moody", "watch")
ROOT = Node(
    "batch",
    {
        "BGGGG": chain("catch", "match", "hatch", "watch", "latch"),
        "BBBBB": Node("moody"),
        "BBBGG": Node("pouch"),
    },
)
TREE = Tree(ROOT, ANSWERS, GUESSES, settings=Settings(avoid=AVOID))


def unmasked(text):
    """The avoided words that the text spells out."""
    return [word for word in AVOID if word in text.lower()]
