"""Machine code on disk. The cache only saves time, so no fault of it may stop a run.

A file is a checksum and then the code. It appears whole or not at all, so runs need no lock.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import llvmlite
import numpy as np

RUNTIME = Path(__file__).parent
CHECKSUM_BYTES = 32


def kept(name: str, key: str, make: Callable[[], bytes]) -> bytes:
    """The code that was made for this key with these tools, or else new code, which is kept."""
    seal = hashlib.sha256(key.encode() + _tools()).digest()
    paths = [folder / f"{name}-{seal.hex()[:24]}.kernel" for folder in _folders()]
    for path in paths:
        with suppress(OSError):
            content = path.read_bytes()
            if content == _sealed(seal, code := content[CHECKSUM_BYTES:]):
                return code
    code = make()
    for path in paths:
        with suppress(OSError):
            _write(path, _sealed(seal, code))
            break
    return code


def _sealed(seal: bytes, code: bytes) -> bytes:
    return hashlib.sha256(seal + code).digest() + code


@cache
def _tools() -> bytes:
    """The versions of all that makes the code. To ask numba for its own would be to import it."""
    numba = find_spec("numba")
    installed = numba and numba.origin and int(Path(numba.origin).stat().st_mtime)
    versions = sys.version, np.__version__, llvmlite.__version__, installed
    source = b"".join(path.read_bytes() for path in sorted(RUNTIME.glob("*.py")))
    return repr(versions).encode() + source


def _folders() -> list[Path]:
    """The folder that the user chose, or else the package's own and then the user's usual one."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, "guesstree")]
    folders = [RUNTIME / "__pycache__"]
    with suppress(RuntimeError):  # the user has no home
        usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        folders.append(Path(usual or Path.home() / ".cache", "guesstree"))
    return folders


def _write(path: Path, content: bytes) -> None:
    """`tempfile` will not do: see `files.writing.probe`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
