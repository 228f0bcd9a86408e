"""Checks a guesstree certificate. It runs alone, with numpy 2 and numba: python checker.py FILE

A code is a guess's colours. A position is the words that fit, the hints that hard mode enforces,
the opening words still to be played, and the guesses left. A tree's total is its guesses, summed
over the answers. A claim says that no tree for a position totals less than a bound, or with the
bound null, that none finishes in time. Claim 0 is about the start.

A claim holds by rule 1, or if one of rules 2 to 5 disposes of each guess that is allowed there.

1. OUT OF GUESSES. Zero guesses solve nothing, and one guess cannot be sure of two words.
2. FLOOR. A guess costs 1 for each of n answers. A group of m with one code then costs at least
   2m - 1, as only one can be hit next. That sums to 3n - codes, and 1 less if the guess may win.
3. GROUPS. A claim on one of those groups may take the place of its 2m - 1.
4. BLOCKER. A guess fails if it gives one code to words that cannot be solved with a guess fewer.
   The tree that follows would solve them, since fewer words and fewer hints forbid no more guesses.
5. PEELING. A guess peels off the words outside its largest group, and peels no more off a subset.
   It fails if two words stay together after it and the best legal peel on each turn but the last.

A claim cites only claims with one guess fewer, so nothing rests on itself.
"""

import hashlib
import json
import sys
import zlib
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit

FORMAT, VERSION = "guesstree-certificate", 1
MAX_BYTES, MAX_WORDS, MAX_PAIRS, MAX_PEELED = 64 * 2**20, 200_000, 400_000_000, 64
DEFAULTS: dict[str, Any] = {"guarantee": False, "pool": None, "avoid": []}
Array = np.ndarray[Any, Any]


class Refused(Exception):
    """The file cannot be read, or does not prove what it says."""


class Position(NamedTuple):
    words: tuple[int, ...]
    hints: frozenset[str]
    fixed: tuple[str, ...]
    left: int


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


def score(guess: str, letters: Array) -> Array:
    """The guess's code for each word; letters[i] has their i-th letters. Equal codes get equal
    numbers, from 0 up. A letter is yellow while the word has more of it that are not green."""
    unmatched = np.array([letters[i] != ord(letter) for i, letter in enumerate(guess)])
    code = np.zeros(letters.shape[1], np.uint16)  # the digits are green 0, yellow 1, grey 2
    for i, letter in enumerate(guess):
        held = ((letters == ord(letter)) & unmatched).sum(axis=0, dtype=np.uint8)
        asked = sum(unmatched[j].view(np.uint8) for j in range(i + 1) if guess[j] == letter)
        code = 3 * code + unmatched[i] + (unmatched[i] & (asked > held))
    numbers = np.cumsum(np.bincount(code) > 0) - 1
    return numbers.astype(np.min_scalar_type(3 ** len(guess))).take(code)


@njit  # type: ignore[untyped-decorator]
def mark(codes: Array, words: Array, first: int, seen: Array) -> None:
    """Set bit b of seen[g] if guess g gives one of the words the code first + b."""
    for word in words:
        row = codes[word]
        for g in range(len(seen)):
            bit = np.uint64(row[g] - first)  # a lower code wraps round to a huge number
            if bit < 64:
                seen[g] |= np.uint64(1) << bit


def facts(word: str) -> set[str]:
    """`e@2`: E is second; `e*2`: there are two Es. A row reveals what guess and answer share."""
    places = {f"{letter}@{i}" for i, letter in enumerate(word, 1)}
    return places | {f"{letter}*{word[:i].count(letter)}" for i, letter in enumerate(word, 1)}


class Game:
    """Words are the rows of `codes`, answers first. Guesses are its columns, most codes first."""

    def __init__(self, file: dict[str, Any]) -> None:
        rules, answers, guesses = DEFAULTS | file["rules"], file["answers"], file["guesses"]
        others = sorted(set(guesses) - set(answers)) if rules["guarantee"] else []
        self.words, self.answers = answers + others, len(answers)
        letters = np.array([[*map(ord, word)] for word in self.words], np.uint32).T.copy()
        codes = np.array([score(guess, letters) for guess in guesses])
        reach = codes.max(axis=1).astype(np.int32) + 1  # a guess's number of codes on all words
        order = np.argsort(-reach, kind="stable")
        self.codes, self.reach = codes[order].T.copy(), reach[order]
        self.guesses = [guesses[g] for g in order]
        self.row = {word: w for w, word in enumerate(self.words)}
        self.column = {guess: g for g, guess in enumerate(self.guesses)}
        self.own = np.array([self.column[word] for word in self.words])
        self.facts = {guess: facts(guess) if rules["hard"] else set() for guess in guesses}
        self.having: dict[str, Array] = {}
        self.only_candidates, self.avoided = (
            rules["pool"] == "candidates",
            self.among(rules["avoid"]),
        )
        self.pool = self.among(rules["pool"] if isinstance(rules["pool"], list) else guesses)
        opening = () if file["opener"] is None else (file["opener"], *file.get("then", ()))
        everything = tuple(range(len(self.words)))
        self.start = Position(everything, frozenset(), opening, rules["max_guesses"])

    def among(self, words: Any) -> Array:
        return self.mask([self.column[word] for word in words])

    def mask(self, guesses: Any) -> Array:
        mask = np.zeros(len(self.guesses), bool)
        mask[guesses] = True
        return mask

    def counted(self, at: Position) -> Array:
        """The answers among the words. Under a guarantee, other accepted words are solved too."""
        return (words := np.array(at.words))[words < self.answers]

    def legal(self, at: Position) -> Array:
        mask = np.ones(len(self.guesses), bool)
        for hint in at.hints:
            if hint not in self.having:
                self.having[hint] = np.array([hint in self.facts[g] for g in self.guesses])
            mask &= self.having[hint]
        return mask

    def allowed(self, at: Position) -> Array:
        """Only the pool is guessed while an answer fits, and no avoided word while another does."""
        if at.fixed:
            return self.among(at.fixed[:1])
        mask, answers = self.legal(at), self.counted(at)
        if len(answers):
            mask &= self.mask(self.own[answers]) if self.only_candidates else self.pool
        are_all_avoided = all(self.avoided[self.own[word]] for word in at.words)
        return mask & (~self.avoided | self.mask(self.own) if are_all_avoided else ~self.avoided)

    def count(self, words: Array, guesses: Array) -> Array:
        """How many different codes each of the guesses, in rising order, gives the words."""
        counts, codes, picks = np.zeros(len(guesses), int), self.codes, guesses
        if 16 * len(guesses) < guesses.max(initial=0):  # a few scattered columns: copy them out
            codes = codes[words[:, None], guesses]
            words, picks = np.arange(len(words)), np.arange(len(guesses))
        for first in range(0, (reach := self.reach[guesses]).max(initial=0), 64):
            reaching = picks[: np.count_nonzero(reach > first)]  # columns are sorted by reach
            mark(codes, words, first, seen := np.zeros(reaching[-1] + 1, np.uint64))
            counts[: len(reaching)] += np.bitwise_count(seen)[reaching]
        return counts

    def floors(self, at: Position, open_: Array, bound: float) -> tuple[Array, Array]:
        """Rule 2: the open guesses whose floor is under the bound, and their floors."""
        size, is_answer = len(words := self.counted(at)), self.mask(self.own[words])
        most_codes = np.minimum(self.reach, size)  # this rules many out with no counting
        guesses = np.flatnonzero(open_ & (most_codes + is_answer > 3 * size - bound))
        floors = 3 * size - self.count(words, guesses) - is_answer[guesses]
        return guesses[floors < bound], floors[floors < bound]

    def groups(self, at: Position, guess: int) -> Iterator[Position]:
        """The position after each code but the winning one."""
        groups: dict[int, list[int]] = {}
        for word, code in zip(at.words, self.codes[at.words, guess].tolist(), strict=True):
            groups.setdefault(code, []).append(word)
        played = self.guesses[guess]
        for words in groups.values():
            if (word := self.words[words[0]]) != played:
                hints = at.hints | self.facts[played] & self.facts[word]
                fixed = tuple(w for w in at.fixed[1:] if hints <= self.facts[w])  # the legal ones
                yield Position(tuple(words), hints, fixed, at.left - 1)

    def least(self, at: Position) -> int:
        """What rule 2 counts for a group."""
        return max(2 * len(self.counted(at)) - 1, 0)

    def blocked(self, blocker: Position) -> Array:
        """Rule 4: the guesses that give its words one code, and reveal its hints."""
        codes = self.codes[blocker.words, :]
        blocked: Array = (codes == codes[0]).all(axis=0) & self.legal(blocker)
        return blocked

    def too_slow(self, at: Position) -> Array:
        """Rule 5: the guesses that peel too few words."""
        codes, size = self.codes[at.words, :], len(at.words)
        alike = [(codes[i:] == codes[i]).sum(axis=0, dtype=np.uint8) for i in range(size)]
        staying = np.max(alike, axis=0)
        most = size - int(staying[self.legal(at)].min())
        too_slow: Array = staying >= 2 + (at.left - 2) * most
        return too_slow


def bound_of(claim: dict[str, Any]) -> float:
    return inf if claim["bound"] is None else claim["bound"]


def check(file: dict[str, Any], game: Game) -> Iterator[int]:
    """Yield the number of each claim in use. Raises Refused at the first that fails."""
    claims = file["claims"]
    require(bound_of(claims[0]) >= bound_of(file), "Its first claim is under the stated bound.")
    positions = {0: game.start}

    def cite(number: int, at: Position) -> float:
        require(positions.setdefault(number, at) == at, f"Claim {number} has two positions.")
        return bound_of(claims[number])

    for number, claim in enumerate(claims):
        if (at := positions.pop(number, None)) is None:  # nothing rests on it
            continue
        yield number
        if at.left < min(len(at.words), 2):  # rule 1
            continue
        bound, open_, fault = bound_of(claim), game.allowed(at), f"Claim {number} does not hold:"
        for cited in claim.get("blockers", ()):
            words = sorted(game.row.get(word, -1) for word in claims[cited].get("words", ()))
            hints = frozenset(claims[cited].get("hints", ()))
            blocker = Position(tuple(words), hints, (), at.left - 1)
            # Rule 4's argument needs a free next guess, and a pool that stays as words are dropped.
            require(len(at.fixed) < 2 and not game.only_candidates, f"{fault} no blocker applies.")
            require(len(words) > 1 and set(words) <= set(at.words), f"{fault} {cited} is no part.")
            require(hints <= game.facts[game.words[words[0]]], f"{fault} {cited} has false hints.")
            require(cite(cited, blocker) == inf, f"{fault} claim {cited} blocks nothing.")
            open_ &= ~game.blocked(blocker)
        if bound == inf and len(at.words) <= MAX_PEELED:  # on more words it is slow and of no use
            open_ &= ~game.too_slow(at)
        for guess, floor in zip(*game.floors(at, open_, bound), strict=True):
            total, cites = float(floor), claim.get("groups", {}).get(game.guesses[guess], {})
            for group in game.groups(at, guess):
                if (first := game.words[group.words[0]]) in cites:
                    total += cite(cites[first], group) - game.least(group)
            require(total >= bound, f"{fault} {game.guesses[guess].upper()} is not ruled out.")


def read(content: bytes) -> dict[str, Any]:
    """The certificate, if it is well formed."""
    try:
        text = (gzip := zlib.decompressobj(wbits=31)).decompress(content, MAX_BYTES + 1)
        require(len(text) <= MAX_BYTES, "It unpacks to over 64 MB, the limit.")
        require(text.count(b"[") + text.count(b"{") <= 3e6, "It has over 3 million parts.")
        require(text.count(b",") <= 1e7, "It has over 10 million values.")
        require(gzip.eof and not gzip.unused_data, "It is cut off, or has bytes after its end.")
        require(FORMAT.encode() in text, "It is not a certificate.")  # spares parsing a large file
        file: dict[str, Any] = json.loads(text)
        require(file["format"] == FORMAT, "It is not a certificate.")
        require(file["version"] == VERSION, f"This checker reads version {VERSION} only.")
        rules, guesses, claims = DEFAULTS | file["rules"], file["guesses"], file["claims"]
        require(rules.keys() == {"hard", "max_guesses", *DEFAULTS}, "A rule is missing or unknown.")
        require(type(rules["hard"]) is type(rules["guarantee"]) is bool, "A rule is not boolean.")
        require(type(limit := rules["max_guesses"]) is int and 0 < limit <= 50, "A limit is bad.")
        pairs = len(guesses) * len(guesses if rules["guarantee"] else file["answers"])
        require(len(guesses) <= MAX_WORDS and pairs <= MAX_PAIRS, "Its lists are too long.")
        pool = guesses if rules["pool"] in (None, "candidates") else rules["pool"]
        opening = [file["opener"]] * (file["opener"] is not None) + file.get("then", [])
        require(file["opener"] is not None or not opening, "It has `then` but no opener.")
        for words in (guesses, file["answers"], pool, rules["avoid"], opening):
            require(type(words) is list, "Its words are not in lists.")
            require(len({*words} & {*guesses}) == len(words), "A word is repeated or not accepted.")
        require(file["answers"] and {*file["answers"]} <= {*pool}, "An answer is missing.")
        require(all(w.isprintable() and w == w.lower() for w in guesses), "A word is unusable.")
        require(all(0 < len(w) == len(guesses[0]) <= 10 for w in guesses), "A length is wrong.")
        for bound in map(bound_of, (file, claims[0], *claims)):
            require(bound is inf or (type(bound) is int and 0 <= bound < 2**31), "A bound is bad.")
        for number, claim in enumerate(claims):
            "".join(claim.get("words", []) + claim.get("hints", []))  # fails unless all are strings
            for part in (claim.get("words", ()), blockers := claim.get("blockers", ())):
                require(len({*part}) == len(part), f"Claim {number} repeats a word or a blocker.")
            cited = [n for cites in claim.get("groups", {}).values() for n in cites.values()]
            for n in (*cited, *blockers):
                require(type(n) is int and n < len(claims), f"Claim {number} cites a missing one.")
                require(n > number, f"Claim {number} cites an earlier one, as a cycle would.")
    except (zlib.error, ValueError, RecursionError):
        raise Refused("It is damaged, or is not gzipped JSON.") from None
    except (LookupError, TypeError, AttributeError) as error:
        raise Refused(f"A part is missing or of the wrong kind ({error}).") from None
    return file


def brief(value: Any) -> Any:
    """For a list of words, its size and the checksum of its sorted lines."""
    if not isinstance(value, list) or len(value) < 4:
        return value
    lines = "".join(f"{word}\n" for word in sorted(value))
    return f"{len(value):,} words, SHA-256 {hashlib.sha256(lines.encode()).hexdigest()}"


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 2, "Give one file.")
        with Path(sys.argv[1]).open("rb") as stream:
            count = len([*check(file := read(stream.read(MAX_BYTES)), Game(file))])
    except (Refused, OSError) as refusal:
        sys.exit(f"Refused. {refusal}")
    verdict = "fits the limit" if file["bound"] is None else f"totals less than {file['bound']}"
    print(f"Valid: {count:,} claims. No tree {verdict}, given:")
    terms = {key: file.get(key, []) for key in ("opener", "then", "answers", "guesses")}
    for key, value in (terms | DEFAULTS | file["rules"]).items():
        print(f"  {key}: {brief(value)}")
