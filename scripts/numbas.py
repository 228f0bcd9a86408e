"""Test the kernels on the oldest and the newest numba that pyproject.toml allows.

    .venv/bin/python scripts/numbas.py [oldest] [newest]

Run it after changing solver/runtime/ or that range. Each version gets a scratch environment.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import PYTHON, ROOT, VENV

UV = [sys.executable, "-m", "uv", "--quiet"]
TESTS = [
    "tests/test_runtime.py",
    "tests/test_kernels.py",
    "tests/test_fewest_losses.py::test_full_width_equals_naive",
    "tests/test_pocket.py::test_known_openings_need_the_known_exceptions",
]


def passes(requirement: str) -> bool:
    """Whether the tests pass with the latest numba that the package and this requirement allow."""
    with tempfile.TemporaryDirectory() as folder:
        python = str(Path(folder, PYTHON.relative_to(VENV)))
        packages = [requirement, "pytest", "pytest-xdist", "hypothesis", "--editable", str(ROOT)]
        subprocess.check_call([*UV, "venv", "--python", sys.executable, folder])
        subprocess.check_call([*UV, "pip", "install", "--python", python, *packages])
        subprocess.check_call([python, "-c", "import numba; print('numba', numba.__version__)"])
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        command = [python, "-m", "pytest", "-q", "-n0", *TESTS]
        return subprocess.call(command, cwd=ROOT, env=environment) == 0


def main() -> None:
    [oldest] = re.findall(r'"numba>=([\d.]+)', (ROOT / "pyproject.toml").read_text("utf-8"))
    requirements = {"oldest": f"numba=={oldest}", "newest": "numba"}
    if not requirements.keys() >= set(ends := sys.argv[1:] or requirements):
        sys.exit(__doc__)
    failed = [end for end in ends if not passes(requirements[end])]
    sys.exit(f"The tests fail on the {' and the '.join(failed)} numba." if failed else 0)


if __name__ == "__main__":
    main()
