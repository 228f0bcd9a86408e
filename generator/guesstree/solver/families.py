"""Families: words that differ in one place only. They are what defeats a guess limit."""

from collections.abc import Collection

from guesstree.model.words import Words, display, name_some


def family_patterns(words: Words, place: int) -> list[str]:
    """Each word with a blank at `place`: `_ills`."""
    return [f"{word[:place]}_{word[place + 1 :]}" for word in words]


def families(words: Words) -> list[Words]:
    """The families of three or more among the words, largest first."""
    found: dict[str, list[str]] = {}
    for place in range(len(words[0])):
        for pattern, word in zip(family_patterns(words, place), words, strict=True):
            found.setdefault(pattern, []).append(word)
    return sorted((tuple(sorted(f)) for f in found.values() if len(f) > 2), key=len, reverse=True)


def describe(words: Words, hidden: Collection[str]) -> str:
    """`the 19 words _ILLS (BILLS, CILLS ...)` for a family; other words are only named."""
    columns = zip(*words, strict=True)
    pattern = "".join(letters[0] if len(set(letters)) == 1 else "_" for letters in columns)
    if pattern.count("_") == 1:
        return f"the {len(words)} words {display(pattern)} ({name_some(words, hidden=hidden)})"
    return name_some(words, hidden=hidden)
