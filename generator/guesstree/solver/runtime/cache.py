"""The compiled kernels on disk. The cache only saves time, so no fault of it may stop a run."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache

from guesstree.files.writing import probe


@cache
def _source_hash() -> str:
    solver = Path(__file__).parent.parent
    paths = sorted([*solver.glob("runtime/*.py"), *solver.glob("*/kernels/*.py")])
    source = b"".join(path.read_bytes() for path in paths)
    return hashlib.sha256(source).hexdigest()[:16]


class _Probing:
    """Replaces numba's test of a cache folder, which on Windows can take hours: see `probe`."""

    get_cache_path: Callable[[], str]

    def ensure_cache_path(self) -> None:
        folder = Path(self.get_cache_path())
        folder.mkdir(parents=True, exist_ok=True)
        probe(folder)


class _Naming(CompileResultCacheImpl):  # type: ignore[misc]
    """numba renews a function only when its own file changes, and not when a callee's does.

    So the files are named after all of the kernels' source, in whichever folder numba picks.
    """

    _locator_classes = tuple(
        type(locator.__name__, (_Probing, locator), {})
        for locator in CompileResultCacheImpl._locator_classes
    )

    def get_filename_base(self, fullname: str, abiflags: str) -> str:
        return f"{super().get_filename_base(fullname, abiflags)}-{_source_hash()}"


class _Cache(FunctionCache):  # type: ignore[misc]
    _impl_class = _Naming

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # numba would first import all that it can compile, which no finished kernel needs.
            return self._load_overload(sig, target_context)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(sig, data)


def cached(dispatcher: Any) -> Any:
    """The compiled function with a cache, if there is any folder that can be written."""
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(dispatcher.py_func)
    return dispatcher
