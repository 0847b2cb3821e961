"""Figures in words, to no more digits than they deserve."""

import math
from fractions import Fraction

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate

MOST_DECIMALS = 8


def _decimals(estimate: Estimate, scale: float, usual: int) -> int:
    """How many decimals show the interval's half-width: no more than usual, unless the value is small."""
    half, size = estimate.half_width * scale, abs(estimate.value) * scale
    if not half:
        return usual
    most = max(usual + (scale > 1), 2 + math.ceil(-math.log10(size)) if size else 0)
    return min(MOST_DECIMALS, most, max(0, math.ceil(-math.log10(half / 4))))


def _digits(number: float, decimals: int, trim: bool, signed: bool) -> str:
    text = f"{number:{'+' if signed else ''},.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if trim and "." in text else text
    return text.lstrip("+-") if float(text.replace(",", "")) == 0 else text


def _writer(metric: Metric, estimate: Estimate, change: bool) -> tuple[float, int, str]:
    """What to multiply by, the decimals, and the sign that follows."""
    scale, suffix = (1, "") if metric.unit else (100, " pp" if change else "%")
    decimals = _decimals(estimate, scale, usual=3 if metric.unit else 1)
    # 0% and 100% are kept for the impossible and the certain.
    gap = abs(estimate.value) if metric.unit or change else min(estimate.value, 1 - estimate.value)
    if gap > 0 and (not estimate.half_width or not (metric.unit or change)):
        decimals = max(
            decimals, min(MOST_DECIMALS, math.ceil(-math.log10(gap * scale)) + (not estimate.half_width))
        )
    return scale, decimals, suffix


def figure(metric: Metric, estimate: Estimate, change: bool = False) -> str:
    """The value alone. A `change` has a sign, and is in percentage points if the metric is a chance."""
    if math.isnan(estimate.value):
        return "none"
    scale, decimals, suffix = _writer(metric, estimate, change)
    if not (metric.unit or change) and (bound := _only_a_bound(estimate)):
        return bound
    return _digits(estimate.value * scale, decimals, not estimate.half_width, change) + suffix


def _only_a_bound(chance: Estimate) -> str | None:
    tiny = 10.0 ** -(MOST_DECIMALS + 2)
    for gap, far, sign in ((chance.value, chance.high, "<"), (1 - chance.value, 1 - chance.low, ">")):
        if gap < tiny and far > 0:
            decimals = min(MOST_DECIMALS, max(0, math.ceil(-math.log10(far * 100))))
            room = math.ceil(far * 100 * 10**decimals) / 10**decimals
            return f"{sign} {room if sign == '<' else 100 - room:.{decimals}f}%"
    return None


def interval(metric: Metric, estimate: Estimate, change: bool = False) -> str:
    if not estimate.half_width > 0:
        return ""
    scale, decimals, suffix = _writer(metric, estimate, change)
    step = 10**decimals  # rounded outward, so that the interval shown holds the one computed
    low, high = math.floor(estimate.low * scale * step) / step, math.ceil(estimate.high * scale * step) / step
    return f"{_digits(low, decimals, False, change)} to {_digits(high, decimals, False, change)}{suffix}"


def brief(metric: Metric, estimate: Estimate, change: bool = False) -> str:
    """The value with its interval as a ±, for a table's cell. A lopsided interval gives its longer arm."""
    text = figure(metric, estimate, change)
    if not estimate.half_width > 0 or text[0] in "<>":
        return text
    scale, decimals, suffix = _writer(metric, estimate, change)
    arm = max(estimate.high - estimate.value, estimate.value - estimate.low) * scale
    return f"{text.removesuffix(suffix)} ± {max(arm, 10.0**-decimals):,.{decimals}f}{suffix}"


def in_full(metric: Metric, estimate: Estimate, change: bool = False) -> str:
    text, around = figure(metric, estimate, change), interval(metric, estimate, change)
    return f"{text} ({around})" if around and text[0] not in "<>" else text


def rounded(metric: Metric, estimate: Estimate) -> str:
    """To the nearest per cent, or two places. A dash is impossible."""
    if math.isnan(estimate.value) or estimate.value == estimate.high == estimate.low == 0:
        return "–"
    if metric.unit and (metric.low, metric.high) != (0, 1):
        return f"{estimate.value:.2f}"
    return (
        "100%"
        if estimate.low == 1
        else "< 1%"
        if estimate.value < 0.005
        else "> 99%"
        if estimate.value >= 0.995
        else f"{estimate.value:.0%}"
    )


def fraction(value: Fraction) -> str:
    return f"exactly {value}" if 1 < value.denominator <= 100_000 else "exact"


def title_of(metric: Metric) -> str:
    side, _, rest = metric.name.partition("_")
    is_owned = side in ("a", "b") and rest and not rest.startswith("wins")
    return (
        f"{side}'s {rest}".replace("_", " ").replace("'s left", "'s survivors")
        if is_owned
        else metric.name.replace("_", " ")
    )
