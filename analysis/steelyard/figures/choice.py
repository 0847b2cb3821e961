"""Choosing the figure that shows some findings best."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from matplotlib.figure import Figure

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.figures import charts
from steelyard.figures.style import legend_above, panels, styled, wrapped
from steelyard.rulebook.rules import shown
from steelyard.studies.findings import Findings, Run
from steelyard.studies.frames import curve_rows, distribution_rows

MOST_PANELS = 12
MOST_CURVE_PANELS = 4
MOST_CASES = 40
MOST_UNITS = 7
SPREAD = (
    "The darker band holds half of the games and the lighter one nine in ten: they show how much games differ. "
    "A game that has ended keeps its last value."
)


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    caption: str


def draw(findings: Findings, metric: Metric | None = None) -> Drawing:
    """With no metric named, a few runs that have curves are shown by their curves."""
    with styled():
        if findings.swept:
            return _sweep(findings, metric or findings.headline)
        have_curves = all(run.job.plan.curves for run in findings.runs)
        if have_curves and metric is None and len(findings.runs) <= MOST_CURVE_PANELS:
            return _curves(findings)
        if len(findings.runs) > 1:
            return _variants(findings, metric or findings.headline)
        return _single(findings.runs[0], metric or findings.headline)


def _sureness(findings: Findings, mark: str) -> str:
    return (
        f" {mark} are 95% intervals; they may be too narrow to see."
        if findings.trials
        else " Figures are exact."
    )


def _is_number(findings: Findings, key: str) -> bool:
    return all(isinstance(run.swept[key], int | float) for run in findings.runs)


def _axis_title(findings: Findings, key: str) -> str:
    about = type(findings.scenario).model_fields.get(key)
    unit = str(about.description).split()[0].lower() if about else ""
    return f"{key} ({unit})" if unit in ("inches", "feet", "squares") else key


def _sweep(findings: Findings, metric: Metric) -> Drawing:
    if all((own.low, own.high) == (0, 1) for run in findings.runs if (own := run.metric(metric.name))):
        metric = replace(metric, unit="")  # a count that is only ever 0 or 1 is a chance
    across = max(
        findings.swept,
        key=lambda key: (_is_number(findings, key), len({str(r.swept[key]) for r in findings.runs})),
    )
    data: dict[str, dict[str, list[tuple[Any, Estimate]]]] = defaultdict(lambda: defaultdict(list))
    for run in findings.runs:
        rest = ", ".join(
            shown(v) if isinstance(v, str) else f"{k} {v}" for k, v in run.swept.items() if k != across
        )
        panel, name = (rest, run.variant) if len(findings.variants) > 1 else ("", rest)
        if own := run.metric(metric.name):
            data[panel][name].append((run.swept[across], run.mean(own)))
    titles, lines = list(data)[:MOST_PANELS], _is_number(findings, across)
    cases = min(MOST_CASES, len({str(run.swept[across]) for run in findings.runs}))
    height = (
        (2.8 if len(titles) <= 2 else 2.1) if lines else 0.6 + cases * (0.14 + 0.06 * len(data[titles[0]]))
    )
    figure, axes = panels(len(titles), height, sharey=True, sharex=True)
    for ax, title in zip(axes, titles, strict=True):
        if lines:
            charts.sweep_lines(ax, data[title], metric, _axis_title(findings, across))
        else:
            charts.dots(ax, {name: points[:MOST_CASES] for name, points in data[title].items()}, metric)
        ax.set_title(wrapped(title, 90 // min(3, len(titles))))
        ax.label_outer()
    legend_above(figure, axes)
    cut = (
        " Only the first cases are drawn."
        if len(data) > MOST_PANELS or (not lines and cases == MOST_CASES)
        else ""
    )
    return Drawing(
        figure,
        f"{metric.says} Shown by {across}.{_sureness(findings, 'Bands' if lines else 'Whiskers')}{cut}",
    )


def _curves(findings: Findings) -> Drawing:
    if len(findings.runs) == 1 and len(findings.runs[0].job.plan.curves) > 2:
        return _curves_by_unit(findings.runs[0])
    figure, axes = panels(len(findings.runs), 2.7, sharey=True)
    for ax, run in zip(axes, findings.runs, strict=True):
        plan, rows = run.job.plan, curve_rows(run)
        curves = {_who(run, c.name): [row for row in rows if row["curve"] == c.name] for c in plan.curves[:2]}
        charts.attrition(ax, curves, plan.step_name, plan.curves[0].unit)
        ax.set_title(wrapped(run.variant, 90 // len(axes)) if len(axes) > 1 else "")
        ax.set_ylabel(ax.get_ylabel() if ax.get_subplotspec().is_first_col() else "")  # type: ignore[union-attr]
    legend_above(figure, axes)
    return Drawing(figure, f"Mean survivors. {SPREAD}")


def _curves_by_unit(run: Run) -> Drawing:
    """Both sides, and under them the largest units of each."""
    plan, rows = run.job.plan, curve_rows(run)
    groups = {"Both sides": {c.name: f"side {c.name[0]}" for c in plan.curves[:2]}}
    for side in "ab":
        units = sorted((c for c in plan.curves[2:] if c.name[0] == side), key=lambda curve: -curve.high)
        groups |= {f"Side {side}": {c.name: c.says for c in units[:MOST_UNITS]}} if units else {}
    figure, axes = panels(len(groups), 1.9, across=1, sharex=True)
    for ax, (title, names) in zip(axes, groups.items(), strict=True):
        curves = {label: [row for row in rows if row["curve"] == name] for name, label in names.items()}
        charts.attrition(ax, curves, plan.step_name, plan.curves[0].unit).set_title(title)
        ax.legend(
            ax.lines, [wrapped(label, 24) for label in curves], loc="center left", bbox_to_anchor=(1, 0.5)
        )
        ax.label_outer()
        for line in ax.lines:
            line.set_gid(None)
    return Drawing(figure, f"Mean survivors. {SPREAD}")


def _who(run: Run, curve: str) -> str:
    key = curve.removesuffix("_alive")
    force = getattr(run.job.scenario, key, ())
    return (
        f"{key}: {', '.join(dict.fromkeys(entry.label or entry.name for entry in force))}" if force else curve
    )


def _variants(findings: Findings, metric: Metric) -> Drawing:
    runs = [(run, own) for run in findings.runs[:MOST_CASES] if (own := run.metric(metric.name))]
    figure, axes = panels(1 + findings.compared, 0.6 + 0.2 * len(runs), sharey=True)
    charts.dots(axes[0], {"": [(run.variant, run.mean(own)) for run, own in runs]}, metric)
    if findings.compared and runs[0][0].index == 0:
        changes = [(run.variant, run.difference(own)) for run, own in runs]
        charts.dots(axes[1], {"": changes}, metric, change=True)
    legend_above(figure, axes)
    against = f' On the right, the change from "{findings.variants[0]}".' if findings.compared else ""
    return Drawing(figure, f"{metric.says}{against}{_sureness(findings, 'Whiskers')}")


def _single(run: Run, metric: Metric) -> Drawing:
    if metric.unit:
        figure, (ax,) = panels(1, 2.4)
        charts.histogram(ax, distribution_rows(run, metric.name), metric)
        return Drawing(figure, f"{metric.says} The bars are the chance of each value.")
    chances = [(own.name, run.mean(own)) for own in run.job.plan.metrics if not own.unit]
    figure, (ax,) = panels(1, 0.6 + 0.22 * len(chances))
    charts.dots(ax, {"": chances}, metric).set_xlabel("chance")
    legend_above(figure, [ax])
    return Drawing(figure, "The chance of each event.")
