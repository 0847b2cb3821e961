"""Arithmetic for a user's kernel, which gives Python's answer or raises `Unsure`.

Every result stays below 2**53. A whole number of that size is the same as an integer and as a float, so
nothing wraps, and it does no harm that numba makes a float of a variable that is sometimes one.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload, register_jitable

from steelyard.engine.own.turn import LEAST_STORED, MOST_STORED

LIMIT = 2**53
_OPTIONS = {"_nrt": False, "forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
compiled = register_jitable(**_OPTIONS)


class Unsure(Exception):
    """The kernel cannot tell what Python would do, so Python must play this turn."""


def by_types(choose: Callable[..., Any]) -> Any:
    """A kernel function. `choose` is given the types of its arguments, and returns its body for those."""

    def function(*args: Any) -> None:
        """Only its identity matters."""

    overload(function, jit_options=_OPTIONS, strict=False)(choose)
    return function


def _plain(kind: Any) -> Any:
    return kind.type if isinstance(kind, types.Optional) else kind


def _are(sort: Any, *kinds: Any) -> bool:
    return all(isinstance(_plain(kind), sort) for kind in kinds)


def _are_whole(*kinds: Any) -> bool:
    return _are(types.Integer | types.Boolean, *kinds)


def _widened(kind: Any, wide: Any) -> Any:
    return wide(kind), lambda context, builder, _, args: context.cast(builder, args[0], kind, wide)


@intrinsic
def whole(_typing: Any, value: Any) -> Any:
    """A value of 64 bits, where Python takes no float."""
    if not _are_whole(value):
        raise TypingError("a whole number is needed")
    return _widened(value, types.int64)


@intrinsic
def number(_typing: Any, value: Any) -> Any:
    """An integer or a float of 64 bits."""
    if not _are(types.Integer | types.Boolean | types.Float, value):
        raise TypingError("a number is needed")
    return _widened(value, types.int64 if _are_whole(value) else types.float64)


@compiled
def require(condition: bool) -> None:
    if not condition:
        raise Unsure


@compiled
def _small(value: Any) -> Any:
    require((value > -LIMIT) & (value < LIMIT))
    return value


@compiled
def _not_zero(value: Any) -> Any:
    require(number(value) != 0)
    return number(value)


@by_types
def _add(a: Any, b: Any) -> Any:
    if _are(types.BaseTuple, a, b):
        return lambda a, b: a + b
    return lambda a, b: _small(number(a) + number(b))


@compiled
def _multiply(a: Any, b: Any) -> Any:
    _small(float(number(a)) * float(number(b)))
    return number(a) * number(b)


@compiled
def _floor_divide(a: Any, b: Any) -> Any:
    return _small(number(a) // _not_zero(b))


@compiled
def _remainder(a: Any, b: Any) -> Any:
    return _small(number(a) % _not_zero(b))


@compiled
def _whole_power(base: int, exponent: int) -> int:
    require(exponent >= 0)
    power = 1
    while exponent:
        if exponent & 1:
            power = _multiply(power, base)
        exponent >>= 1
        if exponent:
            base = _multiply(base, base)
    return power


@compiled
def _float_power(a: Any, b: Any) -> Any:
    return _small(math.pow(float(number(a)), float(number(b))))


@by_types
def power_as_whole(a: Any, b: Any) -> Any:
    """A power of whole numbers is whole, and a negative one is left to Python."""
    if _are_whole(a, b):
        return lambda a, b: _whole_power(whole(a), whole(b))
    return lambda a, b: _float_power(a, b)


@compiled
def power_as_float(a: Any, b: Any) -> Any:
    """Any power is a float, so it may be negative, but cannot serve as an index or a count."""
    return float(power_as_whole(a, b)) if number(b) >= 0 else _float_power(a, b)


@compiled
def _shift_left(a: Any, b: Any) -> Any:
    require(0 <= whole(b) < 53)
    return _multiply(whole(a), 1 << whole(b))


@compiled
def _shift_right(a: Any, b: Any) -> Any:
    require(whole(b) >= 0)
    return whole(a) >> min(whole(b), 63)


def _bitwise(operation: Any) -> Any:
    def choose(a: Any, b: Any) -> Any:
        if a == b == types.boolean:
            return lambda a, b: operation(a, b)
        return lambda a, b: _small(operation(whole(a), whole(b)))

    return by_types(choose)


@by_types
def _is(a: Any, b: Any) -> Any:
    if types.none in (a, b) or _are(types.Boolean, a, b):
        return lambda a, b: a is b
    return lambda a, b: require(False) is None


def _extreme(beats: Any) -> Any:
    """`min` or `max`, of several values or of one tuple. Of equals, the first is taken."""

    def of_two(a: Any, b: Any) -> Any:
        if _are(types.BaseTuple, a, b):
            return lambda a, b: b if beats(b, a) else a
        return lambda a, b: number(b) if beats(number(b), number(a)) else number(a)

    def of_any(*values: Any) -> Any:
        if len(values) == 1:
            return lambda *values: extreme(*values[0][:1], *values[0])
        if len(values) == 2:
            return lambda *values: better(values[0], values[1])
        return lambda *values: extreme(better(values[0], values[1]), *values[2:])

    better, extreme = by_types(of_two), by_types(of_any)
    return extreme


@compiled
def _sum(values: Any, start: Any = 0) -> Any:
    """Python versions add floats in different ways, which agree as long as nothing is rounded."""
    total = number(start)
    for value in values:
        more = _small(total + number(value))
        require((more - total == number(value)) & (more - number(value) == total))
        total = more
    return total


@by_types
def _round(value: Any, digits: Any = None) -> Any:
    if digits is None:
        return lambda value, digits=None: round(float(_small(number(value))))

    def left_to_python(value: Any, digits: Any = None) -> Any:
        require(False)
        return number(value)

    return left_to_python


@by_types
def _range(*limits: Any) -> Any:
    return {
        1: lambda *limits: range(whole(limits[0])),
        2: lambda *limits: range(whole(limits[0]), whole(limits[1])),
        3: lambda *limits: range(whole(limits[0]), whole(limits[1]), whole(limits[2])),
    }.get(len(limits))


@intrinsic
def _alike(typing: Any, values: Any) -> Any:
    """A tuple whose items have one type, as numba needs for an index that varies."""
    if not isinstance(values, types.BaseTuple):
        raise TypingError("a tuple is needed")
    if (common := typing.unify_types(*map(types.unliteral, values))) is None:
        raise TypingError("a tuple of like items is needed")
    return _widened(values, types.UniTuple(common, len(values)))


@compiled
def item(values: Any, index: Any) -> Any:
    """Numba checks a tuple's index, and counts a negative one from the end."""
    return _alike(values)[whole(index)]


@by_types
def stored(old: Any, new: Any) -> Any:
    """`new`, if it fits a field that now holds `old`."""
    least, most = (0, 1) if old == types.boolean else (LEAST_STORED, MOST_STORED)

    def fitted(old: Any, new: Any) -> Any:
        value = number(new)
        require((value >= least) & (value <= most))
        require(int(value) == value)
        return int(value)

    return fitted


def _of_small_numbers(function: Any) -> Any:
    """Where Python's `math` raises, the kernel's gives infinity or NaN, and neither is small."""

    def choose(*args: Any) -> Any:
        if len(args) == 1:
            return lambda *args: _small(function(_small(number(args[0]))))
        if len(args) == 2 and function is math.log:
            return lambda *args: _divide(checked(args[0]), checked(args[1]))
        if len(args) == 2:
            return lambda *args: _small(function(_small(number(args[0])), _small(number(args[1]))))
        return None

    checked = by_types(choose)
    return checked


_divide = compiled(lambda a, b: _small(float(number(a)) / float(_not_zero(b))))
_MATH = (
    "acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees erf erfc exp expm1 fabs floor "
    "gamma gcd hypot ldexp lgamma log log10 log1p log2 radians sin sinh sqrt tan tanh trunc"
)
_UNCHANGED = (
    *(operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge),
    *(operator.not_, operator.contains, operator.truth, bool, len, enumerate, zip, slice),
    *(math.isfinite, math.isinf, math.isnan),
)

CHECKED: dict[Any, Any] = {
    operator.add: _add,
    operator.sub: compiled(lambda a, b: _small(number(a) - number(b))),
    operator.mul: _multiply,
    operator.truediv: _divide,
    operator.floordiv: _floor_divide,
    operator.mod: _remainder,
    operator.lshift: _shift_left,
    operator.rshift: _shift_right,
    operator.neg: compiled(lambda a: -number(a)),
    operator.pos: number,
    operator.invert: compiled(lambda a: _small(~whole(a))),
    operator.is_: _is,
    operator.is_not: compiled(lambda a, b: not _is(a, b)),
    abs: compiled(lambda a: abs(number(a))),
    int: compiled(lambda a: int(_small(number(a)))),
    float: compiled(lambda a: float(number(a))),
    divmod: compiled(lambda a, b: (_floor_divide(a, b), _remainder(a, b))),
    min: _extreme(operator.lt),
    max: _extreme(operator.gt),
    sum: _sum,
    round: _round,
    range: _range,
    math.pow: _float_power,
    **{operation: _bitwise(operation) for operation in (operator.and_, operator.or_, operator.xor)},
    **{getattr(math, name): _of_small_numbers(getattr(math, name)) for name in _MATH.split()},
    **{function: function for function in _UNCHANGED},
}
"""What a kernel calls for each operator and function that a user's game may use, apart from powers."""
