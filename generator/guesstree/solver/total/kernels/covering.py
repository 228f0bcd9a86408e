"""The least loss of a bare family outside hard mode, as a problem of covering.

Each guess peels a fixed set of words off a family, in whatever order guesses come. All but the last
guess can peel, and the last solves one word of the rest. A set is a mask, with a bit for each word
of the whole family. The masks that no other contains are few, and are kept once found.

`Work.peels` has the number of cells that records use, the start of a record for each kind of
guesses, place and family, and then the records.
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.lanes import LANES, load, store, zeros
from guesstree.solver.runtime.memory import Pointer, int64, ones, past
from guesstree.solver.total.kernels.avoiding import count_avoided, is_avoided
from guesstree.solver.total.kernels.state import SCANNED, Position, View, Work, stopped
from guesstree.solver.total.kernels.table import MIX
from guesstree.solver.total.kernels.terms import Terms, has_others, is_restricted

POOLED, FREE, EVERY, GUESS_KINDS = range(4)
"""Whose masks: the pool's guesses that are not avoided, all that are not avoided, or all."""

MOST_WORDS = 62
MOST_MASKS = 4096
MASK_CELLS = 2**20
SEEN = 4096
TRIED = 64
"""How many masks of one step are remembered, to skip those that they contain."""


@kernel
def cover(
    work: Work, view: View, terms: Terms, family: Position, cutoff: int, stack: Pointer
) -> tuple[int, int]:
    """A bound on the family's loss, and a loss that can be had; neither is above the cut-off.

    They differ only if the guesses that are allowed change as the family shrinks.
    """
    compact()
    kind = POOLED if is_restricted(view, terms, family) else FREE
    loss = _least_loss(work, view, terms, family, kind, cutoff, stack)
    if loss < 0:
        return 0, cutoff
    leaves_pool = kind == POOLED and has_others(terms, family)
    if loss and (leaves_pool or count_avoided(work, view, family) > 1):
        return max(_least_loss(work, view, terms, family, EVERY, loss, stack), 0), loss
    return loss, loss


@kernel
def _least_loss(
    work: Work, view: View, terms: Terms, family: Position, kind: int, cutoff: int, stack: Pointer
) -> int:
    """With one kind of guesses; -1 if the family is too large."""
    compact()
    first, place = family.words[0], 0
    while (
        view.letters[place * view.stride + first]
        == (view.letters[place * view.stride + family.words[1]])
    ):
        place += 1
    relatives = past(work.relatives, place * work.words)
    slot = 1 + (kind * work.length + place) * work.words + relatives[first]
    if not work.peels[slot]:
        _find_masks(work, view, terms, relatives, relatives[first], kind, slot)
    record = past(work.peels, work.peels[slot])
    size, words = record[0], 0
    if size < 0:
        return -1
    prices, free = stack, 0
    for bit in range(size):
        row = record[1 + bit]
        prices[bit] = terms.prices[row]
        free |= (kind == EVERY or not is_avoided(work, view, row)) << bit
        for index in range(family.size):
            words |= (family.words[index] == row) << bit
    masks = past(record, 1 + size)
    state = words, 0, family.left - 1, size
    return _search(work, masks, prices, free, state, cutoff, work.keys)


@kernel
def _rest_loss(prices: Pointer, free: int, rest: int) -> int:
    """The last guess saves the dearest word of the rest that may be played."""
    playable = rest & free or rest
    rest ^= playable & -playable
    loss = 0
    while rest:
        loss += prices[ones((rest & -rest) - 1)]
        rest &= rest - 1
    return loss


@kernel
def _search(
    work: Work,
    masks: Pointer,
    prices: Pointer,
    free: int,
    state: tuple[int, int, int, int],
    best: int,
    tried: Pointer,
) -> int:
    """The least loss, or `best`.

    The state has the words that are undecided and those left to the last guess, as masks; then how
    many guesses may still peel, and a number of words that none of them peels more than.
    """
    compact()
    words, rest, guesses, most = state
    if not words or not guesses:
        return min(_rest_loss(prices, free, rest | words), best)
    if _floor(prices, free, words, rest, guesses * most) >= best or stopped(work):
        return best
    work.nodes[SCANNED] += masks[0] // 8 + 1
    most = 0
    for index in range(1, masks[0] + 1):
        most = max(most, ones(masks[index] & words))
    floor = _floor(prices, free, words, rest, guesses * most)

    # Either a guess peels the word that the fewest masks have, or it is left to the last.
    word, count = _rarest(masks, words), 0
    for peeled in range(most, 0, -1):
        for index in range(1, masks[0] + 1 if floor < best else 0):
            mask = masks[index] & words
            is_new = floor < best and mask & word != 0 and ones(mask) == peeled
            for earlier in range(count * is_new):
                is_new &= mask & ~tried[earlier] != 0
            if is_new:
                tried[count] = mask
                count = min(count + 1, TRIED - 1)
                after = words ^ mask, rest, guesses - 1, most
                best = _search(work, masks, prices, free, after, best, past(tried, TRIED))
    if floor < best:
        best = _search(
            work, masks, prices, free, (words ^ word, rest | word, guesses, most), best, tried
        )
    return best


@kernel
def _floor(prices: Pointer, free: int, words: int, rest: int, peeled: int) -> int:
    """The loss if the dearest words could all be peeled. Prices do not rise from bit to bit."""
    for _ in range(min(peeled, ones(words))):
        words &= words - 1
    return max(_rest_loss(prices, free, rest), _rest_loss(prices, -1, rest | words))


@kernel
def _rarest(masks: Pointer, words: int) -> int:
    """The bit among `words` that the fewest masks have. The masks are followed by that order."""
    order: Pointer = past(masks, masks[0] + 1)
    index = 0
    while not words >> order[index] & 1:
        index += 1
    return 1 << order[index]


@kernel
def _find_masks(
    work: Work, view: View, terms: Terms, relatives: Pointer, family: int, kind: int, slot: int
) -> None:
    """Write a family's record: size, rows ..., number of masks, masks ..., bits from the rarest."""
    compact()
    peels, starts = work.peels, 1 + GUESS_KINDS * work.length * work.words
    if peels[0] + MOST_MASKS + 2 * MOST_WORDS + 4 > MASK_CELLS:
        for index in range(starts):
            peels[index] = 0
    peels[slot] = starts + peels[0]
    record, size = past(peels, peels[slot]), 0
    for row in range(work.words):
        if relatives[row] == family and size <= MOST_WORDS:
            size += 1
            record[size] = row
    masks = past(record, 1 + size)
    if size > MOST_WORDS or not _collect(work, view, terms, kind, past(record, 1), size, masks):
        record[0] = -1
        peels[0] += 1
        return
    record[0] = size
    order, uses = past(masks, masks[0] + 1), work.keys
    for bit in range(size):
        uses[bit] = 0
        for index in range(1, masks[0] + 1):
            uses[bit] += masks[index] >> bit & 1
        place = bit
        while place and uses[order[place - 1]] > uses[bit]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = bit
    peels[0] += 2 + 2 * size + masks[0]


@kernel
def _collect(
    work: Work, view: View, terms: Terms, kind: int, rows: Pointer, size: int, masks: Pointer
) -> bool:
    """Write the number of the masks that no other contains, and them. False if too many."""
    compact()
    seen, count = work.keys, 0
    for index in range(SEEN):
        seen[index] = 0
    columns = terms.pool if kind == POOLED else view.columns
    for block in range(0, columns, LANES):
        for plane in range(0, size, 8):  # eight words' bits to a row of `work.tile`
            bits = zeros(work.tile)
            for index in range(plane, min(plane + 8, size)):
                codes, equal = load(view.codes, rows[index] * view.stride + block), zeros(work.tile)
                for other in range(size):
                    equal -= load(view.codes, rows[other] * view.stride + block) == codes
                bits |= (equal == 1) & 1 << index - plane
            store(work.tile, plane * 8, bits)
        for lane in range(min(LANES, columns - block)):
            mask = 0
            for plane in range(0, size, 8):
                mask |= int64(work.tile[plane * 8 + lane]) << plane
            slot = mask * MIX >> 40 & SEEN - 1
            if seen[slot] == mask or (kind != EVERY and is_avoided(work, view, block + lane)):
                continue
            seen[slot], kept = mask, 0
            for index in range(1, count + 1):
                mask *= mask & ~masks[index] != 0
            for index in range(1, count + 1 if mask else 0):
                masks[kept + 1] = masks[index]
                kept += masks[index] & ~mask != 0
            if mask:
                count = kept + 1
                masks[count] = mask
                if count == MOST_MASKS:
                    return False
    masks[0] = count
    return True
