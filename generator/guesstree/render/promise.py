"""What a tree promises and for which words, in the sentences that every output uses."""

from guesstree.rules import Rules
from guesstree.tree import Statistics, Tree
from guesstree.words import Words, bundled_name


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 word`, `2,309 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def describe_answers(answers: Words) -> str:
    """`2,309 answers (the classic list)`."""
    name = bundled_name(answers)
    source = f"the {name} list" if name else "not a bundled list"
    return f"{count(len(answers), 'answer')} ({source})"


def losses(rules: Rules, statistics: Statistics) -> int:
    """The number of words that are solved too late or never."""
    return len(statistics.missing) + len(statistics.over(rules.max_guesses))


def cannot_lose(rules: Rules, answers: Statistics, others: Statistics) -> bool:
    """Whether every accepted word is solved within the limit."""
    return not losses(rules, answers) and not losses(rules, others)


def promise_of(tree: Tree) -> list[str]:
    """The promise of a tree for its own lists and rules."""
    return promise(tree.answers, tree.rules, tree.statistics, tree.other_statistics)


def promise(words: Words, rules: Rules, answers: Statistics, others: Statistics) -> list[str]:
    """One sentence on the answers `words`, and one on the other accepted words if there are any."""
    limit = count(rules.max_guesses, "guess", "guesses")
    mode = " in hard mode" if rules.hard else ""
    if lost := losses(rules, answers):
        first = f"Fails to solve {lost:,} of {describe_answers(words)} within {limit}{mode}."
    else:
        first = (
            f"Solves all {describe_answers(words)} within "
            f"{count(answers.worst, 'guess', 'guesses')}{mode}, {answers.average:.3f} on average."
        )
    size = others.solved + len(others.missing)
    if not size:
        return [first]
    if cannot_lose(rules, answers, others):
        accepted = count(len(words) + size, "accepted word")
        return [first, f"It cannot lose: every one of the {accepted} is solved within {limit}."]
    late = len(others.over(rules.max_guesses))
    fates = [f"{others.solved - late:,} within {limit}"]
    if late:
        fates.append(f"{late:,} too late (up to {others.worst} guesses)")
    if others.missing:
        fates.append(f"{len(others.missing):,} never")
    return [first, f"Of the {count(size, 'other accepted word')} it solves {', '.join(fates)}."]
