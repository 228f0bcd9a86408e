"""The words at the head of a sheet: its promise, how to read it, and a worked example."""

from collections.abc import Sequence

from guesstree.formats import stored
from guesstree.model.conditions import folding
from guesstree.model.mode import HARD, ULTRA_HARD, Mode
from guesstree.model.rules import Row, tile_order
from guesstree.model.tree import Tree, share_of
from guesstree.model.words import display, is_right_to_left
from guesstree.render.paper.sheet_layout import Line
from guesstree.render.text.promise import Promise, cannot_lose, count, describe_answers, promise_of


def _is_whole(tree: Tree, lines: Sequence[Line]) -> bool:
    """Whether the lines leave out no branch that an accepted word needs."""
    return not tree.others or len(lines) + 1 >= sum(1 for _ in tree.root.walk())


def card_promise(tree: Tree) -> str:
    """The promise of the tree, which the card alone does not keep."""
    return f"This card only starts a game. The whole tree {_run_on(' '.join(promise_of(tree)))}"


def tree_title(tree: Tree, lines: Sequence[Line]) -> str:
    return "the whole tree" if _is_whole(tree, lines) else "the tree for the answers"


def tree_promise(tree: Tree, lines: Sequence[Line], options: str) -> str:
    """The promise of the tree, narrowed to the answers if the lines leave branches out.

    `options` are those that give the full sheet in the same form.
    """
    if _is_whole(tree, lines):
        return " ".join(promise_of(tree))
    rest = _beyond_the_answers(tree, f"you need the full sheet ({_command(tree, options)})")
    return " ".join([*Promise.of(tree).on_answers(), rest])


def _beyond_the_answers(tree: Tree, need: str) -> str:
    """What the full sheet adds to the one for the answers."""
    size, lost = len(tree.others), len(tree.others_lost)
    others = f"For the {count(size, 'other accepted word')} {need}"
    if cannot_lose(tree.rules, tree.statistics, tree.other_statistics):
        return f"{others}, which cannot lose."
    if 0 < len(tree.protected) < size:
        return f"For any other word {need}: {_run_on(Promise.of(tree).on_protected()[0])}"
    limit = count(tree.rules.max_guesses, "guess", "guesses")
    return f"{others}, which solves {f'{size - lost:,}' if lost else 'all'} of them within {limit}."


def _run_on(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def _command(tree: Tree, options: str) -> str:
    """The command that prints this tree. A stored tree goes by its opener."""
    if (tree.opener, tree.mode) in stored.entries() and tree == stored.tree(tree.opener, tree.mode):
        return f"guesstree sheet {tree.opener}{' --hard' * tree.mode.has_hints}{options}"
    return f"guesstree sheet FILE{options}, where FILE holds this tree"


def goes_deeper(tree: Tree, depth: int, *, everything: bool) -> bool:
    """Whether a sheet that stops after so many guesses leaves a game unfinished."""
    return max(tree.statistics.worst, tree.other_statistics.worst * everything) > depth


def start_promise(tree: Tree, depth: int, options: str) -> str:
    """What the first guesses win by themselves. `options` are those that give the later ones."""
    within = min(depth, tree.rules.max_guesses)
    won = tuple(word for word, length in tree.statistics.lengths.items() if length <= within)
    wins = f"{len(won):,} of the {describe_answers(tree.answers)}"
    if tree.weights and tree.objective.has_unequal_weights:
        share = share_of(won, tree.answers, tree.weights)
        day = tree.history_day
        basis = f", going by the answers used up to {day}" if day else ""
        wins += f". Some are likelier than others, so that is about {share:.0%} of games{basis}"
    return (
        f"Within {count(within, 'guess', 'guesses')}, this sheet wins {wins}. It only starts the "
        "other games, and does not promise to win them. The longer sheet has the later guesses "
        f"({_command(tree, options)})."
    )


def tree_directions(tree: Tree, lines: Sequence[Line], depth: int | None) -> tuple[list[str], str]:
    """The steps of a game, and further remarks. The sheet may stop after `depth` guesses."""
    steps = [
        f"Play {display(tree.opener)}.",
        "Find its colours in a box with a thick frame, and play the word in that box.",
        "Find your new colours in the list under the word that you played, and play the word "
        "beside them.",
        f"After guess {depth}, think of words yourself: {_ANY_THAT_FITS}"
        if depth
        else "Repeat step 3 until all is green.",
    ]
    indents = "A line that is set further in belongs to the list of the bold word above it. "
    numbers = "Where a word has a number, as in “→7”, go to the list headed by that number. "
    remarks = [
        indents * (depth != 3) + numbers * any(line.number for line in lines) + _ORDER,
        "The foot of each page shows its first and last box. A list may go on in the next column, "
        "under a line marked “…”. Play a word even if it cannot be the answer: it tests letters.",
        _NOT_LISTED,
        *_remarks(tree, lines, has_average=not depth),
    ]
    return steps, " ".join(remarks)


def card_directions(tree: Tree, lines: Sequence[Line], *, grid: bool, counts: bool) -> str:
    opener = display(tree.opener)
    if grid:
        find = (
            f"Play {opener}. Find the row for its first colours and the column for its last, and "
            f"play the word there.{' The number counts the answers that still fit.' * counts}"
        )
    else:
        find = f"Play {opener}, find its colours, and play the word beside them. {_ORDER}"
    missing = "If your colours have no word, no answer gives them: check them again."
    onward = f"For later guesses, use the whole tree or, with no promise, {_ANY_THAT_FITS}"
    return " ".join([find, missing, onward, *_remarks(tree, lines)])


_ORDER = "Colours are sorted tile by tile: grey, yellow, green."
_ANY_THAT_FITS = "play words that fit all your colours so far."
"""Advice for a player who has left the paper. Every mode allows such words."""
_NOT_LISTED = (
    "If your colours are not listed, check them. If they are right, the word is not on this "
    f"sheet: {_ANY_THAT_FITS}"
)
_MODES: dict[Mode, str] = {
    HARD: "Every word here keeps to hard mode: greens stay in place, and yellows are used again.",
    ULTRA_HARD: (
        "Every word here keeps to ultra-hard mode: it fits all the colours before it, greys too."
    ),
}


def _remarks(tree: Tree, lines: Sequence[Line], *, has_average: bool = True) -> list[str]:
    limit = count(tree.rules.max_guesses, "guess", "guesses")
    mode = tree.rules.mode
    remarks = [*([_MODES[mode]] if mode.has_hints else []), *folding(tree.rules)]
    if has_average and tree.objective.has_unequal_weights and not tree.history_day:
        remarks.append("The weighted average counts an answer by how likely it is.")
    if any(not line.candidates for line in lines):
        remarks.append("Italics: only words outside the answer list fit.")
    if any(is_late(tree, line) for line in lines):
        remarks.append(f"“!” marks a guess past the limit of {limit}.")
    if is_right_to_left(tree.opener):
        remarks.append("Tiles run from right to left, as the words do.")
    return remarks


def is_late(tree: Tree, line: Line) -> bool:
    """Whether the line's word would be played after the limit."""
    return line.depth >= tree.rules.max_guesses


def place_of_marks(pages: Sequence[int]) -> str:
    """`below`, `on page 2`, `on pages 2 and 3`."""
    *most, last = sorted(set(pages)) or [1]
    if most:
        return f"on pages {', '.join(map(str, most))} and {last}"
    return "below" if last == 1 else f"on page {last}"


def example(tree: Tree, guesses: int) -> list[Row]:
    """An answer's game of about so many guesses that opens in all colours, early on the sheet.

    It keeps to the limit and plays no avoided word after the opener. It is empty if no game does.
    """
    lengths = {w: n for w, n in tree.statistics.lengths.items() if n <= tree.rules.max_guesses}
    for off in sorted({abs(length - guesses) for length in lengths.values()}):
        games = (tree.game(word) for word in sorted(lengths) if abs(lengths[word] - guesses) == off)
        if clean := [g for g in games if tree.avoided.isdisjoint(row.guess for row in g[1:])]:
            return min(clean, key=lambda g: (-len(set(g[0].code)), tile_order(g[0].code)))
    return []
