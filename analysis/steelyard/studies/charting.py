"""Choosing the chart that best shows a grid's runs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.english import capital
from steelyard.studies.answers import Chart, Panel
from steelyard.studies.distributions import curve_rows, distribution_rows
from steelyard.studies.grid_runs import Run, numbers_of
from steelyard.studies.words import numbers, rankings
from steelyard.studies.words.keys import Key
from steelyard.studies.words.telling import Telling
from steelyard.studies.words.voice import Voice, variant_name

MOST_PANELS, MOST_CURVES, MOST_CASES, MOST_LINES, MOST_CONTENDERS, MOST_WINS = 12, 3, 40, 7, 4, 18
BANDS_CAPTION = (
    "The line is the average. Half of all games lie in the darker band, and nine in ten in the lighter. "
    "A game that has ended keeps its last value."
)
GREY_BAND = "The grey band is no practical difference."
Point = tuple[Any, Estimate]
Series = Mapping[str, Iterable[Point]]


def panel(
    voice: Voice, kind: Any, series: Series, metric: Metric, change: bool = False, **more: Any
) -> Panel:
    """`level` and `band` are given in the metric's own terms, so that an even battle is at 0."""
    defaults: dict[str, Any] = {
        "measure": voice.change_heading(metric) if change else voice.heading(metric),
        "percent": ("points" if change else "%") if numbers.is_in_100(metric) else "",
        "level": 0 if change or metric.low < 0 else None,
    }
    keys = defaults | more
    for key, is_change in (("level", change), ("band", True)):
        if keys.get(key) is not None:
            keys[key] = numbers.as_told(metric, numbers.exact(keys[key]), is_change)[1].value
    points = {
        name: [
            [at, *numbers_of(numbers.as_told(metric, estimate, change)[1]).values()] for at, estimate in own
        ]
        for name, own in series.items()
    }
    return Panel.model_construct(kind=kind, series=points, **keys)


def interval_note(trials: int, mark: str) -> str:
    return (
        f"{mark} show the give or take, and may be too narrow to see." if trials else "The figures are exact."
    )


def wins_panel(voice: Voice, cases: Sequence[tuple[str, Run]]) -> Panel:
    """A bar for each case, shared out between the sides and the draws."""
    names = {"a_wins": capital(voice["a"].bare), "draw": "Drawn", "b_wins": capital(voice["b"].bare)}
    names["b_wins"] += " " * (names["a_wins"] == names["b_wins"])
    series = {
        label: [(case, run.mean(own)) for case, run in cases if (own := run.metric(name))]
        for name, label in names.items()
    }
    return panel(voice, "wins", series, numbers.CHANCE, measure=f"{capital(voice.games)} won, in 100")


def chart_of(telling: Telling, metric: Metric | None = None) -> Chart:
    """A battle is shown by its wins, and a few runs of another kind by their curves, unless a metric is named."""
    grid, runs = telling.grid, telling.grid.runs
    shown, has_curves = (
        telling.told(metric) if metric else telling.shown,
        all(run.job.plan.curves for run in runs),
    )
    if (
        telling.is_battle
        and not metric
        and len(runs) <= MOST_WINS
        and not any(key.is_number for key in telling.keys)
    ):
        return _wins(telling, with_curves=len(runs) == 1 and has_curves)
    if grid.swept:
        return _sweep(telling, shown)
    if has_curves and not (metric or grid.metric_named) and len(runs) <= MOST_CURVES:
        return attrition(telling)
    return (
        _variants(telling, shown)
        if len(runs) > 1
        else _single(telling, shown, bool(metric or grid.metric_named))
    )


def _case_name(telling: Telling, run: Run) -> str:
    return ": ".join(key.cell(telling.at(run)[key.key]) for key in telling.all_keys)


def _wins(telling: Telling, with_curves: bool) -> Chart:
    wins = wins_panel(telling.voice, [(_case_name(telling, run), run) for run in telling.grid.runs])
    if with_curves:
        curves = attrition(telling)
        return Chart(panels=[wins, curves.panels[0]], caption=curves.caption, stacked=True)
    return Chart(
        panels=[wins], caption=f"Each bar shows how 100 {telling.voice.games} would go. Grey is a draw."
    )


def _contenders(telling: Telling) -> list[str]:
    """Of many choices, those that the verdict names, and then those most often at or near the top."""
    grid = telling.grid
    if not grid.best or len(grid.variants) <= MOST_CONTENDERS + 1:
        return grid.variants
    places = Counter[str]()
    for ranking in rankings.rankings(telling, grid.runs):
        places.update(
            {
                run.variant: 100 if not at else MOST_CONTENDERS - at
                for at, run in enumerate(ranking[:MOST_CONTENDERS])
            }
        )
    ranked = [*rankings.winners(telling), *(name for name, _ in places.most_common())]
    best = list(dict.fromkeys(ranked))[:MOST_CONTENDERS]
    return [name for name in grid.variants if name in best or name == grid.variants[0]]


def _sweep_points(
    telling: Telling, metric: Metric, along: Key, drawn: Sequence[str]
) -> dict[str, dict[str, list[Point]]]:
    """The points of each series in each panel. The series are the variants, or else the other swept keys."""
    panels: dict[str, dict[str, list[Point]]] = defaultdict(lambda: defaultdict(list))
    by_variant = len(telling.grid.variants) > 1
    for run in (run for run in telling.grid.runs if run.variant in drawn):
        rest = ", ".join(
            capital(key.where([run.swept[key.key]]).removeprefix("when "))
            if key.is_number
            else key.cell(run.swept[key.key])
            for key in telling.keys
            if key is not along
        )
        title, name = (rest, variant_name(run.variant)) if by_variant else ("", rest)
        if own := run.metric(metric.name):
            at = run.swept[along.key]
            panels[title][name].append((at if along.is_number else along.cell(at), run.mean(own)))
    return panels


def _sweep(telling: Telling, metric: Metric) -> Chart:
    grid = telling.grid
    along = max(telling.keys, key=lambda key: (key.is_number, len(set(map(str, key.values)))))
    drawn = _contenders(telling)
    data = _sweep_points(telling, metric, along, drawn)
    if max(map(len, data.values())) > (MOST_LINES if len(grid.variants) > 1 else 4 if along.is_number else 2):
        kind, note = "heat", "" if grid.trials else "A hatched cell is impossible."
    else:
        kind = "lines" if along.is_number else "bars"
        note = interval_note(grid.trials, "Bands" if along.is_number else "Whiskers")
    most, panels = None if along.is_number else MOST_CASES, []
    guide: dict[str, Any] = (
        {"level": 0.5} if telling.is_battle and metric == telling.shown and kind == "lines" else {}
    )
    for title, series in list(data.items())[:MOST_PANELS]:
        series = {name: points[:most] for name, points in list(series.items())[:MOST_CASES]}
        panels.append(panel(telling.voice, kind, series, metric, title=title, along=along.heading, **guide))
    if len(drawn) < len(grid.variants):
        note += f" Of the {len(grid.variants)} choices, the first and the strongest are drawn: {len(drawn)} in all."
    elif sum(len(points) for own in panels for points in own.series.values()) < len(grid.runs):
        note += " Only the first cases are drawn."
    return Chart(panels=panels, caption=note.strip())


def _bands(curves: Mapping[str, tuple[Run, str]], title: str = "") -> Panel:
    """Each label has a run, and the name of one of its curves."""
    keys = ("step", "value", "low", "high", "p05", "p25", "p75", "p95")
    series = {
        label: [[row[key] for key in keys] for row in curve_rows(run) if row["curve"] == name]
        for label, (run, name) in curves.items()
    }
    plan = next(iter(curves.values()))[0].job.plan
    measure = f"{capital(plan.curves[0].unit)} left"
    return Panel.model_construct(
        kind="bands", title=title, series=series, along=capital(plan.step_name), measure=measure
    )


def attrition(telling: Telling) -> Chart:
    """One run's sides, and under them their largest units; or, for several runs, a panel for each side."""
    runs, voice = telling.grid.runs[:MOST_LINES], telling.voice
    curves = runs[0].job.plan.curves
    sides = {curve.name: capital(voice[curve.name.removesuffix("_alive")].bare) for curve in curves[:2]}
    if len(runs) > 1:
        panels = [
            _bands({_case_name(telling, run): (run, name) for run in runs}, label)
            for name, label in sides.items()
        ]
        return Chart(panels=panels, caption=BANDS_CAPTION)
    panels = [_bands({label: (runs[0], name) for name, label in sides.items()})]
    for side in "ab":
        units = sorted(
            (curve for curve in curves[2:] if curve.name[0] == side), key=lambda curve: -curve.high
        )
        if len(units) > 1:
            panels.append(
                _bands(
                    {curve.says: (runs[0], curve.name) for curve in units[:MOST_LINES]},
                    sides[f"{side}_alive"],
                )
            )
    return Chart(panels=panels, caption=BANDS_CAPTION, stacked=len(panels) > 1)


def _variants(telling: Telling, metric: Metric) -> Chart:
    runs = [(run, own) for run in telling.grid.runs[:MOST_CASES] if (own := run.metric(metric.name))]
    points = [(variant_name(run.variant), run.mean(own)) for run, own in runs]
    base: dict[str, Any] = (
        {"mark": numbers.as_told(metric, points[0][1])[1].value}
        if telling.grid.compared and len(runs) > 2
        else {}
    )
    caption = f"The dotted line is “{points[0][0]}”. " * bool(base) + interval_note(
        telling.grid.trials, "Whiskers"
    )
    return Chart(panels=[panel(telling.voice, "bars", {"": points}, metric, **base)], caption=caption)


def _single(telling: Telling, metric: Metric, is_named: bool) -> Chart:
    run, voice = telling.grid.runs[0], telling.voice
    if metric.unit:
        bars = [
            (row[metric.name], Estimate(row["probability"], row["low"], row["high"]))
            for row in distribution_rows(run, metric.name)
        ]
        shares = panel(voice, "histogram", {"": bars}, numbers.CHANCE, along=voice.label(metric))
        return Chart(panels=[shares], caption="Each bar is the chance of that number.")
    every = [metric] if is_named else [own for own in map(telling.told, run.job.plan.metrics) if not own.unit]
    chances = [
        (voice.label(own), run.mean(own)) for own in every if own.name == metric.name or run.figures[own.name]
    ]
    caption = interval_note(run.measured.trials, "Whiskers")
    return Chart(panels=[panel(voice, "bars", {"": chances[:MOST_CASES]}, numbers.CHANCE)], caption=caption)
