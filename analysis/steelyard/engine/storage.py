"""What a comparison keeps of a variant while no thread is playing it.

A packed setup and a tally take megabytes, but are nearly all zeros, and variants have most of the rest in common.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.engine.contract import Plan
from steelyard.engine.layout import pack
from steelyard.engine.tally import Tally

PAGE = 4096

Counts = list[tuple[NDArray[np.int64], NDArray[np.int64]]]
"""For each of a tally's counters, the places that are not 0, in order, and their values."""


@dataclass(frozen=True)
class StoredSetup:
    """A packed setup: its size, and the pages that are not all zeros, by where they start."""

    size: int
    pages: dict[int, bytes]

    def packed(self) -> NDArray[np.uint8]:
        """A fresh copy, for a kernel to play on."""
        packed = np.zeros(self.size, np.uint8)
        view = packed.data
        for start, page in self.pages.items():
            view[start : start + len(page)] = page
        return packed


def store(setups: Iterable[Any]) -> list[StoredSetup]:
    """Pack each record. A page that several of them have is held once."""
    stored, shared = [], dict[bytes, bytes]()
    for setup in setups:
        packed = pack(setup)
        starts, pages = np.arange(0, len(packed), PAGE), {}
        for start in starts[np.maximum.reduceat(packed, starts) > 0].tolist():
            page = packed[start : start + PAGE].tobytes()
            pages[start] = shared.setdefault(page, page)
        stored.append(StoredSetup(len(packed), pages))
        del packed  # before the next is made
    return stored


def counts_of(tally: Tally) -> Counts:
    return [(places := np.flatnonzero(counter != 0), counter[places]) for counter in tally.counters()]


class Total:
    """The sum of one plan's tallies, from any threads or machines."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._adding = plan, Lock()
        self.counts: Counts = []

    def add(self, counts: Counts) -> None:
        with self._adding:
            if self.counts:
                counts = [_sum(both) for both in zip(self.counts, counts, strict=True)]
            self.counts = counts

    def tally(self) -> Tally:
        tally = Tally(self.plan)
        for counter, (places, values) in zip(tally.counters(), self.counts, strict=False):
            counter[places] = values
        return tally


def _sum(counters: Sequence[tuple[Any, Any]]) -> tuple[Any, Any]:
    every_place, every_value = map(np.concatenate, zip(*counters, strict=True))
    places, slots = np.unique(every_place, return_inverse=True)
    values = np.zeros(len(places), np.int64)
    np.add.at(values, slots, every_value)
    return places, values
