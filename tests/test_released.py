"""What a user of an earlier release has: its tree files, and programs that call the library."""

import json
from pathlib import Path

import pytest

import guesstree
from guesstree.formats import native

DATA = Path(__file__).parent / "data"
POOL = ("blimp", "clamp", "flows")


@pytest.mark.parametrize(
    ("name", "strategy", "pool", "protected"),
    [
        ("pool", "entropy", POOL, 0),
        ("daily", "search", POOL, 28),
        ("guarantee", "search", "familiar", 28),
    ],
)
def test_a_file_of_release_1_opens_whole(name, strategy, pool, protected, tmp_path):
    """Each was written by that release's `build --NAME`, and has its pool in `pool_words`."""
    path = DATA / f"version-1-{name}.json"
    stored, tree = json.loads(path.read_bytes()), guesstree.load(path)
    assert (tree.settings.strategy, tree.settings.pool) == (strategy, pool)
    assert len(tree.protected) == protected
    assert guesstree.verify(path).valid
    again = json.loads(native.write(tree))
    del stored["settings"]["pool_words"]
    stored["settings"] |= {"strategy": strategy, "pool": json.loads(json.dumps(pool))}
    for section in "settings", "search":
        assert stored.pop(section).items() <= again.pop(section).items()
    assert stored | {"notice": ""} == again | {"notice": ""}
    assert guesstree.load(guesstree.save(tree, tmp_path)[0]) == tree


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ("build", ["crane"]),
        ("best", [[]]),
        ("review", [["crane"]]),
        ("rank_openers", []),
        ("compare", [["crane"]]),
        ("pocket", []),
        ("verify", []),
        ("verify_pocket", ["pocket.json"]),
    ],
)
def test_an_unknown_keyword_is_a_type_error(function, arguments):
    with pytest.raises(TypeError, match="unexpected keyword argument 'hrad'"):
        getattr(guesstree, function)(*arguments, hrad=True)


def test_so_is_a_keyword_of_another_function():
    with pytest.raises(TypeError, match="'guarantee'"):
        guesstree.rank_openers(guarantee=True)
    with pytest.raises(TypeError, match="'hard'"):
        guesstree.pocket(hard=True)
