"""Small trees with weights or with lost games, made by hand."""

from dataclasses import replace

from guesstree.model.rules import Rules, score
from guesstree.model.settings import Search, Settings
from guesstree.model.tree import Node, Tree

ILLS = ("bills", "dills", "fills", "gills", "hills", "kills", "jills", "mills", "pills", "sills")


def chain(words, answers=None, limit=6):
    """A tree that tries the words in turn. They must differ in their first letter only."""
    node = Node(words[-1])
    for word in reversed(words[:-1]):
        node = Node(word, {score(word, node.guess): node})
    return Tree(
        node,
        tuple(sorted(answers or words)),
        tuple(sorted(words)),
        Rules(max_guesses=limit),
        Settings("search", fewest_losses=True),
    )


def weighted():
    """Seven answers, of which JILLS is lost and GILLS is the likeliest."""
    tree = chain(ILLS[:7])
    return replace(
        tree,
        settings=Settings("search", fewest_losses=True, daily=True, on="2026-01-01"),
        search=Search(lost_bound=1, others_lost_bound=0),
        weights=dict.fromkeys(tree.answers, 1.0) | {"gills": 10.0, "kills": 4.5, "bills": 0.5},
    )
