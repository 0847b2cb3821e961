"""The exact odds of mixed play, from those of each pair of styles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from steelyard.engine.contract import Plan
from steelyard.engine.outcome import Outcome, Spread, Weight

Parts = Sequence[tuple[Fraction, Plan]]


def mixed(parts: Sequence[tuple[Fraction, Outcome]]) -> Outcome:
    """The outcome of playing each with its chance. A curve that ends early stays where it ended."""
    first = parts[0][1]
    if len(parts) == 1:
        return first
    metrics = {name: _sum((chance, own.metrics[name]) for chance, own in parts) for name in first.metrics}
    curves = {
        name: [
            _sum((chance, own.curves[name][: step + 1][-1]) for chance, own in parts)
            for step in range(max(len(own.curves[name]) for _, own in parts))
        ]
        for name in first.curves
    }
    return Outcome(None, metrics, curves)


def _sum(spreads: Iterable[tuple[Fraction, Spread]]) -> Spread:
    weights: dict[int, Weight] = defaultdict(int)
    for chance, spread in spreads:
        for value, weight in spread.weights.items():
            weights[value] += chance * weight
    return Spread.of(weights)
