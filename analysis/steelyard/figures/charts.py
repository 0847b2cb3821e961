"""The charts: one function each, which draws a panel on some axes and returns them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from steelyard.figures.style import COLOURS, named, series, wrapped
from steelyard.studies.answers import Cell, Panel

RULE, BAND = "#777777", "#e2e2e2"
MOST_WRITTEN_CELLS = 300
MOST_TICKS = 25


def _numbers(points: Sequence[Sequence[Cell]]) -> Any:
    """Columns of values, lows, highs and so on, with NaN where there is none."""
    return np.array([point[1:] for point in points], float).T


def _label(axis: Axis, panel: Panel) -> None:
    if panel.percent:
        axis.set_major_formatter(PercentFormatter(1, symbol="%" if panel.percent == "%" else ""))
    axis.set_label_text(panel.measure)


def _guides(ax: Axes, panel: Panel, upright: bool) -> None:
    if panel.level is not None:
        (ax.axhline if upright else ax.axvline)(panel.level, color=RULE, linewidth=0.8, zorder=1)
        if panel.band:
            (ax.axhspan if upright else ax.axvspan)(
                panel.level - panel.band, panel.level + panel.band, color=BAND, linewidth=0, zorder=0
            )
    if panel.mark is not None:
        ax.axvline(panel.mark, color="black", linewidth=1, linestyle=":")


def lines(ax: Axes, panel: Panel) -> Axes:
    """A metric over a number, with its interval as a band: hit chance by range, or a fair-price curve."""
    for index, (name, points) in enumerate(panel.series.items()):
        points = sorted(points, key=lambda point: float(point[0] or 0))
        x, (value, low, high), look = (
            [float(point[0] or 0) for point in points],
            _numbers(points),
            series(index),
        )
        stepped = len(x) > 20 and len(set(value)) <= len(x) / 3
        changes = {"marker": ""} if len(x) > 20 else {}
        named(
            ax.plot(x, value, **series(index, **changes, drawstyle="steps-pre" if stepped else "default")),
            name,
        )
        ax.fill_between(
            x, low, high, color=look["color"], alpha=0.2, linewidth=0, step="pre" if stepped else None
        )
    if all(float(point[0] or 0).is_integer() for points in panel.series.values() for point in points):
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 3, 6, 10]))
    if panel.level is None and ax.dataLim.y0 < 0.6 * ax.dataLim.y1:
        ax.update_datalim([(ax.dataLim.x0, 0)])
    _guides(ax, panel, upright=True)
    ax.set_xlabel(panel.along)
    _label(ax.yaxis, panel)
    return ax


def dots(ax: Axes, panel: Panel) -> Axes:
    """A figure for each of several cases, with its interval as a whisker: differences, prices or doubts."""
    cases = list(dict.fromkeys(point[0] for points in panel.series.values() for point in points))
    for index, (name, points) in enumerate(panel.series.items()):
        y = np.array([cases.index(point[0]) for point in points]) + (
            index - (len(panel.series) - 1) / 2
        ) * 0.6 / len(panel.series)
        value, low, high = _numbers(points)
        if panel.kind == "bars":
            ax.barh(y, value, 0.6, color=np.where(value < 0, "#f2b48c", "#8fc1e0"), zorder=2)
        ax.hlines(
            y,
            low,
            high,
            color="black" if panel.kind == "bars" else series(index)["color"],
            linewidth=1.1,
            zorder=3,
        )
        if panel.kind == "dots":
            named(ax.plot(value, y, **series(index, linestyle=""), zorder=4), name)
    if panel.level is None:
        ax.axvline(0, color=RULE, linewidth=0.8)
    _guides(ax, panel, upright=False)
    ax.set_yticks(range(len(cases)), [wrapped(str(case), 44, 2) for case in cases])
    ax.set_ylim(len(cases) - 0.5, -0.5)
    ax.xaxis.set_major_locator(MaxNLocator(5))
    ax.use_sticky_edges = False
    _label(ax.xaxis, panel)
    return ax


def bars(ax: Axes, panel: Panel) -> Axes:
    """Signed shifts: the impact of each weather, rules' shares, or statistics' weights."""
    return dots(ax, panel)


def bands(ax: Axes, panel: Panel) -> Axes:
    """Attrition: mean survivors step by step. The bands hold the middle half and nine tenths of the games."""
    last = max(_settles(_numbers(points)[0]) for points in panel.series.values())
    for index, (name, points) in enumerate(panel.series.items()):
        value, _, _, p05, p25, p75, p95 = _numbers(
            [points[min(step, len(points) - 1)] for step in range(last + 1)]
        )
        named(ax.plot(value, **series(index, marker="")), name)
        for low, high in ((p05, p95), (p25, p75)):
            ax.fill_between(range(last + 1), low, high, color=series(index)["color"], alpha=0.15, linewidth=0)
    ax.update_datalim([(0, 0)])
    ax.margins(x=0)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 4, 5, 10]))
    ax.set(xlabel=panel.along, ylabel=panel.measure)
    return ax


def _settles(values: Any) -> int:
    """The step after which a curve has visibly stopped, so that rare long games do not stretch the axis."""
    return 1 + int(np.flatnonzero(abs(values - values[-1]) > 0.002 * values.max()).max(initial=0))


def histogram(ax: Axes, panel: Panel) -> Axes:
    """The chance of each value."""
    (points,) = panel.series.values()
    values = np.array([point[0] for point in points], float)
    ax.bar(
        values,
        _numbers(points)[0] if points else [],
        width=0.8 * min(np.diff(values), default=1),
        color=COLOURS[0],
    )
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=bool((values % 1 == 0).all())))
    _guides(ax, panel, upright=True)
    ax.set_xlabel(panel.along)
    _label(ax.yaxis, panel)
    return ax


def heat(ax: Axes, panel: Panel) -> Axes:
    """A grid of figures: shooters by targets, or a match-up matrix. A cell that is impossible is hatched."""
    columns = list(dict.fromkeys(point[0] for points in panel.series.values() for point in points))
    grid = np.full((3, len(panel.series), len(columns)), np.nan)
    for row, points in enumerate(panel.series.values()):
        grid[:, row, [columns.index(point[0]) for point in points]] = _numbers(points)
    largest = float(np.nanmax(abs(np.nan_to_num(grid[0])))) or 1.0
    # Signed figures run from light to dark as well as from orange to blue, so that they read in greyscale.
    signed = LinearSegmentedColormap.from_list("signed", ["#ffd9a8", "#c9ccd1", "#0b4f7a"])
    colours, scale = (
        (colormaps["Blues"], Normalize(0, largest))
        if panel.level is None
        else (signed, Normalize(-largest, largest))
    )
    mesh = ax.pcolormesh(
        grid[0],
        cmap=colours,
        norm=scale,
        edgecolors="white",
        linewidth=0.6 if len(columns) <= MOST_TICKS else 0,
    )
    for (row, column), value in np.ndenumerate(grid[0]):
        if panel.level is None and grid[2, row, column] == 0:
            ax.add_patch(
                Rectangle(
                    (column, row), 1, 1, facecolor="white", edgecolor="#999999", hatch="////", linewidth=0
                )
            )
        elif grid[0].size <= MOST_WRITTEN_CELLS and len(columns) <= 14 and not np.isnan(value):
            text = (
                f"{value:.0%}"
                if panel.percent and abs(value) >= 0.005
                else "<1%"
                if panel.percent
                else f"{value:.2f}"
                if largest < 10
                else f"{value:.0f}"
            )
            ink = "white" if scale(value) > (0.6 if panel.level is None else 0.74) else "black"
            ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=7.5, color=ink)
    step, is_wordy = (
        -(-len(columns) // MOST_TICKS),
        max(len(str(column)) for column in columns) * len(columns) > 60,
    )
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if is_wordy else {}
    ax.set_xticks(
        np.arange(len(columns))[::step] + 0.5,
        [wrapped(str(column), 36, 1) for column in columns[::step]],
        **slant,
    )
    ax.set_yticks(np.arange(len(panel.series)) + 0.5, [wrapped(name, 32, 2) for name in panel.series])
    ax.set(xlabel=panel.along, ylabel=panel.across, ylim=(len(panel.series), 0))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.grid(False)
    key = ax.figure.colorbar(mesh, ax=ax, aspect=25)
    key.solids.set_rasterized(False)  # type: ignore[union-attr]
    _label(key.ax.yaxis, panel)
    return ax
