"""Curves and distributions, as rows."""

from typing import Any

from steelyard.engine import intervals
from steelyard.engine.contract import Metric
from steelyard.studies.grid_runs import Run

SHARES = {"p05": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}


def curve_rows(run: Run) -> list[dict[str, Any]]:
    """Each step's mean with its interval, and the quantiles that show how much games differ."""
    rows = []
    for curve in run.job.plan.curves:
        metric = Metric(curve.name, curve.says, curve.unit, high=curve.high)
        for step, spread in enumerate(run.outcome.curves[curve.name]):
            mean = intervals.mean(metric, spread, sampled=run.measured.trials > 0)
            quantiles = (min(value, curve.high) for value in spread.quantiles(SHARES.values()))
            row = {"variant": run.variant, **run.swept, "curve": curve.name, "step": step}
            row |= {"value": mean.value, "low": mean.low, "high": mean.high}
            rows.append(row | dict(zip(SHARES, quantiles, strict=True)))
    return rows


def distribution_rows(run: Run, name: str) -> list[dict[str, Any]]:
    if not (metric := run.metric(name)):
        return []
    spread = intervals.spread_of(metric, run.outcome)
    count, rows = spread.count, []
    for value, weight in spread.weights.items():
        share = float(weight / count)
        low, high = intervals.wilson(int(weight), int(count)) if run.measured.trials else (share, share)
        outcome = value / metric.scale if metric.scale > 1 else value
        row = {"variant": run.variant, **run.swept, name: outcome}
        rows.append(row | {"probability": share, "low": low, "high": high})
    return rows
