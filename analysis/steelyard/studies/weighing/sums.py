"""Weighted sums of the means of many bouts, with the intervals that their shared dice give them."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.engine import intervals
from steelyard.engine.intervals import Estimate
from steelyard.studies.ratios import ratio

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Sum:
    """Each bout has dice of its own, and all its runs play the same trials, from the first on."""

    value: float = 0.0
    pulls: Mapping[Hashable, Floats] = field(default_factory=dict)
    """For each bout, how far each trial pulls the sum. The squares of them all add up to its variance."""
    weight: float = 0.0
    """Of the means in it, so that what was never seen to vary is not called certain."""

    @classmethod
    def mean(cls, bout: Hashable, values: NDArray[Any]) -> "Sum":
        mean, count = float(values.mean()), len(values)
        return cls(mean, {bout: (values - mean) / math.sqrt(count * max(1, count - 1))}, 1.0)

    def __mul__(self, times: float) -> "Sum":
        pulls = {bout: own * times for bout, own in self.pulls.items()}
        return Sum(self.value * times, pulls, self.weight * abs(times))

    def __add__(self, other: "Sum") -> "Sum":
        pulls = dict(self.pulls)
        for bout, own in other.pulls.items():
            short, long = sorted((pulls.get(bout, own[:0]), own), key=len)
            pulls[bout] = long + np.pad(short, (0, len(long) - len(short)))
        return Sum(self.value + other.value, pulls, self.weight + other.weight)

    def __sub__(self, other: "Sum") -> "Sum":
        return self + other * -1

    def widened(self, times: float) -> "Sum":
        return Sum(self.value, (self * times).pulls, self.weight)

    @property
    def trials(self) -> int:
        return sum(map(len, self.pulls.values()))

    def covariance(self, other: "Sum") -> float:
        both = ((own, other.pulls[bout]) for bout, own in self.pulls.items() if bout in other.pulls)
        return math.fsum(float((x[: len(y)] * y[: len(x)]).sum()) for x, y in both)

    @property
    def estimate(self) -> Estimate:
        if not self.trials:
            return Estimate(self.value, self.value, self.value)
        return intervals.of_variance(
            self.value, self.covariance(self) * self.trials, self.trials, self.weight
        )

    def over(self, other: "Sum") -> Estimate:
        variance = (self.estimate.half_width / intervals.Z) ** 2  # which allows for what was not seen
        covariances = variance, self.covariance(other), other.covariance(other)
        return ratio(self.value, other.value, covariances, min(self.trials, other.trials) or other.trials)


def total(sums: Iterable[Sum]) -> Sum:
    return sum(sums, Sum())


def share(counted: Sum) -> Estimate:
    """For a mean of yeses and noes, which lies from 0 to 1."""
    found = counted.estimate
    value = min(1.0, round(found.value, 12))
    return Estimate(value, max(0.0, min(value, found.low)), min(1.0, found.high))
