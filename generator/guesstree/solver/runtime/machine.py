"""From LLVM's text to an object file for this CPU, and from that to a function that Python calls.

Only llvmlite is needed for this. The target is set up as numba sets up its own.
"""

import ctypes
from collections.abc import Iterable
from functools import cache
from typing import Any

from llvmlite import binding as llvm

SYMBOL = "guesstree_entry"
RECURSION = ".numba.unresolved$"
"""How numba names a recursive call that it leaves to be linked while the program runs."""


@cache
def host() -> tuple[str, str, str]:
    """The system, the CPU and its features."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system; the CPU's name then implies them
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _target() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, cpu, features = host()
    target = llvm.Target.from_triple(triple)
    relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    # On Windows, this code model makes llvmlite write ELF, the only format that it can load there.
    return target.create_target_machine(cpu, features, 3, relocation, "jitdefault", jit=True)


def assemble(sources: Iterable[str], main: str) -> bytes:
    """An object file in which the function `main` stands alone with all that it calls."""
    target = _target()
    module, *others = map(llvm.parse_assembly, sources)
    for other in others:
        module.link_in(other)
    module.triple, module.data_layout = target.triple, str(target.target_data)
    for value in (*module.functions, *module.global_variables):
        if value.name == main:
            value.name = SYMBOL
        elif not value.is_declaration:
            value.linkage = "internal"  # so that LLVM may drop the arguments that go unused
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    passes = llvm.create_pass_builder(target, tuning)
    passes.getModulePassManager().run(module, passes)
    _check_whole(module)
    return bytes(target.emit_object(module))


def _check_whole(module: Any) -> None:
    """Refuse code that needs anything of numba's. It would crash a run that has not loaded it."""
    for value in (*module.global_variables, *module.functions):
        if value.name.startswith(RECURSION):
            raise TypeError(
                "A recursive kernel must call only itself, and with the types that it was called "
                f"with. This call does not: {value.name.removeprefix(RECURSION)}"
            )
        if value.is_declaration and not value.name.startswith("llvm."):
            raise TypeError(f"A kernel needs {value.name}, which is outside the kernels.")


class Routine:
    """An object file from `assemble`, loaded. The GIL is released while it runs."""

    def __init__(self, code: bytes) -> None:
        llvm.check_jit_execution()  # an OSError where the system forbids it, in place of a crash
        target, empty = _target(), llvm.parse_assembly("")
        empty.triple = host()[0]
        self._engine = llvm.create_mcjit_compiler(empty, target)  # it owns the code's memory
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        # numba's convention: where to put the result and any exception, then the arguments.
        prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3)
        self._function = prototype(self._engine.get_function_address(SYMBOL))

    def __call__(self, block: int) -> None:
        if self._function(block, block + 8, block):
            raise RuntimeError("A kernel raised an exception.")
