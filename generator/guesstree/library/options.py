"""From the public functions' arguments to a checked Spec."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import product
from pathlib import Path
from typing import get_args

from guesstree.model.alphabet import folded_letters
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_OPENING
from guesstree.model.policy import Policy
from guesstree.model.progress import Note
from guesstree.model.rules import Row, Rules, is_win
from guesstree.model.settings import Pool, Settings, StrategyName
from guesstree.model.spec import Spec
from guesstree.model.words import BUNDLED, Words, bundled, display
from guesstree.reading.columns import LIST_KEYS, PAST_KEYS, WEIGHTS_KEYS, parse_choices
from guesstree.reading.dates import parse_day
from guesstree.reading.history import PastSource, past_answers
from guesstree.reading.lists import WordSource, load_list, load_lists
from guesstree.reading.notation import parse_code
from guesstree.reading.tiers import tier_weights
from guesstree.reading.weights import WeightSource, load_weights


def ask(
    answers: WordSource,
    guesses: WordSource | None,
    rules: Rules,
    settings: Settings,
    *,
    pool: WordSource | None,
    avoid: WordSource,
    encoding: str | None,
    column: str | None,
    length: int | None,
    note: Note,
) -> Spec:
    """The question, with its lists loaded. Raises InputError for bad input.

    With no `pool`, it is `familiar` if the game accepts the usual words, and otherwise `all`.
    """
    _check(settings)
    if settings.strategy == "entropy" and (settings.guarantee or settings.fewest_losses):
        settings = replace(settings, strategy="search")
    answers, guesses = load_lists(
        answers,
        guesses,
        encoding=encoding,
        column=column,
        length=length,
        fold=rules.fold,
        note=note,
    )
    if pool is None:
        pool = "familiar" if guesses == bundled("accepted") else "all"

    def among_guesses(option: str, source: WordSource, names: tuple[str, ...]) -> str | Words:
        """A name as it is, or else the accepted words of a list, which may have any others."""
        if isinstance(source, str) and source in (*names, *BUNDLED):
            if source in names or not any(map(str.isascii, map(chr, folded_letters(rules.fold)))):
                return source
        elif isinstance(source, str) and source.isalpha() and not Path(source).exists():
            choices = ", ".join((*names, *BUNDLED))
            raise InputError(f"{option} must be a file or one of {choices}, not {source}.")
        words = load_list(
            source,
            option.removeprefix("--"),
            parse_choices(column),
            encoding=encoding,
            length=len(guesses[0]),
            fold=rules.fold,
            note=note,
        )
        kept = tuple(filter(set(words).__contains__, guesses))
        if len(kept) < len(words):
            note(f"{option}: the game does not accept {len(words) - len(kept):,} of these words.")
        return kept

    settings = replace(
        settings,
        pool=among_guesses("--pool", pool, get_args(Pool)),
        avoid=among_guesses("--avoid", avoid, ("none",)),
    )
    return Spec(answers, guesses, rules, settings)


def weighed(
    spec: Spec,
    weights: WeightSource | None,
    past: PastSource | None,
    on: date | str | None,
    encoding: str | None,
    column: str | None,
    note: Note,
) -> Spec:
    """The question with the weights that were given, or with those of the past answers."""
    if weights is not None and past is not None:
        raise InputError("Give --weights or --past, not both.")
    if on is not None and past is None:
        raise InputError("--on goes only with --past.")
    keys = WEIGHTS_KEYS if weights is not None else PAST_KEYS if past is not None else ()
    for key in parse_choices(column):
        if key not in (*LIST_KEYS, *keys):
            files = ["--weights"] * (key in WEIGHTS_KEYS) + ["--past"] * (key in PAST_KEYS)
            raise InputError(f"{key}= in --column goes only with {' or '.join(files)}.")
    fold = spec.rules.fold
    if weights is not None:
        found = load_weights(
            weights, spec.answers, encoding=encoding, column=column, fold=fold, note=note
        )
        return replace(spec, weights=found)
    if past is None:
        return spec
    day = parse_day(on) if isinstance(on, str) else on or date.today()
    played = past_answers(
        past, spec.answers, day, encoding=encoding, column=column, fold=fold, note=note
    )
    found = tier_weights(played, spec.answers)
    return replace(spec, weights=found, settings=replace(spec.settings, on=f"{day:%Y-%m-%d}"))


def for_ranking(spec: Spec) -> Spec:
    """In rankings the default list only breaks ties, so that published figures still match."""
    return replace(spec, own_policy=Policy.of(spec.settings, is_ranking=True))


def accepted(spec: Spec, typed: Iterable[str], role: str = "opener") -> tuple[str, ...]:
    """Words that a user typed, in normal form. They may lie outside the pool."""
    listed = partial(spec.alphabet.among, spec.guesses)
    words = tuple(map(listed, [typed] if isinstance(typed, str) else typed))
    guesses, length = set(spec.guesses), len(spec.guesses[0])
    for word in words:
        if len(word) != length:
            raise InputError(
                f"The {role} {display(word)} has {len(word)} letters; the words have {length}."
            )
        if word not in guesses:
            raise InputError(f"The {role} {display(word)} is not an accepted word.")
    return words


def opening_with(spec: Spec, typed: Iterable[str] | None, most: int = MAX_OPENING) -> Spec:
    """The question with these words fixed."""
    words = accepted(spec, () if typed is None else typed)
    if len(words) > most:
        raise InputError(f"Give at most {most} opening words, not {len(words)}.")
    if repeated := [word for word in words if words.count(word) > 1]:
        raise InputError(f"The opening has {display(repeated[0])} twice.")
    return replace(spec, fixed=words)


def after_rows(spec: Spec, typed: Iterable[tuple[str, str]]) -> Spec:
    """The question after these (word, code) rows, if they can have been played."""
    rows: list[Row] = []
    for word, code in typed:
        if rows and is_win(rows[-1].code):
            raise InputError(f"{display(rows[-1].guess)} is all green, so no row can follow it.")
        [guess] = legal(replace(spec, rows=tuple(rows)), word)
        rows.append(Row(guess, parse_code(code, len(guess))))
    return replace(spec, rows=tuple(rows))


def legal(spec: Spec, typed: Iterable[str]) -> tuple[str, ...]:
    """As `accepted`, for words that would be played after the question's rows."""
    words = accepted(spec, typed, "word")
    for word, row in product(words, spec.rows):
        if not spec.mode.allows(word, [row]):
            raise InputError(
                f"{str(spec.mode).capitalize()} does not allow {display(word)} after "
                f"{display(row.guess)} {row.code}."
            )
    return words


def check_choice(option: str, value: object, kind: object) -> None:
    """Refuse a value that the Literal `kind` does not list."""
    if value not in (choices := get_args(kind)):
        raise InputError(f"{option} must be one of {', '.join(choices)}, not {value}.")


def _check(settings: Settings) -> None:
    """Refuse a setting that is out of range, or that contradicts another."""
    check_choice("--strategy", settings.strategy, StrategyName)
    for option, number, lowest in (
        ("--effort", settings.effort, 1),
        ("--seed", settings.seed, 0),
        ("--sample", settings.sample, 1),
    ):
        if number is not None and not lowest <= number < 2**53:  # as far as any JSON reader counts
            raise InputError(f"{option} must be from {lowest} to {2**53 - 1:,}, not {number}.")
    minds_losses = settings.guarantee or settings.fewest_losses
    flag = "--daily" if settings.daily else "--fewest-losses"
    if settings.guarantee and settings.fewest_losses:
        raise InputError(f"{flag} already loses no word where it can; leave out --guarantee.")
    flag = "--guarantee" if settings.guarantee else flag
    if settings.sample is not None and settings.strategy != "entropy":
        raise InputError("--sample goes only with --strategy entropy.")
    if settings.sample is not None and minds_losses:
        raise InputError(f"{flag} has its own search; leave out --sample.")
    if minds_losses and settings.strategy in ("random", "balance"):
        raise InputError(f"{flag} has its own search; leave out --strategy {settings.strategy}.")
    if settings.guarantee and not settings.rescue:
        raise InputError("--guarantee needs the rescue branches; leave out --no-rescue.")
    if settings.effort != 1 and not minds_losses:
        raise InputError("--effort goes only with --guarantee, --fewest-losses or --daily.")
