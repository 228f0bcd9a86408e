"""Measuring whole processes, for `benchmark.py`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from guesstree.model.words import DATA


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


@dataclass
class Bench:
    """Runs commands in a scratch folder, and keeps the names of the missed targets."""

    folder: Path
    repeats: int
    peer: Path | None
    history: Path | None
    missed: list[str] = field(default_factory=list)

    def measure(self, command: Sequence[object], repeats: int = 0) -> Cost:
        """The median times and the highest peak memory."""
        costs = [self._once(command) for _ in range(repeats or self.repeats)]
        cpu, wall, megabytes, outputs = zip(*costs, strict=True)
        return Cost(statistics.median(cpu), statistics.median(wall), max(megabytes), outputs[0])

    def guesstree(self, *arguments: object, repeats: int = 0) -> Cost:
        return self.measure([sys.executable, "-m", "guesstree", *arguments], repeats)

    def selby(self, opener: str, hard: bool, answers: str = "classic", repeats: int = 1) -> Cost:
        lists = ["-a", DATA / "accepted.txt", "-h", DATA / f"{answers}.txt"]
        return self.measure([self.peer, *lists, "-w", opener, *["-H"] * hard], repeats)

    def in_units(self, name: str, seconds: float, most: float) -> None:
        """The unit is taken afresh for each figure, since a machine's speed drifts."""
        if self.peer is None:
            print(f"  {name}: {seconds:.1f} s")
            return
        unit = self.selby("salet", hard=False, repeats=self.repeats).cpu
        self.target(f"{name} ({seconds:.2f} s, unit {unit:.2f})", seconds / unit, "units", most)

    def cold(self, *arguments: object) -> Cost:
        """A run that has to compile."""
        with tempfile.TemporaryDirectory() as cache:
            command = ["env", f"NUMBA_CACHE_DIR={cache}", sys.executable, "-m", "guesstree"]
            return self.measure([*command, *arguments], repeats=1)

    def target(self, name: str, value: float, unit: str, most: float = 0, least: float = 0) -> None:
        """Print a figure beside its target."""
        holds = value <= most if most else value >= least
        goal = f"at most {most:,g}" if most else f"at least {least:,g}"
        print(f"  {name:<52}{value:>10,.2f} {unit:<9} {goal:<16} {'ok' if holds else 'MISSED'}")
        self.missed += [name] * (not holds)

    def _once(self, command: Sequence[object]) -> Cost:
        with tempfile.TemporaryFile("w+") as output:
            began = time.monotonic()
            process = subprocess.Popen(
                list(map(str, command)), cwd=self.folder, stdout=output, stderr=subprocess.DEVNULL
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode > 1:  # 1 says that there is no tree
                sys.exit(f"Exit {process.returncode} from {' '.join(map(str, command))}")
            output.seek(0)
            megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
            cpu = usage.ru_utime + usage.ru_stime
            return Cost(cpu, time.monotonic() - began, megabytes, output.read())
