"""How a record lies in memory, and packing Python's records into that shape."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.dice import Bits, Dice
from steelyard.dice.marks import fields_of

LANES = 512
"""Trials in a batch. A batch keeps each field as a column, so that a loop over it vectorises."""
COLUMN_STRIDE = LANES + 16
"""Words from one column to the next: not a power of two, which would crowd the cache's sets."""

# A bool takes a whole word, so that every column of a batch is equally wide.
_SCALARS = {int: "i4", bool: "i4", float: "f8", Bits: "i8", Dice: "2u4"}


@dataclass(frozen=True)
class Slot:
    """One field of a record, with its offset in bytes and, for a list, its capacity."""

    kind: Any
    offset: int
    room: int | None


@dataclass(frozen=True)
class Layout:
    dtype: np.dtype[Any]
    slots: dict[str, Slot]


def is_record(kind: Any) -> bool:
    return hasattr(kind, "is_record")


def dtype_of(kind: Any) -> np.dtype[Any]:
    return layout(kind).dtype if is_record(kind) else np.dtype(_SCALARS[kind])


@cache
def layout(cls: Any) -> Layout:
    packed = {
        name: held for name, held in fields_of(cls).items() if held[0] in _SCALARS or is_record(held[0])
    }
    dtype = np.dtype(
        [(name, dtype_of(kind), (room,) if room else ()) for name, (kind, room) in packed.items()], align=True
    )
    offsets: Any = dtype.fields
    return Layout(dtype, {name: Slot(kind, offsets[name][1], room) for name, (kind, room) in packed.items()})


def pack(setup: Any) -> NDArray[np.uint8]:
    """The bytes of a record. A list longer than its room, or a number too large, is an error.

    A list that ends the record is cut to its length, so a large table that is seldom full belongs there.
    """
    packed = np.zeros(1, layout(setup.__class__).dtype)
    _fill(packed, [setup])
    name, last = list(layout(setup.__class__).slots.items())[-1]
    used = last.offset + len(getattr(setup, name)) * dtype_of(last.kind).itemsize if last.room else None
    return packed.view(np.uint8)[:used]


def _fill(rows: NDArray[Any], records: list[Any]) -> None:
    if not records:
        return
    for name, slot in layout(records[0].__class__).slots.items():
        values = [getattr(record, name) for record in records]
        for target, items in zip(rows[name], values, strict=False) if slot.room else [(rows[name], values)]:
            if len(items) > len(target):
                raise OverflowError(f"{name} has room for {len(target)}, not {len(items)}")
            if is_record(slot.kind):
                _fill(target, items)
            elif slot.kind is not Dice:
                target[: len(items)] = items


def cleared_columns(trial: type) -> int:
    """How many of a batch's columns lie before the scratch fields that end its trial's record."""
    slots = layout(trial).slots
    ends = [
        slots[own.name].offset + layout(trial).dtype[own.name].itemsize
        for own in fields(trial)
        if own.name in slots and not own.metadata
    ]
    return max(ends) // 4


def column_of(trial: type, path: str) -> int:
    """Which column of a batch holds a field, given as `hits`, `target.prone` or `lost.3`."""
    offset, kind, in_list = 0, trial, False
    for step in path.split("."):
        if in_list:
            offset, in_list = offset + int(step) * dtype_of(kind).itemsize, False
        else:
            slot = layout(kind).slots[step]
            offset, kind, in_list = offset + slot.offset, slot.kind, slot.room is not None
    return offset // 4
