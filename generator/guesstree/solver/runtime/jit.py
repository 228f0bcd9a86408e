"""How kernels are compiled: on first use, without the GIL or reference counts, into a cache."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic

from guesstree.solver.runtime.cache import cached

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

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
    """Code that is linked, optimised and made into machine code only as part of an entry.

    numba would do all three for every kernel with all that it calls, which takes several times as
    long.
    """

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _Whole(JITCodeLibrary):  # type: ignore[misc]
    """An entry's code, which links each kernel below it once."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        callees_first: dict[Any, None] = {}

        def visit(caller: Any) -> None:
            for library in caller._linking_libraries:
                if isinstance(library, _Unfinished) and library not in callees_first:
                    visit(library)
                callees_first[library] = None

        visit(self)
        self._linking_libraries = list(reversed(callees_first))  # LLVM links only what is called
        super().finalize()

    def _optimize_final_module(self) -> None:
        """One round of passes. numba adds one before it, for the sake of reference counts."""
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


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


class _EntryPipeline(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """Takes every integer as 64 bits, where numba would compile anew for each constant passed.

    That also keeps a recursive kernel to one signature, without which numba's cache crashes.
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


def kernel(function: Function) -> Function:
    """A function that only other kernels and entries call.

    Only `entry` links in the kernels below it, so a call from a plain `numba.njit` would crash.
    """
    options = {**OPTIONS, "nopython": True, "no_cpython_wrapper": True}
    return cast(Function, _Kernel(function, targetoptions=options, pipeline_class=_Pipeline))


def inlined(function: Function) -> Function:
    """A kernel that is pasted into its callers.

    It may call its caller, which then recurses only into itself. numba's cache crashes on
    functions that recurse through each other.
    """
    return cast(Function, numba.njit(inline="always", **OPTIONS)(function))


def entry(function: Function) -> Function:
    """A kernel that Python calls. Its machine code, callees included, is kept on disk."""
    return cast(Function, cached(numba.njit(pipeline_class=_EntryPipeline, **OPTIONS)(function)))


def _compact(_typing: Any) -> Any:
    """compact(): keep LLVM from inlining the calling kernel and from unrolling its loops.

    The size of the code sets the time that the first run takes.
    """

    def emit(context: Any, builder: Any, _signature: Any, _values: Any) -> Any:
        builder.function.attributes.add("noinline")
        builder.function.attributes.add("optsize")
        return context.get_dummy_value()

    return numba.types.none(), emit


compact = intrinsic(_compact)
