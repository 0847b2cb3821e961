"""A turn of a user's game, as Python plays it. This is what the game means: a kernel only does the same faster."""

import traceback
from dataclasses import field
from numbers import Real
from types import FunctionType
from typing import Annotated, Any

import numpy as np

from steelyard.dice import Bits, Dice, Room, record
from steelyard.dice.exact import TooManyPaths
from steelyard.engine.own.snapshot import is_library, where
from steelyard.errors import InputError
from steelyard.names import unknown

LEAST_STORED, MOST_STORED = -(2**31), 2**31 - 1
RECENT_ROLLS = 1 << 12
"""The size of the table in which a kernel looks for a purpose that is rolled twice."""


@record
class Checks:
    """What a kernel keeps in order to check itself."""

    recent_rolls: Annotated[list[Bits], Room(RECENT_ROLLS)] = field(default_factory=list)
    turns_played: Bits = 0
    next_comparison: Bits = 0


class _State:
    """What the user's function sees of a record. It takes only what the record could hold in a kernel."""

    def __init__(self, state: Any) -> None:
        object.__setattr__(self, "__dict__", vars(state))

    def __setattr__(self, name: str, value: Any) -> None:
        fields = vars(self)
        if name not in fields:
            raise unknown("key or metric", name, fields)
        if name == "turns":
            raise InputError("turns is counted for you, and cannot be set")
        fields[name] = _stored(name, type(fields[name]), value)

    def __delattr__(self, name: str) -> None:
        raise InputError(f"{name} cannot be deleted")

    def __repr__(self) -> str:
        return f"State({described(vars(self))})"


def _stored(name: str, kind: type, value: Any) -> Any:
    number: Any = value
    is_number = isinstance(value, Real | np.bool_)
    if kind is bool:
        if not (is_number and number in (0, 1)):
            raise InputError(f"{name} is True or False, and cannot be {value!r:.40}. Use bool() or compare.")
    elif is_number and not LEAST_STORED <= number <= MOST_STORED and number == number:
        raise InputError(f"{name} can hold {LEAST_STORED:,} to {MOST_STORED:,}, and this goes past that")
    elif not (is_number and number % 1 == 0):
        raise InputError(f"{name} is a whole number, and cannot be {value!r:.40}. Use //, int() or round().")
    return kind(value)


def described(fields: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in fields.items())


def refuse_value(state: Any, position: int, low: int, high: int) -> None:
    """The field at this position in the state is outside its limits."""
    name, value = list(vars(state).items())[position]
    raise InputError(
        f"{name} went outside its limits, {low} to {high}: it was {value}. "
        f'Give sy.game wider ones, as in limits={{"{name}": (least, most)}}.'
    )


def play_turn(turn: FunctionType, dice: Dice, state: Any, _checks: Checks | None = None) -> bool:
    """Whether the turn ends the game. Whatever goes wrong in it is an InputError, with the user's line."""
    before = dict(vars(state))
    try:
        return bool(turn(dice, _State(state)))
    except TooManyPaths:
        raise
    except Exception as error:
        places = [
            where(frame.f_code, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if not is_library(frame.f_globals.get("__name__"))
        ]
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        place = places[-1] if places else where(turn.__code__)
        raise InputError(
            f"{place}: {cause.rstrip('.: ')}. The turn began with {described(before)}."
        ) from None
