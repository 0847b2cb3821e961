"""The words in which one setup differs from another, so that a style is tried without packing a setup again."""

import struct
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.dice import Bits, Dice
from steelyard.engine.layout import dtype_of, is_record, layout

Patch = tuple[NDArray[np.int64], NDArray[np.int32]]
"""The places of some 32-bit words, and their values."""
_FORMATS: dict[Any, str] = {int: "=i", bool: "=i", float: "=d", Bits: "=q"}


def patch_between(before: Any, after: Any) -> Patch:
    """What turns the packed `before` into `after`. A part that the two share is not looked into."""
    changes = list(_changes(before, after, 0))
    places = [offset // 4 + word for offset, value in changes for word in range(len(value) // 4)]
    return np.array(places, np.int64), np.frombuffer(b"".join(value for _, value in changes), np.int32)


def joined(patches: Sequence[Patch]) -> Patch:
    places = np.concatenate([np.empty(0, np.int64), *(places for places, _ in patches)])
    return places, np.concatenate([np.empty(0, np.int32), *(values for _, values in patches)])


def _changes(before: Any, after: Any, start: int) -> Iterator[tuple[int, bytes]]:
    for name, slot in layout(after.__class__).slots.items():
        old, new = getattr(before, name, None), getattr(after, name)
        if old is new or slot.kind is Dice:
            continue
        if slot.room and len(new) > slot.room:
            raise OverflowError(f"{name} has room for {slot.room}, not {len(new)}")
        pairs = zip_longest(() if old is None else old[: len(new)], new) if slot.room else [(old, new)]
        for at, (was, now) in enumerate(pairs):
            offset = start + slot.offset + (at and at * dtype_of(slot.kind).itemsize)
            if is_record(slot.kind):
                yield from () if was is now else _changes(was, now, offset)
            elif was != now:
                yield offset, struct.pack(_FORMATS[slot.kind], now if slot.kind is float else int(now))
