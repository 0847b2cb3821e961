"""Compiling a user's functions so that they do as Python does, or raise `Unsure`.

A pass over numba's form of each function swaps every operator, call and store for a checked one. It needs
no source. Whatever has no checked form is refused with its line, and is never left to numba's own meaning.
"""

import inspect
import operator
import re
from types import FunctionType
from typing import Any

import numpy as np
from numba.core import analysis, compiler, ir, ir_utils, untyped_passes
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.errors import NumbaError, TypingError, UnsupportedBytecodeError

from steelyard.dice import Purpose, rolls
from steelyard.engine.narration import silence, without_narration
from steelyard.engine.own import arithmetic, dice
from steelyard.engine.own.arithmetic import LIMIT, Unsure, require
from steelyard.engine.own.snapshot import Constants, is_library, where
from steelyard.engine.subroutines import compile_unoptimised, linked

CHECKED = arithmetic.CHECKED | dice.CHECKED
POWERS = (operator.pow, pow)
PLAIN_STEPS = {
    *("build_tuple", "call", "cast", "exhaust_iter", "getattr", "getiter", "iternext"),
    *("null", "pair_first", "pair_second", "static_getitem", "undef"),
}
"""Numba's steps that mean just what Python's do."""
_VARIES = object()
ADVICE = (
    "A game's functions may use numbers, tuples, loops, math, the dice and each other, "
    "but no lists, text or other libraries."
)


class Checker:
    """Makes the checked twins of one game's functions. `power` is what `**` becomes."""

    def __init__(self, power: Any) -> None:
        self.power, self.has_powers = power, False
        self.complaints: list[str] = []
        self._twins: dict[FunctionType, Any] = {}
        self._under_way: set[FunctionType] = set()

    def twin(self, value: Any) -> Any:
        """What stands for a constant or a function in the kernel."""
        if isinstance(value, Purpose):
            return np.uint32(value)
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)([self.twin(item) for item in value])
        if value is None or isinstance(value, bool | str | slice):
            return value
        if isinstance(value, int | np.int64):
            return 0 if _is_huge(value) else int(value)
        if isinstance(value, float):
            return float(value)
        return self._callable_twin(value)

    def _callable_twin(self, value: Any) -> Any:
        if any(value is power for power in POWERS):
            self.has_powers = True
            return self.power
        if found := [checked for plain, checked in CHECKED.items() if plain is value]:
            return found[0]
        if hasattr(value, "is_narration"):
            return silence
        if isinstance(value, FunctionType) and (
            not is_library(value.__module__) or value.__module__ == rolls.__name__
        ):
            return self._function(value)
        if value is print:
            return None  # numba makes each call a statement, which is left to Python
        name = getattr(value, "__name__", f"a value of type {type(value).__name__}")
        raise TypingError(f"it uses {'try' if name == 'mark_try_block' else name}")

    def _function(self, function: FunctionType) -> Any:
        if function not in self._twins:
            parameters = [
                one.replace(
                    # Numba binds arguments wrongly if any must be given by name.
                    kind=one.POSITIONAL_OR_KEYWORD if one.kind == one.KEYWORD_ONLY else one.kind,
                    default=one.default if one.default is one.empty else self.twin(one.default),
                )
                for one in inspect.signature(function).parameters.values()
            ]
            self._twins[function] = linked(
                lambda arguments: self._compile(function, arguments),
                inspect.Signature(parameters, __validate_parameters__=False),
                lambda context, *call: context.call_internal(*call),
            )
        return self._twins[function]

    def _compile(self, function: FunctionType, arguments: tuple[Any, ...]) -> Any:
        names = function.__globals__ | {
            name: cell.cell_contents
            for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        }
        code = without_narration(function, names)
        body = FunctionType(code, names, None, None, function.__closure__ if code.co_freevars else None)
        if function in self._under_way:
            raise TypingError("it calls itself. Use a loop")
        self._under_way.add(function)
        try:
            if _is_huge((*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())):
                raise TypingError("a default is too large")
            return compile_unoptimised(body, arguments, inline=False, pipeline=_pipeline(self))
        except (NumbaError, UnsupportedBytecodeError) as error:
            raise TypingError(self.complaint(error, function)) from None
        finally:
            self._under_way.remove(function)

    def complaint(self, error: Exception, function: FunctionType) -> str:
        """One line from numba's many. A complaint about a function that this one calls is passed on."""
        text = re.sub(r"\x1b\[\d*m|Failed in \w+ mode pipeline.*", "", str(error))
        for earlier in reversed(self.complaints):
            if earlier in text:
                return earlier
        loc = getattr(error, "loc", None)
        line = loc.line if loc and loc.filename == function.__code__.co_filename else None
        cause = text.strip().partition("\n")[0]
        if known := re.search(r"an? [\w ]+ is needed|it calls itself.*", text):
            cause = known[0]
        elif cause.startswith("No implementation of"):
            cause = "this is not for values of these kinds"
        complaint = (
            f"{where(function.__code__, line)}: this cannot be compiled: {cause.rstrip('.:')}. {ADVICE}"
        )
        self.complaints.append(complaint)
        return complaint


def _is_huge(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_huge, value))
    return isinstance(value, int | np.int64) and abs(int(value)) >= LIMIT


def _pipeline(checker: Checker) -> Any:
    class Pipeline(compiler.CompilerBase):
        def define_pipelines(self) -> list[Any]:
            self.state.checker = checker
            passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            passes.add_pass_after(_AddChecks, untyped_passes.RewriteDynamicRaises)
            passes.finalize()
            return [passes]

    return Pipeline


@register_pass(mutates_CFG=False, analysis_only=False)
class _AddChecks(FunctionPass):
    _name = "steelyard_add_checks"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        _Rewriter(state.checker, state.func_ir).rewrite()
        state.func_ir._definitions = ir_utils.build_definitions(state.func_ir.blocks)
        state.typingctx.refresh()  # to learn of the twins that were just made
        state.targetctx.refresh()
        return True


class _Rewriter:
    def __init__(self, checker: Checker, function: Any) -> None:
        self.checker, self.function = checker, function
        self.first = function.blocks[min(function.blocks)]
        self.body: list[Any] = []
        self.loc = self.first.loc
        self.is_set: dict[str, Any] = {}
        """A flag for each variable that might be read before it has a value."""

    def rewrite(self) -> None:
        blocks = self.function.blocks
        for block in blocks.values():
            if isinstance(block.terminator, ir.Raise | ir.StaticRaise | ir.DynamicRaise):
                block.body = [ir.StaticRaise(Unsure, None, block.terminator.loc)]  # Python words the message
        self.is_set = {name: self._keep(ir.Const(False, self.loc)) for name in _maybe_unset(blocks)}
        for _, block in sorted(blocks.items()):
            for statement in block.body:
                self.loc = statement.loc
                try:
                    self._statement(statement)
                except TypingError as error:
                    raise TypingError(str(error), loc=self.loc) from None
            block.body, self.body = self.body, []

    def _statement(self, statement: Any) -> None:
        target = statement.target if isinstance(statement, ir.Assign) else None
        for variable in _read_by(statement):
            if variable.name in self.is_set:
                self._keep(self._call(require, self.is_set[variable.name]))
        if target is not None:
            statement.value = self._value(statement.value)
        elif isinstance(statement, ir.SetAttr):
            if statement.attr == "turns":
                self._leave_to_python()
            old = self._keep(ir.Expr.getattr(statement.target, statement.attr, self.loc))
            statement.value = self._keep(self._call(arithmetic.stored, old, statement.value))
        elif isinstance(statement, ir.Print):
            self._leave_to_python()
            return
        elif not isinstance(statement, ir.Terminator | ir.Del):
            raise TypingError("only a variable or a field of the state can be changed")
        self.body.append(statement)
        if target is not None and target.name in self.is_set:
            self.body.append(ir.Assign(ir.Const(True, self.loc), self.is_set[target.name], self.loc))

    def _value(self, value: Any) -> Any:
        if isinstance(value, ir.Var | ir.Arg):
            return value
        if (constant := self._constant(value)) is not _VARIES:
            if constant is ir.UNDEFINED:
                raise TypingError(f"{value.name} is not defined")
            if _is_huge(constant):
                self._leave_to_python()
            twin = None if isinstance(constant, Constants) else self.checker.twin(constant)
            return ir.Global("constant", twin, self.loc)
        step = getattr(value, "op", "yield")
        if step in ("binop", "inplace_binop"):
            operation = value.fn if step == "binop" else value.immutable_fn
            if CHECKED.get(operation) is operation:
                return value
            return self._call(self.checker.twin(operation), value.lhs, value.rhs)
        if step == "unary":
            return value if value.fn is operator.not_ else self._call(CHECKED[value.fn], value.value)
        if step == "getitem":
            return self._call(arithmetic.item, value.value, value.index)
        if step not in PLAIN_STEPS:
            raise TypingError(f"it makes a {step.removeprefix('build_').removeprefix('make_')}")
        return value

    def _constant(self, value: Any) -> Any:
        if isinstance(value, ir.Const | ir.Global | ir.FreeVar):
            return value.value
        if isinstance(value, ir.Expr) and value.op == "getattr":
            owner = self._constant(ir_utils.guard(ir_utils.get_definition, self.function, value.value))
            if isinstance(owner, Constants):
                return getattr(owner, value.attr)
        return _VARIES

    def _leave_to_python(self) -> None:
        self._keep(self._call(require, self._keep(ir.Const(False, self.loc))))

    def _call(self, function: Any, *arguments: Any) -> Any:
        return ir.Expr.call(self._keep(ir.Global("checked", function, self.loc)), arguments, (), self.loc)

    def _keep(self, value: Any) -> Any:
        """A new variable that holds `value`."""
        variable = self.first.scope.redefine("$checked", self.loc)
        self.body.append(ir.Assign(value, variable, self.loc))
        return variable


def _maybe_unset(blocks: dict[int, Any]) -> list[str]:
    """The variables that some path from the start reads before it sets them."""
    needed, assigned = analysis.compute_use_defs(blocks)
    is_growing = True
    while is_growing:
        is_growing = False
        for label, block in blocks.items():
            for later in block.terminator.get_targets():
                more = needed[later] - assigned[label] - needed[label]
                needed[label] |= more
                is_growing |= bool(more)
    return sorted(name for name in needed[min(blocks)] if not name.startswith("$"))


def _read_by(statement: Any) -> list[Any]:
    read = statement.value if isinstance(statement, ir.Assign) else statement
    if isinstance(read, ir.Inst):
        return list(read.list_vars())
    return [read] if isinstance(read, ir.Var) else []
