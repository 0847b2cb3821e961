"""Playing ranges of trials on threads. A trial's dice depend on its number alone, so any split agrees."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from itertools import combinations
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.dice import hashing
from steelyard.engine.contract import Plan
from steelyard.engine.kernel import DEAL, kernel_for
from steelyard.engine.layout import SPREAD, column_of, layout, pack
from steelyard.engine.outcome import Outcome, Products, add_products
from steelyard.engine.progress import Progress
from steelyard.engine.tally import Tally, merge

CHUNK_SECONDS = 0.05
"""A kernel cannot be interrupted, so this is about how long Ctrl-C waits."""
MOST_KEPT = 1 << 19
"""Values held at once, trial by trial, by each player of a comparison."""


class Player:
    """One thread's copy of a plan: its own setup to play on, and its own tally."""

    def __init__(self, plan: Plan, packed: NDArray[np.uint8], seed: int, progress: Progress) -> None:
        self.plan, self.packed, self.seed, self.tally = plan, packed.copy(), seed, Tally(plan)
        columns = _aligned(layout(plan.program.trial).dtype.itemsize // 4 * SPREAD)
        queues = np.tile(np.arange(DEAL, dtype=np.int32), (plan.cases, 1))
        self.work = columns, queues, np.zeros(plan.cases, np.int32)
        labels = [[column_of(plan.program.trial, label.name)] for label in plan.labels]
        self.keepable = np.array([*self.tally.table[:, :1].tolist(), *labels], np.int64)
        example = self._arguments(0, 0, np.empty((0, 0), np.int32))
        self.kernel = kernel_for(plan.program, example, progress.compiling)

    def _arguments(self, first: int, count: int, kept: NDArray[np.int32]) -> tuple[Any, ...]:
        key = tuple(map(np.uint32, hashing.forked(hashing.seed_key(self.seed), first >> 32)))
        tally = self.tally
        return (
            self.packed,
            key,
            first & hashing.MASK,
            count,
            self.work,
            tally.metrics,
            tally.curves,
            kept,
            self.keepable,
        )

    def play(self, first: int, count: int, keep: bool) -> NDArray[np.int32]:
        """Tally these trials and, if `keep`, return a row of their values for each metric and label."""
        kept = np.empty((len(self.keepable) if keep else 0, count), np.int32)
        self.kernel(*self._arguments(first, count, kept))
        return kept


class Sampler:
    """Plays variants of one scenario on the same dice. Each is paired with the first."""

    def __init__(
        self, plans: Sequence[Plan], seed: int, threads: int | None, progress: Progress, joint: str = ""
    ) -> None:
        """With a `joint` metric, it also sums that metric's products between every two plans.

        A plan's setup may have been packed already.
        """
        self.plans, self.progress, self.trials, self.joint = plans, progress, 0, joint
        self.gram = [[0] * len(plans) for _ in plans]
        packed = [plan.setup if isinstance(plan.setup, np.ndarray) else pack(plan.setup) for plan in plans]
        self._crews = [
            [Player(plan, setup, seed, progress) for plan, setup in zip(plans, packed, strict=True)]
            for _ in range(threads or _cores())
        ]
        self.products: list[dict[str, Products]] = [{} for _ in plans[1:]]
        self._merging = Lock()

    def play_until(self, trials: int) -> None:
        self._share_out(self.trials, trials, keep=len(self.plans) > 1, take=self._pair)
        self.trials = trials

    def outcomes(self) -> list[Outcome]:
        return [merge(tallies, self.trials) for tallies in self.tallies()]

    def tallies(self) -> list[list[Tally]]:
        """For each plan, a tally from each thread."""
        return [[player.tally for player in players] for players in zip(*self._crews, strict=True)]

    def rows(self, first: int, count: int) -> NDArray[np.int32]:
        """The first plan's metrics and labels, trial by trial."""
        rows = np.empty((len(self._crews[0][0].keepable), count), np.int32)

        def take(start: int, kept: list[NDArray[np.int32]]) -> None:
            rows[:, start - first : start - first + kept[0].shape[1]] = kept[0]

        self._share_out(first, first + count, keep=True, take=take)
        return rows

    def _pair(self, _start: int, kept: list[NDArray[np.int32]]) -> None:
        for plan, rows, sums in zip(self.plans[1:], kept[1:], self.products, strict=True):
            found = _products(self.plans[0], kept[0], plan, rows)
            with self._merging:
                add_products(sums, found)
        if self.joint and len(kept) > 1:
            places = [[metric.name for metric in plan.metrics].index(self.joint) for plan in self.plans]
            metrics = [plan.metrics[at] for plan, at in zip(self.plans, places, strict=True)]
            bound, values = (
                max(max(m.high, -m.low) for m in metrics),
                [rows[at] for rows, at in zip(kept, places, strict=True)],
            )
            for one, other in combinations(range(len(values)), 2):
                product = _dot(values[one], values[other], bound)
                with self._merging:
                    self.gram[one][other] += product

    def _share_out(self, first: int, end: int, keep: bool, take: Callable[[int, list[Any]], None]) -> None:
        ranges = _Ranges(first, end)
        most = (
            max(1, MOST_KEPT // len(self._crews[0][0].keepable) // (1 + len(self.plans) // 8))
            if keep
            else 1 << 30
        )

        def work(crew: list[Player]) -> None:
            size = 1
            while chunk := ranges.take(size):
                began = time.perf_counter()
                take(chunk.start, [player.play(chunk.start, len(chunk), keep) for player in crew])
                fitting = len(chunk) * CHUNK_SECONDS / max(time.perf_counter() - began, 1e-6)
                size = max(1, min(int(fitting), 16 * size, most, (end - first) // len(self._crews)))

        pool = ThreadPoolExecutor(len(self._crews))
        running = {pool.submit(work, crew) for crew in self._crews}
        try:
            while running:
                done, running = wait(running, 0.1, FIRST_EXCEPTION)
                self.progress.within((ranges.next - first) / max(1, end - first))
                for future in done:
                    future.result()
        finally:
            ranges.end = 0
            pool.shutdown(
                wait=not wait(running, 8 * CHUNK_SECONDS).not_done
            )  # one very long trial is left to end alone


class _Ranges:
    def __init__(self, first: int, end: int) -> None:
        self.next, self.end, self._lock = first, end, Lock()

    def take(self, size: int) -> range:
        """The next trials to play. They all share the high half of their numbers."""
        with self._lock:
            chunk = range(self.next, min(self.next + size, self.end, (self.next | hashing.MASK) + 1))
            self.next += len(chunk)
            return chunk


def _aligned(words: int) -> NDArray[np.int32]:
    """Zeros that start on a cache line, so that no vector of them straddles two."""
    room = np.zeros(words + 16, np.int32)
    return room[-room.ctypes.data % 64 // 4 :][:words]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _products(base: Plan, base_rows: Any, other: Plan, other_rows: Any) -> dict[str, Products]:
    x = {metric.name: row for metric, row in zip(base.metrics, base_rows, strict=False)}
    y = {metric.name: row for metric, row in zip(other.metrics, other_rows, strict=False)}
    largest = {metric.name: max(metric.high, -metric.low) for metric in other.metrics}
    found = {}
    for metric in (metric for metric in base.metrics if metric.name in y):
        name, given, bound = metric.name, metric.given, max(metric.high, -metric.low, largest[metric.name])
        pairs = [(name, name), (name, given), (given, name), (given, given)] if given else [(name, name)]
        found[name] = Products(*(_dot(x[left], y[right], bound) for left, right in pairs))
    return found


def _dot(x: NDArray[np.int32], y: NDArray[np.int32], bound: int) -> int:
    """The exact sum of products of values no larger than `bound`."""
    if bound * bound * len(x) < 1 << 31:
        return int((x * y).sum(dtype=np.int32))
    products = x.astype(np.int64) * y
    return (int((products >> 31).sum()) << 31) + int((products & (1 << 31) - 1).sum())
