"""The charts: one function each, which draws a panel on some axes and returns them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from steelyard.figures.heat_cells import HeatCells
from steelyard.figures.labelling import Curve, label_curves, written
from steelyard.figures.style import COLOURS, series, wrapped
from steelyard.studies.answers import Cell, Panel

RULE, BAND = "#777777", "#e2e2e2"
HATCHED: dict[str, Any] = {"facecolor": "white", "edgecolor": "#999999", "hatch": "////", "linewidth": 0}
MOST_WRITTEN_CELLS = 300
MOST_TICKS = 25
WIDEST_CASE = 40
SHARES = (("#0b4f7a", "white"), ("#d5d5d5", "#222222"), ("#f2a65a", "#222222"))
"""The colour and the ink of the first side's wins, the draws and the second side's wins."""
FILLS = ("#8fc1e0", "#f2b48c", "#9ad4c0", "#e3b8d0", "#bbbbbb")


def _numbers(points: Sequence[Sequence[Cell]]) -> Any:
    """Columns of values, lows, highs and so on, with NaN where there is none."""
    return np.array([point[1:] for point in points], float).T


def _label(axis: Axis, panel: Panel) -> None:
    if panel.percent:
        axis.set_major_formatter(lambda share, _: f"{round(share * 100, 6):g}")
    axis.set_label_text(wrapped(panel.measure, 36 if axis.axis_name == "y" else 70))  # type: ignore[attr-defined]


def _guides(ax: Axes, panel: Panel, upright: bool) -> None:
    if panel.level is not None:
        (ax.axhline if upright else ax.axvline)(panel.level, color=RULE, linewidth=0.8, zorder=1)
        if panel.band:
            (ax.axhspan if upright else ax.axvspan)(
                panel.level - panel.band, panel.level + panel.band, color=BAND, linewidth=0, zorder=0
            )
    if panel.mark is not None:
        ax.axvline(panel.mark, color="black", linewidth=1, linestyle=":")


def _finish_upright(ax: Axes, panel: Panel) -> Axes:
    """Add the guides and labels of a chart whose values run up the page."""
    _guides(ax, panel, upright=True)
    ax.set_xlabel(panel.along)
    _label(ax.yaxis, panel)
    return ax


def lines(ax: Axes, panel: Panel, has_names: bool = True) -> Axes:
    """A metric over a number, with its interval as a band: hit chance by range, or a fair-price curve."""
    curves = []
    for index, (name, points) in enumerate(panel.series.items()):
        points = sorted(points, key=lambda point: float(point[0] or 0))
        x = [float(point[0] or 0) for point in points]
        (value, low, high), look = _numbers(points), series(index)
        stepped = len(x) > 20 and len(set(value)) <= len(x) / 3
        changes = {"marker": ""} if len(x) > 20 else {}
        style = series(index, **changes, drawstyle="steps-pre" if stepped else "default")
        ax.plot(x, value, **style)
        curves.append(Curve(name, x, value, look["color"]))
        ax.fill_between(
            x, low, high, color=look["color"], alpha=0.2, linewidth=0, step="pre" if stepped else None
        )
    if all(float(point[0] or 0).is_integer() for points in panel.series.values() for point in points):
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 3, 6, 10]))
    if panel.level is None and ax.dataLim.y0 < 0.6 * ax.dataLim.y1:
        ax.update_datalim([(ax.dataLim.x0, 0)])
    ax.margins(y=0.1)
    _finish_upright(ax, panel)
    label_curves(ax, curves * has_names)
    return ax


def _name_cases(ax: Axes, cases: Sequence[Cell]) -> None:
    ax.set_yticks(range(len(cases)), [wrapped(str(case), WIDEST_CASE, 2) for case in cases])
    ax.set_ylim(len(cases) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0, labelcolor="#222222")
    ax.grid(False, axis="y")


def dots(ax: Axes, panel: Panel, has_names: bool = True) -> Axes:
    """A figure for each of several cases, written beside it, with its interval as a whisker."""
    cases = list(dict.fromkeys(point[0] for points in panel.series.values() for point in points))
    largest = max(
        (abs(float(point[1] or 0)) for points in panel.series.values() for point in points), default=1
    )
    thickness = 0.72 / len(panel.series)
    for index, (name, points) in enumerate(panel.series.items()):
        y = (
            np.array([cases.index(point[0]) for point in points])
            + (index - (len(panel.series) - 1) / 2) * thickness
        )
        value, low, high = _numbers(points)
        if panel.kind == "bars":
            fill = (
                np.where(value < 0, FILLS[1], FILLS[0])
                if len(panel.series) == 1
                else FILLS[index % len(FILLS)]
            )
            ax.barh(y, value, 0.92 * thickness, color=fill, zorder=2)
        else:
            ax.plot(value, y, **series(index, linestyle=""), zorder=4)
        ax.hlines(
            y,
            low,
            high,
            color="black" if panel.kind == "bars" else series(index)["color"],
            linewidth=1,
            zorder=3,
        )
        for at in np.flatnonzero(np.isfinite(value)):
            way = -1 if value[at] < 0 and panel.kind == "bars" else 1
            text = written(value[at], panel, largest) + f"  {wrapped(name, 26, 1)}" * bool(name and has_names)
            end = (low if way < 0 else high)[at], y[at]
            ax.annotate(
                text,
                end,
                (5 * way, 0),
                textcoords="offset points",
                ha="left" if way > 0 else "right",
                va="center",
                size=8,
            )
    if panel.level is None:
        ax.axvline(0, color=RULE, linewidth=0.8)
    _guides(ax, panel, upright=False)
    _name_cases(ax, cases)
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.use_sticky_edges = bool(panel.level is None and ax.dataLim.x0 >= 0)
    ax.margins(x=0.12)
    if panel.kind == "bars" and panel.percent == "%" and (len(cases) <= 3 or not largest):
        ax.set_xlim(0, 1.06)
    _label(ax.xaxis, panel)
    return ax


def bars(ax: Axes, panel: Panel, has_names: bool = True) -> Axes:
    """Levels, or signed shifts: the impact of each weather, rules' shares, or statistics' weights."""
    return dots(ax, panel, has_names)


def wins(ax: Axes, panel: Panel, has_names: bool = True) -> Axes:
    """A hundred games in each case: the first side's wins from the left, and the second's from the right."""
    first, _, second = panel.series
    left = np.zeros(len(panel.series[first]))
    for points, (fill, ink) in zip(panel.series.values(), SHARES, strict=True):
        value = _numbers(points)[0]
        drawn = ax.barh(range(len(points)), value, 0.72, left=left, color=fill, zorder=2)
        labels = [written(share, panel, 1) if share >= 0.03 else "" for share in value]
        ax.bar_label(drawn, labels, label_type="center", color=ink, weight="bold")
        left += value
    for name, x, side, colour in ((first, 0, "left", SHARES[0][0]), (second, 1, "right", "#b35f00")):
        ax.text(
            x,
            1.01,
            wrapped(name, 28, 2),
            transform=ax.transAxes,
            ha=side,
            va="bottom",
            color=colour,
            weight="bold",
        )
    ax.axvline(0.5, color=RULE, linewidth=0.8, linestyle=":", zorder=1)
    _name_cases(ax, [point[0] for point in panel.series[first]])
    ax.set(xlim=(0, 1), xticks=[0, 0.25, 0.5, 0.75, 1])
    ax.grid(False)
    ax.spines["left"].set_visible(False)
    _label(ax.xaxis, panel)
    return ax


def bands(ax: Axes, panel: Panel, has_names: bool = True) -> Axes:
    """Attrition: mean survivors step by step. The bands hold the middle half and nine tenths of the games."""
    last, curves = max(_settles(_numbers(points)[0]) for points in panel.series.values()), []
    for index, (name, points) in enumerate(panel.series.items()):
        value, _, _, p05, p25, p75, p95 = _numbers(
            [points[min(step, len(points) - 1)] for step in range(last + 1)]
        )
        ax.plot(value, **series(index, marker=""))
        curves.append(Curve(name, range(last + 1), value, series(index)["color"]))
        for low, high in ((p05, p95), (p25, p75)):
            ax.fill_between(range(last + 1), low, high, color=series(index)["color"], alpha=0.12, linewidth=0)
    ax.update_datalim([(0, 0)])
    ax.margins(x=0)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 4, 5, 10]))
    ax.set(xlabel=panel.along, ylabel=panel.measure)
    label_curves(ax, curves * has_names)
    return ax


def _settles(values: Any) -> int:
    """The step after which a curve has visibly stopped, so that rare long games do not stretch the axis."""
    return 1 + int(np.flatnonzero(abs(values - values[-1]) > 0.002 * values.max()).max(initial=0))


def histogram(ax: Axes, panel: Panel, has_names: bool = True) -> Axes:
    """The chance of each value."""
    (points,) = panel.series.values()
    values = np.array([point[0] for point in points], float)
    shares, step = _numbers(points)[0] if points else [], min(np.diff(values), default=1)
    drawn = ax.bar(values, shares, width=0.8 * step, color=COLOURS[0])
    if len(points) <= MOST_TICKS:
        ax.bar_label(
            drawn, [written(share, panel, 1) * bool(share >= 0.005) for share in shares], size=8, padding=2
        )
    if (
        len(points) and np.ptp(values) < 3 * step
    ):  # one bar alone would fill the chart, and so read as a certainty
        start = max(0, values[0] - step) if values[0] >= 0 else values[0]
        ax.set_xlim(start - 0.7 * step, start + 3.7 * step)
    ax.margins(y=0.1)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=bool((values % 1 == 0).all())))
    return _finish_upright(ax, panel)


def heat(ax: Axes, panel: Panel, has_names: bool = True) -> Axes:
    """A grid of figures: shooters by targets, or a match-up matrix. A cell that is impossible is hatched."""
    columns = list(dict.fromkeys(point[0] for points in panel.series.values() for point in points))
    grid = np.full((3, len(panel.series), len(columns)), np.nan)
    for row, points in enumerate(panel.series.values()):
        grid[:, row, [columns.index(point[0]) for point in points]] = _numbers(points)
    cells = HeatCells(panel)
    gap = 0.6 if len(columns) <= MOST_TICKS else 0
    mesh = ax.pcolormesh(grid[0], cmap=cells.colours, norm=cells.scale, edgecolors="white", linewidth=gap)
    is_roomy = grid[0].size <= MOST_WRITTEN_CELLS and len(columns) <= 14
    for (row, column), value in np.ndenumerate(grid[0]):
        if panel.level is None and grid[2, row, column] == 0:
            ax.add_patch(Rectangle((column, row), 1, 1, **HATCHED))
        elif is_roomy and not np.isnan(value):
            text, ink = cells.written(*grid[:, row, column]), cells.ink(value)
            ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=7.5, color=ink)
    _name_cells(ax, list(map(str, columns)), list(panel.series))
    ax.set(xlabel=panel.along, ylabel=panel.across, ylim=(len(panel.series), 0))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.grid(False)
    key = ax.figure.colorbar(mesh, ax=ax, aspect=25)
    key.solids.set_rasterized(False)  # type: ignore[union-attr]
    _label(key.ax.yaxis, panel)
    return ax


def _name_cells(ax: Axes, columns: list[str], rows: list[str]) -> None:
    step, is_wordy = -(-len(columns) // MOST_TICKS), max(map(len, columns)) * len(columns) > 60
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if is_wordy else {}
    names = [wrapped(column, 36, 1) for column in columns[::step]]
    ax.set_xticks(np.arange(len(columns))[::step] + 0.5, names, **slant)
    ax.set_yticks(np.arange(len(rows)) + 0.5, [wrapped(name, 32, 2) for name in rows])
