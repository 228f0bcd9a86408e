"""A tree file is read whole, or refused: no verdict is given on a part of one."""

import json

import pytest
from hypothesis import assume, given

from guesstree.formats import jsontext, load, native
from guesstree.formats.loading import read_pocket
from guesstree.library.verifying import verify
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_JSON_PARTS, MAX_LINE_LENGTH, MAX_LINES
from guesstree.model.progress import ignore
from small_trees import small_trees
from test_formats import DIGITS, KEYED, NATIVE, OLSON, PATHS, RECORDS, ROOT, SELBY, chain

GAMES = [
    {"secret": "plant", "played": [], "turns": 1},
    {"secret": "slant", "played": ["plant"], "turns": 2},
    {"secret": "house", "played": ["plant"], "turns": 2},
    {"secret": "mouse", "played": ["plant", "house"], "turns": 3},
    {"secret": "rouse", "played": ["plant", "house", "mouse"], "turns": 4},
    {"secret": "grind", "played": ["plant"], "turns": 2},
]
WON = [{"word": game["secret"], "guesses": [*game["played"], game["secret"]]} for game in GAMES]
KEYS = {
    "plant02222": "slant",
    "plant00000": "house",
    "plant00000house02222": "mouse",
    "plant00000house02222mouse02222": "rouse",
    "plant00020": "grind",
}
OPENER_IN_TITLE = """\
Starting word: TIGER
BBBBB sound GGGGG
BBBBB sound BGGGG bound GGGGG
BBBBB sound BGGGG bound BGGGG mound GGGGG
GGBGG timer GGGGG
BBBGB camel GGGGG
BBBGB camel BGBGG label GGGGG
GGGGG
"""
SECTIONS = """\
My crib. Find the heading for the words so far.

# plant

| Colours | Play |
|---|---|
| 02222 | slant |
| 00000 | house |
| 00020 | grind |

## plant, house

| Colours | Play |
|---|---|
| 02222 | mouse |

### plant, house, mouse

| Colours | Play |
|---|---|
| 02222 | rouse |
"""
CSV = "answer,guess_1,code_1,guess_2,code_2\nbumpy,bumpy,GGGGG,,\ncigar,bumpy,BBBBB,cigar,GGGGG\n"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "tree"

    def saved(content):
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return saved


def respelled(between, after, signs):
    def key(old):
        rows = [(old[n : n + 5], old[n + 5 : n + 10]) for n in range(0, len(old), 10)]
        table = str.maketrans("012", signs)
        return after.join(f"{word.upper()}{between}{code.translate(table)}" for word, code in rows)

    return {key(old): word for old, word in KEYS.items()}


@pytest.mark.parametrize(
    "content",
    [
        {"games": GAMES},
        WON,
        {"format": "games", "name": "mine", "run": {"total": 14, "results": WON}},
        KEYS,
        {"": "plant", "count": 6, "format": "plain", **KEYS},
        {"opener": "plant", "moves": respelled(":", "|", "BYG")},
        respelled(" ", ", ", "⬛🟨🟩"),
        respelled("-", "_", "xyg"),
        respelled("=", "/", "-?+"),
    ],
)
def test_game_records_and_keys_that_spell_out_the_rows(saved, content):
    report = verify(saved(content))
    assert (report.valid, len(report.answers), report.total, report.worst) == (True, 6, 14, 4)


@given(small_trees())
def test_both_layouts_keep_every_game(saved, tree):
    assume(tree.opener.strip("bgy012"))  # a list of words like `bb` is taken for codes
    games = {answer: tree.game(answer) for answer in tree.answers}
    records = [
        {"answer": answer, "played": [row.guess for row in game], "got": [row.code for row in game]}
        for answer, game in games.items()
    ]
    keys = {
        " ".join(f"{guess}:{code}" for guess, code in game[:turn]): game[turn].guess
        for game in games.values()
        for turn in range(1, len(game))
    }
    for content in filter(None, (records, keys)):
        again = load(saved(content))
        assert {answer: again.game(answer) for answer in games} == games


@pytest.mark.parametrize("name", ["my-solver/2", "plain", 2])
@pytest.mark.parametrize("rules", [{}, {"rules": {"hard": False}}])
def test_a_foreign_tree_may_name_its_own_format(saved, name, rules):
    assert load(saved({"format": name, **rules, "root": json.loads(OLSON)})).root == ROOT
    assert load(saved({"format": name, **json.loads(KEYED)})).root == ROOT


@pytest.mark.parametrize(
    ("content", "kind", "message"),
    [
        (
            [*GAMES, {"secret": "louse", "played": ["plant", "house"]}, GAMES[3]],
            "repeated answer",
            "MOUSE is also solved",
        ),
        (
            [*GAMES, {"secret": "douse", "played": ["plant", "house"]}],
            "two guesses",
            "DOUSE is played here (for DOUSE), but MOUSE for MOUSE, ROUSE.",
        ),
        ([*GAMES, GAMES[1] | {"codes": ["BGGGY"]}, GAMES[2] | {"c": ["BBBBB"]}], "wrong code", ""),
        (KEYS | {"plant00000": "mouse"}, "duplicate key", "'BBBBB' is given twice with PLANT"),
        (json.dumps(KEYS).replace("{", '{"plant00020": "brink", '), "duplicate key", "plant00020"),
        (RECORDS.replace('"cigar"', '"vigor", "play": "cigar"'), "duplicate key", "'play'"),
    ],
)
def test_contradictions_are_found(saved, content, kind, message):
    problems = verify(saved(content)).problems
    assert any(problem.kind == kind and message in problem.message for problem in problems)


def beside(**more):
    return json.loads(OLSON) | more


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (OPENER_IN_TITLE, "line 2: 'BBBBB sound GGGGG' looks like part of the tree"),
        (SECTIONS, "not a tree in a layout that guesstree reads"),
        ("Opener: tiger\nsound,bound\ntimer\ncamel,label\n", "do not start with one opener"),
        # titles
        ("BUMPY 0001 ESSAY 22222\n" + DIGITS, "line 1: .* looks like part"),
        ("bumpy BBBBG essay GGGGG\n" + SELBY, "line 1: .* looks like part"),
        ("The game for it: bumpy, essay\n" + PATHS, "line 1: .* looks like part"),
        ("bumpy00002essay22222\n" + OLSON, "line 1: .* looks like part"),
        ("x bumpy ....+ essay\n" + DIGITS.replace("0", ".").replace("2", "+"), "line 1: "),
        # comments
        (PATHS + "#5 bumpy,essay\n", "line 5: .* looks like part"),
        (SELBY + "// BBBBG1 essay GGGGG2\n", "line 5: .* looks like part"),
        (DIGITS + "BUMPY ####2 ESSAY 22222\n", "line 5: .* looks like part"),
        (f"{OLSON}/* {KEYED} */", "line 3: .* looks like part"),
        (f"// bumpy BBBBG essay\n{NATIVE}", "line 1: .* looks like part"),
        # the rest of a line
        (DIGITS.replace("CIGAR 22222", f"CIGAR 22222{' ' * 5000}ESSAY 22222x"), "line 2"),
        (CSV.replace("GGGGG,,", "GGGGG,,,essay,bumpy,BBBBG"), "line 2 has codes past the last"),
        (CSV.replace("GGGGG,,", "GGGGG,,BBBBG"), "line 2: '' is not a word"),
        (CSV.replace("code_2", "code_2,guess_1"), "2 columns named 'guess_1'"),
        # keys
        (OLSON.replace('"cigar"', '{"guess": "cigar", "then": "vigor"}'), "words under 'then'"),
        (beside(more=[["bumpy", "essay"]]), "'bumpy essay' looks like a game"),
        (beside(more={"essay": ["bumpy", "essay"]}), "'bumpy essay' looks like a game"),
        (beside(more="bumpy 00002 essay"), "looks like a game"),
        (beside(more={"bumpy00002": "essay"}), "looks like a game"),
        ('["bumpy", [["00000", "cigar"], ["00002", "essay"]]]', "more words under"),
        ({"tree": json.loads(OLSON), "games": GAMES}, "games under 'games', and more beside"),
        ({"easy": GAMES, "hard": KEYS}, "games under 'easy', and more beside"),
        (KEYS | {"plant0001": "abbey"}, "the key 'plant0001' is not words with a code"),
        (KEYS | {"crane00000": "sloth"}, "'crane00000' does not start with PLANT"),
        ([*WON, {"word": "douse", "guesses": ["plant"]}], "game 7 does not end with DOUSE"),
        ([*GAMES, GAMES[1] | {"or": ["crane"]}], "game 7 has more under 'or'"),
        ([game | {"again": game["played"]} for game in GAMES], "any of 'played', 'again'"),
        # layouts that are not read
        ([["plant"], ["plant", "house"], ["plant", "slant"]], ""),
        ({"plant": ["plant"], "house": ["plant", "house"]}, ""),
        ("\n".join(map(json.dumps, GAMES)), "more text follows"),
        ("<tree guess='plant'><on code='00000' guess='house'/></tree>", ""),
    ],
)
def test_what_is_not_read_whole_is_refused_with_the_format_to_convert_to(saved, content, cause):
    with pytest.raises(InputError, match=f"{cause}.* paths format.*`plant,house,mouse`") as caught:
        verify(saved(content))
    assert caught.value.exit_code == 2


@pytest.mark.parametrize("text", [PATHS, SELBY, DIGITS, OLSON])
@pytest.mark.parametrize(
    "top",
    ["# BUMPY, total 7920", "# bumpy stats", "===== My tree =====", "#####", "Words total 11219"],
)
def test_an_ordinary_title_or_comment_is_still_skipped(saved, top, text):
    assert load(saved(f"{top}\n{text}")).root == ROOT


def test_a_count_may_be_saved_with_decimals(saved):
    assert verify(saved("answer,guesses,guess_1,code_1\nbumpy,1.0,bumpy,GGGGG\n")).valid


def test_a_card_with_rules_under_another_key_is_refused(saved):
    rule = {"rows": [["bumpy", "BGGGG"]], "guess": "dumpy"}
    with pytest.raises(InputError, match="the card has branches under 'more'"):
        read_pocket(saved({"opening": ["bumpy"], "rules": [], "more": [rule]}), None, None, ignore)


@pytest.mark.parametrize(
    ("start", "unit", "times", "cause"),
    [
        ("[", "[],", MAX_JSON_PARTS // 2, "more values than the limit of 2,000,000"),
        ('{"opening": [', "0,", MAX_JSON_PARTS, "more values than the limit of 2,000,000"),
        (PATHS, "\n", MAX_LINES, "more lines than the limit of 5,000,000"),
        (PATHS, "a", MAX_LINE_LENGTH + 1, "line 5 is longer than the limit of 100,000"),
        (DIGITS + "BUMPY 0\n", "BUMPY 00000 ", 51, "line 6 is deeper than the limit of 50"),
    ],
)
def test_a_file_past_a_limit_is_refused_before_it_is_read(saved, start, unit, times, cause):
    with pytest.raises(InputError, match=cause):
        load(saved(start + unit * times))


def test_long_games_do_not_put_a_file_that_we_wrote_past_the_limit(saved, monkeypatch):
    tree = load(saved(chain(50)))
    monkeypatch.setattr(jsontext, "MAX_JSON_PARTS", 140)
    assert load(saved(native.write(tree).decode())).root == tree.root
