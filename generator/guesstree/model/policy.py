"""Which legal words a tree is willing to play.

1. While an answer fits, a guess comes from the pool.
2. An avoided word is played only when every accepted word that fits is avoided.

Rule 2 gives way where keeping it would lose a word that must be won, or would break rule 1.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from guesstree.model.settings import Pool, Settings
from guesstree.model.words import Words, bundled, listed

AWKWARD = frozenset(
    """craps dongs fanny farts fatso fecal feces gipsy gypsy hussy jihad labia lynch mammy nudes
    penis pimps poops pubic pubis semen sexed slave sperm vulva wench""".split()  # noqa: SIM905
)
"""Familiar words that would embarrass on a printed sheet. The selection is model-labelled.

Most are possible answers, so `offensive` cannot hold them.
"""


@dataclass(frozen=True)
class Policy:
    """The pool and the avoided words. `solver.game.Game.choices` applies them to a position."""

    pool: str | Words = "all"
    avoid: str | Words = "offensive"
    is_lenient: bool = False
    """Whether a word outside the pool may be played where that saves a loss."""
    is_strict: bool = True
    """If False, the avoided words only break ties among the guesses for the answers."""
    hurried: frozenset[str] = frozenset()
    """Avoided answers that the search need not keep waiting, since that loses a word."""

    @classmethod
    def of(cls, settings: Settings, *, is_ranking: bool = False) -> "Policy":
        """In rankings and optimal trees the default list yields, so published totals match."""
        minds_losses = settings.guarantee or settings.fewest_losses
        is_published = is_ranking or (settings.strategy == "optimal" and not minds_losses)
        is_strict = settings.avoid != "offensive" or not is_published
        return cls(settings.pool, settings.avoid, settings.daily, is_strict)

    @property
    def only_candidates(self) -> bool:
        """Whether a guess must be an answer that still fits."""
        return self.pool == "candidates"

    @property
    def pool_list(self) -> Words | None:
        """The words of a pool that is a list."""
        return None if self.pool in get_args(Pool) else listed(self.pool)

    def pooled(self, answers: Words, guesses: Words) -> frozenset[str]:
        """The pool's words. It always has the answers."""
        return frozenset(guesses if self.pool == "all" else (*answers, *(self.pool_list or ())))

    @property
    def insists(self) -> bool:
        """Whether a guess that cannot win keeps to the pool's own list, unless a word is lost.

        A pool has all the answers too, and some of those are obscure.
        """
        return self.is_lenient and self.pool == "plain"

    def preferred(self, answers: Words, guesses: Words) -> frozenset[str]:
        """The words to choose from first, for a guess that cannot win."""
        return frozenset(bundled("plain")) if self.insists else self.pooled(answers, guesses)

    @cached_property
    def avoided(self) -> frozenset[str]:
        return frozenset(() if self.avoid == "none" else listed(self.avoid))

    @property
    def barred(self) -> frozenset[str]:
        """The avoided words that the search may play only once no other word fits."""
        return self.avoided - self.hurried if self.is_strict else frozenset()

    @property
    def awkward(self) -> frozenset[str]:
        """Words that are not avoided, yet are not played just for their letters."""
        return AWKWARD if self.avoid == "offensive" else frozenset()

    def conditions(self, guesses: Words) -> list[str]:
        """`--pool familiar`, `your --avoid list`: each option that a proof rests on."""
        options = {"--pool": self.pool} if self.pool != "all" else {}
        options |= {} if self.barred.isdisjoint(guesses) else {"--avoid": self.avoid}
        return [f"{o} {v}" if isinstance(v, str) else f"your {o} list" for o, v in options.items()]


def usual_hidden(words: Collection[str]) -> Words:
    """The words that a message about this list masks. Only an English list has any."""
    return bundled("offensive") if usual_avoid(words) == "offensive" else ()


def usual_avoid(guesses: Collection[str]) -> str:
    """`offensive` if four in five of the game's words are the bundled English ones, else `none`."""
    english = set(bundled("accepted")).intersection(guesses)
    return "offensive" if 5 * len(english) >= 4 * len(guesses) else "none"
