"""Tallies: histograms of whole numbers, which merge exactly and do not grow with the trials."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.dice import rule
from steelyard.engine.contract import ABSENT, Plan
from steelyard.engine.layout import COLUMN_STRIDE, column_of
from steelyard.engine.outcome import Outcome, Spread
from steelyard.engine.sources import code_digest
from steelyard.errors import InputError

COLUMN, LOW, BINS, SHIFT, FIRST_BIN = range(5)
TOTAL, SQUARES_LOW, SQUARES_HIGH, ZEROS = range(4)
MOST_BINS = 1 << 15
MOST_CURVE_BINS = 1 << 20
FEW_BINS = 8
CARRY = 31


@rule
def tally_batch(columns: Any, count: int, tallies: Any) -> None:
    table, all_bins, sums = tallies
    for metric in range(len(table)):
        start, low, shift = table[metric, COLUMN] * COLUMN_STRIDE, table[metric, LOW], table[metric, SHIFT]
        values = columns[start : start + count]
        bins = all_bins[table[metric, FIRST_BIN] : table[metric, FIRST_BIN] + table[metric, BINS]]
        if len(bins) == 2 and low == 0:
            _tally_event(values, bins)
            continue
        if len(bins) <= FEW_BINS:  # a vectorised pass for each value beats one that is not
            for index in range(len(bins)):
                bins[index] += _occurrences(values, low + index)
            continue
        alike = len(values) if _occurrences(values, values[0]) == len(values) else 1
        for lane in range(len(values) - alike + 1):
            slot = np.uint64(values[lane] - low >> shift)
            if slot < np.uint64(len(bins)):
                bins[slot] += alike
        if shift:
            _add_sums(values, sums[metric])


@rule
def _tally_event(values: Any, bins: Any) -> None:
    """A value other than 0 or 1 leaves the batch uncounted, which `merge` reports."""
    ones = seen = np.int32(0)
    for lane in range(len(values)):
        ones, seen = np.int32(ones + values[lane]), np.int32(seen | values[lane])
    if seen >> 1 == 0:
        bins[0] += len(values) - ones
        bins[1] += ones


@rule
def _occurrences(values: Any, value: int) -> Any:
    found, wanted = np.int32(0), np.int32(value)
    for lane in range(len(values)):
        found = np.int32(found + (values[lane] == wanted))
    return found


@rule
def _add_sums(values: Any, sums: Any) -> None:
    sums[ZEROS] += _occurrences(values, 0)
    for lane in range(len(values)):
        square = sums[SQUARES_LOW] + values[lane] * values[lane]
        sums[TOTAL] += values[lane]
        sums[SQUARES_LOW] = square & (1 << CARRY) - 1
        sums[SQUARES_HIGH] += square >> CARRY


@rule
def tally_change(curves: Any, curve: int, step: int, before: int, after: int) -> None:
    """`trace`, in a kernel. Only changes are tallied, so a finished trial costs nothing more."""
    bins, sums, shifts = curves
    if before != after:
        row, at = np.uint64(curve), np.uint64(step)
        bins[row, at, np.uint64(after >> shifts[row])] += 1
        if before != ABSENT:
            bins[row, at, np.uint64(before >> shifts[row])] -= 1
        gone = max(before, 0)
        sums[row, at, 0] += after - gone
        sums[row, at, 1] += after * after - gone * gone


def _shift(span: int, most_bins: int) -> int:
    return (span // most_bins).bit_length()


class Tally:
    """The arrays that one thread's kernel adds to."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        rows, bins = [], 0
        for metric in plan.metrics:
            shift = _shift(metric.high - metric.low, MOST_BINS)
            own_bins = (metric.high - metric.low >> shift) + 1
            rows.append((column_of(plan.program.trial, metric.path), metric.low, own_bins, shift, bins))
            bins += own_bins
        self.table = np.array(rows, np.int64)
        self.metrics = self.table, np.zeros(bins, np.int64), np.zeros((len(rows), 4), np.int64)

        cells = (len(plan.curves), plan.steps + 1)
        most_bins = max(16, MOST_CURVE_BINS // max(1, cells[0] * cells[1]))
        shifts = [_shift(curve.high, most_bins) for curve in plan.curves]
        bins = 1 + max(
            (curve.high >> shift for curve, shift in zip(plan.curves, shifts, strict=True)), default=0
        )
        self.curves = (
            np.zeros((*cells, bins), np.int64),
            np.zeros((*cells, 2), np.int64),
            np.array(shifts, np.int64),
        )

    def counters(self) -> list[NDArray[np.int64]]:
        """Flat views of all that a kernel adds to."""
        return [array.reshape(-1) for array in (*self.metrics[1:], *self.curves[:2])]


def merge(tallies: Sequence[Tally], trials: int) -> Outcome:
    plan, table = tallies[0].plan, tallies[0].table
    all_bins, sums = (np.sum([tally.metrics[part] for tally in tallies], axis=0) for part in (1, 2))
    spreads = {}
    for metric, (_, low, bins, shift, first), own in zip(
        plan.metrics, table.tolist(), sums.tolist(), strict=True
    ):
        weights = _weights(all_bins[first : first + bins], low, shift)
        squares = (own[SQUARES_HIGH] << CARRY) + own[SQUARES_LOW]
        spreads[metric.name] = (
            Spread(weights, own[TOTAL], squares, 1 << shift, own[ZEROS]) if shift else Spread.of(weights)
        )
        if spreads[metric.name].count != trials:
            fault = RuntimeError if code_digest(plan.program.play) else InputError
            raise fault(f"{metric.name} went outside its limits, {metric.low} to {metric.high}")

    changes, moments = (np.sum([tally.curves[part] for tally in tallies], axis=0) for part in (0, 1))
    steps = 1 + int(np.flatnonzero(moments.any(axis=(0, 2)) | changes.any(axis=(0, 2))).max(initial=0))
    levels, moments = changes[:, :steps].cumsum(axis=1), moments[:, :steps].cumsum(axis=1)
    curves = {}
    for row, (curve, shift) in enumerate(zip(plan.curves, tallies[0].curves[2].tolist(), strict=True)):
        curves[curve.name] = [
            Spread(_weights(level, 0, shift), total, squares, 1 << shift)
            for level, (total, squares) in zip(levels[row], moments[row].tolist(), strict=True)
        ]
    return Outcome(trials, spreads, curves)


def _weights(bins: NDArray[np.int64], low: int, shift: int) -> dict[int, int]:
    seen = np.flatnonzero(bins)
    return dict(zip((low + (seen << shift)).tolist(), bins[seen].tolist(), strict=True))
