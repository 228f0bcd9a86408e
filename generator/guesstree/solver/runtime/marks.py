"""Functions that are marked to be compiled. Marking one does not import numba."""

import hashlib
import marshal
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any, Literal

import numpy as np


class Mark:
    """Stands for a function until `compiler.dispatcher` hands it to numba."""

    def __init__(
        self, function: Callable[..., Any], role: Literal["kernel", "inlined", "intrinsic"]
    ) -> None:
        self.function, self.role = function, role

    def uses(self) -> dict[str, Any]:
        """The globals that are compiled into the function."""
        if self.role == "intrinsic":
            return {}
        known = self.function.__globals__
        return {name: known[name] for name in self.function.__code__.co_names if name in known}

    def fingerprint(self) -> str:
        """A hash of the code and the constants of the function, and of all that it calls."""
        digest, marks = hashlib.sha256(), [self]
        for mark in marks:
            code = mark.function.__code__
            bare = code.replace(co_filename="", co_firstlineno=1, co_linetable=b"")
            digest.update(marshal.dumps(bare, 2))  # later formats vary with reference counts
            digest.update(repr((mark.role, mark.function.__defaults__)).encode())
            for value in mark.uses().values():
                if isinstance(value, Mark) and value not in marks:
                    marks.append(value)
                text = marks.index(value) if isinstance(value, Mark) else described(value)
                digest.update(repr(text).encode())
        return digest.hexdigest()


def described(value: Any) -> Any:
    """A constant or a type, in a form whose `repr` is complete and the same in every run."""
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.tolist()
    if isinstance(value, tuple):
        return described(type(value)), *map(described, value)
    if isinstance(value, ModuleType) or hasattr(value, "__qualname__"):
        return value.__name__, getattr(value, "_fields", ()), getattr(value, "_field_defaults", ())
    return value


class _Later:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # tools such as doctest probe every global
            raise AttributeError(name)
        return getattr(import_module(self._module), name)


def later(module: str) -> Any:
    """A module that only the compiler needs. It is imported when a name in it is first used."""
    return _Later(module)
