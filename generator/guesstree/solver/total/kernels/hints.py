"""Hard mode's hints, as bits on a position's first word, which obeys them all.

Bit p says that the word's letter at place p is green. Bit LENGTH + p says that the letter has
been shown as often as the word holds it up to place p. With the word, they fix the legal guesses.
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, load, store, zeros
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
    length, letters, stride = work.length, view.letters, view.stride
    for column in range(0, columns, LANES):
        store(work.merits, column, zeros(letters) + 1)
    store(work.merits, columns, zeros(letters))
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
