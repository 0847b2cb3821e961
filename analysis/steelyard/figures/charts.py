"""The charts: one function each, which draws a panel on some axes and returns them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Colormap, LinearSegmentedColormap, Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from steelyard.figures.style import COLOURS, named, series, wrapped
from steelyard.studies.answers import Cell, Panel

RULE, BAND = "#777777", "#e2e2e2"
HATCHED: dict[str, Any] = {"facecolor": "white", "edgecolor": "#999999", "hatch": "////", "linewidth": 0}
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


def _finish_upright(ax: Axes, panel: Panel) -> Axes:
    """Add the guides and labels of a chart whose values run up the page."""
    _guides(ax, panel, upright=True)
    ax.set_xlabel(panel.along)
    _label(ax.yaxis, panel)
    return ax


def lines(ax: Axes, panel: Panel) -> Axes:
    """A metric over a number, with its interval as a band: hit chance by range, or a fair-price curve."""
    for index, (name, points) in enumerate(panel.series.items()):
        points = sorted(points, key=lambda point: float(point[0] or 0))
        x = [float(point[0] or 0) for point in points]
        (value, low, high), look = _numbers(points), series(index)
        stepped = len(x) > 20 and len(set(value)) <= len(x) / 3
        changes = {"marker": ""} if len(x) > 20 else {}
        style = series(index, **changes, drawstyle="steps-pre" if stepped else "default")
        named(ax.plot(x, value, **style), name)
        ax.fill_between(
            x, low, high, color=look["color"], alpha=0.2, linewidth=0, step="pre" if stepped else None
        )
    if all(float(point[0] or 0).is_integer() for points in panel.series.values() for point in points):
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 3, 6, 10]))
    if panel.level is None and ax.dataLim.y0 < 0.6 * ax.dataLim.y1:
        ax.update_datalim([(ax.dataLim.x0, 0)])
    return _finish_upright(ax, panel)


def dots(ax: Axes, panel: Panel) -> Axes:
    """A figure for each of several cases, with its interval as a whisker: differences, prices or doubts."""
    cases = list(dict.fromkeys(point[0] for points in panel.series.values() for point in points))
    for index, (name, points) in enumerate(panel.series.items()):
        offset = (index - (len(panel.series) - 1) / 2) * 0.6 / len(panel.series)
        y = np.array([cases.index(point[0]) for point in points]) + offset
        value, low, high = _numbers(points)
        if panel.kind == "bars":
            ax.barh(y, value, 0.6, color=np.where(value < 0, "#f2b48c", "#8fc1e0"), zorder=2)
        colour = "black" if panel.kind == "bars" else series(index)["color"]
        ax.hlines(y, low, high, color=colour, linewidth=1.1, zorder=3)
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
    return _finish_upright(ax, panel)


def heat(ax: Axes, panel: Panel) -> Axes:
    """A grid of figures: shooters by targets, or a match-up matrix. A cell that is impossible is hatched."""
    columns = list(dict.fromkeys(point[0] for points in panel.series.values() for point in points))
    grid = np.full((3, len(panel.series), len(columns)), np.nan)
    for row, points in enumerate(panel.series.values()):
        grid[:, row, [columns.index(point[0]) for point in points]] = _numbers(points)
    largest = float(np.nanmax(abs(np.nan_to_num(grid[0])))) or 1.0
    colours, scale = _colour_scale(panel, largest)
    gap = 0.6 if len(columns) <= MOST_TICKS else 0
    mesh = ax.pcolormesh(grid[0], cmap=colours, norm=scale, edgecolors="white", linewidth=gap)
    is_roomy = grid[0].size <= MOST_WRITTEN_CELLS and len(columns) <= 14
    for (row, column), value in np.ndenumerate(grid[0]):
        if panel.level is None and grid[2, row, column] == 0:
            ax.add_patch(Rectangle((column, row), 1, 1, **HATCHED))
        elif is_roomy and not np.isnan(value):
            text = _cell_text(value, bool(panel.percent), largest)
            ink = "white" if scale(value) > (0.6 if panel.level is None else 0.74) else "black"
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


def _colour_scale(panel: Panel, largest: float) -> tuple[Colormap, Normalize]:
    if panel.level is None:
        return colormaps["Blues"], Normalize(0, largest)
    # Signed figures run from light to dark as well as from orange to blue, so that they read in greyscale.
    signed = LinearSegmentedColormap.from_list("signed", ["#ffd9a8", "#c9ccd1", "#0b4f7a"])
    return signed, Normalize(-largest, largest)


def _cell_text(value: float, is_percent: bool, largest: float) -> str:
    if is_percent:
        return f"{value:.0%}" if abs(value) >= 0.005 else "<1%"
    return f"{value:.2f}" if largest < 10 else f"{value:.0f}"


def _name_cells(ax: Axes, columns: list[str], rows: list[str]) -> None:
    step, is_wordy = -(-len(columns) // MOST_TICKS), max(map(len, columns)) * len(columns) > 60
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if is_wordy else {}
    names = [wrapped(column, 36, 1) for column in columns[::step]]
    ax.set_xticks(np.arange(len(columns))[::step] + 0.5, names, **slant)
    ax.set_yticks(np.arange(len(rows)) + 0.5, [wrapped(name, 32, 2) for name in rows])
