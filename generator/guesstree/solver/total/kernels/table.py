"""The table of positions, which all threads share.

It is cut into shards, each with a lock, chains of entries, and the entries themselves. A full
shard is emptied, so the table forgets but is never wrong: a hit has compared the whole key.

shard:  lock, integers used by entries, the head of each chain ..., entries ...
entry:  next in chain, hash, kind, size, guesses left and hints, value, the words' ids ...,
        the letters played, where the hints are whole rows ...
"""

from guesstree.solver.runtime.jit import compact, kernel
from guesstree.solver.runtime.memory import Pointer, past, try_lock, unlock
from guesstree.solver.total.kernels.state import Position, View, Work, stopped

USED, HEADS = 1, 16
NEXT, HASH, KIND, SIZE, RULES, VALUE, WORDS = range(7)
INTEGERS_PER_HEAD = 128
MIX = 0x2545F4914F6CDD1D


@kernel
def recall(work: Work, view: View, at: Position, kind: int) -> int:
    """The value stored for the position by this kind of search, or 0."""
    compact()
    digest = _digest(work, view, at, kind)
    shard = _locked_shard(work, digest)
    entry = _find(work, shard, digest, view, at, kind)
    value = shard[entry + VALUE] if entry else 0
    unlock(shard)
    return value


@kernel
def remember(work: Work, view: View, at: Position, kind: int, value: int) -> None:
    """Store a value, unless a higher one is there. A search that was stopped stores nothing."""
    compact()
    first, size = HEADS + _heads(work), WORDS + at.size + _played(work, at)
    if stopped(work) or first + size > work.shard_size:
        return
    digest = _digest(work, view, at, kind)
    shard = _locked_shard(work, digest)
    entry = _find(work, shard, digest, view, at, kind)
    if entry:
        shard[entry + VALUE] = max(shard[entry + VALUE], value)
    else:
        if first + shard[USED] + size > work.shard_size:
            for index in range(USED, first):
                shard[index] = 0
        entry, head = first + shard[USED], _head(work, digest)
        shard[USED] += size
        shard[entry + NEXT], shard[head] = shard[head], entry
        shard[entry + HASH], shard[entry + KIND] = digest >> 32, kind
        shard[entry + SIZE], shard[entry + RULES] = at.size, _rules(at)
        shard[entry + VALUE] = value
        for index in range(at.size):
            shard[entry + WORDS + index] = view.ids[at.words[index]]
        for index in range(_played(work, at)):
            shard[entry + WORDS + at.size + index] = work.played[index]
    unlock(shard)


@kernel
def _played(work: Work, at: Position) -> int:
    """How many letters of `work.played` belong to the position's key."""
    return at.hints * work.length if work.keeps_rows else 0


@kernel
def _rules(at: Position) -> int:
    return at.hints << 6 | at.left


@kernel
def _digest(work: Work, view: View, at: Position, kind: int) -> int:
    digest = (kind << 32 | _rules(at)) * MIX
    for index in range(at.size):
        digest = (digest + view.ids[at.words[index]]) * MIX
    for index in range(_played(work, at)):
        digest = (digest + work.played[index]) * MIX
    return (digest ^ digest >> 29 & 0x7FFFFFFFF) * MIX


@kernel
def _heads(work: Work) -> int:
    return work.shard_size // INTEGERS_PER_HEAD + 1


@kernel
def _head(work: Work, digest: int) -> int:
    return HEADS + ((digest >> 16 & 0xFFFFFFFF) * _heads(work) >> 32)


@kernel
def _locked_shard(work: Work, digest: int) -> Pointer:
    shard: Pointer = past(
        work.table, ((digest >> 48 & 0xFFFF) * work.shards >> 16) * work.shard_size
    )
    while not try_lock(shard):
        pass
    return shard


@kernel
def _find(work: Work, shard: Pointer, digest: int, view: View, at: Position, kind: int) -> int:
    entry = shard[_head(work, digest)]
    while entry:
        if (
            (shard[entry + HASH] == digest >> 32)
            & (shard[entry + KIND] == kind)
            & (shard[entry + SIZE] == at.size)
            & (shard[entry + RULES] == _rules(at))
        ):
            difference = 0
            for index in range(at.size):
                difference |= shard[entry + WORDS + index] ^ view.ids[at.words[index]]
            for index in range(_played(work, at)):
                difference |= shard[entry + WORDS + at.size + index] ^ work.played[index]
            if not difference:
                break
        entry = shard[entry + NEXT]
    return entry
