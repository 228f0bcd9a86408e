"""Reading --weights."""

import unicodedata
from fractions import Fraction

import pytest

from guesstree.model.errors import InputError
from guesstree.reading.lists import load_words
from guesstree.reading.weights import load_weights

ANSWERS = ("bumpy", "cigar", "dumpy")


@pytest.fixture
def load(tmp_path):
    def load(text, notes=None):
        path = tmp_path / "w.txt"
        path.write_text(text, encoding="utf-8")
        said = [] if notes is None else notes
        return list(load_weights(path, ANSWERS, note=said.append).values())

    return load


@pytest.mark.parametrize(
    "text",
    [
        '{"cigar":1200,"bumpy":0.5,"dumpy":1e-5}',
        '[{"id": 1, "word": "cigar", "freq": 1200}, {"id": 2, "word": "bumpy", "freq": 0.5},\n'
        '{"id": 3, "word": "dumpy", "freq": 1e-5}]',
        '[["cigar", 1200], ["bumpy", 0.5], ["dumpy", 1e-5]]',
        "cigar 1200\nbumpy .5\ndumpy 1E-05\n",
        "1200,CIGAR\n0.5,BUMPY\n0.00001,DUMPY\n",
        "cigar: 1200\nbumpy: 50%\ndumpy: 1e-5 # rare\n",
        "Wort;Anteil\ncigar;1.200\nbumpy;0,5\ndumpy;0,00001\n",
        "cigar\t1 200\nbumpy\t0,5\ndumpy\t1e-5\n",
        'cigar,"1,200"\nbumpy,0.5\ndumpy,1e-5\n',
        "rank,word,frequency\n1,cigar,1200\n2,bumpy,0.5\n3,dumpy,1e-5\n",
        "word,count,weight\ncigar,1,1200\nbumpy,2,0.5\ndumpy,3,1e-5\n",
        "the 9000\ncigar 1200\nof 800\nbumpy 0.5\nbanana 3\ndumpy 1e-5\ncigar 1200\n",
    ],
)
def test_layouts(load, text):
    assert load(text) == [0.5, 1200, 1e-5]


def test_three_digits_after_a_mark_are_settled_by_the_file(load):
    assert load("word;count\nbumpy;1.200\ncigar;35\ndumpy;2\n") == [1200, 35, 2]
    assert load("bumpy,1.200\ncigar,35\ndumpy,2\n") == [1.2, 35, 2]
    assert load('{"bumpy": 1.125, "cigar": 35, "dumpy": 2}') == [1.125, 35, 2]
    assert load("bumpy 1,200\ncigar 35\ndumpy 2,000,000\n") == [1200, 35, 2_000_000]


def test_an_answer_without_a_weight_gets_the_smallest_above_zero(load):
    notes = []
    assert load("cigar 4\nbumpy 0\nrebut 1\nsissy 2\n", notes) == [0, 4, 4]
    assert [note.partition(": ")[2] for note in notes] == [
        "skipped 2 words outside the answers.",
        "gave the smallest weight, 4, to 1 answer with none: DUMPY.",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cigar 1\nbumpy -2\ndumpy 3\n", "line 2: the weight of BUMPY is negative"),
        ("cigar,1\nbumpy,lots\ndumpy,3\nrebut,4\n", "line 2: 'lots' is not a number"),
        ("cigar,lots\nbumpy,1\ndumpy,3\n", "line 1: 'lots' is not a number"),
        ("cigar 1\nbumpy NaN\n", "line 2: 'NaN' is not a number"),
        ("cigar,1\nbumpy,2\ndumpy,inf\n", "line 3: 'inf' is not a number"),
        ("word,weight\ncigar,1\nbumpy,abc\n", "line 3: 'abc' is not a number"),
        ("cigar,1\nbumpy,heavy\n", "line 2"),
        ("cigar,1\nbumpy,1e999\n", "line 2: the weight of BUMPY is too large"),
        ('{"cigar": 1,\n"bumpy": NaN}', "entry 2 has no number"),
        ("cigar\nbumpy\n", "line 1 has no number"),
        ("cigar 0\nbumpy 0\nrebut 3\n", "every answer's weight is zero, from line 1 on"),
        ("cigar 1\nbumpy 5\ncigar 3\n", "line 3: CIGAR has the weight 3, but line 1 gives it 1"),
        ("rebut 1\nsissy 2\n", "none of its words is an answer"),
        ("1,cigar,5\n2,bumpy,7\n", "columns 1, 3, as in --column weight=1"),
        ("rank,word\n1,cigar\n2,bumpy\n", "column 'rank' seems to count or rank"),
        ("cigar,1,200\nbumpy,35\ndumpy,2\n", "line 1 has more numbers"),
        ("cigar;1,200\nbumpy;35\n", "line 1: '1,200' may have a decimal mark or a thousands"),
        ("cigar;0,5\nbumpy;0.25\n", "line 2: '0.25' and '0,5' on line 1 have different"),
    ],
)
def test_refusals(load, text, message):
    with pytest.raises(InputError, match=r"w\.txt: ") as refusal:
        load(text)
    assert message in str(refusal.value)


def test_a_mapping():
    weights = load_weights({"CIGAR": 3, "bumpy": Fraction(1, 2), "banana": 0.1}, ANSWERS)
    assert weights == {"bumpy": 0.5, "cigar": 3, "dumpy": 0.5}


@pytest.mark.parametrize("weight", [-1, "3", None, True, float("nan"), float("inf"), 10**400])
def test_a_mapping_with_a_bad_weight_is_refused_by_its_word(weight):
    with pytest.raises(InputError, match="entry 'bumpy'"):
        load_weights({"cigar": 1, "bumpy": weight}, ANSWERS)


@pytest.mark.parametrize(
    ("answers", "fold", "given", "weights"),
    [
        (["árbol", "sabía"], "accents", {"ARBOL": 1, "sabia": 2, "sabía": 4}, [1, 6]),
        (["balık", "salik"], "", {"BALIK": 1, "salik": 2}, [1, 2]),
        (
            [unicodedata.normalize("NFD", w) for w in ("바람", "사람")],
            "",
            {"바람": 1, "사람": 2},
            [1, 2],
        ),
    ],
)
def test_words_are_read_in_the_games_alphabet(tmp_path, answers, fold, given, weights):
    answers, path = load_words(answers, fold=fold), tmp_path / "w.txt"
    path.write_text("".join(f"{w} {n}\n" for w, n in given.items()), encoding="utf-8")
    for source in (path, given):
        assert list(load_weights(source, answers, fold=fold).values()) == weights


def test_a_json_object_serves_as_a_list_and_as_weights(load, tmp_path):
    assert load('{"cigar":0.5,"bumpy":0.25,"dumpy":0.125}') == [0.25, 0.5, 0.125]
    assert load_words(tmp_path / "w.txt") == ANSWERS
