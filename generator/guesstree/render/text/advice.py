"""Advice as lines for a terminal, and as JSON."""

import textwrap
from collections.abc import Set
from dataclasses import asdict

from guesstree.model.limits import GAME_GUESSES
from guesstree.model.mode import MODES
from guesstree.model.results.advice import Advice, Slip, Step
from guesstree.model.rules import Row
from guesstree.model.tree import Tree
from guesstree.model.words import display, masked, name_some, tiles
from guesstree.render.text.promise import count

WIDTH = 79
MOST_WORDS = 20
MOST_SLIPS = 5
MOST_SLIPS_IN_PLAY = 3
COLOURS = {"B": "grey", "Y": "yellow", "G": "green"}
NO_WORD = "No accepted word fits these colours."


def as_json(advice: Advice) -> dict[str, object]:
    """Every field of the advice, and the sizes of its two lists of words."""
    sizes = {"candidate_count": len(advice.candidates), "other_count": len(advice.others)}
    return {"guess": advice.guess, "source": advice.source, **sizes, **asdict(advice)}


def board(advice: Advice) -> list[str]:
    """A line for each row, with what it left and the bits that it gained; then any illegal word."""
    lines = [
        f"{number}. {display(step.guess)} {step.code}  {_outcome(step)}"
        for number, step in enumerate(advice.steps, 1)
    ]
    rows, mode = [Row(step.guess, step.code) for step in advice.steps], MODES[advice.mode]
    for word, _ in (rows[at] for at in advice.illegal):
        earlier, code = next(row for row in rows if not mode.allows(word, [row]))
        lines.append(
            f"{str(mode).capitalize()} does not allow {display(word)} after {display(earlier)} "
            f"{code}. Check the word and the colours."
        )
    return lines


def verdict(tree: Tree, advice: Advice) -> list[str]:
    """What fits and what to play; only the slips if no word fits."""
    if advice.solved:
        return [_victory(tree, advice)]
    hidden = _hidden(tree, advice)
    if advice.guess is None:
        return _slips(advice, hidden)
    return [
        *(part for line in _fitting(tree, advice, hidden) for part in _wrapped(line)),
        *_slips(advice, hidden),
        *_warnings(tree, advice, advice.guess),
        _suggestion(tree, advice, advice.guess),
    ]


def opening(tree: Tree, advice: Advice, word: str) -> list[str]:
    """What to expect of a game that the player opens with this word."""
    if word == advice.guess:
        return verdict(tree, advice)
    play = f"Play {display(word)}. The later guesses will be computed, outside any tree's promise."
    return [*_fitting(tree, advice, set()), play]


def word_lists(tree: Tree, advice: Advice, own_word: str | None = None) -> list[str]:
    """Every word that fits, ten to a line. `own_word` is one that the player is about to play."""
    hidden, lines = _hidden(tree, advice) - {own_word}, []
    for title, words in ("Candidates", advice.candidates), ("Other words", advice.others):
        lines.append(f"{title} ({len(words):,})")
        shown = [masked(word, hidden) for word in words]
        lines += [f"  {' '.join(shown[at : at + 10])}" for at in range(0, len(shown), 10)]
    return lines


def _hidden(tree: Tree, advice: Advice) -> frozenset[str]:
    """The avoided words, less the word to play and those on the board."""
    return tree.avoided - {advice.guess, *(step.guess for step in advice.steps)}


def _outcome(step: Step) -> str:
    if step.bits is None:
        return "no word fits"
    left = count(step.candidate_count, "candidate")
    if not step.candidate_count:
        left = f"no answer, {count(step.other_count, 'other word')}"
    return f"{left}, {step.bits:.2f} bits ({step.expected_bits:.2f} expected)"


def _victory(tree: Tree, advice: Advice) -> str:
    played, limit = len(advice.steps), tree.rules.max_guesses
    late = f", past the limit of {limit}" if played > limit else ""
    return f"Solved: {display(advice.steps[-1].guess)} in {_guesses(played)}{late}."


def _fitting(tree: Tree, advice: Advice, hidden: Set[str]) -> list[str]:
    if not advice.steps:
        if tree.history_day:
            return [f"The advice goes by the answers used up to {tree.history_day}."]
        return [f"This tree's weights are for {tree.weights_day}."] if tree.weights_day else []
    if not advice.candidates:
        others = name_some(advice.others, MOST_WORDS, hidden)
        lines = [f"No answer fits, only words outside the answer list: {others}."]
        if advice.worst and not advice.late and len(advice.steps) + advice.worst <= GAME_GUESSES:
            lines.append("If your colours are right, the tree still wins.")
        return lines
    order = ", likeliest first" if tree.weights and len(advice.candidates) > 1 else ""
    lines = [f"Candidates{order}: {name_some(advice.candidates, MOST_WORDS, hidden)}."]
    if advice.others:
        lines.append(f"Outside the answer list: {name_some(advice.others, 5, hidden)}.")
    return lines


def _slips(advice: Advice, hidden: Set[str]) -> list[str]:
    if not advice.slips:
        return [] if advice.guess else ["No change of a single tile would make an answer fit."]
    most = MOST_SLIPS_IN_PLAY if advice.guess else MOST_SLIPS
    shown, rest = advice.slips[:most], len(advice.slips) - most
    opening = "In case of a slip, changing" if advice.guess else "Check your colours. Changing"
    return [
        f"{opening} one tile would make answers fit:",
        *(f"  {_slip(slip, advice.steps[slip.row], hidden)}" for slip in shown),
        *([f"  and {count(rest, 'less likely change')}"] if rest > 0 else []),
    ]


def _slip(slip: Slip, step: Step, hidden: Set[str]) -> str:
    word, letter = display(step.guess), tiles(step.guess)[slip.tile]
    return (
        f"row {slip.row + 1} as {word} {slip.code} (tile {slip.tile + 1}, letter {letter}, "
        f"{COLOURS[slip.code[slip.tile]]}): {name_some(slip.candidates, 3, hidden)}"
    )


def _warnings(tree: Tree, advice: Advice, guess: str) -> list[str]:
    """Whatever stands between the player and a finish within the limit."""
    limit, left = _guesses(tree.rules.max_guesses), advice.guesses_left
    words = advice.candidates + advice.others
    if not left:
        return [f"The game can no longer be finished within {limit}."]
    if left == 1 and guess not in words:
        return [
            f"This is the last of {limit}, and {display(guess)} cannot be the answer. "
            "To win, play a word that fits."
        ]
    if left == 1 and len(words) > 1:
        return [f"This is the last of {limit}, and {len(words):,} words fit: it may miss."]
    if advice.source == "computed":
        fit = "answer" if advice.candidates else "word"
        return {
            True: [f"A win is still certain for every {fit} that fits."],
            False: [f"A win within {limit} is no longer certain."],
            None: [f"A win within {limit} may not be certain."],
        }[advice.always_wins][: len(words) > 1]
    if len(advice.late) == len(words):
        return [f"The tree can no longer finish within {limit}. To win, play a word that fits."]
    # Words outside the answer list are worth a warning only once they are all that is left.
    late = sorted(set(advice.late).intersection(advice.candidates or advice.others))
    named = name_some(late, 5, _hidden(tree, advice))
    return [f"The tree needs more than {limit} for {named}."] if late else []


def _suggestion(tree: Tree, advice: Advice, guess: str) -> str:
    play, words = f"Play {display(guess)}", advice.candidates or advice.others
    only = "the only answer that fits" if advice.candidates else "the only word that fits"
    if advice.source == "computed":
        is_searched = advice.guesses_left != 1 and len(words) > 2
        best = "the best word found" if is_searched else "a word that fits"
        reason = only if words == (guess,) else best
        if advice.passed_over and advice.guesses_left != 1:
            reason += " and is not avoided" if reason.endswith("fits") else " that is not avoided"
        return f"{play}, {reason}. This is computed, outside the tree's promise."
    if words == (guess,):
        return f"{play}, {only}. It is a suggestion until it turns green."
    if len(advice.candidates) == 1 and advice.others:
        return f"{play}, which guards against the words outside the answer list."
    if advice.average is None:
        return f"{play}."
    mean = "on weighted average" if tree.weights and advice.candidates else "on average"
    mean = "expected" if tree.history_day and advice.candidates else mean
    return f"{play}. From here: {advice.average:.2f} guesses {mean}, {advice.worst} at worst."


def _wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _guesses(number: int) -> str:
    return count(number, "guess", "guesses")
