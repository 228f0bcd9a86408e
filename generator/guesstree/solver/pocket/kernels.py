"""The compiled part of the search: which groups of answers are traps.

A group is a *trap* if a player who picks any answer that fits can run out of guesses in it. A run
of groups lies in `stack` as a size, that many answers, the next size, and so on. Kernels check no
bounds and work in the stack above their input; `board.py` sizes it.

`codes` has a row for each guess and a column for each answer. The answers are the first guesses.
`tally` has a zero for each code. `steps[0]` counts the work, and a test gives up at `steps[1]`.
"""

from typing import Any

from numpy.typing import NDArray

from guesstree.solver.runtime.jit import entry, kernel

Array = NDArray[Any]

PATIENCE = 20_000_000
"""A group that so many steps do not show to be safe counts as a trap."""
HASTE = 20
"""Where many guesses are compared, each gets PATIENCE / HASTE, and all PATIENCE * 4."""


@kernel
def _split(row: Array, stack: Array, group: int, top: int, least: int, tally: Array) -> int:
    """Write at `top` the group's parts that have more than `least` answers. Returns their end."""
    first, end = group + 1, group + 1 + stack[group]
    largest = 0
    for at in range(first, end):
        code = row[stack[at]]
        tally[code] += 1
        largest = max(largest, tally[code])
    if largest > least:
        for at in range(first, end):
            code = row[stack[at]]
            if tally[code] > least:  # from here on, the tally is minus the place to write at
                stack[top] = tally[code]
                tally[code] = -(top + 1)
                top += stack[top] + 1
            if tally[code] < 0:
                stack[-tally[code]] = stack[at]
                tally[code] -= 1
    for at in range(first, end):
        tally[row[stack[at]]] = 0
    return top


@kernel
def _can_lose(
    codes: Array, stack: Array, group: int, top: int, left: int, tally: Array, steps: Array
) -> bool:
    """For a group of more than `left` answers. A smaller one is safe: each pick removes itself."""
    if left == 1 or steps[0] > steps[1]:
        return True
    for at in range(group + 1, group + 1 + stack[group]):
        steps[0] += stack[group]
        part, end = top, _split(codes[stack[at]], stack, group, top, left - 1, tally)
        while part < end:
            if _can_lose(codes, stack, part, end, left - 1, tally, steps):
                return True
            part += stack[part] + 1
    return False


@entry
def keep_traps(
    codes: Array, stack: Array, guesses: Array, left: int, tally: Array, steps: Array
) -> int:
    """Replace the one group in the stack by the traps that all of `guesses` leave. Returns the end.

    `left` is the number of guesses that remain for the picks.
    """
    start, end = 0, stack[0] + 1
    for guess in guesses:
        group, top = start, end
        steps[0] += end - start
        while group < end:
            top = _split(codes[guess], stack, group, top, left, tally)
            group += stack[group] + 1
        start, end = end, top
    kept = 0
    while start < end:
        size = stack[start]
        steps[1] = steps[0] + PATIENCE
        if size > left and _can_lose(codes, stack, start, end, left, tally, steps):
            for offset in range(size + 1):
                stack[kept + offset] = stack[start + offset]
            kept += size + 1
        start += size + 1
    return kept


@entry
def count_traps(
    codes: Array,
    stack: Array,
    top: int,
    guesses: Array,
    left: int,
    most: int,
    tally: Array,
    steps: Array,
    counts: Array,
) -> None:
    """For each guess, the traps that it leaves in the groups below `top`, or more than `most`."""
    last = steps[0] + 4 * PATIENCE
    for number in range(len(guesses)):
        row, group, count = codes[guesses[number]], 0, 0
        steps[1] = min(steps[0] + PATIENCE // HASTE, last)
        while group < top and count <= most:
            steps[0] += stack[group]
            part, end = top, _split(row, stack, group, top, left, tally)
            while part < end and count <= most:
                count += _can_lose(codes, stack, part, end, left, tally, steps)
                part += stack[part] + 1
            group += stack[group] + 1
        counts[number] = count


@entry
def count_clashes(by_answer: Array, groups: Array, reach: int, clashes: Array) -> int:
    """Add up, for each guess, the pairs that it gives one code. Returns the number of pairs.

    A pair is two answers of one group that lie at most `reach` places apart.
    """
    group = pairs = 0
    while group < len(groups):
        end = group + 1 + groups[group]
        for at in range(group + 1, end):
            one = by_answer[groups[at]]
            for later in range(at + 1, min(at + 1 + reach, end)):
                other = by_answer[groups[later]]
                pairs += 1
                for guess in range(len(clashes)):
                    clashes[guess] += one[guess] == other[guess]
        group = end
    return pairs
