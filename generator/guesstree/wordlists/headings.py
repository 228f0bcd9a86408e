"""The names that people give to a list of words."""

from guesstree.words import normalise

_HEADINGS = """
    word words wordlist wordle answer answers guess guesses solution solutions target targets
    list title term terms lemma token entry
    wort wörter woerter wortliste mot mots liste palabra palabras lista palavra palavras
    parola parole woord woorden ord sana sanat słowo słowa slovo kelime слово слова
"""
HEADINGS = frozenset(_HEADINGS.split())
COLUMNS = frozenset({"count", "counts", "frequency", "freq", "rank", "date", "score", "index"})


def is_heading(text: str) -> bool:
    """Whether the text is such a name."""
    return normalise(text).rstrip(":") in HEADINGS


def is_header(cells: list[str]) -> bool:
    """Whether the cells are such a name and the usual names of the columns beside it."""
    rest = [normalise(cell) for cell in cells if not is_heading(cell)]
    return len(rest) == len(cells) - 1 and COLUMNS.issuperset(rest)
