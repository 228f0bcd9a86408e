"""A position's hints, which fix its legal guesses. They have one of two forms.

In hard mode they are bits on the position's first word, which obeys them all. Bit p says that the
word's letter at place p is green. Bit LENGTH + p says that the letter has been shown as often as
the word holds it up to place p.

Where a guess must fit every row, they are the number of rows, and `Work.played` has the guesses.
The first word gives their codes. The search is depth first, so it is done with a guess's groups
before it writes the next guess in that row.
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, any_set, least, load, store, zeros
from guesstree.solver.runtime.memory import Pointer, past
from guesstree.solver.total.kernels.state import ANY, Position, View, Work


@kernel
def hints_after(work: Work, view: View, at: Position, guess: int, word: int) -> int:
    """The hints after `guess` is played, for the group whose first word is `word`.

    With ANY for the guess, they are the position's own hints, moved to that word.
    """
    compact()
    if not work.has_hints:
        return 0
    length, letters, stride = work.length, view.letters, view.stride
    if work.keeps_rows:
        for place in range(length if guess != ANY else 0):
            work.played[at.hints * length + place] = letters[place * stride + guess]
        return at.hints + (guess != ANY)
    hints = at.hints & (1 << length) - 1
    for place in range(length):
        letter = letters[place * stride + word]
        held = played = shown = 0
        for other in range(length):
            held += (other <= place) & (letters[other * stride + word] == letter)
            played += guess != ANY and letters[other * stride + guess] == letter
            shown += at.hints >> length + other & (letters[other * stride + at.words[0]] == letter)
        hints |= (guess != ANY and letters[place * stride + guess] == letter) << place
        hints |= (held <= max(played, shown)) << length + place
    return hints


@kernel
def mark_legal(work: Work, view: View, at: Position, columns: int) -> None:
    """Set `work.merits` to 1 for each legal guess among the first `columns`, else to 0."""
    compact()
    for column in range(0, columns, LANES):
        store(work.merits, column, zeros(view.letters) + 1)
    store(work.merits, columns, zeros(view.letters))
    if work.keeps_rows:
        for row in range(at.hints):
            _keep_fitting(work, view, past(work.played, row * work.length), at.words[0], columns)
    else:
        _keep_hinted(work, view, at, columns)


@kernel
def _keep_fitting(work: Work, view: View, played: Pointer, word: int, columns: int) -> None:
    """Rule out the columns that would not give the `played` guess the same code as `word` does."""
    compact()
    length, letters, stride = work.length, view.letters, view.stride
    for place in range(length):
        letter, asked, held = played[place], 0, 0
        for other in range(length):
            asked += played[other] == letter
            held += letters[other * stride + word] == letter
        is_green = letters[place * stride + word] == letter
        for column in range(0, columns, LANES):
            legal = load(work.merits, column)
            if any_set(legal):
                counts = zeros(letters)
                for other in range(length):
                    counts -= load(letters, other * stride + column) == letter
                is_here = load(letters, place * stride + column) == letter
                legal &= least(counts, asked) == min(held, asked)
                store(work.merits, column, legal & (is_here if is_green else is_here == 0))


@kernel
def _keep_hinted(work: Work, view: View, at: Position, columns: int) -> None:
    """Rule out the columns that lack a green or a letter that has been shown."""
    length, letters, stride = work.length, view.letters, view.stride
    for place in range(length):
        if not at.hints >> length + place & 1 | at.hints >> place & 1:
            continue
        letter = letters[place * stride + at.words[0]]
        needed = 0
        for other in range(length):
            needed += at.hints >> length + other & (letters[other * stride + at.words[0]] == letter)
        green = at.hints >> place & 1
        for column in range(0, columns, LANES):
            legal = load(work.merits, column)
            if green:
                legal &= load(letters, place * stride + column) == letter
            if needed > green:
                held = zeros(letters)
                for other in range(length):
                    held -= load(letters, other * stride + column) == letter
                legal &= held > needed - 1
            store(work.merits, column, legal)
