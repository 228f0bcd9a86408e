"""The search for few losses against its slow twin, over combinations of all its options."""

import random

import pytest

import guesstree
import naive
from daily_twin import Twin
from guesstree import NoTreeError

MODES = {"normal": {}, "hard": {"hard": True}, "ultra-hard": {"ultra_hard": True}}


def question(seed):
    """Options for `build`, and the name of the mode."""
    dice = random.Random(seed)
    answers, guesses = naive.random_lists(seed, dice.choice([5, 9]), 10, (2, 3, 4))
    others = [word for word in guesses if word not in answers]

    def some(words):
        return [word for word in words if dice.random() < 0.4] or guesses[-1:]

    mode = dice.choice(["normal", *MODES])
    options = {
        "answers": answers,
        "guesses": guesses,
        "pool": dice.choice(["all", "answers", "candidates", some(guesses), some(guesses)]),
        "avoid": dice.choice(["none", some(others), some(guesses)]),
        "protect": dice.choice(["answers", "accepted", some(guesses), some(guesses)]),
        "weights": dice.choice([None, {word: dice.choice([1, 2, 9]) for word in answers}]),
        "max_guesses": dice.choice([2, 3, 3, 4, 4, 5]),
        dice.choice(["daily", "daily", "fewest_losses", "guarantee"]): True,
        **MODES[mode],
    }
    return dice.sample(guesses, min(dice.choice([1, 1, 2]), len(guesses))), options, mode


def twin_for(options, mode, barred):
    protect = options["protect"]
    return Twin(
        options["answers"],
        options["guesses"],
        mode=mode,
        pool=options["pool"],
        barred=barred,
        protected={"answers": (), "accepted": options["guesses"]}.get(str(protect), protect),
        weights=options["weights"],
        lenient="daily" in options,
    )


@pytest.mark.parametrize(
    "seed", [*range(250), *(pytest.param(n, marks=pytest.mark.slow) for n in range(250, 3000))]
)
def test_it_loses_and_costs_what_the_twin_does(seed):
    opening, options, mode = question(seed)
    avoided = set() if options["avoid"] == "none" else set(options["avoid"])
    twin = twin_for(options, mode, avoided.difference(options["answers"]))
    best = twin.least(options["max_guesses"], opening)
    if "guarantee" in options and best[:2] != (0, 0):
        with pytest.raises(NoTreeError, match="This is proved"):
            guesstree.build(opening, **options)
        return
    tree = guesstree.build(opening, **options)
    value = twin.value(tree, opening)
    assert value[:2] == best[:2]
    assert tree.other_statistics.missing == ()
    assert "daily" in options or tree.unfamiliar_games == 0
    # An avoided word waits for words that the twin does not follow, which may cost guesses.
    assert value[2] == best[2] if avoided.isdisjoint(twin.words) else value[2] >= best[2]
    assert "guarantee" in options or tree.loses_fewest
