"""Timing a piece of Steelyard beside its baseline."""

import time
from collections.abc import Callable
from dataclasses import dataclass

ROUNDS = 5


@dataclass(frozen=True)
class Race:
    """Two ways to do the same work. Each returns how many units of it were done."""

    work: str
    ours: Callable[[], float]
    baseline_name: str
    baseline: Callable[[], float]
    unit: str = "trials"
    rounds: int = ROUNDS

    def run(self) -> str:
        """The best of several rounds, taken in turn so that both meet the same machine."""
        self.ours(), self.baseline()
        rates = [(_rate(self.ours), _rate(self.baseline)) for _ in range(self.rounds)]
        ours, baseline = map(max, zip(*rates, strict=True))
        figures = f"{_figure(ours)} {self.unit}/s against {_figure(baseline)}"
        return f"| {self.work} | {self.baseline_name} | {figures} | {ours / baseline:.3g} |"


def _figure(rate: float) -> str:
    return f"{rate / 1e6:.3g} M" if rate >= 1e6 else f"{float(f'{rate:.3g}'):,.0f}"


def _rate(work: Callable[[], float]) -> float:
    began = time.perf_counter()
    return work() / (time.perf_counter() - began)


def agree(name: str, ours: float, theirs: float, tolerance: float) -> None:
    """A baseline that finds another answer is not doing the same work."""
    if abs(ours - theirs) > tolerance:
        raise SystemExit(f"{name}: Steelyard finds {ours}, and its baseline {theirs}")
