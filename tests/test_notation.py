import pytest

from guesstree.errors import InputError
from guesstree.notation import pair_up, parse_code

SQUARES = ["⬛⬛🟩🟨🟩", "⬜⬜🟩🟨🟩", "⬜⬜🟧🟦🟧"]
TYPED = ["bbgyg", "BBGYG", "00212", "..gyg", "--gyg", "xxgyg", "··GYG", *SQUARES]


@pytest.mark.parametrize("between", ["", " ", "\ufe0f", "\ufe0e", "\ufe0f\u00a0"])
@pytest.mark.parametrize("typed", TYPED)
def test_every_notation(typed, between):
    assert parse_code(between.join(typed) + between, 5) == "BBGYG"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("bbgy", "5 tiles, not 4"), ("", "not 0"), ("11323", "'3' is no colour"), ("🟥bgyg", "'🟥'")],
)
def test_bad_code_names_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_code(typed, 5)


def test_tiles_split_by_spaces_are_joined_up_to_the_length():
    assert pair_up(["by", "b", "y", "gy", "gg"], 2) == [("by", "b y"), ("gy", "gg")]
    assert pair_up(["raise", "b", "y", "stake", "bbg"], 5) == [("raise", "b y"), ("stake", "bbg")]


def test_word_without_a_code():
    with pytest.raises(InputError, match="'stake' has no code"):
        pair_up(["raise", "bybyg", "stake"], 5)
