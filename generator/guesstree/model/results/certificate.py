"""What a certificate says, and whether it proves that."""

from dataclasses import dataclass, field

from guesstree.model.rules import Rules
from guesstree.model.words import Words


@dataclass(frozen=True)
class CertificateReport:
    """The statement that no tree totals less than `bound`, with its conditions and the verdict."""

    opening: tuple[str, ...]
    """The fixed first guesses; none if the statement is about every opener."""
    bound: int | None
    """None says that no tree fits the limit."""
    answers: Words = field(repr=False)
    guesses: Words = field(repr=False)
    rules: Rules
    guarantee: bool
    """Whether only trees count that solve every accepted word."""
    pool: str | Words = field(repr=False)
    """`all`, `candidates`, or the words that may be guessed while an answer fits."""
    avoid: Words = field(repr=False)
    claims: int
    fault: str | None = None
    """Why the certificate is rejected."""
    mismatch: str | None = None
    """Why the tree that it was checked with is not proved optimal by it."""

    @property
    def valid(self) -> bool:
        return self.fault is None

    @property
    def opener(self) -> str | None:
        return self.opening[0] if self.opening else None
