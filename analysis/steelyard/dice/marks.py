"""Marks that say what the compiler should make of a function or a class. They compile nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar, dataclass_transform, get_args, get_origin, get_type_hints

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

Bits = Annotated[int, "64 bits"]
"""A field of 64 bits. A plain `int` field has 32."""


@dataclass(frozen=True)
class Room:
    """The capacity of a list field in a kernel: `Annotated[list[Arrow], Room(12)]`."""

    items: int


def rule(function: F) -> F:
    """Mark a function that kernels may call. It stays plain Python for replays, tests and debuggers."""
    function.__dict__["is_rule"] = True
    return function


def large_rule(function: F) -> F:
    """Mark a rule that is compiled once and called, where others are copied into each caller."""
    function.__dict__["is_large"] = True
    return rule(function)


def narration(function: F) -> F:
    """Mark a function that only tells the story. Kernels leave out its calls, arguments and all."""
    function.__dict__["is_narration"] = True
    return function


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Make a dataclass that kernels can read and write.

    Its numbers, dice, records and lists with a `Room` exist in kernels too. Any other field, such as
    a name, is for narration alone.
    """
    made = dataclass(kw_only=True)(cls)
    made.is_record = True  # type: ignore[attr-defined]
    return made


def fields_of(cls: type) -> dict[str, tuple[Any, int | None]]:
    """The type of each field of a record and, for a list, the type of its items and its capacity."""
    found: dict[str, tuple[Any, int | None]] = {}
    for name, hint in get_type_hints(cls, include_extras=True).items():
        if get_origin(hint) is Annotated and isinstance(room := hint.__metadata__[0], Room):
            found[name] = get_args(hint.__origin__)[0], room.items
        else:
            found[name] = hint, None
    return found


def held(numbers: T) -> T:
    """The record, which a kernel copies into registers so that a loop can vectorise. See `put_back`."""
    return numbers


def put_back(place: T, numbers: T) -> None:
    """Keep the changes made to `numbers`, which is `held(place)`."""


def copy_into(place: T, source: T) -> None:
    """Give a record the fields of another. It must hold numbers only."""
    vars(place).update(vars(source))


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set. In a kernel it is one instruction."""
    return (bits & -bits).bit_length() - 1
