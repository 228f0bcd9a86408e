import pytest

from guesstree.model.errors import InputError
from guesstree.reading.notation import pair_up, parse_code, split_row
from shared_rows import ROWS, SHARES, SKIPPED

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


@pytest.mark.parametrize(("line", "word"), ROWS.items())
def test_a_shared_row(line, word):
    assert split_row(line, 5)[0] == word
    assert parse_code(split_row(line, 5)[1], 5) == "BYBGB"
    for arguments in ([line], line.split(), [f"{SKIPPED[0]}\n\n{line}\n{SKIPPED[1]}"]):
        [(played, code)] = pair_up(arguments, 5, lambda _: "tares")
        assert (played, parse_code(code, 5)) == (word or "tares", "BYBGB")


@pytest.mark.parametrize(("share", "rows"), SHARES.items())
def test_a_whole_share(share, rows):
    for arguments in ([share], share.split()):
        pairs = pair_up(arguments, 5, lambda _: "tares")
        read = [(word, parse_code(code, 5)) for word, code in pairs]
        assert read == [(word or "tares", code) for word, code in rows]


def test_a_code_or_a_slip_is_never_skipped_as_a_count():
    assert pair_up(["12.012"], 6, lambda _: "planet") == [("planet", "12.012")]
    for slip in ("1.123", "00213", "saint"):
        with pytest.raises(InputError, match="has no code"):
            pair_up([f"{slip}\n⬛🟨⬛🟩⬛"], 5, lambda _: "tares")


def test_a_whole_share_may_come_as_one_line():
    share = "Wordle 2,100 3/6* ⬛🟨⬛🟩⬛ ||SAINT|| 30 🟩🟩🟩🟩🟩 1 Skill 90/99"
    pairs = pair_up(share.split(), 5, lambda rows: f"after {len(rows)}")
    assert pairs == [("SAINT", "⬛🟨⬛🟩⬛"), ("after 1", "🟩🟩🟩🟩🟩")]


def test_a_number_that_may_be_a_tile_or_a_word_is_no_count():
    assert pair_up(["10007", "⬛🟨⬛🟩⬛", "10009", "00212"], 5)[1] == ("10009", "00212")
    assert pair_up(["⬛🟨⬛🟩", "1"], 5, lambda _: "saint") == [("saint", "⬛🟨⬛🟩")]
    with pytest.raises(InputError, match="'30' has no code"):
        pair_up(["saint", "bybgb", "30"], 5)


def test_next_and_play_take_shared_rows(run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")  # a pipe is UTF-8 whatever the locale is
    typed = run("next", "saint", "bybgb", "--json").stdout
    assert run("next", next(iter(SHARES)), "--json").stdout == typed
    lines = [*SKIPPED, *(line for row in ROWS for line in (row, "undo"))]
    played = run("play", stdin="\n".join(lines))
    assert (played.stdout.count("1. SAINT BYBGB"), played.stderr) == (len(ROWS), "")


def test_word_without_a_code():
    with pytest.raises(InputError, match="'stake' has no code"):
        pair_up(["raise", "bybyg", "stake"], 5)
