"""The dice of a user's kernel: a key, and a table of recent rolls by which a purpose rolled twice is noticed."""

from typing import Any

from numba import int64, types
from numba.core.errors import TypingError
from numba.extending import intrinsic

from steelyard.dice import rolls
from steelyard.dice.compiled import STAND_INS, face
from steelyard.dice.rolls import MOST_SIDES
from steelyard.engine.own.arithmetic import compiled, number, require, whole
from steelyard.engine.own.turn import RECENT_ROLLS

PURPOSE = types.uint32
"""Nothing else in a user's kernel has this type, so a plain number cannot pass for a purpose."""
_forked, _stepped = STAND_INS[rolls.fork], STAND_INS[rolls.nth]


@intrinsic
def _number_of(_typing: Any, purpose: Any) -> Any:
    if purpose != PURPOSE:
        raise TypingError("a Purpose is needed")
    return types.int64(PURPOSE), lambda context, builder, _, args: context.cast(
        builder, *args, PURPOSE, int64
    )


@compiled
def _roll(dice: Any, purpose: Any, sides: Any = 6) -> Any:
    (key, recent), own = dice, _number_of(purpose)
    if whole(sides) <= 1:
        return 1
    is_of_a_handful = own & 7 != 0
    require(whole(sides) <= MOST_SIDES and (whole(sides) == 6 or not is_of_a_handful))
    mark = ((int64(key[1]) << 32 | int64(key[0])) + own * 0x632BE59BD9B4E019) * 0x2545F4914F6CDD1D
    slot = mark >> 40 & RECENT_ROLLS - 1
    require(recent[slot] != mark)
    recent[slot] = mark
    return int64(face(key, purpose, whole(sides)))


@compiled
def _passes(dice: Any, purpose: Any, need: Any, sides: Any = 6) -> Any:
    return number(need) <= 1 or (number(need) <= whole(sides) and _roll(dice, purpose, sides) >= number(need))


CHECKED: dict[Any, Any] = {
    rolls.roll: _roll,
    rolls.passes: _passes,
    rolls.fork: compiled(lambda dice, index: (_forked(dice[0], whole(index)), dice[1])),
    rolls.nth: compiled(lambda dice, index: (_stepped(dice[0], whole(index)), dice[1])),
}
