"""Avoided words in the terminal and on paper."""

from dataclasses import replace

import orjson
import pytest

from avoiding import ANSWERS, AVOID, GUESSES, TREE, chain, unmasked
from guesstree.formats import native
from guesstree.library.advice import advise
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.tree import Tree
from guesstree.model.words import masked
from guesstree.render.paper.sheet import render_sheet
from guesstree.render.text.advice import verdict
from sheet_reader import key_text, pages_of, read_card, read_tree

BEFORE_HATCH = ["batch", "bgggg", "catch", "bgggg", "match", "bgggg"]


@pytest.fixture
def saved(tmp_path):
    def saved(tree=TREE):
        (tmp_path / "t.json").write_bytes(native.write(tree))
        return "t.json"

    return saved


def test_next_masks_its_lists_but_not_its_json(run, saved):
    text = run("next", "batch", "bgggg", "--list", "--tree", saved()).stdout
    assert "  CATCH H**** L****\nOther words (2)\n  MATCH W****\n" in text
    assert "Candidates: CATCH, H****, L****.\nOutside the answer list: MATCH, W****." in text
    advice = orjson.loads(run("next", "batch", "bgggg", "--json", "--tree", saved()).stdout)
    assert advice["candidates"] == ["catch", "hatch", "latch"]


def test_the_word_to_play_shows(run, saved):
    text = run("next", *BEFORE_HATCH, "--list", "--tree", saved()).stdout
    assert "  HATCH L****\n" in text
    assert "Candidates: HATCH, L****." in text
    assert unmasked(text) == ["hatch"]


def test_slips_warnings_and_other_words_are_masked():
    slips = verdict(TREE, advise(TREE, [("batch", "BBBBY")]))
    assert "  row 1 as BATCH BBBBB (tile 5, letter H, grey): M****" in slips
    short = replace(TREE, rules=Rules(max_guesses=4))
    lines = verdict(short, advise(short, [("batch", "BGGGG")]))
    assert "The tree needs more than 4 guesses for L****." in lines
    few = replace(TREE, answers=("batch", "moody"))
    assert "CATCH, H****, L****," in " ".join(verdict(few, advise(few, [("batch", "BGGGG")])))


def test_a_typed_word_shows(run, saved):
    text = run("next", "latch", "ygggg", "--tree", saved()).stdout
    assert "row 1 as LATCH GGGGG (tile 1, letter L, green): LATCH" in text
    assert unmasked(text) == ["latch"]
    text = run("play", "--tree", saved(), stdin="bgggg\nlist\nwatch\nlist\n").stdout
    before, after = text.split("Colours for CATCH: watch")
    assert "  MATCH W****\n" in before
    assert "  MATCH WATCH\n" in after
    assert unmasked(text) == ["watch"]
    assert run("solve", "moody", "--tree", saved()).stdout.endswith("MOODY in 2 guesses.\n")


def test_the_tree_says_what_is_masked(run, saved):
    word = "ahole"
    for other, settings, shown in (
        ("whole", None, masked(word)),
        ("whole", Settings(avoid="none"), word.upper()),
        ("zhole", None, word.upper()),  # these are not the English words
    ):
        words = (word, other)
        file = saved(Tree(chain(*words[::-1]), words, words, settings=settings))
        assert f"  {shown} {other.upper()}" in run("next", "--list", "--tree", file).stdout
        assert f"Worst case: {shown}." in run("verify", file).stdout
        file = saved(Tree(chain(words[1]), words, words, settings=settings))
        assert f"no guess leads on to {shown}." in run("verify", file).stdout
        assert f"on to {word.upper()}." in run("verify", file, "--json").stdout


def test_verify_and_export_mask_their_problems(run, saved):
    text = run("verify", saved(), "--max-guesses", 5).stdout
    assert "Worst case: L****." in text
    assert "MATCH BGGGG H**** BGGGG W**** BGGGG: L**** takes 6 guesses" in text
    assert unmasked(text) == []
    assert "LATCH takes 6" in run("verify", saved(), "--max-guesses", 5, "--json").stdout
    export = ["--to", "paths", "-o", "t.txt"]
    assert "than 5 guesses for L****." in run("export", saved(), "--max-guesses", 5, *export).stderr
    broken = saved(replace(TREE, root=chain("batch", "catch")))
    assert "no guess leads on to M****." in run("export", broken, *export).stderr


def said(tree, *rows):
    return verdict(tree, advise(tree, rows))


def test_computed_advice_says_when_it_passes_a_word_over():
    words = ("aab", "aac", "aad", "bcd", "zzz")
    tree = Tree(chain("zzz"), words[:3], words, settings=Settings(avoid="none"))
    assert said(tree, ("zzz", "BBB"))[-1].startswith("Play BCD, the best word found. ")
    tree = replace(tree, settings=Settings(avoid=("bcd",)))
    assert "Play AAB, the best word found that is not" in said(tree, ("zzz", "BBB"))[-1]


def test_an_avoided_answer_waits_for_the_other_words():
    tree = Tree(chain("moody"), ("hatch", "moody"), GUESSES, Rules(max_guesses=3), TREE.settings)
    *_, warning, play = said(tree, ("batch", "BGGGG"))
    assert warning == "A win within 3 guesses is no longer certain."
    assert play.startswith("Play CATCH, a word that fits and is not avoided.")
    rows = ("batch", "BGGGG"), ("catch", "BGGGG")
    assert said(tree, *rows)[-1].startswith("Play MATCH, a word that fits.")
    assert said(tree, *rows, ("match", "BGGGG"))[-1].startswith("Play HATCH, the only answer")


def test_a_sheet_prints_every_word_to_play_but_keeps_its_example_clean():
    pdf = render_sheet(TREE, everything=True)
    entries = read_tree(pages_of(pdf), 5).values()
    assert {entry.word.lower() for entry in entries} == set(GUESSES) - {"batch"}
    assert [entry.word for entry in entries if entry.mark == "◂"] == ["POUCH"]
    assert "soplayPOUCH." in key_text(pdf)
    card = render_sheet(TREE, card=True)
    assert read_card(pages_of(card)[0], 5)["BBBBB"] == "MOODY"
    assert "soplayPOUCH." in key_text(card)


def test_a_sheet_has_no_example_if_every_game_plays_an_avoided_word():
    answers = tuple(word for word in ANSWERS if word in AVOID)
    pdf = render_sheet(replace(TREE, answers=answers))
    assert "Example" not in key_text(pdf)
    assert "◂" not in key_text(pdf)
