"""The roles of columns, the orders of dates, and the advice and limits of the table reader."""

import csv
import io
import json
import random
import re
import shlex
from datetime import date, timedelta

import pytest

import guesstree
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_COMMENTS, MAX_LINES, MAX_SOURCE_LENGTH
from guesstree.model.words import bundled
from guesstree.reading.history import past_answers
from guesstree.reading.lists import load_words
from guesstree.reading.table import SAMPLE_ROWS
from guesstree.reading.tiers import tier_weights
from guesstree.reading.weights import load_weights

ON = date(2025, 1, 1)
FIRST = date(2021, 6, 19)
MARCH = [("2022-03-01", "rupee"), ("2022-03-02", "nasty"), ("2022-03-03", "mourn")]
UNDATED = [(None, "rupee"), (None, "nasty"), (None, "mourn")]
JUNE = [("2021-06-19", "cigar"), ("2021-06-20", "rebut"), ("2021-06-21", "sissy")]
TWO = [("2021-06-29", "slate"), ("2021-07-09", "blade")]
THREE = ("mourn", "nasty", "rupee")


@pytest.fixture
def save(tmp_path):
    def save(text):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        return tmp_path / "file"

    return save


def history(path, on=ON, **options):
    past = past_answers(path, bundled("daily"), on, **options)
    return [(played.day and str(played.day), played.word) for played in past]


def advice(read):
    """The values for --column that the refusal offers."""
    with pytest.raises(InputError) as refusal:
        read()
    options = re.findall(r'--column ("[^"]+"|\S*[^\s.])', str(refusal.value))
    return [shlex.split(option)[0] for option in options]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "date,first guess,word\n2022-03-01,crane,rupee\n2022-03-02,crane,nasty\n"
            "2022-03-03,slate,mourn\n",
            MARCH,
        ),
        ("2022-03-01,rupee,\n2022-03-02,nasty,lucky guess\n2022-03-03,mourn,\n", MARCH),
        ("1 Mar 22 rupee\n2 Mar 22 nasty\n3 Mar 22 mourn\n", MARCH),
        ("word,guesses\nrupee,4\nnasty,3\nmourn,5\n", UNDATED),
        ("19/06/2021,cigar\n20/06/2021,rebut\n21/06/2021,sissy\n", JUNE),
        ("word,share,day\nblade,0.002,20\nglaze,0.001,\nshale,0.001,\nslate,0.003,10\n", TWO),
        (
            '{"BLADE": [[20, "7/9/21"]], "SLATE": [[10, "6/29/21"], [1700, "2/13/26"]],\n'
            '"STAVE": [[2030, "1/9/27"]]}',
            TWO,
        ),
        (
            "word,played,checked\nshale,false,2026-03-02\nslate,true,2026-03-02\n"
            "stave,false,2026-03-02\nblade,true,2026-03-02\nglaze,false,2026-03-02\n",
            [(None, "slate"), (None, "blade")],
        ),
        ("CIGAR 0 06/19/21@\nREBUT 1 06/20/21\n", JUNE[:2]),
        ("2022-03-01,rupee/nasty\n", [("2022-03-01", "nasty"), MARCH[0]]),
        ("when,word\n2021-06-19,cigar\n", JUNE[:1]),
        ("date,word,guesses\n2022-03-01,rupee,4\n2022-03-02,nasty,X\n2022-03-03,mourn,6\n", MARCH),
        ("rupee 4\nnasty 3\nmourn 5\n", UNDATED),
        ("1. rupee\n2. nasty\n3. mourn\n", UNDATED),
        ("rupee,4/6\nnasty,3/6\nmourn,5/6\n", UNDATED),
        ("Wordle 255 RUPEE 4\nWordle 256 NASTY 3\nWordle 257 MOURN 5\n", MARCH),
        ("RUPEE 255 03/01/22\nNASTY 256 03/02/22\nMOURN 257 03/03/22@\n", MARCH),
        ("Tue, 1st March 2022: rupee\nWed, 2nd March 2022: nasty\nMar 3, 22: mourn\n", MARCH),
        ("21/06/19;cigar\n21/06/20;rebut\n21/06/21;sissy\n", JUNE),
        ("blade,2021-07-09\nglaze,\nslate,2021-06-29\nshale,n/a\nstave,\n", TWO),
        ('{"blade": "2021-07-09", "glaze": null, "slate": "2021-06-29"}', TWO),
        ('{"rupee": true, "glaze": false, "nasty": true, "mourn": true}', "used=value"),
        (
            'date,note,word,won\n2022-03-01,"a # b, c",rupee,yes\n'
            '2022-03-02,"two\nlines",nasty,no\n'
            "2022-03-03,,mourn,yes\n",
            MARCH,
        ),
    ],
)
def test_histories(save, text, expected):
    if isinstance(expected, str):
        assert history(save(text), column=expected) == UNDATED
    else:
        assert history(save(text)) == expected


def test_two_orders_that_stay_possible_are_both_named(save):
    path = save("01/03/2022,rupee\n02/03/2022,nasty\n04/03/2022,ahead\n")
    with pytest.raises(InputError, match=r"1 March 2022 \(day-first\) or 3 January 2022 \(month"):
        history(path)
    day_first, month_first = advice(lambda: history(path))
    assert history(path, column=day_first) == [*MARCH[:2], ("2022-03-04", "ahead")]
    assert history(path, column=month_first)[2] == ("2022-04-03", "ahead")


def test_orders_that_differ_only_in_later_rows_need_no_choice(save):
    assert history(save("03/03/2022,mourn\n01/02/2025,rupee\n")) == MARCH[2:]


@pytest.mark.parametrize(
    ("text", "results"),
    [
        (
            "rupee,255\nnasty,900\nmourn,40\n",
            [["mourn", "rupee", "nasty"], ["rupee", "nasty", "mourn"]],
        ),
        ("word,my list\nrupee,yes\nnasty,no\nmourn,no\n", [["rupee"], ["rupee", "nasty", "mourn"]]),
        (
            "word,used,when\nrupee,x,2022-03-01\nnasty,x,2026-03-01\n",
            [["rupee"], ["rupee", "nasty"]],
        ),
        ("word,first date,last date\nrupee,2022-03-01,2026-03-01\n", [["rupee"]]),
    ],
)
def test_each_piece_of_advice_on_a_history_works(save, text, results):
    path = save(text)
    options = advice(lambda: history(path))
    assert [[word for _, word in history(path, column=o)] for o in options] == results


def test_advice_keeps_the_choices_already_made(save):
    path = save("01/03/2022,rupee,crane\n02/03/2022,nasty,slate\n")
    [first] = advice(lambda: history(path))
    second = advice(lambda: history(path, column=first))[0]
    assert second == "word=2,order=day-first"
    assert history(path, column=second) == MARCH[:2]


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        (",word\n0,rupee\n1,nasty\n2,mourn\n", [2, 1, 0]),
        ("word,frequency rank\nrupee,3\nnasty,1\nmourn,2\n", [2, 1, 3]),
        ("1. rupee\n2. nasty\n3. mourn\n", [3, 2, 1]),
        ("rupee 3\nnasty 1\nmourn 2\n", [2, 1, 3]),
        ("word,in books,in films\nrupee,7,1\nnasty,8,5\nmourn,9,1\n", [9, 8, 7]),
        ("rupee,lots\nnasty,8\nmourn,9\n", [9, 8, 8]),
    ],
)
def test_doubtful_weights_are_refused_with_advice_that_works(save, text, weights):
    path = save(text)
    [option] = advice(lambda: load_weights(path, THREE))
    assert list(load_weights(path, THREE, column=option).values()) == weights


def test_row_numbers_leave_one_column_for_the_weights(save):
    path = save("1,rupee,70\n2,nasty,8\n3,mourn,9\n")
    assert list(load_weights(path, THREE).values()) == [9, 8, 70]


def test_only_twins_that_differ_in_case_are_added(save):
    answers, text = (
        ("mound", "round", "sound"),
        "the 9000\nround 700\nsound 400\n'round 30\nmound 20\n",
    )
    assert load_weights(save(text), answers) == {"mound": 20, "round": 700, "sound": 400}
    assert load_weights(save(text + "Round 5\n"), answers)["round"] == 705


def test_column_reaches_every_file_of_a_command(save):
    path = save("crane,rupee,1,70\nslate,nasty,5,8\ntrace,mourn,3,9\n")
    options = {"answers": path, "guesses": path, "pool": path, "avoid": path, "weights": path}
    column = None
    for _ in range(6):
        [column] = advice(lambda column=column: guesstree.build("crane", column=column, **options))
    assert column == "answers=1,guesses=1,pool=1,avoid=1,word=1,weight=3"
    tree = guesstree.build("crane", column="2,1,pool=1,avoid=1,word=2,weight=4", **options)
    assert tree.answers == THREE and tree.weights["rupee"] == 70


@pytest.mark.parametrize(
    ("column", "message"),
    [("date=1", "only with --past"), ("wieght=2", "The roles are word, weight"), ("a,b,c", "two")],
)
def test_a_role_that_nothing_uses_is_refused(column, message):
    with pytest.raises(InputError, match=message):
        guesstree.build("rupee", answers=THREE, weights={"rupee": 1}, column=column)


DATES = [
    *("{d}", "{d:%d/%m/%Y}", "{d:%m/%d/%Y}", "{d:%d.%m.%y}", "{d:%m-%d-%y}", "{d:%y/%m/%d}"),
    *("{d.day}/{d.month}/{d.year}", "{d.month}/{d.day}/{d:%y} 0:00", "{d:%Y%m%d}", "{d}T00:00:00Z"),
    *("{d.day} {d:%b %y}", "{d:%d-%b-%y}", "{d:%B} {d.day}, {d.year}", "{d:%A %d %B %Y}"),
]


def saved_again(games, rng):
    """The games in a random layout."""
    form, case = rng.choice(DATES), rng.choice([str.lower, str.upper, str.title])
    openers = rng.sample(bundled("classic"), rng.choice([1, 3, 2000]))
    extras = {
        "first guess": lambda day, n: rng.choice(openers),
        "guesses": lambda day, n: rng.randint(2, 6),
        "id": lambda day, n: n + 1,
        "puzzle": lambda day, n: (day - FIRST).days,
        "notes": lambda day, n: rng.choice(["", "", "", "lucky", "lucky guess", "close, again"]),
        "hard mode": lambda day, n: rng.choice(["true", "false"]),
        "updated": lambda day, n: "2026-07-01",
    }
    chosen = rng.sample(sorted(extras), rng.randint(0, 3))
    when, what = rng.choice(["date", "Day", "Print Date", "when"]), rng.choice(["word", "Answer"])
    names = rng.sample([when, what, *chosen], 2 + len(chosen))
    records = [
        {when: form.format(d=day), what: case(word)} | {c: extras[c](day, n) for c in chosen}
        for n, (day, word) in enumerate(games)
    ][:: rng.choice([1, -1])]
    if (separator := rng.choice([",", ",", ";", "\t", "|", "json"])) == "json":
        return json.dumps(records, indent=rng.choice([None, 1]))
    out = io.StringIO()
    out.write(rng.choice(["", "", "My games\n\n", "# saved by hand\n"]))
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.DictWriter(out, names, delimiter=separator, quoting=quoting, lineterminator="\n")
    if rng.random() < 0.6:
        writer.writeheader()
    writer.writerows(records)
    return out.getvalue()


def check_saved_again(save, games, seeds):
    """Each layout gives the clean file's weights, or advice. No message spoils a later game."""
    answers, cut = bundled("daily"), len(games) * 9 // 10
    on = games[cut][0]
    later = {word for _, word in games[cut:]} - {"first", "guess", "print", "could", "other"}
    clean = past_answers(save("".join(f"{d},{w}\n" for d, w in games)), answers, on)
    assert {played[:2] for played in clean} == {game for game in games if game[0] < on}
    read = 0
    for seed in seeds:
        path, said = save(saved_again(games, random.Random(seed))), []
        try:
            past = past_answers(path, answers, on, note=said.append)
        except InputError as error:
            said.append(str(error))
            assert "--column" in said[-1], seed
        else:
            assert [played[:2] for played in past] == [played[:2] for played in clean], seed
            assert tier_weights(past, answers) == tier_weights(clean, answers)
            read += 1
        assert later.isdisjoint(" ".join(said).replace(str(path), "").lower().split()), seed
    return read / len(seeds)


@pytest.mark.parametrize(("start", "days", "share"), [(600, 60, 0.7), (255, 8, 0.4)])
def test_a_made_up_history_saved_again(save, start, days, share):
    words = random.Random(1).sample(bundled("classic"), days)
    words[2:5] = "march", "total", "false"
    games = [(FIRST + timedelta(start + n), word) for n, word in enumerate(words)]
    assert check_saved_again(save, games, range(120)) > share


def test_the_real_history_saved_again(save, reference):
    rows = csv.DictReader((reference / "history" / "answers.csv").read_text().splitlines())
    games = [(date.fromisoformat(row["date"]), row["word"]) for row in rows]
    assert check_saved_again(save, games, range(25)) > 0.7


@pytest.mark.parametrize(
    ("start", "piece", "times", "limit"),
    [
        ("[", "[],", 2_000_000, "arrays and objects"),
        ("[", "0,", 5_000_001, "keys and values"),
        ("", "\n", MAX_LINES + 1, "lines"),
        ("", "#\n", MAX_COMMENTS + 1, "comments"),
        ("cigar,1\nrebut,2\n", "0,", 60_000, "100,000 characters"),
    ],
    ids=["arrays", "values", "lines", "comments", "columns"],
)
def test_a_file_past_a_limit_is_refused(save, start, piece, times, limit):
    path = save(start + piece * times + "\nsissy,3" * 3 * (piece == "0,"))
    for read in (load_words, lambda path: load_weights(path, THREE), history):
        with pytest.raises(InputError, match=f"{limit}|a history has the limit"):
            read(path)


def test_long_json_is_read_and_counted_by_entry(save):
    text = '{"rupee": 7, "nasty": 1e-5,' + " " * MAX_SOURCE_LENGTH + '"mourn": 9}'
    assert list(load_weights(save(text), THREE).values()) == [9, 1e-5, 7]
    with pytest.raises(InputError, match="entry 3: the weight of MOURN is negative"):
        load_weights(save(text.replace("9", "-9")), THREE)


def test_a_long_file_with_no_word_near_its_top_is_refused_unread(save):
    path = save("1x,2y\n" * (SAMPLE_ROWS + 9) + 'rupee,"7\n')
    for read in (lambda p: load_words(p, length=5), lambda p: load_weights(p, THREE), history):
        with pytest.raises(InputError, match="no words in its first rows"):
            read(path)


def test_column_picks_the_words_to_protect(save):
    path = save("crane,rupee,1\nslate,nasty,5\n")
    words = [*THREE, "crane", "slate"]
    options = {"answers": ["mourn"], "guesses": words, "fewest_losses": True, "protect": path}
    assert advice(lambda: guesstree.build("crane", **options)) == ["protect=1"]
    tree = guesstree.build("crane", column="protect=2", **options)
    assert tree.settings.protect == ("nasty", "rupee")


def test_verify_gives_advice_that_works_for_its_guesses(save):
    tree, path = (
        guesstree.build("rupee", answers=THREE, rescue=False),
        save("crane,rupee,1\nslate,nasty,5\n"),
    )
    [option] = advice(lambda: guesstree.verify(tree, guesses=path))
    assert option == "guesses=1"


@pytest.mark.parametrize(("others", "shown"), [(("árbol", "sueño"), "NEGRO"), (THREE, "N****")])
def test_notes_mask_words_only_in_an_english_list(save, others, shown):
    notes = []
    answers = load_words([*others, "negro", "negro"], note=notes.append)
    load_weights({others[0]: 1}, answers, note=notes.append)
    assert [shown in note for note in notes] == [True, True]


@pytest.mark.parametrize("form", ["{n}. {word}", "{word} {n}.3"])
def test_numbers_that_may_be_days_are_not_passed_over(save, form):
    rows = (form.format(n=n, word=word) for n, word in enumerate(bundled("classic")[:40], 1))
    path = save("\n".join(rows))
    assert len(history(path, column=advice(lambda: history(path))[-1])) == 40
