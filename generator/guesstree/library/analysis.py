"""The library's side of `guesstree best` and `guesstree review`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from guesstree.library.keywords import WeightOptions
from guesstree.library.options import accepted, after_rows, budget_of, completed, legal, spec_of
from guesstree.model.errors import GuesstreeError, InputError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.results.analysis import Choice, Review
from guesstree.model.rules import fitting, is_win, score
from guesstree.model.words import display, name_some
from guesstree.render.text.promise import count


def best(
    rows: Iterable[tuple[str, str]] = (),
    *,
    top: int = 5,
    tries: Iterable[str] = (),
    **keywords: Unpack[WeightOptions],
) -> list[Choice]:
    """The best guesses after these (word, code) rows, and the words in `tries`, best first.

    The keywords are the options of `guesstree best`. Raises InputError for bad input, and
    GuesstreeError if no word fits.
    """
    from guesstree.solver.crew import Crew
    from guesstree.solver.game import Game
    from guesstree.solver.total.analysis import best_guesses

    if top < 1:
        raise InputError(f"--top must be 1 or more, not {top}.")
    options = completed(keywords, WeightOptions)
    budget, spec = budget_of(options), after_rows(spec_of(options, is_daily=True), rows)
    tried = legal(spec, tries)
    if spec.rows and is_win(spec.rows[-1].code):
        raise InputError("The last row is all green. `guesstree review` looks back at a game.")
    if len(spec.rows) >= (max_guesses := spec.rules.max_guesses):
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
    budget.note(f"{fit}: {name_some(words, hidden=spec.policy.avoided)}.")
    return best_guesses(Game(spec), Crew(budget), top, tried)


def review(
    words: Iterable[str],
    *,
    answer: str | None = None,
    **keywords: Unpack[WeightOptions],
) -> Review:
    """The review of a game from its words. The last is the answer, unless `answer` is given.

    The keywords are the options of `guesstree review`. Raises InputError for bad input.
    """
    from guesstree.solver.crew import Crew
    from guesstree.solver.game import Game
    from guesstree.solver.total.analysis import reviewed_rows

    options = completed(keywords, WeightOptions)
    budget, spec = budget_of(options), spec_of(options, is_daily=True)
    max_guesses = spec.rules.max_guesses
    played = accepted(spec, words, "word")
    if not 1 <= len(played) <= MAX_DEPTH:
        raise InputError(f"A game has from 1 to {MAX_DEPTH} words, not {len(played)}.")
    [answer] = played[-1:] if answer is None else accepted(spec, answer, "answer")
    if answer in played[:-1]:
        raise InputError(f"{display(answer)} is the answer, so no word can follow it.")
    is_listed = answer in spec.answers
    if spec.weights:
        least = min(weight for weight in spec.weights.values() if weight)
        spec = replace(spec, weights={answer: least, **spec.weights})
    spec = replace(spec, answers=tuple(sorted({*spec.answers, answer})))
    spec = after_rows(spec, [(word, score(word, answer)) for word in played])
    par, rows, to_go = reviewed_rows(Game(spec), Crew(budget))
    won = played[-1] == answer and len(played) <= max_guesses
    return Review(answer, par, tuple(rows), won, to_go, is_listed, max_guesses)
