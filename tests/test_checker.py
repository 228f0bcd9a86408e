"""The checker as a file that stands alone, its scorer, and the files that it must refuse."""

import ast
import gzip
import json
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import guesstree
import naive
from guesstree import InputError, checker
from guesstree.model.rules import Row
from naive import is_legal

SOURCE = Path(checker.__file__)
STORED = Path(__file__).parent / "data/certificate-version-1.json.gz"
FILE = json.loads(gzip.decompress(STORED.read_bytes()))


def test_it_is_short_and_imports_only_numpy_and_numba():
    text = SOURCE.read_text("utf-8")
    nodes = list(ast.walk(ast.parse(text)))
    modules = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    modules |= {n.module for n in nodes if isinstance(n, ast.ImportFrom)}
    assert {name.split(".")[0] for name in modules} - sys.stdlib_module_names == {"numpy", "numba"}
    assert len(text.splitlines()) <= 300


def test_a_copy_checks_a_stored_certificate_alone(tmp_path):
    script = "import runpy, sys; sys.modules['guesstree'] = None; del sys.argv[0]\n"
    script += "runpy.run_path(sys.argv[0], run_name='__main__')"
    command = [sys.executable, "-c", script, shutil.copy(SOURCE, tmp_path / "copy.py"), STORED]
    printed = subprocess.check_output(command, text=True)
    assert f"No tree totals less than {FILE['bound']}" in printed
    assert "hard: True" in printed


@pytest.mark.parametrize("seed", range(20))
def test_codes_and_hints_equal_the_rules(seed):
    _, words = naive.random_lists(seed, 20, 10, (2, 3, 5, 7))
    letters = np.array([list(map(ord, word)) for word in words]).T
    for guess in words:
        numbers = checker.score(guess, letters).tolist()
        codes = [naive.score(guess, word) for word in words]
        assert len(set(zip(numbers, codes, strict=True))) == len(set(codes)) == len(set(numbers))
        assert max(numbers) == len(set(codes)) - 1
        for answer, later in product(words[:6], words):
            hints = checker.facts(guess) & checker.facts(answer)
            row = Row(guess, naive.score(guess, answer))
            assert (hints <= checker.facts(later)) == is_legal(later, [row])


def test_counting_equals_a_set_of_codes():
    words = list(guesstree.load_words("classic")[::3])
    rules = {"hard": False, "max_guesses": 6}
    game = checker.Game({"answers": words, "guesses": words, "opener": None, "rules": rules})
    assert game.reach[0] > 64  # so that counting takes more than one pass
    for rows, columns in (np.s_[::2, ::7], np.s_[::5, ::40], np.s_[:0, ::7]):
        some, guesses = np.arange(len(words))[rows], np.arange(len(words))[columns]
        expected = [len({naive.score(game.guesses[g], words[w]) for w in some}) for g in guesses]
        assert game.count(some, guesses).tolist() == expected


def packed(file):
    return gzip.compress(json.dumps(file).encode())


def with_claim(**claim):
    return packed(FILE | {"claims": [*FILE["claims"], claim]})


def with_rules(**rules):
    return packed(FILE | {"rules": FILE["rules"] | rules})


LAST = len(FILE["claims"])
DAMAGED = {
    "empty": (b"", "cut off"),
    "not gzipped": (json.dumps(FILE).encode(), "not gzipped JSON"),
    "cut off": (packed(FILE)[:-5], "cut off"),
    "two files": (packed(FILE) * 2, "bytes after its end"),
    "wrong checksum": (packed(FILE)[:-8] + bytes(8), "damaged"),
    "not JSON": (gzip.compress(b"\xff{"), "damaged"),
    "deeply nested": (gzip.compress(b"[" * 10**6), "damaged"),
    "bomb": (gzip.compress(b" " * (checker.MAX_BYTES + 1), 1), "unpacks to over 64 MB"),
    "an array": (packed([]), "not a certificate"),
    "another format": (packed(FILE | {"format": "guesstree"}), "not a certificate"),
    "a later version": (packed(FILE | {"version": 2}), "reads version 1 only"),
    "no claims": (packed(FILE | {"claims": []}), "missing"),
    "no answers": (packed(FILE | {"answers": []}), "answer is missing"),
    "an answer twice": (packed(FILE | {"answers": FILE["answers"] * 2}), "repeated"),
    "an unknown opener": (packed(FILE | {"opener": "?????"}), "not accepted"),
    "a short word": (packed(FILE | {"guesses": [*FILE["guesses"], "ab"]}), "length"),
    "an escape": (packed(FILE | {"guesses": [*FILE["guesses"], "\x1b[31m"]}), "unusable"),
    "capitals": (packed(FILE | {"guesses": [*FILE["guesses"], "SALET"]}), "unusable"),
    "a pool with no answers": (with_rules(pool=[]), "answer is missing"),
    "many values": (gzip.compress(b"[" + b"0," * 10_000_001, 1), "over 10 million values"),
    "many parts": (gzip.compress(b"[" + b"[]," * 3_000_000, 1), "over 3 million parts"),
    "a word twice": (with_claim(bound=None, words=["catch"] * 2), "repeats"),
    "too many words": (packed(FILE | {"guesses": ["a"] * 200_001}), "too long"),
    "an unknown rule": (with_rules(strict=True), "unknown"),
    "a rule as text": (with_rules(hard="false"), "boolean"),
    "a pool by name": (with_rules(pool="familiar"), "not in lists"),
    "no guesses": (with_rules(max_guesses=0), "limit"),
    "not a number": (with_claim(bound=float("nan")), "bound is bad"),
    "a loop": (with_claim(bound=None, blockers=[LAST]), "cycle"),
    "a cycle": (with_claim(bound=1, groups={"a": {"b": 0}}), "cycle"),
    "a missing claim": (with_claim(bound=None, blockers=[LAST + 1]), "missing"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_file_is_refused_before_any_scoring(name, tmp_path, monkeypatch):
    monkeypatch.delattr(checker, "score")
    content, cause = DAMAGED[name]
    (path := tmp_path / "proof.gz").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        guesstree.check(path)


def test_an_oversized_file_is_refused(tmp_path):
    with (path := tmp_path / "proof.gz").open("wb") as file:
        file.truncate(checker.MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        guesstree.check(path)


def test_only_the_claims_in_use_are_counted(tmp_path):
    (path := tmp_path / "proof.gz").write_bytes(with_claim(bound=5))
    assert guesstree.check(path).claims == LAST


ILLS = ["bills", "dills", "fills", "gills", "hills"]


def expect_fault(fault, claims, *, answers=ILLS, opening=(), **rules):
    file = {
        "opener": opening[0] if opening else None,
        "then": list(opening[1:]),
        "bound": claims[0]["bound"],
        "rules": {"hard": False, "max_guesses": 2} | rules,
        "answers": answers,
        "guesses": [*answers, "pills", "bdfgh", "zzzzz", "zzzzs"],
        "claims": claims,
    }
    with pytest.raises(checker.Refused, match=fault):
        list(checker.check(file, checker.Game(file)))


@pytest.mark.parametrize(
    ("terms", "blocker", "fault"),
    [
        ({}, {"words": ILLS[:1]}, "is no part"),
        ({}, {"words": [*ILLS[:2], "pills"]}, "is no part"),
        ({}, {"bound": 3}, "blocks nothing"),
        ({"hard": True}, {"hints": ["z*1"]}, "false hints"),
        ({"pool": "candidates"}, {}, "no blocker applies"),
        ({"opening": ["zzzzz", "pills"]}, {}, "no blocker applies"),
    ],
)
def test_a_blocker_must_fit_its_place(terms, blocker, fault):
    claims = [
        {"bound": None, "blockers": [1]},
        {"bound": None, "words": ILLS[:2], "hints": []} | blocker,
    ]
    expect_fault(fault, claims, **terms)


def test_a_blocker_spares_a_guess_that_does_not_reveal_its_hints():
    """ZZZZZ leaves BDFGH legal, which then tells the five words apart."""
    claims = [{"bound": None, "blockers": [1]}, {"bound": None, "words": ILLS, "hints": ["s@5"]}]
    expect_fault("ZZZZZ is not ruled out", claims, opening=["zzzzz"], hard=True, max_guesses=3)


def test_a_claim_on_one_group_does_not_count_for_another():
    """The three words in -ILLS total 6, but the other three only 5."""
    answers = [*ILLS[:3], "crane", "crate", "react"]
    claims = [{"bound": 18, "groups": {"zzzzs": {"bills": 1, "crane": 1}}}, {"bound": 6}]
    expect_fault("two positions", claims, answers=answers, opening=["zzzzs"], max_guesses=6)
