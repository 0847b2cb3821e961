"""Findings as DataFrames."""

from typing import Any

import numpy as np
import pandas as pd

from steelyard.engine import intervals
from steelyard.engine.contract import Metric
from steelyard.engine.progress import Progress
from steelyard.errors import InputError
from steelyard.studies.findings import Findings, Run

FIGURES = ["value", "low", "high"]
SHARES = {"p05": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}
MOST_VALUES = 200_000_000


def table(findings: Findings, rows: list[dict[str, Any]]) -> pd.DataFrame:
    columns = ["variant", *findings.swept, "metric", *FIGURES, "method", "trials"]
    return pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(FIGURES, float))


def curve_rows(run: Run) -> list[dict[str, Any]]:
    """Each step's mean with its interval, and the quantiles that show how much games differ."""
    rows = []
    for curve in run.job.plan.curves:
        metric = Metric(curve.name, curve.says, curve.unit, high=curve.high)
        for step, spread in enumerate(run.outcome.curves[curve.name]):
            mean = intervals.mean(metric, spread, sampled=run.measured.trials > 0)
            quantiles = dict(
                zip(SHARES, np.minimum(spread.quantiles(SHARES.values()), curve.high), strict=True)
            )
            rows.append(
                {
                    "variant": run.variant,
                    **run.swept,
                    "curve": curve.name,
                    "step": step,
                    **vars(mean),
                    **quantiles,
                }
            )
    return rows


def curves(findings: Findings) -> pd.DataFrame:
    columns = ["variant", *findings.swept, "curve", "step", *FIGURES, *SHARES]
    return pd.DataFrame([row for run in findings.runs for row in curve_rows(run)], columns=columns)


def distribution_rows(run: Run, name: str) -> list[dict[str, Any]]:
    if not (metric := run.metric(name)):
        return []
    spread = intervals.spread_of(metric, run.outcome)
    count, rows = spread.count, []
    for value, weight in spread.weights.items():
        share = float(weight / count)
        low, high = intervals.wilson(int(weight), int(count)) if run.measured.trials else (share, share)
        outcome = value / metric.scale if metric.scale > 1 else value
        rows.append(
            {
                "variant": run.variant,
                **run.swept,
                name: outcome,
                "probability": share,
                "low": low,
                "high": high,
            }
        )
    return rows


def distribution(findings: Findings, name: str) -> pd.DataFrame:
    columns = ["variant", *findings.swept, name, "probability", "low", "high"]
    return pd.DataFrame(
        [row for run in findings.runs for row in distribution_rows(run, name)], columns=columns
    )


def sample(findings: Findings, count: int, first: int) -> pd.DataFrame:
    from steelyard.engine.sampler import Sampler

    for name, number, least in (("count", count, 1), ("first", first, 0)):
        if not hasattr(number, "__index__") or not least <= number < 2**62:
            raise InputError(f"{name}: should be a whole number from {least} up, not {number!r}")
    if count * sum(len(run.job.plan.metrics) for run in findings.runs) > MOST_VALUES:
        raise InputError(
            f"count: a sample may hold at most {MOST_VALUES:,} values. Take it in parts, with first=."
        )
    frames, options = [], findings.options
    with Progress(findings.scenario.kind, len(findings.runs), options.progress) as progress:
        for run in findings.runs:
            rows = Sampler([run.job.plan], options.seed, options.threads, progress).rows(
                int(first), int(count)
            )
            keys = {"variant": run.variant, **run.swept} if len(findings.runs) > 1 else {}
            frames.append(
                pd.DataFrame({**keys, "trial": np.arange(first, first + count), **_columns(run, rows)})
            )
            progress.part_done()
    return pd.concat(frames, ignore_index=True)


def _columns(run: Run, rows: Any) -> dict[str, Any]:
    plan = run.job.plan
    raw = dict(zip((metric.name for metric in plan.metrics), rows, strict=False))
    picks = rows[len(plan.metrics) :]
    columns: dict[str, Any] = {
        label.name: pd.Categorical.from_codes(row, pd.Index(label.words))
        for label, row in zip(plan.labels, picks, strict=True)
    }
    for metric in plan.metrics:
        values = raw[metric.name] / metric.scale if metric.scale > 1 else raw[metric.name].astype(np.int64)
        columns[metric.name] = np.where(raw[metric.given], values, np.nan) if metric.given else values
    return columns
