"""numba's compiler, cut down to what kernels need. Its private classes are used only here.

With `numba.njit` as it comes, the first run would take twice as long. `scripts/numbas.py`
tests this on the oldest and the newest version of numba that the package allows.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

IDLE_PASSES = {
    "with_lifting",
    "inline_closure_likes",
    "make_function_op_code_to_jit_function",
    "literal_unroll",
    "LiteralPropagation",
    "inline_overloads",
    "nopython_rewrites",
    "annotate_types",
    "nopython_supported_feature_validation",
    "find_literally",
    "ir_legalization",  # marks where references are dropped
}
"""numba's passes for features that no kernel uses."""


class _Unfinished(JITCodeLibrary):  # type: ignore[misc]
    """A kernel's code as text, which `machine.assemble` finishes as part of an entry.

    numba would link, optimise and assemble every kernel with all that it calls.
    """

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.sources: list[str] = []
        self.callees: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        self.sources.append(str(module))

    def add_linking_library(self, library: Any) -> None:
        self.callees.append(library)

    def finalize(self) -> None:
        pass


class _Remembering:
    """numba's typing context, which types each kind of call only once. That halves the typing."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self._resolved = cache(lambda call, args: context.resolve_function_type(call, args, {}))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, call: Any, args: Any, keywords: Any) -> Any:
        if keywords:
            return self._context.resolve_function_type(call, args, keywords)
        return self._resolved(call, tuple(args))


_remembering = cache(_Remembering)


class _Pipeline(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        [manager] = super().define_pipelines()
        manager.passes = [step for step in manager.passes if step[0].name() not in IDLE_PASSES]
        return [manager]

    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.typingctx = _remembering(state.typingctx)
        state.library = _Unfinished(state.targetctx.codegen(), function.__qualname__)
        state.flags.no_compile = True
        result = super().compile_extra(function)._replace(entry_point=object())  # only a key
        state.targetctx.insert_user_function(result.entry_point, result.fndesc, [state.library])
        return result


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """Takes every integer as 64 bits, where numba would compile anew for each constant passed.

    That also keeps a recursive kernel to one signature.
    """

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(tuple(map(_widened, args)), kws)

    def _insert(self, *_overload: Any) -> None:
        """There is no machine code for Python to call."""

    def fold_argument_types(self, args: Any, kws: Any) -> Any:
        """A recursive call is resolved through this.

        For each such call, numba would type the whole caller again to find what it returns.
        """
        if (frame := self.typingctx.callstack.findfirst(self.py_func)) is not None:
            returned = frame.typeinfer.return_types_from_partial()
            frame.typeinfer.return_types_from_partial = lambda: returned
        return super().fold_argument_types(tuple(map(_widened, args)), kws)


def _widened(kind: Any) -> Any:
    if isinstance(kind, numba.types.BaseAnonymousTuple):
        return numba.types.Tuple(list(map(_widened, kind)))
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)


def kernel(function: Callable[..., Any]) -> Any:
    options = {**OPTIONS, "nopython": True, "no_cpython_wrapper": True}
    return _Kernel(function, targetoptions=options, pipeline_class=_Pipeline)


def inlined(function: Callable[..., Any]) -> Any:
    return numba.njit(inline="always", **OPTIONS)(function)


def modules(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[list[str], str]:
    """The text of the function and of all that it calls, and the name that it has there."""
    main = kernel(function)
    main.compile(arguments)
    result = main.overloads[arguments]
    libraries, sources = [result.library], []
    for library in libraries:
        if isinstance(library, _Unfinished):
            sources += library.sources
            libraries += [new for new in dict.fromkeys(library.callees) if new not in libraries]
        else:  # one of numba's own functions, such as `max`
            sources.append(library.get_llvm_str())
    return sources, result.fndesc.llvm_func_name
