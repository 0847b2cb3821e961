"""What a run leaves: whole-number tallies, or exact fractions, in one shape."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

Weight = int | Fraction


@dataclass(frozen=True)
class Spread:
    """How one metric fell: the trials, or the chance, at each value.

    A metric with very many values is kept in bins `width` wide, under their lowest values. Its
    `total` and `squares` are exact even then.
    """

    weights: Mapping[int, Weight]
    total: Weight
    squares: Weight
    width: int = 1
    binned_zeros: int = 0
    """For a metric that is kept in bins, the trials in which it was exactly 0."""

    @classmethod
    def of(cls, weights: Mapping[int, Weight]) -> "Spread":
        seen = {value: weight for value, weight in sorted(weights.items()) if weight}
        return cls(seen, sum(v * w for v, w in seen.items()), sum(v * v * w for v, w in seen.items()))

    @property
    def count(self) -> Weight:
        return sum(self.weights.values())

    @property
    def zeros(self) -> Weight:
        return self.binned_zeros if self.width > 1 else self.weights.get(0, 0)

    @property
    def mean(self) -> Fraction:
        return Fraction(self.total) / self.count

    def quantiles(self, shares: Iterable[float]) -> list[float]:
        """For each share, the least value at or under which that share of the trials lies."""
        found, count = [], self.count
        for share in shares:
            below: Weight = 0
            for value, weight in self.weights.items():
                below += weight
                if below >= share * count:
                    found.append(value + (self.width - 1) / 2)
                    break
        return found

    def among(self, count: Weight) -> "Spread":
        """The spread over the `count` trials in which the metric has a meaning. It is 0 in the others."""
        weights = {**self.weights, 0: self.weights.get(0, 0) - (self.count - count)}
        kept, zeros = (
            {v: w for v, w in sorted(weights.items()) if w},
            self.binned_zeros - int(self.count - count),
        )
        return Spread(kept, self.total, self.squares, self.width, zeros * (self.width > 1))


@dataclass(frozen=True)
class Outcome:
    trials: int | None
    """None if the figures are exact."""
    metrics: Mapping[str, Spread]
    curves: Mapping[str, list[Spread]]


@dataclass(frozen=True)
class Products:
    """Sums, over the same trials, of one variant's metric x times another's y.

    For a metric that is given some event, i and j are 1 where it holds in each variant.
    """

    xy: int = 0
    xj: int = 0
    iy: int = 0
    ij: int = 0

    def __add__(self, other: "Products") -> "Products":
        return Products(self.xy + other.xy, self.xj + other.xj, self.iy + other.iy, self.ij + other.ij)


def add_products(sums: dict[str, Products], found: dict[str, Products]) -> None:
    sums.update({name: sums.get(name, Products()) + more for name, more in found.items()})
