"""The module of `export --to js`, and the manual's two hint engines, against Python's own games."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import guesstree
from guesstree.formats import native
from guesstree.model.spec import Spec
from guesstree.model.words import spelling
from guesstree.render.page.module import render_module
from guesstree.solver.trees import make_tree

MANUAL = (Path(__file__).parent.parent / "docs" / "api.md").read_text("utf-8")
ENGINES = dict(re.findall(r"^```(js|python)\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL))
PLAYERS = {
    "js": """
import { readFileSync } from "node:fs";
const asked = JSON.parse(readFileSync(0, "utf-8"));
console.log(JSON.stringify(asked.map(([played, answer]) => hint(played, answer))));
""",
    "python": """
import sys
print(json.dumps([hint(*asked) for asked in json.load(sys.stdin)]))
""",
}
SPANISH = "árbol señor leñas lenas ratón limón avión túnel única añejo ágata débil cañón canon"


def output_of(language, source, folder, given=""):
    """The JSON on the last line that a program prints. Python runs with no package in reach."""
    if language == "js" and not shutil.which("node"):
        pytest.skip("Node is not on PATH")
    (path := folder / ("main.mjs" if language == "js" else "main.py")).write_text(source, "utf-8")
    command = ["node", path] if language == "js" else [sys.executable, "-I", "-S", path]
    result = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", cwd=folder)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def evaluated(tree, expression, folder):
    (folder / "tree.mjs").write_bytes(render_module(tree))
    source = 'import { next, score } from "./tree.mjs";\n'
    source += "const fault = (act) => { try { act(); } catch (error) { return error.name; } };\n"
    return output_of("js", f"{source}console.log(JSON.stringify({expression}));", folder)


@pytest.fixture(scope="module")
def spanish():
    dice = Random(1)
    made_up = ["".join(dice.choices("aáeéoónñlrs", k=5)) for _ in range(300)]
    return guesstree.build("árbol", answers=[*SPANISH.split(), *made_up], fold="accents")


@pytest.mark.parametrize("language", ENGINES)
@pytest.mark.parametrize("name", ["shipped", "spanish"])
def test_the_manuals_engines_play_every_answer_as_python_does(language, name, spanish, tmp_path):
    assert len(ENGINES[language].splitlines()) <= 10
    tree = spanish if name == "spanish" else guesstree.load()
    (tmp_path / "tree.json").write_bytes(native.write(tree))
    (tmp_path / "tree.mjs").write_bytes(render_module(tree))
    first, second = (spelling(word) for word in tree.answers[:2])
    asked, expected = [([first, first], second)], [None]
    for answer in tree.answers:
        game = [spelling(row.guess) for row in tree.game(answer)]
        typed = [word.upper() for word in game]
        asked += [(typed[:turn], spelling(answer)) for turn in range(len(game) + 1)]
        expected += [*game, None]
    source = ENGINES[language] + PLAYERS[language]
    assert output_of(language, source, tmp_path, json.dumps(asked)) == expected
    assert name == "shipped" or {"árbol", "señor"} <= set(expected)


def test_the_module_folds_words_and_refuses_what_is_malformed(spanish, tmp_path):
    checks = {
        'score("ARBOL", "a\\u0301rbol")': "GGGGG",
        'score("lenas", "leñas")': "GGBGG",
        "next([])": "árbol",
        'next([["arbol", "bbbbb"]])': spelling(spanish.root.next["BBBBB"].guess),
        'next([["arbol", "GGGGY"]])': None,
        'next([["señor", "BBBBB"]])': None,
        'fault(() => next([["árbol", "00120"]]))': "RangeError",
        'fault(() => next(["árbol", "BBBBB"]))': "RangeError",
        'fault(() => score("sol", "árbol"))': "RangeError",
    }
    assert evaluated(spanish, f"[{', '.join(checks)}]", tmp_path) == list(checks.values())


def test_words_stay_data_in_the_module(tmp_path):
    words = ('"+f()+"/*', "${f()}`*/", "</script>", "__proto__", "\\n';f();'")
    tree = make_tree(Spec(tuple(sorted(words)), tuple(sorted(words)), fixed=words[:1]))
    steps = f"{json.dumps(words[1:])}.map((word) => next([[next(), score(next(), word)]]))"
    assert evaluated(tree, steps, tmp_path) == [tree.game(word)[1].guess for word in words[1:]]
    assert b"</script" not in render_module(tree)


def test_only_a_folded_tree_lists_its_letters(spanish):
    letters = json.loads(native.write(spanish))["fold_letters"]
    assert (letters["á"], letters["ü"], "ñ" in letters) == ("a", "u", False)
    assert "fold_letters" not in json.loads(native.write(guesstree.build(answers=["abc"])))


def test_the_command_writes_the_module_with_the_lists_notice(run, tmp_path):
    assert run("export", "crane", "--to", "js", "-o", "t.mjs").returncode == 0
    text = (tmp_path / "t.mjs").read_text("utf-8")
    assert "Kevin Atkinson" in text and not re.search(r"^import\b", text, re.MULTILINE)
    source = 'import * as all from "./t.mjs";'
    source += "console.log(JSON.stringify([Object.keys(all), all.next([])]));"
    assert output_of("js", source, tmp_path) == [["next", "score"], "crane"]
