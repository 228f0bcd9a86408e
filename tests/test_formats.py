import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.formats import load, native, paths, selby
from guesstree.library.verifying import verify
from guesstree.model.errors import GuesstreeError, InputError
from guesstree.model.rules import Rules
from guesstree.model.settings import Settings
from guesstree.model.tree import Node
from guesstree.render.page.page import render_page
from small_trees import olson_text, small_trees

VERSION_1 = Path(__file__).parent / "data" / "version-1.json"

ROOT = Node("bumpy", {"BGGGG": Node("dumpy", {"BGGGG": Node("jumpy")}), "BBBBB": Node("cigar")})
PATHS = "bumpy\nbumpy,cigar\nbumpy,dumpy\nbumpy,dumpy,jumpy\n"
SELBY = """\
bumpy BBBBB1 cigar GGGGG2
      BGGGG1 dumpy BGGGG2 jumpy GGGGG3
                   GGGGG2
      GGGGG1
"""
SELBY_IN_FULL = """\
bumpy BBBBB1 cigar GGGGG2
bumpy BGGGG1 dumpy BGGGG2 jumpy GGGGG3
bumpy BGGGG1 dumpy GGGGG2
bumpy GGGGG1
"""
OLSON = """{"guess": "bumpy", "depth": 2, "map": {"22222": "bumpy", "00000": "cigar",
  "02222": {"guess": "dumpy", "map": {"22222": "dumpy", "02222": "jumpy"}}}}
"""
NATIVE = """{"format": "guesstree", "version": 1, "root": {"guess": "bumpy", "next": {
  "BBBBB": {"guess": "cigar"}, "BGGGG": {"guess": "dumpy", "next": {"BGGGG": {"guess": "jumpy"}}}}}}
"""
KEYED = """{"BUMPY": {"22222": "BUMPY", "00000": "CIGAR",
  "02222": {"DUMPY": {"22222": "DUMPY", "02222": "JUMPY"}}}}
"""
RENAMED = """{"guess": "bumpy", "answers": {"AAAAA": {"guess": "cigar"},
  "ACCCC": {"guess": "dumpy", "answers": {"ACCCC": {"guess": "jumpy"}}}}}
"""
RECORDS = """{"name": "mine", "tree": {"play": "bumpy", "size": 4, "then": [
  {"tiles": [0, 0, 0, 0, 0], "play": "cigar"},
  {"tiles": [0, 2, 2, 2, 2], "play": "dumpy", "then": [
    {"tiles": [0, 2, 2, 2, 2], "play": "jumpy"}]}]}}
"""
DIGITS = """\
BUMPY 22222
BUMPY 00000 CIGAR 22222
BUMPY 02222 DUMPY 22222
BUMPY 02222 DUMPY 02222 JUMPY 22222
"""
SAMPLES = [PATHS, SELBY, SELBY_IN_FULL, OLSON, f"export default {OLSON};", NATIVE]
SAMPLES += [KEYED, RENAMED, RECORDS, DIGITS]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("formats") / "tree"

    def saved(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


SAVINGS = [
    str,
    str.rstrip,
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.replace("      ", "\t"),
    lambda text: "\n".join(map(str.strip, text.splitlines())),
    lambda text: text.replace("umpy", "UMPY"),
    lambda text: f"// mine\n```\n{text}\n```\n",
]


@pytest.mark.parametrize("save", SAVINGS)
@pytest.mark.parametrize("text", SAMPLES)
def test_each_format_is_read_however_it_is_saved(saved, text, save):
    tree = load(saved(save(text)))
    assert (tree.root, tree.answers) == (ROOT, ("bumpy", "cigar", "dumpy", "jumpy"))
    assert len(tree.guesses) == 14_855


@pytest.mark.parametrize(
    "text",
    [
        "guess 1;guess 2;guess 3\nbumpy;;\nbumpy;cigar;\n;;\nbumpy;dumpy;\nbumpy;dumpy;jumpy\n",
        '"bumpy"\n"bumpy", "cigar"\n"bumpy"\t"dumpy"\n"bumpy","dumpy","jumpy"\n',
        f"My great tree\n\n{PATHS}",
        f"My great tree\n\n{SELBY.lower()}",
    ],
)
def test_titles_and_spreadsheets(saved, text):
    assert load(saved(text)).root == ROOT


def respelled(text, grey, green):
    return re.sub("[02]{5}", lambda code: code[0].translate({48: grey, 50: green}), text)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (RENAMED, "'A' as grey, 'C' as green"),
        (respelled(KEYED, "2", "0"), "'2' as grey, '0' as green"),
        (respelled(KEYED, "gray ", "green "), "'gray' as grey, 'green' as green"),
        (respelled(DIGITS, "⬛\ufe0f", "🟩"), "'⬛' as grey, '🟩' as green"),
        (respelled(DIGITS, "-", "+").replace(" ", " -> "), "'-' as grey, '+' as green"),
        (respelled(DIGITS.lower(), "a", "c").replace(" ", ","), "'a' as grey, 'c' as green"),
        (DIGITS.replace(" 22222", "").replace(" 0", " (4) 0"), "'0' as grey"),
        ("My tree\n" + re.sub(r"(?<=[A-Z]) ", "", DIGITS), "line 1, 'My tree'"),
        ("bumpy\n  BBBBB: cigar\n  BGGGG: dumpy\n    BGGGG: jumpy\n", "'B' as grey"),
        ("Pages,5\nBy me\n" + DIGITS, "line 1, 'Pages,5'"),
        (KEYED.replace('"00000"', '"count": 4, "remarks": "my best", "00000"'), "'0' as grey"),
        (re.sub(r"\d", " ", SELBY), "'B' as grey"),
        (KEYED.replace("22222", "242").replace("00000", "0").replace("02222", "240"), "lowest"),
        (KEYED.replace("22222", "242").replace("00000", "0").replace("02222", "80"), "highest"),
        (
            'It follows:\n["bumpy", {".....": "cigar", ".GGGG": ["dumpy", {".GGGG": "jumpy"}]}]',
            "'.' as grey",
        ),
        (
            'const t = {"guess": "bumpy", "left": ["cigar", "dumpy"], "00000": "cigar", '
            '"00001": null, "02222": {"guess": "dumpy", "02222": "jumpy"}};',
            "no code is all green",
        ),
    ],
)
def test_any_notation_is_read_and_the_reading_is_told(saved, text, reading):
    notes = []
    report = verify(saved(text), note=notes.append)
    assert (report.valid, len(report.answers), report.total, report.worst) == (True, 4, 8, 3)
    assert load(saved(text)).root == ROOT
    assert reading in " ".join(notes)


@pytest.mark.parametrize(
    "text",
    [
        '{"guess":"cigar","answers":{"AAAAA":{"guess":"bumpy",'
        '"answers":{"ACCCC":{"guess":"dumpy"}}}}}',
        '{"CIGAR":{"22222":"CIGAR","00000":{"BUMPY":{"22222":"BUMPY","02222":"DUMPY"}}}}',
        "CIGAR 22222\nCIGAR 00000 BUMPY 22222\nCIGAR 00000 BUMPY 02222 DUMPY 22222\n",
    ],
)
def test_a_chain_of_single_branches_is_read_to_its_end(saved, text):
    report = verify(saved(text))
    assert (report.valid, len(report.answers), report.total, report.worst) == (True, 3, 6, 3)


def test_the_writers(saved):
    tree = load(saved(OLSON))
    assert selby.write(tree).decode() == SELBY
    # Doddle splits at each newline, and takes an empty last line for a word.
    assert paths.write(tree).decode().split("\n") == PATHS.splitlines()


def test_a_version_1_file_still_opens():
    tree = load(VERSION_1)
    assert (tree.rules, tree.settings, len(tree.guesses)) == (Rules(), Settings(), 9)
    assert [row.guess for row in tree.game("cerro")] == ["sueno", "perro", "cerro"]
    assert load(VERSION_1, encoding="windows-1252") == tree
    assert verify(VERSION_1).valid


def test_a_version_2_file_still_opens():
    tree = load(VERSION_1.with_name("version-2.json"))
    assert (tree.rules.fold, tree.game("ARBOL")) == ("accents", [("arbol", "GGGGG")])
    assert verify(tree).valid


def test_the_notices_go_with_the_bundled_words(raise_tree):
    assert "Kevin Atkinson" in json.loads(native.write(raise_tree))["notice"]
    assert b"Permission is hereby granted" in render_page(raise_tree)
    own = load(VERSION_1)
    assert b"Atkinson" not in native.write(own) + render_page(own)


def test_unknown_keys_are_ignored(saved):
    document = json.loads(VERSION_1.read_bytes())
    for part in (document, *(document[key] for key in ("settings", "search", "root"))):
        part["colour"] = {"any": ["thing"]}
    assert load(saved(json.dumps(document, sort_keys=True))) == load(VERSION_1)


@given(small_trees())
def test_export_and_import_keep_every_game(saved, tree):
    assert load(saved(native.write(tree))) == tree
    for content in (selby.write(tree), paths.write(tree), olson_text(tree)):
        again = load(saved(content))
        assert again.answers == tree.answers
        assert all(again.game(word) == tree.game(word) for word in tree.answers)


@pytest.mark.parametrize("name", ["tarse.easy.nyt20220830", "salet.hard.nyt20220830"])
def test_selbys_own_files_are_written_back_byte_for_byte(reference, name):
    path = reference / "selby" / f"{name}.tree"
    assert selby.write(load(path)) == path.read_bytes()


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        (PATHS + "jumpy,lumpy\n", "two guesses", 5),
        ("jumpy,lumpy\n" + PATHS, "two guesses", 1),
        (PATHS + "bumpy,lumpy\n", "two guesses", 5),
        (PATHS + "\nbumpy,cigar\n", "repeated answer", 6),
        (PATHS.replace("cigar", "cigar,cigar"), "wrong code", 2),
        (SELBY.replace("BBBBB1", "BBBBY1"), "wrong code", 1),
        (SELBY.replace("GGGGG3", "GGGGB3"), "wrong code", 2),
        (SELBY.replace("GGGGG3", "GGGGG2"), "untrue figure", 2),
        (SELBY + "      BBBBB1 vigor GGGGG2", "two guesses", 5),
        (OLSON.replace('"00000"', '"00001"'), "wrong code", None),
        (OLSON.replace('"22222": "dumpy"', '"22222": "lumpy"'), "wrong code", None),
        (OLSON.replace('"00000"', '"00000": "vigor", "00000"'), "duplicate key", None),
        (
            NATIVE.replace('"guess": "cigar"', '"guess": "a", "guess": "cigar"'),
            "duplicate key",
            None,
        ),
        (RENAMED.replace("AAAAA", "AAAAC"), "wrong code", None),
        (KEYED.replace('"00000"', '"00000": "VIGOR", "00000"'), "duplicate key", None),
        (RECORDS.replace("0, 0, 0, 0, 0", "0, 2, 2, 2, 2"), "duplicate key", None),
        (DIGITS.replace("00000", "00001"), "wrong code", 2),
        (DIGITS.replace("JUMPY 22222", "JUMPY 02222"), "wrong code", 4),
        (DIGITS + "BUMPY 00000 VIGOR 22222", "two guesses", 5),
        (NATIVE.replace('"BBBBB"', '"GGGGG"'), "wrong code", None),
        (NATIVE.replace("1,", '1, "answers": ["cigar", "cigar"],'), "repeated answer", None),
        (NATIVE.replace("1,", '1, "guesses": ["cigar"],'), "unaccepted word", None),
    ],
)
def test_a_contradiction_is_never_smoothed_over(saved, text, kind, line):
    assert (kind, line) in [
        (problem.kind, problem.line) for problem in verify(saved(text)).problems
    ]
    with pytest.raises(GuesstreeError, match="contradicts itself") as caught:
        load(saved(text))
    assert caught.value.exit_code == 1


def test_a_duplicate_key_comes_with_its_path(saved):
    text = OLSON.replace('"02222": "jumpy"', '"02222": "lumpy", "02222": "jumpy"')
    assert verify(saved(text)).problems[0].path == (("bumpy", "BGGGG"),)


def chain(depth):
    nodes = '{"guess": "aa", "next": {"BB": ' * (depth - 1) + '{"guess": "bb"}' + "}}" * (depth - 1)
    return f'{{"format": "guesstree", "version": 1, "root": {nodes}}}'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("cigar\nrebut\n", "not a tree"),
        ("hello world\n", "not a tree"),
        ("Dear reader, hello.\nYours ever, me\n", "not a tree"),
        ('{"words": []}', "not a tree"),
        (PATHS + "bumpy,lump\n", "line 5: 'lump'"),
        (PATHS + "bumpy,<b>hi\n", "line 5: '<b>hi' is not a word"),
        (SELBY.replace("BGGGG2", "BGXGG2"), "line 2: 'BGXGG2'"),
        (SELBY + "BBBBB7 vigor GGGGG8", "line 5 goes on from"),
        (SELBY[:-35] + " BGGGG2 lumpy", "line 3"),
        (OLSON.replace("00000", "0000"), "'0000', a code of the opener"),
        (OLSON.replace('"jumpy"', "7"), "after BUMPY BGGGG DUMPY BGGGG must be a word"),
        (
            OLSON.replace('"depth": 2', '"more": {"00001": "essay"}'),
            "more words under '(map|more)'",
        ),
        (OLSON.replace('"cigar"', '{"guess": "cigar", "or": ["vigor"]}'), "more words under 'or'"),
        (
            OLSON.replace('"cigar"', '{"left": ["cigar", "vigor"]}'),
            "BBBBB is missing|00000 is missing",
        ),
        ('{"guess": "bumpy", "kids": [{"on": "?", "guess": "cigar"}]}', "more words under 'kids'"),
        ('{"guess": "bumpy", "map": {"00001": "cigars"}}', "'cigars'"),
        (RENAMED.replace("bumpy", "bumpys"), "opener, 'bumpys', has more words under 'answers'"),
        (RENAMED.replace('"bumpy"', "null"), "the opener must be a word"),
        (
            RENAMED.replace("jumpy", "jump").replace(
                '"ACCCC": {"guess": "jump', '"80": {"guess": "jump'
            ),
            "more words under 'answers'",
        ),
        ('{"guess": "bumpy", "0": "cigr", "240": "dumpy"}', "'cigr'"),
        (
            NATIVE.replace('"cigar"', '"cigar", "then": {"BGGGG": {"guess": "vigr"}}'),
            "branches under 'then'",
        ),
        (f'{{"easy": {KEYED}, "hard": {KEYED}}}', "any of 'easy', 'hard'"),
        ('{"answers": {"AAAAA": {"guess": "bumpy"}}}', "the opener is missing"),
        (NATIVE.replace('"format": "guesstree"', '"rules": {"hard": true}'), "format is None"),
        (RENAMED.replace("AAAAA", "AAAA"), "'AAAA', a code of the opener"),
        (RENAMED.replace("ACCCC", "ACACA"), "do not map one to one.*'ACACA'"),
        (DIGITS.replace("00000", "000000"), "line 2: '000000' is not 5 colours"),
        (NATIVE.replace('"dumpy", "next"', '"dumpy", "then"'), "BGGGG has branches under 'then'"),
        (NATIVE.replace('"cigar"', '"cigar", "BGGGG": "vigor"'), "has branches under 'BGGGG'"),
        (NATIVE.replace("1,", f'1, "rescue": {RENAMED},'), "has branches under 'rescue'"),
        (NATIVE.replace("1,", '1, "rules": {"strict": true},'), "not know the rule 'strict'"),
        (NATIVE[:-5], "cut short"),
        (NATIVE + NATIVE, "more text follows"),
        (NATIVE.replace("1,", "3,"), "version 3 is newer"),
        (NATIVE.replace("1,", '1, "rules": {"hard": "no"},'), "'rules.hard' cannot be 'no'"),
        (NATIVE.replace("1,", '1, "rules": {"max_guesses": 51},'), "from 1 to 50"),
        (NATIVE.replace("cigar", "cigars"), "after BUMPY BBBBB, 'cigars'"),
        pytest.param(chain(51), "limit of 50", id="deep"),
        pytest.param(chain(50_000), "limit of 50", id="very deep"),
        pytest.param("aa," * 51, "limit of 50", id="long line"),
        pytest.param("aa,bb\n" * 200_100, "limit of 200,000", id="many lines"),
    ],
)
def test_an_unreadable_file_gets_a_message_with_the_cause(saved, text, cause):
    with pytest.raises(InputError, match=f"tree: .*({cause})"):
        load(saved(text))


def test_the_deepest_tree_allowed_loads(saved):
    assert max(len(rows) for rows, _ in load(saved(chain(50))).root.walk()) == 49


@given(st.binary(max_size=60))
def test_arbitrary_bytes_are_never_a_valid_tree(saved, content):
    try:
        assert not verify(saved(content)).valid
    except InputError as error:
        assert "tree: " in str(error)


SPLICES = [*'{}[],:"\n 0#G', "", "null", "1e999", "[]", "{}", "\\ud800", "BBBBB1", "bumpy"]


@given(st.data())
def test_a_damaged_file_gets_a_verdict_or_a_message(saved, data):
    text = data.draw(st.sampled_from([*SAMPLES, VERSION_1.read_text("utf-8")]))
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 8))
    path = saved(text[:start] + data.draw(st.sampled_from(SPLICES)) + text[end:])
    try:
        report = verify(path, guesses=["bumpy", "dumpy"])
    except InputError as error:
        assert str(error).encode()
    else:
        assert not report.valid or load(path).statistics.total == report.total


def test_loading_imports_nothing_heavy():
    code = (
        "import sys, guesstree.verifier, guesstree.formats; guesstree.formats.load(sys.argv[1]);"
        "print([m for m in sys.modules if m in ('numpy', 'networkx') or '.solver' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code, VERSION_1]).strip() == b"[]"
