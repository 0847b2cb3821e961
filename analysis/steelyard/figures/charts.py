"""The charts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.figures.style import COLOURS, label_metric, named, series, wrapped

Series = Mapping[str, Sequence[tuple[Any, Estimate]]]
"""For each series, its points: a swept value and the estimate there."""


def _columns(points: Sequence[tuple[Any, Estimate]]) -> Any:
    return np.array([(estimate.value, estimate.low, estimate.high) for _, estimate in points]).T


def sweep_lines(ax: Axes, data: Series, metric: Metric, key: str) -> Axes:
    """A metric over a swept number, with its 95% interval as a band."""
    for index, (name, points) in enumerate(data.items()):
        points = sorted(points, key=lambda point: point[0])
        x, (value, low, high), look = [at for at, _ in points], _columns(points), series(index)
        many = len(x) > 20
        named(ax.plot(x, value, **series(index, marker="", drawstyle="steps-pre") if many else look), name)
        ax.fill_between(
            x, low, high, color=look["color"], alpha=0.2, linewidth=0, step="pre" if many else None
        )
    if all(isinstance(at, int) for points in data.values() for at, _ in points):
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 3, 6, 10]))
    if metric.low == 0:
        ax.update_datalim([(ax.dataLim.x0, 0)])
    ax.set_xlabel(key)
    label_metric(ax.yaxis, metric)
    return ax


def dots(ax: Axes, data: Series, metric: Metric, change: bool = False) -> Axes:
    """A metric, or its change, for each of several named cases, with its 95% interval as a whisker."""
    cases = list(dict.fromkeys(at for points in data.values() for at, _ in points))
    for index, (name, points) in enumerate(data.items()):
        y = np.array([cases.index(at) for at, _ in points]) + (index - (len(data) - 1) / 2) * 0.5 / len(data)
        (value, low, high), look = _columns(points), series(index)
        ax.hlines(y, low, high, color=look["color"])
        named(ax.plot(value, y, **series(index, linestyle="")), name)
    ax.axvline(0, color="#888888", linewidth=0.8)
    ax.set_yticks(range(len(cases)), [wrapped(str(case), 32) for case in cases])
    ax.set_ylim(len(cases) - 0.5, -0.5)
    label_metric(ax.xaxis, metric, change)
    return ax


def attrition(ax: Axes, curves: Mapping[str, Sequence[Mapping[str, Any]]], step_name: str, unit: str) -> Axes:
    """Mean survivors step by step. The bands hold the middle half and nine tenths of the games."""
    last = max(_settles(rows) for rows in curves.values())
    for index, (name, rows) in enumerate(curves.items()):
        shown, look = [rows[min(step, len(rows) - 1)] for step in range(last + 1)], series(index)
        named(ax.plot([row["value"] for row in shown], **series(index, marker="")), name)
        for low, high in (("p05", "p95"), ("p25", "p75")):
            lows, highs = ([row[bound] for row in shown] for bound in (low, high))
            ax.fill_between(range(last + 1), lows, highs, color=look["color"], alpha=0.15, linewidth=0)
    ax.update_datalim([(0, 0)])
    ax.margins(x=0)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 4, 5, 10]))
    ax.set(xlabel=step_name, ylabel=f"{unit} alive")
    return ax


def _settles(rows: Sequence[Mapping[str, Any]]) -> int:
    """The step after which a curve has visibly stopped, so that rare long games do not stretch the axis."""
    end, room = rows[-1]["value"], 0.002 * max(row["value"] for row in rows)
    return 1 + max((step for step, row in enumerate(rows) if abs(row["value"] - end) > room), default=0)


def histogram(ax: Axes, rows: Sequence[Mapping[str, Any]], metric: Metric) -> Axes:
    """The chance of each value of a metric."""
    values, chances = ([row[key] for row in rows] for key in (metric.name, "probability"))
    width = min(np.diff(values), default=1)
    ax.bar(values, chances, width=0.8 * width, color=COLOURS[0])
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=metric.scale == 1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlabel=metric.name.replace("_", " "), ylabel="chance")
    return ax
