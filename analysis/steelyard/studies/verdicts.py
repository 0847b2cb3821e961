"""Judging a figure against the margin within which it is of no practical weight."""

import math
from enum import Enum

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.studies.grid_runs import GridRuns

FAIR_EDGE = 0.1


class Judgement(Enum):
    UP = "raises"
    DOWN = "lowers"
    SAME = "makes no practical difference"
    UNSURE = "is too close to call"

    @property
    def has_sign(self) -> bool:
        return self in (Judgement.UP, Judgement.DOWN)


def judge(change: Estimate, margin: float) -> Judgement:
    if -margin <= change.low and change.high <= margin:
        return Judgement.SAME
    return Judgement.UP if change.low > 0 else Judgement.DOWN if change.high < 0 else Judgement.UNSURE


def usual_margin(metric: Metric, size: float) -> float:
    return 0.02 if metric.name == "edge" else float(f"{0.01 * max(1, abs(size)):.1g}")


def margin_for(grid: GridRuns) -> float:
    """The largest change that is of no practical weight: as stated, or else 1% of the base figure or of 1."""
    if grid.margin is not None:
        return grid.margin
    metric = grid.headline
    bases = [
        abs(run.mean(own).value) for run in grid.runs if not run.index and (own := run.metric(metric.name))
    ]
    size = max([1, *(base for base in bases if not math.isnan(base))])
    return usual_margin(metric, size)


def fair_margin_for(grid: GridRuns) -> float:
    """The largest edge at which a game is still even."""
    return FAIR_EDGE if grid.margin is None or grid.compared else grid.margin
