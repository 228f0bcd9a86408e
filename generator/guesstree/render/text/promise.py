"""What a tree promises and for which words, in the sentences that every output uses."""

from collections.abc import Set
from dataclasses import dataclass

from guesstree.model.limits import GAME_GUESSES
from guesstree.model.objective import Objective
from guesstree.model.rules import Rules
from guesstree.model.tree import Statistics, Tree, share_of
from guesstree.model.words import Words, bundled_name, masked

FEW = 10
"""Up to so many lost words are named. More are counted."""

PROTECTED: dict[str | Words, tuple[str, str]] = {
    "plausible": ("words that the game might pick", ", which look like plurals or past tenses,"),
    "familiar": ("words that most players know", ""),
}
"""For a protected list, what a player would call its words, and the words that it leaves out."""

ANY_LIST = ("words that it protects", "")


def protected_words(objective: Objective) -> str:
    """What a player would call the answers together with the words of the protected list."""
    return PROTECTED.get(objective.protect, ANY_LIST)[0]


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 word`, `2,309 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def about(number: float) -> str:
    """A whole number with two figures that count: `2,600`."""
    return f"{float(f'{number:.2g}'):,.0f}"


def describe_answers(answers: Words) -> str:
    """`2,309 answers (the classic list)`."""
    name = bundled_name(answers)
    source = f"the {name} list" if name else "not a bundled list"
    return f"{count(len(answers), 'answer')} ({source})"


def losses(rules: Rules, statistics: Statistics) -> int:
    """The number of words that are solved too late or never."""
    return len(statistics.lost(rules.max_guesses))


def cannot_lose(rules: Rules, answers: Statistics, others: Statistics) -> bool:
    """Whether every accepted word is solved within the limit, and the game allows that limit."""
    fits_the_game = rules.max_guesses <= GAME_GUESSES
    return fits_the_game and not losses(rules, answers) and not losses(rules, others)


def promise_of(tree: Tree) -> list[str]:
    """The promise of a tree for its own lists and rules."""
    return Promise.of(tree).sentences()


@dataclass(frozen=True)
class Promise:
    """How a tree fares, to be put in words. Its first sentence begins with a verb."""

    words: Words
    """The answers."""
    rules: Rules
    answers: Statistics
    others: Statistics
    hidden: Set[str]
    objective: Objective
    day: str | None
    """The day that the weights are for."""
    history_day: str | None = None
    """The last day that the past answers behind them reach."""

    @classmethod
    def of(cls, tree: Tree) -> "Promise":
        figures = tree.statistics, tree.other_statistics
        days = tree.weights_day, tree.history_day
        return cls(tree.answers, tree.rules, *figures, tree.avoided, tree.objective, *days)

    def sentences(self) -> list[str]:
        """What is solved and what is lost, over all the accepted words."""
        limit = self.rules.max_guesses
        lost = self.answers.lost(limit) + self.others.lost(limit)
        if lost and self.objective.protect not in ("answers", "accepted"):
            losing = self.on_protected()
        elif len(lost) > FEW:
            losing = [*self._lost_answers(), *self.on_others()]
        else:
            losing = self._on_all(lost)
        late = self._past_the_game("word", self.answers, self.others)
        return [*self._solved(), *losing[:1], *self._odds(), *losing[1:], *late]

    def on_answers(self) -> list[str]:
        """The same for the answers alone."""
        late = self._past_the_game("answer", self.answers)
        return [*self._solved(), *self._lost_answers(), *self._odds(), *late]

    def on_others(self) -> list[str]:
        """A sentence that counts the fates of the other accepted words, if there are any."""
        others = self.others
        if not (size := others.solved + len(others.missing)):
            return []
        late = len(others.over(self.rules.max_guesses))
        fates = [f"{others.solved - late:,} within {self._limit}"]
        if late:
            fates.append(f"{late:,} too late (up to {others.worst} guesses)")
        if others.missing:
            fates.append(f"{len(others.missing):,} never")
        return [f"Of the {count(size, 'other accepted word')} it solves {', '.join(fates)}."]

    def on_protected(self) -> list[str]:
        """Where a list is protected: how its words fare with the answers, and how the rest do."""
        limit, others = self.rules.max_guesses, (*self.others.lengths, *self.others.missing)
        protected, late = set(self.objective.protected(others)), self.others.lost(limit)
        lost = (*self.answers.lost(limit), *(word for word in late if word in protected))
        what, kind = PROTECTED.get(self.objective.protect, ANY_LIST)
        words = f"{len(self.words) + len(protected):,} {what}"
        first = f"It wins all {words} within {self._limit}."
        if lost:
            first = f"Of the {words}, it wins all but {self._few(lost)} within {self._limit}."
        rest = f"the {count(len(others) - len(protected), 'other accepted word')}{kind}"
        if not (missed := tuple(word for word in late if word not in protected)):
            return [first, f"It also wins {rest.rstrip(',')}."][
                : 1 + (len(others) > len(protected))
            ]
        return [first, f"Of {rest} it loses {self._few(missed)}."]

    def _few(self, words: Words) -> str:
        return self._named(words) if len(words) <= FEW else f"{len(words):,}"

    def shortfall(self) -> list[str]:
        """For an invalid tree, which must not be said to solve all, or to lose only so much."""
        if lost := losses(self.rules, self.answers):
            within = f"within {self._limit}{self.rules.mode.phrase}"
            first = f"Fails to solve {lost:,} of {describe_answers(self.words)} {within}."
            return [first, *self.on_others()]
        return self.on_others() if losses(self.rules, self.others) else []

    @property
    def _limit(self) -> str:
        return count(self.rules.max_guesses, "guess", "guesses")

    def _solved(self) -> list[str]:
        """The answers that are solved, and the average. A history puts the average first."""
        answers, listed = self.answers, describe_answers(self.words)
        mode, weights = self.rules.mode.phrase, self.objective.weights
        lost, figure = losses(self.rules, answers), f"{answers.weighted_average(weights):.3f}"
        most = f"{len(self.words) - lost:,} of {listed} within {self._limit}{mode}"
        if answers.missing:
            return [f"Solves {most}."]
        worst = count(answers.worst, "guess", "guesses")
        solved = f"{most} and {'the other' if lost == 1 else 'the rest'} within {answers.worst}"
        solved = solved if lost else f"all {listed} within {worst}{mode}"
        if self.history_day:
            basis = f"going by the answers used up to {self.history_day}"
            return [f"Expects to take {figure} guesses a game, {basis}.", f"It solves {solved}."]
        mean = "weighted average" if weights else "average"
        day = f" (weights for {self.day})" if self.day else ""
        return [f"Solves {solved}, {figure} on {mean}{day}."]

    def _odds(self) -> list[str]:
        """With weights, how often a lost answer is to be expected."""
        lost, weights = self.answers.lost(self.rules.max_guesses), self.objective.weights
        if not weights or not (share := share_of(lost, self.words, weights)) or share > 0.5:
            return []
        return [f"Expect to lose about one game in {about(1 / share)}."]

    def _on_all(self, lost: Words) -> list[str]:
        """The losses among all accepted words, which are few or none."""
        others = self.others.solved + len(self.others.missing)
        if lost and self.rules.max_guesses <= GAME_GUESSES:
            rest = f"every other accepted word is solved within {self._limit}"
            only = " only" * (2 * len(lost) < len(self.words) + others)
            return [f"Loses{only} {self._named(lost)}{f': {rest}' if others else ''}."]
        if lost:
            return [f"It solves every accepted word but {self._named(lost)} within {self._limit}."]
        if not others:
            return []
        every = f"every one of the {count(len(self.words) + others, 'accepted word')}"
        if cannot_lose(self.rules, self.answers, self.others):
            return [f"It cannot lose: {every} is solved within {self._limit}."]
        return [f"It solves {every} within {self._limit}."]

    def _lost_answers(self) -> list[str]:
        if not (lost := self.answers.lost(self.rules.max_guesses)):
            return []
        if self.rules.max_guesses > GAME_GUESSES:
            named = [f"Of the answers, it misses {self._named(lost)} within {self._limit}."]
            return named if len(lost) <= FEW else []
        if len(lost) <= FEW:
            return [f"Of the answers, it loses only {self._named(lost)}."]
        return [f"It loses {count(len(lost), 'answer')}."]

    def _past_the_game(self, noun: str, *groups: Statistics) -> list[str]:
        """Under a limit above the game's, the words that the game would not wait for."""
        if self.rules.max_guesses <= GAME_GUESSES:
            return []
        late = tuple(word for group in groups for word in group.over(GAME_GUESSES))
        six = "more than the game's six guesses"
        if not late:
            return [f"No {noun} that it solves takes {six}."]
        named = f": {self._named(late)}" if len(late) <= FEW else ""
        return [f"{count(len(late), noun)} take{'s' * (len(late) == 1)} {six}{named}."]

    def _named(self, words: Words) -> str:
        """`JILLS`, or `B****, JILLS and ZILLS`."""
        *most, last = (masked(word, self.hidden) for word in sorted(words))
        return f"{', '.join(most)} and {last}" if most else last
