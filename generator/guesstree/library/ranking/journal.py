"""The progress file: a header that names the ranking, then a line of JSON for each finding."""

import codecs
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path
from typing import Any

import orjson

from guesstree.files import announce, check_unread, naming_failure
from guesstree.library.ranking.job import Job
from guesstree.model.errors import InputError
from guesstree.model.limits import MAX_FILE_BYTES, MAX_FINDING_BYTES, MAX_FINDINGS
from guesstree.model.progress import ignore
from guesstree.model.words import bundled_name, fingerprint
from guesstree.reading.text import naming
from guesstree.solver.race import INFINITE, Finding

FORMAT = "guesstree-progress"
VERSION = 1
FOLDER = Path("output", "rankings")


def usual_path(job: Job) -> Path:
    """A name that only this measure with these lists and rules has."""
    digest = _digest(_header(job))[:10]
    parts = (
        job.by,
        bundled_name(job.spec.answers),
        job.spec.mode.has_hints and job.spec.mode.name,
        digest,
    )
    return FOLDER / f"{'-'.join(part for part in parts if part)}.jsonl"


class Journal:
    """An open progress file, with the findings that it held."""

    def __init__(self, path: Path, file: FileIO, job: Job) -> None:
        self._path, self._file, self._job = path, file, job
        header = orjson.dumps(_header(job)) + b"\n"
        with naming_failure("read", path):
            file.seek(0)
            content = file.read(MAX_FILE_BYTES + 1)
        whole = content[: content.rfind(b"\n") + 1]  # a killed run may have torn the last line
        with naming(path, ignore):
            if len(content) > MAX_FILE_BYTES:
                raise InputError(f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
            self.findings = [] if header.startswith(content) else _findings(whole, job)
        with naming_failure("write", path):
            file.truncate(len(whole))
        if not whole:
            self._append(header)

    def save(self, found: Finding) -> None:
        line = {
            "word": self._job.spec.guesses[found.opener],
            "cost" if found.is_exact else "at_least": None
            if found.cost == INFINITE
            else found.cost,
        }
        self._append(orjson.dumps(line) + b"\n")

    def _append(self, line: bytes) -> None:
        with naming_failure("write", self._path):
            while line:
                line = line[self._file.write(line) :]


@contextmanager
def opened(path: Path, job: Job) -> Iterator[Journal]:
    """The file, new or old, which no other run can open meanwhile. A refused file is unchanged."""
    from filelock import lock_descriptor

    announce(path)
    check_unread(path)
    with naming_failure("write", path):
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot write {path}: it is not a regular file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        file = FileIO(path, "a+")
    with file:
        with naming_failure("lock", path):
            # The system lifts the lock when the file is closed or the process is killed.
            if not lock_descriptor(file.fileno(), blocking=False):
                raise InputError(
                    f"Another run is using {path}. Wait for it, or give another --progress FILE."
                )
        yield Journal(path, file, job)


def _header(job: Job) -> dict[str, object]:
    spec, policy = job.spec, job.spec.policy
    barred = policy.barred.intersection(spec.guesses)
    return {
        "format": FORMAT,
        "version": VERSION,
        "by": job.by,
        "answers": fingerprint(spec.answers),
        "guesses": fingerprint(spec.guesses),
        "hard": spec.rules.hard,
        **({"ultra_hard": True} if spec.rules.ultra_hard else {}),
        "max_guesses": spec.rules.max_guesses,
        "pool": policy.pool if policy.pool_list is None else fingerprint(policy.pool_list),
        **({"avoid": fingerprint(barred)} if barred else {}),
        **({"after": list(spec.fixed)} if spec.fixed else {}),
        **({"weights": _digest([spec.weights[w] for w in spec.answers])} if spec.weights else {}),
    }


def _digest(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value)).hexdigest()


def _findings(content: bytes, job: Job) -> list[Finding]:
    if content.count(b"\n") > MAX_FINDINGS:
        raise InputError(f"it has more lines than the limit of {MAX_FINDINGS:,}.")
    first, *lines = content.removeprefix(codecs.BOM_UTF8).split(b"\n")
    _check_header(_parsed(first), job)
    index = {word: number for number, word in enumerate(job.spec.guesses)}
    return [_finding(line, at, job, index) for at, line in enumerate(lines, 2) if line.strip()]


def _check_header(found: dict[str, Any], job: Job) -> None:
    if found.get("format") != FORMAT:
        raise InputError("this is not a progress file. Give another --progress FILE.")
    if found.get("version") != VERSION:
        raise InputError(
            f"its format is version {found.get('version')}, and this guesstree reads version "
            f"{VERSION}. Upgrade guesstree, or give another --progress FILE."
        )
    wanted = dict.fromkeys(("ultra_hard", "avoid", "after", "weights")) | _header(job)
    if others := [key for key, value in wanted.items() if found.get(key) != value]:
        options = " and ".join(f"--{key.replace('_', '-')}" for key in others)
        raise InputError(
            f"it is from a ranking that differs in {options}. Give another --progress FILE."
        )


def _finding(line: bytes, number: int, job: Job, index: dict[str, int]) -> Finding:
    match _parsed(line):
        case {"word": str(word), "cost": None, **rest} if (
            word in index and not rest and job.by == "optimal"
        ):
            return Finding(index[word], INFINITE, True)
        case {"word": str(word), **rest} if word in index and len(rest) == 1:
            [(kind, cost)] = rest.items()
            if kind in ("cost", "at_least") and type(cost) is int and 0 <= cost < INFINITE:
                return Finding(index[word], cost, kind == "cost")
    raise InputError(f"line {number} is damaged. Delete that line, and its opener is ranked anew.")


def _parsed(line: bytes) -> dict[str, Any]:
    """The object on the line, or an empty one."""
    try:
        document = orjson.loads(line) if len(line) <= MAX_FINDING_BYTES else {}
    except orjson.JSONDecodeError:
        return {}
    return document if isinstance(document, dict) else {}
