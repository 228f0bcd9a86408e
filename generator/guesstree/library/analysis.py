"""The library's side of `guesstree best` and `guesstree review`."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from guesstree.library.options import accepted, after_rows, ask, legal, weighed
from guesstree.model.errors import GuesstreeError, InputError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.progress import Note, Watcher, ignore, unwatched
from guesstree.model.results.analysis import Choice, Review
from guesstree.model.rules import Rules, fitting, is_win, score
from guesstree.model.settings import Settings
from guesstree.model.words import display, name_some
from guesstree.reading.history import PastSource
from guesstree.reading.lists import WordSource
from guesstree.reading.weights import WeightSource
from guesstree.render.text.promise import count
from guesstree.solver.budget import Budget


def best(
    rows: Iterable[tuple[str, str]] = (),
    *,
    top: int = 5,
    tries: Iterable[str] = (),
    answers: WordSource = "daily",
    guesses: WordSource | None = None,
    pool: WordSource | None = None,
    avoid: WordSource = "offensive",
    hard: bool = False,
    max_guesses: int = 6,
    weights: WeightSource | None = None,
    past: PastSource | None = None,
    on: date | str | None = None,
    jobs: int | None = None,
    memory: float = Budget.memory,
    encoding: str | None = None,
    column: str | None = None,
    length: int | None = None,
    fold: str | None = None,
    progress: Watcher = unwatched,
    note: Note = ignore,
) -> list[Choice]:
    """The best guesses after these (word, code) rows, and the words in `tries`, best first.

    The other arguments are the options of `guesstree best`. Raises InputError for bad input, and
    GuesstreeError if no word fits.
    """
    from guesstree.solver.crew import Crew
    from guesstree.solver.game import Game
    from guesstree.solver.total.analysis import best_guesses

    if top < 1:
        raise InputError(f"--top must be 1 or more, not {top}.")
    rules, budget = Rules(hard, max_guesses, fold or ""), Budget(jobs, None, memory, progress, note)
    spec = ask(
        answers,
        guesses,
        rules,
        Settings(),
        pool=pool,
        avoid=avoid,
        encoding=encoding,
        column=column,
        length=length,
        note=note,
    )
    spec = after_rows(weighed(spec, weights, past, on, encoding, column, note), rows)
    tried = legal(spec, tries)
    if spec.rows and is_win(spec.rows[-1].code):
        raise InputError("The last row is all green. `guesstree review` looks back at a game.")
    if len(spec.rows) >= max_guesses:
        raise InputError(f"All {max_guesses} guesses are played; --max-guesses allows more.")
    if words := fitting(spec.answers, spec.rows):
        fit = f"{count(len(words), 'answer fits', 'answers fit')}"
    elif words := fitting(spec.guesses, spec.rows):
        spec = replace(spec, answers=tuple(words), weights=None)
        fit = "No answer fits, so check your colours. The figures are for the other words that do"
    else:
        raise GuesstreeError("No accepted word fits these colours. `guesstree next` finds slips.")
    if weight_of := spec.weights:
        words = sorted(words, key=lambda word: -weight_of[word])
    note(f"{fit}: {name_some(words, hidden=spec.policy.avoided)}.")
    return best_guesses(Game(spec), Crew(budget), top, tried)


def review(
    words: Iterable[str],
    *,
    answer: str | None = None,
    answers: WordSource = "daily",
    guesses: WordSource | None = None,
    pool: WordSource | None = None,
    avoid: WordSource = "offensive",
    hard: bool = False,
    max_guesses: int = 6,
    weights: WeightSource | None = None,
    past: PastSource | None = None,
    on: date | str | None = None,
    memory: float = Budget.memory,
    encoding: str | None = None,
    column: str | None = None,
    length: int | None = None,
    fold: str | None = None,
    progress: Watcher = unwatched,
    note: Note = ignore,
) -> Review:
    """The review of a game from its words. The last is the answer, unless `answer` is given.

    The other arguments are the options of `guesstree review`. Raises InputError for bad input.
    """
    from guesstree.solver.crew import Crew
    from guesstree.solver.game import Game
    from guesstree.solver.total.analysis import reviewed_rows

    rules, budget = Rules(hard, max_guesses, fold or ""), Budget(None, None, memory, progress, note)
    spec = ask(
        answers,
        guesses,
        rules,
        Settings(),
        pool=pool,
        avoid=avoid,
        encoding=encoding,
        column=column,
        length=length,
        note=note,
    )
    played = accepted(spec, words, "word")
    if not 1 <= len(played) <= MAX_DEPTH:
        raise InputError(f"A game has from 1 to {MAX_DEPTH} words, not {len(played)}.")
    [answer] = played[-1:] if answer is None else accepted(spec, answer, "answer")
    if answer in played[:-1]:
        raise InputError(f"{display(answer)} is the answer, so no word can follow it.")
    is_listed = answer in spec.answers
    spec = weighed(spec, weights, past, on, encoding, column, note)
    if spec.weights:
        least = min(weight for weight in spec.weights.values() if weight)
        spec = replace(spec, weights={answer: least, **spec.weights})
    spec = replace(spec, answers=tuple(sorted({*spec.answers, answer})))
    spec = after_rows(spec, [(word, score(word, answer)) for word in played])
    par, rows, to_go = reviewed_rows(Game(spec), Crew(budget))
    won = played[-1] == answer and len(played) <= max_guesses
    return Review(answer, par, tuple(rows), won, to_go, is_listed, max_guesses)
