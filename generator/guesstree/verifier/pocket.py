"""Verifying a pocket card against the worst player that it allows."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from guesstree.model.errors import InputError
from guesstree.model.results.pocket import TOO_MANY_GAMES, Pocket, PocketReport
from guesstree.model.results.problems import Problem
from guesstree.model.words import display
from guesstree.verifier.checks import NOTHING, Given, Own, lists_in_force
from guesstree.verifier.picks import Games, TooManyGames

SPELLED_OUT = 200
"""The most positions for which a losing game is given."""


def check_card(card: Pocket, given: Given = NOTHING) -> PocketReport:
    """The report on a card, from trying every answer that fits at every free pick."""
    if given.answers is None and not card.answers:
        raise InputError("The card does not list its answers. Name them, as in --answers daily.")
    own = Own("card", len(card.opening[0]), card.rules.fold, card.answers, card.guesses)
    lists = lists_in_force(own, given)
    limit = card.rules.max_guesses if given.max_guesses is None else given.max_guesses
    rules = replace(card.rules, max_guesses=limit)
    card = replace(card, answers=lists[0], guesses=lists[1], rules=rules)

    games = Games(card)
    try:
        total, longest = games.outcome((), card.answers)
    except TooManyGames:
        return _refuted(card)
    return PocketReport(
        card,
        (*_unaccepted_words(card), *_losing_games(games, longest)),
        max(longest.values()),
        total / len(card.answers),
        tuple(word for word in card.answers if longest[word] > rules.max_guesses),
        tuple(rows for rows in card.exceptions if rows not in games.met),
    )


def _refuted(card: Pocket) -> PocketReport:
    """Where the games are too many to try, one that is lost still settles the verdict."""
    limit = card.rules.max_guesses
    with suppress(TooManyGames):
        if loss := Games(card).first_loss((), card.answers):
            rows, answer = loss
            message = f"{display(answer)} is still not found; the limit is {limit}."
            problems = (*_unaccepted_words(card), Problem("too deep", message, (answer,), rows))
            return PocketReport(card, problems, limit + 1, None, (answer,), ())
    raise InputError(TOO_MANY_GAMES)


def _unaccepted_words(card: Pocket) -> Iterator[Problem]:
    accepted = set(card.guesses)
    for rows, word in (*(((), word) for word in card.opening), *card.exceptions.items()):
        if word not in accepted:
            message = f"{display(word)} is not an accepted word."
            yield Problem("unaccepted word", message, (word,), rows)


def _losing_games(games: Games, longest: Mapping[str, int]) -> Iterator[Problem]:
    """The longest game from each position after the opening in which a player can lose."""
    limit = games.card.rules.max_guesses
    hardest = (max(group, key=longest.__getitem__) for group in games.positions())
    lost = sorted((w for w in hardest if longest[w] > limit), key=lambda w: -longest[w])
    for answer in lost[:SPELLED_OUT]:
        message = f"{display(answer)} takes {longest[answer]} guesses; the limit is {limit}."
        yield Problem("too deep", message, (answer,), games.longest_game(answer))
