"""The terms of a search for a verdict or a loss: what each word is worth, and how widely to look.

These searches always use the engine's whole view.
"""

from typing import NamedTuple

from guesstree.solver.runtime.jit import kernel
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.cost import kind_of
from guesstree.solver.total.kernels.families import find_families
from guesstree.solver.total.kernels.state import Position, View, Work, has_bit_hints

SMALL_WORDS, SMALL_LEFT = 200, 5
"""In hard mode, a verdict on a position up to this size takes a second at most."""


class Terms(NamedTuple):
    """What those searches need beside `Work`."""

    width: int
    """How many guesses are tried to finish a position."""
    is_lenient: bool
    """Whether a guess outside the pool may be played."""
    reach: int
    """How far the width may grow, where a search ends unsure."""
    may_lose: bool
    """Whether lost words are counted. If not, one lost word means that there is no tree."""
    answers: int
    """The rows before this one are the answers, and the rest are the other protected words."""
    pool: int
    """While answers remain, the pool is the columns before this one, and the candidates."""
    first_left: int
    """The guesses that are left after the opening."""
    prices: Pointer
    """For each row, what it costs to lose that word. They do not rise from row to row."""
    preferred: Pointer
    """For each column, one of the levels of liking. A liked guess is chosen before others with its
    total ..."""
    insists: bool
    """... or even before those with a smaller one."""


AS_LAST_ANSWER, AS_CANDIDATE, ALWAYS = range(3)
"""When a guess is liked."""


@kernel
def with_width(terms: Terms, width: int, is_lenient: bool) -> Terms:
    """The same terms with another width and leniency. numba has no `_replace`."""
    _, _, reach, may_lose, answers, pool, first_left, prices, preferred, insists = terms
    return Terms(
        width, is_lenient, reach, may_lose, answers, pool, first_left, prices, preferred, insists
    )


@kernel
def terms_for_total(work: Work) -> Terms:
    """The terms on which a search for a total asks for verdicts."""
    width, unused = min(work.width or work.columns, work.columns), work.weights
    no = width < 0  # numba would give the constant a type of its own
    return Terms(width, no, width, no, work.words, work.pool, width, unused, unused, no)


@kernel
def for_family(terms: Terms, family: Position, at: Position) -> Terms:
    """The terms for testing one of a position's families.

    The pool stops binding once the family's last answer is ruled out, and only a search could say
    when that is. So a family with other words in it is tested with no pool, which is easier.
    """
    is_mixed = family.size < at.size and has_others(terms, family)
    return with_width(terms, terms.width, terms.is_lenient or is_mixed)


@kernel
def is_small(work: Work, terms: Terms, at: Position) -> bool:
    """Whether blockers settle the position so quickly that every guess is tried, at any width."""
    is_hard = has_bit_hints(work) and terms.pool > 0
    return is_hard and at.size <= SMALL_WORDS and at.left <= SMALL_LEFT


@kernel
def kind_for(terms: Terms, value: int) -> int:
    """The table's kind for a value that was found on these terms."""
    return kind_of(value, 4 * terms.width + 2 * (terms.pool == 0) + terms.is_lenient)


@kernel
def has_answers(terms: Terms, at: Position) -> bool:
    return at.size > 0 and at.words[0] < terms.answers


@kernel
def has_others(terms: Terms, at: Position) -> bool:
    return at.words[at.size - 1] >= terms.answers


@kernel
def answers_at(terms: Terms, at: Position) -> Position:
    """The position with its answers alone."""
    size = 0
    while size < at.size and at.words[size] < terms.answers:
        size += 1
    return Position(at.words, size, at.left, at.hints)


@kernel
def cheapest(terms: Terms, at: Position) -> int:
    """The least that a position loses if it cannot be finished."""
    return terms.prices[at.words[at.size - 1]]


@kernel
def is_candidate(terms: Terms, at: Position, guess: int) -> bool:
    """Whether the guess is an answer that fits."""
    fits = False
    for index in range(at.size if guess < terms.answers else 0):
        fits |= at.words[index] == guess
    return fits


@kernel
def is_preferred(terms: Terms, at: Position, guess: int) -> bool:
    liking = terms.preferred[guess]
    if liking == AS_LAST_ANSWER and answers_at(terms, at).size > 1:
        return False
    return liking == ALWAYS or is_candidate(terms, at, guess)


@kernel
def is_pooled(terms: Terms, at: Position, guess: int) -> bool:
    """Whether the pool has the guess. It always has the candidates."""
    return guess < terms.pool or is_candidate(terms, at, guess)


@kernel
def is_restricted(view: View, terms: Terms, at: Position) -> bool:
    """Whether the pool rules some guesses out here."""
    return at.words[0] < terms.answers and terms.pool < view.columns and not terms.is_lenient


RANK_ROWS = 3
"""The rows of cells that a position may use to order its guesses."""


@kernel
def ranks_at(work: Work, view: View, at: Position) -> Pointer:
    """The position's RANK_ROWS. Positions below it have fewer guesses left, and so other rows."""
    ranks: Pointer = past(work.ranks, RANK_ROWS * at.left * view.stride)
    return ranks


@kernel
def telling_families(work: Work, view: View, terms: Terms, at: Position, found: Pointer) -> int:
    """As `find_families`, but none if only candidates may be guessed.

    A family alone would then have fewer words to guess, and so tell nothing about the position.
    """
    return find_families(work, view, at, found) if terms.pool or terms.is_lenient else 0
