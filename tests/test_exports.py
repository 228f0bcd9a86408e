"""The exports for writers and notebooks, each read back by something other than its writer."""

import csv
import io
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings

import guesstree
from guesstree.formats import csv as spreadsheet
from guesstree.formats import native
from guesstree.model.errors import GuesstreeError, InputError
from guesstree.model.rules import fitting
from guesstree.model.settings import Settings
from guesstree.model.spec import Spec
from guesstree.model.tree import Node, Tree
from guesstree.model.words import display, spelling
from guesstree.render.pictures import graph
from guesstree.render.pictures.drawing import LOOKS
from guesstree.solver.trees import make_tree
from small_trees import small_trees

SVG = "{http://www.w3.org/2000/svg}"
ODD = ("=1+2", "-1+2", '+a"b', "@a,b", "a\\n\\", "&lt;", "<b>&", "'abc", "1e10", "0012", "3/14")
UMPY = Tree(
    Node(
        "bumpy",
        {
            "BBBBB": Node("cigar", {"BBBBB": Node("swoon")}),
            "BGGGG": Node("dumpy", {"BGGGG": Node("jumpy")}),
        },
    ),
    ("bumpy", "cigar", "dumpy", "jumpy"),
    ("bumpy", "cigar", "dumpy", "jumpy", "swoon"),
)


def tree_of(words):
    return make_tree(Spec(tuple(sorted(words)), tuple(sorted(words))))


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def steps_of(svg):
    """Each step drawn: (x, y, the tiles' letters, their code, the word, its number)."""
    colours = {look.fill: tile for tile, look in LOOKS.items()}
    groups, steps = list(ElementTree.fromstring(svg).find(f"{SVG}g")), []
    for tiles, box in zip(groups[1:-3:2], groups[2:-3:2], strict=True):
        x, y = map(float, tiles.get("transform")[len("translate(") : -1].split())
        letters = "".join(text.text for text in tiles.iter(f"{SVG}text"))
        code = "".join(colours[rect.get("fill")] for rect in tiles.iter(f"{SVG}rect"))
        word, number = (text.text for text in box.iter(f"{SVG}text"))
        steps.append((x, y, letters, code, word, int(number.strip("()").replace(",", ""))))
    return steps


@settings(max_examples=25)
@given(small_trees())
def test_the_graph_has_the_figures_of_every_position(tree):
    found = tree.to_networkx()
    assert nx.is_arborescence(found) and len(found) == len(list(tree.root.walk()))
    for rows, node in tree.root.walk():
        name = ".".join(row.code for row in rows) or "root"
        answers, others = fitting(tree.answers, rows), fitting(tree.others, rows)
        played, said = node.statistics(answers or others), found.nodes[name]
        assert (said["guess"], said["depth"]) == (node.guess, len(rows))
        assert (said["candidates"], said["others"]) == (len(answers), len(others))
        assert (said["average"], said["worst"]) == (played.average, played.worst)
        assert said["may_win"] == (node.guess in answers)
        assert {code for *_, code in found.out_edges(name, data="code")} == set(node.next)


def test_a_graph_can_be_cut_and_weighs_its_averages():
    assert list(UMPY.to_networkx(1)) == ["root", "BBBBB", "BGGGG"]
    assert list(UMPY.to_networkx(rescue=False)) == ["root", "BBBBB", "BGGGG", "BGGGG.BGGGG"]
    weighted = replace(UMPY, weights={"bumpy": 0, "cigar": 0, "dumpy": 3, "jumpy": 1})
    assert weighted.to_networkx(1).nodes["BGGGG"]["average"] == 1.25
    with pytest.raises(InputError, match="1 or more"):
        UMPY.to_networkx(0)


def test_words_stay_text_in_graphml_and_svg():
    tree = tree_of(ODD)
    read = nx.parse_graphml(graph.graphml(tree, depth=None, rescue=True))
    assert dict(read.nodes(data=True)) == dict(tree.to_networkx().nodes(data=True))
    assert {guess for _, guess in read.nodes(data="guess")} == set(ODD)
    assert {step[4] for step in steps_of(tree.to_svg())} == set(map(display, ODD)) - {
        display(tree.opener)
    }


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_shows_the_words_as_they_are():
    source = graph.dot(tree_of(ODD), depth=None, rescue=True)
    drawn = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True)
    texts = {text.text for text in ElementTree.fromstring(drawn.stdout).iter(f"{SVG}text")}
    assert texts >= set(map(display, ODD)) and not drawn.stderr


def test_dot_escapes_its_labels_and_dashes_rescue_branches():
    source = graph.dot(tree_of(ODD), depth=None, rescue=True).decode()
    assert all(f'"{label}\\n' in source for label in (r"+A\"B", r"A\\N\\", "&amp;LT;"))
    dashed = [n for n in graph.dot(UMPY, depth=None, rescue=True).splitlines() if b"dashed" in n]
    assert len(dashed) == 2 and all(b'"BBBBB.BBBBB"' in line for line in dashed)


def test_pictures_mask_avoided_words_and_data_does_not():
    tree = replace(UMPY, settings=Settings(avoid=("dumpy",)))
    assert [step[2:5] for step in steps_of(tree.to_svg())][:2] == [
        ("BUMPY", "BGGGG", "D****"),
        ("D****", "BGGGG", "JUMPY"),
    ]
    assert b"DUMPY" not in graph.dot(tree, depth=None, rescue=True).upper()
    node = tree.to_networkx().nodes["BGGGG"]
    assert (node["guess"], node["label"]) == ("dumpy", "D****")
    assert b"dumpy" in spreadsheet.write(tree)


@pytest.mark.parametrize("depth", [None, pytest.param(2, marks=pytest.mark.slow)])
def test_the_drawing_has_each_step_once_and_nothing_overlaps(raise_tree, depth):
    svg = raise_tree.to_svg(depth)
    steps, top = steps_of(svg), ElementTree.fromstring(svg)
    games = [raise_tree.game(answer) for answer in raise_tree.answers]
    paths = {tuple(g[:n]) for g in games for n in range(1, (depth or 1) + 1) if n < len(g)}
    assert sorted(step[2:4] for step in steps) == sorted(
        (display(path[-1].guess), path[-1].code) for path in paths
    )
    assert steps[0][2:] == ("RAISE", "BBBBB", "MULCH", 167)
    width, height = int(top.get("width")), int(top.get("height"))
    assert 0.7 < width / height < 1.4 and (depth or width < 900)
    places = sorted(step[:2] for step in steps)
    assert all(b[0] - a[0] > 160 or b[1] - a[1] >= 20 for a, b in pairwise(places))
    assert places[-1][0] + 150 < width and max(y for _, y in places) < height


def test_the_drawing_counts_what_it_leaves_out(raise_tree):
    svg = raise_tree.to_svg(1, top=2)
    first, second = (step[-1] for step in steps_of(svg))
    assert f">129 more codes, {2308 - first - second:,} answers<" in svg


def test_the_drawing_spells_words_and_runs_its_tiles_as_they_do():
    hebrew = guesstree.build("שלום", answers=["שלום", "חלון"], fold="finals")
    assert [step[2:5] for step in steps_of(hebrew.to_svg())] == [("םולש", "BGGB", "חלון")]
    assert hebrew.to_networkx().nodes["root"]["guess"] == "שלום"


def test_a_notebook_gets_a_picture_and_short_text(raise_tree):
    assert len(steps_of(UMPY._repr_svg_())) == 3
    assert ElementTree.fromstring(Tree(Node("ab"), ("ab",), ("ab",))._repr_svg_()).get("width")
    long_pool = replace(raise_tree, settings=Settings(pool=raise_tree.guesses))
    assert len(repr(long_pool)) < 100 and len(repr(raise_tree.root)) < 50


def test_drawing_needs_no_heavy_import():
    program = (
        "import sys; from guesstree import Node, Tree;"
        "Tree(Node('ab'), ('ab',), ('ab',)).to_svg();"
        "assert not {'numpy', 'networkx', 'typst'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_csv_has_a_row_for_each_game():
    assert spreadsheet.write(replace(UMPY, answers=("cigar", "jumpy"))).split(b"\r\n") == [
        b"answer,guesses,guess_1,code_1,guess_2,code_2,guess_3,code_3",
        b"cigar,2,bumpy,BBBBB,cigar,GGGGG,,",
        b"jumpy,3,bumpy,BGGGG,dumpy,BGGGG,jumpy,GGGGG",
        b"",
    ]
    weights = dict(zip(UMPY.answers, (1.0, 2.0, 0.5, 0.0), strict=True))
    rows = rows_of(spreadsheet.write(replace(UMPY, weights=weights)))
    assert {row["answer"]: float(row["weight"]) for row in rows} == weights


def test_no_word_in_a_csv_can_be_a_formula_a_number_or_a_date():
    rows = rows_of(spreadsheet.write(tree_of(ODD)))
    cells = {cell for row in rows for name, cell in row.items() if "guess_" in name and cell}
    assert cells == {row["answer"] for row in rows} == {f"'{word}" for word in ODD}


@pytest.mark.parametrize(
    ("words", "fold"),
    [
        ("bumpy dumpy jumpy false", None),
        ("10007 10009 20011", None),
        ("12-3=9 12/3=4 4*7=28", None),
        ("árbol canón limón sueño", "accents"),
        ("kiraz ırmak salık", None),
        ("ㅎㅏㄴㄱㅡㄹ ㅎㅏㄱㅅㅐㅇ ㅅㅓㄴㅅㅐㅇ", None),
    ],
)
def test_csv_is_read_back_also_as_a_spreadsheet_saves_it(tmp_path, words, fold):
    tree = guesstree.build(answers=words.split(), guesses=words.split(), fold=fold)
    content = spreadsheet.write(tree)
    assert content.startswith(b"\xef\xbb\xbf") != words.isascii()
    answers = [row["answer"].lstrip("'") for row in rows_of(content)]
    assert answers == list(map(spelling, tree.answers))
    header, *lines = content.decode("utf-8-sig").replace("'", "").splitlines()
    saved = "\n".join([f"note,{header}", *(f"x,{line}" for line in lines[::-1])])
    for text in content, saved.replace(",", ";").replace("false", "FALSE").encode():
        (tmp_path / "t.csv").write_bytes(text)
        report = guesstree.verify(tmp_path / "t.csv", fold=fold)
        assert report.valid and report.statistics == tree.statistics


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cigar,2", "cigar,3", "takes 2 guesses"),
        ("cigar,2", "vicar,2", "does not end with VICAR"),
        ("BBBBB", "BBBBY", "does not get BBBBY"),
        ("BBBBB", "00000", "must be 5 of B, Y and G"),
        ("dumpy,BGGGG,jumpy", ",,jumpy", "not a word"),
    ],
)
def test_a_damaged_csv_is_refused(tmp_path, old, new, message):
    (tmp_path / "t.csv").write_bytes(spreadsheet.write(UMPY).replace(old.encode(), new.encode()))
    with pytest.raises(GuesstreeError, match=message):
        guesstree.load(tmp_path / "t.csv")


def test_the_command_passes_its_options_on_or_refuses_them(run, tmp_path):
    (tmp_path / "t").write_bytes(native.write(UMPY))
    assert run("export", "t", "--to", "svg", "--depth", "1", "--top", "1").stdout == UMPY.to_svg(
        1, top=1
    )
    written = run("export", "t", "--to", "graphml", "--no-rescue").stdout
    assert list(nx.parse_graphml(written)) == list(UMPY.to_networkx(rescue=False))
    refused = run("export", "t", "--to", "csv", "--depth", "1")
    assert (refused.returncode, refused.stdout) == (2, "")
