import numpy as np
import pytest

import naive
from guesstree.model.mode import HARD
from guesstree.model.rules import Row, score
from guesstree.solver.heuristics import information
from guesstree.solver.matrix import Scorer
from naive import is_legal


@pytest.mark.parametrize("seed", range(30))
def test_codes_and_legal_guesses_match_the_rules(seed):
    answers, guesses = naive.random_lists(seed, 12, 40, lengths=range(2, 11))
    scorer = Scorer(tuple(guesses))
    everything = scorer.indices(guesses)
    digits = str.maketrans("BYG", "012")
    expected = np.array([[int(score(g, a).translate(digits), 3) for g in guesses] for a in answers])
    for columns in (everything, everything[::2], everything[1:2]):
        assert (scorer.codes(scorer.indices(answers), columns) == expected[:, columns]).all()
    for answer in answers:
        row = Row(guesses[0], score(guesses[0], answer))
        legal = tuple(guess for guess in guesses if is_legal(guess, [row]))
        assert scorer.words(scorer.legal(everything, HARD, [row])) == legal


@pytest.mark.parametrize("block", [information.BLOCK_CELLS, 1000])
@pytest.mark.parametrize("seed", range(12))
def test_expected_bits_match_the_definition(seed, block, monkeypatch):
    monkeypatch.setattr(information, "BLOCK_CELLS", block)
    answers, guesses = naive.random_lists(seed, 110, 40, lengths=range(2, 11))
    scorer, chosen = Scorer(tuple(guesses)), guesses[seed % 3 :: 2]
    bits = information.expected_bits(scorer, scorer.indices(answers), scorer.indices(chosen))
    assert bits == pytest.approx([naive.entropy(guess, answers) for guess in chosen], abs=1e-11)
