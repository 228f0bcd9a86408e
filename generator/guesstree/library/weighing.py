"""How likely each answer is: from `--weights`, from `--past`, or from the bundled history."""

from dataclasses import replace
from datetime import date
from typing import Any

from guesstree.library.keywords import BuildOptions
from guesstree.model.errors import InputError
from guesstree.model.spec import Spec
from guesstree.model.usage import bundled_weights
from guesstree.model.words import USED_UP_TO, bundled, is_wordle
from guesstree.reading import PastSource
from guesstree.reading.columns import LIST_KEYS, PAST_KEYS, WEIGHTS_KEYS, parse_choices
from guesstree.reading.dates import parse_day
from guesstree.reading.history import past_answers
from guesstree.reading.tiers import tier_weights
from guesstree.reading.weights import load_weights


def weighed(spec: Spec, options: BuildOptions, is_real_game: bool = False) -> Spec:
    """The question with its weights. For the real game, the bundled history is the default."""
    weights, past, on = options["weights"], options["past"], options["on"]
    if past is None and weights is None and is_real_game and is_wordle(spec.answers):
        past = "used"
    name = past if isinstance(past, str) and past in ("none", "used") else None
    past = None if name == "none" else past
    if weights is not None and past is not None:
        raise InputError("Give --weights or --past, not both.")
    if on is not None and past is None:
        raise InputError("--on goes only with past answers. Give them with --past FILE.")
    _check_roles(options, weights is not None, past is not None and not name)
    if weights is not None:
        return replace(spec, weights=load_weights(weights, spec.answers, **_how(spec, options)))
    if past is None:
        return spec
    day = parse_day(on) if isinstance(on, str) else on or date.today()
    knows_used = is_wordle(spec.answers) and f"{day:%Y-%m-%d}" > USED_UP_TO
    if not name:
        return _with_history(spec, past, day, knows_used, options)
    if not is_wordle(spec.answers):
        raise InputError("--past used is the real game's history, and these are other answers.")
    if not knows_used:
        options["note"](f"The bundled history runs to {USED_UP_TO}, so --on leaves it out.")
        return spec
    settings = replace(spec.settings, past="used", history_day=USED_UP_TO)
    return replace(spec, weights=bundled_weights(spec.answers), settings=settings)


def _with_history(
    spec: Spec, source: PastSource, day: date, knows_used: bool, options: BuildOptions
) -> Spec:
    """The question with the weights of the user's history, added to the bundled one."""
    played = past_answers(source, spec.answers, day, **_how(spec, options))
    known = bundled("used") if knows_used else ()
    used = {*known, *(answer.word for answer in played)}
    days = [str(answer.day) for answer in played if answer.day] + [USED_UP_TO] * knows_used
    is_dated = not played or played[0].day is not None
    settings = replace(
        spec.settings,
        on=f"{day:%Y-%m-%d}",
        past=tuple(word for word in spec.answers if word in used),
        history_day=max(days, default=None) if is_dated else None,
    )
    return replace(spec, weights=tier_weights(played, spec.answers, known), settings=settings)


def _check_roles(options: BuildOptions, has_weights: bool, has_history: bool) -> None:
    """Refuse a role in --column that is for a file which was not given."""
    keys = WEIGHTS_KEYS if has_weights else PAST_KEYS if has_history else ()
    for key in parse_choices(options["column"]):
        if key not in (*LIST_KEYS, *keys):
            files = ["--weights"] * (key in WEIGHTS_KEYS) + ["--past"] * (key in PAST_KEYS)
            raise InputError(f"{key}= in --column goes only with {' or '.join(files)}.")


def _how(spec: Spec, options: BuildOptions) -> dict[str, Any]:
    """The keywords for reading a file."""
    given = {name: options.get(name) for name in ("encoding", "column", "note")}
    return given | {"fold": spec.rules.fold}
