"""Means and differences with their 95% intervals: how sure we are, not how much games differ."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import NormalDist

from steelyard.engine.contract import Metric
from steelyard.engine.outcome import Outcome, Products, Spread

Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval. All three are NaN for a mean over no trials."""

    value: float
    low: float
    high: float
    freedom: float = field(default=math.inf, compare=False)
    """The degrees of freedom of a Student's interval. They are infinite for a normal one."""

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def among(self, comparisons: int) -> "Estimate":
        """Widened so that the intervals of so many comparisons all hold together, 95 times in 100."""
        freedom = max(1, self.freedom)
        wider = quantile(freedom, comparisons) / quantile(freedom)
        return Estimate(
            self.value,
            self.value - wider * (self.value - self.low),
            self.value + wider * (self.high - self.value),
        )

    def scaled(self, times: float, plus: float = 0.0) -> "Estimate":
        low, high = sorted((self.low * times + plus, self.high * times + plus))
        return Estimate(self.value * times + plus, low, high, self.freedom)


UNDEFINED = Estimate(math.nan, math.nan, math.nan)


def spread_of(metric: Metric, outcome: Outcome) -> Spread:
    spread = outcome.metrics[metric.name]
    return spread.among(outcome.metrics[metric.given].total) if metric.given else spread


def exactly(value: Fraction) -> Estimate:
    """A fraction as a float, which is 0 or 1 only if the fraction is."""
    number = float(value)
    if number in (0, 1) and number != value:
        number = math.nextafter(number, math.inf if value > number else -math.inf)
    return Estimate(number, number, number)


def mean(metric: Metric, spread: Spread, sampled: bool) -> Estimate:
    if not spread.count:
        return UNDEFINED
    if not sampled:
        return exactly(spread.mean / metric.scale)
    count, value = int(spread.count), float(spread.mean)
    if metric.high - metric.low == 1:
        low, high = (metric.low + bound for bound in wilson(int(spread.total) - metric.low * count, count))
        freedom = math.inf
    else:
        variance = float(spread.squares - spread.total * spread.mean) / max(1, count - 1)
        step = metric.scale if variance else max(metric.scale, int(abs(value)))
        half = _half_width(variance / count, count, step, metric.high - metric.low)
        low, high = max(metric.low, value - half), min(metric.high, value + half)
        freedom = count - 1
    return Estimate(value / metric.scale, low / metric.scale, high / metric.scale, freedom)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    centre = (successes + Z * Z / 2) / (trials + Z * Z)
    half = Z * math.sqrt(successes * (trials - successes) / trials + Z * Z / 4) / (trials + Z * Z)
    return 0.0 if successes == 0 else centre - half, 1.0 if successes == trials else centre + half


def _half_width(squared_error: float, count: int, step: float, span: float) -> float:
    """Student's interval, widened as Wilson's is, so that what was never seen to vary is not called certain."""
    if count < 2:
        return span
    unseen = Z * Z * step / (2 * count)
    return unseen + math.sqrt(quantile(count - 1) ** 2 * squared_error + unseen * unseen)


def quantile(freedom: float, comparisons: int = 1) -> float:
    """The standard errors on each side of Student's interval, for one of so many that share the 5%."""
    below = 1 - 0.025 / max(1, comparisons)
    if freedom >= 100:  # the expansion is good to three places here, and saves importing SciPy
        z = NormalDist().inv_cdf(below)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    from scipy.special import stdtrit

    return float(stdtrit(freedom, below))


def of_variance(value: float, variance: float, count: int, step: float) -> Estimate:
    """A mean of `count` trials, of which one could have moved the sum by `step` unseen."""
    half = _half_width(max(0.0, variance) / count, count, step, 1e9)
    return Estimate(value, value - half, value + half, count - 1)


def of_repeats(values: Sequence[float]) -> Estimate:
    """The mean of a few independent estimates."""
    centre = math.fsum(values) / len(values)
    variance = math.fsum((value - centre) ** 2 for value in values) / max(1, len(values) - 1)
    return of_variance(centre, variance, len(values), 0)


def summed(*terms: tuple[float, Estimate]) -> Estimate:
    """A weighted sum of independent estimates."""
    value = math.fsum(weight * term.value for weight, term in terms)
    scaled = [term.scaled(weight) for weight, term in terms]
    below, above = (
        math.hypot(*(term.value - getattr(term, end) for term in scaled)) for end in ("low", "high")
    )
    freedom = min((term.freedom for term in scaled), default=math.inf)
    return Estimate(value, value - below, value + above, freedom)


def difference(metric: Metric, base: Outcome, other: Outcome, products: Products | None) -> Estimate:
    """`other` less `base`. Sampled, its error comes from the trial-by-trial differences."""
    x, y = spread_of(metric, base), spread_of(metric, other)
    if not (x.count and y.count):
        return UNDEFINED
    value = (y.mean - x.mean) / metric.scale
    if products is None:
        return exactly(value)
    if not metric.given:
        products = Products(products.xy, int(x.total), int(y.total), int(x.count))
    # Each mean is a ratio of sums, so a trial moves it by (x - mean) / count where it counts at all.
    shared = products.xy - y.mean * products.xj - x.mean * products.iy + x.mean * y.mean * products.ij
    squared_error = (
        (x.squares - x.total * x.mean) / x.count**2
        + (y.squares - y.total * y.mean) / y.count**2
        - 2 * shared / (x.count * y.count)
    )
    count, span = int(min(x.count, y.count)), metric.high - metric.low
    unbiased = float(squared_error) * count / max(1, count - 1)
    half = _half_width(unbiased, count, metric.scale, 2 * span) / metric.scale
    limit = math.inf if metric.unit else 1.0
    low, high = max(-limit, float(value) - half), min(limit, float(value) + half)
    return Estimate(float(value), low, high, count - 1)
