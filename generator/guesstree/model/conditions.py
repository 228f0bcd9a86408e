"""The conditions that a result was found under, in the words that claims and refusals share."""

from guesstree.model.objective import Objective
from guesstree.model.policy import Policy
from guesstree.model.rules import Rules
from guesstree.model.words import Words, display


def opening(words: tuple[str, ...]) -> str:
    """` that opens with PARSE CLINT`, or nothing."""
    return f" that opens with {' '.join(map(display, words))}" if words else ""


def folding(rules: Rules) -> list[str]:
    """The sentence on the letters that count as one, if there are any."""
    names = {
        "accents": "a letter with or without an accent",
        "finals": "a letter and its final form",
    }
    parts = (part.strip().lower() for part in rules.fold.split(",") if part.strip())
    same = "; ".join(names.get(part, part.replace("=", " and ")) for part in parts)
    return [f"Scored as one letter: {same}."] if same else []


def restrictions(policy: Policy, guesses: Words) -> str:
    """` with --pool familiar and --avoid offensive`, or nothing."""
    options = policy.conditions(guesses)
    return f" with {' and '.join(options)}" if options else ""


def protected_word(objective: Objective) -> str:
    """What a tree must win every one of: `answer`, `accepted word`, `plausible word`."""
    if not objective.protects_others:
        return "answer"
    return f"{objective.protect if isinstance(objective.protect, str) else 'protected'} word"
