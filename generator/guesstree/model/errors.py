"""The failures that a user can cause. Each message is complete and ready to show."""


class GuesstreeError(Exception):
    """The answer is no: a tree is invalid, no tree fits, or no word fits."""

    exit_code = 1


class InputError(GuesstreeError, ValueError):
    """A word, code, option or file cannot be used."""

    exit_code = 2


class MachineError(GuesstreeError):
    """The machine, cluster or network could not do the work. This says nothing of the answer."""

    exit_code = 3


class InvalidTreeError(GuesstreeError):
    """A tree that was built did not pass verification."""


class NoTreeError(GuesstreeError):
    """No tree was found within the guess limit.

    `proved` says that the search was exhaustive. `family` holds words that stand in the way.
    """

    def __init__(self, message: str, *, proved: bool = False, family: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.proved = proved
        self.family = family


class NoCertificateError(GuesstreeError):
    """The result is unproved, or of a kind that certificates do not cover."""
