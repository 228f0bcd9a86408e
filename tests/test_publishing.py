"""No page or sheet is made from a tree that does not do what it says."""

from dataclasses import replace

import orjson
import pytest
from typer.testing import CliRunner

from guesstree.cli import app
from guesstree.formats import native
from guesstree.library import publishing
from guesstree.model.errors import GuesstreeError, InvalidTreeError
from guesstree.model.rules import Rules
from guesstree.model.settings import Search, Settings
from guesstree.model.tree import Node, Tree
from sheet_reader import key_text

# MODEL is not legal in hard mode, and is never found if it is the word.
TREE = Tree(
    Node(
        "bumpy",
        {
            "BGGGG": Node(
                "model",
                {"YBYBB": Node("dumpy"), "YBBBB": Node("jumpy", {"BGGGG": Node("humpy")})},
            )
        },
    ),
    ("bumpy", "dumpy", "jumpy"),
    ("bumpy", "dumpy", "humpy", "jumpy", "model"),
    Rules(max_guesses=3),
    Settings(rescue=False),
)
EDITS = {
    "Illegal in hard mode": lambda file: file["rules"].update(hard=True),
    "the limit is 2": lambda file: file["rules"].update(max_guesses=2),
    "Missing answer": lambda file: file["settings"].update(guarantee=True),
    "claims rescue branches": lambda file: file["settings"].update(rescue=True),
    "stored total": lambda file: file["statistics"].update(total=6),
    "really 4": lambda file: file["answers"].remove("jumpy"),
    "not among the guesses": lambda file: file["guesses"].remove("model"),
    "stored bound": lambda file: file["search"].update(bound=99),
}
COMMANDS = [["sheet"], ["sheet", "--card"], ["site"], ["export", "--to", "html"]]


def attempt(command, file, folder):
    """In this process, which is much quicker. An error is raised, not printed."""
    (folder / "t.json").write_bytes(orjson.dumps(file))
    arguments = [*command, str(folder / "t.json"), "-o", str(folder / "out")]
    CliRunner().invoke(app, arguments, catch_exceptions=False)


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_file_with_a_false_claim_gives_nothing(tmp_path, command):
    for message, edit in EDITS.items():
        edit(file := orjson.loads(native.write(TREE)))
        with pytest.raises(GuesstreeError, match=f"t.json is invalid.*{message}") as error:
            attempt(command, file, tmp_path)
        assert error.value.exit_code == 1
        assert [path.name for path in tmp_path.iterdir()] == ["t.json"]
    attempt(command, orjson.loads(native.write(TREE)), tmp_path)
    assert (tmp_path / "out").exists()


def test_a_guarantee_covers_the_other_words_too(tmp_path):
    root = Node("bumpy", {"BGGGG": Node("dumpy", {"BGGGG": Node("jumpy")})})
    words, settings = ("bumpy", "dumpy", "jumpy"), Settings(guarantee=True)
    tree = Tree(root, words[:2], words, Rules(max_guesses=2), settings)
    with pytest.raises(InvalidTreeError, match="JUMPY takes 3 guesses"):
        attempt(["site"], orjson.loads(native.write(tree)), tmp_path)


@pytest.mark.parametrize(
    "render",
    [publishing.render_page, publishing.render_sheet, lambda tree: publishing.render_site([tree])],
)
@pytest.mark.parametrize(
    "claim",
    [{"rules": Rules(hard=True)}, {"rules": Rules(max_guesses=2)}, {"search": Search(bound=99)}],
)
def test_the_functions_refuse_a_false_claim(render, claim):
    with pytest.raises(InvalidTreeError):
        render(replace(TREE, **claim))


@pytest.mark.parametrize("settings", [None, Settings(rescue=False, fewest_losses=True)])
def test_a_tree_that_claims_no_limit_is_printed_with_its_losses(tmp_path, settings):
    tree = replace(TREE, rules=Rules(max_guesses=2), settings=settings)
    attempt(["sheet"], orjson.loads(native.write(tree)), tmp_path)
    pdf = (tmp_path / "out").read_bytes()
    assert pdf == publishing.render_sheet(tree)
    assert "Solves1of3answers" in key_text(pdf)
