"""Rows of figures, and samples of trials, as DataFrames."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from steelyard.engine.progress import Progress
from steelyard.errors import InputError
from steelyard.studies.grid_runs import GridRuns, Run

FIGURES = ["value", "low", "high"]
MOST_VALUES = 200_000_000


def frame(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> pd.DataFrame:
    """The rows as a DataFrame. With no rows, it has these `columns`."""
    found = pd.DataFrame(
        list(rows), columns=list(dict.fromkeys(key for row in rows for key in row)) or list(columns)
    )
    return found.astype({name: float for name in FIGURES if name in found})


def sample(grid: GridRuns, count: int, first: int) -> pd.DataFrame:
    from steelyard.engine.sampler import Sampler

    for name, number, least in (("count", count, 1), ("first", first, 0)):
        if not hasattr(number, "__index__") or not least <= number < 2**62:
            raise InputError(f"{name}: should be a whole number from {least} up, not {number!r}")
    if count * sum(len(run.job.plan.metrics) for run in grid.runs) > MOST_VALUES:
        raise InputError(
            f"count: a sample may hold at most {MOST_VALUES:,} values. Take it in parts, with first=."
        )
    frames, options = [], grid.options
    with Progress(grid.scenario.kind, len(grid.runs), options.progress) as progress:
        for run in grid.runs:
            rows = Sampler([run.job.played], options.seed, options.threads, progress).rows(
                int(first), int(count)
            )
            keys = {"variant": run.variant, **run.swept} if len(grid.runs) > 1 else {}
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
