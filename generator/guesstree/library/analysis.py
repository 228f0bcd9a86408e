"""The library's side of `guesstree best` and `guesstree review`."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any, Unpack, cast

from guesstree.formats import stored
from guesstree.library.advice import followed
from guesstree.library.keywords import BuildOptions, WeightOptions
from guesstree.library.options import accepted, after_rows, budget_of, completed, legal, spec_of
from guesstree.model.errors import GuesstreeError, InputError
from guesstree.model.limits import MAX_DEPTH
from guesstree.model.results.analysis import Choice, Review
from guesstree.model.rules import fitting, is_win, score
from guesstree.model.spec import Spec
from guesstree.model.tree import Tree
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
    known = _as_known(spec)
    if not (words := fitting(known.answers, spec.rows)):
        raise GuesstreeError("No accepted word fits these colours. `guesstree next` finds slips.")
    fit = "No answer fits, so check your colours. The figures are for the other words that do"
    if known is spec:
        fit = count(len(words), "answer fits", "answers fit")
    if weight_of := known.weights:
        words = sorted(words, key=lambda word: -weight_of[word])
    budget.note(f"{fit}: {name_some(words, hidden=spec.policy.avoided)}.")
    _note_history(known, options)
    return best_guesses(Game(known), Crew(budget), top, tried)


def review(
    words: Iterable[str],
    *,
    answer: str | None = None,
    tree: Tree | None = None,
    **keywords: Unpack[WeightOptions],
) -> Review:
    """The review of a game from its words. The last is the answer, unless `answer` is given.

    `tree` is the one that the player followed. The keywords are the options of `guesstree review`,
    and overrule the tree's own game. Raises InputError for bad input.
    """
    from guesstree.solver.crew import Crew
    from guesstree.solver.total.review import Turn, reviewed_rows

    options = completed(keywords, WeightOptions)
    spec = _spec_for(tree, options) if tree else spec_of(options, is_daily=True)
    played = accepted(spec, words, "word")
    if not 1 <= len(played) <= MAX_DEPTH:
        raise InputError(f"A game has from 1 to {MAX_DEPTH} words, not {len(played)}.")
    [answer] = played[-1:] if answer is None else accepted(spec, answer, "answer")
    if answer in played[:-1]:
        raise InputError(f"{display(answer)} is the answer, so no word can follow it.")
    rows = after_rows(spec, [(word, score(word, answer)) for word in played]).rows
    tree, turns = tree or _stored_for(spec, played[0]), []
    for before in (replace(spec, rows=rows[:number]) for number in range(len(rows) + 1)):
        known = _as_known(before)
        turns.append(
            Turn(known, known is before, followed(tree, spec.mode, before.rows) if tree else None)
        )
    _note_history(spec, options)
    reviewed, to_go = reviewed_rows(rows, turns, Crew(budget_of(options)))
    return Review(
        answer,
        par=reviewed[0].average,
        rows=reviewed,
        won=played[-1] == answer and len(played) <= spec.rules.max_guesses,
        to_go=to_go,
        is_listed=answer in spec.answers,
        max_guesses=spec.rules.max_guesses,
        is_weighted=spec.objective.has_unequal_weights,
    )


def _note_history(spec: Spec, options: BuildOptions) -> None:
    if spec.weights and (day := spec.settings.history_day):
        options["note"](f"The figures go by the answers used up to {day}.")


def _as_known(spec: Spec) -> Spec:
    """Once no answer fits, the accepted words that fit take their place, all equally likely."""
    if fitting(spec.answers, spec.rows):
        return spec
    settings = spec.settings
    if settings.pool not in ("all", "candidates"):  # the answers stay in the pool
        pool = spec.policy.pooled(spec.answers, spec.guesses)
        settings = replace(settings, pool=tuple(sorted(pool)))
    words = tuple(fitting(spec.guesses, spec.rows))
    return replace(spec, answers=words, weights=None, settings=settings)


def _spec_for(tree: Tree, options: BuildOptions) -> Spec:
    """The tree's own game, but for the options that were given."""
    usual: Mapping[str, Any] = completed({}, WeightOptions)
    given = {name: value for name, value in options.items() if value != usual[name]}
    own = {
        **asdict(tree.rules),
        "answers": tree.answers,
        "guesses": tree.guesses if tree.lists_all_words else None,
        "pool": tree.policy.pool_list or None,
        "avoid": tree.policy.avoid or "none",
    }
    if given.keys() & {"hard", "ultra_hard"}:
        del own["hard"], own["ultra_hard"]
    spec = spec_of(cast(BuildOptions, {**usual, **own, **given}), is_daily=True)
    if len(spec.guesses[0]) != tree.length:
        raise InputError(f"The tree's words have {tree.length} letters, and the lists' do not.")
    is_reweighed = given.keys() & {"answers", "weights", "past"}
    return spec if is_reweighed else replace(spec, weights=tree.weights)


def _stored_for(spec: Spec, opener: str) -> Tree | None:
    """The opener's stored tree, if there is one that is made for this game."""
    if opener not in stored.openers():
        return None
    tree = stored.tree(opener, spec.mode)
    game = tree.answers, tree.guesses, tree.rules.max_guesses
    return tree if game == (spec.answers, spec.guesses, spec.rules.max_guesses) else None
