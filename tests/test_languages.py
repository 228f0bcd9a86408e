"""Games whose letters are scored, typed or shown otherwise than they are saved."""

import io
import json
import unicodedata
from dataclasses import replace

import pdfplumber
import pytest

import guesstree
from guesstree.formats import native, paths, selby
from guesstree.model.alphabet import Alphabet, to_jamo
from guesstree.model.errors import InputError
from guesstree.model.words import display, masked, spelling, tiles
from sheet_reader import body, pages_of, spelled

pytest_plugins = ["browser"]

SPANISH = ["árbol", "perro", "avión", "lápiz", "sueño", "sueno"]
HEBREW = ["מכתבה", "ילדים"]
TURKISH = ["balık", "salik", "salık"]
KOREAN = [unicodedata.normalize("NFD", word) for word in ("사람", "하늘", "바람", "구름", "가방")]


@pytest.fixture
def build(run, tmp_path):
    """Build from a file of these words. The notes come back, and the tree is in `tree.json`."""

    def build(words, *arguments):
        (tmp_path / "words").write_text("\n".join(words), encoding="utf-8")
        result = run("build", *arguments, "--answers", "words", "--out", ".")
        assert result.returncode == 0, result.stderr
        return result

    return build


@pytest.mark.parametrize(
    ("fold", "guess", "answer", "code"),
    [
        ("", "kafig", "käfig", "GBGGG"),
        ("ä=a,ö=o", "KAFIG", "käfig", "GGGGG"),
        ("a=ä, ä=å", "kafig", "kåfig", "GGGGG"),
        ("accents", "sueno", "sueño", "GGGBG"),
        ("accents,ñ=n", "sueno", "sueño", "GGGGG"),
        ("accents", "acoes", "ações", "GGGGG"),
        ("accents", "ΛΟΓΟΣ", "λόγος", "GGGGG"),
        ("accents", "моика", "мойка", "GGBGG"),
        ("", "ילדים", "מכתבה", "BBBBB"),
        ("finals", "ילדים", "מכתבה", "BBBBY"),
    ],
)
def test_folded_letters_score_as_one(fold, guess, answer, code):
    assert guesstree.score(*map(Alphabet(fold).word, (guess, answer))) == code


@pytest.mark.parametrize("fold", ["accent", "ä=ae", "ä", "1=2"])
def test_a_bad_fold_is_refused(fold):
    with pytest.raises(InputError, match="--fold takes accents"):
        guesstree.build(answers=SPANISH, fold=fold)


def test_words_keep_their_spelling_in_every_output(build, run):
    assert "Opener AVIÓN" in build(SPANISH, "avion", "--fold", "accents").stdout
    assert "Solved: ÁRBOL" in run("solve", "arbol", "--tree", "tree.json").stdout
    advice = json.loads(run("next", "--tree", "tree.json", "--json").stdout)
    assert advice["guess"] == "avión" and "lápiz" in advice["candidates"]
    lists = "--answers", "words", "--fold", "accents"
    assert "lápiz" in run("openers", *lists, "--csv").stdout
    assert "LÁPIZ" in run("review", "lapiz", "ARBOL", *lists).stdout
    assert run("verify", "tree.json", "--answers", "words").returncode == 0


def test_only_a_folded_tree_needs_the_new_version(tmp_path):
    assert json.loads(native.write(guesstree.build(answers=SPANISH)))["version"] == 1
    tree = guesstree.build("ילדים", answers=HEBREW, fold="finals")
    document = json.loads(native.write(tree))
    assert (document["version"], document["rules"]["fold"]) == (2, "finals")
    assert document["root"] == {"guess": "ילדים", "next": {"BBBBY": {"guess": "מכתבה"}}}
    path = tmp_path / "tree"
    for write in (native.write, paths.write, selby.write):
        path.write_bytes(write(tree))
        assert guesstree.verify(path, fold="finals").valid
    assert guesstree.verify(path).problems[0].kind == "wrong code"


def test_a_hebrew_list_gets_a_note_unless_it_is_folded():
    for fold, notes in ((None, []), ("finals", [])):
        guesstree.build(answers=HEBREW, fold=fold, note=notes.append)
        assert ("--fold finals" in " ".join(notes)) == (fold is None)


def test_a_fold_reaches_the_pool_and_the_avoided_words():
    tree = guesstree.build(answers=SPANISH, fold="accents", pool=["lapiz"], avoid=["ÁRBOL"])
    assert (list(map(display, tree.settings.pool)), tree.avoided) == (["LÁPIZ"], {"arbol"})
    assert masked(tree.word("arbol"), tree.avoided) == "Á****"


@pytest.mark.parametrize(
    ("words", "fold"),
    [(["dudes", "árbol", "farol"], "accents"), (["ömrün", "balık", "salik"], None)],
)
def test_weights_are_saved_and_shown_with_their_words(open_page, tmp_path, words, fold):
    tree = guesstree.build(words[0], answers=words, fold=fold)
    tree = replace(tree, weights={word: n + 1.0 for n, word in enumerate(tree.answers)})
    guesstree.save(tree, tmp_path)
    document = json.loads((tmp_path / "tree.json").read_bytes())
    assert list(document["weights"]) == document["answers"]
    loaded = guesstree.load(tmp_path / "tree.json")
    assert loaded == tree and guesstree.verify(tmp_path / "tree.json").valid
    left = guesstree.advise(loaded, [(words[0], "BBBBB")]).candidates
    assert list(map(spelling, left)) == [words[2], words[1]]
    player = open_page(guesstree.render_page(loaded))
    player.type("BBBBB")
    assert player.text("#words-left").split()[-2:] == list(map(display, left))


def test_turkish_capitals(build, run):
    assert "Opener SALİK" in build(TURKISH, "salik").stdout
    game = json.loads(run("solve", "BALIK", "--tree", "tree.json", "--json").stdout)
    assert game["guesses"] == ["salik", "balık"]
    assert "Play SALIK" in run("next", "SALİK", "GGGBG", "--tree", "tree.json").stdout
    assert "Colours for SALİK" in run("play", "--tree", "tree.json", stdin="").stdout


def test_korean_jamo_have_a_tile_each(build, tmp_path):
    assert "saved as jamo" in build(KOREAN, "바람").stderr
    tree = guesstree.load(tmp_path / "tree.json")
    advice = guesstree.advise(tree, [("바람", "BGGGG")])
    assert (tree.length, [display(word) for word in advice.candidates]) == (5, ["사람"])
    assert tree.game("가방")[0].code == "YGBGB"
    assert len(guesstree.load_words(KOREAN, length=2)[0]) == 2
    assert guesstree.load_words([KOREAN[0], "\u1102\u1161\u1106\u116e"]) == ("나무", "사람")


def test_the_page_splits_every_syllable_as_python_does(open_page, raise_page):
    syllables = "".join(map(chr, range(ord("가"), ord("힣") + 1)))
    split = open_page(raise_page).page.evaluate("(s) => [...s].map(toJamo).join('')", syllables)
    assert split == to_jamo(syllables)
    assert display(Alphabet(has_jamo=True).word(split)) == syllables


@pytest.mark.parametrize(
    ("words", "fold", "typed", "shown"),
    [
        (SPANISH, "accents", "Lapiz", "LÁPIZ"),
        (SPANISH, "accents", "pérro", "PERRO"),
        (HEBREW, "finals", "ילדימ", "ילדים"),
        (TURKISH, None, "SALIK", "SALIK"),
        (TURKISH, None, "salik", "SALİK"),
        (KOREAN, None, "하늘", "하늘"),
        (["ქალაქი", "სახელი"], None, "ქალაქი", "ქალაქი"),
    ],
)
def test_the_page_types_and_shows_words_as_python_does(open_page, words, fold, typed, shown):
    tree = guesstree.build(answers=words, fold=fold)
    word = tree.word(typed)
    player = open_page(guesstree.render_page(tree))
    player.choose(typed)
    assert player.page.text_content("#next-guess") == display(word) == shown
    assert player.page.text_content("#draft-tiles") == tiles(word)
    assert player.page.evaluate("(typed) => normalise(typed)", typed) == word


def card_letters(words, opener, **options):
    tree = guesstree.build(opener, answers=words, **options)
    with pdfplumber.open(io.BytesIO(guesstree.render_sheet(tree, card=True))) as pdf:
        return pdf.pages[0].chars


@pytest.mark.parametrize(
    ("words", "fold", "title"),
    [
        (["chiếc", "quyền", "huống"], None, "CHIẾC"),
        (["ქალაქი", "სახელი"], None, "ქალაქი"),
        (SPANISH, "accents", "ÁRBOL"),
        (TURKISH[1:], None, "SALİK"),
    ],
)
def test_a_card_prints_each_letter_as_one_glyph(words, fold, title):
    printed = card_letters(words, words[0], fold=fold)
    assert [glyph["text"] for glyph in printed[: len(title)]] == list(title)
    assert all(glyph["width"] > 5 for glyph in printed[: len(title)])
    assert ("Scored" in "".join(glyph["text"] for glyph in printed)) == bool(fold)


@pytest.mark.parametrize(("words", "drawn"), [(["אבג", "אדה"], "··G"), (["abc", "ade"], "G··")])
def test_tiles_on_paper_run_the_way_that_the_words_do(words, drawn):
    page = pages_of(guesstree.render_sheet(guesstree.build(words[0], answers=words)))[0]
    tiles = sorted((char for char in body(page) if char["text"] in "·G"), key=lambda c: c["x0"])
    assert spelled(tiles) == drawn


@pytest.mark.parametrize(
    "command",
    ["build --out .", "openers", "compare cigar", "best", "review cigar", "verify t", "export t"],
)
def test_every_command_takes_the_list_options(run, tmp_path, command):
    (tmp_path / "w.js").write_text('a = ["ox", "cígar"]; b = ["bumpy"]', encoding="utf-8")
    (tmp_path / "t").write_text("cigar,")
    options = "--answers w.js --column a --length 5 --fold accents"
    if command.startswith("export"):
        options += " --to json"
    result = run(*command.split(), *options.split(), "--guesses", "w.js")
    assert result.returncode == 0, result.stderr
    assert "skipped 1 entry" in result.stderr
