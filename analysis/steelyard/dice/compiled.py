"""Dice in a kernel: a key in two registers.

Numba widens 32-bit arithmetic to 64 bits, which halves the lanes of a vector. So the hash is run on
`_Register`s, which write LLVM instructions of exactly 32 bits as the formula goes by.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import types, uint64
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from steelyard.dice import hashing, marks, rolls

KEY = types.UniTuple(types.uint32, 2)
WORD, WIDE = ir.IntType(32), ir.IntType(64)


def _instruction(name: str) -> Callable[["_Register", Any], "_Register"]:
    def emit(self: "_Register", other: Any) -> "_Register":
        operand = other.value if isinstance(other, _Register) else WORD(other)
        return _Register(self.builder, getattr(self.builder, name)(self.value, operand))

    return emit


@dataclass
class _Register:
    builder: Any
    value: Any

    __add__, __mul__, __rshift__ = _instruction("add"), _instruction("mul"), _instruction("lshr")
    __and__, __xor__ = _instruction("and_"), _instruction("xor")


def _key(builder: Any, pair: Any) -> hashing.Key:
    low, high = (_Register(builder, builder.extract_value(pair, half)) for half in (0, 1))
    return low, high


@intrinsic
def face(_typing: Any, dice: Any, purpose: Any, sides: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        random = hashing.bits(_key(builder, args[0]), _Register(builder, args[1])) ^ hashing.SIGN
        scaled = builder.mul(builder.zext(random.value, WIDE), builder.zext(args[2], WIDE))
        return builder.add(builder.trunc(builder.lshr(scaled, WIDE(32)), WORD), WORD(1))

    return types.int32(KEY, types.uint32, types.uint32), emit


def _rekeying(formula: Callable[[hashing.Key, Any], hashing.Key]) -> Any:
    @intrinsic
    def rekey(_typing: Any, dice: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            halves = formula(_key(builder, args[0]), _Register(builder, args[1]))
            return context.make_tuple(builder, KEY, [half.value for half in halves])

        return KEY(KEY, types.uint32), emit

    return rekey


@intrinsic
def _at_least(_typing: Any, dice: Any, purpose: Any, threshold: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        random = hashing.bits(_key(builder, args[0]), _Register(builder, args[1]))
        return builder.icmp_signed(">=", random.value, args[2])

    return types.boolean(KEY, types.uint32, types.int32), emit


@marks.rule
def _d6_reaches(dice: Any, purpose: int, need: int) -> Any:
    """`face(...) >= need`, as one comparison with a threshold that a loop works out only once.

    The words are even, so none reaches the odd threshold of a need past 6.
    """
    failures = need - 1 & ~(
        need - 1 >> 63
    )  # kept to 0..6 by shifts: `min` would leave branches in vector loops
    failures += 6 - failures & 6 - failures >> 63
    least = (uint64(failures) * uint64(1 << 32) + uint64(5)) // uint64(6)
    least -= least >> uint64(32)
    return _at_least(dice, purpose, least ^ uint64(hashing.SIGN))


@marks.rule
def _roll(dice: Any, purpose: int, sides: int = 6) -> Any:
    return face(dice, purpose, sides)


@marks.rule
def _roll_if(dice: Any, purpose: int, _needed: bool) -> Any:
    return face(dice, purpose, 6)


@marks.rule
def _passes(dice: Any, purpose: int, need: int, sides: int = 6) -> Any:
    return _d6_reaches(dice, purpose, need) if sides == 6 else face(dice, purpose, sides) >= need


@marks.rule
def _passes_or_again(dice: Any, purpose: int, again: int, need: int, reroll: int) -> Any:
    is_rerolled = not _d6_reaches(dice, purpose, reroll + 1)
    return _d6_reaches(dice, purpose, need) | (is_rerolled & _d6_reaches(dice, again, need))


STAND_INS: dict[Any, Any] = {
    rolls.roll: _roll,
    rolls.roll_if: _roll_if,
    rolls.passes: _passes,
    rolls.passes_or_again: _passes_or_again,
    rolls.fork: _rekeying(hashing.forked),
    rolls.nth: _rekeying(hashing.stepped),
    marks.lowest_bit: trailing_zeros,
}
