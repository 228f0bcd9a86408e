"""Remake and check the certificates for the claims of the README and the manual.

    .venv/bin/python scripts/certificates.py [NAME]...

Small certificates go to output/certificates/, and the others to output/large-certificates/, which
git ignores. Each is checked by a copy of the checker, in a process of its own.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import guesstree
from guesstree import NoTreeError, Tree, checker

OUTPUT = Path(__file__).parent.parent / "output"
SMALL_BYTES = 150_000

optimal = partial(guesstree.build, strategy="optimal")

SEARCHES: dict[str, Callable[[], Tree]] = {
    "salet": partial(optimal, "salet"),
    "salet-hard": partial(optimal, "salet", hard=True),
    "raise-hard": partial(optimal, "raise", hard=True),
    "tarse-guarantee": partial(guesstree.build, "tarse", guarantee=True, avoid="none"),
    "none-in-four": partial(optimal, max_guesses=4),
    "best-opener": optimal,
}


def cpu_seconds() -> float:
    """Of this process and its finished children."""
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(one.ru_utime + one.ru_stime for one in used)


def remake(name: str, folder: Path) -> str:
    """A row for the table in docs/benchmarks.md."""
    began, draft = cpu_seconds(), folder / f"{name}.json.gz"
    try:
        report = guesstree.certify(SEARCHES[name](), draft)
    except NoTreeError as error:
        report = guesstree.certify(error, draft)
    made, size = cpu_seconds(), draft.stat().st_size
    subprocess.run([sys.executable, "-I", folder / "checker.py", draft], check=True)
    times = f"{made - began:.0f} s | {cpu_seconds() - made:.0f} s"
    home = OUTPUT / ("certificates" if size <= SMALL_BYTES else "large-certificates")
    home.mkdir(exist_ok=True)
    shutil.move(draft, home / draft.name)
    return f"| `{name}` | {report.claims:,} | {size / 1000:,.0f} kB | {times} |"


def main() -> None:
    names = sys.argv[1:] or list(SEARCHES)
    if not set(names) <= set(SEARCHES):
        sys.exit(f"The names are {', '.join(SEARCHES)}.")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(checker.__file__, folder)
        print(*(remake(name, Path(folder)) for name in names), sep="\n")


if __name__ == "__main__":
    main()
