from itertools import product

import pytest

from guesstree.model.mode import HARD
from guesstree.model.rules import Row, score, split
from guesstree.model.words import bundled, fingerprint
from guesstree.solver.matrix import Scorer
from guesstree.verifier.referee import true_code
from naive import is_legal

CODES = """
    creed other BYBGB  sease essay YYYYB  creed elder BYYGY  error heron YBGGB
    raise shake BYBYG  error elder GBBBG  stake shake GBGGG  speed abide BBYBY
    later pilot YBYBB  speed erase YBYYB  rigor vigor BGGGG  xxxix xxxvi GGGYB
    geese those BBBGG  marine assess BYBBBY  added dread YYBYG  sueno sueño GGGBG
    cacti catch GGYYB  kafig käfig GBGGG
"""


@pytest.mark.parametrize(
    ("guess", "answer", "code"), list(zip(*[iter(CODES.split())] * 3, strict=True))
)
def test_known_codes(guess, answer, code):
    assert score(guess, answer) == code


def test_every_pair_of_words_from_three_letters_scores_as_the_referee_says():
    words = list(map("".join, product("abc", repeat=5)))
    assert not [pair for pair in product(words, words) if score(*pair) != true_code(*pair)]


def test_a_long_list_is_split_as_the_referee_would():
    words = list(map("".join, product("abñ.", repeat=3)))
    for guess in words:
        expected = {}
        for word in words:
            expected.setdefault(true_code(guess, word), []).append(word)
        assert list(split(guess, iter(words)).items()) == list(expected.items())


def test_words_of_different_lengths_get_no_code():
    with pytest.raises(ValueError, match="length"):
        score("four", "fours")


@pytest.mark.parametrize(
    ("row", "guess", "legal"),
    [
        (Row("alley", "BYYBB"), "falls", True),
        (Row("alley", "BYYBB"), "slows", False),
        (Row("cacti", "GGYYB"), "catch", True),
        (Row("cacti", "GGYYB"), "caput", False),
        (Row("tarse", "BGBBY"), "pagle", True),
        (Row("serve", "BYBBG"), "serve", True),
    ],
)
def test_hard_mode(row, guess, legal):
    scorer = Scorer((guess,))
    assert HARD.allows(guess, [row]) == is_legal(guess, [row]) == legal
    assert len(scorer.legal(scorer.indices([guess]), HARD, [row])) == legal


@pytest.mark.parametrize(
    ("name", "size", "checksum"),
    [
        ("classic", 2309, "c495f6cbc36475358a89e30ac16bd5c0c05073c8c7647bb6c35dd01f7bae6e32"),
        ("original", 2315, "f40e47975cf360ff9febe7d49c8e285054d8fa3fb9644cea575922060951d6ee"),
        ("likely", 3320, "dca7c0fc98843caed4a83bc880cfab754a6cb2b8a601e7cae1f009cc78bc5ce7"),
        ("accepted", 14855, "ba86911aea83d038d53c0999fe6cbe310c8f59d2b79626c73bd0cd0773adc320"),
    ],
)
def test_bundled_lists(name, size, checksum):
    words = bundled(name)
    assert (len(words), fingerprint(words)) == (size, checksum)
    assert list(words) == sorted(words)


def test_likely_keeps_past_answers_and_leaves_out_inflections():
    likely = set(bundled("likely"))
    assert {*bundled("classic"), "guano", "atlas"} <= likely <= set(bundled("accepted"))
    assert not likely & {"boxes", "cakes", "baked", "asked", "upped"}
