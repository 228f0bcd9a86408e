import itertools
import string
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.errors import InputError
from guesstree.limits import MAX_FILE_BYTES, MAX_WORDS
from guesstree.wordlists import load_lists, load_words
from guesstree.words import bundled, display, normalise

THREE = ("cigar", "rebut", "sissy")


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
        ("words\nrebut\ncigar\nsissy\n", "line 1, 'words'"),
        ("Answers:\ncigar\nrebut\nsissy\n", "line 1"),
        ("Spelling\ncigar\nrebut\nsissy\n", "line 1"),
        ("My five letter words\n=====\ncigar\nrebut\nsissy\n", "line 2"),
        ("Daily picks\ncigar\nrebut\nsissy\n", "line 1"),
        ("Wordle answers\n\ncigar, rebut, sissy\n", "line 1"),
        ("words;count\ncigar;3\nrebut;2\nsissy;1\n", "line 1, 'words;count'"),
        ("label,score\ncigar,3\nrebut,2\nsissy,1\n", "line 1"),
        ("count\tword\n3\tcigar\n2\trebut\n1\tsissy\n", "column 2"),
        ("cigar 1,200\nrebut 35\nsissy 1,000,000\n", "column 1"),
        ("cigar;0,5\nrebut;0,25\nsissy;1e-3\n", "column 1"),
        ("cigar,n/a\nrebut,2\nsissy,1\n", "column 1"),
        ("#N/A,cigar\n2,rebut\n1,sissy\n", "column 2"),
        ("1. cigar\n2. rebut\n3. sissy\n", "column 2"),
        ("Top 3 words\ncigar 3\nrebut 2\nsissy 1\n", "line 1"),
        ("Pages,5\n\nword,count\ncigar,3\nrebut,2\nsissy,1\n", "line 1, 'Pages,5'"),
        ('sep=;\n"word";"n"\n"cigar";"3"\n"rebut";"2"\n"sissy";"1"\n', "line 2"),
        ("word,count\ncigar,3\nrebut,2\nsissy,1\ntotal,6\n", "line 5, 'total,6', as a row of"),
        ("words,n\ncigar,3\nwords,n\nrebut,2\nsissy,1\n", "line 3, 'words,n', as a repeated"),
        ("word,kind\ncigar,noun\nrebut,verb\nsissy,noun\n", "column 1"),
        ("hint,word,n\nsmoke,cigar,1\nargue,rebut,2\ntimid,sissy,3\n", "column 2"),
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
        ("smoke,cigar,1\nargue,rebut,2\n", "columns 1 and 2 both hold words"),
        ('[\n"cigar",\n"rebuts",\n"sissy"]', "line 3: 'rebuts'"),
        ('["cigar", 5]', "line 1 of the array"),
        ('["cigar", "rebut"', "cut short"),
        ('{"cigar": 1}', "must be an array"),
        ("words;count\n", "no words"),
        ("# nothing\n", "no words"),
        ("a\nb\n", "from 2 to 10 letters"),
        ("abracadabra\n", "from 2 to 10 letters"),
        ("cigar\nrebut\n\x1b[2Jx\n", r"line 3: '\\x1b"),
    ],
)
def test_a_doubtful_file_gets_a_message_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=f"list.txt: .*{cause}"):
        read(content)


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


PIECES = [*"\n\n,;\t \"'[]#|:-é\\", "cigar", "Words", "word", "total", "12", "n/a", "İ", "\x85"]


@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_file_gives_a_sound_list_or_a_message(read, content):
    try:
        words, _ = read(content)
    except InputError as error:
        assert "list.txt" in str(error)
    else:
        assert list(words) == sorted(set(map(normalise, words)))
        assert len(set(map(len, words))) == 1
