"""Reading --past and --on, and the rule that turns past answers into weights."""

import unicodedata
from datetime import date

import pytest

from guesstree.model.errors import InputError
from guesstree.model.words import bundled
from guesstree.reading.dates import parse_day
from guesstree.reading.history import past_answers
from guesstree.reading.lists import load_words
from guesstree.reading.tiers import tier_weights

ANSWERS = ("jumpy", "cigar", "dumpy", "guano", "march", "rebut", "zesty")
ON = date(2022, 3, 15)
GAMES = [(date(2022, 3, 12 + n), word) for n, word in enumerate(["cigar", "march", "rebut"])]
SPOILER = (ON, "zesty")
# Three days fell to unused words, which adds to their starting weight.
WEIGHTS = dict.fromkeys(ANSWERS, 1000) | dict.fromkeys(("cigar", "march", "rebut"), 60)


def past_weights(source, answers, on, **options):
    return tier_weights(past_answers(source, answers, on, **options), answers)


@pytest.fixture
def load(tmp_path):
    def load(text, on=ON):
        path, notes = tmp_path / "p.txt", []
        path.write_text(text, encoding="utf-8")
        weights = past_weights(path, ANSWERS, on, note=notes.append)
        return weights, [note.partition(": ")[2] for note in notes]

    return load


def rows(form, games=(*GAMES, SPOILER)):
    return [
        form.format(d=day, w=word, W=word.upper(), n=(day - date(2021, 6, 19)).days)
        for day, word in games
    ]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("", "{d},{w}"),
        ("word;date", "{w};{d:%Y/%m/%d} 00:00:00"),
        ("", "{W} {n} {d:%m/%d/%y}@"),
        ("", "{d.month}/{d.day}/{d.year}*\t{W}"),
        ("", "{d:%b %d %Y} Day {n} {W}"),
        ("", "{w} {d:%B %d, %Y}"),
        ("", "{W} {d:%A %d %B %Y}"),
        ("", "Daily Wordle #{n} ({d:%B %d}): {w}"),
        ("", "#{n} {W}"),
        ("", "Day {n}, {d:%B %d, %Y}: {W}"),
        ("", "Wordle #{n}: {W} ({d:%b %d})"),
        ("", "{W} {n}"),
        ("", "{n},{w}"),
        ("", "{n}. {w} (first tried CRANE)"),
        ("#,Date,Answer", '{n},"{d:%B %d, %Y}",{w}'),
        ("Date,Answer", "{d:%B %d, %Y},{w}"),
        ("Puzzle,First guess,Answer,Tries", "{n},crane,{w},4"),
        ("| Date | Word |\n|---|---|", "| {d} | **{W}** |"),
        ("", '{{"id": 7, "solution": "{w}", "print_date": "{d}", "editor": "Tracy"}}'),
    ],
)
def test_dated_layouts(load, header, form, step):
    weights, notes = load("\n".join([header, *rows(form)[::step]]))
    assert weights == WEIGHTS
    assert notes[0].startswith("read 3 past answers, up to 2022-03-14.")


@pytest.mark.parametrize("form", ['"{d}": "{w}"', '"{w}": "{d}"', '"{n}": "{w}"'])
def test_json_objects(load, form):
    assert load("{" + ", ".join(rows(form)) + "}")[0] == WEIGHTS


@pytest.mark.parametrize("form", ["{d} {w}", "{n} {w}"])
def test_titles_and_headings_are_not_answers(load, form):
    top = ["Every Wordle answer since 2021-06-19", "Today's answer is ZESTY", "March 2022"]
    weights, notes = load("\n".join([*top, *rows(form)]))
    assert weights == WEIGHTS
    assert notes == [
        "read 3 past answers, up to 2022-03-14.",
        "skipped lines 1, 2, 3, with no day's answer.",
    ]


@pytest.mark.parametrize("text", ["cigar\nmarch\nrebut\n", '["cigar", "march", "rebut"]'])
def test_undated_lists(load, text):
    note = "read 3 past answers with no dates, taken as oldest first. --on cannot cut such a list."
    assert load(text) == (WEIGHTS, [note])
    assert past_weights(iter(["CIGAR", "march", "rebut"]), ANSWERS, ON) == WEIGHTS


def test_an_undated_list_says_where_its_order_is_not_oldest_first(load):
    assert "newest first" in load("humph sissy rebut cigar")[1][0]
    assert "alphabetical" in load("\n".join(bundled("classic")[:200]))[1][0]


@pytest.mark.parametrize("day", ["2022-03-13,march\n2022-03-13,rebut", "2022-03-13,march/rebut"])
def test_two_answers_on_a_day(load, day):
    assert load(f"2022-03-12,cigar\n{day}\n2022-03-12,cigar\n")[0] == WEIGHTS


def test_later_rows_are_ignored_whatever_they_hold(load):
    later = ["2022-03-16,", "2022-03-17,zest", "2022-03-18,zesty,jumpy,?", "zesty", "2023-02-30,x"]
    weights, notes = load("\n".join([*rows("{d},{w}"), *later, "25/12/2023,zesty"]))
    assert weights == WEIGHTS
    assert "zest" not in notes[0].lower()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01/02/22 cigar\n02/02/22 rebut\n03/02/22 zesty", "(day-first) or 2 January 2022 (month"),
        ("13/02/2022,cigar\n02/14/2022,rebut\n15/02/2022,march", "line 2 has no date"),
        ("2022-02-30,cigar\n2022-03-15,zesty\n", "line 1 has no date"),
        ("date,word\n2022-03-12,not yet in\n2022-03-13,rebut", "line 2 has no word of 5"),
        ("2022-03-12,cigar\n2022-03-13,\n", "line 2 has no word of 5 letters for 2022-03-13"),
        ("2022-03-12,cigar\n2022-03,zesty\n2022-03-14,rebut", "line 2 has no date"),
        ("12 mars 2022,cigar\n15 mars 2022,zesty\n", "with its year, as YYYY-MM-DD"),
        ("March 12: cigar\nMarch 15: zesty\n", "with its year, as YYYY-MM-DD"),
        ("March 12 cigar\nMarch 13 rebut\nMarch 15 zesty\n", "with its year, as YYYY-MM-DD"),
        ("year,month,day,word\n2022,3,12,cigar\n2022,3,15,zesty", "write each in one cell"),
        ("date,word\n2022-03-12,\n2022-03-13,\n", "line 2 has no word"),
        ("44632,cigar\n44633,march\n44635,zesty", "with its year, as YYYY-MM-DD"),
        ("2022-03-12 cigar 2022-03-15 zesty\n", "several places"),
        ("2022-03-12,crane,cigar\n2022-03-13,slate,rebut\n", "--column word=2"),
        ('{"cigar": ["rebut"], "zesty": ["jumpy"]}', "several places"),
        ('{"zesty": {"2022-03-15": ["rebut"]}, "more": ["jumpy"]}', "several places"),
        ("word,used\ncigar,ja\nzesty,nein\n", "line 2 has neither yes nor no in column 'used'"),
        ('2022-03-12,cigar,"oh\n2022-03-15,zesty,\n', "line 1 opens a quote"),
        ("cigar 266 03/12/22\nmarch 03/13/22\nrebut 268 03/14/22\n", "line 2 has no date"),
        ("cigar\nrebut\nzesty 2022-03-15\nmarch\njumpy", "line 3 holds no word"),
        ("2022-03-15,zesty\n", "no answer from before 2022-03-15"),
        ("banana\n", "line 1 holds no word of 5 letters"),
        ("2022-03-12,zzzzz\n", "none of its words belongs to this game"),
        ("", "no words"),
    ],
)
def test_refusals_name_the_line_and_no_word(load, text, message):
    with pytest.raises(InputError) as refusal:
        load(text)
    assert message in str(refusal.value)
    assert "zesty" not in str(refusal.value).lower()


@pytest.mark.parametrize("form", ["{d},{w}", "{w}"])
def test_a_mistyped_word_is_reported_and_does_not_count(load, form):
    weights, notes = load("\n".join(rows(form, [(date(2022, 3, 11), "ciagr"), *GAMES])))
    assert weights == WEIGHTS
    assert notes[1:] == ["left out an unknown word on line 1. Check the spelling."]


@pytest.mark.parametrize("date_first", ["2022-03-12 ", ""])
@pytest.mark.parametrize(
    ("answers", "fold", "played"),
    [
        (["árbol", "perro"], "accents", "ARBOL"),
        (["balık", "salik"], "", "BALIK"),
        ([unicodedata.normalize("NFD", word) for word in ("바람", "사람")], "", "바람"),
    ],
)
def test_words_are_read_in_the_games_alphabet(tmp_path, answers, fold, played, date_first):
    (path := tmp_path / "p.txt").write_text(date_first + played, encoding="utf-8")
    weights = past_weights(path, load_words(answers, fold=fold), ON, fold=fold)
    assert list(weights.values()) == [64, 1000]


def test_puzzle_numbers_from_one(load):
    assert "up to 2021-06-20" in load("1 cigar\n2 rebut\n")[1][0]


def test_parse_day():
    for text in ("2026-01-22", "1/22/2026", "22.1.2026", "01/22/26", " Jan 22, 2026 ", "22 Jan 26"):
        assert parse_day(text) == date(2026, 1, 22)
    for text, message in (
        ("1/2/2026", "2 January 2026 or 1 February 2026. Give --on 2026-01-02 or --on 2026-02-01"),
        ("2026-02-30", "calendar"),
        ("1/2", "not a date"),
    ):
        with pytest.raises(InputError, match=message):
            parse_day(text)
