"""A tree as one ES module: the page's own rules and tree code, and the page's data."""

import orjson

from guesstree.formats.reading import played_words
from guesstree.model.tree import Tree
from guesstree.model.words import notice, spelling
from guesstree.render.page.bundle import bundle
from guesstree.render.page.data import page_data

HEAD = """A Wordle strategy, made by guesstree. A code has B (grey), Y or G for each tile.

next(rows) takes the [word, code] pairs so far. It gives the word to play, or null off the tree.
score(guess, answer) gives the code that a guess gets.
"""
EXPORTS = """const { next: engineNext, score: engineScore } = ENGINE;
export { engineNext as next, engineScore as score };
"""


def render_module(tree: Tree) -> bytes:
    """Equal trees give equal bytes. Words enter it only as JSON strings."""
    about = f"{HEAD}\n{notice(tree.guesses)}".strip().splitlines()
    comment = "".join(f"// {line}".rstrip() + "\n" for line in about)
    played = sorted(played_words(tree.root))
    spelled = orjson.dumps([(word, spelling(word)) for word in played if spelling(word) != word])
    engine = f"const ENGINE = engineOf({page_data([tree], installs=False)}, {spelled.decode()});\n"
    return f"{comment}\n{bundle('game/engine.js')}{engine}{EXPORTS}".encode()
