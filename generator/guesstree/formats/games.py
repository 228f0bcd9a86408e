"""What the formats with one line for each answer share: their games, and the tree they make."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from guesstree.formats.reading import Ending, Reading, repeated_answers
from guesstree.model.alphabet import Alphabet
from guesstree.model.errors import GuesstreeError, InputError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.results.problems import Problem, Rows
from guesstree.model.rules import Row, is_win
from guesstree.model.tree import Node, Tree
from guesstree.model.words import display, name_some
from guesstree.reading.text import Line, check_size, is_word, name_lines, quote


def as_word(token: str, length: int, alphabet: Alphabet, line: int) -> str:
    """The word in its normal form."""
    word = alphabet.word(token)
    if not is_word(word):
        raise InputError(f"line {line}: {quote(token)} is not a word.")
    if len(word) != length:
        raise InputError(
            f"line {line}: {quote(token)} does not have the opener's {length} letters."
        )
    return word


def check_depth(guesses: int, line: int) -> None:
    """Refuse a game that is past the limit."""
    if guesses > MAX_DEPTH:
        raise InputError(f"line {line} is deeper than the limit of {MAX_DEPTH} guesses.")


def check_limits(lines: Sequence[Line], width: int, guesses: Callable[[str], int]) -> None:
    """Refuse too many games, or a line with too many guesses, before the slow work of reading.

    A guess takes at least `width` characters, so only the long lines need counting.
    """
    check_size(len(lines))
    for line in lines:
        if len(line.text) > width * MAX_DEPTH:
            check_depth(guesses(line.text), line.number)


def assemble(
    games: Sequence[Ending], found: Iterable[Problem] = (), titles: Sequence[Line] = ()
) -> Reading:
    """The tree that plays these games. Where they disagree, it follows the majority."""
    openers = Counter(game.rows[0].guess if game.rows else game.answer for game in games)
    if 2 * max(openers.values()) < len(games):
        raise InputError("its games do not start with one opener.")
    problems = [*found, *repeated_answers(games)]
    lines: dict[Rows, int | None] = {}

    def grow(rows: Rows, arrivals: Sequence[Ending]) -> Node:
        depth = len(rows)
        if len(arrivals) == 1 and len(arrivals[0].rows) == depth:
            lines[rows] = arrivals[0].line
            return Node(arrivals[0].answer)
        rivals: dict[str, list[Ending]] = {}
        for game in arrivals:
            guess = game.rows[depth].guess if depth < len(game.rows) else game.answer
            rivals.setdefault(guess, []).append(game)
        guess = max(rivals, key=lambda word: len(rivals[word]))
        agreed = rivals.pop(guess)
        lines[rows] = agreed[0].line
        problems.extend(_dissent(rows, *rival, guess, agreed) for rival in rivals.items())
        branches: dict[str, list[Ending]] = {}
        for game in agreed:
            if depth < len(game.rows):
                branches.setdefault(game.rows[depth].code, []).append(game)
        for game in branches.pop("G" * len(guess), ()):
            message = f"play goes on after {display(guess)} has won."
            problems.append(Problem("wrong code", message, (guess,), rows, game.line))
        below = {code: grow((*rows, Row(guess, code)), branches[code]) for code in sorted(branches)}
        return Node(guess, below)

    root = grow((), games)
    answers = tuple(sorted({game.answer for game in games}))
    return Reading(root, answers, endings=games, lines=lines, problems=problems, titles=titles)


def _dissent(
    rows: Rows, word: str, games: list[Ending], guess: str, agreed: list[Ending]
) -> Problem:
    def where(some: list[Ending]) -> str:
        if lines := [game.line for game in some if game.line]:
            return f"on {name_lines(lines)}"
        return f"for {name_some((game.answer for game in some), hidden=())}"

    own = f" ({where(games).removeprefix('on ')})" if games[1:] or not games[0].line else ""
    message = f"{display(word)} is played here{own}, but {display(guess)} {where(agreed)}."
    return Problem("two guesses", message, (word, guess), rows, games[0].line)


def won_games(tree: Tree) -> list[list[Row]]:
    """Each answer's game, in the answers' order."""
    games = [tree.game(answer) for answer in tree.answers]
    for answer, game in zip(tree.answers, games, strict=True):
        if not is_win(game[-1].code):
            raise GuesstreeError(f"The tree never solves {display(answer)}.")
    return games


def games_to_write(tree: Tree) -> list[list[Row]]:
    """As `won_games`, for a format that has no way to quote a word."""
    games = won_games(tree)
    for word in sorted({row.guess for game in games for row in game}):
        if not is_word(word):
            raise InputError(f"{quote(word)} cannot be written as a word in a text format.")
    return games
