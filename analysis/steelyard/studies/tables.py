"""A grid's runs as tables of text, for a terminal, a notebook or a report."""

from collections.abc import Sequence

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import spread_of
from steelyard.rulebook.rules import shown
from steelyard.studies import wording
from steelyard.studies.answers import Table
from steelyard.studies.grid_runs import GridRuns, Run

METRICS_ACROSS = 4
VARIANTS_ACROSS = 3
LEVELS_ACROSS = 5


def table(header: Sequence[str], rows: list[list[str]], title: str = "", labels: int = 1) -> Table:
    return Table.model_construct(title=title, header=list(header), rows=rows, labels=labels)


def tables(grid: GridRuns, metrics: Sequence[Metric]) -> list[Table]:
    """The main metrics and then, unless there is a sweep, each group of details that came up."""
    found = _tables(grid, [metric for metric in metrics if not metric.group or len(metrics) == 1])
    if grid.swept or len(grid.variants) > VARIANTS_ACROSS or len(metrics) == 1:
        return found
    for group in dict.fromkeys(metric.group for metric in metrics if metric.group):
        if seen := [metric for metric in metrics if metric.group == group and _came_up(grid, metric)]:
            found += [own.model_copy(update={"title": group}) for own in _tables(grid, seen)]
    return found


def _came_up(grid: GridRuns, metric: Metric) -> bool:
    return any((spread := run.outcome.metrics.get(metric.name)) and spread.total for run in grid.runs)


def _tables(grid: GridRuns, metrics: Sequence[Metric]) -> list[Table]:
    if len(grid.runs) == 1 and not grid.swept:
        return [_single(grid.runs[0], metrics)]
    if len(grid.variants) == 1:
        return [
            _by_cell(grid, metrics[at : at + METRICS_ACROSS]) for at in range(0, len(metrics), METRICS_ACROSS)
        ]
    if len(grid.variants) > (LEVELS_ACROSS if grid.swept and not grid.compared else VARIANTS_ACROSS):
        return [_by_run(grid, metric) for metric in metrics]
    return _by_variant(grid, metrics)


def _by_variant(grid: GridRuns, metrics: Sequence[Metric]) -> list[Table]:
    """Tables with a column for each variant and, in a comparison, for each change."""
    header = grid.variants + [f"change: {name}" for name in grid.variants[1:] if grid.compared]
    if len(grid.variants) == 2 and grid.compared:
        header[-1] = "change"
    cells = [grid.runs[at : at + len(grid.variants)] for at in range(0, len(grid.runs), len(grid.variants))]
    if not grid.swept:
        return [table(["metric", *header], [[m.name, *_across(grid, cells[0], m)] for m in metrics])]
    found = []
    for metric in metrics:
        rows = [[*_keys(cell[0]), *_across(grid, cell, metric)] for cell in cells]
        found.append(table([*grid.swept, *header], rows, metric.name, len(grid.swept)))
    return found


def _keys(run: Run) -> list[str]:
    return list(map(shown, run.swept.values()))


def _level(run: Run, metric: Metric) -> str:
    own = run.metric(metric.name)
    return wording.brief(own, run.mean(own)) if own else ""


def _change(run: Run, metric: Metric) -> str:
    own = run.metric(metric.name)
    shared = own and run.index and run.measured.metric(0, metric.name)
    return wording.brief(own, run.difference(own), change=True) if own and shared else ""


def _across(grid: GridRuns, cell: list[Run], metric: Metric) -> list[str]:
    return [_level(run, metric) for run in cell] + [_change(run, metric) for run in cell[1:] if grid.compared]


def _single(run: Run, metrics: Sequence[Metric]) -> Table:
    rows = []
    for metric in metrics:
        spread, mean = spread_of(metric, run.outcome), run.mean(metric)
        exact = spread.count and not run.measured.trials
        how_sure = wording.fraction(spread.mean / metric.scale) if exact else wording.interval(metric, mean)
        rows.append([metric.name, wording.figure(metric, mean), how_sure])
    return table(["metric", "value", "95% interval" if run.measured.trials else "method"], rows)


def _by_cell(grid: GridRuns, metrics: Sequence[Metric]) -> Table:
    rows = [[*_keys(run), *(_level(run, metric) for metric in metrics)] for run in grid.runs]
    return table([*grid.swept, *(metric.name for metric in metrics)], rows, labels=len(grid.swept))


def _by_run(grid: GridRuns, metric: Metric) -> Table:
    header = [*grid.swept, "variant", metric.name]
    rows = [[*_keys(run), run.variant, _level(run, metric)] for run in grid.runs]
    if grid.compared:
        header.append("change")
        rows = [[*row, _change(run, metric)] for row, run in zip(rows, grid.runs, strict=True)]
    return table(header, rows, labels=len(grid.swept) + 1)


def card(grid: GridRuns) -> Table:
    """The headline alone, rounded for use at the table: a column for each value of the last key, or each variant."""
    by_variant, cells = len(grid.variants) > 1, dict[tuple[str, ...], dict[str, str]]()
    keys = grid.swept if by_variant or len(grid.swept) < 2 else grid.swept[:-1]
    for run in grid.runs:
        column = run.variant if by_variant else _keys(run)[-1] if keys != grid.swept else grid.headline.name
        own = run.metric(grid.headline.name)
        cells.setdefault(tuple(_keys(run)[: len(keys)]), {})[column] = (
            wording.rounded(own, run.mean(own)) if own else ""
        )
    columns = list(next(iter(cells.values())))
    heading = grid.headline.says + (f" Columns: {grid.swept[-1]}." if keys != grid.swept else "")
    return table([*keys, *columns], [[*at, *own.values()] for at, own in cells.items()], heading, len(keys))
