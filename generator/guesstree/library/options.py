"""From the public functions' keywords to a checked Spec."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Literal, cast, get_args

from guesstree.library.keywords import BuildOptions, flags
from guesstree.library.weighing import weighed
from guesstree.model.alphabet import folded_letters
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_OPENING
from guesstree.model.policy import Policy, usual_avoid
from guesstree.model.progress import ignore, unwatched
from guesstree.model.rules import Row, Rules, is_win
from guesstree.model.settings import Pool, Settings, StrategyName
from guesstree.model.spec import Spec
from guesstree.model.words import BUNDLED, Words, bundled, display
from guesstree.reading.columns import parse_choices
from guesstree.reading.lists import load_list, load_lists
from guesstree.reading.notation import parse_code
from guesstree.solver.budget import Budget

ListKey = Literal["pool", "avoid", "protect"]
QUICK = ("random", "balance")
ONLY_FOR_LOSSES = "goes only with --guarantee, --fewest-losses or --daily."


def completed(given: Mapping[str, Any], group: type) -> BuildOptions:
    """The keywords that a function of this group was given, and the defaults of all others."""
    for name in given.keys() - group.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    defaults = {name: flag.default for name, (_, flag) in flags(BuildOptions).items()}
    return cast(BuildOptions, {**defaults, "note": ignore, "progress": unwatched, **given})


def budget_of(options: BuildOptions) -> Budget:
    limits = options["jobs"], options["time_limit"], options["memory"]
    return Budget(*limits, options["progress"], options["note"])


def spec_of(options: BuildOptions, *, is_daily: bool = False) -> Spec:
    """The question, with its lists loaded. Raises InputError for bad input.

    Where it `is_daily`, the usual answers are `daily`, and the usual pool is `familiar` if the game
    accepts the usual words. Otherwise they are `classic` and `all`.
    """
    rules = Rules(
        options["hard"], options["max_guesses"], options["fold"] or "", options["ultra_hard"]
    )
    settings, usual = _settings(options), "daily" if is_daily else "classic"
    answers, guesses = load_lists(
        usual if options["answers"] is None else options["answers"],
        options["guesses"],
        encoding=options["encoding"],
        column=options["column"],
        length=options["length"],
        fold=rules.fold,
        note=options["note"],
    )
    is_english = is_daily and guesses == bundled("accepted")
    pool = "all" if not is_english else "plain" if settings.daily else "familiar"
    settings = replace(
        settings,
        pool=_among(guesses, options, "pool", get_args(Pool), pool),
        avoid=_among(guesses, options, "avoid", ("none",), usual_avoid(guesses)),
    )
    spec = Spec(answers, guesses, rules, settings)
    is_plausible = is_english and settings.daily and spec.objective.protects_others
    if is_plausible or options["protect"] is not None:
        protected = _among(guesses, options, "protect", ("answers", "accepted"), "plausible")
        spec = replace(spec, settings=replace(settings, protect=protected))
    return weighed(spec, options, settings.daily or (is_daily and options["answers"] is None))


def _settings(options: BuildOptions) -> Settings:
    """All but the lists. Refuses a setting that is out of range, or that contradicts another."""
    strategy, guarantee, daily = options["strategy"], options["guarantee"], options["daily"]
    effort, seed, sample = options["effort"], options["seed"], options["sample"]
    check_choice("--strategy", strategy, StrategyName)
    for option, number, lowest in (
        ("--effort", effort, 1),
        ("--seed", seed, 0),
        ("--sample", sample, 1),
    ):
        if number is not None and not lowest <= number < 2**53:  # as far as any JSON reader counts
            raise InputError(f"{option} must be from {lowest} to {2**53 - 1:,}, not {number}.")
    losses = "--daily" if daily else "--fewest-losses" if options["fewest_losses"] else ""
    aim = "--guarantee" if guarantee else losses
    protect = options["protect"]
    needs_rescue = (
        "--guarantee" * guarantee if protect is None else "--protect" * (protect != "answers")
    )
    for is_wrong, message in (
        (
            guarantee and losses,
            f"{losses} already loses no word where it can; leave out --guarantee.",
        ),
        (sample and strategy != "entropy", "--sample goes only with --strategy entropy."),
        (sample and aim, f"{aim} has its own search; leave out --sample."),
        (aim and strategy in QUICK, f"{aim} has its own search; leave out --strategy {strategy}."),
        (
            needs_rescue and not options["rescue"],
            f"{needs_rescue} needs the rescue branches; leave out --no-rescue.",
        ),
        (protect is not None and not aim, f"--protect {ONLY_FOR_LOSSES}"),
        (effort != 1 and not aim, f"--effort {ONLY_FOR_LOSSES}"),
    ):
        if is_wrong:
            raise InputError(message)
    settings = Settings(strategy, "all", options["rescue"], guarantee, effort, seed, sample)
    settings = replace(settings, fewest_losses=bool(losses), daily=daily)
    return replace(settings, strategy="search") if aim and strategy == "entropy" else settings


def _among(
    guesses: Words, options: BuildOptions, key: ListKey, names: tuple[str, ...], usual: str
) -> str | Words:
    """An option's name as it is, or else the accepted words of its list, which may have others."""
    given, fold, note = options[key], options["fold"] or "", options["note"]
    source = usual if given is None else given
    if isinstance(source, str) and source in (*names, *BUNDLED):
        if source in names or not any(map(str.isascii, map(chr, folded_letters(fold)))):
            return source
    elif isinstance(source, str) and source.isalpha() and not Path(source).exists():
        choices = ", ".join(dict.fromkeys((*names, *BUNDLED)))
        raise InputError(f"--{key} must be a file or one of {choices}, not {source}.")
    columns, encoding = parse_choices(options["column"]), options["encoding"]
    size = len(guesses[0])
    words = load_list(source, key, columns, encoding=encoding, length=size, fold=fold, note=note)
    kept = tuple(filter(set(words).__contains__, guesses))
    if len(kept) < len(words):
        note(f"--{key}: the game does not accept {len(words) - len(kept):,} of these words.")
    return kept


def for_ranking(spec: Spec) -> Spec:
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
