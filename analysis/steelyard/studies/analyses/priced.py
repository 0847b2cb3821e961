"""A model's price against one opponent, and against them all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from steelyard.engine.intervals import UNDEFINED, Estimate
from steelyard.studies.analyses.style_ranges import Found, StyleRange
from steelyard.studies.doubts.sensible import edge_of


@dataclass(frozen=True)
class Priced:
    foe: str
    price: Estimate
    found: Found | None
    """The even battle with the model in it, if there is one."""
    by_style: StyleRange | None
    rest: Found | None = None
    """The even battle without it, if the price is a difference."""

    @property
    def matched_by(self) -> Estimate:
        return self.found.root.at if self.found else UNDEFINED

    @property
    def edge(self) -> Estimate:
        return edge_of(self.found.run) if self.found else UNDEFINED

    @property
    def trials(self) -> int:
        return self.found.root.trials if self.found else 0


def pooled_price(prices: Sequence[Priced]) -> Priced:
    """The mean. More trials would not make the opponents agree, so its interval and its range cover all of theirs."""
    known = [one.price for one in prices if not math.isnan(one.price.value)]
    if not known:
        return Priced("all", UNDEFINED, None, None)
    mean = Estimate(
        fmean(one.value for one in known), min(one.low for one in known), max(one.high for one in known)
    )
    ranges = [one.by_style for one in prices if one.by_style]
    return Priced("all", mean, None, StyleRange.covering(ranges) if ranges else None)
