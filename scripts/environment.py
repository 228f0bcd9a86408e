"""The checkout's virtual environment, which scripts/run and scripts/test set up on demand."""

import compileall
import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "constraints.txt"


def install(extras: str = "") -> None:
    """Install the checkout with `extras`, unless that is done and the pins have not changed."""
    if sys.version_info < (3, 11):  # noqa: UP036  (this file runs before pip checks the version)
        sys.exit("guesstree needs Python 3.11 or later.")
    recipe = bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists() and extras in stamp.read_text():
        return
    try:
        _set_up(extras)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
    stamp.write_text(extras)


def _set_up(extras: str) -> None:
    print("Installing guesstree and its dependencies into .venv ...", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    arguments = ["--constraint", PINS.name, "--editable", f".{extras}"]
    steps = [[*pip, *arguments]]
    if extras:  # uv installs the many tools for development in a third of pip's time
        uv = [str(PYTHON), "-m", "uv", "pip", "install", "--quiet"]
        if sys.dont_write_bytecode:  # otherwise only the modules in use are compiled, as they load
            uv.append("--compile-bytecode")
        steps = [
            [*pip, "--constraint", PINS.name, "uv"],
            [*uv, "--python", str(PYTHON), *arguments],
        ]
    if any(subprocess.call(step, cwd=ROOT, stdout=sys.stderr) for step in steps):
        sys.exit("The installation failed; the installer gives the cause above.")
    compileall.compile_dir(ROOT / "generator", quiet=1)  # an editable install skips this


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that signals and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # there, exec starts a second process and returns to the shell at once
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches that process too
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
