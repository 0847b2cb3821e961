"""Names written beside the lines that they belong to, in place of a legend."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from steelyard.figures.style import wrapped
from steelyard.studies.answers import Panel

LINE_HEIGHT = 0.062
"""Of a line of text, as a share of the usual panel's height."""
USUAL_INCHES = 2.7
WIDEST = 22
BACKING: dict[str, Any] = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.8}


@dataclass(frozen=True)
class Curve:
    name: str
    x: Any
    y: Any
    colour: str


def label_curves(ax: Axes, curves: Sequence[Curve]) -> None:
    """Past their right ends, if those are apart or the lines are many. Otherwise where each stands most alone."""
    curves = [curve for curve in curves if curve.name and np.isfinite(curve.y).any()]
    ax.autoscale_view()
    low, high = ax.get_ylim()
    ends = sorted((_last(curve) - low) / (high - low) for curve in curves)
    if len(curves) > 3 or min(np.diff(ends), default=1) > LINE_HEIGHT / 3:
        _past_the_ends(ax, curves)
    else:
        _along(ax, curves)


def _last(curve: Curve) -> float:
    return float(curve.y[np.isfinite(curve.y)][-1])


def _past_the_ends(ax: Axes, curves: Sequence[Curve]) -> None:
    rows = ax.get_gridspec().nrows  # type: ignore[union-attr]
    line = LINE_HEIGHT * max(1, USUAL_INCHES * rows * ax.figure.dpi / ax.figure.bbox.height)
    (low, high), floor = ax.get_ylim(), -line
    for curve in sorted(curves, key=_last):
        text = wrapped(curve.name, WIDEST, 2)
        half = line * (text.count("\n") + 1) / 2
        height = max((_last(curve) - low) / (high - low), floor + half)
        floor = height + half + line / 4
        leader = {
            "arrowstyle": "-",
            "color": curve.colour,
            "linewidth": 0.5,
            "relpos": (0, 0.5),
            "shrinkB": 3,
        }
        ax.annotate(
            text,
            (curve.x[-1], _last(curve)),
            (1.03, height),
            textcoords="axes fraction",
            va="center",
            color=curve.colour,
            weight="bold",
            size=8,
            arrowprops=leader,
        )


def _along(ax: Axes, curves: Sequence[Curve]) -> None:
    """Each name goes as near to its own line, and as far from every other line and name, as it can."""
    (left, right), (low, high) = ax.get_xlim(), ax.get_ylim()
    places = np.linspace(0, 1, 101)
    heights = [
        np.interp(places, (np.asarray(own.x) - left) / (right - left), (own.y - low) / (high - low))
        for own in curves
    ]
    width = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi
    taken: list[tuple[int, int, float]] = []
    for at, curve in enumerate(curves):
        text = wrapped(curve.name, 28, 1)
        span, options = min(90, int(100 * 0.075 * len(text) / width)), []
        for start in range(3, 100 - span, 2):
            own, end = heights[at][start : start + span + 1], start + span
            for y in (np.nanmax(own) + LINE_HEIGHT * 0.8, np.nanmin(own) - LINE_HEIGHT * 0.8):
                others = [
                    np.nanmin(abs(other[start : end + 1] - y)) for other in heights[:at] + heights[at + 1 :]
                ]
                others += [
                    abs(y - other) - LINE_HEIGHT
                    for first, last, other in taken
                    if first <= end and start <= last
                ]
                is_inside = LINE_HEIGHT / 2 < y < 1
                options.append((is_inside, min(0.25, *others, 1) - np.nanmean(abs(own - y)), start, y))
        _, _, start, y = max(options)
        taken.append((start, start + span, y))
        ax.text(
            start / 100,
            y,
            text,
            transform=ax.transAxes,
            va="center",
            color=curve.colour,
            weight="bold",
            size=8,
            bbox=BACKING,
        )


def written(value: float, panel: Panel, largest: float) -> str:
    """A figure to write on a chart, to the digits that the largest of them needs."""
    scale = 100 if panel.percent else 1
    decimals = 0 if largest * scale >= 20 else 1 if largest * scale >= 2 else 2
    text = f"{value * scale:{'+' if panel.level == 0 else ''}.{decimals}f}"
    if float(text) == 0:
        return "0" if value == 0 or panel.level == 0 else f"<{10**-decimals:g}"
    return ">99" if text == "100" and panel.percent == "%" and value < 1 else text
