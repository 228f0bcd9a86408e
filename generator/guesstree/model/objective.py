"""What makes one tree better than another."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from guesstree.model.mode import Mode
from guesstree.model.settings import Settings
from guesstree.model.words import Words, listed


@dataclass(frozen=True)
class Objective:
    """Win the answers and the protected words in time, and then take the fewest guesses."""

    weights: Mapping[str, float] | None = field(default=None, repr=False)
    """How likely each answer is. With weights, the weighted average is what is minimised."""
    protect: str | Words = field(default="answers", repr=False)
    """The words that must be won besides the answers: `answers` for none, `accepted` for all that
    the game accepts, or a list."""
    may_lose: bool = False
    """Whether the fewest losses will do. If not, one loss means that there is no tree."""
    minds_losses: bool = False
    """Whether it takes the search for few losses, and not just a strategy for the answers."""

    @classmethod
    def of(cls, settings: Settings, mode: Mode, weights: Mapping[str, float] | None) -> "Objective":
        may_lose = settings.fewest_losses
        # With hints, hundreds of other words are lost whatever is played, and counting is slow.
        saves_all = settings.guarantee or (may_lose and settings.rescue and not mode.has_hints)
        usual = "accepted" if saves_all else "answers"
        protect = usual if settings.protect is None else settings.protect
        return cls(weights, protect, may_lose, may_lose or settings.guarantee)

    @property
    def protects_others(self) -> bool:
        return self.protect != "answers"

    @property
    def has_unequal_weights(self) -> bool:
        return len(set((self.weights or {}).values())) > 1

    def protected(self, others: Words) -> Words:
        """Those of the accepted words besides the answers that must be won."""
        if self.protect in ("answers", "accepted"):
            return others if self.protects_others else ()
        return tuple(filter(set(listed(self.protect)).__contains__, others))
