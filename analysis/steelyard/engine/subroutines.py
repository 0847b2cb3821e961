"""Compiling rules as parts of one kernel, and optimising only the whole.

Left to itself, numba optimises each function and makes machine code of it, together with all that it
calls. That repeats the work at every level, and vectorises loops before their constants are known.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin


class _Unoptimised(JITCodeLibrary):
    """Holds a function's LLVM code until the kernel links it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        """The kernel's own library does this."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


def subroutine(make: Callable[[], Any], parameters: inspect.Signature, inline: bool) -> Callable[..., None]:
    """A function for kernels to call. `make` gives its body, and is not called before it is needed."""
    body = cache(make)

    def stand_in(*args: Any) -> None:
        """Only its identity matters: numba finds the body by it."""

    @cache
    def compiled(arguments: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
        flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
        contexts = cpu_target.typing_context, cpu_target.target_context
        library = _Unoptimised(contexts[1].codegen(), body().__qualname__)
        return compiler.compile_extra(*contexts, body(), arguments, None, flags, {}, library=library)

    class Typing(AbstractTemplate):
        key = stand_in

        def generic(self, args: Any, keywords: Any) -> Any:
            bound = parameters.bind(*args, **keywords)
            bound.apply_defaults()
            signature = compiled(tuple(map(_plain_type, bound.arguments.values()))).signature
            return signature.replace(pysig=parameters)

    infer_global(stand_in, types.Function(Typing))

    @lower_builtin(stand_in, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = compiled(tuple(signature.args))
        context.add_linking_libs([result.library])
        # No rule raises, so the status that numba returns beside the value can go unread.
        return context.call_internal_no_propagate(builder, result.fndesc, signature, args)[1]

    return stand_in


def _plain_type(argument: Any) -> Any:
    """One type for all whole numbers, so that a rule is not compiled again for each width and constant."""
    kind = (
        types.unliteral(argument)
        if isinstance(argument, types.Type)
        else cpu_target.typing_context.resolve_value_type(argument)
    )
    if isinstance(kind, types.BaseTuple) and len(set(map(types.unliteral, kind))) == 1:
        return types.UniTuple(types.unliteral(kind[0]), len(kind))
    return types.int64 if isinstance(kind, types.Integer) and kind.signed else kind
