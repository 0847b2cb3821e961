"""Laying a chart's panels out in a figure."""

from matplotlib.figure import Figure

from steelyard.figures import charts
from steelyard.figures.style import legend_above, legend_beside, panels, printable, styled, wrapped
from steelyard.studies.answers import Chart, Panel


def _height(panel: Panel, count: int) -> float:
    cases = max(map(len, panel.series.values()))
    if panel.kind == "heat":
        return 1.3 + 0.27 * len(panel.series)
    if panel.kind in ("dots", "bars"):
        is_wordy = any(len(str(point[0])) > 44 for points in panel.series.values() for point in points)
        return 0.6 + cases * max(0.3 * is_wordy, 0.14 + 0.06 * len(panel.series))
    return 2.6 if count <= 2 else 1.9


def draw(chart: Chart) -> Figure:
    chart = Chart.model_validate(printable(chart.model_dump()))
    first, count = chart.panels[0], len(chart.panels)
    across = 1 if chart.stacked or first.kind == "heat" else 2 if first.kind == "dots" else 3
    shares_values = len({panel.measure for panel in chart.panels}) == 1
    with styled():
        figure, axes = panels(
            count, _height(first, count), across, sharey=not chart.stacked, sharex=shares_values
        )
        for ax, panel in zip(axes, chart.panels, strict=True):
            getattr(charts, panel.kind)(ax, panel)
            ax.set_title(wrapped(panel.title, 90 // min(across, count)))
            if chart.stacked:
                legend_beside(ax)
            ax.label_outer()
        legend_above(figure, axes)
    return figure
