"""Figures, to no more digits than they deserve. A chance is so many in 100, and an edge is a share of the games."""

import math
from dataclasses import replace
from fractions import Fraction

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate

MOST_DECIMALS = 8
CHANCE = Metric("chance", "", label="Chance")


def is_in_100(metric: Metric) -> bool:
    return not metric.unit or metric.name == "edge"


def as_told(metric: Metric, estimate: Estimate, change: bool = False) -> tuple[Metric, Estimate]:
    """An edge of 0.2 is told as 60 games in 100, which counts a draw as half a game for each side."""
    if metric.name != "edge" or not metric.unit:
        return metric, estimate
    return replace(metric, unit="", low=0), estimate.scaled(0.5, 0.0 if change else 0.5)


def _scaled(metric: Metric, estimate: Estimate, change: bool) -> tuple[Estimate, bool]:
    """In the units that are shown, and whether it is a chance, which lies from 0 to 100."""
    metric, estimate = as_told(metric, estimate, change)
    return estimate.scaled(1 if metric.unit else 100), not (metric.unit or change)


def _place_of(number: float) -> int:
    """The decimals that show a number's first digit."""
    return min(MOST_DECIMALS, -math.floor(math.log10(abs(number)))) if number else 0


def _digits(number: float, decimals: int, trim: bool, signed: bool = False) -> str:
    text = f"{number:{'+' if signed else ''},.{max(0, decimals)}f}"
    text = text.rstrip("0").rstrip(".") if trim and "." in text else text
    return text.lstrip("+-") if float(text.replace(",", "")) == 0 else text


def _rounded_up(number: float, decimals: int, trim: bool = False) -> str:
    return _digits(math.ceil(number * 10**decimals - 1e-9) / 10**decimals, decimals, trim)


def _first_digit_up(number: float) -> str:
    return _rounded_up(number, max(0, _place_of(number)), trim=True)


def _arm(shown: Estimate) -> float:
    """A lopsided interval gives its longer arm."""
    return max(shown.high - shown.value, shown.value - shown.low)


def _decimals(shown: Estimate, is_chance: bool, digits: int, finer: int = 4) -> int:
    """For so many digits of the value, but none much `finer` than its doubt. 0 and 100 are kept for what is certain."""
    decimals = _place_of(shown.value) + digits - 1
    if shown.half_width:
        decimals = min(decimals, _place_of(_arm(shown) / finer))
    if is_chance and 0 < shown.value < 100:
        decimals = max(decimals, _place_of(min(shown.value, 100 - shown.value)))
    return min(MOST_DECIMALS, max(0, decimals))


def _only_a_bound(chance: Estimate) -> str | None:
    """What never happened in the trials is not thereby impossible, and nor is what is too rare to print."""
    if 0 < chance.value < 10**-MOST_DECIMALS:
        return f"under {10**-MOST_DECIMALS:.{MOST_DECIMALS}f}"
    if chance.value == 0 < chance.high:
        return f"under {_first_digit_up(chance.high)}"
    if chance.value == 100 > chance.low:
        decimals = max(0, _place_of(100 - chance.low))
        return f"over {_digits(math.floor(chance.low * 10**decimals) / 10**decimals, decimals, trim=False)}"
    return None


def spoken(metric: Metric, estimate: Estimate, change: bool = False, beside: Estimate | None = None) -> str:
    """For a sentence. It has the digits that tell it from a figure `beside` it. A `change` loses its sign."""
    if math.isnan(estimate.value):
        return "none"
    shown, is_chance = _scaled(metric, estimate, change)
    if is_chance and (bound := _only_a_bound(shown)):
        return bound
    decimals = _decimals(shown, is_chance, 2 if is_in_100(metric) or abs(shown.value) < 10 else 3, finer=1)
    if beside and (gap := abs(_scaled(metric, beside, change)[0].value - shown.value)) > 0:
        decimals = max(decimals, min(_place_of(gap), _place_of(_arm(shown)) if shown.half_width else 3))
    if change and shown.value:
        decimals = max(decimals, min(2, _place_of(shown.value)))
    return _digits(
        abs(shown.value) if change else shown.value, decimals, trim=not shown.half_width or not shown.value
    )


def give_or_take(metric: Metric, estimate: Estimate, change: bool = False) -> str:
    """As in " (give or take 2)"; or nothing, for a figure that is exact or only a bound."""
    shown, is_chance = _scaled(metric, estimate, change)
    if not shown.half_width > 0 or (is_chance and _only_a_bound(shown)):
        return ""
    return f" (give or take {_first_digit_up(_arm(shown))})"


def figure(metric: Metric, estimate: Estimate, change: bool = False) -> str:
    """The value alone, for a table. A `change` has its sign."""
    if math.isnan(estimate.value):
        return "none"
    shown, is_chance = _scaled(metric, estimate, change)
    bound = _only_a_bound(shown) if is_chance else None
    return bound or _digits(shown.value, _decimals(shown, is_chance, 3), not shown.half_width, change)


def brief(metric: Metric, estimate: Estimate, change: bool = False) -> str:
    """The value with its interval as a ±, for a table's cell."""
    text, (shown, is_chance) = figure(metric, estimate, change), _scaled(metric, estimate, change)
    if not shown.half_width > 0 or text[0].isalpha():
        return text
    if not shown.value:
        return f"0 ± {_first_digit_up(_arm(shown))}"
    return f"{text} ± {_rounded_up(_arm(shown), _decimals(shown, is_chance, 3))}"


def in_full(metric: Metric, estimate: Estimate, change: bool = False) -> str:
    """The value with the ends of its interval, which are rounded outward."""
    text, (shown, is_chance) = figure(metric, estimate, change), _scaled(metric, estimate, change)
    if not shown.half_width > 0 or text[0].isalpha():
        return text
    decimals = _decimals(shown, is_chance, 3)
    low, high = math.floor(shown.low * 10**decimals), math.ceil(shown.high * 10**decimals)
    return (
        f"{text} ({' to '.join(_digits(end / 10**decimals, decimals, False, change) for end in (low, high))})"
    )


def rounded(metric: Metric, estimate: Estimate) -> str:
    """For use at the table: a whole number in 100, or two places. A dash is impossible."""
    metric, estimate = as_told(metric, estimate)
    if math.isnan(estimate.value) or estimate.value == estimate.high == estimate.low == 0:
        return "–"
    if metric.unit:
        return f"{estimate.value:.2f}"
    if estimate.low < 1 and not 0.005 <= estimate.value < 0.995:
        return "< 1" if estimate.value < 0.005 else "> 99"
    return f"{estimate.value * 100:.0f}"


def fraction(value: Fraction) -> str:
    return str(value) if 1 < value.denominator <= 100_000 else ""


def exact(value: float) -> Estimate:
    return Estimate(value, value, value)
