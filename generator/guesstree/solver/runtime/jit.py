"""How kernels are declared and called. They are compiled on first use, into a cache.

Kernels run without the GIL or reference counts, so they cannot allocate arrays or raise errors.
"""

import threading
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from guesstree.solver.runtime import cache, machine
from guesstree.solver.runtime.block import ARGUMENTS, pack, reply_in
from guesstree.solver.runtime.marks import Mark, described, later

Function = TypeVar("Function", bound=Callable[..., Any])

types, _compiler = later("numba.types"), later("guesstree.solver.runtime.compiler")

_announcements: list[Callable[[], None]] = []


def kernel(function: Function) -> Function:
    """A function that only other kernels and entries call.

    It may call itself, always with the same types. Any other recursion is refused.
    """
    return cast(Function, Mark(function, "kernel"))


def inlined(function: Function) -> Function:
    """A kernel that is pasted into its callers.

    It may call its caller, which then recurses only into itself.
    """
    return cast(Function, Mark(function, "inlined"))


def in_python(kernel: Function) -> Function:
    """A kernel's own function, for Python to call. It must call no other kernel."""
    return cast(Function, cast(Mark, kernel).function)


def intrinsic(definition: Callable[..., Any]) -> Any:
    """A kernel that is written in LLVM's instructions, as for `numba.extending.intrinsic`."""
    return Mark(definition, "intrinsic")


def entry(function: Function) -> Function:
    """A kernel that Python calls. Its machine code, callees included, is kept on disk.

    It takes integers, truth values, arrays, and tuples or named tuples of any of these. It
    returns nothing, an integer or a tuple of integers.
    """
    return cast(Function, _Entry(function))


class _Entry(Mark):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, "kernel")
        self._loaded: dict[Any, machine.Routine] = {}
        self._lock = threading.Lock()

    def __call__(self, *arguments: Any) -> Any:
        cells = [0] * ARGUMENTS
        kind = pack(arguments, cells)
        routine = self._loaded.get(kind) or self._load(kind)
        block = array("q", cells)
        routine(block.buffer_info()[0])
        return reply_in(block)

    def _load(self, kind: Any) -> machine.Routine:
        with self._lock:
            if kind not in self._loaded:
                key = self.fingerprint(), described(kind), machine.host()
                code = cache.kept(self.function.__name__, repr(key), lambda: self._compile(kind))
                self._loaded[kind] = machine.Routine(code)
            return self._loaded[kind]

    def _compile(self, kind: Any) -> bytes:
        for announce in _announcements[-1:]:
            announce()
        return machine.assemble(*_compiler.translate(self, kind))


@contextmanager
def announcing(note: Callable[[str], None], title: str) -> Iterator[None]:
    """A context in which the first compilation is announced to `note`."""
    remarks = [f"Compiling {title}, which takes about 20 seconds. It is then cached."]

    def announce() -> None:
        if remarks:
            note(remarks.pop())

    _announcements.append(announce)
    try:
        yield
    finally:
        _announcements.remove(announce)


def _compact(_typing: Any) -> Any:
    """compact(): keep LLVM from inlining the calling kernel and from unrolling its loops.

    The size of the code sets the time that the first run takes.
    """

    def emit(context: Any, builder: Any, _signature: Any, _values: Any) -> Any:
        builder.function.attributes.add("noinline")
        builder.function.attributes.add("optsize")
        return context.get_dummy_value()

    return types.none(), emit


compact = intrinsic(_compact)
