"""Choosing the chart that best shows a grid's runs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.engine.scenario import Scenario
from steelyard.rulebook.rules import shown
from steelyard.studies.answers import Chart, Panel
from steelyard.studies.distributions import curve_rows, distribution_rows
from steelyard.studies.grid_runs import GridRuns, Run, numbers_of
from steelyard.studies.verdicts import margin_for
from steelyard.studies.wording import title_of

MOST_PANELS, MOST_CURVE_PANELS, MOST_CASES, MOST_LINES = 12, 4, 40, 7
BANDS_CAPTION = (
    "Mean survivors. The darker band holds half of the games and the lighter one nine in ten: they show how much "
    "games differ. A game that has ended keeps its last value."
)
Point = tuple[Any, Estimate]
Series = Mapping[str, Iterable[Point]]


def panel(kind: Any, series: Series, metric: Metric, change: bool = False, **more: Any) -> Panel:
    name, is_chance = title_of(metric), not metric.unit
    if is_chance:
        unit = "percentage points" if change else "chance"
    else:
        unit = "mean" if metric.unit in name else metric.unit
    defaults: dict[str, Any] = {
        "measure": f"{'change in ' * change}{name} ({unit})",
        "percent": ("points" if change else "%") if is_chance else "",
        "level": 0 if change or metric.low < 0 else None,
    }
    points = {
        name: [[at, *numbers_of(estimate).values()] for at, estimate in own] for name, own in series.items()
    }
    return Panel.model_construct(kind=kind, series=points, **defaults | more)


def interval_note(trials: int, mark: str) -> str:
    return f" {mark} are 95% intervals; they may be too narrow to see." if trials else " Figures are exact."


def axis_title(scenario: Scenario, key: str) -> str:
    about = type(scenario).model_fields.get(key)
    unit = str(about.description).split()[0].lower() if about else ""
    return f"{key} ({unit})" if unit in ("inches", "feet", "squares") else key


def chart_of(grid: GridRuns, metric: Metric | None = None) -> Chart:
    """With no metric named, a few runs that have curves are shown by their curves."""
    runs, shown_metric = grid.runs, metric or grid.headline
    if grid.swept:
        return _sweep(grid, shown_metric)
    if (
        all(run.job.plan.curves for run in runs)
        and not (metric or grid.metric_named)
        and len(runs) <= MOST_CURVE_PANELS
    ):
        return (
            _curves_by_unit(runs[0]) if len(runs) == 1 and len(runs[0].job.plan.curves) > 2 else _curves(runs)
        )
    return _variants(grid, shown_metric) if len(runs) > 1 else _single(runs[0], shown_metric)


def _is_number(grid: GridRuns, key: str) -> bool:
    return all(isinstance(run.swept[key], int | float) for run in grid.runs)


def _sweep_points(grid: GridRuns, metric: Metric, along: str) -> dict[str, dict[str, list[Point]]]:
    """The points of each series in each panel. The series are the variants, or else the other swept keys."""
    panels: dict[str, dict[str, list[Point]]] = defaultdict(lambda: defaultdict(list))
    by_variant = len(grid.variants) > 1
    for run in grid.runs:
        rest = ", ".join(
            shown(v) if isinstance(v, str) else f"{k} {v}" for k, v in run.swept.items() if k != along
        )
        title, name = (rest, run.variant) if by_variant else ("", rest)
        if own := run.metric(metric.name):
            panels[title][name].append((run.swept[along], run.mean(own)))
    return panels


def _sweep_kind(grid: GridRuns, along: str, most_series: int) -> tuple[str, str]:
    """The kind of panel, and the words that explain it."""
    is_number = _is_number(grid, along)
    if most_series > (MOST_LINES if is_number or len(grid.variants) > 1 else 2):
        return "heat", "" if grid.trials else " A hatched cell is impossible."
    if is_number:
        return "lines", interval_note(grid.trials, "Bands")
    return "dots", interval_note(grid.trials, "Whiskers")


def _sweep(grid: GridRuns, metric: Metric) -> Chart:
    measured = [own for run in grid.runs if (own := run.metric(metric.name))]
    if all((own.low, own.high) == (0, 1) for own in measured):
        metric = replace(metric, unit="")  # a count that is only ever 0 or 1 is a chance
    along = max(
        grid.swept, key=lambda key: (_is_number(grid, key), len({str(r.swept[key]) for r in grid.runs}))
    )
    data = _sweep_points(grid, metric, along)
    kind, note = _sweep_kind(grid, along, max(map(len, data.values())))
    across = "variant" if len(grid.variants) > 1 else ", ".join(key for key in grid.swept if key != along)
    axis, most = axis_title(grid.scenario, along), None if _is_number(grid, along) else MOST_CASES
    panels, drawn = [], 0
    for title, series in list(data.items())[:MOST_PANELS]:
        series = {name: points[:most] for name, points in list(series.items())[:MOST_CASES]}
        panels.append(panel(kind, series, metric, title=title, along=axis, across=across))
        drawn += sum(map(len, series.values()))
    if drawn < len(measured):
        note += " Only the first cases are drawn."
    return Chart(panels=panels, caption=f"{metric.says} Shown by {along}.{note}")


def _bands(run: Run, names: Mapping[str, str], title: str) -> Panel:
    rows, plan = curve_rows(run), run.job.plan
    keys = ("step", "value", "low", "high", "p05", "p25", "p75", "p95")
    series = {
        label: [[row[key] for key in keys] for row in rows if row["curve"] == name]
        for name, label in names.items()
    }
    return Panel.model_construct(
        kind="bands", title=title, series=series, along=plan.step_name, measure=f"{plan.curves[0].unit} alive"
    )


def _curves(runs: list[Run]) -> Chart:
    def who(run: Run, curve: str) -> str:
        key = curve.removesuffix("_alive")
        force = getattr(run.job.scenario, key) if key in run.job.scenario.sides() else ()
        return (
            f"{key}: {', '.join(dict.fromkeys(entry.label or entry.name for entry in force))}"
            if force
            else curve
        )

    panels = []
    for run in runs:
        names = {curve.name: who(runs[0], curve.name) for curve in run.job.plan.curves[:2]}
        panels.append(_bands(run, names, run.variant if len(runs) > 1 else ""))
    return Chart(panels=panels, caption=BANDS_CAPTION)


def _curves_by_unit(run: Run) -> Chart:
    """Both sides, and under them the largest units of each."""
    curves = run.job.plan.curves
    groups = {"Both sides": {curve.name: f"side {curve.name[0]}" for curve in curves[:2]}}
    for side in "ab":
        units = sorted(
            (curve for curve in curves[2:] if curve.name[0] == side), key=lambda curve: -curve.high
        )
        groups |= {f"Side {side}": {curve.name: curve.says for curve in units[:MOST_LINES]}} if units else {}
    return Chart(
        panels=[_bands(run, names, title) for title, names in groups.items()],
        caption=BANDS_CAPTION,
        stacked=True,
    )


def _variants(grid: GridRuns, metric: Metric) -> Chart:
    runs = [(run, own) for run in grid.runs[:MOST_CASES] if (own := run.metric(metric.name))]
    panels = [panel("dots", {"": [(run.variant, run.mean(own)) for run, own in runs]}, metric)]
    against = ""
    if grid.compared and runs[0][0].index == 0:
        band = margin_for(grid) if metric == grid.headline else 0
        changes = [(run.variant, run.difference(own)) for run, own in runs]
        panels.append(panel("dots", {"": changes}, metric, change=True, band=band))
        against = f' On the right, the change from "{grid.variants[0]}".'
        if band:
            against += " The grey band is no practical difference."
    return Chart(panels=panels, caption=f"{metric.says}{against}{interval_note(grid.trials, 'Whiskers')}")


def _single(run: Run, metric: Metric) -> Chart:
    chance = Metric("chance", "")
    if metric.unit:
        bars = [
            (row[metric.name], Estimate(row["probability"], row["low"], row["high"]))
            for row in distribution_rows(run, metric.name)
        ]
        shares = panel("histogram", {"": bars}, chance, along=title_of(metric), measure="chance")
        return Chart(panels=[shares], caption=f"{metric.says} The bars are the chance of each value.")
    chances = [(own.name, run.mean(own)) for own in run.job.plan.metrics if not own.unit][:MOST_CASES]
    return Chart(
        panels=[panel("dots", {"": chances}, chance, measure="chance")], caption="The chance of each event."
    )
