"""The review of a game: what each guess cost, and how lucky it was.

viewer/search/review.js is its twin, and docs/analysis.md has the method.
"""

from collections.abc import Sequence
from typing import NamedTuple

from guesstree.model.progress import Progress
from guesstree.model.results.analysis import ReviewedRow, with_luck
from guesstree.model.rules import Row, fitting, is_win
from guesstree.model.spec import Spec
from guesstree.model.tree import Node
from guesstree.solver.crew import Crew
from guesstree.solver.game import Game, Position
from guesstree.solver.total.analysis import leaders, unlimited
from guesstree.solver.total.engine import Engine
from guesstree.solver.total.kernels.cost import NEVER


class Turn(NamedTuple):
    """What a player knows before a guess."""

    spec: Spec
    """The rows so far. Its answers are the words to judge on."""
    are_answers: bool
    node: Node | None
    """Where the tree stands, if the player has followed it so far."""


class Outlook(NamedTuple):
    """How a game goes on from one word. The average counts that word too."""

    word: str
    average: float
    always_wins: bool


def reviewed_rows(
    rows: Sequence[Row], turns: Sequence[Turn], crew: Crew
) -> tuple[tuple[ReviewedRow, ...], float]:
    """The rows with their figures, and the average that is left after the last.

    There is a turn before each row, and one after the last.
    """
    search = Search(rows, crew)
    judged = [_judged(row, turn, search) for row, turn in zip(rows, turns, strict=False)]
    to_go = (
        0.0 if is_win(rows[-1].code) else (_by_tree(turns[-1]) or search.best(turns[-1])).average
    )
    return with_luck(judged, to_go), to_go


def _judged(row: Row, turn: Turn, search: "Search") -> ReviewedRow:
    """All of a row's figures but its luck. The opener and the tree's words are never charged."""
    is_opener = not turn.spec.rows
    is_from_tree = turn.node is not None and turn.node.guess == row.guess
    played = (_by_tree(turn) if is_from_tree else None) or search.outlook(turn, row.guess)
    best = played if is_opener or is_from_tree else search.best(turn, played)
    return ReviewedRow(
        *row,
        candidates=len(fitting(turn.spec.answers, turn.spec.rows)),
        are_answers=turn.are_answers,
        best=None if is_opener else best.word,
        is_from_tree=is_from_tree,
        average=played.average,
        given_away=max(played.average - best.average, 0.0),
        luck=0.0,
        could_always_win=best.always_wins,
        always_wins=played.always_wins,
    )


def _by_tree(turn: Turn) -> Outlook | None:
    """How following the tree goes from here, if it finds every word."""
    spec, node = turn.spec, turn.node
    if node is None or (ahead := node.statistics(fitting(spec.answers, spec.rows))).missing:
        return None
    always_wins = len(spec.rows) + ahead.worst <= spec.rules.max_guesses
    return Outlook(node.guess, ahead.weighted_average(spec.weights), always_wins)


class Search:
    """Exact values at the turns of one game, which must be asked for in order."""

    def __init__(self, rows: Sequence[Row], crew: Crew) -> None:
        self._rows, self._crew = rows, crew
        self._engine: Engine | None = None

    def outlook(self, turn: Turn, word: str) -> Outlook:
        """With the best play after the word: within the limit if that can be, else to the end."""
        engine, position = self._at(turn)
        guess = engine.game.scorer.index[word]
        status = Progress("Reviewing", len(position.rows), len(self._rows))

        def total_at(at: Position) -> int:
            return self._crew.run(lambda p: engine.total(p, guess=guess), [at], lambda: status)[0]

        always_wins = position.left > 0 and (total := total_at(position)) < NEVER
        if not always_wins:
            total = total_at(unlimited(position))
        return Outlook(word, engine.game.figures(position, total)[1], always_wins)

    def best(self, turn: Turn, played: Outlook | None = None) -> Outlook:
        """The best word, or the one played if that is as good.

        A certain win comes before a low average. The best last guess is the likeliest word.
        """
        engine, position = self._at(turn)
        game = engine.game
        if position.left == 1:
            fits = game.playable(position.candidates)
            likeliest = fits[game.units[fits].argmax()]
            if played and (guess := game.scorer.index[played.word]) in position.candidates:
                likeliest = guess if game.units[guess] >= game.units[likeliest] else likeliest
            return self.outlook(turn, game.guesses[likeliest])
        [(guess, total, worst)] = leaders(engine, position, game.choices(position), 1)
        best = Outlook(
            game.guesses[guess], game.figures(position, total)[1], worst <= position.left
        )
        return min(played or best, best, key=lambda word: (not word.always_wins, word.average))

    def _at(self, turn: Turn) -> tuple[Engine, Position]:
        """An engine serves all later turns that are judged on the same list."""
        spec = turn.spec
        if self._engine is None or self._engine.game.spec.answers != spec.answers:
            game = Game(spec)
            played = game.scorer.indices(row.guess for row in self._rows)
            self._engine = Engine(game, unlimited(game.start()), self._crew, also=played).ready()
        return self._engine, self._engine.game.after(spec.rows)
