"""What a game counts as one letter, and how its words are typed and shown.

Everything that scores a word sees only its folded letters. A word that is written otherwise is a
`Spelled`, which takes its spelling along to wherever it is shown.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from guesstree.model.errors import InputError
from guesstree.model.words import Spelled, Words, display, normalise, spelling

FINALS = dict(zip("ךםןףץ", "כמנפצ", strict=True))

_CONSONANT, _VOWEL = "[ㄱ-ㅎ]", "[ㅏ-ㅣ]"


@dataclass(frozen=True)
class Alphabet:
    """`fold` is the option of that name. The rest is known from the letters that a game uses."""

    fold: str = ""
    has_dotless_i: bool = False
    """As in Turkish, the capital of i is İ, and that of ı is I."""
    has_jamo: bool = False
    """Each letter of a Korean syllable takes a tile."""

    @classmethod
    def of(cls, fold: str, letters: str) -> "Alphabet":
        """The alphabet of a game whose words hold these letters. Refuses a bad `fold`."""
        folded_letters(fold)
        if letters.isascii():
            return cls(fold)
        return cls(
            fold, "ı" in letters or "İ" in letters, re.search("[ㄱ-ㅣ]", letters) is not None
        )

    @property
    def is_plain(self) -> bool:
        return not (self.fold or self.has_dotless_i or self.has_jamo)

    def word(self, text: str) -> str:
        """A typed or listed word as the game scores it."""
        if self.is_plain:
            return normalise(text)
        text = unicodedata.normalize("NFC", spelling(text))
        written = normalise(text.replace("I", "ı") if self.has_dotless_i else text)
        letters = to_jamo(written) if self.has_jamo else written
        written = _to_syllables(letters) if self.has_jamo else written
        letters = letters.translate(folded_letters(self.fold))
        dotted = written.replace("i", "İ").replace("ı", "I") if self.has_dotless_i else written
        if written == letters == dotted:
            return letters
        return Spelled.of(letters, written, display(dotted))

    def among(self, words: Words, typed: str) -> str:
        """As `word`, with the spelling that the list gives it if it is there."""
        word = self.word(typed)
        return word if self.is_plain or word not in words else words[words.index(word)]


@cache
def folded_letters(fold: str) -> dict[int, str]:
    """Each letter that counts as another, with that other, for `str.translate`."""
    same: dict[str, str] = {}
    for part in filter(None, map(normalise, fold.split(","))):
        pairs = _accents() if part == "accents" else FINALS if part == "finals" else _pair(part)
        for letter, other in pairs.items():
            letter, other = same.get(letter, letter), same.get(other, other)
            if letter != other:
                same = {a: other if b == letter else b for a, b in same.items()} | {letter: other}
    return str.maketrans(same)


def _pair(text: str) -> dict[str, str]:
    letter, _, other = (side.strip() for side in text.partition("="))
    if not (len(letter) == len(other) == 1 and (letter + other).isalpha()):
        raise InputError(
            f"--fold takes accents, finals, or pairs of single letters as in ä=a,ö=o, not {text!r}."
        )
    return {letter: other}


def _accents() -> dict[str, str]:
    """Latin and Greek letters without their marks. Spanish games keep ñ; Russian ones fold ё."""
    letters = map(chr, (*range(0xC0, 0x250), *range(0x390, 0x3CF), *range(0x1E00, 0x2000), 0x451))
    bases = {c: unicodedata.normalize("NFD", c)[0] for c in letters if c.islower() and c != "ñ"}
    return {letter: base for letter, base in bases.items() if base != letter}


def to_jamo(text: str) -> str:
    """Korean syllables as the letters on a keyboard, which are the same first or last in one."""

    def letters(syllables: re.Match[str]) -> str:
        names = (unicodedata.name(c) for c in unicodedata.normalize("NFD", syllables[0]))
        return "".join(unicodedata.lookup(f"HANGUL LETTER {name.split()[-1]}") for name in names)

    return re.sub("[가-힣ᄀ-하-ᅵᆨ-ᇂ]+", letters, text)


def _to_syllables(letters: str) -> str:
    def syllable(match: re.Match[str]) -> str:
        start = unicodedata.normalize("NFKC", match[0][:2])
        if len(start) > 1 or not "가" <= start <= "힣":
            return match[0]
        endings = (chr(ord(start) + last) for last in range(28))
        return next((whole for whole in endings if to_jamo(whole) == match[0]), match[0])

    return re.sub(f"{_CONSONANT}{_VOWEL}(?:{_CONSONANT}(?!{_VOWEL}))?", syllable, letters)
