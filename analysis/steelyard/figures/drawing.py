"""Laying a chart's panels out in a figure."""

from matplotlib.figure import Figure

from steelyard.figures import charts
from steelyard.figures.style import panels, printable, styled, wrapped
from steelyard.studies.answers import Chart, Panel

TITLE_WIDTH = 78


def _height(panel: Panel, count: int) -> float:
    cases = max(map(len, panel.series.values()))
    is_wordy = any(
        len(str(point[0])) > charts.WIDEST_CASE for points in panel.series.values() for point in points
    )
    if panel.kind == "heat":
        return 1.1 + 0.27 * len(panel.series)
    if panel.kind == "wins":
        return 0.75 + cases * (0.42 if cases <= 4 else 0.3 if is_wordy else 0.24)
    if panel.kind in ("dots", "bars"):
        return 0.6 + cases * max(0.3 * is_wordy, 0.08 + 0.17 * len(panel.series), 0.36 * (cases <= 4))
    return 2.7 if count <= 2 else 2.0


def draw(chart: Chart, title: str = "") -> Figure:
    """`title` is the finding that the chart shows."""
    chart = Chart.model_validate(printable(chart.model_dump()))
    first, count = chart.panels[0], len(chart.panels)
    across = 1 if chart.stacked or first.kind == "heat" else 2 if first.kind in ("dots", "bars") else 3
    heights = [_height(panel, count + chart.stacked) for panel in chart.panels]
    shared = {
        "sharey": not chart.stacked,
        "sharex": not chart.stacked and len({own.measure for own in chart.panels}) == 1,
    }
    heading = wrapped(title.removesuffix("."), TITLE_WIDTH)
    with styled():
        ratios = {"height_ratios": heights} if across == 1 else {}
        figure, axes = panels(count, sum(heights) / count, across, **shared, **ratios)
        for at, (ax, panel) in enumerate(zip(axes, chart.panels, strict=True)):
            has_names = across == 1 or at == min(count, 2 if count == 4 else across) - 1
            getattr(charts, panel.kind)(ax, panel, has_names)
            ax.set_title(wrapped(panel.title, 80 // min(across, count)), weight="normal")
            if not chart.stacked:
                ax.label_outer()
        if heading:
            figure.set_figheight(figure.get_figheight() + 0.2 * (heading.count("\n") + 1))
            figure.suptitle(heading, x=0.005, ha="left", weight="bold", size=9.5)
    return figure
