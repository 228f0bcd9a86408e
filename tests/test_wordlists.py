import itertools
import json
import string
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_FILE_BYTES, MAX_WORDS
from guesstree.model.words import bundled, display, normalise
from guesstree.reading.lists import load_lists, load_words

THREE = ("cigar", "rebut", "sissy")
HUNSPELL = "5\nbumpy/RT\ncigar/MS\ndumpy\nox/M\nlantern/MS\n"
MIXED = "ox\ncigar\nbumpy\ndumpy\nlantern\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """The words of a file with this content, and the notes on it."""
    path = tmp_path_factory.mktemp("lists") / "list.txt"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        notes = []
        return load_words(path, note=notes.append, **options), " ".join(notes)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "cigar\nrebut\nsissy",
        "\ufeffCIGAR\r\nrebut \r\n\r\n\ufeffSissy\r\n",
        "cigar\rrebut\rsissy\r",
        "cigar\r\nrebut\r\nsissy\r\n".encode("utf-16"),
        "\ufeffcigar\nrebut\nsissy\n".encode("utf-16-be"),
        "cigar, rebut,sissy,\n",
        "cigar rebut\tsissy\n",
        "cigar rebut\nsissy\n",
        "cigar\n\nrebut\n\nsissy\n",
        '"cigar";\n"rebut";\n;\n"sissy";\n',
        "- cigar\n- rebut\n- sissy\n",
        '["cigar", "REBUT", "siss\\u0079"]',
        '// words\n[\n  "cigar",\n  "rebut",\n  "sissy",\n]\n',
        "const WORDS = ['cigar', 'rebut', 'sissy'];",
        '{"version": 2, "meta": {"language": "english"}, "words": ["cigar", "rebut", "sissy"]}',
        'import x from "y";\nexport const WORDS: string[] = new Set(["cigar", "rebut", "sissy"]);',
        "/* it's mine */ module.exports = { list: ['cigar', 'rebut', /* last */ 'sissy',], };",
        "# mine\nWORDS = ('cigar', 'rebut', 'sissy')\n",
        "export const WORDS = `cigar\nrebut\nsissy`.split('\\n')\n",
        'WORDS = """\ncigar rebut\nsissy\n""".split()\nKEYS = "abcdefg".split("")\n',
        'var words = "cigar,rebut,sissy".split(",");',
        "ｃｉｇａｒ\nrebut\nsissy\n",
    ],
)
def test_a_plain_list_is_read_however_it_is_saved(read, content):
    assert read(content) == (THREE, "")


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        ("# mine\ncigar\nrebut # good\n// sissy twice?\nsissy\n", "comments on lines 1, 3, 4"),
        ("cigar\nrebut\nCIGAR\nsissy\n", "duplicates of CIGAR"),
        ("word\ncigar\nrebut\nsissy\n", "line 1, 'word'"),
        ("Answers:\ncigar\nrebut\nsissy\n", "line 1"),
        ('{"cigar": 0.5, "rebut": 0.25, "sissy": 0.125}', "column 'key'"),
        ('{"words": {"cigar": {"n": 1}, "rebut": {"n": 2}, "sissy": {"n": 3}}}', "'words.key'"),
        ('{"2021-06-19": "cigar", "2021-06-20": "rebut", "2021-06-21": "sissy"}', "'value'"),
        ('[["cigar", 3], ["rebut", 2], ["sissy", 1]]', "column 1"),
        ('{"w": "cigar", "n": 3}\n{"w": "rebut", "n": 3}\n{"w": "sissy"}\n', "column 'w'"),
        ("Words\ncigar\nrebut\nsissy\n", "line 1, 'Words'"),
        ("picks\n=====\ncigar\nrebut\nsissy\n", "line 1, 'picks'"),
        ("favourites\n\ncigar\nrebut\nsissy\n", "line 1"),
        ("cigar,noun,\nrebut,verb,2\nsissy,noun,3\n", "column 1"),
        ("Spelling\ncigar\nrebut\nsissy\n", "line 1"),
        ("My five letter words\n=====\ncigar\nrebut\nsissy\n", "line 2"),
        ("Daily picks\ncigar\nrebut\nsissy\n", "line 1"),
        ("Wordle answers\n\ncigar, rebut, sissy\n", "line 1"),
        ("words;count\ncigar;3\nrebut;2\nsissy;1\n", "line 1, 'words;count'"),
        ("label,score\ncigar,3\nrebut,2\nsissy,1\n", "line 1"),
        ("count\tword\n3\tcigar\n2\trebut\n1\tsissy\n", "column 'word'"),
        ("cigar 1,200\nrebut 35\nsissy 1,000,000\n", "column 1"),
        ("cigar;0,5\nrebut;0,25\nsissy;1e-3\n", "column 1"),
        ("cigar,n/a\nrebut,2\nsissy,1\n", "column 1"),
        ("cigar,#DIV/0!\nrebut,2\nsissy,1\n", "column 1"),
        ("cigar,about 3\nrebut,2\nsissy,1\n", "column 1"),
        ("Weekly report,\ncigar,3\nrebut,2\nsissy,1\n", "line 1"),
        ("word,freq1\ncigar,3\nrebut,2\nsissy,1\n", "line 1"),
        ("#N/A,cigar\n2,rebut\n1,sissy\n", "column 2"),
        ("1. cigar\n2. rebut\n3. sissy\n", "column 2"),
        ("Top 3 words\ncigar 3\nrebut 2\nsissy 1\n", "line 1"),
        ("Pages,5\n\nword,count\ncigar,3\nrebut,2\nsissy,1\n", "line 1, 'Pages,5'"),
        ('sep=;\n"word";"n"\n"cigar";"3"\n"rebut";"2"\n"sissy";"1"\n', "line 2"),
        ("word,count\ncigar,3\nrebut,2\nsissy,1\ntotal,6\n", "line 5, 'total,6', as a row of"),
        ("words,n\ncigar,3\nwords,n\nrebut,2\nsissy,1\n", "line 3, 'words,n', as a repeated"),
        ("word,kind\ncigar,noun\nrebut,verb\nsissy,noun\n", "column 'word'"),
        ("hint,word,n\nsmoke,cigar,1\nargue,rebut,2\ntimid,sissy,3\n", "column 'word'"),
        ("| word | n |\n|---|---|\n| cigar | 3 |\n| rebut | 2 |\n| sissy | 1 |\n", "line 2"),
    ],
)
def test_what_is_skipped_is_reported(read, content, remark):
    words, notes = read(content)
    assert words == THREE
    assert remark in notes


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("words,9\ncigar,3\n", ("cigar", "words")),
        ("cigar,3\nrebut,2\ntotal,1\n", ("cigar", "rebut", "total")),
        ("guess\nrebut\nsissy\n", ("guess", "rebut", "sissy")),
        ("GUESS\nCIGAR\n\nREBUT\n", ("cigar", "guess", "rebut")),
        ("Guess\n\ncigar\nrebut\n", ("cigar", "guess", "rebut")),
        ("слово\nкнига\nвечер\n", ("вечер", "книга", "слово")),
        ("guess 7\ncigar 3\n", ("cigar", "guess")),
        ("guess,cigar,rebut\n", ("cigar", "guess", "rebut")),
        ('["words", "cigar"]', ("cigar", "words")),
        ("ragas\nneeds\n", ("needs", "ragas")),
        ("sueño\n" + unicodedata.normalize("NFD", "SUEÑO\nsueno"), ("sueno", "sueño")),
        ("KİRAZ\nKIRIK\n", ("kiraz", "kırık")),
        ("straße\nSTRAẞE\nmarine\n", ("marine", "straße")),
        ("ΛΟΓΟΣ\nλογος\n", ("λογοσ",)),
        ("कमरा\nकहना\n", ("कमरा", "कहना")),
        ("10007\n10009\n", ("10007", "10009")),
    ],
)
def test_words_that_look_like_something_else_are_kept(read, content, words):
    assert read(content)[0] == words


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cigar\r\nsueño\r\n".encode("cp1252"), "line 2 .*--encoding"),
        ("cigar\nrebut\n".encode("utf-16-le"), "--encoding"),
        ("cigar\n\nrebuts\nsissy\n", "line 3: 'rebuts' has length 6"),
        ("cigars\nrebut\nsissy\n", "line 1: 'cigars'"),
        ("cigar, rebuts, sissy\nhumph, awake\n", "line 1: 'rebuts'"),
        ("*cigar, rebut, sissy*\nhumph, awake\n", "line 1: .*is not a word"),
        ("c1gar\nrebut\nsissy\n", "line 1: 'c1gar' is not a word"),
        ("word,n\ncigar rebut,1\nsissy,2\nhumph,3\n", "line 2"),
        ("cigar,1\n,2\nsissy,3\nhumph,4\n", "line 2 has no word"),
        ("smoke,cigar,1\nargue,rebut,2\n", "columns 1, 2, as in --column 1"),
        ('[\n"cigar",\n"rebuts",\n"sissy"]', "entry 2: 'rebuts'"),
        ('["cigar", 5]', "entry 2: '5' is not a word"),
        ('["cigar", "rebut"', "cut short"),
        ('["cigar", rebut]', "line 1: the list holds more than plain values"),
        ('["cigar"]\nrebut\n', "more text follows"),
        ('const a = ["cigar","bumpy"];\nconst b = ["dumpy"];\n', "columns 'a', 'b'"),
        ('{"words": ["cigar"], "valid": ["rebut", "sissy"]}', "columns 'words', 'valid'"),
        (json.dumps(dict.fromkeys(("words", "valid"), THREE * 7)), "'words', 'valid', as in"),
        ('a = ["cigar"] + ["rebut"]', "in several places"),
        (HUNSPELL, "line 5: 'ox' has length 2.*--length"),
        (MIXED, "line 1: 'ox' has length 2.*--length"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ("[]", "no words"),
        ("# nothing\n", "no words"),
        ("a\nb\n", "from 2 to 10 letters"),
        ("abracadabra\n", "from 2 to 10 letters"),
        ("cigar\nrebut\n\x1b[2Jx\n", r"line 3: '\\x1b"),
    ],
)
def test_a_doubtful_file_gets_a_message_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=f"list.txt: .*{cause}"):
        read(content)


def test_a_first_word_that_may_be_a_header_gets_a_note_with_the_way_out(read):
    words, notes = read("words\nrebut\ncigar\nsissy\n")
    assert words == (*THREE, "words") and "--column words" in notes
    assert read("words\nrebut\ncigar\nsissy\n", column="words")[0] == THREE


@pytest.mark.parametrize(
    ("content", "skipped"),
    [
        (HUNSPELL, "2 entries"),
        (MIXED, "2 entries"),
        ("4\n\tMade by hand\nbumpy/1,2\ncigar/3,4\tpo:noun\ndumpy po:adj\nox/5,6\n", "2 entries"),
        ("A\nbumpy\nice cream\ncigar\ncan't\ndumpy\nx-ray\n", "4 entries"),
        ("the 900\ncigar 12\nbumpy 7\nlantern 5\ndumpy 1\n", "2 entries"),
        ('{"a": 1, "bumpy": 1, "cigar": 1, "dumpy": 1}', "1 entry "),
    ],
)
def test_a_length_takes_its_words_from_a_dictionary(read, content, skipped):
    words, notes = read(content, length=5)
    assert words == ("bumpy", "cigar", "dumpy")
    assert f"skipped {skipped}" in notes


def test_a_length_that_leaves_nothing_is_refused(read):
    assert read('{"5": ["cigar"], "6": ["marine"]}', length=6)[0] == ("marine",)
    with pytest.raises(InputError, match="no words of 9 letters"):
        read(MIXED, length=9)
    with pytest.raises(InputError, match="classic: there are no words of 6 letters"):
        load_words("classic", length=6)
    with pytest.raises(InputError, match="from 2 to 10"):
        read(MIXED, length=1)


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ('const a = ["humph"];\nconst b = ["cigar", "rebut", "sissy"];\nc = ["x", f(1)]', "b"),
        ('{"en": {"all": ["cigar", "rebut", "sissy"]}, "de": {"all": ["hallo"]}}', "en.all"),
        ("smoke,cigar,1\nargue,rebut,2\ntimid,sissy,3\n", "2"),
        ("hints,picks\nsmoke,cigar\nargue,rebut\ntimid,sissy\n", "Picks"),
        ("cigar,rebut,sissy\n", "picks"),
    ],
)
def test_a_column_settles_the_choice(read, content, column):
    assert read(content, column=column)[0] == THREE


def test_one_file_may_hold_both_lists(tmp_path):
    path = tmp_path / "words.js"
    path.write_text('const a = ["cigar"];\nconst b = ["dumpy"];\n')
    assert load_lists(path, path, column="a,b") == (("cigar",), ("cigar", "dumpy"))
    with pytest.raises(InputError, match=r"no 'c'.*columns 'a', 'b', as in --column answers=a"):
        load_lists(path, column="c")


@pytest.mark.parametrize(
    "content",
    [
        "day;word\n19/6;REBUT\n20/6;cigar\n",
        '{\n"rebut": 1e-3,\n"cigar": null}',
        '[\n{"on": "1\\/2", "w": "rebut"},\n{"w": "cigar"}]',
        "a = `\nrebut\ncigar`.trim().split('\\n')",
    ],
)
def test_a_message_names_the_place_of_the_word(read, content):
    with pytest.raises(InputError, match=r"(line 3|entry 2): 'c1gar'"):
        read(content.replace("cigar", "c1gar"))


def test_an_encoding_is_used_unless_a_mark_overrules_it(read):
    assert read("sueño".encode("cp1252"), encoding="windows-1252")[0] == ("sueño",)
    assert read("sueño".encode("cp850"), encoding="cp850")[0] == ("sueño",)
    assert read("sueño".encode("utf-8-sig"), encoding="latin-1")[0] == ("sueño",)
    for name in ("klingon", "hex"):
        with pytest.raises(InputError, match="not a known text encoding"):
            read("cigar", encoding=name)


def test_the_limits(read):
    every = map("".join, itertools.product(string.ascii_lowercase, repeat=5))
    words = list(itertools.islice(every, MAX_WORDS + 1))
    assert len(read(" ".join(words[:-1]))[0]) == MAX_WORDS
    with pytest.raises(InputError, match="200,000"):
        read(" ".join(words))
    with pytest.raises(InputError, match="200,000"):
        load_words(itertools.repeat("cigar"))
    with pytest.raises(InputError, match="64 MB"):
        read(bytes(MAX_FILE_BYTES + 1))


def test_words_from_python_get_the_same_checks():
    assert load_words(iter([" Words", "cigar", "CIGAR"])) == ("cigar", "words")
    for words, cause in [(["cigar", "rebuts"], "entry 2"), ([], "no words"), ([5], "not a string")]:
        with pytest.raises(InputError, match=cause):
            load_words(words)


def test_the_guesses_of_a_game():
    assert load_lists(["cigar"]) == (("cigar",), bundled("accepted"))
    assert load_lists(["cigar"], ["rebut"]) == (("cigar",), ("cigar", "rebut"))
    notes = []
    assert load_lists(["sueño"], note=notes.append) == (("sueño",), ("sueño",))
    assert "only the answers" in notes[0]
    with pytest.raises(InputError, match="answers have 6 letters, but the guesses have 5"):
        load_lists(["marine"], "accepted")
    with pytest.raises(InputError, match="bundled lists are classic"):
        load_lists("clasic")


def test_a_published_list(reference):
    assert len(load_words(reference / "selby" / "wordlist_nyt20230701_hidden")) == 3158
    assert load_words(reference / "selby" / "results_hard_nyt20220830") == bundled("accepted")


@given(st.text(st.characters(categories=["L"]), max_size=6))
def test_a_displayed_word_can_be_typed_back(typed):
    word = normalise(typed)
    assert normalise(display(word)) == word


PIECES = [*"\n\n,;\t \"'[]{}=/#|:-é\\", "cigar", "Words", "word", "total", "12", "n/a", "İ", "\x85"]


@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_file_gives_a_sound_list_or_a_message(read, content):
    try:
        words, _ = read(content)
    except InputError as error:
        assert "list.txt" in str(error)
    else:
        assert list(words) == sorted(set(map(normalise, words)))
        assert len(set(map(len, words))) == 1
