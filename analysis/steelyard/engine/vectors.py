"""The scans of `scans.py`, as LLVM's vector instructions."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from steelyard.dice.compiled import WIDE, WORD
from steelyard.engine import scans

VECTOR = ir.VectorType(WORD, scans.WIDTH)


def _load(builder: Any, column: Any, start: Any) -> Any:
    first = builder.gep(builder.bitcast(column, WORD.as_pointer()), [start])
    return builder.load(builder.bitcast(first, VECTOR.as_pointer()), align=4)


def _splat(builder: Any, word: Any) -> Any:
    one = builder.insert_element(VECTOR(ir.Undefined), word, WORD(0))
    return builder.shuffle_vector(one, one, VECTOR(None))


@intrinsic
def _between(_typing: Any, column: Any, start: Any, low: Any, high: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        values = _load(builder, *args[:2])
        under, over = (
            builder.icmp_signed(test, values, _splat(builder, end))
            for test, end in zip("<>", args[2:], strict=True)
        )
        return builder.zext(builder.not_(builder.bitcast(builder.or_(under, over), WORD)), WIDE)

    return types.int64(column, types.intp, types.int32, types.int32), emit


@intrinsic
def _in_lane(_typing: Any, xs: Any, ys: Any, start: Any, lane: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        x, y, ux, uy, back, forth, side = (
            builder.trunc(n, WORD) for n in cgutils.unpack_tuple(builder, args[3])
        )
        add, sub, mul = builder.add, builder.sub, builder.mul
        # The lane's own place goes into two offsets, which spares two subtractions for every model.
        offsets = sub(back, add(mul(x, ux), mul(y, uy))), sub(side, sub(mul(x, uy), mul(y, ux)))
        ux, uy, back, forth, side, ahead, aside = (
            _splat(builder, n) for n in (ux, uy, back, forth, side, *offsets)
        )
        xs, ys = (_load(builder, column, args[2]) for column in args[:2])
        along, off = add(add(mul(xs, ux), mul(ys, uy)), ahead), add(sub(mul(xs, uy), mul(ys, ux)), aside)
        within = builder.icmp_unsigned("<=", along, builder.add(back, forth))
        inside = builder.and_(within, builder.icmp_unsigned("<=", off, builder.add(side, side)))
        return builder.zext(builder.bitcast(inside, WORD), WIDE)

    return types.int64(xs, ys, types.intp, types.UniTuple(types.int64, 7)), emit


@intrinsic
def _closest(_typing: Any, xs: Any, ys: Any, start: Any, x: Any, y: Any, beyond: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        dx, dy = (
            builder.sub(_load(builder, args[at], args[2]), _splat(builder, args[3 + at])) for at in (0, 1)
        )
        squares, farthest = (
            builder.add(builder.mul(dx, dx), builder.mul(dy, dy)),
            _splat(builder, WORD(scans.FARTHEST)),
        )
        squares = builder.select(
            builder.icmp_signed(">", squares, _splat(builder, args[5])), squares, farthest
        )
        squares = builder.select(builder.icmp_signed("<", squares, farthest), squares, farthest)
        ranks = builder.add(
            builder.mul(squares, _splat(builder, WORD(scans.WIDTH))), VECTOR(list(range(scans.WIDTH)))
        )
        name = f"llvm.vector.reduce.smin.v{scans.WIDTH}i32"
        least = cgutils.get_or_insert_function(builder.module, ir.FunctionType(WORD, [VECTOR]), name)
        return builder.sext(builder.call(least, [ranks]), WIDE)

    return types.int64(xs, ys, types.intp, types.int32, types.int32, types.int32), emit


STAND_INS = {scans.between: _between, scans.in_lane: _in_lane, scans.closest: _closest}
